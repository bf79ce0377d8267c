//! Everything that the shim assumes of rdma-core beyond what its headers promise.
//!
//! Each fact ends with the releases in whose source it was checked. For a new release, check each
//! again, and add the release to its list.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::{offset_of, transmute};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use rdma_sys::{
    ibv_comp_channel, ibv_context, ibv_cq, ibv_cq_ex, ibv_qp, ibv_qp_ex, ibv_qp_init_attr, ibv_srq,
    ibv_xrcd, verbs_context,
};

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
/// In the spare word: old code has opened or used this context.
pub const HAS_OLD_USER: u64 = 1 << 60;
/// In the spare word: code for MLNX_OFED was loaded, or said to be, when it was opened.
pub const IS_NEAR_MLNX_OFED: u64 = 1 << 59;
/// In the spare word: the code that opened it imports verbs, and may be old.
pub const OPENER_IMPORTS_VERBS: u64 = 1 << 58;
/// In the spare word: the slots that take a QP or an SRQ are hooked.
pub const UNWRAPS: u64 = 1 << 57;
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
    // SAFETY: `parts` has seen that `sz` is there.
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
    // SAFETY: `parts` has seen that `sz` is there, and no other thread reads it yet.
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
    xrcd.byte_add(12).cast::<u32>().read()
}

/// A provider's XRC QP is a `struct verbs_qp`, which goes on after its `ibv_qp`. So the word here
/// can be read in any of them, and it never holds an address in the shim. Checked in 28, 44 and 65.
pub const WORD_AFTER_QP: usize = size_of::<ibv_qp>();

/// mlx5 takes a QP for part of its `struct mlx5_qp`, which starts no more than so many words
/// before the `ibv_qp`, and ends no more than so many after it. In a handle from `ibv_open_qp` all
/// of that is zero. The other providers, and `ibv_qp_to_qp_ex`, stay within the same bounds.
/// Checked in 28, 44 and 65.
pub const MLX5_QP_WORDS: (usize, usize) = (8, 192);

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
    libc::pthread_mutex_lock(&raw mut (*qp).mutex);
    while (&raw const (*qp).events_completed).read_volatile() != count {
        libc::pthread_cond_wait(&raw mut (*qp).cond, &raw mut (*qp).mutex);
    }
    libc::pthread_mutex_unlock(&raw mut (*qp).mutex);
}

/// Where an `ibv_qp_ex` has a `comp_mask`, which no provider reads or writes. Every provider's QP
/// goes on at least that far. Checked in 28, 44 and 64.
pub const SPARE_IN_QP: usize = offset_of!(ibv_qp_ex, comp_mask);

/// What the upper half of that word can be set to, to tell one QP from all others. Another provider
/// has a pointer in that place, and no pointer has these upper bits. Checked in 28, 44 and 64.
pub const MARK_IN_QP: u32 = 0xfe0f_7e5d;

/// libmlx5 has no symbol for raw requests. This one came with the same release, 36.
pub const CAME_WITH_RAW_REQUESTS: &CStr = c"mlx5dv_qp_cancel_posted_send_wrs";

/// The opcode, IBV_WC_DRIVER2, with which libmlx5 completes a raw request. 36 to 38 also give it to
/// a standard request that has an earlier raw one's place in the queue.
pub const RAW_REQUEST: u32 = 136;

unsafe extern "C" {
    /// libibverbs exports it, and no longer has a header for it. Checked in 28, 44 and 65.
    pub fn ibv_read_sysfs_file(
        folder: *const c_char,
        file: *const c_char,
        text: *mut u8,
        size: usize,
    ) -> c_int;
}

/// Creates a CQ for MLNX_OFED's inline code, which holds the context's mutex, and afterwards counts
/// the CQ as a user of its channel. libibverbs takes that mutex to do the same. Checked in 28, 44 and 65.
///
/// # Safety
/// The context must be valid, the channel NULL or valid, and this thread must hold the mutex.
pub unsafe fn create_cq_for_inline_code<Cq, Error>(
    context: *mut ibv_context,
    channel: *mut ibv_comp_channel,
    create: impl FnOnce() -> Result<Cq, Error>,
) -> Result<Cq, Error> {
    if channel.is_null() {
        return create();
    }
    // SAFETY: the count is changed under the mutex, as libibverbs changes it.
    unsafe {
        libc::pthread_mutex_unlock(&raw mut (*context).mutex);
        let cq = create();
        libc::pthread_mutex_lock(&raw mut (*context).mutex);
        cq.inspect(|_| (*channel).refcnt -= 1)
    }
}

/// mlx4 leaves uninitialized the readers that a CQ was not asked to have, and cannot have these two
/// beside timestamps. Checked in 28, 44 and 64.
///
/// # Safety
/// The CQ must be new, and created without them.
pub unsafe fn clear_path_readers(cq: *mut ibv_cq_ex) {
    ((*cq).read_slid, (*cq).read_sl) = (None, None);
}

/// A receive's `pkey_index`, which has no reader. mlx5 and mlx4 take it from the word that
/// `read_imm_data` gives, of which mlx4 uses 7 bits. Checked in 28, 44 and 64.
///
/// # Safety
/// The CQ must be valid, and on mlx4 have been given to [`clear_path_readers`].
pub unsafe fn pkey_index(cq: *const ibv_cq_ex, word: u32, is_invalidated_key: bool) -> u16 {
    let number = if is_invalidated_key { word } else { u32::from_be(word) };
    number as u16 & if (*cq).read_slid.is_some() { u16::MAX } else { 0x7f }
}

