//! The `qp_context` or `srq_context` of an object that the shim made. It tells whose an event is.

use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering::Acquire, Ordering::Release};

#[derive(Clone, Copy, PartialEq)]
pub struct Cookie(pub *mut c_void);

static MARKS: [u8; 2] = [0; 2];

impl Cookie {
    /// The handle of a registration.
    pub fn registration() -> Self {
        Self(MARKS.as_ptr().cast_mut().cast())
    }

    /// An object that the program does not know of.
    pub fn muted() -> Self {
        Self(MARKS.as_ptr().wrapping_add(1).cast_mut().cast())
    }

    /// The event thread may read an object's cookie while another thread changes it, and must
    /// then see the wrapper that the new cookie leads to.
    ///
    /// # Safety
    /// `field` must be the cookie's field in a valid object.
    pub(super) unsafe fn load(field: *mut *mut c_void) -> Self {
        // SAFETY: the field is an aligned pointer.
        Self(unsafe { AtomicPtr::from_ptr(field) }.load(Acquire))
    }

    /// # Safety
    /// `field` must be the cookie's field in a valid object.
    pub(super) unsafe fn store(self, field: *mut *mut c_void) {
        // SAFETY: the field is an aligned pointer.
        unsafe { AtomicPtr::from_ptr(field) }.store(self.0, Release);
    }
}
