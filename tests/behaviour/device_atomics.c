/* The simulator's masked atomics, its device memory, and replies in completions. This needs today's headers. */
#include "support.h"

#include <endian.h>
#include <infiniband/mlx5dv.h>

enum { MASKED_SWAP = MLX5_OPCODE_ATOMIC_MASKED_CS, MASKED_ADD = MLX5_OPCODE_ATOMIC_MASKED_FA };
enum { LARGEST = 32, DEVICE_ACCESS = ALL_ACCESS | IBV_ACCESS_ZERO_BASED };

static struct node *near, *far;
static struct ibv_qp *qp, *responder;

/* Where the requests go. */
static uint64_t address;
static uint32_t rkey;

static void *target(void)
{
	return (void *)(((uintptr_t)far->window + LARGEST - 1) / LARGEST * LARGEST);
}

/* A QP with these flags of the provider's, towards a QP on the second adapter. */
static void connect_with(int signal_all, uint32_t flags)
{
	struct ibv_qp_init_attr_ex init = {
		.send_cq = near->send_cq, .recv_cq = near->recv_cq, .qp_type = IBV_QPT_RC, .sq_sig_all = signal_all,
		.cap = { .max_send_wr = 4, .max_send_sge = 1, .max_inline_data = 180 }, .pd = near->pd,
		.comp_mask = IBV_QP_INIT_ATTR_PD,
	};
	struct mlx5dv_qp_init_attr own = { .comp_mask = MLX5DV_QP_INIT_ATTR_MASK_QP_CREATE_FLAGS, .create_flags = flags };
	struct ibv_qp_attr attr;

	CHECK(qp = mlx5dv_create_qp(near->context, &init, &own));
	responder = rc_qp(far);
	for (enum ibv_qp_state state = IBV_QPS_INIT; state <= IBV_QPS_RTS; state++) {
		OK(ibv_modify_qp(qp, &attr, prepare(&attr, far->context, state, responder->qp_num)));
		OK(ibv_modify_qp(responder, &attr, prepare(&attr, near->context, state, qp->qp_num)));
	}
}

static void disconnect(void)
{
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_qp(responder));
}

static void begin(void)
{
	near = node_open_on(0, -1);
	far = node_open_on(1, -1);
	address = (uintptr_t)target();
	rkey = far->mr->rkey;
	connect_with(0, 0);
}

static void end(void)
{
	disconnect();
	node_close(near);
	node_close(far);
}

/* Copies words of up to eight bytes between the host's order and the wire's. */
static void reorder(void *to, const void *from, int length, int size)
{
	for (int i = 0; i < length; i++)
		((char *)to)[i] = ((const char *)from)[htobe16(1) == 1 ? i : i ^ (size == 4 ? 3 : 7)];
}

/*
 * Posts a write of the same size, and replaces it in the ring while a send that has no receive
 * buffer holds the adapter up. Only rdma-core 36 and later have a verb for raw requests.
 */
static enum ibv_wc_status perform_raw(const void *wqe, int segments)
{
	struct ibv_sge sge = sge_of(near, near->outbox, 16 * (segments - 2) - 4);
	struct ibv_send_wr wait = request(IBV_WR_SEND, NULL, 0), stand_in = request(IBV_WR_RDMA_WRITE, &sge, 0), *bad;
	struct mlx5dv_qp ring = { 0 };
	struct ibv_recv_wr *bad_receive;
	uint32_t start;

	OK(mlx5dv_init_obj(&(struct mlx5dv_obj){ .qp = { qp, &ring } }, MLX5DV_OBJ_QP));
	wait.num_sge = 0;
	stand_in.send_flags |= IBV_SEND_INLINE;
	OK(ibv_post_send(qp, &wait, &bad));
	start = be32toh(ring.dbrec[MLX5_SND_DBR]) * ring.sq.stride;
	OK(ibv_post_send(qp, &stand_in, &bad));
	for (int i = 0; i < 16 * segments; i++)
		((char *)ring.sq.buf)[(start + i) % (ring.sq.wqe_cnt * ring.sq.stride)] = ((const char *)wqe)[i];
	__sync_synchronize();
	OK(ibv_post_recv(responder, &(struct ibv_recv_wr){ 0 }, &bad_receive));
	OK(completion(far->recv_cq).status);
	OK(completion(near->send_cq).status);
	return completion(near->send_cq).status;
}

