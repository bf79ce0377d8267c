/* QPs, SRQs, CQs, memory regions and resource domains. */
#include "mlnx.h"

enum {
	SERVED_INIT_BITS = IBV_EXP_QP_INIT_ATTR_PD | IBV_EXP_QP_INIT_ATTR_XRCD | IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS |
			   IBV_EXP_QP_INIT_ATTR_INL_RECV | IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG |
			   IBV_EXP_QP_INIT_ATTR_RES_DOMAIN | IBV_EXP_QP_INIT_ATTR_PORT,
	MODIFY_CQ_SLOT = 184,
};

TEST(a_qp_is_created_as_open_mpi_and_ucx_ask_for_it)
{
	struct node *node = node_open(-1);
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, IBV_QPT_RC, 3);
	struct ibv_qp_init_attr standard = qp_attr(node, IBV_QPT_RC);
	struct ibv_qp *qp;

	attr->cap.max_recv_wr = 5;
	standard.cap = attr->cap;
	OK(ibv_destroy_qp(ibv_create_qp(node->pd, &standard)));
	attr->qp_context = node;
	attr->comp_mask |= IBV_EXP_QP_INIT_ATTR_INL_RECV | IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG;
	attr->max_inl_recv = 64;
	attr->max_atomic_arg = 8;
	qp = exp_qp(node->context, attr);
	CHECK(qp->qp_context == node && qp->qp_type == IBV_QPT_RC && qp->recv_cq == node->recv_cq);
	CHECK(attr->cap.max_recv_wr == standard.cap.max_recv_wr && attr->cap.max_recv_sge == standard.cap.max_recv_sge);
	CHECK(attr->cap.max_send_wr >= 3 && attr->cap.max_send_sge >= 1 && attr->cap.max_inline_data >= 64);
	CHECK_EQ(attr->max_inl_recv, 0);
	exp_connect(qp, qp->qp_num, IBV_QPS_RTS);
	CHECK_EQ(query_qp(qp).qp_state, IBV_QPS_RTS);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

TEST(fields_outside_the_masks_may_hold_garbage)
{
	struct node *node = node_open(-1);
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, IBV_QPT_RC, 3);
	const size_t start = offsetof(struct ibv_exp_qp_init_attr, xrcd);

	attr->comp_mask = IBV_EXP_QP_INIT_ATTR_PD;
	memset((char *)attr + start, 0xee, sizeof(*attr) - start);
	OK(ibv_destroy_qp(exp_qp(node->context, attr)));
	CHECK_EQ(attr->max_inl_recv, 0xeeeeeeee);
	node_close(node);
}

TEST(todays_xrc_qps_deliver_to_a_legacy_srq)
{
	struct ibv_xrcd_init_attr same_domain = { .comp_mask = 3, .fd = domain_file(), .oflags = O_CREAT };
	struct node *node = node_open(same_domain.fd);
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, IBV_QPT_XRC_RECV, 0);
	struct ibv_qp *sender = exp_qp(node->context, exp_init_attr(node, IBV_QPT_XRC_SEND, 4)), *receiver;

	attr->comp_mask = IBV_EXP_QP_INIT_ATTR_XRCD;
	CHECK(attr->xrcd = ibv_open_xrcd(node->context, &same_domain));
	receiver = exp_qp(node->context, attr);
	exp_connect(receiver, sender->qp_num, IBV_QPS_RTR);
	exp_connect(sender, receiver->qp_num, IBV_QPS_RTS);
	exp_pass_message(node, sender, node);
	OK(ibv_destroy_qp(sender));
	OK(ibv_destroy_qp(receiver));
	OK(ibv_close_xrcd(attr->xrcd));
	node_close(node);
}

TEST(a_qp_has_the_type_that_was_asked_for_whatever_else_it_is_given)
{
	const int types[] = { IBV_QPT_RC, UD_IF_SIMULATED, IBV_QPT_XRC, IBV_QPT_XRC_SEND, IBV_QPT_XRC_RECV };
	const uint32_t masks[] = { IBV_EXP_QP_INIT_ATTR_PD, IBV_EXP_QP_INIT_ATTR_XRCD, IBV_EXP_QP_INIT_ATTR_PD | IBV_EXP_QP_INIT_ATTR_XRCD };
	struct node *node = node_open(-1);
	struct ibv_xrcd_init_attr new_domain = { .comp_mask = 3, .fd = -1, .oflags = O_CREAT };
	struct ibv_xrcd *xrcd = ibv_open_xrcd(node->context, &new_domain);

	for (int i = 0; i < COUNT(types) * COUNT(masks); i++) {
		const int type = types[i / COUNT(masks)];
		/* It has receive sizes, which a sender ignores. */
		struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, type, 4);
		struct ibv_qp *qp;

		attr->comp_mask = masks[i % COUNT(masks)];
		attr->xrcd = xrcd;
		qp = ibv_exp_create_qp(node->context, attr);
		if (attr->comp_mask & (type == IBV_QPT_XRC_RECV ? IBV_EXP_QP_INIT_ATTR_XRCD : IBV_EXP_QP_INIT_ATTR_PD)) {
			CHECK(qp && (int)qp->qp_type == type);
			OK(ibv_destroy_qp(qp));
		} else {
			CHECK(!qp && errno == EINVAL);
		}
	}
	OK(ibv_close_xrcd(xrcd));
	node_close(node);
}

