//! Memory that the shim owns and the program points into.

use std::ptr::NonNull;

/// Like a `Box`, but without its claim to be the only way to the contents.
pub struct Shared<T: Copy>(NonNull<T>);

// SAFETY: the contents have no destructor, and come out only through a raw pointer.
unsafe impl<T: Copy> Send for Shared<T> {}
// SAFETY: a shared reference gives out only a raw pointer.
unsafe impl<T: Copy> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(NonNull::from(Box::leak(Box::new(value))))
    }

    pub fn as_ptr(&self) -> *mut T {
        self.0.as_ptr()
    }
}

impl<T: Copy> Drop for Shared<T> {
    fn drop(&mut self) {
        // SAFETY: `new` made it from a box.
        drop(unsafe { Box::from_raw(self.as_ptr()) });
    }
}
