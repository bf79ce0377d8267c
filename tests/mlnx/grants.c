/* A QP gets the buffers and the inline bytes that MLNX_OFED's libmlx5 gave it, which a program could use unasked. */
#include "target.h"

enum { SEGMENT = 16, BLOCK = 64, INLINE_HEADER = 4, ADAPTERS_BUFFERS = 30, LARGEST = 1024, GRH = 40 };

static const struct wish {
	uint32_t buffers, inline_bytes, atomic_size;
} wishes[] = {
	{ 1, 0, 0 }, { 0, 0, 0 }, { 1, 0, 4 }, { 1, 0, 8 }, { 1, 0, 16 }, { 1, 0, 32 }, { 2, 0, 0 }, { 5, 0, 0 },
	{ 1, 13, 0 }, { 1, 61, 0 }, { 3, 220, 8 }, { 13, 0, 32 }, { 30, 0, 0 }, { 1, 600, 32 },
};

static uint32_t larger(uint32_t a, uint32_t b)
{
	return a > b ? a : b;
}

/* An entry was a whole number of blocks, and all of it that the headers left over was granted. */
static struct ibv_qp_cap granted_then(int type, struct wish wish)
{
	/* A connected QP kept room for binding a memory window. */
	const uint32_t headers = type == IBV_QPT_UD ? 64 : type == IBV_QPT_RAW_ETH ? 48 : 192;
	uint32_t rest = larger(wish.buffers * SEGMENT, wish.inline_bytes ? wish.inline_bytes + INLINE_HEADER : 0);

	if (type == IBV_QPT_RC || type == IBV_QPT_XRC_SEND || type == IBV_QPT_XRC)
		rest = larger(rest, SEGMENT + larger(SEGMENT, 4 * wish.atomic_size));
	rest = (headers + rest + BLOCK - 1) / BLOCK * BLOCK - headers;
	return (struct ibv_qp_cap){
		.max_send_sge = rest / SEGMENT < ADAPTERS_BUFFERS ? rest / SEGMENT : ADAPTERS_BUFFERS,
		.max_inline_data = rest ? rest - INLINE_HEADER : 0,
	};
}

SIM_TEST(the_rule_here_gives_what_was_measured_on_mlnx_ofed_49, "")
{
	const struct ibv_qp_cap wide = granted_then(IBV_QPT_RC, (struct wish){ 1, 0, 32 });

	CHECK(wide.max_send_sge == 12 && wide.max_inline_data == 188);
	CHECK_EQ(granted_then(IBV_QPT_RC, (struct wish){ 1, 0, 0 }).max_send_sge, 4);
}

static struct ibv_exp_qp_init_attr *asking_for(struct node *node, int type, uint32_t requests, struct wish wish)
{
	struct ibv_exp_qp_init_attr *attr =
		wish.atomic_size ? atomic_init_attr(node, type, requests, wish.atomic_size) : exp_init_attr(node, type, requests);

	attr->cap.max_send_sge = wish.buffers;
	attr->cap.max_inline_data = wish.inline_bytes;
	return attr;
}

static void expect_at_least(struct ibv_qp_cap now, int type, struct wish wish)
{
	const struct ibv_qp_cap then = granted_then(type, wish);

	if (now.max_send_sge < then.max_send_sge || now.max_inline_data < then.max_inline_data)
		fail(__FILE__, __LINE__, "type %d with %u buffers, %u inline bytes and atomics of %u gets %u and %u, not %u and %u",
		     type, wish.buffers, wish.inline_bytes, wish.atomic_size, now.max_send_sge, now.max_inline_data,
		     then.max_send_sge, then.max_inline_data);
}

static struct {
	char out[LARGEST], in[GRH + LARGEST];
} memory;

