//! Calls that never return. A program's watchdog leaves a blocked verb by `siglongjmp`, and
//! `pthread_cancel` ends a thread in one. Neither runs Rust's destructors, but glibc runs the
//! cleanup handlers of the frames that it leaves.

use std::ffi::{c_int, c_void};
use std::mem::{ManuallyDrop, MaybeUninit};

/// `struct _pthread_cleanup_buffer`.
type CleanupBuffer = MaybeUninit<[usize; 4]>;

unsafe extern "C" {
    /// The form of `pthread_cleanup_push` that is a function. It is the one that `longjmp` honours.
    fn _pthread_cleanup_push(
        buffer: *mut CleanupBuffer,
        routine: unsafe extern "C" fn(*mut c_void),
        argument: *mut c_void,
    );
    fn _pthread_cleanup_pop(buffer: *mut CleanupBuffer, execute: c_int);
}

/// Runs `work`. If the thread leaves it without returning, `undo` runs first.
pub fn undoing<T, Undo: Fn()>(undo: Undo, work: impl FnOnce() -> T) -> T {
    unsafe extern "C" fn run<Undo: Fn()>(undo: *mut c_void) {
        // SAFETY: glibc calls this before it leaves the frame below, which has the closure.
        unsafe { (*undo.cast::<Undo>())() }
    }

    let mut buffer = CleanupBuffer::uninit();
    let argument = (&raw const undo).cast_mut().cast();
    // SAFETY: the buffer stays in this frame until it is popped.
    unsafe { _pthread_cleanup_push(&raw mut buffer, run::<Undo>, argument) };
    let result = work();
    // SAFETY: it is the innermost one.
    unsafe { _pthread_cleanup_pop(&raw mut buffer, 0) };
    result
}

/// Runs `work`, and then `end`, however the thread leaves it.
pub fn finally<T>(end: impl Fn(), work: impl FnOnce() -> T) -> T {
    let result = undoing(&end, work);
    end();
    result
}

/// Lends `value` to `work`, and then drops it, however the thread leaves.
pub fn owning<Value, T>(value: Value, work: impl FnOnce(&Value) -> T) -> T {
    let value = ManuallyDrop::new(value);
    // SAFETY: `finally` calls this once, when `work` can no longer use the value.
    finally(|| drop(unsafe { std::ptr::read(&*value) }), || work(&value))
}
