/* Completions are those of MLNX_OFED, however the program polls. Most tests run in every way of polling. */
#include "target.h"

#include <sched.h>

enum { ROOM = 64, GARBAGE = 0xee, WC_OF_A_RAW_REQUEST = 136 };

static const struct way {
	/* The stride is that of ibv_exp_poll_cq, or 0 for ibv_poll_cq. */
	uint32_t stride;
	int takes_many, has_timestamps;
} ways[] = {
	{ 0, 0, 0 }, { 0, 1, 0 }, { 0, 1, 1 },
	{ sizeof(struct ibv_exp_wc), 0, 0 }, { sizeof(struct ibv_exp_wc), 1, 0 }, { sizeof(struct ibv_wc), 1, 0 },
	{ sizeof(struct ibv_exp_wc), 0, 1 }, { sizeof(struct ibv_exp_wc), 1, 1 }, { sizeof(struct ibv_wc), 1, 1 },
}, *way = ways;

static const int senders[] = { IBV_QPT_RC, IBV_QPT_XRC_SEND, IBV_QPT_XRC };

#define FOR_EACH_WAY for (way = ways; way < ways + COUNT(ways); way++)
#define FOR_EACH_SENDER(type) for (int i_ = 0, type; i_ < COUNT(senders) && (type = senders[i_]); i_++)

static struct node *node_for_the_way(void)
{
	struct node *node = node_open(-1);

	if (way->has_timestamps)
		replace_cqs(node, stamping_cq(node->context, NULL, NULL), stamping_cq(node->context, NULL, NULL));
	return node;
}

static struct target target_open(int type, uint32_t requests)
{
	struct node *node = node_for_the_way();

	return target_on(node, atomic_init_attr(node, type, requests, 32));
}

/* Polls once for up to `wanted` completions, and gives them in the standard form. */
static int poll_once(struct ibv_cq *cq, int wanted, struct ibv_wc *wcs)
{
	struct ibv_exp_wc array[ROOM];
	int found;

	CHECK(wanted <= ROOM);
	if (!way->takes_many)
		wanted = 1;
	memset(wcs, GARBAGE, wanted * sizeof(*wcs));
	memset(array, GARBAGE, sizeof(array));
	found = way->stride ? ibv_exp_poll_cq(cq, wanted, array, way->stride) : ibv_poll_cq(cq, wanted, wcs);
	CHECK(found >= 0 && found <= wanted);
	for (int i = 0; i < found && way->stride; i++) {
		memcpy(&wcs[i], (char *)array + i * way->stride, sizeof(*wcs));
		if (way->stride < sizeof(*array))
			continue;
		wcs[i].wc_flags = array[i].exp_wc_flags;
		if (!wcs[i].status) {
			CHECK_EQ(!!(array[i].exp_wc_flags & IBV_EXP_WC_WITH_TIMESTAMP), way->has_timestamps);
			CHECK_EQ(!!array[i].timestamp, way->has_timestamps);
		}
	}
	for (int i = 0; i < found; i++)
		CHECK(wcs[i].opcode != (int)WC_OF_A_RAW_REQUEST);
	return found;
}

/* Waits for so many completions. The result is valid until the next call. */
static struct ibv_wc *collect(struct ibv_cq *cq, int count)
{
	static struct ibv_wc wcs[ROOM];

	for (int total = 0, found; total < count; total += found)
		AWAIT((found = poll_once(cq, count - total, wcs + total)));
	return wcs;
}

static void expect_series(struct target *target, int first, int count, int step)
{
	const struct ibv_wc *wcs = collect(target->qp->send_cq, count);

	for (int i = 0; i < count; i++)
		expect_numbered(&wcs[i], target, first + i * step);
}

static void expect_every_kind_to_complete(struct target *target)
{
	for (int number = 0; number < KINDS; number++)
		post_numbered(target, number, 1);
	expect_series(target, 0, KINDS, 1);
}

