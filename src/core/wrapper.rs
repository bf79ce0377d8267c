//! What an XRC SRQ and an `IBV_QPT_XRC` QP have in common. The program gets a wrapper in place of
//! the modern objects, so the shim has to count the acks of its events as libibverbs would.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;

use super::device::Device;
use crate::error::{Error, Result};
use crate::os::jump;
use crate::os::lock::{Counter, Lock};
use crate::verbs::outcome::{Destroy, destroy_in};
use crate::verbs::wrapped;
use crate::verbs::wrapper_memory::WrapperMemory;

pub const NOT_A_WRAPPER: Error = Error::invalid("not a live XRC QP or SRQ");

/// `Parts` has the modern objects, and `Signs` what is known of them without a lock.
pub struct Wrapper<Parts, Signs = ()> {
    pub device: Arc<Device>,
    pub memory: WrapperMemory,
    pub signs: Signs,
    /// `None` before they are made, and after they are destroyed.
    parts: Lock<Option<Parts>>,
    /// Events that the program has been given and has not acknowledged.
    unacknowledged: Counter,
    /// While it is being destroyed, it gives out no more events.
    is_closing: AtomicBool,
    /// The process that created it.
    creator: u32,
}

impl<Parts: Destroy, Signs: Default> Wrapper<Parts, Signs> {
    pub fn new(device: Arc<Device>) -> Result<Self> {
        wrapped::hook_slots(device.context)?;
        Ok(Self {
            device,
            memory: WrapperMemory::new(),
            signs: Signs::default(),
            parts: Lock::new(None),
            unacknowledged: Counter::default(),
            is_closing: AtomicBool::new(false),
            creator: std::process::id(),
        })
    }

    pub fn set_parts(&self, parts: Parts) -> Result<()> {
        self.parts.lock()?.change(|place| *place = Some(parts));
        Ok(())
    }

    /// Runs `work` on the parts, which no other call uses meanwhile.
    pub fn with_parts<T>(&self, work: impl FnOnce(&mut Parts) -> Result<T>) -> Result<T> {
        self.parts.lock()?.change(|parts| work(parts.as_mut().ok_or(NOT_A_WRAPPER)?))
    }

    /// The same, unless another call is using the parts until the deadline. Says whether it ran.
    pub fn with_parts_before(&self, deadline: Instant, work: impl FnOnce(&Parts)) -> bool {
        let parts = self.parts.lock_before(Some(deadline));
        parts.is_ok_and(|parts| parts.read(|parts| parts.as_ref().map(work)).is_some())
    }

    /// Whether the program is to get an event, for which it then owes an ack.
    pub fn offer_event(&self, is_wanted: impl FnOnce() -> bool) -> bool {
        // Counting first lets a destroy that begins now wait for the decision.
        self.unacknowledged.increment();
        let is_given = !self.is_closing.load(SeqCst) && is_wanted();
        if !is_given {
            self.acknowledge();
        }
        is_given
    }

    pub fn acknowledge(&self) {
        self.unacknowledged.decrement();
    }

    /// Like any destroy, this waits for the acks. It does so first: until it acks, the thread with
    /// the event may go on posting to the object and modifying it.
    pub fn destroy(&self) -> Result<()> {
        if self.is_closing.swap(true, SeqCst) {
            return Err(Error::new(libc::EBUSY, "it is being destroyed already"));
        }
        let destroy = || {
            // A forked child does not have the thread that owes an ack.
            if self.creator == std::process::id() {
                self.unacknowledged.wait_for_zero()?;
            }
            self.parts.lock()?.change(destroy_in)
        };
        let reopen = || self.is_closing.store(false, SeqCst);
        jump::undoing(reopen, destroy).inspect_err(|_| reopen())
    }

    /// Leaves the parts to the kernel, once the context is being closed. It waits for nobody.
    pub fn abandon(&self) {
        self.is_closing.store(true, SeqCst);
        if let Some(parts) = self.parts.try_lock() {
            parts.change(|parts| *parts = None);
        }
    }

    pub fn awaits_ack(&self) -> bool {
        !self.unacknowledged.is_zero()
    }
}
