/* Verbs from after OFED, which take any QP for the provider's own. librdmacm calls ibv_query_ece on all that it makes. */
#include "support.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <valgrind/valgrind.h>

/*
 * While `is_guarding`, each block from malloc ends where memory without access begins. valgrind
 * replaces these functions, and has guards of its own.
 */
enum { HALF = 1 << 18, BLOCKS = 256 };

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), __libc_free(void *);

static char (*arena)[2][HALF];
static int is_guarding, used;

static int is_guarded(void *block)
{
	return arena && (char *)block >= arena[0][0] && (char *)block < arena[BLOCKS][0];
}

static void *guarded_block(size_t size)
{
	CHECK(used < BLOCKS && size <= HALF);
	OK(mprotect(arena[used][0], HALF, PROT_READ | PROT_WRITE));
	return arena[used++][1] - (size ? (size + 15) / 16 * 16 : 16);
}

void *malloc(size_t size)
{
	return is_guarding ? guarded_block(size) : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
	return is_guarding ? guarded_block(count * size) : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
	size_t room;

	if (!is_guarded(block))
		return __libc_realloc(block, size);
	room = HALF - ((char *)block - arena[0][0]) % HALF;
	return memcpy(malloc(size), block, size < room ? size : room);
}

void free(void *block)
{
	if (!is_guarded(block))
		__libc_free(block);
}

static struct ibv_qp *guarded_qp(struct node *node, struct ibv_xrc_domain *domain)
{
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_XRC);
	struct ibv_qp *qp;

	init.xrc_domain = domain;
	is_guarding = 1;
	qp = ibv_create_qp(node->pd, &init);
	is_guarding = 0;
	CHECK(qp && (is_guarded(qp) || RUNNING_ON_VALGRIND));
	return qp;
}

/* `struct ibv_ece`. Older releases of rdma-core have neither it nor the verbs. */
struct ece {
	uint32_t vendor_id, options, comp_mask;
};

static void call_the_newer_verbs(struct ibv_qp *qp)
{
	int (*query_ece)(struct ibv_qp *, struct ece *) = dlsym(RTLD_DEFAULT, "ibv_query_ece");
	int (*set_ece)(struct ibv_qp *, struct ece *) = dlsym(RTLD_DEFAULT, "ibv_set_ece");
	int (*in_order)(struct ibv_qp *, enum ibv_wr_opcode, uint32_t) = dlsym(RTLD_DEFAULT, "ibv_query_qp_data_in_order");
	struct ece ece = { 0 };

	if (query_ece && query_ece(qp, &ece) == 0 && have_simulator())
		CHECK_EQ(ece.options, 0);
	if (set_ece)
		set_ece(qp, &(struct ece){ .vendor_id = 0x15b3, .options = 1 });
	if (in_order)
		CHECK((unsigned int)in_order(qp, IBV_WR_RDMA_WRITE, 0) <= 1);
}

TEST(the_newer_verbs_touch_nothing_outside_a_legacy_xrc_qp_and_leave_it_working)
{
	struct node *node = node_open(-1);
	struct ibv_qp *duplex, *sender;
	uint32_t number;

	arena = mmap(NULL, BLOCKS * sizeof(*arena), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	CHECK(arena != MAP_FAILED);
	call_the_newer_verbs(duplex = guarded_qp(node, node->domain));
	call_the_newer_verbs(sender = guarded_qp(node, NULL));
	connect_qp(duplex, duplex->qp_num);
	connect_rcv(node, number = rcv_qp(node), sender->qp_num);
	connect_qp(sender, number);
	for (int i = 0; i < 2; i++) {
		struct ibv_qp *qp = i ? sender : duplex;

		call_the_newer_verbs(qp);
		pass_message(node, qp, node);
		OK(ibv_destroy_qp(qp));
	}
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	node_close(node);
}
