/*
 * One end of a duplex connection, which reads what the other end says on stdin and answers on
 * stdout. Its argument is the shim that it must find itself running on.
 *
 * It is built with the previous release's headers and that release's tests/support. With
 * -DEXPERIMENTAL it connects and sends through the experimental verbs. Those create no duplex QPs.
 */
#include "support.h"

#include <dlfcn.h>

enum { CONNECTIONS = 8 };

#ifdef EXPERIMENTAL
#include "mlnx.h"

static int send_own_number(struct node *node, struct ibv_qp *qp, uint32_t srq_num)
{
	struct ibv_sge sge = sge_of(node, node->outbox, MESSAGE);
	struct ibv_exp_send_wr wr;

	compose(node->outbox, qp->qp_num);
	exp_request(&wr, IBV_EXP_WR_SEND, &sge, srq_num);
	return exp_perform(qp, &wr);
}

#define connect_qp(qp, peer) exp_connect(qp, peer, IBV_QPS_RTS)
#else
#define send_own_number(node, qp, srq_num) send_tag(node, qp, srq_num, (qp)->qp_num)
#endif

static uint32_t exchange(uint32_t ours)
{
	uint32_t theirs;

	CHECK_EQ(write(STDOUT_FILENO, &ours, sizeof(ours)), sizeof(ours));
	CHECK_EQ(read(STDIN_FILENO, &theirs, sizeof(theirs)), sizeof(theirs));
	return theirs;
}

static void check_shim_is(const char *wanted)
{
	Dl_info found;

	CHECK(dladdr(dlsym(RTLD_DEFAULT, "ofv_create_qp"), &found));
	if (strcmp(found.dli_fname, wanted) != 0)
		fail(__FILE__, __LINE__, "the shim is %s, not %s", found.dli_fname, wanted);
}

int main(int argc, char **argv)
{
	struct ibv_qp *qps[CONNECTIONS];
	struct node *node;
	uint32_t their_srq;

	CHECK_EQ(argc, 2);
	check_shim_is(argv[1]);
	node = node_open(-1);
	their_srq = exchange(node->srq->xrc_srq_num);

	for (int i = 0; i < CONNECTIONS; i++) {
		uint32_t their_qp;

		qps[i] = xrc_qp(node);
		/* The top byte is the tag, which says where the receiving half is. */
		CHECK(qps[i]->qp_num >> 24);
		their_qp = exchange(qps[i]->qp_num);
		connect_qp(qps[i], their_qp);
		exchange(0);
		OK(send_own_number(node, qps[i], their_srq));
		expect_tag(node, their_qp);
	}

	exchange(0);
	for (int i = 0; i < CONNECTIONS; i++)
		OK(ibv_destroy_qp(qps[i]));
	node_close(node);
	return 0;
}