static struct ibv_exp_create_srq_attr *srq_attr(struct node *node, int type)
{
	struct ibv_exp_create_srq_attr *attr = GUARDED(create_srq_attr);

	attr->base = (struct ibv_srq_init_attr){ .srq_context = node, .attr = { .max_wr = 5, .max_sge = 1 } };
	attr->srq_type = type;
	attr->pd = node->pd;
	return attr;
}

/* Sends a message that the SRQ must receive. */
static void expect_delivery(struct node *node, struct ibv_qp *qp, struct ibv_srq *srq, uint32_t number)
{
	struct ibv_srq *own = node->srq;

	CHECK(srq->srq_context == node && srq->pd == node->pd);
	node->srq = srq;
	post_receive(node, srq, 0);
	OK(send_tag(node, qp, number, 7));
	expect_tag(node, 7);
	node->srq = own;
}

TEST(a_plain_srq_receives_for_an_rc_qp)
{
	struct node *node = node_open(-1);
	struct ibv_exp_create_srq_attr *attr = srq_attr(node, IBV_EXP_SRQT_BASIC);
	struct ibv_exp_qp_init_attr *init = exp_init_attr(node, IBV_QPT_RC, 4);
	struct ibv_qp *qp;

	/* MLNX_OFED read nothing after the PD for this type. */
	memset(&attr->comp_mask, 0xee, sizeof(*attr) - offsetof(struct ibv_exp_create_srq_attr, comp_mask));
	CHECK(init->srq = ibv_exp_create_srq(node->context, attr));
	CHECK(attr->base.attr.max_wr >= 5);
	qp = exp_qp(node->context, init);
	connect_qp(qp, qp->qp_num);
	expect_delivery(node, qp, init->srq, 0);
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_srq(init->srq));
	node_close(node);
}

TEST(an_xrc_srq_receives_under_its_number_and_refuses_what_is_not_served)
{
	const uint32_t needed = IBV_EXP_CREATE_SRQ_CQ | IBV_EXP_CREATE_SRQ_XRCD;
	struct ibv_xrcd_init_attr same_domain = { .comp_mask = 3, .fd = domain_file(), .oflags = O_CREAT };
	struct node *node = node_open(same_domain.fd);
	struct ibv_exp_create_srq_attr *attr = srq_attr(node, IBV_EXP_SRQT_XRC);
	uint32_t receiver = rcv_qp(node), number;
	struct ibv_qp *sender = sender_to(node, node, receiver);
	struct ibv_srq *srq;

	attr->cq = node->recv_cq;
	CHECK(attr->xrcd = ibv_open_xrcd(node->context, &same_domain));
	for (attr->comp_mask = 0; attr->comp_mask < needed; attr->comp_mask++)
		FAILS_NULL(ibv_exp_create_srq(node->context, attr), EINVAL);
	CHECK(srq = ibv_exp_create_srq(node->context, attr));
	OK(ibv_get_srq_num(srq, &number));
	expect_delivery(node, sender, srq, number);

	FOR_OTHER_BITS(uint32_t, needed) {
		attr->comp_mask = needed | bit;
		FAILS_NULL(ibv_exp_create_srq(node->context, attr), ENOSYS);
	}
	FAILS_NULL(ibv_exp_create_srq(node->context, srq_attr(node, IBV_EXP_SRQT_TAG_MATCHING)), ENOSYS);
	FAILS_NULL(ibv_exp_create_srq(node->context, srq_attr(node, 2)), EINVAL);
	OK(ibv_destroy_qp(sender));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, receiver));
	OK(ibv_destroy_srq(srq));
	OK(ibv_close_xrcd(attr->xrcd));
	node_close(node);
}

