/* What the tests of the experimental verbs share. They build as binaries and through `ofv build --exp`. */
#ifndef MLNX_H
#define MLNX_H

#include "support.h"

#include <sys/mman.h>

#include <infiniband/verbs_exp.h>

/* Zeroed memory that ends where a page without access begins. */
static inline void *guarded(size_t size)
{
	size_t page = getpagesize(), room = (size + page - 1) / page * page;
	char *memory = mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	CHECK(memory != MAP_FAILED);
	OK(mprotect(memory + room, page, PROT_NONE));
	return memory + room - size;
}
#define GUARDED(tag) ((struct ibv_exp_##tag *)guarded(sizeof(struct ibv_exp_##tag)))

/* Runs the statement that follows with `bit` as each single bit of `type` outside `served`. */
#define FOR_OTHER_BITS(type, served) \
	for (type bit = 1; bit; bit <<= 1) \
		if (!(bit & (served)))

enum { QKEY = 0x1234 };

/* The kernel's test driver has no UD QPs. */
#define UD_IF_SIMULATED (have_simulator() ? IBV_QPT_UD : IBV_QPT_RC)

/* A slot of the standard verbs that lies so many bytes before the context, for a test to listen in on. */
#define SLOT_BEFORE(context, back) ((void **)((uintptr_t)(context) - (back)))

static inline struct ibv_exp_qp_init_attr *exp_init_attr(struct node *node, int type, uint32_t requests)
{
	struct ibv_exp_qp_init_attr *attr = GUARDED(qp_init_attr);

	attr->send_cq = node->send_cq;
	attr->recv_cq = node->recv_cq;
	attr->cap = (struct ibv_qp_cap){ requests, SLOTS, 1, 1, 64 };
	attr->qp_type = type;
	attr->comp_mask = IBV_EXP_QP_INIT_ATTR_PD | IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS;
	attr->pd = node->pd;
	return attr;
}

static inline struct ibv_qp *exp_qp(struct ibv_context *context, struct ibv_exp_qp_init_attr *attr)
{
	struct ibv_qp *qp = ibv_exp_create_qp(context, attr);

	CHECK(qp);
	return qp;
}

/* A transition's attributes. Its mask goes to `mask`. */
static inline struct ibv_exp_qp_attr *exp_transition(struct ibv_qp *qp, enum ibv_qp_state state, uint32_t peer, uint64_t *mask)
{
	struct ibv_exp_qp_attr *attr = GUARDED(qp_attr);
	struct ibv_qp_attr standard;

	*mask = prepare(&standard, qp->context, state, peer);
	memcpy(attr, &standard, offsetof(struct ibv_exp_qp_attr, dct_key));
	attr->dct_key = -1;
	return attr;
}

static inline void exp_connect(struct ibv_qp *qp, uint32_t peer, enum ibv_qp_state last)
{
	for (enum ibv_qp_state state = IBV_QPS_INIT; state <= last; state++) {
		uint64_t mask;
		struct ibv_exp_qp_attr *attr = exp_transition(qp, state, peer, &mask);

		OK(ibv_exp_modify_qp(qp, attr, mask));
		CHECK_EQ(qp->state, state);
	}
}

/* Makes a UD QP or a raw one ready to send. */
static inline void make_ready(struct ibv_qp *qp)
{
	enum { QKEY_ATTRIBUTE = 1 << 6 };
	const int is_ud = qp->qp_type == IBV_QPT_UD;
	struct ibv_qp_attr attr = { .qp_state = IBV_QPS_INIT, .port_num = 1, .qkey = QKEY };

	OK(ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_PORT | (is_ud ? IBV_QP_PKEY_INDEX | QKEY_ATTRIBUTE : 0)));
	attr.qp_state = IBV_QPS_RTR;
	OK(ibv_modify_qp(qp, &attr, IBV_QP_STATE));
	attr.qp_state = IBV_QPS_RTS;
	OK(ibv_modify_qp(qp, &attr, IBV_QP_STATE | (is_ud ? IBV_QP_SQ_PSN : 0)));
}

