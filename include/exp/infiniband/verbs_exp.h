/*
 * MLNX_OFED's everyday experimental verbs, with its names and the layouts of its release 4.9.
 * See ofv_exp_create_qp(3).
 *
 * The flags and capabilities of features that are not served have their names too, so that sources
 * compile which test for a feature at run time. Using such a flag gives ENOSYS.
 */
#include <infiniband/verbs.h>

#ifndef OFVERBS_VERBS_EXP_H
#define OFVERBS_VERBS_EXP_H

/* Its enums have values of 64 bits, which ISO C does not allow. */
#pragma GCC system_header

#ifdef OFV_OVERLAY_IS_OFF
#error "ofverbs: the system's verbs.h was included first; put the overlay's directory before it"
#endif

/* MLNX_OFED's header brought these in, and sources rely on that. */
#include <stdio.h>
#include <stdlib.h>

/* Experimental opcodes and flags start here, above the standard ones. */
enum ibv_exp_start_values {
	IBV_EXP_START_ENUM = 64,
	IBV_EXP_START_FLAG_LOC = 32,
	IBV_EXP_START_FLAG = 1ULL << 32
};

#include <infiniband/ofverbs-exp-query.h>
#include <infiniband/ofverbs-exp-objects.h>
#include <infiniband/ofverbs-exp-work.h>
#include <infiniband/ofverbs-exp-flow.h>
#include <infiniband/ofverbs-exp-unserved.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Both names bind to the ofv_ symbol. */
#define OFV_EXP_VERB(result, name, parameters) \
	result ofv_exp_##name parameters; \
	result ibv_exp_##name parameters __asm__("ofv_exp_" #name)

OFV_EXP_VERB(struct ibv_device **, get_device_list, (int *));
OFV_EXP_VERB(int, query_device, (struct ibv_context *, struct ibv_exp_device_attr *));
OFV_EXP_VERB(int, query_port, (struct ibv_context *, uint8_t, struct ibv_exp_port_attr *));
OFV_EXP_VERB(int, query_gid_attr, (struct ibv_context *, uint8_t, unsigned int, struct ibv_exp_gid_attr *));
OFV_EXP_VERB(int, query_values, (struct ibv_context *, int, struct ibv_exp_values *));
OFV_EXP_VERB(struct ibv_qp *, create_qp, (struct ibv_context *, struct ibv_exp_qp_init_attr *));
OFV_EXP_VERB(int, modify_qp, (struct ibv_qp *, struct ibv_exp_qp_attr *, uint64_t));
OFV_EXP_VERB(struct ibv_srq *, create_srq, (struct ibv_context *, struct ibv_exp_create_srq_attr *));
OFV_EXP_VERB(struct ibv_mr *, reg_mr, (struct ibv_exp_reg_mr_in *));
OFV_EXP_VERB(struct ibv_exp_dm *, alloc_dm, (struct ibv_context *, struct ibv_exp_alloc_dm_attr *));
OFV_EXP_VERB(int, free_dm, (struct ibv_exp_dm *));
OFV_EXP_VERB(int, memcpy_dm, (struct ibv_exp_dm *, struct ibv_exp_memcpy_dm_attr *));
OFV_EXP_VERB(struct ibv_cq *, create_cq,
	     (struct ibv_context *, int, void *, struct ibv_comp_channel *, int, struct ibv_exp_cq_init_attr *));
OFV_EXP_VERB(int, modify_cq, (struct ibv_cq *, struct ibv_exp_cq_attr *, int));
OFV_EXP_VERB(struct ibv_exp_res_domain *, create_res_domain, (struct ibv_context *, struct ibv_exp_res_domain_init_attr *));
OFV_EXP_VERB(int, destroy_res_domain,
	     (struct ibv_context *, struct ibv_exp_res_domain *, struct ibv_exp_destroy_res_domain_attr *));
OFV_EXP_VERB(int, post_send, (struct ibv_qp *, struct ibv_exp_send_wr *, struct ibv_exp_send_wr **));
OFV_EXP_VERB(int, poll_cq, (struct ibv_cq *, int, struct ibv_exp_wc *, uint32_t));
OFV_EXP_VERB(struct ibv_exp_flow *, create_flow, (struct ibv_qp *, struct ibv_exp_flow_attr *));
OFV_EXP_VERB(int, destroy_flow, (struct ibv_exp_flow *));
OFV_EXP_VERB(int, setenv, (struct ibv_context *, const char *, const char *, int));
OFV_EXP_VERB(int, use_priv_env, (struct ibv_context *));

#undef OFV_EXP_VERB

/* These standard verbs end an allocated region and a CQ with timestamps, in any link order. */
int ofv_dereg_mr(struct ibv_mr *);
int ofv_destroy_cq(struct ibv_cq *);
int ibv_dereg_mr(struct ibv_mr *) __asm__("ofv_dereg_mr");
int ibv_destroy_cq(struct ibv_cq *) __asm__("ofv_destroy_cq");

enum ibv_exp_func_name {
	IBV_EXP_POST_SEND_FUNC,
	IBV_EXP_POLL_CQ_FUNC,
	IBV_POST_SEND_FUNC,
	IBV_POLL_CQ_FUNC,
	IBV_POST_RECV_FUNC
};

typedef __typeof__(ofv_exp_post_send) *drv_exp_post_send_func;
typedef __typeof__(ofv_exp_poll_cq) *drv_exp_poll_cq_func;
typedef __typeof__(ibv_post_send) *drv_post_send_func;
typedef __typeof__(ibv_poll_cq) *drv_poll_cq_func;
typedef __typeof__(ibv_post_recv) *drv_post_recv_func;

/* The standard verbs look at the context on each call, so they suit an XRC QP that is made later. */
static __inline__ void *ibv_exp_get_provider_func(struct ibv_context *context __attribute__((__unused__)),
						  enum ibv_exp_func_name name)
{
	switch (name) {
	case IBV_EXP_POST_SEND_FUNC:
		return (void *)ofv_exp_post_send;
	case IBV_EXP_POLL_CQ_FUNC:
		return (void *)ofv_exp_poll_cq;
	case IBV_POST_SEND_FUNC:
		return (void *)ibv_post_send;
	case IBV_POLL_CQ_FUNC:
		return (void *)ibv_poll_cq;
	case IBV_POST_RECV_FUNC:
		return (void *)ibv_post_recv;
	}
	errno = ENOSYS;
	return NULL;
}

/* It is not served. Open MPI names it without a test at compile time, and does without at run time. */
static __inline__ struct ibv_mr *ibv_exp_reg_shared_mr(struct ibv_exp_reg_shared_mr_in *in __attribute__((__unused__)))
{
	errno = ENOSYS;
	return NULL;
}

#ifdef __cplusplus
}
#endif

#endif