SIM_TEST(a_masked_atomic_completes_with_its_opcode_and_its_size, "")
{
	FOR_EACH_WAY FOR_EACH_SENDER(type) {
		struct target target = target_open(type, ROOM);

		if (has_masked_atomics(target.qp))
			expect_every_kind_to_complete(&target);
		target_close(&target);
	}
}

/* Each of these makes the provider poll with other functions, or find its entries elsewhere. */
SIM_TEST(the_providers_settings_change_no_completion, "")
{
	const char *settings[][2] = { { "MLX5_CQE_SIZE", "128" }, { "MLX5_SINGLE_THREADED", "1" }, { "MLX5_STALL_CQ_POLL", "1" } };

	for (int i = 0; i < COUNT(settings); i++) {
		OK(setenv(settings[i][0], settings[i][1], 1));
		FOR_EACH_WAY {
			struct target target = target_open(IBV_QPT_RC, ROOM);

			if (has_masked_atomics(target.qp))
				expect_every_kind_to_complete(&target);
			target_close(&target);
		}
		OK(unsetenv(settings[i][0]));
	}
}

SIM_TEST(among_unsignalled_requests_a_completion_is_that_of_its_own, "")
{
	/* It has no factor in common with KINDS, so every kind has its turn. */
	enum { STEP = 5 };

	FOR_EACH_WAY for (int signals_all = 0; signals_all <= 1; signals_all++) {
		struct node *node = node_for_the_way();
		struct ibv_exp_qp_init_attr *attr = atomic_init_attr(node, IBV_QPT_RC, ROOM, 32);
		struct target target;

		attr->sq_sig_all = signals_all;
		target = target_on(node, attr);
		if (has_masked_atomics(target.qp)) {
			for (int number = 1; number <= KINDS * STEP; number++)
				post_numbered(&target, number, number % STEP == 0);
			if (signals_all)
				expect_series(&target, 1, KINDS * STEP, 1);
			else
				expect_series(&target, STEP, KINDS, STEP);
		}
		target_close(&target);
	}
}

/* A request of one of the standard kinds, through the standard verb. */
static void post_as_standard(struct target *target, uint64_t number)
{
	struct ibv_send_wr wr = request(kinds[number % KINDS].request, &target->sge, target->node->srq->xrc_srq_num), *bad;
	struct ibv_exp_send_wr exp;

	numbered_request(&exp, target, number);
	memcpy(&wr.wr, &exp.wr, sizeof(wr.wr));
	wr.wr_id = number;
	OK(ibv_post_send(target->qp, &wr, &bad));
}

/* The provider remembers a raw request's slot, and before rdma-core 39 it never forgets. */
SIM_TEST(a_standard_request_in_the_slot_of_a_masked_one_completes_as_itself, "")
{
	enum { AT_ONCE = 4, LAPS = 16 };

	FOR_EACH_WAY {
		struct target target = target_open(senders[(way - ways) % COUNT(senders)], AT_ONCE);

		/* In turn, masked atomics and standard requests from each verb go round the whole queue. */
		for (int turn = 0; turn < 4 && has_masked_atomics(target.qp); turn++) {
			for (int lap = 0; lap < LAPS; lap++) {
				const int first = turn % 2 ? MASKED_KINDS : lap % (MASKED_KINDS - AT_ONCE + 1);

				for (int number = first; number < first + AT_ONCE; number++)
					turn == 1 ? post_as_standard(&target, number) : post_numbered(&target, number, 1);
				expect_series(&target, first, AT_ONCE, 1);
			}
		}
		target_close(&target);
	}
}

