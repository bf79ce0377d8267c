/*
 * Several processes share one XRC domain and one receive QP, and a sender reaches each one's SRQ
 * through a single connection. This is written for OFED's API alone.
 *
 *	ofv build -- cc -o shared_receive shared_receive.c -libverbs
 *	ofv sim -- ./shared_receive
 *
 * It uses port 1 of the first adapter, and on RoCE its first GID.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <infiniband/verbs.h>

enum { RECEIVERS = 3, PORT = 1, MESSAGE_SIZE = 64 };

#define CHECK(condition) \
	do { \
		if (!(condition)) { \
			fprintf(stderr, "line %d: %s: %s\n", __LINE__, #condition, strerror(errno)); \
			exit(1); \
		} \
	} while (0)

static struct ibv_context *context;
static struct ibv_pd *pd;
static struct ibv_cq *cq;
static struct ibv_mr *mr;
static struct ibv_xrc_domain *domain;
static char buffer[MESSAGE_SIZE];
static struct ibv_sge whole_buffer;

/* Processes that pass the same file get the same domain. -1 gives a private one. */
static void open_adapter(int domain_file)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);

	CHECK(devices && devices[0]);
	CHECK(context = ibv_open_device(devices[0]));
	ibv_free_device_list(devices);
	CHECK(pd = ibv_alloc_pd(context));
	CHECK(cq = ibv_create_cq(context, 8, NULL, NULL, 0));
	CHECK(mr = ibv_reg_mr(pd, buffer, sizeof(buffer), IBV_ACCESS_LOCAL_WRITE));
	CHECK(domain = ibv_open_xrc_domain(context, domain_file, O_CREAT));
	whole_buffer.addr = (uintptr_t)buffer;
	whole_buffer.length = sizeof(buffer);
	whole_buffer.lkey = mr->lkey;
}

static void close_adapter(void)
{
	CHECK(ibv_close_xrc_domain(domain) == 0);
	CHECK(ibv_dereg_mr(mr) == 0);
	CHECK(ibv_destroy_cq(cq) == 0);
	CHECK(ibv_dealloc_pd(pd) == 0);
	CHECK(ibv_close_device(context) == 0);
}

/* Fills in what moves a QP to `state`, towards a peer on the same port, and returns the mask. */
static int prepare(struct ibv_qp_attr *attr, enum ibv_qp_state state, uint32_t peer)
{
	struct ibv_port_attr port;

	CHECK(ibv_query_port(context, PORT, &port) == 0);
	memset(attr, 0, sizeof(*attr));
	attr->qp_state = state;
	attr->port_num = attr->ah_attr.port_num = PORT;
	attr->ah_attr.dlid = port.lid;
	attr->ah_attr.is_global = attr->ah_attr.grh.hop_limit = !port.lid;
	CHECK(ibv_query_gid(context, PORT, 0, &attr->ah_attr.grh.dgid) == 0);
	attr->path_mtu = port.active_mtu;
	attr->dest_qp_num = peer;
	attr->min_rnr_timer = 12;
	attr->timeout = 14;
	attr->retry_cnt = attr->rnr_retry = 7;

	if (state == IBV_QPS_INIT)
		return IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS;
	if (state == IBV_QPS_RTR)
		return IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
		       IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER;
	return IBV_QP_STATE | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_SQ_PSN |
	       IBV_QP_MAX_QP_RD_ATOMIC;
}

static void await_completion(void)
{
	struct ibv_wc wc;
	int tries, found = 0;

	for (tries = 0; !found && tries < 100000; tries++)
		if (!(found = ibv_poll_cq(cq, 1, &wc)))
			usleep(100);
	CHECK(found == 1 && wc.status == IBV_WC_SUCCESS);
}

/* The numbers that real programs exchange over TCP or their launcher. */
static void tell(int link, uint32_t number)
{
	CHECK(write(link, &number, sizeof(number)) == sizeof(number));
}

static uint32_t hear(int link)
{
	uint32_t number;

	CHECK(read(link, &number, sizeof(number)) == sizeof(number));
	return number;
}

static void compose(char *message, int rank, int round)
{
	memset(message, 0, MESSAGE_SIZE);
	sprintf(message, "message %d for receiver %d", round, rank);
}

