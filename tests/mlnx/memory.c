/* Memory on the adapter, and regions that the library allocates. */
#ifdef MLNX_OFED
/* Release 3.1 had no memory on the adapter, and its structs lack the fields. */
#undef MLNX_OFED
#define MLNX_OFED 49
#endif
#include "atomics.h"

enum { SIZE = 4094, GARBAGE = 0xee };

static int is_mapped(void *address)
{
	return !mincore(address, 1, &(unsigned char){ 0 });
}

static struct ibv_exp_reg_mr_in *allocation(struct node *node, size_t length)
{
	struct ibv_exp_reg_mr_in *in = guarded(offsetof(struct ibv_exp_reg_mr_in, dm));

	in->pd = node->pd;
	in->length = length;
	in->exp_access = ALL_ACCESS | IBV_EXP_ACCESS_ALLOCATE_MR;
	return in;
}

/* Writes or reads the node's outbox, through a QP that is connected to itself. */
static int transfer(struct node *node, struct ibv_qp *qp, int opcode, uint64_t address, uint32_t rkey)
{
	struct ibv_sge sge = sge_of(node, node->outbox, 8);
	struct ibv_exp_send_wr wr;

	exp_request(&wr, opcode, &sge, 0);
	wr.wr.rdma.remote_addr = address;
	wr.wr.rdma.rkey = rkey;
	return exp_perform(qp, &wr);
}

TEST(an_allocated_region_is_usable_until_the_standard_verb_frees_it)
{
	const size_t page = getpagesize(), length = 2 * page + 8;
	struct node *node = node_open(-1);
	struct ibv_qp *qp = rc_qp(node);

	connect_qp(qp, qp->qp_num);
	for (int is_contiguous = 0; is_contiguous <= 1; is_contiguous++) {
		struct ibv_exp_reg_mr_in *in = allocation(node, length);
		struct ibv_mr *mr, *second;
		char *memory;

		/* MLNX_OFED's other way to ask. */
		if (is_contiguous) {
			in->exp_access = ALL_ACCESS;
			in->comp_mask = IBV_EXP_REG_MR_CREATE_FLAGS;
			in->create_flags = IBV_EXP_REG_MR_CREATE_CONTIG;
		}
		CHECK(mr = ibv_exp_reg_mr(in));
		memory = mr->addr;
		CHECK(memory && memory == in->addr && (uintptr_t)memory % page == 0 && mr->length == length);
		strcpy(node->outbox, "written");
		OK(transfer(node, qp, IBV_EXP_WR_RDMA_WRITE, (uintptr_t)memory + 2 * page, mr->rkey));

		/* A region of the program's own over the same memory frees nothing. */
		CHECK(second = ibv_reg_mr(node->pd, memory, length, ALL_ACCESS));
		OK(ibv_dereg_mr(second));
		OK(strcmp(memory + 2 * page, "written"));
		OK(ibv_dereg_mr(mr));
		CHECK(!is_mapped(memory) && !is_mapped(memory + 2 * page));
	}
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

static long mapped_pages(void)
{
	FILE *statm = fopen("/proc/self/statm", "r");
	long pages;

	CHECK(statm && fscanf(statm, "%ld", &pages) == 1);
	fclose(statm);
	return pages;
}

TEST(a_failed_allocation_leaves_no_memory_behind)
{
	const size_t length = 1 << 28;
	struct node *node = node_open(-1);
	struct ibv_exp_reg_mr_in *in = allocation(node, length);
	const long before = mapped_pages();

	/* Remote writes need local ones. */
	in->exp_access &= ~1ULL;
	FAILS_NULL(ibv_exp_reg_mr(in), EINVAL);
	CHECK(!in->addr && mapped_pages() - before < (long)(length / getpagesize()));
	FAILS_NULL(ibv_exp_reg_mr(allocation(node, 0)), EINVAL);
	FAILS_NULL(ibv_exp_reg_mr(allocation(node, -1)), ENOMEM);
	in = allocation(node, 8);
	in->addr = node->window;
	FAILS_NULL(ibv_exp_reg_mr(in), EINVAL);
	node_close(node);
}

static uint64_t reported_size(struct ibv_context *context)
{
	struct ibv_exp_device_attr *attr = GUARDED(device_attr);

	attr->comp_mask = IBV_EXP_DEVICE_ATTR_MAX_DM_SIZE;
	attr->max_dm_size = 1;
	OK(ibv_exp_query_device(context, attr));
	CHECK_EQ(attr->comp_mask, attr->max_dm_size ? IBV_EXP_DEVICE_ATTR_MAX_DM_SIZE : 0);
	return attr->max_dm_size;
}

static struct ibv_exp_dm *allocate(struct ibv_context *context, size_t length)
{
	struct ibv_exp_alloc_dm_attr *attr = GUARDED(alloc_dm_attr);

	attr->length = length;
	return ibv_exp_alloc_dm(context, attr);
}

static int copy(struct ibv_exp_dm *dm, int direction, uint64_t offset, void *host, size_t length)
{
	struct ibv_exp_memcpy_dm_attr *attr = GUARDED(memcpy_dm_attr);

	*attr = (struct ibv_exp_memcpy_dm_attr){ direction, host, offset, length, 0 };
	return ibv_exp_memcpy_dm(dm, attr);
}

/* Returns the size. */
static uint64_t expect_the_reported_size(void)
{
	struct ibv_context *context = open_adapter(0);
	const uint64_t size = reported_size(context);

	FAILS_NULL(allocate(context, size + 1), size ? EINVAL : ENOSYS);
	FAILS_NULL(allocate(context, -1), size ? EINVAL : ENOSYS);
	for (int round = 0; size && round < 2; round++) {
		struct ibv_exp_dm *dm = allocate(context, size);

		CHECK(dm && dm->context == context);
		FAILS_NULL(allocate(context, size), ENOMEM);
		OK(ibv_exp_free_dm(dm));
	}
	OK(ibv_close_device(context));
	return size;
}

TEST(the_adapter_has_as_much_memory_as_it_reports)
{
	CHECK(expect_the_reported_size() || !have_simulator());
}

SIM_TEST(an_adapter_without_memory_reports_none_and_refuses_it, "--device-memory 0")
{
	CHECK_EQ(expect_the_reported_size(), 0);
}

SIM_TEST(copies_have_any_length_and_stay_within_the_memory, "")
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_dm *dm = allocate(context, SIZE);

	CHECK(dm);
	for (size_t length = 0; length <= 10; length++) {
		/* The last of them ends where the memory does. */
		const uint64_t offset = SIZE - 10;
		char *out = guarded(length), *back = guarded(length);

		memcpy(out, &"0123456789abcdefghij"[length], length);
		OK(copy(dm, IBV_EXP_DM_CPY_TO_DEVICE, offset, out, length));
		OK(copy(dm, IBV_EXP_DM_CPY_TO_HOST, offset, back, length));
		OK(memcmp(out, back, length));
	}
	for (int direction = IBV_EXP_DM_CPY_TO_DEVICE; direction <= IBV_EXP_DM_CPY_TO_HOST; direction++) {
		char buffer[16] = "";

		FAILS(copy(dm, direction, SIZE - 10, buffer, 11), EINVAL);
		FAILS(copy(dm, direction, 2, buffer, 4), EINVAL);
		FAILS(copy(dm, direction, -4, buffer, 8), EINVAL);
		FAILS(copy(dm, direction, 0, NULL, 8), EINVAL);
	}
	FAILS(ibv_exp_memcpy_dm(dm, NULL), EINVAL);
	FAILS_NULL(ibv_exp_alloc_dm(context, NULL), EINVAL);
	OK(ibv_exp_free_dm(dm));
	OK(ibv_close_device(context));
}

