//! The kernel's side: uverbs commands, checked and answered as Linux 6.1 and its mlx5 driver do.

mod address;
pub mod call;
mod device;
mod mappings;
mod modify;
mod qp;
mod queues;
mod regions;
mod resources;
pub mod trace;

use std::fs::File;
use std::os::fd::OwnedFd;

use nix::errno::Errno;
use ofv_sim_wire::command::{self as number, Command};

use self::call::{Call, Response};
pub use self::mappings::mapped_file;
use crate::abi;
use crate::context::{Context, ContextId};
use crate::error::{Result, require};
use crate::fabric::Fabric;

type Handler = fn(&mut Call) -> Result<Response>;

/// The handler of a command, and the room that its core response needs.
fn handler(command: u32) -> Result<(Handler, usize)> {
    Ok(match command {
        number::GET_CONTEXT => (device::get_context, 8),
        number::QUERY_DEVICE => (device::query_device, size_of::<abi::DeviceResponse>()),
        number::EX_QUERY_DEVICE => (device::query_device, size_of::<abi::DeviceResponse>() + 8),
        number::QUERY_ATOMIC_CAPS => (device::query_atomics, size_of::<abi::AtomicCaps>()),
        number::QUERY_PORT => (device::query_port, size_of::<abi::PortResponse>()),
        number::ALLOC_PD => (resources::alloc_pd, 4),
        number::DEALLOC_PD => (|call| call.destroy(Context::pd), 0),
        number::CREATE_AH => (address::create_handle, 4),
        number::DESTROY_AH => (|call| call.destroy(Context::address_handle), 0),
        number::REG_MR => (regions::register_memory, 12),
        number::DEREG_MR => (|call| call.destroy(Context::mr), 0),
        number::ALLOC_DM => (regions::allocate_device_memory, 24),
        number::REG_DM_MR => (regions::register_device_memory, 24),
        number::FREE_DM => (|call| call.destroy(Context::device_memory), 0),
        number::OPEN_XRCD => (resources::open_domain, 4),
        number::CLOSE_XRCD => (|call| call.destroy(Context::domain), 0),
        number::EX_CREATE_FLOW => (resources::create_flow, 8),
        number::EX_DESTROY_FLOW => (resources::destroy_flow, 0),
        number::CREATE_COMP_CHANNEL => (queues::create_channel, 4),
        number::CREATE_CQ => (queues::create_cq, 8),
        number::EX_CREATE_CQ => (queues::create_extended_cq, 16),
        number::RESIZE_CQ => (queues::resize_cq, 8),
        number::EX_MODIFY_CQ => (queues::modify_cq, 0),
        number::DESTROY_CQ => (queues::destroy_cq, 8),
        number::CREATE_SRQ => (queues::create_srq, 16),
        number::CREATE_XSRQ => (queues::create_xrc_srq, 16),
        number::MODIFY_SRQ => (queues::modify_srq, 0),
        number::QUERY_SRQ => (queues::query_srq, 16),
        number::DESTROY_SRQ => (queues::destroy_srq, 4),
        number::CREATE_QP => (qp::create, size_of::<abi::QpResponse>()),
        number::OPEN_QP => (qp::open, size_of::<abi::QpResponse>()),
        number::QUERY_QP => (qp::query, size_of::<abi::QueryQpResponse>()),
        number::MODIFY_QP => (modify::modify, 0),
        number::DESTROY_QP => (qp::destroy, 4),
        number::ATTACH_MCAST | number::DETACH_MCAST => (qp::multicast, 0),
        _ => return Err(Errno::EOPNOTSUPP),
    })
}

/// The commands that still work after an unplug.
const DESTROYS: [u32; 9] = [
    number::DEALLOC_PD,
    number::DESTROY_AH,
    number::DEREG_MR,
    number::FREE_DM,
    number::CLOSE_XRCD,
    number::EX_DESTROY_FLOW,
    number::DESTROY_CQ,
    number::DESTROY_SRQ,
    number::DESTROY_QP,
];

pub fn execute(
    fabric: &mut Fabric,
    id: ContextId,
    command: &Command,
    file: Option<OwnedFd>,
) -> Result<Response> {
    if !DESTROYS.contains(&command.number) {
        fabric.require_plugged(id)?;
    }
    let context = fabric.context(id)?;
    let (handler, room) = handler(command.number)?;
    require(command.response_room >= room)?;
    // GET_CONTEXT comes first, and once.
    require(context.events.is_none() == (command.number == number::GET_CONTEXT))?;
    let adapter = context.adapter;
    let mut response =
        handler(&mut Call { fabric, id, adapter, command, file: file.map(File::from) })?;
    if room > 0 {
        response.resize(command.response_room.min(1024), 0);
    }
    Ok(response)
}
