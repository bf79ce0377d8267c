//! The verbs on QPs.

use std::ffi::c_int;
use std::ptr::null_mut;

use ofverbs_abi::layout::{QPT_XRC, ofv_qp, ofv_qp_init_attr};
use ofverbs_abi::provider::Workaround;
use rdma_sys::{ibv_context, ibv_gid, ibv_pd, ibv_qp_attr, ibv_qp_open_attr};

use super::call::{object, required, status};
use super::poll;
use crate::core::any;
use crate::exp::old_qp;
use crate::summary;
use crate::verbs::borrowed::{Context, Pd};
use crate::verbs::callers;
use crate::verbs::change::Change;
use crate::verbs::open_qp::{self, Holder};
use crate::verbs::qp_report::QpReport;
use crate::verbs::qp_request::QpRequest;
use crate::verbs::wrapped::Given;

/// Creates a QP. Unless its type is OFV_QPT_XRC, it is also a struct ibv_qp.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_create_qp(
    pd: *mut ibv_pd,
    init_attr: *mut ofv_qp_init_attr,
) -> *mut ofv_qp {
    object(format_args!("ibv_create_qp({pd:p})"), || {
        let mut request =
            QpRequest::on_pd(Pd::new(required(pd)?), required(init_attr)?.cast().read());
        old_qp::serve_old_caller(&mut request, Pd::new(required(pd)?).context());
        // Only IBV_QPT_XRC promises the legacy struct. The inline ibv_create_qp_ex passes its own,
        // which has the PD where that has the domain.
        let domain = (request.init().qp_type == QPT_XRC).then(|| (*init_attr).xrc_domain);
        let domain = domain.filter(|domain| ![null_mut(), pd.cast()].contains(domain));
        let qp = any::create_qp(&mut request, domain.map(|domain| domain.addr()))?;
        (*init_attr).cap = request.cap;
        poll::watch(qp)
    })
}

/// Today's ibv_open_qp, with a handle that can be reset and destroyed on every provider.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_open_qp(
    context: *mut ibv_context,
    attr: *mut ibv_qp_open_attr,
) -> *mut ofv_qp {
    object(format_args!("ibv_open_qp({context:p})"), || {
        let (context, attr) = (Context::new(required(context)?), required(attr)?.as_mut());
        let qp =
            open_qp::open(context, context.needs(Workaround::OwnHandles), attr, Holder::Program)?;
        summary::count_join();
        Ok(qp.as_ptr().cast())
    })
}

/// Modifies a QP of any type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_modify_qp(
    qp: *mut ofv_qp,
    attr: *mut ibv_qp_attr,
    attr_mask: c_int,
) -> c_int {
    status(format_args!("ibv_modify_qp({qp:p}, mask {attr_mask:#x})"), || {
        let (qp, change) = (Given::qp(required(qp)?), Change::read(required(attr)?, attr_mask));
        any::modify_qp(qp, &change, |context| callers::is_old(context, b"ibv_modify_qp"))
    })
}

/// Queries a QP of any type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_query_qp(
    qp: *mut ofv_qp,
    attr: *mut ibv_qp_attr,
    attr_mask: c_int,
    init_attr: *mut ofv_qp_init_attr,
) -> c_int {
    status(format_args!("ibv_query_qp({qp:p}, mask {attr_mask:#x})"), || {
        let report = QpReport::new(required(attr)?, required(init_attr)?);
        any::query_qp(Given::qp(required(qp)?), attr_mask, &report)
    })
}

/// Destroys a QP of any type, once its events are acknowledged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_destroy_qp(qp: *mut ofv_qp) -> c_int {
    status(format_args!("ibv_destroy_qp({qp:p})"), || any::destroy_qp(Given::qp(required(qp)?)))
}

/// Attaches a UD QP to a multicast group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_attach_mcast(qp: *mut ofv_qp, gid: *const ibv_gid, lid: u16) -> c_int {
    status(format_args!("ibv_attach_mcast({qp:p})"), || {
        let gid = required(gid.cast_mut())?.as_ref();
        any::for_multicast(Given::qp(required(qp)?))?.attach_mcast(gid, lid)
    })
}

/// Detaches a UD QP from a multicast group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_detach_mcast(qp: *mut ofv_qp, gid: *const ibv_gid, lid: u16) -> c_int {
    status(format_args!("ibv_detach_mcast({qp:p})"), || {
        let gid = required(gid.cast_mut())?.as_ref();
        any::for_multicast(Given::qp(required(qp)?))?.detach_mcast(gid, lid)
    })
}