SIM_TEST(the_qps_of_a_shared_cq_each_get_their_own_completions, "")
{
	enum { QPS = 5, PLAIN = QPS - 1 };

	FOR_EACH_WAY {
		struct node *node = node_for_the_way();
		struct target targets[QPS];
		int seen[QPS] = { [PLAIN] = MASKED_KINDS };

		/* The CQ has completions before its first QP for masked atomics. */
		targets[PLAIN] = target_on(node, exp_init_attr(node, IBV_QPT_RC, ROOM));
		for (int number = MASKED_KINDS; number < KINDS; number++)
			post_numbered(&targets[PLAIN], number, 1);
		for (int i = 0; i < PLAIN; i++)
			targets[i] = target_on(node, atomic_init_attr(node, i ? senders[i - 1] : IBV_QPT_XRC, ROOM, 32));
		if (has_masked_atomics(targets[0].qp)) {
			const int count = PLAIN * KINDS + KINDS - MASKED_KINDS;
			const struct ibv_wc *wc;

			for (int i = 0; i < PLAIN * KINDS; i++)
				post_numbered(&targets[i % PLAIN], i / PLAIN + i % PLAIN, 1);
			wc = collect(node->send_cq, count);
			for (int left = count; left; left--, wc++) {
				int i = 0;

				while (targets[i].qp->qp_num != wc->qp_num)
					CHECK(++i < QPS);
				expect_numbered(wc, &targets[i], seen[i]++ + i % PLAIN);
			}
			/* It goes on when the others are gone. */
			for (int i = 1; i < QPS; i++)
				target_destroy(&targets[i]);
			expect_every_kind_to_complete(&targets[0]);
		} else {
			for (int i = 1; i < QPS; i++)
				target_destroy(&targets[i]);
		}
		target_close(&targets[0]);
	}
}

enum { MESSAGES = 8, IMMEDIATE = 0x01020304 };

/*
 * Gets completions of all sorts of receives on the node's send CQ, the last one flushed. Each QP sends to
 * itself, so its number is checked here, and then left out.
 */
static void receive_all_sorts(struct node *node, int type, struct ibv_wc *received)
{
	const int opcodes[] = { IBV_EXP_WR_SEND, IBV_EXP_WR_SEND_WITH_IMM, IBV_EXP_WR_RDMA_WRITE_WITH_IMM };
	struct ibv_sge inbox = sge_of(node, node->inbox[0], MESSAGE), outbox = sge_of(node, node->outbox, 7);
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, type, ROOM);
	struct ibv_qp *qp;

	attr->recv_cq = node->send_cq;
	qp = exp_qp(node->context, attr);
	type == IBV_QPT_UD ? make_ready(qp) : connect_qp(qp, qp->qp_num);
	for (int i = 0; i < MESSAGES; i++) {
		struct ibv_recv_wr receive = { .wr_id = i, .sg_list = &inbox, .num_sge = 1 }, *bad_receive;
		struct ibv_exp_send_wr wr, *bad;
		struct ibv_ah *ah = NULL;

		OK(ibv_post_recv(qp, &receive, &bad_receive));
		exp_request(&wr, opcodes[i % (type == IBV_QPT_UD ? 2 : 3)], &outbox, 0);
		wr.exp_send_flags = 0;
		wr.ex.imm_data = IMMEDIATE + i;
		wr.wr.rdma.remote_addr = (uintptr_t)node->window;
		wr.wr.rdma.rkey = node->mr->rkey;
		if (type == IBV_QPT_UD)
			ah = address_to_itself(&wr, qp);
		OK(i < MESSAGES - 1 ? ibv_exp_post_send(qp, &wr, &bad) : move_qp(qp, IBV_QPS_ERR, 0));
		received[i] = *collect(node->send_cq, 1);
		CHECK_EQ(received[i].status, i < MESSAGES - 1 ? IBV_WC_SUCCESS : IBV_WC_WR_FLUSH_ERR);
		CHECK_EQ(received[i].qp_num, qp->qp_num);
		if (!received[i].status)
			CHECK_EQ(received[i].src_qp, qp->qp_num);
		if (ah)
			OK(ibv_destroy_ah(ah));
	}
	OK(ibv_destroy_qp(qp));
}

