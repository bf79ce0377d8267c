//! Reading the adapter's clock.

use rdma_sys::ibv_context;

use super::bits::NOT_SERVED;
use super::mlx5::{self, Mlx5};
use crate::error::{Error, Result};
use crate::verbs::clock;

/// `struct ibv_exp_values`. A caller that does not know `CLOCK_INFO` lacks the last field.
#[repr(C)]
pub struct Values {
    comp_mask: u32,
    nanoseconds: u64,
    cycles: u64,
    clock_info: ClockInfo,
}

/// `struct ibv_exp_clock_info`.
#[repr(C)]
struct ClockInfo {
    cycles: u64,
    nsec: u64,
    frac: u64,
    mask: u64,
    shift: u32,
    mult: u32,
    comp_mask: u32,
}

const NANOSECONDS: u32 = 1 << 0;
const CYCLES: u32 = 1 << 1;
const CLOCK_INFO: u32 = 1 << 2;

/// `comp_mask` comes back with the bits of `wanted` that are known.
pub unsafe fn query(context: *mut ibv_context, wanted: u32, values: *mut Values) -> Result<()> {
    const NO_INFO: Error =
        Error { cause: "IBV_EXP_VALUES_CLOCK_INFO needs an mlx5 adapter", ..NOT_SERVED };

    // SAFETY: the caller vouches for the context, and for each field that it asks for.
    unsafe {
        (*values).comp_mask = 0;
        if wanted & CLOCK_INFO != 0 {
            let mlx5::ClockInfo { nsec, cycles, frac, mult, shift, mask } =
                Mlx5::of(context).ok_or(NO_INFO)?.clock_info()?;
            (*values).clock_info =
                ClockInfo { cycles, nsec, frac, mask, shift, mult, comp_mask: 0 };
        }
        if wanted & (NANOSECONDS | CYCLES) != 0 {
            // This asks the kernel, so it comes before the reading.
            let khz = (wanted & NANOSECONDS != 0).then(|| clock::frequency(context)).transpose()?;
            let cycles = clock::cycles(context)?;
            if wanted & CYCLES != 0 {
                (*values).cycles = cycles;
            }
            if let Some(khz) = khz {
                let whole = (cycles / khz).wrapping_mul(1_000_000);
                (*values).nanoseconds = whole.wrapping_add(cycles % khz * 1_000_000 / khz);
            }
        }
        (*values).comp_mask = wanted & (NANOSECONDS | CYCLES | CLOCK_INFO);
    }
    Ok(())
}
