/* Every kernel command of every call fails once. */
#include "support.h"

#include <valgrind/valgrind.h>

/* No verb gives this one for a reason of its own. */
enum { FAULT = EDOM };

static struct pair pair;
static struct node *a, *sharer;
static uint32_t number;
static struct ibv_srq *srq;
static struct ibv_xrc_domain *domain;
static int file;

/* All of the pair but `a`'s QP. */
static void begin(void)
{
	pair = (struct pair){ .a = a = node_open(file = domain_file()), .b = node_open(-1) };
	pair.qb = xrc_qp(pair.b);
}

/*
 * `commands` has a letter for each of the call's: E where its failure is the call's, and c where
 * it only cleans up, so that the call succeeds and the domain's close makes up for it. `finish`
 * checks the effect, and removes what `pair_close` does not know of.
 */
static void sweep(const char *commands, void (*arrange)(void), int (*call)(void), void (*finish)(void))
{
	for (size_t nth = 1; nth <= strlen(commands) + 1; nth++) {
		struct ibv_qp_attr warm;
		int objects, result;

		begin();
		prepare(&warm, a->context, IBV_QPS_INIT, 0);
		arrange();

		objects = live("pid=");
		sim("fail %zu %d", nth, FAULT);
		result = call();
		CHECK_EQ(sim_number("clear"), nth > strlen(commands));
		if (commands[nth - 1] == 'E') {
			CHECK(result == FAULT && errno == FAULT);
			CHECK(live("pid=") <= objects);
			result = call();
		}
		OK(result);
		finish();
		pair_close(&pair);
		close(file);
	}
}

static void nothing(void)
{
}

#define CALL(name, expression) static int name(void) { return expression; }
#define STEP(name, ...) static void name(void) { __VA_ARGS__; }

CALL(open_domain, (domain = ibv_open_xrc_domain(a->context, file, 0)) ? 0 : errno)
CALL(close_domain, ibv_close_xrc_domain(domain))
STEP(with_domain, OK(open_domain()))
STEP(drop_domain, OK(close_domain()))

SIM_TEST(domains_survive_a_failure_of_each_command, "")
{
	sweep("E", nothing, open_domain, drop_domain);
	sweep("E", with_domain, close_domain, nothing);
}

static struct ibv_srq_init_attr srq_init = { .attr = { .max_wr = 1, .max_sge = 1, .srq_limit = 1 } };

CALL(create_srq, (srq = ibv_create_xrc_srq(a->pd, a->domain, a->recv_cq, &srq_init)) ? 0 : errno)
CALL(modify_srq, ibv_modify_srq(srq, &srq_init.attr, IBV_SRQ_LIMIT))
CALL(query_srq, ibv_query_srq(srq, &(struct ibv_srq_attr){ 0 }))
CALL(destroy_srq, ibv_destroy_srq(srq))
STEP(with_srq, OK(create_srq()))
STEP(drop_srq, post_receive(a, srq, 0), OK(destroy_srq()))

SIM_TEST(srqs_survive_a_failure_of_each_command, "")
{
	sweep("E", nothing, create_srq, drop_srq);
	sweep("E", with_srq, modify_srq, drop_srq);
	sweep("E", with_srq, query_srq, drop_srq);
	sweep("E", with_srq, destroy_srq, nothing);
}

static struct ibv_qp_attr found;
static struct ibv_qp_init_attr found_init;

CALL(create_rcv, ibv_create_xrc_rcv_qp(&(struct ibv_qp_init_attr){ .xrc_domain = a->domain }, &number))
CALL(register_rcv, ibv_reg_xrc_rcv_qp(a->domain, number))
CALL(modify_rcv, move_rcv(a, number, IBV_QPS_INIT, 0))
CALL(ask_rcv, ibv_query_xrc_rcv_qp(a->domain, number, &found, IBV_QP_STATE, &found_init))
CALL(unregister_rcv, ibv_unreg_xrc_rcv_qp(a->domain, number))
STEP(as_creator, OK(create_rcv()))
STEP(as_visitor, number = rcv_qp(sharer = node_open(file)))
STEP(as_registered, as_visitor(), OK(register_rcv()))
STEP(end_creator, OK(unregister_rcv()))
STEP(end_visitor, FAILS(unregister_rcv(), EINVAL), OK(ibv_unreg_xrc_rcv_qp(sharer->domain, number)), node_close(sharer))
STEP(end_registered, OK(unregister_rcv()), end_visitor())

