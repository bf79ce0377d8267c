//! Taking turns with all the others on this host who create duplex QPs on the same adapter.
//!
//! The adapter numbers QPs in the order in which they are created, so the halves of a duplex QP
//! end up as far apart as there are processes creating QPs. Taking turns keeps them close. It is
//! only a courtesy: a stopped process, or any other user, can hold the lock for good.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use crate::os::thread;
use crate::verbs::borrowed::Context;

/// How long a wait for the lock can take, on average.
const PATIENCE: Duration = Duration::from_secs(2);
const SHORTEST_NAP: Duration = Duration::from_micros(100);
const LONGEST_NAP: Duration = Duration::from_millis(20);

pub struct PairingLock {
    context: Context,
    /// The adapter's lock belongs to the context, so it does not keep its threads apart.
    is_taken: AtomicBool,
    /// If the lock is never released, a context waits for it once, not once for each QP.
    has_waited_in_vain: AtomicBool,
}

/// It ends when this is dropped.
pub struct Turn<'a>(&'a PairingLock);

impl PairingLock {
    pub fn new(context: Context) -> Self {
        Self { context, is_taken: false.into(), has_waited_in_vain: false.into() }
    }

    /// `None` if the wait is over and the turn has not come. A signal handler does not wait.
    pub fn take(&self) -> Option<Turn<'_>> {
        if thread::is_interrupting() {
            return self.try_take();
        }
        let is_patient = !self.has_waited_in_vain.load(SeqCst);
        let patience = if is_patient { thread::scattered(PATIENCE) } else { Duration::ZERO };
        let (start, mut nap) = (Instant::now(), SHORTEST_NAP);
        loop {
            let turn = self.try_take();
            if turn.is_some() || start.elapsed() >= patience {
                self.has_waited_in_vain.store(turn.is_none(), SeqCst);
                return turn;
            }
            // flock has no time limit of its own.
            thread::pause(nap);
            nap = LONGEST_NAP.min(nap * 2);
        }
    }

    fn try_take(&self) -> Option<Turn<'_>> {
        if self.is_taken.swap(true, SeqCst) {
            return None;
        }
        if !self.context.try_lock_adapter() {
            self.is_taken.store(false, SeqCst);
            return None;
        }
        Some(Turn(self))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.context.unlock_adapter();
        self.0.is_taken.store(false, SeqCst);
    }
}
