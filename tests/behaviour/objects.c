/* The fields of SRQs and QPs, at whatever offsets this binary has for them. */
#include "support.h"

#include <sys/mman.h>

TEST(an_xrc_srq_has_its_fields_and_its_real_sizes)
{
	struct node *node = node_open(-1);
	struct ibv_srq_init_attr init = { .srq_context = &init, .attr = { .max_wr = 20, .max_sge = 2 } };
	struct ibv_srq *srq = ibv_create_xrc_srq(node->pd, node->domain, node->send_cq, &init);
	struct ibv_srq_attr attr = { .srq_limit = 3 };

	CHECK(srq && srq->context == node->context && srq->pd == node->pd && srq->srq_context == &init);
	CHECK(srq->xrc_domain == node->domain && srq->xrc_cq == node->send_cq);
	CHECK(srq->xrc_srq_num != node->srq->xrc_srq_num);
	CHECK(init.attr.max_wr > 20 && init.attr.max_sge >= 2);
	for (unsigned int i = 0; i < init.attr.max_wr; i++)
		post_receive(node, srq, 0);

	OK(ibv_modify_srq(srq, &attr, IBV_SRQ_LIMIT));
	memset(&attr, 0, sizeof(attr));
	OK(ibv_query_srq(srq, &attr));
	CHECK(attr.srq_limit == 3 && attr.max_wr >= init.attr.max_wr);
	OK(ibv_destroy_srq(srq));
	node_close(node);
}

TEST(a_legacy_xrc_qp_has_its_fields_and_no_receive_queue)
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_XRC), found;
	struct ibv_qp_attr attr;
	struct ibv_qp *qp;

	init.qp_context = &init;
	CHECK(qp = ibv_create_qp(node->pd, &init));
	CHECK(init.cap.max_send_wr >= 16 && init.cap.max_recv_wr == 0 && init.cap.max_recv_sge == 0);
	CHECK(qp->context == node->context && qp->pd == node->pd && qp->qp_context == &init && !qp->srq);
	CHECK(qp->send_cq == node->send_cq && qp->recv_cq == node->recv_cq);
	CHECK(qp->qp_type == IBV_QPT_XRC && qp->state == IBV_QPS_RESET);
#ifndef LAYOUT_B
	CHECK(qp->xrc_domain == node->domain);
#endif
	OK(move_qp(qp, IBV_QPS_INIT, 0));
	CHECK_EQ(qp->state, IBV_QPS_INIT);

	OK(ibv_query_qp(qp, &attr, IBV_QP_STATE, &found));
	CHECK(found.qp_type == IBV_QPT_XRC && found.xrc_domain == node->domain && found.qp_context == &init);
	CHECK(found.send_cq == node->send_cq && found.recv_cq == node->recv_cq && !found.srq);
	OK(memcmp(&found.cap, &init.cap, sizeof(init.cap)));
	FAILS(ibv_reg_xrc_rcv_qp(node->domain, qp->qp_num), EINVAL);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

TEST(a_legacy_xrc_qp_without_a_domain_only_sends)
{
	struct node *sender = node_open(-1), *receiver = node_open(-1);
	/* MLNX_OFED's programs leave NULL there, or the PD of an extended create. */
	void *instead[] = { NULL, sender->pd };

	for (int i = 0; i < COUNT(instead); i++) {
		struct ibv_qp_init_attr init = qp_attr(sender, IBV_QPT_XRC);
		uint32_t number = rcv_qp(receiver);
		struct ibv_qp *qp;

		init.xrc_domain = instead[i];
		CHECK(qp = ibv_create_qp(sender->pd, &init));
		CHECK_EQ(qp->qp_num >> 24, 0);
		connect_rcv(receiver, number, qp->qp_num);
		connect_qp(qp, number);
		pass_message(sender, qp, receiver);
		OK(ibv_destroy_qp(qp));
		OK(ibv_unreg_xrc_rcv_qp(receiver->domain, number));
	}
	node_close(sender);
	node_close(receiver);
}

