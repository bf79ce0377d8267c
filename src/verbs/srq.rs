//! A modern SRQ.

use std::ffi::c_int;
use std::ptr::NonNull;

use ofverbs_abi::extended_op;
use rdma_sys::{ibv_srq, ibv_srq_attr, ibv_srq_init_attr};

use super::borrowed::Pd;
use super::cookie::Cookie;
use super::destroy::{Destroy, Destroyed};
use super::library;
use super::outcome::{UNSUPPORTED, status};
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
