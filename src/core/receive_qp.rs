//! OFED's five verbs on receive QPs, which name a QP by its domain and its number.

use std::ffi::c_int;
use std::sync::Arc;

use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{ibv_qp_attr, ibv_qp_cap};

use super::attributes;
use super::domain::{Domain, DomainInUse, Leftover, Registration};
use crate::error::{Error, Result};
use crate::number::{QpNum, WireQpNum};
use crate::os::jump;
use crate::summary;
use crate::verbs::change::Change;
use crate::verbs::cookie::Cookie;
use crate::verbs::outcome::destroy_in;
use crate::verbs::qp::Qp;

/// What OFED reported for a QP that has no queues.
const SIZES: ibv_qp_cap = ibv_qp_cap {
    max_send_wr: 1,
    max_send_sge: 1,
    max_recv_wr: 0,
    max_recv_sge: 0,
    max_inline_data: 0,
};

fn registration_for(qp: Qp) -> Registration {
    Registration { qp, destination: WireQpNum(0) }
}

fn while_open<T>(domain: Arc<Domain>, work: impl FnOnce(&DomainInUse) -> Result<T>) -> Result<T> {
    jump::owning(domain.keep_open()?, work)
}

pub fn create(domain: Arc<Domain>) -> Result<QpNum> {
    while_open(domain, create_in)
}

fn create_in(domain: &DomainInUse) -> Result<QpNum> {
    let qp = domain.xrcd.create_qp(Cookie::registration())?;
    let number = qp.number();
    // Another thread may have registered already, if it guessed the number. Only the creating
    // handle is sure to get events, so that is the one to keep.
    let mut spare = Some(registration_for(qp));
    let result = domain.with_registration(number, |registration| {
        std::mem::swap(registration, &mut spare);
        Ok(number)
    });
    if let Some(spare) = spare {
        domain.dispose(Leftover::Qp(spare.qp));
    }
    result
}

pub fn register(domain: Arc<Domain>, number: QpNum) -> Result<()> {
    if domain.is_registered(number)? {
        return Ok(());
    }
    with_registration(domain, number, |domain, registration| {
        if registration.is_none() {
            let qp = domain.xrcd.open_qp(number, Cookie::registration())?;
            *registration = Some(registration_for(qp));
            summary::count_join();
        }
        Ok(())
    })
}

pub fn unregister(domain: Arc<Domain>, number: QpNum) -> Result<()> {
    with_registration(domain, number, |_, registration| match registration {
        Some(_) => destroy_in(registration),
        None => Err(Error::invalid("this domain has no registration with that QP")),
    })
}

pub fn modify(domain: Arc<Domain>, number: QpNum, change: &Change) -> Result<()> {
    with_handle(domain, number, |registration| {
        let Some(destination) = change.destination() else {
            return attributes::modify_receive_qp(&registration.qp, change);
        };
        // What a receive QP talks to is the peer's sending half.
        attributes::modify_receive_qp(&registration.qp, &change.towards(destination.base()))?;
        registration.destination = destination;
        summary::count_connection(IBV_QPT_XRC_RECV);
        Ok(())
    })
}

pub fn query(domain: Arc<Domain>, number: QpNum, mask: c_int) -> Result<ibv_qp_attr> {
    with_handle(domain, number, |registration| {
        let (mut attr, _) = attributes::query(mask, |mask| registration.qp.query(mask))?;
        if registration.destination.base() == QpNum(attr.dest_qp_num) {
            attr.dest_qp_num = registration.destination.0;
        }
        attr.cap = SIZES;
        Ok(attr)
    })
}

fn with_registration<T>(
    domain: Arc<Domain>,
    number: QpNum,
    work: impl FnOnce(&DomainInUse, &mut Option<Registration>) -> Result<T>,
) -> Result<T> {
    while_open(domain, |domain| domain.with_registration(number, |found| work(domain, found)))
}

/// Runs `work` on the registration, or on a handle that is opened just for it.
fn with_handle<T>(
    domain: Arc<Domain>,
    number: QpNum,
    work: impl FnOnce(&mut Registration) -> Result<T>,
) -> Result<T> {
    with_registration(domain, number, |domain, registration| {
        if let Some(registration) = registration {
            return work(registration);
        }
        let mut visitor = registration_for(domain.xrcd.open_qp(number, Cookie::muted())?);
        let result = work(&mut visitor);
        domain.dispose(Leftover::Qp(visitor.qp));
        result
    })
}