static void expect_the_receives_of_an_untouched_cq(int beside_masked_atomics)
{
	/* The P_Key index and the sender's LID, and then the service level and the path bits. */
	enum { PKEY_INDEX_AT = 40, PATH_AT = 42, PATH_SIZE = 4 };
	const int types[] = { IBV_QPT_RC, IBV_QPT_UD };

	for (int i = 0; i < COUNT(types); i++) {
		struct ibv_wc expected[MESSAGES], got[MESSAGES];
		struct node *node = node_open(-1);

		way = ways;
		receive_all_sorts(node, types[i], expected);
		node_close(node);
		FOR_EACH_WAY {
			struct target target;

			node = node_for_the_way();
			target = target_on(node, atomic_init_attr(node, IBV_QPT_RC, ROOM, beside_masked_atomics ? 32 : 0));
			receive_all_sorts(node, types[i], got);
			for (const struct ibv_wc *wc = got, *plain = expected; wc < got + MESSAGES; wc++, plain++) {
				CHECK_EQ(wc->wr_id, plain->wr_id);
				if (wc->status) {
					CHECK_EQ(wc->vendor_err, plain->vendor_err);
					continue;
				}
				CHECK_EQ(wc->opcode, plain->opcode);
				CHECK_EQ(wc->byte_len, plain->byte_len);
				CHECK_EQ(wc->wc_flags, plain->wc_flags);
				if (wc->wc_flags & IBV_WC_WITH_IMM)
					CHECK_EQ(wc->imm_data, IMMEDIATE + wc->wr_id);
				OK(memcmp((char *)wc + PKEY_INDEX_AT, (char *)plain + PKEY_INDEX_AT, sizeof(uint16_t)));
				OK(memcmp((char *)wc + PATH_AT, (char *)plain + PATH_AT, PATH_SIZE));
			}
			target_close(&target);
		}
	}
}

/* mlx5 takes the P_Key index from the word that holds an immediate, so here it is not always 0. */
SIM_TEST(a_receive_has_the_same_fields_with_a_timestamp_and_from_either_verb, "; --link ethernet")
{
	expect_the_receives_of_an_untouched_cq(0);
}

SIM_TEST(a_receive_beside_masked_atomics_has_the_fields_of_an_untouched_cq, "; --link ethernet")
{
	expect_the_receives_of_an_untouched_cq(1);
}

SIM_TEST(one_cq_tells_masked_atomics_from_the_messages_of_the_same_qp, "")
{
	FOR_EACH_WAY FOR_EACH_SENDER(type) {
		struct node *node = node_for_the_way();
		struct ibv_exp_qp_init_attr *attr = atomic_init_attr(node, type, ROOM, 32);
		struct ibv_sge inbox = sge_of(node, node->inbox[0], MESSAGE);
		struct ibv_recv_wr receive = { .sg_list = &inbox, .num_sge = 1 }, *bad_receive;
		struct ibv_exp_send_wr wr, *bad;
		struct target target;

		attr->send_cq = node->recv_cq;
		target = target_on(node, attr);
		exp_request(&wr, IBV_EXP_WR_SEND, &target.sge, node->srq->xrc_srq_num);
		wr.exp_send_flags = 0;
		if (has_masked_atomics(target.qp)) {
			int atomics = 0;

			for (int number = 0; number < MASKED_KINDS; number++) {
				if (type == IBV_QPT_RC)
					OK(ibv_post_recv(target.qp, &receive, &bad_receive));
				OK(ibv_exp_post_send(target.qp, &wr, &bad));
				post_numbered(&target, number, 1);
			}
			for (const struct ibv_wc *wcs = collect(node->recv_cq, 2 * MASKED_KINDS), *wc = wcs; wc < wcs + 2 * MASKED_KINDS; wc++) {
				if (wc->opcode & IBV_EXP_WC_RECV)
					CHECK(!wc->status && wc->byte_len == 32 && wc->qp_num == (target.receiver ?: target.qp->qp_num));
				else
					expect_numbered(wc, &target, atomics++);
			}
			CHECK_EQ(atomics, MASKED_KINDS);
		}
		target_close(&target);
	}
}

