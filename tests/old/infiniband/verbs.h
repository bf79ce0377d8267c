/*
 * As much of a legacy <infiniband/verbs.h> as the tests use, so that they can be built as old
 * binaries were. Define LAYOUT_A (OFED 1.5), LAYOUT_EARLY (A', OFED 1.3 pre-releases) or
 * LAYOUT_B (MLNX_OFED). Nothing here comes from the product.
 */
#ifndef OLD_VERBS_H
#define OLD_VERBS_H

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

enum ibv_mtu { IBV_MTU_1024 = 3 };
enum ibv_qp_type { IBV_QPT_RC = 2, IBV_QPT_UC, IBV_QPT_UD, IBV_QPT_XRC, IBV_QPT_RAW_ETH = 8 };
enum ibv_qp_state { IBV_QPS_RESET, IBV_QPS_INIT, IBV_QPS_RTR, IBV_QPS_RTS, IBV_QPS_SQD, IBV_QPS_SQE, IBV_QPS_ERR };
enum ibv_wr_opcode {
	IBV_WR_RDMA_WRITE, IBV_WR_RDMA_WRITE_WITH_IMM, IBV_WR_SEND, IBV_WR_SEND_WITH_IMM, IBV_WR_RDMA_READ,
	IBV_WR_ATOMIC_CMP_AND_SWP, IBV_WR_ATOMIC_FETCH_AND_ADD
};
enum ibv_wc_status {
	IBV_WC_SUCCESS, IBV_WC_LOC_LEN_ERR, IBV_WC_LOC_PROT_ERR = 4, IBV_WC_WR_FLUSH_ERR, IBV_WC_REM_INV_REQ_ERR = 9,
	IBV_WC_REM_ACCESS_ERR, IBV_WC_RETRY_EXC_ERR = 12
};
enum ibv_event_type {
	IBV_EVENT_CQ_ERR, IBV_EVENT_QP_FATAL, IBV_EVENT_QP_REQ_ERR, IBV_EVENT_QP_ACCESS_ERR, IBV_EVENT_COMM_EST,
	IBV_EVENT_SQ_DRAINED, IBV_EVENT_PATH_MIG, IBV_EVENT_PATH_MIG_ERR, IBV_EVENT_DEVICE_FATAL,
	IBV_EVENT_PORT_ACTIVE, IBV_EVENT_PORT_ERR, IBV_EVENT_SRQ_ERR = 14, IBV_EVENT_SRQ_LIMIT_REACHED,
	IBV_EVENT_QP_LAST_WQE_REACHED
};
enum { IBV_XRC_QP_EVENT_FLAG = 0x80000000 };
enum { IBV_SEND_SIGNALED = 2, IBV_SEND_INLINE = 8, IBV_SRQ_LIMIT = 2, IBV_WC_WITH_IMM = 2 };
enum {
	IBV_QP_STATE = 1 << 0, IBV_QP_CUR_STATE = 1 << 1, IBV_QP_EN_SQD_ASYNC_NOTIFY = 1 << 2,
	IBV_QP_ACCESS_FLAGS = 1 << 3, IBV_QP_PKEY_INDEX = 1 << 4, IBV_QP_PORT = 1 << 5, IBV_QP_AV = 1 << 7,
	IBV_QP_PATH_MTU = 1 << 8, IBV_QP_TIMEOUT = 1 << 9, IBV_QP_RETRY_CNT = 1 << 10, IBV_QP_RNR_RETRY = 1 << 11,
	IBV_QP_RQ_PSN = 1 << 12, IBV_QP_MAX_QP_RD_ATOMIC = 1 << 13, IBV_QP_ALT_PATH = 1 << 14, IBV_QP_MIN_RNR_TIMER = 1 << 15,
	IBV_QP_SQ_PSN = 1 << 16, IBV_QP_MAX_DEST_RD_ATOMIC = 1 << 17, IBV_QP_DEST_QPN = 1 << 20
};

struct ibv_context;
struct ibv_pd;
struct ibv_comp_channel;
union ibv_gid { uint8_t raw[16]; uint64_t alignment; };
struct ibv_device { void *private_to_library[3]; char name[64], dev_name[64]; };
struct ibv_cq { struct ibv_context *context; };
struct ibv_mr { struct ibv_context *context; struct ibv_pd *pd; void *addr; size_t length; uint32_t handle, lkey, rkey; };
struct ibv_xrc_domain { struct ibv_context *context; uint32_t handle; };
struct ibv_port_attr { uint32_t before[8]; uint16_t pkey_tbl_len, lid; uint8_t after[12]; };
struct ibv_sge { uint64_t addr; uint32_t length, lkey; };
struct ibv_recv_wr { uint64_t wr_id; struct ibv_recv_wr *next; struct ibv_sge *sg_list; int num_sge; };
struct ibv_srq_attr { uint32_t max_wr, max_sge, srq_limit; };
struct ibv_srq_init_attr { void *srq_context; struct ibv_srq_attr attr; };
struct ibv_qp_cap { uint32_t max_send_wr, max_recv_wr, max_send_sge, max_recv_sge, max_inline_data; };

