//! The verbs on receive QPs.

use std::ffi::c_int;

use ofverbs_abi::layout::{QPT_XRC, ofv_qp_init_attr, ofv_xrc_domain};
use rdma_sys::{ibv_qp_attr, ibv_qp_init_attr};

use super::call::{required, status};
use crate::core::{receive_qp, registry};
use crate::number::QpNum;
use crate::verbs::change::Change;
use crate::verbs::qp_report::QpReport;

/// Creates a receive QP in init_attr->xrc_domain, and registers the caller with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_create_xrc_rcv_qp(
    init_attr: *mut ofv_qp_init_attr,
    xrc_qp_num: *mut u32,
) -> c_int {
    status(format_args!("ibv_create_xrc_rcv_qp({init_attr:p})"), || {
        let (init_attr, out) = (required(init_attr)?.as_ptr(), required(xrc_qp_num)?);
        // The rest of the struct may be garbage, so only this field is read.
        let domain = (*init_attr).xrc_domain;
        let number = receive_qp::create(registry::domain(domain.addr())?)?;
        log!(Debug, "  returns QP {number}");
        out.write(number.0);
        Ok(())
    })
}

/// Modifies a receive QP. The caller need not be registered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_modify_xrc_rcv_qp(
    domain: *mut ofv_xrc_domain,
    xrc_qp_num: u32,
    attr: *mut ibv_qp_attr,
    attr_mask: c_int,
) -> c_int {
    let number = QpNum(xrc_qp_num);
    status(format_args!("ibv_modify_xrc_rcv_qp({domain:p}, {number}, mask {attr_mask:#x})"), || {
        let change = Change::read(required(attr)?, attr_mask);
        receive_qp::modify(registry::domain(domain.addr())?, number, &change)
    })
}

/// Queries a receive QP. The caller need not be registered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_query_xrc_rcv_qp(
    domain: *mut ofv_xrc_domain,
    xrc_qp_num: u32,
    attr: *mut ibv_qp_attr,
    attr_mask: c_int,
    init_attr: *mut ofv_qp_init_attr,
) -> c_int {
    let number = QpNum(xrc_qp_num);
    status(format_args!("ibv_query_xrc_rcv_qp({domain:p}, {number}, mask {attr_mask:#x})"), || {
        let report = QpReport::new(required(attr)?, required(init_attr)?);
        let found = receive_qp::query(registry::domain(domain.addr())?, number, attr_mask)?;
        let init = ibv_qp_init_attr { cap: found.cap, qp_type: QPT_XRC, ..std::mem::zeroed() };
        report.write(&found, init, Some(domain));
        Ok(())
    })
}

/// Keeps a receive QP alive for the caller. Registering again changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_reg_xrc_rcv_qp(domain: *mut ofv_xrc_domain, xrc_qp_num: u32) -> c_int {
    let number = QpNum(xrc_qp_num);
    status(format_args!("ibv_reg_xrc_rcv_qp({domain:p}, {number})"), || {
        receive_qp::register(registry::domain(domain.addr())?, number)
    })
}

/// Ends the caller's registration. The last one to go destroys the QP.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_unreg_xrc_rcv_qp(
    domain: *mut ofv_xrc_domain,
    xrc_qp_num: u32,
) -> c_int {
    let number = QpNum(xrc_qp_num);
    status(format_args!("ibv_unreg_xrc_rcv_qp({domain:p}, {number})"), || {
        receive_qp::unregister(registry::domain(domain.addr())?, number)
    })
}
