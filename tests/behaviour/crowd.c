/* A full node: every rank creates its duplex QPs at the same moment, as MVAPICH 1.2 does. */
#include "support.h"

#include <sys/file.h>
#include <sys/wait.h>

enum { MOST_RANKS = 256, QPS = 8 };

static int ranks;
static struct {
	pthread_barrier_t barrier;
	uint32_t numbers[MOST_RANKS][QPS];
} *job;

static void begin(int count)
{
	pthread_barrierattr_t shared;

	job = shared_memory(sizeof(*job));
	OK(pthread_barrierattr_init(&shared) || pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED));
	OK(pthread_barrier_init(&job->barrier, &shared, ranks = count));
}

/* Ranks 0 and 1 connect to each other, 2 and 3, and so on. */
static void create_and_connect(struct node *node, int rank)
{
	struct ibv_qp *qps[QPS];

	pthread_barrier_wait(&job->barrier);
	for (int i = 0; i < QPS; i++) {
		job->numbers[rank][i] = (qps[i] = xrc_qp(node))->qp_num;
		CHECK(qps[i]->qp_num >> 24);
	}
	pthread_barrier_wait(&job->barrier);
	connect_qp(qps[0], job->numbers[rank ^ 1][0]);
	for (int i = 0; i < QPS; i++)
		OK(ibv_destroy_qp(qps[i]));
}

static void be_rank(int rank)
{
	create_and_connect(node_open(-1), rank);
}

static void run_ranks(int count)
{
	int status;

	begin(count);
	for (int rank = 0; rank < ranks; rank++)
		spawn(be_rank, rank);
	/* In any order, since those that are left wait for one that has failed. */
	for (int rank = 0; rank < ranks; rank++)
		CHECK(wait(&status) > 0 && status == 0);
}

TEST(ninety_six_processes_pair_their_qps_at_once)
{
	run_ranks(96);
}

static int full_node(void)
{
	return getenv("OFVERBS_TEST_SOAK") ? MOST_RANKS : MOST_RANKS / 2;
}

SIM_TEST(every_qp_of_a_full_node_can_receive, "; --numbering gaps; --numbering bit23")
{
	run_ranks(full_node());
}

static struct node *shared_node;

static void *be_thread(void *rank)
{
	create_and_connect(shared_node, (long)rank);
	return NULL;
}

SIM_TEST(every_qp_of_a_crowd_of_threads_can_receive, "--numbering gaps")
{
	pthread_t threads[MOST_RANKS];

	shared_node = node_open(-1);
	begin(full_node());
	for (long rank = 0; rank < ranks; rank++)
		threads[rank] = start_thread(be_thread, (void *)rank);
	for (int rank = 0; rank < ranks; rank++)
		join_thread(threads[rank]);
	node_close(shared_node);
}

static int is_turn_taken(void)
{
	struct ibv_context *context = open_adapter(0);
	int is_taken = flock(context->cmd_fd, LOCK_EX | LOCK_NB) != 0;

	OK(ibv_close_device(context));
	return is_taken;
}

static void stall_between_the_halves(int unused)
{
	struct node *node = node_open(-1);

	(void)unused;
	sim("stall 2");
	xrc_qp(node);
}

SIM_TEST(a_rank_that_is_stopped_or_killed_in_its_turn_holds_up_nobody_for_good, "--numbering gaps")
{
	pid_t stopped = spawn(stall_between_the_halves, 0);

	AWAIT(sim_number("stalled"));
	OK(kill(stopped, SIGSTOP));
	sim("release");
	CHECK(is_turn_taken());
	run_ranks(full_node());
	kill_and_reap(stopped);
	AWAIT(!is_turn_taken());
	run_ranks(2);
}

static volatile int *is_over;

static void be_rank_of_another_job(int unused)
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = { .send_cq = node->send_cq, .recv_cq = node->recv_cq, .qp_type = IBV_QPT_RC, .cap = { 1, 1, 1, 1, 0 } };

	(void)unused;
	pthread_barrier_wait(&job->barrier);
	while (!*is_over) {
		struct ibv_qp *qp = ibv_create_qp(node->pd, &init);

		CHECK(qp);
		OK(ibv_destroy_qp(qp));
	}
}

/* RC QPs take no turns, and so many ranks often take more numbers between two halves than a tag can span. */
SIM_TEST(every_qp_can_receive_while_another_job_creates_rc_qps, "")
{
	struct node *node = node_open(-1);
	int others = 128, status;

	is_over = shared_memory(sizeof(*is_over));
	begin(others + 1);
	for (int rank = 0; rank < others; rank++)
		spawn(be_rank_of_another_job, 0);
	pthread_barrier_wait(&job->barrier);
	for (int i = 0; i < rounds(8); i++) {
		struct ibv_qp *qp = xrc_qp(node);

		CHECK(qp->qp_num >> 24);
		OK(ibv_destroy_qp(qp));
	}
	*is_over = 1;
	for (int rank = 0; rank < others; rank++)
		CHECK(wait(&status) > 0 && status == 0);
	node_close(node);
}
