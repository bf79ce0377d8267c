/*
 * As much of MLNX_OFED's experimental API as the tests use, on top of tests/old with LAYOUT_B, so
 * that they can be built as its binaries were. Define MLNX_OFED as 31, for the smallest structs, or
 * as 49, for the largest. Nothing here comes from the product.
 */
#ifndef OLD_VERBS_EXP_H
#define OLD_VERBS_EXP_H

#include <errno.h>
#include <stdlib.h>

#include <infiniband/verbs.h>

/* The members that came after release 3.1. */
#if MLNX_OFED == 31
#define LATER(...)
#elif MLNX_OFED == 49
#define LATER(...) __VA_ARGS__
#endif

enum { IBV_QPT_XRC_SEND = 9, IBV_QPT_XRC_RECV };
enum { IBV_EXP_POST_SEND_FUNC, IBV_EXP_POLL_CQ_FUNC, IBV_POST_SEND_FUNC, IBV_POLL_CQ_FUNC, IBV_POST_RECV_FUNC };
enum {
	IBV_EXP_DEVICE_ATTR_WITH_TIMESTAMP_MASK = 2, IBV_EXP_DEVICE_ATTR_WITH_HCA_CORE_CLOCK = 4,
	IBV_EXP_DEVICE_ATTR_EXP_CAP_FLAGS = 8, IBV_EXP_DEVICE_ATTR_INLINE_RECV_SZ = 64,
	IBV_EXP_DEVICE_ATTR_EXT_ATOMIC_ARGS = 1 << 8, IBV_EXP_DEVICE_ATTR_MAX_CTX_RES_DOMAIN = 1 << 12,
	IBV_EXP_DEVICE_ATTR_MASKED_ATOMICS = 1 << 19, IBV_EXP_DEVICE_ATTR_MAX_DM_SIZE = 1 << 29
};
#define IBV_EXP_DEVICE_EXT_ATOMICS (1ULL << 36)
#define IBV_EXP_DEVICE_EXT_MASKED_ATOMICS (1ULL << 46)
#define IBV_EXP_DEVICE_MR_ALLOCATE (1ULL << 62)
#define IBV_EXP_ACCESS_ALLOCATE_MR (1ULL << 37)
#define IBV_EXP_ACCESS_RELAXED_ORDERING (1ULL << 50)
#define IBV_EXP_SEND_IP_CSUM (1ULL << 32)
#define IBV_EXP_SEND_WITH_CALC (1ULL << 33)
#define IBV_EXP_SEND_EXT_ATOMIC_INLINE (1ULL << 35)
#define IBV_EXP_WC_WITH_TIMESTAMP (1ULL << 38)
enum { IBV_EXP_QUERY_GID_ATTR_TYPE = 1, IBV_EXP_QUERY_GID_ATTR_GID = 2 };
enum { IBV_EXP_IB_ROCE_V1_GID_TYPE, IBV_EXP_ROCE_V2_GID_TYPE };
enum {
	IBV_EXP_QP_INIT_ATTR_PD = 1, IBV_EXP_QP_INIT_ATTR_XRCD = 2, IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS = 4,
	IBV_EXP_QP_INIT_ATTR_INL_RECV = 8, IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG = 32, IBV_EXP_QP_INIT_ATTR_RES_DOMAIN = 128,
	IBV_EXP_QP_INIT_ATTR_PORT = 512, IBV_EXP_QPT_DC_INI = 32
};
enum { IBV_EXP_REG_MR_CREATE_FLAGS = 1, IBV_EXP_REG_MR_DM, IBV_EXP_REG_MR_CREATE_CONTIG = 1 };
enum { IBV_EXP_DM_CPY_TO_DEVICE, IBV_EXP_DM_CPY_TO_HOST };
enum { IBV_EXP_CQ_INIT_ATTR_FLAGS = 1, IBV_EXP_CQ_INIT_ATTR_RES_DOMAIN, IBV_EXP_CQ_TIMESTAMP = 2 };
enum { IBV_EXP_VALUES_HW_CLOCK_NS = 1, IBV_EXP_VALUES_HW_CLOCK = 2, IBV_EXP_VALUES_CLOCK_INFO = 4 };
enum { IBV_EXP_RES_DOMAIN_THREAD_MODEL = 1, IBV_EXP_RES_DOMAIN_MSG_MODEL, IBV_EXP_THREAD_SINGLE = 2, IBV_EXP_MSG_HIGH_BW = 2 };
enum { IBV_EXP_SRQT_BASIC, IBV_EXP_SRQT_XRC, IBV_EXP_SRQT_TAG_MATCHING = 32, IBV_EXP_CREATE_SRQ_CQ = 1, IBV_EXP_CREATE_SRQ_XRCD };
enum { IBV_EXP_QUERY_PORT_ATTR_MASK1 = 1, IBV_EXP_QP_ATTR_FLOW_ENTROPY = 1, IBV_EXP_QP_ATTR_BURST_INFO };
enum { IBV_EXP_CQ_MODERATION = 1, IBV_EXP_CQ_CAP_FLAGS = 2, IBV_EXP_FLOW_ATTR_SNIFFER = 3 };
enum {
	IBV_EXP_WR_RDMA_WRITE, IBV_EXP_WR_RDMA_WRITE_WITH_IMM, IBV_EXP_WR_SEND, IBV_EXP_WR_SEND_WITH_IMM,
	IBV_EXP_WR_RDMA_READ, IBV_EXP_WR_ATOMIC_CMP_AND_SWP, IBV_EXP_WR_ATOMIC_FETCH_AND_ADD,
	IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP = 99, IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD, IBV_EXP_WR_NOP
};
enum { IBV_EXP_SEND_SIGNALED = 2, IBV_EXP_SEND_INLINE = 8, IBV_EXP_WC_WITH_IMM = 2 };
enum {
	IBV_EXP_WC_SEND, IBV_EXP_WC_RDMA_WRITE, IBV_EXP_WC_RDMA_READ, IBV_EXP_WC_COMP_SWAP, IBV_EXP_WC_FETCH_ADD,
	IBV_EXP_WC_MASKED_COMP_SWAP = 9, IBV_EXP_WC_MASKED_FETCH_ADD, IBV_EXP_WC_RECV = 128
};

