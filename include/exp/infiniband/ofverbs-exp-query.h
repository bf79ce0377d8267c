/* What MLNX_OFED's experimental queries fill in. Include <infiniband/verbs_exp.h>. */
#ifndef OFVERBS_EXP_QUERY_H
#define OFVERBS_EXP_QUERY_H

#pragma GCC system_header

enum ibv_exp_atomic_cap {
	IBV_EXP_ATOMIC_NONE = IBV_ATOMIC_NONE,
	IBV_EXP_ATOMIC_HCA = IBV_ATOMIC_HCA,
	IBV_EXP_ATOMIC_GLOB = IBV_ATOMIC_GLOB,
	IBV_EXP_ATOMIC_HCA_REPLY_BE = 64
};

/* From bit 32 on, only those of features that are served are set. */
enum ibv_exp_device_cap_flags {
	IBV_EXP_DEVICE_RESIZE_MAX_WR = IBV_DEVICE_RESIZE_MAX_WR,
	IBV_EXP_DEVICE_BAD_PKEY_CNTR = IBV_DEVICE_BAD_PKEY_CNTR,
	IBV_EXP_DEVICE_BAD_QKEY_CNTR = IBV_DEVICE_BAD_QKEY_CNTR,
	IBV_EXP_DEVICE_RAW_MULTI = IBV_DEVICE_RAW_MULTI,
	IBV_EXP_DEVICE_AUTO_PATH_MIG = IBV_DEVICE_AUTO_PATH_MIG,
	IBV_EXP_DEVICE_CHANGE_PHY_PORT = IBV_DEVICE_CHANGE_PHY_PORT,
	IBV_EXP_DEVICE_UD_AV_PORT_ENFORCE = IBV_DEVICE_UD_AV_PORT_ENFORCE,
	IBV_EXP_DEVICE_CURR_QP_STATE_MOD = IBV_DEVICE_CURR_QP_STATE_MOD,
	IBV_EXP_DEVICE_SHUTDOWN_PORT = IBV_DEVICE_SHUTDOWN_PORT,
	IBV_EXP_DEVICE_INIT_TYPE = IBV_DEVICE_INIT_TYPE,
	IBV_EXP_DEVICE_PORT_ACTIVE_EVENT = IBV_DEVICE_PORT_ACTIVE_EVENT,
	IBV_EXP_DEVICE_SYS_IMAGE_GUID = IBV_DEVICE_SYS_IMAGE_GUID,
	IBV_EXP_DEVICE_RC_RNR_NAK_GEN = IBV_DEVICE_RC_RNR_NAK_GEN,
	IBV_EXP_DEVICE_SRQ_RESIZE = IBV_DEVICE_SRQ_RESIZE,
	IBV_EXP_DEVICE_N_NOTIFY_CQ = IBV_DEVICE_N_NOTIFY_CQ,
	IBV_EXP_DEVICE_XRC = IBV_DEVICE_XRC,
	IBV_EXP_DEVICE_DC_TRANSPORT = 1ULL << 32,
	IBV_EXP_DEVICE_QPG = 1ULL << 33,
	IBV_EXP_DEVICE_UD_RSS = 1ULL << 34,
	IBV_EXP_DEVICE_UD_TSS = 1ULL << 35,
	IBV_EXP_DEVICE_EXT_ATOMICS = 1ULL << 36,
	IBV_EXP_DEVICE_NOP = 1ULL << 37,
	IBV_EXP_DEVICE_UMR = 1ULL << 38,
	IBV_EXP_DEVICE_ODP = 1ULL << 39,
	IBV_EXP_DEVICE_VXLAN_SUPPORT = 1ULL << 42,
	IBV_EXP_DEVICE_RX_CSUM_TCP_UDP_PKT = 1ULL << 43,
	IBV_EXP_DEVICE_RX_CSUM_IP_PKT = 1ULL << 44,
	IBV_EXP_DEVICE_EC_OFFLOAD = 1ULL << 45,
	IBV_EXP_DEVICE_EXT_MASKED_ATOMICS = 1ULL << 46,
	IBV_EXP_DEVICE_RX_TCP_UDP_PKT_TYPE = 1ULL << 47,
	IBV_EXP_DEVICE_SCATTER_FCS = 1ULL << 48,
	IBV_EXP_DEVICE_MEM_WINDOW = 1ULL << 49,
	IBV_EXP_DEVICE_WQ_DELAY_DROP = 1ULL << 50,
	IBV_EXP_DEVICE_PHYSICAL_RANGE_MR = 1ULL << 51,
	IBV_EXP_DEVICE_CAPI = 1ULL << 52,
	IBV_EXP_DEVICE_MEM_MGT_EXTENSIONS = 1ULL << 53,
	IBV_EXP_DEVICE_DC_INFO = 1ULL << 54,
	IBV_EXP_DEVICE_MW_TYPE_2A = 1ULL << 55,
	IBV_EXP_DEVICE_MW_TYPE_2B = 1ULL << 56,
	IBV_EXP_DEVICE_UMR_FIXED_SIZE = 1ULL << 57,
	IBV_EXP_DEVICE_PACKET_BASED_CREDIT_MODE = 1ULL << 58,
	IBV_EXP_DEVICE_CROSS_CHANNEL = 1ULL << 60,
	IBV_EXP_DEVICE_MANAGED_FLOW_STEERING = 1ULL << 61,
	IBV_EXP_DEVICE_MR_ALLOCATE = 1ULL << 62,
	IBV_EXP_DEVICE_SHARED_MR = 1ULL << 63
};

