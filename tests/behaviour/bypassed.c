/* Code that does not go through the shim opens and closes contexts. It needs today's headers. */
#include "support.h"

#include <dlfcn.h>
#include <valgrind/valgrind.h>

/* The real library is the one that has a verb that the shim lacks. */
static void *real_verb(const char *name)
{
	Dl_info library;
	void *verb;

	CHECK(dladdr(dlsym(RTLD_DEFAULT, "ibv_alloc_pd"), &library));
	CHECK(verb = dlsym(dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD), name));
	return verb;
}

#define REAL(verb) ((__typeof__(&verb))real_verb(#verb))

/* Returns a new context at the address of a closed one, whose domain is put in `stale`. */
static struct ibv_context *successor(struct ibv_xrc_domain **stale)
{
	VALGRIND_CLO_CHANGE("--leak-check=no");
	/* Otherwise valgrind would not give an address out again so soon. */
	VALGRIND_CLO_CHANGE("--freelist-vol=0");
	for (int round = 0;; round++) {
		struct node *node = node_open(-1);
		struct ibv_device *device = node->context->device;
		struct ibv_context *context;

		xrc_qp(node);
		rcv_qp(node);
		*stale = node->domain;
		OK(REAL(ibv_close_device)(node->context));
		CHECK(context = REAL(ibv_open_device)(device));
		if (context == node->context)
			return context;
		CHECK(round < 100);
		OK(REAL(ibv_close_device)(context));
	}
}

SIM_TEST(closing_a_context_leaves_its_predecessors_objects_alone, "")
{
	struct ibv_xrc_domain *stale;
	struct ibv_context *context = successor(&stale);
	int before = sim_number("commands");

	OK(ibv_close_device(context));
	CHECK_EQ(sim_number("commands"), before);
}

TEST(a_context_inherits_nothing_from_its_predecessor)
{
	struct ibv_xrc_domain *stale;
	struct ibv_context *context = successor(&stale);
	struct node node = { .context = context, .pd = ibv_alloc_pd(context), .domain = stale };
	void *providers_post = context->ops.post_srq_recv;

	CHECK(node.recv_cq = ibv_create_cq(context, 1, NULL, NULL, 0));
	FAILS_NULL(ibv_create_xrc_srq(node.pd, stale, node.recv_cq, &(struct ibv_srq_init_attr){ 0 }), EINVAL);
	CHECK(node.domain = ibv_open_xrc_domain(context, -1, O_CREAT));
	OK(ibv_destroy_srq(xrc_srq(&node, 1)));
	/* It gets hooks of its own, although its predecessor was known to have them. */
	CHECK(context->ops.post_srq_recv != providers_post);
	OK(ibv_close_device(context));
}
