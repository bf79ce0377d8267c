//! Everything that the shim remembers, under its one lock.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::domain::{Domain, DomainId};
use crate::error::Error;
use crate::monitor::{Guard, Monitor, Slot, Step};
use crate::verbs::Context;
use crate::wrapper::{Wrapper, WrapperId};

pub struct State {
    pub domains: BTreeMap<DomainId, Slot<Box<Domain>>>,
    pub wrappers: BTreeMap<WrapperId, Wrapper>,
    /// The contexts whose slots are hooked, and how many wrappers each has.
    pub hooked: BTreeMap<Context, usize>,
}

static STATE: Monitor<State> = Monitor::new(State {
    domains: BTreeMap::new(),
    wrappers: BTreeMap::new(),
    hooked: BTreeMap::new(),
});
static IN_USE: AtomicBool = AtomicBool::new(false);

pub fn state() -> &'static Monitor<State> {
    if !IN_USE.load(Ordering::Acquire) {
        guard_against_forks();
    }
    &STATE
}

/// `None` in a program that has made no legacy call, which so never takes the lock.
pub fn state_if_used() -> Option<&'static Monitor<State>> {
    IN_USE.load(Ordering::Acquire).then_some(&STATE)
}

impl State {
    pub fn domain_slot(&mut self, id: DomainId) -> Step<&mut Slot<Box<Domain>>> {
        Ok(self.domains.get_mut(&id).ok_or(Error::invalid("not an open XRC domain"))?)
    }

    pub fn domain(&mut self, id: DomainId) -> Step<&mut Domain> {
        Ok(self.domain_slot(id)?.idle()?)
    }

    pub fn wrapper(&mut self, id: WrapperId) -> Step<&mut Wrapper> {
        Ok(self.wrappers.get_mut(&id).ok_or(Error::invalid("not a live XRC QP or SRQ"))?)
    }
}

thread_local! {
    /// The lock, while this thread forks.
    static HELD: Cell<Option<ManuallyDrop<Guard<'static, State>>>> = const { Cell::new(None) };
}

/// Holds the lock over a fork, so that the child gets it free and the state whole. Racing
/// threads may each register the handlers, which therefore do nothing the second time.
#[cold]
fn guard_against_forks() {
    extern "C" fn before() {
        HELD.set(HELD.take().or_else(|| Some(ManuallyDrop::new(STATE.lock()))));
    }
    extern "C" fn in_parent() {
        drop(HELD.take().map(ManuallyDrop::into_inner));
    }
    extern "C" fn in_child() {
        if let Some(guard) = HELD.take() {
            ManuallyDrop::into_inner(guard).release_in_child();
        }
    }
    // SAFETY: the library is never unloaded, so the handlers stay valid.
    unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) };
    IN_USE.store(true, Ordering::Release);
}
