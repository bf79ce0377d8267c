/* Async events that pass through the real core. */
#include "driver.h"

static const enum ibv_event_type qp_events[] = {
	IBV_EVENT_QP_FATAL, IBV_EVENT_QP_REQ_ERR, IBV_EVENT_QP_ACCESS_ERR, IBV_EVENT_COMM_EST,
	IBV_EVENT_SQ_DRAINED, IBV_EVENT_PATH_MIG, IBV_EVENT_PATH_MIG_ERR, IBV_EVENT_QP_LAST_WQE_REACHED,
};

static struct ibv_async_event expect_event(struct node *node, int type)
{
	struct ibv_async_event event = next_event(node->context);

	CHECK_EQ(event.event_type, type);
	ibv_ack_async_event(&event);
	return event;
}

/* Once a kernel tells the other handles again, this fails, and docs/providers.md is out of date. */
DRIVER_TEST(all_eight_reach_the_creator_flagged_and_nobody_else, "mlx5 mlx4 hns")
{
	int file = domain_file();
	struct node *creator = node_open(file), *registered = node_open(file);
	uint32_t number = rcv_qp(creator);

	OK(ibv_reg_xrc_rcv_qp(registered->domain, number));
	for (int i = 0; i < COUNT(qp_events); i++) {
		struct ibv_async_event event;

		raise_event(qp_events[i], number);
		event = next_event(creator->context);
		CHECK_EQ(event.event_type, qp_events[i] | IBV_XRC_QP_EVENT_FLAG);
		CHECK_EQ(event.element.xrc_qp_num, number);
	}
	expect_no_event(registered->context);

	/* None of the eight was acknowledged, and this one is never read. */
	raise_event(IBV_EVENT_PATH_MIG, number);
	OK(ibv_unreg_xrc_rcv_qp(creator->domain, number));
	expect_no_event(creator->context);
	raise_event(IBV_EVENT_PATH_MIG, number);
	expect_no_event(registered->context);
	OK(ibv_unreg_xrc_rcv_qp(registered->domain, number));
	node_close(creator);
	node_close(registered);
}

DRIVER_TEST(each_halfs_migration_is_reported_on_the_programs_qp, "mlx5 mlx4")
{
	struct pair pair = pair_open();

	pair_connect(&pair);
	for (int i = 0; i < 2; i++) {
		enum ibv_event_type type = i ? IBV_EVENT_PATH_MIG : IBV_EVENT_PATH_MIG_ERR;

		raise_event(type, i ? sending_half(pair.qa) : receiving_half(pair.qa));
		raise_event(type, i ? receiving_half(pair.qa) : sending_half(pair.qa));
		for (int half = 0; half < 2; half++)
			CHECK(expect_event(pair.a, type).element.qp == pair.qa);
		expect_no_event(pair.a->context);
	}
	pair_close(&pair);
}

/* Here both halves raise it. The driver's mlx4 raises none, and the other tests pass there too. */
DRIVER_TEST(each_move_to_err_gives_one_last_wqe_event, "mlx5")
{
	struct pair pair = pair_open();

	for (int i = 0; i < 3; i++) {
		connect_qp(pair.qa, pair.qb->qp_num);
		OK(move_qp(pair.qa, IBV_QPS_ERR, 0));
		CHECK_EQ(drain_events(pair.a->context, IBV_EVENT_QP_LAST_WQE_REACHED), 1);
		OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	}
	pair_close(&pair);
}

DRIVER_TEST(srq_and_port_events_name_what_the_program_knows, "mlx5 mlx4 hns")
{
	struct node *node = node_open(-1);

	raise_event(IBV_EVENT_SRQ_ERR, node->srq->xrc_srq_num);
	CHECK(expect_event(node, IBV_EVENT_SRQ_ERR).element.srq == node->srq);
	raise_event(IBV_EVENT_PORT_ERR, 1);
	CHECK_EQ(expect_event(node, IBV_EVENT_PORT_ERR).element.port_num, 1);
	node_close(node);
}

DRIVER_TEST(a_bad_key_breaks_a_duplex_qp_and_raises_its_event, "mlx5 mlx4")
{
	struct pair pair = pair_open();

	pair_connect(&pair);
	CHECK_EQ(write_to(pair.a, pair.qa, pair.b, pair.a->mr->lkey, 0xbad), IBV_WC_REM_ACCESS_ERR);
	CHECK(expect_event(pair.b, IBV_EVENT_QP_ACCESS_ERR).element.qp == pair.qb);
	CHECK_EQ(query_qp(pair.qb).qp_state, IBV_QPS_ERR);
	pair_close(&pair);
}

static volatile int port_events;

static void *read_events(void *argument)
{
	struct node *node = argument;

	for (;;) {
		struct ibv_async_event event;

		OK(ibv_get_async_event(node->context, &event));
		if (event.event_type == IBV_EVENT_SRQ_ERR)
			CHECK(event.element.srq->xrc_domain == node->domain);
		else if (event.event_type == IBV_EVENT_QP_FATAL)
			CHECK(event.element.qp->pd == node->pd);
		else if (event.event_type == IBV_EVENT_PORT_ACTIVE)
			port_events++;
		else if (event.event_type != IBV_EVENT_QP_LAST_WQE_REACHED)
			CHECK_EQ(event.event_type, IBV_EVENT_PATH_MIG | IBV_XRC_QP_EVENT_FLAG);
		ibv_ack_async_event(&event);
	}
	return NULL;
}

DRIVER_TEST(events_race_with_destroys_and_their_reader_can_be_cancelled, "mlx5 mlx4")
{
	struct node *node = node_open(-1);
	pthread_t reader = start_thread(read_events, node);

	for (int round = 0; round < 50; round++) {
		struct ibv_srq *srq = xrc_srq(node, 1);
		struct ibv_qp *qp = xrc_qp(node);
		uint32_t number = rcv_qp(node);

		raise_event(IBV_EVENT_PATH_MIG, number);
		OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
		raise_event(IBV_EVENT_SRQ_ERR, srq->xrc_srq_num);
		OK(ibv_destroy_srq(srq));
		raise_event(IBV_EVENT_QP_FATAL, sending_half(qp));
		OK(ibv_destroy_qp(qp));
	}
	raise_event(IBV_EVENT_PORT_ACTIVE, 1);
	AWAIT(port_events);
	OK(pthread_cancel(reader));
	CHECK(join_thread(reader) == PTHREAD_CANCELED);
	node_close(node);
}
