/* A completion names its QP by the number that the program has. */
#include "support.h"

static void expect_from(struct ibv_cq *cq, enum ibv_wc_status status, uint32_t qp_num)
{
	struct ibv_wc wc = completion(cq);

	CHECK_EQ(wc.status, status);
	CHECK_EQ(wc.qp_num, qp_num);
}

static void every_opcode(struct node *from, struct ibv_qp *qp, struct node *to, uint32_t receiver)
{
	for (enum ibv_wr_opcode opcode = 0; opcode <= IBV_WR_ATOMIC_FETCH_AND_ADD; opcode++) {
		struct ibv_sge sge = sge_of(from, &from->word, sizeof(from->word));
		struct ibv_send_wr wr = request(opcode, &sge, to->srq->xrc_srq_num), *bad;

		if (opcode < IBV_WR_ATOMIC_CMP_AND_SWP) {
			wr.wr.rdma.remote_addr = (uintptr_t)&to->word;
			wr.wr.rdma.rkey = to->mr->rkey;
		} else {
			wr.wr.atomic.remote_addr = (uintptr_t)&to->word;
			wr.wr.atomic.rkey = to->mr->rkey;
		}
		OK(ibv_post_send(qp, &wr, &bad));
		expect_from(qp->send_cq, IBV_WC_SUCCESS, qp->qp_num);
		if (opcode != IBV_WR_RDMA_WRITE && opcode < IBV_WR_RDMA_READ)
			expect_from(to->recv_cq, IBV_WC_SUCCESS, receiver);
	}
}

static void every_opcode_both_ways(struct pair pair)
{
	for (int connection = 0; connection < 2; connection++) {
		pair_reconnect(&pair);
		every_opcode(pair.a, pair.qa, pair.b, pair.qb->qp_num);
		every_opcode(pair.b, pair.qb, pair.a, pair.qa->qp_num);
	}
	pair_close(&pair);
}

TEST(sends_and_receives_of_every_kind_have_the_programs_qp_num)
{
	every_opcode_both_ways(pair_open());
}

SIM_TEST(they_have_it_under_each_numbering_that_can_be_paired, "--numbering gaps; --numbering bit23")
{
	every_opcode_both_ways(pair_open());
}

TEST(errors_and_flushes_have_the_programs_qp_num)
{
	struct pair pair = pair_open();

	pair_connect(&pair);
	for (int i = 0; i < 3; i++)
		post_with_bad_key(pair.a, pair.qa);
	for (int i = 0; i < 3; i++)
		expect_from(pair.a->send_cq, i ? IBV_WC_WR_FLUSH_ERR : IBV_WC_LOC_PROT_ERR, pair.qa->qp_num);

	pair_reconnect(&pair);
	post_too_long(pair.a, pair.qa, pair.b);
	expect_from(pair.a->send_cq, IBV_WC_REM_INV_REQ_ERR, pair.qa->qp_num);
	expect_from(pair.b->recv_cq, IBV_WC_LOC_LEN_ERR, pair.qb->qp_num);

	pair_reconnect(&pair);
	OK(move_qp(pair.qa, IBV_QPS_ERR, 0));
	post_too_long(pair.a, pair.qa, pair.b);
	expect_from(pair.a->send_cq, IBV_WC_WR_FLUSH_ERR, pair.qa->qp_num);
	post_too_long(pair.b, pair.qb, pair.a);
	expect_from(pair.b->send_cq, IBV_WC_RETRY_EXC_ERR, pair.qb->qp_num);
	pair_close(&pair);
}

/* It keeps its tagged number when it gives up its receiving half. */
TEST(a_sender_from_before_the_first_receive_qp_has_its_qp_num_like_a_later_one)
{
	struct node *node = node_open(-1);

	for (int is_late = 0; is_late < 2; is_late++) {
		struct ibv_qp *qp = xrc_qp(node);
		uint32_t number = rcv_qp(node);

		connect_rcv(node, number, qp->qp_num);
		connect_qp(qp, number);
		every_opcode(node, qp, node, number);
		post_with_bad_key(node, qp);
		expect_from(node->send_cq, IBV_WC_LOC_PROT_ERR, qp->qp_num);
		OK(ibv_destroy_qp(qp));
		OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	}
	node_close(node);
}