TEST(a_qp_and_its_cq_work_in_a_resource_domain)
{
	const uint32_t models = IBV_EXP_RES_DOMAIN_THREAD_MODEL | IBV_EXP_RES_DOMAIN_MSG_MODEL;
	struct node *node = node_open(-1);
	struct ibv_exp_res_domain_init_attr *attr = GUARDED(res_domain_init_attr);
	struct ibv_exp_cq_init_attr *cq_attr = GUARDED(cq_init_attr);
	struct ibv_exp_qp_init_attr *init = exp_init_attr(node, IBV_QPT_RC, 4);
	struct ibv_qp *qp;

	*attr = (struct ibv_exp_res_domain_init_attr){ models, IBV_EXP_THREAD_SINGLE, IBV_EXP_MSG_HIGH_BW };
	CHECK(init->res_domain = cq_attr->res_domain = ibv_exp_create_res_domain(node->context, attr));
	CHECK(init->res_domain->context == node->context);
	cq_attr->comp_mask = IBV_EXP_CQ_INIT_ATTR_RES_DOMAIN;
	CHECK(init->send_cq = ibv_exp_create_cq(node->context, 8, NULL, NULL, 0, cq_attr));
	/* The port counted only for a QP that spreads packets over several queues. */
	init->comp_mask |= IBV_EXP_QP_INIT_ATTR_RES_DOMAIN | IBV_EXP_QP_INIT_ATTR_PORT;
	qp = exp_qp(node->context, init);
	connect_qp(qp, qp->qp_num);
	OK(write_to(node, qp, node, node->mr->lkey, node->mr->rkey));
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_cq(init->send_cq));
	OK(ibv_exp_destroy_res_domain(node->context, init->res_domain, NULL));

	FOR_OTHER_BITS(uint32_t, models) {
		attr->comp_mask = bit;
		FAILS_NULL(ibv_exp_create_res_domain(node->context, attr), ENOSYS);
	}
	node_close(node);
}

TEST(legacy_xrc_qps_take_the_experimental_verbs)
{
	struct pair pair = pair_open();
	struct ibv_qp *sender = exp_qp(pair.a->context, exp_init_attr(pair.a, IBV_QPT_XRC, 4));
	struct ibv_exp_qp_init_attr *on_xrc_srq = exp_init_attr(pair.a, IBV_QPT_RC, 4);
	uint32_t receiver = rcv_qp(pair.b);

	exp_connect(pair.qa, pair.qb->qp_num, IBV_QPS_RTS);
	exp_connect(pair.qb, pair.qa->qp_num, IBV_QPS_RTS);
	exp_pass_message(pair.a, pair.qa, pair.b);
	exp_pass_message(pair.b, pair.qb, pair.a);
	pair_exchange(&pair);

	connect_rcv(pair.b, receiver, sender->qp_num);
	exp_connect(sender, receiver, IBV_QPS_RTS);
	exp_pass_message(pair.a, sender, pair.b);

	on_xrc_srq->srq = pair.a->srq;
	FAILS_NULL(ibv_exp_create_qp(pair.a->context, on_xrc_srq), EINVAL);
	OK(ibv_destroy_qp(sender));
	OK(ibv_unreg_xrc_rcv_qp(pair.b->domain, receiver));
	pair_close(&pair);
}

TEST(creating_a_qp_refuses_what_is_not_served)
{
	struct node *node = node_open(-1);
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, IBV_QPT_RC, 3);

	FOR_OTHER_BITS(uint32_t, 0) {
		attr->exp_create_flags = bit;
		FAILS_NULL(ibv_exp_create_qp(node->context, attr), ENOSYS);
	}
	FOR_OTHER_BITS(uint32_t, SERVED_INIT_BITS) {
		attr->comp_mask = IBV_EXP_QP_INIT_ATTR_PD | bit;
		FAILS_NULL(ibv_exp_create_qp(node->context, attr), ENOSYS);
	}
	attr = exp_init_attr(node, IBV_EXP_QPT_DC_INI, 3);
	FAILS_NULL(ibv_exp_create_qp(node->context, attr), ENOSYS);
	attr = exp_init_attr(node, IBV_QPT_XRC_RECV, 3);
	attr->comp_mask = IBV_EXP_QP_INIT_ATTR_XRCD;
	FAILS_NULL(ibv_exp_create_qp(node->context, attr), EINVAL);
	node_close(node);
}

