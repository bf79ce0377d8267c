//! The send queue of a QP that takes masked atomics. Requests go to it one by one, through the
//! functions behind `ibv_wr_*`, and share a doorbell.
//!
//! The QP stays the provider's own. What posting needs to know of it is in a word of the QP that
//! rdma-core does not use, so that nothing is looked up.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ofverbs_abi::private::{MARK_IN_QP, Mlx5SendState, SPARE_IN_QP};
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_SEND;
use rdma_sys::ibv_wr_opcode::*;
use rdma_sys::{ibv_data_buf, ibv_qp, ibv_qp_ex, ibv_send_wr, ibv_sge};

use crate::error::{Error, Result};
use crate::exp::mlx5::OwnPart;

const WORD: usize = size_of::<u64>();

#[repr(C)]
struct Mark {
    /// Where the `mlx5dv_qp_ex` and the queue's state are, in words from the QP.
    own_part: u8,
    state: u8,
    /// Each size in bytes of the masked atomics that the QP takes is a bit here.
    sizes: u8,
    /// In units of 4 bytes.
    max_inline: u8,
    marked: u32,
}

/// More than any mlx5 adapter's request has room for.
const MAX_BUFFERS: usize = 64;

pub const FULL: Error = Error::new(libc::ENOMEM, "the send queue is full");
pub const TOO_LARGE: Error =
    Error::new(libc::ENOMEM, "it has more buffers or inline data than the QP allows");

/// Its methods are unsafe because the QP must be valid, and because those that add a request or look at the
/// room must come between `start` and `complete`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SendQueue(*mut ibv_qp_ex, *mut Mlx5SendState);

/// Calls one of the `ibv_qp_ex`'s functions, all of which mlx5 fills in for these QPs.
macro_rules! call {
    ($queue:expr, $slot:ident $(, $argument:expr)*) => {
        (*$queue.0).$slot.unwrap_unchecked()($queue.0 $(, $argument)*)
    };
}

impl SendQueue {
    /// Makes [`Self::of`] know a QP that has just been made for raw requests.
    pub unsafe fn mark(
        qp: NonNull<ibv_qp>,
        own_part: *mut OwnPart,
        state: *mut Mlx5SendState,
        sizes: u8,
        max_inline: u32,
    ) -> Option<()> {
        let words_to = |address: usize| u8::try_from((address - qp.addr().get()) / WORD).ok();
        qp.byte_add(SPARE_IN_QP).cast().write(Mark {
            own_part: words_to(own_part.addr())?,
            state: words_to(state.addr())?,
            sizes,
            max_inline: u8::try_from(max_inline / 4).unwrap_or(u8::MAX),
            marked: MARK_IN_QP,
        });
        Some(())
    }

    /// `qp` may be any provider's QP, or a wrapper.
    #[inline(always)]
    pub unsafe fn of(qp: *mut ibv_qp) -> Option<Self> {
        let mark = qp.byte_add(SPARE_IN_QP).cast::<Mark>();
        let state = || qp.byte_add(WORD * usize::from((*mark).state)).cast();
        ((*mark).marked == MARK_IN_QP).then(|| Self(qp.cast(), state()))
    }

    #[inline(always)]
    unsafe fn marks(self) -> *const Mark {
        self.0.byte_add(SPARE_IN_QP).cast()
    }

    pub fn as_ptr(self) -> *mut ibv_qp {
        self.0.cast()
    }

    #[inline(always)]
    pub unsafe fn number(self) -> u32 {
        (*self.as_ptr()).qp_num
    }

    #[inline(always)]
    pub unsafe fn is_xrc(self) -> bool {
        (*self.as_ptr()).qp_type == IBV_QPT_XRC_SEND
    }

    #[inline(always)]
    pub unsafe fn sizes(self) -> u8 {
        (*self.marks()).sizes
    }

    /// The fence that the next request needs, if the previous one has bound or invalidated a key.
    #[inline(always)]
    pub unsafe fn fence(self) -> u8 {
        (*self.1).fence
    }

    /// The bit of a request's control segment that asks for a completion, if the QP signals everything.
    #[inline(always)]
    pub unsafe fn signal(self) -> u8 {
        (*self.1).signal
    }

    /// Takes the provider's lock.
    #[inline(always)]
    pub unsafe fn start(self) {
        call!(self, wr_start);
    }

    /// Whether one more request fits, after those `added` since the start.
    #[inline(always)]
    pub unsafe fn has_room(self, added: u32) -> bool {
        let state = self.1;
        // The provider writes it meanwhile. An old value only makes the queue seem fuller, and none
        // is older than a completion that this thread knows of.
        let completed = AtomicU32::from_ptr(&raw mut (*state).completed).load(Relaxed);
        (*state).posted.wrapping_sub(completed).wrapping_add(added) < (*state).max_requests
    }

    #[inline(always)]
    pub unsafe fn takes_buffers(self, count: c_int) -> bool {
        count as u32 <= (*self.1).max_buffers
    }

