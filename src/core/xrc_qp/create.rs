//! Creating an `IBV_QPT_XRC` QP.

use std::ptr::null_mut;

use ofverbs_abi::layout::{QPT_XRC, QpWrapper, WRAPPER_MARK, ofv_qp};
use rdma_sys::ibv_qp_cap;
use rdma_sys::ibv_qp_state::IBV_QPS_RESET;

use super::halves::Halves;
use super::numbers;
use super::pairing::{self, Pair};
use crate::config::{self, QpMode};
use crate::core::domain::DomainInUse;
use crate::core::sender;
use crate::error::Result;
use crate::os::jump;
use crate::verbs::borrowed::Pd;
use crate::verbs::qp_request::QpRequest;
use crate::verbs::wrapper_memory::WrapperMemory;

/// Without a domain, the QP only sends. Writes the real sizes back to `request`.
pub fn create(
    memory: &WrapperMemory,
    pd: Pd,
    domain: Option<DomainInUse>,
    request: &mut QpRequest,
) -> Result<Halves> {
    // This comes first, since an event can show it to the program as soon as one half exists.
    let xrc_domain = domain.as_ref().map_or(null_mut(), |in_use| in_use.domain.as_ptr());
    let init = request.init();
    memory.fill_as_qp(QpWrapper {
        qp: ofv_qp {
            context: pd.context().as_ptr(),
            qp_context: init.qp_context,
            pd: pd.as_ptr(),
            send_cq: init.send_cq,
            recv_cq: init.recv_cq,
            srq: null_mut(),
            handle: WRAPPER_MARK,
            qp_num: 0,
            state: IBV_QPS_RESET,
            qp_type: QPT_XRC,
            reserved: 0,
            xrc_domain,
        },
        real: null_mut(),
        gap: [0; _],
        early_xrc_domain: xrc_domain,
    });

    // hns wants room for at least one request.
    let wanted = ibv_qp_cap { max_send_wr: request.cap.max_send_wr.max(1), ..request.cap };
    let mut senders = request.for_sender(memory.cookie());
    let mut new_sender = || {
        senders.cap = wanted;
        sender::create(&mut senders)
    };
    // While the QP is being made, the thread may wait, and so may jump out.
    let (pair, domain) = jump::owning(domain, |domain| {
        let pair = match domain.as_ref().filter(|domain| may_receive(domain)) {
            Some(domain) => pairing::find(domain, memory.cookie(), new_sender)?,
            None => Pair::send_only(new_sender()?),
        };
        Ok((pair, domain.clone()))
    })?;
    request.cap = ibv_qp_cap { max_recv_wr: 0, max_recv_sge: 0, ..senders.cap };
    memory.set_sender(&pair.sender, pair.number);
    let wrapper = memory.as_ptr::<u8>().addr();
    let names = pair.receiver.as_ref().map_or([None, None], |receiver| {
        [&pair.sender, receiver]
            .map(|half| Some(numbers::publish(pd.context(), half.number(), pair.number, wrapper)))
    });
    Ok(Halves::new(pair.sender, pair.receiver, names, domain))
}

fn may_receive(in_use: &DomainInUse) -> bool {
    match config::qp_mode() {
        QpMode::Auto => !in_use.domain.uses_receive_qps(),
        QpMode::Duplex => true,
        QpMode::Send => false,
    }
}
