//! Moving both halves of a type-5 QP through one transition.
//!
//! The receiving half goes first, and the sending half's state is the QP's. So a call that
//! fails between them leaves the QP where it was, with a receiving half that has run ahead.

use rdma_sys::ibv_qp_state::{IBV_QPS_ERR, IBV_QPS_INIT, IBV_QPS_RESET, IBV_QPS_RTS};

use super::{Halves, with_halves};
use crate::config::{self, QpMode};
use crate::domain;
use crate::error::{Error, Result};
use crate::number::Published;
use crate::state::state;
use crate::verbs::{Change, Object, Qp, mask};
use crate::wrapper::WrapperId;

pub fn modify(id: WrapperId, change: &Change) -> Result<()> {
    with_halves(id, |halves| {
        match change.destination() {
            Some(peer) => halves.connect(peer, change)?,
            None => halves.advance(change)?,
        }
        if change.target() == Some(IBV_QPS_RESET) {
            halves.peer = None;
            state().lock().wrappers.entry(id).and_modify(|wrapper| wrapper.twins.reset());
        }
        Ok(())
    })
}

impl Halves {
    fn connect(&mut self, peer: Published, change: &Change) -> Result<()> {
        if let Some(peer_receiver) = peer.receiver()? {
            let receiver = self.receiver.as_ref().ok_or(Error::invalid(
                "the peer is a duplex QP, and this one can only send; set OFV_XRC_QP=duplex on both sides",
            ))?;
            rewind(receiver, &self.sender)?;
            receiver.modify(&change.towards(peer.base()))?;
            self.sender.modify(&change.towards(peer_receiver))?;
        } else if config::qp_mode() == QpMode::Duplex {
            self.receiver.iter().try_for_each(|receiver| rewind(receiver, &self.sender))?;
            self.sender.modify(change)?;
        } else {
            self.sender.modify(change)?;
            if let Some(id) = self.domain {
                state().lock().edit_domain(id, |domain| domain.uses_receive_qps = true);
                if let Some(spare) = self.receiver.take() {
                    domain::dispose(id, Object::Qp(spare));
                }
            }
        }
        self.peer = Some(peer);
        Ok(())
    }

    fn advance(&self, change: &Change) -> Result<()> {
        let target = change.target().unwrap_or(self.sender.state());
        let receiver = match target {
            IBV_QPS_RESET | IBV_QPS_INIT | IBV_QPS_ERR => self.receiver.as_ref(),
            _ => self.connected_receiver(),
        };
        if let Some(receiver) = receiver {
            if target == IBV_QPS_INIT {
                rewind(receiver, &self.sender)?;
            }
            let has_run_ahead = receiver.state() == target && self.sender.state() != target;
            let wanted = match (has_run_ahead, target) {
                (true, IBV_QPS_RTS) => mask::WHILE_RUNNING,
                (true, _) => !(mask::SQD_NOTIFY | mask::CUR_STATE),
                // Only the sending half has a queue to drain.
                (false, _) => !mask::SQD_NOTIFY,
            };
            receiver.modify(&change.only(wanted))?;
        }
        self.sender.modify(change)
    }
}

/// Takes back a receiving half that left INIT alone. In RTR, it cannot be given another peer.
fn rewind(receiver: &Qp, sender: &Qp) -> Result<()> {
    if sender.state() != IBV_QPS_INIT || receiver.state() == IBV_QPS_INIT {
        return Ok(());
    }
    let (attr, _) = sender.query(mask::AT_INIT)?;
    let change = Change { attr, mask: mask::AT_INIT };
    receiver.modify(&change.only(0).to_state(IBV_QPS_RESET))?;
    receiver.modify(&change.to_state(IBV_QPS_INIT))
}
