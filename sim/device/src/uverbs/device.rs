//! Commands about the adapter as a whole.

use ofv_sim_wire::command::EX_QUERY_DEVICE;
use zerocopy::IntoBytes;

use super::call::{Call, Response, respond};
use crate::abi::{
    AtomicCaps, ContextRequest, ContextResponse, DeviceExtension, DeviceResponse, PortResponse,
    QueryPort,
};
use crate::adapter::{MAX_CQE, MAX_MESSAGE, MAX_MODERATION_PERIOD, MAX_RD_ATOMIC, MAX_SGE, MAX_WR};
use crate::error::{Result, require};
use crate::event::Queue;
use crate::options::Link;
use crate::pages::{ADAPTER_PAGE, Doorbells, host_page_size};

pub fn get_context(call: &mut Call) -> Result<Response> {
    const RESOLVES_MAC_IN_CREATE_AH: u8 = 2;

    #[derive(zerocopy::FromBytes)]
    #[repr(C)]
    struct Request(u64, ContextRequest);

    // Completions carry user indexes, which is version 1 of their format.
    require(call.request::<Request>()?.1.max_cqe_version >= 1)?;
    let queue = Queue::new(call.file.take())?;
    call.context()?.events = Some(queue);
    let card = call.adapter().card;
    respond(ContextResponse {
        completion_vectors: card.completion_vectors,
        qp_table_size: card.max_qp,
        register_size: Doorbells::REGISTER_SIZE,
        registers: Doorbells::REGISTERS,
        cache_line: 64,
        max_send_descriptor: 1024,
        max_receive_descriptor: 512,
        max_send_blocks: MAX_WR,
        max_receive_wr: MAX_WR,
        max_srq_wr: MAX_WR,
        ports: card.ports.into(),
        length: size_of::<ContextResponse>() as u32 - 8,
        cqe_version: 1,
        // A larger page would show more of the adapter than its clock, so Linux then offers none.
        mask: (host_page_size()? == ADAPTER_PAGE as u64).into(),
        clock_conversions: 1,
        dynamic_registers: Doorbells::DYNAMIC_REGISTERS,
        driver_commands: RESOLVES_MAC_IN_CREATE_AH,
        ..Default::default()
    })
}

pub fn query_device(call: &mut Call) -> Result<Response> {
    const XRC: u32 = 1 << 20;

    call.request::<u64>()?;
    let (card, guid) = (call.adapter().card, call.adapter().guid().to_be_bytes());
    let capabilities = card.capabilities | if call.fabric.options.no_xrc { 0 } else { XRC };
    let reads = u32::from(MAX_RD_ATOMIC);
    let mut response = respond(DeviceResponse {
        firmware: card.firmware.iter().fold(0, |parts, &part| parts << 16 | u64::from(part)),
        node_guid: guid,
        system_guid: guid,
        max_mr_size: u64::MAX,
        page_sizes: !0xfff,
        vendor: 0x02c9,
        part: card.part.into(),
        max_qp: card.max_qp,
        max_qp_wr: MAX_WR,
        capabilities,
        max_sge: MAX_SGE,
        max_read_sge: MAX_SGE,
        max_cq: card.max_cq,
        max_cqe: MAX_CQE,
        max_mr: card.max_mr,
        max_pd: card.max_pd,
        max_responder_reads: reads,
        max_total_reads: reads * card.max_qp,
        max_initiator_reads: reads,
        atomics: 1,
        max_windows: card.max_windows,
        max_groups: card.max_groups,
        max_group_members: card.max_group_members,
        max_memberships: card.max_memberships,
        max_ah: card.max_ah,
        max_srq: card.max_srq,
        max_srq_wr: MAX_WR - 1,
        max_srq_sge: MAX_SGE + 1,
        pkeys: card.pkeys.max(call.adapter().pkey_table_size()),
        ack_delay: 16,
        ports: card.ports,
        ..Default::default()
    })?;
    if call.command.number == EX_QUERY_DEVICE {
        let length = size_of::<(DeviceResponse, DeviceExtension)>().min(call.command.response_room);
        let extension = DeviceExtension {
            length: length as u32,
            timestamp_mask: u64::MAX >> 1,
            clock_kilohertz: card.clock_kilohertz.into(),
            capabilities: capabilities.into(),
            max_moderation_count: u16::MAX,
            max_moderation_period: MAX_MODERATION_PERIOD,
            device_memory: call.fabric.options.device_memory(),
            ..Default::default()
        };
        response.extend(extension.as_bytes());
    }
    Ok(response)
}

pub fn query_atomics(call: &mut Call) -> Result<Response> {
    /// The adapter can put a reply of eight bytes in the host's order, and the driver has chosen that.
    const HOSTS_ORDER: u8 = 1 << 6 | 1 << 1;
    /// Each has a bit for compare-and-swap, and one for fetch-and-add.
    const STANDARD: u16 = 0b0011;
    const MASKED: u16 = 0b1100;

    // Bit n of the sizes stands for 2^n bytes.
    let (operations, sizes) = match call.fabric.options.no_masked_atomics {
        true => (STANDARD, 8),
        false => (STANDARD | MASKED, 4 | 8 | 16 | 32),
    };
    respond(AtomicCaps {
        byte_order: HOSTS_ORDER,
        operations: operations.into(),
        qp_sizes: sizes.into(),
        ..Default::default()
    })
}

pub fn query_port(call: &mut Call) -> Result<Response> {
    const ACTIVE: u8 = 4;
    const LINK_UP: u8 = 5;
    const MTU_4096: u8 = 5;

    let port = call.request::<QueryPort>()?.port;
    let (adapter, options) = (call.adapter(), &call.fabric.options);
    require(adapter.has_port(port))?;
    let either = PortResponse {
        capabilities: adapter.port_capabilities(),
        max_message: MAX_MESSAGE,
        gids: adapter.gid_table_size().into(),
        pkeys: adapter.pkey_table_size(),
        lid: adapter.lid(port),
        state: ACTIVE,
        max_mtu: MTU_4096,
        active_mtu: MTU_4096,
        lanes: adapter.card.virtual_lanes,
        width: options.width.code(),
        speed: options.speed() as u8,
        physical_state: LINK_UP,
        flags: adapter.needs_grh.into(),
        ..Default::default()
    };
    let subnet_timeout = adapter.card.subnet_timeout;
    respond(match adapter.link {
        Link::Infiniband => PortResponse { link_layer: 1, sm_lid: 1, subnet_timeout, ..either },
        Link::Ethernet => PortResponse { link_layer: 2, ..either },
    })
}
