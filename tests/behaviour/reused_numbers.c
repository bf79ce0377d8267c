/* A destroyed QP's number goes to a later one. This needs today's headers. */
#include "support.h"

/*
 * The simulator takes millions of QPs to use a number again. So a stand-in for the provider numbers
 * the receiving halves here, and makes up the completions. The sending halves get every other number.
 */
static struct node *node;
static struct ibv_qp *(*providers_create)(struct ibv_context *, struct ibv_qp_init_attr_ex *);
static int distance;
static uint32_t completing;

static struct ibv_qp *create_and_renumber(struct ibv_context *context, struct ibv_qp_init_attr_ex *init)
{
	struct ibv_qp *qp = providers_create(context, init);

	if (init->qp_type == IBV_QPT_XRC_RECV)
		qp->qp_num += distance - 1;
	return qp;
}

static int poll_made_up(struct ibv_cq *cq, int most, struct ibv_wc *wc)
{
	if (!completing || !most)
		return 0;
	*wc = (struct ibv_wc){ .opcode = cq == node->recv_cq ? IBV_WC_RECV : IBV_WC_SEND, .qp_num = completing };
	completing = 0;
	return 1;
}

static void begin(void)
{
	node = node_open(-1);
	providers_create = verbs_get_ctx(node->context)->create_qp_ex;
	verbs_get_ctx(node->context)->create_qp_ex = create_and_renumber;
	node->context->ops.poll_cq = poll_made_up;
}

struct duplex {
	struct ibv_qp *qp;
	uint32_t sender, receiver;
};

static struct duplex with_halves_apart(int by)
{
	struct ibv_qp *qp;

	distance = by;
	qp = xrc_qp(node);
	CHECK_EQ((int32_t)qp->qp_num >> 25, by);
	return (struct duplex){ qp, qp->qp_num & 0xffffff, (qp->qp_num & 0xffffff) + by };
}

/* What the program sees of a completion that has this number in the adapter, and that is not an old one. */
static uint32_t seen_as(struct ibv_cq *cq, uint32_t number)
{
	struct ibv_wc wc;

	CHECK_EQ(ibv_poll_cq(cq, 1, &wc), 0);
	completing = number;
	return completion(cq).qp_num;
}

static void check_named(struct duplex duplex)
{
	CHECK_EQ(seen_as(node->send_cq, duplex.sender), duplex.qp->qp_num);
	CHECK_EQ(seen_as(node->recv_cq, duplex.receiver), duplex.qp->qp_num);
}

SIM_TEST(a_number_names_the_qp_that_has_it_now, "")
{
	/* The second QP has the first one's numbers the other way round, and the others each have one of them. */
	const int distances[] = { 2, -2, -4, -4 };
	struct duplex bystander;

	begin();
	bystander = with_halves_apart(1);
	for (int i = 0; i < COUNT(distances); i++) {
		struct duplex duplex = with_halves_apart(distances[i]);

		CHECK_EQ(duplex.sender, bystander.sender + 2 + 2 * i);
		check_named(duplex);
		OK(ibv_destroy_qp(duplex.qp));
		/* Now these are an RC QP's, or a receive QP's of another process. */
		CHECK_EQ(seen_as(node->send_cq, duplex.sender), duplex.sender);
		CHECK_EQ(seen_as(node->recv_cq, duplex.receiver), duplex.receiver);
		check_named(bystander);
	}
	OK(ibv_destroy_qp(bystander.qp));
	node_close(node);
}

SIM_TEST(the_number_of_a_receiving_half_that_was_given_up_is_free, "")
{
	struct ibv_xrc_domain *first_domain;
	struct duplex early, heir;

	begin();
	early = with_halves_apart(1);
	connect_qp(early.qp, 2);
	CHECK_EQ(seen_as(node->send_cq, early.sender), early.qp->qp_num);
	CHECK_EQ(seen_as(node->recv_cq, early.receiver), early.receiver);

	/* A QP of a domain that still makes duplex QPs gets that number, and keeps it when the first QP goes. */
	first_domain = node->domain;
	CHECK(node->domain = ibv_open_xrc_domain(node->context, -1, O_CREAT));
	heir = with_halves_apart(-1);
	CHECK_EQ(heir.receiver, early.receiver);
	OK(ibv_destroy_qp(early.qp));
	check_named(heir);
	OK(ibv_destroy_qp(heir.qp));
	OK(ibv_close_xrc_domain(node->domain));
	node->domain = first_domain;
	node_close(node);
}
