/* Today's verbs alone, as C and as C++. It prints what it sees, so that two builds can be compared. */
#include <assert.h>
#include <stdio.h>
#include <unistd.h>

#include <infiniband/mlx5dv.h>
#include <infiniband/verbs.h>
#include <rdma/rdma_verbs.h>

#define ZEROED(type, name) struct type name; memset(&name, 0, sizeof(name))

static char buffer[128] = "a frame with more than an Ethernet header in it";

static void bring_up(struct ibv_qp *qp)
{
	const int masks[] = { IBV_QP_STATE | IBV_QP_PORT, IBV_QP_STATE, IBV_QP_STATE };
	ZEROED(ibv_qp_attr, attr);
	int i;

	attr.port_num = 1;
	for (i = 0; i < 3; i++) {
		attr.qp_state = (enum ibv_qp_state)(IBV_QPS_INIT + i);
		assert(ibv_modify_qp(qp, &attr, masks[i]) == 0);
	}
}

int main(void)
{
	struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
	struct ibv_pd *pd = ibv_alloc_pd(context);
	struct ibv_cq *cq = ibv_create_cq(context, 8, NULL, NULL, 0);
	struct ibv_mr *mr = ibv_reg_mr(pd, buffer, sizeof(buffer), IBV_ACCESS_LOCAL_WRITE);
	struct ibv_sge sge = { (uintptr_t)buffer + 64, 64, mr->lkey };
	struct ibv_recv_wr receive = { 7, NULL, &sge, 1 }, *bad;
	int (*post)(struct ibv_qp *, struct ibv_send_wr *, struct ibv_send_wr **) = context->ops.post_send;
	ZEROED(ibv_qp_init_attr_ex, init);
	ZEROED(ibv_flow_attr, sniffer);
	struct ibv_qp_init_attr found;
	struct ibv_qp_attr attr;
	struct ibv_qp_ex *extended;
	struct ibv_flow *flow;
	struct ibv_qp *qp;
	struct ibv_wc wc;

	init.send_cq = init.recv_cq = cq;
	init.cap.max_send_wr = init.cap.max_recv_wr = init.cap.max_send_sge = init.cap.max_recv_sge = 1;
	init.qp_type = IBV_QPT_RAW_PACKET;
	init.pd = pd;
	init.comp_mask = IBV_QP_INIT_ATTR_PD;
	assert(ibv_destroy_qp(ibv_create_qp_ex(context, &init)) == 0);
	init.comp_mask |= IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;
	init.send_ops_flags = IBV_QP_EX_WITH_SEND;
	assert((qp = ibv_create_qp_ex(context, &init)) && (extended = ibv_qp_to_qp_ex(qp)));
	bring_up(qp);
	sniffer.type = IBV_FLOW_ATTR_SNIFFER;
	sniffer.size = sizeof(sniffer);
	sniffer.port = 1;
	assert((flow = ibv_create_flow(qp, &sniffer)) && ibv_post_recv(qp, &receive, &bad) == 0);

	ibv_wr_start(extended);
	extended->wr_flags = 0;
	ibv_wr_send(extended);
	ibv_wr_set_sge(extended, mr->lkey, (uintptr_t)buffer, 64);
	assert(ibv_wr_complete(extended) == 0);
	while (ibv_poll_cq(cq, 1, &wc) == 0)
		usleep(100);
	assert(ibv_query_qp(qp, &attr, IBV_QP_STATE, &found) == 0 && post == context->ops.post_send);
	printf("%d %u %d %d: %s\n", wc.status, wc.byte_len, attr.qp_state, found.qp_type, buffer + 64);
	printf("%zu %zu %zu %zu %zu\n", sizeof(*qp), sizeof(*extended), sizeof(struct ibv_srq), sizeof(*context), sizeof(struct ibv_send_wr));
	return ibv_destroy_flow(flow) || ibv_destroy_qp(qp) || ibv_close_device(context);
}
