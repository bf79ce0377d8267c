/*
 * Usage: poll untagged|tagged|masked. Polling successful completions under callgrind, on a context whose QPs are
 * XRC ones that only send, duplex ones, or RC ones that take masked atomics. The hand port has no duplex QPs.
 */
#if __has_include(<infiniband/verbs_exp.h>)
#define HAS_EXP 1
#endif
#if defined(HAS_EXP) || defined(HAND_PORT)
#define HAS_MASKED 1
#include "masked.h"
#else
#include "api.h"
#endif
#include "measure.h"

enum { MOST = 16, FEW_CALLS = 20, QPS = 16, ROOM = 4096 };
enum completion { SENDS, RECEIVES, SWAPS };

static uint64_t buffer[2];
static struct ibv_pd *pd;
static struct ibv_cq *send_cq, *recv_cq;
static struct ibv_srq *srq;
static struct ibv_sge sge;
static struct ibv_qp *qps[QPS];
static struct ibv_wc wcs[MOST];

#ifdef HAS_MASKED
static struct masked_qp masked[QPS];

static void connect_masked_qps(uint32_t rkey)
{
	struct ibv_qp_init_attr init = { .send_cq = send_cq, .recv_cq = recv_cq, .cap = { ROOM, ROOM, 1, 1, 0 }, .qp_type = IBV_QPT_RC };

	aim_swaps((struct word){ .address = (uintptr_t)&buffer[1], .rkey = rkey, .reply = sge });
	for (int i = 0; i < QPS; i++) {
		masked[i] = create_masked_qp(pd, &init);
		qps[i] = masked[i].qp;
		connect_qp(qps[i], qps[i]->qp_num);
	}
	/* Receives cost most on a CQ that could have masked atomics too. */
	init.send_cq = recv_cq;
	create_masked_qp(pd, &init);
}
#endif

static void connect_xrc_qps(int are_duplex)
{
	domain_t domain = open_domain(send_cq->context, -1);

	srq = create_srq(domain, pd, recv_cq, ROOM);
	for (int i = 0; i < QPS; i++) {
		/* Once a domain has had a receive QP, its IBV_QPT_XRC QPs only send. */
		target_t target = are_duplex ? 0 : create_target(domain);

		qps[i] = create_qp(domain, pd, send_cq, SEND_TYPE, ROOM);
		CHECK_EQ(qps[i]->qp_num >> 24 != 0, are_duplex);
		if (!are_duplex) {
			move_target(domain, target, IBV_QPS_INIT, 0);
			move_target(domain, target, IBV_QPS_RTR, qps[i]->qp_num);
		}
		connect_qp(qps[i], are_duplex ? qps[i]->qp_num : NUMBER_OF(target));
	}
}

/* The first `senders` QPs take turns, until so many completions are waiting. */
static void fill(enum completion completion, int senders, int count)
{
	struct ibv_send_wr send = { .sg_list = &sge, .num_sge = 1, .opcode = IBV_WR_SEND, .send_flags = IBV_SEND_SIGNALED }, *bad_send;
	struct ibv_recv_wr receive = { .sg_list = &sge, .num_sge = 1 }, *bad_receive;

	if (srq)
		REMOTE_SRQ(send) = srq_number(srq);
	for (int i = 0; i < count; i++) {
		struct ibv_qp *qp = qps[i % senders];

		if (completion == SWAPS) {
#ifdef HAS_MASKED
			OK(post_swaps(&masked[i % senders], 0, 1));
#endif
		} else {
			OK(srq ? ibv_post_srq_recv(srq, &receive, &bad_receive) : ibv_post_recv(qp, &receive, &bad_receive));
			OK(ibv_post_send(qp, &send, &bad_send));
		}
		/* The adapter works between any two orders, so the completions come in this order in every run. */
		sim("commands");
	}
}

/* Each call asks for `wanted` completions, and gets `found`. */
__attribute__((noinline)) static void poll_standard(struct ibv_cq *cq, const char *what, int wanted, int found)
{
	const int calls = found ? FEW_CALLS : CALLS;

	MEASURE_CALLS(calls, "standard", what, wanted, ibv_poll_cq(cq, wanted, wcs), found);
	CHECK(!found || !wcs[found - 1].status);
}

#ifdef HAS_EXP
__attribute__((noinline)) static void poll_exp(struct ibv_cq *cq, const char *what, int wanted, int found)
{
	static struct ibv_exp_wc exp_wcs[MOST];
	const int calls = found ? FEW_CALLS : CALLS;

	MEASURE_CALLS(calls, "exp", what, wanted, ibv_exp_poll_cq(cq, wanted, exp_wcs, sizeof(*exp_wcs)), found);
	CHECK(!found || !exp_wcs[found - 1].status);
}
#endif

static void measure(void (*poll)(struct ibv_cq *, const char *, int, int))
{
	const char *names[] = { "sends", "receives", "swaps" };
	char what[64];

	for (int wanted = 1; wanted <= MOST; wanted *= MOST) {
		poll(send_cq, "empty", wanted, 0);
		for (int senders = 1; senders <= QPS; senders *= QPS) {
			for (enum completion completion = SENDS; completion <= (srq ? RECEIVES : SWAPS); completion++) {
				/* Each send has left a receive's completion too. */
				if (completion != RECEIVES)
					fill(completion, senders, (FEW_CALLS + 1) * wanted);
				snprintf(what, sizeof(what), "completions (%s of %d QPs)", names[completion], senders);
				poll(completion == RECEIVES ? recv_cq : send_cq, what, wanted, wanted);
			}
		}
	}
}

int main(int argc, char **argv)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_mr *mr = ibv_reg_mr(pd = ibv_alloc_pd(context), buffer, sizeof(buffer), ALL_ACCESS);

	CHECK(argc == 2);
	send_cq = ibv_create_cq(context, ROOM, NULL, NULL, 0);
	recv_cq = ibv_create_cq(context, ROOM, NULL, NULL, 0);
	sge = (struct ibv_sge){ (uintptr_t)buffer, sizeof(*buffer), mr->lkey };
#ifdef HAS_MASKED
	if (strcmp(argv[1], "masked") == 0)
		connect_masked_qps(mr->rkey);
	else
#endif
		connect_xrc_qps(strcmp(argv[1], "tagged") == 0);
	measure(poll_standard);
#ifdef HAS_EXP
	measure(poll_exp);
#endif
	return 0;
}
