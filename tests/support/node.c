/* Nodes, connections, messages and events. */
#include "support.h"

#include <poll.h>

static int open_nodes;

struct node *node_open_in(struct ibv_context *context, int file)
{
	struct node *node = calloc(1, sizeof(*node));

	__sync_fetch_and_add(&open_nodes, 1);
	node->context = context;
	CHECK(node->pd = ibv_alloc_pd(node->context));
	CHECK(node->send_cq = ibv_create_cq(node->context, 255, NULL, NULL, 0));
	CHECK(node->recv_cq = ibv_create_cq(node->context, 255, NULL, NULL, 0));
	CHECK(node->mr = ibv_reg_mr(node->pd, node, sizeof(*node), ALL_ACCESS));
	CHECK(node->domain = ibv_open_xrc_domain(node->context, file, O_CREAT));
	node->srq = xrc_srq(node, SLOTS);
	for (int slot = 0; slot < SLOTS; slot++)
		post_receive(node, node->srq, slot);
	return node;
}

struct node *node_open_on(int adapter, int file)
{
	return node_open_in(open_adapter(adapter), file);
}

struct node *node_open(int file)
{
	return node_open_on(0, file);
}

void node_close(struct node *node)
{
	if (node->srq)
		OK(ibv_destroy_srq(node->srq));
	if (node->domain)
		OK(ibv_close_xrc_domain(node->domain));
	OK(ibv_dereg_mr(node->mr));
	OK(ibv_destroy_cq(node->send_cq));
	OK(ibv_destroy_cq(node->recv_cq));
	OK(ibv_dealloc_pd(node->pd));
	if (__sync_sub_and_fetch(&open_nodes, 1) == 0 && can_list_objects())
		CHECK_EQ(live("pid=%d ", getpid()), 0);
	OK(ibv_close_device(node->context));
	free(node);
}

struct ibv_qp_init_attr qp_attr(struct node *node, enum ibv_qp_type type)
{
	return (struct ibv_qp_init_attr){
		.send_cq = node->send_cq, .recv_cq = node->recv_cq, .qp_type = type, .xrc_domain = node->domain,
		.cap = { .max_send_wr = 16, .max_recv_wr = 16, .max_send_sge = 2, .max_recv_sge = 2, .max_inline_data = 64 },
	};
}

static struct ibv_qp *qp_of_type(struct node *node, enum ibv_qp_type type)
{
	struct ibv_qp_init_attr init = qp_attr(node, type);
	struct ibv_qp *qp = ibv_create_qp(node->pd, &init);

	CHECK(qp);
	return qp;
}

struct ibv_qp *xrc_qp(struct node *node)
{
	return qp_of_type(node, IBV_QPT_XRC);
}

struct ibv_qp *rc_qp(struct node *node)
{
	return qp_of_type(node, IBV_QPT_RC);
}

struct ibv_srq *xrc_srq(struct node *node, int requests)
{
	struct ibv_srq_init_attr init = { .srq_context = node, .attr = { .max_wr = requests, .max_sge = 2 } };
	struct ibv_srq *srq = ibv_create_xrc_srq(node->pd, node->domain, node->recv_cq, &init);

	CHECK(srq);
	return srq;
}

uint32_t rcv_qp(struct node *node)
{
	struct ibv_qp_init_attr init = { .xrc_domain = node->domain };
	uint32_t number;

	OK(ibv_create_xrc_rcv_qp(&init, &number));
	return number;
}

int move_rcv(struct node *node, uint32_t number, enum ibv_qp_state state, uint32_t peer)
{
	struct ibv_qp_attr attr;

	return ibv_modify_xrc_rcv_qp(node->domain, number, &attr, prepare(&attr, node->context, state, peer));
}

void connect_rcv(struct node *node, uint32_t number, uint32_t peer)
{
	OK(move_rcv(node, number, IBV_QPS_INIT, 0));
	OK(move_rcv(node, number, IBV_QPS_RTR, peer));
}

