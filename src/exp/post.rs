//! Posting sends. A provider wants the flags in another place, and the caller's requests are not
//! the shim's to change. So they are copied to the stack in batches, unless the QP takes masked
//! atomics.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use rdma_sys::ibv_qp_type::IBV_QPT_RAW_PACKET;
use rdma_sys::ibv_wr_opcode::IBV_WR_LOCAL_INV;
use rdma_sys::{ibv_qp, ibv_send_wr};

use super::enqueue;
use super::refusal::{fail_at, refuse};
use super::request::{IP_CSUM, SHARED_SIZE, STANDARD_FLAGS, SendWr, check_standard};
use crate::verbs::send_queue::{SendQueue, Sort};
use crate::verbs::{data_path, wrapped};

/// How many requests go to the provider at once, and so share a doorbell.
const BATCH: usize = 30;

/// Like `ibv_post_send`, this posts the requests before the first that fails. The ways to do it are
/// `extern "C"` functions, so that this can jump to one.
#[inline(always)]
pub unsafe fn send(qp: *mut ibv_qp, wr: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    // SAFETY: the caller vouches for the QP and the list.
    unsafe {
        if qp.is_null() {
            return data_path::refuse(wr, bad_wr);
        }
        match SendQueue::sort(qp) {
            _ if wr.is_null() => 0,
            Sort::Unmarked => in_batches::<true>(qp, wr, bad_wr),
            Sort::Everyday(queue) => enqueue::everyday(queue, wr, bad_wr),
            Sort::Other => unusual(qp, wr, bad_wr),
        }
    }
}

/// Nearly every request needs nothing but a copy. So this runs as `PLAIN` until it meets one that
/// needs more, and then starts that batch again the other way.
#[inline(never)]
unsafe extern "C" fn in_batches<const PLAIN: bool>(
    qp: *mut ibv_qp,
    mut first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    let mut batch = MaybeUninit::<[ibv_send_wr; BATCH]>::uninit();
    let start = batch.as_mut_ptr().cast::<ibv_send_wr>();

    // SAFETY: the caller vouches for the QP and the list. `copy` stays within the batch, and each
    // request that the provider can reach has been filled in.
    unsafe {
        loop {
            let (mut wr, mut copy) = (first, start);
            loop {
                let (opcode, flags) = ((*wr).exp_opcode, (*wr).exp_send_flags);
                if PLAIN && (flags > STANDARD_FLAGS || opcode > IBV_WR_LOCAL_INV) {
                    return unusual(qp, first, bad_wr);
                }
                if !PLAIN && let Err(error) = check_standard(opcode, flags) {
                    if copy == start {
                        return refuse(qp, wr, error, bad_wr);
                    }
                    copy = copy.sub(1);
                    break;
                }
                copy.cast::<u8>().copy_from_nonoverlapping(wr.cast(), SHARED_SIZE);
                (*copy).send_flags = if PLAIN { flags as u32 } else { standard_flags(qp, flags) };
                wr = (*wr).next;
                if wr.is_null() || copy == start.add(BATCH - 1) {
                    break;
                }
                (*copy).next = copy.add(1);
                copy = copy.add(1);
            }
            (*copy).next = null_mut();

            let mut failed = start;
            let code = data_path::post_send(qp, start, &mut failed);
            if code != 0 {
                return fail_at(first, failed.offset_from(start), code, bad_wr);
            }
            if wr.is_null() {
                return 0;
            }
            first = wr;
        }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C" fn unusual(
    qp: *mut ibv_qp,
    first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the QP and the list.
    unsafe {
        // The sending half of an IBV_QPT_XRC QP may take masked atomics.
        match SendQueue::of(wrapped::real_qp(qp)) {
            Some(queue) => enqueue::one_by_one(queue, first, bad_wr),
            None => in_batches::<false>(qp, first, bad_wr),
        }
    }
}

unsafe fn standard_flags(qp: *mut ibv_qp, flags: u64) -> u32 {
    const STANDARD_IP_CSUM: u32 = 1 << 4;
    // SAFETY: the caller vouches for the QP.
    let has_checksum = flags & IP_CSUM != 0 && unsafe { (*qp).qp_type } == IBV_QPT_RAW_PACKET;
    (flags & STANDARD_FLAGS) as u32 | if has_checksum { STANDARD_IP_CSUM } else { 0 }
}
