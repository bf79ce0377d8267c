/* Opening and closing domains and devices. */
#include "support.h"

TEST(one_inode_is_one_domain)
{
	int file = domain_file();
	struct node *a = node_open(file), *b = node_open(file);
	struct node *other_file = node_open(domain_file()), *no_file = node_open(-1);
	uint32_t number = rcv_qp(a);

	CHECK(a->domain->context == a->context);
	FAILS(ibv_reg_xrc_rcv_qp(other_file->domain, number), EINVAL);
	FAILS(ibv_reg_xrc_rcv_qp(no_file->domain, number), EINVAL);
	OK(ibv_reg_xrc_rcv_qp(b->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(a->domain, number));
	OK(ibv_unreg_xrc_rcv_qp(b->domain, number));
	node_close(other_file);
	node_close(no_file);
	node_close(a);
	node_close(b);
}

TEST(open_honours_its_flags)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_xrc_domain *first, *second;
	int file = domain_file();

	FAILS_NULL(ibv_open_xrc_domain(context, file, 0), EAGAIN);
	FAILS_NULL(ibv_open_xrc_domain(context, 999, O_CREAT), EBADF);
	CHECK(first = ibv_open_xrc_domain(context, file, O_CREAT | O_EXCL));
	FAILS_NULL(ibv_open_xrc_domain(context, file, O_CREAT | O_EXCL), EINVAL);
	CHECK(second = ibv_open_xrc_domain(context, file, 0));
	CHECK(first->handle != second->handle);
	OK(ibv_close_xrc_domain(first));
	OK(ibv_close_xrc_domain(second));
	FAILS_NULL(ibv_open_xrc_domain(context, file, 0), EAGAIN);
	OK(ibv_close_device(context));
}

TEST(close_gives_ebusy_while_the_domain_has_an_srq_a_qp_or_a_registration)
{
	struct node *node = node_open(-1);
	struct ibv_qp *qp;
	uint32_t number;

	FAILS(ibv_close_xrc_domain(node->domain), EBUSY);
	OK(ibv_destroy_srq(node->srq));
	node->srq = NULL;

	number = rcv_qp(node);
	FAILS(ibv_close_xrc_domain(node->domain), EBUSY);
	CHECK_EQ(query_rcv(node, number).qp_state, IBV_QPS_RESET);
	OK(ibv_unreg_xrc_rcv_qp(node->domain, number));

	/* This one only sends, so the kernel would let the domain go. */
	qp = xrc_qp(node);
	FAILS(ibv_close_xrc_domain(node->domain), EBUSY);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

TEST(closing_and_reopening_a_device_leaves_no_stale_state)
{
	int file = domain_file();
	struct node *keeper = node_open(file);
	uint32_t kept = rcv_qp(keeper);

	for (int round = 0; round < rounds(10); round++) {
		struct ibv_context *context = open_adapter(0);
		struct ibv_xrc_domain *domain = ibv_open_xrc_domain(context, file, 0);
		struct ibv_qp_init_attr init = { .xrc_domain = domain };
		struct pair pair;
		uint32_t own;

		FAILS(ibv_unreg_xrc_rcv_qp(domain, kept), EINVAL);
		OK(ibv_reg_xrc_rcv_qp(domain, kept));
		OK(ibv_create_xrc_rcv_qp(&init, &own));
		OK(ibv_close_device(context));
		FAILS(ibv_reg_xrc_rcv_qp(domain, kept), EINVAL);
		FAILS(ibv_close_xrc_domain(domain), EINVAL);
		FAILS(ibv_reg_xrc_rcv_qp(keeper->domain, own), EINVAL);

		/* The next context is likely to get the same address. */
		pair = pair_open();
		pair_connect(&pair);
		pair_exchange(&pair);
		pair_close(&pair);
	}
	OK(ibv_unreg_xrc_rcv_qp(keeper->domain, kept));
	node_close(keeper);
}

SIM_TEST(equal_qp_numbers_on_two_adapters_do_not_mix, "--adapter mlx5_0 --adapter mlx5_1")
{
	int file = domain_file();
	struct node *first = node_open_on(0, file), *second = node_open_on(1, file);
	uint32_t number = rcv_qp(first);
	struct ibv_qp_attr attr;
	struct ibv_qp *qp;

	FAILS(ibv_reg_xrc_rcv_qp(second->domain, number), EINVAL);
	CHECK_EQ(rcv_qp(second), number);

	/* From the first adapter to that number on the second. */
	qp = xrc_qp(first);
	OK(move_rcv(second, number, IBV_QPS_INIT, 0));
	OK(ibv_modify_xrc_rcv_qp(second->domain, number, &attr, prepare(&attr, first->context, IBV_QPS_RTR, qp->qp_num)));
	OK(move_qp(qp, IBV_QPS_INIT, 0));
	OK(ibv_modify_qp(qp, &attr, prepare(&attr, second->context, IBV_QPS_RTR, number)));
	OK(move_qp(qp, IBV_QPS_RTS, 0));
	CHECK_EQ(query_rcv(first, number).qp_state, IBV_QPS_RESET);
	OK(ibv_unreg_xrc_rcv_qp(first->domain, number));
	pass_message(first, qp, second);
	CHECK_EQ(next_event(second->context).element.xrc_qp_num, number);
	expect_no_event(first->context);

	OK(ibv_unreg_xrc_rcv_qp(second->domain, number));
	OK(ibv_destroy_qp(qp));
	node_close(first);
	node_close(second);
}
