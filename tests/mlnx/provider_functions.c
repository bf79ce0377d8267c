/* A program fetches its functions once, after it has opened the device, and uses them on every QP that it makes. */
#include "target.h"

static int (*exp_post_send)(struct ibv_qp *, struct ibv_exp_send_wr *, struct ibv_exp_send_wr **);
static int (*exp_poll_cq)(struct ibv_cq *, int, struct ibv_exp_wc *, uint32_t);
static int (*post_send)(struct ibv_qp *, struct ibv_send_wr *, struct ibv_send_wr **);
static int (*post_recv)(struct ibv_qp *, struct ibv_recv_wr *, struct ibv_recv_wr **);
static int (*poll_cq)(struct ibv_cq *, int, struct ibv_wc *);

static struct ibv_context *open_and_fetch(void)
{
	struct ibv_context *context = open_adapter(0);

	CHECK(exp_post_send = ibv_exp_get_provider_func(context, IBV_EXP_POST_SEND_FUNC));
	CHECK(exp_poll_cq = ibv_exp_get_provider_func(context, IBV_EXP_POLL_CQ_FUNC));
	CHECK(post_send = ibv_exp_get_provider_func(context, IBV_POST_SEND_FUNC));
	CHECK(post_recv = ibv_exp_get_provider_func(context, IBV_POST_RECV_FUNC));
	CHECK(poll_cq = ibv_exp_get_provider_func(context, IBV_POLL_CQ_FUNC));
	return context;
}

/* Like node_open, but the functions are fetched before the context has any object. */
static struct node *node_with_functions(void)
{
	struct node *node = calloc(1, sizeof(*node));

	node->context = open_and_fetch();
	CHECK(node->pd = ibv_alloc_pd(node->context));
	CHECK(node->send_cq = ibv_create_cq(node->context, 64, NULL, NULL, 0));
	CHECK(node->recv_cq = ibv_create_cq(node->context, 64, NULL, NULL, 0));
	CHECK(node->mr = ibv_reg_mr(node->pd, node, sizeof(*node), ALL_ACCESS));
	CHECK(node->domain = ibv_open_xrc_domain(node->context, -1, O_CREAT));
	node->srq = xrc_srq(node, SLOTS);
	for (int slot = 0; slot < SLOTS; slot++)
		post_receive(node, node->srq, slot);
	return node;
}

static struct ibv_wc polled(struct ibv_cq *cq, int is_exp)
{
	union { struct ibv_wc standard; struct ibv_exp_wc exp; } wc;
	int found;

	AWAIT((found = is_exp ? exp_poll_cq(cq, 1, &wc.exp, sizeof(wc.exp)) : poll_cq(cq, 1, &wc.standard)));
	CHECK_EQ(found, 1);
	return wc.standard;
}

/* Passes a message with each pair of functions. */
static void expect_messages(struct node *node, struct ibv_qp *from, struct ibv_qp *to)
{
	struct ibv_sge outbox = sge_of(node, node->outbox, 7), inbox = sge_of(node, node->window, MESSAGE);
	struct ibv_send_wr standard = request(IBV_WR_SEND, &outbox, node->srq->xrc_srq_num), *bad_standard;
	struct ibv_recv_wr receive = { .sg_list = &inbox, .num_sge = 1 }, *bad_receive;
	struct ibv_exp_send_wr exp, *bad_exp;

	exp_request(&exp, IBV_EXP_WR_SEND, &outbox, node->srq->xrc_srq_num);
	for (int is_exp = 0; is_exp <= 1; is_exp++) {
		struct ibv_wc wc;

		/* An XRC QP has no receive queue of its own. */
		CHECK_EQ(post_recv(to, &receive, &bad_receive), to->qp_type == IBV_QPT_RC ? 0 : EINVAL);
		OK(is_exp ? exp_post_send(from, &exp, &bad_exp) : post_send(from, &standard, &bad_standard));
		wc = polled(node->send_cq, is_exp);
		CHECK(!wc.status && wc.opcode == (int)IBV_EXP_WC_SEND);
		CHECK_EQ(wc.qp_num, from->qp_num);
		wc = polled(node->recv_cq, is_exp);
		CHECK(!wc.status && wc.opcode == (int)IBV_EXP_WC_RECV && wc.byte_len == 7);
		CHECK_EQ(wc.qp_num, to->qp_num);
	}
}

static void use_xrc_and_rc_qps(struct node *node)
{
	struct ibv_qp *qps[] = { xrc_qp(node), xrc_qp(node), rc_qp(node), rc_qp(node) };

	for (int i = 0; i < COUNT(qps); i++)
		connect_qp(qps[i], qps[i ^ 1]->qp_num);
	for (int i = 0; i < COUNT(qps); i++)
		expect_messages(node, qps[i], qps[i ^ 1]);
	for (int i = 0; i < COUNT(qps); i++)
		OK(ibv_destroy_qp(qps[i]));
	node_close(node);
}

TEST(the_functions_suit_xrc_qps_that_are_made_later)
{
	use_xrc_and_rc_qps(node_with_functions());
}

/* They were the provider's, and so the same for all of its contexts. */
TEST(the_functions_suit_another_context_after_their_own_is_closed)
{
	OK(ibv_close_device(open_and_fetch()));
	use_xrc_and_rc_qps(node_open(-1));
}

SIM_TEST(the_functions_suit_qps_for_masked_atomics_that_are_made_later, "")
{
	const int types[] = { IBV_QPT_RC, IBV_QPT_XRC_SEND, IBV_QPT_XRC };

	for (int i = 0; i < 2 * COUNT(types); i++) {
		struct node *node = node_with_functions();
		struct target target = target_on(node, atomic_init_attr(node, types[i / 2], 4, 32));

		for (int number = 0; number < KINDS && has_masked_atomics(target.qp); number++) {
			struct ibv_exp_send_wr wr, *bad;
			struct ibv_wc wc;

			numbered_request(&wr, &target, number);
			OK(exp_post_send(target.qp, &wr, &bad));
			wc = polled(node->send_cq, i % 2);
			expect_numbered(&wc, &target, number);
		}
		if (types[i / 2] == IBV_QPT_RC)
			expect_messages(node, target.qp, target.qp);
		target_close(&target);
	}
}
