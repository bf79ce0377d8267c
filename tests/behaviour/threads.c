/* Threads and forks. */
#include "support.h"

#include <valgrind/valgrind.h>

enum { THREADS = 8, SHARED_QPS = 4 };

static int file;
static struct node *keeper, *node;
static uint32_t shared[SHARED_QPS], owned[THREADS];
static volatile int stopping;

static void begin(void)
{
	keeper = node_open(file = domain_file());
	node = node_open(file);
	for (int i = 0; i < SHARED_QPS; i++)
		shared[i] = rcv_qp(keeper);
	for (int i = 0; i < THREADS; i++)
		owned[i] = rcv_qp(keeper);
}

static void end(void)
{
	for (int i = 0; i < SHARED_QPS; i++) {
		ibv_unreg_xrc_rcv_qp(node->domain, shared[i]);
		OK(ibv_unreg_xrc_rcv_qp(keeper->domain, shared[i]));
	}
	for (int i = 0; i < THREADS; i++)
		OK(ibv_unreg_xrc_rcv_qp(keeper->domain, owned[i]));
	node_close(node);
	node_close(keeper);
}

static void one_random_call(unsigned int *seed)
{
	uint32_t number = shared[rand_r(seed) % SHARED_QPS];
	struct ibv_srq_attr limit = { .srq_limit = 1 };
	struct ibv_xrc_domain *domain;
	struct ibv_srq *srq;
	struct ibv_qp *qp;
	int result = 0;

	switch (rand_r(seed) % 8) {
	case 0:
		OK(ibv_reg_xrc_rcv_qp(node->domain, number));
		break;
	case 1:
		result = ibv_unreg_xrc_rcv_qp(node->domain, number);
		break;
	case 2:
		/* From INIT to ERR raises an event. */
		result = move_rcv(node, number, (int[]){ IBV_QPS_RESET, IBV_QPS_INIT, IBV_QPS_ERR }[rand_r(seed) % 3], 0);
		break;
	case 3:
		query_rcv(node, number);
		break;
	case 4:
		connect_rcv(node, number = rcv_qp(node), 2);
		OK(move_rcv(node, number, IBV_QPS_ERR, 0));
		OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
		break;
	case 5:
		connect_qp(qp = xrc_qp(node), number);
		OK(move_qp(qp, IBV_QPS_ERR, 0));
		CHECK_EQ(query_qp(qp).qp_state, IBV_QPS_ERR);
		OK(ibv_destroy_qp(qp));
		break;
	case 6:
		OK(ibv_modify_srq(srq = xrc_srq(node, 2), &limit, IBV_SRQ_LIMIT));
		OK(ibv_query_srq(node->srq, &limit));
		OK(ibv_destroy_srq(srq));
		break;
	default:
		FAILS(ibv_close_xrc_domain(node->domain), EBUSY);
		CHECK(domain = ibv_open_xrc_domain(node->context, file, 0));
		OK(ibv_close_xrc_domain(domain));
	}
	CHECK(result == 0 || result == EINVAL);
}

/* Only this thread touches the registration of its own QP, so it knows what that must be. */
static void *mix_calls(void *index)
{
	unsigned int seed = (long)index;

	for (int round = 0; round < rounds(200); round++) {
		OK(ibv_reg_xrc_rcv_qp(node->domain, owned[(long)index]));
		one_random_call(&seed);
		OK(ibv_unreg_xrc_rcv_qp(node->domain, owned[(long)index]));
		FAILS(ibv_unreg_xrc_rcv_qp(node->domain, owned[(long)index]), EINVAL);
	}
	return NULL;
}

static void *read_events(void *unused)
{
	struct ibv_async_event event;

	while (ibv_get_async_event(node->context, &event) == 0) {
		CHECK_EQ(event.event_type & ~IBV_XRC_QP_EVENT_FLAG, IBV_EVENT_QP_LAST_WQE_REACHED);
		ibv_ack_async_event(&event);
	}
	return unused;
}

static void mix_in_threads(void)
{
	pthread_t threads[THREADS], reader;

	begin();
	reader = start_thread(read_events, NULL);
	for (long i = 0; i < THREADS; i++)
		threads[i] = start_thread(mix_calls, (void *)i);
	for (int i = 0; i < THREADS; i++)
		join_thread(threads[i]);
	OK(pthread_cancel(reader));
	CHECK(join_thread(reader) == PTHREAD_CANCELED);
	end();
}

