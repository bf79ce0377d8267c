/* A watchdog's signal handler leaves a verb that waits, by siglongjmp. */
#include "support.h"

#include <dlfcn.h>
#include <poll.h>
#include <setjmp.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <valgrind/valgrind.h>

static const struct cancellation {
	int state, type;
} cancellations[] = {
	{ PTHREAD_CANCEL_ENABLE, PTHREAD_CANCEL_DEFERRED },
	{ PTHREAD_CANCEL_ENABLE, PTHREAD_CANCEL_ASYNCHRONOUS },
	{ PTHREAD_CANCEL_DISABLE, PTHREAD_CANCEL_DEFERRED },
};

/* The worker thread calls `verb`, jumps out of it, and later goes on with `afterwards`. */
struct scenario {
	void (*before)(void), (*verb)(void), (*afterwards)(void);
	/* Whether the signal comes at the verb's first pause, and not when it is seen to be blocked. */
	int pauses;
};

static struct scenario scenario;
static volatile enum { STARTING, IN_THE_VERB, HAS_JUMPED, MAY_GO_ON, QUERYING } step;
static volatile int worker_id;
static sigjmp_buf way_out;

static struct node *node;
static struct ibv_qp *qp, *bystander;
static struct ibv_async_event event;

static void jump_out(int signal_number)
{
	siglongjmp(way_out, signal_number);
}

static void *query_in_thread(void *its_qp)
{
	query_qp(its_qp);
	return NULL;
}

/* A thread that stays in the kernel until "release". */
static pthread_t get_stuck(void *(*call)(void *), void *argument)
{
	int before = sim_number("stalled");
	pthread_t thread;

	sim("stall 1");
	thread = start_thread(call, argument);
	AWAIT(sim_number("stalled") > before);
	return thread;
}

/* A thread also sleeps in a command, or for its turn under valgrind, but not while the simulator answers so often. */
static void await_blocked_worker(void)
{
	int quiet = 0, commands = -1;

	while (quiet < 10) {
		int before = commands;

		AWAIT(is_asleep(worker_id));
		commands = sim_number("commands");
		quiet = commands == before ? quiet + 1 : 0;
	}
}

static void *work(void *argument)
{
	const struct cancellation *wanted = argument;
	struct cancellation found;

	worker_id = syscall(SYS_gettid);
	OK(pthread_setcancelstate(wanted->state, NULL) || pthread_setcanceltype(wanted->type, NULL));
	if (!sigsetjmp(way_out, 1)) {
		step = IN_THE_VERB;
		scenario.verb();
		fail(__FILE__, __LINE__, "the verb has not waited");
	}
	OK(pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &found.state));
	OK(pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &found.type));
	CHECK_EQ(found.state, wanted->state);
	CHECK_EQ(found.type, wanted->type);
	step = HAS_JUMPED;

	/* Another thread is using this QP. A signal handler would get EBUSY, and any other caller waits. */
	AWAIT(step == MAY_GO_ON);
	step = QUERYING;
	query_qp(bystander);
	scenario.afterwards();

	/* This would run a cleanup handler that the verb has left behind, in a frame that has gone. */
	OK(pthread_cancel(pthread_self()));
	pthread_testcancel();
	return NULL;
}

static void play(struct scenario given)
{
	/* Nothing frees what the abandoned frames have owned. */
	VALGRIND_CLO_CHANGE("--leak-check=no");
	CHECK(signal(SIGUSR1, jump_out) != SIG_ERR);
	scenario = given;
	for (int i = 0; i < COUNT(cancellations); i++) {
		pthread_t worker, user;

		node = node_open(-1);
		bystander = xrc_qp(node);
		qp = xrc_qp(node);
		scenario.before();
		step = STARTING;
		worker = start_thread(work, (void *)&cancellations[i]);
		AWAIT(step != STARTING);
		if (!scenario.pauses) {
			await_blocked_worker();
			OK(pthread_kill(worker, SIGUSR1));
		}
		AWAIT(step == HAS_JUMPED);

		user = get_stuck(query_in_thread, bystander);
		step = MAY_GO_ON;
		AWAIT(step == QUERYING);
		await_blocked_worker();
		sim("release");
		join_thread(user);
		CHECK(join_thread(worker) == PTHREAD_CANCELED);
		OK(ibv_destroy_qp(bystander));
		node_close(node);
	}
}

static void nothing(void)
{
}

static void read_event_of(const char *name, uint32_t number)
{
	sim("event %s %u", name, number);
	event = next_event(node->context);
}

static void owe_an_ack_for_the_qp(void)
{
	read_event_of("COMM_EST", qp->qp_num & 0xffffff);
	CHECK(event.element.qp == qp);
}

static void destroy_qp(void)
{
	OK(ibv_destroy_qp(qp));
}

/* The QP carries messages, gives events, and can be destroyed. */
static void use_and_destroy_qp(void)
{
	connect_qp(qp, qp->qp_num);
	pass_message(node, qp, node);
	owe_an_ack_for_the_qp();
	ibv_ack_async_event(&event);
	destroy_qp();
}

static void ack_and_use_qp(void)
{
	ibv_ack_async_event(&event);
	use_and_destroy_qp();
}

SIM_TEST(a_thread_works_as_before_after_leaving_the_destroy_of_an_xrc_qp, "")
{
	play((struct scenario){ .before = owe_an_ack_for_the_qp, .verb = destroy_qp, .afterwards = ack_and_use_qp });
}

static void owe_an_ack_for_the_srq(void)
{
	read_event_of("SRQ_LIMIT_REACHED", node->srq->xrc_srq_num);
	CHECK(event.element.srq == node->srq);
}

static void destroy_srq(void)
{
	OK(ibv_destroy_srq(node->srq));
}

