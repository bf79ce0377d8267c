//! One state machine for both halves.
//!
//! The sending half's state is the QP's. The receiving half sleeps in RESET, except from the move
//! to RTR towards a duplex peer until the next reset. While it is awake, the two fail together.
//!
//! A transition takes several kernel commands, and any of them can fail. [`Halves::settle`] then
//! brings the halves back into agreement, and every call runs it, in case it has failed too.

use std::cell::Cell;
use std::ffi::c_int;

use ofverbs_abi::layout::ofv_xrc_domain;
use rdma_sys::ibv_qp_state::{
    IBV_QPS_ERR as ERR, IBV_QPS_INIT as INIT, IBV_QPS_RESET as RESET, IBV_QPS_RTR as RTR,
    IBV_QPS_RTS as RTS, IBV_QPS_SQD as SQD,
};
use rdma_sys::{ibv_qp_attr, ibv_qp_init_attr};

use crate::config::{self, QpMode};
use crate::core::attributes;
use crate::core::domain::{DomainInUse, Leftover};
use crate::error::{Errno, Error, Result};
use crate::number::{QpNum, WireQpNum};
use crate::os::table::Entry;
use crate::verbs::change::{
    ACCESS_FLAGS, ALT_PATH, CUR_STATE, Change, MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER, PATH_MIG_STATE,
    PKEY_INDEX, PORT, SQD_NOTIFY, STATE, State,
};
use crate::verbs::outcome::{Destroy, Destroyed, destroy_in};
use crate::verbs::qp::Qp;

/// What a receive QP in RTS can still be given.
const WHILE_RUNNING: c_int = ACCESS_FLAGS | ALT_PATH | MIN_RNR_TIMER | PATH_MIG_STATE;

pub struct Halves {
    sender: Qp,
    receiver: Option<Qp>,
    /// Where the QP has a tagged number, these lead to it from the sender's and the receiver's.
    names: [Option<Entry>; 2],
    domain: Option<DomainInUse>,
    /// The peer as the program named it, from RTR until the next reset.
    peer: Option<WireQpNum>,
    settings: Settings,
    /// Both halves are in ERR, until the next reset.
    has_failed: Cell<bool>,
    failure_is_new: Cell<bool>,
}

/// The receiving half needs the first three when it wakes. The kernel drops the others for a sender.
#[derive(Default)]
struct Settings {
    port: u8,
    pkey_index: u16,
    access_flags: u32,
    max_dest_rd_atomic: u8,
    min_rnr_timer: u8,
}

impl Settings {
    fn update(&mut self, change: &Change) {
        if change.has(PORT) {
            self.port = change.attr.port_num;
        }
        if change.has(PKEY_INDEX) {
            self.pkey_index = change.attr.pkey_index;
        }
        if change.has(ACCESS_FLAGS) {
            self.access_flags = change.attr.qp_access_flags;
        }
        if change.has(MAX_DEST_RD_ATOMIC) {
            self.max_dest_rd_atomic = change.attr.max_dest_rd_atomic;
        }
        if change.has(MIN_RNR_TIMER) {
            self.min_rnr_timer = change.attr.min_rnr_timer;
        }
    }

    fn move_to_init(&self) -> Change {
        let mut change = Change::to(INIT);
        change.mask |= PORT | PKEY_INDEX | ACCESS_FLAGS;
        change.attr.port_num = self.port;
        change.attr.pkey_index = self.pkey_index;
        change.attr.qp_access_flags = self.access_flags;
        change
    }
}

impl Halves {
    pub fn new(
        sender: Qp,
        receiver: Option<Qp>,
        names: [Option<Entry>; 2],
        domain: Option<DomainInUse>,
    ) -> Self {
        let (settings, has_failed, failure_is_new) = Default::default();
        Self { sender, receiver, names, domain, peer: None, settings, has_failed, failure_is_new }
    }

    pub fn state(&self) -> State {
        self.sender.state()
    }

