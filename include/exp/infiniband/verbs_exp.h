/* MLNX_OFED's ibv_exp_create_qp, on ibv_create_qp_ex. No other experimental verb is here. */
#include <infiniband/verbs.h>

#ifndef OFVERBS_VERBS_EXP_H
#define OFVERBS_VERBS_EXP_H

enum ibv_exp_qp_init_attr_comp_mask {
	IBV_EXP_QP_INIT_ATTR_PD = 1,
	IBV_EXP_QP_INIT_ATTR_XRCD = 2,
	IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS = 4,
	IBV_EXP_QP_INIT_ATTR_INL_RECV = 8
};

struct ibv_exp_qp_init_attr {
	void *qp_context;
	struct ibv_cq *send_cq, *recv_cq;
	struct ibv_srq *srq;
	struct ibv_qp_cap cap;
	enum ibv_qp_type qp_type;
	int sq_sig_all;
	uint32_t comp_mask;
	struct ibv_pd *pd;
	struct ibv_xrcd *xrcd;
	uint32_t exp_create_flags;
	uint32_t max_inl_recv;
};

static __inline__ struct ibv_qp *ibv_exp_create_qp(struct ibv_context *context,
						   struct ibv_exp_qp_init_attr *attr)
{
	const uint32_t mask = attr->comp_mask;
	struct ibv_qp_init_attr_ex modern;
	struct ibv_qp *qp;

	if (mask >= 2 * IBV_EXP_QP_INIT_ATTR_INL_RECV ||
	    ((mask & IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS) && attr->exp_create_flags)) {
		errno = ENOSYS;
		return NULL;
	}

	memset(&modern, 0, sizeof(modern));
	modern.qp_context = attr->qp_context;
	if ((mask & IBV_EXP_QP_INIT_ATTR_XRCD) && attr->xrcd) {
		modern.comp_mask = IBV_QP_INIT_ATTR_XRCD;
		modern.xrcd = attr->xrcd;
		modern.qp_type = IBV_QPT_XRC_RECV;
	} else if ((mask & IBV_EXP_QP_INIT_ATTR_PD) && attr->pd) {
		/* The PD alone leads to ibv_create_qp, which knows IBV_QPT_XRC as well. */
		modern.comp_mask = IBV_QP_INIT_ATTR_PD;
		modern.pd = attr->pd;
		modern.qp_type = attr->qp_type;
		modern.send_cq = attr->send_cq;
		modern.recv_cq = attr->recv_cq;
		modern.srq = attr->srq;
		modern.cap = attr->cap;
		modern.sq_sig_all = attr->sq_sig_all;
		if (modern.qp_type == IBV_QPT_XRC_SEND)
			modern.cap.max_recv_wr = modern.cap.max_recv_sge = 0;
	} else {
		errno = EINVAL;
		return NULL;
	}

	qp = ibv_create_qp_ex(context, &modern);
	if (qp) {
		attr->cap = modern.cap;
		if (mask & IBV_EXP_QP_INIT_ATTR_INL_RECV)
			attr->max_inl_recv = 0;
	}
	return qp;
}

#endif