/* The first request fails, and the others are flushed. */
static const struct ibv_wc *fail_every_kind(struct target *target)
{
	struct ibv_exp_send_wr chain[KINDS], *bad;
	const struct ibv_wc *wcs;

	for (int number = 0; number < KINDS; number++) {
		numbered_request(&chain[number], target, number);
		chain[number].next = number + 1 < KINDS ? &chain[number + 1] : NULL;
	}
	chain[0].ext_op.masked_atomics.rkey ^= 0x5500;
	OK(ibv_exp_post_send(target->qp, chain, &bad));
	wcs = collect(target->qp->send_cq, KINDS);
	for (int number = 0; number < KINDS; number++) {
		CHECK_EQ(wcs[number].wr_id, number);
		CHECK_EQ(wcs[number].status, number ? IBV_WC_WR_FLUSH_ERR : IBV_WC_REM_ACCESS_ERR);
		CHECK_EQ(wcs[number].qp_num, target->qp->qp_num);
	}
	return wcs;
}

SIM_TEST(completions_are_right_after_a_flush, "")
{
	FOR_EACH_WAY FOR_EACH_SENDER(type) {
		struct target target = target_open(type, ROOM);

		if (has_masked_atomics(target.qp)) {
			post_numbered(&target, 3, 1);
			expect_series(&target, 3, 1, 1);
			fail_every_kind(&target);
			target_reset(&target);
			expect_every_kind_to_complete(&target);
		}
		target_close(&target);
	}
}

/* The specification leaves that field undefined, but MLNX_OFED's libmlx5 filled it in. */
SIM_TEST(a_masked_atomic_that_fails_or_is_flushed_has_its_opcode, "")
{
	FOR_EACH_WAY {
		struct target target = target_open(senders[(way - ways) % COUNT(senders)], ROOM);

		if (has_masked_atomics(target.qp)) {
			const struct ibv_wc *wcs = fail_every_kind(&target);

			for (int number = 0; number < MASKED_KINDS; number++)
				CHECK_EQ(wcs[number].opcode, kinds[number].completion);
		}
		target_close(&target);
	}
}

SIM_TEST(completions_are_right_after_a_reset_has_dropped_some, "")
{
	FOR_EACH_WAY FOR_EACH_SENDER(type) {
		struct target target = target_open(type, ROOM);

		if (has_masked_atomics(target.qp)) {
			/* Of these, one is polled, and the others are in the CQ or still in the queue. */
			for (int number = 1; number < 30; number++)
				post_numbered(&target, number, 1);
			expect_series(&target, 1, 1, 1);
			target_reset(&target);
			expect_every_kind_to_complete(&target);
		}
		target_close(&target);
	}
}

SIM_TEST(completions_are_right_after_the_cq_has_wrapped_and_grown, "")
{
	FOR_EACH_WAY {
		struct target target = target_open(IBV_QPT_RC, ROOM);

		if (has_masked_atomics(target.qp)) {
			for (int done = 0; done < 300; done += KINDS)
				expect_every_kind_to_complete(&target);
			for (int number = 0; number < KINDS; number++)
				post_numbered(&target, number, 1);
			expect_series(&target, 0, 1, 1);
			OK(ibv_resize_cq(target.node->send_cq, 1000));
			expect_series(&target, 1, KINDS - 1, 1);
			expect_every_kind_to_complete(&target);
		}
		target_close(&target);
	}
}

static int polled, to_poll;

static void *poll_beside_another(void *target)
{
	struct ibv_wc wcs[3];

	for (const double start = now(); __atomic_load_n(&polled, __ATOMIC_ACQUIRE) < to_poll; sched_yield()) {
		const int found = poll_once(((struct target *)target)->node->send_cq, COUNT(wcs), wcs);

		for (int i = 0; i < found; i++)
			expect_numbered(&wcs[i], target, wcs[i].wr_id);
		__sync_fetch_and_add(&polled, found);
		CHECK(now() - start < 600);
	}
	return NULL;
}

