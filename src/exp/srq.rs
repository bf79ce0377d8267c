//! Creating SRQs.

use std::ptr::NonNull;

use rdma_sys::{ibv_cq, ibv_pd, ibv_srq, ibv_srq_init_attr, ibv_xrcd};

use super::bits::{Bits, NOT_SERVED};
use crate::error::{Error, Result};
use crate::verbs::borrowed::{Cq, Pd};
use crate::verbs::srq::Srq;

/// The start of `struct ibv_exp_create_srq_attr`.
#[repr(C)]
pub struct InitAttr {
    base: ibv_srq_init_attr,
    kind: u32,
    pd: *mut ibv_pd,
    comp_mask: u32,
    cq: *mut ibv_cq,
    xrcd: *mut ibv_xrcd,
}

const BASIC: u32 = 0;
const XRC: u32 = 1;
const TAG_MATCHING: u32 = 32;

const HAS_CQ_AND_XRCD: u32 = 0b11;

const COMP_MASK: Bits = Bits {
    field: "ibv_exp_create_srq_attr.comp_mask",
    served: HAS_CQ_AND_XRCD as u64,
    prefix: "IBV_EXP_CREATE_SRQ_",
    first_named: 2,
    names: "TM DC_OFFLOAD_PARAMS MP_WR",
};

/// Writes the real sizes back.
pub unsafe fn create(attr: &mut InitAttr) -> Result<*mut ibv_srq> {
    const INCOMPLETE: Error = Error::invalid("an XRC SRQ needs a CQ and an XRC domain");

    let pd = Pd::new(NonNull::new(attr.pd).ok_or(Error::invalid("the PD is NULL"))?);
    match attr.kind {
        // MLNX_OFED read none of the later fields for this type.
        BASIC => Srq::create(pd, &mut attr.base),
        XRC => {
            COMP_MASK.check(attr.comp_mask)?;
            match (attr.comp_mask, NonNull::new(attr.cq), NonNull::new(attr.xrcd)) {
                (HAS_CQ_AND_XRCD, Some(cq), Some(xrcd)) => {
                    Srq::create_xrc(pd, xrcd, Cq::new(cq), &mut attr.base)
                }
                _ => Err(INCOMPLETE),
            }
        }
        TAG_MATCHING => Err(Error { cause: "tag matching is not served", ..NOT_SERVED }),
        _ => Err(Error::invalid("there is no such type of SRQ")),
    }
    .map(|srq| srq.as_ptr())
}
