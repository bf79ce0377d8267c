//! What is done to a context as a whole.

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use ofverbs_abi::private;
use ofverbs_abi::provider::{self, Quirk, Workaround};
use rdma_sys::ibv_device;

use super::borrowed::Context;
use super::{library, standard};
use crate::error::{Errno, Result};

impl Context {
    /// # Safety
    /// The device must come from `ibv_get_device_list`.
    pub unsafe fn open(device: NonNull<ibv_device>) -> Result<Self> {
        // SAFETY: the caller vouches for the device.
        unsafe { library::open_device(device.as_ptr()).map(|context| Self::new(context)) }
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
        // SAFETY: the context is valid.
        Ok(unsafe { standard::query_device_ex(self.as_ptr()) }?.orig_attr.max_qp_wr as u32)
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
    /// open. `false` means that another holds it. A lock that does not work is nobody's.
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