SIM_TEST(receive_qps_survive_a_failure_of_each_command, "")
{
	sweep("E", nothing, create_rcv, end_creator);
	sweep("E", as_visitor, register_rcv, end_registered);
	sweep("E", as_creator, unregister_rcv, nothing);
	sweep("E", as_registered, unregister_rcv, end_visitor);
	for (int i = 0; i < 2; i++) {
		sweep("E", as_creator, i ? modify_rcv : ask_rcv, end_creator);
		sweep("E", as_registered, i ? modify_rcv : ask_rcv, end_registered);
		sweep("EEc", as_visitor, i ? modify_rcv : ask_rcv, end_visitor);
	}
}

static enum ibv_qp_state start, target;
static enum ibv_qp_type type = IBV_QPT_XRC;

static int create_qp(void)
{
	struct ibv_qp_init_attr init = qp_attr(a, type);

	return (pair.qa = ibv_create_qp(a->pd, &init)) ? 0 : errno;
}

static int destroy_qp(void)
{
	int result = ibv_destroy_qp(pair.qa);

	if (result == 0)
		pair.qa = NULL;
	return result;
}

static void advance_to(enum ibv_qp_state state)
{
	while (pair.qa->state < state)
		OK(move_qp(pair.qa, pair.qa->state + 1, pair.qb->qp_num));
}

static void connect_and_exchange(void)
{
	if (pair.qa->state == IBV_QPS_ERR)
		OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	advance_to(IBV_QPS_RTS);
	connect_qp(pair.qb, pair.qa->qp_num);
	pair_exchange(&pair);
}

CALL(modify_qp, move_qp(pair.qa, target, pair.qb->qp_num))
CALL(ask_qp, ibv_query_qp(pair.qa, &found, IBV_QP_STATE, &found_init))
STEP(with_qp, OK(create_qp()), advance_to(start))

SIM_TEST(duplex_qps_survive_a_failure_of_each_command, "")
{
	/* The receiving half wakes on the way to RTR, and is asked for its state before a reset. */
	const struct {
		enum ibv_qp_state start, target;
		const char *commands;
	} moves[] = {
		{ IBV_QPS_RESET, IBV_QPS_INIT, "E" }, { IBV_QPS_INIT, IBV_QPS_RTR, "EEE" }, { IBV_QPS_RTR, IBV_QPS_RTS, "EE" },
		{ IBV_QPS_RTS, IBV_QPS_ERR, "EE" }, { IBV_QPS_RTS, IBV_QPS_RESET, "EEE" },
	};

	sweep("EE", nothing, create_qp, connect_and_exchange);
	for (int i = 0; i < COUNT(moves); i++) {
		start = moves[i].start;
		target = moves[i].target;
		sweep(moves[i].commands, with_qp, modify_qp, connect_and_exchange);
	}
	sweep("EE", with_qp, ask_qp, connect_and_exchange);
	sweep("EE", with_qp, destroy_qp, nothing);
}

/* The receiving half is in RTR towards a peer that the program gives up, and could not be reset. */
static void half_connected(void)
{
	with_qp();
	sim("fail 3 %d", FAULT);
	sim("fail 4 %d", FAULT);
	FAILS(move_qp(pair.qa, IBV_QPS_RTR, 2 << 24 | 0x999), FAULT);
	CHECK_EQ(live("xrc-recv RTR"), 1);
}

SIM_TEST(taking_back_a_half_survives_a_failure_of_each_command, "")
{
	start = IBV_QPS_INIT;
	target = IBV_QPS_RTR;
	sweep("EEEE", half_connected, modify_qp, connect_and_exchange);
	target = IBV_QPS_INIT;
	sweep("Ec", half_connected, modify_qp, connect_and_exchange);
}

/* The sending half is in ERR, and the command that should have taken the other there has failed. */
static void half_failed(void)
{
	with_qp();
	sim("fail 2 %d", FAULT);
	FAILS(move_qp(pair.qa, IBV_QPS_ERR, 0), FAULT);
}

STEP(both_have_failed, CHECK_EQ(live(" ERROR "), 2), connect_and_exchange())

SIM_TEST(a_half_that_reached_err_alone_is_followed_by_the_other, "")
{
	start = IBV_QPS_RTS;
	sweep("EEE", half_failed, ask_qp, both_have_failed);
}

