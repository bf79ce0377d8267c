/* Posting and polling. */
#include "atomics.h"

enum { LONG_CHAIN = 200, GARBAGE = 0xee };

/* An RC QP that is connected to itself. */
struct loop {
	struct node *node;
	struct ibv_qp *qp;
	struct ibv_sge sge;
	uint32_t room;
};

/* A QP that takes masked atomics posts every other request in another way too. */
static uint32_t atomic_size;

static void on_both_kinds_of_qp(void (*test)(void))
{
	for (atomic_size = 0; atomic_size <= 8; atomic_size += 8)
		test();
}

static struct loop *loop_open(uint32_t requests)
{
	static struct loop loop;
	struct ibv_exp_qp_init_attr *attr;

	loop.node = node_open(-1);
	attr = atomic_init_attr(loop.node, IBV_QPT_RC, requests, atomic_size);
	attr->cap.max_send_sge = 3;
	loop.qp = exp_qp(loop.node->context, attr);
	loop.room = attr->cap.max_send_wr;
	loop.sge = sge_of(loop.node, loop.node->outbox, 8);
	connect_qp(loop.qp, loop.qp->qp_num);
	return &loop;
}

static void loop_close(struct loop *loop)
{
	struct ibv_wc wc;

	CHECK_EQ(ibv_poll_cq(loop->node->send_cq, 1, &wc), 0);
	OK(ibv_destroy_qp(loop->qp));
	node_close(loop->node);
}

static void aim_at_window(struct ibv_exp_send_wr *wr, struct node *node)
{
	wr->wr.rdma.remote_addr = (uintptr_t)node->window;
	wr->wr.rdma.rkey = node->mr->rkey;
}

/* Signalled writes, numbered from 0. The list runs backwards through memory, from the guard page. */
static struct ibv_exp_send_wr *chain(struct loop *loop, int length)
{
	struct ibv_exp_send_wr *array = guarded(length * sizeof(*array));

	for (int i = 0; i < length; i++) {
		exp_request(&array[i], IBV_EXP_WR_RDMA_WRITE, &loop->sge, 0);
		aim_at_window(&array[i], loop->node);
		array[i].wr_id = length - 1 - i;
		array[i].next = i ? &array[i - 1] : NULL;
	}
	return &array[length - 1];
}

static void expect_completions(struct loop *loop, int count)
{
	for (int i = 0; i < count; i++) {
		struct ibv_wc wc = completion(loop->node->send_cq);

		OK(wc.status);
		CHECK_EQ(wc.wr_id, i);
	}
}

static void perform_every_operation(void)
{
	struct loop *loop = loop_open(4);
	struct node *node = loop->node;
	struct ibv_exp_send_wr *wr = GUARDED(send_wr);
	uint64_t *local = (uint64_t *)node->outbox, *remote = (uint64_t *)node->window;

	exp_request(wr, IBV_EXP_WR_RDMA_WRITE, &loop->sge, 0);
	aim_at_window(wr, node);
	*local = 40;
	OK(exp_perform(loop->qp, wr));
	CHECK_EQ(*remote, 40);

	wr->exp_opcode = IBV_EXP_WR_RDMA_READ;
	*remote = 41;
	OK(exp_perform(loop->qp, wr));
	CHECK_EQ(*local, 41);

	wr->exp_opcode = IBV_EXP_WR_ATOMIC_FETCH_AND_ADD;
	wr->wr.atomic.rkey = node->mr->rkey;
	wr->wr.atomic.compare_add = 9;
	OK(exp_perform(loop->qp, wr));
	CHECK(*local == 41 && *remote == 50);

	wr->exp_opcode = IBV_EXP_WR_ATOMIC_CMP_AND_SWP;
	wr->wr.atomic.compare_add = 50;
	wr->wr.atomic.swap = 60;
	OK(exp_perform(loop->qp, wr));
	CHECK(*local == 50 && *remote == 60);
	loop_close(loop);
}

TEST(every_standard_operation_has_its_effect)
{
	on_both_kinds_of_qp(perform_every_operation);
}

