/* Adapters and QP transitions, in verbs that both APIs have. The benchmark's hand port uses them too. */
#include "support.h"

static int setting(const char *name, int otherwise)
{
	return getenv(name) && *getenv(name) ? atoi(getenv(name)) : otherwise;
}

int domain_file(void)
{
	char name[] = "domain-XXXXXX";
	int fd = mkstemp(name);

	CHECK(fd >= 0);
	OK(unlink(name));
	return fd;
}

struct ibv_context *open_adapter(int index)
{
	const char *wanted = getenv("OFVERBS_TEST_DEVICE");
	struct ibv_context *context = NULL;
	int count = 0;
	struct ibv_device **devices = ibv_get_device_list(&count);
	char node[32];

	snprintf(node, sizeof(node), "uverbs%d", index);
	for (int i = 0; i < count; i++)
		if (wanted ? !strcmp(devices[i]->name, wanted) : !strcmp(devices[i]->dev_name, node))
			context = ibv_open_device(devices[i]);
	CHECK(context);
	ibv_free_device_list(devices);
	return context;
}

int prepare(struct ibv_qp_attr *attr, struct ibv_context *peers_adapter, enum ibv_qp_state state, uint32_t peer)
{
	/* The port is asked about once for each adapter, so that tests can count and fail commands. */
	static __thread struct ibv_device *known;
	static __thread struct ibv_ah_attr path;
	int port = setting("OFVERBS_TEST_PORT", 1);

	if (known != peers_adapter->device) {
		struct ibv_port_attr found = { 0 };

		OK(ibv_query_port(peers_adapter, port, &found));
		path = (struct ibv_ah_attr){ .dlid = found.lid, .port_num = port, .is_global = !found.lid };
		path.grh.hop_limit = 64;
		path.grh.sgid_index = setting("OFVERBS_TEST_GID_INDEX", 0);
		OK(ibv_query_gid(peers_adapter, port, path.grh.sgid_index, &path.grh.dgid));
		known = peers_adapter->device;
	}
	*attr = (struct ibv_qp_attr){
		.qp_state = state, .port_num = port, .qp_access_flags = ALL_ACCESS, .ah_attr = path,
		.path_mtu = IBV_MTU_1024, .dest_qp_num = peer, .rq_psn = 0x123456, .sq_psn = 0x123456,
		.max_dest_rd_atomic = 4, .max_rd_atomic = 2, .min_rnr_timer = 12, .timeout = 12, .retry_cnt = 3,
		.rnr_retry = 7,
	};
	switch (state) {
	case IBV_QPS_INIT:
		return IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS;
	case IBV_QPS_RTR:
		return IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
		       IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER;
	case IBV_QPS_RTS:
		return IBV_QP_STATE | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_SQ_PSN |
		       IBV_QP_MAX_QP_RD_ATOMIC;
	default:
		return IBV_QP_STATE;
	}
}

int move_qp(struct ibv_qp *qp, enum ibv_qp_state state, uint32_t peer)
{
	struct ibv_qp_attr attr;

	return ibv_modify_qp(qp, &attr, prepare(&attr, qp->context, state, peer));
}

void connect_qp(struct ibv_qp *qp, uint32_t peer)
{
	OK(move_qp(qp, IBV_QPS_INIT, 0));
	OK(move_qp(qp, IBV_QPS_RTR, peer));
	OK(move_qp(qp, IBV_QPS_RTS, 0));
}