/* The operands follow one another, in the host's order. The reply goes to the outbox. */
static enum ibv_wc_status masked(int opcode, int size, const void *operands)
{
	struct { struct mlx5_wqe_ctrl_seg control; struct mlx5_wqe_raddr_seg remote; char rest[5 * LARGEST]; } wqe = {
		.remote = { htobe64(address), htobe32(rkey), 0 },
	};
	int length = size * (opcode == MASKED_SWAP ? 4 : 2), segments = (length + 15) / 16;

	mlx5dv_set_ctrl_seg(&wqe.control, 0, opcode, 8 + __builtin_ctz(size) - 2, qp->qp_num, MLX5_WQE_CTRL_CQ_UPDATE, 3 + segments, 0, 0);
	reorder(wqe.rest, operands, length, size);
	mlx5dv_set_data_seg((void *)(wqe.rest + 16 * segments), size, near->mr->lkey, (uintptr_t)near->outbox);
	return perform_raw(&wqe, 3 + segments);
}

static enum ibv_wc_status plain(enum ibv_wr_opcode opcode, uint32_t length)
{
	struct ibv_sge sge = sge_of(near, near->outbox, length);
	struct ibv_send_wr wr = request(opcode, &sge, 0);

	if (opcode == IBV_WR_ATOMIC_FETCH_AND_ADD)
		wr.wr.atomic = (__typeof__(wr.wr.atomic)){ .remote_addr = address, .compare_add = 1, .rkey = rkey };
	else
		wr.wr.rdma = (__typeof__(wr.wr.rdma)){ .remote_addr = address, .rkey = rkey };
	return perform(qp, &wr);
}

static uint64_t reply(void)
{
	uint64_t word;

	memcpy(&word, near->outbox, sizeof(word));
	return word;
}

static int bit(const uint8_t *bytes, int index)
{
	return bytes[index / 8] >> index % 8 & 1;
}

/* Works one bit at a time, on a little-endian host. Returns whether the comparison held. */
static int predict(int opcode, int size, const uint8_t *operands, const uint8_t *old, uint8_t *new)
{
	int width = 8 * size, carry = 0;

	memset(new, 0, size);
	for (int i = 0; i < width; i++) {
		int value = bit(old, i);

		if (opcode == MASKED_ADD) {
			value += bit(operands, i) + carry;
			carry = value > 1 && !bit(operands, width + i) && i % 64 != 63;
		} else if (bit(operands, 3 * width + i) && bit(operands, width + i) != value) {
			memcpy(new, old, size);
			return 0;
		} else if (bit(operands, 2 * width + i)) {
			value = bit(operands, i);
		}
		new[i / 8] |= (value & 1) << i % 8;
	}
	return 1;
}

static void try_random(int opcode, int size, int must_hold)
{
	uint8_t operands[4 * LARGEST], old[LARGEST + 8], new[LARGEST + 8], returned[LARGEST];

	for (int i = 0; i < COUNT(old); i++)
		old[i] = new[i] = rand();
	for (int i = 0; i < COUNT(operands); i++)
		operands[i] = rand();
	for (int i = 0; i < size; i++)
		if (opcode == MASKED_ADD)
			operands[size + i] &= rand() & rand();
		else
			operands[size + i] = old[i] ^ (rand() & ~operands[3 * size + i]);
	if (!must_hold) {
		int wrong = rand() % size;

		operands[3 * size + wrong] |= 1;
		operands[size + wrong] = ~old[wrong];
	}
	CHECK_EQ(predict(opcode, size, operands, old, new), must_hold);
	memcpy(target(), old, sizeof(old));
	OK(masked(opcode, size, operands));
	OK(memcmp(target(), new, sizeof(new)));
	/* Only a reply of eight bytes comes in the host's order. */
	reorder(returned, near->outbox, size, size);
	OK(memcmp(size == 8 ? (uint8_t *)near->outbox : returned, old, size));
}

SIM_TEST(masked_atomics_of_every_size_change_the_chosen_bits, "--adapter a --adapter b")
{
	uint8_t zeros[4 * 2 * LARGEST] = { 0 };

	begin();
	for (int round = 0; round < rounds(20); round++)
		for (int size = 4; size <= LARGEST; size *= 2) {
			try_random(MASKED_ADD, size, 1);
			try_random(MASKED_SWAP, size, 1);
			try_random(MASKED_SWAP, size, 0);
		}
	CHECK_EQ(masked(MASKED_ADD, 2 * LARGEST, zeros), IBV_WC_LOC_QP_OP_ERR);
	disconnect();
	connect_with(0, 0);
	address += 8;
	CHECK_EQ(masked(MASKED_ADD, 16, zeros), IBV_WC_REM_INV_REQ_ERR);
	end();
}

