//! Flow steering rules.

use std::mem::offset_of;
use std::ptr::NonNull;
use std::slice;

use ofverbs_abi::extended_op;
use rdma_sys::{ibv_context, ibv_flow, ibv_flow_attr, ibv_qp};

use super::bits::{Bits, NOT_SERVED};
use crate::error::{Error, Result};
use crate::verbs::outcome::{created, status};

/// `struct ibv_exp_flow_attr`. Its specifications follow it.
#[repr(C)]
pub struct Attr {
    kind: u32,
    size: u16,
    priority: u16,
    num_of_specs: u8,
    port: u8,
    flags: u32,
    reserved: u64,
}

/// `struct ibv_exp_flow` is `struct ibv_flow` without its first field.
#[repr(C)]
pub struct Flow {
    context: *mut ibv_context,
}

const FLOW_OFFSET: usize = offset_of!(ibv_flow, context);

const FLAGS: Bits = Bits {
    field: "ibv_exp_flow_attr.flags",
    served: 0,
    prefix: "IBV_EXP_FLOW_ATTR_FLAGS_",
    first_named: 0,
    names: "ALLOW_LOOP_BACK",
};

/// What every specification starts with. Its value and its mask follow, in equal sizes.
#[repr(C)]
#[derive(Clone, Copy)]
struct SpecHeader {
    kind: u32,
    size: u16,
}

const AFTER_SIZE: usize = offset_of!(SpecHeader, size) + size_of::<u16>();

const ETHERNET: u32 = 0x20;
const IPV4: u32 = 0x30;
/// Only the addresses. Today this number stands for the layout of `IPV6_EXT`.
const IPV6: u32 = 0x31;
const IPV4_EXT: u32 = 0x32;
const IPV6_EXT: u32 = 0x33;
const TCP: u32 = 0x40;
const UDP: u32 = 0x41;
const VXLAN: u32 = 0x50;
const INNER: u32 = 0x100;
const TAG: u32 = 0x1000;
const DROP: u32 = 0x1001;

const IPV6_ADDRESSES_SIZE: usize = 32;
const IPV6_EXT_SIZE: u16 = 88;

/// The size of a specification of this type in MLNX_OFED.
fn size_of_spec(kind: u32) -> Result<u16> {
    Ok(match kind & !INNER {
        ETHERNET => 40,
        IPV4 => 24,
        IPV6 => 72,
        IPV4_EXT => 32,
        IPV6_EXT => IPV6_EXT_SIZE,
        TCP | UDP | VXLAN => 16,
        TAG => 12,
        DROP => 8,
        _ => {
            log!(Error, "a flow specification has the type {kind:#x}, which is not served");
            return Err(NOT_SERVED);
        }
    })
}

/// Appends a specification in today's form. Only those for IPv6 have changed.
fn append_spec(rule: &mut Vec<u8>, kind: u32, spec: &[u8]) {
    if ![IPV6, IPV6_EXT].contains(&(kind & !INNER)) {
        rule.extend_from_slice(&kind.to_ne_bytes());
        rule.extend_from_slice(&(spec.len() as u16).to_ne_bytes());
        return rule.extend_from_slice(spec.get(AFTER_SIZE..).unwrap_or_default());
    }
    rule.extend_from_slice(&(IPV6 | kind & INNER).to_ne_bytes());
    rule.extend_from_slice(&IPV6_EXT_SIZE.to_ne_bytes());
    rule.extend_from_slice(&[0; 2]);
    let filters = spec.get(size_of::<SpecHeader>()..).unwrap_or_default();
    if kind & !INNER == IPV6_EXT {
        return rule.extend_from_slice(filters);
    }
    for addresses in filters.chunks(IPV6_ADDRESSES_SIZE) {
        rule.extend_from_slice(addresses);
        rule.extend_from_slice(&[0; 8]);
    }
}

/// Today's `struct ibv_flow_attr` with its specifications, in words for their alignment.
unsafe fn translate(attr: *const Attr) -> Result<Vec<u32>> {
    let Attr { kind, priority, num_of_specs, port, flags, .. } = attr.read_unaligned();
    FLAGS.check(flags)?;

    let mut rule = vec![0; size_of::<ibv_flow_attr>()];
    let mut next = attr.wrapping_add(1).cast::<u8>();
    for later in (0..num_of_specs).rev() {
        // SAFETY: a specification is read only as far as its type says that it goes.
        unsafe {
            let header = next.cast::<SpecHeader>().read_unaligned();
            let size = size_of_spec(header.kind)?;
            // For most types, MLNX_OFED took the stated size only as the way to the next.
            let is_right = match header.kind & !INNER {
                IPV4_EXT | IPV6_EXT | VXLAN => header.size == size,
                _ => header.size >= size || later == 0,
            };
            if !is_right {
                return Err(Error::invalid("a flow specification has the wrong size"));
            }
            append_spec(&mut rule, header.kind, slice::from_raw_parts(next, size.into()));
            next = next.wrapping_add(header.size.into());
        }
    }

    let size = rule.len() as u16;
    let header =
        ibv_flow_attr { comp_mask: 0, type_: kind, size, priority, num_of_specs, port, flags };
    let mut words = vec![0u32; rule.len().div_ceil(size_of::<u32>())];
    // SAFETY: `words` has at least the bytes of `rule`, which starts with room for the header.
    unsafe {
        words.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(rule.as_ptr(), rule.len());
        words.as_mut_ptr().cast::<ibv_flow_attr>().write(header);
    }
    Ok(words)
}

const NO_STEERING: Error = Error::new(libc::EOPNOTSUPP, "the provider has no flow steering");

pub unsafe fn create(qp: *mut ibv_qp, attr: *const Attr) -> Result<*mut Flow> {
    let mut rule = translate(attr)?;
    // The slot refuses a QP that is a wrapper.
    let create = extended_op!((*qp).context, ibv_create_flow).ok_or(NO_STEERING)?;
    let make = || create(qp, rule.as_mut_ptr().cast());
    let flow: NonNull<ibv_flow> = created("ibv_create_flow", format_args!("{qp:p}"), make)?;
    Ok(flow.byte_add(FLOW_OFFSET).cast().as_ptr())
}

pub unsafe fn destroy(flow: *mut Flow) -> Result<()> {
    let flow = flow.byte_sub(FLOW_OFFSET).cast::<ibv_flow>();
    let code = extended_op!((*flow).context, ibv_destroy_flow).ok_or(NO_STEERING)?(flow);
    status("ibv_destroy_flow", format_args!("{flow:p}"), code)
}
