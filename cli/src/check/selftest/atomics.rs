//! Each size of both masked atomics, against their arithmetic.

use anyhow::{Context as _, Result};
use rdma_sys::ibv_atomic_cap::IBV_ATOMIC_NONE;

use super::feature::{Feature, bytes, value};
use super::subject::Subject;
use crate::verbs::exp_layout::{SendWr, Wc};
use crate::verbs::experimental::{self, LENGTH, Pair, Wanted};

const SIZES: [usize; 4] = [4, 8, 16, 32];
/// Where the target is in its buffer, so that a stray write on either side shows.
const OFFSET: usize = 32;
const FILLER: u8 = 0xa5;

/// A word for every eight bytes. With a size of 4, there is one word of 32 bits.
type Words = Vec<u64>;

struct Case {
    name: &'static str,
    old: Words,
    operation: Operation,
}

enum Operation {
    Swap {
        compare_mask: Words,
        compare: Words,
        swap: Words,
        swap_mask: Words,
    },
    /// A bit of `boundaries` is the highest of a field.
    Add {
        add: Words,
        boundaries: Words,
    },
}

pub fn test(subject: &Subject, feature: &mut Feature) -> Result<()> {
    let served = subject.attr.masked_sizes;
    if served == 0 {
        feature.lacks(why_not(subject)?);
        return Ok(());
    }
    for size in SIZES {
        if served & size as u64 == 0 {
            feature.lacks(format!("the adapter has none of {size} bytes"));
            continue;
        }
        // A request that fails ends its QP, so each size has its own.
        feature.attempt(|feature| {
            let mut pair = subject.pair(Wanted { masked_size: size, ..Wanted::default() })?;
            cases(size).iter().try_for_each(|case| run(case, size, &mut pair, feature))?;
            pair.finish()
        });
    }
    Ok(())
}

/// The shim tells a program only that they are missing.
fn why_not(subject: &Subject) -> Result<&'static str> {
    let context = subject.open()?;
    Ok(if context.provider() != "mlx5" {
        "they need an mlx5 adapter, ConnectX-4 or later"
    } else if subject.attr.standard.atomic_cap == IBV_ATOMIC_NONE {
        "the adapter reports no atomics at all"
    } else if !experimental::takes_raw_requests() {
        "they need rdma-core 36 or later"
    } else if experimental::firmware_has_masked_atomics(&context) == Some(false) {
        "the firmware has them turned off, which its setting for PCI atomics can do"
    } else {
        "ofverbs cannot use them with this libmlx5; OFV_LOG=debug shows the calls that it tried"
    })
}

fn cases(size: usize) -> Vec<Case> {
    let (count, bits) = (size.div_ceil(8), 8 * size.min(8));
    let (all, top) = (u64::MAX >> (64 - bits), 1 << (bits - 1));
    let same = |word: u64| vec![word & all; count];
    // No two words are alike, and none reads the same backwards, so any wrong order shows.
    let varied = |word: u64| -> Words {
        (0..count as u32).map(|index| word.rotate_left(12 * index) & all).collect()
    };
    let xor = |one: &Words, other: &Words| -> Words {
        one.iter().zip(other).map(|(one, other)| one ^ other).collect()
    };
    let (old, some_bits) = (varied(0x0123_4567_89ab_cdef), varied(0x0ff0_00ff_3c00_f00f));
    let flipped = |index: usize, bit: u64| {
        let mut words = old.clone();
        words[index] ^= bit;
        words
    };
    let swap = |name, compare_mask, compare, swap_mask| {
        let swap = varied(0xd1c2_b3a4_9586_7768);
        let operation = Operation::Swap { compare_mask, compare, swap, swap_mask };
        Case { name, old: old.clone(), operation }
    };
    let add = |name, old, add, boundaries| Case {
        name,
        old,
        operation: Operation::Add { add, boundaries },
    };
    let (other_bits, swap_mask) = (xor(&some_bits, &same(all)), varied(0xff00_0f0f_00ff_5a3c));
    vec![
        swap("all bits match", same(all), old.clone(), same(all)),
        swap("only the masked bits match", some_bits, xor(&old, &other_bits), swap_mask.clone()),
        swap("no bit is compared", same(0), xor(&old, &same(all)), swap_mask),
        swap("the first bit differs", same(all), flipped(0, 1), same(all)),
        swap("the last bit differs", same(all), flipped(count - 1, top), same(all)),
        // No carry leaves a word without a boundary there: adapters do not promise what then happens.
        add("a carry runs through a word", same(all >> 1), same(1), same(0)),
        add(
            "a carry stops at each byte",
            same(all),
            same(0x0807_0605_0403_0201),
            same(0x8080_8080_8080_8080),
        ),
        add(
            "uneven fields",
            old.clone(),
            varied(0xfedc_f0f7_7e5d_3c9b),
            varied(0x0010_0400_2001_0044).iter().map(|word| word | top).collect(),
        ),
        add("a carry stops at each word", same(all), varied(0x1122_3344_5566_7788), same(top)),
        add("each bit is a field", old.clone(), varied(0xf0e1_d2c3_b4a5_9687), same(all)),
    ]
}

