/*
 * Shows the provider bugs in docs/providers.md, with today's verbs alone.
 *
 *	cc -o open_qp_bugs open_qp_bugs.c -libverbs
 *	./open_qp_bugs destroy|reset|err
 *
 * It does that one thing to a handle from ibv_open_qp, on the first adapter.
 */
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>

#include <infiniband/verbs.h>

int main(int argc, char **argv)
{
	struct ibv_xrcd_init_attr domain = { IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS, -1, O_CREAT };
	struct ibv_qp_init_attr_ex create = { .qp_type = IBV_QPT_XRC_RECV, .comp_mask = IBV_QP_INIT_ATTR_XRCD };
	struct ibv_qp_open_attr open = {
		.comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE,
		.qp_type = IBV_QPT_XRC_RECV,
	};
	struct ibv_qp_attr attr = { .qp_state = IBV_QPS_INIT, .port_num = 1 };
	struct ibv_device **devices = ibv_get_device_list(NULL);
	struct ibv_context *context;
	struct ibv_qp *qp;

	assert(argc == 2 && devices && devices[0]);
	assert((context = ibv_open_device(devices[0])));
	assert((open.xrcd = create.xrcd = ibv_open_xrcd(context, &domain)));
	assert((qp = ibv_create_qp_ex(context, &create)));
	assert(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	open.qp_num = qp->qp_num;
	assert((qp = ibv_open_qp(context, &open)));

	attr.qp_state = strcmp(argv[1], "reset") ? IBV_QPS_ERR : IBV_QPS_RESET;
	printf("returned %d\n", strcmp(argv[1], "destroy") ? ibv_modify_qp(qp, &attr, IBV_QP_STATE) : ibv_destroy_qp(qp));
	return 0;
}
