//! Everything that the shim assumes of rdma-core beyond what its headers promise.
//!
//! Each fact ends with the releases in whose source it was checked. For a new release, check each
//! again, and add the release to its list.

use std::ffi::c_void;
use std::mem::{offset_of, transmute};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rdma_sys::{ibv_context, ibv_qp, ibv_srq, ibv_xrcd, verbs_context};

/// The function in a slot of a context's `verbs_context`, if there is one. Unsafe: the context
/// must be valid. rdma-sys's ports of the inline verbs never find that struct on a 64-bit system.
#[macro_export]
macro_rules! extended_op {
    ($context:expr, $slot:ident) => {
        $crate::private::covering($context, std::mem::offset_of!(rdma_sys::verbs_context, $slot))
            .and_then(|extended| (*extended).$slot)
    };
}

/// In the spare word: the registry knows this context. MLNX_OFED gave the bit no meaning either.
pub const IS_KNOWN: u64 = 1 << 61;
/// In the spare word: the context has MLNX_OFED's table of experimental verbs.
const HAS_EXP_TABLE: u64 = 1 << 62;
/// Once `sz` leads to that table, bits 32 to 47 of the spare word keep its true value.
const TRUE_SIZE_SHIFT: u32 = 32;

/// The `verbs_context`, and the spare word before its `sz`. rdma-core starts that word at 0, and
/// never reads it. Checked in 28, 44 and 65.
///
/// # Safety
/// `context` must be valid, and outlive the result.
pub unsafe fn parts<'a>(context: *mut ibv_context) -> Option<(*mut verbs_context, &'a AtomicU64)> {
    let extended =
        context.wrapping_byte_sub(offset_of!(verbs_context, context)).cast::<verbs_context>();
    // SAFETY: the context is valid, and all ones in `abi_compat` promise the two words before it.
    unsafe {
        ((*context).abi_compat as usize == usize::MAX)
            .then(|| (extended, AtomicU64::from_ptr(&raw mut (*extended)._ABI_placeholder3)))
    }
}

/// The `verbs_context`, if it reaches as far as `offset`. It grows at its start, so the running
/// libibverbs may have less of it than the headers had.
///
/// # Safety
/// `context` must be valid.
pub unsafe fn covering(context: *mut ibv_context, offset: usize) -> Option<*mut verbs_context> {
    // SAFETY: the caller vouches for the context, and `parts` has seen that `sz` is there.
    unsafe {
        let (extended, flags) = parts(context)?;
        let size = match (flags.load(Relaxed) >> TRUE_SIZE_SHIFT) as u16 {
            0 => (*extended).sz,
            true_size => true_size.into(),
        };
        (size >= size_of::<verbs_context>() - offset).then_some(extended)
    }
}

/// Makes MLNX_OFED's inline verbs find a table that ends at `table_end`, unless they find one
/// already.
///
/// They take it to end where the `verbs_context` starts, and reckon that place from `sz`. There is
/// no room there, so `sz` becomes the number that leads to the table, modulo 2^64. That is never
/// less than its true value, and rdma-core only tests that `sz` is large enough. Checked in 28, 44
/// and 65.
///
/// # Safety
/// `context` must be valid, and no other thread may know it yet.
pub unsafe fn lead_to_exp_table(context: *mut ibv_context, table_end: usize) {
    // SAFETY: the caller vouches for the context, and nobody else reads `sz` meanwhile.
    unsafe {
        if let Some((extended, flags)) = parts(context)
            && flags.load(Relaxed) & HAS_EXP_TABLE == 0
        {
            let true_size = u16::try_from((*extended).sz).unwrap_or(u16::MAX);
            flags.fetch_or(HAS_EXP_TABLE | u64::from(true_size) << TRUE_SIZE_SHIFT, Relaxed);
            (*extended).sz = (context.addr() + size_of::<ibv_context>()).wrapping_sub(table_end);
        }
    }
}

type Untyped = unsafe extern "C" fn() -> *mut c_void;
pub type EventHook = unsafe extern "C" fn(*mut ibv_context, *mut c_void);

/// The function through which the provider sees each async event. `ibv_get_async_event` reads a
/// record, decodes it and calls this, and does nothing else. Checked in 28, 44 and 65.
///
/// # Safety
/// `context` must be valid.
pub unsafe fn event_hook(context: *mut ibv_context) -> Option<EventHook> {
    // SAFETY: the slot has this function, though the header hides its type.
    unsafe { transmute::<Option<Untyped>, _>((*context).ops._compat_async_event) }
}

/// The slot of `ibv_query_port` that OFED's inline code calls. libibverbs dispatches through a
/// table of its own, so only programs use it. Checked in 28, 44 and 65.
pub const OLD_QUERY_PORT_SLOT: usize = offset_of!(verbs_context, context.ops._compat_query_port);

