/* Devices, ports, GIDs and variables. */
#include "mlnx.h"

#include <dlfcn.h>
#include <endian.h>

enum { STANDARD_SIZE = 228, SMALLEST_SIZE = 424, GARBAGE = 0xee };

static struct ibv_exp_device_attr *query_over_garbage(struct ibv_context *context, uint32_t mask)
{
	struct ibv_exp_device_attr *attr = GUARDED(device_attr);

	memset(attr, GARBAGE, sizeof(*attr));
	attr->comp_mask = mask;
	OK(ibv_exp_query_device(context, attr));
	return attr;
}

static int count_bytes(const void *memory, size_t from, size_t to, int value)
{
	int count = 0;

	for (size_t i = from; i < to; i++)
		count += ((const unsigned char *)memory)[i] == value;
	return count;
}

/* Open MPI asks for everything. The inline verb of 3.1 refuses a bit that it does not know. */
#if defined(MLNX_OFED) && MLNX_OFED == 31
#define EVERYTHING 0xffff
#else
#define EVERYTHING 0xffffffff
#endif

TEST(a_device_has_its_standard_attributes_and_no_capability_that_is_not_served)
{
	const uint32_t always = IBV_EXP_DEVICE_ATTR_EXP_CAP_FLAGS | IBV_EXP_DEVICE_ATTR_MAX_CTX_RES_DOMAIN;
	const uint32_t by_adapter = IBV_EXP_DEVICE_ATTR_WITH_TIMESTAMP_MASK | IBV_EXP_DEVICE_ATTR_WITH_HCA_CORE_CLOCK |
				    IBV_EXP_DEVICE_ATTR_EXT_ATOMIC_ARGS | IBV_EXP_DEVICE_ATTR_MASKED_ATOMICS |
				    IBV_EXP_DEVICE_ATTR_MAX_DM_SIZE;
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_device_attr *attr = query_over_garbage(context, EVERYTHING);
	struct ibv_device_attr standard = { 0 };

	OK(ibv_query_device(context, &standard));
	OK(memcmp(attr, &standard, STANDARD_SIZE));
	CHECK_EQ(attr->comp_mask & ~by_adapter, always);
	CHECK(standard.device_cap_flags && attr->max_ctx_res_domain > 0);
	CHECK_EQ(attr->exp_device_cap_flags & ~(IBV_EXP_DEVICE_EXT_ATOMICS | IBV_EXP_DEVICE_EXT_MASKED_ATOMICS),
		 standard.device_cap_flags | IBV_EXP_DEVICE_MR_ALLOCATE);
	attr->exp_device_cap_flags = attr->timestamp_mask = attr->hca_core_clock = attr->max_ctx_res_domain = 0;
	memset(&attr->ext_atom, 0, sizeof(attr->ext_atom));
	CHECK_EQ(count_bytes(attr, STANDARD_SIZE + 4, SMALLEST_SIZE, 0), SMALLEST_SIZE - STANDARD_SIZE - 4);
	OK(ibv_close_device(context));
}

/* Whether the provider is mlx5's, from rdma-core 36 or later. */
static int takes_raw_requests(struct ibv_context *context)
{
	void *mlx5 = dlopen("libmlx5.so.1", RTLD_NOW | RTLD_NOLOAD);
	_Bool (*is_supported)(struct ibv_device *) = mlx5 ? dlsym(mlx5, "mlx5dv_is_supported") : NULL;

	return is_supported && is_supported(context->device) && dlvsym(mlx5, "mlx5dv_map_ah_to_qp", "MLX5_1.20");
}

