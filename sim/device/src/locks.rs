//! `flock` on device files. Each adapter's node has one lock, which open files hold.

use std::collections::BTreeMap;

use nix::errno::Errno;
use nix::libc::{LOCK_EX, LOCK_SH, LOCK_UN};

use crate::context::ContextId;
use crate::error::{Result, require};

#[derive(Default)]
pub struct Locks {
    holders: BTreeMap<ContextId, Holder>,
}

struct Holder {
    adapter: usize,
    exclusive: bool,
}

impl Locks {
    /// Carries out an operation without waiting. As in Linux, a file that changes the kind of
    /// its lock gives up the old one first, even if it then fails to get the new one.
    pub fn apply(&mut self, file: ContextId, adapter: usize, operation: i32) -> Result<()> {
        require(matches!(operation, LOCK_SH | LOCK_EX | LOCK_UN))?;
        self.release(file);
        if self.would_block(file, adapter, operation) {
            return Err(Errno::EWOULDBLOCK);
        }
        if operation != LOCK_UN {
            self.holders.insert(file, Holder { adapter, exclusive: operation == LOCK_EX });
        }
        Ok(())
    }

    pub fn would_block(&self, file: ContextId, adapter: usize, operation: i32) -> bool {
        let mut others =
            self.holders.iter().filter(|(id, holder)| **id != file && holder.adapter == adapter);
        operation != LOCK_UN && others.any(|(_, holder)| holder.exclusive || operation == LOCK_EX)
    }

    pub fn release(&mut self, file: ContextId) {
        self.holders.remove(&file);
    }
}
