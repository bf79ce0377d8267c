//! Objects that the program owns and lends to the shim.

use std::ptr::NonNull;

use rdma_sys::{ibv_context, ibv_cq, ibv_pd};

macro_rules! borrowed {
    ($($name:ident: $type:ty),*) => {$(
        #[derive(Clone, Copy, PartialEq)]
        pub struct $name(NonNull<$type>);

        // SAFETY: libibverbs' objects may be used from any thread.
        unsafe impl Send for $name {}
        // SAFETY: they may be used from several at once, too.
        unsafe impl Sync for $name {}

        impl $name {
            /// # Safety
            /// The object must stay valid for as long as the program uses anything made on it.
            pub unsafe fn new(pointer: NonNull<$type>) -> Self {
                Self(pointer)
            }

            pub fn as_ptr(self) -> *mut $type {
                self.0.as_ptr()
            }
        }
    )*};
}

borrowed!(Context: ibv_context, Pd: ibv_pd, Cq: ibv_cq);

impl Context {
    /// # Safety
    /// The CQ must be valid.
    #[inline(always)]
    pub unsafe fn of_cq(cq: *mut ibv_cq) -> Self {
        // SAFETY: a valid CQ has a valid context.
        Self(unsafe { NonNull::new_unchecked((*cq).context) })
    }
}

impl Pd {
    pub fn context(self) -> Context {
        // SAFETY: a valid PD has a valid context.
        Context(unsafe { NonNull::new_unchecked((*self.as_ptr()).context) })
    }
}

impl Cq {
    pub fn context(self) -> Context {
        // SAFETY: the CQ is valid.
        unsafe { Context::of_cq(self.as_ptr()) }
    }
}
