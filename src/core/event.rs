//! Routes an async event to its owner, and gives it the form that OFED gave it.

use std::ptr::null_mut;
use std::time::Instant;

use ofverbs_abi::layout::{Element, XRC_QP_EVENT_FLAG, ofv_async_event};

use super::registry::{self, Object};
use super::twins;
use crate::error::Result;
use crate::verbs::borrowed::Context;
use crate::verbs::cookie::Cookie;
use crate::verbs::event::{self, Event, LAST_WQE_REACHED, Source};
use crate::verbs::wrapper_memory::address_behind;

/// What the program is to see of an event, if anything.
///
/// The shim's own objects get their ack here. Nothing here waits for an object's lock, since the
/// events of all other objects would wait too.
pub fn translate(event: Event) -> Result<Option<ofv_async_event>> {
    let kind = event.kind();
    let Some(Source { cookie, qp, is_receive_qp }) = event.source() else {
        return Ok(Some(event.hand_over()));
    };
    if cookie == Cookie::muted() {
        return event.acknowledge().map(|()| None);
    }
    let mut element = Element { object: null_mut() };
    if let Some(number) = qp.filter(|_| cookie == Cookie::registration()) {
        event.acknowledge()?;
        element.number = number.0;
        return Ok(Some(ofv_async_event { element, event_type: kind | XRC_QP_EVENT_FLAG }));
    }
    let is_given = match (registry::find(address_behind(cookie)), qp) {
        (Ok(Some(Object::Qp(wrapper))), Some(_)) => {
            event.acknowledge()?;
            element.object = wrapper.memory.as_ptr();
            wrapper.offer_event(|| {
                if event::is_failure(kind) {
                    wrapper.follow_up_failure(Instant::now());
                }
                kind != LAST_WQE_REACHED || twins::is_due(&wrapper, is_receive_qp)
            })
        }
        (Ok(Some(Object::Srq(wrapper))), None) => {
            event.acknowledge()?;
            element.object = wrapper.memory.as_ptr();
            wrapper.offer_event(|| true)
        }
        _ => return Ok(Some(event.hand_over())),
    };
    Ok(is_given.then_some(ofv_async_event { element, event_type: kind }))
}

pub use twins::deadline as deadline_of_held_event;

/// The event that has waited for its twin until the deadline, if its QP is still there.
pub fn release_held_event(context: Context) -> Option<ofv_async_event> {
    let wrapper = twins::take_overdue(context).filter(|wrapper| wrapper.offer_event(|| true))?;
    let element = Element { object: wrapper.memory.as_ptr() };
    Some(ofv_async_event { element, event_type: LAST_WQE_REACHED })
}

/// Counts the program's ack for a wrapper's event. Its context may have been closed since.
pub fn acknowledge(wrapper: usize) -> Result<()> {
    match registry::find(wrapper)? {
        Some(Object::Qp(qp)) => qp.acknowledge(),
        Some(Object::Srq(srq)) => srq.acknowledge(),
        _ => {}
    }
    Ok(())
}
