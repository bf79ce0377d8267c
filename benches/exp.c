/* Posting with ibv_exp_post_send, or in the hand port with today's verbs, under callgrind. */
#include "masked.h"
#include "measure.h"

enum { LONGEST = 300, FEW_CALLS = 10, ROOM = 4096 };

#ifdef HAND_PORT
#define ibv_exp_send_wr ibv_send_wr
#define ibv_exp_post_send ibv_post_send
#define exp_opcode opcode
#define IBV_EXP_WR_SEND IBV_WR_SEND
#endif

static char buffer[64];
static struct ibv_pd *pd;
static struct ibv_cq *cq;
static struct ibv_sge sge;
static struct ibv_exp_send_wr sends[LONGEST], *bad_send;

static struct masked_qp masked_qp(int type, int sq_sig_all)
{
	const int receives = type == IBV_QPT_RC;
	struct masked_qp masked = create_masked_qp(pd, &(struct ibv_qp_init_attr){
		.send_cq = cq, .recv_cq = cq, .cap = { ROOM, receives, 1, receives, 0 }, .qp_type = type, .sq_sig_all = sq_sig_all,
	});

	unanswered(masked.qp);
	return masked;
}

__attribute__((noinline)) static void post_chain(const char *kind, struct ibv_qp *qp, int length)
{
	struct ibv_exp_send_wr *send = &sends[LONGEST - length];

	if (length < LONGEST)
		MEASURE(kind, "sends", length, ibv_exp_post_send(qp, send, &bad_send), 0);
	else
		MEASURE_CALLS(FEW_CALLS, kind, "sends", length, ibv_exp_post_send(qp, send, &bad_send), 0);
}

/* `is_xrc` is a constant in each copy. */
#define POST_SWAPS(kind, type, is_xrc, sq_sig_all) \
	do { \
		struct masked_qp masked = masked_qp(type, sq_sig_all); \
		MEASURE(kind, "swaps", 1, post_swaps(&masked, is_xrc, 1), 0); \
		MEASURE(kind, "swaps", MOST_SWAPS, post_swaps(&masked, is_xrc, MOST_SWAPS), 0); \
	} while (0)

__attribute__((noinline)) static void post_masked_atomics(void)
{
	POST_SWAPS("rc", IBV_QPT_RC, 0, 0);
	POST_SWAPS("sq_sig_all", IBV_QPT_RC, 0, 1);
	POST_SWAPS("xrc_send", IBV_QPT_XRC_SEND, 1, 0);
	POST_SWAPS("xrc", SEND_TYPE, 1, 0);
}

int main(void)
{
	const int lengths[] = { 1, 16, LONGEST };
	struct ibv_context *context = open_adapter(0);
	domain_t domain = open_domain(context, -1);

	pd = ibv_alloc_pd(context);
	cq = ibv_create_cq(context, 2 * ROOM, NULL, NULL, 0);
	sge = (struct ibv_sge){ (uintptr_t)buffer, sizeof(buffer), ibv_reg_mr(pd, buffer, sizeof(buffer), 1)->lkey };
	for (int i = 0; i < LONGEST; i++)
		sends[i] = (struct ibv_exp_send_wr){
			.next = i + 1 < LONGEST ? &sends[i + 1] : NULL, .sg_list = &sge, .num_sge = 1, .exp_opcode = IBV_EXP_WR_SEND,
		};
	aim_swaps((struct word){ .reply = sge });

	for (int i = 0; i < COUNT(lengths); i++) {
		post_chain("rc", unanswered(create_qp(domain, pd, cq, IBV_QPT_RC, ROOM)), lengths[i]);
		post_chain("xrc", unanswered(create_qp(domain, pd, cq, SEND_TYPE, ROOM)), lengths[i]);
		post_chain("masked_rc", masked_qp(IBV_QPT_RC, 0).qp, lengths[i]);
		post_chain("masked_xrc", masked_qp(SEND_TYPE, 0).qp, lengths[i]);
	}
	post_masked_atomics();
	return 0;
}
