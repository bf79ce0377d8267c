/* Attributes that OFED accepted, and that today's kernel or libibverbs would refuse. */
#include "support.h"

/* Every kind of QP that passes through the shim. The last three are receive QPs. */
enum kind { RC, DUPLEX, SENDER, CREATED, REGISTERED, UNREGISTERED, KINDS };

static struct node *creator, *caller;
static struct ibv_qp *qp;
static uint32_t number, peer;

static void begin(enum kind kind)
{
	int file = domain_file();

	creator = node_open(file);
	caller = kind == CREATED ? creator : node_open(file);
	qp = kind == RC ? rc_qp(caller) : kind < CREATED ? xrc_qp(caller) : NULL;
	number = rcv_qp(creator);
	peer = kind == DUPLEX ? qp->qp_num : number;
	if (kind == REGISTERED)
		OK(ibv_reg_xrc_rcv_qp(caller->domain, number));
	close(file);
}

static void end(enum kind kind)
{
	if (qp)
		OK(ibv_destroy_qp(qp));
	if (kind == REGISTERED)
		OK(ibv_unreg_xrc_rcv_qp(caller->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(creator->domain, number));
	if (caller != creator)
		node_close(caller);
	node_close(creator);
}

static int modify(struct ibv_qp_attr *attr, int mask)
{
	struct ibv_qp_attr before;
	int result;

	memcpy(&before, attr, sizeof(before));
	result = qp ? ibv_modify_qp(qp, attr, mask) : ibv_modify_xrc_rcv_qp(caller->domain, number, attr, mask);
	OK(memcmp(&before, attr, sizeof(before)));
	return result;
}

static struct ibv_qp_attr query(int mask)
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	OK(qp ? ibv_query_qp(qp, &attr, mask, &init) : ibv_query_xrc_rcv_qp(caller->domain, number, &attr, mask, &init));
	return attr;
}

/* A receive QP's port is set by its creator, so that the caller cannot have remembered it. */
static void move_to_init(int port)
{
	struct ibv_qp_attr attr;
	int mask = prepare(&attr, caller->context, IBV_QPS_INIT, 0);

	if (port)
		attr.port_num = port;
	OK(qp ? ibv_modify_qp(qp, &attr, mask) : ibv_modify_xrc_rcv_qp(creator->domain, number, &attr, mask));
}

static int move_to_rtr(int port_in_path)
{
	struct ibv_qp_attr attr;
	int mask = prepare(&attr, caller->context, IBV_QPS_RTR, peer);

	attr.ah_attr.port_num = attr.port_num = port_in_path;
	return modify(&attr, mask);
}

TEST(a_path_whose_port_is_0_carries_messages)
{
	struct ibv_qp_attr attr;

	for (enum kind kind = 0; kind < KINDS; kind++) {
		begin(kind);
		move_to_init(0);
		OK(move_to_rtr(0));
		OK(modify(&attr, prepare(&attr, caller->context, IBV_QPS_RTS, 0)));
		CHECK_EQ(query(IBV_QP_AV).ah_attr.port_num, attr.port_num);
		if (kind == DUPLEX)
			pass_message(caller, qp, caller);
		end(kind);
	}
}

SIM_TEST(a_path_gets_the_port_of_its_own_qp, "; --link ethernet")
{
	const int ports_in_path[] = { 0, 1, 0xa5 };

	for (enum kind kind = 0; kind < KINDS; kind++) {
		for (int i = 0; i < COUNT(ports_in_path); i++) {
			begin(kind);
			move_to_init(2);
			/* An ordinary QP may be a modern program's, which has to hear of a contradiction. */
			if (kind == RC && ports_in_path[i]) {
				FAILS(move_to_rtr(ports_in_path[i]), EINVAL);
			} else {
				OK(move_to_rtr(ports_in_path[i]));
				CHECK_EQ(query(IBV_QP_AV).ah_attr.port_num, 2);
			}
			end(kind);
		}
	}
}

