//! Polling a CQ on which masked atomics complete.
//!
//! libmlx5 gives such a request the opcode 136 and no size. The adapter's own completion has both,
//! but is safe to read only under the CQ's lock. So the shim polls with the functions behind
//! `ibv_start_poll`, which hold that lock between calls. It keeps no record of what was posted,
//! so a flush, a reset and other threads' polls change nothing.

use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Release};

use ofverbs_abi::private;
use rdma_sys::ibv_wc_opcode::*;
use rdma_sys::ibv_wc_status::IBV_WC_SUCCESS;
use rdma_sys::{ibv_cq, ibv_cq_ex, ibv_wc};

use crate::core::completion;
use crate::error::Result;
use crate::verbs::borrowed::Context;
use crate::verbs::hooks::hook;
use crate::verbs::{extended_cq, library};

/// IBV_WC_DRIVER2.
const RAW_REQUEST: u32 = 136;
const MASKED_COMP_SWAP: u32 = 9;
const MASKED_FETCH_ADD: u32 = 10;

/// `struct mlx5_cqe64`. Its numbers are big-endian.
#[repr(C)]
struct Cqe {
    unused: [u8; 17],
    path_bits: u8,
    slid_and_before: [u16; 3],
    /// The service level is in the low half of its first byte.
    sender: u32,
    also_unused: [u32; 2],
    immediate: u32,
    tag_matching: u32,
    byte_count: u32,
    time: u64,
    /// The request's opcode is in its first byte.
    qp: u32,
    last: u32,
}

const _: () = assert!(
    size_of::<Cqe>() == 64 && std::mem::offset_of!(Cqe, byte_count) == private::BYTE_COUNT_IN_CQE
);

/// Makes an mlx5 CQ one that [`poll`] takes. `place` is where it points to its current completion.
pub unsafe fn prepare(cq: *mut ibv_cq, place: usize) -> Result<()> {
    let whole = cq.cast::<ibv_cq_ex>();
    // SAFETY: each CQ of mlx5 is an `ibv_cq_ex`. Its functions are NULL if the program cannot call them.
    unsafe {
        if is_prepared(cq) {
            return Ok(());
        }
        let is_extended = (*whole).start_poll.is_some();
        if !is_extended {
            let lender = extended_cq::create((*cq).context, 1, null_mut(), null_mut(), 0, 0)?;
            private::lend_polling(lender.as_ptr(), whole);
            library::destroy_cq(lender.cast().as_ptr())?;
        }
        private::spare_in_cq(cq).store(place as u32, Release);
        if !is_extended {
            return Ok(());
        }
        hook!(in ibv_cq_ex: read_opcode(cq: *mut ibv_cq_ex) -> u32 = |next| opcode(next(cq), current(cq)))
            .install_on(whole)
    }
}

/// `cq` may be any provider's.
#[inline(always)]
pub unsafe fn is_prepared(cq: *mut ibv_cq) -> bool {
    // SAFETY: the caller vouches for the CQ.
    unsafe { private::spare_in_cq(cq).load(Acquire) != 0 }
}

/// The CQ must be prepared, and a poll of it must stand at a completion.
#[inline(always)]
unsafe fn current<'a>(cq: *mut ibv_cq_ex) -> &'a Cqe {
    // SAFETY: the adapter leaves that completion alone until the poll has ended.
    unsafe { *cq.byte_add(private::spare_in_cq(cq.cast()).load(Acquire) as usize).cast::<&Cqe>() }
}

/// Corrects the provider's opcode. rdma-core 36 to 38 also give 136 for a standard request that
/// has the place of an earlier masked one in the send queue.
#[inline(always)]
fn opcode(providers: u32, cqe: &Cqe) -> u32 {
    if providers != RAW_REQUEST {
        return providers;
    }
    match u32::from_be(cqe.qp) >> 24 {
        0x14 => MASKED_COMP_SWAP,
        0x15 => MASKED_FETCH_ADD,
        0x08 | 0x09 => IBV_WC_RDMA_WRITE,
        0x01 | 0x0a | 0x0b => IBV_WC_SEND,
        0x10 => IBV_WC_RDMA_READ,
        0x11 => IBV_WC_COMP_SWAP,
        0x12 => IBV_WC_FETCH_ADD,
        _ => providers,
    }
}

/// `ibv_poll_cq` for a prepared CQ.
#[inline(never)]
pub unsafe extern "C" fn poll(cq: *mut ibv_cq, wanted: c_int, wc: *mut ibv_wc) -> c_int {
    // SAFETY: the caller vouches for the CQ, and for room for `wanted` completions.
    unsafe { extended_cq::poll(cq.cast(), wanted, move |cq, index| read(cq, wc.add(index))) }
}

/// Writes the fields that the provider's `ibv_poll_cq` would.
#[inline(always)]
unsafe fn read(cq: *mut ibv_cq_ex, wc: *mut ibv_wc) {
    // SAFETY: the poll stands at a completion, and every `ibv_cq_ex` has these three functions.
    unsafe {
        let (cqe, has_failed) = (current(cq), (*cq).status != IBV_WC_SUCCESS);
        let number = u32::from_be(cqe.qp) & 0xff_ffff;
        ((*wc).wr_id, (*wc).status) = ((*cq).wr_id, (*cq).status);
        (*wc).qp_num = completion::take(Context::of_cq(cq.cast()), number, has_failed);
        if has_failed {
            ((*wc).vendor_err, (*wc).wc_flags) = ((*cq).read_vendor_err.unwrap_unchecked()(cq), 0);
            return;
        }
        (*wc).byte_len = u32::from_be(cqe.byte_count);
        (*wc).wc_flags = (*cq).read_wc_flags.unwrap_unchecked()(cq);
        (*wc).opcode = opcode((*cq).read_opcode.unwrap_unchecked()(cq), cqe);
        if (*wc).opcode & IBV_WC_RECV != 0 {
            let (sender, number) = (u32::from_be(cqe.sender), u32::from_be(cqe.immediate));
            let has_key = (*wc).wc_flags & extended_cq::WITH_INVALIDATED_KEY != 0;
            (*wc).imm_data_invalidated_rkey_union.imm_data =
                if has_key { number } else { cqe.immediate };
            ((*wc).src_qp, (*wc).sl) = (sender & 0xff_ffff, (sender >> 24) as u8 & 0xf);
            let [_, _, slid] = cqe.slid_and_before;
            ((*wc).slid, (*wc).dlid_path_bits) = (u16::from_be(slid), cqe.path_bits & 0x7f);
            (*wc).pkey_index = number as u16;
        }
    }
}