struct ibv_ah;
struct ibv_xrcd;
struct ibv_comp_channel { struct ibv_context *context; int fd, refcnt; };
struct ibv_xrcd_init_attr { uint32_t comp_mask; int fd, oflags; };
struct ibv_device_attr { uint64_t before[14]; uint32_t max_qp_wr, device_cap_flags, between[11], atomic_cap, after[16]; };

struct ibv_exp_device_attr {
	char standard[228];
	uint32_t comp_mask;
	uint64_t calc_cap[5], timestamp_mask, hca_core_clock, exp_device_cap_flags;
	int max_dc_req_rd_atom, max_dc_res_rd_atom, inline_recv_sz, max_rss_tbl_sz;
	struct { uint64_t log_atomic_arg_sizes; uint32_t max_fa_bit_boundary, log_max_atomic_inline; } ext_atom;
	int before[13], max_ctx_res_domain, after[10];
	LATER(uint64_t before_masked[3]; struct {
		uint32_t max_fa_bit_boundary, log_max_atomic_inline;
		uint64_t masked_log_atomic_arg_sizes, masked_log_atomic_arg_sizes_network_endianness;
	} masked_atomic; uint64_t before_dm[11], max_dm_size, after_dm[4]);
};

struct ibv_exp_res_domain { struct ibv_context *context; };
struct ibv_exp_res_domain_init_attr { uint32_t comp_mask, thread_model, msg_model; };
struct ibv_exp_destroy_res_domain_attr { uint32_t comp_mask; };
struct ibv_exp_dm { struct ibv_context *context; uint32_t handle, comp_mask; };
struct ibv_exp_alloc_dm_attr { size_t length; uint32_t comp_mask; };
struct ibv_exp_memcpy_dm_attr { uint32_t memcpy_dir; void *host_addr; uint64_t dm_offset; size_t length; uint32_t comp_mask; };
struct ibv_exp_clock_info { uint64_t cycles, nsec, frac, mask; uint32_t shift, mult, comp_mask; };
struct ibv_exp_values { uint32_t comp_mask; uint64_t hwclock_ns, hwclock; LATER(struct ibv_exp_clock_info clock_info); };
struct ibv_exp_port_attr { struct ibv_port_attr port_attr; uint32_t comp_mask, mask1; };
struct ibv_exp_gid_attr { uint32_t comp_mask, type; union ibv_gid gid; };
struct ibv_exp_cq_init_attr { uint32_t comp_mask, flags; struct ibv_exp_res_domain *res_domain; LATER(char later[8]); };
struct ibv_exp_cq_attr { uint32_t comp_mask; struct { uint16_t cq_count, cq_period; } moderation; uint32_t cq_cap_flags; };
struct ibv_exp_qp_attr { struct ibv_qp_attr standard; uint64_t dct_key; uint32_t comp_mask; LATER(char later[20]); };
struct ibv_exp_flow { struct ibv_context *context; uint32_t handle; };

struct ibv_exp_qp_init_attr {
	void *qp_context;
	struct ibv_cq *send_cq, *recv_cq;
	struct ibv_srq *srq;
	struct ibv_qp_cap cap;
	uint32_t qp_type, sq_sig_all, comp_mask;
	struct ibv_pd *pd;
	struct ibv_xrcd *xrcd;
	uint32_t exp_create_flags, max_inl_recv, qp_group[4], max_atomic_arg, max_inl_send_klms;
	struct ibv_exp_res_domain *res_domain;
	uint64_t after[2];
	LATER(char later[16]);
};

