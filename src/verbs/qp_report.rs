//! The two structs that a caller gives to a query of a QP. They may end before today's do.

use std::ffi::c_int;
use std::ptr::NonNull;

use ofverbs_abi::layout::{QP_ATTR_SIZE, ofv_qp_init_attr, ofv_xrc_domain};
use rdma_sys::{ibv_qp_attr, ibv_qp_init_attr};

use super::library;
use super::qp::Qp;
use crate::error::Result;

pub struct QpReport {
    attr: NonNull<ibv_qp_attr>,
    init: NonNull<ofv_qp_init_attr>,
}

impl QpReport {
    /// # Safety
    /// `attr` must have at least its legacy size, and `init` its modern one. For a QP that has a
    /// legacy domain, `init` must have its legacy size, which is larger.
    pub unsafe fn new(attr: NonNull<ibv_qp_attr>, init: NonNull<ofv_qp_init_attr>) -> Self {
        Self { attr, init }
    }

    /// The provider writes in place, so that a later libibverbs can give attributes that a copy
    /// would lack.
    pub fn fill_from(&self, qp: &Qp, mask: c_int) -> Result<()> {
        if qp.is_own_handle() {
            return qp.query(mask).map(|(attr, init)| self.write(&attr, init, None));
        }
        // SAFETY: the QP is the provider's own, and libibverbs never overruns a legacy struct.
        unsafe {
            library::query_qp(qp.as_ptr(), self.attr.as_ptr(), mask, self.init.cast().as_ptr())
        }
    }

    pub fn write(
        &self,
        attr: &ibv_qp_attr,
        init: ibv_qp_init_attr,
        domain: Option<*mut ofv_xrc_domain>,
    ) {
        // SAFETY: the structs have the sizes that `new` asks for.
        unsafe {
            self.attr.cast::<u8>().copy_from(NonNull::from(attr).cast(), QP_ATTR_SIZE);
            self.init.cast().write(init);
            if let Some(domain) = domain {
                (*self.init.as_ptr()).xrc_domain = domain;
            }
        }
    }
}
