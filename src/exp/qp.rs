//! Creating and modifying QPs.

use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr::NonNull;

use ofverbs_abi::layout::{QP_ATTR_SIZE, ofv_qp};
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{ibv_cq, ibv_pd, ibv_qp_cap, ibv_qp_init_attr, ibv_srq, ibv_xrcd};

use super::bits::{Bits, NOT_SERVED};
use super::old_qp;
use crate::core::any;
use crate::error::{Error, Result};
use crate::verbs::borrowed::{Context, Pd};
use crate::verbs::qp_request::QpRequest;

/// The start of `struct ibv_exp_qp_init_attr`.
#[repr(C)]
pub struct InitAttr {
    qp_context: *mut c_void,
    send_cq: *mut ibv_cq,
    recv_cq: *mut ibv_cq,
    srq: *mut ibv_srq,
    cap: ibv_qp_cap,
    qp_type: u32,
    sq_sig_all: c_int,
    comp_mask: u32,
    pd: *mut ibv_pd,
    xrcd: *mut ibv_xrcd,
    exp_create_flags: u32,
    max_inl_recv: u32,
    qp_group: [u64; 2],
    max_atomic_arg: u32,
}

const _: () =
    assert!(offset_of!(InitAttr, comp_mask) == 60 && offset_of!(InitAttr, max_atomic_arg) == 104);

const HAS_PD: u32 = 1 << 0;
const HAS_XRCD: u32 = 1 << 1;
const HAS_CREATE_FLAGS: u32 = 1 << 2;
const HAS_INLINE_RECEIVE: u32 = 1 << 3;
const HAS_ATOMIC_SIZE: u32 = 1 << 5;
/// The resource domain, which was a hint, and the port, which counted only with RX_HASH.
const IGNORED: u32 = 1 << 7 | 1 << 9;

const INIT_COMP_MASK: Bits = Bits {
    field: "ibv_exp_qp_init_attr.comp_mask",
    served: (HAS_PD | HAS_XRCD | HAS_CREATE_FLAGS | HAS_INLINE_RECEIVE | HAS_ATOMIC_SIZE | IGNORED)
        as u64,
    prefix: "IBV_EXP_QP_INIT_ATTR_",
    first_named: 4,
    names: "QPG - MAX_INL_KLMS - RX_HASH - PEER_DIRECT MAX_TSO_HEADER ASSOCIATED_QPN",
};

const CREATE_FLAGS: Bits = Bits {
    field: "ibv_exp_qp_init_attr.exp_create_flags",
    served: 0,
    prefix: "IBV_EXP_QP_CREATE_",
    first_named: 2,
    names: "CROSS_CHANNEL MANAGED_SEND MANAGED_RECV - IGNORE_SQ_OVERFLOW IGNORE_RQ_OVERFLOW \
        ATOMIC_BE_REPLY UMR EC_PARITY_EN RX_END_PADDING SCATTER_FCS TUNNEL_OFFLOADS - - \
        PACKET_BASED_CREDIT_MODE",
};

const QPT_DC_INITIATOR: u32 = 32;

impl InitAttr {
    fn has(&self, bit: u32) -> bool {
        self.comp_mask & bit != 0
    }

    fn check(&self) -> Result<()> {
        INIT_COMP_MASK.check(self.comp_mask)?;
        if self.has(HAS_CREATE_FLAGS) {
            CREATE_FLAGS.check(self.exp_create_flags)?;
        }
        if self.qp_type == QPT_DC_INITIATOR {
            return Err(Error { cause: "IBV_EXP_QPT_DC_INI is not served", ..NOT_SERVED });
        }
        Ok(())
    }
}

/// Writes the real sizes back.
pub unsafe fn create(context: Context, attr: &mut InitAttr) -> Result<*mut ofv_qp> {
    attr.check()?;
    let InitAttr { qp_context, send_cq, recv_cq, srq, cap, qp_type, sq_sig_all, .. } = *attr;
    let xrcd = attr.has(HAS_XRCD).then(|| NonNull::new(attr.xrcd)).flatten();
    let pd = attr.has(HAS_PD).then(|| NonNull::new(attr.pd)).flatten();
    let mut request = match (qp_type, xrcd, pd) {
        (IBV_QPT_XRC_RECV, Some(xrcd), _) => QpRequest::on_domain(context, xrcd, qp_context),
        (_, _, Some(pd)) => {
            let init =
                ibv_qp_init_attr { qp_context, send_cq, recv_cq, srq, cap, qp_type, sq_sig_all };
            QpRequest::on_pd(Pd::new(pd), init)
        }
        _ => return Err(Error::invalid("it needs a PD, or for a receive QP an XRC domain")),
    };
    request.is_from_old_code = true;
    request.maker = Some(old_qp::create);
    if attr.has(HAS_ATOMIC_SIZE) {
        request.atomic_size = attr.max_atomic_arg;
    }
    let qp = any::create_qp(&mut request, None)?;
    attr.cap = request.cap;
    // This size is a wish, and the program reads back what it was granted.
    if attr.has(HAS_INLINE_RECEIVE) {
        attr.max_inl_recv = 0;
    }
    Ok(qp)
}

/// The start of `struct ibv_exp_qp_attr`.
#[repr(C)]
pub struct Attr {
    standard: [u8; QP_ATTR_SIZE],
    dct_key: u64,
    comp_mask: u32,
}

const _: () = assert!(offset_of!(Attr, comp_mask) == 144);

const ATTR_MASK: Bits = Bits {
    field: "ibv_exp_modify_qp's mask",
    // From IBV_QP_STATE to IBV_QP_DEST_QPN.
    served: (1 << 21) - 1,
    prefix: "IBV_EXP_QP_",
    first_named: 53,
    names: "GROUP_RSS DC_KEY FLOW_ENTROPY OOO_RW_DATA_PLACEMENT RATE_LIMIT",
};

/// Its two bits say that the fields for flow entropy and bursts are there. Only the mask asks for them.
const ATTR_COMP_MASK: Bits = Bits::only("ibv_exp_qp_attr.comp_mask", 0b11);

/// The mask with which `ibv_modify_qp` does the same, given the same struct.
pub fn standard_mask(attr: &Attr, mask: u64) -> Result<c_int> {
    ATTR_MASK.check(mask)?;
    ATTR_COMP_MASK.check(attr.comp_mask)?;
    Ok(mask as c_int)
}
