//! The rings that the provider fills: send queues, receive queues and SRQs.

use std::time::Instant;

use super::region::Sge;
use crate::context::{Key, Owner};
use crate::memory::Memory;

/// `entries` slots of `stride` bytes in a client's memory, and their doorbell record.
pub struct Ring {
    pub memory: Memory,
    buffer: u64,
    pub record: u64,
    /// A power of two.
    pub entries: u32,
    pub stride: u32,
    /// Counts of slots, which wrap at 16 bits like the doorbell record.
    pub taken: u16,
    posted: u16,
}

impl Ring {
    pub fn new(memory: Memory, buffer: u64, record: u64, entries: u32, stride: u32) -> Self {
        Self { memory, buffer, record, entries, stride, taken: 0, posted: 0 }
    }

    pub fn reset(&mut self) {
        (self.taken, self.posted) = (0, 0);
        self.memory.write(self.record, &[0; 4]);
    }

    pub fn address(&self, index: u32) -> u64 {
        self.buffer.wrapping_add(u64::from(index % self.entries) * u64::from(self.stride))
    }

    pub fn slot(&self, index: u16) -> Vec<u8> {
        let mut bytes = vec![0; self.stride as usize];
        self.memory.read(self.address(index.into()), &mut bytes);
        bytes
    }

    /// How many slots the doorbell record says are waiting.
    fn waiting(&mut self) -> u16 {
        self.posted = self.memory.record(self.record).map_or(self.posted, |count| count as u16);
        self.posted.wrapping_sub(self.taken)
    }

    pub fn has_work(&mut self) -> bool {
        self.posted != self.taken || self.waiting() > 0
    }

    /// Never passes the doorbell record, whatever size a work request claims.
    pub fn advance(&mut self, slots: u16) {
        self.taken = self.taken.wrapping_add(slots.min(self.posted.wrapping_sub(self.taken)));
    }
}

pub struct SendQueue {
    pub ring: Ring,
    pub cq: Key,
    pub user_index: u32,
    /// A reply of up to this many bytes goes in its completion, and the provider copies it out.
    pub room_in_completion: u64,
    /// When the first request runs out of retries, and whether those are RNR retries.
    pub deadline: Option<(Instant, bool)>,
}

/// A receive request that has left its ring.
pub struct Receive {
    pub counter: u16,
    pub scatter: Vec<Sge>,
}

pub struct ReceiveQueue {
    pub ring: Ring,
    pub cq: Key,
    pub user_index: u32,
}

impl ReceiveQueue {
    pub fn take(&mut self) -> Option<Receive> {
        self.ring.has_work().then(|| {
            let counter = self.ring.taken;
            let scatter = Sge::list(&self.ring.slot(counter));
            self.ring.advance(1);
            Receive { counter, scatter }
        })
    }
}

/// An XRC SRQ has a CQ of its own, where another SRQ uses its QP's.
#[derive(Clone, Copy)]
pub struct XrcTarget {
    pub domain: u32,
    pub cq: Key,
    pub user_index: u32,
}

/// Its slots form a list: each starts with the index of the next.
pub struct Srq {
    pub owner: Owner,
    pub pd: Owner,
    pub ring: Ring,
    pub xrc: Option<XrcTarget>,
    /// 0 when not armed.
    pub limit: u32,
    head: u16,
}

impl Srq {
    pub fn new(owner: Owner, pd: Owner, ring: Ring, xrc: Option<XrcTarget>) -> Self {
        Self { owner, pd, ring, xrc, limit: 0, head: 0 }
    }

    pub fn max_sge(&self) -> u32 {
        self.ring.stride / 16 - 1
    }

    pub fn take(&mut self) -> Option<Receive> {
        self.ring.has_work().then(|| {
            let (counter, slot) = (self.head, self.ring.slot(self.head));
            self.head = u16::from_be_bytes([slot[2], slot[3]]);
            self.ring.advance(1);
            Receive { counter, scatter: Sge::list(&slot[16..]) }
        })
    }

    /// Whether the SRQ has fallen below its limit, which disarms it.
    pub fn passes_limit(&mut self) -> bool {
        let below = self.limit > 0 && u32::from(self.ring.waiting()) < self.limit;
        if below {
            self.limit = 0;
        }
        below
    }
}
