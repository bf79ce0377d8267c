//! Allocating memory on the adapter, and copying to and from it.

use std::ffi::c_void;
use std::ptr::NonNull;

use rdma_sys::ibv_context;

use super::bits::Bits;
use crate::error::{Error, Result};
use crate::verbs::device_memory::{DeviceMemory, UNIT};

/// `struct ibv_exp_dm`, and after it what the program does not see.
#[repr(C)]
pub struct Dm {
    context: *mut ibv_context,
    handle: u32,
    comp_mask: u32,
    length: usize,
    pub memory: DeviceMemory,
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

pub unsafe fn allocate(context: *mut ibv_context, wanted: &Allocation) -> Result<*mut Dm> {
    Bits::only("ibv_exp_alloc_dm_attr.comp_mask", 0).check(wanted.comp_mask)?;
    let length = wanted.length;
    // SAFETY: the caller vouches for the context.
    let memory = unsafe { DeviceMemory::allocate(context, length) }?;
    Ok(Box::into_raw(Box::new(Dm { context, handle: 0, comp_mask: 0, length, memory })))
}

pub unsafe fn free(dm: NonNull<Dm>) -> Result<()> {
    // SAFETY: the caller vouches that it is one of `allocate`'s.
    unsafe { dm.as_ref().memory.free().map(|()| drop(Box::from_raw(dm.as_ptr()))) }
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
    // SAFETY: the caller vouches for `length` bytes at `host`, and the memory has whole units.
    unsafe {
        if direction == TO_DEVICE {
            dm.memory.write(offset, host, whole)?;
            if rest != 0 {
                last.copy_from_nonoverlapping(host.add(whole), rest);
                dm.memory.write(offset + whole as u64, last, UNIT)?;
            }
            flush_writes();
        } else {
            dm.memory.read(offset, host, whole)?;
            if rest != 0 {
                dm.memory.read(offset + whole as u64, last, UNIT)?;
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
