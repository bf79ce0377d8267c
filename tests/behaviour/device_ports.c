/* Which paths the simulator's ports accept: GRHs, GIDs and P_Keys. This needs today's headers. */
#include "support.h"

#include <arpa/inet.h>

static struct node *node;

/* One end of a connection. An index of -1 means no GRH. */
struct end {
	int pkey_index, own_gid, peers_gid;
};

/* Returns the errno of the transition that fails. */
static int bring_up(struct ibv_qp *qp, struct ibv_qp *peer, struct end end)
{
	int error = 0;

	for (enum ibv_qp_state state = IBV_QPS_INIT; state <= IBV_QPS_RTS && !error; state++) {
		struct ibv_qp_attr attr;
		int mask = prepare(&attr, node->context, state, peer->qp_num);

		attr.pkey_index = end.pkey_index;
		attr.timeout = 1;
		attr.ah_attr.is_global = end.own_gid >= 0;
		attr.ah_attr.grh.sgid_index = end.own_gid;
		if (end.own_gid >= 0)
			OK(ibv_query_gid(node->context, 1, end.peers_gid, &attr.ah_attr.grh.dgid));
		error = ibv_modify_qp(qp, &attr, mask);
	}
	return error;
}

/* The status of a write between two new QPs, or the negated errno of connecting them. */
static int outcome(struct end from, struct end to)
{
	struct ibv_qp *sender = rc_qp(node), *receiver = rc_qp(node);
	int error = bring_up(sender, receiver, from) ?: bring_up(receiver, sender, to);
	int result = error ? -error : (int)write_to(node, sender, node, node->mr->lkey, node->mr->rkey);

	OK(ibv_destroy_qp(sender));
	OK(ibv_destroy_qp(receiver));
	return result;
}

static int both(int pkey_index, int own_gid, int peers_gid)
{
	struct end end = { pkey_index, own_gid, peers_gid };

	return outcome(end, end);
}

SIM_TEST(a_port_that_needs_a_grh_refuses_a_path_without_one, "--require-grh --model connectx-7")
{
	node = node_open(-1);
	CHECK_EQ(both(0, -1, 0), -EINVAL);
	FAILS_NULL(ibv_create_ah(node->pd, &(struct ibv_ah_attr){ .dlid = 1, .port_num = 1 }), EINVAL);
	OK(both(0, 0, 0));
	node_close(node);
}

SIM_TEST(an_unassigned_infiniband_gid_is_the_prefix_and_a_path_may_name_it, "--model connectx-7")
{
	const union ibv_gid prefix = { .raw = { 0xfe, 0x80 } };
	union ibv_gid gid;

	node = node_open(-1);
	for (int i = 0; i < 8; i++) {
		OK(ibv_query_gid(node->context, 1, i, &gid));
		CHECK(gid.global.subnet_prefix == prefix.global.subnet_prefix);
		CHECK_EQ(gid.global.interface_id == 0, i > 0);
		OK(both(0, i, i));
	}
	OK(both(0, 1, 0));
	CHECK_EQ(both(0, 8, 0), -EINVAL);
	node_close(node);
}

SIM_TEST(only_a_full_member_reaches_its_partition, "--limited-pkey --model connectx-7")
{
	uint16_t pkeys[3];

	node = node_open(-1);
	for (int i = 0; i < COUNT(pkeys); i++)
		OK(ibv_query_pkey(node->context, 1, i, &pkeys[i]));
	CHECK(ntohs(pkeys[0]) == 0x7fff && ntohs(pkeys[1]) == 0x8001 && !pkeys[2]);
	CHECK_EQ(both(0, -1, 0), IBV_WC_RETRY_EXC_ERR);
	OK(both(1, -1, 0));
	CHECK_EQ(outcome((struct end){ 1, -1, 0 }, (struct end){ 0, -1, 0 }), IBV_WC_RETRY_EXC_ERR);
	CHECK_EQ(both(2, -1, 0), IBV_WC_RETRY_EXC_ERR);
	CHECK_EQ(both(128, -1, 0), -EINVAL);
	node_close(node);
}

SIM_TEST(roce_has_two_addresses_in_two_versions, "--link ethernet --model connectx-7")
{
	node = node_open(-1);
	for (int i = 0; i < 4; i++) {
		union ibv_gid gid;

		OK(ibv_query_gid(node->context, 1, i, &gid));
		CHECK_EQ(gid.raw[0] == 0xfe, i < 2);
		CHECK_EQ(gid.raw[11] == 0xff, i >= 2);
		OK(both(0, i, i));
	}
	CHECK_EQ(outcome((struct end){ 0, 2, 2 }, (struct end){ 0, 3, 3 }), IBV_WC_RETRY_EXC_ERR);
	CHECK_EQ(both(0, 3, 1), -EINVAL);
	CHECK_EQ(both(0, 1, 4), -ETIMEDOUT);
	CHECK_EQ(both(0, 4, 0), -EINVAL);
	node_close(node);
}
