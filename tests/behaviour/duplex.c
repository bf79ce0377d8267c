/* IBV_QPT_XRC QPs that both send and receive. The rules are numbered as in docs/architecture.md. */
#include "support.h"

static uint32_t base(uint32_t published)
{
	return published & 0xffffff;
}

/* The tag's format, written out a second time so that a change to it fails here. */
static uint32_t receiver(uint32_t published)
{
	return base((base(published) ^ (published >> 24 & 1) << 23) + ((int32_t)published >> 25));
}

static void every_operation(struct node *from, struct ibv_qp *qp, struct node *to)
{
	struct ibv_sge sge = sge_of(from, from->outbox, MESSAGE);
	struct ibv_send_wr wr = request(IBV_WR_RDMA_WRITE, &sge, to->srq->xrc_srq_num);

	pass_message(from, qp, to);
	wr.wr.rdma.remote_addr = (uintptr_t)to->window;
	wr.wr.rdma.rkey = to->mr->rkey;
	OK(perform(qp, &wr));
	OK(memcmp(to->window, from->outbox, MESSAGE));

	compose(to->window, 0xfeed);
	wr.opcode = IBV_WR_RDMA_READ;
	OK(perform(qp, &wr));
	OK(memcmp(to->window, from->outbox, MESSAGE));

	/* These read the same in either byte order, on which adapters differ. */
	to->word = 0x0100000000000001;
	sge = sge_of(from, &from->word, 8);
	wr.opcode = IBV_WR_ATOMIC_FETCH_AND_ADD;
	wr.wr.atomic.remote_addr = (uintptr_t)&to->word;
	wr.wr.atomic.rkey = to->mr->rkey;
	wr.wr.atomic.compare_add = 0x0200000000000002;
	OK(perform(qp, &wr));
	CHECK(from->word == 0x0100000000000001 && to->word == 0x0300000000000003);
	wr.opcode = IBV_WR_ATOMIC_CMP_AND_SWP;
	wr.wr.atomic.compare_add = to->word;
	wr.wr.atomic.swap = 0x0900000000000009;
	OK(perform(qp, &wr));
	CHECK(from->word == 0x0300000000000003 && to->word == 0x0900000000000009);
}

static void use_and_reconnect(void)
{
	struct pair pair = pair_open();
	struct ibv_qp *first_peer = pair.qb;

	pair_connect(&pair);
	every_operation(pair.a, pair.qa, pair.b);
	every_operation(pair.b, pair.qb, pair.a);

	OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	pair.qb = xrc_qp(pair.b);
	pair_connect(&pair);
	every_operation(pair.a, pair.qa, pair.b);
	every_operation(pair.b, pair.qb, pair.a);
	OK(ibv_destroy_qp(first_peer));
	pair_close(&pair);
}

TEST(sends_rdma_and_atomics_go_both_ways_and_again_after_a_reset)
{
	use_and_reconnect();
}

SIM_TEST(it_works_under_each_numbering_that_can_be_paired, "--numbering gaps; --numbering bit23; --link ethernet; OFV_XRC_QP=duplex")
{
	use_and_reconnect();
}

static void pair_up_repeatedly(int count)
{
	struct pair pair = pair_open();

	while (count--) {
		OK(ibv_destroy_qp(pair.qa));
		OK(ibv_destroy_qp(pair.qb));
		pair.qa = xrc_qp(pair.a);
		pair.qb = xrc_qp(pair.b);
		pair_connect(&pair);
		pair_exchange(&pair);
	}
	pair_close(&pair);
}

SIM_TEST(it_works_while_other_processes_create_qps, "; --numbering gaps; --numbering bit23")
{
	pid_t others[8];

	for (int i = 0; i < COUNT(others); i++)
		others[i] = spawn(pair_up_repeatedly, rounds(20));
	for (int i = 0; i < COUNT(others); i++)
		join(others[i]);
}

SIM_TEST(rule_1_the_number_names_both_halves, "; --numbering gaps; --numbering bit23")
{
	struct pair pair = pair_open();

	CHECK(pair.qa->qp_num >> 24);
	CHECK_EQ(live("qp %#x xrc-send", base(pair.qa->qp_num)), 1);
	CHECK_EQ(live("qp %#x xrc-recv", receiver(pair.qa->qp_num)), 1);
	CHECK_EQ(live(" qp "), 4);
	pair_close(&pair);
}

static void *create_in_thread(void *node)
{
	return xrc_qp(node);
}

SIM_TEST(rule_2_a_misfit_is_held_and_then_released, "")
{
	struct pair pair = { .a = node_open(-1), .b = node_open(-1) };
	pthread_t creator;

	/* A hundred numbers go elsewhere between the two halves, and the next pair is held too. */
	sim("stall 2");
	creator = start_thread(create_in_thread, pair.a);
	AWAIT(sim_number("stalled"));
	for (int i = 0; i < 50; i++)
		OK(ibv_destroy_qp(xrc_qp(pair.b)));
	sim("stall 2");
	sim("release");
	AWAIT(sim_number("stalled"));
	CHECK_EQ(live(" qp "), 3);
	sim("release");
	pair.qa = join_thread(creator);
	CHECK_EQ(live(" qp "), 2);

	pair.qb = xrc_qp(pair.b);
	pair_connect(&pair);
	pair_exchange(&pair);
	pair_close(&pair);
}

