/*
 * One of two ranks on different hosts, which reads what the other says on stdin and answers on
 * stdout. Each sends the other a message, over XRC if the argument is "xrc" and otherwise over RC.
 */
#include "support.h"

static uint32_t exchange(uint32_t ours)
{
	uint32_t theirs;

	CHECK_EQ(write(STDOUT_FILENO, &ours, sizeof(ours)), sizeof(ours));
	CHECK_EQ(read(STDIN_FILENO, &theirs, sizeof(theirs)), sizeof(theirs));
	return theirs;
}

int main(int argc, char **argv)
{
	int is_xrc = argc > 1 && strcmp(argv[1], "xrc") == 0;
	struct node *node = node_open(-1);
	struct ibv_srq_init_attr limits = { .attr = { .max_wr = SLOTS, .max_sge = 1 } };
	struct ibv_qp_init_attr init = qp_attr(node, is_xrc ? IBV_QPT_XRC : IBV_QPT_RC);
	struct ibv_qp_attr attr;
	struct ibv_qp *qp;
	uint32_t their_qp, their_lid, their_srq;
	int mask;

	if (!is_xrc) {
		OK(ibv_destroy_srq(node->srq));
		CHECK(init.srq = node->srq = ibv_create_srq(node->pd, &limits));
		post_receive(node, node->srq, 0);
	}
	CHECK(qp = ibv_create_qp(node->pd, &init));
	their_qp = exchange(qp->qp_num);
	their_srq = exchange(is_xrc ? node->srq->xrc_srq_num : 0);

	OK(move_qp(qp, IBV_QPS_INIT, 0));
	mask = prepare(&attr, node->context, IBV_QPS_RTR, their_qp);
	their_lid = exchange(attr.ah_attr.dlid);
	CHECK(their_lid != attr.ah_attr.dlid);
	attr.ah_attr.dlid = their_lid;
	OK(ibv_modify_qp(qp, &attr, mask));
	OK(move_qp(qp, IBV_QPS_RTS, 0));

	exchange(0);
	OK(send_tag(node, qp, their_srq, qp->qp_num));
	expect_tag(node, their_qp);
	exchange(0);
	OK(ibv_destroy_qp(qp));
	node_close(node);
	return 0;
}
