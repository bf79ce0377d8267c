//! The verbs on a context as a whole.

use std::ffi::c_int;
use std::ptr::null_mut;

use ofverbs_abi::layout::{PORT_ATTR_SIZE, XRC_QP_EVENT_FLAG, ofv_async_event};
use ofverbs_abi::link::Caller;
use ofverbs_abi::private::HAS_OLD_USER;
use rdma_sys::{ibv_context, ibv_device, ibv_port_attr};

use super::call::{control, object, required, status};
use super::exp::TABLE;
use super::poll;
use super::qp::ofv_open_qp;
use crate::core::{event, registry};
use crate::error::{Errno, Error, Result};
use crate::exp::old_qp;
use crate::os::{cancel, thread};
use crate::summary;
use crate::verbs::borrowed::Context;
use crate::verbs::event::Event;
use crate::verbs::{self, callers, extended_cq, open_qp, port, wrapped};

/// Opens a context, and prepares it for the verbs that binaries have inline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_open_device(device: *mut ibv_device) -> *mut ibv_context {
    object(format_args!("ibv_open_device({device:p})"), || {
        let context = Context::open(required(device)?)?;
        prepare(context).inspect_err(|_| _ = context.close())?;
        summary::count_adapter();
        Ok(context.as_ptr())
    })
}

unsafe fn prepare(context: Context) -> Result<()> {
    open_qp::hook_slot(context, ofv_open_qp)?;
    port::hook_slots(context, ofv_query_port)?;
    extended_cq::hook_slot(context)?;
    old_qp::hook_slot(context)?;
    let gets_table = callers::survey(context);
    if context.signs() & HAS_OLD_USER != 0 {
        old_qp::prepare(context);
    }
    if gets_table {
        TABLE.attach(context);
        // ibv_exp_get_provider_func hands out what is in the slots now, for QPs that come later.
        wrapped::hook_slots(context)?;
        poll::hook_early(context)?;
    }
    Ok(())
}

/// Fills in OFED's 48 bytes of a port's attributes, with a link that old programs know.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_query_port(
    context: *mut ibv_context,
    port_num: u8,
    attr: *mut ibv_port_attr,
) -> c_int {
    ofv_query_port_ex(context, port_num, attr, PORT_ATTR_SIZE)
}

/// The same for a struct of any size from 48 bytes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_query_port_ex(
    context: *mut ibv_context,
    port_num: u8,
    attr: *mut ibv_port_attr,
    size: usize,
) -> c_int {
    status(format_args!("ibv_query_port({context:p}, {port_num})"), || {
        port::query(Context::new(required(context)?), port_num, required(attr)?, size, Caller::Old)
    })
}

/// cbindgen:ignore
///
/// Old code imports this name. Code that looks it up can be modern, as NCCL is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ibv_query_port(
    context: *mut ibv_context,
    port_num: u8,
    attr: *mut ibv_port_attr,
) -> c_int {
    status(format_args!("ibv_query_port({context:p}, {port_num})"), || {
        let context = Context::new(required(context)?);
        let caller =
            if callers::has_imported_query_port(context) { Caller::Old } else { Caller::Modern };
        port::query(context, port_num, required(attr)?, PORT_ATTR_SIZE, caller)
    })
}

/// Waits for an async event. A receive QP's has OFV_XRC_QP_EVENT_FLAG set in its type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_get_async_event(
    context: *mut ibv_context,
    event: *mut ofv_async_event,
) -> c_int {
    cancel::deferred(|| next_event(context, event)).map_or(-1, |()| 0)
}

/// The thread can be cancelled while it waits, so this frame owns nothing.
unsafe fn next_event(context: *mut ibv_context, out: *mut ofv_async_event) -> Result<()> {
    let context = required(out).and(required(context)).map(|context| Context::new(context));
    loop {
        let call =
            format_args!("ibv_get_async_event({:p})", context.map_or(null_mut(), Context::as_ptr));
        let found = if let Ok(context) = context
            && let Some(deadline) = thread::in_call(|| event::deadline_of_held_event(context))
            && !verbs::event::arrives_before(context, deadline)
        {
            control(call, || Ok(event::release_held_event(context)))?
        } else {
            match context.and_then(verbs::event::wait) {
                // These two are part of the verb's normal use, and not worth a line in the log.
                Err(error @ Error { errno: Errno(libc::EAGAIN | libc::EINTR), .. }) => {
                    return Err(error);
                }
                unread => control(call, || event::translate(unread?.accept()))?,
            }
        };
        if let Some(event) = found {
            out.write(event);
            return Ok(());
        }
    }
}

/// Acknowledges an event. For a receive QP's, this is allowed and not needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_ack_async_event(event: *mut ofv_async_event) {
    let _ = control(format_args!("ibv_ack_async_event({event:p})"), || {
        let given = required(event)?.as_ref();
        if given.event_type & XRC_QP_EVENT_FLAG != 0 {
            return Ok(());
        }
        match verbs::event::wrapper_of(given) {
            Some(wrapper) => event::acknowledge(wrapper),
            None => Event::of_program(*given).acknowledge(),
        }
    });
}

/// Closes a context. The kernel ends its domains, registrations, XRC SRQs and XRC QPs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_close_device(context: *mut ibv_context) -> c_int {
    let close = || {
        let context = Context::new(required(context)?);
        registry::forget(context);
        context.close()
    };
    control(format_args!("ibv_close_device({context:p})"), close).map_or(-1, |()| 0)
}
