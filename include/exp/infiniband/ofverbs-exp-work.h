/* Work requests and completions in MLNX_OFED's experimental verbs. Include <infiniband/verbs_exp.h>. */
#ifndef OFVERBS_EXP_WORK_H
#define OFVERBS_EXP_WORK_H

#pragma GCC system_header

/* The masked atomics are served, and so are the standard ones except BIND_MW. */
enum ibv_exp_wr_opcode {
	IBV_EXP_WR_RDMA_WRITE = IBV_WR_RDMA_WRITE,
	IBV_EXP_WR_RDMA_WRITE_WITH_IMM = IBV_WR_RDMA_WRITE_WITH_IMM,
	IBV_EXP_WR_SEND = IBV_WR_SEND,
	IBV_EXP_WR_SEND_WITH_IMM = IBV_WR_SEND_WITH_IMM,
	IBV_EXP_WR_RDMA_READ = IBV_WR_RDMA_READ,
	IBV_EXP_WR_ATOMIC_CMP_AND_SWP = IBV_WR_ATOMIC_CMP_AND_SWP,
	IBV_EXP_WR_ATOMIC_FETCH_AND_ADD = IBV_WR_ATOMIC_FETCH_AND_ADD,
	IBV_EXP_WR_LOCAL_INV = IBV_WR_LOCAL_INV,
	IBV_EXP_WR_BIND_MW = IBV_WR_BIND_MW,
	IBV_EXP_WR_SEND_WITH_INV = IBV_WR_SEND_WITH_INV,
	IBV_EXP_WR_TSO = 79,
	IBV_EXP_WR_SEND_ENABLE = 96,
	IBV_EXP_WR_RECV_ENABLE,
	IBV_EXP_WR_CQE_WAIT,
	IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP,
	IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD,
	IBV_EXP_WR_NOP,
	IBV_EXP_WR_UMR_FILL,
	IBV_EXP_WR_UMR_INVALIDATE
};

enum ibv_exp_send_flags {
	IBV_EXP_SEND_FENCE = IBV_SEND_FENCE,
	IBV_EXP_SEND_SIGNALED = IBV_SEND_SIGNALED,
	IBV_EXP_SEND_SOLICITED = IBV_SEND_SOLICITED,
	IBV_EXP_SEND_INLINE = IBV_SEND_INLINE,
	IBV_EXP_SEND_IP_CSUM = 1ULL << 32,
	IBV_EXP_SEND_WITH_CALC = 1ULL << 33,
	IBV_EXP_SEND_WAIT_EN_LAST = 1ULL << 34,
	IBV_EXP_SEND_EXT_ATOMIC_INLINE = 1ULL << 35
};

struct ibv_exp_mw_bind_info {
	struct ibv_mr *mr;
	uint64_t addr, length, exp_mw_access_flags;
};

/* Above 8 bytes, each member of these two holds the address of its operand. */
struct ibv_exp_cmp_swap {
	uint64_t compare_mask, compare_val, swap_val, swap_mask;
};

struct ibv_exp_fetch_add {
	uint64_t add_val, field_boundary;
};

/* Calculations on the adapter are not served. */
enum ibv_exp_calc_op {
	IBV_EXP_CALC_OP_ADD,
	IBV_EXP_CALC_OP_MAXLOC,
	IBV_EXP_CALC_OP_BAND,
	IBV_EXP_CALC_OP_BXOR,
	IBV_EXP_CALC_OP_BOR,
	IBV_EXP_CALC_OP_NUMBER
};

enum ibv_exp_calc_data_type {
	IBV_EXP_CALC_DATA_TYPE_INT,
	IBV_EXP_CALC_DATA_TYPE_UINT,
	IBV_EXP_CALC_DATA_TYPE_FLOAT,
	IBV_EXP_CALC_DATA_TYPE_NUMBER
};

enum ibv_exp_calc_data_size {
	IBV_EXP_CALC_DATA_SIZE_64_BIT,
	IBV_EXP_CALC_DATA_SIZE_NUMBER
};

enum ibv_exp_send_wr_comp_mask { IBV_EXP_SEND_WR_ATTR_RESERVED = 1 };

struct ibv_exp_send_wr {
	uint64_t wr_id;
	struct ibv_exp_send_wr *next;
	struct ibv_sge *sg_list;
	int num_sge;
	enum ibv_exp_wr_opcode exp_opcode;
	int reserved;
	union {
		uint32_t imm_data, invalidate_rkey;
	} ex;
	__typeof__(((struct ibv_send_wr *)0)->wr) wr;
	__extension__ union {
		__typeof__(((struct ibv_send_wr *)0)->qp_type) qp_type;
		uint32_t xrc_remote_srq_num;
	};
	/* These three are the operands of requests that are not served. */
	union {
		__typeof__(((struct ibv_send_wr *)0)->wr.rdma) rdma;
		__typeof__(((struct ibv_send_wr *)0)->wr.atomic) atomic;
		struct {
			struct ibv_cq *cq;
			int32_t cq_count;
		} cqe_wait;
		struct {
			struct ibv_qp *qp;
			int32_t wqe_count;
		} wqe_enable;
	} task;
	union {
		struct {
			enum ibv_exp_calc_op calc_op;
			enum ibv_exp_calc_data_type data_type;
			enum ibv_exp_calc_data_size data_size;
		} calc;
	} op;
	struct {
		struct ibv_ah *ah;
		uint64_t dct_access_key;
		uint32_t dct_number;
	} dc;
	__extension__ union {
		struct {
			struct ibv_mw *mw;
			uint32_t rkey;
			struct ibv_exp_mw_bind_info bind_info;
		} bind_mw;
		__typeof__(((struct ibv_send_wr *)0)->tso) tso;
	};
	uint64_t exp_send_flags;
	uint32_t comp_mask;
	union {
		/* It is not served. */
		struct {
			uint32_t umr_type;
			struct ibv_exp_mkey_list_container *memory_objects;
			uint64_t exp_access;
			struct ibv_mr *modified_mr;
			uint64_t base_addr;
			uint32_t num_mrs;
			union {
				struct ibv_exp_mem_region *mem_reg_list;
				struct {
					struct ibv_exp_mem_repeat_block *mem_repeat_block_list;
					size_t *repeat_count;
					uint32_t stride_dim;
				} rb;
			} mem_list;
		} umr;
		struct {
			uint32_t log_arg_sz;
			uint64_t remote_addr;
			uint32_t rkey;
			union {
				struct {
					union {
						struct ibv_exp_cmp_swap cmp_swap;
						struct ibv_exp_fetch_add fetch_add;
					} op;
				} inline_data;
			} wr_data;
		} masked_atomics;
	} ext_op;
};

