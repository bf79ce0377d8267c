//! How the preload answers a call in the kernel's place.

use std::ffi::c_int;

use nix::errno::Errno;

/// `None` if the call is not the simulator's.
pub type Outcome = Option<Result<isize, Errno>>;

/// Answers for the kernel, if there is a `device`. A system call is never cancelled half way, so
/// neither is this.
pub fn answer<T>(device: Option<T>, work: impl FnOnce(T) -> Result<isize, Errno>) -> Outcome {
    unsafe extern "C" {
        safe fn pthread_setcancelstate(state: c_int, old: &mut c_int) -> c_int;
    }
    const DISABLE: c_int = 1;
    let (device, mut before) = (device?, 0);
    pthread_setcancelstate(DISABLE, &mut before);
    let result = work(device);
    pthread_setcancelstate(before, &mut 0);
    Some(result)
}

pub fn finish(result: Result<isize, Errno>) -> isize {
    result.unwrap_or_else(|errno| {
        errno.set();
        -1
    })
}

/// A thread can be cancelled inside libc's function, and glibc then unwinds through the frame that
/// called it. Code of Rust's library, inlined there, would bring a handler that ends the process.
#[inline(never)]
pub fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}
