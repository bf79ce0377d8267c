//! The verbs on XRC domains.

use std::ffi::c_int;

use ofverbs_abi::layout::ofv_xrc_domain;
use rdma_sys::ibv_context;

use super::call::{object, required, status};
use crate::core::{lifecycle, registry};
use crate::verbs::borrowed::Context;

/// Opens the XRC domain that fd's inode names, or a private one if fd is -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_open_xrc_domain(
    context: *mut ibv_context,
    fd: c_int,
    oflag: c_int,
) -> *mut ofv_xrc_domain {
    object(format_args!("ibv_open_xrc_domain({context:p}, fd {fd}, {oflag:#o})"), || {
        let context = Context::new(required(context)?);
        lifecycle::open_domain(context, fd, oflag)
    })
}

/// Closes a domain. Gives EBUSY while it has an SRQ, a QP or a registration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_close_xrc_domain(domain: *mut ofv_xrc_domain) -> c_int {
    status(format_args!("ibv_close_xrc_domain({domain:p})"), || {
        lifecycle::close_domain(&*registry::domain(domain.addr())?)
    })
}
