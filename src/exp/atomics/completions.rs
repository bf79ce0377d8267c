//! Polling a CQ on which masked atomics complete.
//!
//! libmlx5 gives such a request the opcode 136 and no size. The adapter's own completion has both,
//! but is safe to read only under the CQ's lock. So the shim polls with the functions behind
//! `ibv_start_poll`, which hold that lock between calls. It keeps no record of what was posted,
//! so a flush, a reset and other threads' polls change nothing.

use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Release};

use ofverbs_abi::private::{self, RAW_REQUEST};
use rdma_sys::ibv_wc_opcode::*;
use rdma_sys::ibv_wc_status::IBV_WC_SUCCESS;
use rdma_sys::{ibv_cq, ibv_cq_ex, ibv_wc};

use crate::core::completion;
use crate::error::Result;
use crate::verbs::borrowed::Context;
use crate::verbs::hooks::hook;
use crate::verbs::{extended_cq, library};

const MASKED_COMP_SWAP: u32 = 9;
const MASKED_FETCH_ADD: u32 = 10;

const WITH_GRH: u32 = 1 << 0;
const WITH_IMMEDIATE: u32 = 1 << 1;

/// The kinds of completion.
const SENT: u8 = 0;
const WRITTEN_WITH_IMMEDIATE: u8 = 1;
const RECEIVED: u8 = 2;
const RECEIVED_WITH_IMMEDIATE: u8 = 3;
const NOT_SENT: u8 = 13;

/// `struct mlx5_cqe64`. Its numbers are big-endian.
#[repr(C)]
struct Cqe {
    unused: [u8; 17],
    path_bits: u8,
    also_unused: [u16; 2],
    slid: u16,
    /// From the top: 2 other bits, 2 for a GRH, 4 for the service level, and the sender's number.
    sender: u32,
    /// Not 0 if the adapter has looked at an IP packet's checksums.
    checksums: u8,
    unused_too: [u8; 7],
    immediate: u32,
    /// Not 0 for tag matching.
    offload: u8,
    offloads_details: [u8; 3],
    byte_count: u32,
    time: u64,
    /// The request's opcode, and then the QP's number.
    qp: u32,
    counter_and_signature: [u8; 3],
    /// Its upper half has the kind.
    kind: u8,
}

const _: () = assert!(
    size_of::<Cqe>() == 64 && std::mem::offset_of!(Cqe, byte_count) == private::BYTE_COUNT_IN_CQE
);

/// Makes an mlx5 CQ one that [`poll`] takes. `place` is where it points to its current completion.
pub unsafe fn prepare(cq: *mut ibv_cq, place: usize) -> Result<()> {
    let whole = cq.cast::<ibv_cq_ex>();
    // SAFETY: each CQ of mlx5 is an `ibv_cq_ex`. Its functions are NULL if the program cannot call them.
    unsafe {
        if is_prepared(cq) {
            return Ok(());
        }
        let is_extended = (*whole).start_poll.is_some();
        if !is_extended {
            let lender = extended_cq::create((*cq).context, 1, null_mut(), null_mut(), 0, 0)?;
            private::lend_polling(lender.as_ptr(), whole);
            library::destroy_cq(lender.cast().as_ptr())?;
        }
        private::spare_in_cq(cq).store(place as u32, Release);
        if !is_extended {
            return Ok(());
        }
        hook!(in ibv_cq_ex: read_opcode(cq: *mut ibv_cq_ex) -> u32 = |next| match next(cq) {
            RAW_REQUEST => current(cq).request().map_or(RAW_REQUEST, |(opcode, _)| opcode),
            opcode => opcode,
        })
        .install_on(whole)
    }
}

/// `cq` may be any provider's.
#[inline(always)]
pub unsafe fn is_prepared(cq: *mut ibv_cq) -> bool {
    private::spare_in_cq(cq).load(Acquire) != 0
}

/// The CQ must be prepared, and a poll of it must stand at a completion.
#[inline(always)]
unsafe fn current<'a>(cq: *mut ibv_cq_ex) -> &'a Cqe {
    // SAFETY: the adapter leaves that completion alone until the poll has ended.
    unsafe { *cq.byte_add(private::spare_in_cq(cq.cast()).load(Acquire) as usize).cast::<&Cqe>() }
}

/// For each opcode of the adapter's, the opcode and the flags of its completion. The provider's would
/// not do even for the standard requests: see [`RAW_REQUEST`].
static REQUESTS: [[u32; 2]; 256] = {
    let mut all = [[RAW_REQUEST, 0]; 256];
    all[0x01] = [IBV_WC_SEND, 0];
    all[0x08] = [IBV_WC_RDMA_WRITE, 0];
    all[0x09] = [IBV_WC_RDMA_WRITE, WITH_IMMEDIATE];
    all[0x0a] = [IBV_WC_SEND, 0];
    all[0x0b] = [IBV_WC_SEND, WITH_IMMEDIATE];
    all[0x10] = [IBV_WC_RDMA_READ, 0];
    all[0x11] = [IBV_WC_COMP_SWAP, 0];
    all[0x12] = [IBV_WC_FETCH_ADD, 0];
    all[0x14] = [MASKED_COMP_SWAP, 0];
    all[0x15] = [MASKED_FETCH_ADD, 0];
    all
};

