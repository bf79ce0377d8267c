/* Legacy and modern verbs in one program. This file needs today's headers. */
#include "support.h"

#include <infiniband/ofverbs.h>

static struct ibv_xrcd *open_xrcd(struct node *node, int fd)
{
	struct ibv_xrcd_init_attr attr = { IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS, fd, O_CREAT };
	struct ibv_xrcd *xrcd = ibv_open_xrcd(node->context, &attr);

	CHECK(xrcd);
	return xrcd;
}

static struct ibv_srq *modern_srq(struct node *node, struct ibv_xrcd *xrcd, uint32_t *number)
{
	struct ibv_srq_init_attr_ex attr = {
		.attr = { .max_wr = 4, .max_sge = 1 }, .srq_type = IBV_SRQT_XRC, .pd = node->pd, .xrcd = xrcd, .cq = node->recv_cq,
		.comp_mask = IBV_SRQ_INIT_ATTR_TYPE | IBV_SRQ_INIT_ATTR_PD | IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_CQ,
	};
	struct ibv_srq *srq = ibv_create_srq_ex(node->context, &attr);

	CHECK(srq);
	OK(ibv_get_srq_num(srq, number));
	post_receive(node, srq, 0);
	return srq;
}

/* A receive QP on `xrcd`, or without one, a send QP. */
static struct ibv_qp *modern_qp(struct node *node, struct ibv_xrcd *xrcd)
{
	struct ibv_qp_init_attr_ex sender = {
		.send_cq = node->send_cq, .recv_cq = node->send_cq, .cap = { .max_send_wr = 4, .max_send_sge = 1 },
		.qp_type = IBV_QPT_XRC_SEND, .comp_mask = IBV_QP_INIT_ATTR_PD, .pd = node->pd,
	};
	struct ibv_qp_init_attr_ex receiver = { .qp_type = IBV_QPT_XRC_RECV, .comp_mask = IBV_QP_INIT_ATTR_XRCD, .xrcd = xrcd };
	struct ibv_qp *qp = ibv_create_qp_ex(node->context, xrcd ? &receiver : &sender);

	CHECK(qp);
	return qp;
}

TEST(a_legacy_sender_reaches_a_modern_receiver)
{
	struct node *sender = node_open(-1), *receiver = node_open(-1);
	struct ibv_xrcd *xrcd = open_xrcd(receiver, -1);
	struct ibv_qp *legacy = xrc_qp(sender), *modern = modern_qp(receiver, xrcd);
	uint32_t srq_num;
	struct ibv_srq *srq = modern_srq(receiver, xrcd, &srq_num);

	connect_qp(modern, legacy->qp_num & 0xffffff);
	connect_qp(legacy, modern->qp_num);
	OK(send_tag(sender, legacy, srq_num, 1));
	CHECK_EQ(expect_tag(receiver, 1).qp_num, modern->qp_num);
	OK(ibv_destroy_qp(legacy));
	OK(ibv_destroy_qp(modern));
	OK(ibv_destroy_srq(srq));
	OK(ibv_close_xrcd(xrcd));
	node_close(sender);
	node_close(receiver);
}

TEST(a_modern_sender_reaches_a_legacy_receiver)
{
	struct node *sender = node_open(-1), *receiver = node_open(-1);
	struct ibv_qp *modern = modern_qp(sender, NULL);
	uint32_t number = rcv_qp(receiver), srq_num;

	connect_rcv(receiver, number, modern->qp_num);
	connect_qp(modern, number);
	pass_message(sender, modern, receiver);
	OK(ibv_get_srq_num(receiver->srq, &srq_num));
	CHECK_EQ(srq_num, receiver->srq->xrc_srq_num);
	OK(ibv_destroy_qp(modern));
	OK(ibv_unreg_xrc_rcv_qp(receiver->domain, number));
	node_close(sender);
	node_close(receiver);
}

