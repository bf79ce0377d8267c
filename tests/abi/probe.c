/*
 * Every public size, offset, constant and signature, as variables that abidiff can compare. A
 * number becomes an array's length, under a name that says what it is.
 */
#include <infiniband/verbs.h>
#include <infiniband/ofverbs.h>

#define SIZE(tag) char size_of_struct_##tag[sizeof(struct tag)];
#define PLACE(tag, name, path) \
	char offset_of_##name[1 + offsetof(struct tag, path)]; \
	char size_of_##name[sizeof(((struct tag *)0)->path)];
#define MEMBER(tag, member) PLACE(tag, tag##_##member, member)
#define INNER(tag, outer, member) PLACE(tag, tag##_##outer##_##member, outer.member)
#define CONSTANT(name) char low_half_of_##name[1 + (name & 0xffff)], high_half_of_##name[1 + ((unsigned)name >> 16)];
#define FUNCTION(name) __typeof__(name) *signature_of_##name;

SIZE(ofv_xrc_domain) MEMBER(ofv_xrc_domain, context) MEMBER(ofv_xrc_domain, handle)
MEMBER(ofv_xrc_domain, xrcd)

SIZE(ofv_srq) MEMBER(ofv_srq, context) MEMBER(ofv_srq, srq_context) MEMBER(ofv_srq, pd)
MEMBER(ofv_srq, handle) MEMBER(ofv_srq, xrc_srq_num) MEMBER(ofv_srq, srq_type)
MEMBER(ofv_srq, xrc_domain) MEMBER(ofv_srq, xrc_cq)

SIZE(ofv_qp) MEMBER(ofv_qp, context) MEMBER(ofv_qp, qp_context) MEMBER(ofv_qp, pd)
MEMBER(ofv_qp, send_cq) MEMBER(ofv_qp, recv_cq) MEMBER(ofv_qp, srq) MEMBER(ofv_qp, handle)
MEMBER(ofv_qp, qp_num) MEMBER(ofv_qp, state) MEMBER(ofv_qp, qp_type) MEMBER(ofv_qp, xrc_domain)

SIZE(ofv_qp_init_attr) MEMBER(ofv_qp_init_attr, qp_context) MEMBER(ofv_qp_init_attr, send_cq)
MEMBER(ofv_qp_init_attr, recv_cq) MEMBER(ofv_qp_init_attr, srq) MEMBER(ofv_qp_init_attr, cap)
MEMBER(ofv_qp_init_attr, qp_type) MEMBER(ofv_qp_init_attr, sq_sig_all)
MEMBER(ofv_qp_init_attr, xrc_domain)

SIZE(ofv_send_wr) MEMBER(ofv_send_wr, wr_id) MEMBER(ofv_send_wr, next)
MEMBER(ofv_send_wr, sg_list) MEMBER(ofv_send_wr, num_sge) MEMBER(ofv_send_wr, opcode)
MEMBER(ofv_send_wr, send_flags) MEMBER(ofv_send_wr, imm_data)
MEMBER(ofv_send_wr, xrc_remote_srq_num) INNER(ofv_send_wr, wr, rdma)
INNER(ofv_send_wr, wr, atomic) INNER(ofv_send_wr, wr, ud) INNER(ofv_send_wr, wr, xrc)

SIZE(ofv_async_event) MEMBER(ofv_async_event, event_type) INNER(ofv_async_event, element, cq)
INNER(ofv_async_event, element, qp) INNER(ofv_async_event, element, srq)
INNER(ofv_async_event, element, wq) INNER(ofv_async_event, element, port_num)
INNER(ofv_async_event, element, xrc_qp_num)

SIZE(ibv_xrc_domain) MEMBER(ibv_xrc_domain, context) MEMBER(ibv_xrc_domain, handle)
MEMBER(ibv_xrc_domain, xrcd)

MEMBER(ibv_srq, xrc_srq_num) MEMBER(ibv_srq, xrc_domain) MEMBER(ibv_srq, xrc_cq)

MEMBER(ibv_qp, xrc_domain)

SIZE(ibv_qp_init_attr) MEMBER(ibv_qp_init_attr, qp_context) MEMBER(ibv_qp_init_attr, send_cq)
MEMBER(ibv_qp_init_attr, recv_cq) MEMBER(ibv_qp_init_attr, srq) MEMBER(ibv_qp_init_attr, cap)
MEMBER(ibv_qp_init_attr, qp_type) MEMBER(ibv_qp_init_attr, sq_sig_all)
MEMBER(ibv_qp_init_attr, xrc_domain)

SIZE(ibv_send_wr) MEMBER(ibv_send_wr, wr_id) MEMBER(ibv_send_wr, next)
MEMBER(ibv_send_wr, sg_list) MEMBER(ibv_send_wr, num_sge) MEMBER(ibv_send_wr, opcode)
MEMBER(ibv_send_wr, send_flags) MEMBER(ibv_send_wr, imm_data) MEMBER(ibv_send_wr, invalidate_rkey)
MEMBER(ibv_send_wr, wr) MEMBER(ibv_send_wr, qp_type) MEMBER(ibv_send_wr, xrc_remote_srq_num)
MEMBER(ibv_send_wr, bind_mw) MEMBER(ibv_send_wr, tso)

SIZE(ibv_async_event) MEMBER(ibv_async_event, event_type) INNER(ibv_async_event, element, cq)
INNER(ibv_async_event, element, qp) INNER(ibv_async_event, element, srq)
INNER(ibv_async_event, element, wq) INNER(ibv_async_event, element, port_num)
INNER(ibv_async_event, element, xrc_qp_num)