struct ibv_exp_reg_mr_in {
	struct ibv_pd *pd;
	void *addr;
	size_t length;
	uint64_t exp_access;
	uint32_t comp_mask, create_flags;
	LATER(struct ibv_exp_dm *dm);
};

struct ibv_exp_create_srq_attr {
	struct ibv_srq_init_attr base;
	uint32_t srq_type;
	struct ibv_pd *pd;
	uint32_t comp_mask;
	struct ibv_cq *cq;
	struct ibv_xrcd *xrcd;
};

struct ibv_exp_send_wr {
	uint64_t wr_id;
	struct ibv_exp_send_wr *next;
	struct ibv_sge *sg_list;
	uint32_t num_sge, exp_opcode, reserved;
	union { uint32_t imm_data; } ex;
	__typeof__(((struct ibv_send_wr *)0)->wr) wr;
	uint32_t xrc_remote_srq_num;
	uint64_t before[15], exp_send_flags;
	uint32_t comp_mask;
	union {
		struct { uint32_t log_arg_sz; uint64_t remote_addr; uint32_t rkey; uint64_t wr_data[4]; } masked_atomics;
		uint64_t longest[9];
	} ext_op;
};

struct ibv_exp_wc {
	uint64_t wr_id;
	uint32_t status, exp_opcode, vendor_err, byte_len, imm_data, qp_num, src_qp, reserved, rest[2];
	uint64_t timestamp;
	void *qp, *srq, *dct;
	uint64_t exp_wc_flags;
	LATER(char later[16]);
};

struct ibv_exp_flow_attr {
	uint32_t type;
	uint16_t size, priority;
	uint8_t num_of_specs, port;
	uint32_t flags;
	uint64_t reserved;
};

#define SIZES(tag, smallest, largest) \
	_Static_assert(sizeof(struct ibv_exp_##tag) == (MLNX_OFED == 31 ? smallest : largest), #tag)
SIZES(device_attr, 424, 600); SIZES(qp_init_attr, 136, 152); SIZES(qp_attr, 152, 168); SIZES(send_wr, 288, 288);
SIZES(wc, 88, 104); SIZES(reg_mr_in, 40, 48); SIZES(cq_init_attr, 16, 24); SIZES(port_attr, 56, 56);

struct ibv_device **ibv_exp_get_device_list(int *);
int ibv_query_device(struct ibv_context *, struct ibv_device_attr *);
struct ibv_comp_channel *ibv_create_comp_channel(struct ibv_context *);
int ibv_destroy_comp_channel(struct ibv_comp_channel *);
int ibv_get_cq_event(struct ibv_comp_channel *, struct ibv_cq **, void **);
void ibv_ack_cq_events(struct ibv_cq *, unsigned);
int ibv_resize_cq(struct ibv_cq *, int);
struct ibv_ah *ibv_create_ah(struct ibv_pd *, struct ibv_ah_attr *);
int ibv_destroy_ah(struct ibv_ah *);

/* All that follows was inline, so it is compiled into the binary. */

enum { CONTEXT_MUTEX = 280, CONTEXT_ABI_COMPAT = CONTEXT_MUTEX + sizeof(pthread_mutex_t), CONTEXT_SIZE = CONTEXT_ABI_COMPAT + 8 };

static inline void *word_at(const void *base, ptrdiff_t offset)
{
	return *(void **)((uintptr_t)base + offset);
}

/* The function so many bytes before the end of the table, if there is one. */
static inline void *exp_slot(struct ibv_context *context, size_t back)
{
	char *end;

	if (word_at(context, CONTEXT_ABI_COMPAT) != (void *)-1 || !((uintptr_t)word_at(context, -16) >> 62 & 1))
		return NULL;
	end = (char *)((uintptr_t)context - ((size_t)word_at(context, -8) - CONTEXT_SIZE));
	return (size_t)word_at(end, -8) >= back ? word_at(end, -back) : NULL;
}

/* Calls a slot with the arguments that follow, or fails with `otherwise`. */
#define CALL_SLOT(context, back, otherwise, ...) ({ \
	__typeof__(otherwise) (*slot_)() = exp_slot(context, back); \
	slot_ ? slot_(__VA_ARGS__) : (errno = ENOSYS, otherwise); })

