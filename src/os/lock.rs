//! The shim's one kind of lock. It knows which thread holds it, and so never waits in vain.
//!
//! A holder that is not in this process held it when the process was forked, and will never let
//! go. A signal handler may have interrupted the holder. Both get EBUSY. So no lock has to be held
//! across `fork`, and the shim needs no fork handlers.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ptr::null;
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, fence};
use std::time::{Duration, Instant};

use libc::{FUTEX_PRIVATE_FLAG, FUTEX_WAIT, FUTEX_WAKE, SYS_futex, syscall, timespec};

use super::jump;
use super::thread::{self, ThreadId};
use crate::error::{Error, Result};

const FREE: u32 = 0;
const HELD: Error = Error::new(libc::EBUSY, "another thread is using it");

#[derive(Default)]
pub struct Lock<T> {
    holder: AtomicU32,
    /// Waking nobody would still cost a system call.
    waiters: AtomicU32,
    /// Whether the holder has begun to change the value.
    is_changing: AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: only the holder reaches the value.
unsafe impl<T: Send> Sync for Lock<T> {}

/// It stays in its thread, because the lock names that thread as its holder.
pub struct Guard<'a, T>(&'a Lock<T>, PhantomData<*const ()>);

enum Outcome<'a, T> {
    Locked(Guard<'a, T>),
    /// This thread of the parent process holds it.
    Inherited(ThreadId),
}

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self {
            holder: AtomicU32::new(FREE),
            waiters: AtomicU32::new(0),
            is_changing: AtomicBool::new(false),
            value: UnsafeCell::new(value),
        }
    }

    pub fn lock(&self) -> Result<Guard<'_, T>> {
        self.lock_before(None)
    }

    pub fn lock_before(&self, deadline: Option<Instant>) -> Result<Guard<'_, T>> {
        match self.acquire(deadline)? {
            Outcome::Locked(guard) => Ok(guard),
            Outcome::Inherited(_) => {
                Err(Error::new(libc::EBUSY, "a thread was using it when this process was forked"))
            }
        }
    }

    /// For a value that a forked child cannot do without. The child takes the lock over, and if
    /// the fork caught the value half changed, starts again with an empty one.
    pub fn lock_or_take_over(&self, deadline: Option<Instant>) -> Result<Guard<'_, T>>
    where
        T: Default,
    {
        loop {
            let holder = match self.acquire(deadline)? {
                Outcome::Locked(guard) => return Ok(guard),
                Outcome::Inherited(holder) => holder,
            };
            if let Ok(guard) = self.take_from(holder.0) {
                if self.is_changing.load(Relaxed) {
                    // SAFETY: this thread holds the lock. The old value is neither read nor dropped.
                    unsafe { self.value.get().write(T::default()) };
                }
                return Ok(guard);
            }
        }
    }

    pub fn try_lock(&self) -> Option<Guard<'_, T>> {
        self.take_from(FREE).ok()
    }

    /// Fails with the real holder.
    #[inline(never)]
    fn take_from(&self, holder: u32) -> std::result::Result<Guard<'_, T>, u32> {
        let taken = self.holder.compare_exchange(holder, ThreadId::current().0, SeqCst, SeqCst);
        taken.map(|_| Guard(self, PhantomData))
    }

    #[inline(never)]
    fn acquire(&self, deadline: Option<Instant>) -> Result<Outcome<'_, T>> {
        loop {
            let holder = match self.take_from(FREE) {
                Ok(guard) => return Ok(Outcome::Locked(guard)),
                Err(holder) => ThreadId(holder),
            };
            // The second look rules out a thread that has let go and ended meanwhile.
            if !holder.is_in_this_process() && self.holder.load(SeqCst) == holder.0 {
                return Ok(Outcome::Inherited(holder));
            }
            thread::may_wait()?;
            let limit = deadline.map(|end| end.checked_duration_since(Instant::now()).ok_or(HELD));
            let limit = limit.transpose()?;
            self.waiters.fetch_add(1, SeqCst);
            sleep_on(&self.holder, holder.0, limit);
            self.waiters.fetch_sub(1, SeqCst);
        }
    }
}

/// Both let go of the lock afterwards, even if the thread jumps out of `work`.
impl<T> Guard<'_, T> {
    pub fn read<R>(self, work: impl FnOnce(&T) -> R) -> R {
        // SAFETY: this is the holder.
        jump::owning(self, |guard| work(unsafe { &*guard.0.value.get() }))
    }

    pub fn change<R>(self, work: impl FnOnce(&mut T) -> R) -> R {
        self.0.is_changing.store(true, Relaxed);
        // A child that sees any of the change must see the flag too.
        fence(Release);
        // SAFETY: this is the holder.
        jump::owning(self, |guard| work(unsafe { &mut *guard.0.value.get() }))
    }
}

