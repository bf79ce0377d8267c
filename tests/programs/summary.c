/* Connects QPs through the legacy, the modern and the experimental verbs, and then forks twice. */
#include "support.h"

static struct node *node;

static void just_exit(int unused)
{
	(void)unused;
	exit(0);
}

static void connect_one_and_exit(int unused)
{
	(void)unused;
	connect_qp(rc_qp(node_open(-1)), 2);
	exit(0);
}

/* 2 XRC send, 1 XRC receive, 1 RC and 1 join. */
static void legacy(struct node *sharer)
{
	struct ibv_qp *duplex = xrc_qp(node);
	uint32_t number = rcv_qp(node);

	connect_qp(duplex, duplex->qp_num);
	sender_to(node, sharer, number);
	OK(ibv_reg_xrc_rcv_qp(sharer->domain, number));
	connect_qp(rc_qp(node), 2);

	/* None of these counts. */
	OK(ibv_reg_xrc_rcv_qp(sharer->domain, number));
	OK(ibv_reg_xrc_rcv_qp(node->domain, number));
	CHECK(move_qp(rc_qp(node), IBV_QPS_RTR, 2) && move_rcv(node, rcv_qp(node), IBV_QPS_RTR, 2));
	OK(move_qp(xrc_qp(node), IBV_QPS_INIT, 0));
}

/* 1 XRC send, 1 XRC receive and 1 join. */
static void modern(void)
{
	struct ibv_qp_init_attr sender = qp_attr(node, IBV_QPT_XRC_SEND);
	struct ibv_qp_init_attr_ex receiver = {
		.qp_type = IBV_QPT_XRC_RECV, .comp_mask = IBV_QP_INIT_ATTR_XRCD, .xrcd = node->domain->xrcd,
	};
	struct ibv_qp_open_attr opened = {
		.comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE,
		.qp_type = IBV_QPT_XRC_RECV, .xrcd = receiver.xrcd, .qp_num = ibv_create_qp_ex(node->context, &receiver)->qp_num,
	};

	connect_qp(ibv_create_qp(node->pd, &sender), opened.qp_num);
	connect_qp(ibv_open_qp(node->context, &opened), 2);
}

/* 1 RC. */
static void experimental(void)
{
	struct ibv_qp *qp = rc_qp(node);
	struct ibv_exp_qp_attr attr = { 0 };
	struct ibv_qp_attr standard;
	int mask = prepare(&standard, node->context, IBV_QPS_RTR, 2);

	memcpy(&attr, &standard, offsetof(struct ibv_qp_attr, rate_limit));
	OK(move_qp(qp, IBV_QPS_INIT, 0));
	OK(ibv_exp_modify_qp(qp, &attr, mask));
}

int main(int argc, char **argv)
{
	int file = domain_file();

	(void)argv;
	node = node_open(file);
	if (argc > 1)
		return 0;
	legacy(node_open(file));
	modern();
	experimental();
	join(spawn(just_exit, 0));
	join(spawn(connect_one_and_exit, 0));
	return 0;
}