struct ibv_qp_attr query_qp(struct ibv_qp *qp)
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	OK(ibv_query_qp(qp, &attr, IBV_QP_STATE, &init));
	return attr;
}

struct ibv_qp_attr query_rcv(struct node *node, uint32_t number)
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	OK(ibv_query_xrc_rcv_qp(node->domain, number, &attr, IBV_QP_STATE, &init));
	return attr;
}

struct ibv_qp *sender_to(struct node *from, struct node *to, uint32_t number)
{
	struct ibv_qp *qp = xrc_qp(from);

	connect_rcv(to, number, qp->qp_num);
	connect_qp(qp, number);
	return qp;
}

struct pair pair_open(void)
{
	struct pair pair = { .a = node_open(-1), .b = node_open(-1) };

	pair.qa = xrc_qp(pair.a);
	pair.qb = xrc_qp(pair.b);
	return pair;
}

void pair_connect(struct pair *pair)
{
	connect_qp(pair->qa, pair->qb->qp_num);
	connect_qp(pair->qb, pair->qa->qp_num);
}

void pair_reconnect(struct pair *pair)
{
	OK(move_qp(pair->qa, IBV_QPS_RESET, 0));
	OK(move_qp(pair->qb, IBV_QPS_RESET, 0));
	pair_connect(pair);
}

void pair_exchange(struct pair *pair)
{
	pass_message(pair->a, pair->qa, pair->b);
	pass_message(pair->b, pair->qb, pair->a);
}

void pair_close(struct pair *pair)
{
	if (pair->qa)
		OK(ibv_destroy_qp(pair->qa));
	OK(ibv_destroy_qp(pair->qb));
	node_close(pair->a);
	node_close(pair->b);
}

void compose(char *message, uint32_t tag)
{
	for (int i = 0; i < MESSAGE; i++)
		message[i] = (tag >> i % 4 * 8) + i / 4;
}

struct ibv_sge sge_of(struct node *node, void *address, uint32_t length)
{
	return (struct ibv_sge){ .addr = (uintptr_t)address, .length = length, .lkey = node->mr->lkey };
}

struct ibv_wc completion(struct ibv_cq *cq)
{
	struct ibv_wc wc;
	int found;

	AWAIT((found = ibv_poll_cq(cq, 1, &wc)));
	CHECK_EQ(found, 1);
	return wc;
}

void post_receive(struct node *node, struct ibv_srq *srq, int slot)
{
	struct ibv_sge sge = sge_of(node, node->inbox[slot], MESSAGE);
	struct ibv_recv_wr wr = { .wr_id = slot, .sg_list = &sge, .num_sge = 1 }, *bad;

	OK(ibv_post_srq_recv(srq, &wr, &bad));
}

struct ibv_send_wr request(enum ibv_wr_opcode opcode, struct ibv_sge *sge, uint32_t srq_num)
{
	return (struct ibv_send_wr){
		.wr_id = 77, .sg_list = sge, .num_sge = 1, .opcode = opcode, .send_flags = IBV_SEND_SIGNALED,
		.xrc_remote_srq_num = srq_num,
	};
}

enum ibv_wc_status perform(struct ibv_qp *qp, struct ibv_send_wr *wr)
{
	struct ibv_send_wr *bad;
	struct ibv_wc wc;

	OK(ibv_post_send(qp, wr, &bad));
	wc = completion(qp->send_cq);
	CHECK_EQ(wc.wr_id, wr->wr_id);
	return wc.status;
}

enum ibv_wc_status send_tag(struct node *from, struct ibv_qp *qp, uint32_t srq_num, uint32_t tag)
{
	struct ibv_sge sge = sge_of(from, from->outbox, MESSAGE);
	struct ibv_send_wr wr = request(IBV_WR_SEND, &sge, srq_num);

	compose(from->outbox, tag);
	return perform(qp, &wr);
}

struct ibv_wc expect_tag(struct node *node, uint32_t tag)
{
	struct ibv_wc wc = completion(node->recv_cq);
	char expected[MESSAGE];

