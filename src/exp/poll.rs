//! Polling. The provider's completions come to the stack in batches, and are copied out at the
//! caller's stride.

use std::ffi::c_int;
use std::mem::{MaybeUninit, offset_of};

use rdma_sys::{ibv_cq, ibv_wc};

use super::timestamps;
use crate::error::Errno;
use crate::os::cancel;
use crate::verbs::data_path;

/// `struct ibv_exp_wc` of MLNX_OFED 3.1.
#[repr(C)]
pub struct Wc {
    standard: ibv_wc,
    timestamp: u64,
    /// Three pointers. Each counts only with a flag that is never set here.
    unused: [u64; 3],
    exp_wc_flags: u64,
}

const _: () = assert!(offset_of!(Wc, exp_wc_flags) == 80 && size_of::<Wc>() == 88);

const BATCH: c_int = 64;

/// IBV_WC_GRH, IBV_WC_WITH_IMM and IBV_WC_WITH_INV. MLNX_OFED had no others in the lower half.
const STANDARD_FLAGS: u32 = 0b1011;

const WITH_TIMESTAMP: u64 = 1 << 38;

/// Returns how many completions it has written, or a negative number.
#[inline(always)]
pub unsafe fn cq(cq: *mut ibv_cq, wanted: c_int, wc: *mut Wc, stride: u32) -> c_int {
    if cq.is_null() || (stride as usize) < size_of::<Wc>() || timestamps::any_cq_existed() {
        return with_a_closer_look(cq, wanted, wc, stride);
    }
    plain(cq, wanted, wc, stride)
}

#[cold]
#[inline(never)]
unsafe fn with_a_closer_look(cq: *mut ibv_cq, wanted: c_int, wc: *mut Wc, stride: u32) -> c_int {
    let size = size_of::<Wc>().min(stride as usize);
    if cq.is_null() || size < size_of::<ibv_wc>() {
        return refuse(cq, stride);
    }
    // Like MLNX_OFED, it leaves out the fields that a short completion lacks.
    let put = |index: usize, whole: *const Wc| {
        wc.cast::<u8>().add(index * stride as usize).copy_from_nonoverlapping(whole.cast(), size);
    };
    if timestamps::are_in(cq) {
        return timestamps::poll(cq, wanted, |index, standard, time| {
            let exp_wc_flags =
                u64::from(standard.wc_flags & STANDARD_FLAGS) | time.map_or(0, |_| WITH_TIMESTAMP);
            let timestamp = time.unwrap_or(0);
            put(index, &Wc { standard, timestamp, unused: [0; 3], exp_wc_flags });
        });
    }
    if size == size_of::<Wc>() {
        return plain(cq, wanted, wc, stride);
    }
    let mut whole = MaybeUninit::<Wc>::uninit();
    for index in 0..wanted {
        match one(cq, whole.as_mut_ptr()) {
            1 => put(index as usize, whole.as_ptr()),
            result => return if index == 0 { result } else { index },
        }
    }
    wanted.max(0)
}

#[inline(always)]
unsafe fn plain(cq: *mut ibv_cq, wanted: c_int, wc: *mut Wc, stride: u32) -> c_int {
    match wanted {
        1 => one(cq, wc),
        ..=BATCH => one_batch(cq, wanted, wc, stride),
        _ => many(cq, wanted, wc, stride),
    }
}

/// Fills in the fields after the standard ones.
#[inline(always)]
unsafe fn extend(wc: *mut Wc) {
    ((*wc).timestamp, (*wc).unused) = (0, [0; 3]);
    (*wc).exp_wc_flags = ((*wc).standard.wc_flags & STANDARD_FLAGS).into();
}

/// For a single completion the stride does not matter, so the provider writes it in place.
#[inline(always)]
unsafe fn one(cq: *mut ibv_cq, wc: *mut Wc) -> c_int {
    let found = data_path::poll_cq(cq, 1, wc.cast());
    if found > 0 {
        extend(wc);
    }
    found
}

#[inline(always)]
unsafe fn one_batch(cq: *mut ibv_cq, wanted: c_int, wc: *mut Wc, stride: u32) -> c_int {
    let mut batch = MaybeUninit::<[ibv_wc; BATCH as usize]>::uninit();
    let start = batch.as_mut_ptr().cast::<ibv_wc>();
    // SAFETY: the provider fills in as many completions as it says, which are no more than the
    // batch and the caller have room for.
    unsafe {
        let found = data_path::poll_cq(cq, wanted, start);
        if found > 0 { copy_out(start, found, wc, stride) } else { found }
    }
}

/// Returns `count`. Most polls find nothing, and should not save the registers that this needs.
///
/// # Safety
/// Both sides must have `count` completions.
#[inline(never)]
unsafe fn copy_out(from: *const ibv_wc, count: c_int, mut wc: *mut Wc, stride: u32) -> c_int {
    for index in 0..count as usize {
        wc.cast::<ibv_wc>().copy_from_nonoverlapping(from.add(index), 1);
        extend(wc);
        wc = wc.wrapping_byte_add(stride as usize);
    }
    count
}

#[inline(never)]
unsafe fn many(cq: *mut ibv_cq, wanted: c_int, wc: *mut Wc, stride: u32) -> c_int {
    let mut total = 0;
    loop {
        let rest = wc.wrapping_byte_add(total as usize * stride as usize);
        // SAFETY: the caller has room for `wanted - total` completions from there on.
        let found = unsafe { one_batch(cq, BATCH.min(wanted - total), rest, stride) };
        if found < 0 {
            // Completions that were taken from the CQ must not be lost to a later error.
            return if total == 0 { found } else { total };
        }
        total += found;
        if found < BATCH || total == wanted {
            return total;
        }
    }
}

#[cold]
fn refuse(cq: *mut ibv_cq, stride: u32) -> c_int {
    // Writing the log is a cancellation point, which polling must not be.
    cancel::disabled(|| {
        log!(Error, "ibv_exp_poll_cq({cq:p}, wc_size {stride}) failed: it needs a CQ and 48 bytes");
    });
    Errno(libc::EINVAL).set();
    -libc::EINVAL
}
