//! The attributes of a port and of a GID.

use std::ffi::{CStr, c_int};
use std::ptr::NonNull;

use ofverbs_abi::layout::PORT_ATTR_SIZE;
use ofverbs_abi::link::Caller;
use ofverbs_abi::private;
use rdma_sys::ibv_context;

use super::bits::Bits;
use crate::error::{Errno, Error, Result};
use crate::verbs::borrowed::Context;
use crate::verbs::port;

/// `struct ibv_exp_port_attr`.
#[repr(C)]
pub struct PortAttr {
    standard: [u8; PORT_ATTR_SIZE],
    comp_mask: u32,
    mask1: u32,
}

const HAS_MASK1: u32 = 1;
const PORT_COMP_MASK: Bits = Bits::only("ibv_exp_port_attr.comp_mask", HAS_MASK1 as u64);
/// It has a bit for each standard field.
const PORT_MASK1: Bits = Bits::only("ibv_exp_port_attr.mask1", (1 << 20) - 1);

pub fn query(context: Context, number: u8, attr: &mut PortAttr) -> Result<()> {
    PORT_COMP_MASK.check(attr.comp_mask)?;
    if attr.comp_mask & HAS_MASK1 != 0 {
        PORT_MASK1.check(attr.mask1)?;
    }
    // SAFETY: the standard fields come first, and the struct is aligned for them.
    unsafe { port::query(context, number, NonNull::from(attr).cast(), PORT_ATTR_SIZE, Caller::Old) }
}

/// `struct ibv_exp_gid_attr`.
#[repr(C)]
pub struct GidAttr {
    comp_mask: u32,
    /// 0 for InfiniBand and RoCE v1, and 1 for RoCE v2.
    kind: u32,
    gid: rdma_sys::ibv_gid,
}

const ASKS_TYPE: u32 = 1;
const ASKS_GID: u32 = 2;
const GID_COMP_MASK: Bits = Bits::only("ibv_exp_gid_attr.comp_mask", (ASKS_TYPE | ASKS_GID) as u64);

pub unsafe fn query_gid(
    context: *mut ibv_context,
    port: u8,
    index: u32,
    attr: &mut GidAttr,
) -> Result<()> {
    GID_COMP_MASK.check(attr.comp_mask)?;
    let index = c_int::try_from(index).map_err(|_| Error::invalid("there is no such GID"))?;
    // This also tells a wrong port or index from an entry that has no type.
    let gid = port::query_gid(context, port, index)?;
    if attr.comp_mask & ASKS_TYPE != 0 {
        attr.kind = gid_is_roce_v2(context, port, index)?.into();
    }
    if attr.comp_mask & ASKS_GID != 0 {
        attr.gid = gid;
    }
    Ok(())
}

/// Asks sysfs, since the verb for it came only with rdma-core 32.
unsafe fn gid_is_roce_v2(context: *mut ibv_context, port: u8, index: c_int) -> Result<bool> {
    let file = format!("ports/{port}/gid_attrs/types/{index}\0");
    let mut text = [0; 32];
    // SAFETY: a valid context has a valid device, both paths end in NUL, and the size is `text`'s.
    let length = unsafe {
        let folder = (*(*context).device).ibdev_path.as_ptr();
        private::ibv_read_sysfs_file(folder, file.as_ptr().cast(), text.as_mut_ptr(), text.len())
    };
    match Errno::last() {
        _ if length >= 0 => Ok(CStr::from_bytes_until_nul(&text) == Ok(c"RoCE v2")),
        // An unused entry has no type, and neither has any on an old kernel.
        Errno(libc::EINVAL | libc::ENODATA | libc::ENOENT) => Ok(false),
        errno => Err(Error { errno, cause: "reading the GID's type" }),
    }
}
