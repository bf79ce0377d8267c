//! What a program's pointer to an XRC SRQ or an `IBV_QPT_XRC` QP points at.

use std::ffi::c_void;

use ofverbs_abi::layout::{QpWrapper, SrqWrapper};
use ofverbs_abi::private::MLX5_QP_WORDS;
use rdma_sys::ibv_cq;

use super::change::State;
use super::cookie::Cookie;
use super::qp::Qp;
use crate::number::WireQpNum;
use crate::os::shared::Shared;

/// Room for either kind, amid zeros. Some verbs that the shim does not intercept, such as
/// `ibv_query_ece` and `ibv_qp_to_qp_ex`, take a wrapper for part of the provider's larger struct.
/// They then find a QP without any extension, and stay within this memory.
type Room = [u64; MLX5_QP_WORDS.0 + MLX5_QP_WORDS.1];

/// The real objects point at an odd byte after their wrapper, as no object of the program would.
const COOKIE_OFFSET: usize = size_of::<SrqWrapper>() + 1;

const _: () = assert!(
    size_of::<QpWrapper>() < COOKIE_OFFSET && COOKIE_OFFSET < size_of::<[u64; MLX5_QP_WORDS.1]>()
);

pub struct WrapperMemory(Shared<Room>);

/// Where the wrapper is, if the cookie is a wrapper's.
pub fn address_behind(cookie: Cookie) -> usize {
    (cookie.0 as usize).wrapping_sub(COOKIE_OFFSET)
}

impl WrapperMemory {
    pub fn new() -> Self {
        Self(Shared::new([0; _]))
    }

    pub fn as_ptr<T>(&self) -> *mut T {
        self.0.as_ptr().cast::<u64>().wrapping_add(MLX5_QP_WORDS.0).cast()
    }

    pub fn cookie(&self) -> Cookie {
        Cookie(self.as_ptr::<c_void>().wrapping_byte_add(COOKIE_OFFSET))
    }

    pub fn fill_as_srq(&self, fields: SrqWrapper) {
        // SAFETY: it fits, and the shim keeps no reference to this memory.
        unsafe { self.as_ptr::<SrqWrapper>().write(fields) };
    }

    pub fn fill_as_qp(&self, fields: QpWrapper) {
        // SAFETY: it fits, and the shim keeps no reference to this memory.
        unsafe { self.as_ptr::<QpWrapper>().write(fields) };
    }

    /// The two fields of a QP that are known only once its halves exist.
    pub fn set_sender(&self, sender: &Qp, number: WireQpNum) {
        let wrapper = self.as_ptr::<QpWrapper>();
        // SAFETY: it fits, and the shim keeps no reference to this memory.
        unsafe { ((*wrapper).real, (*wrapper).qp.qp_num) = (sender.as_ptr(), number.0) };
    }

    pub fn set_state(&self, state: State) {
        // SAFETY: it fits, and the shim keeps no reference to this memory.
        unsafe { (*self.as_ptr::<QpWrapper>()).qp.state = state };
    }

    /// A QP's `qp_context` and `recv_cq`, which its sending half does not have.
    pub fn programs_fields(&self) -> (*mut c_void, *mut ibv_cq) {
        let wrapper = self.as_ptr::<QpWrapper>();
        // SAFETY: it fits, and the shim keeps no reference to this memory.
        unsafe { ((*wrapper).qp.qp_context, (*wrapper).qp.recv_cq) }
    }
}
