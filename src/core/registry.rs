//! Finds the shim's object for a pointer from the program.
//!
//! Its lock is held for a look-up, never across a kernel command.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ofverbs_abi::private::{HAS_OLD_USER, IS_KNOWN};

use super::device::Device;
use super::domain::{Domain, NOT_A_DOMAIN};
use super::srq::XrcSrq;
use super::wrapper::{NOT_A_WRAPPER, Wrapper};
use super::xrc_qp::whole::XrcQp;
use crate::error::Result;
use crate::os::lock::{Guard, Lock};
use crate::verbs::borrowed::{Context, Cq};

/// A look-up takes microseconds, but a signal can stop a thread for good in the middle of one.
const PATIENCE_OF_CLOSE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub enum Object {
    Domain(Arc<Domain>),
    Srq(Arc<Wrapper<XrcSrq>>),
    Qp(Arc<XrcQp>),
}

#[derive(Default)]
struct Registry {
    devices: Vec<Arc<Device>>,
    /// By the address that the program holds.
    objects: BTreeMap<usize, Object>,
}

static REGISTRY: Lock<Registry> =
    Lock::new(Registry { devices: Vec::new(), objects: BTreeMap::new() });

fn registry() -> Result<Guard<'static, Registry>> {
    REGISTRY.lock_or_take_over(None)
}

impl Registry {
    /// Frees the shim's memory for the context at this address, and asks nothing of the provider
    /// or the kernel. A wrapper with an ack to come stays for good, since the ack will look at it.
    fn forget(&mut self, context: Context) {
        let Some(device) = self.devices.extract_if(.., |device| device.context == context).next()
        else {
            return;
        };
        self.objects.retain(|_, object| match object {
            Object::Domain(domain) if Arc::ptr_eq(&domain.device, &device) => {
                domain.abandon();
                false
            }
            Object::Srq(srq) if Arc::ptr_eq(&srq.device, &device) => {
                srq.abandon();
                srq.awaits_ack()
            }
            Object::Qp(qp) if Arc::ptr_eq(&qp.device, &device) => {
                qp.abandon();
                qp.awaits_ack()
            }
            _ => true,
        });
    }
}

/// A context's device, which is made when it is first needed.
pub fn device(context: Context) -> Result<Arc<Device>> {
    Ok(registry()?.change(|registry| {
        // Code that does not go through the shim can close a context, and open another at the same
        // address. Nothing that is known under that address has anything to do with the new one.
        if context.add_signs(IS_KNOWN | HAS_OLD_USER) & IS_KNOWN == 0 {
            registry.forget(context);
        }
        let known = registry.devices.iter().find(|device| device.context == context).cloned();
        known.unwrap_or_else(|| {
            let device = Arc::new(Device::new(context));
            registry.devices.push(device.clone());
            device
        })
    }))
}

/// For a context that is about to be closed. Programs do that with legacy objects still open, and
/// often from a signal handler by way of `exit`. As in OFED, the kernel ends those objects: to
/// destroy one, the provider would take a lock that a thread which will never run again may hold.
///
/// Where the registry cannot be had, the entries stay until the address is used again.
pub fn forget(context: Context) {
    if let Ok(registry) = REGISTRY.lock_or_take_over(Some(Instant::now() + PATIENCE_OF_CLOSE)) {
        registry.change(|registry| registry.forget(context));
    }
}

pub fn insert(address: usize, object: Object) -> Result<()> {
    registry()?.change(|registry| registry.objects.insert(address, object));
    Ok(())
}

/// For an object that has been destroyed. Where a signal handler cannot have the lock, the entry
/// stays, and refuses every call.
pub fn remove(address: usize) {
    if let Ok(registry) = registry() {
        registry.change(|registry| registry.objects.remove(&address));
    }
}

pub fn find(address: usize) -> Result<Option<Object>> {
    find_before(address, None)
}

pub fn find_before(address: usize, deadline: Option<Instant>) -> Result<Option<Object>> {
    Ok(REGISTRY.lock_or_take_over(deadline)?.read(|all| all.objects.get(&address).cloned()))
}

/// Whether an `IBV_QPT_XRC` QP has this as its receive CQ.
pub fn is_receive_cq(cq: Cq) -> bool {
    let names_it = |object: &Object| matches!(object, Object::Qp(qp) if qp.signs.recv_cq.load(Relaxed) == cq.as_ptr().addr());
    let deadline = Some(Instant::now() + PATIENCE_OF_CLOSE);
    cq.context().signs() & IS_KNOWN != 0
        && REGISTRY
            .lock_or_take_over(deadline)
            .is_ok_and(|registry| registry.read(|all| all.objects.values().any(names_it)))
}

pub fn domain(address: usize) -> Result<Arc<Domain>> {
    let Some(Object::Domain(domain)) = find(address)? else { return Err(NOT_A_DOMAIN) };
    Ok(domain)
}

pub fn srq(address: usize) -> Result<Arc<Wrapper<XrcSrq>>> {
    let Some(Object::Srq(srq)) = find(address)? else { return Err(NOT_A_WRAPPER) };
    Ok(srq)
}

pub fn qp(address: usize) -> Result<Arc<XrcQp>> {
    let Some(Object::Qp(qp)) = find(address)? else { return Err(NOT_A_WRAPPER) };
    Ok(qp)
}
