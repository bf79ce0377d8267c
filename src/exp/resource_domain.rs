//! Resource domains. One told the library that it could do without locks, or how to ring doorbells.
//! Both were hints, so a domain here is only a handle.

use std::ptr::NonNull;

use rdma_sys::ibv_context;

use super::bits::Bits;
use crate::error::Result;

/// `struct ibv_exp_res_domain`.
#[repr(C)]
pub struct Domain {
    context: *mut ibv_context,
}

/// The start of `struct ibv_exp_res_domain_init_attr`.
#[repr(C)]
pub struct InitAttr {
    comp_mask: u32,
}

/// It has a bit for the thread model and one for the message model.
const COMP_MASK: Bits = Bits::only("ibv_exp_res_domain_init_attr.comp_mask", 0b11);

pub fn create(context: *mut ibv_context, attr: &InitAttr) -> Result<*mut Domain> {
    COMP_MASK.check(attr.comp_mask)?;
    Ok(Box::into_raw(Box::new(Domain { context })))
}

/// # Safety
/// It must come from [`create`].
pub unsafe fn destroy(domain: NonNull<Domain>) {
    drop(Box::from_raw(domain.as_ptr()));
}