TEST(a_legacy_xrc_qp_keeps_its_receive_cq_from_being_destroyed)
{
	struct node *node = node_open(-1);
	/* Duplex QPs, and QPs that only send. */
	struct ibv_xrc_domain *domains[] = { node->domain, NULL };

	for (int i = 0; i < COUNT(domains); i++) {
		struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_XRC);
		struct ibv_qp *qps[2];

		init.xrc_domain = domains[i];
		CHECK(init.recv_cq = ibv_create_cq(node->context, 1, NULL, NULL, 0));
		for (int j = 0; j < COUNT(qps); j++)
			CHECK(qps[j] = ibv_create_qp(node->pd, &init));
		OK(ibv_destroy_cq(ibv_create_cq(node->context, 1, NULL, NULL, 0)));
		for (int j = 0; j < COUNT(qps); j++) {
			CHECK_EQ(ibv_destroy_cq(init.recv_cq), EBUSY);
			CHECK_EQ(ibv_poll_cq(init.recv_cq, 1, &(struct ibv_wc){ 0 }), 0);
			OK(ibv_destroy_qp(qps[j]));
		}
		OK(ibv_destroy_cq(init.recv_cq));
	}
	node_close(node);
}

SIM_TEST(a_failed_create_holds_no_receive_cq_and_a_failed_destroy_keeps_it, "")
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_XRC);
	struct ibv_qp *qp;

	CHECK(init.recv_cq = ibv_create_cq(node->context, 1, NULL, NULL, 0));
	for (int half = 1; half <= 2; half++) {
		sim("fail %d %d", half, EDOM);
		FAILS_NULL(ibv_create_qp(node->pd, &init), EDOM);
	}
	CHECK(qp = ibv_create_qp(node->pd, &init));
	for (int half = 1; half <= 2; half++) {
		sim("fail %d %d", half, EDOM);
		FAILS(ibv_destroy_qp(qp), EDOM);
		CHECK_EQ(ibv_destroy_cq(init.recv_cq), EBUSY);
	}
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_cq(init.recv_cq));
	node_close(node);
}

TEST(ordinary_qps_and_srqs_work_beside_legacy_ones)
{
	struct node *node = node_open(-1);
	struct ibv_srq_init_attr srq_init = { .attr = { .max_wr = 4, .max_sge = 1 } };
	struct ibv_srq *srq = ibv_create_srq(node->pd, &srq_init);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_RC);
	struct ibv_qp *own_queue = ibv_create_qp(node->pd, &init), *on_srq;
	struct ibv_sge sge = sge_of(node, node->inbox[0], MESSAGE);
	struct ibv_recv_wr wr = { .sg_list = &sge, .num_sge = 1 }, *bad;
	struct ibv_srq_attr attr = { .srq_limit = 1 };

	init.srq = srq;
	CHECK(srq && own_queue && (on_srq = ibv_create_qp(node->pd, &init)));
	connect_qp(own_queue, on_srq->qp_num);
	connect_qp(on_srq, own_queue->qp_num);
	CHECK_EQ(query_qp(on_srq).dest_qp_num, own_queue->qp_num);
	OK(ibv_post_recv(own_queue, &wr, &bad));
	OK(send_tag(node, on_srq, 0, 1));
	CHECK_EQ(expect_tag(node, 1).qp_num, own_queue->qp_num);

	post_receive(node, srq, 1);
	post_receive(node, srq, 2);
	OK(ibv_modify_srq(srq, &attr, IBV_SRQ_LIMIT));
	attr.srq_limit = 0;
	OK(ibv_query_srq(srq, &attr));
	CHECK_EQ(attr.srq_limit, 1);
	OK(send_tag(node, own_queue, 0, 2));
	CHECK_EQ(expect_tag(node, 2).qp_num, on_srq->qp_num);

	OK(ibv_destroy_qp(own_queue));
	OK(ibv_destroy_qp(on_srq));
	OK(ibv_destroy_srq(srq));
	node_close(node);
}

SIM_TEST(a_ud_qp_joins_and_leaves_a_multicast_group, "")
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_UD);
	struct ibv_qp *qp = ibv_create_qp(node->pd, &init);
	union ibv_gid group = { .raw = { 0xff, 0x12, [15] = 1 } };

	OK(ibv_attach_mcast(qp, &group, 0xc001));
	CHECK_EQ(live("ud RESET groups=1"), 1);
	FAILS(ibv_destroy_qp(qp), EBUSY);
	OK(ibv_detach_mcast(qp, &group, 0xc001));
	FAILS(ibv_detach_mcast(qp, &group, 0xc001), EINVAL);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

