//! Objects that the program owns and lends to the shim, and what is done to a context as a whole.

use std::mem::zeroed;
use std::ptr::{NonNull, null};
use std::sync::atomic::Ordering::Relaxed;

use ofverbs_abi::provider::{self, Quirk, Workaround};
use ofverbs_abi::{extended_op, private};
use rdma_sys::{ibv_context, ibv_cq, ibv_device, ibv_device_attr_ex, ibv_pd};

use super::library;
use super::outcome::status;
use crate::error::{Errno, Result};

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

    /// # Safety
    /// The device must come from `ibv_get_device_list`.
    pub unsafe fn open(device: NonNull<ibv_device>) -> Result<Self> {
        library::open_device(device.as_ptr()).map(|context| Self::new(context))
    }

    /// # Safety
    /// Neither a copy of this context, nor anything that was made on it, may be used afterwards.
    pub unsafe fn close(self) -> Result<()> {
        // SAFETY: the context is valid.
        unsafe { library::close_device(self.as_ptr()) }
    }

    /// The provider's fault that calls for this workaround, if it has one.
    pub fn needs(self, workaround: Workaround) -> Option<&'static Quirk> {
        // SAFETY: the context is valid.
        unsafe { provider::needing(self.as_ptr(), workaround) }
    }

    pub fn is_mlx5(self) -> bool {
        // SAFETY: the context is valid.
        unsafe { provider::name_for(self.as_ptr()) == Some(b"mlx5") }
    }

    /// The depth of the deepest queue, by the adapter's own account.
    pub fn max_qp_wr(self) -> Result<u32> {
        Ok(self.attributes()?.orig_attr.max_qp_wr as u32)
    }

    /// The extended attributes are 0 where the provider or the kernel has none.
    pub fn attributes(self) -> Result<ibv_device_attr_ex> {
        let context = self.as_ptr();
        // SAFETY: zeros are valid in every field, and the provider is told the struct's size.
        unsafe {
            let mut attr: ibv_device_attr_ex = zeroed();
            let (size, query) = (size_of_val(&attr), extended_op!(context, query_device_ex));
            let mut code =
                query.map_or(libc::ENOSYS, |query| query(context, null(), &mut attr, size));
            if code != 0 {
                attr = zeroed();
                code = rdma_sys::ibv_query_device(context, &mut attr.orig_attr);
            }
            status("ibv_query_device_ex", format_args!(""), code).map(|()| attr)
        }
    }

    /// Sets bits of the context's spare word, and returns the word as it was. A context that is
    /// opened at the same address later starts without any.
    pub fn add_signs(self, signs: u64) -> u64 {
        // SAFETY: the context is valid.
        unsafe { private::parts(self.as_ptr()) }
            .map_or(0, |(_, word)| word.fetch_or(signs, Relaxed))
    }

    pub fn signs(self) -> u64 {
        // SAFETY: the context is valid.
        unsafe { private::parts(self.as_ptr()) }.map_or(0, |(_, word)| word.load(Relaxed))
    }

    /// Locks the adapter's device file, which every process on the host that uses the adapter has
    /// open. `false` means that another holds it. If `flock` fails for any other reason, go on as if we
    /// held the lock.
    pub fn try_lock_adapter(self) -> bool {
        self.flock(libc::LOCK_EX | libc::LOCK_NB) || Errno::last() != Errno(libc::EWOULDBLOCK)
    }

    pub fn unlock_adapter(self) {
        self.flock(libc::LOCK_UN);
    }

    fn flock(self, operation: i32) -> bool {
        // SAFETY: the context is valid.
        unsafe { libc::flock((*self.as_ptr()).cmd_fd, operation) == 0 }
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
