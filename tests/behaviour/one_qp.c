/* A duplex QP fails, and recovers, as the one QP that it was in OFED. */
#include "support.h"

enum { FAULT = EDOM };

/* A responder gets no completion for a bad write, and an error on its SRQ for a bad send. */
enum role { REQUESTER, RESPONDER, RECEIVER };

static struct pair pair;

/* Makes the adapter fail `qa`, and polls none of its completions. */
static void fail_as(enum role role)
{
	if (role == REQUESTER) {
		post_with_bad_key(pair.a, pair.qa);
		if (have_simulator())
			AWAIT(live("qp %#x xrc-send ERROR", pair.qa->qp_num & 0xffffff));
	} else if (role == RESPONDER) {
		CHECK_EQ(write_to(pair.b, pair.qb, pair.a, pair.b->mr->lkey, BAD_KEY), IBV_WC_REM_ACCESS_ERR);
	} else {
		post_too_long(pair.b, pair.qb, pair.a);
		CHECK_EQ(completion(pair.b->send_cq).status, IBV_WC_REM_INV_REQ_ERR);
	}
}

static void poll_the_error(enum role role)
{
	if (role == REQUESTER)
		CHECK_EQ(completion(pair.a->send_cq).status, IBV_WC_LOC_PROT_ERR);
	if (role == RECEIVER)
		CHECK_EQ(completion(pair.a->recv_cq).status, IBV_WC_LOC_LEN_ERR);
}

static void fail_and_notice(enum role role, void (*notice)(void))
{
	pair = pair_open();
	pair_connect(&pair);
	fail_as(role);
	notice();
	check_receives_nothing(&pair);
	poll_the_error(role);
	check_dead_both_ways(&pair);
	pair_reconnect(&pair);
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
	check_dead_both_ways(&pair);
	pair_close(&pair);
}

SIM_TEST(an_event_from_before_a_reset_leaves_the_new_connection_alone, "")
{
	pair = pair_open();
	pair_connect(&pair);
	fail_as(RESPONDER);
	pair_reconnect(&pair);
	CHECK_EQ(drain_events(pair.a->context, IBV_EVENT_QP_ACCESS_ERR), 1);
	pair_exchange(&pair);
	pair_close(&pair);
}

static void fail_and_poll_in_each_role(void)
{
	pair = pair_open();
	for (int round = 0; round < 4; round++) {
		enum role role = round % 2 ? RECEIVER : REQUESTER;

		pair_reconnect(&pair);
		fail_as(role);
		poll_the_error(role);
		check_dead_both_ways(&pair);
	}
	pair_reconnect(&pair);
	pair_exchange(&pair);
	pair_close(&pair);
}

TEST(a_qp_whose_error_has_been_polled_neither_sends_nor_receives)
{
	fail_and_poll_in_each_role();
}

SIM_TEST(a_polled_error_finds_the_other_half_under_each_numbering, "--numbering gaps; --numbering bit23")
{
	fail_and_poll_in_each_role();
}

TEST(one_poll_with_the_errors_of_several_qps_fails_each_of_them_and_no_other)
{
	struct pair pairs[4];
	struct ibv_wc wcs[COUNT(pairs)];
	int polled = 0;

	pairs[0] = pair = pair_open();
	for (int i = 1; i < COUNT(pairs); i++)
		pairs[i] = (struct pair){ pair.a, pair.b, xrc_qp(pair.a), xrc_qp(pair.b) };
	for (int i = 0; i < COUNT(pairs); i++)
		pair_connect(&pairs[i]);
	for (int i = 1; i < COUNT(pairs); i++)
		post_with_bad_key(pair.a, pairs[i].qa);
	if (have_simulator())
		AWAIT(live("xrc-send ERROR") == COUNT(pairs) - 1);
	AWAIT((polled += ibv_poll_cq(pair.a->send_cq, COUNT(wcs), wcs)) == COUNT(pairs) - 1);
	for (int i = 1; i < COUNT(pairs); i++) {
		check_dead_both_ways(&pairs[i]);
		OK(ibv_destroy_qp(pairs[i].qa));
		OK(ibv_destroy_qp(pairs[i].qb));
	}
	pair_exchange(&pair);
	pair_close(&pair);
}

