//! Creating and ending the objects that a program has pointers to, and their registry entries.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ofverbs_abi::layout::{ofv_qp, ofv_srq, ofv_xrc_domain};
use rdma_sys::ibv_srq_init_attr;

use super::device::Device;
use super::domain::{Domain, DomainInUse};
use super::registry::{self, Object};
use super::srq::XrcSrq;
use super::wrapper::Wrapper;
use super::xrc_qp;
use crate::error::{Error, Result};
use crate::os::jump;
use crate::verbs::borrowed::{Context, Cq, Pd};
use crate::verbs::extended_cq;
use crate::verbs::outcome::Destroy;
use crate::verbs::qp_request::QpRequest;

pub fn open_domain(context: Context, fd: c_int, flags: c_int) -> Result<*mut ofv_xrc_domain> {
    let domain = Arc::new(Domain::open(registry::device(context)?, fd, flags)?);
    registry::insert(domain.as_ptr().addr(), Object::Domain(domain.clone()))
        .inspect_err(|_| _ = domain.close())?;
    Ok(domain.as_ptr())
}

pub fn close_domain(domain: &Domain) -> Result<()> {
    domain.close()?;
    registry::remove(domain.as_ptr().addr());
    Ok(())
}

/// Writes the real sizes back to `init`.
pub fn create_srq(
    pd: Pd,
    domain: usize,
    cq: Cq,
    init: &mut ibv_srq_init_attr,
) -> Result<*mut ofv_srq> {
    let device = device_of(pd, cq)?;
    let domain = domain_on(&device, domain)?;
    create(device, Object::Srq, |srq| XrcSrq::create(&srq.memory, pd, domain, cq, init))
}

/// An `IBV_QPT_XRC` QP. Writes the real sizes back to `request`.
pub fn create_qp(request: &mut QpRequest, domain: Option<usize>) -> Result<*mut ofv_qp> {
    if !request.init().srq.is_null() {
        return Err(Error::invalid("an XRC QP takes no SRQ"));
    }
    let (pd, send_cq) = request.pd_and_send_cq()?;
    let device = device_of(pd, send_cq)?;
    let domain = domain.map(|domain| domain_on(&device, domain)).transpose()?;
    create(device, Object::Qp, |qp| {
        qp.signs.recv_cq.store(request.init().recv_cq.addr(), Relaxed);
        xrc_qp::create::create(&qp.memory, pd, domain, request)
    })
}

fn device_of(pd: Pd, cq: Cq) -> Result<Arc<Device>> {
    if cq.context() != pd.context() {
        return Err(Error::invalid("the CQ belongs to another context"));
    }
    registry::device(pd.context())
}

fn domain_on(device: &Arc<Device>, address: usize) -> Result<DomainInUse> {
    let domain = registry::domain(address)?;
    if !Arc::ptr_eq(&domain.device, device) {
        return Err(Error::invalid("the XRC domain belongs to another context"));
    }
    domain.keep_open()
}

/// The wrapper is in the registry before its parts exist, so that their first event finds it.
fn create<Parts: Destroy, Signs: Default, Public>(
    device: Arc<Device>,
    as_object: fn(Arc<Wrapper<Parts, Signs>>) -> Object,
    make_parts: impl FnOnce(&Wrapper<Parts, Signs>) -> Result<Parts>,
) -> Result<*mut Public> {
    let wrapper = Arc::new(Wrapper::new(device)?);
    let public = wrapper.memory.as_ptr::<Public>();
    registry::insert(public.addr(), as_object(wrapper.clone()))?;
    let undo = || _ = destroy(&wrapper);
    let result = jump::undoing(undo, || wrapper.set_parts(make_parts(&wrapper)?));
    result.inspect_err(|_| undo()).map(|()| public)
}

pub fn destroy<Parts: Destroy, Signs: Default>(wrapper: &Wrapper<Parts, Signs>) -> Result<()> {
    wrapper.destroy()?;
    registry::remove(wrapper.memory.as_ptr::<u8>().addr());
    Ok(())
}

/// The kernel refuses a CQ that is in use, but no half of an `IBV_QPT_XRC` QP has its receive CQ.
pub fn destroy_cq(cq: Cq) -> Result<()> {
    if registry::is_receive_cq(cq) {
        return Err(Error::new(libc::EBUSY, "it is the receive CQ of an XRC QP"));
    }
    extended_cq::destroy(cq)
}
