//! Type-5 QPs. OFED's both sent and received under one number, and no modern QP does, so each
//! is a sending half and, where the program may need it, a receiving half.

mod create;
mod modify;

use std::ffi::c_int;

pub use create::create;
pub use modify::modify;
use rdma_sys::ibv_qp_state::IBV_QPS_ERR;
use rdma_sys::{ibv_qp_attr, ibv_qp_init_attr};

use crate::domain::DomainId;
use crate::error::{Error, Result};
use crate::number::Published;
use crate::verbs::{Qp, mask};
use crate::wrapper::{self, Parts, WrapperId};

pub struct Halves {
    sender: Qp,
    receiver: Option<Qp>,
    domain: Option<DomainId>,
    /// The peer as the program named it, from RTR until the next reset.
    peer: Option<Published>,
}

impl Halves {
    /// After a failure, another call goes on where this one stopped.
    pub fn destroy(&mut self) -> Result<()> {
        if let Some(receiver) = &mut self.receiver {
            receiver.destroy()?;
            self.receiver = None;
        }
        self.sender.destroy()
    }

    /// The receiving half, if it is connected to a duplex peer.
    fn connected_receiver(&self) -> Option<&Qp> {
        let is_duplex = self.peer.is_some_and(|peer| matches!(peer.receiver(), Ok(Some(_))));
        self.receiver.as_ref().filter(|_| is_duplex)
    }
}

fn with_halves<T>(id: WrapperId, work: impl FnOnce(&mut Halves) -> Result<T>) -> Result<T> {
    wrapper::with_parts(id, |parts| match parts {
        Parts::Qp(halves) => work(halves),
        Parts::Srq(_) => Err(Error::invalid("that is an SRQ, not a QP")),
    })
}

/// The attributes of the QP as a whole, those that its sending half was made with, and its domain.
pub fn query(
    id: WrapperId,
    mask: c_int,
) -> Result<(ibv_qp_attr, ibv_qp_init_attr, Option<DomainId>)> {
    with_halves(id, |halves| {
        let (mut attr, init) = halves.sender.query(mask | mask::STATE)?;
        if let Some(receiver) = halves.connected_receiver() {
            let (theirs, _) = receiver.query(mask | mask::STATE)?;
            attr.rq_psn = theirs.rq_psn;
            attr.max_dest_rd_atomic = theirs.max_dest_rd_atomic;
            attr.min_rnr_timer = theirs.min_rnr_timer;
            attr.qp_access_flags = theirs.qp_access_flags;
            if theirs.qp_state == IBV_QPS_ERR {
                (attr.qp_state, attr.cur_qp_state) = (IBV_QPS_ERR, IBV_QPS_ERR);
            }
        }
        if let Some(peer) = halves.peer {
            attr.dest_qp_num = peer.0;
        }
        (attr.cap.max_recv_wr, attr.cap.max_recv_sge) = (0, 0);
        Ok((attr, init, halves.domain))
    })
}
