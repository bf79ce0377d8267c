/* How a binary finds the verbs. A rebuilt program has no use for the table, so this is for binaries only. */
#include "mlnx.h"

#include <dlfcn.h>

static void check_that_it_has_the_table(struct ibv_context *context)
{
	OK(ibv_exp_query_device(context, GUARDED(device_attr)));
}

TEST(the_served_slots_are_filled_and_all_others_are_empty)
{
	/* The library's slot and the provider's, which are the same where there is only one. */
	const size_t served[][2] = {
		{ 16, 24 }, { 32, 40 }, { 72, 80 }, { 88, 96 }, { 104, 112 }, { 120, 128 }, { 152, 160 },
		{ 200, 200 }, { 208, 208 }, { 232, 240 }, { 248, 248 }, { 400, 400 }, { 408, 408 }, { 496, 496 },
		{ 216, 216 }, { 416, 416 }, { 424, 424 }, { 632, 632 }, { 648, 648 }, { 656, 656 }, { 664, 664 },
	};
	struct ibv_context *context = open_adapter(0);

	for (int i = 0; i < COUNT(served); i++)
		CHECK(exp_slot(context, served[i][0]) == exp_slot(context, served[i][1]));
	for (size_t back = 16; back < 1024; back += 8) {
		int is_served = 0;

		for (int i = 0; i < COUNT(served); i++)
			is_served |= back == served[i][0] || back == served[i][1];
		CHECK_EQ(exp_slot(context, back) ? back : 0, is_served ? back : 0);
	}
	OK(ibv_close_device(context));
}

TEST(every_context_has_the_table_and_keeps_it_beside_legacy_objects)
{
	struct ibv_context *plain = open_adapter(0);
	struct node *node = node_open(-1);

	check_that_it_has_the_table(plain);
	check_that_it_has_the_table(node->context);
	OK(ibv_destroy_srq(node->srq));
	node->srq = NULL;
	check_that_it_has_the_table(node->context);
	node_close(node);
	check_that_it_has_the_table(plain);
	OK(ibv_close_device(plain));
}

TEST(a_context_that_librdmacm_opens_has_the_table)
{
	void *library = dlopen("librdmacm.so.1", RTLD_NOW);
	struct ibv_context **(*rdma_get_devices)(int *), **contexts;

	CHECK(library && (rdma_get_devices = dlsym(library, "rdma_get_devices")));
	CHECK((contexts = rdma_get_devices(NULL)) && contexts[0]);
	check_that_it_has_the_table(contexts[0]);
}

SIM_TEST(code_without_the_mark_or_the_switch_finds_no_table, "OFV_EXP=; OFV_EXP=0")
{
	struct ibv_context *context = open_adapter(0);

	CHECK_EQ((uint64_t)word_at(context, -16) >> 62 & 1, 0);
	CHECK((size_t)word_at(context, -8) > CONTEXT_SIZE && (size_t)word_at(context, -8) < 4096);
	CHECK_EQ(ibv_exp_query_device(context, GUARDED(device_attr)), ENOSYS);
	OK(ibv_close_device(context));
}
