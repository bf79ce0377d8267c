//! Creating and modifying CQs.

use rdma_sys::{ibv_cq, ibv_moderate_cq, ibv_modify_cq_attr};

use super::bits::Bits;
use crate::error::Result;
use crate::verbs::standard;

/// The start of `struct ibv_exp_cq_init_attr`.
#[repr(C)]
pub struct InitAttr {
    comp_mask: u32,
    flags: u32,
}

const HAS_FLAGS: u32 = 1;

const INIT_COMP_MASK: Bits = Bits {
    field: "ibv_exp_cq_init_attr.comp_mask",
    served: HAS_FLAGS as u64,
    prefix: "IBV_EXP_CQ_INIT_ATTR_",
    first_named: 1,
    names: "RES_DOMAIN PEER_DIRECT",
};

const CREATE_FLAGS: Bits = Bits {
    field: "ibv_exp_cq_init_attr.flags",
    served: 0,
    prefix: "IBV_EXP_CQ_",
    first_named: 0,
    names: "CREATE_CROSS_CHANNEL TIMESTAMP TIMESTAMP_TO_SYS_TIME COMPRESSED_CQE AS_NOTIFY",
};

impl InitAttr {
    /// Succeeds if it asks for a standard CQ.
    pub fn check(&self) -> Result<()> {
        INIT_COMP_MASK.check(self.comp_mask)?;
        if self.comp_mask & HAS_FLAGS != 0 { CREATE_FLAGS.check(self.flags) } else { Ok(()) }
    }
}

/// `struct ibv_exp_cq_attr`.
#[repr(C)]
pub struct Attr {
    comp_mask: u32,
    cq_count: u16,
    cq_period: u16,
    cq_cap_flags: u32,
}

/// The bits of both the mask and `comp_mask`.
const MODERATION: u32 = 1;
const CAPABILITIES: u32 = 2;

const ATTR_MASK: Bits = Bits::only("ibv_exp_modify_cq's mask", (MODERATION | CAPABILITIES) as u64);
const ATTR_COMP_MASK: Bits = Bits::only("ibv_exp_cq_attr.comp_mask", ATTR_MASK.served);

const CAP_FLAGS: Bits = Bits {
    field: "ibv_exp_cq_attr.cq_cap_flags",
    served: 0,
    prefix: "IBV_EXP_CQ_",
    first_named: 0,
    names: "IGNORE_OVERRUN",
};

pub unsafe fn modify(cq: *mut ibv_cq, attr: &Attr, mask: u32) -> Result<()> {
    ATTR_MASK.check(mask)?;
    ATTR_COMP_MASK.check(attr.comp_mask)?;
    if mask & CAPABILITIES != 0 {
        CAP_FLAGS.check(attr.cq_cap_flags)?;
    }
    if mask & MODERATION == 0 {
        return Ok(());
    }
    let moderate = ibv_moderate_cq { cq_count: attr.cq_count, cq_period: attr.cq_period };
    let mut change = ibv_modify_cq_attr { attr_mask: MODERATION, moderate };
    // SAFETY: the caller vouches for the CQ.
    unsafe { standard::modify_cq(cq, &mut change) }
}
