//! Builds a masked atomic in the format of mlx5 adapters, and adds it to a send queue.
//!
//! A request is a row of 16-byte segments, all big-endian: control, on XRC the target's SRQ, the
//! remote address, the operands, and the reply's buffer. The reply comes straight from the adapter,
//! so its byte order is what it was under MLNX_OFED.

use std::mem::MaybeUninit;

use rdma_sys::ibv_sge;

use super::bits::NOT_SERVED;
use super::request::{EXT_ATOMIC_INLINE, MASKED_SWAP, Masked, SendWr, WITH_CALC};
use crate::error::{Error, Result};
use crate::verbs::send_queue::{SendQueue, reply_buffer};

/// Each size in bytes that is served is a bit here.
pub const SIZES: u64 = 4 | 8 | 16 | 32;

const ADAPTERS_SWAP: u32 = 0x14;
const ADAPTERS_ADD: u32 = 0x15;
/// In the opcode's modifier, beside the logarithm of the size in units of 4 bytes.
const EXTENDED: u32 = 8;

const FENCE: u8 = 0x80;
/// The weaker fence, after a request that has bound or invalidated a key.
const INITIATOR_FENCE: u8 = 0x20;
const COMPLETE: u8 = 0x08;
const SOLICIT: u8 = 0x02;
/// The second half of the control segment, for each mix of IBV_SEND_FENCE, IBV_SEND_SIGNALED and
/// IBV_SEND_SOLICITED.
static CONTROL_BITS: [u64; 8] = [
    second_half(0),
    second_half(FENCE),
    second_half(COMPLETE),
    second_half(COMPLETE | FENCE),
    second_half(SOLICIT),
    second_half(SOLICIT | FENCE),
    second_half(SOLICIT | COMPLETE),
    second_half(SOLICIT | COMPLETE | FENCE),
];

const fn second_half(bits: u8) -> u64 {
    u64::from_ne_bytes([0, 0, 0, bits, 0, 0, 0, 0])
}

/// A compare-and-swap of 32 bytes on XRC has 12 segments of 4 words.
#[repr(C, align(16))]
pub struct Request(MaybeUninit<[u32; 12 * 4]>);

/// The byte of the control segment that asks for a fence, a completion and an event.
const CONTROL_BITS_AT: usize = 11;

/// What a request has besides `ext_op`.
struct Envelope<'a> {
    qp_number: u32,
    remote_srq: Option<u32>,
    is_swap: bool,
    control_bits: u64,
    reply: Option<&'a ibv_sge>,
}

/// # Safety
/// The queue must be started and have room, and the request must be a valid masked atomic.
#[inline(always)]
pub unsafe fn add(queue: SendQueue, wr: *const SendWr) -> Result<()> {
    // SAFETY: the caller vouches for both.
    unsafe {
        let (flags, masked) = ((*wr).exp_send_flags, &raw const (*wr).masked);
        if flags & WITH_CALC != 0 {
            return Err(NOT_SERVED);
        }
        if flags & EXT_ATOMIC_INLINE == 0 {
            return Err(Error::invalid("it needs IBV_EXP_SEND_EXT_ATOMIC_INLINE"));
        }
        let size = 1u64.checked_shl((*masked).log_size).unwrap_or(0);
        if size & SIZES == 0 || size > queue.atomic_size().into() {
            return Err(Error::invalid(
                "its size must be 4, 8, 16 or 32, and within max_atomic_arg",
            ));
        }
        let asked = *CONTROL_BITS.get_unchecked(flags as usize % CONTROL_BITS.len());
        let envelope = Envelope {
            qp_number: queue.number(),
            remote_srq: queue.is_xrc().then(|| (*wr).remote_srq),
            is_swap: (*wr).exp_opcode == MASKED_SWAP,
            control_bits: asked | second_half(queue.signal()),
            reply: reply_buffer((*wr).sg_list, (*wr).num_sge as usize),
        };
        let mut request = Request::new();
        match size {
            4 => request.fill::<4>(masked, envelope),
            8 => request.fill::<8>(masked, envelope),
            16 => request.fill::<16>(masked, envelope),
            _ => request.fill::<32>(masked, envelope),
        }
        request.add_fence(queue);
        queue.add_raw((*wr).wr_id, request.as_ptr());
    }
    Ok(())
}