SIM_TEST(a_modern_qp_that_is_given_a_duplex_number_gets_the_matching_half, "--numbering bit23 --trace trace")
{
	struct node *node = node_open(-1);
	struct ibv_qp *duplex = xrc_qp(node), *receiver = modern_qp(node, node->domain->xrcd), *sender = modern_qp(node, NULL);
	static char trace[1 << 16];
	char destination[32];
	int file = open("trace", O_RDONLY);

	connect_qp(receiver, duplex->qp_num);
	connect_qp(sender, duplex->qp_num);
	CHECK(read(file, trace, sizeof(trace) - 1) > 0);
	snprintf(destination, sizeof(destination), " dest=%#x ", duplex->qp_num & 0xffffff);
	CHECK_EQ(occurrences(trace, destination), 1);
	CHECK_EQ(live("qp %#x xrc-recv", query_qp(sender).dest_qp_num), 1);
	OK(ibv_destroy_qp(duplex));
	OK(ibv_destroy_qp(receiver));
	OK(ibv_destroy_qp(sender));
	node_close(node);
}

/* The verbs behind rdma_create_srq_ex and rdma_create_qp_ex: one PD, and a domain opened late. */
SIM_TEST(librdmacms_objects_pass_through_untouched_beside_legacy_ones, "")
{
	struct node *node = node_open(-1);
	uint32_t legacy_number = rcv_qp(node), srq_num;
	struct ibv_qp *legacy = sender_to(node, node, legacy_number);
	struct ibv_xrcd *xrcd = open_xrcd(node, -1);
	struct ibv_srq *srq = modern_srq(node, xrcd, &srq_num);
	struct ibv_qp *receiver = modern_qp(node, xrcd), *sender = modern_qp(node, NULL);
	struct ibv_srq_attr limit = { .srq_limit = 1 };
	struct ibv_qp_init_attr init;
	struct ibv_async_event event;
	struct ibv_qp_attr attr;

	OK(move_qp(receiver, IBV_QPS_INIT, 0));
	OK(move_qp(receiver, IBV_QPS_RTR, sender->qp_num));
	connect_qp(sender, receiver->qp_num);
	OK(ibv_query_qp(receiver, &attr, IBV_QP_STATE, &init));
	CHECK(init.qp_type == IBV_QPT_XRC_RECV && sender->qp_type == IBV_QPT_XRC_SEND);
	OK(ibv_modify_srq(srq, &limit, IBV_SRQ_LIMIT));
	OK(send_tag(node, sender, srq_num, 1));
	expect_tag(node, 1);
	pass_message(node, legacy, node);

	event = next_event(node->context);
	CHECK(event.event_type == IBV_EVENT_COMM_EST && event.element.qp == receiver);
	CHECK_EQ(receiver->events_completed, 0);
	ibv_ack_async_event(&event);
	CHECK_EQ(receiver->events_completed, 1);
	event = next_event(node->context);
	CHECK(event.event_type == IBV_EVENT_SRQ_LIMIT_REACHED && event.element.srq == srq);
	ibv_ack_async_event(&event);
	event = next_event(node->context);
	CHECK(event.event_type == (IBV_EVENT_COMM_EST | OFV_XRC_QP_EVENT_FLAG) && event.element.xrc_qp_num == legacy_number);

	OK(ibv_destroy_qp(sender));
	OK(ibv_destroy_qp(receiver));
	OK(ibv_destroy_srq(srq));
	OK(ibv_close_xrcd(xrcd));
	pass_message(node, legacy, node);
	OK(ibv_destroy_qp(legacy));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, legacy_number));
	node_close(node);
}

