//! A port's attributes, with the link that the caller is to be told of.

use std::ffi::c_int;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Release;

use ofverbs_abi::layout::PORT_ATTR_SIZE;
use ofverbs_abi::link::{Caller, Link};
use ofverbs_abi::{extended_op, private};
use rdma_sys::{ibv_context, ibv_gid, ibv_port_attr};

use super::borrowed::Context;
use super::change::{Change, PATH};
use super::hooks::{self, hook};
use super::library;
use super::outcome::status;
use crate::config::{self, Level};
use crate::error::{Errno, Error, Result};
use crate::os::cancel;

/// Where newer headers have `active_speed_ex`, the speed again in 32 bits. It is 0 if the kernel
/// does not give it.
const WIDE_SPEED: usize = 52;

/// # Safety
/// `attr` must have `size` bytes.
pub unsafe fn query(
    context: Context,
    port: u8,
    attr: NonNull<ibv_port_attr>,
    size: usize,
    caller: Caller,
) -> Result<()> {
    if caller == Caller::Old {
        context.add_signs(private::HAS_OLD_USER);
    }
    let extra =
        size.checked_sub(PORT_ATTR_SIZE).ok_or(Error::invalid("the struct is too small"))?;
    let (context, attr) = (context.as_ptr(), attr.as_ptr());
    // SAFETY: the context is valid. The library's function writes OFED's struct, and the slot's as
    // much as it is told.
    unsafe {
        attr.cast::<u8>().add(PORT_ATTR_SIZE).write_bytes(0, extra);
        match extended_op!(context, query_port).filter(|_| extra > 0) {
            Some(query) => {
                status("ibv_query_port", format_args!("{port}"), query(context, port, attr, size))?
            }
            None => library::query_port(context, port, attr)?,
        }
        report_link(port, attr, size, caller);
    }
    Ok(())
}

/// # Safety
/// `attr` must have `size` bytes that a query has filled in.
unsafe fn report_link(port: u8, attr: *mut ibv_port_attr, size: usize, caller: Caller) {
    let setting = config::link();
    let Some(limit) = setting.limit(caller).filter(|_| size >= PORT_ATTR_SIZE) else { return };
    // SAFETY: the two fields are in OFED's struct, and the third is touched only if it is there.
    unsafe {
        let real = Link { speed: (*attr).active_speed, width: (*attr).active_width };
        let reported = real.reported(setting, caller);
        ((*attr).active_speed, (*attr).active_width) = (reported.speed, reported.width);
        if size >= WIDE_SPEED + size_of::<u32>() {
            let wide_speed = attr.byte_add(WIDE_SPEED).cast::<u32>();
            *wide_speed = (*wide_speed).min(limit.into());
        }
        if reported != real {
            // A modern program's query is no call of the shim's, and so can be cancelled.
            cancel::disabled(|| {
                log!(Debug, "  port {port} is {real}, and is reported as {reported}")
            });
        }
    }
}

/// Programs fix their GID index when they are compiled, and say only that a move to RTR has failed.
pub fn log_missing_gid(context: Context, change: &Change) {
    let path = &change.attr.ah_attr;
    if config::log_level() < Level::Error || !change.has(PATH) || path.is_global == 0 {
        return;
    }
    let (port, index) = (path.port_num, path.grh.sgid_index);
    // SAFETY: the context is valid, and a GID is 16 bytes, seen either way.
    let gid = unsafe { query_gid(context.as_ptr(), port, index.into()).map(|gid| gid.raw) };
    if gid.ok().is_none_or(|gid| gid == [0; 16]) {
        log!(
            Error,
            "port {port} has no GID at index {index}; `ofv check` lists the indexes that it has"
        );
    }
}

/// # Safety
/// The context must be valid.
pub unsafe fn query_gid(context: *mut ibv_context, port: u8, index: c_int) -> Result<ibv_gid> {
    let mut gid = ibv_gid { raw: [0; 16] };
    Errno(0).set();
    // SAFETY: the verb writes one GID.
    let code = unsafe { rdma_sys::ibv_query_gid(context, port, index, &mut gid) };
    status("ibv_query_gid", format_args!("{port}, {index}"), code).map(|()| gid)
}

/// Inline code asks through a slot of the context. OFED's gets `for_old_callers` there. Today's
/// is left alone, unless `OFV_LINK` names a speed.
pub fn hook_slots(
    context: Context,
    for_old_callers: unsafe extern "C" fn(*mut ibv_context, u8, *mut ibv_port_attr) -> c_int,
) -> Result<()> {
    if let Some(slot) = hooks::slot(context, private::OLD_QUERY_PORT_SLOT) {
        slot.store(for_old_callers as _, Release);
    }
    if config::link().limit(Caller::Modern).is_none() {
        return Ok(());
    }
    hook!(query_port(context: *mut ibv_context, port: u8, attr: *mut ibv_port_attr, size: usize) -> c_int = |next| {
        let code = next(context, port, attr, size);
        if code == 0 {
            report_link(port, attr, size, Caller::Modern);
        }
        code
    })
    .install(context)
}
