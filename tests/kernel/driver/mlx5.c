// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A ConnectX-5, as the mlx5 provider sees it. */
#include "testhca.h"

#include <linux/mlx5/cq.h>
#include <linux/mlx5/qp.h>
#include <rdma/mlx5-abi.h>

#define MAX_WR (1 << 15)

static int describe_context(struct ib_udata *udata)
{
	struct mlx5_ib_alloc_ucontext_resp response = {
		.response_length = min(sizeof(response), udata->outlen),
		.qp_tab_size = 1 << 18,
		.bf_reg_size = 512,
		/* With doorbell registers of its own, the provider asks for none by ioctl. */
		.tot_bfregs = 16,
		.cache_line_size = 64,
		.max_sq_desc_sz = THCA_MAX_WQE_SIZE,
		.max_rq_desc_sz = 512,
		.max_send_wqebb = MAX_WR,
		.max_recv_wr = MAX_WR,
		.max_srq_recv_wr = MAX_WR,
		.num_ports = thca->ib.phys_port_cnt,
		/* A completion names its queue by the provider's own index. */
		.cqe_version = 1,
	};

	return thca_copy_out(udata, response);
}

static u32 next_qp_number(struct thca_qp *qp)
{
	return thca_next_number(THCA_QP);
}

static int map_cq(struct thca_cq *cq, struct ib_udata *udata)
{
	struct mlx5_ib_create_cq command = {};

	if (thca_copy_in(command, udata))
		return -EFAULT;
	if (command.cqe_size != 64 && command.cqe_size != 128)
		return -EINVAL;
	cq->ring.stride = command.cqe_size;
	return thca_ring_map(&cq->ring, command.buf_addr, command.db_addr, 8);
}

static int map_srq(struct thca_srq *srq, struct ib_udata *udata)
{
	struct mlx5_ib_create_srq command = {};

	if (thca_copy_in(command, udata))
		return -EFAULT;
	srq->user_index = command.uidx;
	return thca_ring_map(&srq->ring, command.buf_addr, command.db_addr, 4);
}

/* The receive queue comes first, both in the buffer and in the record. */
static int map_qp(struct thca_qp *qp, struct ib_qp_init_attr *init, struct ib_udata *udata)
{
	struct mlx5_ib_create_qp_resp response = { .bfreg_index = 1 };
	struct mlx5_ib_create_qp command = {};
	bool has_rq = init->qp_type == IB_QPT_RC && !init->srq;

	if (thca_copy_in(command, udata) || thca_copy_out(udata, response))
		return -EFAULT;
	if (command.sq_wqe_count > MAX_WR || command.rq_wqe_count > (has_rq ? MAX_WR : 0) ||
	    command.rq_wqe_shift > 9)
		return -EINVAL;
	qp->user_index = command.uidx;
	qp->rq.slots = command.rq_wqe_count;
	qp->rq.stride = 1 << command.rq_wqe_shift;
	qp->sq.slots = command.sq_wqe_count;
	qp->sq.stride = MLX5_SEND_WQE_BB;
	return thca_ring_map(&qp->rq, command.buf_addr, command.db_addr, 4) ?:
	       thca_ring_map(&qp->sq, command.buf_addr + qp->rq.slots * qp->rq.stride,
			     command.db_addr + 4, 4);
}

/* A request takes as many slots as it needs, and may wrap around the ring's end. */
static bool peek_request(struct thca_qp *qp, struct thca_request *request)
{
	static u8 copy[THCA_MAX_WQE_SIZE] __aligned(8);
	const struct mlx5_wqe_ctrl_seg *control;
	const u8 *at = copy + sizeof(*control);
	u32 size;

	if (!thca_ring_waiting(&qp->sq))
		return false;
	control = thca_ring_slot(&qp->sq, qp->sq.position);
	size = (be32_to_cpu(control->qpn_ds) & MLX5_WQE_CTRL_DS_MASK) * MLX5_WQE_DS_UNITS;
	request->slots = max(DIV_ROUND_UP(size, MLX5_SEND_WQE_BB), 1U);
	for (u32 i = 0; i < request->slots; i++)
		memcpy(copy + i * MLX5_SEND_WQE_BB, thca_ring_slot(&qp->sq, qp->sq.position + i),
		       MLX5_SEND_WQE_BB);

	request->signaled = control->fm_ce_se & MLX5_WQE_CTRL_CQ_UPDATE;
	request->solicited = control->fm_ce_se & MLX5_WQE_CTRL_SOLICITED;
	request->immediate = control->imm;
	request->modifier = be32_to_cpu(control->opmod_idx_opcode) >> 24;
	if (qp->ib.qp_type == IB_QPT_XRC_INI) {
		const struct mlx5_wqe_xrc_seg *xrc = (const void *)at;

		request->srq_number = be32_to_cpu(xrc->xrc_srqn) & THCA_LOW_24;
		at += sizeof(*xrc);
	}
	thca_mlx_decode_request(request, be32_to_cpu(control->opmod_idx_opcode), at, copy + size);
	return true;
}

static u8 completion_kind(const struct thca_completion *completion)
{
	if (completion->status != IB_WC_SUCCESS)
		return completion->is_send ? MLX5_CQE_REQ_ERR : MLX5_CQE_RESP_ERR;
	if (completion->is_send)
		return MLX5_CQE_REQ;
	if (completion->opcode == IB_WR_RDMA_WRITE_WITH_IMM)
		return MLX5_CQE_RESP_WR_IMM;
	return completion->opcode == IB_WR_SEND ? MLX5_CQE_RESP_SEND : MLX5_CQE_RESP_SEND_IMM;
}

static void write_completion(struct thca_cq *cq, const struct thca_completion *completion)
{
	struct thca_ring *ring = &cq->ring;
	struct mlx5_cqe64 *entry = thca_ring_slot(ring, ring->position) + ring->stride - sizeof(*entry);
	u32 opcode = completion->is_send ? thca_mlx_opcode(completion->opcode) : 0;
	bool odd_lap = ring->position & ring->slots;

	memset(entry, 0, offsetof(struct mlx5_cqe64, op_own));
	entry->slid = cpu_to_be16(completion->source_lid);
	entry->flags_rqpn = cpu_to_be32(completion->source_qp);
	entry->srqn = cpu_to_be32(completion->user_index);
	entry->immediate = completion->opcode == IB_WR_SEND ? 0 : completion->immediate;
	entry->byte_cnt = cpu_to_be32(completion->length);
	entry->sop_drop_qpn = cpu_to_be32(opcode << 24 | completion->qp_number);
	entry->wqe_counter = cpu_to_be16(completion->slot);
	((struct mlx5_err_cqe *)entry)->syndrome = thca_mlx_syndrome(completion->status);
	/* This byte hands the entry to the provider. */
	smp_store_release(&entry->op_own,
			  completion_kind(completion) << 4 | completion->solicited << 1 | odd_lap);
}

const struct thca_model thca_mlx5 = {
	.name = "mlx5",
	.driver_id = RDMA_DRIVER_MLX5,
	.abi_version = MLX5_IB_UVERBS_ABI_VERSION,
	.pci_vendor = 0x15b3,
	.pci_device = 0x1017,
	.max_wr = MAX_WR,
	/* A guess: its driver gives both kinds of XRC QP a receive queue of the SRQ type. */
	.xrc_raises_last_wqe = true,
	.describe_context = describe_context,
	.next_qp_number = next_qp_number,
	.map_cq = map_cq,
	.map_srq = map_srq,
	.map_qp = map_qp,
	.peek_request = peek_request,
	.write_completion = write_completion,
};
