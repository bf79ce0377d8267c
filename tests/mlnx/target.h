/* A connected QP for masked atomics, and requests whose completions are known in advance. */
#ifndef TARGET_H
#define TARGET_H

#include "atomics.h"

/* A QP, and memory at its other end. The adapter wants an operand aligned to its size. */
struct target {
	struct node *node;
	struct ibv_qp *qp;
	uint32_t room, receiver;
	uint64_t *memory, *reply;
	struct ibv_sge sge;
};

static inline uint64_t *aligned(char *memory)
{
	return (uint64_t *)(((uintptr_t)memory + 31) & -32UL);
}

/* An RC QP is connected to itself, and an XRC sender to a receive QP. */
static inline struct target target_on(struct node *node, struct ibv_exp_qp_init_attr *attr)
{
	struct target target = { .node = node, .qp = exp_qp(node->context, attr) };

	target.room = attr->cap.max_send_wr;
	if (target.qp->qp_type != IBV_QPT_RC)
		connect_rcv(node, target.receiver = rcv_qp(node), target.qp->qp_num & 0xffffff);
	exp_connect(target.qp, target.receiver ?: target.qp->qp_num, IBV_QPS_RTS);
	target.memory = aligned(node->window);
	target.reply = aligned(node->outbox);
	target.sge = sge_of(node, target.reply, 32);
	return target;
}

/* Takes both ends through RESET, and connects them again. */
static inline void target_reset(struct target *target)
{
	OK(move_qp(target->qp, IBV_QPS_RESET, 0));
	if (target->receiver) {
		OK(move_rcv(target->node, target->receiver, IBV_QPS_RESET, 0));
		connect_rcv(target->node, target->receiver, target->qp->qp_num & 0xffffff);
	}
	exp_connect(target->qp, target->receiver ?: target->qp->qp_num, IBV_QPS_RTS);
}

static inline void target_destroy(struct target *target)
{
	OK(ibv_destroy_qp(target->qp));
	if (target->receiver)
		OK(ibv_unreg_xrc_rcv_qp(target->node->domain, target->receiver));
}

/* Closes its node too, which must have no send completion left. */
static inline void target_close(struct target *target)
{
	struct ibv_wc wc;

	CHECK_EQ(ibv_poll_cq(target->node->send_cq, 1, &wc), 0);
	target_destroy(target);
	node_close(target->node);
}

static inline void aim(struct ibv_exp_send_wr *wr, struct target *target, int opcode, int size, operands_t operands)
{
	masked_request(wr, opcode, size, operands, &target->sge, (uintptr_t)target->memory, target->node->mr->rkey);
	wr->xrc_remote_srq_num = target->node->srq->xrc_srq_num;
}

/* The kinds of request, the masked ones first, with the opcode and the size that MLNX_OFED gave their completions. */
enum { MASKED_KINDS = 8, KINDS = 12 };
static const struct kind {
	int request, completion, size;
} kinds[KINDS] = {
	{ SWAP, IBV_EXP_WC_MASKED_COMP_SWAP, 4 }, { ADD, IBV_EXP_WC_MASKED_FETCH_ADD, 8 },
	{ SWAP, IBV_EXP_WC_MASKED_COMP_SWAP, 16 }, { ADD, IBV_EXP_WC_MASKED_FETCH_ADD, 32 },
	{ ADD, IBV_EXP_WC_MASKED_FETCH_ADD, 4 }, { SWAP, IBV_EXP_WC_MASKED_COMP_SWAP, 8 },
	{ ADD, IBV_EXP_WC_MASKED_FETCH_ADD, 16 }, { SWAP, IBV_EXP_WC_MASKED_COMP_SWAP, 32 },
	{ IBV_EXP_WR_RDMA_WRITE, IBV_EXP_WC_RDMA_WRITE, 0 }, { IBV_EXP_WR_RDMA_READ, IBV_EXP_WC_RDMA_READ, 32 },
	{ IBV_EXP_WR_ATOMIC_CMP_AND_SWP, IBV_EXP_WC_COMP_SWAP, 8 }, { IBV_EXP_WR_ATOMIC_FETCH_AND_ADD, IBV_EXP_WC_FETCH_ADD, 8 },
};

/* A signalled request with this wr_id, from which its kind follows. */
static inline void numbered_request(struct ibv_exp_send_wr *wr, struct target *target, uint64_t number)
{
	static operands_t zeros;
	const struct kind *kind = &kinds[number % KINDS];

	if (number % KINDS < MASKED_KINDS) {
		aim(wr, target, kind->request, kind->size, zeros);
	} else {
		exp_request(wr, kind->request, &target->sge, target->node->srq->xrc_srq_num);
		wr->wr.atomic.remote_addr = (uintptr_t)target->memory;
		wr->wr.atomic.rkey = wr->wr.rdma.rkey = target->node->mr->rkey;
	}
	wr->wr_id = number;
}

static inline void post_numbered(struct target *target, uint64_t number, int is_signalled)
{
	struct ibv_exp_send_wr wr, *bad;

	numbered_request(&wr, target, number);
	if (!is_signalled)
		wr.exp_send_flags ^= IBV_EXP_SEND_SIGNALED;
	OK(ibv_exp_post_send(target->qp, &wr, &bad));
}

static inline void expect_numbered(const struct ibv_wc *wc, const struct target *target, uint64_t number)
{
	const struct kind *kind = &kinds[number % KINDS];

	OK(wc->status);
	CHECK_EQ(wc->wr_id, number);
	CHECK_EQ(wc->opcode, kind->completion);
	/* A write's completion has no size. */
	if (kind->size)
		CHECK_EQ(wc->byte_len, kind->size);
	CHECK_EQ(wc->qp_num, target->qp->qp_num);
	CHECK_EQ(wc->wc_flags, 0);
}

#endif
