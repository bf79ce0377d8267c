/* The parts of MLNX_OFED's headers that need no library. It is valid C89 and C++. */
#include <infiniband/verbs.h>

#define EXPECT(condition) (void)((condition) || printf("not so: %s\n", #condition))
#define SIZE(tag, bytes) EXPECT(sizeof(struct ibv_exp_##tag) == bytes)
#define OFFSET(tag, member, bytes) EXPECT(offsetof(struct ibv_exp_##tag, member) == bytes)

/* Derecho takes this as the sign that cross-channel operations work. */
#ifdef INFINIBAND_VERBS_EXP_H
#error
#endif

/* The numbers are what the headers of release 4.9 give. */
static void layouts_are_mlnx_ofeds(void)
{
	SIZE(send_wr, 288);
	OFFSET(send_wr, task.cqe_wait.cq_count, 88);
	OFFSET(send_wr, op.calc.data_size, 120);
	OFFSET(send_wr, dc.dct_number, 144);
	OFFSET(send_wr, ext_op.masked_atomics.wr_data, 240);
	SIZE(values, 72);
	OFFSET(values, clock_info.mult, 60);
	SIZE(create_srq_attr, 88);
	OFFSET(create_srq_attr, xrcd, 56);
	SIZE(res_domain_init_attr, 12);
	OFFSET(res_domain_init_attr, msg_model, 8);
	SIZE(memcpy_dm_attr, 40);
	OFFSET(memcpy_dm_attr, length, 24);
	OFFSET(dct, dct_num, 12);
	SIZE(dct_init_attr, 72);
	OFFSET(dct_init_attr, inline_size, 56);
	SIZE(dct_attr, 72);
	OFFSET(dct_attr, state, 36);
}

static int is_dc(enum ibv_qp_type type)
{
	switch (type) {
	case IBV_EXP_QPT_DC_INI:
		return 1;
	default:
		return 0;
	}
}

static void a_dc_target_gives_enosys(void)
{
	static struct ibv_exp_dct_init_attr init;
	static struct ibv_async_event event;

	EXPECT(!ibv_exp_create_dct(NULL, &init) && errno == ENOSYS);
	EXPECT(ibv_exp_query_dct(event.element.dct, NULL) == ENOSYS);
	EXPECT(ibv_exp_arm_dct(event.element.dct, NULL) == ENOSYS);
	EXPECT(ibv_exp_destroy_dct(event.element.dct) == ENOSYS);
	EXPECT(is_dc((enum ibv_qp_type)32) && IBV_QPT_RC == 2 && IBV_QPT_UC == 3);
	event.event_type = IBV_EXP_EVENT_DCT_REQ_ERR;
	EXPECT(event.event_type == 34 && IBV_EVENT_CQ_ERR == 0 && IBV_EVENT_QP_FATAL == 1);
}

static void timestamps_become_nanoseconds_on_both_sides_of_a_wrap(void)
{
	/* A counter of 16 bits that read 10 at 1000.5 ns, with cycles of 2.5 ns. */
	struct ibv_exp_clock_info clock = { 10, 1000, 2, 0xffff, 2, 10, 0 };

	EXPECT(ibv_exp_cqe_ts_to_ns(&clock, 10) == 1000);
	EXPECT(ibv_exp_cqe_ts_to_ns(&clock, 13) == 1008);
	EXPECT(ibv_exp_cqe_ts_to_ns(&clock, 0xffff) == 973);
	clock.cycles = 0xfffe;
	EXPECT(ibv_exp_cqe_ts_to_ns(&clock, 1) == 1008);
	clock.comp_mask = IBV_EXP_CLOCK_INFO_RESERVED;
	EXPECT(ibv_exp_cqe_ts_to_ns(&clock, 1) == 0 && errno == EINVAL);
}

static void guids_are_uint64_t(void)
{
	static union ibv_gid gid;
	uint64_t *id = &gid.global.interface_id;
	uint64_t (*get_guid)(struct ibv_device *) = ibv_get_device_guid;

	(void)get_guid;
	EXPECT(container_of(id, union ibv_gid, global.interface_id) == &gid);
}

int main(void)
{
	layouts_are_mlnx_ofeds();
	a_dc_target_gives_enosys();
	timestamps_become_nanoseconds_on_both_sides_of_a_wrap();
	guids_are_uint64_t();
	return 0;
}
