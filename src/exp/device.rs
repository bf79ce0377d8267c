//! A device's attributes, with those of the experimental features that are served on it.

use crate::verbs::outcome::created;
use std::ffi::c_int;
use std::mem::offset_of;
use std::ptr::NonNull;

use rdma_sys::ibv_atomic_cap::IBV_ATOMIC_NONE;
use rdma_sys::{ibv_device, ibv_device_attr};

use super::atomics::support::Support;
use crate::error::Result;
use crate::verbs::borrowed::Context;

/// `struct ibv_device_attr` without the padding at its end, where `comp_mask` lies.
const STANDARD_SIZE: usize = offset_of!(ibv_device_attr, phys_port_cnt) + 1;

/// The start of `struct ibv_exp_device_attr`.
#[repr(C)]
pub struct Attr {
    standard: [u8; STANDARD_SIZE],
    comp_mask: u32,
}

const _: () = assert!(offset_of!(Attr, comp_mask) == 228);

/// The bit of `comp_mask` that asks for a field, its offset, and its size.
struct Field(u32, usize, usize);

const TIMESTAMP_MASK: Field = Field(1, 272, 8);
const CORE_CLOCK: Field = Field(2, 280, 8);
const CAP_FLAGS: Field = Field(3, 288, 8);
const EXT_ATOM: Field = Field(8, 312, 16);
const MAX_RES_DOMAINS: Field = Field(12, 380, 4);
/// These two came after release 3.1. A binary's inline code refuses a bit that it does not know, so
/// a caller that asks for one has the field.
const MASKED_ATOMIC: Field = Field(19, 448, 24);
const MAX_DM_SIZE: Field = Field(29, 560, 8);

/// The other fields of release 3.1.
const NOT_SERVED: [Field; 11] = [
    Field(0, 232, 40),  // calc_cap
    Field(4, 296, 4),   // max_dc_req_rd_atom
    Field(5, 300, 4),   // max_dc_res_rd_atom
    Field(6, 304, 4),   // inline_recv_sz
    Field(7, 308, 4),   // max_rss_tbl_sz
    Field(9, 328, 16),  // umr_caps
    Field(10, 344, 32), // odp_caps
    Field(11, 376, 4),  // max_dct
    Field(13, 384, 32), // rx_hash_caps
    Field(14, 416, 4),  // max_wq_type_rq
    Field(15, 420, 4),  // max_device_ctx
];

/// IBV_EXP_DEVICE_EXT_ATOMICS and IBV_EXP_DEVICE_EXT_MASKED_ATOMICS.
const CAN_MASK: u64 = 1 << 36 | 1 << 46;
const CAN_ALLOCATE: u64 = 1 << 62;

/// Each size in bytes is a bit of these masks.
const STANDARD_ATOMIC: u64 = 8;
/// `struct ibv_exp_ext_atomics_params`.
#[repr(C)]
struct ExtAtom(u64, [u32; 2]);

/// `struct ibv_exp_masked_atomic_params`.
#[repr(C)]
struct MaskedAtomic([u32; 2], u64, u64);

/// Here `comp_mask` is a question, and programs set every bit. So the bit of what is not served is
/// cleared, and its field is zeroed for the programs that do not look at the mask again.
struct Answer {
    attr: NonNull<u8>,
    asked: u32,
    given: u32,
}

impl Answer {
    /// The caller's struct must have each field that it asks for.
    ///
    /// # Safety
    /// `T` must be the field's type.
    unsafe fn give<T>(&mut self, Field(bit, offset, size): Field, value: Option<T>) {
        if self.asked >> bit & 1 == 0 {
            return;
        }
        self.attr.add(offset).write_bytes(0, size);
        if let Some(value) = value {
            self.attr.add(offset).cast().write(value);
            self.given |= 1 << bit;
        }
    }
}

pub unsafe fn query(context: Context, attr: NonNull<Attr>) -> Result<()> {
    let unless_zero = |value: u64| (value != 0).then_some(value);

    let found = context.attributes()?;
    let has_atomics = found.orig_attr.atomic_cap != IBV_ATOMIC_NONE;
    let sizes =
        has_atomics.then(|| Support::of(context.as_ptr()).ok()).flatten().map(|found| found.sizes);
    let flags = CAN_ALLOCATE | sizes.map_or(0, |_| CAN_MASK);
    // The widest field of an addition in bits, and the logarithm of the largest size.
    let limits = |sizes: u64| [64, sizes.ilog2()];
    // Only a reply of the standard size is turned into the host's byte order.
    let turned = if cfg!(target_endian = "big") { 0 } else { STANDARD_ATOMIC };
    let in_host_order = |sizes: u64| if turned == 0 { sizes } else { turned };
    // Open MPI looks here for the standard atomics too.
    let ext_atom = sizes.map_or(ExtAtom(STANDARD_ATOMIC, [0; 2]), |sizes| {
        ExtAtom(in_host_order(sizes), limits(sizes))
    });
    let masked = sizes.map(|sizes| MaskedAtomic(limits(sizes), sizes, sizes & !turned));

    let mut answer = Answer { attr: attr.cast(), asked: attr.as_ref().comp_mask, given: 0 };
    answer.attr.copy_from_nonoverlapping(NonNull::from(&found).cast(), STANDARD_SIZE);
    NOT_SERVED.into_iter().for_each(|field| answer.give(field, None::<()>));
    answer.give(CAP_FLAGS, Some(flags | u64::from(found.orig_attr.device_cap_flags)));
    answer.give(EXT_ATOM, has_atomics.then_some(ext_atom));
    answer.give(MASKED_ATOMIC, masked);
    answer.give(MAX_DM_SIZE, unless_zero(found.max_dm_size));
    let clock = unless_zero(found.hca_core_clock);
    answer.give(CORE_CLOCK, clock);
    answer.give(TIMESTAMP_MASK, clock.and(unless_zero(found.completion_timestamp_mask)));
    answer.give(MAX_RES_DOMAINS, Some(i32::MAX));
    (*attr.as_ptr()).comp_mask = answer.given;
    Ok(())
}

pub unsafe fn list(count: *mut c_int) -> Result<NonNull<*mut ibv_device>> {
    created("ibv_get_device_list", format_args!(""), || rdma_sys::ibv_get_device_list(count))
}
