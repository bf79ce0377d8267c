//! Every experimental verb of MLNX_OFED 3.1 to 4.9, and whether the shim serves it.
//!
//! These verbs are inline. A binary finds them in a table of function pointers, whose slots are
//! counted in bytes back from the table's end. The shim fills its table from this list, `ofv check`
//! reports from it, and a test compares docs/mlnx-ofed.md with it.

/// One `ibv_exp_` verb.
pub struct Verb {
    pub name: &'static str,
    /// The library's slot, which the inline code calls, and then the provider's, if it has both.
    pub slots: &'static [usize],
    /// The feature that the verb belongs to, if that is why it gives ENOSYS. `None` if it is served.
    pub missing: Option<&'static str>,
}

const fn served(name: &'static str, slots: &'static [usize]) -> Verb {
    Verb { name, slots, missing: None }
}

const fn missing(name: &'static str, slots: &'static [usize], feature: &'static str) -> Verb {
    Verb { name, slots, missing: Some(feature) }
}

const DC: &str = "the DC transport";
const UMR: &str = "user-mode memory registration (UMR)";
const ERASURE_CODING: &str = "erasure coding";
const FAMILIES: &str = "interface families";
const WORK_QUEUES: &str = "work queues for receive-side scaling";
const PEER_DIRECT: &str = "PeerDirect";

/// Calls a macro with a row for each verb that is served through the table: its name, its slots,
/// and the function in the shim's `entry/exp.rs` that goes into them.
#[macro_export]
macro_rules! with_served_exp_verbs {
    ($then:ident) => {
        $then! {
            "ibv_exp_query_device" [32, 40] ofv_exp_query_device,
            "ibv_exp_query_port" [72, 80] ofv_exp_query_port,
            "ibv_exp_query_gid_attr" [496] ofv_exp_query_gid_attr,
            "ibv_exp_query_values" [216] ofv_exp_query_values,
            "ibv_exp_create_qp" [16, 24] ofv_exp_create_qp,
            "ibv_exp_modify_qp" [152, 160] ofv_exp_modify_qp,
            "ibv_exp_create_srq" [632] ofv_exp_create_srq,
            "ibv_exp_reg_mr" [232, 240] ofv_exp_reg_mr,
            "ibv_exp_alloc_dm" [664] ofv_exp_alloc_dm,
            "ibv_exp_free_dm" [656] ofv_exp_free_dm,
            "ibv_exp_memcpy_dm" [648] ofv_exp_memcpy_dm,
            "ibv_exp_create_cq" [208] create_cq_for_inline_code,
            "ibv_exp_modify_cq" [120, 128] ofv_exp_modify_cq,
            "ibv_exp_create_res_domain" [424] ofv_exp_create_res_domain,
            "ibv_exp_destroy_res_domain" [416] ofv_exp_destroy_res_domain,
            "ibv_exp_post_send" [248] ofv_exp_post_send,
            "ibv_exp_poll_cq" [200] ofv_exp_poll_cq,
            "ibv_exp_create_flow" [88, 96] ofv_exp_create_flow,
            "ibv_exp_destroy_flow" [104, 112] ofv_exp_destroy_flow,
            "ibv_exp_setenv" [400] ofv_exp_setenv,
            "ibv_exp_use_priv_env" [408] ofv_exp_use_priv_env,
        }
    };
}

macro_rules! all_verbs {
    ($($name:literal $slots:tt $function:ident,)*) => {&[
        $(served($name, &$slots),)*
        served("ibv_exp_get_device_list", &[]),
        served("ibv_exp_get_provider_func", &[]),
        served("ibv_exp_cqe_ts_to_ns", &[]),
        missing("ibv_exp_create_dct", &[64], DC),
        missing("ibv_exp_destroy_dct", &[56], DC),
        missing("ibv_exp_query_dct", &[48], DC),
        missing("ibv_exp_arm_dct", &[272, 280], DC),
        missing("ibv_exp_poll_dc_info", &[448], DC),
        missing("ibv_exp_create_mr", &[288, 296], UMR),
        missing("ibv_exp_query_mkey", &[304, 312], UMR),
        missing("ibv_exp_alloc_mkey_list_memory", &[336, 344], UMR),
        missing("ibv_exp_dealloc_mkey_list_memory", &[320, 328], UMR),
        missing("ibv_exp_post_task", &[136, 144], "cross-channel operations"),
        missing("ibv_exp_alloc_ec_calc", &[560], ERASURE_CODING),
        missing("ibv_exp_dealloc_ec_calc", &[552], ERASURE_CODING),
        missing("ibv_exp_ec_encode_async", &[544], ERASURE_CODING),
        missing("ibv_exp_ec_encode_sync", &[536], ERASURE_CODING),
        missing("ibv_exp_ec_encode_send", &[504], ERASURE_CODING),
        missing("ibv_exp_ec_decode_async", &[528], ERASURE_CODING),
        missing("ibv_exp_ec_decode_sync", &[520], ERASURE_CODING),
        missing("ibv_exp_ec_update_async", &[568], ERASURE_CODING),
        missing("ibv_exp_ec_update_sync", &[576], ERASURE_CODING),
        missing("ibv_exp_ec_poll", &[512], ERASURE_CODING),
        missing("ibv_exp_query_intf", &[440], FAMILIES),
        missing("ibv_exp_release_intf", &[432], FAMILIES),
        missing("ibv_exp_create_wq", &[456], WORK_QUEUES),
        missing("ibv_exp_modify_wq", &[464], WORK_QUEUES),
        missing("ibv_exp_destroy_wq", &[472], WORK_QUEUES),
        missing("ibv_exp_create_rwq_ind_table", &[480], WORK_QUEUES),
        missing("ibv_exp_destroy_rwq_ind_table", &[488], WORK_QUEUES),
        missing("ibv_exp_open_device", &[624], PEER_DIRECT),
        missing("ibv_exp_peer_commit_qp", &[592], PEER_DIRECT),
        missing("ibv_exp_rollback_qp", &[584], PEER_DIRECT),
        missing("ibv_exp_peer_peek_cq", &[608], PEER_DIRECT),
        missing("ibv_exp_peer_abort_peek_cq", &[600], PEER_DIRECT),
        missing("ibv_exp_post_srq_ops", &[640], "tag matching"),
        missing("ibv_exp_prefetch_mr", &[352, 360], "on-demand paging"),
        missing("ibv_exp_bind_mw", &[256, 264], "memory windows of MLNX_OFED 3"),
        missing("ibv_exp_rereg_mr", &[376, 368], "re-registration in MLNX_OFED 3"),
        missing("ibv_exp_reg_shared_mr", &[168, 176], "shared memory regions"),
    ]};
}

pub const VERBS: &[Verb] = with_served_exp_verbs!(all_verbs);

/// The size of the table in MLNX_OFED 4.9, with the word at its end that holds this size.
pub const TABLE_SIZE: usize = 664;

/// Inline verbs print this when a mask is too large, so most binaries that call one contain it.
pub const INLINE_VERBS_SIGN: &str = "invalid comp_mask !!!";

/// The same message in the releases of MLNX_OFED 2 whose inline verbs look for the table in another
/// place, and would follow a wild pointer if told that there is one.
pub const MLNX_OFED_2_SIGN: &str = "resetting invalid comp_mask !!!";
