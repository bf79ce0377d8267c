// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What a message does at the receiving QP. */
#include "testhca.h"

/* Where a message lands: an XRC message names its SRQ, which brings its own PD and CQ. */
struct target {
	struct thca_qp *qp;
	struct thca_srq *srq;
	struct ib_pd *pd;
	struct thca_cq *cq;
};

/* Too big for the stack. There is one engine. */
static struct thca_sges buffers;

static bool points_at(struct thca_qp *from, struct thca_qp *to)
{
	const struct rdma_ah_attr *path = &from->attr.ah_attr;

	if (from->attr.dest_qp_num != to->ib.qp_num)
		return false;
	if (path->type == RDMA_AH_ATTR_TYPE_ROCE)
		return !memcmp(&path->grh.dgid, &to->sgid, sizeof(to->sgid));
	return rdma_ah_get_dlid(path) == thca_lid(to->attr.port_num);
}

/* The QP that would answer the sender's next packet, if there is one. */
static struct thca_qp *find_peer(struct thca_qp *sender)
{
	enum ib_qp_type wanted = sender->ib.qp_type == IB_QPT_RC ? IB_QPT_RC : IB_QPT_XRC_TGT;
	struct thca_qp *peer = thca_find(qp, THCA_QP, sender->attr.dest_qp_num);

	if (!peer || peer->attr.qp_state < IB_QPS_RTR || peer->attr.qp_state > IB_QPS_SQD)
		return NULL;
	if (peer->ib.qp_type != wanted || !points_at(sender, peer) || !points_at(peer, sender))
		return NULL;
	if (peer->attr.pkey_index != sender->attr.pkey_index)
		return NULL;
	return peer->attr.rq_psn == sender->attr.sq_psn ? peer : NULL;
}

static bool find_target(struct target *target, struct thca_qp *qp, u32 srq_number)
{
	struct thca_srq *srq;

	if (!qp->xrcd) {
		srq = qp->ib.srq ? to_thca(srq, qp->ib.srq) : NULL;
		*target = (struct target){ qp, srq, qp->ib.pd, qp->recv_cq };
		return true;
	}
	srq = thca_find(srq, THCA_SRQ, srq_number);
	if (!srq || srq->ib.srq_type != IB_SRQT_XRC || srq->ib.ext.xrc.xrcd != qp->xrcd)
		return false;
	*target = (struct target){ qp, srq, srq->ib.pd, to_thca(cq, srq->ib.ext.cq) };
	return true;
}

static enum ib_wc_status refuse(struct thca_qp *qp, enum ib_wc_status status)
{
	thca_qp_event(qp, status == IB_WC_REM_ACCESS_ERR ? IB_EVENT_QP_ACCESS_ERR : IB_EVENT_QP_REQ_ERR);
	thca_qp_fail(qp);
	return status;
}

/* Takes a receive request, and puts its buffers in `buffers`. */
static bool take_receive(const struct target *target, u16 *slot)
{
	struct thca_ring *ring = &target->qp->rq;
	u8 *request;

	if (target->srq)
		return thca_srq_take(target->srq, slot, &buffers);
	if (!thca_ring_waiting(ring))
		return false;
	*slot = ring->position++;
	request = thca_ring_slot(ring, *slot);
	thca_mlx_decode_receive(&buffers, request, request + ring->stride);
	return true;
}

/* A send, or the immediate of an RDMA write. */
static enum ib_wc_status receive(const struct target *target, struct thca_qp *sender,
				 const struct thca_request *request, const u8 *data, u32 length)
{
	struct thca_qp *qp = target->qp;
	struct thca_completion completion = {
		.opcode = request->opcode,
		.solicited = request->solicited,
		.immediate = request->immediate,
		.length = length,
		.qp_number = qp->ib.qp_num,
		.source_qp = sender->ib.qp_num,
		.source_lid = thca_lid(sender->attr.port_num),
		.user_index = qp->xrcd ? target->srq->user_index : qp->user_index,
		.xrc_srq_number = qp->xrcd ? target->srq->object.number : 0,
	};

	if (!take_receive(target, &completion.slot))
		return IB_WC_RNR_RETRY_EXC_ERR;
	if (request->opcode != IB_WR_RDMA_WRITE_WITH_IMM) {
		if (!thca_sges_allow(&buffers, target->srq ? target->srq->ib.pd : target->pd,
				     IB_ACCESS_LOCAL_WRITE))
			completion.status = IB_WC_LOC_PROT_ERR;
		else if (thca_sges_length(&buffers) < length)
			completion.status = IB_WC_LOC_LEN_ERR;
		else
			thca_scatter(&buffers, data, length);
	}
	if (completion.status != IB_WC_SUCCESS)
		thca_qp_fail(qp);
	thca_complete(target->cq, &completion);
	if (completion.status == IB_WC_SUCCESS)
		return IB_WC_SUCCESS;
	return completion.status == IB_WC_LOC_LEN_ERR ? IB_WC_REM_INV_REQ_ERR : IB_WC_REM_OP_ERR;
}

/* Puts the memory that a request names in `buffers`, if the request may use it in this way. */
static bool open_window(const struct target *target, const struct thca_request *request,
			u32 length, int access)
{
	buffers.count = 1;
	buffers.sge[0] = (struct ib_sge){ request->remote_address, length, request->rkey };
	if (access != IB_ACCESS_REMOTE_WRITE && !target->qp->attr.max_dest_rd_atomic)
		return false;
	return target->qp->attr.qp_access_flags & access && thca_sges_allow(&buffers, target->pd, access);
}

