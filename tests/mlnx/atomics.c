/* Masked atomics. The kernel's test driver does not carry them out, so most of these need the simulator. */
#include "target.h"

#include <endian.h>

enum { ROOM = 100, GARBAGE = 0xee };

static struct target target_open(int type, uint32_t size, int signals_all)
{
	struct node *node = node_open(-1);
	struct ibv_exp_qp_init_attr *attr = atomic_init_attr(node, type, ROOM, size);

	attr->sq_sig_all = signals_all;
	return target_on(node, attr);
}

/*
 * Performs one on memory whose words all hold `before`, and checks that they then hold `after`. The
 * reply has the old value, in the host's byte order at 8 bytes, and otherwise word by word in the network's.
 */
static void expect_change(struct target *target, int opcode, int size, operands_t operands, uint64_t before, uint64_t after)
{
	struct ibv_exp_send_wr *wr = GUARDED(send_wr);

	memset(target->memory, GARBAGE, 64);
	memset(target->reply, GARBAGE, 64);
	if (size == 4)
		*(uint32_t *)target->memory = before;
	for (int word = 0; word < size / 8; word++)
		target->memory[word] = before;
	aim(wr, target, opcode, size, operands);
	OK(exp_perform(target->qp, wr));
	if (size == 4) {
		CHECK_EQ(*(uint32_t *)target->memory, (uint32_t)after);
		CHECK_EQ(be32toh(*(uint32_t *)target->reply), (uint32_t)before);
	}
	for (int word = 0; word < size / 8; word++) {
		CHECK_EQ(target->memory[word], after);
		CHECK_EQ(size == 8 ? target->reply[word] : be64toh(target->reply[word]), before);
	}
	CHECK_EQ(((unsigned char *)target->memory)[size], GARBAGE);
	CHECK_EQ(((unsigned char *)target->reply)[size], GARBAGE);
}

#define EACH_WORD(value) { value, value, value, value }

static void expect_every_size_to_work(int type, int signals_all)
{
	const uint64_t before = 0x1122334455667ff8;
	operands_t swap = {
		[COMPARE_MASK] = EACH_WORD(0xff0000), [COMPARE_VALUE] = EACH_WORD(0x99660099),
		[SWAP_VALUE] = EACH_WORD(0xabababababababab), [SWAP_MASK] = EACH_WORD(0xf00000000f000000),
	};
	/* No carry leaves the lowest 12 bits. */
	operands_t add = { [ADDEND] = EACH_WORD(0x0100000000010009), [BOUNDARY] = EACH_WORD(0x8000000000000800) };
	struct target target = target_open(type, 32, signals_all);

	for (int size = 4; size <= 32 && has_masked_atomics(target.qp); size *= 2) {
		uint64_t *last_word = &swap[COMPARE_VALUE][(size - 1) / 8];

		expect_change(&target, SWAP, size, swap, before, 0xa12233445b667ff8);
		*last_word ^= 0x10000;
		expect_change(&target, SWAP, size, swap, before, before);
		*last_word ^= 0x10000;
		expect_change(&target, ADD, size, add, before, 0x1222334455677001);
	}
	target_close(&target);
}

SIM_TEST(masked_atomics_of_every_size_change_only_their_bits, "")
{
	expect_every_size_to_work(IBV_QPT_RC, 0);
}

/* The adapter would put the replies of such a QP into its completions, where the provider refuses them. */
SIM_TEST(a_qp_that_signals_everything_gets_its_replies, "")
{
	expect_every_size_to_work(IBV_QPT_RC, 1);
}

SIM_TEST(xrc_senders_of_both_kinds_take_masked_atomics, "")
{
	expect_every_size_to_work(IBV_QPT_XRC_SEND, 0);
	expect_every_size_to_work(IBV_QPT_XRC, 0);
}

/*
 * A chain of additions of 1 to the target's first word, each with a reply of its own. From `first_masked`
 * on, two in three are masked ones, of sizes that differ, so that chains meet the queue's end anywhere.
 */
static struct ibv_exp_send_wr *additions(struct target *target, int length, int first_masked)
{
	static operands_t one = { [ADDEND] = { 1 }, [BOUNDARY] = EACH_WORD(1ULL << 63) };
	struct ibv_exp_send_wr *chain = guarded(length * sizeof(*chain));
	struct ibv_sge *replies = guarded(length * sizeof(*replies));

	CHECK(32 * length <= (int)sizeof(target->node->inbox));
	for (int i = 0; i < length; i++) {
		const int kind = i < first_masked ? 0 : (i - first_masked + 1) % 3;

		aim(&chain[i], target, ADD, kind == 2 ? 32 : 8, one);
		if (!kind) {
			chain[i].exp_opcode = IBV_EXP_WR_ATOMIC_FETCH_AND_ADD;
			chain[i].exp_send_flags = IBV_EXP_SEND_SIGNALED;
			chain[i].wr.atomic.remote_addr = (uintptr_t)target->memory;
			chain[i].wr.atomic.rkey = target->node->mr->rkey;
			chain[i].wr.atomic.compare_add = 1;
		}
		replies[i] = sge_of(target->node, (char *)target->node->inbox + 32 * i, 32);
		chain[i].sg_list = &replies[i];
		chain[i].wr_id = i;
		chain[i].next = i + 1 < length ? &chain[i + 1] : NULL;
	}
	*target->memory = 0;
	return chain;
}

