//! The modern `ibv_open_qp`, for programs that call it themselves.

use std::mem::offset_of;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Release;

use ofverbs_abi::extended_op;
use ofverbs_abi::layout::ofv_qp;
use ofverbs_abi::provider::{Quirk, Workaround};
use rdma_sys::ibv_qp_open_attr_mask as Mask;
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{ibv_context, ibv_qp_open_attr, verbs_context};

use super::borrowed::Context;
use super::cookie::Cookie;
use super::hooks::{self, hook};
use super::outcome::{UNSUPPORTED, created};
use super::own_handle;
pub use super::own_handle::Holder;
use super::qp::Qp;
use crate::error::{Error, Result};
use crate::number::QpNum;
use crate::os::thread;
use crate::{config, summary};

/// The fields of `struct ibv_qp_open_attr` that must be given.
pub const REQUIRED: u32 =
    Mask::IBV_QP_OPEN_ATTR_NUM.0 | Mask::IBV_QP_OPEN_ATTR_XRCD.0 | Mask::IBV_QP_OPEN_ATTR_TYPE.0;

/// Opens a handle for a receive QP: the provider's, or where that is faulty, the shim's own.
///
/// # Safety
/// The domain in `attr` must be open on the context, and `own_handles` must be what the
/// context needs.
pub unsafe fn open(
    context: Context,
    own_handles: Option<&'static Quirk>,
    attr: &mut ibv_qp_open_attr,
    holder: Holder,
) -> Result<Qp> {
    let number = QpNum(attr.qp_num);
    let Some(quirk) = own_handles else {
        let open = extended_op!(context.as_ptr(), open_qp).ok_or(UNSUPPORTED)?;
        let make = || open(context.as_ptr(), attr);
        return Ok(Qp::new(created("ibv_open_qp", format_args!("{number}"), make)?, None));
    };
    if attr.comp_mask >= Mask::IBV_QP_OPEN_ATTR_RESERVED.0 {
        return Err(Error::new(libc::EOPNOTSUPP, "comp_mask has an unknown bit"));
    }
    let is_complete = attr.comp_mask & REQUIRED == REQUIRED && attr.qp_type == IBV_QPT_XRC_RECV;
    let xrcd = is_complete.then(|| NonNull::new(attr.xrcd)).flatten();
    let xrcd = xrcd.ok_or(Error::invalid("it needs a number, a domain and IBV_QPT_XRC_RECV"))?;
    let qp = own_handle::open(context, quirk, xrcd, number, Cookie(attr.qp_context), holder)?;
    Ok(Qp::new(qp, own_handles))
}

/// The verb is inline, so a binary reaches it through a slot of the context. On a provider that
/// needs the shim's handles, this puts `replacement` there. On any other it only has the summary
/// hear of the program's calls.
pub fn hook_slot(
    context: Context,
    replacement: unsafe extern "C" fn(*mut ibv_context, *mut ibv_qp_open_attr) -> *mut ofv_qp,
) -> Result<()> {
    if context.needs(Workaround::OwnHandles).is_some()
        && let Some(slot) = hooks::slot(context, offset_of!(verbs_context, open_qp))
    {
        slot.store(replacement as _, Release);
    } else if config::wants_summary() {
        hook!(open_qp(context: Address, attr: Address) -> Address = |next| {
            let qp = next(context, attr);
            if !qp.is_null() && !thread::is_in_call() {
                summary::count_join();
            }
            qp
        })
        .install(context)?;
    }
    Ok(())
}
