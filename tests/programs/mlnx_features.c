/*
 * What sources go on to name once a probe has found a capability that is not served. The numbers
 * are what the headers of MLNX_OFED 4.9 give. It is valid C89 and C++.
 */
#include <infiniband/verbs_exp.h>

#define EXPECT(condition) (void)((condition) || printf("not so: %s\n", #condition))
#define SIZE(tag, bytes) EXPECT(sizeof(struct ibv_exp_##tag) == bytes)
#define OFFSET(tag, member, bytes) EXPECT(offsetof(struct ibv_exp_##tag, member) == bytes)
#define REFUSED(call, result) EXPECT((errno = 0, (call) == result && errno == ENOSYS))

static void receive_offloads(void)
{
	EXPECT(IBV_EXP_WC_RX_IP_CSUM_OK == (uint64_t)1 << 42);
	EXPECT(IBV_EXP_WC_RX_OUTER_IPV6_PACKET == (uint64_t)1 << 50);
	EXPECT(IBV_EXP_WC_MP_WR_CONSUMED == (uint64_t)1 << 57);
	EXPECT(IBV_EXP_RX_HASH_DST_PORT_UDP == 128 && IBV_EXP_RX_HASH_FUNC_XOR == 2);
	EXPECT(IBV_EXP_MP_RQ_2BYTES_SHIFT == 1 && IBV_EXP_RECEIVE_WQ_CVLAN_STRIP == 1);
	OFFSET(wc, mp_wr.byte_len, 22);
	SIZE(rx_hash_conf, 32);
}

static void indirect_regions(void)
{
	OFFSET(send_wr, ext_op.umr.mem_list.rb.stride_dim, 280);
	SIZE(create_mr_in, 32);
	EXPECT(IBV_EXP_MR_INDIRECT_KLMS == 2 && IBV_EXP_UMR_REPEAT == 1);
	REFUSED(ibv_exp_create_mr(NULL), NULL);
	REFUSED(ibv_exp_query_mkey(NULL, NULL), ENOSYS);
	REFUSED(ibv_exp_alloc_mkey_list_memory(NULL), NULL);
	REFUSED(ibv_exp_dealloc_mkey_list_memory(NULL), ENOSYS);
}

static void tag_matching(void)
{
	EXPECT(IBV_EXP_WC_TM_ADD == 192 && IBV_EXP_WC_TM_MATCH == (uint64_t)1 << 53);
	OFFSET(ops_wr, tm.add.mask, 64);
	SIZE(tmh, 16);
	SIZE(srq_dc_offload_params, 32);
	REFUSED(ibv_exp_post_srq_ops(NULL, NULL, NULL), ENOSYS);
}

int main(void)
{
	static struct ibv_exp_task task;
	struct ibv_exp_task *refused = NULL;

	receive_offloads();
	indirect_regions();
	tag_matching();
	REFUSED(ibv_exp_prefetch_mr(NULL, NULL), ENOSYS);
	REFUSED(ibv_exp_bind_mw(NULL), ENOSYS);
	REFUSED(ibv_exp_post_task(NULL, &task, &refused), ENOSYS);
	EXPECT(refused == &task);
	return 0;
}
