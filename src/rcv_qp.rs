//! Receive QPs. Being registered with one means holding a handle to it.

use std::ffi::c_int;

use rdma_sys::ibv_qp_attr;

use crate::domain::{self, Domain, DomainId, Pin};
use crate::error::{Error, Result};
use crate::monitor::{Slot, Step};
use crate::number::{Published, QpNum};
use crate::state::state;
use crate::verbs::{Change, Cookie, Object, Qp, Xrcd};

pub struct Registration {
    pub qp: Qp,
    /// The destination as this context last gave it, tag included.
    destination: Published,
}

impl Registration {
    fn new(qp: Qp) -> Self {
        Self { qp, destination: Published(0) }
    }
}

/// One QP number of a domain, for this call alone. The domain cannot close meanwhile.
struct Loan {
    domain: DomainId,
    number: QpNum,
    xrcd: Xrcd,
    registration: Option<Registration>,
}

impl Loan {
    fn take(id: DomainId, number: QpNum, domain: &mut Domain) -> Step<Self> {
        let registration = domain.registrations.get_mut(number).map(Slot::lend).transpose()?;
        if registration.is_none() {
            domain.registrations.insert(number, Slot::lent());
        }
        Ok(Self { domain: id, number, xrcd: domain.xrcd, registration })
    }

    /// Runs `work`, and stores the registration as that leaves it.
    fn run<T>(mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let result = work(&mut self);
        state().update(|state| {
            state.edit_domain(self.domain, |domain| {
                domain.uses_receive_qps |= result.is_ok();
                match self.registration {
                    Some(registration) => {
                        domain.registrations.insert(self.number, Slot::Idle(registration))
                    }
                    None => domain.registrations.remove(self.number),
                }
            });
        });
        result
    }

    /// Runs `work` on the registration, or on a handle that is opened just for it.
    fn with_handle<T>(&mut self, work: impl FnOnce(&mut Registration) -> Result<T>) -> Result<T> {
        if let Some(registration) = &mut self.registration {
            return work(registration);
        }
        let mut visitor = Registration::new(self.xrcd.open_qp(self.number, Cookie::muted())?);
        let result = work(&mut visitor);
        domain::dispose(self.domain, Object::Qp(visitor.qp));
        result
    }
}

fn borrow<T>(id: DomainId, number: QpNum, work: impl FnOnce(&mut Loan) -> Result<T>) -> Result<T> {
    state().when(|state| Loan::take(id, number, state.domain(id)?))?.run(work)
}

pub fn create(id: DomainId) -> Result<QpNum> {
    let pin = Pin::new(id)?;
    let qp = pin.xrcd.create_qp(Cookie::registration())?;
    let number = qp.number();
    borrow(id, number, |loan| {
        // Another thread may have registered already, if it guessed the number. Only the creating
        // handle is sure to get events, so that is the one to keep.
        if let Some(earlier) = loan.registration.replace(Registration::new(qp)) {
            domain::dispose(id, Object::Qp(earlier.qp));
        }
        Ok(number)
    })
}

pub fn register(id: DomainId, number: QpNum) -> Result<()> {
    let loan = state().when(|state| {
        let domain = state.domain(id)?;
        match domain.registrations.get_mut(number) {
            Some(registered) => registered.idle().map(|_| None),
            None => Loan::take(id, number, domain).map(Some),
        }
    });
    let Some(loan) = loan? else { return Ok(()) };
    loan.run(|loan| {
        loan.registration =
            Some(Registration::new(loan.xrcd.open_qp(number, Cookie::registration())?));
        Ok(())
    })
}

pub fn unregister(id: DomainId, number: QpNum) -> Result<()> {
    borrow(id, number, |loan| {
        let registration = loan.registration.as_mut();
        registration
            .ok_or(Error::invalid("this domain has no registration with that QP"))?
            .qp
            .destroy()?;
        loan.registration = None;
        Ok(())
    })
}

pub fn modify(id: DomainId, number: QpNum, change: &Change) -> Result<()> {
    borrow(id, number, |loan| {
        loan.with_handle(|registration| {
            let Some(destination) = change.destination() else {
                return registration.qp.modify(change);
            };
            // What a receive QP talks to is the peer's sending half.
            registration.qp.modify(&change.towards(destination.base()))?;
            registration.destination = destination;
            Ok(())
        })
    })
}

pub fn query(id: DomainId, number: QpNum, mask: c_int) -> Result<ibv_qp_attr> {
    borrow(id, number, |loan| {
        loan.with_handle(|registration| {
            let (mut attr, _) = registration.qp.query(mask)?;
            if registration.destination.base() == QpNum(attr.dest_qp_num) {
                attr.dest_qp_num = registration.destination.0;
            }
            attr.cap = rdma_sys::ibv_qp_cap {
                max_send_wr: 1,
                max_send_sge: 1,
                max_recv_wr: 0,
                max_recv_sge: 0,
                max_inline_data: 0,
            };
            Ok(attr)
        })
    })
}
