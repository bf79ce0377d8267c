/* Flow steering. The simulator has only sniffers, so other rules are checked as the provider gets them. */
#include "mlnx.h"

enum { CREATE_FLOW_SLOT = 80, INNER = 0x100, SPEC_HEADER = 8 };

struct spec {
	uint32_t type;
	uint16_t size;
	unsigned char filters[];
};

/* Today's struct ibv_flow_attr. */
static struct rule {
	uint32_t comp_mask, type;
	uint16_t size, priority;
	uint8_t num_of_specs, port;
	uint32_t flags;
	unsigned char specs[1024];
} seen;
static void *(*providers_create_flow)(struct ibv_qp *, struct rule *);
static int provider_calls;

static void *watch_create_flow(struct ibv_qp *qp, struct rule *rule)
{
	provider_calls++;
	CHECK(rule->size <= sizeof(seen));
	memcpy(&seen, rule, rule->size);
	return providers_create_flow(qp, rule);
}

static struct ibv_qp *watched_raw_qp(struct node *node)
{
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, IBV_QPT_RAW_ETH, 4);

	providers_create_flow = *SLOT_BEFORE(node->context, CREATE_FLOW_SLOT);
	*SLOT_BEFORE(node->context, CREATE_FLOW_SLOT) = watch_create_flow;
	return exp_qp(node->context, attr);
}

