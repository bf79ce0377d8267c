//! Sleeping until a word changes. Unlike a mutex, a word has no state that a fork could spoil.

use std::ptr::null;
use std::sync::atomic::AtomicU32;
use std::time::Duration;

use libc::{FUTEX_PRIVATE_FLAG, FUTEX_WAIT, FUTEX_WAKE, SYS_futex, syscall, timespec};

/// Sleeps if the word still has this value. It may return early.
pub fn wait(word: &AtomicU32, value: u32, limit: Option<Duration>) {
    let limit = limit
        .map(|time| timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos().into() });
    let limit = limit.as_ref().map_or(null(), std::ptr::from_ref);
    // SAFETY: the kernel only reads the word and the limit.
    unsafe { syscall(SYS_futex, word.as_ptr(), FUTEX_WAIT | FUTEX_PRIVATE_FLAG, value, limit) };
}

pub fn wake_all(word: &AtomicU32) {
    // SAFETY: the kernel uses only the word's address.
    unsafe { syscall(SYS_futex, word.as_ptr(), FUTEX_WAKE | FUTEX_PRIVATE_FLAG, i32::MAX) };
}