impl Cqe {
    /// The opcode and the flags for a send's completion.
    #[inline(always)]
    fn request(&self) -> Option<(u32, u32)> {
        let [opcode, flags] = *REQUESTS.get(u32::from_be(self.qp) as usize >> 24)?;
        (opcode != RAW_REQUEST).then_some((opcode, flags))
    }

    /// The same for a receive. `None` if only the provider can tell.
    #[inline(always)]
    fn receive(&self) -> Option<(u32, u32)> {
        let grh = if u32::from_be(self.sender) >> 28 & 3 != 0 { WITH_GRH } else { 0 };
        match self.kind >> 4 {
            _ if self.checksums | self.offload != 0 => None,
            RECEIVED => Some((IBV_WC_RECV, grh)),
            RECEIVED_WITH_IMMEDIATE => Some((IBV_WC_RECV, grh | WITH_IMMEDIATE)),
            WRITTEN_WITH_IMMEDIATE => Some((IBV_WC_RECV_RDMA_WITH_IMM, grh | WITH_IMMEDIATE)),
            _ => None,
        }
    }
}

/// MLNX_OFED gave a failed send its opcode, and rdma-core gives none. The poll must stand at a failure.
pub unsafe fn opcode_of_failure(cq: *mut ibv_cq_ex) -> Option<u32> {
    // SAFETY: only a prepared CQ leads to the adapter's completion.
    let cqe = unsafe { is_prepared(cq.cast()).then(|| current(cq)) }?;
    cqe.request().filter(|_| cqe.kind >> 4 == NOT_SENT).map(|(opcode, _)| opcode)
}

/// `ibv_poll_cq` for a prepared CQ.
#[inline(never)]
pub unsafe extern "C" fn poll(cq: *mut ibv_cq, wanted: c_int, mut wc: *mut ibv_wc) -> c_int {
    extended_cq::poll(cq.cast(), wanted, |cq| {
        read(cq, wc);
        wc = wc.add(1);
    })
}

/// Writes the fields that the provider's `ibv_poll_cq` would.
#[inline(always)]
unsafe fn read(cq: *mut ibv_cq_ex, wc: *mut ibv_wc) {
    // SAFETY: the poll stands at a completion, and every `ibv_cq_ex` has these functions.
    unsafe {
        let cqe = current(cq);
        let (context, number) = (Context::of_cq(cq.cast()), u32::from_be(cqe.qp) & 0xff_ffff);
        ((*wc).wr_id, (*wc).status) = ((*cq).wr_id, (*cq).status);
        if (*wc).status != IBV_WC_SUCCESS {
            return read_failure(cq, number, wc);
        }
        (*wc).qp_num = completion::take(context, number, false);
        (*wc).byte_len = u32::from_be(cqe.byte_count);
        let providers_opcode = || (*cq).read_opcode.unwrap_unchecked()(cq);
        if cqe.kind >> 4 == SENT {
            ((*wc).opcode, (*wc).wc_flags) =
                cqe.request().unwrap_or_else(|| (providers_opcode(), 0));
            return;
        }
        let (sender, word) = (u32::from_be(cqe.sender), u32::from_be(cqe.immediate));
        ((*wc).src_qp, (*wc).sl) = (sender & 0xff_ffff, (sender >> 24) as u8 & 0xf);
        ((*wc).slid, (*wc).dlid_path_bits) = (u16::from_be(cqe.slid), cqe.path_bits & 0x7f);
        ((*wc).imm_data_invalidated_rkey_union.imm_data, (*wc).pkey_index) =
            (cqe.immediate, word as u16);
        ((*wc).opcode, (*wc).wc_flags) = cqe.receive().unwrap_or_else(|| {
            let flags = (*cq).read_wc_flags.unwrap_unchecked()(cq);
            if flags & extended_cq::WITH_INVALIDATED_KEY != 0 {
                (*wc).imm_data_invalidated_rkey_union.invalidated_rkey = word;
            }
            (providers_opcode(), flags)
        });
    }
}

#[cold]
#[inline(never)]
unsafe fn read_failure(cq: *mut ibv_cq_ex, number: u32, wc: *mut ibv_wc) {
    // SAFETY: the poll stands at a failure, and every `ibv_cq_ex` has this function.
    unsafe {
        ((*wc).vendor_err, (*wc).wc_flags) = ((*cq).read_vendor_err.unwrap_unchecked()(cq), 0);
        (*wc).opcode = opcode_of_failure(cq).unwrap_or(IBV_WC_SEND);
        (*wc).qp_num = completion::take(Context::of_cq(cq.cast()), number, true);
    }
}
