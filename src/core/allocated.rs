//! The memory of the regions that the shim has allocated, until they are deregistered.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::os::lock::Lock;
use crate::os::mapping::Mapping;

/// By the address of the `ibv_mr`.
static MAPPINGS: Lock<BTreeMap<usize, Mapping>> = Lock::new(BTreeMap::new());
/// Most programs have none, and should deregister without a lock.
static ANY_EXISTED: AtomicBool = AtomicBool::new(false);

/// Memory that cannot be recorded is never freed.
pub fn keep(region: usize, mapping: Mapping) {
    ANY_EXISTED.store(true, Relaxed);
    // An earlier region at this address was deregistered without the shim, at a time that is unknown.
    std::mem::forget(match MAPPINGS.lock_or_take_over(None) {
        Ok(mappings) => mappings.change(|mappings| mappings.insert(region, mapping)),
        Err(_) => Some(mapping),
    });
}

/// The memory of this region, if it was allocated, and starts where the region does.
pub fn take(region: usize, start: usize) -> Option<Mapping> {
    if !ANY_EXISTED.load(Relaxed) {
        return None;
    }
    MAPPINGS.lock_or_take_over(None).ok()?.change(|mappings| {
        let is_its = mappings.get(&region)?.as_ptr().addr() == start;
        is_its.then(|| mappings.remove(&region))?
    })
}
