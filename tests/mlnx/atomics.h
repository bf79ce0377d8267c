/* What the tests of masked atomics share. */
#ifndef ATOMICS_H
#define ATOMICS_H

#include "mlnx.h"

enum { SWAP = IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP, ADD = IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD };

/* The operands in the order of the request's struct. An addition has only the first two. */
enum { COMPARE_MASK, COMPARE_VALUE, SWAP_VALUE, SWAP_MASK, ADDEND = 0, BOUNDARY };
typedef uint64_t operands_t[4][4];

static inline struct ibv_exp_qp_init_attr *atomic_init_attr(struct node *node, int type, uint32_t requests, uint32_t size)
{
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, type, requests);

	attr->comp_mask |= IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG;
	attr->max_atomic_arg = size;
	return attr;
}

/* A signalled request. Above 8 bytes it points at the operands. */
static inline void masked_request(struct ibv_exp_send_wr *wr, int opcode, int size, operands_t operands,
				  struct ibv_sge *reply, uint64_t address, uint32_t rkey)
{
	uint64_t *fields = (uint64_t *)&wr->ext_op.masked_atomics.wr_data;

	exp_request(wr, opcode, reply, 0);
	wr->exp_send_flags |= IBV_EXP_SEND_EXT_ATOMIC_INLINE;
	wr->ext_op.masked_atomics.log_arg_sz = __builtin_ctz(size);
	wr->ext_op.masked_atomics.remote_addr = address;
	wr->ext_op.masked_atomics.rkey = rkey;
	for (int i = 0; i < (opcode == SWAP ? 4 : 2); i++)
		fields[i] = size > 8 ? (uintptr_t)operands[i] : operands[i][0];
}

/*
 * Whether the adapter and the installed rdma-core have masked atomics. Where they do not, this
 * checks that the QP refuses one, which is all that a test can then ask.
 */
static inline int has_masked_atomics(struct ibv_qp *qp)
{
	struct ibv_exp_device_attr *device = GUARDED(device_attr);
	struct ibv_exp_send_wr wr, *bad = NULL;

	device->comp_mask = IBV_EXP_DEVICE_ATTR_EXP_CAP_FLAGS;
	OK(ibv_exp_query_device(qp->context, device));
	if (device->exp_device_cap_flags & IBV_EXP_DEVICE_EXT_MASKED_ATOMICS)
		return 1;
	masked_request(&wr, ADD, 8, (operands_t){ { 1 } }, &(struct ibv_sge){ .length = 8 }, 0, 0);
	FAILS(ibv_exp_post_send(qp, &wr, &bad), ENOSYS);
	CHECK(bad == &wr);
	return 0;
}

#endif