static enum ib_wc_status do_atomic(const struct target *target, const struct thca_request *request,
				   u8 *data, u32 length)
{
	u64 value;

	if (length != sizeof(value) || !IS_ALIGNED(request->remote_address, sizeof(value)))
		return refuse(target->qp, IB_WC_REM_INV_REQ_ERR);
	if (!open_window(target, request, length, IB_ACCESS_REMOTE_ATOMIC))
		return refuse(target->qp, IB_WC_REM_ACCESS_ERR);
	thca_gather(&buffers, data, length);
	memcpy(&value, data, length);
	if (request->opcode == IB_WR_ATOMIC_FETCH_AND_ADD)
		value += request->swap_or_add;
	else if (value == request->compare)
		value = request->swap_or_add;
	thca_scatter(&buffers, (u8 *)&value, length);
	return IB_WC_SUCCESS;
}

/* Turns words of up to eight bytes from the guest's order to big-endian, or back. */
static void turn_words(u8 *bytes, u32 size)
{
	u32 width = min(size, 8U);

	for (u8 *word = bytes; word < bytes + size; word += width)
		for (u32 i = 0; i < width / 2; i++)
			swap(word[i], word[width - 1 - i]);
}

/* The operands are the new value, the expected one, and the mask of each. */
static void swap_masked(u8 *value, const u8 *operands, u32 size)
{
	const u8 *compare = operands + size, *swap_mask = compare + size, *compare_mask = swap_mask + size;

	for (u32 i = 0; i < size; i++)
		if ((value[i] ^ compare[i]) & compare_mask[i])
			return;
	for (u32 i = 0; i < size; i++)
		value[i] = (value[i] & ~swap_mask[i]) | (operands[i] & swap_mask[i]);
}

/* The operands are the addend, and the highest bit of each field. No carry leaves a word. */
static void add_masked(u8 *value, const u8 *operands, u32 size)
{
	u32 carry = 0;

	for (int i = size - 1; i >= 0; i--) {
		u8 ends = operands[size + i];
		u32 sum = (value[i] & ~ends) + (operands[i] & ~ends) + carry;

		value[i] = sum ^ ((value[i] ^ operands[i]) & ends);
		carry = i % 8 ? sum >> 8 : 0;
	}
}

static enum ib_wc_status do_masked_atomic(const struct target *target,
					  const struct thca_request *request, u8 *data, u32 length)
{
	u8 value[THCA_MAX_MASKED];

	if (length != request->masked_size || !IS_ALIGNED(request->remote_address, length))
		return refuse(target->qp, IB_WC_REM_INV_REQ_ERR);
	if (!open_window(target, request, length, IB_ACCESS_REMOTE_ATOMIC))
		return refuse(target->qp, IB_WC_REM_ACCESS_ERR);
	thca_gather(&buffers, data, length);
	memcpy(value, data, length);
	/* Only a reply of eight bytes arrives in the host's order. */
	if (length != 8)
		turn_words(data, length);
	turn_words(value, length);
	if (request->opcode == IB_WR_MASKED_ATOMIC_CMP_AND_SWP)
		swap_masked(value, request->masked_operands, length);
	else
		add_masked(value, request->masked_operands, length);
	turn_words(value, length);
	thca_scatter(&buffers, value, length);
	return IB_WC_SUCCESS;
}

static enum ib_wc_status respond(const struct target *target, struct thca_qp *sender,
				 const struct thca_request *request, u8 *data, u32 length)
{
	switch (request->opcode) {
	case IB_WR_SEND:
	case IB_WR_SEND_WITH_IMM:
		return receive(target, sender, request, data, length);
	case IB_WR_RDMA_WRITE:
	case IB_WR_RDMA_WRITE_WITH_IMM:
		if (!open_window(target, request, length, IB_ACCESS_REMOTE_WRITE))
			return refuse(target->qp, IB_WC_REM_ACCESS_ERR);
		thca_scatter(&buffers, data, length);
		if (request->opcode == IB_WR_RDMA_WRITE)
			return IB_WC_SUCCESS;
		return receive(target, sender, request, data, length);
	case IB_WR_RDMA_READ:
		if (!open_window(target, request, length, IB_ACCESS_REMOTE_READ))
			return refuse(target->qp, IB_WC_REM_ACCESS_ERR);
		thca_gather(&buffers, data, length);
		return IB_WC_SUCCESS;
	case IB_WR_MASKED_ATOMIC_CMP_AND_SWP:
	case IB_WR_MASKED_ATOMIC_FETCH_AND_ADD:
		return do_masked_atomic(target, request, data, length);
	default:
		return do_atomic(target, request, data, length);
	}
}

enum ib_wc_status thca_deliver(struct thca_qp *sender, const struct thca_request *request,
			       u8 *data, u32 length)
{
	u32 packets = max(DIV_ROUND_UP(length, ib_mtu_enum_to_int(sender->attr.path_mtu)), 1U);
	struct thca_qp *peer = find_peer(sender);
	enum ib_wc_status status;
	struct target target;

	if (!peer)
		return IB_WC_RETRY_EXC_ERR;
	if (!peer->established && peer->attr.qp_state == IB_QPS_RTR)
		thca_qp_event(peer, IB_EVENT_COMM_EST);
	peer->established = true;
	if (!find_target(&target, peer, request->srq_number))
		return refuse(peer, IB_WC_REM_INV_REQ_ERR);

	status = respond(&target, sender, request, data, length);
	if (status == IB_WC_SUCCESS) {
		sender->attr.sq_psn = (sender->attr.sq_psn + packets) & THCA_LOW_24;
		peer->attr.rq_psn = sender->attr.sq_psn;
	}
	return status;
}
