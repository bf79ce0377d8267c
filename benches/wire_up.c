/*
 * An MPI-style start on one host. For each peer, a rank makes a send QP and a receive QP and
 * connects both, and the next rank registers with the receive QP. The trace has the commands.
 */
#include "api.h"

enum { RANKS = 8, PEERS = 64 };

static int file;
static struct {
	pthread_barrier_t barrier;
	uint32_t senders[RANKS][PEERS], targets[RANKS][PEERS];
} *job;

static void start_rank(int rank)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_pd *pd = ibv_alloc_pd(context);
	struct ibv_cq *cq = ibv_create_cq(context, 16, NULL, NULL, 0);
	domain_t domain = open_domain(context, file);
	struct ibv_qp *senders[PEERS];
	target_t targets[PEERS];

	CHECK(create_srq(domain, pd, cq, 16));
	/* One connection is completed, and then all the others are made together. */
	for (int first = 0, end = 1; first < PEERS; first = end, end = PEERS) {
		for (int peer = first; peer < end; peer++) {
			senders[peer] = create_qp(domain, pd, cq, SEND_TYPE, 16);
			OK(move_qp(senders[peer], IBV_QPS_INIT, 0));
			targets[peer] = create_target(domain);
			job->senders[rank][peer] = senders[peer]->qp_num;
			job->targets[rank][peer] = NUMBER_OF(targets[peer]);
		}
		pthread_barrier_wait(&job->barrier);
		for (int peer = first; peer < end; peer++) {
			int other = rank ^ (1 + peer % (RANKS - 1));

			move_target(domain, targets[peer], IBV_QPS_INIT, 0);
			move_target(domain, targets[peer], IBV_QPS_RTR, job->senders[other][peer]);
			OK(move_qp(senders[peer], IBV_QPS_RTR, job->targets[other][peer]));
			OK(move_qp(senders[peer], IBV_QPS_RTS, 0));
			share_target(domain, job->targets[(rank + 1) % RANKS][peer]);
		}
		pthread_barrier_wait(&job->barrier);
	}
}

int main(void)
{
	pthread_barrierattr_t shared;
	pid_t pids[RANKS];

	file = domain_file();
	job = shared_memory(sizeof(*job));
	OK(pthread_barrierattr_init(&shared) || pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED));
	OK(pthread_barrier_init(&job->barrier, &shared, RANKS));
	for (int rank = 0; rank < RANKS; rank++)
		pids[rank] = spawn(start_rank, rank);
	for (int rank = 0; rank < RANKS; rank++)
		join(pids[rank]);
	return 0;
}
