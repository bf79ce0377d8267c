//! Routes an async event to its owner, and gives it the form that OFED gave it.

use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use ofverbs_abi::layout::{Element, XRC_QP_EVENT_FLAG, ofv_async_event};

use super::registry::{self, Object};
use super::xrc_qp::whole::XrcQp;
use crate::error::Result;
use crate::os::lock::Lock;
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
                kind != LAST_WQE_REACHED || is_due(&wrapper, is_receive_qp)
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

/// The event that has waited for its twin until the deadline, if its QP is still there.
pub fn release_held_event(context: Context) -> Option<ofv_async_event> {
    let wrapper = take_overdue(context).filter(|wrapper| wrapper.offer_event(|| true))?;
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

/// The twin follows at once, on an adapter that raises one.
const PATIENCE: Duration = Duration::from_millis(100);

/// Both halves of a duplex QP raise LAST_WQE_REACHED, and the program is to get one. It reads an event
/// when `async_fd` is readable, and would block if that one were dropped. So the first of the two is
/// held, and its twin is given out.
struct Held {
    context: Context,
    qp: Weak<XrcQp>,
    is_from_receiver: bool,
    deadline: Instant,
}

/// The oldest is first.
static HELD: Lock<Vec<Held>> = Lock::new(Vec::new());
static ANY_WAS_HELD: AtomicBool = AtomicBool::new(false);

/// Takes one half's event, and says whether the program is to get one now.
fn is_due(qp: &Arc<XrcQp>, is_from_receiver: bool) -> bool {
    let Ok(all) = HELD.lock_or_take_over(None) else { return true };
    all.change(|all| {
        let place = all.iter().position(|held| held.qp.as_ptr() == Arc::as_ptr(qp));
        let earlier = place.map(|place| all.remove(place));
        if earlier.as_ref().is_some_and(|held| held.is_from_receiver != is_from_receiver) {
            qp.count_twins();
            return true;
        }
        // An earlier event of the same half had no twin, and is given in the place of this one.
        if earlier.is_none() && !qp.may_raise_twins() {
            return true;
        }
        ANY_WAS_HELD.store(true, SeqCst);
        let (context, deadline) = (qp.device.context, Instant::now() + PATIENCE);
        all.push(Held { context, qp: Arc::downgrade(qp), is_from_receiver, deadline });
        earlier.is_some()
    })
}

/// Until when the context's oldest held event waits for its twin.
pub fn deadline_of_held_event(context: Context) -> Option<Instant> {
    ANY_WAS_HELD.load(SeqCst).then_some(())?;
    let all = HELD.lock_or_take_over(None).ok()?;
    all.read(|all| all.iter().find(|held| held.context == context).map(|held| held.deadline))
}

/// The QP of a held event whose twin has not come in time.
fn take_overdue(context: Context) -> Option<Arc<XrcQp>> {
    let is_overdue = |held: &Held| held.context == context && held.deadline <= Instant::now();
    let all = HELD.lock_or_take_over(None).ok()?;
    let held = all.change(|all| all.iter().position(is_overdue).map(|place| all.remove(place)))?;
    held.qp.upgrade().inspect(|qp| qp.give_up_on_twin())
}
