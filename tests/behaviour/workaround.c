/* The shim's own commands for mlx5's opened handles equal the provider's. It needs today's headers. */
#include "support.h"

static FILE *trace;

/* The one MODIFY_QP or QUERY_QP since the last call, from its mask on. */
static void last_command(char *command, const char *name)
{
	char line[1024];
	int found = 0;

	for (clearerr(trace); fgets(line, sizeof(line), trace);) {
		if (strstr(line, name)) {
			strcpy(command, strstr(line, " mask="));
			found++;
		}
	}
	CHECK_EQ(found, 1);
}

/* The creator's handle is the provider's, and the other's is the shim's. */
static struct node *creator, *other;
static uint32_t numbers[2];

static int modify_both(struct ibv_qp_attr *attr, int mask)
{
	struct node *nodes[] = { creator, other };
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr found[2];
	char modifies[2][1024], queries[2][1024];
	int results[2];

	for (int i = 0; i < 2; i++) {
		results[i] = ibv_modify_xrc_rcv_qp(nodes[i]->domain, numbers[i], attr, mask);
		last_command(modifies[i], "MODIFY_QP");
		memset(&found[i], 0, sizeof(found[i]));
		OK(ibv_query_xrc_rcv_qp(nodes[i]->domain, numbers[i], &found[i], mask, &init));
		last_command(queries[i], "QUERY_QP");
	}
	if (strcmp(modifies[0], modifies[1]) != 0)
		fail(__FILE__, __LINE__, "the provider sends\n%sand the shim\n%s", modifies[0], modifies[1]);
	OK(strcmp(queries[0], queries[1]));
	OK(memcmp(&found[0], &found[1], sizeof(found[0])));
	CHECK_EQ(results[1], results[0]);
	return results[0];
}

SIM_TEST(modify_and_query_agree_with_the_provider_on_every_attribute, "--trace trace; --trace trace --adapter ibp59s0")
{
	const int alternate = IBV_QP_ALT_PATH | IBV_QP_ACCESS_FLAGS;
	struct ibv_ah_attr path = {
		.grh = { .dgid.raw = "0123456789abcdef", .flow_label = 0x54321, .hop_limit = 33, .traffic_class = 44 },
		.dlid = 0x1234, .sl = 5, .src_path_bits = 6, .static_rate = 7, .is_global = 1, .port_num = 1,
	};
	int file = domain_file(), mask;
	struct ibv_qp_attr attr, found;
	unsigned int seed = 1;

	creator = node_open(file);
	other = node_open(file);
	numbers[0] = rcv_qp(creator);
	OK(ibv_reg_xrc_rcv_qp(other->domain, numbers[1] = rcv_qp(creator)));
	CHECK(trace = fopen("trace", "r"));

	OK(modify_both(&attr, prepare(&attr, creator->context, IBV_QPS_INIT, 0)));
	mask = prepare(&attr, creator->context, IBV_QPS_RTR, 0xabcdef);
	attr.ah_attr = attr.alt_ah_attr = path;
	attr.alt_ah_attr.dlid = 0x4321;
	attr.alt_ah_attr.port_num = attr.alt_port_num = 2;
	attr.alt_timeout = 9;
	OK(modify_both(&attr, mask | alternate));
	attr.qp_state = IBV_QPS_RTS;
	attr.cur_qp_state = IBV_QPS_RTR;
	attr.sq_psn = 0x654321;
	attr.path_mig_state = IBV_MIG_REARM;
	OK(modify_both(&attr, IBV_QP_STATE | IBV_QP_CUR_STATE | IBV_QP_TIMEOUT | IBV_QP_SQ_PSN | IBV_QP_PATH_MIG_STATE | alternate));

	found = query_rcv(other, numbers[1]);
	CHECK(found.rq_psn == 0x123456 && found.sq_psn == 0x654321 && found.alt_ah_attr.dlid == 0x4321);
	CHECK(found.ah_attr.grh.flow_label == 0x54321 && found.ah_attr.grh.dgid.raw[15] == 'f');
	last_command((char[1024]){ 0 }, "QUERY_QP");

	/* The kernel refuses nearly all of these, but the two must have asked for the same. */
	for (int round = 0; round < rounds(300); round++) {
		for (size_t i = 0; i < sizeof(attr); i++)
			((char *)&attr)[i] = rand_r(&seed);
		attr.dest_qp_num &= 0xffffff;
		modify_both(&attr, round < 21 ? 1 << round : rand_r(&seed) & 0x1fffff);
	}

	/* These two are what crashes the provider. */
	OK(modify_both(&attr, prepare(&attr, creator->context, IBV_QPS_RESET, 0)));
	OK(ibv_unreg_xrc_rcv_qp(other->domain, numbers[1]));
	for (int i = 0; i < 2; i++)
		OK(ibv_unreg_xrc_rcv_qp(creator->domain, numbers[i]));
	fclose(trace);
	node_close(creator);
	node_close(other);
}
