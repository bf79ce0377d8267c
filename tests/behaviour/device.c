/* The simulated adapter itself: its data path, its errors and its limits. It needs today's headers. */
#include "support.h"

#include <arpa/inet.h>
#include <infiniband/mlx5dv.h>
#include <poll.h>
#include <rdma/ib_user_verbs.h>
#include <sys/file.h>
#include <sys/syscall.h>

static struct node *node;
static struct ibv_qp *sender, *receiver;

/* Two RC QPs. `adjust` may change the sender's attributes for RTS. */
static void begin(void (*adjust)(struct ibv_qp_attr *))
{
	struct ibv_qp_init_attr init = qp_attr(node = node_open(-1), IBV_QPT_RC);
	struct ibv_qp_attr attr;
	int mask = prepare(&attr, node->context, IBV_QPS_RTS, 0);

	CHECK((sender = ibv_create_qp(node->pd, &init)) && (receiver = ibv_create_qp(node->pd, &init)));
	connect_qp(receiver, sender->qp_num);
	OK(move_qp(sender, IBV_QPS_INIT, 0));
	OK(move_qp(sender, IBV_QPS_RTR, receiver->qp_num));
	if (adjust)
		adjust(&attr);
	OK(ibv_modify_qp(sender, &attr, mask));
}

static void end(void)
{
	OK(ibv_destroy_qp(sender));
	OK(ibv_destroy_qp(receiver));
	node_close(node);
}

static void offer(int slot, uint32_t length)
{
	struct ibv_sge halves[] = { sge_of(node, node->inbox[slot], length / 2), sge_of(node, node->inbox[slot] + length / 2, length / 2) };
	struct ibv_recv_wr wr = { .wr_id = slot, .sg_list = halves, .num_sge = 2 }, *bad;

	OK(ibv_post_recv(receiver, &wr, &bad));
}

TEST(immediates_gather_lists_and_inline_data_arrive_as_the_rings_wrap)
{
	begin(NULL);
	for (int round = 0; round < rounds(600); round++) {
		uint32_t length = 2 + round % 62;
		struct ibv_sge parts[] = { sge_of(node, node->outbox, length / 3 + 1), sge_of(node, node->outbox + length / 3 + 1, length - length / 3 - 1) };
		struct ibv_send_wr wr = request(round % 2 ? IBV_WR_SEND_WITH_IMM : IBV_WR_RDMA_WRITE_WITH_IMM, parts, 0);
		struct ibv_wc wc;

		wr.num_sge = 2;
		wr.imm_data = htonl(round);
		wr.send_flags |= round % 3 ? IBV_SEND_INLINE : 0;
		wr.wr.rdma.remote_addr = (uintptr_t)node->window;
		wr.wr.rdma.rkey = node->mr->rkey;
		compose(node->outbox, round);
		offer(0, 64);
		OK(perform(sender, &wr));
		wc = completion(node->recv_cq);
		CHECK(wc.status == 0 && wc.byte_len == length && wc.imm_data == htonl(round) && wc.wc_flags & IBV_WC_WITH_IMM);
		CHECK_EQ(wc.opcode, round % 2 ? IBV_WC_RECV : IBV_WC_RECV_RDMA_WITH_IMM);
		OK(memcmp(round % 2 ? node->inbox[0] : node->window, node->outbox, length));
	}
	end();
}

TEST(an_error_flushes_both_queues)
{
	begin(NULL);
	offer(0, 16);
	offer(1, MESSAGE);
	CHECK_EQ(send_tag(node, sender, 0, 1), IBV_WC_REM_INV_REQ_ERR);
	CHECK_EQ(completion(node->recv_cq).status, IBV_WC_LOC_LEN_ERR);
	CHECK_EQ(completion(node->recv_cq).status, IBV_WC_WR_FLUSH_ERR);
	CHECK_EQ(send_tag(node, sender, 0, 2), IBV_WC_WR_FLUSH_ERR);
	CHECK(query_qp(sender).qp_state == IBV_QPS_ERR && query_qp(receiver).qp_state == IBV_QPS_ERR);
	end();
}

TEST(keys_and_bounds_are_checked_at_both_ends)
{
	for (int remote = 0; remote < 2; remote++) {
		struct ibv_send_wr wr;
		struct ibv_sge sge;

		begin(NULL);
		sge = sge_of(node, (char *)(node + 1) - (remote ? 8 : 7), 8);
		wr = request(IBV_WR_RDMA_WRITE, &sge, 0);
		wr.wr.rdma.remote_addr = (uintptr_t)(node + 1) - 7;
		wr.wr.rdma.rkey = node->mr->rkey;
		CHECK_EQ(perform(sender, &wr), remote ? IBV_WC_REM_ACCESS_ERR : IBV_WC_LOC_PROT_ERR);
		end();
	}
}

