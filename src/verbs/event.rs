//! Reading async events.
//!
//! The shim does `ibv_get_async_event`'s `read` itself. glibc can act on a cancellation after
//! that call has taken an event, and destroying the event's object would then wait forever for
//! its ack. With the buffer in its own frame, the shim can still acknowledge it.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::time::Instant;

use ofverbs_abi::layout::{Element, ofv_async_event};
use ofverbs_abi::private;
use rdma_sys::ibv_event_type::*;
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{ibv_qp, ibv_srq};

use super::borrowed::Context;
use super::cookie::Cookie;
use super::{library, wrapped};
use crate::error::{Errno, Error, Result};
use crate::number::QpNum;
use crate::os::jump;

pub const LAST_WQE_REACHED: u32 = IBV_EVENT_QP_LAST_WQE_REACHED as u32;

fn is_of_qp(kind: u32) -> bool {
    (IBV_EVENT_QP_FATAL as u32..=IBV_EVENT_PATH_MIG_ERR as u32).contains(&kind)
        || kind == LAST_WQE_REACHED
}

fn is_of_srq(kind: u32) -> bool {
    kind == IBV_EVENT_SRQ_ERR as u32 || kind == IBV_EVENT_SRQ_LIMIT_REACHED as u32
}

/// Whether an event can mean that its QP has gone to ERR.
pub fn is_failure(kind: u32) -> bool {
    (IBV_EVENT_QP_FATAL as u32..=IBV_EVENT_QP_ACCESS_ERR as u32).contains(&kind)
        || kind == LAST_WQE_REACHED
}

/// The address of the wrapper that an event is about, if it is about one.
///
/// # Safety
/// The program must have been given the event, and not have acknowledged it.
pub unsafe fn wrapper_of(event: &ofv_async_event) -> Option<usize> {
    let kind = event.event_type;
    // SAFETY: the type says what the object is, and the missing ack keeps it alive.
    unsafe {
        let object = event.element.object;
        let is_wrapper = (is_of_qp(kind) && wrapped::is_wrapped_qp(object.cast()))
            || (is_of_srq(kind) && wrapped::is_wrapped_srq(object.cast()));
        is_wrapper.then_some(object as usize)
    }
}

/// `struct ib_uverbs_async_event_desc`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Record {
    element: u64,
    kind: u32,
    reserved: u32,
}

const NOT_READ: u32 = u32::MAX;

/// An event that has been read, and that libibverbs has not seen yet.
#[derive(Clone, Copy)]
pub struct Unread {
    context: Context,
    record: Record,
}

/// Whether an event can be read, after waiting for one until the deadline at most.
pub fn arrives_before(context: Context, deadline: Instant) -> bool {
    let limit = deadline.saturating_duration_since(Instant::now()).as_millis() + 1;
    // SAFETY: the context is valid, and `poll` gets one descriptor.
    unsafe {
        let fd = (*context.as_ptr()).async_fd;
        libc::poll(&mut libc::pollfd { fd, events: libc::POLLIN, revents: 0 }, 1, limit as _) > 0
    }
}

/// Waits for an event. Only here and in [`arrives_before`] can the shim's thread be cancelled.
pub fn wait(context: Context) -> Result<Unread> {
    let record = Cell::new(Record { element: 0, kind: NOT_READ, reserved: 0 });
    let unread = || Unread { context, record: record.get() };
    let acknowledge_if_read = || {
        if record.get().kind != NOT_READ {
            let _ = unread().accept().acknowledge();
        }
    };
    // SAFETY: the context is valid, and the buffer is a whole record.
    let length = jump::undoing(acknowledge_if_read, || unsafe {
        libc::read((*context.as_ptr()).async_fd, record.as_ptr().cast(), size_of::<Record>())
    });
    match usize::try_from(length) {
        Ok(length) if length == size_of::<Record>() => Ok(unread()),
        Ok(_) => Err(Error::new(libc::EIO, "the device has gone")),
        Err(_) => Err(Error { errno: Errno::last(), cause: "reading async_fd" }),
    }
}

impl Unread {
    /// Does the rest of `ibv_get_async_event`: it decodes the event, and shows it to the provider.
    pub fn accept(self) -> Event {
        let Record { element, kind, .. } = self.record;
        let mut event = ofv_async_event {
            element: Element { object: element as *mut c_void },
            event_type: kind,
        };
        // On a little-endian machine, a port number is in the right place already.
        if cfg!(target_endian = "big") && element <= u8::MAX.into() {
            event.element = Element { object: null_mut() };
            event.element.number = element as u32;
        }
        let context = self.context.as_ptr();
        // SAFETY: the context is valid, and the event is one of its own.
        unsafe {
            if let Some(hook) = private::event_hook(context) {
                hook(context, (&raw mut event).cast());
            }
        }
        Event(event)
    }
}

/// An event that awaits its ack. Until then, its object cannot be destroyed.
pub struct Event(ofv_async_event);

/// The QP or SRQ that an event is about.
pub struct Source {
    pub cookie: Cookie,
    pub qp: Option<QpNum>,
    pub is_receive_qp: bool,
}

impl Event {
    /// An event that the program hands back.
    ///
    /// # Safety
    /// The program must have been given it as libibverbs has it, and not have acknowledged it.
    pub unsafe fn of_program(event: ofv_async_event) -> Self {
        Self(event)
    }

    pub fn kind(&self) -> u32 {
        self.0.event_type
    }

    pub fn source(&self) -> Option<Source> {
        // SAFETY: the type says what the object is, and the missing ack keeps it alive.
        unsafe {
            let object = self.0.element.object;
            if is_of_qp(self.kind()) {
                let qp = object.cast::<ibv_qp>();
                let cookie = Cookie::load(&raw mut (*qp).qp_context);
                let is_receive_qp = (*qp).qp_type == IBV_QPT_XRC_RECV;
                return Some(Source { cookie, qp: Some(QpNum((*qp).qp_num)), is_receive_qp });
            }
            let srq = is_of_srq(self.kind()).then_some(object.cast::<ibv_srq>())?;
            let cookie = Cookie::load(&raw mut (*srq).srq_context);
            Some(Source { cookie, qp: None, is_receive_qp: false })
        }
    }

    pub fn acknowledge(mut self) -> Result<()> {
        // SAFETY: this is the event's one ack.
        unsafe { library::ack_async_event(&mut self.0) }
    }

    /// Leaves the ack to the program.
    pub fn hand_over(self) -> ofv_async_event {
        self.0
    }
}
