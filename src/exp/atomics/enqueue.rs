//! Posting to a QP that takes masked atomics. Its requests go to the send queue one by one, without a
//! copy, and a whole chain shares a doorbell.

use std::ffi::c_int;

use super::encoding;
use super::send_queue::{FULL, SendQueue, TOO_LARGE};
use crate::error::{Error, Result};
use crate::exp::refusal::{fail_at, refuse};
use crate::exp::request::{MASKED_ADD, MASKED_SWAP, STANDARD_FLAGS, SendWr, check_standard};

#[inline(never)]
pub unsafe extern "C" fn one_by_one(
    queue: SendQueue,
    first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: each request is added only where the queue has room for it.
    unsafe {
        queue.start();
        let (mut wr, mut added) = (first, 0);
        loop {
            if !queue.has_room(added) {
                return stop(queue, first, wr, &FULL, bad_wr);
            }
            if !queue.takes_buffers((*wr).num_sge) {
                return stop(queue, first, wr, &TOO_LARGE, bad_wr);
            }
            if let Err(error) = add(queue, wr) {
                return stop(queue, first, wr, &error, bad_wr);
            }
            (wr, added) = ((*wr).next, added + 1);
            if wr.is_null() {
                return complete(queue, first, bad_wr);
            }
        }
    }
}

/// The provider posts all that was added, or nothing.
///
/// # Safety
/// The queue must be started.
#[inline(always)]
unsafe fn complete(queue: SendQueue, first: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    match queue.complete() {
        0 => 0,
        code => fail_at(first, 0, code, bad_wr),
    }
}

/// Posts the requests before `wr`, and refuses that one.
///
/// # Safety
/// The queue must be started.
#[cold]
#[inline(never)]
unsafe fn stop(
    queue: SendQueue,
    first: *mut SendWr,
    wr: *mut SendWr,
    error: &Error,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    match complete(queue, first, bad_wr) {
        0 => refuse(queue.as_ptr(), wr, *error, bad_wr),
        code => code,
    }
}

#[inline(always)]
unsafe fn add(queue: SendQueue, wr: *const SendWr) -> Result<()> {
    // SAFETY: the request's start is an `ibv_send_wr`.
    unsafe {
        if matches!((*wr).exp_opcode, MASKED_SWAP | MASKED_ADD) {
            return encoding::add(queue, wr);
        }
        check_standard((*wr).exp_opcode, (*wr).exp_send_flags)?;
        queue.add(wr.cast(), ((*wr).exp_send_flags & STANDARD_FLAGS) as u32)
    }
}
