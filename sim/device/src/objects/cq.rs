//! Completion queues, and their notifications.

use super::rings::Ring;
use crate::adapter::LOW_24;
use crate::context::Owner;
use crate::error::{Result, require};

/// `MLX5_CQE_*`.
#[derive(Clone, Copy, Default)]
pub enum Outcome {
    #[default]
    Sent = 0,
    WrittenWithImmediate = 1,
    Received = 2,
    ReceivedWithImmediate = 3,
    Resized = 5,
    SendFailed = 13,
    ReceiveFailed = 14,
}

/// `MLX5_CQE_SYNDROME_*`: why a work request failed.
#[derive(Clone, Copy)]
pub enum Syndrome {
    LocalLength = 0x01,
    LocalOperation = 0x02,
    LocalProtection = 0x04,
    Flushed = 0x05,
    RemoteInvalidRequest = 0x12,
    RemoteAccess = 0x13,
    RemoteOperation = 0x14,
    RetriesExceeded = 0x15,
    RnrRetriesExceeded = 0x16,
}

#[derive(Default)]
pub struct Completion {
    pub outcome: Outcome,
    pub syndrome: Option<Syndrome>,
    pub qp: u32,
    pub user_index: u32,
    pub counter: u16,
    pub send_opcode: u8,
    pub length: u32,
    pub immediate: u32,
    pub source_qp: u32,
    pub source_lid: u16,
    pub service_level: u8,
    pub has_grh: bool,
    pub solicited: bool,
    /// The data of a read or an atomic, where the client's buffer does not get it.
    pub reply: Vec<u8>,
}

impl Completion {
    /// A slot of 128 bytes, which ends in `struct mlx5_cqe64` or `struct mlx5_err_cqe`.
    fn encode(&self, owner_bit: bool, time: u64) -> [u8; 128] {
        let mut slot = [0; 128];
        let mut put =
            |offset: usize, bytes: &[u8]| slot[64 + offset..][..bytes.len()].copy_from_slice(bytes);
        put(22, &self.source_lid.to_be_bytes());
        put(24, &[u8::from(self.has_grh) << 4 | self.service_level]);
        put(25, &self.source_qp.to_be_bytes()[1..]);
        put(32, &self.user_index.to_be_bytes());
        put(36, &self.immediate.to_be_bytes());
        put(44, &self.length.to_be_bytes());
        put(48, &self.syndrome.map_or(time, |syndrome| syndrome as u64).to_be_bytes());
        put(56, &(u32::from(self.send_opcode) << 24 | self.qp).to_be_bytes());
        put(60, &self.counter.to_be_bytes());
        let (format, start) = match self.reply.len() {
            0 => (0, 0),
            1..=32 => (4, 64),
            _ => (8, 0),
        };
        let flags = format | u8::from(self.solicited) << 1 | u8::from(owner_bit);
        put(63, &[(self.outcome as u8) << 4 | flags]);
        slot[start..][..self.reply.len()].copy_from_slice(&self.reply);
        slot
    }
}

/// Its doorbell record has the consumer's index, then the arming word.
pub struct Cq {
    pub owner: Owner,
    pub user_handle: u64,
    pub channel: Option<usize>,
    pub notifications: u32,
    ring: Ring,
    produced: u32,
    consumed: u32,
    /// The value of `produced` after the last completion, and the last solicited or failed one.
    /// Each is `None` once an event has told of it.
    latest: Option<u32>,
    urgent: Option<u32>,
    pub overrun: bool,
    /// The client has promised to keep up, and need not say how far it has read.
    pub ignores_overrun: bool,
}

impl Cq {
    pub fn new(owner: Owner, user_handle: u64, ring: Ring, channel: Option<usize>) -> Self {
        // The first arming writes 0, so until then the word holds another sequence number.
        ring.memory.write(ring.record.wrapping_add(4), &(3u32 << 28).to_be_bytes());
        Self {
            owner,
            user_handle,
            channel,
            notifications: 0,
            ring,
            produced: 0,
            consumed: 0,
            latest: None,
            urgent: None,
            overrun: false,
            ignores_overrun: false,
        }
    }

    pub fn slot_size(&self) -> u32 {
        self.ring.stride
    }

    fn ahead_of(&self, index: u32) -> u32 {
        self.produced.wrapping_sub(index) & LOW_24
    }

    /// How many completions the client has yet to take.
    fn unread(&mut self) -> u32 {
        let recorded = self.ring.memory.record(self.ring.record).unwrap_or(self.produced);
        // After a resize, the record lags until the client's next poll.
        if self.ahead_of(recorded) < self.ahead_of(self.consumed) {
            self.consumed = recorded;
        }
        self.ahead_of(self.consumed)
    }

    pub fn has_room(&mut self) -> bool {
        self.ignores_overrun
            || self.ahead_of(self.consumed) < self.ring.entries
            || self.unread() < self.ring.entries
    }

    /// Moves to another ring. A last entry in the old one marks the end of the unread completions,
    /// which the provider copies over, each to the index after its own.
    pub fn resize(&mut self, buffer: u64, entries: u32, stride: u32) -> Result<()> {
        if entries == self.ring.entries {
            return Ok(());
        }
        let unread = self.unread();
        require(!self.overrun && unread < entries.min(self.ring.entries))?;
        let moved = |index: u32| index.wrapping_add((self.ahead_of(index) < unread).into());
        (self.latest, self.urgent) = (self.latest.map(moved), self.urgent.map(moved));
        self.write(&Completion { outcome: Outcome::Resized, ..Default::default() }, 0);
        self.consumed = self.consumed.wrapping_add(1);
        self.ring = Ring::new(self.ring.memory.clone(), buffer, self.ring.record, entries, stride);
        Ok(())
    }

    fn write(&mut self, completion: &Completion, time: u64) {
        let slot = completion.encode(self.produced & self.ring.entries != 0, time);
        let (body, last) =
            slot[slot.len() - self.ring.stride as usize..].split_at(self.ring.stride as usize - 1);
        let address = self.ring.address(self.produced);
        self.ring.memory.write(address, body);
        // The last byte hands it over.
        self.ring.memory.write(address.wrapping_add(body.len() as u64), last);
        self.produced = self.produced.wrapping_add(1);
    }

    pub fn push(&mut self, completion: &Completion, time: u64) {
        self.write(completion, time);
        self.latest = Some(self.produced);
        if completion.solicited || completion.syndrome.is_some() {
            self.urgent = Some(self.produced);
        }
    }

    /// Whether an event is due, which this counts as raised. It is if the CQ is armed, and holds
    /// an unread completion of the kind asked for that came after the last event.
    pub fn take_event(&mut self) -> bool {
        const SOLICITED_ONLY: u32 = 1 << 24;
        let Some(word) = self.ring.memory.record(self.ring.record.wrapping_add(4)) else {
            return false;
        };
        let wanted = if word & SOLICITED_ONLY == 0 { self.latest } else { self.urgent };
        let is_due = word >> 28 == self.notifications & 3
            && wanted.is_some_and(|index| self.ahead_of(index) < self.ahead_of(word));
        if is_due {
            self.notifications = self.notifications.wrapping_add(1);
            (self.latest, self.urgent) = (None, None);
        }
        is_due
    }
}
