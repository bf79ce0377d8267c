/* Async events, acks, and threads that wait for them. */
#include "support.h"

#include <dlfcn.h>
#include <sys/syscall.h>

static const struct {
	const char *name;
	enum ibv_event_type type;
} qp_events[] = {
#define EVENT(name) { #name, IBV_EVENT_##name }
	EVENT(QP_FATAL), EVENT(QP_REQ_ERR), EVENT(QP_ACCESS_ERR), EVENT(COMM_EST),
	EVENT(SQ_DRAINED), EVENT(PATH_MIG), EVENT(PATH_MIG_ERR), EVENT(QP_LAST_WQE_REACHED),
};

static void expect_flagged(struct node *node, enum ibv_event_type type, uint32_t number)
{
	struct ibv_async_event event = next_event(node->context);

	CHECK_EQ(event.event_type, type | IBV_XRC_QP_EVENT_FLAG);
	CHECK_EQ(event.element.xrc_qp_num, number);
}

/* No event is ever acknowledged here. */
static void raise_all_eight(int openers_hear)
{
	int file = domain_file();
	struct node *creator = node_open(file), *registered = node_open(file), *visitor = node_open(file);
	uint32_t number = rcv_qp(creator);

	OK(ibv_reg_xrc_rcv_qp(registered->domain, number));
	for (int i = 0; i < COUNT(qp_events); i++) {
		sim("event %s %u", qp_events[i].name, number);
		expect_flagged(creator, qp_events[i].type, number);
		if (openers_hear)
			expect_flagged(registered, qp_events[i].type, number);
	}
	expect_no_event(creator->context);
	expect_no_event(registered->context);

	/* This raises an event while the visitor has a handle. */
	OK(move_rcv(visitor, number, IBV_QPS_INIT, 0));
	OK(move_rcv(visitor, number, IBV_QPS_ERR, 0));
	expect_flagged(creator, IBV_EVENT_QP_LAST_WQE_REACHED, number);
	expect_no_event(visitor->context);

	OK(ibv_unreg_xrc_rcv_qp(creator->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(registered->domain, number));
	expect_no_event(registered->context);
	node_close(creator);
	node_close(registered);
	node_close(visitor);
}

SIM_TEST(all_eight_reach_the_creator_flagged_and_need_no_ack, "--events creator")
{
	raise_all_eight(0);
}

SIM_TEST(all_eight_reach_every_registered_context_where_the_kernel_sends_them, "--events openers")
{
	raise_all_eight(1);
}

SIM_TEST(a_flagged_event_can_be_acknowledged_after_its_qp_has_gone, "")
{
	struct node *node = node_open(-1);
	uint32_t number = rcv_qp(node);
	struct ibv_async_event event;

	sim("event PATH_MIG %u", number);
	event = next_event(node->context);
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	ibv_ack_async_event(&event);
	node_close(node);
	ibv_ack_async_event(&event);
}

static void expect_on_qp(struct ibv_qp *qp, enum ibv_event_type type)
{
	struct ibv_async_event event = next_event(qp->context);

	CHECK(event.event_type == type && event.element.qp == qp);
	ibv_ack_async_event(&event);
	expect_no_event(qp->context);
}

SIM_TEST(what_both_halves_raise_is_reported_once, "")
{
	struct pair pair = pair_open();
	uint32_t halves[] = { pair.qa->qp_num & 0xffffff, (pair.qa->qp_num & 0xffffff) + 1 };

	pair_connect(&pair);
	for (int first = 0; first < 2; first++) {
		sim("event QP_LAST_WQE_REACHED %u", halves[first]);
		sim("event QP_LAST_WQE_REACHED %u", halves[1 - first]);
		expect_on_qp(pair.qa, IBV_EVENT_QP_LAST_WQE_REACHED);
	}
	pair_close(&pair);
}

SIM_TEST(what_one_half_raises_is_heard_every_time, "")
{
	struct pair pair = pair_open();

	pair_connect(&pair);
	for (int i = 0; i < COUNT(qp_events); i++) {
		/* The sending half twice, and then the receiving half, which is too late to be a twin. */
		for (int time = 0; time < 3; time++) {
			sim("event %s %u", qp_events[i].name, (pair.qa->qp_num & 0xffffff) + time / 2);
			expect_on_qp(pair.qa, qp_events[i].type);
		}
	}
	pair_close(&pair);
}

/* Whether an XRC QP raises this event at all is up to the firmware. */
SIM_TEST(each_move_to_err_gives_one_last_wqe_event, "")
{
	struct pair pair = pair_open();

	for (int i = 0; i < 3; i++) {
		struct ibv_async_event event;

		connect_qp(pair.qa, pair.qb->qp_num);
		OK(move_qp(pair.qa, IBV_QPS_ERR, 0));
		event = next_event(pair.a->context);
		CHECK(event.event_type == IBV_EVENT_QP_LAST_WQE_REACHED && event.element.qp == pair.qa);
		ibv_ack_async_event(&event);
		OK(move_qp(pair.qa, IBV_QPS_RESET, 0));
	}
	expect_no_event(pair.a->context);
	pair_close(&pair);
}

SIM_TEST(events_of_ports_and_ordinary_objects_are_left_alone, "")
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_RC);
	struct ibv_qp *xrc = xrc_qp(node), *rc;
	struct ibv_async_event event;

	/* Pointing at a legacy object does not make it one. */
	init.qp_context = xrc;
	CHECK(rc = ibv_create_qp(node->pd, &init));
	sim("event QP_FATAL %u", rc->qp_num);
	expect_on_qp(rc, IBV_EVENT_QP_FATAL);
	sim("event PORT_ERR 2");
	event = next_event(node->context);
	CHECK(event.event_type == IBV_EVENT_PORT_ERR && event.element.port_num == 2);
	ibv_ack_async_event(&event);
	OK(ibv_destroy_qp(rc));
	OK(ibv_destroy_qp(xrc));
	node_close(node);
}

