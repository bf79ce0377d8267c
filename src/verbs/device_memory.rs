//! Memory on the adapter.

use std::ffi::c_void;
use std::ptr::NonNull;

use ofverbs_abi::extended_op;
use rdma_sys::{ibv_alloc_dm_attr, ibv_context, ibv_dm, ibv_mr, ibv_pd};

use super::outcome::{created, status};
use super::standard;
use crate::error::{Error, Result};

const NO_MEMORY: Error = Error::new(
    libc::ENOSYS,
    "device memory needs an adapter that has some, such as ConnectX-5, and Linux 4.17 or later",
);

/// The offset and the length of a copy are multiples of this.
pub const UNIT: usize = 4;

/// It is valid from `allocate` until `free` succeeds. After that, no method may be called.
pub struct DeviceMemory(NonNull<ibv_dm>);

#[allow(clippy::missing_safety_doc, reason = "each is as unsafe as its C twin")]
impl DeviceMemory {
    pub unsafe fn allocate(context: *mut ibv_context, length: usize) -> Result<Self> {
        // SAFETY: the caller vouches for the context.
        unsafe {
            match standard::query_device_ex(context)?.max_dm_size {
                0 => return Err(NO_MEMORY),
                size if size < length as u64 => {
                    return Err(Error::invalid("it is more than the adapter's max_dm_size"));
                }
                _ => {}
            }
            let allocate = extended_op!(context, alloc_dm).ok_or(NO_MEMORY)?;
            let length = length.next_multiple_of(UNIT);
            let mut attr = ibv_alloc_dm_attr { length, log_align_req: 0, comp_mask: 0 };
            created("ibv_alloc_dm", format_args!("{length}"), || allocate(context, &mut attr))
                .map(Self)
        }
    }

    pub unsafe fn free(&self) -> Result<()> {
        let dm = self.0.as_ptr();
        // SAFETY: the memory is valid.
        let code = unsafe { extended_op!((*dm).context, free_dm).ok_or(NO_MEMORY)?(dm) };
        status("ibv_free_dm", format_args!("{dm:p}"), code)
    }

    pub unsafe fn write(&self, offset: u64, from: *const c_void, length: usize) -> Result<()> {
        let dm = self.0.as_ptr();
        // SAFETY: the memory is valid, and the caller vouches for the buffer.
        let code = unsafe { (*dm).memcpy_to_dm.ok_or(NO_MEMORY)?(dm, offset, from, length) };
        status("ibv_memcpy_to_dm", format_args!("{offset}, {length}"), code)
    }

    pub unsafe fn read(&self, offset: u64, to: *mut c_void, length: usize) -> Result<()> {
        let dm = self.0.as_ptr();
        // SAFETY: the memory is valid, and the caller vouches for the buffer.
        let code = unsafe { (*dm).memcpy_from_dm.ok_or(NO_MEMORY)?(to, dm, offset, length) };
        status("ibv_memcpy_from_dm", format_args!("{offset}, {length}"), code)
    }

    /// Requests address the region from 0.
    pub unsafe fn register(
        &self,
        pd: *mut ibv_pd,
        offset: u64,
        length: usize,
        access: u32,
    ) -> Result<NonNull<ibv_mr>> {
        const ZERO_BASED: u32 = 1 << 5;
        // SAFETY: the memory is valid, and the caller vouches for the PD.
        unsafe {
            let register = extended_op!((*pd).context, reg_dm_mr).ok_or(NO_MEMORY)?;
            created("ibv_reg_dm_mr", format_args!("{offset}, {length}, access {access:#x}"), || {
                register(pd, self.0.as_ptr(), offset, length, access | ZERO_BASED)
            })
        }
    }
}