static void send_immediates(void)
{
	struct loop *loop = loop_open(4);
	struct node *node = loop->node;
	struct ibv_sge inbox = sge_of(node, node->inbox[0], MESSAGE);
	/* Only an inline send can use memory that has no key. */
	struct ibv_sge unregistered = { .addr = (uintptr_t)"inline", .length = 7 };
	struct ibv_recv_wr receive = { .wr_id = 5, .sg_list = &inbox, .num_sge = 1 }, *bad;
	struct ibv_exp_send_wr *wr = GUARDED(send_wr);

	for (int has_immediate = 0; has_immediate <= 1; has_immediate++) {
		struct ibv_exp_wc wc;

		OK(ibv_post_recv(loop->qp, &receive, &bad));
		exp_request(wr, has_immediate ? IBV_EXP_WR_SEND_WITH_IMM : IBV_EXP_WR_SEND, &unregistered, 0);
		wr->exp_send_flags |= IBV_EXP_SEND_INLINE;
		wr->ex.imm_data = 0x01020304;
		OK(exp_perform(loop->qp, wr));
		wc = exp_completion(node->recv_cq);
		CHECK(wc.wr_id == 5 && !wc.status && wc.exp_opcode == IBV_EXP_WC_RECV && wc.byte_len == 7);
		CHECK(wc.qp_num == loop->qp->qp_num && !wc.timestamp && !wc.qp && !wc.srq && !wc.dct);
		CHECK_EQ(wc.exp_wc_flags, has_immediate ? IBV_EXP_WC_WITH_IMM : 0);
		CHECK(!has_immediate || wc.imm_data == 0x01020304);
		OK(strcmp(node->inbox[0], "inline"));
	}
	loop_close(loop);
}

TEST(a_receive_completion_has_the_immediate_and_its_flag)
{
	on_both_kinds_of_qp(send_immediates);
}

static int (*providers_post)(struct ibv_qp *, struct ibv_send_wr *, struct ibv_send_wr **);
static int doorbells;

static int count_doorbells(struct ibv_qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **bad)
{
	doorbells++;
	return providers_post(qp, wr, bad);
}

TEST(a_chain_of_any_length_is_posted_in_order_with_one_doorbell_and_left_unchanged)
{
	struct loop *loop = loop_open(LONG_CHAIN);
	struct ibv_exp_send_wr *longest = chain(loop, LONG_CHAIN), *bad;
	char *start = (char *)((uintptr_t)(longest + 1 - LONG_CHAIN) & -(uintptr_t)getpagesize());

	providers_post = loop->node->context->ops.post_send;
	loop->node->context->ops.post_send = count_doorbells;
	OK(mprotect(start, (char *)(longest + 1) - start, PROT_READ));
	for (int length = 1; length <= 66; length++) {
		doorbells = 0;
		OK(ibv_exp_post_send(loop->qp, chain(loop, length), &bad));
		CHECK_EQ(doorbells, 1);
		expect_completions(loop, length);
	}
	doorbells = 0;
	OK(ibv_exp_post_send(loop->qp, longest, &bad));
	CHECK_EQ(doorbells, 1);
	expect_completions(loop, LONG_CHAIN);
	loop_close(loop);
}

static void post_unsignalled(void)
{
	struct loop *loop = loop_open(8);
	struct ibv_exp_send_wr *first = chain(loop, 3), *bad;

	/* MLNX_OFED never read the mask, and programs leave it uninitialized. */
	first[0].comp_mask = first[-1].comp_mask = first[-2].comp_mask = -1;
	first[0].exp_send_flags = first[-1].exp_send_flags = 0;
	OK(ibv_exp_post_send(loop->qp, first, &bad));
	CHECK_EQ(exp_completion(loop->node->send_cq).wr_id, 2);
	loop_close(loop);
}

TEST(only_signalled_requests_complete_and_masks_may_hold_garbage)
{
	on_both_kinds_of_qp(post_unsignalled);
}

static void post_faulty_chains(void)
{
	const int places[] = { 0, 1, 15, 16, 29, 30, 31, 32, 60, 69 };
	struct loop *loop = loop_open(LONG_CHAIN);

	for (int i = 0; i < 3 * COUNT(places); i++) {
		struct ibv_exp_send_wr *first = chain(loop, 70), *culprit = first - places[i / 3], *bad = NULL;
		int answer;

		/* The shim refuses the first two, and the provider the third. */
		if (i % 3 == 0)
			culprit->exp_opcode = IBV_EXP_WR_NOP;
		else if (i % 3 == 1)
			culprit->exp_send_flags |= IBV_EXP_SEND_WITH_CALC;
		else
			culprit->num_sge = 1000;
		answer = ibv_exp_post_send(loop->qp, first, &bad);
		CHECK_EQ(answer, i % 3 < 2 ? ENOSYS : ENOMEM);
		CHECK(bad == culprit);
		expect_completions(loop, places[i / 3]);
	}
	loop_close(loop);
}

