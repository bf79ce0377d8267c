//! How a verb ends: what it returned as a `Result` and in the log, and what a failed destroy leaves.

use std::ffi::c_int;
use std::fmt;
use std::ptr::NonNull;

use crate::error::{Errno, Error, Result};

pub const UNSUPPORTED: Error = Error::new(libc::EOPNOTSUPP, "the provider lacks an XRC verb");

/// The result of a verb that returns an errno. A few providers return -1 and set errno instead.
#[inline(never)]
pub fn status(verb: &'static str, arguments: fmt::Arguments, code: c_int) -> Result<()> {
    log!(Debug, "  {verb}({arguments}) = {code}");
    match code {
        0 => Ok(()),
        -1 => Err(last_error(verb)),
        _ => Err(Error::new(code.saturating_abs(), verb)),
    }
}

/// The result of a verb that returns an object.
pub fn created<T>(
    verb: &'static str,
    arguments: fmt::Arguments,
    make: impl FnOnce() -> *mut T,
) -> Result<NonNull<T>> {
    Errno(0).set();
    made(verb, arguments, make().cast()).map(NonNull::cast)
}

#[inline(never)]
fn made(verb: &'static str, arguments: fmt::Arguments, object: *mut ()) -> Result<NonNull<()>> {
    log!(Debug, "  {verb}({arguments}) = {object:p}");
    NonNull::new(object).ok_or_else(|| last_error(verb))
}

/// mlx4 can fail without setting errno.
fn last_error(verb: &'static str) -> Error {
    match Errno::last() {
        Errno(0) => Error::invalid(verb),
        errno => Error { errno, cause: verb },
    }
}

/// A destroy that fails gives the object back.
pub type Destroyed<T> = std::result::Result<(), (T, Error)>;

/// Destroying can fail and can block, so no handle does it when it is dropped.
pub trait Destroy: Sized {
    fn destroy(self) -> Destroyed<Self>;
}

/// Destroys what is in `place`, and leaves it there if that fails.
pub fn destroy_in<T: Destroy>(place: &mut Option<T>) -> Result<()> {
    place.take().map_or(Ok(()), T::destroy).map_err(|(object, error)| {
        *place = Some(object);
        error
    })
}
