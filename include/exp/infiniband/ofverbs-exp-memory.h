/* Memory regions and device memory in MLNX_OFED's experimental verbs. Include <infiniband/verbs_exp.h>. */
#ifndef OFVERBS_EXP_MEMORY_H
#define OFVERBS_EXP_MEMORY_H

#pragma GCC system_header

enum ibv_exp_access_flags {
	IBV_EXP_ACCESS_LOCAL_WRITE = IBV_ACCESS_LOCAL_WRITE,
	IBV_EXP_ACCESS_REMOTE_WRITE = IBV_ACCESS_REMOTE_WRITE,
	IBV_EXP_ACCESS_REMOTE_READ = IBV_ACCESS_REMOTE_READ,
	IBV_EXP_ACCESS_REMOTE_ATOMIC = IBV_ACCESS_REMOTE_ATOMIC,
	IBV_EXP_ACCESS_MW_BIND = IBV_ACCESS_MW_BIND,
	IBV_EXP_ACCESS_ALLOCATE_MR = 1ULL << 37,
	IBV_EXP_ACCESS_SHARED_MR_USER_READ = 1ULL << 38,
	IBV_EXP_ACCESS_SHARED_MR_USER_WRITE = 1ULL << 39,
	IBV_EXP_ACCESS_SHARED_MR_GROUP_READ = 1ULL << 40,
	IBV_EXP_ACCESS_SHARED_MR_GROUP_WRITE = 1ULL << 41,
	IBV_EXP_ACCESS_SHARED_MR_OTHER_READ = 1ULL << 42,
	IBV_EXP_ACCESS_SHARED_MR_OTHER_WRITE = 1ULL << 43,
	IBV_EXP_ACCESS_NO_RDMA = 1ULL << 44,
	IBV_EXP_ACCESS_MW_ZERO_BASED = 1ULL << 45,
	IBV_EXP_ACCESS_ON_DEMAND = 1ULL << 46,
	IBV_EXP_ACCESS_RELAXED = 1ULL << 47,
	IBV_EXP_ACCESS_PHYSICAL_ADDR = 1ULL << 48,
	IBV_EXP_ACCESS_TUNNELED_ATOMIC = 1ULL << 49,
	IBV_EXP_ACCESS_RELAXED_ORDERING = 1ULL << 50,
	IBV_EXP_ACCESS_RESERVED = 1ULL << 51
};

enum ibv_exp_reg_mr_in_comp_mask {
	IBV_EXP_REG_MR_CREATE_FLAGS = 1 << 0,
	IBV_EXP_REG_MR_DM = 1 << 1,
	IBV_EXP_REG_MR_RESERVED = 1 << 2
};

enum ibv_exp_reg_mr_create_flags {
	IBV_EXP_REG_MR_CREATE_CONTIG = 1 << 0
};

/* The length of a region that is all of memory, on demand. That is not served. */
#define IBV_EXP_IMPLICIT_MR_SIZE (~(size_t)0)

struct ibv_exp_reg_mr_in {
	struct ibv_pd *pd;
	void *addr;
	size_t length;
	uint64_t exp_access;
	uint32_t comp_mask, create_flags;
	struct ibv_exp_dm *dm;
};

/* Shared regions are not served. */
enum ibv_exp_reg_shared_mr_comp_mask { IBV_EXP_REG_SHARED_MR_RESERVED = 1 };

struct ibv_exp_reg_shared_mr_in {
	uint32_t mr_handle;
	struct ibv_pd *pd;
	void *addr;
	uint64_t exp_access;
	uint32_t comp_mask;
};

/* Memory on the adapter. */
struct ibv_exp_dm {
	struct ibv_context *context;
	uint32_t handle, comp_mask;
};

enum ibv_exp_dm_comp_mask { IBV_EXP_DM_COMP_MASK_RESERVED = 1 };
enum ibv_exp_dm_attr_comp_mask { IBV_EXP_ALLOC_DM_ATTR_RESERVED = 1 };
enum ibv_exp_dm_cpy_comp_mask { IBV_EXP_DM_CPY_COMP_MASK_RESERVED = 1 };

struct ibv_exp_alloc_dm_attr {
	size_t length;
	uint32_t comp_mask;
};

enum ibv_exp_dm_memcpy_dir {
	IBV_EXP_DM_CPY_TO_DEVICE,
	IBV_EXP_DM_CPY_TO_HOST
};

struct ibv_exp_memcpy_dm_attr {
	enum ibv_exp_dm_memcpy_dir memcpy_dir;
	void *host_addr;
	uint64_t dm_offset;
	size_t length;
	uint32_t comp_mask;
};

#endif