enum ibv_exp_wc_opcode {
	IBV_EXP_WC_SEND = IBV_WC_SEND,
	IBV_EXP_WC_RDMA_WRITE = IBV_WC_RDMA_WRITE,
	IBV_EXP_WC_RDMA_READ = IBV_WC_RDMA_READ,
	IBV_EXP_WC_COMP_SWAP = IBV_WC_COMP_SWAP,
	IBV_EXP_WC_FETCH_ADD = IBV_WC_FETCH_ADD,
	IBV_EXP_WC_BIND_MW = IBV_WC_BIND_MW,
	IBV_EXP_WC_LOCAL_INV = IBV_WC_LOCAL_INV,
	IBV_EXP_WC_MASKED_COMP_SWAP = 9,
	IBV_EXP_WC_MASKED_FETCH_ADD,
	IBV_EXP_WC_TSO,
	IBV_EXP_WC_UMR = 0x100,
	IBV_EXP_WC_RECV = IBV_WC_RECV,
	IBV_EXP_WC_RECV_RDMA_WITH_IMM = IBV_WC_RECV_RDMA_WITH_IMM,
	IBV_EXP_WC_TM_ADD = 192,
	IBV_EXP_WC_TM_DEL,
	IBV_EXP_WC_TM_SYNC,
	IBV_EXP_WC_TM_RECV,
	IBV_EXP_WC_TM_NO_TAG,
	IBV_EXP_WC_RECV_NOP
};

/* Of those from bit 32 on, only WITH_TIMESTAMP is ever set. */
enum ibv_exp_wc_flags {
	IBV_EXP_WC_GRH = IBV_WC_GRH,
	IBV_EXP_WC_WITH_IMM = IBV_WC_WITH_IMM,
	IBV_EXP_WC_WITH_INV = IBV_WC_WITH_INV,
	IBV_EXP_WC_WITH_SL = 1ULL << 36,
	IBV_EXP_WC_WITH_SLID = 1ULL << 37,
	IBV_EXP_WC_WITH_TIMESTAMP = 1ULL << 38,
	IBV_EXP_WC_QP = 1ULL << 39,
	IBV_EXP_WC_SRQ = 1ULL << 40,
	IBV_EXP_WC_DCT = 1ULL << 41,
	IBV_EXP_WC_RX_IP_CSUM_OK = 1ULL << 42,
	IBV_EXP_WC_RX_TCP_UDP_CSUM_OK = 1ULL << 43,
	IBV_EXP_WC_RX_IPV4_PACKET = 1ULL << 44,
	IBV_EXP_WC_RX_IPV6_PACKET = 1ULL << 45,
	IBV_EXP_WC_RX_TUNNEL_PACKET = 1ULL << 46,
	IBV_EXP_WC_RX_OUTER_IP_CSUM_OK = 1ULL << 47,
	IBV_EXP_WC_RX_OUTER_TCP_UDP_CSUM_OK = 1ULL << 48,
	IBV_EXP_WC_RX_OUTER_IPV4_PACKET = 1ULL << 49,
	IBV_EXP_WC_RX_OUTER_IPV6_PACKET = 1ULL << 50,
	IBV_EXP_WC_TM_SYNC_REQ = 1ULL << 51,
	IBV_EXP_WC_TM_DEL_FAILED = 1ULL << 52,
	IBV_EXP_WC_TM_MATCH = 1ULL << 53,
	IBV_EXP_WC_TM_DATA_VALID = 1ULL << 54,
	IBV_EXP_WC_TM_RNDV_INCOMPLETE = 1ULL << 55,
	IBV_EXP_WC_MP_WR_MORE_IN_MSG = 1ULL << 56,
	IBV_EXP_WC_MP_WR_CONSUMED = 1ULL << 57
};

struct ibv_exp_wc {
	uint64_t wr_id;
	enum ibv_wc_status status;
	enum ibv_exp_wc_opcode exp_opcode;
	uint32_t vendor_err;
	__extension__ union {
		uint32_t byte_len;
		/* Receives of several packets are not served. */
		struct {
			uint16_t strides_offset, byte_len;
		} mp_wr;
	};
	uint32_t imm_data, qp_num, src_qp;
	int reserved;
	uint16_t pkey_index, slid;
	uint8_t sl, dlid_path_bits;
	uint64_t timestamp;
	/* These three are NULL. */
	struct ibv_qp *qp;
	struct ibv_srq *srq;
	struct ibv_exp_dct *dct;
	uint64_t exp_wc_flags;
	struct {
		uint64_t tag;
		uint32_t priv;
	} tm_info;
};

#endif
