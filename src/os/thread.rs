//! Which thread is calling, and whether it is doing so from a signal handler.

use std::cell::Cell;
use std::ptr::null_mut;
use std::time::{Duration, SystemTime};

use super::jump;
use crate::error::{Error, Result};

/// A thread of one process. No other thread on the host has the same, and none has 0.
///
/// It is the id of the thread's CPU clock. glibc knows that without a system call, and renews it
/// in a forked child before any fork handler runs.
#[derive(Clone, Copy, PartialEq)]
pub struct ThreadId(pub u32);

impl ThreadId {
    pub fn current() -> Self {
        let mut clock = 0;
        // SAFETY: the calling thread exists, and `clock` is writable.
        unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock) };
        Self(clock as u32)
    }

    /// The kernel shows a thread's clock only to the thread's own process.
    pub fn is_in_this_process(self) -> bool {
        // SAFETY: the result may be NULL.
        unsafe { libc::clock_getres(self.0 as libc::clockid_t, null_mut()) == 0 }
    }
}

thread_local! {
    /// How many of the shim's control calls are on this thread's stack.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Runs a control call. The shim never makes one from within another.
pub fn in_call<T>(work: impl FnOnce() -> T) -> T {
    DEPTH.with(|depth| {
        let before = depth.replace(depth.get() + 1);
        jump::finally(|| depth.set(before), work)
    })
}

pub fn is_in_call() -> bool {
    DEPTH.get() > 0
}

/// Whether this call comes from a signal handler that has interrupted another.
pub fn is_interrupting() -> bool {
    DEPTH.get() > 1
}

/// The interrupted call cannot go on until the handler returns, and whatever the handler waits
/// for may in turn be waiting for that call.
pub fn may_wait() -> Result<()> {
    if is_interrupting() {
        return Err(Error::new(libc::EBUSY, "it is in use, and a signal handler cannot wait"));
    }
    Ok(())
}

/// Sleeps for about so long, unless this is a signal handler.
pub fn pause(time: Duration) {
    if !is_interrupting() {
        std::thread::sleep(scattered(time));
    }
}

/// From half the time to one and a half times it, so that ranks that began to wait together do not
/// go on together. The clock's last digits are random enough for that.
pub fn scattered(time: Duration) -> Duration {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    time / 2 + time * (now.subsec_nanos() % 997) / 997
}
