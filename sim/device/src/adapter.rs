//! One adapter: its addresses, its limits, and how it numbers QPs.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::ops::RangeInclusive;

use ofv_sim_wire::cluster::HostId;

use crate::abi::Path;
use crate::model::Card;
use crate::options::{Link, Numbering, Options};

pub const MAX_WR: u32 = 1 << 15;
pub const MAX_SGE: u32 = 30;
pub const MAX_CQE: u32 = (1 << 22) - 1;
/// In microseconds.
pub const MAX_MODERATION_PERIOD: u16 = 0xfff;
pub const MAX_RD_ATOMIC: u8 = 16;
pub const MAX_MESSAGE: u32 = 1 << 30;
/// Of every port, in bytes.
pub const MTU: u32 = 4096;
/// QP and SRQ numbers and packet sequence numbers have 24 bits.
pub const LOW_24: u32 = 0xff_ffff;

const SUBNET_PREFIX: u128 = 0xfe80 << 112;

/// The protocol that a GID stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum GidKind {
    /// InfiniBand, or RoCE v1, which has the same headers.
    V1,
    /// RoCE v2, over UDP.
    V2,
}

#[derive(Clone, Copy)]
pub struct Gid {
    pub address: Ipv6Addr,
    pub kind: GidKind,
}

pub struct Adapter {
    pub host: HostId,
    pub name: String,
    pub card: &'static Card,
    pub link: Link,
    pub needs_grh: bool,
    pub unplugged: bool,
    /// The start of every port's table. The rest is empty.
    pkeys: &'static [u16],
    /// Its place among its host's adapters, and among all.
    slot: u8,
    index: u16,
    last_qp: u32,
    random: u32,
}

impl Adapter {
    pub fn new(options: &Options, host: HostId, slot: usize) -> Self {
        Self {
            host,
            name: options.adapters[slot].clone(),
            card: options.model.card(),
            link: options.link,
            needs_grh: options.require_grh || options.link == Link::Ethernet,
            unplugged: false,
            pkeys: if options.limited_pkey { &[0x7fff, 0x8001] } else { &[0xffff] },
            slot: slot as u8,
            index: (usize::from(host.0 - 1) * options.adapters.len() + slot) as u16,
            last_qp: 0x47,
            random: 1,
        }
    }

    /// Locally administered, so it is no real adapter's.
    pub fn guid(&self) -> u64 {
        0x020f_0500_0000_0000 | u64::from(self.index + 1) << 8
    }

    pub fn ports(&self) -> RangeInclusive<u8> {
        1..=self.card.ports
    }

    pub fn has_port(&self, port: u8) -> bool {
        self.ports().contains(&port)
    }

    fn by_link<T>(&self, infiniband: T, roce: T) -> T {
        if self.link == Link::Infiniband { infiniband } else { roce }
    }

    pub fn port_capabilities(&self) -> u32 {
        self.by_link(self.card.infiniband_capabilities, self.card.roce_capabilities)
    }

    pub fn lid(&self, port: u8) -> u16 {
        self.by_link(self.index * u16::from(self.card.ports) + u16::from(port), 0)
    }

    pub fn gid_table_size(&self) -> u8 {
        self.by_link(self.card.infiniband_gids, self.card.roce_gids)
    }

    /// On RoCE, a port has a link-local and an IPv4 address, each for both versions. On
    /// InfiniBand, an unassigned entry is the subnet prefix with a GUID of 0. Linux takes only an
    /// entry of zeros for empty, so a path may name that one.
    pub fn gid(&self, port: u8, index: u8) -> Option<Gid> {
        let address = match (self.link, index) {
            (_, 0) | (Link::Ethernet, 1) => {
                Ipv6Addr::from(SUBNET_PREFIX | u128::from(self.guid() + u64::from(port)))
            }
            (Link::Ethernet, 2 | 3) => {
                Ipv4Addr::new(127, self.slot, port.wrapping_sub(1), self.host.0).to_ipv6_mapped()
            }
            (Link::Infiniband, _) if index < self.gid_table_size() => Ipv6Addr::from(SUBNET_PREFIX),
            _ => return None,
        };
        let is_v2 = self.link == Link::Ethernet && !index.is_multiple_of(2);
        Some(Gid { address, kind: if is_v2 { GidKind::V2 } else { GidKind::V1 } })
    }

    /// Whether a port takes the packets that travel on `path`.
    pub fn is_end_of(&self, path: &Path, port: u8) -> bool {
        let mut gids = (0..).map_while(|index| self.gid(port, index));
        (self.link == Link::Ethernet || path.dlid == self.lid(port))
            && (path.is_global == 0 || gids.any(|gid| gid.address.octets() == path.dgid))
    }

    pub fn pkey_table_size(&self) -> u16 {
        self.by_link(self.card.pkeys.max(self.pkeys.len() as u16), 1)
    }

    pub fn pkey(&self, index: u16) -> Option<u16> {
        self.pkeys.get(usize::from(index)).copied()
    }

    /// Whether packets pass between QPs with these P_Key indexes, which mean the same on every
    /// port. The QPs must be in one partition, and at least one must be a full member of it.
    pub fn admits(&self, sender: u16, receiver: u16) -> bool {
        const FULL: u16 = 1 << 15;
        let keys = self.pkey(sender).zip(self.pkey(receiver));
        keys.is_some_and(|(one, other)| (one ^ other) & !FULL == 0 && (one | other) & FULL != 0)
    }

    /// The next candidate for a QP number. The caller skips those in use.
    pub fn next_qp_number(&mut self, numbering: Numbering, receive_only: bool) -> u32 {
        const BIT_23: u32 = 1 << 23;
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let step = match numbering {
            Numbering::Sequential | Numbering::Bit23 => 1,
            Numbering::Gaps => 1 + (self.random >> 30),
            Numbering::Far => 1001,
        };
        // 0 and 1 are the management QPs.
        self.last_qp = ((self.last_qp + step) % BIT_23).max(2);
        let flip = numbering == Numbering::Bit23 && receive_only;
        self.last_qp | if flip { BIT_23 } else { 0 }
    }
}
