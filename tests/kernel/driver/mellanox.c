// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The opcodes, syndromes and request segments that are the same on mlx4 and mlx5. */
#include "testhca.h"

#include <linux/mlx5/qp.h>

#define INLINE_LENGTH 0x3ff
/* In the modifier of a masked atomic, beside the logarithm of its size in units of 4 bytes. */
#define EXTENDED 8

static const u8 opcodes[] = {
	[IB_WR_RDMA_WRITE] = MLX5_OPCODE_RDMA_WRITE,
	[IB_WR_RDMA_WRITE_WITH_IMM] = MLX5_OPCODE_RDMA_WRITE_IMM,
	[IB_WR_SEND] = MLX5_OPCODE_SEND,
	[IB_WR_SEND_WITH_IMM] = MLX5_OPCODE_SEND_IMM,
	[IB_WR_RDMA_READ] = MLX5_OPCODE_RDMA_READ,
	[IB_WR_ATOMIC_CMP_AND_SWP] = MLX5_OPCODE_ATOMIC_CS,
	[IB_WR_ATOMIC_FETCH_AND_ADD] = MLX5_OPCODE_ATOMIC_FA,
	[IB_WR_MASKED_ATOMIC_CMP_AND_SWP] = MLX5_OPCODE_ATOMIC_MASKED_CS,
	[IB_WR_MASKED_ATOMIC_FETCH_AND_ADD] = MLX5_OPCODE_ATOMIC_MASKED_FA,
};

u8 thca_mlx_opcode(enum ib_wr_opcode opcode)
{
	return opcodes[opcode];
}

u8 thca_mlx_syndrome(enum ib_wc_status status)
{
	static const u8 syndromes[] = {
		[IB_WC_LOC_LEN_ERR] = 0x01,
		[IB_WC_LOC_QP_OP_ERR] = 0x02,
		[IB_WC_LOC_PROT_ERR] = 0x04,
		[IB_WC_WR_FLUSH_ERR] = 0x05,
		[IB_WC_REM_INV_REQ_ERR] = 0x12,
		[IB_WC_REM_ACCESS_ERR] = 0x13,
		[IB_WC_REM_OP_ERR] = 0x14,
		[IB_WC_RETRY_EXC_ERR] = 0x15,
		[IB_WC_RNR_RETRY_EXC_ERR] = 0x16,
	};

	return syndromes[status];
}

static void add_buffer(struct thca_sges *sges, const struct mlx5_wqe_data_seg *segment)
{
	sges->sge[sges->count++] = (struct ib_sge){
		.addr = be64_to_cpu(segment->addr),
		.length = be32_to_cpu(segment->byte_count) & ~MLX5_INLINE_SEG,
		.lkey = be32_to_cpu(segment->lkey),
	};
}

void thca_mlx_decode_receive(struct thca_sges *sges, const u8 *at, const u8 *end)
{
	const struct mlx5_wqe_data_seg *segment = (const void *)at;

	/* A list that does not fill its slot ends with this key. */
	for (sges->count = 0; (const u8 *)(segment + 1) <= end; segment++) {
		if (be32_to_cpu(segment->lkey) == 0x100)
			break;
		add_buffer(sges, segment);
	}
}

/* Buffers, or inline data, which mlx4 splits into a segment for each 64-byte line. */
static bool decode_data(struct thca_request *request, const u8 *at, const u8 *end)
{
	while (at < end) {
		const struct mlx5_wqe_data_seg *segment = (const void *)at;
		u32 count = be32_to_cpu(segment->byte_count), length = count & INLINE_LENGTH;

		if (!(count & MLX5_INLINE_SEG) || !length) {
			add_buffer(&request->sges, segment);
			at += sizeof(*segment);
			continue;
		}
		if (at + sizeof(count) + length > end)
			return false;
		memcpy(request->inline_data + request->inline_length, at + sizeof(count), length);
		request->inline_length += length;
		at += ALIGN(sizeof(count) + length, 16);
	}
	return at == end;
}

/* Decodes what follows the control segment, in a copy of THCA_MAX_WQE_SIZE bytes. */
void thca_mlx_decode_request(struct thca_request *request, u8 opcode, const u8 *at, const u8 *end)
{
	const struct mlx5_wqe_raddr_seg *remote = (const void *)at;
	const struct mlx5_wqe_atomic_seg *atomic = (const void *)(remote + 1);
	const u8 *known = opcode ? memchr(opcodes, opcode, sizeof(opcodes)) : NULL;
	u32 operands;

	request->opcode = known ? known - opcodes : IB_WR_SEND;
	request->sges.count = 0;
	request->inline_length = 0;
	switch (request->opcode) {
	case IB_WR_MASKED_ATOMIC_CMP_AND_SWP:
	case IB_WR_MASKED_ATOMIC_FETCH_AND_ADD:
		if ((request->modifier & ~3) != EXTENDED) {
			known = NULL;
			break;
		}
		request->masked_size = 4 << (request->modifier & 3);
		operands = request->opcode == IB_WR_MASKED_ATOMIC_CMP_AND_SWP ? 4 : 2;
		memcpy(request->masked_operands, remote + 1, operands * request->masked_size);
		request->remote_address = be64_to_cpu(remote->raddr);
		request->rkey = be32_to_cpu(remote->rkey);
		at += sizeof(*remote) + ALIGN(operands * request->masked_size, 16);
		break;
	case IB_WR_ATOMIC_CMP_AND_SWP:
	case IB_WR_ATOMIC_FETCH_AND_ADD:
		request->swap_or_add = be64_to_cpu(atomic->swap_add);
		request->compare = be64_to_cpu(atomic->compare);
		at += sizeof(*atomic);
		fallthrough;
	case IB_WR_RDMA_WRITE:
	case IB_WR_RDMA_WRITE_WITH_IMM:
	case IB_WR_RDMA_READ:
		request->remote_address = be64_to_cpu(remote->raddr);
		request->rkey = be32_to_cpu(remote->rkey);
		at += sizeof(*remote);
		break;
	default:
		break;
	}
	request->valid = known && decode_data(request, at, end);
}