/// The kernel's handle for a domain. Every provider's domain is a `struct verbs_xrcd`, which has
/// the handle at offset 12. Checked in 28, 44 and 65.
///
/// # Safety
/// The domain must be open.
pub unsafe fn domain_handle(xrcd: *mut ibv_xrcd) -> u32 {
    // SAFETY: the caller vouches for the domain.
    unsafe { xrcd.byte_add(12).cast::<u32>().read() }
}

/// A provider's XRC QP is a `struct verbs_qp`, which goes on after its `ibv_qp`. So the word here
/// can be read in any of them, and it never holds an address in the shim. Checked in 28, 44 and 65.
pub const WORD_AFTER_QP: usize = size_of::<ibv_qp>();

/// mlx5 takes a QP for part of its `struct mlx5_qp`, which starts no more than so many words
/// before the `ibv_qp`, and ends no more than so many after it. In a handle from `ibv_open_qp` all
/// of that is zero. Checked in 28, 44 and 65.
pub const MLX5_QP_WORDS: (usize, usize) = (8, 192);

/// `ibv_qp_to_qp_ex` looks for a flag after the `ibv_qp_ex` in a `struct verbs_qp`, within so many
/// words of its start. Checked in 28, 44 and 65.
pub const VERBS_QP_WORDS: usize = 64;

/// Posting reads the word at these offsets of any QP and SRQ, before it knows whether that is a
/// wrapper. In a provider's object they lie in a mutex, in parts that glibc never writes for the
/// default kind, which is the kind that libibverbs makes. Checked in 28, 44 and 65.
pub const CONSTANT_WORDS: (usize, usize) =
    (offset_of!(ibv_qp, mutex) + 16, offset_of!(ibv_srq, mutex) + 24);

/// Waits until libibverbs has counted so many acks for a QP. `ibv_ack_async_event` counts them in
/// the `ibv_qp` itself, under its mutex, and asks no provider. Checked in 28, 44 and 65.
///
/// # Safety
/// `qp` must be valid.
pub unsafe fn wait_for_acks(qp: *mut ibv_qp, count: u32) {
    // SAFETY: the caller vouches for the QP.
    unsafe {
        libc::pthread_mutex_lock(&raw mut (*qp).mutex);
        while (&raw const (*qp).events_completed).read_volatile() != count {
            libc::pthread_cond_wait(&raw mut (*qp).cond, &raw mut (*qp).mutex);
        }
        libc::pthread_mutex_unlock(&raw mut (*qp).mutex);
    }
}

/// Where an `ibv_qp_ex` and an `ibv_cq_ex` have a `comp_mask`, which no provider reads or writes.
/// Every provider's QP and CQ goes on at least that far. Checked in 28, 44 and 64.
pub const SPARE_IN_QP: usize = offset_of!(rdma_sys::ibv_qp_ex, comp_mask);
pub const SPARE_IN_CQ: usize = offset_of!(rdma_sys::ibv_cq_ex, comp_mask);

/// The fields of `struct mlx5_qp` from `fm_cache` to `sq.max_gs`. Checked in every release from 36
/// to 64.
///
/// When the queue is full, `ibv_wr_*` and `mlx5dv_wr_raw_wqe` note the error and then write their
/// request over the previous one, which the adapter may not have read yet, or follow NULL. So the
/// shim has to know beforehand that there is room, and no verb tells it.
#[repr(C)]
pub struct Mlx5SendState {
    /// The fence that the next request needs, after one that bound or invalidated a key. The
    /// provider does not add it to a raw request, nor `signal`.
    pub fence: u8,
    pub signal: u8,
    buffers: [usize; 3],
    lock: [u32; 3],
    blocks: u32,
    pub max_requests: u32,
    pub posted: u32,
    /// Polling advances it, under another lock.
    pub completed: u32,
    next_block: u32,
    pub max_buffers: u32,
}

impl Mlx5SendState {
    /// Its place differs between releases, and is within so many words of the `mlx5dv_qp_ex`.
    const REACH: usize = 64;

    /// Finds it in a QP that is new, by the values that it must then have.
    ///
    /// # Safety
    /// `own_part` must be the QP's `mlx5dv_qp_ex`.
    pub unsafe fn find(own_part: *mut c_void, cap: &rdma_sys::ibv_qp_cap) -> Option<*mut Self> {
        let mut places = (0..Self::REACH).map(|word| own_part.wrapping_byte_add(8 * word).cast());
        places.find(|place: &*mut Self| {
            // SAFETY: the search ends within the QP, and any bytes are valid in these fields.
            let state = unsafe { place.read() };
            (state.max_requests, state.max_buffers) == (cap.max_send_wr, cap.max_send_sge)
                && [state.posted, state.completed, state.next_block, state.fence.into()] == [0; 4]
                && state.blocks.is_power_of_two()
                && state.blocks > state.max_requests
                && !state.buffers.contains(&0)
        })
    }
}
