//! MODIFY_QP: the kernel's checks and its transition table.

use nix::errno::Errno;

use super::address;
use super::call::{Call, Response};
use crate::abi::{ModifyQp, Path, QpAttributes};
use crate::adapter::{Adapter, LOW_24, MAX_RD_ATOMIC};
use crate::error::{Result, require};
use crate::fabric::Fabric;
use crate::objects::qp::{CONTROLLED_QKEY, Kind, Qp, Receiver, State};
use crate::objects::region::{REMOTE_ATOMIC, REMOTE_READ, REMOTE_WRITE};
use crate::options::Link;

// `enum ibv_qp_attr_mask`.
pub const STATE: u32 = 1 << 0;
const CUR_STATE: u32 = 1 << 1;
const ACCESS: u32 = 1 << 3;
const PKEY: u32 = 1 << 4;
const PORT: u32 = 1 << 5;
const QKEY: u32 = 1 << 6;
const AV: u32 = 1 << 7;
const MTU: u32 = 1 << 8;
const TIMEOUT: u32 = 1 << 9;
const RETRY: u32 = 1 << 10;
const RNR_RETRY: u32 = 1 << 11;
const RQ_PSN: u32 = 1 << 12;
const READS: u32 = 1 << 13;
const ALT_PATH: u32 = 1 << 14;
const RNR_TIMER: u32 = 1 << 15;
const SQ_PSN: u32 = 1 << 16;
const DEST_READS: u32 = 1 << 17;
const MIGRATION: u32 = 1 << 18;
pub const DEST_QP: u32 = 1 << 20;
const STANDARD: u32 = (1 << 21) - 1;

const OF_REQUESTER: u32 = RETRY | RNR_RETRY | READS;
const OF_RESPONDER: u32 = DEST_READS | RNR_TIMER;

/// The attributes that an XRC QP has no use for. uverbs drops them from every request.
fn ignored(kind: Kind) -> u32 {
    match kind {
        Kind::XrcSend => OF_RESPONDER,
        Kind::XrcRecv => OF_REQUESTER,
        _ => 0,
    }
}

/// The required and the optional attributes of a transition, if there is such a transition.
/// The mlx5 driver has none that leads to SQD.
fn transition(kind: Kind, from: State, to: State) -> Option<(u32, u32)> {
    use State::*;
    if kind == Kind::Ud {
        return datagram_transition(from, to);
    }
    let while_running = CUR_STATE | ALT_PATH | ACCESS | MIGRATION | RNR_TIMER;
    let (required, optional) = match (from, to) {
        (Reset, Error) => return None,
        (_, Reset | Error) => (0, 0),
        (Reset, Init) => (PKEY | PORT | ACCESS, 0),
        (Init, Init) => (0, PKEY | PORT | ACCESS),
        (Init, Rtr) => (AV | MTU | DEST_QP | RQ_PSN | OF_RESPONDER, ALT_PATH | ACCESS | PKEY),
        (Rtr, Rts) => (TIMEOUT | SQ_PSN | OF_REQUESTER, while_running),
        (Rts, Rts) => (0, while_running),
        _ => return None,
    };
    Some(match kind {
        Kind::Raw => (required & PORT, 0),
        _ => (required & !ignored(kind), optional),
    })
}

fn datagram_transition(from: State, to: State) -> Option<(u32, u32)> {
    use State::*;
    Some(match (from, to) {
        (Reset, Error) => return None,
        (_, Reset | Error) => (0, 0),
        (Reset, Init) => (PKEY | PORT | QKEY, 0),
        (Init, Init) => (0, PKEY | PORT | QKEY),
        (Init, Rtr) => (0, PKEY | QKEY),
        (Rtr, Rts) => (SQ_PSN, CUR_STATE | QKEY),
        (Rts | Sqe, Rts) => (0, CUR_STATE | QKEY),
        _ => return None,
    })
}

pub fn modify(call: &mut Call) -> Result<Response> {
    let mut request: ModifyQp = call.request()?;
    let key = call.context()?.qp(request.handle)?;
    let qp = call.fabric.objects.qps.get(&key).ok_or(Errno::EINVAL)?;
    if request.mask & !STANDARD != 0 {
        return Err(Errno::EOPNOTSUPP);
    }
    request.mask &= !ignored(qp.kind);
    check_values(&mut request, qp, call.fabric, call.adapter())?;
    let to = check_transition(&request, qp)?;

    let qp = call.fabric.qp(key)?;
    store(&request, &mut qp.attributes);
    match to {
        State::Error => call.fabric.fail_qp(key),
        State::Reset => reset(qp),
        _ => qp.state = to,
    }
    if to == State::Rts {
        call.fabric.active.insert(key);
    }
    Ok(Response::default())
}

