/* What real programs do. Those of their habits that concern building or loading are in suite/. */
#include "support.h"

TEST(qperf_asks_for_empty_queues_and_reads_the_inline_size_back)
{
	struct pair pair = { .a = node_open(-1), .b = node_open(-1) };
	struct ibv_qp_init_attr init = qp_attr(pair.a, IBV_QPT_XRC), found;
	struct ibv_srq *empty = xrc_srq(pair.a, 0);
	struct ibv_qp_attr attr;
	struct ibv_send_wr wr;
	struct ibv_sge sge;
	struct ibv_wc wc;

	init.cap = (struct ibv_qp_cap){ .max_send_sge = 1 };
	CHECK(pair.qa = ibv_create_qp(pair.a->pd, &init));
	pair.qb = xrc_qp(pair.b);
	pair_connect(&pair);
	pass_message(pair.b, pair.qb, pair.a);

	OK(ibv_query_qp(pair.qb, &attr, 0, &found));
	CHECK(attr.cap.max_inline_data >= 64 && attr.cap.max_inline_data <= MESSAGE);
	compose(pair.b->outbox, 3);
	sge = (struct ibv_sge){ .addr = (uintptr_t)pair.b->outbox, .length = attr.cap.max_inline_data };
	wr = request(IBV_WR_SEND, &sge, pair.a->srq->xrc_srq_num);
	wr.send_flags |= IBV_SEND_INLINE;
	OK(perform(pair.qb, &wr));
	wc = completion(pair.a->recv_cq);
	CHECK_EQ(wc.byte_len, sge.length);
	OK(memcmp(pair.a->inbox[wc.wr_id], pair.b->outbox, sge.length));
	OK(ibv_destroy_srq(empty));
	pair_close(&pair);
}

TEST(open_mpi_finds_an_srq_by_the_events_pointer)
{
	struct pair pair = pair_open();
	struct ibv_srq_attr limit = { .srq_limit = SLOTS };
	struct ibv_async_event event;

	pair_connect(&pair);
	OK(ibv_modify_srq(pair.b->srq, &limit, IBV_SRQ_LIMIT));
	OK(send_tag(pair.a, pair.qa, pair.b->srq->xrc_srq_num, 1));
	event = next_event(pair.qb->context);
	CHECK(event.event_type == IBV_EVENT_SRQ_LIMIT_REACHED && event.element.srq == pair.b->srq);
	CHECK(event.element.srq->srq_context == pair.b);
	ibv_ack_async_event(&event);
	pair_close(&pair);
}

TEST(open_mpi_queries_with_mask_0)
{
	struct node *node = node_open(-1);
	uint32_t number = rcv_qp(node);
	struct ibv_qp *qp = sender_to(node, node, number);
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	OK(ibv_query_qp(qp, &attr, 0, &init));
	CHECK(attr.path_mtu == IBV_MTU_1024 && attr.dest_qp_num == number);
	OK(ibv_query_xrc_rcv_qp(node->domain, number, &attr, 0, &init));
	CHECK(attr.qp_state == IBV_QPS_RTR && attr.dest_qp_num == qp->qp_num);
	OK(ibv_destroy_qp(qp));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	node_close(node);
}

TEST(open_mpi_registers_with_a_dead_qp_and_then_makes_a_new_one)
{
	int file = domain_file();
	struct node *first = node_open(file), *late = node_open(file);
	uint32_t number = rcv_qp(first);
	struct ibv_qp *qp;

	OK(ibv_unreg_xrc_rcv_qp(first->domain, number));
	FAILS(ibv_reg_xrc_rcv_qp(late->domain, number), EINVAL);
	qp = sender_to(first, late, number = rcv_qp(late));
	pass_message(first, qp, late);
	OK(ibv_destroy_qp(qp));
	OK(ibv_unreg_xrc_rcv_qp(late->domain, number));
	node_close(first);
	node_close(late);
}

TEST(open_mpi_acks_a_flagged_event_as_it_is)
{
	struct node *node = node_open(-1);
	uint32_t number = rcv_qp(node);
	struct ibv_qp *qp = sender_to(node, node, number);
	struct ibv_async_event event;

	pass_message(node, qp, node);
	event = next_event(node->context);
	CHECK_EQ(event.event_type, IBV_EVENT_COMM_EST | IBV_XRC_QP_EVENT_FLAG);
	CHECK_EQ(event.element.xrc_qp_num, number);
	ibv_ack_async_event(&event);
	OK(ibv_destroy_qp(qp));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	node_close(node);
}

TEST(mvapich_is_duplex_on_a_shared_domain_and_checks_its_teardown)
{
	int file = domain_file();
	struct pair pair = { .a = node_open(file), .b = node_open(file) };
	struct node *neighbour = node_open(file);

	pair.qa = xrc_qp(pair.a);
	pair.qb = xrc_qp(pair.b);
	pair_connect(&pair);
	pair_exchange(&pair);
	/* One connection reaches every process that shares the peer's domain. */
	pass_message(pair.a, pair.qa, neighbour);
	node_close(neighbour);
	pair_close(&pair);
}

TEST(mvapich2_destroys_the_cq_before_the_srq)
{
	struct node *node = node_open(-1);

	CHECK_EQ(ibv_destroy_cq(node->recv_cq), EBUSY);
	node_close(node);
}

