//! Paths, and the address handles that hold one for a UD QP's requests.

use std::net::Ipv6Addr;

use nix::errno::Errno;

use super::call::{Call, Response, respond};
use crate::abi::{AhResponse, CreateAh, Path};
use crate::adapter::{Adapter, GidKind};
use crate::context::Object;
use crate::error::{Result, require};
use crate::fabric::Fabric;
use crate::options::Link;

/// What the kernel asks of any path: a port, a GID that the port has, a GRH where the port needs
/// one, and on RoCE a neighbour that answers for the destination.
pub fn check(path: &Path, fabric: &Fabric, adapter: &Adapter) -> Result<()> {
    require(adapter.has_port(path.port))?;
    if path.is_global == 0 {
        return require(!adapter.needs_grh);
    }
    let source = adapter.gid(path.port, path.sgid_index).ok_or(Errno::EINVAL)?;
    let destination = Ipv6Addr::from(path.dgid);
    // These name their MAC address, so nobody is asked for it.
    let needs_no_neighbour = is_multicast(destination)
        || source.kind == GidKind::V1 && destination.is_unicast_link_local();
    if adapter.link == Link::Infiniband || needs_no_neighbour {
        return Ok(());
    }
    require(source.address.to_ipv4_mapped().is_some() == destination.to_ipv4_mapped().is_some())?;
    fabric.route(path).map(drop).ok_or(Errno::ETIMEDOUT)
}

fn is_multicast(address: Ipv6Addr) -> bool {
    address.to_canonical().is_multicast()
}

/// The provider asks for a handle only on RoCE, where it needs the destination's MAC address.
pub fn create_handle(call: &mut Call) -> Result<Response> {
    let CreateAh { user_handle, pd, dgid, sgid_index, is_global, port, .. } = call.request()?;
    let path = Path { dgid, sgid_index, is_global, port, ..Default::default() };
    call.context()?.pd(pd)?;
    check(&path, call.fabric, call.adapter())?;
    let handle = call.context()?.add(Object::AddressHandle, user_handle, vec![pd]);
    let [.., a, b, c, d] = dgid;
    let mac = if is_multicast(dgid.into()) { [0x33, 0x33, a, b, c, d] } else { [2, 0, a, b, c, d] };
    // The length is that of the driver's part, up to the end of the address.
    respond(AhResponse { handle, length: 10, mac, reserved: [0; 6] })
}
