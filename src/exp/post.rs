//! Posting sends. A provider wants the flags in another place, and the caller's requests are not
//! the shim's to change, so they are copied to the stack in batches.

use std::ffi::c_int;
use std::mem::{MaybeUninit, offset_of};
use std::ptr::null_mut;

use rdma_sys::ibv_wr_opcode::{IBV_WR_LOCAL_INV, IBV_WR_SEND_WITH_INV};
use rdma_sys::{ibv_qp, ibv_send_wr};

use super::bits::{Bits, NOT_SERVED};
use crate::os::cancel;
use crate::verbs::data_path;

/// The start of `struct ibv_exp_send_wr`. Up to `SHARED_SIZE` it is laid out as `ibv_send_wr`.
#[repr(C)]
pub struct SendWr {
    wr_id: u64,
    next: *mut SendWr,
    sg_list: usize,
    num_sge: c_int,
    exp_opcode: u32,
    other_fields: [u64; 21],
    exp_send_flags: u64,
    comp_mask: u32,
}

const _: () = assert!(offset_of!(SendWr, exp_send_flags) == 200);

/// The rest of `ibv_send_wr` is read only for opcodes that are not served.
const SHARED_SIZE: usize = offset_of!(ibv_send_wr, bind_mw_tso_union);

/// How many requests go to the provider at once, and so share a doorbell.
const BATCH: usize = 30;

const FLAGS: Bits = Bits {
    field: "ibv_exp_send_wr.exp_send_flags",
    // From IBV_SEND_FENCE to IBV_SEND_INLINE.
    served: (1 << 4) - 1,
    prefix: "IBV_EXP_SEND_",
    first_named: 32,
    names: "IP_CSUM WITH_CALC WAIT_EN_LAST EXT_ATOMIC_INLINE",
};
const COMP_MASK: Bits = Bits::only("ibv_exp_send_wr.comp_mask", 0);

#[inline(always)]
unsafe fn is_served(wr: *const SendWr) -> bool {
    // SAFETY: the caller vouches for the request.
    let (opcode, flags) = unsafe { ((*wr).exp_opcode, (*wr).exp_send_flags) };
    flags <= FLAGS.served && (opcode <= IBV_WR_LOCAL_INV || opcode == IBV_WR_SEND_WITH_INV)
}

/// Like `ibv_post_send`, this posts the requests before the first that fails.
///
/// `comp_mask` counts in the first request only. No release of MLNX_OFED defined a bit of it or read
/// it, and perftest leaves it uninitialized in the others.
#[inline(always)]
pub unsafe fn send(qp: *mut ibv_qp, mut wr: *mut SendWr, bad_wr: *mut *mut SendWr) -> c_int {
    let mut batch = MaybeUninit::<[ibv_send_wr; BATCH]>::uninit();
    let start = batch.as_mut_ptr().cast::<ibv_send_wr>();

    // SAFETY: the caller vouches for the QP and the list. `copy` stays within the batch, and each
    // request that the provider can reach has been filled in.
    unsafe {
        if qp.is_null() {
            return data_path::refuse(wr, bad_wr);
        }
        if wr.is_null() {
            return 0;
        }
        if (*wr).comp_mask != 0 {
            return refuse(qp, wr, (*wr).comp_mask, bad_wr);
        }
        while is_served(wr) {
            let (first, mut copy) = (wr, start);
            loop {
                copy.cast::<u8>().copy_from_nonoverlapping(wr.cast(), SHARED_SIZE);
                (*copy).send_flags = (*wr).exp_send_flags as u32;
                wr = (*wr).next;
                if wr.is_null() || copy == start.add(BATCH - 1) || !is_served(wr) {
                    break;
                }
                (*copy).next = copy.add(1);
                copy = copy.add(1);
            }
            (*copy).next = null_mut();

            let mut failed = start;
            let code = data_path::post_send(qp, start, &mut failed);
            if code != 0 {
                point_at_original(first, failed.offset_from(start), bad_wr);
                return code;
            }
            if wr.is_null() {
                return 0;
            }
        }
        refuse(qp, wr, 0, bad_wr)
    }
}

#[cold]
unsafe fn point_at_original(mut wr: *mut SendWr, index: isize, bad_wr: *mut *mut SendWr) {
    // SAFETY: the list has a request for each of the batch, and `bad_wr` is NULL or writable.
    unsafe {
        (0..index).for_each(|_| wr = (*wr).next);
        if let Some(bad_wr) = bad_wr.as_mut() {
            *bad_wr = wr;
        }
    }
}

#[cold]
unsafe fn refuse(
    qp: *mut ibv_qp,
    wr: *mut SendWr,
    comp_mask: u32,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    // SAFETY: the caller vouches for the request and for `bad_wr`.
    unsafe {
        let opcode = (*wr).exp_opcode;
        // Writing the log is a cancellation point, which posting must not be.
        cancel::disabled(|| {
            let _ = COMP_MASK.check(comp_mask).and(FLAGS.check((*wr).exp_send_flags));
            log!(Error, "ibv_exp_post_send({qp:p}, opcode {opcode:#x}) failed: {NOT_SERVED}");
        });
        point_at_original(wr, 0, bad_wr);
    }
    NOT_SERVED.errno.set();
    NOT_SERVED.errno.0
}
