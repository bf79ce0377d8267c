/*
 * With -DOFED_VERBS, makes OFED's ibv_ names mean the ofv_ ones. Include it before any other
 * RDMA header:
 *
 *	#include <infiniband/ofverbs-defs.h>
 *	#include <infiniband/verbs.h>
 *	#include <infiniband/ofverbs.h>
 */
#if defined(OFED_VERBS) && !defined(INFINIBAND_OFVERBS_DEFS_H)
#define INFINIBAND_OFVERBS_DEFS_H

#ifdef INFINIBAND_VERBS_H
#error "include <infiniband/ofverbs-defs.h> before any other RDMA header"
#endif

/* The system's declarations come in now, under their own names, with two more QP types. */
#define IBV_QPT_RAW_PACKET IBV_QPT_XRC = 5, IBV_QPT_RAW_ETH = 8, IBV_QPT_RAW_PACKET
#include <infiniband/verbs.h>
#undef IBV_QPT_RAW_PACKET
#include <infiniband/ofverbs.h>

#define IBV_XRC_QP_EVENT_FLAG OFV_XRC_QP_EVENT_FLAG

#define ibv_xrc_domain ofv_xrc_domain
#define ibv_srq ofv_srq
#define ibv_qp ofv_qp
#define ibv_qp_init_attr ofv_qp_init_attr
#define ibv_send_wr ofv_send_wr
#define ibv_async_event ofv_async_event

#include <infiniband/ofverbs-verbs.h>

#undef ibv_query_port
#define ibv_query_port(context, port_num, attr) \
	ofv_query_port_ex(context, port_num, attr, sizeof(struct ibv_port_attr))

#endif