TEST(gasnet_leaves_garbage_in_what_is_not_read)
{
	struct node *node = node_open(-1);
	/* Uninitialized, so that valgrind sees any use of it. */
	struct ibv_qp_init_attr *garbage = malloc(sizeof(*garbage)), init = qp_attr(node, IBV_QPT_RC);
	struct ibv_qp_attr *attr = malloc(sizeof(*attr)), good;
	int mask = prepare(&good, node->context, IBV_QPS_INIT, 0);
	struct ibv_qp *rc, *xrc = xrc_qp(node);
	uint32_t number;

	garbage->xrc_domain = node->domain;
	OK(ibv_create_xrc_rcv_qp(garbage, &number));
	attr->qp_state = good.qp_state;
	attr->pkey_index = good.pkey_index;
	attr->port_num = good.port_num;
	attr->qp_access_flags = good.qp_access_flags;
	OK(ibv_modify_xrc_rcv_qp(node->domain, number, attr, mask));
	OK(ibv_modify_qp(xrc, attr, mask));
	init.xrc_domain = (void *)0xdeadbeef;
	CHECK(rc = ibv_create_qp(node->pd, &init));

	OK(ibv_destroy_qp(rc));
	OK(ibv_destroy_qp(xrc));
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	free(garbage);
	free(attr);
	node_close(node);
}

TEST(gasnet_closes_and_unlinks_the_domain_file_at_once)
{
	int file = open("domain", O_CREAT | O_RDWR, 0600);
	struct node *a = node_open(file), *b = node_open(file);
	struct ibv_qp *qp;
	uint32_t number;

	OK(close(file));
	OK(unlink("domain"));
	qp = sender_to(a, b, number = rcv_qp(a));
	OK(ibv_reg_xrc_rcv_qp(b->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(a->domain, number));
	pass_message(a, qp, b);
	OK(ibv_unreg_xrc_rcv_qp(b->domain, number));
	OK(ibv_destroy_qp(qp));
	node_close(a);
	node_close(b);
}

TEST(gasnet_closes_the_device_with_the_domain_open)
{
	/* The program's own PD and CQs leak, as they always did. This keeps them reachable. */
	static struct node *volatile leaver;
	int file = domain_file();
	struct node *stayer = node_open(file);
	uint32_t own, shared = rcv_qp(stayer);

	xrc_qp(leaver = node_open(file));
	own = rcv_qp(leaver);
	OK(ibv_reg_xrc_rcv_qp(leaver->domain, shared));
	OK(ibv_close_device(leaver->context));
	FAILS(ibv_reg_xrc_rcv_qp(stayer->domain, own), EINVAL);
	OK(ibv_unreg_xrc_rcv_qp(stayer->domain, shared));
	FAILS(ibv_reg_xrc_rcv_qp(stayer->domain, shared), EINVAL);
	node_close(stayer);
}

SIM_TEST(gasnet_expects_enosys_where_xrc_is_missing, "--no-xrc")
{
	struct ibv_context *context = open_adapter(0);

	FAILS_NULL(ibv_open_xrc_domain(context, -1, O_CREAT), ENOSYS);
	FAILS_NULL(ibv_open_xrc_domain(context, domain_file(), O_CREAT), ENOSYS);
	OK(ibv_close_device(context));
}

/* It asks for 384 requests for each rank of the peer's host, up to the adapter's max_qp_wr. */
SIM_TEST(open_mpi_gets_a_sender_for_a_host_with_many_ranks, "")
{
	enum { MAX_QP_WR = 32768, XRC_SEND = 9 };
	struct node *node = node_open(-1);
	uint32_t number = rcv_qp(node);
	struct ibv_qp_init_attr init;

	for (int i = 0; i < 2; i++) {
		struct ibv_qp *qp;

		init = qp_attr(node, i ? (enum ibv_qp_type)XRC_SEND : IBV_QPT_XRC);
		init.cap.max_send_wr = MAX_QP_WR + 1;
		FAILS_NULL(ibv_create_qp(node->pd, &init), EINVAL);
		init.cap.max_send_wr = MAX_QP_WR;
		init.cap.max_inline_data = 1 << 20;
		FAILS_NULL(ibv_create_qp(node->pd, &init), EINVAL);
		CHECK_EQ(init.cap.max_send_wr, MAX_QP_WR);
		init.cap.max_inline_data = 128;
		CHECK(qp = ibv_create_qp(node->pd, &init));
		CHECK(init.cap.max_send_wr >= 4096 && init.cap.max_send_wr < MAX_QP_WR && init.cap.max_inline_data >= 128);
		OK(move_rcv(node, number, IBV_QPS_RESET, 0));
		connect_rcv(node, number, qp->qp_num);
		connect_qp(qp, number);
		pass_message(node, qp, node);
		OK(ibv_destroy_qp(qp));
	}
	/* An RC QP gets what it asks for, or nothing. */
	init.qp_type = IBV_QPT_RC;
	init.cap.max_send_wr = MAX_QP_WR;
	FAILS_NULL(ibv_create_qp(node->pd, &init), EINVAL);
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));
	node_close(node);
}
