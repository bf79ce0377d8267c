/* A duplex QP fails, and recovers, as the one QP that it was in OFED. */
#include "support.h"

enum { BAD_KEY = 0x1234, FAULT = EDOM };
enum role { REQUESTER, RESPONDER };

static struct pair pair;

/* Makes the adapter fail `qa`. */
static void fail_as(enum role role)
{
	if (role == REQUESTER)
		CHECK(write_to(pair.a, pair.qa, pair.b, BAD_KEY, pair.b->mr->rkey) != IBV_WC_SUCCESS);
	else
		CHECK_EQ(write_to(pair.b, pair.qb, pair.a, pair.b->mr->lkey, BAD_KEY), IBV_WC_REM_ACCESS_ERR);
}

static void reconnect(void)
{
	OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	OK(move_qp(pair.qb, IBV_QPS_RESET, 0));
	pair_connect(&pair);
}

/* `qb` is connected afresh, so that only `qa` can be why its write does not arrive. */
static void check_receives_nothing(void)
{
	static const char untouched[MESSAGE];

	OK(move_qp(pair.qb, IBV_QPS_RESET, 0));
	connect_qp(pair.qb, pair.qa->qp_num);
	compose(pair.b->outbox, 1);
	CHECK(write_to(pair.b, pair.qb, pair.a, pair.b->mr->lkey, pair.a->mr->rkey) != IBV_WC_SUCCESS);
	OK(memcmp(pair.a->window, untouched, MESSAGE));
}

static void check_dead_both_ways(void)
{
	CHECK_EQ(write_to(pair.a, pair.qa, pair.b, pair.a->mr->lkey, pair.b->mr->rkey), IBV_WC_WR_FLUSH_ERR);
	check_receives_nothing();
}

static void fail_and_notice(enum role role, void (*notice)(void))
{
	pair = pair_open();
	pair_connect(&pair);
	fail_as(role);
	notice();
	check_dead_both_ways();
	reconnect();
	pair_exchange(&pair);
	pair_close(&pair);
}

static void by_a_query(void)
{
	AWAIT(query_qp(pair.qa).qp_state == IBV_QPS_ERR);
}

static void by_a_modify(void)
{
	FAILS(ibv_modify_qp(pair.qa, &(struct ibv_qp_attr){ .min_rnr_timer = 1 }, IBV_QP_MIN_RNR_TIMER), EINVAL);
	CHECK_EQ(pair.qa->state, IBV_QPS_ERR);
}

static void by_an_event(void)
{
	struct ibv_async_event event = next_event(pair.a->context);

	CHECK(event.element.qp == pair.qa);
	ibv_ack_async_event(&event);
}

TEST(a_qp_that_a_query_shows_in_err_neither_sends_nor_receives)
{
	fail_and_notice(REQUESTER, by_a_query);
	fail_and_notice(RESPONDER, by_a_query);
}

SIM_TEST(a_qp_that_a_modify_or_an_event_shows_in_err_neither_sends_nor_receives, "")
{
	for (enum role role = REQUESTER; role <= RESPONDER; role++) {
		fail_and_notice(role, by_a_modify);
		fail_and_notice(role, by_an_event);
	}
}

static void *modify_in_thread(void *unused)
{
	OK(ibv_modify_qp(pair.qa, &(struct ibv_qp_attr){ .min_rnr_timer = 1 }, IBV_QP_MIN_RNR_TIMER));
	return unused;
}

static volatile int has_port_event;

static void *read_events(void *unused)
{
	while (!has_port_event) {
		struct ibv_async_event event = next_event(pair.a->context);

		has_port_event = event.event_type == IBV_EVENT_PORT_ERR;
		ibv_ack_async_event(&event);
	}
	return unused;
}

SIM_TEST(a_stuck_modify_holds_up_no_event_and_follows_up_a_failure_before_it_returns, "")
{
	pthread_t modifier, reader;

	pair = pair_open();
	pair_connect(&pair);
	/* The receiving half has been modified by then, so only the event tells of its failure. */
	sim("stall 2");
	modifier = start_thread(modify_in_thread, NULL);
	AWAIT(sim_number("stalled"));
	fail_as(RESPONDER);
	sim("event PORT_ERR 2");
	reader = start_thread(read_events, NULL);
	AWAIT(has_port_event);
	join_thread(reader);
	sim("release");
	join_thread(modifier);
	check_dead_both_ways();
	pair_close(&pair);
}

SIM_TEST(an_event_from_before_a_reset_leaves_the_new_connection_alone, "")
{
	pair = pair_open();
	pair_connect(&pair);
	fail_as(RESPONDER);
	reconnect();
	CHECK_EQ(drain_events(pair.a->context, IBV_EVENT_QP_ACCESS_ERR), 1);
	pair_exchange(&pair);
	pair_close(&pair);
}

enum failure { AS_REQUESTER, AS_RESPONDER, ON_REQUEST, BEFORE_RTR, FAILURES };

static void cause(enum failure failure)
{
	reconnect();
	if (failure == BEFORE_RTR) {
		OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
		OK(move_qp(pair.qa, IBV_QPS_INIT, 0));
	}
	if (failure >= ON_REQUEST)
		OK(move_qp(pair.qa, IBV_QPS_ERR, 0));
	else
		fail_as(failure == AS_REQUESTER ? REQUESTER : RESPONDER);
}