/* Moves so many pieces from `out` to `in`, by a write where the QP is connected, and otherwise by a send. */
static void transfer(struct ibv_qp *qp, struct ibv_mr *mr, uint32_t srq_num, int pieces, int size, int flags)
{
	const int is_ud = qp->qp_type == IBV_QPT_UD, sends = is_ud || qp->qp_type == (int)IBV_QPT_RAW_ETH;
	struct ibv_sge list[LARGEST / SEGMENT], inbox = { (uintptr_t)memory.in + (is_ud ? 0 : GRH), LARGEST, mr->lkey };
	struct ibv_recv_wr receive = { .sg_list = &inbox, .num_sge = 1 }, *bad;
	struct ibv_exp_send_wr wr;
	struct ibv_ah *ah = NULL;

	memset(memory.in, 0, sizeof(memory.in));
	for (int i = 0; i < pieces * size; i++)
		memory.out[i] = 1 + i % 251;
	for (int i = 0; i < pieces; i++)
		list[i] = (struct ibv_sge){ (uintptr_t)memory.out + i * size, size, mr->lkey };
	exp_request(&wr, sends ? IBV_EXP_WR_SEND : IBV_EXP_WR_RDMA_WRITE, list, srq_num);
	wr.num_sge = pieces;
	wr.exp_send_flags |= flags;
	wr.wr.rdma.remote_addr = (uintptr_t)memory.in + GRH;
	wr.wr.rdma.rkey = mr->rkey;
	if (is_ud)
		ah = address_to_itself(&wr, qp);
	if (sends)
		OK(ibv_post_recv(qp, &receive, &bad));
	OK(exp_perform(qp, &wr));
	if (sends)
		OK(completion(qp->recv_cq).status);
	OK(memcmp(memory.in + GRH, memory.out, pieces * size));
	if (ah)
		OK(ibv_destroy_ah(ah));
}

static void expect_grants(int type, int has_only_a_pd)
{
	/* The shortest frame that the provider takes is the header that it copies into the request. */
	enum { PIECE = 18 };
	struct ibv_exp_flow_attr sniffer = { .type = IBV_EXP_FLOW_ATTR_SNIFFER, .size = sizeof(sniffer), .port = 1 };

	for (const struct wish *wish = wishes; wish < wishes + COUNT(wishes); wish++) {
		if (has_only_a_pd && wish->atomic_size)
			continue;

		struct node *node = node_open(-1);
		struct ibv_mr *mr = ibv_reg_mr(node->pd, &memory, sizeof(memory), ALL_ACCESS);
		struct ibv_exp_qp_init_attr *attr = asking_for(node, type, 128, *wish);
		struct ibv_exp_flow *flow = NULL;
		struct target target = { .node = node };
		struct ibv_qp_init_attr reported;

		if (has_only_a_pd)
			attr->comp_mask = IBV_EXP_QP_INIT_ATTR_PD;
		if (type == IBV_QPT_UD || type == IBV_QPT_RAW_ETH)
			make_ready(target.qp = exp_qp(node->context, attr));
		else
			target = target_on(node, attr);
		if (type == IBV_QPT_RAW_ETH)
			CHECK(flow = ibv_exp_create_flow(target.qp, &sniffer));
		CHECK(attr->cap.max_send_wr >= 128);
		expect_at_least(attr->cap, type, *wish);
		OK(ibv_query_qp(target.qp, &(struct ibv_qp_attr){ 0 }, IBV_QP_STATE, &reported));
		expect_at_least(reported.cap, type, *wish);

		if (attr->cap.max_send_sge)
			transfer(target.qp, mr, node->srq->xrc_srq_num, attr->cap.max_send_sge, PIECE, 0);
		/* Where the headers fill an entry, libmlx5 reports -4 inline bytes, as it did then. */
		if ((int)attr->cap.max_inline_data >= PIECE)
			transfer(target.qp, mr, node->srq->xrc_srq_num, 1, attr->cap.max_inline_data, IBV_EXP_SEND_INLINE);
		if (flow)
			OK(ibv_exp_destroy_flow(flow));
		OK(ibv_dereg_mr(mr));
		target_close(&target);
	}
}

SIM_TEST(an_rc_qp_can_use_what_mlnx_ofed_granted, "")
{
	expect_grants(IBV_QPT_RC, 0);
}

SIM_TEST(xrc_senders_can_use_what_mlnx_ofed_granted, "")
{
	expect_grants(IBV_QPT_XRC_SEND, 0);
	expect_grants(IBV_QPT_XRC, 0);
}

SIM_TEST(a_ud_qp_can_use_what_mlnx_ofed_granted, "")
{
	expect_grants(IBV_QPT_UD, 0);
}

SIM_TEST(a_raw_qp_can_use_what_mlnx_ofed_granted, "--link ethernet")
{
	expect_grants(IBV_QPT_RAW_ETH, 0);
}

