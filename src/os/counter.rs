//! A count that a thread can wait to see at zero.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use super::{futex, thread};
use crate::error::Result;

#[derive(Default)]
pub struct Counter(AtomicU32);

impl Counter {
    pub fn increment(&self) {
        self.0.fetch_add(1, SeqCst);
    }

    /// It stays at zero if the program acknowledges an event twice.
    pub fn decrement(&self) {
        if self.0.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1)) == Ok(1) {
            futex::wake_all(&self.0);
        }
    }

    pub fn is_zero(&self) -> bool {
        self.0.load(SeqCst) == 0
    }

    pub fn wait_for_zero(&self) -> Result<()> {
        while let count @ 1.. = self.0.load(SeqCst) {
            thread::may_wait()?;
            futex::wait(&self.0, count, None);
        }
        Ok(())
    }
}
