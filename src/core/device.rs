//! One context that has legacy objects.

use std::sync::atomic::AtomicBool;

use super::pairing_lock::PairingLock;
use crate::verbs::borrowed::Context;

pub struct Device {
    pub context: Context,
    pub pairing_lock: PairingLock,
    /// The last search for a duplex QP's halves found none.
    pub pairing_has_failed: AtomicBool,
    /// Of two halves that fail, only one raises LAST_WQE_REACHED on this adapter.
    pub raises_no_twins: AtomicBool,
}

impl Device {
    pub fn new(context: Context) -> Self {
        Self {
            context,
            pairing_lock: PairingLock::new(context),
            pairing_has_failed: false.into(),
            raises_no_twins: false.into(),
        }
    }
}
