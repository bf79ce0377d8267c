/* What the simulated adapter says of its atomics, and that it keeps its word. This needs today's headers. */
#include "mlnx.h"

#include <dlfcn.h>
#include <endian.h>

#include <infiniband/mlx5dv.h>

enum { QUERY_HCA_CAP = 0x100, GENERAL = 0, ATOMICS = 3, HEADER = 16, GARBAGE = 0xee };

#define OWN(name) ((__typeof__(name) *)dlsym(dlopen("libmlx5.so.1", RTLD_NOW | RTLD_NOLOAD), #name))

static uint16_t answer[(HEADER + 4096) / 2];

static int ask(struct ibv_context *context, int kind, size_t command_size)
{
	const uint16_t command[HEADER / 2] = { htobe16(QUERY_HCA_CAP), 0, 0, htobe16(kind << 1 | 1) };

	memset(answer, GARBAGE, sizeof(answer));
	return OWN(mlx5dv_devx_general_cmd)(context, command, command_size, answer, sizeof(answer));
}

/* The 16 bits at this bit of mlx5_ifc_atomic_caps_bits. */
static int field(int bit)
{
	return be16toh(answer[HEADER / 2 + bit / 16]);
}

/* Writes a masked addition of 8 bytes into the queue of a new QP, and returns its entry in the CQ. */
static struct mlx5_cqe64 add_by_hand(struct node *node)
{
	enum { EXTENDED_8_BYTES = 9, SEGMENTS = 4 };
	struct ibv_qp *qp = rc_qp(node);
	struct mlx5dv_qp queue = { 0 };
	struct mlx5dv_cq cq = { 0 };
	struct {
		struct mlx5_wqe_ctrl_seg control;
		struct mlx5_wqe_raddr_seg remote;
		__be64 addend, boundaries;
		struct mlx5_wqe_data_seg reply;
	} request = { .remote = { htobe64((uintptr_t)&node->word), htobe32(node->mr->rkey), 0 }, .addend = htobe64(1) };
	struct mlx5_cqe64 entry;

	connect_qp(qp, qp->qp_num);
	OK(OWN(mlx5dv_init_obj)(&(struct mlx5dv_obj){ .qp = { qp, &queue }, .cq = { node->send_cq, &cq } }, MLX5DV_OBJ_QP | MLX5DV_OBJ_CQ));
	mlx5dv_set_ctrl_seg(&request.control, 0, MLX5_OPCODE_ATOMIC_MASKED_FA, EXTENDED_8_BYTES, qp->qp_num, MLX5_WQE_CTRL_CQ_UPDATE, SEGMENTS, 0, 0);
	mlx5dv_set_data_seg(&request.reply, 8, node->mr->lkey, (uintptr_t)node->outbox);
	memcpy(queue.sq.buf, &request, sizeof(request));
	__atomic_store_n(&queue.dbrec[MLX5_SND_DBR], htobe32(1), __ATOMIC_RELEASE);
	__atomic_store_n((uint64_t *)queue.bf.reg, *(uint64_t *)queue.sq.buf, __ATOMIC_RELEASE);
	AWAIT(__atomic_load_n(&((struct mlx5_cqe64 *)cq.buf)->op_own, __ATOMIC_ACQUIRE) >> 4 != MLX5_CQE_INVALID);
	entry = *(struct mlx5_cqe64 *)cq.buf;
	CHECK_EQ(be32toh(entry.sop_drop_qpn), MLX5_OPCODE_ATOMIC_MASKED_FA << 24 | qp->qp_num);
	OK(ibv_destroy_qp(qp));
	return entry;
}

static void expect_atomics(int has_masked)
{
	enum { BYTE_ORDER_AT = 0x40, OPERATIONS_AT = 0x90, SIZES_AT = 0xb0, SYNDROME_AT = 55 };
	struct node *node = node_open(-1);
	struct mlx5_cqe64 entry;

	OK(ask(node->context, ATOMICS, HEADER));
	CHECK(!answer[0] && !answer[COUNT(answer) - 1]);
	CHECK_EQ(field(BYTE_ORDER_AT) >> 14, 1);
	CHECK_EQ(field(OPERATIONS_AT), has_masked ? 15 : 3);
	CHECK_EQ(field(SIZES_AT), has_masked ? 4 | 8 | 16 | 32 : 8);

	entry = add_by_hand(node);
	CHECK_EQ(node->word, has_masked);
	CHECK_EQ(entry.op_own >> 4, has_masked ? MLX5_CQE_REQ : MLX5_CQE_REQ_ERR);
	if (has_masked)
		CHECK_EQ(be32toh(entry.byte_cnt), 8);
	else
		CHECK_EQ(((uint8_t *)&entry)[SYNDROME_AT], MLX5_CQE_SYNDROME_LOCAL_QP_OP_ERR);
	node_close(node);
}

SIM_TEST(the_adapter_reports_masked_atomics_and_completes_one_with_its_opcode_and_size, "; --model connectx-7")
{
	expect_atomics(1);
}

SIM_TEST(an_adapter_that_has_them_off_says_so_and_fails_one, "--no-masked-atomics")
{
	expect_atomics(0);
}

/* UCX asks for the general capabilities to learn whether it can use DEVX. */
SIM_TEST(the_adapter_answers_no_other_query, "")
{
	struct ibv_context *context = open_adapter(0);

	CHECK_EQ(ask(context, GENERAL, HEADER), EPROTONOSUPPORT);
	CHECK_EQ(ask(context, ATOMICS, HEADER - 4), EINVAL);
	OK(ibv_close_device(context));
}
