//! The sending end of a QP: requests in order, retries, completions and flushes.

use std::time::{Duration, Instant};

use super::atomic::swap_order;
use super::responder::Refusal;
use super::wqe::{self, Operation, Request};
use crate::adapter::MAX_MESSAGE;
use crate::context::Key;
use crate::fabric::Fabric;
use crate::objects::cq::{Completion, Outcome, Syndrome};
use crate::objects::qp::{Kind, Receiver, State};
use crate::objects::region::{Buffer, LOCAL_READ, LOCAL_WRITE};

/// Requests of one QP in one step, so that the others and the commands get their turn.
const BURST: usize = 32;

enum Progress {
    Idle,
    Waiting,
    Done,
}

impl Fabric {
    /// Works on one QP, keeps it active if it has more to do, and says whether it did anything.
    pub(super) fn serve(&mut self, key: Key) -> bool {
        let mut worked = self.flush_receives(key);
        for _ in 0..BURST {
            match self.next_request(key) {
                Progress::Idle => return worked,
                Progress::Waiting => break,
                Progress::Done => worked = true,
            }
        }
        self.active.insert(key);
        worked
    }

    fn flush_receives(&mut self, key: Key) -> bool {
        let mut worked = false;
        for _ in 0..BURST {
            let Some(qp) = self.objects.qps.get_mut(&key) else { break };
            let (State::Error, Receiver::Own(queue)) = (qp.state, &mut qp.receiver) else { break };
            // Posting a receive rings no doorbell.
            self.active.insert(key);
            let Some(receive) = queue.take() else { break };
            let completion = Completion {
                outcome: Outcome::ReceiveFailed,
                syndrome: Some(Syndrome::Flushed),
                qp: key.number,
                user_index: queue.user_index,
                counter: receive.counter,
                ..Default::default()
            };
            let cq = queue.cq;
            self.complete(cq, &completion);
            worked = true;
        }
        worked
    }

    fn next_request(&mut self, key: Key) -> Progress {
        let Some(qp) = self.objects.qps.get_mut(&key) else { return Progress::Idle };
        let (State::Rts | State::Sqe | State::Error, Some(queue)) = (qp.state, &mut qp.sender)
        else {
            return Progress::Idle;
        };
        if !queue.ring.has_work() {
            return Progress::Idle;
        }
        let (control, request) = wqe::peek(&queue.ring, qp.kind);
        let is_turned_off = self.options.no_masked_atomics && control.is_masked_atomic();
        let request = request.filter(|_| !is_turned_off);
        let room = if control.is_signalled() { queue.room_in_completion } else { 0 };
        let result = match (qp.state, request) {
            (State::Sqe | State::Error, _) => Err(Syndrome::Flushed),
            (_, None) => Err(Syndrome::LocalOperation),
            (_, Some(request)) => match self.transmit(key, &request, room) {
                Ok(done) => Ok(done),
                Err(refusal) => match self.retry(key, refusal) {
                    None => return Progress::Waiting,
                    Some(syndrome) => Err(syndrome),
                },
            },
        };

        let Some(queue) = self.qp(key).ok().and_then(|qp| qp.sender.as_mut()) else {
            return Progress::Idle;
        };
        let syndrome = result.as_ref().err().copied();
        let (length, reply) = result.unwrap_or_default();
        let completion = Completion {
            outcome: if syndrome.is_none() { Outcome::Sent } else { Outcome::SendFailed },
            syndrome,
            qp: key.number,
            user_index: queue.user_index,
            counter: queue.ring.taken,
            send_opcode: control.opcode,
            length,
            reply,
            ..Default::default()
        };
        queue.ring.advance(control.blocks());
        queue.deadline = None;
        let cq = queue.cq;
        if syndrome.is_some() {
            self.fail_sender(key);
        }
        if syndrome.is_some() || control.is_signalled() {
            self.complete(cq, &completion);
        }
        Progress::Done
    }

    /// A failed send stops only the send queue of a UD QP, and the whole of any other.
    fn fail_sender(&mut self, key: Key) {
        match self.qp(key) {
            Ok(qp) if qp.kind == Kind::Ud && qp.state != State::Error => qp.state = State::Sqe,
            _ => self.fail_qp(key),
        }
    }

    /// Carries out a request. Returns its length, and its reply if that goes in the completion,
    /// which has `room` for so many bytes.
    fn transmit(
        &mut self,
        key: Key,
        request: &Request,
        room: u64,
    ) -> Result<(u32, Vec<u8>), Refusal> {
        let qp = self.objects.qps.get(&key).ok_or(Refusal::Silence)?;
        let (access, least) = match &request.operation {
            Operation::Nothing => return Ok(Default::default()),
            Operation::Send | Operation::Write => (LOCAL_READ, 0),
            Operation::Read => (LOCAL_WRITE, 0),
            Operation::Atomic(atomic) => (LOCAL_WRITE, atomic.size as u64),
        };
        let local = Buffer::of(&self.objects.regions, qp.pd, &request.list, access);
        let local = local.ok_or(Refusal::Failed(Syndrome::LocalProtection))?.after(&request.inline);
        if !(least..=MAX_MESSAGE.into()).contains(&local.len()) {
            return Err(Refusal::Failed(Syndrome::LocalLength));
        }
        let mut reply = Buffer::default();
        match qp.kind {
            Kind::Raw => self.broadcast(&local),
            Kind::Ud => self.send_datagram(key, request, &local)?,
            _ => reply = self.deliver(key, request, &local)?,
        }
        match &request.operation {
            _ if reply.len() == 0 => return Ok((local.len() as u32, Vec::new())),
            _ if reply.len() <= room => return Ok((reply.len() as u32, reply.contents())),
            // The driver has the adapter put this size, and no other, in the host's order.
            Operation::Atomic(atomic) if atomic.size == 8 => {
                let mut word = reply.contents();
                swap_order(&mut word);
                local.write(0, &word);
            }
            _ => reply.copy_to(&local),
        }
        Ok((reply.len() as u32, Vec::new()))
    }

    /// `None` while the QP's retry counts let the request try again.
    fn retry(&mut self, key: Key, refusal: Refusal) -> Option<Syndrome> {
        const FOREVER: u8 = 7;
        let qp = self.qp(key).ok()?;
        let values = qp.attributes.values;
        let (patience, not_ready) = match refusal {
            Refusal::Failed(syndrome) => return Some(syndrome),
            Refusal::Silence => {
                let timeout = Duration::from_nanos(4096 << values.timeout);
                ((values.timeout != 0).then(|| timeout * (u32::from(values.retries) + 1)), false)
            }
            Refusal::NotReady { timer } => {
                let retries = values.rnr_retries;
                ((retries != FOREVER).then(|| rnr_delay(timer) * retries.into()), true)
            }
        };
        let (now, deadline) = (Instant::now(), &mut qp.sender.as_mut()?.deadline);
        deadline.take_if(|(_, was_not_ready)| *was_not_ready != not_ready);
        let (end, _) = *deadline.get_or_insert((now + patience?, not_ready));
        let syndrome =
            if not_ready { Syndrome::RnrRetriesExceeded } else { Syndrome::RetriesExceeded };
        (now >= end).then_some(syndrome)
    }
}

/// The RNR timer's codes go 10, 20, 30, 40, 60, 80, 120 µs and so on; 0 is the longest.
fn rnr_delay(code: u8) -> Duration {
    Duration::from_micros(match code {
        0 => 655_360,
        1 => 10,
        _ if code.is_multiple_of(2) => 10 << (code / 2),
        _ => 15 << (code / 2),
    })
}
