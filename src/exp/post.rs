//! Posting sends. A provider wants the flags in another place, and the caller's requests are not
//! the shim's to change. So they are copied to the stack in batches, or where the QP takes masked
//! atomics, handed over one by one.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use rdma_sys::ibv_qp_type::IBV_QPT_RAW_PACKET;
use rdma_sys::ibv_wr_opcode::IBV_WR_LOCAL_INV;
use rdma_sys::{ibv_qp, ibv_send_wr};

use super::bits::NOT_SERVED;
use super::masked;
use super::request::{
    FLAGS, IP_CSUM, MASKED_ADD, MASKED_SWAP, SHARED_SIZE, STANDARD_FLAGS, SendWr, check_standard,
};
use crate::error::{Errno, Error, Result};
use crate::os::cancel;
use crate::verbs::send_queue::SendQueue;
use crate::verbs::{data_path, mlx5, wrapped};

/// How many requests go to the provider at once, and so share a doorbell.
const BATCH: usize = 30;

/// Like `ibv_post_send`, this posts the requests before the first that fails.
#[inline(always)]
pub unsafe fn send(qp: *mut ibv_qp, wr: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    // SAFETY: the caller vouches for the QP and the list.
    unsafe {
        if qp.is_null() {
            return data_path::refuse(wr, bad_wr);
        }
        match SendQueue::of(qp) {
            _ if wr.is_null() => 0,
            Some(queue) => one_by_one(queue, wr, bad_wr),
            None => in_batches::<true>(qp, wr, bad_wr),
        }
    }
}

/// It is `extern "C"`, like the next, so that [`send`] can jump here.
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
unsafe extern "C" fn one_by_one(
    queue: SendQueue,
    first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the list, and each request is added only where it has room.
    unsafe {
        queue.start();
        let (mut wr, mut added) = (first, 0);
        loop {
            if let Err(error) = add(queue, wr, added) {
                return match queue.complete() {
                    0 => refuse(queue.as_ptr(), wr, error, bad_wr),
                    code => fail_at(first, 0, code, bad_wr),
                };
            }
            (wr, added) = ((*wr).next, added + 1);
            if wr.is_null() {
                return match queue.complete() {
                    0 => 0,
                    code => fail_at(first, 0, code, bad_wr),
                };
            }
        }
    }
}

#[inline(always)]
unsafe fn add(queue: SendQueue, wr: *const SendWr, added: u32) -> Result<()> {
    // SAFETY: the caller vouches for the request, whose start is an `ibv_send_wr`.
    unsafe {
        queue.check_room(added, (*wr).num_sge)?;
        if matches!((*wr).exp_opcode, MASKED_SWAP | MASKED_ADD) {
            return masked::add(queue, wr);
        }
        check_standard((*wr).exp_opcode, (*wr).exp_send_flags)?;
        queue.add(wr.cast(), ((*wr).exp_send_flags & STANDARD_FLAGS) as u32)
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
unsafe fn unusual(qp: *mut ibv_qp, first: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    // SAFETY: the caller vouches for the QP and the list.
    unsafe {
        // The sending half of an IBV_QPT_XRC QP may take masked atomics.
        match SendQueue::of(wrapped::real_qp(qp)) {
            Some(queue) => one_by_one(queue, first, bad_wr),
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

/// Returns the errno, with `bad_wr` at the request that comes so many after `wr`.
#[cold]
unsafe fn fail_at(
    mut wr: *mut SendWr,
    index: isize,
    code: c_int,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the list has so many requests, and `bad_wr` is NULL or writable.
    unsafe {
        (0..index).for_each(|_| wr = (*wr).next);
        if let Some(bad_wr) = bad_wr.as_mut() {
            *bad_wr = wr;
        }
    }
    Errno(code).set();
    code
}

#[cold]
unsafe fn refuse(
    qp: *mut ibv_qp,
    wr: *mut SendWr,
    error: Error,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the pointers.
    unsafe {
        let opcode = (*wr).exp_opcode;
        let explained = || match opcode {
            MASKED_SWAP | MASKED_ADD if SendQueue::of(qp).is_none() => why_no_masked_atomics(qp),
            _ => error,
        };
        // A full queue is everyday, and the standard verb is silent about it too.
        if error.errno != Errno(libc::ENOMEM) {
            // Writing the log is a cancellation point, which posting must not be.
            cancel::disabled(|| {
                let _ = FLAGS.check((*wr).exp_send_flags);
                log!(
                    Error,
                    "ibv_exp_post_send({qp:p}, opcode {opcode:#x}) failed: {}",
                    explained()
                );
            });
        }
        fail_at(wr, 0, error.errno.0, bad_wr)
    }
}

unsafe fn why_no_masked_atomics(qp: *mut ibv_qp) -> Error {
    const CAUSE: &str = "masked atomics need an RC QP or an XRC sender that was created with \
        IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG, on an adapter that has atomics";
    // SAFETY: the caller vouches for the QP.
    let provider = unsafe { mlx5::check_masked_atomics((*qp).context) };
    provider.err().unwrap_or(Error { cause: CAUSE, ..NOT_SERVED })
}