/* Exactly the first `count` have happened, and each has seen all those before it. */
static void expect_additions(struct target *target, struct ibv_exp_send_wr *chain, int count)
{
	for (int i = 0; i < count; i++) {
		const struct ibv_wc wc = completion(target->node->send_cq);
		const uint64_t reply = *(uint64_t *)chain[i].sg_list->addr;

		OK(wc.status);
		CHECK_EQ(wc.wr_id, i);
		CHECK_EQ(chain[i].ext_op.masked_atomics.log_arg_sz == 3 ? reply : be64toh(reply), i);
	}
	CHECK_EQ(*target->memory, count);
}

static int (*providers_complete)(void *);
static int doorbells;

static int count_doorbells(void *qp)
{
	doorbells++;
	return providers_complete(qp);
}

SIM_TEST(a_mixed_chain_is_posted_in_order_under_one_doorbell, "")
{
	/* The place of wr_complete in today's struct ibv_qp_ex. */
	const size_t complete_at = 288 + sizeof(pthread_mutex_t);
	const int first_masked[] = { 0, 1, 2, 29, 30, 31, 64, 99 };
	struct target target = target_open(IBV_QPT_RC, 32, 0);
	struct ibv_exp_send_wr *bad;

	for (int i = 0; i < COUNT(first_masked) && has_masked_atomics(target.qp); i++) {
		struct ibv_exp_send_wr *chain = additions(&target, 100, first_masked[i]);
		int (**complete)(void *) = (void *)((char *)target.qp + complete_at);

		/* The standard verb would ring a doorbell of its own. */
		target.node->context->ops.post_send = NULL;
		providers_complete = *complete;
		*complete = count_doorbells;
		OK(ibv_exp_post_send(target.qp, chain, &bad));
		*complete = providers_complete;
		CHECK_EQ(doorbells, i + 1);
		expect_additions(&target, chain, 100);
	}
	target_close(&target);
}

SIM_TEST(a_mixed_chain_keeps_its_order_on_xrc_senders, "")
{
	const int types[] = { IBV_QPT_XRC_SEND, IBV_QPT_XRC };

	for (int i = 0; i < COUNT(types); i++) {
		struct target target = target_open(types[i], 32, 0);
		struct ibv_exp_send_wr *bad;

		for (int first_masked = 0; first_masked < 50 && has_masked_atomics(target.qp); first_masked += 7) {
			struct ibv_exp_send_wr *chain = additions(&target, 70, first_masked);

			OK(ibv_exp_post_send(target.qp, chain, &bad));
			expect_additions(&target, chain, 70);
		}
		target_close(&target);
	}
}

SIM_TEST(a_mixed_chain_stops_at_the_request_that_mlnx_ofed_refused, "")
{
	struct target target = target_open(IBV_QPT_RC, 32, 0);

	for (int fault = 0; fault < 14 && has_masked_atomics(target.qp); fault++) {
		const int place = fault % 2 * 6, errors[] = { EINVAL, EINVAL, EINVAL, EINVAL, ENOMEM, ENOMEM, ENOSYS };
		struct ibv_exp_send_wr *chain = additions(&target, 9, 0), *culprit = &chain[place], *bad = NULL;

		switch (fault / 2) {
		case 0: culprit->exp_send_flags = IBV_EXP_SEND_SIGNALED; break;
		case 1: culprit->ext_op.masked_atomics.log_arg_sz = 1; break;
		case 2: culprit->ext_op.masked_atomics.log_arg_sz = 6; break;
		case 3: culprit->ext_op.masked_atomics.log_arg_sz = 35; break;
		case 4: culprit->num_sge = 1000; break;
		case 5:
			culprit->exp_opcode = IBV_EXP_WR_SEND;
			culprit->exp_send_flags = IBV_EXP_SEND_INLINE;
			culprit->sg_list->length = 2000;
			break;
		default: culprit->exp_opcode = IBV_EXP_WR_NOP;
		}
		FAILS(ibv_exp_post_send(target.qp, chain, &bad), errors[fault / 2]);
		CHECK(bad == culprit);
		expect_additions(&target, chain, place);
	}
	target_close(&target);
}

