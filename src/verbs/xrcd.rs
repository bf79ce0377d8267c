//! A modern XRC domain, and what is made on it.

use std::ffi::c_int;
use std::ptr::NonNull;

use ofverbs_abi::provider::{Quirk, Workaround};
use ofverbs_abi::{extended_op, private};
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{
    ibv_qp_open_attr, ibv_qp_open_attr_mask as OpenMask, ibv_srq_attr, ibv_srq_init_attr, ibv_xrcd,
    ibv_xrcd_init_attr, ibv_xrcd_init_attr_mask as XrcdMask,
};

use super::borrowed::{Context, Cq, Pd};
use super::cookie::Cookie;
use super::open_qp::{self, Holder};
use super::outcome::{Destroy, Destroyed};
use super::outcome::{UNSUPPORTED, created, status};
use super::qp::Qp;
use super::qp_request::QpRequest;
use super::srq::Srq;
use crate::error::Result;
use crate::number::QpNum;

pub struct Xrcd {
    context: Context,
    xrcd: NonNull<ibv_xrcd>,
    own_handles: Option<&'static Quirk>,
}

// SAFETY: libibverbs' objects may be used from any thread.
unsafe impl Send for Xrcd {}
// SAFETY: they may be used from several at once, too.
unsafe impl Sync for Xrcd {}

impl Xrcd {
    pub fn open(context: Context, fd: c_int, oflags: c_int) -> Result<Self> {
        let comp_mask = (XrcdMask::IBV_XRCD_INIT_ATTR_FD | XrcdMask::IBV_XRCD_INIT_ATTR_OFLAGS).0;
        let mut attr = ibv_xrcd_init_attr { comp_mask, fd, oflags };
        // SAFETY: the context is valid.
        unsafe {
            let open = extended_op!(context.as_ptr(), open_xrcd).ok_or(UNSUPPORTED)?;
            let xrcd = created("ibv_open_xrcd", format_args!("fd {fd}, {oflags:#o}"), || {
                open(context.as_ptr(), &mut attr)
            })?;
            Ok(Self { context, xrcd, own_handles: context.needs(Workaround::OwnHandles) })
        }
    }

    pub fn as_ptr(&self) -> *mut ibv_xrcd {
        self.xrcd.as_ptr()
    }

    pub fn handle(&self) -> u32 {
        // SAFETY: the domain is open.
        unsafe { private::domain_handle(self.as_ptr()) }
    }

    /// Writes the real sizes back. The SRQ is muted until it is given a cookie.
    pub fn create_srq(&self, pd: Pd, cq: Cq, sizes: &mut ibv_srq_attr) -> Result<Srq> {
        let mut init = ibv_srq_init_attr { srq_context: Cookie::muted().0, attr: *sizes };
        // SAFETY: the domain is open.
        unsafe { Srq::create_xrc(pd, self.xrcd, cq, &mut init) }.inspect(|_| *sizes = init.attr)
    }

    /// A new receive QP.
    pub fn create_qp(&self, cookie: Cookie) -> Result<Qp> {
        // SAFETY: the domain is open on the context.
        unsafe { QpRequest::on_domain(self.context, self.xrcd, cookie.0) }.create()
    }

    /// One more handle for a receive QP.
    pub fn open_qp(&self, number: QpNum, cookie: Cookie) -> Result<Qp> {
        let mut attr = ibv_qp_open_attr {
            comp_mask: open_qp::REQUIRED | OpenMask::IBV_QP_OPEN_ATTR_CONTEXT.0,
            qp_num: number.0,
            xrcd: self.as_ptr(),
            qp_context: cookie.0,
            qp_type: IBV_QPT_XRC_RECV,
        };
        // SAFETY: the domain is open, and the quirk is the context's.
        unsafe { open_qp::open(self.context, self.own_handles, &mut attr, Holder::Shim) }
    }
}

impl Destroy for Xrcd {
    fn destroy(self) -> Destroyed<Self> {
        // SAFETY: the domain is open, and after a success nothing is left that points to it.
        let code = unsafe {
            extended_op!(self.context.as_ptr(), close_xrcd)
                .map_or(libc::EOPNOTSUPP, |close| close(self.as_ptr()))
        };
        status("ibv_close_xrcd", format_args!("{:p}", self.xrcd), code)
            .map_err(|error| (self, error))
    }
}