static void expect_sizes_of_atomics(int adapter_has_masked)
{
	const uint64_t flags = IBV_EXP_DEVICE_EXT_ATOMICS | IBV_EXP_DEVICE_EXT_MASKED_ATOMICS;
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_device_attr *attr = query_over_garbage(context, EVERYTHING);
	const int has_standard = ((struct ibv_device_attr *)attr)->atomic_cap != 0;
	const int has_masked = has_standard && adapter_has_masked && takes_raw_requests(context);

	CHECK(has_standard || !have_simulator());
	/* Without this bit Open MPI does without the standard atomics too, and then cannot start. */
	CHECK_EQ(attr->ext_atom.log_atomic_arg_sizes & 8, has_standard ? 8 : 0);
	CHECK_EQ(!!(attr->comp_mask & IBV_EXP_DEVICE_ATTR_EXT_ATOMIC_ARGS), has_standard);
	CHECK_EQ(attr->exp_device_cap_flags & flags, has_masked ? flags : 0);
	CHECK_EQ(attr->ext_atom.max_fa_bit_boundary, has_masked ? 64 : 0);
	CHECK_EQ(attr->ext_atom.log_max_atomic_inline, has_masked ? 5 : 0);
#if EVERYTHING != 0xffff
	CHECK_EQ(!!(attr->comp_mask & IBV_EXP_DEVICE_ATTR_MASKED_ATOMICS), has_masked);
	CHECK_EQ(attr->masked_atomic.masked_log_atomic_arg_sizes, has_masked ? 4 | 8 | 16 | 32 : 0);
	CHECK_EQ(attr->masked_atomic.masked_log_atomic_arg_sizes_network_endianness,
		 has_masked ? 4 | 16 | 32 | (htobe16(1) == 1 ? 8 : 0) : 0);
	CHECK_EQ(attr->masked_atomic.max_fa_bit_boundary, attr->ext_atom.max_fa_bit_boundary);
	CHECK_EQ(attr->masked_atomic.log_max_atomic_inline, attr->ext_atom.log_max_atomic_inline);
#endif
	OK(ibv_close_device(context));
}

TEST(the_sizes_of_atomics_are_reported_as_far_as_they_are_served)
{
	expect_sizes_of_atomics(1);
}

SIM_TEST(masked_atomics_are_not_reported_where_the_firmware_has_them_off, "--no-masked-atomics")
{
	expect_sizes_of_atomics(0);
}

/* Each context asks anew, so the failure meets each of the query's commands in turn. */
SIM_TEST(masked_atomics_are_assumed_where_the_firmware_cannot_be_asked, "--no-masked-atomics")
{
	struct ibv_exp_device_attr *attr = GUARDED(device_attr);
	int assumed = 0, expected = 0;

	for (int nth = 1, has_failed = 1; has_failed; nth++) {
		struct ibv_context *context = open_adapter(0);

		expected = takes_raw_requests(context);
		attr->comp_mask = IBV_EXP_DEVICE_ATTR_EXP_CAP_FLAGS;
		sim("fail %d EOPNOTSUPP", nth);
		if (!ibv_exp_query_device(context, attr))
			assumed |= !!(attr->exp_device_cap_flags & IBV_EXP_DEVICE_EXT_MASKED_ATOMICS);
		has_failed = !sim_number("clear");
		OK(ibv_close_device(context));
	}
	CHECK_EQ(assumed, expected);
}

TEST(a_device_query_leaves_no_object_behind)
{
	struct ibv_context *context = open_adapter(0);

	query_over_garbage(context, EVERYTHING);
	CHECK(!can_list_objects() || !live("pid="));
	OK(ibv_close_device(context));
}

TEST(a_device_query_writes_only_what_the_mask_asks_for)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_device_attr *attr = query_over_garbage(context, 0);
	const int optional = sizeof(*attr) - STANDARD_SIZE - 4;

	CHECK_EQ(attr->comp_mask, 0);
	CHECK_EQ(count_bytes(attr, STANDARD_SIZE + 4, sizeof(*attr), GARBAGE), optional);

	attr = query_over_garbage(context, IBV_EXP_DEVICE_ATTR_INLINE_RECV_SZ);
	CHECK_EQ(attr->comp_mask, 0);
	CHECK_EQ(attr->inline_recv_sz, 0);
	CHECK_EQ(count_bytes(attr, STANDARD_SIZE + 4, sizeof(*attr), GARBAGE), optional - 4);
	OK(ibv_close_device(context));
}

TEST(a_port_has_its_standard_attributes)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_port_attr *attr = GUARDED(port_attr);
	struct ibv_port_attr standard = { 0 };

	OK(ibv_query_port(context, 1, &standard));
	attr->comp_mask = IBV_EXP_QUERY_PORT_ATTR_MASK1;
	attr->mask1 = 0xfffff;
	OK(ibv_exp_query_port(context, 1, attr));
	OK(memcmp(attr, &standard, offsetof(struct ibv_exp_port_attr, comp_mask)));
	CHECK(attr->comp_mask == IBV_EXP_QUERY_PORT_ATTR_MASK1 && attr->mask1 == 0xfffff);
	FAILS(ibv_exp_query_port(context, 9, attr), EINVAL);

	FOR_OTHER_BITS(uint32_t, 0xfffff) {
		attr->mask1 = bit;
		FAILS(ibv_exp_query_port(context, 1, attr), ENOSYS);
	}
	attr->mask1 = 0;
	FOR_OTHER_BITS(uint32_t, IBV_EXP_QUERY_PORT_ATTR_MASK1) {
		attr->comp_mask = bit;
		FAILS(ibv_exp_query_port(context, 1, attr), ENOSYS);
	}
	OK(ibv_close_device(context));
}

