//! One context that has legacy objects.

use std::sync::atomic::AtomicBool;

use super::pairing_lock::PairingLock;
use crate::verbs::borrowed::Context;

pub struct Device {
    pub context: Context,
    pub pairing_lock: PairingLock,
    /// The last search for a duplex QP's halves found none.
    pub pairing_has_failed: AtomicBool,
    /// Whether both halves raise LAST_WQE_REACHED when they fail, as far as is known.
    pub raises_twins: AtomicBool,
}

impl Device {
    pub fn new(context: Context) -> Self {
        Self {
            context,
            pairing_lock: PairingLock::new(context),
            pairing_has_failed: false.into(),
            // Only mlx5 gives a send QP an SRQ, which is what that event is about.
            raises_twins: context.is_mlx5().into(),
        }
    }
}