/* The query clears the bit of each field that it does not fill in. */
enum ibv_exp_device_attr_comp_mask {
	IBV_EXP_DEVICE_ATTR_CALC_CAP = 1 << 0,
	IBV_EXP_DEVICE_ATTR_WITH_TIMESTAMP_MASK = 1 << 1,
	IBV_EXP_DEVICE_ATTR_WITH_HCA_CORE_CLOCK = 1 << 2,
	IBV_EXP_DEVICE_ATTR_EXP_CAP_FLAGS = 1 << 3,
	IBV_EXP_DEVICE_DC_RD_REQ = 1 << 4,
	IBV_EXP_DEVICE_DC_RD_RES = 1 << 5,
	IBV_EXP_DEVICE_ATTR_INLINE_RECV_SZ = 1 << 6,
	IBV_EXP_DEVICE_ATTR_RSS_TBL_SZ = 1 << 7,
	IBV_EXP_DEVICE_ATTR_EXT_ATOMIC_ARGS = 1 << 8,
	IBV_EXP_DEVICE_ATTR_UMR = 1 << 9,
	IBV_EXP_DEVICE_ATTR_ODP = 1 << 10,
	IBV_EXP_DEVICE_ATTR_MAX_DCT = 1 << 11,
	IBV_EXP_DEVICE_ATTR_MAX_CTX_RES_DOMAIN = 1 << 12,
	IBV_EXP_DEVICE_ATTR_RX_HASH = 1 << 13,
	IBV_EXP_DEVICE_ATTR_MAX_WQ_TYPE_RQ = 1 << 14,
	IBV_EXP_DEVICE_ATTR_MAX_DEVICE_CTX = 1 << 15,
	IBV_EXP_DEVICE_ATTR_MP_RQ = 1 << 16,
	IBV_EXP_DEVICE_ATTR_VLAN_OFFLOADS = 1 << 17,
	IBV_EXP_DEVICE_ATTR_EC_CAPS = 1 << 18,
	IBV_EXP_DEVICE_ATTR_MASKED_ATOMICS = 1 << 19,
	IBV_EXP_DEVICE_ATTR_RX_PAD_END_ALIGN = 1 << 20,
	IBV_EXP_DEVICE_ATTR_TSO_CAPS = 1 << 21,
	IBV_EXP_DEVICE_ATTR_PACKET_PACING_CAPS = 1 << 22,
	IBV_EXP_DEVICE_ATTR_EC_GF_BASE = 1 << 23,
	IBV_EXP_DEVICE_ATTR_OOO_CAPS = 1 << 24,
	IBV_EXP_DEVICE_ATTR_SW_PARSING_CAPS = 1 << 25,
	IBV_EXP_DEVICE_ATTR_ODP_MAX_SIZE = 1 << 26,
	IBV_EXP_DEVICE_ATTR_TM_CAPS = 1 << 27,
	IBV_EXP_DEVICE_ATTR_TUNNEL_OFFLOADS_CAPS = 1 << 28,
	IBV_EXP_DEVICE_ATTR_MAX_DM_SIZE = 1 << 29,
	IBV_EXP_DEVICE_ATTR_TUNNELED_ATOMIC = 1 << 30,
	IBV_EXP_DEVICE_ATTR_COMP_MASK_2 = 1U << 31
};

