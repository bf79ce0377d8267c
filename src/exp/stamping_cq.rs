//! CQs whose completions carry the adapter's time. Such a CQ is the provider's own `ibv_cq_ex`,
//! which the standard verbs take too.

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rdma_sys::ibv_wc_opcode::IBV_WC_RECV;
use rdma_sys::ibv_wc_status::IBV_WC_SUCCESS;
use rdma_sys::{ibv_comp_channel, ibv_context, ibv_cq, ibv_cq_ex, ibv_wc};

use super::atomics::completions;
use crate::core::completion;
use crate::error::Result;
use crate::verbs::borrowed::Context;
use crate::verbs::clock;
use crate::verbs::extended_cq::{self, Poller, WITH_INVALIDATED_KEY};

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
    // SAFETY: the caller vouches for the pointers, and no other thread knows the new CQ.
    unsafe {
        clock::frequency(context)?;
        let with =
            |fields| extended_cq::create(context, entries, cq_context, channel, vector, fields);
        let cq = match with(FIELDS | SENDERS_PATH) {
            Err(error) if error.errno.0 == libc::EOPNOTSUPP => with(FIELDS).inspect(|cq| {
                ((*cq.as_ptr()).read_slid, (*cq.as_ptr()).read_sl) = (None, None);
            }),
            result => result,
        }?;
        ANY_EXISTED.store(true, Relaxed);
        extended_cq::record(cq.cast().as_ptr(), Poller::Shim);
        Ok(cq.cast())
    }
}

#[inline(always)]
pub fn any_existed() -> bool {
    ANY_EXISTED.load(Relaxed)
}

pub fn is_one(cq: *mut ibv_cq) -> bool {
    extended_cq::poller(cq) == Some(Poller::Shim)
}

/// Like `ibv_poll_cq`, but it gives each completion to `take`, with its index and its time. One that
/// failed has no time.
pub unsafe fn poll(
    cq: *mut ibv_cq,
    wanted: c_int,
    take: impl Fn(usize, ibv_wc, Option<u64>),
) -> c_int {
    // SAFETY: the caller vouches that this is a CQ of `create`'s.
    unsafe {
        let mut index = 0;
        extended_cq::poll(cq.cast(), wanted, |cq| {
            let (wc, time) = read(cq);
            take(index, wc, time);
            index += 1;
        })
    }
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
            // Adapters have the P_Key's index in the same word. mlx4 uses only 7 bits of it.
            let word = field!(read_imm_data);
            let number =
                if wc.wc_flags & WITH_INVALIDATED_KEY != 0 { word } else { u32::from_be(word) };
            wc.pkey_index = number as u16 & if (*cq).read_slid.is_some() { u16::MAX } else { 0x7f };
            wc.imm_data_invalidated_rkey_union.imm_data = word;
            (wc.src_qp, wc.slid) = (field!(read_src_qp), field!(read_slid) as u16);
            (wc.sl, wc.dlid_path_bits) = (field!(read_sl), field!(read_dlid_path_bits));
        }
        (wc, Some(field!(read_completion_ts)))
    }
}
