//! Creating and modifying CQs.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use ofverbs_abi::extended_op;
use rdma_sys::{ibv_comp_channel, ibv_cq, ibv_moderate_cq, ibv_modify_cq_attr};

use super::bits::Bits;
use super::timestamps;
use crate::error::{Error, Result};
use crate::verbs::borrowed::Context;
use crate::verbs::outcome::{created, status};

/// The start of `struct ibv_exp_cq_init_attr`.
#[repr(C)]
pub struct InitAttr {
    comp_mask: u32,
    flags: u32,
}

const HAS_FLAGS: u32 = 1 << 0;
const HAS_RESOURCE_DOMAIN: u32 = 1 << 1;

const TIMESTAMP: u32 = 1 << 1;

const INIT_COMP_MASK: Bits = Bits {
    field: "ibv_exp_cq_init_attr.comp_mask",
    served: (HAS_FLAGS | HAS_RESOURCE_DOMAIN) as u64,
    prefix: "IBV_EXP_CQ_INIT_ATTR_",
    first_named: 2,
    names: "PEER_DIRECT",
};

const CREATE_FLAGS: Bits = Bits {
    field: "ibv_exp_cq_init_attr.flags",
    served: TIMESTAMP as u64,
    prefix: "IBV_EXP_CQ_",
    first_named: 0,
    names: "CREATE_CROSS_CHANNEL - TIMESTAMP_TO_SYS_TIME COMPRESSED_CQE AS_NOTIFY",
};

pub unsafe fn create(
    context: Context,
    entries: c_int,
    cq_context: *mut c_void,
    channel: *mut ibv_comp_channel,
    vector: c_int,
    attr: &InitAttr,
) -> Result<NonNull<ibv_cq>> {
    INIT_COMP_MASK.check(attr.comp_mask)?;
    let flags = if attr.comp_mask & HAS_FLAGS != 0 { attr.flags } else { 0 };
    CREATE_FLAGS.check(flags)?;
    if flags & TIMESTAMP == 0 {
        let make =
            || rdma_sys::ibv_create_cq(context.as_ptr(), entries, cq_context, channel, vector);
        return created("ibv_create_cq", format_args!("{entries}"), make);
    }
    timestamps::create_cq(context, entries, cq_context, channel, vector)
}

/// `struct ibv_exp_cq_attr`.
#[repr(C)]
pub struct Attr {
    comp_mask: u32,
    cq_count: u16,
    cq_period: u16,
    cq_cap_flags: u32,
}

/// The bits of both `comp_mask` and the mask, whose other bits MLNX_OFED ignored.
const MODERATION: u32 = 1;
const CAPABILITIES: u32 = 2;

const ATTR_COMP_MASK: Bits =
    Bits::only("ibv_exp_cq_attr.comp_mask", (MODERATION | CAPABILITIES) as u64);

const CAP_FLAGS: Bits = Bits {
    field: "ibv_exp_cq_attr.cq_cap_flags",
    served: 0,
    prefix: "IBV_EXP_CQ_",
    first_named: 0,
    names: "IGNORE_OVERRUN",
};

const NO_MODERATION: Error = Error::new(libc::EOPNOTSUPP, "the provider has no CQ moderation");

pub unsafe fn modify(cq: *mut ibv_cq, attr: &Attr, mask: u32) -> Result<()> {
    ATTR_COMP_MASK.check(attr.comp_mask)?;
    if mask & CAPABILITIES != 0 {
        CAP_FLAGS.check(attr.cq_cap_flags)?;
    }
    if mask & MODERATION == 0 {
        return Ok(());
    }
    let moderate = ibv_moderate_cq { cq_count: attr.cq_count, cq_period: attr.cq_period };
    let mut change = ibv_modify_cq_attr { attr_mask: MODERATION, moderate };
    let code = extended_op!((*cq).context, modify_cq).ok_or(NO_MODERATION)?(cq, &mut change);
    status("ibv_modify_cq", format_args!("{cq:p}"), code)
}