    pub fn domain(&self) -> Option<*mut ofv_xrc_domain> {
        self.domain.as_ref().map(|in_use| in_use.domain.as_ptr())
    }

    /// Whether the QP is connected to a duplex peer, and so ought to receive.
    fn is_duplex(&self) -> bool {
        self.peer.is_some_and(WireQpNum::is_tagged)
    }

    pub fn works_both_ways(&self) -> bool {
        self.is_duplex() && !self.has_failed.get()
    }

    /// Whether both halves have gone to ERR since this was last asked.
    pub fn take_new_failure(&self) -> bool {
        self.failure_is_new.take()
    }

    fn awake_receiver(&self) -> Option<&Qp> {
        self.receiver.as_ref().filter(|receiver| receiver.state() != RESET)
    }

    /// Makes the halves agree, by their states as last seen.
    fn settle(&self) -> Result<()> {
        let receiver = self.awake_receiver();
        if !self.is_duplex() {
            return receiver.map_or(Ok(()), |receiver| receiver.modify(&Change::to(RESET)));
        }
        // A QP that can no longer receive has failed, also if a reset or a destroy did that.
        if self.state() == ERR || receiver.is_none_or(|receiver| receiver.state() == ERR) {
            let halves = receiver.into_iter().chain([&self.sender]);
            for half in halves.filter(|half| half.state() != ERR) {
                half.modify(&Change::to(ERR))?;
            }
            if !self.has_failed.replace(true) {
                self.failure_is_new.set(receiver.is_some());
            }
        }
        Ok(())
    }

    /// Asks the adapter whether it has failed a half, and then fails the other.
    pub fn look_for_failure(&self) -> Result<()> {
        if let Some(receiver) = self.awake_receiver().filter(|_| self.is_duplex()) {
            self.sender.query(STATE)?;
            receiver.query(STATE)?;
        }
        self.settle()
    }

    pub fn modify(&mut self, change: &Change) -> Result<()> {
        let change = attributes::with_ports(change, || Ok(self.settings.port))?;
        let result = match (change.target().unwrap_or(self.state()), change.destination()) {
            (RESET, None) => self.reset(&change),
            (ERR, None) if change.mask & !STATE == 0 => {
                return self.sender.modify(&change).and_then(|()| self.settle());
            }
            (RTR, Some(peer)) if self.state() == INIT => self.connect(peer, &change),
            (target @ (RTS | SQD), None) => self.run(target, &change),
            (INIT, None) => self.sender.modify(&change),
            _ => Err(Error::invalid("the QP cannot make that transition with those attributes")),
        };
        // The caller hears of the first error. What fails here is tried again by the next call.
        let _ = match &result {
            Ok(()) => {
                self.settings.update(&change);
                self.settle()
            }
            // A half that has failed refuses every transition but those to RESET and ERR.
            Err(Error { errno: Errno(libc::EINVAL), .. }) => self.look_for_failure(),
            Err(_) => self.settle(),
        };
        result
    }

    fn connect(&mut self, peer: WireQpNum, change: &Change) -> Result<()> {
        let change = change.through_port(self.settings.port);
        if let Some(peers_receiver) = peer.receiver()? {
            let receiver = self.receiver.as_ref().ok_or(Error::invalid(
                "the peer is a duplex QP, and this one can only send; set OFV_XRC_QP=duplex on both sides",
            ))?;
            self.settle()?;
            receiver.modify(&self.settings.move_to_init())?;
            receiver.modify(&change.towards(peer.base()))?;
            self.sender.modify(&change.towards(peers_receiver))?;
        } else {
            self.sender.modify(&change)?;
            self.give_up_receiving();
        }
        self.peer = Some(peer);
        Ok(())
    }

    /// A plain destination is a receive QP, so this program does not receive on its own QPs.
    fn give_up_receiving(&mut self) {
        if let Some(in_use) = self.domain.as_ref().filter(|_| config::qp_mode() != QpMode::Duplex) {
            in_use.domain.note_receive_qps();
            if let Some(spare) = self.receiver.take() {
                let [_, receivers_name] = &mut self.names;
                *receivers_name = None;
                in_use.dispose(Leftover::Qp(spare));
            }
        }
    }

