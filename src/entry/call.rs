//! What every control call does before and after its work.

use std::ffi::c_int;
use std::fmt;
use std::ptr::{NonNull, null_mut};

use crate::config;
use crate::error::{Errno, Error, Result};
use crate::os::{cancel, thread};

/// Runs a control call: uncancelled, logged, and with errno set only if it fails. `work`
/// must not make another, or that would be taken for a signal handler's.
pub fn control<T>(call: fmt::Arguments, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (mut work, mut value) = (Some(work), None);
    // Every verb shares one copy of what follows.
    run(call, &mut || work.take().map_or(Ok(()), |work| work().map(|its| value = Some(its))))?;
    value.ok_or(Error::invalid("it has not run"))
}

#[inline(never)]
fn run(call: fmt::Arguments, work: &mut dyn FnMut() -> Result<()>) -> Result<()> {
    cancel::disabled(|| {
        let before = Errno::last();
        config::check();
        log!(Debug, "{call}");
        let result = thread::in_call(work);
        match &result {
            Ok(()) => before.set(),
            Err(error) => {
                log!(Error, "{call} failed: {error}");
                error.errno.set();
            }
        }
        result
    })
}

/// A control call that returns 0 or an errno.
pub fn status(call: fmt::Arguments, work: impl FnOnce() -> Result<()>) -> c_int {
    control(call, work).map_or_else(|error| error.errno.0, |()| 0)
}

/// A control call that returns an object or NULL.
pub fn object<T>(call: fmt::Arguments, work: impl FnOnce() -> Result<*mut T>) -> *mut T {
    let work = || work().inspect(|object| log!(Debug, "  returns {:p}", *object));
    control(call, work).unwrap_or(null_mut())
}

pub fn required<T>(pointer: *mut T) -> Result<NonNull<T>> {
    NonNull::new(pointer).ok_or(Error::invalid("an argument is NULL"))
}
