/*
 * Usage: one_qp_driver rc|xrc|masked-rc|masked-sender. Makes the calls that standard input lists on
 * two QPs, for suite/model/one_qp.rs. After each it prints what it has seen.
 *
 * The QPs are each other's peer, except that a sender's peer is a receive QP that is always ready.
 */
#include "../mlnx/atomics.h"

/* As in the model. */
enum { SKIPPED = -1, MOST_LEFT = 4, RECEIVE_ID = 9, UNKNOWN_QP = 9 };
enum fault { NO_FAULT, LOCAL_KEY, REMOTE_KEY, TOO_LONG };

enum { DEPTH = 16, GARBAGE = 0xee };

static struct side {
	struct node *node;
	struct ibv_qp *qp;
	/* The number by which its peer reaches it. */
	uint32_t receiver;
	/* Packets that it has delivered. Both ends start from here, so either can reconnect alone. */
	uint32_t delivered;
	/* `left` counts the chains whose completions have not been polled. */
	int takes_sends, last_wqe_events, left;
} sides[2];

static int is_rc, is_sender, is_masked;

/* The completions that the call has polled. */
static char polled[1024];

static void open_side(struct side *side)
{
	struct node *node = side->node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, is_rc ? IBV_QPT_RC : IBV_QPT_XRC);
	struct ibv_exp_qp_init_attr *masked = atomic_init_attr(node, init.qp_type, DEPTH, 32);

	/* On an SRQ, an RC QP raises the same events as an XRC QP, and has no receives to flush. */
	if (is_rc) {
		OK(ibv_destroy_srq(node->srq));
		CHECK(node->srq = ibv_create_srq(node->pd, &(struct ibv_srq_init_attr){ .attr = { SLOTS, 1, 0 } }));
		for (int slot = 0; slot < SLOTS; slot++)
			post_receive(node, node->srq, slot);
		init.srq = masked->srq = node->srq;
	}
	CHECK(side->qp = is_masked ? ibv_exp_create_qp(node->context, masked) : ibv_create_qp(node->pd, &init));
	side->receiver = is_sender ? rcv_qp(node) : side->qp->qp_num;
}

static int prepare_for(struct ibv_qp_attr *attr, struct side *own, struct side *peer, enum ibv_qp_state state, uint32_t to)
{
	int mask = prepare(attr, own->node->context, state, to);

	attr->sq_psn = own->delivered;
	attr->rq_psn = peer->delivered;
	attr->timeout = 8;
	return mask;
}

static void make_receive_qp_ready(struct side *own, struct side *peer)
{
	struct ibv_qp_attr attr;

	if (query_rcv(own->node, own->receiver).qp_state == IBV_QPS_RTR)
		return;
	for (enum ibv_qp_state state = IBV_QPS_RESET; state <= IBV_QPS_RTR; state++)
		OK(ibv_modify_xrc_rcv_qp(own->node->domain, own->receiver, &attr, prepare_for(&attr, own, peer, state, peer->qp->qp_num)));
}

static int move(struct side *own, struct side *peer, enum ibv_qp_state state, int failing_command)
{
	struct ibv_qp_attr attr;
	int mask = prepare_for(&attr, own, peer, state, peer->receiver), result;

	if (failing_command)
		sim("fail %d %d", failing_command, EDOM);
	result = ibv_modify_qp(own->qp, &attr, mask);
	sim("clear");
	if (result == 0 && (state == IBV_QPS_RTS || state == IBV_QPS_RESET))
		own->takes_sends = state == IBV_QPS_RTS;
	if (result == 0 && state == IBV_QPS_RESET)
		own->left = 0;
	return result;
}

/* Polls with the standard verb and the experimental one in turn. */
static int poll_one(struct ibv_cq *cq, struct ibv_exp_wc *wc)
{
	static int completions;
	int found;

	memset(wc, GARBAGE, sizeof(*wc));
	found = completions % 2 ? ibv_exp_poll_cq(cq, 1, wc, sizeof(*wc)) : ibv_poll_cq(cq, 1, (struct ibv_wc *)wc);
	CHECK(found >= 0);
	completions += found;
	return found;
}

/* Its id, status, side, opcode and size. An error has no opcode, and sends and writes have no size. */
static void note(const struct ibv_exp_wc *wc, int is_receive)
{
	const int has_size = !wc->status && wc->exp_opcode != IBV_EXP_WC_SEND && wc->exp_opcode != IBV_EXP_WC_RDMA_WRITE;
	int side = UNKNOWN_QP;

	for (int i = 0; i < COUNT(sides); i++)
		if (wc->qp_num == (is_receive ? sides[i].receiver : sides[i].qp->qp_num))
			side = i;
	sprintf(polled + strlen(polled), " %d %d %d %d %d", is_receive ? RECEIVE_ID : (int)wc->wr_id % 4, wc->status, side,
		wc->status ? 0 : (int)wc->exp_opcode, has_size ? (int)wc->byte_len : 0);
}

static uint64_t *aligned(char *memory)
{
	return (uint64_t *)(((uintptr_t)memory + 31) & -32UL);
}