SIM_TEST(two_threads_poll_one_cq_while_a_third_posts, "")
{
	FOR_EACH_WAY {
		struct target target = target_open(senders[(way - ways) % COUNT(senders)], ROOM);
		pthread_t threads[2];

		polled = 0;
		to_poll = has_masked_atomics(target.qp) ? rounds(400) : 0;
		for (int i = 0; i < COUNT(threads); i++)
			threads[i] = start_thread(poll_beside_another, &target);
		for (int number = 0; number < to_poll; number++) {
			AWAIT(number - __atomic_load_n(&polled, __ATOMIC_ACQUIRE) < ROOM);
			post_numbered(&target, number, 1);
		}
		for (int i = 0; i < COUNT(threads); i++)
			join_thread(threads[i]);
		CHECK_EQ(polled, to_poll);
		target_close(&target);
	}
}

/* Two duplex QPs, of which the first is polled in the current way. */
static struct pair connected_pair(void)
{
	struct pair pair = { .a = node_for_the_way(), .b = node_open(-1) };

	pair.qa = xrc_qp(pair.a);
	pair.qb = xrc_qp(pair.b);
	CHECK(pair.qa->qp_num >> 24);
	pair_connect(&pair);
	return pair;
}

static void expect_own(struct ibv_qp *qp, struct ibv_cq *cq, int succeeds)
{
	const struct ibv_wc *wc = collect(cq, 1);

	CHECK_EQ(!wc->status, succeeds);
	CHECK_EQ(wc->qp_num, qp->qp_num);
}

static void post_message(struct pair *pair, uint32_t lkey)
{
	struct ibv_sge sge = { (uintptr_t)pair->a->outbox, MESSAGE, lkey };
	struct ibv_exp_send_wr wr, *bad;

	exp_request(&wr, IBV_EXP_WR_SEND, &sge, pair->b->srq->xrc_srq_num);
	OK(ibv_exp_post_send(pair->qa, &wr, &bad));
}

SIM_TEST(a_duplex_qps_completions_have_its_own_number, "; --numbering bit23")
{
	FOR_EACH_WAY {
		struct pair pair = connected_pair();

		post_message(&pair, pair.a->mr->lkey);
		expect_own(pair.qa, pair.a->send_cq, 1);
		OK(send_tag(pair.b, pair.qb, pair.a->srq->xrc_srq_num, 1));
		expect_own(pair.qa, pair.a->recv_cq, 1);
		OK(move_qp(pair.qa, IBV_QPS_ERR, 0));
		post_message(&pair, pair.a->mr->lkey);
		expect_own(pair.qa, pair.a->send_cq, 0);
		pair_close(&pair);
	}
}

SIM_TEST(a_duplex_qp_takes_no_write_once_its_failed_send_is_polled, "")
{
	FOR_EACH_WAY {
		struct pair pair = connected_pair();

		post_message(&pair, pair.a->mr->lkey ^ 0x5500);
		CHECK(collect(pair.a->send_cq, 1)->status);
		pair.b->outbox[0] = 1;
		CHECK_EQ(write_to(pair.b, pair.qb, pair.a, pair.b->mr->lkey, pair.a->mr->rkey), IBV_WC_RETRY_EXC_ERR);
		CHECK_EQ(pair.a->window[0], 0);
		pair_close(&pair);
	}
}

SIM_TEST(a_duplex_qp_sends_nothing_once_its_failed_receive_is_polled, "")
{
	FOR_EACH_WAY {
		struct pair pair = connected_pair();
		struct ibv_sge too_long = sge_of(pair.b, pair.b->inbox, 2 * MESSAGE);
		struct ibv_send_wr wr = request(IBV_WR_SEND, &too_long, pair.a->srq->xrc_srq_num), *bad;

		/* The peer does not poll, so its receiving half would still take a message. */
		OK(ibv_post_send(pair.qb, &wr, &bad));
		CHECK(collect(pair.a->recv_cq, 1)->status);
		post_message(&pair, pair.a->mr->lkey);
		CHECK_EQ(collect(pair.a->send_cq, 1)->status, IBV_WC_WR_FLUSH_ERR);
		pair_close(&pair);
	}
}
