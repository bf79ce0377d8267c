//! CQs whose completions carry the adapter's time.
//!
//! Such a CQ is the provider's own `ibv_cq_ex`, which the standard verbs take too. A word in it that
//! rdma-core does not use tells it from the others.

#![allow(clippy::missing_safety_doc)]

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ofverbs_abi::extended_op;
use ofverbs_abi::private::SPARE_IN_CQ;
use rdma_sys::ibv_wc_opcode::IBV_WC_RECV;
use rdma_sys::ibv_wc_status::IBV_WC_SUCCESS;
use rdma_sys::{
    ibv_comp_channel, ibv_context, ibv_cq, ibv_cq_ex, ibv_cq_init_attr_ex, ibv_poll_cq_attr, ibv_wc,
};

use super::clock::{self, NO_CLOCK};
use super::library;
use super::outcome::created;
use crate::error::Result;

/// It is odd, and so no part of a pointer that another provider has in this place.
const MARKED: u32 = 0xfe0f_7e5d;

/// mlx4 leaves the word uninitialized, so it is read only in a process that needs it.
static ANY_EXISTED: AtomicBool = AtomicBool::new(false);

/// IBV_WC_EX_WITH_BYTE_LEN, IMM, QP_NUM, SRC_QP, DLID_PATH_BITS and COMPLETION_TIMESTAMP.
const FIELDS: u64 = 0b1100_1111;
/// IBV_WC_EX_WITH_SLID and SL. An mlx4 adapter puts the time in their place.
const SENDERS_PATH: u64 = 0b0011_0000;

pub unsafe fn create(
    context: *mut ibv_context,
    entries: c_int,
    cq_context: *mut c_void,
    channel: *mut ibv_comp_channel,
    vector: c_int,
) -> Result<NonNull<ibv_cq>> {
    // SAFETY: zeros are valid in every field, and the caller vouches for the pointers.
    unsafe {
        clock::frequency(context)?;
        let create = extended_op!(context, create_cq_ex).ok_or(NO_CLOCK)?;
        let with = |wc_flags| {
            let (cqe, comp_vector) = (entries as _, vector as _);
            let mut attr =
                ibv_cq_init_attr_ex { cqe, cq_context, channel, comp_vector, wc_flags, ..zeroed() };
            created("ibv_create_cq_ex", format_args!("{entries}"), || create(context, &mut attr))
        };
        let cq = match with(FIELDS | SENDERS_PATH) {
            Err(error) if error.errno.0 == libc::EOPNOTSUPP => with(FIELDS).inspect(|cq| {
                ((*cq.as_ptr()).read_slid, (*cq.as_ptr()).read_sl) = (None, None);
            }),
            result => result,
        }?;
        ANY_EXISTED.store(true, Relaxed);
        mark_of(cq.cast().as_ptr()).write(MARKED);
        Ok(cq.cast())
    }
}

fn mark_of(cq: *mut ibv_cq) -> *mut u32 {
    cq.wrapping_byte_add(SPARE_IN_CQ).cast()
}

pub unsafe fn is_one(cq: *mut ibv_cq) -> bool {
    // SAFETY: the caller vouches for the CQ.
    ANY_EXISTED.load(Relaxed) && unsafe { mark_of(cq).read() } == MARKED
}

/// Destroys any CQ. The mark goes first, or the next CQ in the same memory could inherit it.
pub unsafe fn destroy(cq: *mut ibv_cq) -> Result<()> {
    // SAFETY: the caller vouches for the CQ, which is still there after a failure.
    unsafe {
        if !is_one(cq) {
            return library::destroy_cq(cq);
        }
        mark_of(cq).write(0);
        library::destroy_cq(cq).inspect_err(|_| mark_of(cq).write(MARKED))
    }
}

/// Like `ibv_poll_cq`, but it gives each completion to `take`, with its index and its time. One that
/// failed has no time.
#[inline(always)]
pub unsafe fn poll(
    cq: *mut ibv_cq,
    wanted: c_int,
    mut take: impl FnMut(usize, ibv_wc, Option<u64>),
) -> c_int {
    let cq = cq.cast::<ibv_cq_ex>();
    // SAFETY: the caller vouches that this is a CQ of `create`'s, and so has these functions.
    unsafe {
        if wanted <= 0 {
            return 0;
        }
        match (*cq).start_poll.unwrap_unchecked()(cq, &mut ibv_poll_cq_attr { comp_mask: 0 }) {
            0 => {}
            libc::ENOENT => return 0,
            code => return -code.saturating_abs(),
        }
        let mut found = 0;
        loop {
            let (wc, time) = read(cq);
            take(found as usize, wc, time);
            found += 1;
            if found == wanted || (*cq).next_poll.unwrap_unchecked()(cq) != 0 {
                (*cq).end_poll.unwrap_unchecked()(cq);
                return found;
            }
        }
    }
}

/// The completion at which the poll stands.
#[inline(always)]
unsafe fn read(cq: *mut ibv_cq_ex) -> (ibv_wc, Option<u64>) {
    /// IBV_WC_WITH_IMM and IBV_WC_WITH_INV.
    const HAS_IMMEDIATE: u32 = 0b1010;

    macro_rules! field {
        ($reader:ident) => {
            (*cq).$reader.map_or(0, |read| read(cq))
        };
    }
    // SAFETY: zeros are valid in every field, and each is asked for only where it has a meaning.
    unsafe {
        let mut wc: ibv_wc = zeroed();
        (wc.wr_id, wc.status, wc.qp_num) = ((*cq).wr_id, (*cq).status, field!(read_qp_num));
        if wc.status != IBV_WC_SUCCESS {
            wc.vendor_err = field!(read_vendor_err);
            return (wc, None);
        }
        (wc.opcode, wc.byte_len) = (field!(read_opcode), field!(read_byte_len));
        wc.wc_flags = field!(read_wc_flags);
        if wc.opcode & IBV_WC_RECV != 0 {
            if wc.wc_flags & HAS_IMMEDIATE != 0 {
                wc.imm_data_invalidated_rkey_union.imm_data = field!(read_imm_data);
            }
            (wc.src_qp, wc.slid) = (field!(read_src_qp), field!(read_slid) as u16);
            (wc.sl, wc.dlid_path_bits) = (field!(read_sl), field!(read_dlid_path_bits));
        }
        (wc, Some(field!(read_completion_ts)))
    }
}