/* In a binary, such a call is the standard verb. */
SIM_TEST(a_qp_with_only_a_pd_can_use_what_mlnx_ofed_granted, "")
{
	expect_grants(IBV_QPT_RC, 1);
	expect_grants(IBV_QPT_XRC_SEND, 1);
	expect_grants(IBV_QPT_UD, 1);
}

/* The simulator has no UC QPs, so this reads in its trace what the kernel is asked for first. */
SIM_TEST(a_uc_qp_asks_for_what_mlnx_ofed_granted, "--trace trace")
{
	struct node *node = node_open(-1);
	FILE *trace = fopen("trace", "r");

	CHECK(trace);
	for (const struct wish *wish = wishes; wish < wishes + COUNT(wishes); wish++) {
		struct ibv_qp_cap asked;
		char line[1024];

		OK(fseek(trace, 0, SEEK_END));
		FAILS_NULL(ibv_exp_create_qp(node->context, asking_for(node, IBV_QPT_UC, 128, *wish)), EOPNOTSUPP);
		do
			CHECK(fgets(line, sizeof(line), trace));
		while (sscanf(line, "%*d CREATE_QP type=3 send=(%*d, %u) receive=(%*d, %*d) inline=%u", &asked.max_send_sge, &asked.max_inline_data) != 2);
		expect_at_least(asked, IBV_QPT_UC, *wish);
	}
	fclose(trace);
	node_close(node);
}

/* The largest value of one of the sizes with which today's own verb creates the QP. It has no part in the shim's grants. */
static void raise_to_the_limit(struct ibv_exp_qp_init_attr *attr, uint32_t *size)
{
	for (uint32_t bit = 1 << 16, best = 0; bit; bit >>= 1) {
		/* Today's struct ibv_qp_init_attr_ex starts like the experimental one, and has zeros after that. */
		struct { struct ibv_exp_qp_init_attr start; uint64_t zeros[8]; } init = { 0 };
		struct ibv_qp *(*create_qp_ex)(struct ibv_context *, void *) = *SLOT_BEFORE(attr->send_cq->context, 56), *qp;

		*size = best | bit;
		memcpy(&init, attr, offsetof(struct ibv_exp_qp_init_attr, xrcd));
		init.start.comp_mask = IBV_EXP_QP_INIT_ATTR_PD;
		if (init.start.qp_type == (int)IBV_QPT_XRC)
			init.start.qp_type = IBV_QPT_XRC_SEND;
		if ((qp = create_qp_ex(attr->send_cq->context, &init))) {
			OK(ibv_destroy_qp(qp));
			best = *size;
		}
		*size = best;
	}
}

SIM_TEST(a_qp_that_has_no_room_for_larger_entries_still_gets_what_it_asks_for, "")
{
	const int types[] = { IBV_QPT_RC, IBV_QPT_XRC_SEND, IBV_QPT_XRC, IBV_QPT_UD };

	for (int i = 0; i < 6 * COUNT(types); i++) {
		struct node *node = node_open(-1);
		const int type = types[i / 6];
		struct ibv_exp_qp_init_attr *attr = asking_for(node, type, 4, (struct wish){ 1, 0, i % 2 * 32 });
		uint32_t *sizes[] = { &attr->cap.max_send_wr, &attr->cap.max_send_sge, &attr->cap.max_inline_data };
		struct target target = { .node = node };
		struct ibv_qp_cap asked;

		attr->cap.max_recv_wr = attr->cap.max_recv_sge = 0;
		raise_to_the_limit(attr, sizes[i % 3]);
		asked = attr->cap;
		CHECK(*sizes[i % 3] >= ADAPTERS_BUFFERS);
		if (type == IBV_QPT_UD)
			target.qp = exp_qp(node->context, attr);
		else
			target = target_on(node, attr);
		CHECK(attr->cap.max_send_wr >= asked.max_send_wr && attr->cap.max_send_sge >= asked.max_send_sge);
		CHECK(attr->cap.max_inline_data >= asked.max_inline_data);
		for (int number = 0; number < MASKED_KINDS && i % 2 && type != IBV_QPT_UD && has_masked_atomics(target.qp); number++) {
			post_numbered(&target, number, 1);
			OK(completion(node->send_cq).status);
		}
		target_close(&target);
	}
}
