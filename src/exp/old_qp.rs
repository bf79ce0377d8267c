//! Creating a QP on mlx5 as MLNX_OFED did: with its sizes, its byte order, and masked atomics.

use std::ffi::c_int;
use std::ptr::NonNull;

use ofverbs_abi::private::IS_NEAR_MLNX_OFED;
use rdma_sys::ibv_qp_type::{
    IBV_QPT_RAW_PACKET, IBV_QPT_RC, IBV_QPT_UC, IBV_QPT_UD, IBV_QPT_XRC_SEND,
};
use rdma_sys::{ibv_context, ibv_qp, ibv_qp_cap, ibv_qp_init_attr, ibv_qp_init_attr_ex};

use super::atomics::support::Support;
use super::mlx5::Mlx5;
use crate::error::{Errno, Error, Result};
use crate::os::{cancel, thread};
use crate::verbs::borrowed::{Context, Pd};
use crate::verbs::callers::{self, Era};
use crate::verbs::hooks::hook;
use crate::verbs::library;
use crate::verbs::qp_request::QpRequest;

/// Asks the loader for libmlx5's functions now, so that no later verb has to wait for it.
pub fn prepare(context: Context) {
    // SAFETY: the context is valid.
    unsafe { Mlx5::of(context.as_ptr()) };
}

/// Such a QP gets the reply to an atomic in its completion, in the network's byte order. OFED's
/// providers turned that round, and rdma-core does not.
fn has_swapped_replies(qp_type: u32, sq_sig_all: c_int) -> bool {
    qp_type == IBV_QPT_RC && sq_sig_all != 0
}

/// Decides how the standard verb makes a QP. It looks for the caller only where that matters.
pub fn serve_old_caller(request: &mut QpRequest, context: Context) {
    let ibv_qp_init_attr { qp_type, sq_sig_all, .. } = *request.init();
    let is_swapped = has_swapped_replies(qp_type, sq_sig_all);
    if is_swapped || qp_type == IBV_QPT_XRC_SEND || context.signs() & IS_NEAR_MLNX_OFED != 0 {
        let era = callers::era(context, b"ibv_create_qp");
        request.is_from_old_code = era != Era::Modern;
        request.maker = match era {
            Era::MlnxOfed => Some(create),
            Era::Ofed if is_swapped => Some(create_unswapped),
            _ => None,
        };
    }
}

/// The same for the inline `ibv_create_qp_ex`, which has only the byte order to put right.
pub fn hook_slot(context: Context) -> Result<()> {
    if !context.is_mlx5() {
        return Ok(());
    }
    hook!(create_qp_ex(context: *mut ibv_context, attr: *mut ibv_qp_init_attr_ex) -> *mut ibv_qp = |next| {
        let old_mlx5 = || {
            let is_old = callers::is_old(Context::new(NonNull::new(context)?), b"ibv_create_qp");
            is_old.then(|| Mlx5::of(context))?
        };
        let is_swapped = has_swapped_replies((*attr).qp_type, (*attr).sq_sig_all);
        match is_swapped.then(|| cancel::disabled(|| thread::in_call(old_mlx5))).flatten() {
            Some(mlx5) => mlx5.create_qp_ex(attr, false),
            None => next(context, attr),
        }
    })
    .install(context)
}

unsafe fn create_unswapped(pd: Pd, init: &mut ibv_qp_init_attr, _: u32) -> Result<NonNull<ibv_qp>> {
    match Mlx5::of(pd.context().as_ptr()) {
        Some(mlx5) => mlx5.create_qp(pd.as_ptr(), init, false),
        None => library::create_qp(pd.as_ptr(), init),
    }
}

/// A `QpRequest`'s maker. Many programs ask for masked atomics and post none, so where those are
/// not to be had, the QP is made without them.
pub unsafe fn create(
    pd: Pd,
    init: &mut ibv_qp_init_attr,
    atomic_size: u32,
) -> Result<NonNull<ibv_qp>> {
    let (context, pd, asked) = (pd.context().as_ptr(), pd.as_ptr(), init.cap);
    let Some(mlx5) = Mlx5::of(context).filter(|_| asked.max_send_wr != 0) else {
        return library::create_qp(pd, init);
    };
    let wants_masked = atomic_size != 0 && [IBV_QPT_RC, IBV_QPT_XRC_SEND].contains(&init.qp_type);
    let masked = match wants_masked.then(|| Support::of(context)) {
        None | Some(Err(Error { errno: Errno(libc::ENOSYS), .. })) => None,
        Some(support) => Some(support?),
    };
    let is_swapped = has_swapped_replies(init.qp_type, init.sq_sig_all);
    let (granted, max_send_wr) = (granted(init, atomic_size), asked.max_send_wr);
    let mut create = |cap| {
        init.cap = cap;
        match &masked {
            Some(support) => support.create_qp(pd, init, atomic_size),
            None if is_swapped => mlx5.create_qp(pd, init, false),
            None => library::create_qp(pd, init),
        }
    };
    // Larger entries can make the queue too large for the adapter, or for locked memory.
    for cap in granted.into_iter().flat_map(|cap| [cap, ibv_qp_cap { max_send_wr, ..cap }]) {
        match create(cap) {
            Err(Error { errno: Errno(libc::EINVAL | libc::ENOMEM), .. }) => {}
            result => return result,
        }
    }
    create(asked)
}

/// MLNX_OFED made each entry of the send queue large enough for what was asked, in blocks of 64
/// bytes, and the queue a power of two. It then granted all the requests, buffers and inline
/// bytes that fit.
fn granted(init: &ibv_qp_init_attr, atomic_size: u32) -> Option<ibv_qp_cap> {
    const BUFFER: u32 = 16;
    const INLINE_HEADER: u32 = 4;
    /// An RDMA read on RC takes no more.
    const MOST_FOR_A_READ: u32 = 30;

    let (cap, kind) = (init.cap, init.qp_type);
    let header = match kind {
        IBV_QPT_RC | IBV_QPT_UC | IBV_QPT_XRC_SEND => 192,
        IBV_QPT_UD => 64,
        IBV_QPT_RAW_PACKET => 48,
        _ => return None,
    };
    let atomic = match kind {
        IBV_QPT_RC | IBV_QPT_XRC_SEND => {
            atomic_size.checked_mul(4)?.max(BUFFER).checked_add(BUFFER)?
        }
        _ => 0,
    };
    let inline = if cap.max_inline_data == 0 {
        0
    } else {
        cap.max_inline_data.checked_add(INLINE_HEADER)?
    };
    let payload = atomic.max(inline).max(cap.max_send_sge.checked_mul(BUFFER)?);
    let room = payload.checked_add(header)?.checked_next_multiple_of(64)? - header;
    let buffers = (room / BUFFER).min(if kind == IBV_QPT_RC { MOST_FOR_A_READ } else { u32::MAX });
    let max_send_sge = buffers.max(cap.max_send_sge);
    let entry = header + room;
    let max_send_wr = cap.max_send_wr.checked_mul(entry)?.checked_next_power_of_two()? / entry;
    let max_inline_data = room.checked_sub(INLINE_HEADER)?;
    Some(ibv_qp_cap { max_send_wr, max_send_sge, max_inline_data, ..cap })
}