/* Receiver 0 creates the receive QP, and leaves after the first round. */
static void receiver(int rank, int link, int domain_file)
{
	struct ibv_srq_init_attr srq_attr;
	struct ibv_srq *srq;
	uint32_t qp_num;
	int round;

	open_adapter(domain_file);
	memset(&srq_attr, 0, sizeof(srq_attr));
	srq_attr.attr.max_wr = srq_attr.attr.max_sge = 1;
	CHECK(srq = ibv_create_xrc_srq(pd, domain, cq, &srq_attr));

	if (rank == 0) {
		struct ibv_qp_init_attr init;
		struct ibv_qp_attr attr;
		uint32_t sender = hear(link);

		init.xrc_domain = domain;
		CHECK(ibv_create_xrc_rcv_qp(&init, &qp_num) == 0);
		CHECK(ibv_modify_xrc_rcv_qp(domain, qp_num, &attr, prepare(&attr, IBV_QPS_INIT, 0)) == 0);
		CHECK(ibv_modify_xrc_rcv_qp(domain, qp_num, &attr, prepare(&attr, IBV_QPS_RTR, sender)) == 0);
		printf("receiver 0 created receive QP %#x\n", qp_num);
		tell(link, qp_num);
	} else {
		qp_num = hear(link);
		CHECK(ibv_reg_xrc_rcv_qp(domain, qp_num) == 0);
		printf("receiver %d registered with it\n", rank);
	}
	tell(link, srq->xrc_srq_num);

	for (round = 1; round <= (rank == 0 ? 1 : 2); round++) {
		struct ibv_recv_wr wr, *bad;
		char expected[MESSAGE_SIZE];

		memset(&wr, 0, sizeof(wr));
		wr.sg_list = &whole_buffer;
		wr.num_sge = 1;
		CHECK(ibv_post_srq_recv(srq, &wr, &bad) == 0);
		hear(link);
		await_completion();
		compose(expected, rank, round);
		CHECK(memcmp(buffer, expected, sizeof(buffer)) == 0);
		printf("receiver %d verified \"%s\" on SRQ %#x\n", rank, buffer, srq->xrc_srq_num);
		tell(link, 0);
	}

	CHECK(ibv_unreg_xrc_rcv_qp(domain, qp_num) == 0);
	CHECK(ibv_destroy_srq(srq) == 0);
	close_adapter();
}

static void send_to(struct ibv_qp *qp, uint32_t srq_num, int link, int rank, int round)
{
	struct ibv_send_wr wr, *bad;

	compose(buffer, rank, round);
	memset(&wr, 0, sizeof(wr));
	wr.sg_list = &whole_buffer;
	wr.num_sge = 1;
	wr.opcode = IBV_WR_SEND;
	wr.send_flags = IBV_SEND_SIGNALED;
	wr.xrc_remote_srq_num = srq_num;
	CHECK(ibv_post_send(qp, &wr, &bad) == 0);
	await_completion();
	tell(link, 0);
	hear(link);
}

static void await_exit(pid_t pid)
{
	int status;

	CHECK(waitpid(pid, &status, 0) == pid && status == 0);
}

static void sender(const int *links, const pid_t *pids)
{
	uint32_t receive_qp, srq_nums[RECEIVERS];
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;
	struct ibv_qp *qp;
	int rank;

	open_adapter(-1);
	memset(&init, 0, sizeof(init));
	init.send_cq = init.recv_cq = cq;
	init.cap.max_send_wr = init.cap.max_send_sge = 1;
	init.qp_type = IBV_QPT_XRC;
	init.xrc_domain = domain;
	CHECK(qp = ibv_create_qp(pd, &init));

	tell(links[0], qp->qp_num);
	receive_qp = hear(links[0]);
	for (rank = 0; rank < RECEIVERS; rank++) {
		if (rank > 0)
			tell(links[rank], receive_qp);
		srq_nums[rank] = hear(links[rank]);
	}
	CHECK(ibv_modify_qp(qp, &attr, prepare(&attr, IBV_QPS_INIT, 0)) == 0);
	CHECK(ibv_modify_qp(qp, &attr, prepare(&attr, IBV_QPS_RTR, receive_qp)) == 0);
	CHECK(ibv_modify_qp(qp, &attr, prepare(&attr, IBV_QPS_RTS, 0)) == 0);

	for (rank = 0; rank < RECEIVERS; rank++)
		send_to(qp, srq_nums[rank], links[rank], rank, 1);
	await_exit(pids[0]);
	printf("receiver 0 has exited, and the receive QP lives on\n");
	for (rank = 1; rank < RECEIVERS; rank++) {
		send_to(qp, srq_nums[rank], links[rank], rank, 2);
		await_exit(pids[rank]);
	}

	CHECK(ibv_destroy_qp(qp) == 0);
	close_adapter();
	printf("all %d messages arrived intact over one connection\n", 2 * RECEIVERS - 1);
}

int main(void)
{
	FILE *domain_file = tmpfile();
	int links[RECEIVERS], pair[2], rank;
	pid_t pids[RECEIVERS];

	CHECK(domain_file);
	setvbuf(stdout, NULL, _IOLBF, 0);
	for (rank = 0; rank < RECEIVERS; rank++) {
		CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
		CHECK((pids[rank] = fork()) >= 0);
		if (pids[rank] == 0) {
			close(pair[0]);
			receiver(rank, pair[1], fileno(domain_file));
			return 0;
		}
		close(pair[1]);
		links[rank] = pair[0];
	}
	sender(links, pids);
	return 0;
}