/// A word that is 0 in every new CQ of every provider, and that nothing else uses. It lies in the
/// CQ's mutex, where glibc links robust mutexes, and libibverbs makes one of the default kind.
/// Checked in 28, 44 and 64.
///
/// # Safety
/// The CQ must be valid, and outlive the result.
#[inline(always)]
pub unsafe fn spare_in_cq<'a>(cq: *mut ibv_cq) -> &'a AtomicU32 {
    // SAFETY: a mutex has at least 40 bytes.
    unsafe { AtomicU32::from_ptr(cq.byte_add(offset_of!(ibv_cq, mutex) + 24).cast()) }
}

/// Gives an ordinary CQ of mlx5 the functions that every extended one has. Both kinds are one
/// struct, which starts as zeros, and those functions do not ask which kind it is. Checked in 36,
/// 44 and 64.
///
/// # Safety
/// Both must be CQs of one context of mlx5, and the lender an extended one with no flags.
pub unsafe fn lend_polling(lender: *const ibv_cq_ex, cq: *mut ibv_cq_ex) {
    // SAFETY: nothing reads these fields of an ordinary CQ.
    unsafe {
        ((*cq).next_poll, (*cq).end_poll) = ((*lender).next_poll, (*lender).end_poll);
        ((*cq).read_opcode, (*cq).read_wc_flags) = ((*lender).read_opcode, (*lender).read_wc_flags);
        ((*cq).read_vendor_err, (*cq).start_poll) =
            ((*lender).read_vendor_err, (*lender).start_poll);
    }
}

/// Where `struct mlx5_cqe64` has its `byte_cnt`.
pub const BYTE_COUNT_IN_CQE: usize = 44;

/// The offset at which `struct mlx5_cq` points to the adapter's completion that a poll stands at.
///
/// `read_byte_len` does nothing but follow that pointer. So it is given a struct in which each word
/// points to another completion, and its answer tells which word it has read. Checked in 36, 44 and 64.
///
/// # Safety
/// `cq` must be an extended CQ of mlx5.
pub unsafe fn find_current_completion(cq: *const ibv_cq_ex) -> Option<usize> {
    const WORDS: usize = 256;
    const FIRST_COUNT: usize = 0x4f46_0000;

    // The completions overlap, each 8 bytes after the one before.
    let counts: [u64; WORDS + 8] = std::array::from_fn(|word| {
        let count = (FIRST_COUNT + word - BYTE_COUNT_IN_CQE / 8) as u64;
        (count << 32 | count).to_be()
    });
    let mut decoy: [_; WORDS] = std::array::from_fn(|word| counts.as_ptr().wrapping_add(word));
    // SAFETY: any word of the decoy leads to 64 bytes that can be read.
    let count = unsafe { (*cq).read_byte_len?(decoy.as_mut_ptr().cast()) };
    let offset = 8 * (count as usize).checked_sub(FIRST_COUNT)?;
    (size_of::<ibv_cq_ex>()..8 * WORDS).contains(&offset).then_some(offset)
}

/// The memory of a send queue, as `struct mlx5dv_qp` has it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Ring {
    pub start: usize,
    pub blocks: u32,
    pub block_size: u32,
}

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
    start: usize,
    /// For each block, the `wr_id` of the request that starts there, and how many came before it.
    ids: *const u64,
    ordinals: *const u32,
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

    /// Whether each field has the value that it must have in a QP that was just made like this.
    pub fn is_of_new_qp(&self, init: &ibv_qp_init_attr, ring: Ring) -> bool {
        const COMPLETE: u8 = 0x08;
        (self.max_requests, self.max_buffers) == (init.cap.max_send_wr, init.cap.max_send_sge)
            && (self.start, self.blocks, ring.block_size) == (ring.start, ring.blocks, 64)
            && self.signal == if init.sq_sig_all != 0 { COMPLETE } else { 0 }
            && [self.posted, self.completed, self.next_block, self.fence.into()] == [0; 4]
            && !self.ids.is_null()
            && !self.ordinals.is_null()
    }

    /// Its offset in a QP, if this libmlx5 has it.
    ///
    /// # Safety
    /// The QP must be new, take raw requests, have room for four, and never be used. `own_part`
    /// must be its `mlx5dv_qp_ex`.
    pub unsafe fn find<OwnPart>(
        qp: *mut ibv_qp_ex,
        own_part: *mut OwnPart,
        init: &ibv_qp_init_attr,
        ring: Ring,
    ) -> Option<usize> {
        let mut places =
            (0..Self::REACH).map(|word| own_part.wrapping_byte_add(8 * word).cast::<Self>());
        // SAFETY: the search ends within the QP, and any bytes are valid in these fields.
        unsafe {
            let state = places.find(|place| place.read().is_of_new_qp(init, ring))?;
            Self::rehearse(state, qp)?.then(|| state.addr() - qp.addr())
        }
    }

    /// Tells apart the fields that start at 0, by adding two requests and taking them back.
    unsafe fn rehearse(state: *mut Self, qp: *mut ibv_qp_ex) -> Option<bool> {
        const SMALL_FENCE: u8 = 0x20;
        // SAFETY: the adapter sees neither request, and the arrays have an entry for each block.
        unsafe {
            let (start, invalidate, abort) =
                ((*qp).wr_start?, (*qp).wr_local_inv?, (*qp).wr_abort?);
            start(qp);
            invalidate(qp, 0);
            let (fence, second) = ((*state).fence, (*state).next_block);
            (*state).posted = 1;
            invalidate(qp, 0);
            let is_right = fence == SMALL_FENCE
                && (1..(*state).blocks).contains(&second)
                && (*state).ordinals.add(second as usize).read() == 2
                && (*state).completed == 0;
            (*state).posted = 0;
            abort(qp);
            Some(is_right)
        }
    }
}
