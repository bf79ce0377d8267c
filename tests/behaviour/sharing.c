/* Many processes on one domain. */
#include "support.h"

#include <valgrind/valgrind.h>

enum { MOST_RANKS = 32 };

static int file, ranks;
static volatile struct {
	uint32_t receive_qp, sender_qp, srq_nums[MOST_RANKS], sent[MOST_RANKS], received[MOST_RANKS];
	int arrivals, winners, finished;
} *job;

static void begin_job(void)
{
	ranks = RUNNING_ON_VALGRIND ? 4 : MOST_RANKS;
	file = domain_file();
	job = shared_memory(sizeof(*job));
}

static void barrier(void)
{
	int everyone = (__sync_fetch_and_add(&job->arrivals, 1) / ranks + 1) * ranks;

	AWAIT(job->arrivals >= everyone);
}

/* Every rank offers a QP. One offer is taken, and all then register with it and connect it. */
static uint32_t agree_on_a_qp(struct node *node)
{
	uint32_t mine = rcv_qp(node), number = __sync_val_compare_and_swap(&job->receive_qp, 0, mine);
	int result;

	if (number)
		OK(ibv_unreg_xrc_rcv_qp(node->domain, mine));
	number = number ? number : mine;
	OK(ibv_reg_xrc_rcv_qp(node->domain, number));
	result = move_rcv(node, number, IBV_QPS_INIT, 0);
	CHECK(result == 0 || result == EINVAL);
	result = move_rcv(node, number, IBV_QPS_RTR, job->sender_qp);
	if (result == 0)
		__sync_fetch_and_add(&job->winners, 1);
	else
		CHECK_EQ(result, EINVAL);
	return number;
}

static void race(int rank)
{
	struct node *node = node_open(file);

	job->srq_nums[rank] = node->srq->xrc_srq_num;
	for (int round = 0; round < rounds(4); round++) {
		struct ibv_qp *qp = rank == 0 ? xrc_qp(node) : NULL;
		uint32_t number;

		if (qp) {
			job->receive_qp = job->winners = 0;
			job->sender_qp = qp->qp_num;
		}
		barrier();
		number = agree_on_a_qp(node);
		barrier();
		CHECK_EQ(job->winners, 1);
		if (qp) {
			connect_qp(qp, number);
			for (int to = 0; to < ranks; to++)
				OK(send_tag(node, qp, job->srq_nums[to], round << 8 | to));
			OK(ibv_destroy_qp(qp));
		}
		CHECK_EQ(expect_tag(node, round << 8 | rank).qp_num, number);
		OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
		barrier();
		FAILS(ibv_reg_xrc_rcv_qp(node->domain, number), EINVAL);
	}
	node_close(node);
}

TEST(gasnet_races_one_receive_qp_to_rtr_and_the_losers_get_einval)
{
	pid_t pids[MOST_RANKS];

	begin_job();
	for (int rank = 0; rank < ranks; rank++)
		pids[rank] = spawn(race, rank);
	for (int rank = 0; rank < ranks; rank++)
		join(pids[rank]);
}

/* Rank 0 creates the QP. Each rank keeps making control calls, so that it dies in the midst of one. */
static void receive_until_finished(int rank)
{
	struct node *node = node_open(file);

	if (rank == 0)
		job->receive_qp = rcv_qp(node);
	AWAIT(job->receive_qp);
	OK(ibv_reg_xrc_rcv_qp(node->domain, job->receive_qp));
	job->srq_nums[rank] = node->srq->xrc_srq_num;
	while (!job->finished) {
		OK(ibv_unreg_xrc_rcv_qp(node->domain, rcv_qp(node)));
		for (; job->received[rank] < job->sent[rank]; job->received[rank]++)
			expect_tag(node, job->received[rank] << 8 | rank);
		usleep(2000);
	}
	OK(ibv_unreg_xrc_rcv_qp(node->domain, job->receive_qp));
	node_close(node);
}

static void kill_ranks_one_by_one(unsigned int seed)
{
	pid_t pids[MOST_RANKS];
	struct node *sender, *visitor;
	struct ibv_qp *qp;

	begin_job();
	for (int rank = 0; rank < ranks; rank++)
		pids[rank] = spawn(receive_until_finished, rank);
	for (int rank = 0; rank < ranks; rank++)
		AWAIT(job->srq_nums[rank]);
	qp = sender_to(sender = node_open(-1), visitor = node_open(file), job->receive_qp);

	for (int alive = ranks, victim = 0; alive > 1; alive--) {
		/* The victim dies while messages to the others are on their way. */
		for (int rank = 0, killed = 0; rank < ranks; rank++) {
			if (!pids[rank] || rank == victim)
				continue;
			OK(send_tag(sender, qp, job->srq_nums[rank], job->sent[rank] << 8 | rank));
			job->sent[rank]++;
			if (!killed++)
				OK(kill(pids[victim], SIGKILL));
		}
		kill_and_reap(pids[victim]);
		pids[victim] = 0;
		while (!pids[victim])
			victim = rand_r(&seed) % ranks;
		for (int rank = 0; rank < ranks; rank++)
			AWAIT(!pids[rank] || job->received[rank] == job->sent[rank]);
	}
	job->finished = 1;
	for (int rank = 0; rank < ranks; rank++) {
		if (pids[rank]) {
			CHECK_EQ(job->received[rank], ranks - 1);
			join(pids[rank]);
		}
	}
	FAILS(ibv_reg_xrc_rcv_qp(visitor->domain, job->receive_qp), EINVAL);
	OK(ibv_destroy_qp(qp));
	node_close(sender);
	node_close(visitor);
}

TEST(sigkill_of_any_sharer_loses_no_message_for_the_others)
{
	for (int seed = 0; seed < rounds(1); seed++)
		kill_ranks_one_by_one(seed);
}
