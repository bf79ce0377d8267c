//! How posting fails: errno, `bad_wr` and the log.

use std::ffi::c_int;

use rdma_sys::ibv_qp;

use super::atomics::send_queue::SendQueue;
use super::atomics::support::Support;
use super::bits::NOT_SERVED;
use super::request::{FLAGS, MASKED_ADD, MASKED_SWAP, SendWr};
use crate::error::{Errno, Error};
use crate::os::{cancel, thread};

/// Returns the errno, with `bad_wr` at the request that comes so many after `wr`.
#[cold]
#[inline(never)]
pub unsafe fn fail_at(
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
pub unsafe fn refuse(
    qp: *mut ibv_qp,
    wr: *mut SendWr,
    error: Error,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    let opcode = (*wr).exp_opcode;
    let explained = || match opcode {
        MASKED_SWAP | MASKED_ADD if SendQueue::of(qp).is_none() => {
            thread::in_call(|| why_no_masked_atomics(qp))
        }
        _ => error,
    };
    // A full queue is everyday, and the standard verb is silent about it too.
    if error.errno != Errno(libc::ENOMEM) {
        // Writing the log is a cancellation point, which posting must not be.
        cancel::disabled(|| {
            let _ = FLAGS.check((*wr).exp_send_flags);
            log!(Error, "ibv_exp_post_send({qp:p}, opcode {opcode:#x}) failed: {}", explained());
        });
    }
    fail_at(wr, 0, error.errno.0, bad_wr)
}

unsafe fn why_no_masked_atomics(qp: *mut ibv_qp) -> Error {
    const CAUSE: &str = "masked atomics need an RC QP or an XRC sender that was created with \
        IBV_EXP_QP_INIT_ATTR_ATOMICS_ARG, on an adapter that has atomics";
    let provider = Support::of((*qp).context);
    provider.err().unwrap_or(Error { cause: CAUSE, ..NOT_SERVED })
}
