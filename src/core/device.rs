//! One context that has legacy objects.

use std::sync::atomic::AtomicBool;

use super::pairing_lock::PairingLock;
use crate::error::Result;
use crate::os::lock::Lock;
use crate::verbs::borrowed::Context;
use crate::verbs::wrapped;

pub struct Device {
    pub context: Context,
    pub pairing_lock: PairingLock,
    /// The last search for a duplex QP's halves found none.
    pub pairing_has_failed: AtomicBool,
    /// The context's slots are hooked for as long as it has wrappers.
    wrappers: Lock<usize>,
}

impl Device {
    pub fn new(context: Context) -> Self {
        Self {
            context,
            pairing_lock: PairingLock::new(context),
            pairing_has_failed: AtomicBool::new(false),
            wrappers: Lock::new(0),
        }
    }

    pub fn add_wrapper(&self) -> Result<()> {
        let mut wrappers = self.wrappers.lock()?;
        wrapped::hook_slots(self.context)?;
        *wrappers += 1;
        Ok(())
    }

    /// Where the count cannot be had, the hooks stay, which does no harm.
    pub fn remove_wrapper(&self) {
        if let Ok(mut wrappers) = self.wrappers.lock() {
            *wrappers -= 1;
            if *wrappers == 0 {
                wrapped::restore_slots(self.context);
            }
        }
    }
}
