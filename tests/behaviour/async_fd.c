/* Programs poll async_fd, and call ibv_get_async_event whenever it is readable. */
#include "support.h"

#include <poll.h>

enum { QPS = 24, TYPES = IBV_EVENT_QP_LAST_WQE_REACHED + 1, LAST_WQE = IBV_EVENT_QP_LAST_WQE_REACHED };

static struct node *node;
static struct ibv_qp *qps[QPS];
/* The events so far. A QP's context is its row, and the last row is the port's. */
static int seen[QPS + 1][TYPES], *const of_port = seen[QPS];

/* Duplex QPs that are each their own peer. */
static void begin(int count)
{
	node = node_open(-1);
	memset(seen, 0, sizeof(seen));
	for (int i = 0; i < count; i++) {
		struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_XRC);

		init.qp_context = seen[i];
		CHECK(qps[i] = ibv_create_qp(node->pd, &init));
		connect_qp(qps[i], qps[i]->qp_num);
	}
}

static void end(void)
{
	expect_no_event(node->context);
	for (int i = 0; i < QPS; i++) {
		if (qps[i])
			OK(ibv_destroy_qp(qps[i]));
		qps[i] = NULL;
	}
	node_close(node);
}

static void give_up(int signal_number)
{
	fail(__FILE__, __LINE__, "async_fd was readable, and signal %d has ended the wait for an event", signal_number);
}

static int is_readable(void)
{
	return poll(&(struct pollfd){ .fd = node->context->async_fd, .events = POLLIN }, 1, 0);
}

static void take_event(void)
{
	struct ibv_async_event event;

	CHECK(signal(SIGALRM, give_up) != SIG_ERR);
	alarm(60);
	OK(ibv_get_async_event(node->context, &event));
	alarm(0);
	CHECK((unsigned int)event.event_type < TYPES);
	(event.event_type == IBV_EVENT_PORT_ACTIVE ? of_port : (int *)event.element.qp->qp_context)[event.event_type]++;
	ibv_ack_async_event(&event);
}

/* A program's progress loop. Returns how many events it got. */
static int take_while_readable(void)
{
	int count = 0;

	for (; is_readable(); count++)
		take_event();
	return count;
}

/* Runs `scenario` on a descriptor that does not block, and then on one that does. */
static void on_both_descriptors(int qp_count, void (*scenario)(void))
{
	for (int blocks = 0; blocks < 2; blocks++) {
		begin(qp_count);
		if (!blocks)
			OK(fcntl(node->context->async_fd, F_SETFL, O_NONBLOCK));
		scenario();
		end();
	}
}

enum half { SENDING, RECEIVING };

/* The simulator gives the halves consecutive numbers. */
static void raise_on(int index, enum half half, const char *event)
{
	sim("event %s %u", event, (qps[index]->qp_num & 0xffffff) + half);
}

static void move_to_err(void)
{
	OK(move_qp(qps[0], IBV_QPS_ERR, 0));
	take_while_readable();
	/* Whether an XRC QP raises the event is up to the firmware. */
	if (have_simulator())
		CHECK_EQ(seen[0][LAST_WQE], 1);
}

TEST(a_readable_descriptor_has_an_event_after_a_move_to_err)
{
	on_both_descriptors(1, move_to_err);
}

enum failure { ON_REQUEST, AS_REQUESTER, AS_REQUESTER_UNPOLLED, AT_BOTH_ENDS, THEN_RESET, FAILURES };

static void cause(int index, enum failure failure)
{
	struct ibv_qp *qp = qps[index];

	if (failure == ON_REQUEST || failure == THEN_RESET) {
		OK(move_qp(qp, IBV_QPS_ERR, 0));
		if (failure == THEN_RESET)
			OK(move_qp(qp, IBV_QPS_RESET, 0));
	} else if (failure == AT_BOTH_ENDS) {
		CHECK_EQ(write_to(node, qp, node, node->mr->lkey, BAD_KEY), IBV_WC_REM_ACCESS_ERR);
	} else {
		post_with_bad_key(node, qp);
		AWAIT(live("qp %#x xrc-send ERROR", qp->qp_num & 0xffffff));
		if (failure == AS_REQUESTER)
			CHECK_EQ(completion(qp->send_cq).status, IBV_WC_LOC_PROT_ERR);
	}
}

static void fail_in_each_way(void)
{
	for (enum failure failure = 0; failure < FAILURES; failure++) {
		cause(0, failure);
		CHECK_EQ(take_while_readable(), 1 + (failure == AT_BOTH_ENDS));
		CHECK_EQ(seen[0][LAST_WQE], failure + 1);
		OK(move_qp(qps[0], IBV_QPS_RESET, 0));
		connect_qp(qps[0], qps[0]->qp_num);
	}
	CHECK_EQ(seen[0][IBV_EVENT_QP_ACCESS_ERR], 1);
}

