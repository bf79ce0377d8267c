//! Posting to a QP that takes masked atomics. Its requests go to the send queue one by one, without a
//! copy, and a whole chain shares a doorbell.

use std::ffi::c_int;

use super::masked::{self, Request};
use super::refusal::{fail_at, refuse};
use super::request::{MASKED_ADD, MASKED_SWAP, STANDARD_FLAGS, SendWr, check_standard, is_single};
use crate::error::{Error, Result};
use crate::verbs::send_queue::{FULL, SendQueue, TOO_LARGE};

/// Does what [`one_by_one`] does, sooner, on a queue that is an everyday one.
#[inline(always)]
pub unsafe fn everyday(queue: SendQueue, wr: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    // SAFETY: the caller vouches for the list.
    unsafe {
        match is_single(wr, MASKED_SWAP) {
            true => by_size::<MASKED_SWAP>(queue, wr, bad_wr),
            false => not_a_swap(queue, wr, bad_wr),
        }
    }
}

#[inline(never)]
unsafe extern "C" fn not_a_swap(
    queue: SendQueue,
    wr: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the list.
    unsafe {
        match is_single(wr, MASKED_ADD) {
            true => by_size::<MASKED_ADD>(queue, wr, bad_wr),
            false => one_by_one(queue, wr, bad_wr),
        }
    }
}

#[inline(always)]
unsafe fn by_size<const OPCODE: u32>(
    queue: SendQueue,
    wr: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the list.
    unsafe {
        if (*wr).masked.log_size == 3 {
            return lone_atomic::<OPCODE, 8>(queue, wr, bad_wr);
        }
        by_rarer_size::<OPCODE>(queue, wr, bad_wr)
    }
}

#[inline(never)]
unsafe extern "C" fn by_rarer_size<const OPCODE: u32>(
    queue: SendQueue,
    wr: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the list.
    unsafe {
        match ((*wr).masked.log_size, queue.atomic_size()) {
            (2, _) => lone_atomic::<OPCODE, 4>(queue, wr, bad_wr),
            (4, 16..) => lone_atomic::<OPCODE, 16>(queue, wr, bad_wr),
            (5, 32..) => lone_atomic::<OPCODE, 32>(queue, wr, bad_wr),
            _ => one_by_one(queue, wr, bad_wr),
        }
    }
}

/// Most masked atomics come alone, and the program waits for each.
#[inline(never)]
unsafe extern "C" fn lone_atomic<const OPCODE: u32, const SIZE: usize>(
    queue: SendQueue,
    wr: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the request, which is added only where it has room.
    unsafe {
        let mut request = Request::new();
        if !queue.is_ready() || !request.fill_if_alone::<OPCODE, SIZE>(queue, wr) {
            return one_by_one(queue, wr, bad_wr);
        }
        queue.start();
        if !queue.has_room(0) {
            return stop(queue, wr, wr, &FULL, bad_wr);
        }
        request.add_fence(queue);
        queue.add_raw((*wr).wr_id, request.as_ptr());
        // The queue is ready and had room, so this cannot fail.
        queue.complete()
    }
}

#[inline(never)]
pub unsafe extern "C" fn one_by_one(
    queue: SendQueue,
    first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the list, and each request is added only where it has room.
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
#[inline(always)]
unsafe fn complete(queue: SendQueue, first: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    // SAFETY: the caller vouches for the pointers, and has started the queue.
    unsafe {
        match queue.complete() {
            0 => 0,
            code => fail_at(first, 0, code, bad_wr),
        }
    }
}

/// Posts the requests before `wr`, and refuses that one.
#[cold]
#[inline(never)]
unsafe fn stop(
    queue: SendQueue,
    first: *mut SendWr,
    wr: *mut SendWr,
    error: &Error,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the pointers, and has started the queue.
    unsafe {
        match complete(queue, first, bad_wr) {
            0 => refuse(queue.as_ptr(), wr, *error, bad_wr),
            code => code,
        }
    }
}

#[inline(always)]
unsafe fn add(queue: SendQueue, wr: *const SendWr) -> Result<()> {
    // SAFETY: the caller vouches for the request, whose start is an `ibv_send_wr`.
    unsafe {
        if matches!((*wr).exp_opcode, MASKED_SWAP | MASKED_ADD) {
            return masked::add(queue, wr);
        }
        check_standard((*wr).exp_opcode, (*wr).exp_send_flags)?;
        queue.add(wr.cast(), ((*wr).exp_send_flags & STANDARD_FLAGS) as u32)
    }
}