fn check_values(request: &mut ModifyQp, qp: &Qp, fabric: &Fabric, adapter: &Adapter) -> Result<()> {
    let ModifyQp { path, alt_path, mask, values, .. } = *request;
    let has = |bits: u32| mask & bits != 0;
    let check_path = |path: Path| {
        // `enum ibv_rate`: the port's own, or 2.5 to 600 Gb/s.
        require(matches!(path.rate, 0 | 2..=22))?;
        address::check(&path, fabric, adapter)
    };
    require(!has(PORT) || adapter.has_port(values.port))?;
    require(!has(PKEY) || values.pkey_index < adapter.pkey_table_size())?;
    require(!has(MTU) || (1..=5).contains(&values.mtu))?;
    require(!has(READS) || values.max_reads <= MAX_RD_ATOMIC)?;
    require(!has(DEST_READS) || values.max_dest_reads <= MAX_RD_ATOMIC)?;
    if has(ALT_PATH) {
        check_path(alt_path)?;
        require(adapter.link == Link::Infiniband && values.alt_port == alt_path.port)?;
        require(values.alt_pkey_index < adapter.pkey_table_size())?;
    }
    if has(QKEY) && values.qkey & CONTROLLED_QKEY != 0 {
        return Err(Errno::EPERM);
    }
    if has(AV) {
        check_path(path)?;
        if has(STATE) && values.state == State::Rtr as u8 {
            require(path.port == qp.attributes.values.port)?;
        } else {
            require(!has(PORT) || values.port == path.port)?;
            request.mask |= PORT;
            request.values.port = path.port;
        }
    }
    Ok(())
}

fn check_transition(request: &ModifyQp, qp: &Qp) -> Result<State> {
    let mask = request.mask;
    let state = |bit: u32, number: u8| match mask & bit {
        0 => Ok(qp.state),
        _ => State::from_number(number).ok_or(Errno::EINVAL),
    };
    let to = state(STATE, request.values.state)?;
    // The kernel believes CUR_STATE, but the firmware then refuses a wrong one.
    require(state(CUR_STATE, request.values.current_state)? == qp.state)?;
    let (required, optional) = transition(qp.kind, qp.state, to).ok_or(Errno::EINVAL)?;
    require(mask & required == required && mask & !(required | optional | STATE) == 0)?;
    Ok(to)
}

fn store(request: &ModifyQp, stored: &mut QpAttributes) {
    macro_rules! copy {
        ($($bit:ident: $($field:ident)+;)*) => {$(
            if request.mask & $bit != 0 {
                $(stored.values.$field = request.values.$field;)+
            }
        )*};
    }
    copy! {
        ACCESS: access; PKEY: pkey_index; PORT: port; MTU: mtu; TIMEOUT: timeout; RETRY: retries;
        RNR_RETRY: rnr_retries; RQ_PSN: rq_psn; SQ_PSN: sq_psn; READS: max_reads;
        DEST_READS: max_dest_reads; RNR_TIMER: rnr_timer; MIGRATION: migration; DEST_QP: dest_qp;
        QKEY: qkey; ALT_PATH: alt_pkey_index alt_port alt_timeout;
    }
    if request.mask & AV != 0 {
        stored.path = request.path;
    }
    if request.mask & ALT_PATH != 0 {
        stored.alt_path = request.alt_path;
    }
    // mlx5 drops the bits that its fields have no room for.
    let values = &mut stored.values;
    for number in [&mut values.rq_psn, &mut values.sq_psn, &mut values.dest_qp] {
        *number &= LOW_24;
    }
    values.access &= REMOTE_WRITE | REMOTE_READ | REMOTE_ATOMIC;
    values.timeout &= 31;
    values.alt_timeout &= 31;
    values.rnr_timer &= 31;
    values.retries &= 7;
    values.rnr_retries &= 7;
}

fn reset(qp: &mut Qp) {
    qp.state = State::Reset;
    qp.attributes = QpAttributes::default();
    qp.established = false;
    if let Some(queue) = &mut qp.sender {
        queue.ring.reset();
        queue.deadline = None;
    }
    if let Receiver::Own(queue) = &mut qp.receiver {
        queue.ring.reset();
    }
}