/* Every addition adds 1 to the lowest word, and no swap changes anything. */
static void aim(struct ibv_exp_send_wr *wr, int opcode, struct ibv_sge *sge, struct side *peer, void *target, uint32_t rkey)
{
	static operands_t one = { [ADDEND] = { 1 } }, zeros;

	if (opcode == SWAP || opcode == ADD) {
		masked_request(wr, opcode, sge->length, opcode == ADD ? one : zeros, sge, (uintptr_t)target, rkey);
	} else {
		exp_request(wr, opcode, sge, 0);
		if (opcode == IBV_EXP_WR_ATOMIC_CMP_AND_SWP || opcode == IBV_EXP_WR_ATOMIC_FETCH_AND_ADD)
			wr->wr.atomic = (__typeof__(wr->wr.atomic)){ (uintptr_t)target, 1, 1, rkey };
		else
			wr->wr.rdma = (__typeof__(wr->wr.rdma)){ (uintptr_t)target, rkey };
	}
	wr->xrc_remote_srq_num = is_rc ? 0 : peer->node->srq->xrc_srq_num;
}

struct chain {
	int opcode, size, fault, unsignalled;
};

/*
 * Posts unsignalled additions, which count themselves in the peer's word, and then the request that
 * is asked for. An id is the place in the chain, plus four times the chains that were left before it.
 */
static void post_chain(struct side *own, struct side *peer, struct chain chain)
{
	static uint32_t tag;
	struct ibv_exp_send_wr wrs[4], *last = &wrs[chain.unsignalled], *bad;
	struct ibv_sge reply = sge_of(own->node, &own->node->word, 8), sge = sge_of(own->node, own->node->outbox, chain.size);

	compose(own->node->outbox, ++tag);
	memset(peer->node->window, 0, MESSAGE);
	peer->node->word = 0;
	for (struct ibv_exp_send_wr *wr = wrs; wr < last; wr++) {
		aim(wr, is_masked && wr == wrs ? ADD : IBV_EXP_WR_ATOMIC_FETCH_AND_ADD, &reply, peer, &peer->node->word, peer->node->mr->rkey);
		wr->exp_send_flags &= ~IBV_EXP_SEND_SIGNALED;
		wr->next = wr + 1;
	}
	if (chain.fault == LOCAL_KEY)
		sge.lkey = BAD_KEY;
	if (chain.fault == TOO_LONG)
		sge.length = MESSAGE + 1;
	aim(last, chain.opcode, &sge, peer, aligned(peer->node->window), chain.fault == REMOTE_KEY ? BAD_KEY : peer->node->mr->rkey);
	for (int i = 0; i <= chain.unsignalled; i++)
		wrs[i].wr_id = i + 4 * own->left;
	OK(ibv_exp_post_send(own->qp, wrs, &bad));
}

/* Polls up to the chain's last request, and what that has caused at the peer. Returns that request's status. */
static int perform_chain(struct side *own, struct side *peer, struct chain chain)
{
	struct ibv_exp_wc wc, received;

	post_chain(own, peer, chain);
	do {
		AWAIT(poll_one(own->node->send_cq, &wc));
		note(&wc, 0);
	} while ((int)wc.wr_id != chain.unsignalled + 4 * own->left);
	own->left = 0;
	own->delivered += peer->node->word + !wc.status;
	if (chain.opcode == IBV_EXP_WR_RDMA_WRITE)
		CHECK_EQ(memcmp(aligned(peer->node->window), own->node->outbox, chain.size) == 0, !wc.status);
	while (poll_one(peer->node->recv_cq, &received)) {
		note(&received, 1);
		post_receive(peer->node, peer->node->srq, received.wr_id);
	}
	return wc.status;
}

/* Waits until the adapter is done with a chain that ends in a read or an atomic, and polls nothing. */
static int leave_chain(struct side *own, struct side *peer, struct chain chain)
{
	const volatile uint32_t *reply = (void *)own->node->outbox;

	if (own->left == MOST_LEFT)
		return SKIPPED;
	post_chain(own, peer, chain);
	own->left++;
	AWAIT(!*reply || live("qp %#x %s ERROR", own->qp->qp_num & 0xffffff, is_rc ? "rc" : "xrc-send"));
	/* The simulator answers only between two requests, so the completion follows the reply by then. */
	sim("commands");
	own->delivered += peer->node->word + !*reply;
	return 0;
}

static int call(const char *verb, struct side *own, struct side *peer, int value, int failing_command, struct chain chain)
{
	if (strcmp(verb, "move") == 0)
		return move(own, peer, value, failing_command);
	if (!own->takes_sends)
		return SKIPPED;
	if (is_sender)
		make_receive_qp_ready(peer, own);
	return (strcmp(verb, "leave") ? perform_chain : leave_chain)(own, peer, chain);
}

int main(int argc, char **argv)
{
	int index, state, failing_command;
	char verb[16], look[16];
	struct chain chain;

	CHECK(argc == 2);
	is_rc = !strcmp(argv[1], "rc") || !strcmp(argv[1], "masked-rc");
	is_sender = !!strstr(argv[1], "sender");
	is_masked = !!strstr(argv[1], "masked");
	for (int i = 0; i < COUNT(sides); i++)
		open_side(&sides[i]);
	while (scanf("%15s %d %d %d %d %d %d %d %15s", verb, &index, &state, &failing_command, &chain.opcode, &chain.size,
		     &chain.fault, &chain.unsignalled, look) == 9) {
		polled[0] = 0;
		printf("%d", call(verb, &sides[index], &sides[1 - index], state, failing_command, chain));
		for (struct side *side = sides; side < sides + 2; side++) {
			if (strcmp(look, "events") == 0)
				printf(" %d", side->last_wqe_events += drain_events(side->node->context, IBV_EVENT_QP_LAST_WQE_REACHED));
			else
				printf(" %d", strcmp(look, "query") ? 0 : (int)query_qp(side->qp).qp_state);
		}
		printf("%s\n", polled);
	}
	return 0;
}
