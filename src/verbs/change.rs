//! QP attributes together with the mask that says which of them count.

use std::ffi::c_int;
use std::ptr::NonNull;

use ofverbs_abi::layout::QP_ATTR_SIZE;
use rdma_sys::{ibv_qp_attr, ibv_qp_attr_mask as Mask, ibv_qp_state};

use crate::number::{QpNum, WireQpNum};

macro_rules! mask_bits {
    ($($name:ident = $bit:ident,)*) => {$(pub const $name: c_int = Mask::$bit.0 as c_int;)*};
}

mask_bits! {
    STATE = IBV_QP_STATE,
    CUR_STATE = IBV_QP_CUR_STATE,
    SQD_NOTIFY = IBV_QP_EN_SQD_ASYNC_NOTIFY,
    ACCESS_FLAGS = IBV_QP_ACCESS_FLAGS,
    PKEY_INDEX = IBV_QP_PKEY_INDEX,
    PORT = IBV_QP_PORT,
    PATH = IBV_QP_AV,
    ALT_PATH = IBV_QP_ALT_PATH,
    MAX_DEST_RD_ATOMIC = IBV_QP_MAX_DEST_RD_ATOMIC,
    MIN_RNR_TIMER = IBV_QP_MIN_RNR_TIMER,
    PATH_MIG_STATE = IBV_QP_PATH_MIG_STATE,
    DEST_QPN = IBV_QP_DEST_QPN,
    RATE_LIMIT = IBV_QP_RATE_LIMIT,
}

pub type State = ibv_qp_state::Type;

/// The arguments of a modify. Attributes outside the mask may be garbage.
pub struct Change {
    pub attr: ibv_qp_attr,
    pub mask: c_int,
    /// The caller's own struct, if the mask names attributes of a later libibverbs, which the copy
    /// lacks. A clone has only the copy.
    pub(super) original: Option<NonNull<ibv_qp_attr>>,
}

impl Clone for Change {
    fn clone(&self) -> Self {
        // SAFETY: the struct is plain data, though rdma-sys does not make it `Copy`.
        Self { attr: unsafe { std::ptr::read(&self.attr) }, mask: self.mask, original: None }
    }
}

impl Change {
    /// A move with no other attribute.
    pub fn to(state: State) -> Self {
        // SAFETY: zeros are valid in every field.
        let attr = ibv_qp_attr { qp_state: state, ..unsafe { std::mem::zeroed() } };
        Self { attr, mask: STATE, original: None }
    }

    /// Copies a caller's struct, which may end before today's does.
    ///
    /// # Safety
    /// The struct must have every field that the mask names, and outlive the result.
    pub unsafe fn read(from: NonNull<ibv_qp_attr>, mask: c_int) -> Self {
        let size = if mask & RATE_LIMIT != 0 { size_of::<ibv_qp_attr>() } else { QP_ATTR_SIZE };
        let original = (mask as u32 >= 2 * RATE_LIMIT as u32).then_some(from);
        let mut change = Self { mask, original, ..Self::to(0) };
        // SAFETY: the struct is plain data, and the copy ends where a caller with this mask has it end.
        unsafe { from.cast::<u8>().copy_to(NonNull::from(&mut change.attr).cast(), size) };
        change
    }

    pub fn has_unknown_attributes(&self) -> bool {
        self.original.is_some()
    }

    pub fn has(&self, bit: c_int) -> bool {
        self.mask & bit != 0
    }

    pub fn target(&self) -> Option<State> {
        self.has(STATE).then_some(self.attr.qp_state)
    }

    pub fn destination(&self) -> Option<WireQpNum> {
        self.has(DEST_QPN).then_some(WireQpNum(self.attr.dest_qp_num))
    }

    /// The same with another destination.
    pub fn towards(&self, destination: QpNum) -> Self {
        let mut change = self.clone();
        change.attr.dest_qp_num = destination.0;
        change
    }

    /// The same, with its path leaving through this port.
    pub fn through_port(&self, port: u8) -> Self {
        let mut change = self.clone();
        change.attr.ah_attr.port_num = port;
        change
    }
}