#[allow(
    unsafe_op_in_unsafe_fn,
    reason = "the caller vouches for the request, and the longest fits"
)]
impl Request {
    pub fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    pub fn as_ptr(&self) -> *const u32 {
        self.0.as_ptr().cast()
    }

    /// Fills it in, and returns true, if `wr` is alone and has no flag that it would ignore. That needs
    /// few checks, and can be built before the queue is started. The queue must be an everyday one that
    /// takes this size, and the request must have one buffer.
    #[inline(always)]
    pub unsafe fn fill_if_alone<const OPCODE: u32, const SIZE: usize>(
        &mut self,
        queue: SendQueue,
        wr: *const SendWr,
    ) -> bool {
        let flags = (*wr).exp_send_flags.wrapping_sub(EXT_ATOMIC_INLINE);
        let is_alone = (*wr).next.is_null()
            && flags < CONTROL_BITS.len() as u64
            && (*(*wr).sg_list).length != 0;
        if is_alone {
            let envelope = Envelope {
                qp_number: queue.number(),
                remote_srq: None,
                is_swap: OPCODE == MASKED_SWAP,
                control_bits: *CONTROL_BITS.get_unchecked(flags as usize),
                reply: Some(&*(*wr).sg_list),
            };
            self.fill::<SIZE>(&raw const (*wr).masked, envelope);
        }
        is_alone
    }

    /// Asks for the fence that the queue may need, unless the program has asked for a stronger one.
    #[inline(always)]
    pub unsafe fn add_fence(&mut self, queue: SendQueue) {
        let bits = self.0.as_mut_ptr().cast::<u8>().add(CONTROL_BITS_AT);
        if queue.needs_fence() && bits.read_volatile() & FENCE == 0 {
            *bits |= INITIATOR_FENCE;
        }
    }

    #[inline(always)]
    unsafe fn fill<const SIZE: usize>(&mut self, masked: *const Masked, envelope: Envelope) {
        let start = self.0.as_mut_ptr().cast::<u32>();
        let mut body = Writer(start.add(4));
        if let Some(srq) = envelope.remote_srq {
            body.words([srq, 0, 0, 0]);
        }
        body.double_word((*masked).remote_addr);
        body.double_word(u64::from((*masked).rkey) << 32);
        let operands = (&raw const (*masked).operands).cast::<u64>();
        let opcode = if envelope.is_swap {
            // The values come before the masks, and each time the swap's before the compare's.
            body.operands::<SIZE>(*operands.add(2), *operands.add(1));
            body.operands::<SIZE>(*operands.add(3), *operands);
            ADAPTERS_SWAP
        } else {
            body.operands::<SIZE>(*operands, *operands.add(1));
            if SIZE == 4 {
                body.double_word(0);
            }
            ADAPTERS_ADD
        };
        if let Some(reply) = envelope.reply {
            body.words([SIZE as u32, reply.lkey]);
            body.double_word(reply.addr);
        }

        // The provider adds the request's place in the queue to the first word.
        let mut control = Writer(start);
        let modifier = EXTENDED | (SIZE.ilog2() - 2);
        let segments = body.0.offset_from_unsigned(start) as u32 / 4;
        control.words([modifier << 24 | opcode, envelope.qp_number << 8 | segments]);
        control.0.cast::<u64>().write(envelope.control_bits);
    }
}

/// Appends big-endian numbers. There must be room, and a double word must be aligned.
struct Writer(*mut u32);

#[allow(unsafe_op_in_unsafe_fn, reason = "the type's contract covers them")]
impl Writer {
    #[inline(always)]
    unsafe fn words<const N: usize>(&mut self, words: [u32; N]) {
        for word in words {
            // Otherwise the compiler joins two words before it stores them, which takes longer.
            self.0.write_volatile(word.to_be());
            self.0 = self.0.add(1);
        }
    }

    /// Above 8 bytes, each is the address of its words.
    #[inline(always)]
    unsafe fn operands<const SIZE: usize>(&mut self, first: u64, second: u64) {
        for operand in [first, second] {
            match SIZE {
                4 => self.words([operand as u32]),
                8 => self.double_word(operand),
                _ => (0..SIZE / 8).for_each(|word| {
                    self.double_word((operand as *const u64).add(word).read_unaligned());
                }),
            }
        }
    }

    #[inline(always)]
    unsafe fn double_word(&mut self, value: u64) {
        self.0.cast::<u64>().write(value.to_be());
        self.0 = self.0.add(2);
    }
}
