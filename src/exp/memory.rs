//! Registering memory.

use std::ffi::{c_int, c_void};

use rdma_sys::{ibv_mr, ibv_pd};

use super::bits::Bits;
use crate::error::{Error, Result};
use crate::verbs::standard;

/// `struct ibv_exp_reg_mr_in` of MLNX_OFED 3.1.
#[repr(C)]
pub struct Registration {
    pd: *mut ibv_pd,
    addr: *mut c_void,
    length: usize,
    exp_access: u64,
    comp_mask: u32,
    create_flags: u32,
}

const HAS_CREATE_FLAGS: u32 = 1;

const COMP_MASK: Bits = Bits {
    field: "ibv_exp_reg_mr_in.comp_mask",
    served: HAS_CREATE_FLAGS as u64,
    prefix: "IBV_EXP_REG_MR_",
    first_named: 1,
    names: "DM",
};

const CREATE_FLAGS: Bits = Bits {
    field: "ibv_exp_reg_mr_in.create_flags",
    served: 0,
    prefix: "IBV_EXP_REG_MR_CREATE_",
    first_named: 0,
    names: "CONTIG",
};

const ACCESS: Bits = Bits {
    field: "ibv_exp_reg_mr_in.exp_access",
    // From IBV_ACCESS_LOCAL_WRITE to IBV_ACCESS_MW_BIND.
    served: (1 << 5) - 1,
    prefix: "IBV_EXP_ACCESS_",
    first_named: 37,
    names: "ALLOCATE_MR SHARED_MR_USER_READ SHARED_MR_USER_WRITE SHARED_MR_GROUP_READ \
        SHARED_MR_GROUP_WRITE SHARED_MR_OTHER_READ SHARED_MR_OTHER_WRITE NO_RDMA \
        MW_ZERO_BASED ON_DEMAND RELAXED PHYSICAL_ADDR TUNNELED_ATOMIC",
};

pub unsafe fn register(wanted: &Registration) -> Result<*mut ibv_mr> {
    COMP_MASK.check(wanted.comp_mask)?;
    if wanted.comp_mask & HAS_CREATE_FLAGS != 0 {
        CREATE_FLAGS.check(wanted.create_flags)?;
    }
    ACCESS.check(wanted.exp_access)?;
    if wanted.pd.is_null() {
        return Err(Error::invalid("the PD is NULL"));
    }
    let access = wanted.exp_access as c_int;
    // SAFETY: the caller vouches for the PD.
    Ok(unsafe { standard::reg_mr(wanted.pd, wanted.addr, wanted.length, access) }?.as_ptr())
}
