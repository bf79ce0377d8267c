//! Reports once the LAST_WQE_REACHED that both halves of a duplex QP raise.
//!
//! A program reads an event when `async_fd` is readable, and would block if that one were dropped.
//! So the first of the two is held, and the second is given out.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::xrc_qp::whole::XrcQp;
use crate::os::lock::Lock;
use crate::verbs::borrowed::Context;

/// The twin follows at once, on an adapter that raises one.
const PATIENCE: Duration = Duration::from_millis(100);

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
pub fn is_due(qp: &Arc<XrcQp>, is_from_receiver: bool) -> bool {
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
pub fn deadline(context: Context) -> Option<Instant> {
    ANY_WAS_HELD.load(SeqCst).then_some(())?;
    let all = HELD.lock_or_take_over(None).ok()?;
    all.read(|all| all.iter().find(|held| held.context == context).map(|held| held.deadline))
}

/// The QP of a held event whose twin has not come in time.
pub fn take_overdue(context: Context) -> Option<Arc<XrcQp>> {
    let is_overdue = |held: &Held| held.context == context && held.deadline <= Instant::now();
    let all = HELD.lock_or_take_over(None).ok()?;
    let held = all.change(|all| all.iter().position(is_overdue).map(|place| all.remove(place)))?;
    held.qp.upgrade().inspect(|qp| qp.give_up_on_twin())
}
