/* The simulator's UD QPs, between two adapters. This needs today's headers. */
#include "support.h"

#include <arpa/inet.h>

enum { GRH = 40, MTU = 4096, QKEY = 0x1234, CONTROLLED_QKEY = INT32_MIN };

struct end {
	struct node *node;
	struct ibv_qp *qp;
	struct ibv_mr *mr;
	struct ibv_ah_attr address;
	char out[MTU + 1], in[GRH + MTU];
};

static struct end a, b;
static int pkey_index;

static int modify(struct ibv_qp *qp, enum ibv_qp_state state, uint32_t qkey, int mask)
{
	return ibv_modify_qp(qp, &(struct ibv_qp_attr){ .qp_state = state, .port_num = 1, .pkey_index = pkey_index, .qkey = qkey }, IBV_QP_STATE | mask);
}

static void open_end(struct end *end, int adapter)
{
	struct ibv_qp_init_attr init = qp_attr(end->node = node_open_on(adapter, -1), IBV_QPT_UD);
	struct ibv_qp_attr attr;

	CHECK(end->mr = ibv_reg_mr(end->node->pd, end, sizeof(*end), IBV_ACCESS_LOCAL_WRITE));
	CHECK(end->qp = ibv_create_qp(end->node->pd, &init));
	FAILS(modify(end->qp, IBV_QPS_INIT, QKEY, IBV_QP_PKEY_INDEX | IBV_QP_PORT), EINVAL);
	OK(modify(end->qp, IBV_QPS_INIT, QKEY, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY));
	OK(modify(end->qp, IBV_QPS_RTR, 0, 0));
	FAILS(modify(end->qp, IBV_QPS_RTS, 0, 0), EINVAL);
	OK(modify(end->qp, IBV_QPS_RTS, 0, IBV_QP_SQ_PSN));
	prepare(&attr, end->node->context, IBV_QPS_RTR, 0);
	end->address = attr.ah_attr;
	for (int i = 0; i <= MTU; i++)
		end->out[i] = i * 7 + adapter;
}

static void begin(void)
{
	open_end(&a, 0);
	open_end(&b, 1);
}

static void close_end(struct end *end)
{
	OK(ibv_destroy_qp(end->qp));
	OK(ibv_dereg_mr(end->mr));
	node_close(end->node);
}

static void finish(void)
{
	close_end(&a);
	close_end(&b);
}

static void offer(struct end *end, uint32_t room)
{
	struct ibv_sge sge = { (uintptr_t)end->in, room, end->mr->lkey };
	struct ibv_recv_wr wr = { .sg_list = &sge, .num_sge = 1 }, *bad;

	memset(end->in, 0, sizeof(end->in));
	OK(ibv_post_recv(end->qp, &wr, &bad));
}

/* A message of odd length has that length as its immediate, and a short one goes inline. */
static enum ibv_wc_status send_to(struct end *from, struct ibv_ah_attr address, uint32_t qp, uint32_t qkey, uint32_t length)
{
	struct ibv_sge sge = { (uintptr_t)from->out, length, from->mr->lkey };
	struct ibv_send_wr wr = request(length % 2 ? IBV_WR_SEND_WITH_IMM : IBV_WR_SEND, &sge, 0);
	enum ibv_wc_status status;

	CHECK(wr.wr.ud.ah = ibv_create_ah(from->node->pd, &address));
	wr.wr.ud.remote_qpn = qp;
	wr.wr.ud.remote_qkey = qkey;
	wr.imm_data = htonl(length);
	wr.send_flags |= length <= 64 ? IBV_SEND_INLINE : 0;
	status = perform(from->qp, &wr);
	OK(ibv_destroy_ah(wr.wr.ud.ah));
	return status;
}

static struct ibv_wc expect_from(struct end *to, struct end *from, uint32_t length)
{
	struct ibv_wc wc = completion(to->node->recv_cq);