#define IBV_EXP_DEVICE_ATTR_RESERVED (1ULL << 32)

enum ibv_exp_device_attr_comp_mask_2 {
	IBV_EXP_DEVICE_ATTR_UMR_FIXED_SIZE_CAPS = 1 << 0,
	IBV_EXP_DEVICE_ATTR_PCI_ATOMIC_CAPS = 1 << 1,
	IBV_EXP_DEVICE_ATTR_RESERVED_2 = 1 << 2
};

enum ibv_odp_general_cap_bits {
	IBV_EXP_ODP_SUPPORT = 1 << 0,
	IBV_EXP_ODP_SUPPORT_IMPLICIT = 1 << 1
};

enum ibv_exp_odp_transport_cap_bits {
	IBV_EXP_ODP_SUPPORT_SEND = 1 << 0,
	IBV_EXP_ODP_SUPPORT_RECV = 1 << 1,
	IBV_EXP_ODP_SUPPORT_WRITE = 1 << 2,
	IBV_EXP_ODP_SUPPORT_READ = 1 << 3,
	IBV_EXP_ODP_SUPPORT_ATOMIC = 1 << 4,
	IBV_EXP_ODP_SUPPORT_SRQ_RECV = 1 << 5
};

enum ibv_exp_packet_pacing_cap_flags {
	IBV_EXP_QP_SUPPORT_BURST = 1 << 0
};

enum ibv_exp_supported_qp_types {
	IBV_EXP_QPT_RC = 1 << 0,
	IBV_EXP_QPT_UC = 1 << 1,
	IBV_EXP_QPT_UD = 1 << 2,
	IBV_EXP_QPT_XRC_INIT = 1 << 3,
	IBV_EXP_QPT_XRC_TGT = 1 << 4,
	IBV_EXP_QPT_RAW_PACKET = 1 << 5,
	IBV_EXP_QPT_RESERVED = 1 << 6
};

enum ibv_exp_mp_rq_sup_types {
	IBV_EXP_MP_RQ_SUP_TYPE_SRQ_TM = 1 << 0,
	IBV_EXP_MP_RQ_SUP_TYPE_WQ_RQ = 1 << 5
};

enum ibv_exp_mp_rq_shifts {
	IBV_EXP_MP_RQ_NO_SHIFT,
	IBV_EXP_MP_RQ_2BYTES_SHIFT
};

enum ibv_exp_vlan_offloads {
	IBV_EXP_RECEIVE_WQ_CVLAN_STRIP = 1 << 0,
	IBV_EXP_RECEIVE_WQ_CVLAN_INSERTION = 1 << 1,
	IBV_EXP_RECEIVE_WQ_VLAN_OFFLOADS_RESERVED = 1 << 2
};

enum ibv_exp_tm_cap_flags {
	IBV_EXP_TM_CAP_RC = 1 << 0,
	IBV_EXP_TM_CAP_DC = 1 << 1
};

enum ibv_exp_ooo_transport_cap_bits { IBV_EXP_OOO_SUPPORT_RW_DATA_PLACEMENT = 1 << 0 };
enum ibv_exp_tunneled_atomic_caps { IBV_EXP_TUNNELED_ATOMIC_SUPPORTED = 1 << 0 };

