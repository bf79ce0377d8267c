/*
 * Features that are not served, but whose capabilities have names. A source that finds a capability
 * compiles its code for the feature, and then skips it at run time. Each verb here gives ENOSYS.
 * Include <infiniband/verbs_exp.h>.
 *
 * Work queues, interface families and erasure coding stay out. Sources probe for those by their own
 * names, and spead2 uses what it finds without asking the adapter.
 */
#ifndef OFVERBS_EXP_UNSERVED_H
#define OFVERBS_EXP_UNSERVED_H

#pragma GCC system_header

#define OFV_UNUSED __attribute__((__unused__))

/* Regions that are made of other regions: IBV_EXP_DEVICE_UMR. */

enum ibv_exp_umr_wr_type {
	IBV_EXP_UMR_MR_LIST,
	IBV_EXP_UMR_REPEAT,
	IBV_EXP_UMR_MR_LIST_FIXED_SIZE
};

enum ibv_exp_mr_create_flags {
	IBV_EXP_MR_SIGNATURE_EN = 1 << 0,
	IBV_EXP_MR_INDIRECT_KLMS = 1 << 1,
	IBV_EXP_MR_FIXED_BUFFER_SIZE = 1 << 2
};

enum ibv_exp_mkey_list_type { IBV_EXP_MKEY_LIST_TYPE_INDIRECT_MR };
enum ibv_exp_create_mr_in_comp_mask { IBV_EXP_CREATE_MR_IN_RESERVED = 1 };
enum ibv_exp_mkey_attr_comp_mask { IBV_EXP_MKEY_ATTR_RESERVED = 1 };
enum ibv_exp_alloc_mkey_list_comp_mask { IBV_EXP_MKEY_LIST_CONTAINER_RESERVED = 1 };

struct ibv_exp_mem_region {
	uint64_t base_addr;
	struct ibv_mr *mr;
	size_t length;
};

struct ibv_exp_mem_repeat_block {
	uint64_t base_addr;
	struct ibv_mr *mr;
	size_t *byte_count, *stride;
};

struct ibv_exp_mr_init_attr {
	uint32_t max_klm_list_size, create_flags;
	uint64_t exp_access_flags;
};

struct ibv_exp_create_mr_in {
	struct ibv_pd *pd;
	struct ibv_exp_mr_init_attr attr;
	uint32_t comp_mask;
};

struct ibv_exp_mkey_attr {
	uint32_t max_klm_list_size, comp_mask;
};

struct ibv_exp_mkey_list_container {
	uint32_t max_klm_list_size;
	struct ibv_context *context;
};

struct ibv_exp_mkey_list_container_attr {
	struct ibv_pd *pd;
	uint32_t mkey_list_type, max_klm_list_size, comp_mask;
};

static __inline__ struct ibv_mr *ibv_exp_create_mr(struct ibv_exp_create_mr_in *in OFV_UNUSED)
{
	errno = ENOSYS;
	return NULL;
}

static __inline__ int ibv_exp_query_mkey(struct ibv_mr *mr OFV_UNUSED, struct ibv_exp_mkey_attr *attr OFV_UNUSED)
{
	return errno = ENOSYS;
}

static __inline__ struct ibv_exp_mkey_list_container *
ibv_exp_alloc_mkey_list_memory(struct ibv_exp_mkey_list_container_attr *attr OFV_UNUSED)
{
	errno = ENOSYS;
	return NULL;
}

static __inline__ int ibv_exp_dealloc_mkey_list_memory(struct ibv_exp_mkey_list_container *list OFV_UNUSED)
{
	return errno = ENOSYS;
}

/* Paging on demand: IBV_EXP_DEVICE_ODP. */

enum ibv_exp_prefetch_attr_flags { IBV_EXP_PREFETCH_WRITE_ACCESS = 1 };
enum ibv_exp_prefetch_attr_comp_mask { IBV_EXP_PREFETCH_MR_RESERVED = 1 };

struct ibv_exp_prefetch_attr {
	uint32_t flags;
	void *addr;
	size_t length;
	uint32_t comp_mask;
};

static __inline__ int ibv_exp_prefetch_mr(struct ibv_mr *mr OFV_UNUSED, struct ibv_exp_prefetch_attr *attr OFV_UNUSED)
{
	return errno = ENOSYS;
}

/* Memory windows: IBV_EXP_DEVICE_MEM_WINDOW. */

enum ibv_exp_bind_mw_comp_mask { IBV_EXP_BIND_MW_RESERVED = 1 };

struct ibv_exp_mw_bind {
	struct ibv_qp *qp;
	struct ibv_mw *mw;
	uint64_t wr_id, exp_send_flags;
	struct ibv_exp_mw_bind_info bind_info;
	uint32_t comp_mask;
};

