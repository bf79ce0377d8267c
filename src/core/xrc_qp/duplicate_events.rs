//! Reports once what both halves of a duplex QP raise.

use std::sync::atomic::{AtomicI8, Ordering::Relaxed};

use crate::verbs::event::LAST_WQE_REACHED;

/// For each type of event, the sending half's count less the receiving half's. An event that
/// brings the two closer repeats one that the other half has raised.
#[derive(Default)]
pub struct DuplicateEvents([AtomicI8; LAST_WQE_REACHED as usize + 1]);

impl DuplicateEvents {
    pub fn is_news(&self, kind: u32, is_from_receiver: bool) -> bool {
        let Some(lead) = self.0.get(kind as usize) else { return true };
        let step = if is_from_receiver { -1 } else { 1 };
        let before = lead.fetch_update(Relaxed, Relaxed, |lead| lead.checked_add(step));
        !before.is_ok_and(|lead| lead.signum() == -step)
    }

    /// After a reset, what one half raised alone says nothing about the other.
    ///
    /// LAST_WQE_REACHED, the last type, is kept: programs reset on the first one, with its
    /// duplicate still unread. Its count stays right because the receiving half never fails alone.
    pub fn reset(&self) {
        self.0.iter().take(LAST_WQE_REACHED as usize).for_each(|lead| lead.store(0, Relaxed));
    }
}