enum ibv_exp_tunnel_offloads_caps {
	IBV_EXP_RAW_PACKET_CAP_TUNNELED_OFFLOAD_VXLAN = 1 << 0,
	IBV_EXP_RAW_PACKET_CAP_TUNNELED_OFFLOAD_GRE = 1 << 1,
	IBV_EXP_RAW_PACKET_CAP_TUNNELED_OFFLOAD_GENEVE = 1 << 2
};

enum ibv_exp_sw_parsing_offloads {
	IBV_EXP_SW_PARSING = 1 << 0,
	IBV_EXP_SW_PARSING_CSUM = 1 << 1,
	IBV_EXP_SW_PARSING_LSO = 1 << 2
};

enum ibv_exp_pci_atomic_cap_ops_supported_sizes {
	IBV_EXP_PCI_ATOMIC_OP_SIZE_SUP_4_BYTES = 1 << 0,
	IBV_EXP_PCI_ATOMIC_OP_SIZE_SUP_8_BYTES = 1 << 1,
	IBV_EXP_PCI_ATOMIC_OP_SIZE_SUP_16_BYTES = 1 << 2
};

struct ibv_exp_odp_caps {
	uint64_t general_odp_caps;
	struct {
		uint32_t rc_odp_caps, uc_odp_caps, ud_odp_caps, dc_odp_caps, xrc_odp_caps, raw_eth_odp_caps;
	} per_transport_caps;
};

/* These are at file scope, since C++ would make them members of the struct that holds them. */
struct ibv_exp_device_calc_cap {
	uint64_t data_types, data_sizes, int_ops, uint_ops, fp_ops;
};

struct ibv_exp_ext_atomics_params {
	uint64_t log_atomic_arg_sizes;
	uint32_t max_fa_bit_boundary, log_max_atomic_inline;
};

struct ibv_exp_umr_caps {
	uint32_t max_klm_list_size, max_send_wqe_inline_klms;
	uint32_t max_umr_recursion_depth, max_umr_stride_dimension;
};

struct ibv_exp_rx_hash_caps {
	uint32_t max_rwq_indirection_tables, max_rwq_indirection_table_size;
	uint8_t supported_hash_functions;
	uint64_t supported_packet_fields;
	uint32_t supported_qps;
};

struct ibv_exp_mp_rq_caps {
	uint32_t supported_qps, allowed_shifts;
	uint8_t min_single_wqe_log_num_of_strides, max_single_wqe_log_num_of_strides;
	uint8_t min_single_stride_log_num_of_bytes, max_single_stride_log_num_of_bytes;
};

struct ibv_exp_ec_caps {
	uint32_t max_ec_data_vector_count, max_ec_calc_inflight_calcs;
};

struct ibv_exp_masked_atomic_params {
	uint32_t max_fa_bit_boundary, log_max_atomic_inline;
	uint64_t masked_log_atomic_arg_sizes, masked_log_atomic_arg_sizes_network_endianness;
};

struct ibv_exp_tso_caps {
	uint32_t max_tso, supported_qpts;
};

struct ibv_exp_packet_pacing_caps {
	uint32_t qp_rate_limit_min, qp_rate_limit_max, supported_qpts;
	uint8_t cap_flags, reserved[3];
};

struct ibv_exp_ooo_caps {
	uint32_t rc_caps, xrc_caps, dc_caps, ud_caps;
};

struct ibv_exp_sw_parsing_caps {
	uint32_t sw_parsing_offloads, supported_qpts;
};

struct ibv_exp_tm_caps {
	uint32_t max_rndv_hdr_size, max_num_tags, capability_flags, max_ops, max_sge;
};

struct ibv_exp_umr_fixed_size_caps {
	uint64_t max_entity_size;
};

struct ibv_exp_pci_atomic_caps {
	uint16_t fetch_add, swap, compare_swap;
};

