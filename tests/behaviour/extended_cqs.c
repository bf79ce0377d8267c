/* IBV_QPT_XRC QPs whose completions are read with ibv_start_poll. This needs today's headers. */
#include "support.h"

static struct pair pair;
static struct ibv_cq_ex *sends, *receives;

static struct ibv_cq_ex *extended_cq(uint64_t fields)
{
	struct ibv_cq_ex *cq = ibv_create_cq_ex(pair.a->context, &(struct ibv_cq_init_attr_ex){ .cqe = 63, .wc_flags = fields });

	CHECK(cq);
	return cq;
}

/* Gives node `a` extended CQs, for its QPs' sends and for its SRQ. The SRQ comes before `qa`, or after it. */
static void begin(uint64_t fields, int srq_is_late)
{
	struct node *a = node_open(-1);

	pair = (struct pair){ .a = a, .b = node_open(-1) };
	OK(ibv_destroy_srq(a->srq));
	OK(ibv_destroy_cq(a->send_cq));
	a->send_cq = ibv_cq_ex_to_cq(sends = extended_cq(fields));
	if (srq_is_late) {
		struct ibv_qp_init_attr init = qp_attr(a, IBV_QPT_XRC);

		init.recv_cq = a->send_cq;
		CHECK(pair.qa = ibv_create_qp(a->pd, &init));
	}
	OK(ibv_destroy_cq(a->recv_cq));
	a->recv_cq = ibv_cq_ex_to_cq(receives = extended_cq(fields));
	a->srq = xrc_srq(a, SLOTS);
	for (int slot = 0; slot < SLOTS; slot++)
		post_receive(a, a->srq, slot);
	if (!srq_is_late)
		pair.qa = xrc_qp(a);
	pair.qb = xrc_qp(pair.b);
	pair_connect(&pair);
}

static void start_poll(struct ibv_cq_ex *cq)
{
	int result;

	AWAIT((result = ibv_start_poll(cq, &(struct ibv_poll_cq_attr){ 0 })) != ENOENT);
	OK(result);
}

static void next_poll(struct ibv_cq_ex *cq)
{
	int result;

	AWAIT((result = ibv_next_poll(cq)) != ENOENT);
	OK(result);
}

static void expect_from(struct ibv_cq_ex *cq, enum ibv_wc_status status, struct ibv_qp *qp)
{
	start_poll(cq);
	CHECK_EQ(cq->status, status);
	CHECK_EQ(ibv_wc_read_qp_num(cq), qp->qp_num);
	ibv_end_poll(cq);
}

static void post_send(struct node *from, struct ibv_qp *qp, struct node *to)
{
	struct ibv_sge sge = sge_of(from, from->outbox, MESSAGE);
	struct ibv_send_wr wr = request(IBV_WR_SEND, &sge, to->srq->xrc_srq_num), *bad;

	OK(ibv_post_send(qp, &wr, &bad));
}

TEST(sends_receives_errors_and_flushes_have_the_programs_qp_num)
{
	for (int srq_is_late = 0; srq_is_late < 2; srq_is_late++) {
		begin(IBV_WC_EX_WITH_QP_NUM, srq_is_late);
		post_send(pair.a, pair.qa, pair.b);
		expect_from(sends, IBV_WC_SUCCESS, pair.qa);
		OK(send_tag(pair.b, pair.qb, pair.a->srq->xrc_srq_num, 1));
		expect_from(receives, IBV_WC_SUCCESS, pair.qa);

		/* The standard verb works on such a CQ too. */
		OK(send_tag(pair.b, pair.qb, pair.a->srq->xrc_srq_num, 2));
		CHECK_EQ(expect_tag(pair.a, 2).qp_num, pair.qa->qp_num);

		post_too_long(pair.b, pair.qb, pair.a);
		expect_from(receives, IBV_WC_LOC_LEN_ERR, pair.qa);
		post_send(pair.a, pair.qa, pair.b);
		expect_from(sends, IBV_WC_WR_FLUSH_ERR, pair.qa);
		pair_close(&pair);
	}
}

TEST(each_completion_of_a_batch_has_its_own_qp_num)
{
	struct ibv_qp *qps[6];

	begin(IBV_WC_EX_WITH_QP_NUM | IBV_WC_EX_WITH_BYTE_LEN, 0);
	for (int i = 0; i < COUNT(qps); i++) {
		struct ibv_send_wr wr = { .wr_id = i, .opcode = IBV_WR_RDMA_WRITE, .send_flags = IBV_SEND_SIGNALED }, *bad;

		qps[i] = i % 2 ? rc_qp(pair.a) : xrc_qp(pair.a);
		connect_qp(qps[i], qps[i]->qp_num);
		wr.xrc_remote_srq_num = pair.a->srq->xrc_srq_num;
		wr.wr.rdma.remote_addr = (uintptr_t)pair.a->window;
		wr.wr.rdma.rkey = pair.a->mr->rkey;
		OK(ibv_post_send(qps[i], &wr, &bad));
	}
	for (int i = 0; i < COUNT(qps); i++) {
		(i ? next_poll : start_poll)(sends);
		OK(sends->status);
		CHECK_EQ(ibv_wc_read_qp_num(sends), qps[sends->wr_id]->qp_num);
		CHECK_EQ(ibv_wc_read_opcode(sends), IBV_WC_RDMA_WRITE);
	}
	CHECK_EQ(ibv_next_poll(sends), ENOENT);
	ibv_end_poll(sends);
	for (int i = 0; i < COUNT(qps); i++)
		OK(ibv_destroy_qp(qps[i]));
	pair_close(&pair);
}

/* Reads only the status. The error is the batch's first completion, or comes after a success. */
static void fail_and_poll(int as_receiver, int successes)
{
	struct ibv_cq_ex *cq = as_receiver ? receives : sends;

	for (int i = 0; i < successes; i++) {
		if (as_receiver)
			OK(send_tag(pair.b, pair.qb, pair.a->srq->xrc_srq_num, 1));
		else
			post_send(pair.a, pair.qa, pair.b);
	}
	if (as_receiver) {
		post_too_long(pair.b, pair.qb, pair.a);
		CHECK_EQ(completion(pair.b->send_cq).status, IBV_WC_REM_INV_REQ_ERR);
	} else {
		post_with_bad_key(pair.a, pair.qa);
	}
	start_poll(cq);
	for (int i = 0; i < successes; i++) {
		OK(cq->status);
		next_poll(cq);
	}
	CHECK_EQ(cq->status, as_receiver ? IBV_WC_LOC_LEN_ERR : IBV_WC_LOC_PROT_ERR);
	ibv_end_poll(cq);
}

static void fail_in_each_way(uint64_t fields)
{
	begin(fields, 0);
	for (int way = 0; way < 4; way++) {
		fail_and_poll(way % 2, way / 2);
		check_dead_both_ways(&pair);
		pair_reconnect(&pair);
	}
	pair_close(&pair);
}

TEST(a_qp_whose_error_has_been_polled_neither_sends_nor_receives)
{
	fail_in_each_way(IBV_WC_EX_WITH_QP_NUM);
}

TEST(that_holds_on_a_cq_that_gives_no_qp_num)
{
	fail_in_each_way(0);
}
