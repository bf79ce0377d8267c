//! The adapter's clock.

#![allow(clippy::missing_safety_doc)]

use std::mem::zeroed;
use std::num::NonZero;

use ofverbs_abi::extended_op;
use rdma_sys::{ibv_context, ibv_values_ex};

use super::outcome::status;
use super::standard;
use crate::error::{Error, Result};

const NO_CLOCK: Error =
    Error::new(libc::ENOSYS, "timestamps need an adapter and a driver that report a clock");

const UNREADABLE: Error = Error::new(
    libc::ENOSYS,
    "reading the clock needs a driver that maps it, which mlx5 does only where pages have 4 KiB",
);

/// In kHz.
pub unsafe fn frequency(context: *mut ibv_context) -> Result<NonZero<u64>> {
    // SAFETY: the caller vouches for the context.
    NonZero::new(unsafe { standard::query_device_ex(context) }?.hca_core_clock).ok_or(NO_CLOCK)
}

pub unsafe fn cycles(context: *mut ibv_context) -> Result<u64> {
    const RAW_CLOCK: u32 = 1;
    // SAFETY: zeros are valid in every field, and the caller vouches for the context.
    unsafe {
        let mut values = ibv_values_ex { comp_mask: RAW_CLOCK, ..zeroed() };
        match extended_op!(context, query_rt_values).ok_or(UNREADABLE)?(context, &mut values) {
            code if [libc::EOPNOTSUPP, libc::ENOSYS].contains(&code.saturating_abs()) => {
                Err(UNREADABLE)
            }
            // Despite its name, the field has the whole count of cycles.
            code => status("ibv_query_rt_values_ex", format_args!(""), code)
                .map(|()| values.raw_clock.tv_nsec as u64),
        }
    }
}