SIM_TEST(a_port_has_a_speed_that_old_programs_know, "--model connectx-7")
{
	enum { ACTIVE_SPEED_AT = 44, EDR = 32 };
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_port_attr *attr = GUARDED(port_attr);

	attr->comp_mask = IBV_EXP_QUERY_PORT_ATTR_MASK1;
	OK(ibv_exp_query_port(context, 1, attr));
	CHECK_EQ(((uint8_t *)attr)[ACTIVE_SPEED_AT], EDR);
	OK(ibv_close_device(context));
}

SIM_TEST(a_gid_has_its_value_and_its_type, "--link infiniband; --link ethernet")
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_gid_attr *attr = GUARDED(gid_attr);
	struct ibv_port_attr port = { 0 };
	union ibv_gid gid;
	int index;

	OK(ibv_query_port(context, 1, &port));
	/* On Ethernet each address is there twice, and the second is for RoCE v2. */
	index = !port.lid;
	OK(ibv_query_gid(context, 1, index, &gid));
	for (uint32_t mask = 0; mask <= (IBV_EXP_QUERY_GID_ATTR_TYPE | IBV_EXP_QUERY_GID_ATTR_GID); mask++) {
		const uint32_t type = port.lid ? IBV_EXP_IB_ROCE_V1_GID_TYPE : IBV_EXP_ROCE_V2_GID_TYPE;

		memset(attr, GARBAGE, sizeof(*attr));
		attr->comp_mask = mask;
		OK(ibv_exp_query_gid_attr(context, 1, index, attr));
		CHECK_EQ(attr->type, mask & IBV_EXP_QUERY_GID_ATTR_TYPE ? type : 0xeeeeeeee);
		CHECK_EQ(!memcmp(&attr->gid, &gid, sizeof(gid)), !!(mask & IBV_EXP_QUERY_GID_ATTR_GID));
	}

	attr->comp_mask = IBV_EXP_QUERY_GID_ATTR_TYPE;
	CHECK(ibv_exp_query_gid_attr(context, 9, 0, attr) > 0);
	CHECK(ibv_exp_query_gid_attr(context, 1, 5000, attr) > 0);
	FAILS(ibv_exp_query_gid_attr(context, 1, -1, attr), EINVAL);
	FOR_OTHER_BITS(uint32_t, IBV_EXP_QUERY_GID_ATTR_TYPE | IBV_EXP_QUERY_GID_ATTR_GID) {
		attr->comp_mask = bit;
		FAILS(ibv_exp_query_gid_attr(context, 1, 0, attr), ENOSYS);
	}
	OK(ibv_close_device(context));
}

TEST(the_experimental_device_list_is_the_standard_one)
{
	int count = 0, standard_count = 0;
	struct ibv_device **list = ibv_exp_get_device_list(&count), **standard = ibv_get_device_list(&standard_count);

	CHECK(count > 0 && count == standard_count);
	OK(memcmp(list, standard, (count + 1) * sizeof(*list)));
	ibv_free_device_list(list);
	ibv_free_device_list(standard);
}

TEST(a_variable_is_set_where_providers_read_it)
{
	struct ibv_context *context = open_adapter(0);

	OK(ibv_exp_use_priv_env(context));
	OK(ibv_exp_setenv(context, "MLX5_CQE_SIZE", "128", 1));
	OK(ibv_exp_setenv(context, "MLX5_CQE_SIZE", "64", 0));
	OK(strcmp(getenv("MLX5_CQE_SIZE"), "128"));
	OK(ibv_exp_setenv(context, "MLX5_CQE_SIZE", "64", 1));
	OK(strcmp(getenv("MLX5_CQE_SIZE"), "64"));
	CHECK(ibv_exp_setenv(context, "A=B", "", 1) == -1 && errno == EINVAL);
	CHECK(ibv_exp_setenv(context, "A", NULL, 1) == -1 && errno == EINVAL);
	OK(ibv_close_device(context));
}
