//! QP attributes together with the mask that says which of them count.

use std::ffi::c_int;

use rdma_sys::{ibv_qp_attr, ibv_qp_attr_mask as Mask, ibv_qp_state};

use crate::number::{Published, QpNum};

pub const STATE: c_int = Mask::IBV_QP_STATE.0 as c_int;
pub const CUR_STATE: c_int = Mask::IBV_QP_CUR_STATE.0 as c_int;
pub const SQD_NOTIFY: c_int = Mask::IBV_QP_EN_SQD_ASYNC_NOTIFY.0 as c_int;
const DEST_QPN: c_int = Mask::IBV_QP_DEST_QPN.0 as c_int;
/// What the move to INIT takes.
pub const AT_INIT: c_int =
    (Mask::IBV_QP_PKEY_INDEX.0 | Mask::IBV_QP_PORT.0 | Mask::IBV_QP_ACCESS_FLAGS.0) as c_int;
/// What a receive QP in RTS can still be given.
pub const WHILE_RUNNING: c_int = (Mask::IBV_QP_ACCESS_FLAGS.0
    | Mask::IBV_QP_ALT_PATH.0
    | Mask::IBV_QP_MIN_RNR_TIMER.0
    | Mask::IBV_QP_PATH_MIG_STATE.0) as c_int;

/// The arguments of a modify. Attributes outside the mask may be garbage.
pub struct Change {
    pub attr: ibv_qp_attr,
    pub mask: c_int,
}

impl Change {
    pub fn target(&self) -> Option<ibv_qp_state::Type> {
        (self.mask & STATE != 0).then_some(self.attr.qp_state)
    }

    pub fn destination(&self) -> Option<Published> {
        (self.mask & DEST_QPN != 0).then_some(Published(self.attr.dest_qp_num))
    }

    /// The same with fewer attributes. The state stays.
    pub fn only(&self, mask: c_int) -> Self {
        // SAFETY: the struct is plain data, though rdma-sys does not make it `Copy`.
        Self { attr: unsafe { std::ptr::read(&self.attr) }, mask: self.mask & (mask | STATE) }
    }

    pub fn towards(&self, destination: QpNum) -> Self {
        let mut change = self.only(!0);
        change.attr.dest_qp_num = destination.0;
        change
    }

    pub fn to_state(&self, state: ibv_qp_state::Type) -> Self {
        let mut change = self.only(!0);
        change.attr.qp_state = state;
        change.mask |= STATE;
        change
    }
}
