//! The standard verbs that only the experimental ones need, logged and with their results mapped.
//! Those that the shim does not export are called by name.
//! Each is as unsafe as its C twin.

#![allow(clippy::missing_safety_doc)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::zeroed;
use std::ptr::{NonNull, null};

use ofverbs_abi::extended_op;
use rdma_sys::{
    ibv_comp_channel, ibv_context, ibv_cq, ibv_device, ibv_device_attr_ex, ibv_flow, ibv_flow_attr,
    ibv_modify_cq_attr, ibv_mr, ibv_pd, ibv_qp,
};

use super::library;
use super::outcome::{created, status};
use crate::error::{Errno, Error, Result};

unsafe extern "C" {
    fn ibv_read_sysfs_file(
        folder: *const c_char,
        file: *const c_char,
        text: *mut u8,
        size: usize,
    ) -> c_int;
}

pub unsafe fn get_device_list(count: *mut c_int) -> Result<NonNull<*mut ibv_device>> {
    // SAFETY: the caller vouches that `count` is NULL or writable.
    created("ibv_get_device_list", format_args!(""), || unsafe {
        rdma_sys::ibv_get_device_list(count)
    })
}

/// The extended attributes are 0 where the provider or the kernel has none.
pub unsafe fn query_device_ex(context: *mut ibv_context) -> Result<ibv_device_attr_ex> {
    // SAFETY: zeros are valid in every field, and the caller vouches for the context.
    unsafe {
        let mut attr: ibv_device_attr_ex = zeroed();
        let (size, query) = (size_of_val(&attr), extended_op!(context, query_device_ex));
        let mut code = query.map_or(libc::ENOSYS, |query| query(context, null(), &mut attr, size));
        if code != 0 {
            attr = zeroed();
            code = rdma_sys::ibv_query_device(context, &mut attr.orig_attr);
        }
        status("ibv_query_device_ex", format_args!(""), code).map(|()| attr)
    }
}

/// Asks sysfs, since the verb for it came only with rdma-core 32.
pub unsafe fn gid_is_roce_v2(context: *mut ibv_context, port: u8, index: c_int) -> Result<bool> {
    let file = format!("ports/{port}/gid_attrs/types/{index}\0");
    let mut text = [0; 32];
    // SAFETY: a valid context has a valid device, both paths end in NUL, and the size is `text`'s.
    let length = unsafe {
        let folder = (*(*context).device).ibdev_path.as_ptr();
        ibv_read_sysfs_file(folder, file.as_ptr().cast(), text.as_mut_ptr(), text.len())
    };
    match Errno::last() {
        _ if length >= 0 => Ok(CStr::from_bytes_until_nul(&text) == Ok(c"RoCE v2")),
        // An unused entry has no type, and neither has any on an old kernel.
        Errno(libc::EINVAL | libc::ENODATA | libc::ENOENT) => Ok(false),
        errno => Err(Error { errno, cause: "reading the GID's type" }),
    }
}

pub unsafe fn reg_mr(
    pd: *mut ibv_pd,
    address: *mut c_void,
    length: usize,
    access: c_int,
) -> Result<NonNull<ibv_mr>> {
    // SAFETY: the caller vouches for the PD, and the kernel checks the range.
    created("ibv_reg_mr", format_args!("{address:p}, {length}, access {access:#x}"), || unsafe {
        rdma_sys::ibv_reg_mr(pd, address, length, access)
    })
}

pub unsafe fn dereg_mr(mr: *mut ibv_mr) -> Result<()> {
    // SAFETY: the caller vouches for the region.
    unsafe { library::dereg_mr(mr) }
}

pub unsafe fn create_cq(
    context: *mut ibv_context,
    entries: c_int,
    cq_context: *mut c_void,
    channel: *mut ibv_comp_channel,
    vector: c_int,
) -> Result<NonNull<ibv_cq>> {
    // SAFETY: the caller vouches for the context and the channel.
    created("ibv_create_cq", format_args!("{entries}"), || unsafe {
        rdma_sys::ibv_create_cq(context, entries, cq_context, channel, vector)
    })
}

/// Creates a CQ for a binary's inline code, which holds the context's mutex, and afterwards counts
/// the CQ as a user of its channel. libibverbs takes that mutex to do the same.
pub unsafe fn within_inline_create_cq(
    context: *mut ibv_context,
    channel: *mut ibv_comp_channel,
    create: impl FnOnce() -> Result<NonNull<ibv_cq>>,
) -> Result<NonNull<ibv_cq>> {
    if channel.is_null() {
        return create();
    }
    // SAFETY: the caller vouches for the pointers, and that this thread holds the mutex.
    unsafe {
        libc::pthread_mutex_unlock(&raw mut (*context).mutex);
        let cq = create();
        libc::pthread_mutex_lock(&raw mut (*context).mutex);
        cq.inspect(|_| (*channel).refcnt -= 1)
    }
}

pub unsafe fn modify_cq(cq: *mut ibv_cq, change: &mut ibv_modify_cq_attr) -> Result<()> {
    const MISSING: Error = Error::new(libc::EOPNOTSUPP, "the provider has no CQ moderation");
    // SAFETY: the caller vouches for the CQ, and so for its context.
    let code = unsafe { extended_op!((*cq).context, modify_cq).ok_or(MISSING)?(cq, change) };
    status("ibv_modify_cq", format_args!("{cq:p}"), code)
}

const NO_STEERING: Error = Error::new(libc::EOPNOTSUPP, "the provider has no flow steering");

pub unsafe fn create_flow(qp: *mut ibv_qp, rule: *mut ibv_flow_attr) -> Result<NonNull<ibv_flow>> {
    // SAFETY: the caller vouches for the pointers. The slot refuses a QP that is a wrapper.
    unsafe {
        let create = extended_op!((*qp).context, ibv_create_flow).ok_or(NO_STEERING)?;
        created("ibv_create_flow", format_args!("{qp:p}"), || create(qp, rule))
    }
}

pub unsafe fn destroy_flow(flow: *mut ibv_flow) -> Result<()> {
    // SAFETY: the caller vouches for the flow.
    let code = unsafe { extended_op!((*flow).context, ibv_destroy_flow).ok_or(NO_STEERING)?(flow) };
    status("ibv_destroy_flow", format_args!("{flow:p}"), code)
}
