//! Registering memory: the program's, the adapter's, or some that is allocated for the purpose.

use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null_mut};

use rdma_sys::{ibv_mr, ibv_pd};

use super::bits::{Bits, NOT_SERVED};
use super::device_memory::Dm;
use crate::error::{Errno, Error, Result};
use crate::os::table::Table;
use crate::verbs::library;
use crate::verbs::outcome::created;

/// `struct ibv_exp_reg_mr_in`. Only a caller that sets `HAS_DM` has the last field.
#[repr(C)]
pub struct Registration {
    pd: *mut ibv_pd,
    addr: *mut c_void,
    length: usize,
    exp_access: u64,
    comp_mask: u32,
    create_flags: u32,
    dm: *const Dm,
}

const HAS_CREATE_FLAGS: u32 = 1 << 0;
const HAS_DM: u32 = 1 << 1;
const COMP_MASK: Bits =
    Bits::only("ibv_exp_reg_mr_in.comp_mask", (HAS_CREATE_FLAGS | HAS_DM) as u64);

const CONTIGUOUS: u32 = 1;
const CREATE_FLAGS: Bits = Bits::only("ibv_exp_reg_mr_in.create_flags", CONTIGUOUS as u64);

/// From IBV_ACCESS_LOCAL_WRITE to IBV_ACCESS_MW_BIND.
const STANDARD_ACCESS: u64 = (1 << 5) - 1;
const ALLOCATE: u64 = 1 << 37;
/// It only allows the adapter something, so it can be left out.
const RELAXED_ORDERING: u64 = 1 << 50;

const ACCESS: Bits = Bits {
    field: "ibv_exp_reg_mr_in.exp_access",
    served: STANDARD_ACCESS | ALLOCATE | RELAXED_ORDERING,
    prefix: "IBV_EXP_ACCESS_",
    first_named: 38,
    names: "SHARED_MR_USER_READ SHARED_MR_USER_WRITE SHARED_MR_GROUP_READ \
        SHARED_MR_GROUP_WRITE SHARED_MR_OTHER_READ SHARED_MR_OTHER_WRITE NO_RDMA \
        MW_ZERO_BASED ON_DEMAND RELAXED PHYSICAL_ADDR TUNNELED_ATOMIC",
};

/// The address of memory that it allocates goes to `wanted` too.
pub unsafe fn register(wanted: *mut Registration) -> Result<*mut ibv_mr> {
    let Registration { pd, addr, length, exp_access, comp_mask, .. } = *wanted;
    let flags = if comp_mask & HAS_CREATE_FLAGS != 0 { (*wanted).create_flags } else { 0 };
    COMP_MASK.check(comp_mask)?;
    CREATE_FLAGS.check(flags)?;
    ACCESS.check(exp_access)?;
    if pd.is_null() {
        return Err(Error::invalid("the PD is NULL"));
    }
    let access = (exp_access & STANDARD_ACCESS) as c_int;
    if comp_mask & HAS_DM != 0 {
        let dm = (*wanted).dm.as_ref().ok_or(Error::invalid("the device memory is NULL"))?;
        // The address is an offset into that memory.
        let mr = dm.register(pd, addr as u64, length, access as u32)?.as_ptr();
        (*mr).addr = addr;
        return Ok(mr);
    }
    match (exp_access & ALLOCATE != 0, flags & CONTIGUOUS != 0, addr.is_null()) {
        (false, false, _) => Ok(reg_mr(pd, addr, length, access)?.as_ptr()),
        (true, _, false) => Err(Error::invalid("an allocated region's address must be NULL")),
        (_, _, false) => {
            Err(Error { cause: "contiguous pages at a given address are not served", ..NOT_SERVED })
        }
        (_, _, true) => {
            let mr = allocate(pd, length, access)?;
            (*wanted).addr = (*mr).addr;
            Ok(mr)
        }
    }
}

/// The length of each region whose memory the shim has allocated, by where that memory starts and by
/// the address of the `ibv_mr`. Another region can have the same memory.
static ALLOCATED: Table<256> = Table::new();

fn key(mr: *mut ibv_mr) -> u32 {
    (mr.addr() >> 4) as u32
}

unsafe fn allocate(pd: *mut ibv_pd, length: usize, access: c_int) -> Result<*mut ibv_mr> {
    let (protection, kind) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the kernel chooses pages that are free, and nothing else knows of them yet.
    unsafe {
        let start = libc::mmap(null_mut(), length, protection, kind, -1, 0);
        if start == libc::MAP_FAILED {
            return Err(Error { errno: Errno::last(), cause: "mmap" });
        }
        let mr =
            reg_mr(pd, start, length, access).inspect_err(|_| _ = libc::munmap(start, length))?;
        std::mem::forget(ALLOCATED.insert(start.addr(), key(mr.as_ptr()), 0, length));
        Ok(mr.as_ptr())
    }
}

/// Deregisters any region, and frees its memory if that was allocated.
pub unsafe fn deregister(mr: *mut ibv_mr) -> Result<()> {
    // SAFETY: the pages are the shim's own, and the program has given up its region on them.
    unsafe {
        // A region in device memory starts at an offset, and the table has a use of its own for 0.
        let start = (*mr).addr;
        let found = ALLOCATED.find(start.addr(), key(mr)).filter(|_| start.addr() >= 4096);
        library::dereg_mr(mr)?;
        // Until the pages are unmapped, no other entry can have their address.
        if let Some((_, node)) = found {
            let length = node.object();
            node.remove();
            libc::munmap(start, length);
        }
        Ok(())
    }
}

unsafe fn reg_mr(
    pd: *mut ibv_pd,
    address: *mut c_void,
    length: usize,
    access: c_int,
) -> Result<NonNull<ibv_mr>> {
    // SAFETY: the kernel checks the range.
    created("ibv_reg_mr", format_args!("{address:p}, {length}, access {access:#x}"), || unsafe {
        rdma_sys::ibv_reg_mr(pd, address, length, access)
    })
}