impl Case {
    /// What the target has to become.
    fn outcome(&self, bits: usize) -> Words {
        let (old, indexes) = (&self.old, 0..self.old.len());
        match &self.operation {
            Operation::Swap { compare_mask, compare, swap, swap_mask } => {
                if indexes.clone().any(|at| (old[at] ^ compare[at]) & compare_mask[at] != 0) {
                    return old.clone();
                }
                indexes.map(|at| old[at] & !swap_mask[at] | swap[at] & swap_mask[at]).collect()
            }
            Operation::Add { add, boundaries } => {
                indexes.map(|at| add_fields(old[at], add[at], boundaries[at], bits)).collect()
            }
        }
    }
}

/// It goes bit by bit, so that it shares no trick with the simulator.
fn add_fields(one: u64, other: u64, boundaries: u64, bits: usize) -> u64 {
    let (mut result, mut carry) = (0, 0);
    for bit in 0..bits {
        let sum = (one >> bit & 1) + (other >> bit & 1) + carry;
        result |= (sum & 1) << bit;
        carry = if boundaries >> bit & 1 == 0 { sum >> 1 } else { 0 };
    }
    result
}

fn in_memory(words: &Words, size: usize, is_big_endian: bool) -> Vec<u8> {
    let one = |word: &u64| {
        let mut bytes = word.to_be_bytes()[8 - size.min(8)..].to_vec();
        if !is_big_endian && cfg!(target_endian = "little") {
            bytes.reverse();
        }
        bytes
    };
    words.iter().flat_map(one).collect()
}

fn run(case: &Case, size: usize, pair: &mut Pair, feature: &mut Feature) -> Result<()> {
    let (kind, opcode, completion, operands) = match &case.operation {
        Operation::Swap { compare_mask, compare, swap, swap_mask } => {
            let operands = [compare_mask, compare, swap, swap_mask].map(Words::clone).to_vec();
            ("compare-and-swap", SendWr::MASKED_SWAP, Wc::MASKED_SWAP, operands)
        }
        Operation::Add { add, boundaries } => {
            let operands = vec![add.clone(), boundaries.clone()];
            ("fetch-and-add", SendWr::MASKED_ADD, Wc::MASKED_ADD, operands)
        }
    };
    let (name, place) = (format!("{kind} of {size} bytes, {}", case.name), OFFSET..OFFSET + size);
    (pair.buffers.local, pair.buffers.remote) = ([FILLER; LENGTH], [FILLER; LENGTH]);
    pair.buffers.remote[place.clone()].copy_from_slice(&in_memory(&case.old, size, false));

    let wc = pair.masked(opcode, pair.remote(OFFSET), size, &operands).context(name.clone())?;
    let (local, remote) = (&pair.buffers.local, &pair.buffers.remote);
    let others = [&local[size..], &remote[..place.start], &remote[place.end..]].concat();
    let values = [
        bytes("target", &in_memory(&case.outcome(8 * size.min(8)), size, false), &remote[place]),
        // Only a reply of eight bytes comes in the host's byte order.
        bytes("reply", &in_memory(&case.old, size, size != 8), &local[..size]),
        value("opcode", completion, wc.standard.opcode),
        value("byte_len", size as u32, wc.standard.byte_len),
        value("other_bytes_changed", 0, others.iter().filter(|&&byte| byte != FILLER).count()),
    ];
    feature.compare(name, &values);
    Ok(())
}