TEST(bad_wr_is_the_callers_request_and_those_before_it_are_posted)
{
	on_both_kinds_of_qp(post_faulty_chains);
}

static void overfill(void)
{
	struct loop *loop = loop_open(40);
	struct ibv_exp_send_wr *first = chain(loop, loop->room + 9), *bad = NULL;

	CHECK_EQ(ibv_exp_post_send(loop->qp, first, &bad), ENOMEM);
	CHECK(bad == first - loop->room);
	expect_completions(loop, loop->room);
	loop_close(loop);
}

TEST(a_full_queue_stops_a_chain_where_it_is_full)
{
	on_both_kinds_of_qp(overfill);
}

static void post_stray_flags(void)
{
	struct loop *loop = loop_open(LONG_CHAIN);
	struct ibv_exp_send_wr *first = chain(loop, 64), *wr = first, *bad;

	FOR_OTHER_BITS(uint64_t, 15 | IBV_EXP_SEND_WITH_CALC)
		(wr = wr->next)->exp_send_flags |= bit;
	OK(ibv_exp_post_send(loop->qp, first, &bad));
	expect_completions(loop, 64);
	loop_close(loop);
}

TEST(flags_that_mean_nothing_for_a_request_are_ignored)
{
	on_both_kinds_of_qp(post_stray_flags);
}

static void gather(void)
{
	struct loop *loop = loop_open(4);
	struct node *node = loop->node;
	struct ibv_sge parts[] = { sge_of(node, node->outbox + 4, 3), sge_of(node, NULL, 0), sge_of(node, node->outbox, 3) };
	struct ibv_exp_send_wr *wr = chain(loop, 1);

	memcpy(node->outbox, "abc.xyz", 7);
	wr->sg_list = parts;
	for (int i = 0; i < 8; i++) {
		const char *expected[] = { "", "xyz", "xyz", "xyzabc" };

		memset(node->window, 0, 8);
		wr->num_sge = i / 2;
		wr->exp_send_flags = IBV_EXP_SEND_SIGNALED | (i % 2 ? IBV_EXP_SEND_INLINE : 0);
		OK(exp_perform(loop->qp, wr));
		OK(strcmp(node->window, expected[i / 2]));
	}
	loop_close(loop);
}

TEST(a_request_gathers_its_buffers_inline_or_not_and_may_have_none)
{
	on_both_kinds_of_qp(gather);
}

TEST(posting_refuses_what_is_not_served)
{
	struct loop *loop = loop_open(4);
	struct ibv_exp_send_wr *wr = chain(loop, 1), *bad;

	wr->exp_send_flags = IBV_EXP_SEND_SIGNALED | IBV_EXP_SEND_WITH_CALC;
	FAILS(ibv_exp_post_send(loop->qp, wr, &bad), ENOSYS);
	wr->exp_send_flags = IBV_EXP_SEND_SIGNALED;
	/* 9 is a send with invalidation. Today's verbs give other meanings to those from 10 on. */
	for (int opcode = 8; opcode < 300; opcode += opcode == 8 ? 2 : 1) {
		wr->exp_opcode = opcode;
		FAILS(ibv_exp_post_send(loop->qp, wr, &bad), ENOSYS);
	}
	CHECK(bad == wr);
	loop_close(loop);
}

/* Has `count` completions waiting when it returns. A receive on another CQ shows that. */
static void fill_cq(struct loop *loop, int count)
{
	struct ibv_exp_send_wr *first = chain(loop, count + 1), *last = first - count, *bad;
	struct ibv_recv_wr receive = { 0 }, *bad_receive;

	last->exp_opcode = IBV_EXP_WR_RDMA_WRITE_WITH_IMM;
	/* The fence makes it wait for the completion of the read before it. */
	last[1].exp_opcode = IBV_EXP_WR_RDMA_READ;
	last->exp_send_flags = 1;
	OK(ibv_post_recv(loop->qp, &receive, &bad_receive));
	OK(ibv_exp_post_send(loop->qp, first, &bad));
	OK(completion(loop->node->recv_cq).status);
}