impl<T> Drop for Guard<'_, T> {
    #[inline(never)]
    fn drop(&mut self) {
        let lock = self.0;
        lock.is_changing.store(false, Release);
        lock.holder.store(FREE, SeqCst);
        if lock.waiters.load(SeqCst) > 0 {
            wake_all(&lock.holder);
        }
    }
}

/// A count that a thread can wait to see at zero.
#[derive(Default)]
pub struct Counter(AtomicU32);

impl Counter {
    pub fn increment(&self) {
        self.0.fetch_add(1, SeqCst);
    }

    /// It stays at zero if the program acknowledges an event twice.
    pub fn decrement(&self) {
        if self.0.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1)) == Ok(1) {
            wake_all(&self.0);
        }
    }

    pub fn is_zero(&self) -> bool {
        self.0.load(SeqCst) == 0
    }

    pub fn wait_for_zero(&self) -> Result<()> {
        while let count @ 1.. = self.0.load(SeqCst) {
            thread::may_wait()?;
            sleep_on(&self.0, count, None);
        }
        Ok(())
    }
}

/// Sleeps if the word still has this value. It may return early. Unlike a mutex, a word has no state
/// that a fork could spoil.
fn sleep_on(word: &AtomicU32, value: u32, limit: Option<Duration>) {
    let limit = limit
        .map(|time| timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos().into() });
    let limit = limit.as_ref().map_or(null(), std::ptr::from_ref);
    // SAFETY: the kernel only reads the word and the limit.
    unsafe { syscall(SYS_futex, word.as_ptr(), FUTEX_WAIT | FUTEX_PRIVATE_FLAG, value, limit) };
}

fn wake_all(word: &AtomicU32) {
    // SAFETY: the kernel uses only the word's address.
    unsafe { syscall(SYS_futex, word.as_ptr(), FUTEX_WAKE | FUTEX_PRIVATE_FLAG, i32::MAX) };
}

#[cfg(test)]
mod tests {
    use super::*;

    /// To the lock, a thread that has ended is the same as one of the parent process.
    fn abandon(lock: &Lock<u32>, is_changing: bool) {
        let hold = || {
            std::mem::forget(lock.try_lock());
            lock.is_changing.store(is_changing, SeqCst);
        };
        std::thread::scope(|scope| drop(scope.spawn(hold)));
        while ThreadId(lock.holder.load(SeqCst)).is_in_this_process() {
            std::thread::yield_now();
        }
    }

    fn outcome(result: Result<Guard<u32>>) -> std::result::Result<u32, i32> {
        result.map(|guard| guard.read(|value| *value)).map_err(|error| error.errno.0)
    }

    #[test]
    fn an_inherited_lock_is_busy_and_can_be_taken_over() {
        let lock = Lock::new(7);
        abandon(&lock, false);
        assert_eq!(outcome(lock.lock()), Err(libc::EBUSY));
        assert_eq!(outcome(lock.lock_or_take_over(None)), Ok(7));
        abandon(&lock, true);
        assert_eq!(outcome(lock.lock_or_take_over(None)), Ok(0));
        assert_eq!(outcome(lock.lock()), Ok(0));
    }

    #[test]
    fn a_signal_handler_gets_a_free_lock_and_waits_for_none() {
        let (held, free) = (Lock::new(1), Lock::new(2));
        thread::in_call(|| {
            let _guard = held.lock();
            thread::in_call(|| {
                assert_eq!(outcome(held.lock_or_take_over(None)), Err(libc::EBUSY));
                assert_eq!(outcome(free.lock()), Ok(2));
            });
        });
    }

    #[test]
    fn a_wait_with_a_deadline_ends_though_the_holder_never_lets_go() {
        let lock = Lock::new(1);
        let _guard = lock.lock();
        let deadline = Instant::now() + std::time::Duration::from_millis(1);
        assert_eq!(outcome(lock.lock_or_take_over(Some(deadline))), Err(libc::EBUSY));
    }

    /// An inherent constant hides the trait's, but only where its bound holds.
    #[test]
    fn a_guard_cannot_go_to_another_thread() {
        struct Probe<T>(PhantomData<T>);
        trait Otherwise {
            const IS_SEND: bool = false;
        }
        impl<T> Otherwise for Probe<T> {}
        impl<T: Send> Probe<T> {
            const IS_SEND: bool = true;
        }
        assert_eq!([Probe::<Lock<u32>>::IS_SEND, Probe::<Guard<u32>>::IS_SEND], [true, false]);
    }

    #[test]
    fn threads_take_turns() {
        let lock = Lock::new(0);
        let count = || {
            (0..20_000).try_for_each(|_| lock.lock().map(|guard| guard.change(|count| *count += 1)))
        };
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(count))));
        assert_eq!(outcome(lock.lock()), Ok(80_000));
    }
}
