//! The arithmetic of atomics. A plain one is a masked one of eight bytes, with fixed masks.
//!
//! An atomic works on words of up to eight bytes. They are big-endian in the request and on the
//! wire, and in the host's order in the responder's memory.

pub struct Atomic {
    /// 4, 8, 16 or 32 bytes.
    pub size: usize,
    /// What it does to each word.
    words: Vec<Step>,
}

#[derive(Clone, Copy)]
enum Step {
    CompareAndSwap {
        swap: u64,
        compare: u64,
        swap_mask: u64,
        compare_mask: u64,
    },
    /// A bit of `boundaries` is the highest of a field, so no carry leaves it.
    FetchAndAdd {
        add: u64,
        boundaries: u64,
    },
}

fn number(big_endian: &[u8]) -> u64 {
    big_endian.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// For each word, its part of `N` operands that follow one another.
fn operands<const N: usize>(size: usize, bytes: &[u8]) -> impl Iterator<Item = [u64; N]> {
    (0..size).step_by(8).map(move |offset| {
        std::array::from_fn(|operand| number(&bytes[operand * size + offset..][..size.min(8)]))
    })
}

/// Turns words from the host's order to big-endian, or back.
pub fn swap_order(bytes: &mut [u8]) {
    if cfg!(target_endian = "little") {
        bytes.chunks_mut(8).for_each(<[u8]>::reverse);
    }
}

impl Atomic {
    /// `bytes` has the new value, the expected one, and the mask of each.
    pub fn compare_and_swap(size: usize, bytes: &[u8]) -> Self {
        let words = operands(size, bytes).map(|[swap, compare, swap_mask, compare_mask]| {
            Step::CompareAndSwap { swap, compare, swap_mask, compare_mask }
        });
        Self { size, words: words.collect() }
    }

    /// `bytes` has the addend, then the boundaries of the fields.
    pub fn fetch_and_add(size: usize, bytes: &[u8]) -> Self {
        let words =
            operands(size, bytes).map(|[add, boundaries]| Step::FetchAndAdd { add, boundaries });
        Self { size, words: words.collect() }
    }

    /// What becomes of `old`, or `None` if a comparison fails. Both are big-endian.
    pub fn apply(&self, old: &[u8]) -> Option<Vec<u8>> {
        let mut new = Vec::new();
        for (step, word) in self.words.iter().zip(old.chunks(8)) {
            let old = number(word);
            let result = match *step {
                Step::CompareAndSwap { swap, compare, swap_mask, compare_mask } => {
                    ((old ^ compare) & compare_mask == 0)
                        .then_some(old & !swap_mask | swap & swap_mask)?
                }
                Step::FetchAndAdd { add, boundaries } => {
                    (old & !boundaries).wrapping_add(add & !boundaries) ^ (old ^ add) & boundaries
                }
            };
            new.extend(&result.to_be_bytes()[8 - word.len()..]);
        }
        Some(new)
    }
}