static void ack_and_use_srq(void)
{
	ibv_ack_async_event(&event);
	owe_an_ack_for_the_srq();
	ack_and_use_qp();
}

SIM_TEST(a_thread_works_as_before_after_leaving_the_destroy_of_an_xrc_srq, "")
{
	play((struct scenario){ .before = owe_an_ack_for_the_srq, .verb = destroy_srq, .afterwards = ack_and_use_srq });
}

static struct ibv_qp *rc;

static void owe_an_ack_for_an_rc_qp(void)
{
	read_event_of("COMM_EST", (rc = rc_qp(node))->qp_num);
}

static void destroy_rc_qp(void)
{
	OK(ibv_destroy_qp(rc));
}

/* libibverbs waits when the kernel has destroyed the QP, so nothing more can be done with that one. */
SIM_TEST(a_thread_works_as_before_after_leaving_the_destroy_of_an_rc_qp, "")
{
	play((struct scenario){ .before = owe_an_ack_for_an_rc_qp, .verb = destroy_rc_qp, .afterwards = use_and_destroy_qp });
}

static pthread_t holder;

static void let_another_thread_use_the_qp(void)
{
	holder = get_stuck(query_in_thread, qp);
}

static void query(void)
{
	query_qp(qp);
}

static void modify(void)
{
	OK(move_qp(qp, IBV_QPS_INIT, 0));
}

static void join_and_use_qp(void)
{
	join_thread(holder);
	use_and_destroy_qp();
}

SIM_TEST(a_thread_works_as_before_after_leaving_the_wait_for_a_qp_in_use, "")
{
	void (*const verbs[])(void) = { query, modify, destroy_qp };

	for (int i = 0; i < COUNT(verbs); i++)
		play((struct scenario){ .before = let_another_thread_use_the_qp, .verb = verbs[i], .afterwards = join_and_use_qp });
}

static uint32_t number;

static void *query_receive_qp(void *unused)
{
	query_rcv(node, number);
	return unused;
}

static void let_another_thread_use_a_receive_qp(void)
{
	number = rcv_qp(node);
	holder = get_stuck(query_receive_qp, NULL);
}

static void unregister(void)
{
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
}

static void join_and_use_receive_qp(void)
{
	join_thread(holder);
	connect_rcv(node, number, qp->qp_num);
	connect_qp(qp, number);
	pass_message(node, qp, node);
	destroy_qp();
	unregister();
}

SIM_TEST(a_thread_works_as_before_after_leaving_the_wait_for_a_receive_qp_in_use, "")
{
	play((struct scenario){
		.before = let_another_thread_use_a_receive_qp, .verb = unregister, .afterwards = join_and_use_receive_qp });
}

static void get_event(void)
{
	OK(ibv_get_async_event(node->context, &event));
}

SIM_TEST(a_thread_works_as_before_after_leaving_the_wait_for_an_event, "")
{
	play((struct scenario){ .before = nothing, .verb = get_event, .afterwards = use_and_destroy_qp });
}

static int pauses;

static void pause_begins(void)
{
	pauses++;
	if (step == IN_THE_VERB && scenario.pauses)
		raise(SIGUSR1);
}

int poll(struct pollfd *fds, nfds_t count, int milliseconds)
{
	if (milliseconds > 0)
		pause_begins();
	return ((__typeof__(&poll))dlsym(RTLD_NEXT, "poll"))(fds, count, milliseconds);
}

static void raise_one_twin(void)
{
	connect_qp(qp, qp->qp_num);
	sim("event QP_LAST_WQE_REACHED %u", qp->qp_num & 0xffffff);
}

static void get_the_event_after_all(void)
{
	sim("event QP_LAST_WQE_REACHED %u", (qp->qp_num & 0xffffff) + 1);
	event = next_event(node->context);
	CHECK(event.event_type == IBV_EVENT_QP_LAST_WQE_REACHED && event.element.qp == qp);
	ibv_ack_async_event(&event);
	/* The first may have been given up on by now, and the second is then an event of its own. */
	drain_events(node->context, IBV_EVENT_QP_LAST_WQE_REACHED);
	destroy_qp();
}

SIM_TEST(a_thread_works_as_before_after_leaving_the_wait_for_an_events_twin, "")
{
	play((struct scenario){ .before = raise_one_twin, .verb = get_event, .afterwards = get_the_event_after_all, .pauses = 1 });
}

/* Rust sleeps with one or the other, by its release. */
int nanosleep(const struct timespec *time, struct timespec *left)
{
	return clock_nanosleep(CLOCK_MONOTONIC, 0, time, left) ? -1 : 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
	pause_begins();
	return ((__typeof__(&clock_nanosleep))dlsym(RTLD_NEXT, "clock_nanosleep"))(clock, flags, time, left);
}

static struct ibv_context *rival;

static void let_a_rival_take_its_turn(void)
{
	rival = open_adapter(0);
	OK(flock(rival->cmd_fd, LOCK_EX));
}

static void create_qp(void)
{
	xrc_qp(node);
}

/* The next QP gets its turn at once and gives it back, and the one that was never made holds nothing. */
static void create_after_the_rival(void)
{
	OK(flock(rival->cmd_fd, LOCK_UN));
	destroy_qp();
	pauses = 0;
	qp = xrc_qp(node);
	CHECK_EQ(pauses, 0);
	OK(flock(rival->cmd_fd, LOCK_EX | LOCK_NB));
	OK(ibv_close_device(rival));
	use_and_destroy_qp();
}

SIM_TEST(a_thread_works_as_before_after_leaving_the_wait_for_its_turn_to_create_a_qp, "")
{
	play((struct scenario){
		.before = let_a_rival_take_its_turn, .verb = create_qp, .afterwards = create_after_the_rival, .pauses = 1 });
}
