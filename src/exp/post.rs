//! Posting sends. A provider wants the flags in another place, and the caller's requests are not
//! the shim's to change. So the chain is copied, unless the QP takes masked atomics.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use rdma_sys::ibv_qp_type::IBV_QPT_RAW_PACKET;
use rdma_sys::ibv_wr_opcode::IBV_WR_LOCAL_INV;
use rdma_sys::{ibv_qp, ibv_send_wr};

use super::atomics::enqueue;
use super::atomics::send_queue::SendQueue;
use super::refusal::{fail_at, refuse};
use super::request::{IP_CSUM, SHARED_SIZE, STANDARD_FLAGS, SendWr, check_standard};
use crate::verbs::{data_path, wrapped};

/// As much of an `ibv_send_wr` as the served opcodes use.
type Copied = MaybeUninit<[u64; SHARED_SIZE / size_of::<u64>()]>;

/// A longer chain is copied to the heap.
const ON_STACK: usize = 48;

/// Like `ibv_post_send`, this posts the requests before the first that fails, and no other
/// thread's come between them.
#[inline(always)]
pub unsafe fn send(qp: *mut ibv_qp, wr: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    if qp.is_null() {
        return data_path::refuse(wr, bad_wr);
    }
    if wr.is_null() {
        return 0;
    }
    match SendQueue::of(qp) {
        Some(queue) => enqueue::one_by_one(queue, wr, bad_wr),
        None => from_stack(qp, wr, bad_wr),
    }
}

#[inline(never)]
unsafe extern "C" fn from_stack(
    qp: *mut ibv_qp,
    first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    let mut room = [Copied::uninit(); ON_STACK];
    copy_and_post(qp, first, bad_wr, &mut room).unwrap_or_else(|| from_heap(qp, first, bad_wr))
}

#[cold]
#[inline(never)]
unsafe fn from_heap(qp: *mut ibv_qp, first: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    let mut room = Vec::new();
    let length = std::iter::successors(first.as_ref(), |wr| wr.next.as_ref()).count();
    let posted = room.try_reserve_exact(length).ok().and_then(|()| {
        room.set_len(length);
        copy_and_post(qp, first, bad_wr, &mut room)
    });
    posted.unwrap_or_else(|| fail_at(first, 0, libc::ENOMEM, bad_wr))
}

/// `None`, with nothing posted, if the chain does not fit.
#[inline(always)]
unsafe fn copy_and_post(
    qp: *mut ibv_qp,
    first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
    room: &mut [Copied],
) -> Option<c_int> {
    let room = room.as_mut_ptr_range();
    let (mut wr, mut place) = (first, room.start);
    // SAFETY: `place` stays within the room, and each request that the provider can reach is filled in.
    unsafe {
        loop {
            let copy = place.cast::<ibv_send_wr>();
            let (opcode, mut flags) = ((*wr).exp_opcode, (*wr).exp_send_flags);
            if flags > STANDARD_FLAGS || opcode > IBV_WR_LOCAL_INV {
                // The sending half of an IBV_QPT_XRC QP may take masked atomics.
                if let Some(queue) = SendQueue::of(wrapped::real_qp(qp)) {
                    return Some(enqueue::one_by_one(queue, first, bad_wr));
                }
                if check_standard(opcode, flags).is_err() {
                    return Some(post_until(qp, first, wr, bad_wr, room.start, place));
                }
                flags = standard_flags(qp, flags).into();
            }
            place.copy_from_nonoverlapping(wr.cast(), 1);
            (*copy).send_flags = flags as u32;
            (wr, place) = ((*wr).next, place.add(1));
            if wr.is_null() {
                return Some(post(qp, first, bad_wr, room.start));
            }
            if place == room.end {
                return None;
            }
            (*copy).next = place.cast();
        }
    }
}

#[inline(always)]
unsafe fn post(
    qp: *mut ibv_qp,
    first: *mut SendWr,
    bad_wr: *mut *mut SendWr,
    copies: *mut Copied,
) -> c_int {
    let mut failed = copies.cast();
    // SAFETY: the provider can only name one of the copies as the bad one.
    unsafe {
        match data_path::post_send(qp, copies.cast(), &mut failed) {
            0 => 0,
            code => fail_at(first, failed.cast::<Copied>().offset_from(copies), code, bad_wr),
        }
    }
}

/// For a chain whose request `odd` is no standard one. Those before it have been copied, up to `end`.
#[cold]
#[inline(never)]
unsafe fn post_until(
    qp: *mut ibv_qp,
    first: *mut SendWr,
    odd: *mut SendWr,
    bad_wr: *mut *mut SendWr,
    copies: *mut Copied,
    end: *mut Copied,
) -> c_int {
    if end != copies {
        (*end.sub(1).cast::<ibv_send_wr>()).next = null_mut();
        let code = post(qp, first, bad_wr, copies);
        if code != 0 {
            return code;
        }
    }
    let checked = check_standard((*odd).exp_opcode, (*odd).exp_send_flags);
    checked.err().map_or(0, |error| refuse(qp, odd, error, bad_wr))
}

unsafe fn standard_flags(qp: *mut ibv_qp, flags: u64) -> u32 {
    const STANDARD_IP_CSUM: u32 = 1 << 4;
    let has_checksum = flags & IP_CSUM != 0 && (*qp).qp_type == IBV_QPT_RAW_PACKET;
    (flags & STANDARD_FLAGS) as u32 | if has_checksum { STANDARD_IP_CSUM } else { 0 }
}