/* The simulator drops a message for a QP that cannot take it. Firmware might refuse it instead. */
static void check_undeliverable(struct node *from, struct ibv_qp *qp, struct node *to)
{
	enum ibv_wc_status status = send_tag(from, qp, to->srq->xrc_srq_num, 1);

	CHECK(have_simulator() ? status == IBV_WC_RETRY_EXC_ERR : status != IBV_WC_SUCCESS);
}

/* A QP that only sends reaches a receive QP, and its messages to another like it fail. */
static void check_send_only(void)
{
	struct pair pair = pair_open();
	uint32_t number;
	struct ibv_qp *qp;

	CHECK(pair.qa->qp_num >> 24 == 0 && pair.qb->qp_num >> 24 == 0);
	CHECK(live(" qp ") == 2 && live("xrc-send") == 2);
	pair_connect(&pair);
	check_undeliverable(pair.a, pair.qa, pair.b);

	qp = sender_to(pair.a, pair.b, number = rcv_qp(pair.b));
	pass_message(pair.a, qp, pair.b);
	OK(ibv_destroy_qp(qp));
	OK(ibv_unreg_xrc_rcv_qp(pair.b->domain, number));
	pair_close(&pair);
}

SIM_TEST(rule_2_where_no_pair_fits_the_qp_only_sends, "--numbering far")
{
	check_send_only();
}

SIM_TEST(rule_3_each_half_connects_to_the_peers_other_half, "; --numbering bit23")
{
	struct pair pair = pair_open();

	pair_connect(&pair);
	CHECK_EQ(query_rcv(pair.a, receiver(pair.qa->qp_num)).dest_qp_num, base(pair.qb->qp_num));
	OK(send_tag(pair.a, pair.qa, pair.b->srq->xrc_srq_num, 1));
	CHECK_EQ(expect_tag(pair.b, 1).qp_num, pair.qb->qp_num);
	pair_close(&pair);
}

SIM_TEST(rule_4_a_program_with_receive_qps_keeps_no_spare_qp, "")
{
	struct node *sender = node_open(-1), *target = node_open(-1);
	struct ibv_qp *first = xrc_qp(sender), *later, *after_rcv_call;
	uint32_t number = rcv_qp(target);

	/* A connection that fails decides nothing. */
	FAILS(move_qp(first, IBV_QPS_RTR, number), EINVAL);
	CHECK_EQ(live("xrc-recv"), 2);
	connect_rcv(target, number, first->qp_num);
	connect_qp(first, number);
	later = xrc_qp(sender);
	after_rcv_call = xrc_qp(target);
	CHECK(later->qp_num >> 24 == 0 && after_rcv_call->qp_num >> 24 == 0);
	CHECK(live("xrc-recv") == 1 && live("xrc-send") == 3);
	pass_message(sender, first, target);

	OK(ibv_destroy_qp(first));
	OK(ibv_destroy_qp(later));
	OK(ibv_destroy_qp(after_rcv_call));
	OK(ibv_unreg_xrc_rcv_qp(target->domain, number));
	node_close(sender);
	node_close(target);
}

TEST(rule_5_a_qp_that_only_sends_refuses_a_duplex_peer)
{
	struct pair pair = { .a = node_open(-1), .b = node_open(-1) };

	OK(ibv_unreg_xrc_rcv_qp(pair.a->domain, rcv_qp(pair.a)));
	pair.qa = xrc_qp(pair.a);
	pair.qb = xrc_qp(pair.b);
	OK(move_qp(pair.qa, IBV_QPS_INIT, 0));
	FAILS(move_qp(pair.qa, IBV_QPS_RTR, pair.qb->qp_num), EINVAL);
	CHECK_EQ(query_qp(pair.qa).qp_state, IBV_QPS_INIT);

	/* The peer takes the plain number for a receive QP's, and its first send says otherwise. */
	connect_qp(pair.qb, pair.qa->qp_num);
	check_undeliverable(pair.b, pair.qb, pair.a);
	pair_close(&pair);
}

TEST(rule_5_a_peer_whose_receiving_half_has_gone_gives_an_error)
{
	struct pair pair = pair_open();
	uint32_t number = rcv_qp(pair.b);

	connect_qp(pair.qa, number);
	OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	OK(move_qp(pair.qa, IBV_QPS_INIT, 0));
	FAILS(move_qp(pair.qa, IBV_QPS_RTR, pair.qb->qp_num), EINVAL);
	connect_qp(pair.qb, pair.qa->qp_num);
	check_undeliverable(pair.b, pair.qb, pair.a);
	OK(ibv_unreg_xrc_rcv_qp(pair.b->domain, number));
	pair_close(&pair);
}

