/* Masked compare-and-swaps of 8 bytes: MLNX_OFED's, or with -DHAND_PORT, the adapter's own requests. */
#include "api.h"

enum { MOST_SWAPS = 16 };

/* Where the swaps go. Their operands are all 0. */
struct word {
	uint64_t address;
	uint32_t rkey, srq;
	struct ibv_sge reply;
};

#ifndef HAND_PORT

#include <infiniband/verbs_exp.h>

struct masked_qp {
	struct ibv_qp *qp;
};

struct ibv_exp_send_wr swaps[MOST_SWAPS], *bad_swap;
static struct ibv_sge swaps_reply;

static inline struct masked_qp create_masked_qp(struct ibv_pd *pd, const struct ibv_qp_init_attr *init)
{
	struct ibv_exp_qp_init_attr attr = {
		.send_cq = init->send_cq, .recv_cq = init->recv_cq, .cap = init->cap, .qp_type = init->qp_type,
		.sq_sig_all = init->sq_sig_all, .pd = pd, .max_atomic_arg = 32,
		.comp_mask = IBV_EXP_QP_INIT_ATTR_PD | IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG,
	};
	struct masked_qp masked = { ibv_exp_create_qp(init->send_cq->context, &attr) };

	CHECK(masked.qp);
	return masked;
}

static inline void aim_swaps(struct word word)
{
	swaps_reply = word.reply;
	for (int i = 0; i < MOST_SWAPS; i++)
		swaps[i] = (struct ibv_exp_send_wr){
			.next = i + 1 < MOST_SWAPS ? &swaps[i + 1] : NULL, .sg_list = &swaps_reply, .num_sge = 1,
			.exp_opcode = IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP, .xrc_remote_srq_num = word.srq,
			.exp_send_flags = IBV_EXP_SEND_SIGNALED | IBV_EXP_SEND_EXT_ATOMIC_INLINE,
			.ext_op.masked_atomics = { .log_arg_sz = 3, .remote_addr = word.address, .rkey = word.rkey },
		};
}

#define post_swaps(masked, is_xrc, count) ibv_exp_post_send((masked)->qp, &swaps[MOST_SWAPS - (count)], &bad_swap)

#else

#include <dlfcn.h>

#include <infiniband/mlx5dv.h>

struct masked_qp {
	struct ibv_qp *qp;
	struct ibv_qp_ex *extended;
	struct mlx5dv_qp_ex *own_part;
	/* The program must count, since a raw request that does not fit overwrites one that is waiting. */
	uint32_t room;
};

/* The program's own descriptions of the operations, which could change between any two calls. */
struct swap {
	uint64_t id, compare, compare_mask, swap, swap_mask;
	uint32_t is_signalled;
	struct word word;
} swaps[MOST_SWAPS];

static inline struct masked_qp create_masked_qp(struct ibv_pd *pd, const struct ibv_qp_init_attr *init)
{
	void *mlx5 = dlopen("libmlx5.so.1", RTLD_NOW);
	__typeof__(mlx5dv_create_qp) *create = dlsym(mlx5, "mlx5dv_create_qp");
	__typeof__(mlx5dv_qp_ex_from_ibv_qp_ex) *own_part_of = dlsym(mlx5, "mlx5dv_qp_ex_from_ibv_qp_ex");
	struct ibv_qp_init_attr_ex attr = {
		.send_cq = init->send_cq, .recv_cq = init->recv_cq, .cap = init->cap, .qp_type = init->qp_type,
		.sq_sig_all = init->sq_sig_all, .pd = pd, .send_ops_flags = IBV_QP_EX_WITH_LOCAL_INV,
		.comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
	};
	struct mlx5dv_qp_init_attr own = {
		.comp_mask = MLX5DV_QP_INIT_ATTR_MASK_QP_CREATE_FLAGS | MLX5DV_QP_INIT_ATTR_MASK_SEND_OPS_FLAGS,
		.create_flags = MLX5DV_QP_CREATE_DISABLE_SCATTER_TO_CQE, .send_ops_flags = MLX5DV_QP_EX_WITH_RAW_WQE,
	};
	struct ibv_qp *qp = create(pd->context, &attr, &own);

	CHECK(qp);
	return (struct masked_qp){ qp, ibv_qp_to_qp_ex(qp), own_part_of(ibv_qp_to_qp_ex(qp)), attr.cap.max_send_wr };
}

static inline void aim_swaps(struct word word)
{
	for (int i = 0; i < MOST_SWAPS; i++)
		swaps[i] = (struct swap){ .is_signalled = 1, .word = word };
}

/* A port has its size and its kind of QP compiled in, so `is_xrc` is a constant. */
__attribute__((always_inline)) static inline int post_swaps(struct masked_qp *masked, const int is_xrc, uint32_t count)
{
	enum { EXTENDED_8_BYTES = 9 };
	struct ibv_qp_ex *qp = masked->extended;

	if (masked->room < count)
		return ENOMEM;
	masked->room -= count;
	ibv_wr_start(qp);
	for (const struct swap *swap = swaps; swap < swaps + count; swap++) {
		union {
			struct mlx5_wqe_ctrl_seg control;
			struct mlx5_wqe_raddr_seg remote;
			struct mlx5_wqe_data_seg reply;
			__be32 srq[4];
			__be64 operands[2];
		} request[6], *rest = &request[1 + is_xrc];

		request[0].operands[1] = 0;
		mlx5dv_set_ctrl_seg(&request[0].control, 0, MLX5_OPCODE_ATOMIC_MASKED_CS, EXTENDED_8_BYTES, qp->qp_base.qp_num,
				    swap->is_signalled ? MLX5_WQE_CTRL_CQ_UPDATE : 0, 5 + is_xrc, 0, 0);
		if (is_xrc) {
			request[1].operands[0] = request[1].operands[1] = 0;
			request[1].srq[0] = htobe32(swap->word.srq);
		}
		rest[0].remote = (struct mlx5_wqe_raddr_seg){ htobe64(swap->word.address), htobe32(swap->word.rkey), 0 };
		rest[1].operands[0] = htobe64(swap->swap);
		rest[1].operands[1] = htobe64(swap->compare);
		rest[2].operands[0] = htobe64(swap->swap_mask);
		rest[2].operands[1] = htobe64(swap->compare_mask);
		mlx5dv_set_data_seg(&rest[3].reply, 8, swap->word.reply.lkey, swap->word.reply.addr);
		qp->wr_id = swap->id;
		mlx5dv_wr_raw_wqe(masked->own_part, request);
	}
	return ibv_wr_complete(qp);
}

#endif
