//! Keeps wrappers away from providers, which would take one for an object of their own.
//!
//! Once a context has had a wrapper, its slots that take a QP or an SRQ are hooked. Each thunk tests
//! for the mark, and unwraps or refuses.

use std::ffi::c_int;
use std::hint::select_unpredictable;
use std::ptr::{NonNull, null_mut};

use ofverbs_abi::layout::{QpWrapper, SrqWrapper, WRAPPER_MARK, ofv_qp, ofv_srq};
use ofverbs_abi::private::UNWRAPS;
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{ibv_context, ibv_qp, ibv_qp_init_attr_ex, ibv_srq};

use super::borrowed::Context;
use super::data_path;
use super::hooks::{Hook, hook};
use super::qp::Qp;
use super::srq::Srq;
use crate::error::{Errno, Result};

/// What a program's pointer to a QP or an SRQ stands for.
pub enum Given<T> {
    /// The address of a wrapper.
    Wrapper(usize),
    Ordinary(T),
}

impl Given<Qp> {
    /// # Safety
    /// The QP must be valid for as long as the result is used.
    pub unsafe fn qp(qp: NonNull<ofv_qp>) -> Self {
        match is_wrapped_qp(qp.cast().as_ptr()) {
            true => Self::Wrapper(qp.addr().get()),
            false => Self::Ordinary(Qp::of_program(qp.cast())),
        }
    }
}

impl Given<Srq> {
    /// # Safety
    /// The SRQ must be valid for as long as the result is used.
    pub unsafe fn srq(srq: NonNull<ofv_srq>) -> Self {
        match is_wrapped_srq(srq.cast().as_ptr()) {
            true => Self::Wrapper(srq.addr().get()),
            false => Self::Ordinary(Srq::new(srq.cast())),
        }
    }
}

/// # Safety
/// `qp` must be a valid QP or wrapper.
#[inline(always)]
pub unsafe fn is_wrapped_qp(qp: *mut ibv_qp) -> bool {
    // SAFETY: both have the field.
    unsafe { (*qp).handle == WRAPPER_MARK }
}

/// # Safety
/// `srq` must be a valid SRQ or wrapper.
#[inline(always)]
pub unsafe fn is_wrapped_srq(srq: *mut ibv_srq) -> bool {
    // SAFETY: both have the field.
    unsafe { (*srq).handle == WRAPPER_MARK }
}

/// Whether a QP of this type would hand this wrapper to the provider as its SRQ.
///
/// # Safety
/// The two must come from the attributes of a QP that is to be created.
pub unsafe fn takes_wrapped_srq(qp_type: u32, srq: *mut ibv_srq) -> bool {
    // SAFETY: only a receive QP's pointer may be garbage, since nothing else looks at it.
    qp_type != IBV_QPT_XRC_RECV && !srq.is_null() && unsafe { is_wrapped_srq(srq) }
}

/// The QP itself, or a wrapper's sending half.
///
/// # Safety
/// `qp` must be a valid QP or wrapper.
#[inline(always)]
pub unsafe fn real_qp(qp: *mut ibv_qp) -> *mut ibv_qp {
    // SAFETY: a provider's QP has a constant word where a wrapper has `real`.
    unsafe { select_unpredictable(is_wrapped_qp(qp), (*qp.cast::<QpWrapper>()).real, qp) }
}

#[inline(always)]
unsafe fn real_srq(srq: *mut ibv_srq) -> *mut ibv_srq {
    // SAFETY: a provider's SRQ has a constant word where a wrapper has `real`.
    unsafe { select_unpredictable(is_wrapped_srq(srq), (*srq.cast::<SrqWrapper>()).real, srq) }
}

fn refuse_object<T>() -> *mut T {
    Errno(libc::EINVAL).set();
    null_mut()
}

#[rustfmt::skip]
fn hooks() -> [Hook; 9] {
    [
        hook!(context.ops.post_send(qp: *mut ibv_qp, wr: Address, bad: Address) -> c_int = |next| next(real_qp(qp), wr, bad)),
        hook!(context.ops.post_srq_recv(srq: *mut ibv_srq, wr: Address, bad: Address) -> c_int = |next| next(real_srq(srq), wr, bad)),
        hook!(context.ops.post_recv(qp: *mut ibv_qp, wr: Address, bad: *mut Address) -> c_int =
            |next| if is_wrapped_qp(qp) { data_path::refuse(wr, bad) } else { next(qp, wr, bad) }),
        hook!(context.ops.bind_mw(qp: *mut ibv_qp, mw: Address, bind: Address) -> c_int = |next| next(real_qp(qp), mw, bind)),
        hook!(get_srq_num(srq: *mut ibv_srq, number: Address) -> c_int = |next| next(real_srq(srq), number)),
        hook!(post_srq_ops(srq: *mut ibv_srq, op: Address, bad: Address) -> c_int = |next| next(real_srq(srq), op, bad)),
        hook!(modify_qp_rate_limit(qp: *mut ibv_qp, attr: Address) -> c_int = |next| next(real_qp(qp), attr)),
        hook!(ibv_create_flow(qp: *mut ibv_qp, flow: Address) -> Address =
            |next| if is_wrapped_qp(qp) { refuse_object() } else { next(qp, flow) }),
        hook!(create_qp_ex(context: *mut ibv_context, attr: *mut ibv_qp_init_attr_ex) -> Address =
            |next| if takes_wrapped_srq((*attr).qp_type, (*attr).srq) { refuse_object() } else { next(context, attr) }),
    ]
}

pub fn hook_slots(context: Context) -> Result<()> {
    if context.signs() & UNWRAPS == 0 {
        hooks().iter().try_for_each(|hook| hook.install(context))?;
        context.add_signs(UNWRAPS);
    }
    Ok(())
}