/* Left to itself, the provider writes a request for which it has no room over one that is waiting. */
SIM_TEST(a_full_queue_refuses_a_masked_atomic_and_keeps_its_requests, "")
{
	struct node *node = node_open(-1);
	struct target target = target_on(node, atomic_init_attr(node, IBV_QPT_RC, ROOM / 2, 32));
	struct ibv_send_wr standard = request(IBV_WR_RDMA_READ, &target.sge, 0), *bad_standard;
	struct ibv_exp_send_wr *chain = additions(&target, target.room + 3, 0), alone, *bad = NULL;

	standard.wr.rdma.remote_addr = (uintptr_t)target.memory;
	standard.wr.rdma.rkey = target.node->mr->rkey;
	if (has_masked_atomics(target.qp)) {
		for (uint32_t i = 0; i < target.room; i++)
			OK(ibv_post_send(target.qp, &standard, &bad_standard));
		FAILS(ibv_exp_post_send(target.qp, chain, &bad), ENOMEM);
		CHECK(bad == chain);
		for (uint32_t i = 0; i < target.room; i++)
			OK(completion(target.node->send_cq).status);

		FAILS(ibv_exp_post_send(target.qp, chain, &bad), ENOMEM);
		CHECK(bad == &chain[target.room]);
		FAILS(ibv_exp_post_send(target.qp, bad, &bad), ENOMEM);
		CHECK(bad == &chain[target.room]);
		alone = chain[0];
		alone.next = NULL;
		FAILS(ibv_exp_post_send(target.qp, &alone, &bad), ENOMEM);
		CHECK(bad == &alone);
		expect_additions(&target, chain, target.room);
	}
	target_close(&target);
}

enum { THREADS = 4, EACH = ROOM / THREADS };

/* Each thread counts in a field of its own within one word. */
static void *count_in_own_field(void *argument)
{
	static int threads;
	struct ibv_exp_send_wr wr, *bad;

	aim(&wr, argument, ADD, 8, (operands_t){ { 1ULL << 16 * __sync_fetch_and_add(&threads, 1) }, { 0x8000800080008000 } });
	for (int i = 0; i < EACH; i++)
		OK(ibv_exp_post_send(((struct target *)argument)->qp, &wr, &bad));
	return NULL;
}

SIM_TEST(threads_post_masked_atomics_to_one_qp, "")
{
	struct target target = target_open(IBV_QPT_RC, 8, 0);
	pthread_t threads[THREADS];

	if (has_masked_atomics(target.qp)) {
		for (int i = 0; i < THREADS; i++)
			threads[i] = start_thread(count_in_own_field, &target);
		for (int i = 0; i < THREADS; i++)
			join_thread(threads[i]);
		for (int i = 0; i < THREADS * EACH; i++)
			OK(completion(target.node->send_cq).status);
		CHECK_EQ(*target.memory, EACH * 0x0001000100010001);
	}
	target_close(&target);
}

TEST(a_qp_refuses_masked_atomics_wider_than_it_asked_for)
{
	struct target target = target_open(IBV_QPT_RC, 8, 0);
	struct ibv_exp_send_wr wr, *bad = NULL;

	if (has_masked_atomics(target.qp)) {
		aim(&wr, &target, SWAP, 16, (operands_t){ { 0 } });
		FAILS(ibv_exp_post_send(target.qp, &wr, &bad), EINVAL);
		CHECK(bad == &wr);
	}
	target_close(&target);
}

TEST(a_qp_that_cannot_send_yet_refuses_a_whole_chain)
{
	struct target target = target_open(IBV_QPT_RC, 8, 0);
	struct ibv_exp_send_wr *bad;

	OK(move_qp(target.qp, IBV_QPS_RESET, 0));
	for (int length = 1; length <= 2 && has_masked_atomics(target.qp); length++) {
		struct ibv_exp_send_wr *chain = additions(&target, length, length - 1);
		const int answer = ibv_exp_post_send(target.qp, chain, &bad);

		CHECK(answer == EINVAL && bad == chain);
	}
	target_close(&target);
}

TEST(any_qp_may_ask_for_wide_atomics)
{
	const int types[] = { IBV_QPT_RC, IBV_QPT_XRC_SEND, IBV_QPT_XRC, UD_IF_SIMULATED };
	struct node *node = node_open(-1);

	for (int i = 0; i < COUNT(types); i++) {
		for (uint32_t size = 0; size <= 64; size += size ? size : 4) {
			struct ibv_exp_qp_init_attr *attr = atomic_init_attr(node, types[i], 4, size);
			struct ibv_qp *qp = exp_qp(node->context, attr);

			CHECK_EQ(qp->qp_type, types[i]);
			CHECK(attr->cap.max_send_wr >= 4 && attr->cap.max_inline_data >= 64);
			OK(ibv_destroy_qp(qp));
		}
	}
	node_close(node);
}

SIM_TEST(an_adapter_that_has_them_turned_off_gives_enosys_and_does_all_else, "--no-masked-atomics")
{
	const int types[] = { IBV_QPT_RC, IBV_QPT_XRC_SEND, IBV_QPT_XRC };

	for (int i = 0; i < COUNT(types); i++) {
		struct target target = target_open(types[i], 32, 0);
		struct ibv_exp_send_wr *chain = additions(&target, 9, 5), *bad = NULL;

		/* The program has not asked the device first. */
		FAILS(ibv_exp_post_send(target.qp, chain, &bad), ENOSYS);
		CHECK(bad == &chain[5]);
		expect_additions(&target, chain, 5);
		CHECK(!has_masked_atomics(target.qp));
		target_close(&target);
	}
}