    /// Adds a request in the adapter's own format.
    #[inline(always)]
    pub unsafe fn add_raw(self, wr_id: u64, request: *const u32) {
        let own_part: *mut OwnPart =
            self.0.byte_add(WORD * usize::from((*self.marks()).own_part)).cast();
        (*self.0).wr_id = wr_id;
        ((*own_part).wr_raw_wqe)(own_part, request);
    }

    /// Adds a standard request, as `ibv_post_send` would with these flags. Its opcode must be at
    /// most IBV_WR_LOCAL_INV, or IBV_WR_SEND_WITH_INV. The provider would answer a fault by dropping
    /// the whole chain, so each is found here first.
    #[inline(always)]
    pub unsafe fn add(self, wr: *const ibv_send_wr, flags: u32) -> Result<()> {
        const INLINE: u32 = 1 << 3;

        let (list, count) = ((*wr).sg_list, (*wr).num_sge as usize);
        let is_inline = flags & INLINE != 0;
        if is_inline && self.exceeds_inline(list, count) {
            return Err(TOO_LARGE);
        }
        ((*self.0).wr_id, (*self.0).wr_flags) = ((*wr).wr_id, flags);
        let (rdma, atomic) = (&raw const (*wr).wr.rdma, &raw const (*wr).wr.atomic);
        let immediate = || (*wr).imm_data_invalidated_rkey_union.imm_data;
        match (*wr).opcode {
            IBV_WR_RDMA_WRITE => call!(self, wr_rdma_write, (*rdma).rkey, (*rdma).remote_addr),
            IBV_WR_RDMA_WRITE_WITH_IMM => {
                call!(self, wr_rdma_write_imm, (*rdma).rkey, (*rdma).remote_addr, immediate());
            }
            IBV_WR_SEND => call!(self, wr_send),
            IBV_WR_SEND_WITH_IMM => call!(self, wr_send_imm, immediate()),
            IBV_WR_RDMA_READ => call!(self, wr_rdma_read, (*rdma).rkey, (*rdma).remote_addr),
            opcode @ (IBV_WR_ATOMIC_CMP_AND_SWP | IBV_WR_ATOMIC_FETCH_AND_ADD) => {
                let rdma_sys::atomic_t { remote_addr, compare_add, swap, rkey } = *atomic;
                match opcode == IBV_WR_ATOMIC_CMP_AND_SWP {
                    true => call!(self, wr_atomic_cmp_swp, rkey, remote_addr, compare_add, swap),
                    false => call!(self, wr_atomic_fetch_add, rkey, remote_addr, compare_add),
                }
                self.set_target(wr);
                match reply_buffer(list, count) {
                    Some(reply) => call!(self, wr_set_sge, reply.lkey, reply.addr, 8),
                    None => call!(self, wr_set_sge, 0, 0, 0),
                }
                return Ok(());
            }
            IBV_WR_LOCAL_INV => {
                call!(self, wr_local_inv, immediate());
                return Ok(());
            }
            _ => call!(self, wr_send_inv, immediate()),
        }
        self.set_target(wr);
        match (count, is_inline) {
            (1, false) => call!(self, wr_set_sge, (*list).lkey, (*list).addr, (*list).length),
            (1, true) => call!(self, wr_set_inline_data, (*list).addr as _, (*list).length as _),
            (_, false) => call!(self, wr_set_sge_list, count, list),
            (_, true) => self.set_inline_list(list, count),
        }
        Ok(())
    }

    #[inline(always)]
    unsafe fn set_target(self, wr: *const ibv_send_wr) {
        if self.is_xrc() {
            call!(self, wr_set_xrc_srqn, (*wr).qp_type.xrc.remote_srqn);
        }
    }

    #[inline(always)]
    unsafe fn exceeds_inline(self, list: *const ibv_sge, count: usize) -> bool {
        let length: u64 = (0..count).map(|index| u64::from((*list.add(index)).length)).sum();
        count > MAX_BUFFERS || length > 4 * u64::from((*self.marks()).max_inline)
    }

    #[inline(never)]
    unsafe fn set_inline_list(self, list: *const ibv_sge, count: usize) {
        let mut buffers = [const { MaybeUninit::uninit() }; MAX_BUFFERS];
        for (index, buffer) in buffers.iter_mut().take(count).enumerate() {
            let sge = &*list.add(index);
            buffer.write(ibv_data_buf { addr: sge.addr as _, length: sge.length as _ });
        }
        call!(self, wr_set_inline_data_list, count, buffers.as_ptr().cast());
    }

    /// Rings the doorbell and drops the lock. If it returns an errno, nothing was posted.
    #[inline(always)]
    pub unsafe fn complete(self) -> c_int {
        call!(self, wr_complete)
    }
}

/// Where an atomic's reply goes: to the first buffer that is not empty, whatever its length.
///
/// # Safety
/// The list must have `count` buffers.
#[inline(always)]
pub unsafe fn reply_buffer<'a>(list: *const ibv_sge, count: usize) -> Option<&'a ibv_sge> {
    let mut buffers = (0..count).map(|index| &*list.add(index));
    buffers.next().and_then(|first| {
        if first.length != 0 { Some(first) } else { buffers.find(|sge| sge.length != 0) }
    })
}