struct ibv_exp_device_attr {
	/* As in struct ibv_device_attr. */
	char fw_ver[64];
	uint64_t node_guid, sys_image_guid, max_mr_size, page_size_cap;
	uint32_t vendor_id, vendor_part_id, hw_ver;
	int max_qp, max_qp_wr, reserved, max_sge, max_sge_rd, max_cq, max_cqe, max_mr, max_pd;
	int max_qp_rd_atom, max_ee_rd_atom, max_res_rd_atom, max_qp_init_rd_atom, max_ee_init_rd_atom;
	enum ibv_exp_atomic_cap exp_atomic_cap;
	int max_ee, max_rdd, max_mw, max_raw_ipv6_qp, max_raw_ethy_qp;
	int max_mcast_grp, max_mcast_qp_attach, max_total_mcast_qp_attach;
	int max_ah, max_fmr, max_map_per_fmr, max_srq, max_srq_wr, max_srq_sge;
	uint16_t max_pkeys;
	uint8_t local_ca_ack_delay, phys_port_cnt;

	/* Each of the others counts only if its bit is set here, before the query and after it. */
	uint32_t comp_mask;
	struct ibv_exp_device_calc_cap calc_cap;
	uint64_t timestamp_mask, hca_core_clock, exp_device_cap_flags;
	int max_dc_req_rd_atom, max_dc_res_rd_atom, inline_recv_sz;
	uint32_t max_rss_tbl_sz;
	struct ibv_exp_ext_atomics_params ext_atom;
	struct ibv_exp_umr_caps umr_caps;
	struct ibv_exp_odp_caps odp_caps;
	int max_dct, max_ctx_res_domain;
	struct ibv_exp_rx_hash_caps rx_hash_caps;
	uint32_t max_wq_type_rq;
	int max_device_ctx;
	struct ibv_exp_mp_rq_caps mp_rq_caps;
	uint16_t wq_vlan_offloads_cap;
	struct ibv_exp_ec_caps ec_caps;
	struct ibv_exp_masked_atomic_params masked_atomic;
	int rx_pad_end_addr_align;
	struct ibv_exp_tso_caps tso_caps;
	struct ibv_exp_packet_pacing_caps packet_pacing_caps;
	uint32_t ec_w_mask;
	struct ibv_exp_ooo_caps ooo_caps;
	struct ibv_exp_sw_parsing_caps sw_parsing_caps;
	uint64_t odp_mr_max_size;
	struct ibv_exp_tm_caps tm_caps;
	uint32_t tunnel_offloads_caps;
	uint64_t max_dm_size;
	uint32_t tunneled_atomic_caps;
	uint64_t comp_mask_2;
	struct ibv_exp_umr_fixed_size_caps umr_fixed_size_caps;
	struct ibv_exp_pci_atomic_caps pci_atomic_caps;
};

/* For mask1. The query fills in every field, whichever of these are set. */
enum {
	IBV_EXP_QUERY_PORT_STATE = 1 << 0,
	IBV_EXP_QUERY_PORT_MAX_MTU = 1 << 1,
	IBV_EXP_QUERY_PORT_ACTIVE_MTU = 1 << 2,
	IBV_EXP_QUERY_PORT_GID_TBL_LEN = 1 << 3,
	IBV_EXP_QUERY_PORT_CAP_FLAGS = 1 << 4,
	IBV_EXP_QUERY_PORT_MAX_MSG_SZ = 1 << 5,
	IBV_EXP_QUERY_PORT_BAD_PKEY_CNTR = 1 << 6,
	IBV_EXP_QUERY_PORT_QKEY_VIOL_CNTR = 1 << 7,
	IBV_EXP_QUERY_PORT_PKEY_TBL_LEN = 1 << 8,
	IBV_EXP_QUERY_PORT_LID = 1 << 9,
	IBV_EXP_QUERY_PORT_SM_LID = 1 << 10,
	IBV_EXP_QUERY_PORT_LMC = 1 << 11,
	IBV_EXP_QUERY_PORT_MAX_VL_NUM = 1 << 12,
	IBV_EXP_QUERY_PORT_SM_SL = 1 << 13,
	IBV_EXP_QUERY_PORT_SUBNET_TIMEOUT = 1 << 14,
	IBV_EXP_QUERY_PORT_INIT_TYPE_REPLY = 1 << 15,
	IBV_EXP_QUERY_PORT_ACTIVE_WIDTH = 1 << 16,
	IBV_EXP_QUERY_PORT_ACTIVE_SPEED = 1 << 17,
	IBV_EXP_QUERY_PORT_PHYS_STATE = 1 << 18,
	IBV_EXP_QUERY_PORT_LINK_LAYER = 1 << 19,
	IBV_EXP_QUERY_PORT_STD_MASK = (1 << 20) - 1,
	IBV_EXP_QUERY_PORT_MASK = IBV_EXP_QUERY_PORT_STD_MASK
};