static volatile int thread_id, destroyed;

static void *destroy_source(void *argument)
{
	struct ibv_async_event *event = argument;

	thread_id = syscall(SYS_gettid);
	OK(event->event_type == IBV_EVENT_SRQ_ERR ? ibv_destroy_srq(event->element.srq) : ibv_destroy_qp(event->element.qp));
	destroyed = 1;
	return NULL;
}

SIM_TEST(destroy_waits_for_a_late_ack_and_the_object_works_until_then, "")
{
	struct node *node = node_open(-1);
	struct ibv_srq *srq = xrc_srq(node, 4);
	struct ibv_qp *qp = xrc_qp(node);
	struct ibv_srq_attr limit = { .srq_limit = 1 };

	sim("event SRQ_ERR %u", srq->xrc_srq_num);
	sim("event QP_FATAL %u", qp->qp_num & 0xffffff);
	for (int i = 0; i < 2; i++) {
		struct ibv_async_event event = next_event(node->context);
		pthread_t destroyer;

		thread_id = destroyed = 0;
		destroyer = start_thread(destroy_source, &event);
		AWAIT(is_asleep(thread_id));
		if (i == 0) {
			/* MVAPICH's event thread does both before it acks. */
			post_receive(node, srq, 0);
			OK(ibv_modify_srq(srq, &limit, IBV_SRQ_LIMIT));
		} else {
			CHECK_EQ(query_qp(qp).qp_state, IBV_QPS_RESET);
		}
		CHECK(!destroyed);
		ibv_ack_async_event(&event);
		join_thread(destroyer);
	}
	node_close(node);
}

SIM_TEST(closing_the_device_waits_for_no_ack, "")
{
	static struct node *volatile node;
	struct ibv_async_event event;

	node = node_open(-1);
	sim("event SRQ_ERR %u", node->srq->xrc_srq_num);
	event = next_event(node->context);
	OK(ibv_close_device(node->context));
	CHECK(event.element.srq->srq_context == node);
	ibv_ack_async_event(&event);
}

static void ignore(int signal_number)
{
	(void)signal_number;
}