TEST(no_wrapper_reaches_the_provider_through_a_modern_verb)
{
	struct node *node = node_open(-1);
	struct ibv_qp *qp = xrc_qp(node);
	struct ibv_flow_attr flow = { .type = IBV_FLOW_ATTR_SNIFFER, .size = sizeof(flow), .port = 1 };
	struct ibv_qp_init_attr_ex init = {
		.send_cq = node->send_cq, .recv_cq = node->recv_cq, .srq = node->srq, .cap = { 1, 1, 1, 1, 0 },
		.qp_type = IBV_QPT_RC, .comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
		.pd = node->pd, .send_ops_flags = IBV_QP_EX_WITH_SEND,
	};

	FAILS_NULL(ibv_create_qp_ex(node->context, &init), EINVAL);
	FAILS_NULL(ibv_create_flow(qp, &flow), EINVAL);
	CHECK(!ibv_qp_to_qp_ex(qp));
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

TEST(a_context_without_a_tagged_qp_polls_through_the_providers_own_function)
{
	struct ibv_context *untouched = open_adapter(0);
	struct node *node = node_open(-1), *other = node_open(-1);
	struct ibv_qp *duplex = xrc_qp(other), *sender;
	uint32_t number = rcv_qp(node);

	pass_message(node, sender = sender_to(node, node, number), node);
	CHECK(node->context->ops.post_send != untouched->ops.post_send);
	CHECK(node->context->ops.poll_cq == untouched->ops.poll_cq);
	CHECK(other->context->ops.poll_cq != untouched->ops.poll_cq);
	OK(ibv_destroy_qp(duplex));
	OK(ibv_destroy_qp(sender));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	OK(ibv_close_device(untouched));
	node_close(node);
	node_close(other);
}

static void *real_post_send;
static int intercepted;

static int other_post_send(struct ibv_qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **bad)
{
	CHECK_EQ(qp->qp_type, IBV_QPT_XRC_SEND);
	intercepted++;
	return ((__typeof__(&other_post_send))real_post_send)(qp, wr, bad);
}

/* A second provider is, to the shim, a context with other functions in its slots. */
TEST(each_context_posts_through_its_own_provider)
{
	struct ibv_context *other = open_adapter(0);
	struct pair pair = { .a = node_open(-1) };

	real_post_send = other->ops.post_send;
	other->ops.post_send = other_post_send;
	pair.b = node_open_in(other, -1);
	pair.qa = xrc_qp(pair.a);
	pair.qb = xrc_qp(pair.b);
	pair_connect(&pair);
	pair_exchange(&pair);
	CHECK_EQ(intercepted, 1);
	pair_close(&pair);
}

static __typeof__(ofv_post_recv) *volatile exported_post_recv = ofv_post_recv;

/* The functions that the legacy names never lead to, and the fields that only ofv_ structs have. */
TEST(the_explicit_api_posts_and_mixes_with_modern_verbs)
{
	struct node *node = node_open(-1);
	struct ofv_xrc_domain *domain = ofv_open_xrc_domain(node->context, -1, O_CREAT);
	struct ibv_srq_init_attr srq_init = { .attr = { .max_wr = 2, .max_sge = 1 } };
	struct ofv_srq *xrc = ofv_create_xrc_srq(node->pd, domain, node->recv_cq, &srq_init), *plain = ofv_create_srq(node->pd, &srq_init);
	struct ofv_qp_init_attr init = { .send_cq = node->send_cq, .recv_cq = node->recv_cq, .cap = { 1, 1, 1, 1, 0 }, .qp_type = OFV_QPT_XRC, .xrc_domain = domain };
	struct ofv_qp *sender = ofv_create_qp(node->pd, &init), *own_queue, *on_srq;
	struct ibv_qp *receiver = modern_qp(node, domain->xrcd);
	struct ibv_sge from = sge_of(node, node->outbox, MESSAGE), to = sge_of(node, node->inbox[0], MESSAGE);
	struct ofv_send_wr send = { .sg_list = &from, .num_sge = 1, .opcode = IBV_WR_SEND }, *bad_send = NULL;
	struct ibv_recv_wr receive = { .sg_list = &to, .num_sge = 1 }, *bad = NULL;

	CHECK(xrc->srq_type == IBV_SRQT_XRC && plain->srq_type == IBV_SRQT_BASIC && !plain->xrc_domain);
	init = (struct ofv_qp_init_attr){ .send_cq = node->send_cq, .recv_cq = node->recv_cq, .cap = { 1, 1, 1, 1, 0 }, .qp_type = IBV_QPT_RC };
	CHECK(own_queue = ofv_create_qp(node->pd, &init));
	init.srq = plain;
	CHECK(on_srq = ofv_create_qp(node->pd, &init));
	connect_qp(receiver, sender->qp_num & 0xffffff);
	connect_qp((struct ibv_qp *)sender, receiver->qp_num);
	connect_qp((struct ibv_qp *)own_queue, on_srq->qp_num);
	connect_qp((struct ibv_qp *)on_srq, own_queue->qp_num);

	send.wr.xrc.remote_srqn = xrc->xrc_srq_num;
	CHECK_EQ(send.xrc_remote_srq_num, xrc->xrc_srq_num);
	OK(ofv_post_srq_recv(xrc, &receive, &bad));
	OK(ofv_post_srq_recv(plain, &receive, &bad));
	OK(ofv_post_recv(own_queue, &receive, &bad));
	for (int i = 0; i < 3; i++) {
		compose(node->outbox, i);
		OK(ofv_post_send((struct ofv_qp *[]){ sender, own_queue, on_srq }[i], &send, &bad_send));
		CHECK_EQ(expect_tag(node, i).qp_num, ((uint32_t[]){ receiver->qp_num, on_srq->qp_num, own_queue->qp_num })[i]);
	}

	FAILS(ofv_post_recv(sender, &receive, &bad), EINVAL);
	FAILS(ofv_post_recv(NULL, &receive, NULL), EINVAL);
	FAILS(ofv_post_srq_recv(NULL, &receive, &bad), EINVAL);
	FAILS(ofv_post_send(NULL, &send, &bad_send), EINVAL);
	CHECK(bad == &receive && bad_send == &send);
	/* The header has inline copies. A pointer leads to the library's own. */
	FAILS(exported_post_recv(sender, &receive, &bad), EINVAL);
	FAILS(exported_post_recv(NULL, &receive, NULL), EINVAL);
	OK(exported_post_recv(own_queue, &receive, &bad));
	FAILS_NULL(ofv_create_srq(NULL, &srq_init), EINVAL);

	OK(ofv_destroy_qp(sender));
	OK(ofv_destroy_qp(own_queue));
	OK(ofv_destroy_qp(on_srq));
	OK(ofv_destroy_srq(xrc));
	OK(ofv_destroy_srq(plain));
	FAILS(ofv_close_xrc_domain(domain), EBUSY);
	OK(ibv_destroy_qp(receiver));
	OK(ofv_close_xrc_domain(domain));
	node_close(node);
}

static struct ibv_exp_qp_init_attr experimental(struct node *node, enum ibv_qp_type type, uint32_t mask)
{
	return (struct ibv_exp_qp_init_attr){
		.send_cq = node->send_cq, .recv_cq = node->recv_cq, .cap = { 3, 3, 1, 1, 0 }, .qp_type = type,
		.comp_mask = mask, .pd = node->pd, .xrcd = node->domain->xrcd, .max_inl_recv = 64,
	};
}

TEST(the_experimental_create_makes_rc_and_xrc_qps)
{
	const enum ibv_qp_type senders[] = { IBV_QPT_RC, IBV_QPT_XRC_SEND, IBV_QPT_XRC };
	const uint32_t extras = IBV_EXP_QP_INIT_ATTR_INL_RECV | IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS;
	struct node *node = node_open(-1);

	for (int i = 0; i < COUNT(senders); i++) {
		struct ibv_exp_qp_init_attr from = experimental(node, senders[i], IBV_EXP_QP_INIT_ATTR_PD | extras);
		struct ibv_exp_qp_init_attr to = i ? experimental(node, IBV_QPT_XRC_RECV, IBV_EXP_QP_INIT_ATTR_XRCD) : from;
		struct ibv_qp *sender = ibv_exp_create_qp(node->context, &from), *receiver = ibv_exp_create_qp(node->context, &to);
		struct ibv_sge sge = sge_of(node, node->inbox[0], MESSAGE);
		struct ibv_recv_wr wr = { .sg_list = &sge, .num_sge = 1 }, *bad;

		CHECK(sender && receiver && from.max_inl_recv == 0 && from.cap.max_send_wr > 3);
		connect_qp(sender, receiver->qp_num);
		connect_qp(receiver, sender->qp_num);
		if (senders[i] == IBV_QPT_RC)
			OK(ibv_post_recv(receiver, &wr, &bad));
		OK(send_tag(node, sender, node->srq->xrc_srq_num, i));
		CHECK_EQ(expect_tag(node, i).qp_num, receiver->qp_num);
		OK(ibv_destroy_qp(sender));
		OK(ibv_destroy_qp(receiver));
	}
	node_close(node);
}

TEST(the_experimental_create_refuses_flags_and_unknown_bits)
{
	struct node *node = node_open(-1);
	struct ibv_exp_qp_init_attr attr = experimental(node, IBV_QPT_RC, IBV_EXP_QP_INIT_ATTR_PD | IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS);

	attr.exp_create_flags = 1;
	FAILS_NULL(ibv_exp_create_qp(node->context, &attr), ENOSYS);
	attr.comp_mask = IBV_EXP_QP_INIT_ATTR_PD | 16;
	FAILS_NULL(ibv_exp_create_qp(node->context, &attr), ENOSYS);
	attr.comp_mask = 0;
	FAILS_NULL(ibv_exp_create_qp(node->context, &attr), EINVAL);
	node_close(node);
}