/* Addresses a request of a UD QP to that QP itself, with a GRH and a service level. Returns the handle. */
static inline struct ibv_ah *address_to_itself(struct ibv_exp_send_wr *wr, struct ibv_qp *qp)
{
	struct { struct ibv_ah *ah; uint32_t remote_qpn, remote_qkey; } ud = { NULL, qp->qp_num, QKEY };
	struct ibv_qp_attr attr;

	prepare(&attr, qp->context, IBV_QPS_RTR, 0);
	attr.ah_attr.is_global = 1;
	attr.ah_attr.sl = 3;
	CHECK(ud.ah = ibv_create_ah(qp->pd, &attr.ah_attr));
	memcpy(&wr->wr, &ud, sizeof(ud));
	return ud.ah;
}

static inline struct ibv_cq *stamping_cq(struct ibv_context *context, void *cq_context, struct ibv_comp_channel *channel)
{
	struct ibv_exp_cq_init_attr *attr = GUARDED(cq_init_attr);

	attr->comp_mask = IBV_EXP_CQ_INIT_ATTR_FLAGS;
	attr->flags = IBV_EXP_CQ_TIMESTAMP;
	return ibv_exp_create_cq(context, 255, cq_context, channel, 0, attr);
}

/* Gives a node that has no QP yet other CQs. */
static inline void replace_cqs(struct node *node, struct ibv_cq *send_cq, struct ibv_cq *recv_cq)
{
	OK(ibv_destroy_srq(node->srq));
	OK(ibv_destroy_cq(node->send_cq));
	OK(ibv_destroy_cq(node->recv_cq));
	CHECK((node->send_cq = send_cq) && (node->recv_cq = recv_cq));
	node->srq = xrc_srq(node, SLOTS);
	for (int slot = 0; slot < SLOTS; slot++)
		post_receive(node, node->srq, slot);
}

static inline struct ibv_exp_wc exp_completion(struct ibv_cq *cq)
{
	struct ibv_exp_wc *wc = GUARDED(wc);
	int found;

	memset(wc, 0xee, sizeof(*wc));
	AWAIT((found = ibv_exp_poll_cq(cq, 1, wc, sizeof(*wc))));
	CHECK_EQ(found, 1);
	return *wc;
}

/* A signalled request for one buffer. The fields that it does not need hold garbage. */
static inline void exp_request(struct ibv_exp_send_wr *wr, int opcode, struct ibv_sge *sge, uint32_t srq_num)
{
	memset(wr, 0xee, sizeof(*wr));
	wr->wr_id = 77;
	wr->next = NULL;
	wr->sg_list = sge;
	wr->num_sge = 1;
	wr->exp_opcode = opcode;
	wr->xrc_remote_srq_num = srq_num;
	wr->exp_send_flags = IBV_EXP_SEND_SIGNALED;
	wr->comp_mask = 0;
}

/* Posts one request, and returns the status of its completion. */
static inline int exp_perform(struct ibv_qp *qp, struct ibv_exp_send_wr *wr)
{
	struct ibv_exp_send_wr *bad;
	struct ibv_exp_wc wc;

	OK(ibv_exp_post_send(qp, wr, &bad));
	wc = exp_completion(qp->send_cq);
	CHECK_EQ(wc.wr_id, wr->wr_id);
	return wc.status;
}

/* Sends a message to the XRC SRQ of `to`, and checks that it arrives. */
static inline void exp_pass_message(struct node *from, struct ibv_qp *qp, struct node *to)
{
	struct ibv_sge sge = sge_of(from, from->outbox, MESSAGE);
	struct ibv_exp_send_wr *wr = GUARDED(send_wr);

	compose(from->outbox, qp->qp_num);
	exp_request(wr, IBV_EXP_WR_SEND, &sge, to->srq->xrc_srq_num);
	OK(exp_perform(qp, wr));
	expect_tag(to, qp->qp_num);
}

#endif