SIM_TEST(a_sniffer_is_created_and_destroyed, "--link ethernet")
{
	struct node *node = node_open(-1);
	struct ibv_qp *qp = watched_raw_qp(node);
	struct ibv_exp_flow_attr *attr = GUARDED(flow_attr);
	struct ibv_exp_flow *flow;

	*attr = (struct ibv_exp_flow_attr){ .type = IBV_EXP_FLOW_ATTR_SNIFFER, .size = sizeof(*attr), .port = 1 };
	CHECK(flow = ibv_exp_create_flow(qp, attr));
	CHECK(flow->context == node->context);
	CHECK_EQ(live("flow"), 1);
	OK(ibv_exp_destroy_flow(flow));
	CHECK_EQ(live("flow"), 0);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

static uint32_t seen_flags;

static int watch_post(struct ibv_qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **bad)
{
	(void)qp, (void)bad;
	seen_flags = wr->send_flags;
	return 0;
}

/* The simulator sends no raw packets, so this looks at what the provider is asked. */
SIM_TEST(only_a_raw_qp_passes_the_checksum_flag_on, "--link ethernet")
{
	enum { TODAYS_IP_CSUM = 16 };
	struct node *node = node_open(-1);
	struct ibv_qp *qps[] = { rc_qp(node), watched_raw_qp(node) };
	struct ibv_exp_send_wr wr, *bad;

	exp_request(&wr, IBV_EXP_WR_SEND, NULL, 0);
	wr.exp_send_flags |= IBV_EXP_SEND_IP_CSUM;
	node->context->ops.post_send = watch_post;
	for (int is_raw = 0; is_raw <= 1; is_raw++) {
		OK(ibv_exp_post_send(qps[is_raw], &wr, &bad));
		CHECK_EQ(seen_flags, IBV_SEND_SIGNALED | (is_raw ? TODAYS_IP_CSUM : 0));
		OK(ibv_destroy_qp(qps[is_raw]));
	}
	node_close(node);
}

SIM_TEST(every_specification_reaches_the_provider_in_todays_form, "--link ethernet")
{
	/* Each type and size, then and now. */
	const uint16_t kinds[][4] = {
		{ 0x20, 40, 0x20, 40 }, { 0x30, 24, 0x30, 24 }, { 0x31, 72, 0x31, 88 }, { 0x32, 32, 0x32, 32 },
		{ 0x33, 88, 0x31, 88 }, { 0x40, 16, 0x40, 16 }, { 0x41, 16, 0x41, 16 }, { 0x50, 16, 0x50, 16 },
		{ INNER | 0x31, 72, INNER | 0x31, 88 }, { INNER | 0x33, 88, INNER | 0x31, 88 },
		{ INNER | 0x20, 40, INNER | 0x20, 40 }, { 0x1000, 12, 0x1000, 12 }, { 0x1001, 8, 0x1001, 8 },
		{ 0x1000, 12, 0x1000, 12 },
	};
	struct node *node = node_open(-1);
	struct ibv_qp *qp = watched_raw_qp(node);
	struct ibv_exp_flow_attr *attr;
	unsigned char *then, *now = seen.specs;
	size_t size = sizeof(*attr);

	for (int i = 0; i < COUNT(kinds); i++)
		size += kinds[i][1];
	attr = guarded(size);
	*attr = (struct ibv_exp_flow_attr){ .size = size, .priority = 7, .num_of_specs = COUNT(kinds), .port = 2 };
	then = (unsigned char *)(attr + 1);
	for (int i = 0; i < COUNT(kinds); then += kinds[i++][1]) {
		for (int byte = 0; byte < kinds[i][1]; byte++)
			then[byte] = i + byte + 1;
		((struct spec *)then)->type = kinds[i][0];
		((struct spec *)then)->size = kinds[i][1];
	}
	FAILS_NULL(ibv_exp_create_flow(qp, attr), EOPNOTSUPP);
	CHECK_EQ(provider_calls, 1);

	CHECK(!seen.comp_mask && !seen.type && !seen.flags);
	CHECK(seen.priority == 7 && seen.num_of_specs == COUNT(kinds) && seen.port == 2);
	then = (unsigned char *)(attr + 1);
	for (int i = 0; i < COUNT(kinds); then += kinds[i][1], now += kinds[i++][3]) {
		CHECK_EQ(((struct spec *)now)->type, kinds[i][2]);
		CHECK_EQ(((struct spec *)now)->size, kinds[i][3]);
		if (kinds[i][1] == kinds[i][3]) {
			/* Only Ethernet's filters are so loosely aligned that they start right after the size. */
			const int start = (kinds[i][0] & ~INNER) == 0x20 ? offsetof(struct spec, filters) : SPEC_HEADER;

			OK(memcmp(now + start, then + start, kinds[i][1] - start));
			continue;
		}
		/* The value and the mask each have two addresses, and now 8 more bytes that match anything. */
		for (int half = 0; half < 2; half++) {
			OK(memcmp(now + SPEC_HEADER + 40 * half, then + SPEC_HEADER + 32 * half, 32));
			OK(memcmp(now + SPEC_HEADER + 40 * half + 32, &(uint64_t){ 0 }, 8));
		}
	}
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

SIM_TEST(a_specifications_size_only_leads_to_the_next_and_the_reserved_field_is_ignored, "--link ethernet")
{
	enum { ETHERNET_SIZE = 40, STRIDE = 96, UDP_SIZE = 16 };
	struct node *node = node_open(-1);
	struct ibv_qp *qp = watched_raw_qp(node);
	struct ibv_exp_flow_attr *attr = guarded(sizeof(*attr) + STRIDE + UDP_SIZE);
	struct spec *first = (struct spec *)(attr + 1), *last = (struct spec *)((char *)first + STRIDE);

	*attr = (struct ibv_exp_flow_attr){ .num_of_specs = 2, .port = 1, .reserved = -1 };
	first->type = 0x20;
	first->size = STRIDE;
	last->type = 0x41;
	((char *)last)[UDP_SIZE - 1] = 7;
	FAILS_NULL(ibv_exp_create_flow(qp, attr), EOPNOTSUPP);
	CHECK_EQ(provider_calls, 1);
	CHECK_EQ(((struct spec *)seen.specs)->size, ETHERNET_SIZE);
	CHECK_EQ(((struct spec *)(seen.specs + ETHERNET_SIZE))->size, UDP_SIZE);
	CHECK_EQ(seen.specs[ETHERNET_SIZE + UDP_SIZE - 1], 7);

	first->size = ETHERNET_SIZE - 4;
	FAILS_NULL(ibv_exp_create_flow(qp, attr), EINVAL);
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

SIM_TEST(a_flow_refuses_what_is_not_served, "--link ethernet")
{
	struct node *node = node_open(-1);
	struct ibv_qp *legacy = xrc_qp(node), *qp = watched_raw_qp(node);
	struct ibv_exp_flow_attr *attr = guarded(sizeof(*attr) + SPEC_HEADER);
	struct spec *spec = (struct spec *)(attr + 1);

	*attr = (struct ibv_exp_flow_attr){ .type = IBV_EXP_FLOW_ATTR_SNIFFER, .port = 1 };
	FOR_OTHER_BITS(uint32_t, 0) {
		attr->flags = bit;
		FAILS_NULL(ibv_exp_create_flow(qp, attr), ENOSYS);
	}
	attr->flags = 0;
	attr->num_of_specs = 1;
	/* InfiniBand, which today's kernel lacks, and ESP, which MLNX_OFED lacked. */
	spec->type = 0x21;
	FAILS_NULL(ibv_exp_create_flow(qp, attr), ENOSYS);
	spec->type = 0x34;
	FAILS_NULL(ibv_exp_create_flow(qp, attr), ENOSYS);
	/* The layout of this one followed from its size. */
	spec->type = 0x33;
	spec->size = SPEC_HEADER;
	FAILS_NULL(ibv_exp_create_flow(qp, attr), EINVAL);
	CHECK_EQ(provider_calls, 0);

	attr->num_of_specs = 0;
	FAILS_NULL(ibv_exp_create_flow(legacy, attr), EINVAL);
	OK(ibv_destroy_qp(legacy));
	OK(ibv_destroy_qp(qp));
	node_close(node);
}
