//! A handle for a modern QP. It hides who issues the handle's commands.

use std::ffi::c_int;
use std::mem::zeroed;
use std::ptr::NonNull;

use ofverbs_abi::provider::{Quirk, Workaround};
use rdma_sys::ibv_qp_state::IBV_QPS_ERR;
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{ibv_gid, ibv_qp, ibv_qp_attr, ibv_qp_init_attr, ibv_qp_type};

use super::borrowed::Context;
use super::change::{Change, State};
use super::cookie::Cookie;
use super::outcome::{Destroy, Destroyed};
use super::{library, own_handle, port};
use crate::error::Result;
use crate::number::QpNum;

pub struct Qp {
    qp: NonNull<ibv_qp>,
    /// For a handle of the shim's own, the provider's fault that called for it.
    own: Option<&'static Quirk>,
}

// SAFETY: libibverbs' objects may be used from any thread.
unsafe impl Send for Qp {}

impl Qp {
    /// # Safety
    /// The QP must be valid, nobody else's, and come from `own_handle` exactly if `own` says so.
    pub(super) unsafe fn new(qp: NonNull<ibv_qp>, own: Option<&'static Quirk>) -> Self {
        Self { qp, own }
    }

    /// Any QP of the program's but a wrapper, for the length of one call.
    ///
    /// # Safety
    /// The QP must be valid for that long.
    pub unsafe fn of_program(qp: NonNull<ibv_qp>) -> Self {
        Self { qp, own: own_handle::quirk_of(qp) }
    }

    pub fn as_ptr(&self) -> *mut ibv_qp {
        self.qp.as_ptr()
    }

    pub fn number(&self) -> QpNum {
        // SAFETY: the QP is valid.
        QpNum(unsafe { (*self.as_ptr()).qp_num })
    }

    pub fn kind(&self) -> ibv_qp_type::Type {
        // SAFETY: the QP is valid.
        unsafe { (*self.as_ptr()).qp_type }
    }

    /// As the last modify or query left it. The adapter may have failed the QP since.
    pub fn state(&self) -> State {
        // SAFETY: the QP is valid.
        unsafe { (*self.as_ptr()).state }
    }

    pub fn set_cookie(&self, cookie: Cookie) {
        // SAFETY: the QP is valid.
        unsafe { cookie.store(&raw mut (*self.as_ptr()).qp_context) };
    }

    pub fn context(&self) -> Context {
        // SAFETY: a valid QP has a valid context.
        unsafe { Context::new(NonNull::new_unchecked((*self.as_ptr()).context)) }
    }

    pub fn modify(&self, change: &Change) -> Result<()> {
        // A handle does not show whether it was opened, so this goes for every receive QP.
        let may_hang = self.kind() == IBV_QPT_XRC_RECV && change.target() == Some(IBV_QPS_ERR);
        let hangs = || may_hang.then(|| self.context().needs(Workaround::OwnMoveToError)).flatten();
        let mut copy = change.clone();
        let attr = change.original.map_or(&raw mut copy.attr, NonNull::as_ptr);
        // SAFETY: the QP is valid, and only the provider's own goes to the provider.
        let result = unsafe {
            match self.own.or_else(hangs) {
                Some(quirk) => own_handle::modify(self.qp, quirk, change),
                None => library::modify_qp(self.as_ptr(), attr, change.mask),
            }
        };
        result.inspect_err(|_| port::log_missing_gid(self.context(), change))
    }

    pub fn query(&self, mask: c_int) -> Result<(ibv_qp_attr, ibv_qp_init_attr)> {
        // SAFETY: zeros are valid in both structs, and only the provider's own QP goes to it.
        unsafe {
            let (mut attr, mut init) = (zeroed(), zeroed());
            match self.own {
                Some(quirk) => own_handle::query(self.qp, quirk, &mut attr, mask, &mut init)?,
                None => library::query_qp(self.as_ptr(), &mut attr, mask, &mut init)?,
            }
            Ok((attr, init))
        }
    }

    /// Whether libibverbs knows nothing of this handle.
    pub fn is_own_handle(&self) -> bool {
        self.own.is_some()
    }

    pub fn attach_mcast(&self, gid: &ibv_gid, lid: u16) -> Result<()> {
        // SAFETY: the QP is valid.
        unsafe { library::attach_mcast(self.as_ptr(), gid, lid) }
    }

    pub fn detach_mcast(&self, gid: &ibv_gid, lid: u16) -> Result<()> {
        // SAFETY: the QP is valid.
        unsafe { library::detach_mcast(self.as_ptr(), gid, lid) }
    }

    /// Frees what is the shim's own, and leaves the QP to the closing of its context.
    pub fn abandon(self) {
        if self.is_own_handle() {
            // SAFETY: this was the handle's one owner.
            unsafe { own_handle::free(self.qp) };
        }
    }
}

impl Destroy for Qp {
    fn destroy(self) -> Destroyed<Self> {
        // SAFETY: the QP is valid, and after a success nothing is left that points to it.
        let result = unsafe {
            match self.own {
                Some(quirk) => own_handle::destroy(self.qp, quirk),
                None => library::destroy_qp(self.as_ptr()),
            }
        };
        result.map_err(|error| (self, error))
    }
}
