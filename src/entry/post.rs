//! The posting verbs as functions. Compilers inline the header's copies of them instead.

use std::ffi::c_int;

use ofverbs_abi::layout::{ofv_qp, ofv_send_wr, ofv_srq};
use rdma_sys::ibv_recv_wr;

use crate::verbs::data_path::{post_recv, post_send, post_srq_recv, refuse};

/// Posts sends. On an XRC QP, each names its target in xrc_remote_srq_num.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_post_send(
    qp: *mut ofv_qp,
    wr: *mut ofv_send_wr,
    bad_wr: *mut *mut ofv_send_wr,
) -> c_int {
    if qp.is_null() { refuse(wr, bad_wr) } else { post_send(qp.cast(), wr, bad_wr) }
}

/// Posts receives. An XRC QP has no receive queue, and gives EINVAL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_post_recv(
    qp: *mut ofv_qp,
    wr: *mut ibv_recv_wr,
    bad_wr: *mut *mut ibv_recv_wr,
) -> c_int {
    if qp.is_null() { refuse(wr, bad_wr) } else { post_recv(qp.cast(), wr, bad_wr) }
}

/// Posts receives to an SRQ of either kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_post_srq_recv(
    srq: *mut ofv_srq,
    wr: *mut ibv_recv_wr,
    bad_wr: *mut *mut ibv_recv_wr,
) -> c_int {
    if srq.is_null() { refuse(wr, bad_wr) } else { post_srq_recv(srq.cast(), wr, bad_wr) }
}