static void *get_one(void *context)
{
	struct ibv_async_event event;

	thread_id = syscall(SYS_gettid);
	return (void *)(long)(ibv_get_async_event(context, &event) ? -errno : (int)event.event_type);
}

SIM_TEST(a_signal_gives_eintr_unless_it_restarts_calls, "")
{
	struct node *node = node_open(-1);
	struct sigaction action = { .sa_handler = ignore };
	pthread_t waiter;
	void *result;

	OK(sigaction(SIGUSR1, &action, NULL));
	waiter = start_thread(get_one, node->context);
	AWAIT(pthread_kill(waiter, SIGUSR1) >= 0 && pthread_tryjoin_np(waiter, &result) == 0);
	CHECK_EQ((long)result, -EINTR);

	action.sa_flags = SA_RESTART;
	OK(sigaction(SIGUSR1, &action, NULL));
	thread_id = 0;
	waiter = start_thread(get_one, node->context);
	for (int i = 0; i < 10; i++) {
		AWAIT(is_asleep(thread_id));
		OK(pthread_kill(waiter, SIGUSR1));
	}
	sim("event PORT_ACTIVE");
	CHECK_EQ((long)join_thread(waiter), IBV_EVENT_PORT_ACTIVE);
	node_close(node);
}

static volatile int cancel_type, events_seen, cleanups;

static void count_cleanup(void *unused)
{
	(void)unused;
	cleanups++;
}

static void *loop_on_get(void *argument)
{
	struct node *node = argument;

	pthread_cleanup_push(count_cleanup, NULL);
	pthread_setcanceltype(cancel_type, NULL);
	thread_id = syscall(SYS_gettid);
	for (;;) {
		struct ibv_async_event event;

		OK(ibv_get_async_event(node->context, &event));
		if (event.event_type == IBV_EVENT_SRQ_ERR)
			CHECK(event.element.srq->xrc_domain == node->domain);
		if (event.event_type == IBV_EVENT_QP_FATAL)
			CHECK(event.element.qp->pd == node->pd);
		ibv_ack_async_event(&event);
		events_seen++;
	}
	pthread_cleanup_pop(0);
	return NULL;
}

static void stop(pthread_t thread)
{
	int before = cleanups;

	OK(pthread_cancel(thread));
	CHECK(join_thread(thread) == PTHREAD_CANCELED);
	CHECK(cleanups > before || !thread_id);
}

SIM_TEST(events_race_with_unregister_and_destroy, "--events openers")
{
	int file = domain_file();
	struct node *keeper = node_open(file), *node = node_open(file);
	pthread_t reader = start_thread(loop_on_get, node);
	uint32_t shared = rcv_qp(keeper);

	for (int round = 0; round < rounds(300); round++) {
		struct ibv_xrc_domain *domain = node->domain;
		struct ibv_srq *srq = xrc_srq(node, 1);
		struct ibv_qp *qp = xrc_qp(node);
		uint32_t own = rcv_qp(node);

		OK(ibv_reg_xrc_rcv_qp(domain, shared));
		sim("event PATH_MIG %u", shared);
		OK(ibv_unreg_xrc_rcv_qp(domain, shared));
		sim("event PATH_MIG %u", own);
		OK(ibv_unreg_xrc_rcv_qp(domain, own));
		sim("event SRQ_ERR %u", srq->xrc_srq_num);
		OK(ibv_destroy_srq(srq));
		sim("event QP_FATAL %u", qp->qp_num & 0xffffff);
		OK(ibv_destroy_qp(qp));
	}
	sim("event PORT_ACTIVE");
	AWAIT(events_seen);
	stop(reader);
	OK(ibv_unreg_xrc_rcv_qp(keeper->domain, shared));
	node_close(node);
	node_close(keeper);
}