/* Connections within one node, whose sends and receives all complete on its `recv_cq`. */
enum kind { DUPLEX, RC, TO_A_RECEIVE_QP, KINDS };
enum { LOOPS = 60 };

static struct node *node;
static struct loop {
	struct ibv_qp *qp;
	uint32_t receiver;
} loops[LOOPS];

static struct ibv_qp *qp_on_the_one_cq(enum ibv_qp_type type)
{
	struct ibv_qp_init_attr init = qp_attr(node, type);
	struct ibv_qp *qp;

	init.send_cq = node->recv_cq;
	CHECK(qp = ibv_create_qp(node->pd, &init));
	return qp;
}

static void open_loops(int count)
{
	node = node_open(-1);
	OK(ibv_destroy_srq(node->srq));
	node->srq = xrc_srq(node, LOOPS);
	for (int i = 0; i < count; i++)
		loops[i].qp = qp_on_the_one_cq(i % KINDS == RC ? IBV_QPT_RC : IBV_QPT_XRC);
	for (int i = 0; i < count; i++) {
		struct loop *loop = &loops[i];

		loop->receiver = i % KINDS == TO_A_RECEIVE_QP ? rcv_qp(node) : loop->qp->qp_num;
		if (i % KINDS == TO_A_RECEIVE_QP)
			connect_rcv(node, loop->receiver, loop->qp->qp_num);
		connect_qp(loop->qp, loop->receiver);
	}
}

static void close_loop(struct loop *loop)
{
	if (loop->receiver != loop->qp->qp_num)
		OK(ibv_unreg_xrc_rcv_qp(node->domain, loop->receiver));
	OK(ibv_destroy_qp(loop->qp));
	loop->qp = NULL;
}

static void close_loops(void)
{
	for (int i = 0; i < LOOPS; i++)
		if (loops[i].qp)
			close_loop(&loops[i]);
	node_close(node);
}

/* Both completions say which loop they are from: the send's by its id, and the receive's by its immediate. */
static void send_round(int index)
{
	struct ibv_qp *qp = loops[index].qp;
	struct ibv_send_wr send = request(IBV_WR_SEND_WITH_IMM, NULL, node->srq->xrc_srq_num), *bad_send;
	struct ibv_recv_wr receive = { .wr_id = LOOPS }, *bad;

	send.num_sge = 0;
	send.wr_id = send.imm_data = index;
	OK(qp->qp_type == IBV_QPT_RC ? ibv_post_recv(qp, &receive, &bad) : ibv_post_srq_recv(node->srq, &receive, &bad));
	OK(ibv_post_send(qp, &send, &bad_send));
}

/* Returns how many it got. Places that a poll does not fill hold a half's number, which has to stay. */
static int poll_and_check(int most)
{
	struct ibv_wc wcs[2 * LOOPS + 1];
	const uint32_t bait = loops[0].receiver & 0xffffff;
	int count;

	for (int i = 0; i <= most; i++)
		wcs[i] = (struct ibv_wc){ .status = IBV_WC_WR_FLUSH_ERR, .qp_num = bait };
	CHECK((count = ibv_poll_cq(node->recv_cq, most, wcs)) >= 0);
	for (struct ibv_wc *wc = wcs; wc < wcs + count; wc++) {
		OK(wc->status);
		CHECK_EQ(wc->qp_num, wc->wr_id == LOOPS ? loops[wc->imm_data].receiver : loops[wc->wr_id].qp->qp_num);
	}
	for (int i = count; i <= most; i++)
		CHECK_EQ(wcs[i].qp_num, bait);
	return count;
}

