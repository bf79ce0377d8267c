/* A masked compare-and-swap of 8 bytes, as a port to today's verbs would write it, under callgrind. */
#include "measure.h"

#include <dlfcn.h>

#include <infiniband/mlx5dv.h>

enum { EXTENDED_8_BYTES = 9 };

/* The program's own description of the operation, which could change between any two calls. */
struct lock {
	uint64_t id, address, compare, compare_mask, swap, swap_mask;
	uint32_t rkey, is_signalled;
	struct ibv_sge reply;
} lock;

/* The program must count, since a raw request that does not fit overwrites one that is waiting. */
uint32_t room;

static inline int post(struct ibv_qp_ex *qp, struct mlx5dv_qp_ex *own_part)
{
	struct {
		struct mlx5_wqe_ctrl_seg control;
		struct mlx5_wqe_raddr_seg remote;
		__be64 swap, compare, swap_mask, compare_mask;
		struct mlx5_wqe_data_seg reply;
	} request = {
		.remote = { htobe64(lock.address), htobe32(lock.rkey), 0 },
		htobe64(lock.swap), htobe64(lock.compare), htobe64(lock.swap_mask), htobe64(lock.compare_mask),
	};

	mlx5dv_set_ctrl_seg(&request.control, 0, MLX5_OPCODE_ATOMIC_MASKED_CS, EXTENDED_8_BYTES, qp->qp_base.qp_num,
			    lock.is_signalled ? MLX5_WQE_CTRL_CQ_UPDATE : 0, sizeof(request) / 16, 0, 0);
	mlx5dv_set_data_seg(&request.reply, 8, lock.reply.lkey, lock.reply.addr);
	if (!room)
		return ENOMEM;
	room--;
	ibv_wr_start(qp);
	qp->wr_id = lock.id;
	mlx5dv_wr_raw_wqe(own_part, &request);
	return ibv_wr_complete(qp);
}

int main(void)
{
	struct ibv_context *context = open_adapter(0);
	void *mlx5 = dlopen("libmlx5.so.1", RTLD_NOW);
	__typeof__(mlx5dv_create_qp) *create = dlsym(mlx5, "mlx5dv_create_qp");
	__typeof__(mlx5dv_qp_ex_from_ibv_qp_ex) *own_part_of = dlsym(mlx5, "mlx5dv_qp_ex_from_ibv_qp_ex");
	struct ibv_cq *cq = ibv_create_cq(context, 4 * CALLS, NULL, NULL, 0);
	struct ibv_qp_init_attr_ex init = {
		.send_cq = cq, .recv_cq = cq, .cap = { 2 * CALLS, 1, 1, 1, 0 }, .qp_type = IBV_QPT_RC, .pd = ibv_alloc_pd(context),
		.comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS, .send_ops_flags = IBV_QP_EX_WITH_LOCAL_INV,
	};
	struct mlx5dv_qp_init_attr own = {
		.comp_mask = MLX5DV_QP_INIT_ATTR_MASK_QP_CREATE_FLAGS | MLX5DV_QP_INIT_ATTR_MASK_SEND_OPS_FLAGS,
		.create_flags = MLX5DV_QP_CREATE_DISABLE_SCATTER_TO_CQE, .send_ops_flags = MLX5DV_QP_EX_WITH_RAW_WQE,
	};
	struct ibv_qp_ex *qp = ibv_qp_to_qp_ex(unanswered(create(context, &init, &own)));
	struct mlx5dv_qp_ex *own_part = own_part_of(qp);

	room = init.cap.max_send_wr;
	lock.is_signalled = 1;
	lock.reply = (struct ibv_sge){ (uintptr_t)&lock, 8, ibv_reg_mr(init.pd, &lock, sizeof(lock), 1)->lkey };
	MEASURE("raw", "masked_swap", 8, post(qp, own_part), 0);
	return 0;
}
