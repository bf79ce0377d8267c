/* Handles that the program opens itself. It needs today's headers. */
#include "driver.h"

static struct node *creator, *opener;
static uint32_t number;

static struct ibv_qp *begin(void)
{
	struct ibv_qp_open_attr attr = {
		.comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE, .qp_type = IBV_QPT_XRC_RECV,
	};
	int file = domain_file();
	/* This goes through the context's slot, as a modern binary does. */
	struct ibv_qp *(*open_qp)(struct ibv_context *, struct ibv_qp_open_attr *);
	struct ibv_qp *qp;

	creator = node_open(file);
	opener = node_open(file);
	attr.xrcd = opener->domain->xrcd;
	attr.qp_num = number = rcv_qp(creator);
	open_qp = verbs_get_ctx(opener->context)->open_qp;
	CHECK(qp = open_qp(opener->context, &attr));
	connect_qp(qp, 0x42);
	return qp;
}

static void end(void)
{
	OK(ibv_unreg_xrc_rcv_qp(creator->domain, number));
	node_close(creator);
	node_close(opener);
}

DRIVER_TEST(the_programs_own_handle_goes_to_err, "mlx5 mlx4 hns")
{
	struct ibv_qp *qp = begin();

	OK(move_qp(qp, IBV_QPS_ERR, 0));
	CHECK(qp->state == IBV_QPS_ERR && query_rcv(creator, number).qp_state == IBV_QPS_ERR);
	OK(ibv_destroy_qp(qp));
	end();
}

static void join_twice_and_exit(int log)
{
	OK(setenv("OFV_SUMMARY", "1", 1));
	CHECK_EQ(dup2(log, 2), 2);
	OK(ibv_destroy_qp(begin()));
	query_rcv(opener, number);
	OK(ibv_reg_xrc_rcv_qp(opener->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(opener->domain, number));
	end();
	exit(0);
}

DRIVER_TEST(the_summary_counts_each_join_once_on_every_provider, "mlx5 mlx4 hns")
{
	int log = domain_file();
	char said[512] = "";

	join(spawn(join_twice_and_exit, log));
	CHECK(pread(log, said, sizeof(said) - 1, 0) > 0);
	CHECK(strstr(said, "connected 0 XRC send, 1 XRC receive and 0 RC QPs; joined 2 receive QPs\n"));
}
