//! The receiving end of a QP: who may reach it, and what each operation does there.

use super::atomic::{Atomic, swap_order};
use super::wqe::{Operation, Request};
use crate::adapter::LOW_24;
use crate::context::{Key, Owner};
use crate::event::Event;
use crate::fabric::Fabric;
use crate::objects::cq::{Completion, Outcome, Syndrome};
use crate::objects::qp::{Kind, Qp, Receiver, State};
use crate::objects::region::{Buffer, LOCAL_WRITE, REMOTE_ATOMIC, REMOTE_READ, REMOTE_WRITE, Sge};
use crate::objects::rings::Receive;
use crate::options::Link;

/// Why a request was not carried out, as its sender learns it.
pub enum Refusal {
    /// Nothing answers.
    Silence,
    /// No receive is posted.
    NotReady {
        timer: u8,
    },
    Failed(Syndrome),
}

/// Where one message lands.
struct Landing {
    qp: Key,
    pd: Option<Owner>,
    srq: Option<Key>,
    /// The CQ and user index of its completion. A QP without a receive queue has none.
    completes: Option<(Key, u32)>,
}

impl Fabric {
    /// Carries out a request of QP `from` at its peer. `local` is the sender's buffer.
    /// Returns the data of the reply, as it is on the wire.
    pub(super) fn deliver(
        &mut self,
        from: Key,
        request: &Request,
        local: &Buffer,
    ) -> Result<Buffer, Refusal> {
        let to = self.peer(from).ok_or(Refusal::Silence)?;
        let responder = self.qp(to).map_err(|_| Refusal::Silence)?;
        let first_packet = !std::mem::replace(&mut responder.established, true);
        if first_packet && responder.state == State::Rtr {
            self.raise_on_qp(to, Event::CommEst);
        }
        let Some(landing) = self.landing(to, request.srq) else {
            return Err(self.reject(to, Event::QpReqErr, Syndrome::RemoteInvalidRequest));
        };
        let source = self.objects.qps.get(&from).ok_or(Refusal::Silence)?.attributes.values;
        let source_lid = self.adapters[from.adapter].lid(source.port);
        let completion = |outcome| Completion {
            outcome,
            length: local.len() as u32,
            immediate: request.immediate.unwrap_or(0),
            source_qp: from.number,
            source_lid,
            solicited: request.solicited,
            ..Default::default()
        };
        let mut reply = Buffer::default();
        match (&request.operation, request.immediate) {
            (Operation::Nothing, _) => {}
            (Operation::Send, None) => {
                self.receive(&landing, local, completion(Outcome::Received))?
            }
            (Operation::Send, Some(_)) => {
                self.receive(&landing, local, completion(Outcome::ReceivedWithImmediate))?
            }
            (Operation::Write, immediate) => {
                let completion = completion(Outcome::WrittenWithImmediate);
                let remote = self.remote(&landing, request, local.len(), REMOTE_WRITE)?;
                let receive = immediate.map(|_| self.take_receive(&landing)).transpose()?;
                local.copy_to(&remote);
                if let Some(receive) = receive {
                    self.complete_receive(&landing, &receive, completion);
                }
            }
            (Operation::Read, _) => {
                reply = self.remote(&landing, request, local.len(), REMOTE_READ)?
            }
            (Operation::Atomic(atomic), _) => {
                reply = reply.after(&self.atomic(&landing, request, atomic)?)
            }
        }
        let packets = local.len().div_ceil(128 << source.mtu).max(1) as u32;
        let next = source.sq_psn.wrapping_add(packets) & LOW_24;
        self.objects.qps.entry(from).and_modify(|qp| qp.attributes.values.sq_psn = next);
        self.objects.qps.entry(to).and_modify(|qp| qp.attributes.values.rq_psn = next);
        Ok(reply)
    }

    /// All ports are on one wire, and only sniffer flows take frames from it.
    pub(super) fn broadcast(&mut self, frame: &Buffer) {
        for key in self.objects.sniffers.values().copied().collect::<Vec<_>>() {
            let length = frame.len() as u32;
            let completion =
                Completion { outcome: Outcome::Received, length, ..Default::default() };
            self.receive_or_drop(key, frame, completion);
        }
    }

    /// Delivers a packet whose sender never learns what became of it.
    pub(super) fn receive_or_drop(&mut self, to: Key, packet: &Buffer, completion: Completion) {
        if self.qp(to).is_ok_and(|qp| qp.state.receives())
            && let Some(landing) = self.landing(to, 0)
        {
            let _ = self.receive(&landing, packet, completion);
        }
    }

    /// The QP that accepts the next packet of `from`, and whose answer gets back to it.
    fn peer(&self, from: Key) -> Option<Key> {
        let far_end = |key: Key| {
            let qp = self.objects.qps.get(&key)?;
            let (adapter, port) = self.route(&qp.attributes.path)?;
            Some((qp, Key { adapter, number: qp.attributes.values.dest_qp }, port))
        };
        let (sender, to, to_port) = far_end(from)?;
        let (responder, back, back_port) = far_end(to)?;
        let (ours, theirs) = (&sender.attributes.values, &responder.attributes.values);
        let paired = matches!(
            (sender.kind, responder.kind),
            (Kind::Rc, Kind::Rc) | (Kind::XrcSend, Kind::XrcRecv)
        );
        let addressed = (back, back_port, to_port) == (from, ours.port, theirs.port);
        let adapter = &self.adapters[from.adapter];
        let version =
            |qp: &Qp| adapter.gid(ours.port, qp.attributes.path.sgid_index).map(|gid| gid.kind);
        let admitted = adapter.admits(ours.pkey_index, theirs.pkey_index)
            && (adapter.link == Link::Infiniband || version(sender) == version(responder));
        (paired
            && addressed
            && admitted
            && responder.state.receives()
            && ours.sq_psn == theirs.rq_psn)
            .then_some(to)
    }