TEST(modifying_a_qp_refuses_what_is_not_served_and_changes_nothing)
{
	struct node *node = node_open(-1);
	struct ibv_qp *qps[] = { rc_qp(node), xrc_qp(node) };

	for (int i = 0; i < COUNT(qps); i++) {
		uint64_t mask;
		struct ibv_exp_qp_attr *attr = exp_transition(qps[i], IBV_QPS_INIT, 0, &mask);

		FOR_OTHER_BITS(uint64_t, 2 * IBV_QP_DEST_QPN - 1)
			FAILS(ibv_exp_modify_qp(qps[i], attr, mask | bit), ENOSYS);
		FAILS(ibv_exp_modify_qp(qps[i], attr, IBV_QP_STATE), EINVAL);
		FOR_OTHER_BITS(uint32_t, IBV_EXP_QP_ATTR_FLOW_ENTROPY | IBV_EXP_QP_ATTR_BURST_INFO) {
			attr->comp_mask = bit;
			FAILS(ibv_exp_modify_qp(qps[i], attr, mask), ENOSYS);
		}
		CHECK_EQ(query_qp(qps[i]).qp_state, IBV_QPS_RESET);
		/* These only say that fields are there. The other mask would ask for them. */
		attr->comp_mask = IBV_EXP_QP_ATTR_FLOW_ENTROPY | IBV_EXP_QP_ATTR_BURST_INFO;
		OK(ibv_exp_modify_qp(qps[i], attr, mask));
		OK(ibv_destroy_qp(qps[i]));
	}
	node_close(node);
}

TEST(a_region_has_the_access_that_it_was_given)
{
	struct node *node = node_open(-1);
	struct ibv_exp_reg_mr_in *in = GUARDED(reg_mr_in);
	struct ibv_mr *open, *closed;
	struct ibv_qp *qp = rc_qp(node);

	in->pd = node->pd;
	in->addr = node->window;
	in->length = MESSAGE;
	in->exp_access = ALL_ACCESS | IBV_EXP_ACCESS_RELAXED_ORDERING;
	in->comp_mask = IBV_EXP_REG_MR_CREATE_FLAGS;
	CHECK(open = ibv_exp_reg_mr(in));
	CHECK(open->addr == node->window && open->length == MESSAGE && open->pd == node->pd);
	/* perftest leaves the flags uninitialized. */
	in->comp_mask = 0;
	in->create_flags = -1;
	in->exp_access = 1;
	CHECK(closed = ibv_exp_reg_mr(in));
	connect_qp(qp, qp->qp_num);
	OK(write_to(node, qp, node, node->mr->lkey, open->rkey));
	CHECK_EQ(write_to(node, qp, node, node->mr->lkey, closed->rkey), IBV_WC_REM_ACCESS_ERR);

	FOR_OTHER_BITS(uint64_t, 31 | IBV_EXP_ACCESS_ALLOCATE_MR | IBV_EXP_ACCESS_RELAXED_ORDERING) {
		in->exp_access = 1 | bit;
		FAILS_NULL(ibv_exp_reg_mr(in), ENOSYS);
	}
	in->exp_access = 1;
	FOR_OTHER_BITS(uint32_t, IBV_EXP_REG_MR_CREATE_FLAGS | IBV_EXP_REG_MR_DM) {
		in->comp_mask = bit;
		FAILS_NULL(ibv_exp_reg_mr(in), ENOSYS);
	}
	in->comp_mask = IBV_EXP_REG_MR_CREATE_FLAGS;
	FOR_OTHER_BITS(uint32_t, 0) {
		in->create_flags = bit;
		FAILS_NULL(ibv_exp_reg_mr(in), ENOSYS);
	}
	OK(ibv_destroy_qp(qp));
	OK(ibv_dereg_mr(open));
	OK(ibv_dereg_mr(closed));
	node_close(node);
}

