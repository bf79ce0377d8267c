/*
 * The names of the DC transport, which is not served. Many sources have a helper for it that they
 * never call. Include <infiniband/verbs_exp.h>.
 */
#ifndef OFVERBS_EXP_DC_H
#define OFVERBS_EXP_DC_H

#pragma GCC system_header

/* The overlay has it in enum ibv_qp_type. */
#ifndef OFV_FOR_MLNX_OFED
#define IBV_EXP_QPT_DC_INI ((enum ibv_qp_type)32)
#endif

enum ibv_exp_dct_init_attr_comp_mask { IBV_EXP_DCT_INIT_ATTR_RESERVED = 1 };
enum ibv_exp_dct_attr_comp_mask { IBV_EXP_DCT_ATTR_RESERVED = 1 };
enum ibv_exp_arm_attr_comp_mask { IBV_EXP_ARM_ATTR_RESERVED = 1 };

enum ibv_exp_dct_create_flags {
	IBV_EXP_DCT_OOO_RW_DATA_PLACEMENT = 1 << 0,
	IBV_EXP_DCT_CREATE_FLAGS_MASK = 1
};

enum {
	IBV_EXP_DCT_STATE_ACTIVE,
	IBV_EXP_DCT_STATE_DRAINING,
	IBV_EXP_DCT_STATE_DRAINED
};

struct ibv_exp_dct {
	struct ibv_context *context;
	uint32_t handle, dct_num;
	struct ibv_pd *pd;
	struct ibv_srq *srq;
	struct ibv_cq *cq;
	pthread_mutex_t mutex;
	pthread_cond_t cond;
	uint32_t events_completed;
};

/* What a target is created with, and a query gives back. */
#define OFV_EXP_DCT_SETTINGS \
	uint64_t dc_key; \
	uint8_t port; \
	uint32_t access_flags; \
	uint8_t min_rnr_timer, tclass; \
	uint32_t flow_label; \
	enum ibv_mtu mtu; \
	uint8_t pkey_index, gid_index, hop_limit

struct ibv_exp_dct_init_attr {
	struct ibv_pd *pd;
	struct ibv_cq *cq;
	struct ibv_srq *srq;
	OFV_EXP_DCT_SETTINGS;
	uint32_t inline_size, create_flags, comp_mask;
};

struct ibv_exp_dct_attr {
	OFV_EXP_DCT_SETTINGS;
	uint32_t key_violations;
	uint8_t state;
	struct ibv_srq *srq;
	struct ibv_cq *cq;
	struct ibv_pd *pd;
	uint32_t comp_mask;
};

#undef OFV_EXP_DCT_SETTINGS

struct ibv_exp_arm_attr {
	uint32_t comp_mask;
};

static __inline__ struct ibv_exp_dct *ibv_exp_create_dct(struct ibv_context *context __attribute__((__unused__)),
							 struct ibv_exp_dct_init_attr *attr __attribute__((__unused__)))
{
	errno = ENOSYS;
	return NULL;
}

static __inline__ int ibv_exp_destroy_dct(struct ibv_exp_dct *dct __attribute__((__unused__)))
{
	return errno = ENOSYS;
}

static __inline__ int ibv_exp_query_dct(struct ibv_exp_dct *dct __attribute__((__unused__)),
					struct ibv_exp_dct_attr *attr __attribute__((__unused__)))
{
	return errno = ENOSYS;
}

static __inline__ int ibv_exp_arm_dct(struct ibv_exp_dct *dct __attribute__((__unused__)),
				      struct ibv_exp_arm_attr *attr __attribute__((__unused__)))
{
	return errno = ENOSYS;
}

#endif