/* The cancellation lands while the thread waits, wakes, or works through a backlog. */
static void cancel_repeatedly(int type)
{
	int file = domain_file();
	struct node *keeper = node_open(file), *node = node_open(file);
	uint32_t shared = rcv_qp(keeper);

	cancel_type = type;
	for (int round = 0; round < rounds(150); round++) {
		uint32_t own = rcv_qp(node);
		pthread_t reader;

		OK(ibv_reg_xrc_rcv_qp(node->domain, shared));
		for (int i = 0; round % 3 == 2 && i < 40; i++)
			sim("event PATH_MIG %u", i % 2 ? own : shared);
		thread_id = events_seen = 0;
		reader = start_thread(loop_on_get, node);
		if (round % 3 == 2) {
			while (!events_seen)
				sched_yield();
		} else {
			AWAIT(is_asleep(thread_id));
		}
		if (round % 3 == 1)
			sim("event PATH_MIG %u", own);
		stop(reader);

		/* These would hang had the thread died with the lock, or with an event half taken. */
		OK(ibv_unreg_xrc_rcv_qp(node->domain, own));
		OK(ibv_unreg_xrc_rcv_qp(node->domain, shared));
	}
	OK(ibv_unreg_xrc_rcv_qp(keeper->domain, shared));
	node_close(node);
	node_close(keeper);
}

SIM_TEST(mvapich2_cancels_its_event_thread, "--events openers")
{
	cancel_repeatedly(PTHREAD_CANCEL_DEFERRED);
}

SIM_TEST(the_event_thread_can_be_cancelled_asynchronously, "--events openers")
{
	cancel_repeatedly(PTHREAD_CANCEL_ASYNCHRONOUS);
}

/* Runs once, when the calling thread's next read has returned. That is too brief to hit by chance. */
static __thread void (*after_read)(void);

ssize_t read(int fd, void *buffer, size_t size)
{
	ssize_t length = ((__typeof__(&read))dlsym(RTLD_NEXT, "read"))(fd, buffer, size);
	void (*action)(void) = after_read;

	after_read = NULL;
	if (action)
		action();
	return length;
}

static struct node *keeper, *sharer;
static uint32_t raced;
static void (*reader_action)(void);
static volatile int has_read;

static void *read_one_event(void *unused)
{
	struct ibv_async_event event;

	after_read = reader_action;
	OK(ibv_get_async_event(sharer->context, &event));
	CHECK_EQ(event.element.xrc_qp_num, raced);
	return unused;
}

/* With the provider's handle and then an opened one, unregisters a QP whose event has been read. */
static void unregister_after_a_read(void (*action)(void), void *readers_result)
{
	int file = domain_file();

	keeper = node_open(file);
	sharer = node_open(file);
	reader_action = action;
	for (int is_creator = 0; is_creator < 2; is_creator++) {
		pthread_t reader;

		OK(ibv_reg_xrc_rcv_qp(sharer->domain, raced = rcv_qp(is_creator ? sharer : keeper)));
		sim("event PATH_MIG %u", raced);
		has_read = destroyed = thread_id = 0;
		reader = start_thread(read_one_event, NULL);
		AWAIT(has_read);
		thread_id = syscall(SYS_gettid);
		OK(ibv_unreg_xrc_rcv_qp(sharer->domain, raced));
		destroyed = 1;
		CHECK(join_thread(reader) == readers_result);
		if (!is_creator)
			OK(ibv_unreg_xrc_rcv_qp(keeper->domain, raced));
	}
	node_close(sharer);
	node_close(keeper);
}

/* glibc before 2.41 can act on a cancellation at this point. */
static void be_cancelled(void)
{
	has_read = 1;
	OK(pthread_cancel(pthread_self()));
	pthread_testcancel();
}

SIM_TEST(an_event_that_is_lost_to_a_cancellation_does_not_hang_unregister, "--events openers")
{
	unregister_after_a_read(be_cancelled, PTHREAD_CANCELED);
}

static void linger(void)
{
	int handles = live("qp %#x ", raced);

	has_read = 1;
	AWAIT(live("qp %#x ", raced) < handles);
	for (int i = 0; i < 20; i++) {
		AWAIT(destroyed || is_asleep(thread_id));
		sim("commands");
	}
	CHECK(!destroyed);
}

SIM_TEST(a_handle_is_not_freed_under_a_thread_that_has_just_read_its_event, "--events openers")
{
	unregister_after_a_read(linger, NULL);
}
