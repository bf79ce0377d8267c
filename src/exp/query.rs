//! The attributes of a device, a port and a GID.

use std::ffi::c_int;
use std::mem::offset_of;
use std::ptr::NonNull;

use ofverbs_abi::layout::PORT_ATTR_SIZE;
use rdma_sys::{ibv_context, ibv_device_attr};

use super::bits::Bits;
use crate::error::{Error, Result};
use crate::verbs::borrowed::Context;
use crate::verbs::{port, standard};

/// `struct ibv_device_attr` without the padding at its end, where `comp_mask` lies.
const STANDARD_SIZE: usize = offset_of!(ibv_device_attr, phys_port_cnt) + 1;

/// `struct ibv_exp_device_attr` of MLNX_OFED 3.1.
#[repr(C)]
pub struct DeviceAttr {
    standard: [u8; STANDARD_SIZE],
    comp_mask: u32,
    optional: [u8; 192],
}

const _: () = assert!(offset_of!(DeviceAttr, comp_mask) == 228 && size_of::<DeviceAttr>() == 424);

/// The offset and the size of the field that each of the first bits of `comp_mask` asks for. Later
/// bits ask for fields that the caller may not have.
const OPTIONAL_FIELDS: [(usize, usize); 16] = [
    (232, 40), // calc_cap
    (272, 8),  // timestamp_mask
    (280, 8),  // hca_core_clock
    (CAP_FLAGS_OFFSET, 8),
    (296, 4),  // max_dc_req_rd_atom
    (300, 4),  // max_dc_res_rd_atom
    (304, 4),  // inline_recv_sz
    (308, 4),  // max_rss_tbl_sz
    (312, 16), // ext_atom
    (328, 16), // umr_caps
    (344, 32), // odp_caps
    (376, 4),  // max_dct
    (380, 4),  // max_ctx_res_domain
    (384, 32), // rx_hash_caps
    (416, 4),  // max_wq_type_rq
    (420, 4),  // max_device_ctx
];
const CAP_FLAGS_OFFSET: usize = 288;
const ASKS_CAP_FLAGS: u32 = 1 << 3;

/// Here `comp_mask` is a question, and programs set every bit. So a bit that is not served is
/// cleared, and its field is zeroed for the programs that do not look at the mask again.
pub unsafe fn device(context: *mut ibv_context, attr: NonNull<DeviceAttr>) -> Result<()> {
    // SAFETY: the caller vouches for the pointers, and every field written is within `DeviceAttr`.
    unsafe {
        let found = standard::query_device(context)?;
        let (asked, bytes) = ((*attr.as_ptr()).comp_mask, attr.cast::<u8>());
        bytes.copy_from_nonoverlapping(NonNull::from(&found).cast(), STANDARD_SIZE);
        for (bit, (offset, size)) in OPTIONAL_FIELDS.into_iter().enumerate() {
            if asked >> bit & 1 != 0 {
                bytes.add(offset).write_bytes(0, size);
            }
        }
        if asked & ASKS_CAP_FLAGS != 0 {
            // The experimental capabilities are the upper half.
            bytes.add(CAP_FLAGS_OFFSET).cast().write(u64::from(found.device_cap_flags));
        }
        (*attr.as_ptr()).comp_mask = asked & ASKS_CAP_FLAGS;
    }
    Ok(())
}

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

pub fn port(context: Context, number: u8, attr: &mut PortAttr) -> Result<()> {
    PORT_COMP_MASK.check(attr.comp_mask)?;
    if attr.comp_mask & HAS_MASK1 != 0 {
        PORT_MASK1.check(attr.mask1)?;
    }
    // SAFETY: the standard fields come first, and the struct is aligned for them.
    unsafe {
        port::query_for_old_caller(context, number, NonNull::from(attr).cast(), PORT_ATTR_SIZE)
    }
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

pub unsafe fn gid(
    context: *mut ibv_context,
    port: u8,
    index: u32,
    attr: &mut GidAttr,
) -> Result<()> {
    GID_COMP_MASK.check(attr.comp_mask)?;
    let index = c_int::try_from(index).map_err(|_| Error::invalid("there is no such GID"))?;
    // SAFETY: the caller vouches for the context.
    unsafe {
        // This also tells a wrong port or index from an entry that has no type.
        let gid = standard::query_gid(context, port, index)?;
        if attr.comp_mask & ASKS_TYPE != 0 {
            attr.kind = standard::gid_is_roce_v2(context, port, index)?.into();
        }
        if attr.comp_mask & ASKS_GID != 0 {
            attr.gid = gid;
        }
    }
    Ok(())
}
