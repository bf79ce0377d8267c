/* OFED's rules for receive QPs. */
#include "support.h"

static int file;
static volatile uint32_t *board;

TEST(create_reads_only_the_domain_and_registers_the_caller)
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init, before;
	uint32_t number;

	memset(&init, 0xa5, sizeof(init));
	init.xrc_domain = node->domain;
	memcpy(&before, &init, sizeof(init));
	OK(ibv_create_xrc_rcv_qp(&init, &number));
	OK(memcmp(&init, &before, sizeof(init)));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	node_close(node);
}

TEST(registering_twice_counts_once)
{
	struct node *creator = node_open(file = domain_file()), *other = node_open(file);
	uint32_t number = rcv_qp(creator);

	OK(ibv_reg_xrc_rcv_qp(creator->domain, number));
	OK(ibv_reg_xrc_rcv_qp(other->domain, number));
	OK(ibv_reg_xrc_rcv_qp(other->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(other->domain, number));
	FAILS(ibv_unreg_xrc_rcv_qp(other->domain, number), EINVAL);
	OK(ibv_unreg_xrc_rcv_qp(creator->domain, number));
	FAILS(ibv_unreg_xrc_rcv_qp(creator->domain, number), EINVAL);
	node_close(creator);
	node_close(other);
}

TEST(anyone_with_the_domain_may_modify_and_query)
{
	struct node *creator = node_open(file = domain_file()), *visitor = node_open(file);
	uint32_t number = rcv_qp(creator);
	struct ibv_qp *qp = sender_to(creator, visitor, number);

	CHECK_EQ(query_rcv(visitor, number).qp_state, IBV_QPS_RTR);
	pass_message(creator, qp, visitor);
	OK(move_rcv(visitor, number, IBV_QPS_ERR, 0));
	OK(move_rcv(visitor, number, IBV_QPS_RESET, 0));
	CHECK_EQ(query_rcv(creator, number).qp_state, IBV_QPS_RESET);

	/* None of that registered the visitor. */
	FAILS(ibv_unreg_xrc_rcv_qp(visitor->domain, number), EINVAL);
	OK(ibv_unreg_xrc_rcv_qp(creator->domain, number));
	FAILS(ibv_reg_xrc_rcv_qp(visitor->domain, number), EINVAL);
	OK(ibv_destroy_qp(qp));
	node_close(creator);
	node_close(visitor);
}

static void create_and_exit(int unused)
{
	static struct node *node;

	(void)unused;
	board[0] = rcv_qp(node = node_open(file));
	AWAIT(board[1]);
}

TEST(receive_qp_outlives_its_creator)
{
	struct node *receiver, *sender;
	struct ibv_qp *qp;
	pid_t creator;

	file = domain_file();
	board = shared_memory(8);
	creator = spawn(create_and_exit, 0);
	receiver = node_open(file);
	sender = node_open(-1);
	AWAIT(board[0]);
	OK(ibv_reg_xrc_rcv_qp(receiver->domain, board[0]));
	board[1] = 1;
	join(creator);

	qp = sender_to(sender, receiver, board[0]);
	pass_message(sender, qp, receiver);

	/* The creator's exit unregistered it, so this is the last registration. */
	OK(ibv_unreg_xrc_rcv_qp(receiver->domain, board[0]));
	FAILS(ibv_reg_xrc_rcv_qp(receiver->domain, board[0]), EINVAL);
	CHECK_EQ(send_tag(sender, qp, receiver->srq->xrc_srq_num, 0), IBV_WC_RETRY_EXC_ERR);
	OK(ibv_destroy_qp(qp));
	node_close(sender);
	node_close(receiver);
}

TEST(query_gives_ofeds_init_attr)
{
	struct node *creator = node_open(file = domain_file()), *other = node_open(file);
	struct node *askers[] = { creator, other };
	uint32_t number = rcv_qp(creator);

	connect_rcv(creator, number, 0x4321);
	for (int i = 0; i < COUNT(askers); i++) {
		const struct ibv_qp_cap caps = { .max_send_wr = 1, .max_send_sge = 1 };
		struct ibv_qp_init_attr init;
		struct ibv_qp_attr attr;

		memset(&init, 0xa5, sizeof(init));
		OK(ibv_query_xrc_rcv_qp(askers[i]->domain, number, &attr, IBV_QP_STATE | IBV_QP_DEST_QPN, &init));
		CHECK(init.qp_type == IBV_QPT_XRC && init.xrc_domain == askers[i]->domain);
		CHECK(!init.qp_context && !init.send_cq && !init.recv_cq && !init.srq && !init.sq_sig_all);
		OK(memcmp(&init.cap, &caps, sizeof(caps)));
		CHECK(attr.qp_state == IBV_QPS_RTR && attr.dest_qp_num == 0x4321 && attr.rq_psn == 0x123456);
	}
	OK(ibv_unreg_xrc_rcv_qp(creator->domain, number));
	node_close(creator);
	node_close(other);
}

TEST(a_bad_transition_gives_einval)
{
	struct node *node = node_open(-1);
	uint32_t number = rcv_qp(node);
	struct ibv_qp_attr attr;

	FAILS(move_rcv(node, number, IBV_QPS_RTR, 1), EINVAL);
	FAILS(ibv_modify_xrc_rcv_qp(node->domain, number, &attr, prepare(&attr, node->context, IBV_QPS_INIT, 0) & ~IBV_QP_PORT), EINVAL);
	CHECK_EQ(query_rcv(node, number).qp_state, IBV_QPS_RESET);

	/* With RC's masks, it goes all the way. */
	connect_rcv(node, number, 2);
	OK(move_rcv(node, number, IBV_QPS_RTS, 0));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	node_close(node);
}

TEST(a_completion_has_the_receive_qps_number)
{
	struct node *receiver = node_open(-1), *sender = node_open(-1);
	uint32_t number = rcv_qp(receiver);
	struct ibv_qp *qp = sender_to(sender, receiver, number);

	OK(send_tag(sender, qp, receiver->srq->xrc_srq_num, 5));
	CHECK_EQ(expect_tag(receiver, 5).qp_num, number);
	OK(ibv_destroy_qp(qp));
	OK(ibv_unreg_xrc_rcv_qp(receiver->domain, number));
	node_close(sender);
	node_close(receiver);
}
