//! `pthread_cancel`. Programs stop their event thread with it, some asynchronously.
//!
//! It unwinds through the shim's frames without running Rust's destructors, so wherever it can
//! strike, no frame may own anything or hold a lock.

use std::ffi::c_int;

use super::jump;

const STATE_DISABLE: c_int = 1;
const TYPE_DEFERRED: c_int = 0;

unsafe extern "C" {
    safe fn pthread_setcancelstate(state: c_int, old: &mut c_int) -> c_int;
    safe fn pthread_setcanceltype(kind: c_int, old: &mut c_int) -> c_int;
}

/// Runs `work` to its end. A request that comes meanwhile stays pending. The type is restored too,
/// since glibc makes it asynchronous while it waits, and leaves it so if the thread jumps out.
pub fn disabled<T>(work: impl FnOnce() -> T) -> T {
    let mut before = 0;
    pthread_setcancelstate(STATE_DISABLE, &mut before);
    jump::finally(|| _ = pthread_setcancelstate(before, &mut 0), || deferred(work))
}

/// Lets `work` be cancelled at its blocking system calls only.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let mut before = 0;
    pthread_setcanceltype(TYPE_DEFERRED, &mut before);
    jump::finally(|| _ = pthread_setcanceltype(before, &mut 0), work)
}