static __inline__ int ibv_exp_bind_mw(struct ibv_exp_mw_bind *request OFV_UNUSED)
{
	return errno = ENOSYS;
}

/* Requests for several QPs in one list: IBV_EXP_DEVICE_CROSS_CHANNEL. */

enum ibv_exp_task_type { IBV_EXP_TASK_SEND, IBV_EXP_TASK_RECV };
enum ibv_exp_task_comp_mask { IBV_EXP_TASK_RESERVED = 1 };

struct ibv_exp_task {
	enum ibv_exp_task_type task_type;
	struct {
		struct ibv_qp *qp;
		__extension__ union {
			struct ibv_exp_send_wr *send_wr;
			struct ibv_recv_wr *recv_wr;
		};
	} item;
	struct ibv_exp_task *next;
	uint32_t comp_mask;
};

static __inline__ int ibv_exp_post_task(struct ibv_context *context OFV_UNUSED, struct ibv_exp_task *first,
					struct ibv_exp_task **refused)
{
	if (refused)
		*refused = first;
	return errno = ENOSYS;
}

/* Tag matching: IBV_EXP_DEVICE_ATTR_TM_CAPS. */

enum ibv_exp_ops_wr_opcode { IBV_EXP_WR_TAG_ADD, IBV_EXP_WR_TAG_DEL, IBV_EXP_WR_TAG_SYNC };
enum ibv_exp_ops_flags { IBV_EXP_OPS_SIGNALED = 1 << 0, IBV_EXP_OPS_TM_SYNC = 1 << 1 };
enum ibv_exp_tmh_op { IBV_EXP_TMH_NO_TAG, IBV_EXP_TMH_RNDV, IBV_EXP_TMH_FIN, IBV_EXP_TMH_EAGER };

struct ibv_exp_tmh {
	uint8_t opcode, reserved[3];
	uint32_t app_ctx;
	uint64_t tag;
};

struct ibv_exp_tmh_rvh {
	uint64_t va;
	uint32_t rkey, len;
};

struct ibv_exp_tmh_ravh {
	uint32_t sl_dct, reserved;
	uint64_t dc_access_key;
};

struct ibv_exp_srq_dc_offload_params {
	uint16_t pkey_index;
	enum ibv_mtu path_mtu;
	uint8_t sl, max_rd_atomic, min_rnr_timer, timeout, retry_cnt, rnr_retry;
	uint64_t dct_key;
	uint32_t ooo_caps, comp_mask;
};

struct ibv_exp_ops_wr {
	uint64_t wr_id;
	struct ibv_exp_ops_wr *next;
	enum ibv_exp_ops_wr_opcode opcode;
	int flags;
	struct {
		uint32_t unexpected_cnt, handle;
		struct {
			uint64_t recv_wr_id;
			struct ibv_sge *sg_list;
			int num_sge;
			uint64_t tag, mask;
		} add;
	} tm;
};

static __inline__ int ibv_exp_post_srq_ops(struct ibv_srq *srq OFV_UNUSED, struct ibv_exp_ops_wr *first,
					   struct ibv_exp_ops_wr **refused)
{
	if (refused)
		*refused = first;
	return errno = ENOSYS;
}

/* Spreading received packets by a hash: IBV_EXP_DEVICE_ATTR_RX_HASH. */

enum ibv_exp_rx_hash_function_flags {
	IBV_EXP_RX_HASH_FUNC_TOEPLITZ = 1 << 0,
	IBV_EXP_RX_HASH_FUNC_XOR = 1 << 1
};

enum ibv_exp_rx_hash_fields {
	IBV_EXP_RX_HASH_SRC_IPV4 = 1 << 0,
	IBV_EXP_RX_HASH_DST_IPV4 = 1 << 1,
	IBV_EXP_RX_HASH_SRC_IPV6 = 1 << 2,
	IBV_EXP_RX_HASH_DST_IPV6 = 1 << 3,
	IBV_EXP_RX_HASH_SRC_PORT_TCP = 1 << 4,
	IBV_EXP_RX_HASH_DST_PORT_TCP = 1 << 5,
	IBV_EXP_RX_HASH_SRC_PORT_UDP = 1 << 6,
	IBV_EXP_RX_HASH_DST_PORT_UDP = 1 << 7
};

#define IBV_EXP_RX_HASH_INNER (1ULL << 31)

struct ibv_exp_rx_hash_conf {
	uint8_t rx_hash_function, rx_hash_key_len;
	uint8_t *rx_hash_key;
	uint64_t rx_hash_fields_mask;
	struct ibv_exp_rwq_ind_table *rwq_ind_tbl;
};

#undef OFV_UNUSED

#endif
