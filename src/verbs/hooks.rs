//! Puts functions of the shim's into a context's slots.
//!
//! Programs reach some verbs by inline code, which calls a function pointer in the context. A
//! thunk in such a slot does its part, and goes on to the function that it replaced.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use ofverbs_abi::private;

use super::borrowed::Context;
use crate::error::{Error, Result};

/// How many different functions one slot can hold in a process. A thunk is made for each, so
/// that none has to look anything up.
pub const PROVIDERS: usize = 8;

pub type Address = *mut c_void;

pub struct Hook {
    /// The slot's place in its struct.
    pub offset: usize,
    pub originals: &'static [AtomicPtr<c_void>; PROVIDERS],
    pub thunks: [Address; PROVIDERS],
}

/// `hook!(slot(arguments) -> result = |next| body)` is a [`Hook`] for a slot of `verbs_context`, and
/// `hook!(in Struct: slot(...` one for another struct. The body is unsafe code.
macro_rules! hook {
    (in $owner:ty: $($slot:ident).+ ($($argument:ident: $type:ty),*) -> $result:ty = |$next:ident| $body:expr) => {{
        use std::sync::atomic::{AtomicPtr, Ordering::Acquire, fence};
        use $crate::verbs::hooks::{Address, Hook, PROVIDERS};

        static ORIGINALS: [AtomicPtr<std::ffi::c_void>; PROVIDERS] = [const { AtomicPtr::new(std::ptr::null_mut()) }; PROVIDERS];

        #[allow(clippy::indexing_slicing, reason = "the index is a constant")]
        unsafe extern "C" fn thunk<const N: usize>($($argument: $type),*) -> $result {
            // The program has read the slot with a plain load, which a weakly ordered processor
            // may let the next one overtake. On x86-64 this is no instruction.
            fence(Acquire);
            // SAFETY: this thunk is in a slot only once the original is stored, which then never
            // changes. The arguments are those that the program meant for it.
            unsafe {
                let $next = |$($argument: $type),*| {
                    std::mem::transmute::<Address, unsafe extern "C" fn($($type),*) -> $result>(*ORIGINALS[N].as_ptr())($($argument),*)
                };
                $body
            }
        }

        let thunks = [thunk::<0>, thunk::<1>, thunk::<2>, thunk::<3>, thunk::<4>, thunk::<5>, thunk::<6>, thunk::<7>];
        Hook {
            offset: std::mem::offset_of!($owner, $($slot).+),
            originals: &ORIGINALS,
            thunks: thunks.map(|thunk| thunk as Address),
        }
    }};
    ($($definition:tt)*) => { hook!(in rdma_sys::verbs_context: $($definition)*) };
}
pub(crate) use hook;

/// The slot at this offset of `verbs_context`. Other threads may be calling through it.
pub fn slot<'a>(context: Context, offset: usize) -> Option<&'a AtomicPtr<c_void>> {
    // SAFETY: the context is valid, and has a function pointer at this offset.
    unsafe {
        let extended = private::covering(context.as_ptr(), offset)?;
        Some(AtomicPtr::from_ptr(extended.wrapping_byte_add(offset).cast()))
    }
}

impl Hook {
    /// Hooks a context's slot, unless it is hooked already. It stays so until the context closes.
    #[inline(never)]
    pub fn install(&self, context: Context) -> Result<()> {
        slot(context, self.offset).map_or(Ok(()), |slot| self.install_in(slot))
    }

    /// The same for another object.
    ///
    /// # Safety
    /// It must be a valid struct of the kind that this hook was made for.
    pub unsafe fn install_on<Owner>(&self, owner: *mut Owner) -> Result<()> {
        // SAFETY: the struct has a function pointer at this offset.
        self.install_in(unsafe { AtomicPtr::from_ptr(owner.byte_add(self.offset).cast()) })
    }

    #[inline(never)]
    fn install_in(&self, slot: &AtomicPtr<c_void>) -> Result<()> {
        let current = slot.load(Relaxed);
        if !current.is_null() && !self.thunks.contains(&current) {
            // A thread that does the same meanwhile stores the same thunk.
            slot.store(self.thunk_for(current)?.1, Release);
        }
        Ok(())
    }

    /// The thunk that goes on to this function, and its index.
    pub fn thunk_for(&self, function: Address) -> Result<(usize, Address)> {
        let claim = |original: &AtomicPtr<c_void>| {
            let before = original.compare_exchange(null_mut(), function, AcqRel, Acquire);
            before.is_ok() || before == Err(function)
        };
        let index = self.originals.iter().position(claim);
        index
            .and_then(|index| Some((index, *self.thunks.get(index)?)))
            .ok_or(Error::new(libc::ENOMEM, "too many providers are in use in one process"))
    }
}