	OK(wc.status);
	CHECK_EQ(wc.byte_len, MESSAGE);
	compose(expected, tag);
	OK(memcmp(node->inbox[wc.wr_id], expected, MESSAGE));
	post_receive(node, node->srq, wc.wr_id);
	return wc;
}

void pass_message(struct node *from, struct ibv_qp *qp, struct node *to)
{
	static uint32_t last_tag;
	uint32_t tag = __sync_add_and_fetch(&last_tag, 1);

	OK(send_tag(from, qp, to->srq->xrc_srq_num, tag));
	expect_tag(to, tag);
}

enum ibv_wc_status write_to(struct node *from, struct ibv_qp *qp, struct node *to, uint32_t lkey, uint32_t rkey)
{
	struct ibv_sge sge = { .addr = (uintptr_t)from->outbox, .length = MESSAGE, .lkey = lkey };
	struct ibv_send_wr wr = request(IBV_WR_RDMA_WRITE, &sge, to->srq->xrc_srq_num);

	wr.wr.rdma.remote_addr = (uintptr_t)to->window;
	wr.wr.rdma.rkey = rkey;
	return perform(qp, &wr);
}

void post_with_bad_key(struct node *from, struct ibv_qp *qp)
{
	struct ibv_sge sge = { .addr = (uintptr_t)from->outbox, .length = MESSAGE, .lkey = BAD_KEY };
	struct ibv_send_wr wr = request(IBV_WR_SEND, &sge, 0), *bad;

	OK(ibv_post_send(qp, &wr, &bad));
}

void post_too_long(struct node *from, struct ibv_qp *qp, struct node *to)
{
	struct ibv_sge sge = sge_of(from, from->inbox, MESSAGE + 1);
	struct ibv_send_wr wr = request(IBV_WR_SEND, &sge, to->srq->xrc_srq_num), *bad;

	OK(ibv_post_send(qp, &wr, &bad));
}

/* `qb` is connected afresh, so that only `qa` can be why its write does not arrive. */
void check_receives_nothing(struct pair *pair)
{
	static const char untouched[MESSAGE];

	OK(move_qp(pair->qb, IBV_QPS_RESET, 0));
	connect_qp(pair->qb, pair->qa->qp_num);
	compose(pair->b->outbox, 1);
	CHECK(write_to(pair->b, pair->qb, pair->a, pair->b->mr->lkey, pair->a->mr->rkey) != IBV_WC_SUCCESS);
	OK(memcmp(pair->a->window, untouched, MESSAGE));
}

/* The send comes last, because polling its flush would itself stop the QP from receiving. */
void check_dead_both_ways(struct pair *pair)
{
	check_receives_nothing(pair);
	CHECK_EQ(write_to(pair->a, pair->qa, pair->b, pair->a->mr->lkey, pair->b->mr->rkey), IBV_WC_WR_FLUSH_ERR);
}

struct ibv_async_event next_event(struct ibv_context *context)
{
	struct pollfd readable = { .fd = context->async_fd, .events = POLLIN };
	struct ibv_async_event event;

	CHECK_EQ(poll(&readable, 1, 60000), 1);
	OK(ibv_get_async_event(context, &event));
	return event;
}

/* Returns 0 if no event is waiting. */
static int waiting_event(struct ibv_context *context, struct ibv_async_event *event)
{
	int flags = fcntl(context->async_fd, F_GETFL), result;

	OK(fcntl(context->async_fd, F_SETFL, flags | O_NONBLOCK));
	result = ibv_get_async_event(context, event);
	CHECK(result == 0 || (result == -1 && errno == EAGAIN));
	OK(fcntl(context->async_fd, F_SETFL, flags));
	return result == 0;
}

void expect_no_event(struct ibv_context *context)
{
	struct ibv_async_event event;

	CHECK(!waiting_event(context, &event));
}

int drain_events(struct ibv_context *context, enum ibv_event_type type)
{
	struct ibv_async_event event;
	int count = 0;

	for (; waiting_event(context, &event); ibv_ack_async_event(&event))
		count += event.event_type == type;
	return count;
}