enum ibv_exp_query_port_attr_comp_mask {
	IBV_EXP_QUERY_PORT_ATTR_MASK1 = 1 << 0,
	IBV_EXP_QUERY_PORT_ATTR_RESERVED = 1 << 1,
	IBV_EXP_QUERY_PORT_ATTR_MASKS = IBV_EXP_QUERY_PORT_ATTR_MASK1
};

struct ibv_exp_port_attr {
	__extension__ union {
		__extension__ struct {
			enum ibv_port_state state;
			enum ibv_mtu max_mtu, active_mtu;
			int gid_tbl_len;
			uint32_t port_cap_flags, max_msg_sz, bad_pkey_cntr, qkey_viol_cntr;
			uint16_t pkey_tbl_len, lid, sm_lid;
			uint8_t lmc, max_vl_num, sm_sl, subnet_timeout, init_type_reply;
			uint8_t active_width, active_speed, phys_state, link_layer, reserved;
			uint32_t comp_mask, mask1;
		};
		/* It has grown since. Its fields after `flags` lie over the masks, and are not filled in. */
		struct ibv_port_attr port_attr;
	};
};

enum ibv_exp_values_comp_mask {
	IBV_EXP_VALUES_HW_CLOCK_NS = 1 << 0,
	IBV_EXP_VALUES_HW_CLOCK = 1 << 1,
	IBV_EXP_VALUES_CLOCK_INFO = 1 << 2,
	IBV_EXP_VALUES_RESERVED = 1 << 3
};

enum ibv_exp_clock_info_comp_mask { IBV_EXP_CLOCK_INFO_RESERVED = 1 };

/*
 * The adapter's counter, which has the bits in `mask`, read `cycles` at the time `nsec`. A cycle
 * takes `mult` units of 2^-shift nanoseconds, and `frac` is the part of a nanosecond in those units.
 */
struct ibv_exp_clock_info {
	uint64_t cycles, nsec, frac, mask;
	uint32_t shift, mult, comp_mask;
};

struct ibv_exp_values {
	uint32_t comp_mask;
	uint64_t hwclock_ns, hwclock;
	struct ibv_exp_clock_info clock_info;
};

/* A completion's timestamp in nanoseconds. The counter wraps, so the nearer of two times is taken. */
static __inline__ uint64_t ibv_exp_cqe_ts_to_ns(struct ibv_exp_clock_info *clock, uint64_t timestamp)
{
	const uint64_t later = (timestamp - clock->cycles) & clock->mask;
	const uint64_t earlier = (clock->cycles - timestamp) & clock->mask;

	if (clock->comp_mask) {
		errno = EINVAL;
		return 0;
	}
	if (later <= clock->mask / 2)
		return clock->nsec + ((later * clock->mult + clock->frac) >> clock->shift);
	return clock->nsec - ((earlier * clock->mult - clock->frac) >> clock->shift);
}

enum ibv_exp_roce_gid_type {
	IBV_EXP_IB_ROCE_V1_GID_TYPE,
	IBV_EXP_ROCE_V2_GID_TYPE,
	IBV_EXP_ROCE_V1_5_GID_TYPE
};

enum ibv_exp_query_gid_attr {
	IBV_EXP_QUERY_GID_ATTR_TYPE = 1 << 0,
	IBV_EXP_QUERY_GID_ATTR_GID = 1 << 1,
	IBV_EXP_QUERY_GID_ATTR_RESERVED = 1 << 2
};

struct ibv_exp_gid_attr {
	uint32_t comp_mask;
	enum ibv_exp_roce_gid_type type;
	union ibv_gid gid;
};

#endif