TEST(a_cq_raises_events_on_its_channel_and_holds_it_once)
{
	struct node *node = node_open(-1);
	struct ibv_comp_channel *channel = ibv_create_comp_channel(node->context);
	struct ibv_exp_cq_init_attr *attr = GUARDED(cq_init_attr);
	struct ibv_exp_qp_init_attr *init = exp_init_attr(node, IBV_QPT_RC, 3);
	struct ibv_cq *cq, *raised;
	struct ibv_qp *qp;
	void *cq_context;

	attr->comp_mask = IBV_EXP_CQ_INIT_ATTR_FLAGS;
	CHECK(init->send_cq = cq = ibv_exp_create_cq(node->context, 8, node, channel, 0, attr));
	CHECK_EQ(channel->refcnt, 1);
	qp = exp_qp(node->context, init);
	connect_qp(qp, qp->qp_num);
	OK(ibv_req_notify_cq(cq, 0));
	OK(write_to(node, qp, node, node->mr->lkey, node->mr->rkey));
	OK(ibv_get_cq_event(channel, &raised, &cq_context));
	CHECK(raised == cq && cq_context == node);
	ibv_ack_cq_events(cq, 1);
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_cq(cq));

	FAILS_NULL(ibv_exp_create_cq(node->context, -1, NULL, channel, 0, attr), EINVAL);
	FOR_OTHER_BITS(uint32_t, IBV_EXP_CQ_TIMESTAMP) {
		attr->flags = bit;
		FAILS_NULL(ibv_exp_create_cq(node->context, 8, NULL, channel, 0, attr), ENOSYS);
	}
	FOR_OTHER_BITS(uint32_t, IBV_EXP_CQ_INIT_ATTR_FLAGS | IBV_EXP_CQ_INIT_ATTR_RES_DOMAIN) {
		attr->comp_mask = bit;
		FAILS_NULL(ibv_exp_create_cq(node->context, 8, NULL, channel, 0, attr), ENOSYS);
	}
	OK(ibv_destroy_comp_channel(channel));
	node_close(node);
}

/* Today's struct ibv_modify_cq_attr. */
struct moderation {
	uint32_t mask;
	uint16_t count, period;
};
static int (*providers_modify_cq)(struct ibv_cq *, struct moderation *);
static struct moderation seen;
static int providers_answer, modify_calls;

static int watch_modify_cq(struct ibv_cq *cq, struct moderation *attr)
{
	modify_calls++;
	seen = *attr;
	return providers_answer = providers_modify_cq(cq, attr);
}

/* Not every adapter can moderate, so this looks at what the provider is asked and what it answers. */
TEST(moderation_reaches_the_provider)
{
	const int both = IBV_EXP_CQ_MODERATION | IBV_EXP_CQ_CAP_FLAGS;
	struct node *node = node_open(-1);
	struct ibv_exp_cq_attr *attr = GUARDED(cq_attr);
	int answer;

	providers_modify_cq = *SLOT_BEFORE(node->context, MODIFY_CQ_SLOT);
	*SLOT_BEFORE(node->context, MODIFY_CQ_SLOT) = watch_modify_cq;
	*attr = (struct ibv_exp_cq_attr){ .comp_mask = both, .moderation = { .cq_count = 12, .cq_period = 34 } };
	answer = ibv_exp_modify_cq(node->send_cq, attr, both);
	CHECK_EQ(answer, providers_answer);
	CHECK(answer == 0 || !have_simulator());
	CHECK(seen.mask == 1 && seen.count == 12 && seen.period == 34);

	OK(ibv_exp_modify_cq(node->send_cq, attr, IBV_EXP_CQ_CAP_FLAGS));
	/* MLNX_OFED ignored the other bits of this mask. */
	OK(ibv_exp_modify_cq(node->send_cq, attr, ~both));
	FOR_OTHER_BITS(uint32_t, 0) {
		attr->cq_cap_flags = bit;
		FAILS(ibv_exp_modify_cq(node->send_cq, attr, both), ENOSYS);
	}
	FOR_OTHER_BITS(uint32_t, both) {
		attr->comp_mask = bit;
		FAILS(ibv_exp_modify_cq(node->send_cq, attr, IBV_EXP_CQ_MODERATION), ENOSYS);
	}
	CHECK_EQ(modify_calls, 1);
	node_close(node);
}

TEST(missing_attributes_give_einval)
{
	struct node *node = node_open(-1);
	struct ibv_qp *qp = rc_qp(node);

	FAILS(ibv_exp_query_device(node->context, NULL), EINVAL);
	FAILS(ibv_exp_query_port(node->context, 1, NULL), EINVAL);
	FAILS(ibv_exp_query_gid_attr(node->context, 1, 0, NULL), EINVAL);
	FAILS_NULL(ibv_exp_create_qp(node->context, NULL), EINVAL);
	FAILS(ibv_exp_modify_qp(qp, NULL, IBV_QP_STATE), EINVAL);
	FAILS_NULL(ibv_exp_create_cq(node->context, 8, NULL, NULL, 0, NULL), EINVAL);
	FAILS(ibv_exp_modify_cq(node->send_cq, NULL, 0), EINVAL);
	FAILS_NULL(ibv_exp_create_flow(qp, NULL), EINVAL);
	FAILS_NULL(ibv_exp_create_srq(node->context, NULL), EINVAL);
	FAILS_NULL(ibv_exp_create_res_domain(node->context, NULL), EINVAL);
	FAILS(ibv_exp_destroy_res_domain(node->context, NULL, NULL), EINVAL);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}