	OK(wc.status);
	CHECK_EQ(wc.byte_len, GRH + length);
	CHECK_EQ(wc.src_qp, from->qp->qp_num);
	CHECK_EQ(wc.slid, from->address.dlid);
	CHECK_EQ(wc.wc_flags & IBV_WC_WITH_IMM ? ntohl(wc.imm_data) : 0, length % 2 ? length : 0);
	OK(memcmp(to->in + GRH, from->out, length));
	return wc;
}

SIM_TEST(datagrams_up_to_the_mtu_arrive_after_room_for_the_grh, "--adapter a --adapter b; --adapter a --adapter b --link ethernet")
{
	begin();
	for (uint32_t length = 0; length <= MTU; length += length < 70 ? 1 : 671) {
		offer(&b, GRH + length);
		OK(send_to(&a, b.address, b.qp->qp_num, QKEY, length));
		CHECK_EQ(!!(expect_from(&b, &a, length).wc_flags & IBV_WC_GRH), b.address.is_global);
	}
	finish();
}

SIM_TEST(the_grh_describes_the_path_and_leads_back, "--adapter a --adapter b; --adapter a --adapter b --link ethernet")
{
	struct ibv_grh grh;
	struct ibv_ah_attr back;
	struct ibv_wc wc;

	begin();
	b.address.is_global = 1;
	b.address.grh.traffic_class = 0x2c;
	b.address.grh.flow_label = 0xabcde;
	offer(&b, sizeof(b.in));
	OK(send_to(&a, b.address, b.qp->qp_num, QKEY, 100));
	wc = expect_from(&b, &a, 100);
	memcpy(&grh, b.in, GRH);
	CHECK(wc.wc_flags & IBV_WC_GRH);
	CHECK_EQ(ntohl(grh.version_tclass_flow), 0x62cabcde);
	CHECK_EQ(grh.hop_limit, b.address.grh.hop_limit);
	OK(memcmp(&grh.sgid, &a.address.grh.dgid, 16));
	OK(memcmp(&grh.dgid, &b.address.grh.dgid, 16));

	OK(ibv_init_ah_from_wc(b.node->context, 1, &wc, &grh, &back));
	offer(&a, sizeof(a.in));
	OK(send_to(&b, back, wc.src_qp, QKEY, 7));
	expect_from(&a, &b, 7);
	finish();
}

SIM_TEST(what_cannot_be_delivered_is_dropped_in_silence, "--adapter a --adapter b; --adapter a --adapter b --link ethernet")
{
	struct ibv_ah_attr other_port;

	begin();
	other_port = b.address;
	other_port.dlid++;
	OK(ibv_query_gid(b.node->context, 2, 0, &other_port.grh.dgid));
	/* No receive is posted. */
	OK(send_to(&a, b.address, b.qp->qp_num, QKEY, 10));
	offer(&b, sizeof(b.in));
	OK(send_to(&a, b.address, b.qp->qp_num, QKEY + 1, 12));
	OK(send_to(&a, b.address, b.qp->qp_num + 1, QKEY, 14));
	OK(send_to(&a, other_port, b.qp->qp_num, QKEY, 16));
	/* Such a key stands for the sender's own. */
	OK(send_to(&a, b.address, b.qp->qp_num, CONTROLLED_QKEY, 18));
	expect_from(&b, &a, 18);
	FAILS(modify(a.qp, IBV_QPS_RTS, CONTROLLED_QKEY, IBV_QP_QKEY), EPERM);
	finish();
}

SIM_TEST(a_datagram_over_the_mtu_stops_only_the_send_queue, "--adapter a --adapter b")
{
	begin();
	offer(&a, sizeof(a.in));
	offer(&b, sizeof(b.in));
	CHECK_EQ(send_to(&a, b.address, b.qp->qp_num, QKEY, MTU + 1), IBV_WC_LOC_LEN_ERR);
	CHECK_EQ(query_qp(a.qp).qp_state, IBV_QPS_SQE);
	CHECK_EQ(send_to(&a, b.address, b.qp->qp_num, QKEY, 2), IBV_WC_WR_FLUSH_ERR);
	OK(send_to(&b, a.address, a.qp->qp_num, QKEY, 4));
	expect_from(&a, &b, 4);
	OK(modify(a.qp, IBV_QPS_RTS, 0, 0));
	OK(send_to(&a, b.address, b.qp->qp_num, QKEY, MTU));
	expect_from(&b, &a, MTU);
	finish();
}