SIZE(ibv_exp_qp_init_attr) MEMBER(ibv_exp_qp_init_attr, qp_context)
MEMBER(ibv_exp_qp_init_attr, send_cq) MEMBER(ibv_exp_qp_init_attr, recv_cq)
MEMBER(ibv_exp_qp_init_attr, srq) MEMBER(ibv_exp_qp_init_attr, cap)
MEMBER(ibv_exp_qp_init_attr, qp_type) MEMBER(ibv_exp_qp_init_attr, sq_sig_all)
MEMBER(ibv_exp_qp_init_attr, comp_mask) MEMBER(ibv_exp_qp_init_attr, pd)
MEMBER(ibv_exp_qp_init_attr, xrcd) MEMBER(ibv_exp_qp_init_attr, exp_create_flags)
MEMBER(ibv_exp_qp_init_attr, max_inl_recv) MEMBER(ibv_exp_qp_init_attr, max_atomic_arg)

SIZE(ibv_exp_device_attr) MEMBER(ibv_exp_device_attr, exp_atomic_cap)
MEMBER(ibv_exp_device_attr, phys_port_cnt) MEMBER(ibv_exp_device_attr, comp_mask)
MEMBER(ibv_exp_device_attr, exp_device_cap_flags) MEMBER(ibv_exp_device_attr, max_device_ctx)
MEMBER(ibv_exp_device_attr, comp_mask_2)

MEMBER(ibv_exp_port_attr, link_layer) MEMBER(ibv_exp_port_attr, comp_mask) MEMBER(ibv_exp_port_attr, mask1)

SIZE(ibv_exp_gid_attr) MEMBER(ibv_exp_gid_attr, type) MEMBER(ibv_exp_gid_attr, gid)

SIZE(ibv_exp_qp_attr) MEMBER(ibv_exp_qp_attr, alt_timeout) MEMBER(ibv_exp_qp_attr, comp_mask)

SIZE(ibv_exp_reg_mr_in) MEMBER(ibv_exp_reg_mr_in, exp_access) MEMBER(ibv_exp_reg_mr_in, comp_mask)
MEMBER(ibv_exp_reg_mr_in, create_flags)

SIZE(ibv_exp_cq_init_attr) MEMBER(ibv_exp_cq_init_attr, flags)

SIZE(ibv_exp_cq_attr) MEMBER(ibv_exp_cq_attr, moderation) MEMBER(ibv_exp_cq_attr, cq_cap_flags)

SIZE(ibv_exp_send_wr) MEMBER(ibv_exp_send_wr, exp_opcode) MEMBER(ibv_exp_send_wr, ex)
MEMBER(ibv_exp_send_wr, wr) MEMBER(ibv_exp_send_wr, xrc_remote_srq_num)
MEMBER(ibv_exp_send_wr, exp_send_flags) MEMBER(ibv_exp_send_wr, comp_mask)

SIZE(ibv_exp_wc) MEMBER(ibv_exp_wc, dlid_path_bits) MEMBER(ibv_exp_wc, exp_wc_flags)

SIZE(ibv_exp_flow_attr) MEMBER(ibv_exp_flow_attr, flags) SIZE(ibv_exp_flow_spec_eth)
SIZE(ibv_exp_flow_spec_ipv4) SIZE(ibv_exp_flow_spec_ipv4_ext) SIZE(ibv_exp_flow_spec_ipv6)
SIZE(ibv_exp_flow_spec_ipv6_ext) SIZE(ibv_exp_flow_spec_tcp_udp) SIZE(ibv_exp_flow_spec_tunnel)
SIZE(ibv_exp_flow_spec_action_tag) SIZE(ibv_exp_flow_spec_action_drop)

MEMBER(ibv_exp_device_attr, ext_atom) MEMBER(ibv_exp_device_attr, hca_core_clock)
MEMBER(ibv_exp_device_attr, max_dm_size) MEMBER(ibv_exp_reg_mr_in, dm) MEMBER(ibv_exp_wc, timestamp)
INNER(ibv_exp_send_wr, ext_op, masked_atomics)

SIZE(ibv_exp_cmp_swap) MEMBER(ibv_exp_cmp_swap, compare_val) MEMBER(ibv_exp_cmp_swap, swap_val)
SIZE(ibv_exp_fetch_add) MEMBER(ibv_exp_fetch_add, field_boundary)

SIZE(ibv_exp_alloc_dm_attr) SIZE(ibv_exp_memcpy_dm_attr) MEMBER(ibv_exp_memcpy_dm_attr, host_addr)
MEMBER(ibv_exp_memcpy_dm_attr, dm_offset) MEMBER(ibv_exp_memcpy_dm_attr, length)

SIZE(ibv_exp_values) MEMBER(ibv_exp_values, hwclock) MEMBER(ibv_exp_values, clock_info)

SIZE(ibv_exp_create_srq_attr) MEMBER(ibv_exp_create_srq_attr, srq_type) MEMBER(ibv_exp_create_srq_attr, xrcd)

SIZE(ibv_exp_res_domain_init_attr)

PLACE(ofv_send_wr, ofv_send_wr_remote_srqn, wr.xrc.remote_srqn)

CONSTANT(OFV_QPT_XRC) CONSTANT(OFV_XRC_QP_EVENT_FLAG)
CONSTANT(IBV_QPT_XRC) CONSTANT(IBV_QPT_RAW_ETH) CONSTANT(IBV_XRC_QP_EVENT_FLAG)
CONSTANT(IBV_EXP_QP_INIT_ATTR_PD) CONSTANT(IBV_EXP_QP_INIT_ATTR_XRCD)
CONSTANT(IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS) CONSTANT(IBV_EXP_QP_INIT_ATTR_INL_RECV)

CONSTANT(IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP) CONSTANT(IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD)

FUNCTION(ibv_exp_create_qp)
/* check.sh makes this from the file `symbols`. */
#include "functions.inc"