SIM_TEST(a_failure_of_any_kind_gives_its_events_and_leaves_nothing_readable, "")
{
	on_both_descriptors(1, fail_in_each_way);
}

static void fail_in_a_burst(void)
{
	/* Those that are not polled come last, or the others would poll their completions. */
	const enum failure failures[] = { ON_REQUEST, AS_REQUESTER, AT_BOTH_ENDS, THEN_RESET };

	for (int i = 0; i < QPS; i++) {
		cause(i, i < QPS / 2 ? failures[i % COUNT(failures)] : AS_REQUESTER_UNPOLLED);
		if (i % 3 == 2)
			sim("event PORT_ACTIVE");
	}
	take_while_readable();
	for (int i = 0; i < QPS; i++)
		CHECK_EQ(seen[i][LAST_WQE], 1);
	CHECK_EQ(of_port[IBV_EVENT_PORT_ACTIVE], QPS / 3);
}

SIM_TEST(a_burst_of_failures_among_other_events_gives_one_event_for_each_qp, "")
{
	on_both_descriptors(QPS, fail_in_a_burst);
}

static void raise_twins_around_other_events(void)
{
	raise_on(0, SENDING, "QP_LAST_WQE_REACHED");
	sim("event PORT_ACTIVE");
	raise_on(1, RECEIVING, "QP_LAST_WQE_REACHED");
	raise_on(0, RECEIVING, "COMM_EST");
	raise_on(0, RECEIVING, "QP_LAST_WQE_REACHED");
	sim("event PORT_ACTIVE");
	raise_on(1, SENDING, "QP_LAST_WQE_REACHED");
	CHECK_EQ(take_while_readable(), 5);
	CHECK(seen[0][LAST_WQE] == 1 && seen[1][LAST_WQE] == 1 && seen[0][IBV_EVENT_COMM_EST] == 1);
}

SIM_TEST(other_events_may_come_between_twins, "")
{
	on_both_descriptors(2, raise_twins_around_other_events);
}

static void fail_with_one_half(void)
{
	OK(move_qp(qps[0], IBV_QPS_RESET, 0));
	OK(move_qp(qps[0], IBV_QPS_INIT, 0));
	OK(move_qp(qps[0], IBV_QPS_ERR, 0));
	sim("event PORT_ACTIVE");
	CHECK_EQ(take_while_readable(), 2);

	/* With a plain destination, it only sends. */
	OK(move_qp(qps[0], IBV_QPS_RESET, 0));
	connect_qp(qps[0], 77);
	OK(move_qp(qps[0], IBV_QPS_ERR, 0));
	sim("event PORT_ACTIVE");
	CHECK_EQ(take_while_readable(), 2);
	CHECK_EQ(seen[0][LAST_WQE], 2);
}

SIM_TEST(a_qp_that_fails_before_rtr_or_only_sends_gives_its_one_event, "")
{
	on_both_descriptors(1, fail_with_one_half);
}

static void raise_twins_far_apart(void)
{
	for (enum half half = SENDING; half <= RECEIVING; half++) {
		raise_on(0, half, "QP_LAST_WQE_REACHED");
		CHECK_EQ(take_while_readable(), 1);
	}
	/* They leave nothing behind that would upset the next failure. */
	cause(0, ON_REQUEST);
	CHECK_EQ(take_while_readable(), 1);
	CHECK_EQ(seen[0][LAST_WQE], 3);
}

SIM_TEST(an_event_without_a_twin_is_delivered_and_so_is_a_twin_that_comes_late, "")
{
	on_both_descriptors(1, raise_twins_far_apart);
}

static void raise_lone_events(void)
{
	raise_on(0, SENDING, "QP_LAST_WQE_REACHED");
	raise_on(1, SENDING, "QP_LAST_WQE_REACHED");
	sim("event PORT_ACTIVE");
	for (int i = 0; i < 3; i++)
		take_event();
	CHECK(seen[0][LAST_WQE] == 1 && seen[1][LAST_WQE] == 1 && !is_readable());
}

SIM_TEST(events_without_twins_are_not_lost_behind_other_events, "")
{
	on_both_descriptors(2, raise_lone_events);
}

static void destroy_between_twins(void)
{
	raise_on(0, SENDING, "QP_LAST_WQE_REACHED");
	sim("event PORT_ACTIVE");
	raise_on(0, RECEIVING, "QP_LAST_WQE_REACHED");
	take_event();
	OK(ibv_destroy_qp(qps[0]));
	qps[0] = NULL;
	seen[0][LAST_WQE] = 0;
	sim("event PORT_ACTIVE");
	take_while_readable();
	CHECK(seen[0][LAST_WQE] == 0 && of_port[IBV_EVENT_PORT_ACTIVE] == 2);
}

SIM_TEST(a_qp_can_be_destroyed_between_its_twins_and_gives_no_event_afterwards, "")
{
	on_both_descriptors(1, destroy_between_twins);
}
