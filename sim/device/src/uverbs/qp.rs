//! Creating, opening, querying and destroying QPs.

use std::collections::BTreeSet;

use nix::errno::Errno;
use ofv_sim_wire::command::ATTACH_MCAST;
use zerocopy::IntoBytes;

use super::call::{Call, Response, respond};
use crate::abi::{
    Caps, CreateQp, Multicast, OnHandle, OpenQp, QpAttributes, QpResponse, QpValues,
    QueryQpResponse,
};
use crate::adapter::MAX_WR;
use crate::context::{Key, Object};
use crate::error::{Result, require};
use crate::objects::qp::{Kind, Qp, Receiver, State};
use crate::objects::rings::{ReceiveQueue, Ring, SendQueue};
use crate::options::Link;
use crate::pages::Doorbells;

pub fn create(call: &mut Call) -> Result<Response> {
    let mut request: CreateQp = call.request()?;
    let kind = Kind::from_number(request.kind).ok_or(Errno::EOPNOTSUPP)?;
    if kind == Kind::XrcSend {
        if call.fabric.options.no_xrc {
            return Err(Errno::EOPNOTSUPP);
        }
        (request.caps.receive_wr, request.caps.receive_sge) = (0, 0);
    }
    let mut needs = vec![request.pd];
    let (pd, sender, receiver) = if kind == Kind::XrcRecv {
        (None, None, Receiver::Domain(call.context()?.parent_domain(request.pd)?))
    } else {
        let (sender, receiver) = queues(call, kind, &request, &mut needs)?;
        (Some(call.owner(request.pd)), sender, receiver)
    };
    let key = free_number(call, kind)?;
    let context = call.context()?;
    if sender.is_some() {
        context.senders.insert(key);
    }
    let handle = context.add(Object::Qp(key), request.user_handle, needs);
    let qp = Qp {
        kind,
        state: State::Reset,
        attributes: QpAttributes::default(),
        pd,
        sender,
        receiver,
        signal_all: request.signal_all != 0,
        established: false,
        creator: Some(call.owner(handle)),
        handles: BTreeSet::from([call.owner(handle)]),
        groups: BTreeSet::new(),
    };
    call.fabric.objects.qps.insert(key, qp);
    let mut response =
        respond(QpResponse { handle, number: key.number, caps: request.caps, reserved: 0 })?;
    response.extend(Doorbells::SEND_REGISTER.as_bytes());
    Ok(response)
}

/// The queues of any QP but an XRC receive QP. Adds the handles that they use to `needs`.
fn queues(
    call: &mut Call,
    kind: Kind,
    request: &CreateQp,
    needs: &mut Vec<u32>,
) -> Result<(Option<SendQueue>, Receiver)> {
    const SCATTER_TO_CQE: u32 = 1 << 1;
    const EVEN_IF_NOT_ALL_ARE_SIGNALLED: u32 = 1 << 8;

    let CreateQp { buffer, doorbell, send_blocks, receive_entries, user_index, .. } = *request;
    let is_ring_size = |size: u32| size == 0 || (size.is_power_of_two() && size <= MAX_WR);
    require(
        is_ring_size(send_blocks) && is_ring_size(receive_entries) && request.receive_shift <= 9,
    )?;
    let context = call.context()?;
    context.pd(request.pd)?;
    let memory = context.memory.clone();
    let send_cq = context.cq(request.send_cq)?;
    needs.push(request.send_cq);
    let slot_size = call.fabric.objects.cqs.get(&send_cq).ok_or(Errno::EINVAL)?.slot_size();
    let scatters = kind == Kind::Rc
        && request.flags & SCATTER_TO_CQE != 0
        && (request.signal_all != 0 || request.flags & EVEN_IF_NOT_ALL_ARE_SIGNALLED != 0);

    // The send queue follows the receive queue, but a raw-packet QP has a buffer for each.
    let stride = 1 << request.receive_shift;
    let send_buffer = match kind {
        Kind::Raw => request.send_buffer,
        _ => buffer.wrapping_add(u64::from(receive_entries * stride)),
    };
    let ring = Ring::new(memory.clone(), send_buffer, doorbell.wrapping_add(4), send_blocks, 64);
    let room_in_completion = if scatters { slot_size / 2 } else { 0 }.into();
    let queue = SendQueue { ring, cq: send_cq, user_index, room_in_completion, deadline: None };
    let sender = (send_blocks > 0).then_some(queue);
    if kind == Kind::XrcSend {
        // The driver takes the provider's word on the ring, and has none for this kind.
        require(receive_entries == 0)?;
        return Ok((sender, Receiver::None));
    }

    let context = call.context()?;
    let cq = context.cq(request.receive_cq)?;
    needs.push(request.receive_cq);
    let receiver = if request.has_srq != 0 {
        let srq = context.srq(request.srq)?;
        require(call.fabric.objects.srqs.get(&srq).is_some_and(|srq| srq.xrc.is_none()))?;
        needs.push(request.srq);
        Receiver::Srq { srq, cq, user_index }
    } else if receive_entries > 0 {
        let ring = Ring::new(memory, buffer, doorbell, receive_entries, stride);
        Receiver::Own(ReceiveQueue { ring, cq, user_index })
    } else {
        Receiver::None
    };
    Ok((sender, receiver))
}

