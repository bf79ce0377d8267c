/* Uses what rdma-core has deleted from verbs.h, or has made a macro. It is valid C89 and C++. */
#include <infiniband/verbs.h>

#include <stdio.h>

#define EXPECT(condition) ((condition) || printf("not so: %s\n", #condition) < 0)

BEGIN_C_DECLS

/* A source that loads libibverbs itself has a table like this. */
static const struct {
	struct ibv_mr *(*ibv_reg_mr)(struct ibv_pd *, void *, size_t, int);
	int (*ibv_query_port)(struct ibv_context *, uint8_t, struct ibv_port_attr *);
} verbs = { ibv_reg_mr, ibv_query_port };

END_C_DECLS

static int constants_have_their_last_values(void)
{
	enum ibv_flow_flags flow = IBV_FLOW_ATTR_FLAGS_ALLOW_LOOP_BACK;
	enum ibv_qp_init_attr_mask qp = IBV_QP_INIT_ATTR_RESERVED;

	return EXPECT(flow == 1) && EXPECT(qp == 64) && EXPECT(IBV_REREG_MR_KEEP_VALID == 8) &&
	       EXPECT(IBV_CQ_INIT_ATTR_MASK_RESERVED == 2) && EXPECT(IBV_CREATE_CQ_ATTR_RESERVED == 2) &&
	       EXPECT(IBV_PORT_VENDOR_CLASS == 0x1000000) && EXPECT(VERBS_CONTEXT_RESERVED == 32);
}

static int registers_with_int_flags(struct ibv_pd *pd, int flags)
{
	static char memory[64];

	return EXPECT(ibv_reg_mr(pd, memory, sizeof(memory), flags)) &&
	       EXPECT(ibv_reg_mr_iova(pd, memory, sizeof(memory), (uintptr_t)memory, flags)) &&
	       EXPECT(verbs.ibv_reg_mr(pd, memory, sizeof(memory), flags));
}

/* A direct call fills in all of today's struct. One through a pointer fills in OFED's 48 bytes. */
static int queries_a_port(struct ibv_context *context)
{
	struct ibv_port_attr direct, indirect;

	memset(&direct, 0xff, sizeof(direct));
	memset(&indirect, 0xff, sizeof(indirect));
	if (!EXPECT(!ibv_query_port(context, 1, &direct)) || !EXPECT(!verbs.ibv_query_port(context, 1, &indirect)))
		return 0;
	printf("speed %d\n", direct.active_speed);
	return EXPECT(!memcmp(&direct, &indirect, 47)) && EXPECT(direct.port_cap_flags2 != 0xffff);
}

int main(void)
{
	struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);

	return !(constants_have_their_last_values() && queries_a_port(context) &&
		 registers_with_int_flags(ibv_alloc_pd(context), IBV_ACCESS_LOCAL_WRITE));
}
