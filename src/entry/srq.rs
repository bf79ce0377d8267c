//! The verbs on SRQs.

use std::ffi::c_int;

use ofverbs_abi::layout::{ofv_srq, ofv_xrc_domain};
use rdma_sys::{ibv_cq, ibv_pd, ibv_srq_attr, ibv_srq_init_attr};

use super::call::{object, required, status};
use super::poll;
use crate::core::{any, lifecycle};
use crate::verbs::borrowed::{Cq, Pd};
use crate::verbs::srq::Srq;
use crate::verbs::wrapped::Given;

/// Creates an ordinary SRQ, which is also a struct ibv_srq.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_create_srq(
    pd: *mut ibv_pd,
    init_attr: *mut ibv_srq_init_attr,
) -> *mut ofv_srq {
    object(format_args!("ibv_create_srq({pd:p})"), || {
        Ok(Srq::create(Pd::new(required(pd)?), required(init_attr)?.as_mut())?.as_ptr().cast())
    })
}

/// Creates an XRC SRQ that completes on cq, and writes its real sizes to init_attr.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_create_xrc_srq(
    pd: *mut ibv_pd,
    domain: *mut ofv_xrc_domain,
    cq: *mut ibv_cq,
    init_attr: *mut ibv_srq_init_attr,
) -> *mut ofv_srq {
    object(format_args!("ibv_create_xrc_srq({pd:p}, {domain:p}, {cq:p})"), || {
        let (pd, cq) = (Pd::new(required(pd)?), Cq::new(required(cq)?));
        poll::hook_extended_cq(cq.as_ptr())?;
        lifecycle::create_srq(pd, domain.addr(), cq, required(init_attr)?.as_mut())
    })
}

/// Modifies an SRQ of either kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_modify_srq(
    srq: *mut ofv_srq,
    attr: *mut ibv_srq_attr,
    attr_mask: c_int,
) -> c_int {
    status(format_args!("ibv_modify_srq({srq:p}, mask {attr_mask:#x})"), || {
        let attr = required(attr)?.as_mut();
        any::with_real_srq(Given::srq(required(srq)?), |real| real.modify(attr, attr_mask))
    })
}

/// Queries an SRQ of either kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_query_srq(srq: *mut ofv_srq, attr: *mut ibv_srq_attr) -> c_int {
    status(format_args!("ibv_query_srq({srq:p})"), || {
        let attr = required(attr)?.as_mut();
        any::with_real_srq(Given::srq(required(srq)?), |real| real.query(attr))
    })
}

/// Destroys an SRQ of either kind, once its events are acknowledged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_destroy_srq(srq: *mut ofv_srq) -> c_int {
    status(format_args!("ibv_destroy_srq({srq:p})"), || {
        any::destroy_srq(Given::srq(required(srq)?))
    })
}
