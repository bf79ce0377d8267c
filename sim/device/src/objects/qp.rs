//! A queue pair, as the kernel and the adapter both see it.

use std::collections::BTreeSet;

use super::rings::{ReceiveQueue, SendQueue};
use crate::abi::QpAttributes;
use crate::context::{Key, Owner};

/// Only a privileged user may give a QP such a key. In a request, it means the QP's own key.
pub const CONTROLLED_QKEY: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Rc,
    Ud,
    Raw,
    XrcSend,
    XrcRecv,
}

impl Kind {
    pub fn from_number(number: u8) -> Option<Self> {
        match number {
            2 => Some(Self::Rc),
            4 => Some(Self::Ud),
            8 => Some(Self::Raw),
            9 => Some(Self::XrcSend),
            10 => Some(Self::XrcRecv),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rc => "rc",
            Self::Ud => "ud",
            Self::Raw => "raw",
            Self::XrcSend => "xrc-send",
            Self::XrcRecv => "xrc-recv",
        }
    }
}

/// `enum ibv_qp_state`, in order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum State {
    Reset,
    Init,
    Rtr,
    Rts,
    Sqd,
    Sqe,
    Error,
}

impl State {
    pub fn from_number(number: u8) -> Option<Self> {
        use State::*;
        [Reset, Init, Rtr, Rts, Sqd, Sqe, Error].get(usize::from(number)).copied()
    }

    pub fn receives(self) -> bool {
        matches!(self, Self::Rtr | Self::Rts | Self::Sqe)
    }
}

/// Where a QP's incoming messages find their buffers.
pub enum Receiver {
    None,
    Own(ReceiveQueue),
    Srq {
        srq: Key,
        cq: Key,
        user_index: u32,
    },
    /// Each message names an SRQ of this domain.
    Domain(u32),
}

pub struct Qp {
    pub kind: Kind,
    pub state: State,
    /// The sequence numbers in it advance with each packet.
    pub attributes: QpAttributes,
    pub pd: Option<Owner>,
    pub sender: Option<SendQueue>,
    pub receiver: Receiver,
    pub signal_all: bool,
    /// Whether a packet has arrived since the last reset.
    pub established: bool,
    pub creator: Option<Owner>,
    /// Every handle, the creator's too. Only a receive QP can have several.
    pub handles: BTreeSet<Owner>,
    pub groups: BTreeSet<([u8; 16], u16)>,
}
