/* Posting with the standard verbs, under callgrind. */
#include "api.h"
#include "measure.h"

enum { LONGEST = 16, ROOM = 2048 };

static char buffer[64];
static struct ibv_context *context;
static struct ibv_pd *pd;
static struct ibv_cq *cq;
static struct ibv_sge sge;
static struct ibv_send_wr sends[LONGEST], *bad_send;
static struct ibv_recv_wr receives[LONGEST], *bad_receive;

__attribute__((noinline)) static void post(const char *kind, struct ibv_qp *qp, struct ibv_srq *srq, int has_receive_queue)
{
	for (int length = 1; length <= LONGEST; length *= LONGEST) {
		struct ibv_send_wr *send = &sends[LONGEST - length];
		struct ibv_recv_wr *receive = &receives[LONGEST - length];

		MEASURE(kind, "post_send", length, ibv_post_send(qp, send, &bad_send), 0);
		MEASURE(kind, "post_srq_recv", length, ibv_post_srq_recv(srq, receive, &bad_receive), 0);
		if (has_receive_queue)
			MEASURE(kind, "post_recv", length, ibv_post_recv(qp, receive, &bad_receive), 0);
	}
}

static void post_to_ordinary(const char *kind)
{
	struct ibv_srq *srq = ibv_create_srq(pd, &(struct ibv_srq_init_attr){ .attr = { ROOM, 1, 0 } });

	post(kind, unanswered(create_qp(NULL, pd, cq, IBV_QPT_RC, ROOM)), srq, 1);
}

int main(void)
{
	struct ibv_qp *qp;
	domain_t domain;

	pd = ibv_alloc_pd(context = open_adapter(0));
	cq = ibv_create_cq(context, 2 * ROOM, NULL, NULL, 0);
	sge = (struct ibv_sge){ (uintptr_t)buffer, sizeof(buffer), ibv_reg_mr(pd, buffer, sizeof(buffer), 1)->lkey };
	for (int i = 0; i < LONGEST; i++) {
		int is_last = i == LONGEST - 1;

		sends[i] = (struct ibv_send_wr){ .next = is_last ? NULL : &sends[i + 1], .sg_list = &sge, .num_sge = 1, .opcode = IBV_WR_SEND };
		receives[i] = (struct ibv_recv_wr){ .next = is_last ? NULL : &receives[i + 1], .sg_list = &sge, .num_sge = 1 };
	}

	post_to_ordinary("alone");
	domain = open_domain(context, -1);
	qp = unanswered(create_qp(domain, pd, cq, SEND_TYPE, ROOM));
	post("xrc", qp, create_srq(domain, pd, cq, ROOM), 0);
	post_to_ordinary("beside");
	return 0;
}
