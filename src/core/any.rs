//! Creates, modifies, queries or destroys a QP or an SRQ of any kind. The legacy, the modern and the
//! experimental verbs all come here, so a leniency is written once.

use std::ffi::c_int;

use ofverbs_abi::layout::{QPT_XRC, ofv_qp};
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_SEND;

use super::{attributes, lifecycle, registry, sender};
use crate::error::{Error, Result};
use crate::summary;
use crate::verbs::borrowed::Context;
use crate::verbs::callers;
use crate::verbs::change::Change;
use crate::verbs::outcome::Destroy;
use crate::verbs::qp::Qp;
use crate::verbs::qp_report::QpReport;
use crate::verbs::qp_request::QpRequest;
use crate::verbs::srq::Srq;
use crate::verbs::wrapped::Given;

/// `domain` is the program's pointer to a legacy domain. Writes the real sizes back to `request`.
pub fn create_qp(request: &mut QpRequest, domain: Option<usize>) -> Result<*mut ofv_qp> {
    let kind = request.init().qp_type;
    let is_old_sender = kind == IBV_QPT_XRC_SEND && request.is_from_old_code;
    if kind == QPT_XRC || is_old_sender {
        // OFED and MLNX_OFED ignored a sender's receive sizes, and today's mlx5 refuses them.
        (request.cap.max_recv_wr, request.cap.max_recv_sge) = (0, 0);
    }
    match kind {
        QPT_XRC => lifecycle::create_qp(request, domain),
        _ if is_old_sender => Ok(sender::create(request)?.as_ptr().cast()),
        _ => Ok(request.create()?.as_ptr().cast()),
    }
}

/// `is_old` says whether the caller is, and is asked only where that matters.
pub fn modify_qp(
    qp: Given<Qp>,
    change: &Change,
    is_old: impl FnOnce(Context) -> bool,
) -> Result<()> {
    let kind = match qp {
        Given::Ordinary(qp) => attributes::modify_ordinary(&qp, change, is_old).map(|()| qp.kind()),
        Given::Wrapper(address) => registry::qp(address)?.modify(change).map(|()| QPT_XRC),
    }?;
    if change.destination().is_some() {
        summary::count_connection(kind);
    }
    Ok(())
}

pub fn query_qp(qp: Given<Qp>, mask: c_int, report: &QpReport) -> Result<()> {
    match qp {
        Given::Ordinary(qp) => {
            let is_old = || callers::is_old(qp.context(), b"ibv_query_qp");
            attributes::query_for(mask, is_old, |mask| report.fill_from(&qp, mask))
        }
        Given::Wrapper(address) => registry::qp(address)?.query(mask, report),
    }
}

pub fn destroy_qp(qp: Given<Qp>) -> Result<()> {
    match qp {
        Given::Ordinary(qp) => qp.destroy().map_err(|(_, error)| error),
        Given::Wrapper(address) => lifecycle::destroy(&*registry::qp(address)?),
    }
}

pub fn for_multicast(qp: Given<Qp>) -> Result<Qp> {
    match qp {
        Given::Ordinary(qp) => Ok(qp),
        Given::Wrapper(_) => Err(Error::invalid("an XRC QP cannot be in a multicast group")),
    }
}

pub fn with_real_srq(srq: Given<Srq>, work: impl FnOnce(&Srq) -> Result<()>) -> Result<()> {
    match srq {
        Given::Ordinary(srq) => work(&srq),
        Given::Wrapper(address) => registry::srq(address)?.with_parts(|parts| work(&parts.srq)),
    }
}

pub fn destroy_srq(srq: Given<Srq>) -> Result<()> {
    match srq {
        Given::Ordinary(srq) => srq.destroy().map_err(|(_, error)| error),
        Given::Wrapper(address) => lifecycle::destroy(&*registry::srq(address)?),
    }
}