TEST(eight_threads_mix_every_control_call_while_another_reads_events)
{
	mix_in_threads();
}

SIM_TEST(the_same_with_events_on_every_handle, "--events openers")
{
	mix_in_threads();
}

static void *register_first(void *unused)
{
	OK(ibv_reg_xrc_rcv_qp(node->domain, shared[0]));
	return unused;
}

SIM_TEST(a_thread_stalled_in_the_kernel_delays_no_call_on_another_qp, "")
{
	pthread_t stalled, behind;
	struct ibv_qp *qp;

	begin();
	sim("stall 1");
	stalled = start_thread(register_first, NULL);
	AWAIT(sim_number("stalled"));
	behind = start_thread(register_first, NULL);

	OK(ibv_reg_xrc_rcv_qp(node->domain, shared[1]));
	qp = sender_to(node, node, shared[1]);
	pass_message(node, qp, node);
	OK(ibv_destroy_qp(qp));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, rcv_qp(node)));
	OK(ibv_destroy_srq(xrc_srq(node, 1)));

	CHECK_EQ(sim_number("stalled"), 1);
	sim("release");
	join_thread(stalled);
	join_thread(behind);
	CHECK_EQ(live("qp %#x ", shared[0]), 2);
	end();
}

static void *register_while_cancelled(void *done)
{
	register_first(NULL);
	*(volatile int *)done = 1;
	pthread_testcancel();
	return NULL;
}

SIM_TEST(a_control_call_finishes_before_a_cancellation_acts, "")
{
	pthread_t thread;
	int done = 0;

	begin();
	sim("stall 1");
	thread = start_thread(register_while_cancelled, &done);
	AWAIT(sim_number("stalled"));
	OK(pthread_cancel(thread));
	sim("release");
	CHECK(join_thread(thread) == PTHREAD_CANCELED && done);
	OK(ibv_unreg_xrc_rcv_qp(node->domain, shared[0]));
	end();
}

/* A child has the memory of threads that it does not have, which valgrind takes for leaks. */
static void work_in_child(int unused)
{
	struct pair pair = pair_open();

	(void)unused;
	VALGRIND_CLO_CHANGE("--leak-check=no");
	pair_connect(&pair);
	pair_exchange(&pair);
	pair_close(&pair);
}

/* Registering again needs no kernel command, so this holds the lock much of the time. */
static void *hold_the_lock(void *unused)
{
	while (!stopping) {
		OK(ibv_reg_xrc_rcv_qp(node->domain, owned[0]));
		if (RUNNING_ON_VALGRIND)
			usleep(1000);
	}
	return unused;
}

static void *keep_calling(void *unused)
{
	for (unsigned int seed = 1; !stopping;)
		one_random_call(&seed);
	return unused;
}

TEST(a_child_forked_while_threads_are_in_the_shim_can_work)
{
	pthread_t holder, caller;

	begin();
	holder = start_thread(hold_the_lock, NULL);
	caller = start_thread(keep_calling, NULL);
	for (int round = 0; round < rounds(20); round++)
		join(spawn(work_in_child, 0));
	stopping = 1;
	join_thread(holder);
	join_thread(caller);
	OK(ibv_unreg_xrc_rcv_qp(node->domain, owned[0]));
	end();
}

static void use_parents_context(int unused)
{
	(void)unused;
	VALGRIND_CLO_CHANGE("--leak-check=no");
	/* The thread that has this QP does not exist here. */
	FAILS(ibv_reg_xrc_rcv_qp(node->domain, shared[0]), EBUSY);

	/* The kernel refuses this process's write() on the context. */
	OK(move_rcv(node, shared[1], IBV_QPS_INIT, 0));
	CHECK_EQ(query_rcv(node, shared[1]).qp_state, IBV_QPS_INIT);
	OK(ibv_close_device(node->context));
	OK(ibv_close_device(keeper->context));
}

SIM_TEST(a_child_on_its_parents_context_neither_hangs_nor_destroys_anything, "")
{
	pthread_t stalled;
	int objects;

	begin();
	sim("stall 1");
	stalled = start_thread(register_first, NULL);
	AWAIT(sim_number("stalled"));
	objects = live("pid=");
	join(spawn(use_parents_context, 0));
	CHECK_EQ(live("pid="), objects);
	sim("release");
	join_thread(stalled);
	end();
}
