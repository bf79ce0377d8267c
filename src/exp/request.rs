//! A work request, and which of its opcodes and flags are served.

use std::ffi::c_int;
use std::mem::offset_of;

use rdma_sys::ibv_wr_opcode::{IBV_WR_LOCAL_INV, IBV_WR_SEND_WITH_INV};
use rdma_sys::{ibv_send_wr, ibv_sge};

use super::bits::{Bits, NOT_SERVED};
use crate::error::{Error, Result};

/// `struct ibv_exp_send_wr`, without its end. Up to `SHARED_SIZE` it is laid out as `ibv_send_wr`.
#[repr(C)]
pub struct SendWr {
    pub wr_id: u64,
    pub next: *mut SendWr,
    pub sg_list: *const ibv_sge,
    pub num_sge: c_int,
    pub exp_opcode: u32,
    standard_operands: [u64; 5],
    pub remote_srq: u32,
    other_operands: [u64; 15],
    pub exp_send_flags: u64,
    /// No release of MLNX_OFED read it, and programs leave it uninitialized.
    comp_mask: u32,
    pub masked: Masked,
}

/// `ext_op.masked_atomics`.
#[repr(C)]
pub struct Masked {
    pub log_size: u32,
    pub remote_addr: u64,
    pub rkey: u32,
    /// The compare mask, the compare value, the swap value and the swap mask; or what to add and the
    /// fields' boundaries. Above 8 bytes, their addresses.
    pub operands: [u64; 4],
}

const _: () = assert!(
    offset_of!(SendWr, remote_srq) == offset_of!(ibv_send_wr, qp_type)
        && offset_of!(SendWr, exp_send_flags) == 200
        && offset_of!(SendWr, masked.operands) == 240
);

/// The rest of `ibv_send_wr` is read only for opcodes that are not served.
pub const SHARED_SIZE: usize = offset_of!(ibv_send_wr, bind_mw_tso_union);

pub const MASKED_SWAP: u32 = 99;
pub const MASKED_ADD: u32 = 100;

/// From IBV_SEND_FENCE to IBV_SEND_INLINE. MLNX_OFED ignored any flag that is not named here.
pub const STANDARD_FLAGS: u64 = (1 << 4) - 1;
pub const IP_CSUM: u64 = 1 << 32;
pub const WITH_CALC: u64 = 1 << 33;
pub const EXT_ATOMIC_INLINE: u64 = 1 << 35;

pub const FLAGS: Bits = Bits {
    field: "ibv_exp_send_wr.exp_send_flags",
    served: !WITH_CALC,
    prefix: "IBV_EXP_SEND_",
    first_named: WITH_CALC.ilog2(),
    names: "WITH_CALC",
};

/// Succeeds if the standard verb has this operation.
#[inline(always)]
pub fn check_standard(opcode: u32, flags: u64) -> Result<()> {
    if opcode > IBV_WR_LOCAL_INV && opcode != IBV_WR_SEND_WITH_INV {
        return Err(Error { cause: "the opcode is not served", ..NOT_SERVED });
    }
    if flags & WITH_CALC != 0 { Err(NOT_SERVED) } else { Ok(()) }
}
