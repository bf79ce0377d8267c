//! Creating and ending the objects that a program has pointers to, and their registry entries.

use std::ffi::c_int;
use std::sync::Arc;

use ofverbs_abi::layout::{ofv_qp, ofv_srq, ofv_xrc_domain};
use rdma_sys::ibv_srq_init_attr;

use super::device::Device;
use super::domain::{Domain, DomainInUse};
use super::registry::{self, Object};
use super::srq::XrcSrq;
use super::wrapper::Wrapper;
use super::xrc_qp;
use crate::error::{Error, Result};
use crate::verbs::borrowed::{Context, Cq, Pd};
use crate::verbs::destroy::Destroy;
use crate::verbs::qp_request::QpRequest;
use crate::verbs::wrapper_memory::WrapperMemory;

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
    create(device, Object::Srq, |memory| XrcSrq::create(memory, pd, domain, cq, init))
}

/// An `IBV_QPT_XRC` QP. Writes the real sizes back to `request`.
pub fn create_qp(request: &mut QpRequest, domain: Option<usize>) -> Result<*mut ofv_qp> {
    if !request.init().srq.is_null() {
        return Err(Error::invalid("an XRC QP takes no SRQ"));
    }
    let (pd, send_cq) = request.pd_and_send_cq()?;
    let device = device_of(pd, send_cq)?;
    let domain = domain.map(|domain| domain_on(&device, domain)).transpose()?;
    create(device, Object::Qp, |memory| xrc_qp::create::create(memory, pd, domain, request))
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
fn create<Parts: Destroy, Events: Default, Public>(
    device: Arc<Device>,
    as_object: fn(Arc<Wrapper<Parts, Events>>) -> Object,
    make_parts: impl FnOnce(&WrapperMemory) -> Result<Parts>,
) -> Result<*mut Public> {
    let wrapper = Arc::new(Wrapper::new(device)?);
    let public = wrapper.memory.as_ptr::<Public>();
    let result = registry::insert(public.addr(), as_object(wrapper.clone()))
        .and_then(|()| wrapper.set_parts(make_parts(&wrapper.memory)?));
    if result.is_err() {
        let _ = destroy(&wrapper);
    }
    result.map(|()| public)
}

pub fn destroy<Parts: Destroy, Events: Default>(wrapper: &Wrapper<Parts, Events>) -> Result<()> {
    wrapper.destroy()?;
    registry::remove(wrapper.memory.as_ptr::<u8>().addr());
    Ok(())
}
