/* Usage: registry calls|heap|lookup|stall COUNT. One domain with COUNT registrations. */
#include "api.h"

#include <malloc.h>
#include <search.h>
#include <valgrind/callgrind.h>

enum { SAMPLES = 100, LOOKUPS = 1 << 18 };

static domain_t keeper, domain;
static uint32_t *numbers, samples[SAMPLES];
static int count;

/* Another context creates the QPs. The samples lie evenly among them, and are not registered. */
static void create_qps(void)
{
	int file = domain_file();

	keeper = open_domain(open_adapter(0), file);
	domain = open_domain(open_adapter(0), file);
	numbers = calloc(count, sizeof(*numbers));
	for (int i = 0, taken = 0; i < count; i++) {
		numbers[i] = create_target(keeper);
		while (taken < (i + 1L) * SAMPLES / count)
			samples[taken++] = create_target(keeper);
	}
}

static void register_all(void)
{
	for (int i = 0; i < count; i++)
		share_target(domain, numbers[i]);
}

#define FOR_EACH_SAMPLE(label, call) \
	do { \
		CALLGRIND_ZERO_STATS; \
		for (int i = 0; i < SAMPLES; i++) \
			call; \
		CALLGRIND_DUMP_STATS_AT(label); \
	} while (0)

static void count_calls(void)
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	CALLGRIND_START_INSTRUMENTATION;
	FOR_EACH_SAMPLE("register", share_target(domain, samples[i]));
	FOR_EACH_SAMPLE("modify", move_target(domain, samples[i], IBV_QPS_INIT, 0));
	FOR_EACH_SAMPLE("query", OK(ibv_query_xrc_rcv_qp(domain, samples[i], &attr, 0, &init)));
	FOR_EACH_SAMPLE("unregister", OK(ibv_unreg_xrc_rcv_qp(domain, samples[i])));
	FOR_EACH_SAMPLE("create", create_target(domain));
}

/* The shim's handle for mlx5 is today's struct ibv_qp, in a block of malloc's. */
static void weigh(void)
{
	size_t handle = malloc_usable_size(malloc(64 + sizeof(pthread_mutex_t) + sizeof(pthread_cond_t) + 8)) + sizeof(size_t);
	size_t before = mallinfo2().uordblks;
	double start = now();

	register_all();
	printf("%f %f\n", (double)(mallinfo2().uordblks - before) / count - handle, (now() - start) / count * 1e6);
}

static int by_number(const void *a, const void *b)
{
	uint32_t left = ((const struct ibv_qp *)a)->qp_num, right = ((const struct ibv_qp *)b)->qp_num;

	return left < right ? -1 : left > right;
}

/* Keeps the best time of a round of look-ups, in nanoseconds for each. */
#define TIME(best, lookup) \
	do { \
		double start = now(), each; \
		int found = 0; \
		for (int i = 0; i < LOOKUPS; i++) { \
			key.qp_num = wanted[i]; \
			found += (lookup); \
		} \
		each = (now() - start) / LOOKUPS * 1e9; \
		best = each < best ? each : best; \
		CHECK_EQ(found, LOOKUPS); \
	} while (0)

static void *idle(void *unused)
{
	pause();
	return unused;
}

/*
 * Registering again finds the QP under the lock and does nothing else. Acknowledging a flagged
 * event is the same entry and exit with no look-up in between.
 */
static void time_lookups(void)
{
	struct ibv_async_event flagged = { .event_type = IBV_EVENT_COMM_EST | IBV_XRC_QP_EVENT_FLAG };
	double bare = 1e9, locked = 1e9, call = 1e9, empty_call = 1e9;
	pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
	static uint32_t wanted[LOOKUPS];
	struct ibv_qp key;
	void *tree = NULL;

	/* With one thread, glibc's mutex skips its atomic instructions. An MPI has an event thread. */
	start_thread(idle, NULL);
	for (int i = 0; i < count; i++) {
		struct ibv_qp *qp = calloc(1, sizeof(*qp));

		qp->qp_num = numbers[i];
		CHECK(tsearch(qp, &tree, by_number));
	}
	for (int i = 0; i < LOOKUPS; i++)
		wanted[i] = numbers[random() % count];
	for (int round = 0; round < 25; round++) {
		TIME(bare, !!tfind(&key, &tree, by_number));
		TIME(locked, !pthread_mutex_lock(&mutex) && tfind(&key, &tree, by_number) && !pthread_mutex_unlock(&mutex));
		TIME(call, !ibv_reg_xrc_rcv_qp(domain, key.qp_num));
		TIME(empty_call, (ibv_ack_async_event(&flagged), 1));
	}
	printf("%f %f %f %f\n", bare, locked, call - empty_call, call);
}

static void *register_sample(void *unused)
{
	share_target(domain, samples[0]);
	return unused;
}

static void call_past_a_stalled_thread(void)
{
	pthread_t stalled;

	sim("stall 1");
	stalled = start_thread(register_sample, NULL);
	AWAIT(sim_number("stalled"));
	/* A call that waited for that thread would wait for good. */
	alarm(60);
	for (int i = 0; i < count; i++)
		OK(ibv_unreg_xrc_rcv_qp(domain, numbers[i]));
	printf("%d\n", sim_number("stalled") * count);
	sim("release");
	join_thread(stalled);
}

int main(int argc, char **argv)
{
	CHECK(argc == 3);
	count = atoi(argv[2]);
	create_qps();
	if (strcmp(argv[1], "heap") == 0) {
		weigh();
		return 0;
	}
	register_all();
	if (strcmp(argv[1], "calls") == 0)
		count_calls();
	else if (strcmp(argv[1], "lookup") == 0)
		time_lookups();
	else
		call_past_a_stalled_thread();
	return 0;
}
