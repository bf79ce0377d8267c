//! Allocating memory on the adapter, and copying to and from it.

use std::ffi::c_void;
use std::ptr::NonNull;

use ofverbs_abi::extended_op;
use rdma_sys::{ibv_alloc_dm_attr, ibv_context, ibv_dm, ibv_mr, ibv_pd};

use super::bits::Bits;
use crate::error::{Error, Result};
use crate::verbs::borrowed::Context;
use crate::verbs::outcome::{created, status};

const NO_MEMORY: Error = Error::new(
    libc::ENOSYS,
    "device memory needs an adapter that has some, such as ConnectX-5, and Linux 4.17 or later",
);

/// The provider wants the offset and the length of a copy to be multiples of this.
const UNIT: usize = 4;

/// `struct ibv_exp_dm`, and after it what the program does not see.
#[repr(C)]
pub struct Dm {
    context: *mut ibv_context,
    handle: u32,
    comp_mask: u32,
    length: usize,
    memory: *mut ibv_dm,
}

/// `struct ibv_exp_alloc_dm_attr`.
#[repr(C)]
pub struct Allocation {
    length: usize,
    comp_mask: u32,
}

/// `struct ibv_exp_memcpy_dm_attr`.
#[repr(C)]
pub struct Transfer {
    direction: u32,
    host: *mut c_void,
    offset: u64,
    length: usize,
    comp_mask: u32,
}

const TO_DEVICE: u32 = 0;

pub unsafe fn allocate(context: Context, wanted: &Allocation) -> Result<*mut Dm> {
    let Allocation { length, comp_mask } = *wanted;
    Bits::only("ibv_exp_alloc_dm_attr.comp_mask", 0).check(comp_mask)?;
    match context.attributes()?.max_dm_size {
        0 => return Err(NO_MEMORY),
        size if size < length as u64 => {
            return Err(Error::invalid("it is more than the adapter's max_dm_size"));
        }
        _ => {}
    }
    let context = context.as_ptr();
    let allocate = extended_op!(context, alloc_dm).ok_or(NO_MEMORY)?;
    let mut attr =
        ibv_alloc_dm_attr { length: length.next_multiple_of(UNIT), log_align_req: 0, comp_mask: 0 };
    let memory =
        created("ibv_alloc_dm", format_args!("{length}"), || allocate(context, &mut attr))?
            .as_ptr();
    Ok(Box::into_raw(Box::new(Dm { context, handle: 0, comp_mask: 0, length, memory })))
}

pub unsafe fn free(dm: NonNull<Dm>) -> Result<()> {
    let Dm { context, memory, .. } = *dm.as_ref();
    let code = extended_op!(context, free_dm).ok_or(NO_MEMORY)?(memory);
    status("ibv_free_dm", format_args!("{memory:p}"), code)
        .map(|()| drop(Box::from_raw(dm.as_ptr())))
}

impl Dm {
    /// Requests address the region from 0.
    pub unsafe fn register(
        &self,
        pd: *mut ibv_pd,
        offset: u64,
        length: usize,
        access: u32,
    ) -> Result<NonNull<ibv_mr>> {
        const ZERO_BASED: u32 = 1 << 5;
        let register = extended_op!((*pd).context, reg_dm_mr).ok_or(NO_MEMORY)?;
        created("ibv_reg_dm_mr", format_args!("{offset}, {length}, access {access:#x}"), || {
            register(pd, self.memory, offset, length, access | ZERO_BASED)
        })
    }

    unsafe fn write(&self, offset: u64, from: *const c_void, length: usize) -> Result<()> {
        let code = (*self.memory).memcpy_to_dm.ok_or(NO_MEMORY)?(self.memory, offset, from, length);
        status("ibv_memcpy_to_dm", format_args!("{offset}, {length}"), code)
    }

    unsafe fn read(&self, offset: u64, to: *mut c_void, length: usize) -> Result<()> {
        let code = (*self.memory).memcpy_from_dm.ok_or(NO_MEMORY)?(to, self.memory, offset, length);
        status("ibv_memcpy_from_dm", format_args!("{offset}, {length}"), code)
    }
}

/// MLNX_OFED took any length, and filled up the last unit that it wrote with zeros.
pub unsafe fn copy(dm: &Dm, transfer: &Transfer) -> Result<()> {
    let Transfer { direction, host, offset, length, comp_mask } = *transfer;
    Bits::only("ibv_exp_memcpy_dm_attr.comp_mask", 0).check(comp_mask)?;
    if offset.saturating_add(length as u64) > dm.length as u64 {
        return Err(Error::invalid("the copy goes past the end of the device memory"));
    }
    if !offset.is_multiple_of(UNIT as u64) {
        return Err(Error::invalid("dm_offset must be a multiple of 4"));
    }
    if host.is_null() && length != 0 {
        return Err(Error::invalid("host_addr is NULL"));
    }
    let (rest, mut unit) = (length % UNIT, 0u32);
    let (whole, last) = (length - rest, (&raw mut unit).cast::<c_void>());
    // SAFETY: the memory was allocated in whole units, so the last one is within it.
    unsafe {
        if direction == TO_DEVICE {
            dm.write(offset, host, whole)?;
            if rest != 0 {
                last.copy_from_nonoverlapping(host.add(whole), rest);
                dm.write(offset + whole as u64, last, UNIT)?;
            }
            flush_writes();
        } else {
            dm.read(offset, host, whole)?;
            if rest != 0 {
                dm.read(offset + whole as u64, last, UNIT)?;
                last.copy_to_nonoverlapping(host.add(whole), rest);
            }
        }
    }
    Ok(())
}

/// The mapping combines writes, and the provider leaves them in the processor.
fn flush_writes() {
    // A fence on aarch64 orders memory only as other processors see it, not as a device does.
    // SAFETY: the instruction changes no register and no memory.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("dsb st", options(nostack, preserves_flags));
    }
    #[cfg(not(target_arch = "aarch64"))]
    std::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst);
}
