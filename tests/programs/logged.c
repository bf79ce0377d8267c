/* Calls that succeed and fail, and a data path between two marks, for the tests of OFV_LOG. */
#include "support.h"

int main(void)
{
	struct pair pair = pair_open();
	struct ibv_qp *send_only;

	printf("%d\n", getpid());
	pair_connect(&pair);
	fprintf(stderr, "data path\n");
	pair_exchange(&pair);
	expect_no_event(pair.a->context);
	fprintf(stderr, "end of data path\n");

	FAILS(ibv_close_xrc_domain(pair.a->domain), EBUSY);
	FAILS(ibv_reg_xrc_rcv_qp(pair.a->domain, 0x999), EINVAL);
	errno = ENOTTY;
	OK(ibv_unreg_xrc_rcv_qp(pair.a->domain, rcv_qp(pair.a)));
	CHECK_EQ(errno, ENOTTY);
	OK(move_qp(send_only = xrc_qp(pair.a), IBV_QPS_INIT, 0));
	FAILS(move_qp(send_only, IBV_QPS_RTR, pair.qb->qp_num), EINVAL);
	OK(ibv_destroy_qp(send_only));
	pair_close(&pair);
	return 0;
}
