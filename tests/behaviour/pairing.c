/* What the search for a duplex QP's halves costs, and what it waits for. It needs today's headers. */
#include "support.h"

#include <dlfcn.h>
#include <sys/file.h>

static struct node *node;
static struct ibv_context *holder;
static int lock_tries, sleeps, signal_at_try;
static void (*during_a_sleep)(void);

int flock(int fd, int operation)
{
	if (operation & LOCK_NB && ++lock_tries == signal_at_try)
		raise(SIGUSR1);
	return ((__typeof__(&flock))dlsym(RTLD_NEXT, "flock"))(fd, operation);
}

/* Rust sleeps with one or the other, by its release. */
int nanosleep(const struct timespec *time, struct timespec *left)
{
	return clock_nanosleep(CLOCK_MONOTONIC, 0, time, left) ? -1 : 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
	sleeps++;
	if (during_a_sleep)
		during_a_sleep();
	return ((__typeof__(&clock_nanosleep))dlsym(RTLD_NEXT, "clock_nanosleep"))(clock, flags, time, left);
}

static void begin(void)
{
	holder = open_adapter(0);
	node = node_open(-1);
}

static void end(void)
{
	node_close(node);
	OK(ibv_close_device(holder));
}

static int commands_for_a_qp(void)
{
	int before = sim_number("commands"), commands;
	struct ibv_qp *qp = xrc_qp(node);

	commands = sim_number("commands") - before;
	OK(ibv_destroy_qp(qp));
	return commands;
}

SIM_TEST(where_pairs_never_fit_only_the_first_qp_searches, "--numbering far")
{
	begin();
	CHECK_EQ(commands_for_a_qp(), 31);
	CHECK(sleeps > 0);
	sleeps = 0;
	for (int i = 0; i < 10; i++)
		CHECK_EQ(commands_for_a_qp(), 3);
	CHECK_EQ(sleeps, 0);
	end();
}

SIM_TEST(a_lock_that_is_held_for_good_is_not_waited_for_again_and_again, "; --numbering far")
{
	begin();
	OK(flock(holder->cmd_fd, LOCK_EX));
	commands_for_a_qp();
	CHECK(sleeps > 0);
	lock_tries = sleeps = 0;
	for (int i = 0; i < 10; i++)
		commands_for_a_qp();
	CHECK(lock_tries == 10 && sleeps == 0);
	end();
}

static struct ibv_qp *(*providers_create)(struct ibv_context *, struct ibv_qp_init_attr_ex *);
static int pairs, most_senders;

static void take_numbers(int count)
{
	struct ibv_qp_init_attr_ex init = { .qp_type = IBV_QPT_XRC_RECV, .comp_mask = IBV_QP_INIT_ATTR_XRCD, .xrcd = node->domain->xrcd };

	while (count--)
		OK(ibv_destroy_qp(providers_create(node->context, &init)));
}

static void be_a_crowd(void)
{
	int senders = live("xrc-send");

	most_senders = senders > most_senders ? senders : most_senders;
	take_numbers(70);
}

static struct ibv_qp *create_after_a_crowd(struct ibv_context *context, struct ibv_qp_init_attr_ex *init)
{
	if (++pairs < 12)
		take_numbers(64 + pairs % 2);
	return providers_create(context, init);
}

/* crowd.c has real processes, which spoil a pair only by chance. */
SIM_TEST(a_crowd_that_takes_no_turns_is_waited_out_with_few_qps_held, "")
{
	struct ibv_qp *qp;

	begin();
	providers_create = verbs_get_ctx(node->context)->create_qp_ex;
	verbs_get_ctx(node->context)->create_qp_ex = create_after_a_crowd;
	during_a_sleep = be_a_crowd;
	CHECK((qp = xrc_qp(node))->qp_num >> 24);
	CHECK(pairs == 12 && most_senders == 8 && live(" qp ") == 2);
	during_a_sleep = NULL;
	OK(ibv_destroy_qp(qp));
	end();
}

static struct ibv_qp *opened;
static struct ibv_async_event event;

static void interrupt(int signal_number)
{
	(void)signal_number;
	sleeps = 0;
	commands_for_a_qp();
	CHECK_EQ(sleeps, 0);
	/* Any other destroy would wait for this event's ack. */
	OK(ibv_destroy_qp(opened));
	opened = NULL;
	OK(flock(holder->cmd_fd, LOCK_UN));
}

SIM_TEST(a_signal_handler_waits_for_no_lock_no_pause_and_no_ack, "--events openers; --events openers --numbering far")
{
	struct ibv_qp_open_attr attr = {
		.comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE, .qp_type = IBV_QPT_XRC_RECV,
	};
	int file = domain_file();
	struct node *creator = node_open(file);

	holder = open_adapter(0);
	node = node_open(file);
	attr.xrcd = node->domain->xrcd;
	attr.qp_num = rcv_qp(creator);
	CHECK(opened = ibv_open_qp(node->context, &attr));
	sim("event PATH_MIG %u", attr.qp_num);
	event = next_event(node->context);

	OK(flock(holder->cmd_fd, LOCK_EX));
	CHECK(signal(SIGUSR1, interrupt) != SIG_ERR);
	signal_at_try = 1;
	commands_for_a_qp();
	CHECK(!opened);
	ibv_ack_async_event(&event);
	OK(ibv_unreg_xrc_rcv_qp(creator->domain, attr.qp_num));
	node_close(creator);
	end();
}
