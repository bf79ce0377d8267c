//! The structs of `<rdma/ib_user_verbs.h>` and `<rdma/mlx5-abi.h>` that the simulator reads or
//! writes. A command's struct is followed by the driver's, and so is a response's.

use zerocopy::big_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

macro_rules! structs {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* })*) => {$(
        $(#[$doc])*
        #[derive(FromBytes, IntoBytes, Immutable, Clone, Copy, Default)]
        #[repr(C)]
        pub struct $name { $(pub $field: $type),* }
    )*};
}

structs! {
    /// The commands that name one handle and have a response.
    OnHandle { response: u64, handle: u32, mask: u32 }

    ContextRequest { registers: u32, low_latency: u32, flags: u32, mask: u32, max_cqe_version: u8,
        reserved: [u8; 7] }
    ContextResponse { async_fd: u32, completion_vectors: u32, qp_table_size: u32,
        register_size: u32, registers: u32, cache_line: u32, max_send_descriptor: u16,
        max_receive_descriptor: u16, max_send_blocks: u32, max_receive_wr: u32, max_srq_wr: u32,
        ports: u16, flow_actions: u16, mask: u32, length: u32, cqe_version: u8,
        driver_commands: u8, inline_mode: u8, clock_conversions: u8, clock_offset: u64,
        doorbell_page_shift: u32, doorbells_in_page: u32, dynamic_registers: u32, null_key: u32 }

    DeviceResponse { firmware: u64, node_guid: [u8; 8], system_guid: [u8; 8], max_mr_size: u64,
        page_sizes: u64, vendor: u32, part: u32, hardware: u32, max_qp: u32, max_qp_wr: u32,
        capabilities: u32, max_sge: u32, max_read_sge: u32, max_cq: u32, max_cqe: u32,
        max_mr: u32, max_pd: u32, max_responder_reads: u32, max_ee_reads: u32,
        max_total_reads: u32, max_initiator_reads: u32, max_ee_initiator_reads: u32,
        atomics: u32, unused: [u32; 2], max_windows: u32, max_raw: [u32; 2],
        max_groups: u32, max_group_members: u32,
        max_memberships: u32, max_ah: u32, unused_too: [u32; 2], max_srq: u32, max_srq_wr: u32,
        max_srq_sge: u32, pkeys: u16, ack_delay: u8, ports: u8, reserved: u32 }
    /// What EX_QUERY_DEVICE adds.
    DeviceExtension { mask: u32, length: u32, paging: [u64; 3], timestamp_mask: u64,
        clock_kilohertz: u64, capabilities: u64, offloads: [u32; 12], max_moderation_count: u16,
        max_moderation_period: u16, reserved: u32, device_memory: u64 }

    /// The start of the firmware's `mlx5_ifc_atomic_caps_bits`.
    AtomicCaps { reserved: [u8; 8], byte_order: u8, reserved_too: [u8; 9], operations: U16,
        unused: U16, qp_sizes: U16 }

    QueryPort { response: u64, port: u8, reserved: [u8; 7] }
    PortResponse { capabilities: u32, max_message: u32, counters: [u32; 2], gids: u32, pkeys: u16,
        lid: u16, sm_lid: u16, state: u8, max_mtu: u8, active_mtu: u8, lmc: u8, lanes: u8,
        sm_sl: u8, subnet_timeout: u8, init_type: u8, width: u8, speed: u8, physical_state: u8,
        link_layer: u8, flags: u8, reserved: u8 }

    OpenDomain { response: u64, fd: i32, flags: i32 }
    RegisterMemory { response: u64, start: u64, length: u64, iova: u64, pd: u32, access: u32 }
    /// The preload makes these two from the attributes of an ioctl.
    AllocateDeviceMemory { length: u64, alignment: u64, kind: u64 }
    RegisterDeviceMemory { offset: u64, length: u64, pd: u64, access: u64, handle: u64 }

    CreateCq { response: u64, user_handle: u64, entries: u32, vector: u32, channel: i32,
        reserved: u32, driver: CqBuffers }
    CreateExtendedCq { user_handle: u64, entries: u32, vector: u32, channel: i32, mask: u32,
        flags: u32, reserved: u32, driver: CqBuffers }
    CqBuffers { buffer: u64, doorbell: u64, entry_size: u32, flags: u32 }
    ModifyCq { handle: u32, mask: u32, count: u16, period: u16, reserved: u32 }
    ResizeCq { response: u64, handle: u32, entries: u32, buffer: u64, entry_size: u16,
        reserved: [u8; 6] }

    CreateSrq { response: u64, user_handle: u64, pd: u32, max_wr: u32, max_sge: u32, limit: u32,
        driver: SrqBuffers }
    CreateXrcSrq { response: u64, user_handle: u64, kind: u32, pd: u32, max_wr: u32, max_sge: u32,
        limit: u32, tags: u32, domain: u32, cq: u32, driver: SrqBuffers }
    SrqBuffers { buffer: u64, doorbell: u64, flags: u32, reserved: u32, user_index: u32,
        reserved_too: u32 }
    ModifySrq { handle: u32, mask: u32, max_wr: u32, limit: u32 }

    Caps { send_wr: u32, receive_wr: u32, send_sge: u32, receive_sge: u32, inline: u32 }
    /// For a receive QP, `pd` is the domain's handle.
    CreateQp { response: u64, user_handle: u64, pd: u32, send_cq: u32, receive_cq: u32, srq: u32,
        caps: Caps, signal_all: u8, kind: u8, has_srq: u8, reserved: u8,
        buffer: u64, doorbell: u64, send_blocks: u32, receive_entries: u32, receive_shift: u32,
        flags: u32, user_index: u32, register: u32, send_buffer: u64 }
    OpenQp { response: u64, user_handle: u64, domain: u32, number: u32, kind: u8,
        reserved: [u8; 7] }
    QpResponse { handle: u32, number: u32, caps: Caps, reserved: u32 }

    Path { dgid: [u8; 16], flow_label: u32, dlid: u16, reserved: u16, sgid_index: u8,
        hop_limit: u8, traffic_class: u8, sl: u8, path_bits: u8, rate: u8, is_global: u8, port: u8 }
    /// What MODIFY_QP and QUERY_QP have in common. `drain` asks for SQ_DRAINED in the one, and
    /// means that the queue is still draining in the other.
    QpValues { qkey: u32, rq_psn: u32, sq_psn: u32, dest_qp: u32, access: u32, pkey_index: u16,
        alt_pkey_index: u16, state: u8, current_state: u8, mtu: u8, migration: u8, drain: u8,
        max_reads: u8, max_dest_reads: u8, rnr_timer: u8, port: u8, timeout: u8, retries: u8,
        rnr_retries: u8, alt_port: u8, alt_timeout: u8, signal_all: u8, reserved: u8 }
    QpAttributes { path: Path, alt_path: Path, values: QpValues }
    ModifyQp { path: Path, alt_path: Path, handle: u32, mask: u32, values: QpValues }
    QueryQpResponse { path: Path, alt_path: Path, caps: Caps, values: QpValues, reserved: u32 }

    CreateAh { response: u64, user_handle: u64, pd: u32, reserved: u32, dgid: [u8; 16],
        flow_label: u32, sgid_index: u8, hop_limit: u8, traffic_class: u8, reserved_too: u8,
        dlid: u16, sl: u8, path_bits: u8, rate: u8, is_global: u8, port: u8, padding: u8 }
    AhResponse { handle: u32, length: u32, mac: [u8; 6], reserved: [u8; 6] }

    Multicast { gid: [u8; 16], handle: u32, lid: u16, reserved: u16 }
    CreateFlow { mask: u32, qp: u32, kind: u32, size: u16, priority: u16, specs: u8,
        reserved: [u8; 2], port: u8, flags: u32 }
    DestroyFlow { mask: u32, handle: u32 }
}
