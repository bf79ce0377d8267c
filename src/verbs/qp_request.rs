//! What a QP is to be created with, by whichever verb the program asks.

use std::ffi::c_void;
use std::mem::zeroed;
use std::ptr::{NonNull, null_mut};

use ofverbs_abi::extended_op;
use rdma_sys::ibv_qp_type::{IBV_QPT_XRC_RECV, IBV_QPT_XRC_SEND};
use rdma_sys::{
    ibv_qp, ibv_qp_cap, ibv_qp_init_attr, ibv_qp_init_attr_ex, ibv_qp_init_attr_mask, ibv_xrcd,
};

use super::borrowed::{Context, Cq, Pd};
use super::cookie::Cookie;
use super::outcome::{UNSUPPORTED, created};
use super::qp::Qp;
use super::{library, wrapped};
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
enum Parent {
    Pd(Pd),
    Domain(Context, NonNull<ibv_xrcd>),
}

/// Creates a QP on a PD, given the size of its largest masked atomic.
pub type Maker = unsafe fn(Pd, &mut ibv_qp_init_attr, u32) -> Result<NonNull<ibv_qp>>;

pub struct QpRequest {
    parent: Parent,
    init: ibv_qp_init_attr,
    /// The sizes that are wanted, and after [`Self::create`] the real ones.
    pub cap: ibv_qp_cap,
    /// The bytes of the largest masked atomic that the QP should take, if it can.
    pub atomic_size: u32,
    pub is_from_old_code: bool,
    /// What takes the place of `ibv_create_qp`.
    pub maker: Option<Maker>,
}

impl QpRequest {
    /// # Safety
    /// Each queue in `init` that the QP's type uses must be NULL or valid.
    pub unsafe fn on_pd(pd: Pd, init: ibv_qp_init_attr) -> Self {
        Self {
            parent: Parent::Pd(pd),
            cap: init.cap,
            init,
            atomic_size: 0,
            is_from_old_code: false,
            maker: None,
        }
    }

    /// For a receive QP.
    ///
    /// # Safety
    /// The domain must be open on the context.
    pub unsafe fn on_domain(
        context: Context,
        xrcd: NonNull<ibv_xrcd>,
        qp_context: *mut c_void,
    ) -> Self {
        // SAFETY: zeros are valid in every field.
        let init =
            ibv_qp_init_attr { qp_context, qp_type: IBV_QPT_XRC_RECV, ..unsafe { zeroed() } };
        Self {
            parent: Parent::Domain(context, xrcd),
            cap: init.cap,
            init,
            atomic_size: 0,
            is_from_old_code: false,
            maker: None,
        }
    }

    /// For the sending half of the `IBV_QPT_XRC` QP that this one asks for.
    pub fn for_sender(&self, cookie: Cookie) -> Self {
        let init = ibv_qp_init_attr {
            qp_context: cookie.0,
            // The provider needs one until the QP is destroyed, but the kernel holds only the send CQ.
            recv_cq: self.init.send_cq,
            srq: null_mut(),
            qp_type: IBV_QPT_XRC_SEND,
            ..self.init
        };
        Self { init, ..*self }
    }

    pub fn init(&self) -> &ibv_qp_init_attr {
        &self.init
    }

    pub fn pd_and_send_cq(&self) -> Result<(Pd, Cq)> {
        match (self.parent, NonNull::new(self.init.send_cq)) {
            // SAFETY: a request's queues are valid.
            (Parent::Pd(pd), Some(cq)) => Ok((pd, unsafe { Cq::new(cq) })),
            _ => Err(Error::invalid("it needs a PD and a send CQ")),
        }
    }

    pub fn create(&mut self) -> Result<Qp> {
        let mut init = ibv_qp_init_attr { cap: self.cap, ..self.init };
        // SAFETY: a request's objects are valid, and the new QP is the provider's own.
        unsafe {
            if wrapped::takes_wrapped_srq(init.qp_type, init.srq) {
                return Err(Error::invalid("a QP cannot be attached to an XRC SRQ"));
            }
            let qp = match self.parent {
                Parent::Pd(pd) => match self.maker {
                    Some(make) => make(pd, &mut init, self.atomic_size),
                    None => library::create_qp(pd.as_ptr(), &mut init),
                },
                Parent::Domain(context, xrcd) => create_receive_qp(context, xrcd, &mut init),
            }?;
            self.cap = init.cap;
            Ok(Qp::new(qp, None))
        }
    }
}

/// # Safety
/// The domain must be open on the context.
unsafe fn create_receive_qp(
    context: Context,
    xrcd: NonNull<ibv_xrcd>,
    init: &mut ibv_qp_init_attr,
) -> Result<NonNull<ibv_qp>> {
    // SAFETY: zeros are valid in every field.
    unsafe {
        let mut attr = ibv_qp_init_attr_ex {
            qp_context: init.qp_context,
            qp_type: IBV_QPT_XRC_RECV,
            comp_mask: ibv_qp_init_attr_mask::IBV_QP_INIT_ATTR_XRCD.0,
            xrcd: xrcd.as_ptr(),
            ..zeroed()
        };
        let create = extended_op!(context.as_ptr(), create_qp_ex).ok_or(UNSUPPORTED)?;
        let make = || create(context.as_ptr(), &mut attr);
        created("ibv_create_qp_ex", format_args!("XRC_RECV"), make).inspect(|_| init.cap = attr.cap)
    }
}