/* The completion is on the SRQ's CQ, from which no reset removes it. It is polled at each step of the way back. */
TEST(a_receive_error_from_before_a_reset_leaves_the_new_connection_alone)
{
	pair = pair_open();
	pair_connect(&pair);
	for (enum ibv_qp_state polled_in = IBV_QPS_RESET; polled_in <= IBV_QPS_RTS; polled_in++) {
		fail_as(RECEIVER);
		OK(move_qp(pair.qb, IBV_QPS_RESET, 0));
		connect_qp(pair.qb, pair.qa->qp_num);
		for (enum ibv_qp_state state = IBV_QPS_RESET; state <= IBV_QPS_RTS; state++) {
			OK(move_qp(pair.qa, state, pair.qb->qp_num));
			if (state == polled_in) {
				struct ibv_wc wc = completion(pair.a->recv_cq);

				CHECK_EQ(wc.status, IBV_WC_LOC_LEN_ERR);
				CHECK_EQ(wc.qp_num, pair.qa->qp_num);
			}
		}
		pair_exchange(&pair);
	}
	pair_close(&pair);
}

static void *query_in_thread(void *unused)
{
	query_qp(pair.qa);
	return unused;
}

/* The call is done with the half that will fail, so only the completion can tell of the failure. */
static pthread_t get_stuck_past_the_half_of(enum role role)
{
	pthread_t thread;

	sim("stall 2");
	thread = start_thread(role == REQUESTER ? query_in_thread : modify_in_thread, NULL);
	AWAIT(sim_number("stalled"));
	return thread;
}

static void poll_beside_a_stuck_call(void (*poll)(enum role, pthread_t))
{
	pair = pair_open();
	for (int i = 0; i < 2; i++) {
		enum role role = i ? RECEIVER : REQUESTER;
		pthread_t stuck;

		pair_reconnect(&pair);
		stuck = get_stuck_past_the_half_of(role);
		fail_as(role);
		poll(role, stuck);
		CHECK_EQ(sim_number("stalled"), 1);
		sim("release");
		join_thread(stuck);
		check_dead_both_ways(&pair);
	}
	pair_close(&pair);
}

static void poll_in_this_thread(enum role role, pthread_t stuck)
{
	(void)stuck;
	poll_the_error(role);
}

SIM_TEST(a_stuck_call_holds_up_no_poll_and_follows_up_its_error_before_it_returns, "")
{
	poll_beside_a_stuck_call(poll_in_this_thread);
}

static volatile enum role handlers_role;
static volatile int has_polled;

static void poll_on_signal(int signal_number)
{
	poll_the_error(handlers_role);
	has_polled = signal_number;
}

static void poll_in_a_handler(enum role role, pthread_t stuck)
{
	handlers_role = role;
	has_polled = 0;
	CHECK(signal(SIGUSR1, poll_on_signal) != SIG_ERR);
	OK(pthread_kill(stuck, SIGUSR1));
	AWAIT(has_polled);
}

SIM_TEST(a_signal_handler_can_poll_an_error_of_the_qp_whose_call_it_has_interrupted, "")
{
	poll_beside_a_stuck_call(poll_in_a_handler);
}

SIM_TEST(a_poll_gives_the_error_whichever_command_fails_behind_it, "")
{
	int has_failed = 1, nth;

	pair = pair_open();
	for (nth = 1; has_failed; nth++) {
		pair_reconnect(&pair);
		fail_as(REQUESTER);
		sim("fail %d %d", nth, FAULT);
		poll_the_error(REQUESTER);
		has_failed = !sim_number("clear");
		/* The next call makes up for it. */
		if (has_failed)
			CHECK_EQ(query_qp(pair.qa).qp_state, IBV_QPS_ERR);
		check_dead_both_ways(&pair);
	}
	CHECK(nth > 2);
	pair_close(&pair);
}

enum failure { AS_REQUESTER, AS_RESPONDER, ON_REQUEST, BEFORE_RTR, FAILURES };

static void cause(enum failure failure)
{
	pair_reconnect(&pair);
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
		pair_reconnect(&pair);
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
		check_dead_both_ways(&pair);
	else
		check_receives_nothing(&pair);
	return state;
}

/* `failing` has a bit for each command of the move that is to fail. Returns whether any did. */
static int move_with_failures(enum ibv_qp_state from, enum ibv_qp_state to, int failing, enum ibv_qp_state way_out)
{
	enum ibv_qp_state state;
	int planned = 0, result;

	pair_reconnect(&pair);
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
