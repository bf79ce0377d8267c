//! The adapter's clock, and CQs whose completions carry its time. Such a CQ is the provider's own
//! `ibv_cq_ex`, which the standard verbs take too.

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::num::NonZero;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ofverbs_abi::{extended_op, private};
use rdma_sys::ibv_wc_opcode::IBV_WC_RECV;
use rdma_sys::ibv_wc_status::IBV_WC_SUCCESS;
use rdma_sys::{ibv_comp_channel, ibv_context, ibv_cq, ibv_cq_ex, ibv_values_ex, ibv_wc};

use super::atomics::completions;
use super::bits::NOT_SERVED;
use super::mlx5::{self, Mlx5};
use crate::core::completion;
use crate::error::{Error, Result};
use crate::verbs::borrowed::Context;
use crate::verbs::extended_cq::{self, Poller, WITH_INVALIDATED_KEY};
use crate::verbs::outcome::status;

const NO_CLOCK: Error =
    Error::new(libc::ENOSYS, "timestamps need an adapter and a driver that report a clock");

const UNREADABLE: Error = Error::new(
    libc::ENOSYS,
    "reading the clock needs a driver that maps it, which mlx5 does only where pages have 4 KiB",
);

/// In kHz.
fn frequency(context: Context) -> Result<NonZero<u64>> {
    NonZero::new(context.attributes()?.hca_core_clock).ok_or(NO_CLOCK)
}

unsafe fn cycles(context: *mut ibv_context) -> Result<u64> {
    const RAW_CLOCK: u32 = 1;
    // SAFETY: zeros are valid in every field.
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
pub unsafe fn query_clock(context: Context, wanted: u32, values: *mut Values) -> Result<()> {
    const NO_INFO: Error =
        Error { cause: "IBV_EXP_VALUES_CLOCK_INFO needs an mlx5 adapter", ..NOT_SERVED };

    (*values).comp_mask = 0;
    if wanted & CLOCK_INFO != 0 {
        let mlx5::ClockInfo { nsec, cycles, frac, mult, shift, mask } =
            Mlx5::of(context.as_ptr()).ok_or(NO_INFO)?.clock_info()?;
        (*values).clock_info = ClockInfo { cycles, nsec, frac, mask, shift, mult, comp_mask: 0 };
    }
    if wanted & (NANOSECONDS | CYCLES) != 0 {
        // This asks the kernel, so it comes before the reading.
        let khz = (wanted & NANOSECONDS != 0).then(|| frequency(context)).transpose()?;
        let cycles = cycles(context.as_ptr())?;
        if wanted & CYCLES != 0 {
            (*values).cycles = cycles;
        }
        if let Some(khz) = khz {
            let whole = (cycles / khz).wrapping_mul(1_000_000);
            (*values).nanoseconds = whole.wrapping_add(cycles % khz * 1_000_000 / khz);
        }
    }
    (*values).comp_mask = wanted & (NANOSECONDS | CYCLES | CLOCK_INFO);
    Ok(())
}

static ANY_EXISTED: AtomicBool = AtomicBool::new(false);

/// IBV_WC_EX_WITH_BYTE_LEN, IMM, QP_NUM, SRC_QP, DLID_PATH_BITS and COMPLETION_TIMESTAMP.
const FIELDS: u64 = 0b1100_1111;
/// IBV_WC_EX_WITH_SLID and SL. An mlx4 adapter puts the time in their place.
const SENDERS_PATH: u64 = 0b0011_0000;

pub unsafe fn create_cq(
    context: Context,
    entries: c_int,
    cq_context: *mut c_void,
    channel: *mut ibv_comp_channel,
    vector: c_int,
) -> Result<NonNull<ibv_cq>> {
    // SAFETY: no other thread knows the new CQ.
    unsafe {
        frequency(context)?;
        let context = context.as_ptr();
        let with =
            |fields| extended_cq::create(context, entries, cq_context, channel, vector, fields);
        let cq = match with(FIELDS | SENDERS_PATH) {
            Err(error) if error.errno.0 == libc::EOPNOTSUPP => {
                with(FIELDS).inspect(|cq| private::clear_path_readers(cq.as_ptr()))
            }
            result => result,
        }?;
        ANY_EXISTED.store(true, Relaxed);
        extended_cq::record(cq.cast().as_ptr(), Poller::Shim);
        Ok(cq.cast())
    }
}

#[inline(always)]
pub fn any_cq_existed() -> bool {
    ANY_EXISTED.load(Relaxed)
}

pub fn are_in(cq: *mut ibv_cq) -> bool {
    extended_cq::poller(cq) == Some(Poller::Shim)
}

/// Like `ibv_poll_cq`, but it gives each completion to `take`, with its index and its time. One that
/// failed has no time.
///
/// # Safety
/// The CQ must come from [`create_cq`].
pub unsafe fn poll(
    cq: *mut ibv_cq,
    wanted: c_int,
    take: impl Fn(usize, ibv_wc, Option<u64>),
) -> c_int {
    let mut index = 0;
    extended_cq::poll(cq.cast(), wanted, |cq| {
        let (wc, time) = read(cq);
        take(index, wc, time);
        index += 1;
    })
}

/// The completion at which the poll stands.
#[inline(always)]
unsafe fn read(cq: *mut ibv_cq_ex) -> (ibv_wc, Option<u64>) {
    macro_rules! field {
        ($reader:ident) => {
            (*cq).$reader.map_or(0, |read| read(cq))
        };
    }
    // SAFETY: zeros are valid in every field, and each is asked for only where it has a meaning.
    unsafe {
        let mut wc: ibv_wc = zeroed();
        let has_failed = (*cq).status != IBV_WC_SUCCESS;
        (wc.wr_id, wc.status) = ((*cq).wr_id, (*cq).status);
        wc.qp_num = completion::take(Context::of_cq(cq.cast()), field!(read_qp_num), has_failed);
        if has_failed {
            wc.vendor_err = field!(read_vendor_err);
            wc.opcode = completions::opcode_of_failure(cq).unwrap_or(0);
            return (wc, None);
        }
        (wc.opcode, wc.byte_len) = (field!(read_opcode), field!(read_byte_len));
        wc.wc_flags = field!(read_wc_flags);
        if wc.opcode & IBV_WC_RECV != 0 {
            let word = field!(read_imm_data);
            wc.pkey_index = private::pkey_index(cq, word, wc.wc_flags & WITH_INVALIDATED_KEY != 0);
            wc.imm_data_invalidated_rkey_union.imm_data = word;
            (wc.src_qp, wc.slid) = (field!(read_src_qp), field!(read_slid) as u16);
            (wc.sl, wc.dlid_path_bits) = (field!(read_sl), field!(read_dlid_path_bits));
        }
        (wc, Some(field!(read_completion_ts)))
    }
}
