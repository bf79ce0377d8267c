//! What a completion of one half means for the whole QP.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::registry::{self, Object};
use super::xrc_qp::numbers;
use crate::error::Errno;
use crate::number::QpNum;
use crate::os::{cancel, thread};
use crate::verbs::borrowed::Context;

/// Another thread's call on the QP takes microseconds, unless that thread has been stopped.
const PATIENCE: Duration = Duration::from_millis(100);

/// So that a stopped thread delays the first completion of a flush, and not each of them.
static HAS_WAITED_IN_VAIN: AtomicBool = AtomicBool::new(false);

/// The `qp_num` that the program is to see. After a failure, the whole QP is in ERR.
#[inline]
pub fn take(context: Context, number: u32, has_failed: bool) -> u32 {
    let Some((whole, node)) = numbers::find(context, QpNum(number)) else { return number };
    if has_failed {
        follow_up(node.object());
    }
    whole.0
}

/// For a failed completion that does not say whose it is.
pub fn take_unnamed_failure(context: Context) {
    numbers::all_wrappers(context).for_each(follow_up);
}

#[cold]
fn follow_up(wrapper: usize) {
    let patience = if HAS_WAITED_IN_VAIN.load(Relaxed) { Duration::ZERO } else { PATIENCE };
    let (errno, deadline) = (Errno::last(), Instant::now() + patience);
    let work = || match registry::find_before(wrapper, Some(deadline)) {
        Ok(Some(Object::Qp(qp))) => qp.follow_up_failure(deadline),
        found => found.is_ok(),
    };
    HAS_WAITED_IN_VAIN.store(!cancel::disabled(|| thread::in_call(work)), Relaxed);
    errno.set();
}