SIM_TEST(a_region_on_the_adapter_starts_at_its_offset_and_is_addressed_from_zero, "")
{
	struct node *node = node_open(-1);
	struct ibv_qp *qp = exp_qp(node->context, atomic_init_attr(node, IBV_QPT_RC, 4, 8));
	struct ibv_exp_reg_mr_in *in = GUARDED(reg_mr_in);
	struct ibv_sge reply = sge_of(node, &node->word, 8);
	struct ibv_exp_send_wr lock;
	uint64_t word = 0xabc0;
	char text[8];
	struct ibv_mr *mr;

	*in = (struct ibv_exp_reg_mr_in){ node->pd, (void *)256, 128, ALL_ACCESS, IBV_EXP_REG_MR_DM, -1, NULL };
	FAILS_NULL(ibv_exp_reg_mr(in), EINVAL);
	CHECK(in->dm = allocate(node->context, SIZE));
	CHECK(mr = ibv_exp_reg_mr(in));
	CHECK(mr->addr == in->addr && mr->length == 128 && mr->pd == node->pd);
	connect_qp(qp, qp->qp_num);

	strcpy(node->outbox, "written");
	OK(transfer(node, qp, IBV_EXP_WR_RDMA_WRITE, 120, mr->rkey));
	OK(copy(in->dm, IBV_EXP_DM_CPY_TO_HOST, 256 + 120, text, 8));
	OK(strcmp(text, "written"));
	OK(copy(in->dm, IBV_EXP_DM_CPY_TO_DEVICE, 256, &word, 8));
	OK(transfer(node, qp, IBV_EXP_WR_RDMA_READ, 0, mr->rkey));
	OK(memcmp(node->outbox, &word, 8));

	/* Sherman and its descendants keep their locks here. */
	if (has_masked_atomics(qp)) {
		masked_request(&lock, SWAP, 8, (operands_t){ { 1 }, { 0 }, { 1 }, { 1 } }, &reply, 0, mr->rkey);
		OK(exp_perform(qp, &lock));
		OK(copy(in->dm, IBV_EXP_DM_CPY_TO_HOST, 256, &word, 8));
		CHECK(node->word == 0xabc0 && word == 0xabc1);
	}
	CHECK_EQ(transfer(node, qp, IBV_EXP_WR_RDMA_WRITE, 128, mr->rkey), IBV_WC_REM_ACCESS_ERR);

	/* A free that fails leaves the memory whole. */
	FAILS(ibv_exp_free_dm(in->dm), EBUSY);
	OK(copy(in->dm, IBV_EXP_DM_CPY_TO_HOST, 256, &word, 8));
	OK(ibv_dereg_mr(mr));
	in->length = SIZE;
	FAILS_NULL(ibv_exp_reg_mr(in), EINVAL);
	OK(ibv_exp_free_dm(in->dm));
	OK(ibv_destroy_qp(qp));
	node_close(node);
}