static void few_rnr_retries(struct ibv_qp_attr *attr)
{
	attr->rnr_retry = 2;
}

static void wrong_psn(struct ibv_qp_attr *attr)
{
	attr->sq_psn += 100;
}

SIM_TEST(retries_run_out, "")
{
	begin(few_rnr_retries);
	CHECK_EQ(send_tag(node, sender, 0, 1), IBV_WC_RNR_RETRY_EXC_ERR);
	end();
	begin(wrong_psn);
	offer(0, MESSAGE);
	CHECK_EQ(send_tag(node, sender, 0, 1), IBV_WC_RETRY_EXC_ERR);
	end();
}

TEST(an_srq_of_another_domain_is_out_of_reach)
{
	struct pair pair = pair_open();

	pair_connect(&pair);
	pair_exchange(&pair);
	CHECK(send_tag(pair.a, pair.qa, pair.a->srq->xrc_srq_num, 1) != IBV_WC_SUCCESS);
	CHECK_EQ(ibv_poll_cq(pair.a->recv_cq, 1, &(struct ibv_wc){ 0 }), 0);
	pair_close(&pair);
}

SIM_TEST(a_channel_hears_of_solicited_completions_once_for_each_arming, "")
{
	struct ibv_comp_channel *channel;
	struct ibv_qp_init_attr init;
	struct ibv_cq *cq, *notified;
	struct pollfd readable;
	void *cq_context;

	node = node_open(-1);
	CHECK(channel = ibv_create_comp_channel(node->context));
	init = qp_attr(node, IBV_QPT_RC);
	CHECK(init.recv_cq = cq = ibv_create_cq(node->context, 16, NULL, channel, 0));
	CHECK((sender = ibv_create_qp(node->pd, &init)) && (receiver = ibv_create_qp(node->pd, &init)));
	connect_qp(sender, receiver->qp_num);
	connect_qp(receiver, sender->qp_num);
	readable = (struct pollfd){ .fd = channel->fd, .events = POLLIN };

	for (int round = 0; round < 6; round++) {
		OK(ibv_req_notify_cq(cq, 1));
		for (int i = 0; i < 3; i++) {
			struct ibv_sge sge = sge_of(node, node->outbox, 8);
			struct ibv_send_wr wr = request(IBV_WR_SEND, &sge, 0);

			wr.send_flags |= i > 0 ? IBV_SEND_SOLICITED : 0;
			offer(0, 8);
			OK(perform(sender, &wr));
			OK(completion(cq).status);
			CHECK_EQ(poll(&readable, 1, 0), i == 1);
			/* The last event stays unread, which must not keep the CQ from being destroyed. */
			if (i == 1 && round == 5)
				break;
			if (i == 1) {
				OK(ibv_get_cq_event(channel, &notified, &cq_context));
				ibv_ack_cq_events(notified, 1);
			}
		}
	}
	OK(ibv_destroy_qp(sender));
	OK(ibv_destroy_qp(receiver));
	OK(ibv_destroy_cq(cq));
	CHECK_EQ(poll(&readable, 1, 0), 0);
	OK(ibv_destroy_comp_channel(channel));
	node_close(node);
}