SIM_TEST(a_buffer_without_room_for_the_grh_fails_at_the_receiver_alone, "--adapter a --adapter b")
{
	begin();
	offer(&b, GRH + 99);
	OK(send_to(&a, b.address, b.qp->qp_num, QKEY, 100));
	CHECK_EQ(completion(b.node->recv_cq).status, IBV_WC_LOC_LEN_ERR);
	finish();
}

SIM_TEST(a_multicast_reaches_the_members_of_its_group, "--adapter a --adapter b; --adapter a --adapter b --link ethernet")
{
	struct ibv_ah_attr group = { .grh.dgid.raw = { 0xff, 0x12, [15] = 1 }, .dlid = 0xc001, .is_global = 1, .port_num = 1 };

	begin();
	offer(&a, sizeof(a.in));
	offer(&b, sizeof(b.in));
	OK(ibv_attach_mcast(b.qp, &group.grh.dgid, group.dlid));
	OK(send_to(&a, group, 0xffffff, QKEY, 20));
	expect_from(&b, &a, 20);
	CHECK_EQ(ibv_poll_cq(a.node->recv_cq, 1, &(struct ibv_wc){ 0 }), 0);
	OK(ibv_detach_mcast(b.qp, &group.grh.dgid, group.dlid));
	finish();
}

SIM_TEST(on_roce_an_address_handle_holds_its_pd_and_needs_a_neighbour, "--adapter a --adapter b --link ethernet")
{
	struct ibv_pd *pd;
	struct ibv_ah *ah;

	begin();
	CHECK((pd = ibv_alloc_pd(a.node->context)) && (ah = ibv_create_ah(pd, &b.address)));
	CHECK_EQ(live(" ah\n"), 1);
	CHECK_EQ(ibv_dealloc_pd(pd), EBUSY);
	OK(ibv_destroy_ah(ah));
	/* RoCE v1 reads the MAC address off a link-local GID, and v2 asks the network for it. */
	b.address.grh.dgid.raw[12]++;
	CHECK(ah = ibv_create_ah(pd, &b.address));
	OK(ibv_destroy_ah(ah));
	b.address.grh.sgid_index = 1;
	FAILS_NULL(ibv_create_ah(pd, &b.address), ETIMEDOUT);
	OK(ibv_dealloc_pd(pd));
	finish();
}

SIM_TEST(the_header_of_every_roce_gid_leads_back, "--adapter a --adapter b --link ethernet")
{
	begin();
	for (int index = 0; index < 4; index++) {
		struct ibv_ah_attr back;
		struct ibv_wc wc;

		b.address.grh.sgid_index = index;
		OK(ibv_query_gid(a.node->context, 1, index, &a.address.grh.dgid));
		OK(ibv_query_gid(b.node->context, 1, index, &b.address.grh.dgid));
		offer(&b, sizeof(b.in));
		OK(send_to(&a, b.address, b.qp->qp_num, QKEY, 100));
		wc = expect_from(&b, &a, 100);
		/* In place of a service level: UDP or not, and the kind of header. */
		CHECK_EQ(wc.sl, ((int[]){ 0, 9, 0, 10 })[index]);
		OK(ibv_init_ah_from_wc(b.node->context, 1, &wc, (struct ibv_grh *)b.in, &back));
		CHECK_EQ(back.grh.sgid_index, index);
		OK(memcmp(&back.grh.dgid, &a.address.grh.dgid, 16));
	}
	finish();
}

SIM_TEST(datagrams_pass_between_full_members_but_not_between_limited_ones, "--adapter a --adapter b --limited-pkey")
{
	for (pkey_index = 0; pkey_index < 2; pkey_index++) {
		begin();
		offer(&b, sizeof(b.in));
		OK(send_to(&a, b.address, b.qp->qp_num, QKEY, 10));
		CHECK_EQ(ibv_poll_cq(b.node->recv_cq, 1, &(struct ibv_wc){ 0 }), pkey_index == 1);
		finish();
	}
}
