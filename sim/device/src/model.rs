//! The adapters that the simulator can pose as, and their links.

use clap::ValueEnum;

#[derive(ValueEnum, Clone, Copy)]
pub enum Model {
    /// A ConnectX-5 with two EDR ports
    #[value(name = "connectx-5")]
    ConnectX5,
    /// A ConnectX-7 with one NDR port
    #[value(name = "connectx-7")]
    ConnectX7,
}

/// The speed of one lane. Each value is its code in `active_speed`.
#[derive(ValueEnum, Clone, Copy, Debug)]
pub enum Speed {
    Qdr = 4,
    Fdr = 16,
    Edr = 32,
    Hdr = 64,
    Ndr = 128,
}

impl Speed {
    pub fn gigabits(self) -> u32 {
        match self {
            Self::Qdr => 10,
            Self::Fdr => 14,
            Self::Edr => 25,
            Self::Hdr => 50,
            Self::Ndr => 100,
        }
    }
}

/// Each value is its number of lanes.
#[derive(ValueEnum, Clone, Copy)]
pub enum Width {
    #[value(name = "1")]
    One = 1,
    #[value(name = "2")]
    Two = 2,
    #[value(name = "4")]
    Four = 4,
}

impl Width {
    /// For `active_width`.
    pub fn code(self) -> u8 {
        match self {
            Self::One => 1,
            Self::Two => 16,
            Self::Four => 2,
        }
    }
}

/// What differs between models. docs/simulator.md says where the values come from.
pub struct Card {
    /// Its PCI device id too.
    pub part: u16,
    pub firmware: [u16; 3],
    pub board: &'static str,
    pub ports: u8,
    pub speed: Speed,
    /// `enum ibv_device_cap_flags`, without XRC.
    pub capabilities: u32,
    pub completion_vectors: u32,
    pub clock_kilohertz: u32,
    /// In bytes.
    pub device_memory: u64,
    pub max_qp: u32,
    pub max_cq: u32,
    pub max_mr: u32,
    pub max_pd: u32,
    pub max_srq: u32,
    pub max_ah: u32,
    pub max_windows: u32,
    pub max_groups: u32,
    pub max_group_members: u32,
    pub max_memberships: u32,
    /// `enum ibv_port_cap_flags`.
    pub infiniband_capabilities: u32,
    pub roce_capabilities: u32,
    /// The sizes of a port's tables.
    pub infiniband_gids: u8,
    pub roce_gids: u8,
    pub pkeys: u16,
    /// The code in `max_vl_num`.
    pub virtual_lanes: u8,
    pub subnet_timeout: u8,
}

impl Model {
    pub fn card(self) -> &'static Card {
        match self {
            Self::ConnectX5 => &CONNECTX_5,
            Self::ConnectX7 => &CONNECTX_7,
        }
    }
}

const CONNECTX_5: Card = Card {
    part: 4119,
    firmware: [16, 0, 0],
    board: "ofv-sim",
    ports: 2,
    speed: Speed::Edr,
    // RNR NAKs and flow steering.
    capabilities: 1 << 12 | 1 << 29,
    completion_vectors: 1,
    clock_kilohertz: 156_250,
    device_memory: 256 << 10,
    max_qp: 1 << 18,
    max_cq: 1 << 20,
    max_mr: 1 << 20,
    max_pd: 1 << 20,
    max_srq: 1 << 20,
    max_ah: 1 << 20,
    max_windows: 0,
    max_groups: 1 << 20,
    max_group_members: 1 << 18,
    max_memberships: 1 << 20,
    infiniband_capabilities: 0,
    roce_capabilities: 0,
    infiniband_gids: 1,
    roce_gids: 4,
    pkeys: 1,
    virtual_lanes: 1,
    subnet_timeout: 0,
};

const CONNECTX_7: Card = Card {
    part: 4129,
    firmware: [28, 39, 1002],
    board: "MT_0000000838",
    ports: 1,
    speed: Speed::Ndr,
    capabilities: 0x2126_1c36,
    completion_vectors: 63,
    clock_kilohertz: 1_000_000,
    device_memory: 128 << 10,
    max_qp: 1 << 17,
    max_cq: 1 << 24,
    max_mr: 1 << 24,
    max_pd: 1 << 23,
    max_srq: 1 << 23,
    max_ah: i32::MAX as u32,
    max_windows: 1 << 24,
    max_groups: 1 << 21,
    max_group_members: 240,
    max_memberships: 240 << 21,
    infiniband_capabilities: 0xa751_e848,
    roce_capabilities: 0x0401_0000,
    infiniband_gids: 8,
    roce_gids: 255,
    pkeys: 128,
    virtual_lanes: 3,
    subnet_timeout: 18,
};
