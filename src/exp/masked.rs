//! Builds a masked atomic in the format of mlx5 adapters, and adds it to a send queue.
//!
//! A request is a row of 16-byte segments, all big-endian: control, on XRC the target's SRQ, the
//! remote address, the operands, and the reply's buffer. The reply comes straight from the adapter,
//! so its byte order is what it was under MLNX_OFED.

use std::mem::MaybeUninit;

use super::bits::NOT_SERVED;
use super::request::{EXT_ATOMIC_INLINE, MASKED_SWAP, SendWr, WITH_CALC};
use crate::error::{Error, Result};
use crate::verbs::send_queue::{SendQueue, reply_buffer};

/// Each size in bytes that is served is a bit here.
pub const SIZES: u64 = 4 | 8 | 16 | 32;

const ADAPTERS_SWAP: u64 = 0x14;
const ADAPTERS_ADD: u64 = 0x15;
/// In the opcode's modifier, beside the logarithm of the size in units of 4 bytes.
const EXTENDED: u64 = 8;

const FENCE: u8 = 0x80;
const COMPLETE: u8 = 0x08;
const SOLICIT: u8 = 0x02;
/// For each mix of IBV_SEND_FENCE, IBV_SEND_SIGNALED and IBV_SEND_SOLICITED.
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

/// A compare-and-swap of 32 bytes on XRC.
const LONGEST: usize = 12;
type Segment = [u64; 2];

/// # Safety
/// The queue must be started and have room, and the request must be a valid masked atomic.
#[inline(always)]
pub unsafe fn add(queue: SendQueue, wr: *const SendWr) -> Result<()> {
    // SAFETY: the caller vouches for both.
    unsafe {
        match (*wr).exp_send_flags & (EXT_ATOMIC_INLINE | WITH_CALC) {
            EXT_ATOMIC_INLINE => {}
            0 => return Err(Error::invalid("it needs IBV_EXP_SEND_EXT_ATOMIC_INLINE")),
            _ => return Err(NOT_SERVED),
        }
        let mut request = MaybeUninit::<[Segment; LONGEST]>::uninit();
        let start = request.as_mut_ptr().cast::<u64>();
        match (*wr).masked.log_size {
            3 => build::<8>(queue, wr, start),
            2 => build::<4>(queue, wr, start),
            4 => build::<16>(queue, wr, start),
            5 => build::<32>(queue, wr, start),
            _ => Err(Error::invalid("a masked atomic has 4, 8, 16 or 32 bytes")),
        }?;
        queue.add_raw((*wr).wr_id, start);
    }
    Ok(())
}

#[inline(always)]
#[allow(unsafe_op_in_unsafe_fn, reason = "`add` has the contract, and room for the longest")]
unsafe fn build<const SIZE: usize>(
    queue: SendQueue,
    wr: *const SendWr,
    start: *mut u64,
) -> Result<()> {
    if SIZE > queue.atomic_size().into() {
        return Err(Error::invalid("it is larger than the QP's max_atomic_arg"));
    }
    let mut end = start.add(2);
    let mut push = |word: u64| {
        end.write(word.to_be());
        end = end.add(1);
    };
    let halves = |first: u32, second: u32| u64::from(first) << 32 | u64::from(second);

    if queue.is_xrc() {
        push(halves((*wr).remote_srq, 0));
        push(0);
    }
    push((*wr).masked.remote_addr);
    push(halves((*wr).masked.rkey, 0));

    let operand = |index: usize| (&raw const (*wr).masked.operands).cast::<u64>().add(index).read();
    let mut push_pair = |first: u64, second: u64| match SIZE {
        4 => push(halves(first as u32, second as u32)),
        8 => [first, second].into_iter().for_each(&mut push),
        _ => [first, second].into_iter().for_each(|address| {
            (0..SIZE / 8).for_each(|word| push((address as *const u64).add(word).read_unaligned()));
        }),
    };
    let opcode = if (*wr).exp_opcode == MASKED_SWAP {
        // The values and then the masks, each with that of the swap first.
        push_pair(operand(2), operand(1));
        push_pair(operand(3), operand(0));
        ADAPTERS_SWAP
    } else {
        push_pair(operand(0), operand(1));
        if SIZE == 4 {
            push(0);
        }
        ADAPTERS_ADD
    };
    if let Some(reply) = reply_buffer((*wr).sg_list, (*wr).num_sge as usize) {
        push(halves(SIZE as u32, reply.lkey));
        push(reply.addr);
    }

    let modifier = EXTENDED | u64::from(SIZE.ilog2() - 2);
    let segments = end.offset_from_unsigned(start) as u64 / 2;
    let asked = *CONTROL_BITS.get_unchecked((*wr).exp_send_flags as usize % CONTROL_BITS.len());
    let (fence, signal) = queue.fence_and_signal();
    // A fence that the program asks for includes the weaker one that the queue may need.
    let bits = signal | asked | if asked & FENCE == 0 { fence } else { 0 };
    // The provider fills in the request's place in the queue.
    start
        .write((modifier << 56 | opcode << 32 | u64::from(queue.number() << 8) | segments).to_be());
    start.add(1).write((u64::from(bits) << 32).to_be());
    Ok(())
}