SIM_TEST(every_required_attribute_is_required_and_no_stray_one_is_taken, "")
{
	struct ibv_qp_init_attr init = qp_attr(node = node_open(-1), IBV_QPT_RC);
	struct ibv_qp *qp = ibv_create_qp(node->pd, &init);
	struct ibv_qp_attr attr;

	FAILS(move_qp(qp, IBV_QPS_ERR, 0), EINVAL);
	for (enum ibv_qp_state state = IBV_QPS_INIT; state <= IBV_QPS_RTS; state++) {
		int mask = prepare(&attr, node->context, state, 2);

		for (int bit = IBV_QP_CUR_STATE; bit <= IBV_QP_DEST_QPN; bit *= 2)
			if (mask & bit)
				FAILS(ibv_modify_qp(qp, &attr, mask & ~bit), EINVAL);
		FAILS(ibv_modify_qp(qp, &attr, mask | IBV_QP_QKEY), EINVAL);
		if (state == IBV_QPS_RTR) {
			attr.ah_attr.port_num = 2;
			FAILS(ibv_modify_qp(qp, &attr, mask), EINVAL);
		}
		OK(move_qp(qp, state, 2));
	}
	FAILS(move_qp(qp, IBV_QPS_INIT, 0), EINVAL);
	CHECK_EQ(ibv_dealloc_pd(node->pd), EBUSY);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

TEST(a_domain_keeps_no_lock_on_its_file)
{
	int file = open("domain", O_CREAT | O_RDWR, 0600);

	OK(flock(file, LOCK_EX));
	node = node_open(file);
	OK(close(file));
	OK(flock(open("domain", O_RDWR), LOCK_EX | LOCK_NB));
	node_close(node);
}

static int command(uint32_t number, const void *body, size_t size, int claimed_size, int room)
{
	struct { struct ib_uverbs_cmd_hdr header; char body[512]; } message = { { number, (8 + claimed_size) / 4, room / 4 }, { 0 } };

	memcpy(message.body, body, size);
	return write(node->context->cmd_fd, &message, 8 + size) < 0 ? errno : 0;
}

SIM_TEST(unknown_and_malformed_commands_get_their_errno, "")
{
	uint64_t response[8], request[2] = { (uintptr_t)response, 1 };

	node = node_open(-1);
	OK(command(IB_USER_VERBS_CMD_QUERY_PORT, request, 16, 16, 40));
	CHECK_EQ(command(200, request, 16, 16, 40), EOPNOTSUPP);
	CHECK_EQ(command(IB_USER_VERBS_CMD_QUERY_PORT, request, 16, 12, 40), EINVAL);
	CHECK_EQ(command(IB_USER_VERBS_CMD_QUERY_PORT, request, 8, 8, 40), EINVAL);
	CHECK_EQ(command(IB_USER_VERBS_CMD_QUERY_PORT, request, 16, 16, 8), EINVAL);
	CHECK_EQ(command(IB_USER_VERBS_CMD_DEALLOC_PD, &node->mr->handle, 4, 4, 0), EINVAL);
	CHECK(write(node->context->cmd_fd, request, 3) == -1 && errno == EINVAL);
	node_close(node);
}

/* Mostly small numbers, so that handles, types and sizes are often valid. */
static uint32_t plausible(unsigned int *seed)
{
	return rand_r(seed) % 8 ? rand_r(seed) % 12u : (uint32_t)rand_r(seed) * 3;
}

static void send_random_commands(int seed_value)
{
	static uint64_t response[128];
	unsigned int seed = seed_value;

	begin(NULL);
	for (int round = 0; round < rounds(3000); round++) {
		uint32_t number = rand_r(&seed) % 42, body[40];

		for (int i = 0; i < COUNT(body); i++)
			body[i] = rand_r(&seed) % 2 ? plausible(&seed) : 0;
		if (number != IB_USER_VERBS_CMD_MODIFY_SRQ && number != IB_USER_VERBS_CMD_DEALLOC_PD)
			memcpy(body, &(void *){ response }, 8);
		CHECK(command(number, body, sizeof(body), sizeof(body), sizeof(response)) != EIO);
	}
	/* Past the preload, straight to the socket. */
	CHECK(syscall(SYS_write, node->context->cmd_fd, response, 1 + seed_value * 7) > 0);
}

/* The ring is the client's own memory, so it can hold anything by the time the adapter reads it. */
static void post_random_requests(int seed_value)
{
	unsigned int seed = seed_value;

	for (int round = 0; round < rounds(100); round++) {
		struct ibv_sge sge;
		struct ibv_send_wr wr, *bad;
		struct mlx5dv_qp ring = { 0 };
		struct mlx5dv_obj object = { 0 };

		begin(NULL);
		object.qp.in = sender;
		object.qp.out = &ring;
		OK(mlx5dv_init_obj(&object, MLX5DV_OBJ_QP));
		/* A send that waits for a receive buffer keeps the adapter from the second slot. */
		sge = sge_of(node, node->outbox, 8);
		wr = request(IBV_WR_SEND, &sge, 0);
		OK(ibv_post_send(sender, &wr, &bad));
		wr = request(rand_r(&seed) % 7, &sge, 0);
		OK(ibv_post_send(sender, &wr, &bad));
		for (int i = 0; i < 3; i++)
			((char *)ring.sq.buf)[64 + rand_r(&seed) % 64] = rand_r(&seed);
		if (round % 4 == 0)
			ring.dbrec[1] = rand_r(&seed);
		offer(0, 8);
		offer(1, 8);
		/* A count that says that the ring is empty stops the first send too. */
		if (round % 4)
			OK(completion(node->send_cq).status);
		query_qp(sender);
		end();
	}
}

SIM_TEST(no_client_brings_the_device_down, "")
{
	struct pair pair;

	for (int seed = 0; seed < 3; seed++)
		join(spawn(send_random_commands, seed));
	join(spawn(post_random_requests, 1));
	pair = pair_open();
	pair_connect(&pair);
	pair_exchange(&pair);
	pair_close(&pair);
}

static void stall_in_a_command(int unused)
{
	struct ibv_context *context = open_adapter(0);

	(void)unused;
	sim("stall 1");
	ibv_alloc_pd(context);
}

SIM_TEST(the_device_outlives_a_reply_that_nobody_reads, "")
{
	pid_t client = spawn(stall_in_a_command, 0);

	AWAIT(sim_number("stalled"));
	kill_and_reap(client);
	sim("release");
	CHECK_EQ(sim_number("stalled"), 0);
	node_close(node_open(-1));
}