struct ibv_wc {
	uint64_t wr_id;
	enum ibv_wc_status status;
	uint32_t opcode, vendor_err, byte_len, imm_data, qp_num, src_qp, wc_flags, rest[2];
};

struct ibv_ah_attr {
	struct { union ibv_gid dgid; uint32_t flow_label; uint8_t sgid_index, hop_limit, traffic_class; } grh;
	uint16_t dlid;
	uint8_t sl, src_path_bits, static_rate, is_global, port_num;
};

struct ibv_qp_attr {
	enum ibv_qp_state qp_state, cur_qp_state;
	uint32_t path_mtu, path_mig_state, qkey, rq_psn, sq_psn, dest_qp_num, qp_access_flags;
	struct ibv_qp_cap cap;
	struct ibv_ah_attr ah_attr, alt_ah_attr;
	uint16_t pkey_index, alt_pkey_index;
	uint8_t en_sqd_async_notify, sq_draining, max_rd_atomic, max_dest_rd_atomic, min_rnr_timer, port_num,
		timeout, retry_cnt, rnr_retry, alt_port_num, alt_timeout;
};

struct ibv_qp_init_attr {
	void *qp_context;
	struct ibv_cq *send_cq, *recv_cq;
	struct ibv_srq *srq;
	struct ibv_qp_cap cap;
	enum ibv_qp_type qp_type;
	int sq_sig_all;
	struct ibv_xrc_domain *xrc_domain;
};

struct ibv_send_wr {
	uint64_t wr_id;
	struct ibv_send_wr *next;
	struct ibv_sge *sg_list;
	int num_sge;
	enum ibv_wr_opcode opcode;
	uint32_t send_flags, imm_data;
	union {
		struct { uint64_t remote_addr; uint32_t rkey; } rdma;
		struct { uint64_t remote_addr, compare_add, swap; uint32_t rkey; } atomic;
	} wr;
	uint32_t xrc_remote_srq_num;
};

struct ibv_async_event {
	union { struct ibv_cq *cq; struct ibv_qp *qp; struct ibv_srq *srq; int port_num; uint32_t xrc_qp_num; } element;
	enum ibv_event_type event_type;
};

#define LOCKS pthread_mutex_t mutex; pthread_cond_t cond
#define XRC_SRQ_FIELDS uint32_t xrc_srq_num; struct ibv_xrc_domain *xrc_domain; struct ibv_cq *xrc_cq

struct ibv_srq {
	struct ibv_context *context;
	void *srq_context;
	struct ibv_pd *pd;
	uint32_t handle;
#if defined(LAYOUT_A)
	uint32_t events_completed; XRC_SRQ_FIELDS; LOCKS;
#elif defined(LAYOUT_EARLY)
	LOCKS; uint32_t events_completed; XRC_SRQ_FIELDS;
#elif defined(LAYOUT_B)
	LOCKS; uint64_t unused[4]; XRC_SRQ_FIELDS;
#endif
};

struct ibv_qp {
	struct ibv_context *context;
	void *qp_context;
	struct ibv_pd *pd;
	struct ibv_cq *send_cq, *recv_cq;
	struct ibv_srq *srq;
	uint32_t handle, qp_num;
	enum ibv_qp_state state;
	enum ibv_qp_type qp_type;
#if defined(LAYOUT_A)
	uint32_t events_completed; struct ibv_xrc_domain *xrc_domain; LOCKS;
#elif defined(LAYOUT_EARLY)
	LOCKS; uint32_t events_completed; struct ibv_xrc_domain *xrc_domain;
#elif defined(LAYOUT_B)
	LOCKS; uint32_t events_completed;
#endif
};

struct ibv_context {
	struct ibv_device *device;
	struct {
		void *slot_0;
		int (*query_port)(struct ibv_context *, uint8_t, struct ibv_port_attr *);
		void *slots_2[9];
		int (*poll_cq)(struct ibv_cq *, int, struct ibv_wc *);
		void *slots_12[8];
		int (*post_srq_recv)(struct ibv_srq *, struct ibv_recv_wr *, struct ibv_recv_wr **);
		void *slots_21[4];
		int (*post_send)(struct ibv_qp *, struct ibv_send_wr *, struct ibv_send_wr **);
		int (*post_recv)(struct ibv_qp *, struct ibv_recv_wr *, struct ibv_recv_wr **);
		void *slots_27[5];
	} ops;
	int cmd_fd, async_fd;
};