fn free_number(call: &mut Call, kind: Kind) -> Result<Key> {
    let (adapter, fabric) = (call.adapter, &mut *call.fabric);
    if fabric.objects.qps.len() >= fabric.adapters[adapter].card.max_qp as usize {
        return Err(Errno::ENOMEM);
    }
    loop {
        let number = fabric.adapters[adapter]
            .next_qp_number(fabric.options.numbering, kind == Kind::XrcRecv);
        if !fabric.objects.qps.contains_key(&Key { adapter, number }) {
            return Ok(Key { adapter, number });
        }
    }
}

pub fn open(call: &mut Call) -> Result<Response> {
    let request: OpenQp = call.request()?;
    let (key, domain) = (call.key(request.number), call.context()?.parent_domain(request.domain)?);
    require(Kind::from_number(request.kind) == Some(Kind::XrcRecv))?;
    require(matches!(call.fabric.qp(key)?.receiver, Receiver::Domain(its) if its == domain))?;
    let handle = call.context()?.add(Object::Qp(key), request.user_handle, vec![request.domain]);
    let owner = call.owner(handle);
    call.fabric.qp(key)?.handles.insert(owner);
    respond(QpResponse { handle, number: key.number, ..Default::default() })
}

pub fn query(call: &mut Call) -> Result<Response> {
    let handle = call.request::<OnHandle>()?.handle;
    let key = call.context()?.qp(handle)?;
    let qp = call.fabric.qp(key)?;
    // The driver leaves a user QP's send sizes to the provider.
    let mut caps = Caps::default();
    if let Receiver::Own(queue) = &qp.receiver {
        (caps.receive_wr, caps.receive_sge) = (queue.ring.entries, queue.ring.stride / 16);
    }
    let QpAttributes { path, alt_path, values } = qp.attributes;
    let (state, signal_all) = (qp.state as u8, qp.signal_all.into());
    // The adapter keeps the logarithms of these two, so 0 reads back as 1.
    let [max_reads, max_dest_reads] =
        [values.max_reads, values.max_dest_reads].map(u8::next_power_of_two);
    let values =
        QpValues { state, current_state: state, signal_all, max_reads, max_dest_reads, ..values };
    respond(QueryQpResponse { path, alt_path, caps, values, reserved: 0 })
}

pub fn destroy(call: &mut Call) -> Result<Response> {
    let handle = call.request::<OnHandle>()?.handle;
    let key = call.context()?.qp(handle)?;
    // After an unplug, the handle is all that is left.
    if call.fabric.qp(key).is_ok_and(|qp| !qp.groups.is_empty()) {
        return Err(Errno::EBUSY);
    }
    respond(call.fabric.destroy(call.owner(handle))?)
}

pub fn multicast(call: &mut Call) -> Result<Response> {
    let Multicast { gid, handle, lid, .. } = call.request()?;
    let key = call.context()?.qp(handle)?;
    let has_lid = call.fabric.options.link == Link::Ethernet || (0xc000..0xffff).contains(&lid);
    let qp = call.fabric.qp(key)?;
    require(qp.kind == Kind::Ud && gid[0] == 0xff && has_lid)?;
    if call.command.number == ATTACH_MCAST {
        qp.groups.insert((gid, lid));
    } else {
        require(qp.groups.remove(&(gid, lid)))?;
    }
    Ok(Response::default())
}