    /// `None` if an XRC message names no SRQ of the QP's domain.
    fn landing(&self, key: Key, xrc_srq: u32) -> Option<Landing> {
        let qp = self.objects.qps.get(&key)?;
        let (pd, srq, completes) = match qp.receiver {
            Receiver::None => (qp.pd, None, None),
            Receiver::Own(ref queue) => (qp.pd, None, Some((queue.cq, queue.user_index))),
            Receiver::Srq { srq, cq, user_index } => (qp.pd, Some(srq), Some((cq, user_index))),
            Receiver::Domain(domain) => {
                let srq_key = Key { number: xrc_srq & LOW_24, ..key };
                let srq = self.objects.srqs.get(&srq_key)?;
                let target = srq.xrc.filter(|target| target.domain == domain)?;
                (Some(srq.pd), Some(srq_key), Some((target.cq, target.user_index)))
            }
        };
        Some(Landing { qp: key, pd, srq, completes })
    }

    /// A request that breaks the responder too.
    fn reject(&mut self, responder: Key, event: Event, syndrome: Syndrome) -> Refusal {
        self.raise_on_qp(responder, event);
        self.fail_qp(responder);
        Refusal::Failed(syndrome)
    }

    fn remote(
        &mut self,
        landing: &Landing,
        request: &Request,
        length: u64,
        access: u32,
    ) -> Result<Buffer, Refusal> {
        let range =
            Sge { length: length as u32, key: request.remote_key, address: request.remote_address };
        let enabled = self.qp(landing.qp).is_ok_and(|qp| qp.attributes.values.access & access != 0);
        let buffer =
            Buffer::of(&self.objects.regions, landing.pd, &[range], access).filter(|_| enabled);
        buffer.ok_or_else(|| self.reject(landing.qp, Event::QpAccessErr, Syndrome::RemoteAccess))
    }

    /// Returns the old value, big-endian.
    fn atomic(
        &mut self,
        landing: &Landing,
        request: &Request,
        atomic: &Atomic,
    ) -> Result<Vec<u8>, Refusal> {
        if !request.remote_address.is_multiple_of(atomic.size as u64) {
            return Err(self.reject(landing.qp, Event::QpReqErr, Syndrome::RemoteInvalidRequest));
        }
        let remote = self.remote(landing, request, atomic.size as u64, REMOTE_ATOMIC)?;
        let mut old = remote.contents();
        swap_order(&mut old);
        if let Some(mut new) = atomic.apply(&old) {
            swap_order(&mut new);
            remote.write(0, &new);
        }
        Ok(old)
    }

    fn take_receive(&mut self, landing: &Landing) -> Result<Receive, Refusal> {
        let qp = self.objects.qps.get_mut(&landing.qp).ok_or(Refusal::Silence)?;
        let not_ready = Refusal::NotReady { timer: qp.attributes.values.rnr_timer };
        if let Receiver::Own(queue) = &mut qp.receiver {
            return queue.take().ok_or(not_ready);
        }
        let Some(srq) = landing.srq.and_then(|key| self.objects.srqs.get_mut(&key)) else {
            return Err(not_ready);
        };
        let receive = srq.take().ok_or(not_ready)?;
        if srq.passes_limit() {
            let owner = srq.owner;
            self.raise(owner, Event::SrqLimitReached);
        }
        Ok(receive)
    }

    fn receive(
        &mut self,
        landing: &Landing,
        payload: &Buffer,
        completion: Completion,
    ) -> Result<(), Refusal> {
        let receive = self.take_receive(landing)?;
        let srq = landing.srq.and_then(|key| self.objects.srqs.get(&key));
        let pd = srq.map_or(landing.pd, |srq| Some(srq.pd));
        let (here, there) =
            match Buffer::of(&self.objects.regions, pd, &receive.scatter, LOCAL_WRITE) {
                None => (Syndrome::LocalProtection, Syndrome::RemoteOperation),
                Some(room) if room.len() < payload.len() => {
                    (Syndrome::LocalLength, Syndrome::RemoteInvalidRequest)
                }
                Some(room) => {
                    payload.copy_to(&room);
                    self.complete_receive(landing, &receive, completion);
                    return Ok(());
                }
            };
        let failure =
            Completion { outcome: Outcome::ReceiveFailed, syndrome: Some(here), ..completion };
        self.complete_receive(landing, &receive, failure);
        self.fail_qp(landing.qp);
        Err(Refusal::Failed(there))
    }

    fn complete_receive(&mut self, landing: &Landing, receive: &Receive, completion: Completion) {
        if let Some((cq, user_index)) = landing.completes {
            self.complete(
                cq,
                &Completion {
                    qp: landing.qp.number,
                    user_index,
                    counter: receive.counter,
                    ..completion
                },
            );
        }
    }
}