    /// A move to RTS or SQD. The receiving half goes first, because it receives alike in RTR, RTS
    /// and SQD: if the sending half then refuses, the QP still is what it was.
    fn run(&self, target: State, change: &Change) -> Result<()> {
        self.settle()?;
        let state = self.state();
        let is_legal = matches!((state, target), (RTR, RTS) | (RTS | SQD, _));
        let Some(receiver) = self.awake_receiver().filter(|_| is_legal) else {
            return self.sender.modify(change);
        };
        // With the state spelled out, a half that has failed is sure to refuse.
        let mut change = change.clone();
        (change.attr.qp_state, change.mask) = (target, change.mask | STATE);
        // Only the sending half has a queue to drain, and only its state is the program's.
        let mut receivers = change.clone();
        receivers.mask &= !(SQD_NOTIFY | CUR_STATE);
        // After an earlier refusal it may be a step ahead, and there is no way back to RTR.
        match (state, receiver.state()) {
            (RTR, RTS) => receivers.mask &= STATE | WHILE_RUNNING,
            (RTS, SQD) | (SQD, RTS) => receiver.modify(&Change::to(state))?,
            _ => {}
        }
        receiver.modify(&receivers)?;
        self.sender.modify(&change)
    }

    /// The receiving half goes first. If the sending half then refuses, the QP ends in ERR, from
    /// where both RESET and ERR can be asked for.
    fn reset(&mut self, change: &Change) -> Result<()> {
        if let Some(receiver) = self.awake_receiver() {
            // The receiving half would overlook a sender's attribute, and be reset in vain.
            if change.mask & !STATE != 0 {
                return Err(Error::invalid("a move to RESET takes no attributes"));
            }
            // A failure that nobody has noticed yet is counted, so that its events come as a pair.
            if self.state() != ERR {
                receiver.query(STATE)?;
                self.settle()?;
            }
            if let Some(receiver) = self.awake_receiver() {
                receiver.modify(change)?;
            }
        }
        self.sender.modify(change)?;
        self.peer = None;
        self.has_failed.set(false);
        Ok(())
    }

    /// The attributes of the QP as a whole, and those that its sending half was made with.
    pub fn query(&self, mask: c_int) -> Result<(ibv_qp_attr, ibv_qp_init_attr)> {
        let ask = |half: &Qp| attributes::query(mask | STATE, |mask| half.query(mask));
        let (mut attr, init) = ask(&self.sender)?;
        if let Some(receiver) = self.awake_receiver().filter(|_| self.is_duplex()) {
            let (receivers, _) = ask(receiver)?;
            attr.rq_psn = receivers.rq_psn;
            attr.max_dest_rd_atomic = receivers.max_dest_rd_atomic;
            attr.min_rnr_timer = receivers.min_rnr_timer;
            attr.qp_access_flags = receivers.qp_access_flags;
        } else if self.peer.is_some() {
            attr.max_dest_rd_atomic = self.settings.max_dest_rd_atomic;
            attr.min_rnr_timer = self.settings.min_rnr_timer;
        }
        self.settle()?;
        if self.state() == ERR {
            (attr.qp_state, attr.cur_qp_state) = (ERR, ERR);
        }
        if let Some(peer) = self.peer {
            attr.dest_qp_num = peer.0;
        }
        (attr.cap.max_recv_wr, attr.cap.max_recv_sge) = (0, 0);
        Ok((attr, init))
    }

    pub fn number(&self) -> QpNum {
        self.sender.number()
    }
}

impl Destroy for Halves {
    /// After a failure, another call goes on where this one stopped.
    fn destroy(mut self) -> Destroyed<Self> {
        if let Err(error) = destroy_in(&mut self.receiver) {
            return Err((self, error));
        }
        self.sender.destroy().map_err(|(sender, error)| {
            let qp = Self { sender, ..self };
            let _ = qp.settle();
            (qp, error)
        })
    }
}
