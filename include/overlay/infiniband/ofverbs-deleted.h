/*
 * Names that OFED, libibverbs or an early rdma-core had in <infiniband/verbs.h>, and a later
 * rdma-core has deleted, each with its last value. Include <infiniband/verbs.h>.
 *
 * They are macros, since the system's header may be one that still has some of them in its enums.
 * Each has its enum's type, unless it is past that enum's range, where C++ allows no such constant.
 */
#ifndef OFVERBS_DELETED_H
#define OFVERBS_DELETED_H

#pragma GCC system_header

#define IBV_CQ_INIT_ATTR_MASK_RESERVED ((enum ibv_cq_init_attr_mask)(1 << 1))
#define IBV_CREATE_CQ_ATTR_RESERVED ((enum ibv_create_cq_attr_flags)(1 << 1))
#define IBV_FLOW_ATTR_FLAGS_ALLOW_LOOP_BACK ((enum ibv_flow_flags)(1 << 0))
#define IBV_PORT_VENDOR_CLASS ((enum ibv_port_cap_flags)(1 << 24))
#define IBV_QP_INIT_ATTR_RESERVED ((enum ibv_qp_init_attr_mask)(1 << 6))
#define IBV_REREG_MR_KEEP_VALID (1 << 3)

enum verbs_context_mask {
	VERBS_CONTEXT_XRCD = 1 << 0,
	VERBS_CONTEXT_SRQ = 1 << 1,
	VERBS_CONTEXT_QP = 1 << 2,
	VERBS_CONTEXT_CREATE_FLOW = 1 << 3,
	VERBS_CONTEXT_DESTROY_FLOW = 1 << 4,
	VERBS_CONTEXT_RESERVED = 1 << 5
};

#ifndef BEGIN_C_DECLS
#ifdef __cplusplus
#define BEGIN_C_DECLS extern "C" {
#define END_C_DECLS }
#else
#define BEGIN_C_DECLS
#define END_C_DECLS
#endif
#endif

#ifdef OFV_FOR_MLNX_OFED
#define IBV_EXP_LINK_LAYER_START 32
#define IBV_EXP_LINK_LAYER_SCIF 32
#define LEGACY_XRC_SRQ_HANDLE 0xffffffff
#define VERBS_CONTEXT_EXP ((uint64_t)1 << 62)
#define VERBS_MAX_ENV_VAL 4096

/* Many programs for rdma-core define this for themselves, so they must not get it. */
#ifndef container_of
#define container_of(member_address, type, member) ((type *)((uintptr_t)(member_address) - offsetof(type, member)))
#endif
#endif

#endif
