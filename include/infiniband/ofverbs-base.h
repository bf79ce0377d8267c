/* The part of <infiniband/ofverbs.h> that cbindgen cannot express. Include that one. */
#ifndef INFINIBAND_OFVERBS_BASE_H
#define INFINIBAND_OFVERBS_BASE_H

#if __SIZEOF_POINTER__ != 8
#error "ofverbs needs a 64-bit target: OFED's 32-bit layouts are not known"
#endif

#include <stddef.h>
#include <stdint.h>

#include <infiniband/verbs.h>

/* A QP that sends to XRC SRQs and, between two hosts that both run ofverbs, receives too. */
#define OFV_QPT_XRC ((enum ibv_qp_type)5)

/* Set in the type of a receive QP's event, which has element.xrc_qp_num. */
#define OFV_XRC_QP_EVENT_FLAG 0x80000000U

struct ofv_qp;
struct ofv_srq;

/*
 * xrc_remote_srq_num and wr.xrc.remote_srqn are one field. It lies past the other members of
 * wr, but an initializer may name only one member of a union: where it names wr.rdma or
 * wr.atomic, assign the SRQ's number afterwards.
 *
 * OFED's sources name both in one initializer, and OFED had no wr.xrc. So with OFED_VERBS the
 * struct has the same layout without that name, and without the union.
 */
struct ofv_send_wr {
	uint64_t wr_id;
	struct ofv_send_wr *next;
	struct ibv_sge *sg_list;
	int num_sge;
	enum ibv_wr_opcode opcode;
	unsigned int send_flags;
	uint32_t imm_data;
#ifndef OFED_VERBS
	__extension__ union {
#endif
		union {
			__typeof__(((struct ibv_send_wr *)0)->wr.rdma) rdma;
			__typeof__(((struct ibv_send_wr *)0)->wr.atomic) atomic;
			__typeof__(((struct ibv_send_wr *)0)->wr.ud) ud;
#ifdef OFED_VERBS
		} wr;
		uint32_t xrc_remote_srq_num;
#else
			struct {
				uint64_t reserved[4];
				uint32_t remote_srqn;
			} xrc;
		} wr;
		__extension__ struct {
			uint64_t reserved[4];
			uint32_t xrc_remote_srq_num;
		};
	};
#endif
};

struct ofv_async_event {
	union {
		struct ibv_cq *cq;
		struct ofv_qp *qp;
		struct ofv_srq *srq;
		struct ibv_wq *wq;
		int port_num;
		uint32_t xrc_qp_num;
	} element;
	enum ibv_event_type event_type;
};

/* An array of negative size here means that the system's verbs.h has other layouts. */
struct ofv_layout_checks {
	char send_wr[offsetof(struct ofv_send_wr, xrc_remote_srq_num) == 72 &&
		     offsetof(struct ibv_send_wr, qp_type) == 72 &&
		     sizeof(struct ofv_send_wr) == 80 ? 1 : -1];
	char event[offsetof(struct ofv_async_event, event_type) == 8 &&
		   sizeof(struct ofv_async_event) == 16 ? 1 : -1];
};

#endif
