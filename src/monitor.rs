//! A lock that is only ever held for bookkeeping, and slots that stand in for it meanwhile.
//!
//! A call that needs the kernel takes its object out of a [`Slot`], drops the lock, and puts the
//! object back afterwards. So it delays only those calls that want the same object.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};

/// Tells this process from the ones that it was forked from.
#[derive(Clone, Copy, PartialEq)]
pub struct Generation(u32);

static FORKS: AtomicU32 = AtomicU32::new(0);

impl Generation {
    pub fn current() -> Self {
        Self(FORKS.load(Relaxed))
    }
}

/// Why a step cannot go on now.
pub enum Halt {
    Fail(Error),
    /// Try again after the next change.
    Wait,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fail(error)
    }
}

pub type Step<T> = std::result::Result<T, Halt>;

pub enum Slot<T> {
    Idle(T),
    Lent(Generation),
    Gone,
}

impl<T> Slot<T> {
    pub fn lent() -> Self {
        Self::Lent(Generation::current())
    }

    pub fn idle(&mut self) -> Step<&mut T> {
        match self {
            Self::Idle(value) => Ok(value),
            _ => Err(self.why_not()),
        }
    }

    pub fn lend(&mut self) -> Step<T> {
        match std::mem::replace(self, Self::lent()) {
            Self::Idle(value) => Ok(value),
            other => {
                *self = other;
                Err(self.why_not())
            }
        }
    }

    fn why_not(&self) -> Halt {
        match self {
            Self::Lent(to) if *to == Generation::current() => Halt::Wait,
            // That thread does not exist here, and will never give it back.
            Self::Lent(_) => {
                Error::new(libc::EBUSY, "a thread was using it when this process was forked").into()
            }
            _ => Error::invalid("its device is closed").into(),
        }
    }
}

pub struct Monitor<T> {
    inner: Mutex<Inner<T>>,
    changed: Condvar,
}

struct Inner<T> {
    value: T,
    /// Waking nobody would still cost a system call.
    waiters: usize,
}

pub struct Guard<'a, T>(MutexGuard<'a, Inner<T>>);

impl<T> Monitor<T> {
    pub const fn new(value: T) -> Self {
        Self { inner: Mutex::new(Inner { value, waiters: 0 }), changed: Condvar::new() }
    }

    pub fn lock(&self) -> Guard<'_, T> {
        Guard(self.inner.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Repeats `step` until it does not ask to wait.
    pub fn when<R>(&self, mut step: impl FnMut(&mut T) -> Step<R>) -> Result<R> {
        let Guard(mut inner) = self.lock();
        loop {
            match step(&mut inner.value) {
                Ok(result) => return Ok(result),
                Err(Halt::Fail(error)) => return Err(error),
                Err(Halt::Wait) => {
                    inner.waiters += 1;
                    inner = self.changed.wait(inner).unwrap_or_else(PoisonError::into_inner);
                    inner.waiters -= 1;
                }
            }
        }
    }

    /// Makes a change that others may be waiting for.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut guard = self.lock();
        if guard.0.waiters > 0 {
            self.changed.notify_all();
        }
        change(&mut guard)
    }
}

impl<T> Guard<'_, T> {
    /// Unlocks in the child of a fork, where this is the only thread.
    pub fn release_in_child(mut self) {
        self.0.waiters = 0;
        FORKS.fetch_add(1, Relaxed);
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0.value
    }
}