SIM_TEST(rule_6_no_tag_reaches_the_kernel, "--trace trace")
{
	struct pair pair = pair_open();
	uint32_t number = rcv_qp(pair.a), destination;
	FILE *trace = fopen("trace", "r");
	char line[1024], *found;
	int seen = 0;

	pair_connect(&pair);
	connect_rcv(pair.a, number, pair.qb->qp_num);
	CHECK_EQ(query_rcv(pair.a, number).dest_qp_num, pair.qb->qp_num);
	while (fgets(line, sizeof(line), trace)) {
		if ((found = strstr(line, " dest=")) && sscanf(found, " dest=%x", &destination) == 1) {
			CHECK_EQ(destination >> 24, 0);
			seen++;
		}
	}
	CHECK_EQ(seen, 5);
	fclose(trace);
	OK(ibv_unreg_xrc_rcv_qp(pair.a->domain, number));
	pair_close(&pair);
}

TEST(rule_6_a_query_describes_both_halves)
{
	struct pair pair = pair_open();
	struct ibv_sge sge = sge_of(pair.b, pair.b->outbox, 8);
	struct ibv_send_wr wr = request(IBV_WR_RDMA_WRITE, &sge, pair.a->srq->xrc_srq_num);
	struct ibv_qp_attr attr;

	pair_connect(&pair);
	attr = query_qp(pair.qa);
	CHECK(attr.qp_state == IBV_QPS_RTS && attr.dest_qp_num == pair.qb->qp_num);
	CHECK(attr.max_dest_rd_atomic == 4 && attr.min_rnr_timer == 12 && attr.rq_psn == 0x123456);
	CHECK(attr.max_rd_atomic == 2 && attr.retry_cnt == 3 && attr.sq_psn == 0x123456);

	/* A write with a bad key breaks the sending half of one and the receiving half of the other. */
	CHECK_EQ(perform(pair.qb, &wr), IBV_WC_REM_ACCESS_ERR);
	AWAIT(query_qp(pair.qa).qp_state == IBV_QPS_ERR);
	CHECK(query_qp(pair.qb).qp_state == IBV_QPS_ERR && pair.qa->state == IBV_QPS_ERR);

	OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	OK(move_qp(pair.qb, IBV_QPS_RESET, 0));
	pair_connect(&pair);
	pair_exchange(&pair);
	pair_close(&pair);
}

SIM_TEST(rule_7_duplex_always_keeps_the_receiving_half, "OFV_XRC_QP=duplex")
{
	struct pair pair = { .a = node_open(-1), .b = node_open(-1) };
	uint32_t number = rcv_qp(pair.b);

	pair.qa = sender_to(pair.a, pair.b, number);
	pass_message(pair.a, pair.qa, pair.b);
	CHECK_EQ(query_qp(pair.qa).qp_state, IBV_QPS_RTS);
	pair.qb = xrc_qp(pair.b);
	OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	pair_connect(&pair);
	pair_exchange(&pair);
	OK(ibv_unreg_xrc_rcv_qp(pair.b->domain, number));
	pair_close(&pair);
}

SIM_TEST(rule_7_duplex_fails_creation_where_no_pair_fits, "OFV_XRC_QP=duplex --numbering far")
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_XRC);

	FAILS_NULL(ibv_create_qp(node->pd, &init), EAGAIN);
	CHECK_EQ(live(" qp "), 0);
	node_close(node);
}

SIM_TEST(rule_7_send_publishes_plain_numbers, "OFV_XRC_QP=send")
{
	check_send_only();
}

TEST(a_modify_that_only_one_half_refuses_can_be_corrected)
{
	struct pair pair = pair_open();
	struct ibv_qp_attr attr;

	OK(move_qp(pair.qa, IBV_QPS_INIT, 0));
	FAILS(ibv_modify_qp(pair.qa, &attr, prepare(&attr, pair.a->context, IBV_QPS_RTR, pair.qb->qp_num) & ~IBV_QP_MIN_RNR_TIMER), EINVAL);
	FAILS(move_qp(pair.qa, IBV_QPS_RTR, 1 << 24 | 5), EINVAL);
	OK(move_qp(pair.qa, IBV_QPS_RTR, pair.qb->qp_num));
	FAILS(ibv_modify_qp(pair.qa, &attr, prepare(&attr, pair.a->context, IBV_QPS_RTS, 0) & ~IBV_QP_RETRY_CNT), EINVAL);
	CHECK_EQ(query_qp(pair.qa).qp_state, IBV_QPS_RTR);
	OK(move_qp(pair.qa, IBV_QPS_RTS, 0));
	FAILS(move_qp(pair.qa, IBV_QPS_RTR, pair.qb->qp_num), EINVAL);
	connect_qp(pair.qb, pair.qa->qp_num);
	pair_exchange(&pair);
	pair_close(&pair);
}
