//! How long to go on looking for two QP numbers that are close together.
//!
//! A pair can miss because of how the adapter numbers its QPs, which no wait changes. Or other
//! processes have taken the numbers in between, which passes. The numbers show which it is.

use std::time::{Duration, Instant};

use crate::number::QpNum;

/// So many pairs in a row may miss, with no sign of a crowd.
pub const USUAL: u32 = 8;
/// How long a crowd is waited out.
const PATIENCE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

pub struct Attempts {
    left: u32,
    made_out_of_turn: u32,
    /// Until then, a sign of a crowd restores the attempts that are left.
    deadline: Instant,
    /// The last pair's second number, and its lead over the first.
    last: Option<(QpNum, i32)>,
    /// Whether each number so far was larger than the one before.
    is_counting_up: bool,
}

impl Attempts {
    pub fn new(count: u32, may_wait: bool) -> Self {
        let deadline = Instant::now() + if may_wait { PATIENCE } else { Duration::ZERO };
        Self { left: count, made_out_of_turn: 0, deadline, last: None, is_counting_up: true }
    }

    /// Takes note of a pair that has missed, and says whether to try another.
    pub fn may_go_on(&mut self, sender: QpNum, receiver: QpNum) -> bool {
        let is_crowded = self.shows_crowd(sender, receiver) && Instant::now() < self.deadline;
        self.left = if is_crowded { USUAL } else { self.left.saturating_sub(1) };
        self.left > 0
    }

    /// In a crowd, more numbers go by in the pause between two pairs than within a pair, and never
    /// quite the same amount. An adapter's own steps do not depend on time.
    fn shows_crowd(&mut self, sender: QpNum, receiver: QpNum) -> bool {
        let gap = receiver.lead_over(sender);
        let Some((last, last_gap)) = self.last.replace((receiver, gap)) else { return false };
        let in_the_pause = sender.lead_over(last);
        self.is_counting_up &= gap > 0 && in_the_pause > 0;
        self.is_counting_up && in_the_pause > gap && gap != last_gap
    }

    /// A crowd slows every command down, so the pause follows the time that the pair took. Whoever
    /// creates QPs out of turn is part of the crowd, and pauses longer each time to thin it out.
    pub fn pause(&mut self, had_turn: bool, time_for_the_pair: Duration) -> Duration {
        self.made_out_of_turn += u32::from(!had_turn);
        LONGEST_PAUSE.min(time_for_the_pair * (1 + 2 * self.made_out_of_turn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many pairs are tried, up to 1000, when the adapter's nth number is `number(n)`.
    fn tried(may_wait: bool, mut number: impl FnMut(u32) -> u32) -> u32 {
        let mut attempts = Attempts::new(USUAL, may_wait);
        let mut misses = |n| attempts.may_go_on(QpNum(number(2 * n)), QpNum(number(2 * n + 1)));
        (1..1000).find(|&n| !misses(n)).unwrap_or(1000)
    }

    fn crowd(n: u32) -> u32 {
        (0x7f_0000 + n / 2 * 900 + n % 2 * (100 + n % 7)) & 0x7f_ffff
    }

    #[test]
    fn a_crowd_is_waited_out_unless_there_is_no_time() {
        assert_eq!(tried(true, crowd), 1000);
        assert_eq!(tried(true, |n| crowd(n) | (n % 2) << 23), 1000);
        assert_eq!(tried(false, crowd), USUAL);
    }

    #[test]
    fn an_adapters_own_numbering_is_not_taken_for_a_crowd() {
        let fixed_steps = |n| n * 1001;
        let fixed_steps_among_other_ranks = |n| n / 2 * 9009 + n % 2 * 1001;
        let two_pools = |n| n % 2 * 0x10_0000 + n * n;
        assert_eq!(tried(true, fixed_steps), USUAL);
        assert_eq!(tried(true, fixed_steps_among_other_ranks), USUAL);
        assert_eq!(tried(true, two_pools), USUAL);
        // Eight counters in turn look like a crowd at most until the first comes again.
        let banks = |n: u32| n % 8 * (n % 8) * 100 + n % 8 / 2 * 5000 + n / 8 * 8;
        assert!(tried(true, banks) <= USUAL + 4);
    }
}
