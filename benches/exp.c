/* The experimental verbs for posting and polling beside the standard ones, under callgrind. */
#include "measure.h"

#include <infiniband/verbs_exp.h>

enum { LONGEST = 40, ROOM = 8192 };

static char buffer[64];
static struct ibv_sge sge;
static struct ibv_send_wr sends[LONGEST], *bad_send;
static struct ibv_exp_send_wr exp_sends[LONGEST], *bad_exp_send;
static struct ibv_wc wcs[LONGEST];
static struct ibv_exp_wc exp_wcs[LONGEST];

__attribute__((noinline)) static void post_chains(struct ibv_qp *qp, const char *verb, int length)
{
	struct ibv_send_wr *send = &sends[LONGEST - length];
	struct ibv_exp_send_wr *exp_send = &exp_sends[LONGEST - length];

	MEASURE("standard", verb, length, ibv_post_send(qp, send, &bad_send), 0);
	MEASURE("exp", verb, length, ibv_exp_post_send(qp, exp_send, &bad_exp_send), 0);
}

/* The same operation as in raw_atomic.c. Its operands are all 0. */
__attribute__((noinline)) static void post_masked_atomics(struct ibv_qp *qp, const char *verb)
{
	struct ibv_exp_send_wr swap = {
		.sg_list = &sge, .num_sge = 1, .exp_opcode = IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP,
		.exp_send_flags = IBV_EXP_SEND_SIGNALED | IBV_EXP_SEND_EXT_ATOMIC_INLINE, .ext_op.masked_atomics.log_arg_sz = 3,
	};

	MEASURE("exp", verb, 8, ibv_exp_post_send(qp, &swap, &bad_exp_send), 0);
}

static struct ibv_qp *qp_for_masked_atomics(struct ibv_pd *pd, struct ibv_cq *cq, int sq_sig_all)
{
	struct ibv_exp_qp_init_attr init = {
		.send_cq = cq, .recv_cq = cq, .cap = { ROOM, 1, 1, 1, 0 }, .qp_type = IBV_QPT_RC, .pd = pd,
		.comp_mask = IBV_EXP_QP_INIT_ATTR_PD | IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG, .max_atomic_arg = 32,
		.sq_sig_all = sq_sig_all,
	};

	return unanswered(ibv_exp_create_qp(cq->context, &init));
}

/* Each call asks for `wanted` completions, and gets `found`. */
__attribute__((noinline)) static void poll_completions(struct ibv_cq *cq, int wanted, int found)
{
	const char *verb = found ? "poll_cq" : "empty_poll_cq";

	MEASURE("standard", verb, wanted, ibv_poll_cq(cq, wanted, wcs), found);
	MEASURE("exp", verb, wanted, ibv_exp_poll_cq(cq, wanted, exp_wcs, sizeof(*exp_wcs)), found);
}

int main(void)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_pd *pd = ibv_alloc_pd(context);
	struct ibv_cq *cq = ibv_create_cq(context, 2 * ROOM, NULL, NULL, 0);
	struct ibv_qp_init_attr init = { .send_cq = cq, .recv_cq = cq, .cap = { ROOM, 1, 1, 1, 0 }, .qp_type = IBV_QPT_RC };
	struct ibv_qp *qp;

	sge = (struct ibv_sge){ (uintptr_t)buffer, sizeof(buffer), ibv_reg_mr(pd, buffer, sizeof(buffer), 1)->lkey };
	for (int i = 0; i < LONGEST; i++) {
		int is_last = i == LONGEST - 1;

		sends[i] = (struct ibv_send_wr){ .next = is_last ? NULL : &sends[i + 1], .sg_list = &sge, .num_sge = 1, .opcode = IBV_WR_SEND };
		exp_sends[i] = (struct ibv_exp_send_wr){
			.next = is_last ? NULL : &exp_sends[i + 1], .sg_list = &sge, .num_sge = 1, .exp_opcode = IBV_EXP_WR_SEND,
		};
	}

	post_chains(unanswered(ibv_create_qp(pd, &init)), "post_send", LONGEST);
	post_masked_atomics(qp_for_masked_atomics(pd, cq, 0), "masked_swap");
	post_masked_atomics(qp_for_masked_atomics(pd, cq, 1), "general_masked_swap");
	qp = qp_for_masked_atomics(pd, cq, 0);
	post_chains(qp, "post_beside_atomics", 1);
	post_chains(qp, "post_beside_atomics", 16);
	qp = unanswered(ibv_create_qp(pd, &init));
	post_chains(qp, "post_send", 1);
	post_chains(qp, "post_send", 16);

	poll_completions(cq, 1, 0);
	poll_completions(cq, 16, 0);
	/* The adapter flushes some of the QP's requests between any two orders. */
	OK(move_qp(qp, IBV_QPS_ERR, 0));
	for (int i = 0; i < 2 * (CALLS + 1) * (1 + 16); i++)
		sim("commands");
	poll_completions(cq, 1, 1);
	poll_completions(cq, 16, 16);
	return 0;
}
