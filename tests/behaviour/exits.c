/* Fork handlers and signal handlers that call verbs. */
#include "support.h"

#include <setjmp.h>
#include <sys/time.h>
#include <valgrind/valgrind.h>

static struct node *node;
static struct ibv_qp *qp;
static uint32_t number;
static volatile int stopping;
static pthread_mutex_t programs_mutex = PTHREAD_MUTEX_INITIALIZER;

static void begin(void)
{
	qp = xrc_qp(node = node_open(-1));
	number = rcv_qp(node);
}

static void end(void)
{
	OK(ibv_destroy_qp(qp));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	node_close(node);
}

/* What a process leaves behind here, it leaves on purpose. */
static void ignore_leaks(int unused)
{
	(void)unused;
	VALGRIND_CLO_CHANGE("--leak-check=no");
}

static void take_mutex(void)
{
	OK(pthread_mutex_lock(&programs_mutex));
}

static void give_mutex(void)
{
	OK(pthread_mutex_unlock(&programs_mutex));
}

static void *query_under_the_mutex(void *unused)
{
	for (; !stopping; usleep(100)) {
		take_mutex();
		query_qp(qp);
		give_mutex();
	}
	return unused;
}

TEST(fork_works_beside_handlers_that_take_the_programs_mutex)
{
	pthread_t caller;

	OK(pthread_atfork(take_mutex, give_mutex, give_mutex));
	begin();
	caller = start_thread(query_under_the_mutex, NULL);
	for (int round = 0; round < rounds(50); round++)
		join(spawn(ignore_leaks, 0));
	stopping = 1;
	join_thread(caller);
	end();
}

static void call_verbs(void)
{
	OK(ibv_reg_xrc_rcv_qp(node->domain, number));
	query_qp(qp);
}

static void close_device(void)
{
	OK(ibv_close_device(node->context));
}

TEST(fork_handlers_may_call_verbs_and_a_childs_may_close_the_device)
{
	OK(pthread_atfork(call_verbs, call_verbs, close_device));
	begin();
	join(spawn(ignore_leaks, 0));
	CHECK_EQ(query_rcv(node, number).qp_state, IBV_QPS_RESET);
	connect_qp(qp, qp->qp_num);
	pass_message(node, qp, node);
	end();
}

static void exit_on_signal(int signal_number)
{
	(void)signal_number;
	exit(0);
}

static void modify(void)
{
	OK(move_qp(qp, IBV_QPS_INIT, 0));
	OK(move_rcv(node, number, IBV_QPS_INIT, 0));
}

static void look_up(void)
{
	OK(ibv_reg_xrc_rcv_qp(node->domain, number));
}

/* The provider holds the CQ's lock for most of this, which it also needs to destroy a QP or an SRQ. */
static void poll_queues(void)
{
	struct ibv_wc wc;

	ibv_poll_cq(node->send_cq, 1, &wc);
	ibv_poll_cq(node->recv_cq, 1, &wc);
}

/* Any of these may find its object in use, by the call that the signal has interrupted. */
static void tear_down(void)
{
	int results[] = { move_qp(qp, IBV_QPS_RESET, 0), ibv_unreg_xrc_rcv_qp(node->domain, number), ibv_destroy_qp(qp) };

	for (int i = 0; i < COUNT(results); i++)
		CHECK(results[i] == 0 || results[i] == EBUSY);
	close_device();
}

static void (*activity)(void), (*exit_function)(void);
static void (*handler)(int) = exit_on_signal;
static sigjmp_buf way_out;
static sighandler_t (*install)(int, sighandler_t) = signal;

static void be_busy_until_a_signal(int microseconds)
{
	ignore_leaks(0);
	begin();
	activity();
	OK(atexit(exit_function));
	if (sigsetjmp(way_out, 1))
		exit(0);
	CHECK(install(SIGALRM, handler) != SIG_ERR);
	OK(setitimer(ITIMER_REAL, &(struct itimerval){ .it_value.tv_usec = microseconds }, NULL));
	for (;;)
		activity();
}

static void signal_during(void (*what)(void), void (*then)(void))
{
	activity = what;
	exit_function = then;
	for (int round = 0; round < rounds(20); round++)
		join(spawn(be_busy_until_a_signal, 500 + round % 20 * 37));
}

TEST(a_signal_handler_can_exit_and_close_the_device_whatever_it_has_interrupted)
{
	signal_during(modify, close_device);
	signal_during(look_up, close_device);
	signal_during(poll_queues, close_device);
}

/* Such a handler runs with its signal unblocked. */
TEST(a_system_v_signal_handler_can_exit_and_close_the_device_too)
{
	install = sysv_signal;
	signal_during(poll_queues, close_device);
}

/* Programs do this so that a second signal can end them at once. */
static void unblock_and_exit(int signal_number)
{
	sigset_t set;

	OK(sigemptyset(&set) || sigaddset(&set, signal_number) || sigprocmask(SIG_UNBLOCK, &set, NULL));
	exit(0);
}

static void jump_out(int signal_number)
{
	siglongjmp(way_out, signal_number);
}

TEST(the_device_can_be_closed_after_a_handler_has_unblocked_its_signal_or_jumped_out)
{
	for (int i = 0; i < 2; i++) {
		handler = i ? jump_out : unblock_and_exit;
		signal_during(i ? look_up : poll_queues, close_device);
		signal_during(i ? poll_queues : look_up, close_device);
	}
}

static volatile int is_busy, is_parked;

static void park(int signal_number)
{
	for (is_parked = signal_number;;)
		pause();
}

static void *be_busy(void *unused)
{
	for (;; is_busy = 1)
		activity();
	return unused;
}

static void park_a_thread_and_close(int unused)
{
	pthread_t thread;

	ignore_leaks(unused);
	begin();
	CHECK(signal(SIGUSR1, park) != SIG_ERR);
	thread = start_thread(be_busy, NULL);
	AWAIT(is_busy);
	OK(pthread_kill(thread, SIGUSR1));
	AWAIT(is_parked);
	close_device();
}

/* The thread may hold the provider's lock of a CQ, or the shim's of its table, and never lets go. */
TEST(the_device_can_be_closed_while_a_signal_has_stopped_another_thread_for_good)
{
	for (int round = 0; round < rounds(20); round++) {
		activity = round % 2 ? look_up : poll_queues;
		join(spawn(park_a_thread_and_close, 0));
	}
}

TEST(a_signal_handler_that_tears_down_gets_ebusy_for_what_it_has_interrupted)
{
	signal_during(modify, tear_down);
	signal_during(look_up, tear_down);
}
