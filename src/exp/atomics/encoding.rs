//! Builds a masked atomic in the format of mlx5 adapters, and adds it to a send queue.
//!
//! A request is a row of 16-byte segments, all big-endian: control, on XRC the target's SRQ, the
//! remote address, the operands, and the reply's buffer. The reply comes straight from the adapter,
//! so its byte order is what it was under MLNX_OFED.

use std::mem::MaybeUninit;

use rdma_sys::ibv_sge;

use super::send_queue::{SendQueue, reply_buffer};
use crate::error::{Error, Result};
use crate::exp::bits::NOT_SERVED;
use crate::exp::request::{EXT_ATOMIC_INLINE, MASKED_SWAP, Masked, SendWr, WITH_CALC};

/// Each size in bytes that is served is a bit here.
pub const SIZES: u64 = 4 | 8 | 16 | 32;

const ADAPTERS_SWAP: u32 = 0x14;
const ADAPTERS_ADD: u32 = 0x15;
/// In the opcode's modifier, beside the logarithm of the size in units of 4 bytes.
const EXTENDED: u32 = 8;

const FENCE: u8 = 0x80;
const COMPLETE: u8 = 0x08;
const SOLICIT: u8 = 0x02;
/// The control segment's bits for each mix of IBV_SEND_FENCE, IBV_SEND_SIGNALED and IBV_SEND_SOLICITED.
static CONTROL_BITS: [u8; 8] = [
    0,
    FENCE,
    COMPLETE,
    COMPLETE | FENCE,
    SOLICIT,
    SOLICIT | FENCE,
    SOLICIT | COMPLETE,
    SOLICIT | COMPLETE | FENCE,
];

/// A compare-and-swap of 32 bytes on XRC has 12 segments of 4 words.
#[repr(C, align(16))]
struct Request(MaybeUninit<[u32; 12 * 4]>);

/// What a request has besides `ext_op`.
struct Envelope<'a> {
    qp_number: u32,
    remote_srq: Option<u32>,
    is_swap: bool,
    control_bits: u8,
    reply: Option<&'a ibv_sge>,
}

/// # Safety
/// The queue must be started and have room, and the request must be a valid masked atomic.
#[inline(always)]
pub unsafe fn add(queue: SendQueue, wr: *const SendWr) -> Result<()> {
    let (flags, masked) = ((*wr).exp_send_flags, &raw const (*wr).masked);
    if flags & (WITH_CALC | EXT_ATOMIC_INLINE) != EXT_ATOMIC_INLINE {
        let unmarked = Error::invalid("it needs IBV_EXP_SEND_EXT_ATOMIC_INLINE");
        return Err(if flags & WITH_CALC != 0 { NOT_SERVED } else { unmarked });
    }
    let log_size = (*masked).log_size;
    if log_size >= u8::BITS || u32::from(queue.sizes()) >> log_size & 1 == 0 {
        return Err(Error::invalid(
            "its size must be 4, 8, 16 or 32, within max_atomic_arg, and one that the adapter has",
        ));
    }
    let asked = *CONTROL_BITS.get_unchecked(flags as usize % CONTROL_BITS.len());
    // The program's own fence is the stronger one.
    let fence = if asked & FENCE == 0 { queue.fence() } else { 0 };
    let envelope = Envelope {
        qp_number: queue.number(),
        remote_srq: queue.is_xrc().then(|| (*wr).remote_srq),
        is_swap: (*wr).exp_opcode == MASKED_SWAP,
        control_bits: asked | fence | queue.signal(),
        reply: reply_buffer((*wr).sg_list, (*wr).num_sge as usize),
    };
    let mut request = Request(MaybeUninit::uninit());
    match log_size {
        2 => request.fill::<4>(masked, envelope),
        3 => request.fill::<8>(masked, envelope),
        4 => request.fill::<16>(masked, envelope),
        _ => request.fill::<32>(masked, envelope),
    }
    queue.add_raw((*wr).wr_id, request.0.as_ptr().cast());
    Ok(())
}

impl Request {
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
        control.double_word(u64::from(envelope.control_bits) << 32);
    }
}

/// Appends big-endian numbers. There must be room, and a double word must be aligned.
struct Writer(*mut u32);

impl Writer {
    #[inline(always)]
    unsafe fn words<const N: usize>(&mut self, words: [u32; N]) {
        for word in words {
            self.0.write(word.to_be());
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
