//! A modern SRQ.

use std::ffi::c_int;
use std::mem::zeroed;
use std::ptr::NonNull;

use ofverbs_abi::extended_op;
use rdma_sys::{
    ibv_srq, ibv_srq_attr, ibv_srq_init_attr, ibv_srq_init_attr_ex, ibv_srq_init_attr_mask as Mask,
    ibv_srq_type, ibv_xrcd,
};

use super::borrowed::{Cq, Pd};
use super::cookie::Cookie;
use super::library;
use super::outcome::{Destroy, Destroyed};
use super::outcome::{UNSUPPORTED, created, status};
use crate::error::Result;

pub struct Srq(NonNull<ibv_srq>);

// SAFETY: libibverbs' objects may be used from any thread.
unsafe impl Send for Srq {}

impl Srq {
    /// # Safety
    /// The SRQ must be valid, and nobody else's.
    pub(super) unsafe fn new(srq: NonNull<ibv_srq>) -> Self {
        Self(srq)
    }

    /// An ordinary SRQ. Writes the real sizes back.
    pub fn create(pd: Pd, init: &mut ibv_srq_init_attr) -> Result<Self> {
        // SAFETY: the PD is valid.
        unsafe { library::create_srq(pd.as_ptr(), init) }.map(Self)
    }

    /// An XRC SRQ. Writes the real sizes back.
    ///
    /// # Safety
    /// The domain must be open on the PD's context.
    pub unsafe fn create_xrc(
        pd: Pd,
        xrcd: NonNull<ibv_xrcd>,
        cq: Cq,
        init: &mut ibv_srq_init_attr,
    ) -> Result<Self> {
        let mask = Mask::IBV_SRQ_INIT_ATTR_TYPE
            | Mask::IBV_SRQ_INIT_ATTR_PD
            | Mask::IBV_SRQ_INIT_ATTR_XRCD
            | Mask::IBV_SRQ_INIT_ATTR_CQ;
        // SAFETY: the struct is plain data, and every object in it is valid.
        unsafe {
            let mut attr = ibv_srq_init_attr_ex {
                attr: init.attr,
                comp_mask: mask.0,
                srq_type: ibv_srq_type::IBV_SRQT_XRC,
                pd: pd.as_ptr(),
                xrcd: xrcd.as_ptr(),
                cq: cq.as_ptr(),
                ..zeroed()
            };
            let context = (*pd.as_ptr()).context;
            let create = extended_op!(context, create_srq_ex).ok_or(UNSUPPORTED)?;
            let srq = Self(created(
                "ibv_create_srq_ex",
                format_args!("XRC, {} requests", init.attr.max_wr),
                || create(context, &mut attr),
            )?);
            init.attr = attr.attr;
            // The verb leaves out the cookie, and before rdma-core 58 the PD.
            (*srq.as_ptr()).pd = pd.as_ptr();
            srq.set_cookie(Cookie(init.srq_context));
            Ok(srq)
        }
    }

    pub fn as_ptr(&self) -> *mut ibv_srq {
        self.0.as_ptr()
    }

    pub fn set_cookie(&self, cookie: Cookie) {
        // SAFETY: the SRQ is valid.
        unsafe { cookie.store(&raw mut (*self.as_ptr()).srq_context) };
    }

    pub fn number(&self) -> Result<u32> {
        let mut number = 0;
        // SAFETY: the SRQ is valid.
        let code = unsafe {
            extended_op!((*self.as_ptr()).context, get_srq_num).ok_or(UNSUPPORTED)?(
                self.as_ptr(),
                &mut number,
            )
        };
        status("ibv_get_srq_num", format_args!("{:p}, {number:#x}", self.0), code).map(|()| number)
    }

    pub fn modify(&self, attr: &mut ibv_srq_attr, mask: c_int) -> Result<()> {
        // SAFETY: the SRQ is valid.
        unsafe { library::modify_srq(self.as_ptr(), attr, mask) }
    }

    pub fn query(&self, attr: &mut ibv_srq_attr) -> Result<()> {
        // SAFETY: the SRQ is valid.
        unsafe { library::query_srq(self.as_ptr(), attr) }
    }
}

impl Destroy for Srq {
    fn destroy(self) -> Destroyed<Self> {
        // SAFETY: the SRQ is valid, and after a success nothing is left that points to it.
        unsafe { library::destroy_srq(self.as_ptr()) }.map_err(|error| (self, error))
    }
}