/* A copy whose last byte is the last before an unmapped page. */
static void *at_page_end(const void *value, size_t size)
{
	size_t page = sysconf(_SC_PAGESIZE);
	char *pages = shared_memory(2 * page);

	OK(mprotect(pages + page, page, PROT_NONE));
	return memcpy(pages + page - size, value, size);
}

#define GUARDED(value) ({ __typeof__(value) copy_ = (value); (__typeof__(copy_) *)at_page_end(&copy_, sizeof(copy_)); })

TEST(no_byte_beyond_a_callers_struct_is_touched)
{
	int file = domain_file();
	struct pair pair = { .a = node_open(file), .b = node_open(-1) };
	struct node *a = pair.a, *visitor = node_open(file), *askers[] = { a, visitor };
	struct ibv_qp_init_attr *init = GUARDED(qp_attr(a, IBV_QPT_XRC)), rc_init = qp_attr(a, IBV_QPT_RC);
	struct ibv_srq_init_attr *srq_init = GUARDED(((struct ibv_srq_init_attr){ .attr = { 4, 1, 0 } }));
	struct ibv_srq_attr *srq_attr = GUARDED(((struct ibv_srq_attr){ .srq_limit = SLOTS }));
	struct ibv_qp_attr *attr = GUARDED((struct ibv_qp_attr){ 0 });
	struct ibv_async_event *event = GUARDED((struct ibv_async_event){ 0 });
	struct ibv_sge *sge = GUARDED(sge_of(a, a->outbox, MESSAGE));
	struct ibv_recv_wr *receive = GUARDED(((struct ibv_recv_wr){ .sg_list = sge, .num_sge = 1 })), *bad;
	/* A modern caller's struct ends where xrc_domain would start. */
	struct ibv_qp_init_attr *short_init = at_page_end(&rc_init, offsetof(struct ibv_qp_init_attr, xrc_domain));
	uint32_t *number = GUARDED((uint32_t)0);
	struct ibv_srq *srq;
	struct ibv_qp *rc;

	CHECK(srq = ibv_create_xrc_srq(a->pd, a->domain, a->recv_cq, srq_init));
	OK(ibv_post_srq_recv(srq, receive, &bad));
	OK(ibv_modify_srq(pair.b->srq, srq_attr, IBV_SRQ_LIMIT));
	OK(ibv_query_srq(srq, srq_attr));
	CHECK(rc = ibv_create_qp(a->pd, short_init));
	CHECK(pair.qa = ibv_create_qp(a->pd, init));
	pair.qb = xrc_qp(pair.b);
	OK(ibv_create_xrc_rcv_qp(init, number));

	for (enum ibv_qp_state state = IBV_QPS_INIT; state <= IBV_QPS_RTS; state++) {
		OK(ibv_modify_qp(pair.qa, attr, prepare(attr, a->context, state, pair.qb->qp_num)));
		OK(ibv_modify_qp(rc, attr, prepare(attr, a->context, state, rc->qp_num)));
		OK(ibv_modify_xrc_rcv_qp(askers[state % 2]->domain, *number, attr, prepare(attr, a->context, state, 2)));
		OK(ibv_query_xrc_rcv_qp(askers[state % 2]->domain, *number, attr, IBV_QP_STATE, init));
		OK(ibv_query_qp(rc, attr, IBV_QP_STATE, short_init));
		OK(ibv_query_qp(pair.qa, attr, IBV_QP_STATE, init));
		CHECK_EQ(attr->qp_state, state);
	}
	connect_qp(pair.qb, pair.qa->qp_num);
	compose(a->outbox, 9);
	OK(perform(pair.qa, GUARDED(request(IBV_WR_SEND, sge, pair.b->srq->xrc_srq_num))));
	OK(ibv_get_async_event(pair.b->context, event));
	CHECK(event->element.srq == pair.b->srq);
	ibv_ack_async_event(event);
	expect_tag(pair.b, 9);

	OK(ibv_unreg_xrc_rcv_qp(a->domain, *number));
	OK(ibv_destroy_qp(rc));
	OK(ibv_destroy_srq(srq));
	node_close(visitor);
	pair_close(&pair);
}
