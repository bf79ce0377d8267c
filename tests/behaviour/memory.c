/* The heap stays flat. valgrind, which runs the other tests, finds what is lost rather than kept. */
#include "support.h"

#include <malloc.h>

static struct node *node;
static uint32_t number;

static void (*repeated)(void);

static void *repeat(void *count)
{
	for (long i = 0; i < (long)count; i++)
		repeated();
	return NULL;
}

/* malloc counts what is in a thread's cache as in use, until that thread ends. */
static size_t heap_after(void (*cycle)(void), long count)
{
	repeated = cycle;
	join_thread(start_thread(repeat, (void *)count));
	return mallinfo2().uordblks;
}

static void check_flat(void (*cycle)(void), int cycles)
{
	int file = domain_file();
	struct node *keeper = node_open(file);
	size_t before;

	node = node_open(file);
	number = rcv_qp(keeper);
	before = heap_after(cycle, 20);
	/* It is 0 under another allocator, such as valgrind's, and the test could then not fail. */
	CHECK(before > 0);
	CHECK(heap_after(cycle, rounds(cycles)) <= before + 4096);
	OK(ibv_unreg_xrc_rcv_qp(keeper->domain, number));
	node_close(keeper);
	node_close(node);
}

static void register_and_unregister(void)
{
	OK(ibv_reg_xrc_rcv_qp(node->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
}

/* `make soak` makes it 100,000. */
TEST(registration_cycles_leave_the_heap_flat)
{
	check_flat(register_and_unregister, 5000);
}

static void create_and_destroy(void)
{
	struct node private = *node;

	CHECK(private.domain = ibv_open_xrc_domain(node->context, -1, O_CREAT));
	OK(ibv_destroy_qp(xrc_qp(&private)));
	OK(ibv_destroy_srq(xrc_srq(&private, 1)));
	OK(ibv_unreg_xrc_rcv_qp(private.domain, rcv_qp(&private)));
	OK(ibv_close_xrc_domain(private.domain));
	query_rcv(node, number);
}

TEST(object_cycles_leave_the_heap_flat)
{
	check_flat(create_and_destroy, 500);
}

static int shared_file;

/* The provider loses its own memory for the domain here. All else is the shim's. */
static void join_and_close(int registrations)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_xrc_domain *domain = ibv_open_xrc_domain(context, shared_file, 0);

	for (int i = 0; i < registrations; i++)
		OK(ibv_reg_xrc_rcv_qp(domain, number + i));
	OK(ibv_close_device(context));
}

static void close_with_none(void)
{
	join_and_close(0);
}

static void close_with_eight(void)
{
	join_and_close(8);
}

static long growth(void (*cycle)(void))
{
	size_t before = heap_after(cycle, 5);

	CHECK(before > 0);
	return heap_after(cycle, 20) - before;
}

SIM_TEST(closing_a_device_frees_the_shims_memory_whatever_signals_are_blocked, "")
{
	sigset_t all;
	long usual;

	node = node_open(shared_file = domain_file());
	number = rcv_qp(node);
	for (int i = 1; i < 8; i++)
		CHECK_EQ(rcv_qp(node), number + i);
	usual = growth(close_with_none);
	CHECK(growth(close_with_eight) <= usual + 4096);
	OK(sigfillset(&all) || pthread_sigmask(SIG_BLOCK, &all, NULL));
	CHECK(growth(close_with_eight) <= usual + 4096);
	OK(ibv_close_device(node->context));
}