SIM_TEST(a_large_poll_fills_the_callers_array_at_its_stride_and_no_further, "")
{
	const int polls[] = { 1, 2, 63, 64, 65, 128, 129, LONG_CHAIN };
	struct loop *loop = loop_open(LONG_CHAIN + 8);

	for (int i = 0; i < 2 * COUNT(polls); i++) {
		const size_t stride = sizeof(struct ibv_exp_wc) + i % 2 * 24;
		const int wanted = polls[i / 2];
		unsigned char *array = guarded(wanted * stride);

		memset(array, GARBAGE, wanted * stride);
		fill_cq(loop, wanted + 3);
		CHECK_EQ(ibv_exp_poll_cq(loop->node->send_cq, wanted, (struct ibv_exp_wc *)array, stride), wanted);
		for (int n = 0; n < wanted; n++) {
			struct ibv_exp_wc *wc = (struct ibv_exp_wc *)(array + n * stride);

			CHECK(wc->wr_id == (uint64_t)n && !wc->status && wc->exp_opcode == IBV_EXP_WC_RDMA_WRITE && !wc->exp_wc_flags);
			for (size_t byte = sizeof(*wc); byte < stride; byte++)
				CHECK_EQ(array[n * stride + byte], GARBAGE);
		}
		for (int n = wanted; n < wanted + 3; n++)
			CHECK_EQ(exp_completion(loop->node->send_cq).wr_id, n);
	}
	loop_close(loop);
}

SIM_TEST(a_poll_returns_what_there_is, "")
{
	const int waiting[] = { 1, 63, 64, 65, 128 };
	struct loop *loop = loop_open(LONG_CHAIN);
	struct ibv_cq *cq = loop->node->send_cq;

	for (int i = 0; i < COUNT(waiting); i++) {
		/* The rest of the array is the guard page. */
		struct ibv_exp_wc *array = guarded(waiting[i] * sizeof(*array));

		fill_cq(loop, waiting[i]);
		CHECK_EQ(ibv_exp_poll_cq(cq, 0, array, sizeof(*array)), 0);
		CHECK_EQ(ibv_exp_poll_cq(cq, 1, array, sizeof(struct ibv_wc) - 8), -EINVAL);
		CHECK_EQ(ibv_exp_poll_cq(cq, waiting[i] + 9, array, sizeof(*array)), waiting[i]);
		CHECK_EQ(array[waiting[i] - 1].wr_id, waiting[i] - 1);
		CHECK_EQ(ibv_exp_poll_cq(cq, waiting[i], array, sizeof(*array)), 0);
	}
	loop_close(loop);
}

SIM_TEST(a_poll_fills_as_much_of_a_short_completion_as_fits, "")
{
	struct loop *loop = loop_open(8);

	for (size_t stride = sizeof(struct ibv_wc); stride < 88; stride += 8) {
		char *array = guarded(3 * stride);

		fill_cq(loop, 4);
		CHECK_EQ(ibv_exp_poll_cq(loop->node->send_cq, 3, (struct ibv_exp_wc *)array, stride), 3);
		for (int n = 0; n < 3; n++)
			CHECK_EQ(((struct ibv_wc *)(array + n * stride))->wr_id, n);
		CHECK_EQ(ibv_exp_poll_cq(loop->node->send_cq, 3, (struct ibv_exp_wc *)array, stride), 1);
	}
	loop_close(loop);
}

/* mlx5 would put the reply into the completion, where rdma-core leaves it in the network's byte order. */
TEST(a_qp_that_signals_everything_gets_a_standard_atomics_reply_in_the_hosts_order)
{
	struct node *node = node_open(-1);
	struct ibv_sge reply = sge_of(node, node->outbox, 8);
	struct ibv_exp_send_wr wr;

	exp_request(&wr, IBV_EXP_WR_ATOMIC_FETCH_AND_ADD, &reply, 0);
	wr.wr.atomic.remote_addr = (uintptr_t)&node->word;
	wr.wr.atomic.rkey = node->mr->rkey;
	/* With only a PD, a binary calls the standard verb. */
	for (int has_only_a_pd = 0; has_only_a_pd <= 1; has_only_a_pd++) {
		struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, IBV_QPT_RC, 4);
		struct ibv_qp *qp;

		attr->sq_sig_all = 1;
		if (has_only_a_pd)
			attr->comp_mask = IBV_EXP_QP_INIT_ATTR_PD;
		qp = exp_qp(node->context, attr);
		connect_qp(qp, qp->qp_num);
		node->word = 41;
		OK(exp_perform(qp, &wr));
		CHECK_EQ(*(uint64_t *)node->outbox, 41);
		OK(ibv_destroy_qp(qp));
	}
	node_close(node);
}

TEST(a_failed_request_completes_with_its_status)
{
	struct loop *loop = loop_open(4);
	struct ibv_exp_send_wr *wr = chain(loop, 1);

	wr->wr.rdma.rkey ^= 0x5500;
	CHECK_EQ(exp_perform(loop->qp, wr), IBV_WC_REM_ACCESS_ERR);
	loop_close(loop);
}
