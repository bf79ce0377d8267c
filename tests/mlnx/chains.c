/* A chain reaches the send queue in one piece, whatever its length. */
#include "target.h"

enum { LONGEST = 500, ROOM = 1024, WRITE = MASKED_KINDS, STRANGER = 1000000 * KINDS + WRITE };

static const int lengths[] = { 29, 31, 40, 65, 129, LONGEST };

/* A QP, and whether the last requests of its chains are masked atomics. */
static const struct setting {
	int type, atomic_size, ends_masked;
} settings[] = {
	{ IBV_QPT_RC, 0, 0 }, { IBV_QPT_XRC_SEND, 0, 0 }, { IBV_QPT_XRC, 0, 0 },
	{ IBV_QPT_RC, 32, 0 }, { IBV_QPT_XRC, 32, 0 }, { IBV_QPT_RC, 32, 1 }, { IBV_QPT_XRC_SEND, 32, 1 }, { IBV_QPT_XRC, 32, 1 },
};

static struct target target;
static int ends_masked;

static void in_every_setting(void (*test)(void))
{
	for (const struct setting *setting = settings; setting < settings + COUNT(settings); setting++) {
		struct node *node = node_open(-1);

		replace_cqs(node, ibv_create_cq(node->context, 2 * ROOM, NULL, NULL, 0), ibv_create_cq(node->context, SLOTS, NULL, NULL, 0));
		target = target_on(node, atomic_init_attr(node, setting->type, ROOM, setting->atomic_size));
		ends_masked = setting->ends_masked && has_masked_atomics(target.qp);
		test();
		target_close(&target);
	}
}

static uint64_t number_at(int place, int length)
{
	return place * KINDS + (ends_masked && place >= length - 3 ? place % MASKED_KINDS : WRITE);
}

static struct ibv_exp_send_wr *chain_of(int length)
{
	struct ibv_exp_send_wr *chain = guarded(length * sizeof(*chain));

	for (int place = 0; place < length; place++) {
		numbered_request(&chain[place], &target, number_at(place, length));
		chain[place].next = place + 1 < length ? &chain[place + 1] : NULL;
	}
	return chain;
}

static uint64_t next_number(void)
{
	const struct ibv_wc wc = completion(target.node->send_cq);

	OK(wc.status);
	return wc.wr_id;
}

static void expect_places(int from, int to, int length)
{
	for (int place = from; place < to; place++)
		CHECK_EQ(next_number(), number_at(place, length));
}

static size_t page_size;
static int invited, intruded, is_over;

#define READ(variable) __atomic_load_n(&variable, __ATOMIC_ACQUIRE)

static void *intrude(void *unused)
{
	while (!READ(is_over)) {
		if (READ(intruded) == READ(invited)) {
			usleep(50);
			continue;
		}
		post_numbered(&target, STRANGER, 1);
		__sync_fetch_and_add(&intruded, 1);
	}
	return unused;
}

/* The other thread cannot post while this one holds the queue, so the wait for it has an end. */
static void let_the_other_thread_post(int signal, siginfo_t *fault, void *unused)
{
	const int is_free = READ(intruded) == READ(invited);

	(void)signal, (void)unused;
	OK(mprotect((void *)((uintptr_t)fault->si_addr & -page_size), page_size, PROT_READ));
	if (is_free)
		__sync_fetch_and_add(&invited, 1);
	for (int i = 0; i < 20 && is_free && READ(intruded) != READ(invited); i++)
		usleep(100);
}

static void post_with_pauses(void)
{
	pthread_t intruder;

	is_over = 0;
	intruder = start_thread(intrude, NULL);
	for (int i = 0; i < COUNT(lengths); i++) {
		struct ibv_exp_send_wr *chain = chain_of(lengths[i]), *bad;
		char *start = (char *)((uintptr_t)chain & -page_size);
		int strangers = -READ(invited);

		OK(mprotect(start, (char *)(chain + lengths[i]) - start, PROT_NONE));
		OK(ibv_exp_post_send(target.qp, chain, &bad));
		AWAIT(READ(intruded) == READ(invited));
		strangers += READ(invited);
		CHECK(strangers > 0);
		while (next_number() == STRANGER)
			strangers--;
		expect_places(1, lengths[i], lengths[i]);
		while (strangers--)
			CHECK_EQ(next_number(), STRANGER);
	}
	__sync_fetch_and_add(&is_over, 1);
	join_thread(intruder);
}

/* The thread stops at each page of its chain that it comes to read, and lets another post. */
SIM_TEST(another_thread_never_comes_between_the_requests_of_a_chain, "")
{
	page_size = getpagesize();
	OK(sigaction(SIGSEGV, &(struct sigaction){ .sa_sigaction = let_the_other_thread_post, .sa_flags = SA_SIGINFO }, NULL));
	in_every_setting(post_with_pauses);
}

static pthread_barrier_t both_ready;

static void *post_when_both_are_ready(void *chain)
{
	struct ibv_exp_send_wr *bad;

	pthread_barrier_wait(&both_ready);
	OK(ibv_exp_post_send(target.qp, chain, &bad));
	return NULL;
}

static void post_from_two_threads(void)
{
	struct ibv_exp_send_wr *chains[] = { chain_of(LONGEST), chain_of(LONGEST) };
	const pthread_t other = start_thread(post_when_both_are_ready, chains[0]);

	post_when_both_are_ready(chains[1]);
	join_thread(other);
	for (int i = 0; i < COUNT(chains); i++)
		expect_places(0, LONGEST, LONGEST);
}

SIM_TEST(two_threads_post_long_chains_at_once, "")
{
	OK(pthread_barrier_init(&both_ready, NULL, 2));
	in_every_setting(post_from_two_threads);
}

static void post_long_faulty_chains(void)
{
	const int places[] = { 0, 64, 257, LONGEST - 1 };

	for (int i = 0; i < 2 * COUNT(places); i++) {
		struct ibv_exp_send_wr *chain = chain_of(LONGEST), *culprit = &chain[places[i / 2]], *bad = NULL;

		/* The shim refuses the one, and the provider the other. */
		if (i % 2)
			culprit->exp_opcode = IBV_EXP_WR_NOP;
		else
			culprit->num_sge = 1000;
		CHECK_EQ(ibv_exp_post_send(target.qp, chain, &bad), i % 2 ? ENOSYS : ENOMEM);
		CHECK(bad == culprit);
		expect_places(0, places[i / 2], LONGEST);
	}
}

SIM_TEST(a_long_chain_is_posted_up_to_the_request_that_bad_wr_names, "")
{
	in_every_setting(post_long_faulty_chains);
}

/* The provider finds the queue full before the request that the shim would refuse. */
static void overfill(void)
{
	const int length = target.room + 50;
	struct ibv_exp_send_wr *chain = chain_of(length), *bad = NULL;

	chain[length - 10].exp_opcode = IBV_EXP_WR_NOP;
	CHECK_EQ(ibv_exp_post_send(target.qp, chain, &bad), ENOMEM);
	CHECK(bad == &chain[target.room]);
	expect_places(0, target.room, length);
}

SIM_TEST(a_chain_that_is_longer_than_the_queue_fills_it, "")
{
	in_every_setting(overfill);
}
