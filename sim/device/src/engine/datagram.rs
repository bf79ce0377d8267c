//! UD QPs: each message names its destination, and one that cannot be delivered is dropped.

use super::responder::Refusal;
use super::wqe::{Address, Request};
use crate::abi::Path;
use crate::adapter::{Gid, GidKind, LOW_24, MTU};
use crate::context::Key;
use crate::fabric::Fabric;
use crate::objects::cq::{Completion, Outcome, Syndrome};
use crate::objects::qp::{CONTROLLED_QKEY, Kind, Qp};
use crate::objects::region::Buffer;
use crate::options::Link;

/// A receive buffer starts with room for the global route header, also where there is none.
const GRH_SIZE: usize = 40;
const MULTICAST_QP: u32 = LOW_24;

impl Fabric {
    /// Sends a request of the UD QP `from`, whose data is `payload`.
    pub(super) fn send_datagram(
        &mut self,
        from: Key,
        request: &Request,
        payload: &Buffer,
    ) -> Result<(), Refusal> {
        let address = request.address.ok_or(Refusal::Failed(Syndrome::LocalOperation))?;
        if payload.len() > MTU.into() {
            return Err(Refusal::Failed(Syndrome::LocalLength));
        }
        let source = self.objects.qps.get(&from).ok_or(Refusal::Silence)?.attributes.values;
        let adapter = &self.adapters[from.adapter];
        let (source_lid, infiniband) = (adapter.lid(source.port), adapter.link == Link::Infiniband);
        let has_grh = !infiniband || address.is_global();

        let index = if has_grh { address.source_gid_index() } else { 0 };
        let Some(gid) = adapter.gid(source.port, index) else { return Ok(()) };
        let header = match has_grh {
            true => route_header(&address, gid, request, payload.len()),
            false => vec![0; GRH_SIZE],
        };
        // On RoCE this field says whether there is a UDP header, and which IP header.
        let service_level = match gid.kind {
            _ if infiniband => address.rate_and_level & 0xf,
            GidKind::V1 => 0,
            GidKind::V2 if gid.address.to_ipv4_mapped().is_some() => 8 | 2,
            GidKind::V2 => 8 | 1,
        };
        let packet = Buffer::default().after(&[header, payload.contents()].concat());

        let qkey = address.qkey.get();
        let qkey = if qkey & CONTROLLED_QKEY == 0 { qkey } else { source.qkey };
        let accepts = |qp: &Qp| {
            let values = &qp.attributes.values;
            qp.kind == Kind::Ud
                && values.qkey == qkey
                && adapter.admits(source.pkey_index, values.pkey_index)
        };
        for to in self.addressees(&address, has_grh, accepts) {
            let completion = Completion {
                outcome: match request.immediate {
                    Some(_) => Outcome::ReceivedWithImmediate,
                    None => Outcome::Received,
                },
                length: packet.len() as u32,
                immediate: request.immediate.unwrap_or(0),
                source_qp: from.number,
                source_lid,
                service_level,
                has_grh,
                solicited: request.solicited,
                ..Default::default()
            };
            self.receive_or_drop(to, &packet, completion);
        }
        Ok(())
    }

    /// The QPs at this address that accept a datagram.
    fn addressees(
        &self,
        address: &Address,
        has_grh: bool,
        accepts: impl Fn(&Qp) -> bool,
    ) -> Vec<Key> {
        let (dgid, dlid, number) = (address.gid, address.lid.get(), address.qp.get() & LOW_24);
        if number == MULTICAST_QP {
            let is_group = |&(gid, lid): &([u8; 16], u16)| {
                gid == dgid && (lid == dlid || self.options.link == Link::Ethernet)
            };
            let qps = self.objects.qps.iter();
            let members = qps.filter(|(_, qp)| accepts(qp) && qp.groups.iter().any(is_group));
            return members.map(|(key, _)| *key).collect();
        }
        let path = Path { dgid, dlid, is_global: has_grh.into(), ..Default::default() };
        let Some((adapter, port)) = self.route(&path) else { return Vec::new() };
        let key = Key { adapter, number };
        let qp = self.objects.qps.get(&key).filter(|qp| qp.attributes.values.port == port);
        Vec::from_iter(qp.is_some_and(accepts).then_some(key))
    }
}

/// InfiniBand's GRH. RoCE v2 puts its IP header there: IPv6's has the same layout, and IPv4's
/// takes the second half.
fn route_header(address: &Address, source: Gid, request: &Request, length: u64) -> Vec<u8> {
    /// The base and datagram transport headers, and the checksum.
    const TRANSPORT: u16 = 12 + 8 + 4;
    const DO_NOT_FRAGMENT: u8 = 0x40;
    let (protocol, udp) = if source.kind == GidKind::V1 { (0x1b, 0) } else { (0x11, 8) };
    let immediate = request.immediate.map_or(0, |_| 4);
    let length = udp + TRANSPORT + immediate + length.next_multiple_of(4) as u16;
    let Address { traffic_class, hop_limit, gid: to, .. } = *address;
    let from = source.address.octets();
    if source.kind == GidKind::V1 || source.address.to_ipv4_mapped().is_none() {
        let first = 6 << 28 | u32::from(traffic_class) << 20 | address.flow_label();
        return [
            &first.to_be_bytes()[..],
            &length.to_be_bytes(),
            &[protocol, hop_limit],
            &from,
            &to,
        ]
        .concat();
    }
    let [high, low] = (length + 20).to_be_bytes();
    let start = [0x45, traffic_class, high, low, 0, 0, DO_NOT_FRAGMENT, 0, hop_limit, protocol];
    let words = [&start, &from[12..], &to[12..]].into_iter().flat_map(|part| part.as_chunks().0);
    let sum: u32 = words.map(|&word| u32::from(u16::from_be_bytes(word))).sum();
    let checksum = (0xffff - sum % 0xffff) as u16 % 0xffff;
    [&[0; GRH_SIZE / 2][..], &start, &checksum.to_be_bytes(), &from[12..], &to[12..]].concat()
}