SIM_TEST(an_alternate_path_gets_alt_port_num, "")
{
	struct ibv_qp_attr attr;

	for (enum kind kind = 0; kind < KINDS; kind++) {
		begin(kind);
		move_to_init(0);
		for (enum ibv_qp_state state = IBV_QPS_RTR; state <= IBV_QPS_RTS; state++) {
			int mask = prepare(&attr, caller->context, state, peer) | IBV_QP_ALT_PATH;

			attr.alt_ah_attr.dlid = 7;
			FAILS(modify(&attr, mask), EINVAL);
			attr.alt_port_num = 2;
			OK(modify(&attr, mask));
			CHECK_EQ(query(IBV_QP_ALT_PATH).alt_ah_attr.port_num, 2);
		}
		attr.alt_ah_attr.port_num = 2;
		attr.alt_port_num = 1;
		OK(modify(&attr, IBV_QP_ALT_PATH));
		CHECK_EQ(query(IBV_QP_ALT_PATH).alt_ah_attr.port_num, 1);
		end(kind);
	}
}

TEST(a_query_ignores_mask_bits_that_ofed_did_not_have)
{
	for (enum kind kind = 0; kind < KINDS; kind++) {
		begin(kind);
		move_to_init(0);
		CHECK_EQ(query(~0).qp_state, IBV_QPS_INIT);
		for (int bit = 21; bit < 32; bit++)
			CHECK_EQ(query(1u << bit | IBV_QP_STATE).qp_state, IBV_QPS_INIT);
		end(kind);
	}
}

static void check_responder(int max_dest_rd_atomic, int min_rnr_timer)
{
	CHECK_EQ(query(IBV_QP_MAX_DEST_RD_ATOMIC).max_dest_rd_atomic, max_dest_rd_atomic);
	CHECK_EQ(query(IBV_QP_MIN_RNR_TIMER).min_rnr_timer, min_rnr_timer);
}

/* Connects `qp` twice, with other values each time. Adapters round a depth up to a power of two. */
static void give_and_query_responder_attributes(void)
{
	for (int depth = 8; depth >= 2; depth /= 4) {
		struct ibv_qp_attr attr;
		int mask = prepare(&attr, caller->context, IBV_QPS_RTR, peer);

		move_to_init(0);
		attr.max_dest_rd_atomic = depth;
		attr.min_rnr_timer = 10 + depth;
		OK(modify(&attr, mask));
		check_responder(depth, 10 + depth);

		/* A value counts only if the mask names it, and the call succeeds. */
		OK(move_qp(qp, IBV_QPS_RTS, 0));
		FAILS(move_qp(qp, IBV_QPS_RTR, peer), EINVAL);
		check_responder(depth, 10 + depth);
		OK(modify(&(struct ibv_qp_attr){ .min_rnr_timer = 20 + depth }, IBV_QP_MIN_RNR_TIMER));
		check_responder(depth, 20 + depth);
		OK(move_qp(qp, IBV_QPS_RESET, 0));
	}
}

TEST(a_qp_that_only_sends_reports_the_responder_attributes_that_it_was_given)
{
	for (enum kind kind = RC; kind <= SENDER; kind++) {
		begin(kind);
		give_and_query_responder_attributes();
		if (kind == SENDER) {
			/* That one gave up its receiving half, and this one never has any. */
			OK(ibv_destroy_qp(qp));
			qp = xrc_qp(caller);
			give_and_query_responder_attributes();
		}
		end(kind);
	}
}

SIM_TEST(a_path_that_names_its_port_costs_no_further_command, "")
{
	const int commands[KINDS] = { [RC] = 1, [DUPLEX] = 3, [SENDER] = 2, [CREATED] = 1, [REGISTERED] = 1, [UNREGISTERED] = 3 };

	for (enum kind kind = 0; kind < KINDS; kind++) {
		int before;

		begin(kind);
		move_to_init(0);
		before = sim_number("commands");
		OK(move_to_rtr(1));
		CHECK_EQ(sim_number("commands") - before, commands[kind]);
		end(kind);
	}
}