static void send_round_each_loop(int batch)
{
	int owed = 0;

	for (int i = 0; i < LOOPS; i++) {
		if (loops[i].qp) {
			send_round(i);
			owed += 2;
		}
	}
	AWAIT((owed -= poll_and_check(batch)) == 0);
}

TEST(batches_from_many_qps_of_all_kinds_have_each_ones_qp_num_while_others_are_destroyed)
{
	const int batches[] = { 2 * LOOPS, 7, 2, 16 };

	open_loops(LOOPS);
	for (int round = 0; round < COUNT(batches); round++) {
		send_round_each_loop(batches[round]);
		for (int i = round; i < LOOPS; i += COUNT(batches))
			close_loop(&loops[i]);
	}
	close_loops();
}

static volatile int stopping;
static int polled;

static void *poll_until_stopped(void *batch)
{
	while (!stopping) {
		int count = poll_and_check((long)batch);

		__sync_fetch_and_add(&polled, count);
		if (!count)
			sched_yield();
	}
	return NULL;
}

TEST(two_threads_poll_while_a_third_creates_and_destroys_qps)
{
	struct ibv_qp *others[40] = { 0 };
	pthread_t pollers[2];
	int sent = 0;

	/* These are a duplex QP and an RC QP, so that the domain goes on making duplex QPs. */
	open_loops(2);
	for (long i = 0; i < COUNT(pollers); i++)
		pollers[i] = start_thread(poll_until_stopped, (void *)(1 + 3 * i));
	for (int round = 0; round < rounds(100); round++) {
		struct ibv_qp **other = &others[round % COUNT(others)];

		for (int i = 0; i < 12; i++, sent++)
			send_round(i % 2);
		if (*other)
			OK(ibv_destroy_qp(*other));
		*other = qp_on_the_one_cq(IBV_QPT_XRC);
		AWAIT(__sync_fetch_and_add(&polled, 0) == 2 * sent);
	}
	stopping = 1;
	for (int i = 0; i < COUNT(pollers); i++)
		join_thread(pollers[i]);
	for (int i = 0; i < COUNT(others) && others[i]; i++)
		OK(ibv_destroy_qp(others[i]));
	close_loops();
}

TEST(a_context_keeps_its_numbers_when_another_is_closed_or_all_its_qps_have_gone)
{
	struct node *survivor = node_open(-1);

	for (int round = 0; round < 2; round++) {
		struct ibv_qp *qp = xrc_qp(survivor);

		every_opcode_both_ways(pair_open());
		connect_qp(qp, qp->qp_num);
		every_opcode(survivor, qp, survivor, qp->qp_num);
		OK(ibv_destroy_qp(qp));
	}
	node_close(survivor);
}

SIM_TEST(the_same_number_on_another_adapter_is_another_qp, "--adapter mlx5_0 --adapter mlx5_1")
{
	struct node *nodes[] = { node_open_on(0, -1), node_open_on(1, -1) };
	/* The second adapter's RC QP and sending half get the numbers of the first's two halves. */
	struct ibv_qp *qps[3], *rc;

	qps[0] = xrc_qp(nodes[0]);
	qps[2] = rc = rc_qp(nodes[1]);
	qps[1] = xrc_qp(nodes[1]);
	CHECK(rc->qp_num == (qps[0]->qp_num & 0xffffff) && qps[1]->qp_num == qps[0]->qp_num + 1);
	for (int i = 0; i < COUNT(qps); i++)
		connect_qp(qps[i], qps[i]->qp_num);
	post_with_bad_key(nodes[1], rc);
	expect_from(rc->send_cq, IBV_WC_LOC_PROT_ERR, rc->qp_num);
	for (int i = 0; i < COUNT(nodes); i++)
		every_opcode(nodes[i], qps[i], nodes[i], qps[i]->qp_num);
	for (int i = 0; i < COUNT(qps); i++)
		OK(ibv_destroy_qp(qps[i]));
	node_close(nodes[0]);
	node_close(nodes[1]);
}