/* Any two failures in a row, with the events read after each or only after the last reset. */
SIM_TEST(each_failure_gives_exactly_one_last_wqe_event, "")
{
	pair = pair_open();
	for (int both = 0; both < FAILURES * FAILURES; both++) {
		cause(both / FAILURES);
		CHECK_EQ(drain_events(pair.a->context, IBV_EVENT_QP_LAST_WQE_REACHED), 1);
		cause(both % FAILURES);
		CHECK_EQ(drain_events(pair.a->context, IBV_EVENT_QP_LAST_WQE_REACHED), 1);

		cause(both / FAILURES);
		cause(both % FAILURES);
		reconnect();
		CHECK_EQ(drain_events(pair.a->context, IBV_EVENT_QP_LAST_WQE_REACHED), 2);
	}
	pair_close(&pair);
}

/* What a query says is what the QP does. A provider may take no sends before the first RTS. */
static enum ibv_qp_state true_state(int has_been_in_rts)
{
	enum ibv_qp_state state = query_qp(pair.qa).qp_state;

	CHECK_EQ(pair.qa->state, state);
	if (state == IBV_QPS_RTS)
		pass_message(pair.a, pair.qa, pair.b);
	if (state == IBV_QPS_RTR || state == IBV_QPS_RTS)
		pass_message(pair.b, pair.qb, pair.a);
	else if (state == IBV_QPS_ERR && has_been_in_rts)
		check_dead_both_ways();
	else
		check_receives_nothing();
	return state;
}

/* `failing` has a bit for each command of the move that is to fail. Returns whether any did. */
static int move_with_failures(enum ibv_qp_state from, enum ibv_qp_state to, int failing, enum ibv_qp_state way_out)
{
	enum ibv_qp_state state;
	int planned = 0, result;

	reconnect();
	OK(move_qp(pair.qa, from == IBV_QPS_ERR ? from : IBV_QPS_RESET, 0));
	while (pair.qa->state < from)
		OK(move_qp(pair.qa, pair.qa->state + 1, pair.qb->qp_num));
	for (int nth = 1; failing; nth++, failing >>= 1)
		planned += failing & 1 && sim("fail %d %d", nth, FAULT);
	result = move_qp(pair.qa, to, pair.qb->qp_num);
	if (sim_number("clear") == planned)
		return 0;

	state = true_state(from >= IBV_QPS_RTS);
	CHECK(state == (result ? from : to) || state == IBV_QPS_ERR);
	if (state != IBV_QPS_RESET) {
		OK(move_qp(pair.qa, way_out, 0));
		CHECK_EQ(query_qp(pair.qa).qp_state, way_out);
	}
	return 1;
}

SIM_TEST(after_any_failing_command_a_query_is_true_and_err_and_reset_are_in_reach, "")
{
	const enum ibv_qp_state states[] = { IBV_QPS_RESET, IBV_QPS_INIT, IBV_QPS_RTR, IBV_QPS_RTS, IBV_QPS_ERR };
	int failures = 0;

	pair = pair_open();
	for (int from = 0; from < COUNT(states); from++) {
		for (int to = 0; to < COUNT(states); to++) {
			/* One command fails, or also the next, which would have made up for it. */
			for (int nth = 0; move_with_failures(states[from], states[to], 1 << nth, IBV_QPS_ERR); nth++)
				failures += move_with_failures(states[from], states[to], 3 << nth, IBV_QPS_RESET);
		}
	}
	CHECK(failures > 20);
	pair_close(&pair);
}

SIM_TEST(a_qp_whose_destroy_has_failed_half_way_is_in_err, "")
{
	pair = pair_open();
	pair_connect(&pair);
	sim("fail 2 %d", FAULT);
	FAILS(ibv_destroy_qp(pair.qa), FAULT);
	CHECK_EQ(true_state(1), IBV_QPS_ERR);
	pair_close(&pair);
}

static void *create_in_thread(void *node)
{
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_XRC);

	init.qp_context = node;
	return ibv_create_qp(((struct node *)node)->pd, &init);
}

SIM_TEST(an_event_during_creation_has_the_programs_qp, "")
{
	struct node *node = node_open(-1);
	struct ibv_async_event event;
	pthread_t creator;
	uint32_t first_half;

	sim("stall 2");
	creator = start_thread(create_in_thread, node);
	AWAIT(sim_number("stalled"));
	CHECK_EQ(sscanf(strstr(sim("objects"), " qp "), " qp %x", &first_half), 1);
	sim("event QP_FATAL %u", first_half);
	event = next_event(node->context);
	CHECK(event.element.qp->qp_type == IBV_QPT_XRC && event.element.qp->qp_context == node);
	sim("release");
	CHECK(join_thread(creator) == event.element.qp);
	ibv_ack_async_event(&event);
	OK(ibv_destroy_qp(event.element.qp));
	node_close(node);
}

SIM_TEST(a_program_that_only_sends_pays_two_commands_for_each_spare_half, "")
{
	struct node *node = node_open(-1);
	struct ibv_qp_attr warm;
	struct ibv_qp *qp;
	int before;

	prepare(&warm, node->context, IBV_QPS_INIT, 0);
	before = sim_number("commands");
	connect_qp(qp = xrc_qp(node), 2);
	CHECK_EQ(sim_number("commands") - before, 4 + 2);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}
