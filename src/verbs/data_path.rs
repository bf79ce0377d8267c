//! Posting and polling, as the inline verbs do it: through the context's slots, which every
//! provider fills. Where the context has wrappers, those slots unwrap them.
//!
//! Each is as unsafe as its C twin.

#![allow(clippy::missing_safety_doc)]

use std::ffi::c_int;

use rdma_sys::{ibv_cq, ibv_qp, ibv_recv_wr, ibv_send_wr, ibv_srq, ibv_wc};

use crate::error::Errno;

macro_rules! slots {
    ($($slot:ident($queue:ident: $kind:ty $(, $argument:ident: $type:ty)*);)*) => {$(
        #[inline(always)]
        pub unsafe fn $slot($queue: *mut $kind $(, $argument: $type)*) -> c_int {
            (*(*$queue).context).ops.$slot.unwrap_unchecked()($queue $(, $argument)*)
        }
    )*};
}

slots! {
    post_send(qp: ibv_qp, wr: *mut ibv_send_wr, bad_wr: *mut *mut ibv_send_wr);
    post_recv(qp: ibv_qp, wr: *mut ibv_recv_wr, bad_wr: *mut *mut ibv_recv_wr);
    post_srq_recv(srq: ibv_srq, wr: *mut ibv_recv_wr, bad_wr: *mut *mut ibv_recv_wr);
    poll_cq(cq: ibv_cq, wanted: c_int, wc: *mut ibv_wc);
}

/// Fails a posting verb at its first request. `bad_wr` must be NULL or writable.
#[cold]
pub unsafe fn refuse<T>(first: *mut T, bad_wr: *mut *mut T) -> c_int {
    if let Some(bad_wr) = bad_wr.as_mut() {
        *bad_wr = first;
    }
    Errno(libc::EINVAL).set();
    libc::EINVAL
}
