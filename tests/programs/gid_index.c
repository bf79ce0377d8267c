/* Usage: gid_index INDEX. A move to RTR fails on each kind of QP: for that GID, or with index 0 for another reason. */
#include "support.h"

int main(int count, char **arguments)
{
	struct node *node = node_open(-1);
	struct ibv_qp *qps[] = { rc_qp(node), xrc_qp(node) };
	uint32_t receiver = rcv_qp(node);
	struct ibv_qp_attr attr;
	int mask = prepare(&attr, node->context, IBV_QPS_RTR, receiver);

	CHECK_EQ(count, 2);
	attr.ah_attr.grh.sgid_index = atoi(arguments[1]);
	if (!attr.ah_attr.grh.sgid_index)
		mask &= ~IBV_QP_PATH_MTU;
	for (int i = 0; i < COUNT(qps); i++) {
		OK(move_qp(qps[i], IBV_QPS_INIT, 0));
		CHECK(ibv_modify_qp(qps[i], &attr, mask));
	}
	OK(move_rcv(node, receiver, IBV_QPS_INIT, 0));
	CHECK(ibv_modify_xrc_rcv_qp(node->domain, receiver, &attr, mask));
	return 0;
}
