<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-variable-symbols>
    <elf-symbol name='high_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_EXP_QP_INIT_ATTR_PD' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_EXP_QP_INIT_ATTR_XRCD' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_QPT_RAW_ETH' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_QPT_XRC' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_IBV_XRC_QP_EVENT_FLAG' size='32769' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_OFV_QPT_XRC' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='high_half_of_OFV_XRC_QP_EVENT_FLAG' size='32769' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS' size='5' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_EXP_QP_INIT_ATTR_PD' size='2' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_EXP_QP_INIT_ATTR_XRCD' size='3' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP' size='100' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD' size='101' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_QPT_RAW_ETH' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_QPT_XRC' size='6' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_IBV_XRC_QP_EVENT_FLAG' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_OFV_QPT_XRC' size='6' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='low_half_of_OFV_XRC_QP_EVENT_FLAG' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_async_event_element_cq' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_async_event_element_port_num' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_async_event_element_qp' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_async_event_element_srq' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_async_event_element_wq' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_async_event_element_xrc_qp_num' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_async_event_event_type' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_cmp_swap_compare_val' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_cmp_swap_swap_val' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_cq_attr_cq_cap_flags' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_cq_attr_moderation' size='5' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_cq_init_attr_flags' size='5' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_create_srq_attr_srq_type' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_create_srq_attr_xrcd' size='57' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_comp_mask' size='229' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_comp_mask_2' size='577' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_exp_atomic_cap' size='165' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_exp_device_cap_flags' size='289' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_ext_atom' size='313' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_hca_core_clock' size='281' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_max_device_ctx' size='421' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_max_dm_size' size='561' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_device_attr_phys_port_cnt' size='228' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_fetch_add_field_boundary' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_flow_attr_flags' size='13' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_gid_attr_gid' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_gid_attr_type' size='5' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_memcpy_dm_attr_dm_offset' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_memcpy_dm_attr_host_addr' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_memcpy_dm_attr_length' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_port_attr_comp_mask' size='49' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_port_attr_link_layer' size='47' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_port_attr_mask1' size='53' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_attr_alt_timeout' size='135' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_attr_comp_mask' size='145' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_cap' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_comp_mask' size='61' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_exp_create_flags' size='81' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_max_atomic_arg' size='105' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_max_inl_recv' size='85' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_pd' size='65' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_qp_context' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_qp_type' size='53' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_recv_cq' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_send_cq' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_sq_sig_all' size='57' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_srq' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_qp_init_attr_xrcd' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_reg_mr_in_comp_mask' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_reg_mr_in_create_flags' size='37' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_reg_mr_in_dm' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_reg_mr_in_exp_access' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_send_wr_comp_mask' size='209' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_send_wr_ex' size='37' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_send_wr_exp_opcode' size='29' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_send_wr_exp_send_flags' size='201' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_send_wr_ext_op_masked_atomics' size='217' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_send_wr_wr' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_send_wr_xrc_remote_srq_num' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_values_clock_info' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_values_hwclock' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_wc_dlid_path_bits' size='46' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_wc_exp_wc_flags' size='81' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_exp_wc_timestamp' size='49' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_cap' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_qp_context' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_qp_type' size='53' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_recv_cq' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_send_cq' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_sq_sig_all' size='57' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_srq' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_init_attr_xrc_domain' size='65' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_qp_xrc_domain' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_bind_mw' size='81' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_imm_data' size='37' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_invalidate_rkey' size='37' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_next' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_num_sge' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_opcode' size='29' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_qp_type' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_send_flags' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_sg_list' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_tso' size='81' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_wr' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_wr_id' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_send_wr_xrc_remote_srq_num' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_srq_xrc_cq' size='49' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_srq_xrc_domain' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_srq_xrc_srq_num' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_xrc_domain_context' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_xrc_domain_handle' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ibv_xrc_domain_xrcd' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_async_event_element_cq' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_async_event_element_port_num' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_async_event_element_qp' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_async_event_element_srq' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_async_event_element_wq' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_async_event_element_xrc_qp_num' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_async_event_event_type' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_context' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_handle' size='49' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_cap' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_qp_context' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_qp_type' size='53' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_recv_cq' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_send_cq' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_sq_sig_all' size='57' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_srq' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_init_attr_xrc_domain' size='65' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_pd' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_qp_context' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_qp_num' size='53' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_qp_type' size='61' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_recv_cq' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_send_cq' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_srq' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_state' size='57' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_qp_xrc_domain' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_imm_data' size='37' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_next' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_num_sge' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_opcode' size='29' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_remote_srqn' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_send_flags' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_sg_list' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_wr_atomic' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_wr_id' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_wr_rdma' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_wr_ud' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_wr_xrc' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_send_wr_xrc_remote_srq_num' size='73' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_context' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_handle' size='25' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_pd' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_srq_context' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_srq_type' size='37' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_xrc_cq' size='49' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_xrc_domain' size='41' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_srq_xrc_srq_num' size='33' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_xrc_domain_context' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_xrc_domain_handle' size='9' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='offset_of_ofv_xrc_domain_xrcd' size='17' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_ack_async_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_attach_mcast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_close_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_close_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_create_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_create_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_create_xrc_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_dereg_mr' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_destroy_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_destroy_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_destroy_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_detach_mcast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_exp_create_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_exp_get_device_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_get_async_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_modify_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_modify_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_modify_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_open_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_open_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_query_port' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_query_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_query_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_query_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_reg_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ibv_unreg_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_ack_async_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_attach_mcast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_close_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_close_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_create_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_create_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_create_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_create_xrc_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_dereg_mr' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_destroy_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_destroy_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_destroy_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_detach_mcast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_alloc_dm' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_create_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_create_flow' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_create_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_create_res_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_create_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_destroy_flow' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_destroy_res_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_free_dm' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_get_device_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_memcpy_dm' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_modify_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_modify_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_poll_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_post_send' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_query_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_query_gid_attr' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_query_port' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_query_values' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_reg_mr' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_setenv' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_exp_use_priv_env' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_get_async_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_modify_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_modify_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_modify_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_open_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_open_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_open_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_post_recv' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_post_send' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_post_srq_recv' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_query_port' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_query_port_ex' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_query_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_query_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_query_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_reg_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='signature_of_ofv_unreg_xrc_rcv_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_async_event_element_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_async_event_element_port_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_async_event_element_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_async_event_element_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_async_event_element_wq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_async_event_element_xrc_qp_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_async_event_event_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_cmp_swap_compare_val' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_cmp_swap_swap_val' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_cq_attr_cq_cap_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_cq_attr_moderation' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_cq_init_attr_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_create_srq_attr_srq_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_create_srq_attr_xrcd' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_comp_mask' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_comp_mask_2' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_exp_atomic_cap' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_exp_device_cap_flags' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_ext_atom' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_hca_core_clock' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_max_device_ctx' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_max_dm_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_device_attr_phys_port_cnt' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_fetch_add_field_boundary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_flow_attr_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_gid_attr_gid' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_gid_attr_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_memcpy_dm_attr_dm_offset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_memcpy_dm_attr_host_addr' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_memcpy_dm_attr_length' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_port_attr_comp_mask' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_port_attr_link_layer' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_port_attr_mask1' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_attr_alt_timeout' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_attr_comp_mask' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_cap' size='20' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_comp_mask' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_exp_create_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_max_atomic_arg' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_max_inl_recv' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_pd' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_qp_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_qp_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_recv_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_send_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_sq_sig_all' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_qp_init_attr_xrcd' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_reg_mr_in_comp_mask' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_reg_mr_in_create_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_reg_mr_in_dm' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_reg_mr_in_exp_access' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_send_wr_comp_mask' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_send_wr_ex' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_send_wr_exp_opcode' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_send_wr_exp_send_flags' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_send_wr_ext_op_masked_atomics' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_send_wr_wr' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_send_wr_xrc_remote_srq_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_values_clock_info' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_values_hwclock' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_wc_dlid_path_bits' size='1' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_wc_exp_wc_flags' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_exp_wc_timestamp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_cap' size='20' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_qp_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_qp_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_recv_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_send_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_sq_sig_all' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_init_attr_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_qp_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_bind_mw' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_imm_data' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_invalidate_rkey' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_next' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_num_sge' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_opcode' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_qp_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_send_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_sg_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_tso' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_wr' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_wr_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_send_wr_xrc_remote_srq_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_srq_xrc_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_srq_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_srq_xrc_srq_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_xrc_domain_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_xrc_domain_handle' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ibv_xrc_domain_xrcd' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_async_event_element_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_async_event_element_port_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_async_event_element_qp' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_async_event_element_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_async_event_element_wq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_async_event_element_xrc_qp_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_async_event_event_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_handle' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_cap' size='20' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_qp_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_qp_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_recv_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_send_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_sq_sig_all' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_init_attr_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_pd' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_qp_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_qp_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_qp_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_recv_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_send_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_srq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_state' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_qp_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_imm_data' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_next' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_num_sge' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_opcode' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_remote_srqn' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_send_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_sg_list' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_wr_atomic' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_wr_id' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_wr_rdma' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_wr_ud' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_wr_xrc' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_send_wr_xrc_remote_srq_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_handle' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_pd' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_srq_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_srq_type' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_xrc_cq' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_xrc_domain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_srq_xrc_srq_num' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_xrc_domain_context' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_xrc_domain_handle' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_ofv_xrc_domain_xrcd' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_async_event' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_alloc_dm_attr' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_cmp_swap' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_cq_attr' size='12' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_cq_init_attr' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_create_srq_attr' size='88' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_device_attr' size='600' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_fetch_add' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_attr' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_action_drop' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_action_tag' size='12' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_eth' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_ipv4' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_ipv4_ext' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_ipv6' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_ipv6_ext' size='88' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_tcp_udp' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_flow_spec_tunnel' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_gid_attr' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_memcpy_dm_attr' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_qp_attr' size='168' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_qp_init_attr' size='152' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_reg_mr_in' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_res_domain_init_attr' size='12' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_send_wr' size='288' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_values' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_exp_wc' size='104' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_qp_init_attr' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_send_wr' size='128' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ibv_xrc_domain' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ofv_async_event' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ofv_qp' size='80' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ofv_qp_init_attr' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ofv_send_wr' size='80' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ofv_srq' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='size_of_struct_ofv_xrc_domain' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='probe.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='type-id-1'/>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='800' id='type-id-2'>
      <subrange length='100' type-id='type-id-3' id='type-id-4'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='808' id='type-id-5'>
      <subrange length='101' type-id='type-id-3' id='type-id-6'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='832' id='type-id-7'>
      <subrange length='104' type-id='type-id-3' id='type-id-8'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='840' id='type-id-9'>
      <subrange length='105' type-id='type-id-3' id='type-id-10'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1024' id='type-id-11'>
      <subrange length='128' type-id='type-id-3' id='type-id-12'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='96' id='type-id-13'>
      <subrange length='12' type-id='type-id-3' id='type-id-14'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1080' id='type-id-15'>
      <subrange length='135' type-id='type-id-3' id='type-id-16'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='104' id='type-id-17'>
      <subrange length='13' type-id='type-id-3' id='type-id-18'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1160' id='type-id-19'>
      <subrange length='145' type-id='type-id-3' id='type-id-20'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1216' id='type-id-21'>
      <subrange length='152' type-id='type-id-3' id='type-id-22'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1320' id='type-id-23'>
      <subrange length='165' type-id='type-id-3' id='type-id-24'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1344' id='type-id-25'>
      <subrange length='168' type-id='type-id-3' id='type-id-26'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='128' id='type-id-27'>
      <subrange length='16' type-id='type-id-3' id='type-id-28'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='136' id='type-id-29'>
      <subrange length='17' type-id='type-id-3' id='type-id-30'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='8' id='type-id-31'>
      <subrange length='1' type-id='type-id-3' id='type-id-32'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1608' id='type-id-33'>
      <subrange length='201' type-id='type-id-3' id='type-id-34'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1672' id='type-id-35'>
      <subrange length='209' type-id='type-id-3' id='type-id-36'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='160' id='type-id-37'>
      <subrange length='20' type-id='type-id-3' id='type-id-38'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1736' id='type-id-39'>
      <subrange length='217' type-id='type-id-3' id='type-id-40'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1824' id='type-id-41'>
      <subrange length='228' type-id='type-id-3' id='type-id-42'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='1832' id='type-id-43'>
      <subrange length='229' type-id='type-id-3' id='type-id-44'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='192' id='type-id-45'>
      <subrange length='24' type-id='type-id-3' id='type-id-46'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='200' id='type-id-47'>
      <subrange length='25' type-id='type-id-3' id='type-id-48'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='2248' id='type-id-49'>
      <subrange length='281' type-id='type-id-3' id='type-id-50'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='2304' id='type-id-51'>
      <subrange length='288' type-id='type-id-3' id='type-id-52'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='2312' id='type-id-53'>
      <subrange length='289' type-id='type-id-3' id='type-id-54'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='232' id='type-id-55'>
      <subrange length='29' type-id='type-id-3' id='type-id-56'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='16' id='type-id-57'>
      <subrange length='2' type-id='type-id-3' id='type-id-58'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='2504' id='type-id-59'>
      <subrange length='313' type-id='type-id-3' id='type-id-60'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='262152' id='type-id-61'>
      <subrange length='32769' type-id='type-id-3' id='type-id-62'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='256' id='type-id-63'>
      <subrange length='32' type-id='type-id-3' id='type-id-64'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='264' id='type-id-65'>
      <subrange length='33' type-id='type-id-3' id='type-id-66'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='296' id='type-id-67'>
      <subrange length='37' type-id='type-id-3' id='type-id-68'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='24' id='type-id-69'>
      <subrange length='3' type-id='type-id-3' id='type-id-70'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='320' id='type-id-71'>
      <subrange length='40' type-id='type-id-3' id='type-id-72'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='328' id='type-id-73'>
      <subrange length='41' type-id='type-id-3' id='type-id-74'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='3368' id='type-id-75'>
      <subrange length='421' type-id='type-id-3' id='type-id-76'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='368' id='type-id-77'>
      <subrange length='46' type-id='type-id-3' id='type-id-78'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='376' id='type-id-79'>
      <subrange length='47' type-id='type-id-3' id='type-id-80'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='384' id='type-id-81'>
      <subrange length='48' type-id='type-id-3' id='type-id-82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='392' id='type-id-83'>
      <subrange length='49' type-id='type-id-3' id='type-id-84'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='32' id='type-id-85'>
      <subrange length='4' type-id='type-id-3' id='type-id-86'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='424' id='type-id-87'>
      <subrange length='53' type-id='type-id-3' id='type-id-88'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='4488' id='type-id-89'>
      <subrange length='561' type-id='type-id-3' id='type-id-90'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='448' id='type-id-91'>
      <subrange length='56' type-id='type-id-3' id='type-id-92'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='4616' id='type-id-93'>
      <subrange length='577' type-id='type-id-3' id='type-id-94'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='456' id='type-id-95'>
      <subrange length='57' type-id='type-id-3' id='type-id-96'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='40' id='type-id-97'>
      <subrange length='5' type-id='type-id-3' id='type-id-98'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='4800' id='type-id-99'>
      <subrange length='600' type-id='type-id-3' id='type-id-100'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='488' id='type-id-101'>
      <subrange length='61' type-id='type-id-3' id='type-id-102'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='520' id='type-id-103'>
      <subrange length='65' type-id='type-id-3' id='type-id-104'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='48' id='type-id-105'>
      <subrange length='6' type-id='type-id-3' id='type-id-106'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='576' id='type-id-107'>
      <subrange length='72' type-id='type-id-3' id='type-id-108'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='584' id='type-id-109'>
      <subrange length='73' type-id='type-id-3' id='type-id-110'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='640' id='type-id-111'>
      <subrange length='80' type-id='type-id-3' id='type-id-112'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='648' id='type-id-113'>
      <subrange length='81' type-id='type-id-3' id='type-id-114'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='680' id='type-id-115'>
      <subrange length='85' type-id='type-id-3' id='type-id-116'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='704' id='type-id-117'>
      <subrange length='88' type-id='type-id-3' id='type-id-118'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='64' id='type-id-119'>
      <subrange length='8' type-id='type-id-3' id='type-id-120'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-1' size-in-bits='72' id='type-id-121'>
      <subrange length='9' type-id='type-id-3' id='type-id-122'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='type-id-123'/>
    <typedef-decl name='__uint16_t' type-id='type-id-124' id='type-id-125'/>
    <typedef-decl name='__uint32_t' type-id='type-id-126' id='type-id-127'/>
    <typedef-decl name='__uint64_t' type-id='type-id-3' id='type-id-128'/>
    <typedef-decl name='__uint8_t' type-id='type-id-129' id='type-id-130'/>
    <typedef-decl name='size_t' type-id='type-id-3' id='type-id-131'/>
    <typedef-decl name='uint16_t' type-id='type-id-125' id='type-id-132'/>
    <typedef-decl name='uint32_t' type-id='type-id-127' id='type-id-133'/>
    <typedef-decl name='uint64_t' type-id='type-id-128' id='type-id-134'/>
    <typedef-decl name='uint8_t' type-id='type-id-130' id='type-id-135'/>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-129'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-126'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-3'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='type-id-124'/>
    <qualified-type-def type-id='type-id-1' const='yes' id='type-id-136'/>
    <pointer-type-def type-id='type-id-136' size-in-bits='64' id='type-id-137'/>
    <qualified-type-def type-id='type-id-138' const='yes' id='type-id-139'/>
    <pointer-type-def type-id='type-id-139' size-in-bits='64' id='type-id-140'/>
    <pointer-type-def type-id='type-id-141' size-in-bits='64' id='type-id-142'/>
    <pointer-type-def type-id='type-id-143' size-in-bits='64' id='type-id-144'/>
    <pointer-type-def type-id='type-id-145' size-in-bits='64' id='type-id-146'/>
    <pointer-type-def type-id='type-id-147' size-in-bits='64' id='type-id-148'/>
    <pointer-type-def type-id='type-id-149' size-in-bits='64' id='type-id-150'/>
    <pointer-type-def type-id='type-id-151' size-in-bits='64' id='type-id-152'/>
    <pointer-type-def type-id='type-id-153' size-in-bits='64' id='type-id-154'/>
    <pointer-type-def type-id='type-id-154' size-in-bits='64' id='type-id-155'/>
    <pointer-type-def type-id='type-id-156' size-in-bits='64' id='type-id-157'/>
    <pointer-type-def type-id='type-id-158' size-in-bits='64' id='type-id-159'/>
    <pointer-type-def type-id='type-id-160' size-in-bits='64' id='type-id-161'/>
    <pointer-type-def type-id='type-id-162' size-in-bits='64' id='type-id-163'/>
    <pointer-type-def type-id='type-id-164' size-in-bits='64' id='type-id-165'/>
    <pointer-type-def type-id='type-id-166' size-in-bits='64' id='type-id-167'/>
    <pointer-type-def type-id='type-id-168' size-in-bits='64' id='type-id-169'/>
    <pointer-type-def type-id='type-id-170' size-in-bits='64' id='type-id-171'/>
    <pointer-type-def type-id='type-id-172' size-in-bits='64' id='type-id-173'/>
    <pointer-type-def type-id='type-id-174' size-in-bits='64' id='type-id-175'/>
    <pointer-type-def type-id='type-id-176' size-in-bits='64' id='type-id-177'/>
    <pointer-type-def type-id='type-id-178' size-in-bits='64' id='type-id-179'/>
    <pointer-type-def type-id='type-id-180' size-in-bits='64' id='type-id-181'/>
    <pointer-type-def type-id='type-id-182' size-in-bits='64' id='type-id-183'/>
    <pointer-type-def type-id='type-id-184' size-in-bits='64' id='type-id-185'/>
    <pointer-type-def type-id='type-id-186' size-in-bits='64' id='type-id-187'/>
    <pointer-type-def type-id='type-id-188' size-in-bits='64' id='type-id-189'/>
    <pointer-type-def type-id='type-id-190' size-in-bits='64' id='type-id-191'/>
    <pointer-type-def type-id='type-id-192' size-in-bits='64' id='type-id-193'/>
    <pointer-type-def type-id='type-id-194' size-in-bits='64' id='type-id-195'/>
    <pointer-type-def type-id='type-id-196' size-in-bits='64' id='type-id-197'/>
    <pointer-type-def type-id='type-id-198' size-in-bits='64' id='type-id-199'/>
    <pointer-type-def type-id='type-id-199' size-in-bits='64' id='type-id-200'/>
    <pointer-type-def type-id='type-id-201' size-in-bits='64' id='type-id-202'/>
    <pointer-type-def type-id='type-id-203' size-in-bits='64' id='type-id-204'/>
    <pointer-type-def type-id='type-id-205' size-in-bits='64' id='type-id-206'/>
    <pointer-type-def type-id='type-id-207' size-in-bits='64' id='type-id-208'/>
    <pointer-type-def type-id='type-id-209' size-in-bits='64' id='type-id-210'/>
    <pointer-type-def type-id='type-id-211' size-in-bits='64' id='type-id-212'/>
    <pointer-type-def type-id='type-id-213' size-in-bits='64' id='type-id-214'/>
    <pointer-type-def type-id='type-id-215' size-in-bits='64' id='type-id-216'/>
    <pointer-type-def type-id='type-id-217' size-in-bits='64' id='type-id-218'/>
    <pointer-type-def type-id='type-id-219' size-in-bits='64' id='type-id-220'/>
    <pointer-type-def type-id='type-id-221' size-in-bits='64' id='type-id-222'/>
    <pointer-type-def type-id='type-id-223' size-in-bits='64' id='type-id-224'/>
    <pointer-type-def type-id='type-id-225' size-in-bits='64' id='type-id-226'/>
    <pointer-type-def type-id='type-id-226' size-in-bits='64' id='type-id-227'/>
    <pointer-type-def type-id='type-id-228' size-in-bits='64' id='type-id-229'/>
    <pointer-type-def type-id='type-id-230' size-in-bits='64' id='type-id-231'/>
    <pointer-type-def type-id='type-id-232' size-in-bits='64' id='type-id-233'/>
    <pointer-type-def type-id='type-id-234' size-in-bits='64' id='type-id-235'/>
    <pointer-type-def type-id='type-id-236' size-in-bits='64' id='type-id-237'/>
    <pointer-type-def type-id='type-id-238' size-in-bits='64' id='type-id-239'/>
    <pointer-type-def type-id='type-id-240' size-in-bits='64' id='type-id-241'/>
    <pointer-type-def type-id='type-id-242' size-in-bits='64' id='type-id-243'/>
    <pointer-type-def type-id='type-id-244' size-in-bits='64' id='type-id-245'/>
    <pointer-type-def type-id='type-id-246' size-in-bits='64' id='type-id-247'/>
    <pointer-type-def type-id='type-id-248' size-in-bits='64' id='type-id-249'/>
    <pointer-type-def type-id='type-id-250' size-in-bits='64' id='type-id-251'/>
    <pointer-type-def type-id='type-id-252' size-in-bits='64' id='type-id-253'/>
    <pointer-type-def type-id='type-id-254' size-in-bits='64' id='type-id-255'/>
    <pointer-type-def type-id='type-id-256' size-in-bits='64' id='type-id-257'/>
    <pointer-type-def type-id='type-id-258' size-in-bits='64' id='type-id-259'/>
    <pointer-type-def type-id='type-id-260' size-in-bits='64' id='type-id-261'/>
    <pointer-type-def type-id='type-id-262' size-in-bits='64' id='type-id-263'/>
    <pointer-type-def type-id='type-id-264' size-in-bits='64' id='type-id-265'/>
    <pointer-type-def type-id='type-id-266' size-in-bits='64' id='type-id-267'/>
    <pointer-type-def type-id='type-id-268' size-in-bits='64' id='type-id-269'/>
    <pointer-type-def type-id='type-id-270' size-in-bits='64' id='type-id-271'/>
    <pointer-type-def type-id='type-id-272' size-in-bits='64' id='type-id-273'/>
    <pointer-type-def type-id='type-id-274' size-in-bits='64' id='type-id-275'/>
    <pointer-type-def type-id='type-id-276' size-in-bits='64' id='type-id-277'/>
    <pointer-type-def type-id='type-id-278' size-in-bits='64' id='type-id-279'/>
    <pointer-type-def type-id='type-id-280' size-in-bits='64' id='type-id-281'/>
    <pointer-type-def type-id='type-id-282' size-in-bits='64' id='type-id-283'/>
    <pointer-type-def type-id='type-id-284' size-in-bits='64' id='type-id-285'/>
    <pointer-type-def type-id='type-id-286' size-in-bits='64' id='type-id-287'/>
    <pointer-type-def type-id='type-id-288' size-in-bits='64' id='type-id-289'/>
    <pointer-type-def type-id='type-id-290' size-in-bits='64' id='type-id-291'/>
    <pointer-type-def type-id='type-id-292' size-in-bits='64' id='type-id-293'/>
    <pointer-type-def type-id='type-id-294' size-in-bits='64' id='type-id-295'/>
    <pointer-type-def type-id='type-id-296' size-in-bits='64' id='type-id-297'/>
    <pointer-type-def type-id='type-id-298' size-in-bits='64' id='type-id-299'/>
    <pointer-type-def type-id='type-id-300' size-in-bits='64' id='type-id-301'/>
    <pointer-type-def type-id='type-id-302' size-in-bits='64' id='type-id-303'/>
    <pointer-type-def type-id='type-id-304' size-in-bits='64' id='type-id-305'/>
    <pointer-type-def type-id='type-id-306' size-in-bits='64' id='type-id-307'/>
    <pointer-type-def type-id='type-id-308' size-in-bits='64' id='type-id-309'/>
    <pointer-type-def type-id='type-id-310' size-in-bits='64' id='type-id-311'/>
    <pointer-type-def type-id='type-id-312' size-in-bits='64' id='type-id-313'/>
    <pointer-type-def type-id='type-id-314' size-in-bits='64' id='type-id-315'/>
    <pointer-type-def type-id='type-id-316' size-in-bits='64' id='type-id-317'/>
    <pointer-type-def type-id='type-id-318' size-in-bits='64' id='type-id-319'/>
    <pointer-type-def type-id='type-id-320' size-in-bits='64' id='type-id-321'/>
    <pointer-type-def type-id='type-id-322' size-in-bits='64' id='type-id-323'/>
    <pointer-type-def type-id='type-id-324' size-in-bits='64' id='type-id-325'/>
    <pointer-type-def type-id='type-id-326' size-in-bits='64' id='type-id-327'/>
    <pointer-type-def type-id='type-id-328' size-in-bits='64' id='type-id-329'/>
    <pointer-type-def type-id='type-id-330' size-in-bits='64' id='type-id-331'/>
    <pointer-type-def type-id='type-id-332' size-in-bits='64' id='type-id-333'/>
    <pointer-type-def type-id='type-id-334' size-in-bits='64' id='type-id-335'/>
    <pointer-type-def type-id='type-id-123' size-in-bits='64' id='type-id-336'/>
    <pointer-type-def type-id='type-id-337' size-in-bits='64' id='type-id-338'/>
    <pointer-type-def type-id='type-id-339' size-in-bits='64' id='type-id-340'/>
    <pointer-type-def type-id='type-id-341' size-in-bits='64' id='type-id-342'/>
    <pointer-type-def type-id='type-id-343' size-in-bits='64' id='type-id-344'/>
    <pointer-type-def type-id='type-id-345' size-in-bits='64' id='type-id-346'/>
    <pointer-type-def type-id='type-id-347' size-in-bits='64' id='type-id-348'/>
    <pointer-type-def type-id='type-id-348' size-in-bits='64' id='type-id-349'/>
    <pointer-type-def type-id='type-id-350' size-in-bits='64' id='type-id-351'/>
    <pointer-type-def type-id='type-id-352' size-in-bits='64' id='type-id-353'/>
    <pointer-type-def type-id='type-id-354' size-in-bits='64' id='type-id-355'/>
    <pointer-type-def type-id='type-id-356' size-in-bits='64' id='type-id-357'/>
    <pointer-type-def type-id='type-id-358' size-in-bits='64' id='type-id-359'/>
    <pointer-type-def type-id='type-id-133' size-in-bits='64' id='type-id-360'/>
    <pointer-type-def type-id='type-id-361' size-in-bits='64' id='type-id-362'/>
    <pointer-type-def type-id='type-id-363' size-in-bits='64' id='type-id-364'/>
    <pointer-type-def type-id='type-id-365' size-in-bits='64' id='type-id-366'/>
    <class-decl name='ibv_async_event' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-141'/>
    <class-decl name='ibv_comp_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-143'/>
    <class-decl name='ibv_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-145'/>
    <class-decl name='ibv_cq' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-149'/>
    <class-decl name='ibv_device' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-153'/>
    <class-decl name='ibv_exp_alloc_dm_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-158'/>
    <class-decl name='ibv_exp_cq_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-160'/>
    <class-decl name='ibv_exp_cq_init_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-162'/>
    <class-decl name='ibv_exp_create_srq_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-164'/>
    <class-decl name='ibv_exp_destroy_res_domain_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-166'/>
    <class-decl name='ibv_exp_device_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-168'/>
    <class-decl name='ibv_exp_dm' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-170'/>
    <class-decl name='ibv_exp_flow' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-174'/>
    <class-decl name='ibv_exp_flow_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-178'/>
    <class-decl name='ibv_exp_gid_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-180'/>
    <class-decl name='ibv_exp_memcpy_dm_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-182'/>
    <class-decl name='ibv_exp_port_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-184'/>
    <class-decl name='ibv_exp_qp_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-186'/>
    <class-decl name='ibv_exp_qp_init_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-188'/>
    <class-decl name='ibv_exp_reg_mr_in' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-190'/>
    <class-decl name='ibv_exp_res_domain' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-192'/>
    <class-decl name='ibv_exp_res_domain_init_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-196'/>
    <class-decl name='ibv_exp_send_wr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-198'/>
    <class-decl name='ibv_exp_values' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-201'/>
    <class-decl name='ibv_exp_wc' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-203'/>
    <class-decl name='ibv_mr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-205'/>
    <class-decl name='ibv_pd' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-209'/>
    <class-decl name='ibv_port_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-211'/>
    <class-decl name='ibv_qp' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-213'/>
    <class-decl name='ibv_qp_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-219'/>
    <class-decl name='ibv_qp_init_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-221'/>
    <class-decl name='ibv_qp_open_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-223'/>
    <class-decl name='ibv_recv_wr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-225'/>
    <class-decl name='ibv_srq' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-228'/>
    <class-decl name='ibv_srq_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-234'/>
    <class-decl name='ibv_srq_init_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-236'/>
    <class-decl name='ibv_xrc_domain' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-238'/>
    <class-decl name='ofv_async_event' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-337'/>
    <class-decl name='ofv_qp' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-339'/>
    <class-decl name='ofv_qp_init_attr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-345'/>
    <class-decl name='ofv_send_wr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-347'/>
    <class-decl name='ofv_srq' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-350'/>
    <class-decl name='ofv_xrc_domain' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-356'/>
    <union-decl name='ibv_gid' visibility='default' is-declaration-only='yes' id='type-id-138'/>
    <type-decl name='void' id='type-id-365'/>
    <var-decl name='signature_of_ibv_ack_async_event' type-id='type-id-362' mangled-name='signature_of_ibv_ack_async_event' visibility='default' elf-symbol-id='signature_of_ibv_ack_async_event'/>
    <var-decl name='signature_of_ibv_attach_mcast' type-id='type-id-281' mangled-name='signature_of_ibv_attach_mcast' visibility='default' elf-symbol-id='signature_of_ibv_attach_mcast'/>
    <var-decl name='signature_of_ibv_close_device' type-id='type-id-243' mangled-name='signature_of_ibv_close_device' visibility='default' elf-symbol-id='signature_of_ibv_close_device'/>
    <var-decl name='signature_of_ibv_close_xrc_domain' type-id='type-id-299' mangled-name='signature_of_ibv_close_xrc_domain' visibility='default' elf-symbol-id='signature_of_ibv_close_xrc_domain'/>
    <var-decl name='signature_of_ibv_create_qp' type-id='type-id-218' mangled-name='signature_of_ibv_create_qp' visibility='default' elf-symbol-id='signature_of_ibv_create_qp'/>
    <var-decl name='signature_of_ibv_create_xrc_rcv_qp' type-id='type-id-291' mangled-name='signature_of_ibv_create_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ibv_create_xrc_rcv_qp'/>
    <var-decl name='signature_of_ibv_create_xrc_srq' type-id='type-id-233' mangled-name='signature_of_ibv_create_xrc_srq' visibility='default' elf-symbol-id='signature_of_ibv_create_xrc_srq'/>
    <var-decl name='signature_of_ibv_dereg_mr' type-id='type-id-277' mangled-name='signature_of_ibv_dereg_mr' visibility='default' elf-symbol-id='signature_of_ibv_dereg_mr'/>
    <var-decl name='signature_of_ibv_destroy_cq' type-id='type-id-265' mangled-name='signature_of_ibv_destroy_cq' visibility='default' elf-symbol-id='signature_of_ibv_destroy_cq'/>
    <var-decl name='signature_of_ibv_destroy_qp' type-id='type-id-279' mangled-name='signature_of_ibv_destroy_qp' visibility='default' elf-symbol-id='signature_of_ibv_destroy_qp'/>
    <var-decl name='signature_of_ibv_destroy_srq' type-id='type-id-293' mangled-name='signature_of_ibv_destroy_srq' visibility='default' elf-symbol-id='signature_of_ibv_destroy_srq'/>
    <var-decl name='signature_of_ibv_detach_mcast' type-id='type-id-281' mangled-name='signature_of_ibv_detach_mcast' visibility='default' elf-symbol-id='signature_of_ibv_detach_mcast'/>
    <var-decl name='signature_of_ibv_exp_get_device_list' type-id='type-id-157' mangled-name='signature_of_ibv_exp_get_device_list' visibility='default' elf-symbol-id='signature_of_ibv_exp_get_device_list'/>
    <var-decl name='signature_of_ibv_get_async_event' type-id='type-id-247' mangled-name='signature_of_ibv_get_async_event' visibility='default' elf-symbol-id='signature_of_ibv_get_async_event'/>
    <var-decl name='signature_of_ibv_modify_qp' type-id='type-id-287' mangled-name='signature_of_ibv_modify_qp' visibility='default' elf-symbol-id='signature_of_ibv_modify_qp'/>
    <var-decl name='signature_of_ibv_modify_srq' type-id='type-id-297' mangled-name='signature_of_ibv_modify_srq' visibility='default' elf-symbol-id='signature_of_ibv_modify_srq'/>
    <var-decl name='signature_of_ibv_modify_xrc_rcv_qp' type-id='type-id-303' mangled-name='signature_of_ibv_modify_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ibv_modify_xrc_rcv_qp'/>
    <var-decl name='signature_of_ibv_open_device' type-id='type-id-148' mangled-name='signature_of_ibv_open_device' visibility='default' elf-symbol-id='signature_of_ibv_open_device'/>
    <var-decl name='signature_of_ibv_open_xrc_domain' type-id='type-id-241' mangled-name='signature_of_ibv_open_xrc_domain' visibility='default' elf-symbol-id='signature_of_ibv_open_xrc_domain'/>
    <var-decl name='signature_of_ibv_query_port' type-id='type-id-259' mangled-name='signature_of_ibv_query_port' visibility='default' elf-symbol-id='signature_of_ibv_query_port'/>
    <var-decl name='signature_of_ibv_query_qp' type-id='type-id-289' mangled-name='signature_of_ibv_query_qp' visibility='default' elf-symbol-id='signature_of_ibv_query_qp'/>
    <var-decl name='signature_of_ibv_query_srq' type-id='type-id-295' mangled-name='signature_of_ibv_query_srq' visibility='default' elf-symbol-id='signature_of_ibv_query_srq'/>
    <var-decl name='signature_of_ibv_query_xrc_rcv_qp' type-id='type-id-305' mangled-name='signature_of_ibv_query_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ibv_query_xrc_rcv_qp'/>
    <var-decl name='signature_of_ibv_reg_xrc_rcv_qp' type-id='type-id-301' mangled-name='signature_of_ibv_reg_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ibv_reg_xrc_rcv_qp'/>
    <var-decl name='signature_of_ibv_unreg_xrc_rcv_qp' type-id='type-id-301' mangled-name='signature_of_ibv_unreg_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ibv_unreg_xrc_rcv_qp'/>
    <var-decl name='signature_of_ofv_ack_async_event' type-id='type-id-364' mangled-name='signature_of_ofv_ack_async_event' visibility='default' elf-symbol-id='signature_of_ofv_ack_async_event'/>
    <var-decl name='signature_of_ofv_attach_mcast' type-id='type-id-309' mangled-name='signature_of_ofv_attach_mcast' visibility='default' elf-symbol-id='signature_of_ofv_attach_mcast'/>
    <var-decl name='signature_of_ofv_close_device' type-id='type-id-243' mangled-name='signature_of_ofv_close_device' visibility='default' elf-symbol-id='signature_of_ofv_close_device'/>
    <var-decl name='signature_of_ofv_close_xrc_domain' type-id='type-id-329' mangled-name='signature_of_ofv_close_xrc_domain' visibility='default' elf-symbol-id='signature_of_ofv_close_xrc_domain'/>
    <var-decl name='signature_of_ofv_create_qp' type-id='type-id-344' mangled-name='signature_of_ofv_create_qp' visibility='default' elf-symbol-id='signature_of_ofv_create_qp'/>
    <var-decl name='signature_of_ofv_create_srq' type-id='type-id-353' mangled-name='signature_of_ofv_create_srq' visibility='default' elf-symbol-id='signature_of_ofv_create_srq'/>
    <var-decl name='signature_of_ofv_create_xrc_rcv_qp' type-id='type-id-319' mangled-name='signature_of_ofv_create_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ofv_create_xrc_rcv_qp'/>
    <var-decl name='signature_of_ofv_create_xrc_srq' type-id='type-id-355' mangled-name='signature_of_ofv_create_xrc_srq' visibility='default' elf-symbol-id='signature_of_ofv_create_xrc_srq'/>
    <var-decl name='signature_of_ofv_dereg_mr' type-id='type-id-277' mangled-name='signature_of_ofv_dereg_mr' visibility='default' elf-symbol-id='signature_of_ofv_dereg_mr'/>
    <var-decl name='signature_of_ofv_destroy_cq' type-id='type-id-265' mangled-name='signature_of_ofv_destroy_cq' visibility='default' elf-symbol-id='signature_of_ofv_destroy_cq'/>
    <var-decl name='signature_of_ofv_destroy_qp' type-id='type-id-307' mangled-name='signature_of_ofv_destroy_qp' visibility='default' elf-symbol-id='signature_of_ofv_destroy_qp'/>
    <var-decl name='signature_of_ofv_destroy_srq' type-id='type-id-321' mangled-name='signature_of_ofv_destroy_srq' visibility='default' elf-symbol-id='signature_of_ofv_destroy_srq'/>
    <var-decl name='signature_of_ofv_detach_mcast' type-id='type-id-309' mangled-name='signature_of_ofv_detach_mcast' visibility='default' elf-symbol-id='signature_of_ofv_detach_mcast'/>
    <var-decl name='signature_of_ofv_exp_alloc_dm' type-id='type-id-173' mangled-name='signature_of_ofv_exp_alloc_dm' visibility='default' elf-symbol-id='signature_of_ofv_exp_alloc_dm'/>
    <var-decl name='signature_of_ofv_exp_create_cq' type-id='type-id-152' mangled-name='signature_of_ofv_exp_create_cq' visibility='default' elf-symbol-id='signature_of_ofv_exp_create_cq'/>
    <var-decl name='signature_of_ofv_exp_create_flow' type-id='type-id-177' mangled-name='signature_of_ofv_exp_create_flow' visibility='default' elf-symbol-id='signature_of_ofv_exp_create_flow'/>
    <var-decl name='signature_of_ofv_exp_create_qp' type-id='type-id-216' mangled-name='signature_of_ofv_exp_create_qp' visibility='default' elf-symbol-id='signature_of_ofv_exp_create_qp'/>
    <var-decl name='signature_of_ofv_exp_create_res_domain' type-id='type-id-195' mangled-name='signature_of_ofv_exp_create_res_domain' visibility='default' elf-symbol-id='signature_of_ofv_exp_create_res_domain'/>
    <var-decl name='signature_of_ofv_exp_create_srq' type-id='type-id-231' mangled-name='signature_of_ofv_exp_create_srq' visibility='default' elf-symbol-id='signature_of_ofv_exp_create_srq'/>
    <var-decl name='signature_of_ofv_exp_destroy_flow' type-id='type-id-275' mangled-name='signature_of_ofv_exp_destroy_flow' visibility='default' elf-symbol-id='signature_of_ofv_exp_destroy_flow'/>
    <var-decl name='signature_of_ofv_exp_destroy_res_domain' type-id='type-id-251' mangled-name='signature_of_ofv_exp_destroy_res_domain' visibility='default' elf-symbol-id='signature_of_ofv_exp_destroy_res_domain'/>
    <var-decl name='signature_of_ofv_exp_free_dm' type-id='type-id-271' mangled-name='signature_of_ofv_exp_free_dm' visibility='default' elf-symbol-id='signature_of_ofv_exp_free_dm'/>
    <var-decl name='signature_of_ofv_exp_get_device_list' type-id='type-id-157' mangled-name='signature_of_ofv_exp_get_device_list' visibility='default' elf-symbol-id='signature_of_ofv_exp_get_device_list'/>
    <var-decl name='signature_of_ofv_exp_memcpy_dm' type-id='type-id-273' mangled-name='signature_of_ofv_exp_memcpy_dm' visibility='default' elf-symbol-id='signature_of_ofv_exp_memcpy_dm'/>
    <var-decl name='signature_of_ofv_exp_modify_cq' type-id='type-id-267' mangled-name='signature_of_ofv_exp_modify_cq' visibility='default' elf-symbol-id='signature_of_ofv_exp_modify_cq'/>
    <var-decl name='signature_of_ofv_exp_modify_qp' type-id='type-id-283' mangled-name='signature_of_ofv_exp_modify_qp' visibility='default' elf-symbol-id='signature_of_ofv_exp_modify_qp'/>
    <var-decl name='signature_of_ofv_exp_poll_cq' type-id='type-id-269' mangled-name='signature_of_ofv_exp_poll_cq' visibility='default' elf-symbol-id='signature_of_ofv_exp_poll_cq'/>
    <var-decl name='signature_of_ofv_exp_post_send' type-id='type-id-285' mangled-name='signature_of_ofv_exp_post_send' visibility='default' elf-symbol-id='signature_of_ofv_exp_post_send'/>
    <var-decl name='signature_of_ofv_exp_query_device' type-id='type-id-249' mangled-name='signature_of_ofv_exp_query_device' visibility='default' elf-symbol-id='signature_of_ofv_exp_query_device'/>
    <var-decl name='signature_of_ofv_exp_query_gid_attr' type-id='type-id-263' mangled-name='signature_of_ofv_exp_query_gid_attr' visibility='default' elf-symbol-id='signature_of_ofv_exp_query_gid_attr'/>
    <var-decl name='signature_of_ofv_exp_query_port' type-id='type-id-257' mangled-name='signature_of_ofv_exp_query_port' visibility='default' elf-symbol-id='signature_of_ofv_exp_query_port'/>
    <var-decl name='signature_of_ofv_exp_query_values' type-id='type-id-253' mangled-name='signature_of_ofv_exp_query_values' visibility='default' elf-symbol-id='signature_of_ofv_exp_query_values'/>
    <var-decl name='signature_of_ofv_exp_reg_mr' type-id='type-id-208' mangled-name='signature_of_ofv_exp_reg_mr' visibility='default' elf-symbol-id='signature_of_ofv_exp_reg_mr'/>
    <var-decl name='signature_of_ofv_exp_setenv' type-id='type-id-245' mangled-name='signature_of_ofv_exp_setenv' visibility='default' elf-symbol-id='signature_of_ofv_exp_setenv'/>
    <var-decl name='signature_of_ofv_exp_use_priv_env' type-id='type-id-243' mangled-name='signature_of_ofv_exp_use_priv_env' visibility='default' elf-symbol-id='signature_of_ofv_exp_use_priv_env'/>
    <var-decl name='signature_of_ofv_get_async_event' type-id='type-id-255' mangled-name='signature_of_ofv_get_async_event' visibility='default' elf-symbol-id='signature_of_ofv_get_async_event'/>
    <var-decl name='signature_of_ofv_modify_qp' type-id='type-id-311' mangled-name='signature_of_ofv_modify_qp' visibility='default' elf-symbol-id='signature_of_ofv_modify_qp'/>
    <var-decl name='signature_of_ofv_modify_srq' type-id='type-id-327' mangled-name='signature_of_ofv_modify_srq' visibility='default' elf-symbol-id='signature_of_ofv_modify_srq'/>
    <var-decl name='signature_of_ofv_modify_xrc_rcv_qp' type-id='type-id-333' mangled-name='signature_of_ofv_modify_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ofv_modify_xrc_rcv_qp'/>
    <var-decl name='signature_of_ofv_open_device' type-id='type-id-148' mangled-name='signature_of_ofv_open_device' visibility='default' elf-symbol-id='signature_of_ofv_open_device'/>
    <var-decl name='signature_of_ofv_open_qp' type-id='type-id-342' mangled-name='signature_of_ofv_open_qp' visibility='default' elf-symbol-id='signature_of_ofv_open_qp'/>
    <var-decl name='signature_of_ofv_open_xrc_domain' type-id='type-id-359' mangled-name='signature_of_ofv_open_xrc_domain' visibility='default' elf-symbol-id='signature_of_ofv_open_xrc_domain'/>
    <var-decl name='signature_of_ofv_post_recv' type-id='type-id-315' mangled-name='signature_of_ofv_post_recv' visibility='default' elf-symbol-id='signature_of_ofv_post_recv'/>
    <var-decl name='signature_of_ofv_post_send' type-id='type-id-317' mangled-name='signature_of_ofv_post_send' visibility='default' elf-symbol-id='signature_of_ofv_post_send'/>
    <var-decl name='signature_of_ofv_post_srq_recv' type-id='type-id-323' mangled-name='signature_of_ofv_post_srq_recv' visibility='default' elf-symbol-id='signature_of_ofv_post_srq_recv'/>
    <var-decl name='signature_of_ofv_query_port' type-id='type-id-259' mangled-name='signature_of_ofv_query_port' visibility='default' elf-symbol-id='signature_of_ofv_query_port'/>
    <var-decl name='signature_of_ofv_query_port_ex' type-id='type-id-261' mangled-name='signature_of_ofv_query_port_ex' visibility='default' elf-symbol-id='signature_of_ofv_query_port_ex'/>
    <var-decl name='signature_of_ofv_query_qp' type-id='type-id-313' mangled-name='signature_of_ofv_query_qp' visibility='default' elf-symbol-id='signature_of_ofv_query_qp'/>
    <var-decl name='signature_of_ofv_query_srq' type-id='type-id-325' mangled-name='signature_of_ofv_query_srq' visibility='default' elf-symbol-id='signature_of_ofv_query_srq'/>
    <var-decl name='signature_of_ofv_query_xrc_rcv_qp' type-id='type-id-335' mangled-name='signature_of_ofv_query_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ofv_query_xrc_rcv_qp'/>
    <var-decl name='signature_of_ofv_reg_xrc_rcv_qp' type-id='type-id-331' mangled-name='signature_of_ofv_reg_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ofv_reg_xrc_rcv_qp'/>
    <var-decl name='signature_of_ofv_unreg_xrc_rcv_qp' type-id='type-id-331' mangled-name='signature_of_ofv_unreg_xrc_rcv_qp' visibility='default' elf-symbol-id='signature_of_ofv_unreg_xrc_rcv_qp'/>
    <var-decl name='offset_of_ofv_xrc_domain_context' type-id='type-id-31' mangled-name='offset_of_ofv_xrc_domain_context' visibility='default' elf-symbol-id='offset_of_ofv_xrc_domain_context'/>
    <var-decl name='offset_of_ofv_xrc_domain_handle' type-id='type-id-121' mangled-name='offset_of_ofv_xrc_domain_handle' visibility='default' elf-symbol-id='offset_of_ofv_xrc_domain_handle'/>
    <var-decl name='size_of_ofv_xrc_domain_context' type-id='type-id-119' mangled-name='size_of_ofv_xrc_domain_context' visibility='default' elf-symbol-id='size_of_ofv_xrc_domain_context'/>
    <var-decl name='size_of_ofv_xrc_domain_handle' type-id='type-id-85' mangled-name='size_of_ofv_xrc_domain_handle' visibility='default' elf-symbol-id='size_of_ofv_xrc_domain_handle'/>
    <var-decl name='size_of_struct_ofv_xrc_domain' type-id='type-id-45' mangled-name='size_of_struct_ofv_xrc_domain' visibility='default' elf-symbol-id='size_of_struct_ofv_xrc_domain'/>
    <var-decl name='offset_of_ofv_xrc_domain_xrcd' type-id='type-id-29' mangled-name='offset_of_ofv_xrc_domain_xrcd' visibility='default' elf-symbol-id='offset_of_ofv_xrc_domain_xrcd'/>
    <var-decl name='size_of_ofv_xrc_domain_xrcd' type-id='type-id-119' mangled-name='size_of_ofv_xrc_domain_xrcd' visibility='default' elf-symbol-id='size_of_ofv_xrc_domain_xrcd'/>
    <var-decl name='offset_of_ofv_srq_context' type-id='type-id-31' mangled-name='offset_of_ofv_srq_context' visibility='default' elf-symbol-id='offset_of_ofv_srq_context'/>
    <var-decl name='offset_of_ofv_srq_pd' type-id='type-id-29' mangled-name='offset_of_ofv_srq_pd' visibility='default' elf-symbol-id='offset_of_ofv_srq_pd'/>
    <var-decl name='offset_of_ofv_srq_srq_context' type-id='type-id-121' mangled-name='offset_of_ofv_srq_srq_context' visibility='default' elf-symbol-id='offset_of_ofv_srq_srq_context'/>
    <var-decl name='size_of_ofv_srq_context' type-id='type-id-119' mangled-name='size_of_ofv_srq_context' visibility='default' elf-symbol-id='size_of_ofv_srq_context'/>
    <var-decl name='size_of_ofv_srq_pd' type-id='type-id-119' mangled-name='size_of_ofv_srq_pd' visibility='default' elf-symbol-id='size_of_ofv_srq_pd'/>
    <var-decl name='size_of_ofv_srq_srq_context' type-id='type-id-119' mangled-name='size_of_ofv_srq_srq_context' visibility='default' elf-symbol-id='size_of_ofv_srq_srq_context'/>
    <var-decl name='size_of_struct_ofv_srq' type-id='type-id-91' mangled-name='size_of_struct_ofv_srq' visibility='default' elf-symbol-id='size_of_struct_ofv_srq'/>
    <var-decl name='offset_of_ofv_srq_handle' type-id='type-id-47' mangled-name='offset_of_ofv_srq_handle' visibility='default' elf-symbol-id='offset_of_ofv_srq_handle'/>
    <var-decl name='offset_of_ofv_srq_srq_type' type-id='type-id-67' mangled-name='offset_of_ofv_srq_srq_type' visibility='default' elf-symbol-id='offset_of_ofv_srq_srq_type'/>
    <var-decl name='offset_of_ofv_srq_xrc_srq_num' type-id='type-id-65' mangled-name='offset_of_ofv_srq_xrc_srq_num' visibility='default' elf-symbol-id='offset_of_ofv_srq_xrc_srq_num'/>
    <var-decl name='size_of_ofv_srq_handle' type-id='type-id-85' mangled-name='size_of_ofv_srq_handle' visibility='default' elf-symbol-id='size_of_ofv_srq_handle'/>
    <var-decl name='size_of_ofv_srq_srq_type' type-id='type-id-85' mangled-name='size_of_ofv_srq_srq_type' visibility='default' elf-symbol-id='size_of_ofv_srq_srq_type'/>
    <var-decl name='size_of_ofv_srq_xrc_srq_num' type-id='type-id-85' mangled-name='size_of_ofv_srq_xrc_srq_num' visibility='default' elf-symbol-id='size_of_ofv_srq_xrc_srq_num'/>
    <var-decl name='offset_of_ofv_srq_xrc_cq' type-id='type-id-83' mangled-name='offset_of_ofv_srq_xrc_cq' visibility='default' elf-symbol-id='offset_of_ofv_srq_xrc_cq'/>
    <var-decl name='offset_of_ofv_srq_xrc_domain' type-id='type-id-73' mangled-name='offset_of_ofv_srq_xrc_domain' visibility='default' elf-symbol-id='offset_of_ofv_srq_xrc_domain'/>
    <var-decl name='size_of_ofv_srq_xrc_cq' type-id='type-id-119' mangled-name='size_of_ofv_srq_xrc_cq' visibility='default' elf-symbol-id='size_of_ofv_srq_xrc_cq'/>
    <var-decl name='size_of_ofv_srq_xrc_domain' type-id='type-id-119' mangled-name='size_of_ofv_srq_xrc_domain' visibility='default' elf-symbol-id='size_of_ofv_srq_xrc_domain'/>
    <var-decl name='offset_of_ofv_qp_context' type-id='type-id-31' mangled-name='offset_of_ofv_qp_context' visibility='default' elf-symbol-id='offset_of_ofv_qp_context'/>
    <var-decl name='offset_of_ofv_qp_pd' type-id='type-id-29' mangled-name='offset_of_ofv_qp_pd' visibility='default' elf-symbol-id='offset_of_ofv_qp_pd'/>
    <var-decl name='offset_of_ofv_qp_qp_context' type-id='type-id-121' mangled-name='offset_of_ofv_qp_qp_context' visibility='default' elf-symbol-id='offset_of_ofv_qp_qp_context'/>
    <var-decl name='size_of_ofv_qp_context' type-id='type-id-119' mangled-name='size_of_ofv_qp_context' visibility='default' elf-symbol-id='size_of_ofv_qp_context'/>
    <var-decl name='size_of_ofv_qp_pd' type-id='type-id-119' mangled-name='size_of_ofv_qp_pd' visibility='default' elf-symbol-id='size_of_ofv_qp_pd'/>
    <var-decl name='size_of_ofv_qp_qp_context' type-id='type-id-119' mangled-name='size_of_ofv_qp_qp_context' visibility='default' elf-symbol-id='size_of_ofv_qp_qp_context'/>
    <var-decl name='size_of_struct_ofv_qp' type-id='type-id-111' mangled-name='size_of_struct_ofv_qp' visibility='default' elf-symbol-id='size_of_struct_ofv_qp'/>
    <var-decl name='offset_of_ofv_qp_handle' type-id='type-id-83' mangled-name='offset_of_ofv_qp_handle' visibility='default' elf-symbol-id='offset_of_ofv_qp_handle'/>
    <var-decl name='offset_of_ofv_qp_recv_cq' type-id='type-id-65' mangled-name='offset_of_ofv_qp_recv_cq' visibility='default' elf-symbol-id='offset_of_ofv_qp_recv_cq'/>
    <var-decl name='offset_of_ofv_qp_send_cq' type-id='type-id-47' mangled-name='offset_of_ofv_qp_send_cq' visibility='default' elf-symbol-id='offset_of_ofv_qp_send_cq'/>
    <var-decl name='offset_of_ofv_qp_srq' type-id='type-id-73' mangled-name='offset_of_ofv_qp_srq' visibility='default' elf-symbol-id='offset_of_ofv_qp_srq'/>
    <var-decl name='size_of_ofv_qp_handle' type-id='type-id-85' mangled-name='size_of_ofv_qp_handle' visibility='default' elf-symbol-id='size_of_ofv_qp_handle'/>
    <var-decl name='size_of_ofv_qp_recv_cq' type-id='type-id-119' mangled-name='size_of_ofv_qp_recv_cq' visibility='default' elf-symbol-id='size_of_ofv_qp_recv_cq'/>
    <var-decl name='size_of_ofv_qp_send_cq' type-id='type-id-119' mangled-name='size_of_ofv_qp_send_cq' visibility='default' elf-symbol-id='size_of_ofv_qp_send_cq'/>
    <var-decl name='size_of_ofv_qp_srq' type-id='type-id-119' mangled-name='size_of_ofv_qp_srq' visibility='default' elf-symbol-id='size_of_ofv_qp_srq'/>
    <var-decl name='offset_of_ofv_qp_qp_num' type-id='type-id-87' mangled-name='offset_of_ofv_qp_qp_num' visibility='default' elf-symbol-id='offset_of_ofv_qp_qp_num'/>
    <var-decl name='offset_of_ofv_qp_qp_type' type-id='type-id-101' mangled-name='offset_of_ofv_qp_qp_type' visibility='default' elf-symbol-id='offset_of_ofv_qp_qp_type'/>
    <var-decl name='offset_of_ofv_qp_state' type-id='type-id-95' mangled-name='offset_of_ofv_qp_state' visibility='default' elf-symbol-id='offset_of_ofv_qp_state'/>
    <var-decl name='offset_of_ofv_qp_xrc_domain' type-id='type-id-109' mangled-name='offset_of_ofv_qp_xrc_domain' visibility='default' elf-symbol-id='offset_of_ofv_qp_xrc_domain'/>
    <var-decl name='size_of_ofv_qp_qp_num' type-id='type-id-85' mangled-name='size_of_ofv_qp_qp_num' visibility='default' elf-symbol-id='size_of_ofv_qp_qp_num'/>
    <var-decl name='size_of_ofv_qp_qp_type' type-id='type-id-85' mangled-name='size_of_ofv_qp_qp_type' visibility='default' elf-symbol-id='size_of_ofv_qp_qp_type'/>
    <var-decl name='size_of_ofv_qp_state' type-id='type-id-85' mangled-name='size_of_ofv_qp_state' visibility='default' elf-symbol-id='size_of_ofv_qp_state'/>
    <var-decl name='size_of_ofv_qp_xrc_domain' type-id='type-id-119' mangled-name='size_of_ofv_qp_xrc_domain' visibility='default' elf-symbol-id='size_of_ofv_qp_xrc_domain'/>
    <var-decl name='offset_of_ofv_qp_init_attr_qp_context' type-id='type-id-31' mangled-name='offset_of_ofv_qp_init_attr_qp_context' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_qp_context'/>
    <var-decl name='offset_of_ofv_qp_init_attr_send_cq' type-id='type-id-121' mangled-name='offset_of_ofv_qp_init_attr_send_cq' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_send_cq'/>
    <var-decl name='size_of_ofv_qp_init_attr_qp_context' type-id='type-id-119' mangled-name='size_of_ofv_qp_init_attr_qp_context' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_qp_context'/>
    <var-decl name='size_of_ofv_qp_init_attr_send_cq' type-id='type-id-119' mangled-name='size_of_ofv_qp_init_attr_send_cq' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_send_cq'/>
    <var-decl name='size_of_struct_ofv_qp_init_attr' type-id='type-id-107' mangled-name='size_of_struct_ofv_qp_init_attr' visibility='default' elf-symbol-id='size_of_struct_ofv_qp_init_attr'/>
    <var-decl name='offset_of_ofv_qp_init_attr_cap' type-id='type-id-65' mangled-name='offset_of_ofv_qp_init_attr_cap' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_cap'/>
    <var-decl name='offset_of_ofv_qp_init_attr_recv_cq' type-id='type-id-29' mangled-name='offset_of_ofv_qp_init_attr_recv_cq' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_recv_cq'/>
    <var-decl name='offset_of_ofv_qp_init_attr_srq' type-id='type-id-47' mangled-name='offset_of_ofv_qp_init_attr_srq' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_srq'/>
    <var-decl name='size_of_ofv_qp_init_attr_cap' type-id='type-id-37' mangled-name='size_of_ofv_qp_init_attr_cap' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_cap'/>
    <var-decl name='size_of_ofv_qp_init_attr_recv_cq' type-id='type-id-119' mangled-name='size_of_ofv_qp_init_attr_recv_cq' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_recv_cq'/>
    <var-decl name='size_of_ofv_qp_init_attr_srq' type-id='type-id-119' mangled-name='size_of_ofv_qp_init_attr_srq' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_srq'/>
    <var-decl name='offset_of_ofv_qp_init_attr_qp_type' type-id='type-id-87' mangled-name='offset_of_ofv_qp_init_attr_qp_type' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_qp_type'/>
    <var-decl name='offset_of_ofv_qp_init_attr_sq_sig_all' type-id='type-id-95' mangled-name='offset_of_ofv_qp_init_attr_sq_sig_all' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_sq_sig_all'/>
    <var-decl name='size_of_ofv_qp_init_attr_qp_type' type-id='type-id-85' mangled-name='size_of_ofv_qp_init_attr_qp_type' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_qp_type'/>
    <var-decl name='size_of_ofv_qp_init_attr_sq_sig_all' type-id='type-id-85' mangled-name='size_of_ofv_qp_init_attr_sq_sig_all' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_sq_sig_all'/>
    <var-decl name='offset_of_ofv_qp_init_attr_xrc_domain' type-id='type-id-103' mangled-name='offset_of_ofv_qp_init_attr_xrc_domain' visibility='default' elf-symbol-id='offset_of_ofv_qp_init_attr_xrc_domain'/>
    <var-decl name='size_of_ofv_qp_init_attr_xrc_domain' type-id='type-id-119' mangled-name='size_of_ofv_qp_init_attr_xrc_domain' visibility='default' elf-symbol-id='size_of_ofv_qp_init_attr_xrc_domain'/>
    <var-decl name='offset_of_ofv_send_wr_next' type-id='type-id-121' mangled-name='offset_of_ofv_send_wr_next' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_next'/>
    <var-decl name='offset_of_ofv_send_wr_wr_id' type-id='type-id-31' mangled-name='offset_of_ofv_send_wr_wr_id' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_wr_id'/>
    <var-decl name='size_of_ofv_send_wr_next' type-id='type-id-119' mangled-name='size_of_ofv_send_wr_next' visibility='default' elf-symbol-id='size_of_ofv_send_wr_next'/>
    <var-decl name='size_of_ofv_send_wr_wr_id' type-id='type-id-119' mangled-name='size_of_ofv_send_wr_wr_id' visibility='default' elf-symbol-id='size_of_ofv_send_wr_wr_id'/>
    <var-decl name='size_of_struct_ofv_send_wr' type-id='type-id-111' mangled-name='size_of_struct_ofv_send_wr' visibility='default' elf-symbol-id='size_of_struct_ofv_send_wr'/>
    <var-decl name='offset_of_ofv_send_wr_num_sge' type-id='type-id-47' mangled-name='offset_of_ofv_send_wr_num_sge' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_num_sge'/>
    <var-decl name='offset_of_ofv_send_wr_opcode' type-id='type-id-55' mangled-name='offset_of_ofv_send_wr_opcode' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_opcode'/>
    <var-decl name='offset_of_ofv_send_wr_sg_list' type-id='type-id-29' mangled-name='offset_of_ofv_send_wr_sg_list' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_sg_list'/>
    <var-decl name='size_of_ofv_send_wr_num_sge' type-id='type-id-85' mangled-name='size_of_ofv_send_wr_num_sge' visibility='default' elf-symbol-id='size_of_ofv_send_wr_num_sge'/>
    <var-decl name='size_of_ofv_send_wr_opcode' type-id='type-id-85' mangled-name='size_of_ofv_send_wr_opcode' visibility='default' elf-symbol-id='size_of_ofv_send_wr_opcode'/>
    <var-decl name='size_of_ofv_send_wr_sg_list' type-id='type-id-119' mangled-name='size_of_ofv_send_wr_sg_list' visibility='default' elf-symbol-id='size_of_ofv_send_wr_sg_list'/>
    <var-decl name='offset_of_ofv_send_wr_imm_data' type-id='type-id-67' mangled-name='offset_of_ofv_send_wr_imm_data' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_imm_data'/>
    <var-decl name='offset_of_ofv_send_wr_send_flags' type-id='type-id-65' mangled-name='offset_of_ofv_send_wr_send_flags' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_send_flags'/>
    <var-decl name='size_of_ofv_send_wr_imm_data' type-id='type-id-85' mangled-name='size_of_ofv_send_wr_imm_data' visibility='default' elf-symbol-id='size_of_ofv_send_wr_imm_data'/>
    <var-decl name='size_of_ofv_send_wr_send_flags' type-id='type-id-85' mangled-name='size_of_ofv_send_wr_send_flags' visibility='default' elf-symbol-id='size_of_ofv_send_wr_send_flags'/>
    <var-decl name='offset_of_ofv_send_wr_wr_rdma' type-id='type-id-73' mangled-name='offset_of_ofv_send_wr_wr_rdma' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_wr_rdma'/>
    <var-decl name='offset_of_ofv_send_wr_xrc_remote_srq_num' type-id='type-id-109' mangled-name='offset_of_ofv_send_wr_xrc_remote_srq_num' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_xrc_remote_srq_num'/>
    <var-decl name='size_of_ofv_send_wr_wr_rdma' type-id='type-id-27' mangled-name='size_of_ofv_send_wr_wr_rdma' visibility='default' elf-symbol-id='size_of_ofv_send_wr_wr_rdma'/>
    <var-decl name='size_of_ofv_send_wr_xrc_remote_srq_num' type-id='type-id-85' mangled-name='size_of_ofv_send_wr_xrc_remote_srq_num' visibility='default' elf-symbol-id='size_of_ofv_send_wr_xrc_remote_srq_num'/>
    <var-decl name='offset_of_ofv_send_wr_wr_atomic' type-id='type-id-73' mangled-name='offset_of_ofv_send_wr_wr_atomic' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_wr_atomic'/>
    <var-decl name='offset_of_ofv_send_wr_wr_ud' type-id='type-id-73' mangled-name='offset_of_ofv_send_wr_wr_ud' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_wr_ud'/>
    <var-decl name='offset_of_ofv_send_wr_wr_xrc' type-id='type-id-73' mangled-name='offset_of_ofv_send_wr_wr_xrc' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_wr_xrc'/>
    <var-decl name='size_of_ofv_send_wr_wr_atomic' type-id='type-id-63' mangled-name='size_of_ofv_send_wr_wr_atomic' visibility='default' elf-symbol-id='size_of_ofv_send_wr_wr_atomic'/>
    <var-decl name='size_of_ofv_send_wr_wr_ud' type-id='type-id-27' mangled-name='size_of_ofv_send_wr_wr_ud' visibility='default' elf-symbol-id='size_of_ofv_send_wr_wr_ud'/>
    <var-decl name='size_of_ofv_send_wr_wr_xrc' type-id='type-id-71' mangled-name='size_of_ofv_send_wr_wr_xrc' visibility='default' elf-symbol-id='size_of_ofv_send_wr_wr_xrc'/>
    <var-decl name='offset_of_ofv_async_event_element_cq' type-id='type-id-31' mangled-name='offset_of_ofv_async_event_element_cq' visibility='default' elf-symbol-id='offset_of_ofv_async_event_element_cq'/>
    <var-decl name='offset_of_ofv_async_event_event_type' type-id='type-id-121' mangled-name='offset_of_ofv_async_event_event_type' visibility='default' elf-symbol-id='offset_of_ofv_async_event_event_type'/>
    <var-decl name='size_of_ofv_async_event_element_cq' type-id='type-id-119' mangled-name='size_of_ofv_async_event_element_cq' visibility='default' elf-symbol-id='size_of_ofv_async_event_element_cq'/>
    <var-decl name='size_of_ofv_async_event_event_type' type-id='type-id-85' mangled-name='size_of_ofv_async_event_event_type' visibility='default' elf-symbol-id='size_of_ofv_async_event_event_type'/>
    <var-decl name='size_of_struct_ofv_async_event' type-id='type-id-27' mangled-name='size_of_struct_ofv_async_event' visibility='default' elf-symbol-id='size_of_struct_ofv_async_event'/>
    <var-decl name='offset_of_ofv_async_event_element_qp' type-id='type-id-31' mangled-name='offset_of_ofv_async_event_element_qp' visibility='default' elf-symbol-id='offset_of_ofv_async_event_element_qp'/>
    <var-decl name='offset_of_ofv_async_event_element_srq' type-id='type-id-31' mangled-name='offset_of_ofv_async_event_element_srq' visibility='default' elf-symbol-id='offset_of_ofv_async_event_element_srq'/>
    <var-decl name='size_of_ofv_async_event_element_qp' type-id='type-id-119' mangled-name='size_of_ofv_async_event_element_qp' visibility='default' elf-symbol-id='size_of_ofv_async_event_element_qp'/>
    <var-decl name='size_of_ofv_async_event_element_srq' type-id='type-id-119' mangled-name='size_of_ofv_async_event_element_srq' visibility='default' elf-symbol-id='size_of_ofv_async_event_element_srq'/>
    <var-decl name='offset_of_ofv_async_event_element_port_num' type-id='type-id-31' mangled-name='offset_of_ofv_async_event_element_port_num' visibility='default' elf-symbol-id='offset_of_ofv_async_event_element_port_num'/>
    <var-decl name='offset_of_ofv_async_event_element_wq' type-id='type-id-31' mangled-name='offset_of_ofv_async_event_element_wq' visibility='default' elf-symbol-id='offset_of_ofv_async_event_element_wq'/>
    <var-decl name='size_of_ofv_async_event_element_port_num' type-id='type-id-85' mangled-name='size_of_ofv_async_event_element_port_num' visibility='default' elf-symbol-id='size_of_ofv_async_event_element_port_num'/>
    <var-decl name='size_of_ofv_async_event_element_wq' type-id='type-id-119' mangled-name='size_of_ofv_async_event_element_wq' visibility='default' elf-symbol-id='size_of_ofv_async_event_element_wq'/>
    <var-decl name='offset_of_ofv_async_event_element_xrc_qp_num' type-id='type-id-31' mangled-name='offset_of_ofv_async_event_element_xrc_qp_num' visibility='default' elf-symbol-id='offset_of_ofv_async_event_element_xrc_qp_num'/>
    <var-decl name='size_of_ofv_async_event_element_xrc_qp_num' type-id='type-id-85' mangled-name='size_of_ofv_async_event_element_xrc_qp_num' visibility='default' elf-symbol-id='size_of_ofv_async_event_element_xrc_qp_num'/>
    <var-decl name='offset_of_ibv_xrc_domain_context' type-id='type-id-31' mangled-name='offset_of_ibv_xrc_domain_context' visibility='default' elf-symbol-id='offset_of_ibv_xrc_domain_context'/>
    <var-decl name='offset_of_ibv_xrc_domain_handle' type-id='type-id-121' mangled-name='offset_of_ibv_xrc_domain_handle' visibility='default' elf-symbol-id='offset_of_ibv_xrc_domain_handle'/>
    <var-decl name='size_of_ibv_xrc_domain_context' type-id='type-id-119' mangled-name='size_of_ibv_xrc_domain_context' visibility='default' elf-symbol-id='size_of_ibv_xrc_domain_context'/>
    <var-decl name='size_of_ibv_xrc_domain_handle' type-id='type-id-85' mangled-name='size_of_ibv_xrc_domain_handle' visibility='default' elf-symbol-id='size_of_ibv_xrc_domain_handle'/>
    <var-decl name='size_of_struct_ibv_xrc_domain' type-id='type-id-45' mangled-name='size_of_struct_ibv_xrc_domain' visibility='default' elf-symbol-id='size_of_struct_ibv_xrc_domain'/>
    <var-decl name='offset_of_ibv_xrc_domain_xrcd' type-id='type-id-29' mangled-name='offset_of_ibv_xrc_domain_xrcd' visibility='default' elf-symbol-id='offset_of_ibv_xrc_domain_xrcd'/>
    <var-decl name='size_of_ibv_xrc_domain_xrcd' type-id='type-id-119' mangled-name='size_of_ibv_xrc_domain_xrcd' visibility='default' elf-symbol-id='size_of_ibv_xrc_domain_xrcd'/>
    <var-decl name='offset_of_ibv_srq_xrc_cq' type-id='type-id-83' mangled-name='offset_of_ibv_srq_xrc_cq' visibility='default' elf-symbol-id='offset_of_ibv_srq_xrc_cq'/>
    <var-decl name='offset_of_ibv_srq_xrc_domain' type-id='type-id-73' mangled-name='offset_of_ibv_srq_xrc_domain' visibility='default' elf-symbol-id='offset_of_ibv_srq_xrc_domain'/>
    <var-decl name='offset_of_ibv_srq_xrc_srq_num' type-id='type-id-65' mangled-name='offset_of_ibv_srq_xrc_srq_num' visibility='default' elf-symbol-id='offset_of_ibv_srq_xrc_srq_num'/>
    <var-decl name='size_of_ibv_srq_xrc_cq' type-id='type-id-119' mangled-name='size_of_ibv_srq_xrc_cq' visibility='default' elf-symbol-id='size_of_ibv_srq_xrc_cq'/>
    <var-decl name='size_of_ibv_srq_xrc_domain' type-id='type-id-119' mangled-name='size_of_ibv_srq_xrc_domain' visibility='default' elf-symbol-id='size_of_ibv_srq_xrc_domain'/>
    <var-decl name='size_of_ibv_srq_xrc_srq_num' type-id='type-id-85' mangled-name='size_of_ibv_srq_xrc_srq_num' visibility='default' elf-symbol-id='size_of_ibv_srq_xrc_srq_num'/>
    <var-decl name='offset_of_ibv_qp_xrc_domain' type-id='type-id-109' mangled-name='offset_of_ibv_qp_xrc_domain' visibility='default' elf-symbol-id='offset_of_ibv_qp_xrc_domain'/>
    <var-decl name='size_of_ibv_qp_xrc_domain' type-id='type-id-119' mangled-name='size_of_ibv_qp_xrc_domain' visibility='default' elf-symbol-id='size_of_ibv_qp_xrc_domain'/>
    <var-decl name='offset_of_ibv_qp_init_attr_qp_context' type-id='type-id-31' mangled-name='offset_of_ibv_qp_init_attr_qp_context' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_qp_context'/>
    <var-decl name='offset_of_ibv_qp_init_attr_send_cq' type-id='type-id-121' mangled-name='offset_of_ibv_qp_init_attr_send_cq' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_send_cq'/>
    <var-decl name='size_of_ibv_qp_init_attr_qp_context' type-id='type-id-119' mangled-name='size_of_ibv_qp_init_attr_qp_context' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_qp_context'/>
    <var-decl name='size_of_ibv_qp_init_attr_send_cq' type-id='type-id-119' mangled-name='size_of_ibv_qp_init_attr_send_cq' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_send_cq'/>
    <var-decl name='size_of_struct_ibv_qp_init_attr' type-id='type-id-107' mangled-name='size_of_struct_ibv_qp_init_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_qp_init_attr'/>
    <var-decl name='offset_of_ibv_qp_init_attr_cap' type-id='type-id-65' mangled-name='offset_of_ibv_qp_init_attr_cap' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_cap'/>
    <var-decl name='offset_of_ibv_qp_init_attr_recv_cq' type-id='type-id-29' mangled-name='offset_of_ibv_qp_init_attr_recv_cq' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_recv_cq'/>
    <var-decl name='offset_of_ibv_qp_init_attr_srq' type-id='type-id-47' mangled-name='offset_of_ibv_qp_init_attr_srq' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_srq'/>
    <var-decl name='size_of_ibv_qp_init_attr_cap' type-id='type-id-37' mangled-name='size_of_ibv_qp_init_attr_cap' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_cap'/>
    <var-decl name='size_of_ibv_qp_init_attr_recv_cq' type-id='type-id-119' mangled-name='size_of_ibv_qp_init_attr_recv_cq' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_recv_cq'/>
    <var-decl name='size_of_ibv_qp_init_attr_srq' type-id='type-id-119' mangled-name='size_of_ibv_qp_init_attr_srq' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_srq'/>
    <var-decl name='offset_of_ibv_qp_init_attr_qp_type' type-id='type-id-87' mangled-name='offset_of_ibv_qp_init_attr_qp_type' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_qp_type'/>
    <var-decl name='offset_of_ibv_qp_init_attr_sq_sig_all' type-id='type-id-95' mangled-name='offset_of_ibv_qp_init_attr_sq_sig_all' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_sq_sig_all'/>
    <var-decl name='size_of_ibv_qp_init_attr_qp_type' type-id='type-id-85' mangled-name='size_of_ibv_qp_init_attr_qp_type' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_qp_type'/>
    <var-decl name='size_of_ibv_qp_init_attr_sq_sig_all' type-id='type-id-85' mangled-name='size_of_ibv_qp_init_attr_sq_sig_all' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_sq_sig_all'/>
    <var-decl name='offset_of_ibv_qp_init_attr_xrc_domain' type-id='type-id-103' mangled-name='offset_of_ibv_qp_init_attr_xrc_domain' visibility='default' elf-symbol-id='offset_of_ibv_qp_init_attr_xrc_domain'/>
    <var-decl name='size_of_ibv_qp_init_attr_xrc_domain' type-id='type-id-119' mangled-name='size_of_ibv_qp_init_attr_xrc_domain' visibility='default' elf-symbol-id='size_of_ibv_qp_init_attr_xrc_domain'/>
    <var-decl name='offset_of_ibv_send_wr_next' type-id='type-id-121' mangled-name='offset_of_ibv_send_wr_next' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_next'/>
    <var-decl name='offset_of_ibv_send_wr_wr_id' type-id='type-id-31' mangled-name='offset_of_ibv_send_wr_wr_id' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_wr_id'/>
    <var-decl name='size_of_ibv_send_wr_next' type-id='type-id-119' mangled-name='size_of_ibv_send_wr_next' visibility='default' elf-symbol-id='size_of_ibv_send_wr_next'/>
    <var-decl name='size_of_ibv_send_wr_wr_id' type-id='type-id-119' mangled-name='size_of_ibv_send_wr_wr_id' visibility='default' elf-symbol-id='size_of_ibv_send_wr_wr_id'/>
    <var-decl name='size_of_struct_ibv_send_wr' type-id='type-id-11' mangled-name='size_of_struct_ibv_send_wr' visibility='default' elf-symbol-id='size_of_struct_ibv_send_wr'/>
    <var-decl name='offset_of_ibv_send_wr_num_sge' type-id='type-id-47' mangled-name='offset_of_ibv_send_wr_num_sge' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_num_sge'/>
    <var-decl name='offset_of_ibv_send_wr_opcode' type-id='type-id-55' mangled-name='offset_of_ibv_send_wr_opcode' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_opcode'/>
    <var-decl name='offset_of_ibv_send_wr_sg_list' type-id='type-id-29' mangled-name='offset_of_ibv_send_wr_sg_list' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_sg_list'/>
    <var-decl name='size_of_ibv_send_wr_num_sge' type-id='type-id-85' mangled-name='size_of_ibv_send_wr_num_sge' visibility='default' elf-symbol-id='size_of_ibv_send_wr_num_sge'/>
    <var-decl name='size_of_ibv_send_wr_opcode' type-id='type-id-85' mangled-name='size_of_ibv_send_wr_opcode' visibility='default' elf-symbol-id='size_of_ibv_send_wr_opcode'/>
    <var-decl name='size_of_ibv_send_wr_sg_list' type-id='type-id-119' mangled-name='size_of_ibv_send_wr_sg_list' visibility='default' elf-symbol-id='size_of_ibv_send_wr_sg_list'/>
    <var-decl name='offset_of_ibv_send_wr_imm_data' type-id='type-id-67' mangled-name='offset_of_ibv_send_wr_imm_data' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_imm_data'/>
    <var-decl name='offset_of_ibv_send_wr_invalidate_rkey' type-id='type-id-67' mangled-name='offset_of_ibv_send_wr_invalidate_rkey' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_invalidate_rkey'/>
    <var-decl name='offset_of_ibv_send_wr_send_flags' type-id='type-id-65' mangled-name='offset_of_ibv_send_wr_send_flags' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_send_flags'/>
    <var-decl name='size_of_ibv_send_wr_imm_data' type-id='type-id-85' mangled-name='size_of_ibv_send_wr_imm_data' visibility='default' elf-symbol-id='size_of_ibv_send_wr_imm_data'/>
    <var-decl name='size_of_ibv_send_wr_invalidate_rkey' type-id='type-id-85' mangled-name='size_of_ibv_send_wr_invalidate_rkey' visibility='default' elf-symbol-id='size_of_ibv_send_wr_invalidate_rkey'/>
    <var-decl name='size_of_ibv_send_wr_send_flags' type-id='type-id-85' mangled-name='size_of_ibv_send_wr_send_flags' visibility='default' elf-symbol-id='size_of_ibv_send_wr_send_flags'/>
    <var-decl name='offset_of_ibv_send_wr_qp_type' type-id='type-id-109' mangled-name='offset_of_ibv_send_wr_qp_type' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_qp_type'/>
    <var-decl name='offset_of_ibv_send_wr_wr' type-id='type-id-73' mangled-name='offset_of_ibv_send_wr_wr' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_wr'/>
    <var-decl name='offset_of_ibv_send_wr_xrc_remote_srq_num' type-id='type-id-109' mangled-name='offset_of_ibv_send_wr_xrc_remote_srq_num' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_xrc_remote_srq_num'/>
    <var-decl name='size_of_ibv_send_wr_qp_type' type-id='type-id-85' mangled-name='size_of_ibv_send_wr_qp_type' visibility='default' elf-symbol-id='size_of_ibv_send_wr_qp_type'/>
    <var-decl name='size_of_ibv_send_wr_wr' type-id='type-id-63' mangled-name='size_of_ibv_send_wr_wr' visibility='default' elf-symbol-id='size_of_ibv_send_wr_wr'/>
    <var-decl name='size_of_ibv_send_wr_xrc_remote_srq_num' type-id='type-id-85' mangled-name='size_of_ibv_send_wr_xrc_remote_srq_num' visibility='default' elf-symbol-id='size_of_ibv_send_wr_xrc_remote_srq_num'/>
    <var-decl name='offset_of_ibv_send_wr_bind_mw' type-id='type-id-113' mangled-name='offset_of_ibv_send_wr_bind_mw' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_bind_mw'/>
    <var-decl name='offset_of_ibv_send_wr_tso' type-id='type-id-113' mangled-name='offset_of_ibv_send_wr_tso' visibility='default' elf-symbol-id='offset_of_ibv_send_wr_tso'/>
    <var-decl name='size_of_ibv_send_wr_bind_mw' type-id='type-id-81' mangled-name='size_of_ibv_send_wr_bind_mw' visibility='default' elf-symbol-id='size_of_ibv_send_wr_bind_mw'/>
    <var-decl name='size_of_ibv_send_wr_tso' type-id='type-id-27' mangled-name='size_of_ibv_send_wr_tso' visibility='default' elf-symbol-id='size_of_ibv_send_wr_tso'/>
    <var-decl name='offset_of_ibv_async_event_element_cq' type-id='type-id-31' mangled-name='offset_of_ibv_async_event_element_cq' visibility='default' elf-symbol-id='offset_of_ibv_async_event_element_cq'/>
    <var-decl name='offset_of_ibv_async_event_event_type' type-id='type-id-121' mangled-name='offset_of_ibv_async_event_event_type' visibility='default' elf-symbol-id='offset_of_ibv_async_event_event_type'/>
    <var-decl name='size_of_ibv_async_event_element_cq' type-id='type-id-119' mangled-name='size_of_ibv_async_event_element_cq' visibility='default' elf-symbol-id='size_of_ibv_async_event_element_cq'/>
    <var-decl name='size_of_ibv_async_event_event_type' type-id='type-id-85' mangled-name='size_of_ibv_async_event_event_type' visibility='default' elf-symbol-id='size_of_ibv_async_event_event_type'/>
    <var-decl name='size_of_struct_ibv_async_event' type-id='type-id-27' mangled-name='size_of_struct_ibv_async_event' visibility='default' elf-symbol-id='size_of_struct_ibv_async_event'/>
    <var-decl name='offset_of_ibv_async_event_element_qp' type-id='type-id-31' mangled-name='offset_of_ibv_async_event_element_qp' visibility='default' elf-symbol-id='offset_of_ibv_async_event_element_qp'/>
    <var-decl name='offset_of_ibv_async_event_element_srq' type-id='type-id-31' mangled-name='offset_of_ibv_async_event_element_srq' visibility='default' elf-symbol-id='offset_of_ibv_async_event_element_srq'/>
    <var-decl name='size_of_ibv_async_event_element_qp' type-id='type-id-119' mangled-name='size_of_ibv_async_event_element_qp' visibility='default' elf-symbol-id='size_of_ibv_async_event_element_qp'/>
    <var-decl name='size_of_ibv_async_event_element_srq' type-id='type-id-119' mangled-name='size_of_ibv_async_event_element_srq' visibility='default' elf-symbol-id='size_of_ibv_async_event_element_srq'/>
    <var-decl name='offset_of_ibv_async_event_element_port_num' type-id='type-id-31' mangled-name='offset_of_ibv_async_event_element_port_num' visibility='default' elf-symbol-id='offset_of_ibv_async_event_element_port_num'/>
    <var-decl name='offset_of_ibv_async_event_element_wq' type-id='type-id-31' mangled-name='offset_of_ibv_async_event_element_wq' visibility='default' elf-symbol-id='offset_of_ibv_async_event_element_wq'/>
    <var-decl name='size_of_ibv_async_event_element_port_num' type-id='type-id-85' mangled-name='size_of_ibv_async_event_element_port_num' visibility='default' elf-symbol-id='size_of_ibv_async_event_element_port_num'/>
    <var-decl name='size_of_ibv_async_event_element_wq' type-id='type-id-119' mangled-name='size_of_ibv_async_event_element_wq' visibility='default' elf-symbol-id='size_of_ibv_async_event_element_wq'/>
    <var-decl name='offset_of_ibv_async_event_element_xrc_qp_num' type-id='type-id-31' mangled-name='offset_of_ibv_async_event_element_xrc_qp_num' visibility='default' elf-symbol-id='offset_of_ibv_async_event_element_xrc_qp_num'/>
    <var-decl name='size_of_ibv_async_event_element_xrc_qp_num' type-id='type-id-85' mangled-name='size_of_ibv_async_event_element_xrc_qp_num' visibility='default' elf-symbol-id='size_of_ibv_async_event_element_xrc_qp_num'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_qp_context' type-id='type-id-31' mangled-name='offset_of_ibv_exp_qp_init_attr_qp_context' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_qp_context'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_qp_context' type-id='type-id-119' mangled-name='size_of_ibv_exp_qp_init_attr_qp_context' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_qp_context'/>
    <var-decl name='size_of_struct_ibv_exp_qp_init_attr' type-id='type-id-21' mangled-name='size_of_struct_ibv_exp_qp_init_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_qp_init_attr'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_recv_cq' type-id='type-id-29' mangled-name='offset_of_ibv_exp_qp_init_attr_recv_cq' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_recv_cq'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_send_cq' type-id='type-id-121' mangled-name='offset_of_ibv_exp_qp_init_attr_send_cq' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_send_cq'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_recv_cq' type-id='type-id-119' mangled-name='size_of_ibv_exp_qp_init_attr_recv_cq' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_recv_cq'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_send_cq' type-id='type-id-119' mangled-name='size_of_ibv_exp_qp_init_attr_send_cq' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_send_cq'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_cap' type-id='type-id-65' mangled-name='offset_of_ibv_exp_qp_init_attr_cap' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_cap'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_srq' type-id='type-id-47' mangled-name='offset_of_ibv_exp_qp_init_attr_srq' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_srq'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_cap' type-id='type-id-37' mangled-name='size_of_ibv_exp_qp_init_attr_cap' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_cap'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_srq' type-id='type-id-119' mangled-name='size_of_ibv_exp_qp_init_attr_srq' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_srq'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_qp_type' type-id='type-id-87' mangled-name='offset_of_ibv_exp_qp_init_attr_qp_type' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_qp_type'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_sq_sig_all' type-id='type-id-95' mangled-name='offset_of_ibv_exp_qp_init_attr_sq_sig_all' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_sq_sig_all'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_qp_type' type-id='type-id-85' mangled-name='size_of_ibv_exp_qp_init_attr_qp_type' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_qp_type'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_sq_sig_all' type-id='type-id-85' mangled-name='size_of_ibv_exp_qp_init_attr_sq_sig_all' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_sq_sig_all'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_comp_mask' type-id='type-id-101' mangled-name='offset_of_ibv_exp_qp_init_attr_comp_mask' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_comp_mask'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_pd' type-id='type-id-103' mangled-name='offset_of_ibv_exp_qp_init_attr_pd' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_pd'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_comp_mask' type-id='type-id-85' mangled-name='size_of_ibv_exp_qp_init_attr_comp_mask' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_comp_mask'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_pd' type-id='type-id-119' mangled-name='size_of_ibv_exp_qp_init_attr_pd' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_pd'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_exp_create_flags' type-id='type-id-113' mangled-name='offset_of_ibv_exp_qp_init_attr_exp_create_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_exp_create_flags'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_xrcd' type-id='type-id-109' mangled-name='offset_of_ibv_exp_qp_init_attr_xrcd' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_xrcd'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_exp_create_flags' type-id='type-id-85' mangled-name='size_of_ibv_exp_qp_init_attr_exp_create_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_exp_create_flags'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_xrcd' type-id='type-id-119' mangled-name='size_of_ibv_exp_qp_init_attr_xrcd' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_xrcd'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_max_atomic_arg' type-id='type-id-9' mangled-name='offset_of_ibv_exp_qp_init_attr_max_atomic_arg' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_max_atomic_arg'/>
    <var-decl name='offset_of_ibv_exp_qp_init_attr_max_inl_recv' type-id='type-id-115' mangled-name='offset_of_ibv_exp_qp_init_attr_max_inl_recv' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_init_attr_max_inl_recv'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_max_atomic_arg' type-id='type-id-85' mangled-name='size_of_ibv_exp_qp_init_attr_max_atomic_arg' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_max_atomic_arg'/>
    <var-decl name='size_of_ibv_exp_qp_init_attr_max_inl_recv' type-id='type-id-85' mangled-name='size_of_ibv_exp_qp_init_attr_max_inl_recv' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_init_attr_max_inl_recv'/>
    <var-decl name='offset_of_ibv_exp_device_attr_exp_atomic_cap' type-id='type-id-23' mangled-name='offset_of_ibv_exp_device_attr_exp_atomic_cap' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_exp_atomic_cap'/>
    <var-decl name='size_of_ibv_exp_device_attr_exp_atomic_cap' type-id='type-id-85' mangled-name='size_of_ibv_exp_device_attr_exp_atomic_cap' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_exp_atomic_cap'/>
    <var-decl name='size_of_struct_ibv_exp_device_attr' type-id='type-id-99' mangled-name='size_of_struct_ibv_exp_device_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_device_attr'/>
    <var-decl name='offset_of_ibv_exp_device_attr_comp_mask' type-id='type-id-43' mangled-name='offset_of_ibv_exp_device_attr_comp_mask' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_comp_mask'/>
    <var-decl name='offset_of_ibv_exp_device_attr_phys_port_cnt' type-id='type-id-41' mangled-name='offset_of_ibv_exp_device_attr_phys_port_cnt' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_phys_port_cnt'/>
    <var-decl name='size_of_ibv_exp_device_attr_comp_mask' type-id='type-id-85' mangled-name='size_of_ibv_exp_device_attr_comp_mask' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_comp_mask'/>
    <var-decl name='size_of_ibv_exp_device_attr_phys_port_cnt' type-id='type-id-31' mangled-name='size_of_ibv_exp_device_attr_phys_port_cnt' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_phys_port_cnt'/>
    <var-decl name='offset_of_ibv_exp_device_attr_exp_device_cap_flags' type-id='type-id-53' mangled-name='offset_of_ibv_exp_device_attr_exp_device_cap_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_exp_device_cap_flags'/>
    <var-decl name='offset_of_ibv_exp_device_attr_max_device_ctx' type-id='type-id-75' mangled-name='offset_of_ibv_exp_device_attr_max_device_ctx' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_max_device_ctx'/>
    <var-decl name='size_of_ibv_exp_device_attr_exp_device_cap_flags' type-id='type-id-119' mangled-name='size_of_ibv_exp_device_attr_exp_device_cap_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_exp_device_cap_flags'/>
    <var-decl name='size_of_ibv_exp_device_attr_max_device_ctx' type-id='type-id-85' mangled-name='size_of_ibv_exp_device_attr_max_device_ctx' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_max_device_ctx'/>
    <var-decl name='offset_of_ibv_exp_device_attr_comp_mask_2' type-id='type-id-93' mangled-name='offset_of_ibv_exp_device_attr_comp_mask_2' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_comp_mask_2'/>
    <var-decl name='size_of_ibv_exp_device_attr_comp_mask_2' type-id='type-id-119' mangled-name='size_of_ibv_exp_device_attr_comp_mask_2' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_comp_mask_2'/>
    <var-decl name='offset_of_ibv_exp_port_attr_comp_mask' type-id='type-id-83' mangled-name='offset_of_ibv_exp_port_attr_comp_mask' visibility='default' elf-symbol-id='offset_of_ibv_exp_port_attr_comp_mask'/>
    <var-decl name='offset_of_ibv_exp_port_attr_link_layer' type-id='type-id-79' mangled-name='offset_of_ibv_exp_port_attr_link_layer' visibility='default' elf-symbol-id='offset_of_ibv_exp_port_attr_link_layer'/>
    <var-decl name='offset_of_ibv_exp_port_attr_mask1' type-id='type-id-87' mangled-name='offset_of_ibv_exp_port_attr_mask1' visibility='default' elf-symbol-id='offset_of_ibv_exp_port_attr_mask1'/>
    <var-decl name='size_of_ibv_exp_port_attr_comp_mask' type-id='type-id-85' mangled-name='size_of_ibv_exp_port_attr_comp_mask' visibility='default' elf-symbol-id='size_of_ibv_exp_port_attr_comp_mask'/>
    <var-decl name='size_of_ibv_exp_port_attr_link_layer' type-id='type-id-31' mangled-name='size_of_ibv_exp_port_attr_link_layer' visibility='default' elf-symbol-id='size_of_ibv_exp_port_attr_link_layer'/>
    <var-decl name='size_of_ibv_exp_port_attr_mask1' type-id='type-id-85' mangled-name='size_of_ibv_exp_port_attr_mask1' visibility='default' elf-symbol-id='size_of_ibv_exp_port_attr_mask1'/>
    <var-decl name='offset_of_ibv_exp_gid_attr_gid' type-id='type-id-121' mangled-name='offset_of_ibv_exp_gid_attr_gid' visibility='default' elf-symbol-id='offset_of_ibv_exp_gid_attr_gid'/>
    <var-decl name='offset_of_ibv_exp_gid_attr_type' type-id='type-id-97' mangled-name='offset_of_ibv_exp_gid_attr_type' visibility='default' elf-symbol-id='offset_of_ibv_exp_gid_attr_type'/>
    <var-decl name='size_of_ibv_exp_gid_attr_gid' type-id='type-id-27' mangled-name='size_of_ibv_exp_gid_attr_gid' visibility='default' elf-symbol-id='size_of_ibv_exp_gid_attr_gid'/>
    <var-decl name='size_of_ibv_exp_gid_attr_type' type-id='type-id-85' mangled-name='size_of_ibv_exp_gid_attr_type' visibility='default' elf-symbol-id='size_of_ibv_exp_gid_attr_type'/>
    <var-decl name='size_of_struct_ibv_exp_gid_attr' type-id='type-id-45' mangled-name='size_of_struct_ibv_exp_gid_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_gid_attr'/>
    <var-decl name='offset_of_ibv_exp_qp_attr_alt_timeout' type-id='type-id-15' mangled-name='offset_of_ibv_exp_qp_attr_alt_timeout' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_attr_alt_timeout'/>
    <var-decl name='offset_of_ibv_exp_qp_attr_comp_mask' type-id='type-id-19' mangled-name='offset_of_ibv_exp_qp_attr_comp_mask' visibility='default' elf-symbol-id='offset_of_ibv_exp_qp_attr_comp_mask'/>
    <var-decl name='size_of_ibv_exp_qp_attr_alt_timeout' type-id='type-id-31' mangled-name='size_of_ibv_exp_qp_attr_alt_timeout' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_attr_alt_timeout'/>
    <var-decl name='size_of_ibv_exp_qp_attr_comp_mask' type-id='type-id-85' mangled-name='size_of_ibv_exp_qp_attr_comp_mask' visibility='default' elf-symbol-id='size_of_ibv_exp_qp_attr_comp_mask'/>
    <var-decl name='size_of_struct_ibv_exp_qp_attr' type-id='type-id-25' mangled-name='size_of_struct_ibv_exp_qp_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_qp_attr'/>
    <var-decl name='offset_of_ibv_exp_reg_mr_in_comp_mask' type-id='type-id-65' mangled-name='offset_of_ibv_exp_reg_mr_in_comp_mask' visibility='default' elf-symbol-id='offset_of_ibv_exp_reg_mr_in_comp_mask'/>
    <var-decl name='offset_of_ibv_exp_reg_mr_in_exp_access' type-id='type-id-47' mangled-name='offset_of_ibv_exp_reg_mr_in_exp_access' visibility='default' elf-symbol-id='offset_of_ibv_exp_reg_mr_in_exp_access'/>
    <var-decl name='size_of_ibv_exp_reg_mr_in_comp_mask' type-id='type-id-85' mangled-name='size_of_ibv_exp_reg_mr_in_comp_mask' visibility='default' elf-symbol-id='size_of_ibv_exp_reg_mr_in_comp_mask'/>
    <var-decl name='size_of_ibv_exp_reg_mr_in_exp_access' type-id='type-id-119' mangled-name='size_of_ibv_exp_reg_mr_in_exp_access' visibility='default' elf-symbol-id='size_of_ibv_exp_reg_mr_in_exp_access'/>
    <var-decl name='size_of_struct_ibv_exp_reg_mr_in' type-id='type-id-81' mangled-name='size_of_struct_ibv_exp_reg_mr_in' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_reg_mr_in'/>
    <var-decl name='offset_of_ibv_exp_reg_mr_in_create_flags' type-id='type-id-67' mangled-name='offset_of_ibv_exp_reg_mr_in_create_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_reg_mr_in_create_flags'/>
    <var-decl name='size_of_ibv_exp_reg_mr_in_create_flags' type-id='type-id-85' mangled-name='size_of_ibv_exp_reg_mr_in_create_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_reg_mr_in_create_flags'/>
    <var-decl name='offset_of_ibv_exp_cq_init_attr_flags' type-id='type-id-97' mangled-name='offset_of_ibv_exp_cq_init_attr_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_cq_init_attr_flags'/>
    <var-decl name='size_of_ibv_exp_cq_init_attr_flags' type-id='type-id-85' mangled-name='size_of_ibv_exp_cq_init_attr_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_cq_init_attr_flags'/>
    <var-decl name='size_of_struct_ibv_exp_cq_init_attr' type-id='type-id-45' mangled-name='size_of_struct_ibv_exp_cq_init_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_cq_init_attr'/>
    <var-decl name='offset_of_ibv_exp_cq_attr_cq_cap_flags' type-id='type-id-121' mangled-name='offset_of_ibv_exp_cq_attr_cq_cap_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_cq_attr_cq_cap_flags'/>
    <var-decl name='offset_of_ibv_exp_cq_attr_moderation' type-id='type-id-97' mangled-name='offset_of_ibv_exp_cq_attr_moderation' visibility='default' elf-symbol-id='offset_of_ibv_exp_cq_attr_moderation'/>
    <var-decl name='size_of_ibv_exp_cq_attr_cq_cap_flags' type-id='type-id-85' mangled-name='size_of_ibv_exp_cq_attr_cq_cap_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_cq_attr_cq_cap_flags'/>
    <var-decl name='size_of_ibv_exp_cq_attr_moderation' type-id='type-id-85' mangled-name='size_of_ibv_exp_cq_attr_moderation' visibility='default' elf-symbol-id='size_of_ibv_exp_cq_attr_moderation'/>
    <var-decl name='size_of_struct_ibv_exp_cq_attr' type-id='type-id-13' mangled-name='size_of_struct_ibv_exp_cq_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_cq_attr'/>
    <var-decl name='offset_of_ibv_exp_send_wr_ex' type-id='type-id-67' mangled-name='offset_of_ibv_exp_send_wr_ex' visibility='default' elf-symbol-id='offset_of_ibv_exp_send_wr_ex'/>
    <var-decl name='offset_of_ibv_exp_send_wr_exp_opcode' type-id='type-id-55' mangled-name='offset_of_ibv_exp_send_wr_exp_opcode' visibility='default' elf-symbol-id='offset_of_ibv_exp_send_wr_exp_opcode'/>
    <var-decl name='size_of_ibv_exp_send_wr_ex' type-id='type-id-85' mangled-name='size_of_ibv_exp_send_wr_ex' visibility='default' elf-symbol-id='size_of_ibv_exp_send_wr_ex'/>
    <var-decl name='size_of_ibv_exp_send_wr_exp_opcode' type-id='type-id-85' mangled-name='size_of_ibv_exp_send_wr_exp_opcode' visibility='default' elf-symbol-id='size_of_ibv_exp_send_wr_exp_opcode'/>
    <var-decl name='size_of_struct_ibv_exp_send_wr' type-id='type-id-51' mangled-name='size_of_struct_ibv_exp_send_wr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_send_wr'/>
    <var-decl name='offset_of_ibv_exp_send_wr_wr' type-id='type-id-73' mangled-name='offset_of_ibv_exp_send_wr_wr' visibility='default' elf-symbol-id='offset_of_ibv_exp_send_wr_wr'/>
    <var-decl name='offset_of_ibv_exp_send_wr_xrc_remote_srq_num' type-id='type-id-109' mangled-name='offset_of_ibv_exp_send_wr_xrc_remote_srq_num' visibility='default' elf-symbol-id='offset_of_ibv_exp_send_wr_xrc_remote_srq_num'/>
    <var-decl name='size_of_ibv_exp_send_wr_wr' type-id='type-id-63' mangled-name='size_of_ibv_exp_send_wr_wr' visibility='default' elf-symbol-id='size_of_ibv_exp_send_wr_wr'/>
    <var-decl name='size_of_ibv_exp_send_wr_xrc_remote_srq_num' type-id='type-id-85' mangled-name='size_of_ibv_exp_send_wr_xrc_remote_srq_num' visibility='default' elf-symbol-id='size_of_ibv_exp_send_wr_xrc_remote_srq_num'/>
    <var-decl name='offset_of_ibv_exp_send_wr_comp_mask' type-id='type-id-35' mangled-name='offset_of_ibv_exp_send_wr_comp_mask' visibility='default' elf-symbol-id='offset_of_ibv_exp_send_wr_comp_mask'/>
    <var-decl name='offset_of_ibv_exp_send_wr_exp_send_flags' type-id='type-id-33' mangled-name='offset_of_ibv_exp_send_wr_exp_send_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_send_wr_exp_send_flags'/>
    <var-decl name='size_of_ibv_exp_send_wr_comp_mask' type-id='type-id-85' mangled-name='size_of_ibv_exp_send_wr_comp_mask' visibility='default' elf-symbol-id='size_of_ibv_exp_send_wr_comp_mask'/>
    <var-decl name='size_of_ibv_exp_send_wr_exp_send_flags' type-id='type-id-119' mangled-name='size_of_ibv_exp_send_wr_exp_send_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_send_wr_exp_send_flags'/>
    <var-decl name='offset_of_ibv_exp_wc_dlid_path_bits' type-id='type-id-77' mangled-name='offset_of_ibv_exp_wc_dlid_path_bits' visibility='default' elf-symbol-id='offset_of_ibv_exp_wc_dlid_path_bits'/>
    <var-decl name='offset_of_ibv_exp_wc_exp_wc_flags' type-id='type-id-113' mangled-name='offset_of_ibv_exp_wc_exp_wc_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_wc_exp_wc_flags'/>
    <var-decl name='size_of_ibv_exp_wc_dlid_path_bits' type-id='type-id-31' mangled-name='size_of_ibv_exp_wc_dlid_path_bits' visibility='default' elf-symbol-id='size_of_ibv_exp_wc_dlid_path_bits'/>
    <var-decl name='size_of_ibv_exp_wc_exp_wc_flags' type-id='type-id-119' mangled-name='size_of_ibv_exp_wc_exp_wc_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_wc_exp_wc_flags'/>
    <var-decl name='size_of_struct_ibv_exp_wc' type-id='type-id-7' mangled-name='size_of_struct_ibv_exp_wc' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_wc'/>
    <var-decl name='offset_of_ibv_exp_flow_attr_flags' type-id='type-id-17' mangled-name='offset_of_ibv_exp_flow_attr_flags' visibility='default' elf-symbol-id='offset_of_ibv_exp_flow_attr_flags'/>
    <var-decl name='size_of_ibv_exp_flow_attr_flags' type-id='type-id-85' mangled-name='size_of_ibv_exp_flow_attr_flags' visibility='default' elf-symbol-id='size_of_ibv_exp_flow_attr_flags'/>
    <var-decl name='size_of_struct_ibv_exp_flow_attr' type-id='type-id-45' mangled-name='size_of_struct_ibv_exp_flow_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_attr'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_eth' type-id='type-id-71' mangled-name='size_of_struct_ibv_exp_flow_spec_eth' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_eth'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_ipv4' type-id='type-id-45' mangled-name='size_of_struct_ibv_exp_flow_spec_ipv4' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_ipv4'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_ipv4_ext' type-id='type-id-63' mangled-name='size_of_struct_ibv_exp_flow_spec_ipv4_ext' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_ipv4_ext'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_ipv6' type-id='type-id-107' mangled-name='size_of_struct_ibv_exp_flow_spec_ipv6' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_ipv6'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_ipv6_ext' type-id='type-id-117' mangled-name='size_of_struct_ibv_exp_flow_spec_ipv6_ext' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_ipv6_ext'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_tcp_udp' type-id='type-id-27' mangled-name='size_of_struct_ibv_exp_flow_spec_tcp_udp' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_tcp_udp'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_tunnel' type-id='type-id-27' mangled-name='size_of_struct_ibv_exp_flow_spec_tunnel' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_tunnel'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_action_drop' type-id='type-id-119' mangled-name='size_of_struct_ibv_exp_flow_spec_action_drop' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_action_drop'/>
    <var-decl name='size_of_struct_ibv_exp_flow_spec_action_tag' type-id='type-id-13' mangled-name='size_of_struct_ibv_exp_flow_spec_action_tag' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_flow_spec_action_tag'/>
    <var-decl name='offset_of_ibv_exp_device_attr_ext_atom' type-id='type-id-59' mangled-name='offset_of_ibv_exp_device_attr_ext_atom' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_ext_atom'/>
    <var-decl name='offset_of_ibv_exp_device_attr_hca_core_clock' type-id='type-id-49' mangled-name='offset_of_ibv_exp_device_attr_hca_core_clock' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_hca_core_clock'/>
    <var-decl name='size_of_ibv_exp_device_attr_ext_atom' type-id='type-id-27' mangled-name='size_of_ibv_exp_device_attr_ext_atom' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_ext_atom'/>
    <var-decl name='size_of_ibv_exp_device_attr_hca_core_clock' type-id='type-id-119' mangled-name='size_of_ibv_exp_device_attr_hca_core_clock' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_hca_core_clock'/>
    <var-decl name='offset_of_ibv_exp_device_attr_max_dm_size' type-id='type-id-89' mangled-name='offset_of_ibv_exp_device_attr_max_dm_size' visibility='default' elf-symbol-id='offset_of_ibv_exp_device_attr_max_dm_size'/>
    <var-decl name='offset_of_ibv_exp_reg_mr_in_dm' type-id='type-id-73' mangled-name='offset_of_ibv_exp_reg_mr_in_dm' visibility='default' elf-symbol-id='offset_of_ibv_exp_reg_mr_in_dm'/>
    <var-decl name='offset_of_ibv_exp_wc_timestamp' type-id='type-id-83' mangled-name='offset_of_ibv_exp_wc_timestamp' visibility='default' elf-symbol-id='offset_of_ibv_exp_wc_timestamp'/>
    <var-decl name='size_of_ibv_exp_device_attr_max_dm_size' type-id='type-id-119' mangled-name='size_of_ibv_exp_device_attr_max_dm_size' visibility='default' elf-symbol-id='size_of_ibv_exp_device_attr_max_dm_size'/>
    <var-decl name='size_of_ibv_exp_reg_mr_in_dm' type-id='type-id-119' mangled-name='size_of_ibv_exp_reg_mr_in_dm' visibility='default' elf-symbol-id='size_of_ibv_exp_reg_mr_in_dm'/>
    <var-decl name='size_of_ibv_exp_wc_timestamp' type-id='type-id-119' mangled-name='size_of_ibv_exp_wc_timestamp' visibility='default' elf-symbol-id='size_of_ibv_exp_wc_timestamp'/>
    <var-decl name='offset_of_ibv_exp_send_wr_ext_op_masked_atomics' type-id='type-id-39' mangled-name='offset_of_ibv_exp_send_wr_ext_op_masked_atomics' visibility='default' elf-symbol-id='offset_of_ibv_exp_send_wr_ext_op_masked_atomics'/>
    <var-decl name='size_of_ibv_exp_send_wr_ext_op_masked_atomics' type-id='type-id-91' mangled-name='size_of_ibv_exp_send_wr_ext_op_masked_atomics' visibility='default' elf-symbol-id='size_of_ibv_exp_send_wr_ext_op_masked_atomics'/>
    <var-decl name='offset_of_ibv_exp_cmp_swap_compare_val' type-id='type-id-121' mangled-name='offset_of_ibv_exp_cmp_swap_compare_val' visibility='default' elf-symbol-id='offset_of_ibv_exp_cmp_swap_compare_val'/>
    <var-decl name='offset_of_ibv_exp_cmp_swap_swap_val' type-id='type-id-29' mangled-name='offset_of_ibv_exp_cmp_swap_swap_val' visibility='default' elf-symbol-id='offset_of_ibv_exp_cmp_swap_swap_val'/>
    <var-decl name='size_of_ibv_exp_cmp_swap_compare_val' type-id='type-id-119' mangled-name='size_of_ibv_exp_cmp_swap_compare_val' visibility='default' elf-symbol-id='size_of_ibv_exp_cmp_swap_compare_val'/>
    <var-decl name='size_of_ibv_exp_cmp_swap_swap_val' type-id='type-id-119' mangled-name='size_of_ibv_exp_cmp_swap_swap_val' visibility='default' elf-symbol-id='size_of_ibv_exp_cmp_swap_swap_val'/>
    <var-decl name='size_of_struct_ibv_exp_cmp_swap' type-id='type-id-63' mangled-name='size_of_struct_ibv_exp_cmp_swap' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_cmp_swap'/>
    <var-decl name='offset_of_ibv_exp_fetch_add_field_boundary' type-id='type-id-121' mangled-name='offset_of_ibv_exp_fetch_add_field_boundary' visibility='default' elf-symbol-id='offset_of_ibv_exp_fetch_add_field_boundary'/>
    <var-decl name='size_of_ibv_exp_fetch_add_field_boundary' type-id='type-id-119' mangled-name='size_of_ibv_exp_fetch_add_field_boundary' visibility='default' elf-symbol-id='size_of_ibv_exp_fetch_add_field_boundary'/>
    <var-decl name='size_of_struct_ibv_exp_fetch_add' type-id='type-id-27' mangled-name='size_of_struct_ibv_exp_fetch_add' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_fetch_add'/>
    <var-decl name='offset_of_ibv_exp_memcpy_dm_attr_host_addr' type-id='type-id-121' mangled-name='offset_of_ibv_exp_memcpy_dm_attr_host_addr' visibility='default' elf-symbol-id='offset_of_ibv_exp_memcpy_dm_attr_host_addr'/>
    <var-decl name='size_of_ibv_exp_memcpy_dm_attr_host_addr' type-id='type-id-119' mangled-name='size_of_ibv_exp_memcpy_dm_attr_host_addr' visibility='default' elf-symbol-id='size_of_ibv_exp_memcpy_dm_attr_host_addr'/>
    <var-decl name='size_of_struct_ibv_exp_alloc_dm_attr' type-id='type-id-27' mangled-name='size_of_struct_ibv_exp_alloc_dm_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_alloc_dm_attr'/>
    <var-decl name='size_of_struct_ibv_exp_memcpy_dm_attr' type-id='type-id-71' mangled-name='size_of_struct_ibv_exp_memcpy_dm_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_memcpy_dm_attr'/>
    <var-decl name='offset_of_ibv_exp_memcpy_dm_attr_dm_offset' type-id='type-id-29' mangled-name='offset_of_ibv_exp_memcpy_dm_attr_dm_offset' visibility='default' elf-symbol-id='offset_of_ibv_exp_memcpy_dm_attr_dm_offset'/>
    <var-decl name='offset_of_ibv_exp_memcpy_dm_attr_length' type-id='type-id-47' mangled-name='offset_of_ibv_exp_memcpy_dm_attr_length' visibility='default' elf-symbol-id='offset_of_ibv_exp_memcpy_dm_attr_length'/>
    <var-decl name='size_of_ibv_exp_memcpy_dm_attr_dm_offset' type-id='type-id-119' mangled-name='size_of_ibv_exp_memcpy_dm_attr_dm_offset' visibility='default' elf-symbol-id='size_of_ibv_exp_memcpy_dm_attr_dm_offset'/>
    <var-decl name='size_of_ibv_exp_memcpy_dm_attr_length' type-id='type-id-119' mangled-name='size_of_ibv_exp_memcpy_dm_attr_length' visibility='default' elf-symbol-id='size_of_ibv_exp_memcpy_dm_attr_length'/>
    <var-decl name='offset_of_ibv_exp_values_clock_info' type-id='type-id-47' mangled-name='offset_of_ibv_exp_values_clock_info' visibility='default' elf-symbol-id='offset_of_ibv_exp_values_clock_info'/>
    <var-decl name='offset_of_ibv_exp_values_hwclock' type-id='type-id-29' mangled-name='offset_of_ibv_exp_values_hwclock' visibility='default' elf-symbol-id='offset_of_ibv_exp_values_hwclock'/>
    <var-decl name='size_of_ibv_exp_values_clock_info' type-id='type-id-81' mangled-name='size_of_ibv_exp_values_clock_info' visibility='default' elf-symbol-id='size_of_ibv_exp_values_clock_info'/>
    <var-decl name='size_of_ibv_exp_values_hwclock' type-id='type-id-119' mangled-name='size_of_ibv_exp_values_hwclock' visibility='default' elf-symbol-id='size_of_ibv_exp_values_hwclock'/>
    <var-decl name='size_of_struct_ibv_exp_values' type-id='type-id-107' mangled-name='size_of_struct_ibv_exp_values' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_values'/>
    <var-decl name='offset_of_ibv_exp_create_srq_attr_srq_type' type-id='type-id-47' mangled-name='offset_of_ibv_exp_create_srq_attr_srq_type' visibility='default' elf-symbol-id='offset_of_ibv_exp_create_srq_attr_srq_type'/>
    <var-decl name='offset_of_ibv_exp_create_srq_attr_xrcd' type-id='type-id-95' mangled-name='offset_of_ibv_exp_create_srq_attr_xrcd' visibility='default' elf-symbol-id='offset_of_ibv_exp_create_srq_attr_xrcd'/>
    <var-decl name='size_of_ibv_exp_create_srq_attr_srq_type' type-id='type-id-85' mangled-name='size_of_ibv_exp_create_srq_attr_srq_type' visibility='default' elf-symbol-id='size_of_ibv_exp_create_srq_attr_srq_type'/>
    <var-decl name='size_of_ibv_exp_create_srq_attr_xrcd' type-id='type-id-119' mangled-name='size_of_ibv_exp_create_srq_attr_xrcd' visibility='default' elf-symbol-id='size_of_ibv_exp_create_srq_attr_xrcd'/>
    <var-decl name='size_of_struct_ibv_exp_create_srq_attr' type-id='type-id-117' mangled-name='size_of_struct_ibv_exp_create_srq_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_create_srq_attr'/>
    <var-decl name='size_of_struct_ibv_exp_res_domain_init_attr' type-id='type-id-13' mangled-name='size_of_struct_ibv_exp_res_domain_init_attr' visibility='default' elf-symbol-id='size_of_struct_ibv_exp_res_domain_init_attr'/>
    <var-decl name='offset_of_ofv_send_wr_remote_srqn' type-id='type-id-109' mangled-name='offset_of_ofv_send_wr_remote_srqn' visibility='default' elf-symbol-id='offset_of_ofv_send_wr_remote_srqn'/>
    <var-decl name='size_of_ofv_send_wr_remote_srqn' type-id='type-id-85' mangled-name='size_of_ofv_send_wr_remote_srqn' visibility='default' elf-symbol-id='size_of_ofv_send_wr_remote_srqn'/>
    <var-decl name='high_half_of_OFV_QPT_XRC' type-id='type-id-31' mangled-name='high_half_of_OFV_QPT_XRC' visibility='default' elf-symbol-id='high_half_of_OFV_QPT_XRC'/>
    <var-decl name='high_half_of_OFV_XRC_QP_EVENT_FLAG' type-id='type-id-61' mangled-name='high_half_of_OFV_XRC_QP_EVENT_FLAG' visibility='default' elf-symbol-id='high_half_of_OFV_XRC_QP_EVENT_FLAG'/>
    <var-decl name='low_half_of_OFV_QPT_XRC' type-id='type-id-105' mangled-name='low_half_of_OFV_QPT_XRC' visibility='default' elf-symbol-id='low_half_of_OFV_QPT_XRC'/>
    <var-decl name='low_half_of_OFV_XRC_QP_EVENT_FLAG' type-id='type-id-31' mangled-name='low_half_of_OFV_XRC_QP_EVENT_FLAG' visibility='default' elf-symbol-id='low_half_of_OFV_XRC_QP_EVENT_FLAG'/>
    <var-decl name='high_half_of_IBV_QPT_RAW_ETH' type-id='type-id-31' mangled-name='high_half_of_IBV_QPT_RAW_ETH' visibility='default' elf-symbol-id='high_half_of_IBV_QPT_RAW_ETH'/>
    <var-decl name='high_half_of_IBV_QPT_XRC' type-id='type-id-31' mangled-name='high_half_of_IBV_QPT_XRC' visibility='default' elf-symbol-id='high_half_of_IBV_QPT_XRC'/>
    <var-decl name='high_half_of_IBV_XRC_QP_EVENT_FLAG' type-id='type-id-61' mangled-name='high_half_of_IBV_XRC_QP_EVENT_FLAG' visibility='default' elf-symbol-id='high_half_of_IBV_XRC_QP_EVENT_FLAG'/>
    <var-decl name='low_half_of_IBV_QPT_RAW_ETH' type-id='type-id-121' mangled-name='low_half_of_IBV_QPT_RAW_ETH' visibility='default' elf-symbol-id='low_half_of_IBV_QPT_RAW_ETH'/>
    <var-decl name='low_half_of_IBV_QPT_XRC' type-id='type-id-105' mangled-name='low_half_of_IBV_QPT_XRC' visibility='default' elf-symbol-id='low_half_of_IBV_QPT_XRC'/>
    <var-decl name='low_half_of_IBV_XRC_QP_EVENT_FLAG' type-id='type-id-31' mangled-name='low_half_of_IBV_XRC_QP_EVENT_FLAG' visibility='default' elf-symbol-id='low_half_of_IBV_XRC_QP_EVENT_FLAG'/>
    <var-decl name='high_half_of_IBV_EXP_QP_INIT_ATTR_PD' type-id='type-id-31' mangled-name='high_half_of_IBV_EXP_QP_INIT_ATTR_PD' visibility='default' elf-symbol-id='high_half_of_IBV_EXP_QP_INIT_ATTR_PD'/>
    <var-decl name='high_half_of_IBV_EXP_QP_INIT_ATTR_XRCD' type-id='type-id-31' mangled-name='high_half_of_IBV_EXP_QP_INIT_ATTR_XRCD' visibility='default' elf-symbol-id='high_half_of_IBV_EXP_QP_INIT_ATTR_XRCD'/>
    <var-decl name='low_half_of_IBV_EXP_QP_INIT_ATTR_PD' type-id='type-id-57' mangled-name='low_half_of_IBV_EXP_QP_INIT_ATTR_PD' visibility='default' elf-symbol-id='low_half_of_IBV_EXP_QP_INIT_ATTR_PD'/>
    <var-decl name='low_half_of_IBV_EXP_QP_INIT_ATTR_XRCD' type-id='type-id-69' mangled-name='low_half_of_IBV_EXP_QP_INIT_ATTR_XRCD' visibility='default' elf-symbol-id='low_half_of_IBV_EXP_QP_INIT_ATTR_XRCD'/>
    <var-decl name='high_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS' type-id='type-id-31' mangled-name='high_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS' visibility='default' elf-symbol-id='high_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS'/>
    <var-decl name='high_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV' type-id='type-id-31' mangled-name='high_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV' visibility='default' elf-symbol-id='high_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV'/>
    <var-decl name='low_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS' type-id='type-id-97' mangled-name='low_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS' visibility='default' elf-symbol-id='low_half_of_IBV_EXP_QP_INIT_ATTR_CREATE_FLAGS'/>
    <var-decl name='low_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV' type-id='type-id-121' mangled-name='low_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV' visibility='default' elf-symbol-id='low_half_of_IBV_EXP_QP_INIT_ATTR_INL_RECV'/>
    <var-decl name='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP' type-id='type-id-31' mangled-name='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP' visibility='default' elf-symbol-id='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP'/>
    <var-decl name='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD' type-id='type-id-31' mangled-name='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD' visibility='default' elf-symbol-id='high_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD'/>
    <var-decl name='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP' type-id='type-id-2' mangled-name='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP' visibility='default' elf-symbol-id='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP'/>
    <var-decl name='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD' type-id='type-id-5' mangled-name='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD' visibility='default' elf-symbol-id='low_half_of_IBV_EXP_WR_EXT_MASKED_ATOMIC_FETCH_AND_ADD'/>
    <var-decl name='signature_of_ibv_exp_create_qp' type-id='type-id-216' mangled-name='signature_of_ibv_exp_create_qp' visibility='default' elf-symbol-id='signature_of_ibv_exp_create_qp'/>
    <function-type size-in-bits='64' id='type-id-147'>
      <parameter type-id='type-id-154'/>
      <return type-id='type-id-146'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-151'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-366'/>
      <parameter type-id='type-id-144'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-163'/>
      <return type-id='type-id-150'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-156'>
      <parameter type-id='type-id-336'/>
      <return type-id='type-id-155'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-172'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-159'/>
      <return type-id='type-id-171'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-176'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-179'/>
      <return type-id='type-id-175'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-194'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-197'/>
      <return type-id='type-id-193'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-207'>
      <parameter type-id='type-id-191'/>
      <return type-id='type-id-206'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-215'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-189'/>
      <return type-id='type-id-214'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-217'>
      <parameter type-id='type-id-210'/>
      <parameter type-id='type-id-222'/>
      <return type-id='type-id-214'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-230'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-165'/>
      <return type-id='type-id-229'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-232'>
      <parameter type-id='type-id-210'/>
      <parameter type-id='type-id-239'/>
      <parameter type-id='type-id-150'/>
      <parameter type-id='type-id-237'/>
      <return type-id='type-id-229'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-240'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-239'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-242'>
      <parameter type-id='type-id-146'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-244'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-246'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-142'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-248'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-169'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-250'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-193'/>
      <parameter type-id='type-id-167'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-252'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-202'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-254'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-338'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-256'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-185'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-258'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-212'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-260'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-212'/>
      <parameter type-id='type-id-131'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-262'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-126'/>
      <parameter type-id='type-id-181'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-264'>
      <parameter type-id='type-id-150'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-266'>
      <parameter type-id='type-id-150'/>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-268'>
      <parameter type-id='type-id-150'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-204'/>
      <parameter type-id='type-id-133'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-270'>
      <parameter type-id='type-id-171'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-272'>
      <parameter type-id='type-id-171'/>
      <parameter type-id='type-id-183'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-274'>
      <parameter type-id='type-id-175'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-276'>
      <parameter type-id='type-id-206'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-278'>
      <parameter type-id='type-id-214'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-280'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-140'/>
      <parameter type-id='type-id-132'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-282'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-134'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-284'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-199'/>
      <parameter type-id='type-id-200'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-286'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-288'>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-222'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-290'>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-360'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-292'>
      <parameter type-id='type-id-229'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-294'>
      <parameter type-id='type-id-229'/>
      <parameter type-id='type-id-235'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-296'>
      <parameter type-id='type-id-229'/>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-298'>
      <parameter type-id='type-id-239'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-300'>
      <parameter type-id='type-id-239'/>
      <parameter type-id='type-id-133'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-302'>
      <parameter type-id='type-id-239'/>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-304'>
      <parameter type-id='type-id-239'/>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-222'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-306'>
      <parameter type-id='type-id-340'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-308'>
      <parameter type-id='type-id-340'/>
      <parameter type-id='type-id-140'/>
      <parameter type-id='type-id-132'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-310'>
      <parameter type-id='type-id-340'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-312'>
      <parameter type-id='type-id-340'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-346'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-314'>
      <parameter type-id='type-id-340'/>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-316'>
      <parameter type-id='type-id-340'/>
      <parameter type-id='type-id-348'/>
      <parameter type-id='type-id-349'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-318'>
      <parameter type-id='type-id-346'/>
      <parameter type-id='type-id-360'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-320'>
      <parameter type-id='type-id-351'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-322'>
      <parameter type-id='type-id-351'/>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-324'>
      <parameter type-id='type-id-351'/>
      <parameter type-id='type-id-235'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-326'>
      <parameter type-id='type-id-351'/>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-328'>
      <parameter type-id='type-id-357'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-330'>
      <parameter type-id='type-id-357'/>
      <parameter type-id='type-id-133'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-332'>
      <parameter type-id='type-id-357'/>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-334'>
      <parameter type-id='type-id-357'/>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-346'/>
      <return type-id='type-id-123'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-341'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-340'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-343'>
      <parameter type-id='type-id-210'/>
      <parameter type-id='type-id-346'/>
      <return type-id='type-id-340'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-352'>
      <parameter type-id='type-id-210'/>
      <parameter type-id='type-id-237'/>
      <return type-id='type-id-351'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-354'>
      <parameter type-id='type-id-210'/>
      <parameter type-id='type-id-357'/>
      <parameter type-id='type-id-150'/>
      <parameter type-id='type-id-237'/>
      <return type-id='type-id-351'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-358'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-123'/>
      <parameter type-id='type-id-123'/>
      <return type-id='type-id-357'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-361'>
      <parameter type-id='type-id-142'/>
      <return type-id='type-id-365'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-363'>
      <parameter type-id='type-id-338'/>
      <return type-id='type-id-365'/>
    </function-type>
  </abi-instr>
</abi-corpus>
