//! The structs of the experimental verbs, as include/exp declares them for a program. Only the
//! fields that the self-test uses have names.

use std::ffi::{c_int, c_void};
use std::mem::offset_of;

use rdma_sys::{ibv_device_attr, ibv_pd, ibv_qp_init_attr, ibv_sge, ibv_wc};

/// `struct ibv_exp_device_attr`.
#[repr(C)]
pub struct DeviceAttr {
    /// `comp_mask` lies in the padding at its end.
    pub standard: ibv_device_attr,
    calc_cap: [u64; 5],
    pub timestamp_mask: u64,
    /// In kHz.
    pub hca_core_clock: u64,
    before_masked_atomic: [u64; 21],
    /// Each size in bytes is a bit.
    pub masked_sizes: u64,
    before_max_dm_size: [u64; 12],
    pub max_dm_size: u64,
    rest: [u64; 4],
}

impl DeviceAttr {
    pub const COMP_MASK_OFFSET: usize = 228;
    /// The bits of `comp_mask` for the named fields.
    pub const NAMED: u32 = 1 << 1 | 1 << 2 | 1 << 19 | 1 << 29;
}

/// `struct ibv_exp_qp_init_attr`.
#[repr(C)]
pub struct QpInitAttr {
    /// `comp_mask` lies in the padding at its end.
    pub standard: ibv_qp_init_attr,
    pub pd: *mut ibv_pd,
    before_max_atomic_arg: [u64; 4],
    pub max_atomic_arg: u32,
    rest: [u64; 8],
}

impl QpInitAttr {
    pub const COMP_MASK_OFFSET: usize = 60;
    pub const HAS_PD: u32 = 1 << 0;
    pub const HAS_ATOMICS_ARG: u32 = 1 << 5;
}

/// `struct ibv_exp_cq_init_attr`.
#[repr(C)]
pub struct CqInitAttr {
    comp_mask: u32,
    flags: u32,
    rest: [u64; 2],
}

impl CqInitAttr {
    pub fn new(has_timestamps: bool) -> Self {
        Self { comp_mask: 1, flags: u32::from(has_timestamps) << 1, rest: [0; 2] }
    }
}

/// `struct ibv_exp_send_wr`.
#[repr(C)]
pub struct SendWr {
    wr_id: u64,
    next: *mut SendWr,
    pub sg_list: *mut ibv_sge,
    pub num_sge: c_int,
    pub exp_opcode: u32,
    immediate: u64,
    pub rdma: Remote,
    before_flags: [u64; 18],
    pub exp_send_flags: u64,
    comp_mask: u64,
    pub log_arg_sz: u32,
    pub masked: Remote,
    pub operands: [u64; 4],
    rest: u64,
}

impl SendWr {
    pub const MASKED_SWAP: u32 = 99;
    pub const MASKED_ADD: u32 = 100;
    pub const SIGNALED: u64 = 1 << 1;
    pub const EXT_ATOMIC_INLINE: u64 = 1 << 35;
}

/// Where a request goes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Remote {
    pub address: u64,
    pub key: u32,
}

/// `struct ibv_exp_wc`.
#[repr(C)]
pub struct Wc {
    pub standard: ibv_wc,
    pub timestamp: u64,
    objects: [u64; 3],
    pub exp_wc_flags: u64,
    tm_info: [u64; 2],
}

impl Wc {
    pub const MASKED_SWAP: u32 = 9;
    pub const MASKED_ADD: u32 = 10;
    pub const WITH_TIMESTAMP: u64 = 1 << 38;
}

/// `struct ibv_exp_values`.
#[repr(C)]
#[derive(Default)]
pub struct Values {
    comp_mask: u32,
    hwclock_ns: u64,
    pub hwclock: u64,
    clock_info: [u64; 6],
}

impl Values {
    pub const HW_CLOCK: c_int = 1 << 1;
}

/// `struct ibv_exp_reg_mr_in`.
#[repr(C)]
pub struct Registration {
    pub pd: *mut ibv_pd,
    pub addr: *mut c_void,
    pub length: usize,
    pub exp_access: u64,
    pub comp_mask: u32,
    pub create_flags: u32,
    pub dm: *mut c_void,
}

impl Registration {
    pub const HAS_DM: u32 = 1 << 1;
}

/// `struct ibv_exp_alloc_dm_attr`.
#[repr(C)]
pub struct Allocation {
    pub length: usize,
    pub comp_mask: u32,
}

/// `struct ibv_exp_memcpy_dm_attr`.
#[repr(C)]
pub struct Transfer {
    pub is_to_host: u32,
    pub host_addr: *mut u8,
    pub dm_offset: u64,
    pub length: usize,
    pub comp_mask: u32,
}

const _: () = assert!(
    offset_of!(DeviceAttr, timestamp_mask) == 272
        && offset_of!(DeviceAttr, masked_sizes) == 456
        && offset_of!(DeviceAttr, max_dm_size) == 560
        && offset_of!(QpInitAttr, max_atomic_arg) == 104
        && offset_of!(SendWr, rdma) == 40
        && offset_of!(SendWr, exp_send_flags) == 200
        && offset_of!(SendWr, operands) == 240
        && offset_of!(Wc, exp_wc_flags) == 80
);
