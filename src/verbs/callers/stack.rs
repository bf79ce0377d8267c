//! Who has called.

use std::ffi::{c_int, c_void};

use ofverbs_abi::loaded;

type Step = unsafe extern "C" fn(frame: *mut c_void, argument: *mut c_void) -> c_int;

unsafe extern "C" {
    fn _Unwind_Backtrace(step: Step, argument: *mut c_void) -> c_int;
    fn _Unwind_GetIP(frame: *mut c_void) -> usize;
}

/// Shows `goes_on` an address in each function on the thread's stack, from the innermost outwards.
/// No frame is unwound after it says no, since the program's may have no sound unwind tables.
///
/// Returns whether it could look. Before glibc 2.35, the unwinder needs `dl_iterate_phdr`.
pub fn walk<GoesOn: FnMut(usize) -> bool>(mut goes_on: GoesOn) -> bool {
    const GO_ON: c_int = 0;
    const STOP: c_int = 4;

    unsafe extern "C" fn step<GoesOn: FnMut(usize) -> bool>(
        frame: *mut c_void,
        goes_on: *mut c_void,
    ) -> c_int {
        // SAFETY: the unwinder passes on its frame and the closure below. The call is before the
        // address to which it returns.
        match unsafe { (*goes_on.cast::<GoesOn>())(_Unwind_GetIP(frame).wrapping_sub(1)) } {
            true => GO_ON,
            false => STOP,
        }
    }

    // SAFETY: `step` gets the argument that it expects.
    let unwind = || unsafe { _Unwind_Backtrace(step::<GoesOn>, (&raw mut goes_on).cast()) };
    loaded::unless_lock_is_lost(unwind).is_some()
}
