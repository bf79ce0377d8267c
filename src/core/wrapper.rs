//! What an XRC SRQ and an `IBV_QPT_XRC` QP have in common. The program gets a wrapper in place of
//! the modern objects, so the shim has to count the acks of its events as libibverbs would.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::device::Device;
use crate::error::{Error, Result};
use crate::os::counter::Counter;
use crate::os::lock::Lock;
use crate::verbs::destroy::{Destroy, destroy_in};
use crate::verbs::wrapper_memory::WrapperMemory;

pub const NOT_A_WRAPPER: Error = Error::invalid("not a live XRC QP or SRQ");

/// `Parts` has the modern objects, and `Events` what their events need without a lock.
pub struct Wrapper<Parts, Events = ()> {
    pub device: Arc<Device>,
    pub memory: WrapperMemory,
    pub events: Events,
    /// `None` before they are made, and after they are destroyed.
    parts: Lock<Option<Parts>>,
    /// Events that the program has been given and has not acknowledged.
    unacknowledged: Counter,
    /// While it is being destroyed, it gives out no more events.
    is_closing: AtomicBool,
    /// The process that created it.
    creator: u32,
}

impl<Parts: Destroy, Events: Default> Wrapper<Parts, Events> {
    /// Every wrapper ends in [`Self::destroy`], whether or not it was given its parts.
    pub fn new(device: Arc<Device>) -> Result<Self> {
        device.add_wrapper()?;
        Ok(Self {
            device,
            memory: WrapperMemory::new(),
            events: Events::default(),
            parts: Lock::new(None),
            unacknowledged: Counter::default(),
            is_closing: AtomicBool::new(false),
            creator: std::process::id(),
        })
    }

    pub fn set_parts(&self, parts: Parts) -> Result<()> {
        *self.parts.lock()? = Some(parts);
        Ok(())
    }

    /// Runs `work` on the parts, which no other call uses meanwhile.
    pub fn with_parts<T>(&self, work: impl FnOnce(&mut Parts) -> Result<T>) -> Result<T> {
        work(self.parts.lock()?.as_mut().ok_or(NOT_A_WRAPPER)?)
    }

    /// The same, unless another call is using the parts. Says whether it had them to itself.
    pub fn with_idle_parts(&self, work: impl FnOnce(&mut Parts)) -> bool {
        self.parts.try_lock().and_then(|mut parts| parts.as_mut().map(work)).is_some()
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
            destroy_in(&mut *self.parts.lock()?)
        };
        destroy().inspect_err(|_| self.is_closing.store(false, SeqCst))?;
        self.device.remove_wrapper();
        Ok(())
    }

    /// Leaves the parts to the kernel, once the context is being closed. It waits for nobody.
    pub fn abandon(&self) {
        self.is_closing.store(true, SeqCst);
        if let Some(mut parts) = self.parts.try_lock() {
            *parts = None;
        }
    }

    pub fn awaits_ack(&self) -> bool {
        !self.unacknowledged.is_zero()
    }
}