#define ibv_exp_query_device(context, attr) CALL_SLOT(context, 32, ENOSYS, context, attr)
#define ibv_exp_query_port(context, port, attr) CALL_SLOT(context, 72, ENOSYS, context, port, attr)
#define ibv_exp_query_gid_attr(context, port, index, attr) CALL_SLOT(context, 496, ENOSYS, context, port, index, attr)
#define ibv_exp_modify_qp(qp, attr, mask) CALL_SLOT((qp)->context, 152, ENOSYS, qp, attr, (uint64_t)(mask))
#define ibv_exp_reg_mr(in) CALL_SLOT(word_at((in)->pd, 0), 232, (struct ibv_mr *)0, in)
#define ibv_exp_modify_cq(cq, attr, mask) CALL_SLOT((cq)->context, 120, ENOSYS, cq, attr, mask)
#define ibv_exp_post_send(qp, wr, bad) CALL_SLOT((qp)->context, 248, -ENOSYS, qp, wr, bad)
#define ibv_exp_poll_cq(cq, count, wc, size) CALL_SLOT((cq)->context, 200, -ENOSYS, cq, count, wc, (uint32_t)(size))
#define ibv_exp_create_flow(qp, attr) CALL_SLOT((qp)->context, 88, (struct ibv_exp_flow *)0, qp, attr)
#define ibv_exp_destroy_flow(flow) CALL_SLOT((flow)->context, 104, -ENOSYS, flow)
#define ibv_exp_setenv(context, name, value, overwrite) CALL_SLOT(context, 400, -1, context, name, value, overwrite)
#define ibv_exp_use_priv_env(context) CALL_SLOT(context, 408, -1, context)
#define ibv_exp_query_values(context, wanted, values) CALL_SLOT(context, 216, -ENOSYS, context, wanted, values)
#define ibv_exp_create_res_domain(context, attr) CALL_SLOT(context, 424, (struct ibv_exp_res_domain *)0, context, attr)
#define ibv_exp_destroy_res_domain(context, domain, attr) CALL_SLOT(context, 416, ENOSYS, context, domain, attr)
#define ibv_exp_create_srq(context, attr) CALL_SLOT(context, 632, (struct ibv_srq *)0, context, attr)
#define ibv_exp_alloc_dm(context, attr) CALL_SLOT(context, 664, (struct ibv_exp_dm *)0, context, attr)
#define ibv_exp_free_dm(dm) CALL_SLOT((dm)->context, 656, ENOSYS, dm)
#define ibv_exp_memcpy_dm(dm, attr) CALL_SLOT((dm)->context, 648, ENOSYS, dm, attr)

static inline void *ibv_exp_get_provider_func(struct ibv_context *context, int name)
{
	void *functions[] = {
		exp_slot(context, 248), exp_slot(context, 200), context->ops.post_send, context->ops.poll_cq, context->ops.post_recv,
	};

	return functions[name];
}

/* A QP that needs nothing experimental never reaches the slot. */
static inline struct ibv_qp *ibv_exp_create_qp(struct ibv_context *context, struct ibv_exp_qp_init_attr *attr)
{
	if (attr && attr->comp_mask == IBV_EXP_QP_INIT_ATTR_PD)
		return ibv_create_qp(attr->pd, (void *)attr);
	return CALL_SLOT(context, 16, (struct ibv_qp *)0, context, attr);
}

/* The slot is the provider's part alone. The binary holds the context's mutex, and does the rest. */
static inline struct ibv_cq *ibv_exp_create_cq(struct ibv_context *context, int entries, void *cq_context,
					       struct ibv_comp_channel *channel, int vector, struct ibv_exp_cq_init_attr *attr)
{
	pthread_mutex_t *mutex = (void *)((char *)context + CONTEXT_MUTEX);
	struct whole_cq {
		void *context, *channel, *cq_context;
		uint32_t handle, entries;
		pthread_mutex_t mutex;
		pthread_cond_t acknowledged;
		uint32_t events[2];
	} *cq;

	pthread_mutex_lock(mutex);
	cq = CALL_SLOT(context, 208, (struct whole_cq *)0, context, entries, channel, vector, attr);
	if (cq) {
		*cq = (struct whole_cq){ context, channel, cq_context, cq->handle, cq->entries,
					 PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, { 0, 0 } };
		if (channel)
			channel->refcnt++;
	}
	pthread_mutex_unlock(mutex);
	return (struct ibv_cq *)cq;
}

/* Standard verbs, in the slots before the context and in its `ops`. */
#define ibv_open_xrcd(context, attr) ((struct ibv_xrcd *(*)())word_at(context, -32))(context, attr)
#define ibv_close_xrcd(xrcd) ((int (*)())word_at(word_at(xrcd, 0), -24))(xrcd)
#define ibv_get_srq_num(srq, number) ((int (*)())word_at((srq)->context, -48))(srq, number)
#define ibv_req_notify_cq(cq, solicited) ((int (*)())(cq)->context->ops.slots_12[0])(cq, solicited)

#endif