CALL(connect_plain, move_qp(pair.qa, IBV_QPS_RTR, number))
STEP(with_receive_qp, with_qp(), connect_rcv(pair.b, number = rcv_qp(pair.b), pair.qa->qp_num))
STEP(send_plain, advance_to(IBV_QPS_RTS), pass_message(a, pair.qa, pair.b), OK(ibv_unreg_xrc_rcv_qp(pair.b->domain, number)))

SIM_TEST(dropping_the_spare_half_survives_a_failure_of_each_command, "")
{
	start = IBV_QPS_INIT;
	sweep("Ec", with_receive_qp, connect_plain, send_plain);
}

SIM_TEST(the_search_for_a_pair_survives_a_failure_of_each_command, "--numbering far")
{
	sweep("EEEEEEEEEEEEEEEE" "ccccccccccccccc", nothing, create_qp, nothing);
}

static const union ibv_gid group = { .raw = { 0xff } };

CALL(attach, ibv_attach_mcast(pair.qa, &group, 0xc001))
CALL(detach, ibv_detach_mcast(pair.qa, &group, 0xc001))
CALL(create_plain_srq, (srq = ibv_create_srq(a->pd, &srq_init)) ? 0 : errno)
STEP(with_plain_srq, OK(create_plain_srq()))
STEP(in_group, with_qp(), OK(attach()))
STEP(leave_group, OK(detach()))

SIM_TEST(ordinary_objects_pass_their_failures_on, "")
{
	sweep("E", nothing, create_plain_srq, drop_srq);
	sweep("E", with_plain_srq, modify_srq, drop_srq);
	sweep("E", with_plain_srq, query_srq, drop_srq);
	sweep("E", with_plain_srq, destroy_srq, nothing);
	type = IBV_QPT_RC;
	target = IBV_QPS_INIT;
	sweep("E", nothing, create_qp, nothing);
	sweep("E", with_qp, modify_qp, nothing);
	sweep("E", with_qp, ask_qp, nothing);
	sweep("E", with_qp, destroy_qp, nothing);
	type = IBV_QPT_UD;
	sweep("E", with_qp, attach, leave_group);
	sweep("E", in_group, detach, nothing);
}

/* The QP outlives the visitor's handle only if that is still open. */
static void with_leftover(void)
{
	as_creator();
	OK(open_domain());
	sim("fail 3 %d", FAULT);
	OK(ibv_query_xrc_rcv_qp(domain, number, &found, 0, &found_init));
	OK(unregister_rcv());
	CHECK_EQ(live("qp %#x ", number), 1);
}

STEP(leftover_is_gone, CHECK_EQ(live("qp %#x ", number), 0))

SIM_TEST(closing_makes_up_for_a_failed_clean_up, "")
{
	sweep("EE", with_leftover, close_domain, leftover_is_gone);
}

static void *wait_until_gone(void *context)
{
	struct ibv_async_event event;

	OK(ibv_get_async_event(context, &event));
	CHECK_EQ(event.event_type, IBV_EVENT_DEVICE_FATAL);
	ibv_ack_async_event(&event);
	expect_no_event(context);
	return NULL;
}

SIM_TEST(after_the_device_goes_away_calls_fail_and_all_can_be_destroyed, "")
{
	uint32_t registered;
	pthread_t waiter;

	begin();
	start = IBV_QPS_RTS;
	with_qp();
	with_srq();
	with_domain();
	as_registered();
	registered = number;
	as_creator();
	waiter = start_thread(wait_until_gone, a->context);
	sim("unplug");
	join_thread(waiter);

	for (int i = 0; i < 2; i++, number = registered) {
		FAILS(modify_rcv(), EIO);
		FAILS(ask_rcv(), EIO);
		OK(unregister_rcv());
	}
	number = 0x999;
	FAILS(register_rcv(), EIO);
	FAILS(create_rcv(), EIO);
	FAILS(modify_qp(), EIO);
	FAILS(ask_qp(), EIO);
	OK(destroy_qp());
	FAILS(modify_srq(), EIO);
	FAILS(query_srq(), EIO);
	OK(destroy_srq());
	OK(close_domain());
	FAILS(create_srq(), EIO);
	FAILS(create_qp(), EIO);
	FAILS(open_domain(), EIO);

	OK(ibv_unreg_xrc_rcv_qp(sharer->domain, registered));
	node_close(sharer);
	pair_close(&pair);
}