SIM_TEST(a_reply_in_the_completion_is_big_endian_and_left_to_the_provider, "--adapter a --adapter b")
{
	const uint64_t value = 0x0102030405060708, nothing[2] = { 0 };

	begin();
	for (int signal_all = 0; signal_all < 2; signal_all++) {
		disconnect();
		connect_with(signal_all, signal_all ? 0 : MLX5DV_QP_CREATE_ALLOW_SCATTER_TO_CQE);
		for (int length = 31; length <= 33; length++) {
			compose(far->window, length);
			OK(plain(IBV_WR_RDMA_READ, length));
			OK(memcmp(near->outbox, target(), length));
		}
		memcpy(target(), &value, sizeof(value));
		OK(plain(IBV_WR_ATOMIC_FETCH_AND_ADD, 8));
		CHECK_EQ(reply(), htobe64(value));
		/* The provider does not know where such a request has its buffer. */
		CHECK_EQ(masked(MASKED_ADD, 8, nothing), IBV_WC_REM_INV_REQ_ERR);
	}
	disconnect();
	connect_with(1, MLX5DV_QP_CREATE_DISABLE_SCATTER_TO_CQE);
	OK(masked(MASKED_ADD, 8, nothing));
	CHECK_EQ(reply(), value + 1);
	end();
}

static uint64_t device_memory(struct ibv_context *context)
{
	struct ibv_device_attr_ex attr;

	OK(ibv_query_device_ex(context, NULL, &attr));
	return attr.max_dm_size;
}

static struct ibv_dm *allocate(struct ibv_context *context, size_t length)
{
	return ibv_alloc_dm(context, &(struct ibv_alloc_dm_attr){ .length = length });
}

SIM_TEST(device_memory_serves_another_adapter_from_address_zero, "--adapter a --adapter b; --adapter a --adapter b --model connectx-7")
{
	const uint64_t set_top_bit[] = { 1ul << 63, 0, 1ul << 63, 1ul << 63 };
	struct ibv_dm *first, *second, *elsewhere;
	uint64_t size, word = 41;
	struct ibv_mr *mr;

	begin();
	size = device_memory(far->context);
	CHECK((first = allocate(far->context, 4)) && (second = allocate(far->context, size - 64)));
	CHECK(!allocate(far->context, 4) && (elsewhere = allocate(near->context, size)));
	FAILS_NULL(ibv_reg_dm_mr(far->pd, first, 0, 8, DEVICE_ACCESS), EINVAL);
	CHECK(mr = ibv_reg_dm_mr(far->pd, second, 70000, 64, DEVICE_ACCESS));
	rkey = mr->rkey;
	address = 8;

	OK(ibv_memcpy_to_dm(second, 70008, &word, 8));
	OK(plain(IBV_WR_ATOMIC_FETCH_AND_ADD, 8));
	CHECK_EQ(reply(), 41);
	OK(masked(MASKED_SWAP, 8, set_top_bit));
	OK(plain(IBV_WR_RDMA_READ, 8));
	CHECK_EQ(reply(), 42 | 1ul << 63);
	address = 56;
	OK(plain(IBV_WR_RDMA_WRITE, 8));
	OK(ibv_memcpy_from_dm(&word, second, 70056, 8));
	CHECK_EQ(word, reply());
	CHECK_EQ(plain(IBV_WR_RDMA_WRITE, 9), IBV_WC_REM_ACCESS_ERR);

	CHECK_EQ(ibv_free_dm(second), EBUSY);
	OK(ibv_dereg_mr(mr));
	CHECK(!ibv_free_dm(first) && !ibv_free_dm(second) && !ibv_free_dm(elsewhere));
	end();
}

static void take_all_and_exit(int unused)
{
	struct ibv_context *context = open_adapter(0);

	(void)unused;
	CHECK(allocate(context, device_memory(context)));
}

SIM_TEST(an_exit_frees_device_memory, "--device-memory 8192")
{
	CHECK_EQ(device_memory(open_adapter(0)), 8192);
	join(spawn(take_all_and_exit, 0));
	join(spawn(take_all_and_exit, 0));
}

SIM_TEST(an_adapter_can_lack_device_memory, "--device-memory 0")
{
	struct ibv_context *context = open_adapter(0);

	CHECK_EQ(device_memory(context), 0);
	CHECK(!allocate(context, 64));
	OK(ibv_close_device(context));
}
