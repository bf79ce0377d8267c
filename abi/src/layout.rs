//! The structs that legacy programs see. cbindgen makes `ofverbs.h` of those it can express.
//!
//! The offsets are the same on any 64-bit Linux, except those that came after a mutex.

#![allow(non_camel_case_types)]

use std::ffi::{c_int, c_void};
use std::mem::offset_of;

use rdma_sys::{ibv_context, ibv_cq, ibv_pd, ibv_qp_cap, ibv_xrcd};

use crate::private::CONSTANT_WORDS;

// C enums. cbindgen.toml gives them their C names.
type QpState = u32;
type QpType = u32;
type SrqType = u32;

pub const QPT_XRC: u32 = 5;
pub const XRC_QP_EVENT_FLAG: u32 = 1 << 31;
/// The `handle` of a wrapper. No kernel handle has this value.
pub const WRAPPER_MARK: u32 = u32::MAX;
/// OFED's `struct ibv_qp_attr` ends before `rate_limit`.
pub const QP_ATTR_SIZE: usize = offset_of!(rdma_sys::ibv_qp_attr, rate_limit);

/// The size of OFED's `struct ibv_port_attr`.
pub const PORT_ATTR_SIZE: usize = 48;
/// The mutex and the condition variable that were in each QP and SRQ: 88 bytes, or 96 on aarch64.
const LOCKS: usize = size_of::<libc::pthread_mutex_t>() + size_of::<libc::pthread_cond_t>();

/// An XRC domain.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ofv_xrc_domain {
    pub context: *mut ibv_context,
    pub handle: u32,
    /// The same domain, for the modern verbs. ofv_close_xrc_domain closes it.
    pub xrcd: *mut ibv_xrcd,
}

/// A shared receive queue. The fields from xrc_srq_num on are meant for XRC ones.
#[repr(C)]
pub struct ofv_srq {
    pub context: *mut ibv_context,
    pub srq_context: *mut c_void,
    pub pd: *mut ibv_pd,
    pub handle: u32,
    pub reserved: u32,
    /// What senders put in xrc_remote_srq_num.
    pub xrc_srq_num: u32,
    pub srq_type: SrqType,
    pub xrc_domain: *mut ofv_xrc_domain,
    pub xrc_cq: *mut ibv_cq,
}

/// A queue pair.
#[repr(C)]
pub struct ofv_qp {
    pub context: *mut ibv_context,
    pub qp_context: *mut c_void,
    pub pd: *mut ibv_pd,
    pub send_cq: *mut ibv_cq,
    pub recv_cq: *mut ibv_cq,
    pub srq: *mut ofv_srq,
    pub handle: u32,
    /// With OFV_QPT_XRC, peers need all 32 bits of it.
    pub qp_num: u32,
    pub state: QpState,
    pub qp_type: QpType,
    pub reserved: u64,
    /// Meant for OFV_QPT_XRC only.
    pub xrc_domain: *mut ofv_xrc_domain,
}

/// What a queue pair is created with.
#[repr(C)]
pub struct ofv_qp_init_attr {
    pub qp_context: *mut c_void,
    pub send_cq: *mut ibv_cq,
    pub recv_cq: *mut ibv_cq,
    pub srq: *mut ofv_srq,
    pub cap: ibv_qp_cap,
    pub qp_type: QpType,
    pub sq_sig_all: c_int,
    /// Used for OFV_QPT_XRC and for receive QPs only.
    pub xrc_domain: *mut ofv_xrc_domain,
}

/// Work requests need no translation, so the shim never looks into one.
pub type ofv_send_wr = rdma_sys::ibv_send_wr;

/// rdma-sys has an enum for the type, which cannot hold a flagged or newer value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ofv_async_event {
    pub element: Element,
    pub event_type: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union Element {
    pub object: *mut c_void,
    /// A port, or a receive QP.
    pub number: u32,
}

/// An XRC SRQ's fields where layouts A' and B have them.
#[repr(C, packed(4))]
#[derive(Clone, Copy)]
pub struct SrqTail {
    pub xrc_srq_num: u32,
    pub xrc_domain: *mut ofv_xrc_domain,
    pub xrc_cq: *mut ibv_cq,
}

/// An XRC SRQ in every legacy layout at once. The gaps were the library's mutex and condition.
#[repr(C)]
pub struct SrqWrapper {
    pub srq: ofv_srq,
    pub real: *mut rdma_sys::ibv_srq,
    pub gap: [u8; LOCKS - 28],
    pub early: SrqTail,
    pub second_gap: u64,
    pub mlnx_xrc_srq_num: u32,
    pub mlnx_xrc_domain: *mut ofv_xrc_domain,
    pub mlnx_xrc_cq: *mut ibv_cq,
}

/// An `IBV_QPT_XRC` QP in every legacy layout at once.
#[repr(C)]
pub struct QpWrapper {
    pub qp: ofv_qp,
    /// The sending half.
    pub real: *mut rdma_sys::ibv_qp,
    pub gap: [u8; LOCKS - 16],
    pub early_xrc_domain: *mut ofv_xrc_domain,
}

macro_rules! assert_layout {
    ($($type:ty, $size:expr => $($($field:ident).+ @ $offset:expr),*;)*) => {$(
        const _: () = {
            assert!(size_of::<$type>() == $size);
            $(assert!(offset_of!($type, $($field).+) == $offset);)*
        };
    )*};
}

assert_layout! {
    ofv_xrc_domain, 24 => context @ 0, handle @ 8, xrcd @ 16;
    ofv_srq, 56 => context @ 0, srq_context @ 8, pd @ 16, handle @ 24, xrc_srq_num @ 32, srq_type @ 36,
        xrc_domain @ 40, xrc_cq @ 48;
    SrqWrapper, LOCKS + 88 => real @ CONSTANT_WORDS.1, early.xrc_srq_num @ LOCKS + 36,
        early.xrc_domain @ LOCKS + 40, early.xrc_cq @ LOCKS + 48, mlnx_xrc_srq_num @ LOCKS + 64,
        mlnx_xrc_domain @ LOCKS + 72, mlnx_xrc_cq @ LOCKS + 80;
    ofv_qp, 80 => context @ 0, qp_context @ 8, pd @ 16, send_cq @ 24, recv_cq @ 32, srq @ 40, handle @ 48,
        qp_num @ 52, state @ 56, qp_type @ 60, xrc_domain @ 72;
    QpWrapper, LOCKS + 80 => real @ CONSTANT_WORDS.0, early_xrc_domain @ LOCKS + 72;
    ofv_qp_init_attr, 72 => qp_context @ 0, send_cq @ 8, recv_cq @ 16, srq @ 24, cap @ 32, qp_type @ 52,
        sq_sig_all @ 56, xrc_domain @ 64;
    ofv_async_event, 16 => element @ 0, event_type @ 8;
    ofv_send_wr, 128 => qp_type @ 72;
    rdma_sys::ibv_qp_attr, 144 => rate_limit @ 136;
}

const _: () = {
    assert!(offset_of!(rdma_sys::ibv_qp, handle) == offset_of!(ofv_qp, handle));
    assert!(offset_of!(rdma_sys::ibv_srq, handle) == offset_of!(ofv_srq, handle));
};