#define AT(type, field, offset) _Static_assert(offsetof(struct type, field) == offset, #field)
/* The numbers are x86-64's, whose mutex and condition variable have 88 bytes. */
#define MORE (sizeof(pthread_mutex_t) + sizeof(pthread_cond_t) - 88)
#if defined(LAYOUT_A)
AT(ibv_srq, xrc_srq_num, 32); AT(ibv_srq, xrc_cq, 48); AT(ibv_qp, xrc_domain, 72);
#elif defined(LAYOUT_EARLY)
AT(ibv_srq, xrc_srq_num, 124 + MORE); AT(ibv_srq, xrc_cq, 136 + MORE); AT(ibv_qp, xrc_domain, 160 + MORE);
#else
AT(ibv_srq, xrc_srq_num, 152 + MORE); AT(ibv_srq, xrc_cq, 168 + MORE);
#endif
_Static_assert(sizeof(struct ibv_qp_attr) == 136 && sizeof(struct ibv_send_wr) == 80 &&
	       sizeof(struct ibv_qp_init_attr) == 72 && sizeof(struct ibv_port_attr) == 48, "legacy sizes");
#undef AT
#undef MORE

/* These were inline, so they are compiled into the binary. */
#define ibv_query_port(context, port, attr) (context)->ops.query_port(context, port, attr)
#define ibv_poll_cq(cq, count, wc) (cq)->context->ops.poll_cq(cq, count, wc)
#define ibv_post_srq_recv(srq, wr, bad) (srq)->context->ops.post_srq_recv(srq, wr, bad)
#define ibv_post_send(qp, wr, bad) (qp)->context->ops.post_send(qp, wr, bad)
#define ibv_post_recv(qp, wr, bad) (qp)->context->ops.post_recv(qp, wr, bad)

struct ibv_device **ibv_get_device_list(int *);
void ibv_free_device_list(struct ibv_device **);
struct ibv_context *ibv_open_device(struct ibv_device *);
int ibv_close_device(struct ibv_context *);
int ibv_query_gid(struct ibv_context *, uint8_t, int, union ibv_gid *);
int ibv_get_async_event(struct ibv_context *, struct ibv_async_event *);
void ibv_ack_async_event(struct ibv_async_event *);
struct ibv_pd *ibv_alloc_pd(struct ibv_context *);
int ibv_dealloc_pd(struct ibv_pd *);
struct ibv_mr *ibv_reg_mr(struct ibv_pd *, void *, size_t, int);
int ibv_dereg_mr(struct ibv_mr *);
struct ibv_cq *ibv_create_cq(struct ibv_context *, int, void *, struct ibv_comp_channel *, int);
int ibv_destroy_cq(struct ibv_cq *);
struct ibv_srq *ibv_create_srq(struct ibv_pd *, struct ibv_srq_init_attr *);
int ibv_modify_srq(struct ibv_srq *, struct ibv_srq_attr *, int);
int ibv_query_srq(struct ibv_srq *, struct ibv_srq_attr *);
int ibv_destroy_srq(struct ibv_srq *);
struct ibv_qp *ibv_create_qp(struct ibv_pd *, struct ibv_qp_init_attr *);
int ibv_modify_qp(struct ibv_qp *, struct ibv_qp_attr *, int);
int ibv_query_qp(struct ibv_qp *, struct ibv_qp_attr *, int, struct ibv_qp_init_attr *);
int ibv_destroy_qp(struct ibv_qp *);
int ibv_attach_mcast(struct ibv_qp *, const union ibv_gid *, uint16_t);
int ibv_detach_mcast(struct ibv_qp *, const union ibv_gid *, uint16_t);
struct ibv_xrc_domain *ibv_open_xrc_domain(struct ibv_context *, int, int);
int ibv_close_xrc_domain(struct ibv_xrc_domain *);
struct ibv_srq *ibv_create_xrc_srq(struct ibv_pd *, struct ibv_xrc_domain *, struct ibv_cq *, struct ibv_srq_init_attr *);
int ibv_create_xrc_rcv_qp(struct ibv_qp_init_attr *, uint32_t *);
int ibv_modify_xrc_rcv_qp(struct ibv_xrc_domain *, uint32_t, struct ibv_qp_attr *, int);
int ibv_query_xrc_rcv_qp(struct ibv_xrc_domain *, uint32_t, struct ibv_qp_attr *, int, struct ibv_qp_init_attr *);
int ibv_reg_xrc_rcv_qp(struct ibv_xrc_domain *, uint32_t);
int ibv_unreg_xrc_rcv_qp(struct ibv_xrc_domain *, uint32_t);
/* Two that nothing provides today. */
int ibv_exp_get_device_attr(struct ibv_context *);
int ibv_cmd_create_xrc_srq(struct ibv_context *);

#endif
