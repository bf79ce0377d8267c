//! QP attributes that OFED accepted and today's kernel or libibverbs refuses.
//!
//! OFED's drivers never read the port in a path. They used the QP's port, and `alt_port_num` for
//! the alternate path, so programs leave it 0. Today's kernel wants the two to agree.

use std::ffi::c_int;

use rdma_sys::ibv_qp_state::IBV_QPS_RTR;
use rdma_sys::ibv_qp_type::{IBV_QPT_XRC_RECV, IBV_QPT_XRC_SEND};

use crate::error::{Errno, Error, Result};
use crate::verbs::borrowed::Context;
use crate::verbs::change::{ALT_PATH, Change, DEST_QPN, PATH, PORT};
use crate::verbs::qp::Qp;

/// The mask bits that OFED had.
const OFED_BITS: c_int = 2 * DEST_QPN - 1;

/// The change with the ports of its paths filled in. `own_port` is asked only where the change
/// does not say, and would be refused as it is.
pub fn with_ports(change: &Change, own_port: impl FnOnce() -> Result<u8>) -> Result<Change> {
    let mut change = change.clone();
    if change.has(ALT_PATH) {
        change.attr.alt_ah_attr.port_num = change.attr.alt_port_num;
    }
    if change.has(PATH) && change.has(PORT) {
        change.attr.ah_attr.port_num = change.attr.port_num;
    } else if change.has(PATH) && change.attr.ah_attr.port_num == 0 {
        change.attr.ah_attr.port_num = own_port()?;
    }
    Ok(change)
}

fn port_of(qp: &Qp) -> Result<u8> {
    Ok(qp.query(PORT)?.0.port_num)
}

/// Modifies a receive QP, whose port any process may have set.
pub fn modify_receive_qp(qp: &Qp, change: &Change) -> Result<()> {
    let complete = with_ports(change, || port_of(qp))?;
    let names_a_port = change.has(PATH) && change.attr.ah_attr.port_num != 0;
    qp.modify(&complete).or_else(|error| {
        let may_be_the_port = error.errno == Errno(libc::EINVAL)
            && names_a_port
            && change.target() == Some(IBV_QPS_RTR);
        match may_be_the_port.then(|| port_of(qp)) {
            Some(Ok(port)) if port != change.attr.ah_attr.port_num => {
                qp.modify(&complete.through_port(port))
            }
            _ => Err(error),
        }
    })
}

/// Whether [`with_ports`] would change anything.
fn lacks_ports(change: &Change) -> bool {
    let attr = &change.attr;
    let is_right = |port| if change.has(PORT) { port == attr.port_num } else { port != 0 };
    change.has(PATH) && !is_right(attr.ah_attr.port_num)
        || change.has(ALT_PATH) && attr.alt_ah_attr.port_num != attr.alt_port_num
}

/// Modifies a QP that the shim has not made. Modern code gets the kernel's own answer. Even old code
/// does for a path that names another port than the QP's, which is a contradiction and no omission.
pub fn modify_ordinary(
    qp: &Qp,
    change: &Change,
    is_old: impl FnOnce(Context) -> bool,
) -> Result<()> {
    if change.has_unknown_attributes() {
        return qp.modify(change);
    }
    let change = match lacks_ports(change) && is_old(qp.context()) {
        true => with_ports(change, || port_of(qp))?,
        false => change.clone(),
    };
    // A modern XRC QP may be given a duplex QP's number, and then means the matching half.
    match (qp.kind(), change.destination()) {
        (IBV_QPT_XRC_RECV, Some(peer)) => qp.modify(&change.towards(peer.base())),
        (IBV_QPT_XRC_SEND, Some(peer)) => {
            qp.modify(&change.towards(peer.receiver().ok().flatten().unwrap_or(peer.base())))
        }
        _ => qp.modify(&change),
    }
}

/// Runs a query. OFED ignored its mask, so programs pass all ones, which libibverbs now refuses
/// before it asks the kernel.
pub fn query<T>(mask: c_int, ask: impl FnMut(c_int) -> Result<T>) -> Result<T> {
    query_for(mask, || true, ask)
}

/// The same, where the caller may be modern.
pub fn query_for<T>(
    mask: c_int,
    is_old: impl Fn() -> bool,
    mut ask: impl FnMut(c_int) -> Result<T>,
) -> Result<T> {
    match ask(mask) {
        Err(Error { errno: Errno(libc::EOPNOTSUPP), .. }) if mask & !OFED_BITS != 0 && is_old() => {
            ask(mask & OFED_BITS)
        }
        result => result,
    }
}
