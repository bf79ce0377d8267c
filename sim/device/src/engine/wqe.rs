//! Send work requests, as the mlx5 provider writes them: big-endian 16-byte segments.

use zerocopy::FromBytes;
use zerocopy::big_endian::{U16, U32, U64};

use crate::objects::qp::Kind;
use crate::objects::region::Sge;
use crate::objects::rings::Ring;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Send,
    Write,
    Read,
    CompareAndSwap { compare: u64, swap: u64 },
    FetchAndAdd(u64),
}

/// The control segment, which is all that it takes to complete or skip a request.
#[derive(FromBytes, Clone, Copy)]
#[repr(C)]
pub struct Control {
    _index: [u8; 3],
    pub opcode: u8,
    _qp: [u8; 3],
    segments: u8,
    _signature: [u8; 3],
    flags: u8,
    immediate: U32,
}

impl Control {
    fn size(self) -> usize {
        usize::from(self.segments & 0x3f) * 16
    }

    pub fn blocks(self) -> u16 {
        self.size().div_ceil(64).max(1) as u16
    }

    pub fn is_signalled(self) -> bool {
        self.flags & 8 != 0
    }
}

/// `struct mlx5_wqe_av`: the provider's copy of an address handle, with a request's QP and key.
#[derive(FromBytes, Clone, Copy)]
#[repr(C)]
pub struct Address {
    pub qkey: U32,
    _reserved: [u8; 4],
    pub qp: U32,
    pub rate_and_level: u8,
    _path_bits: u8,
    pub lid: U16,
    _ethernet: [u8; 10],
    pub traffic_class: u8,
    pub hop_limit: u8,
    route: U32,
    pub gid: [u8; 16],
}

impl Address {
    /// Whether it asks for a GRH on InfiniBand.
    pub fn is_global(&self) -> bool {
        self.route.get() & 1 << 30 != 0
    }

    pub fn source_gid_index(&self) -> u8 {
        (self.route.get() >> 20) as u8
    }

    pub fn flow_label(&self) -> u32 {
        self.route.get() & 0xf_ffff
    }
}

pub struct Request {
    /// Only a UD QP's requests have one.
    pub address: Option<Address>,
    pub operation: Operation,
    pub immediate: Option<u32>,
    pub solicited: bool,
    pub srq: u32,
    pub remote_address: u64,
    pub remote_key: u32,
    /// The payload is these bytes, then those of `list`.
    pub inline: Vec<u8>,
    pub list: Vec<Sge>,
}

/// The first waiting request of a send queue. The second part is `None` if it is malformed,
/// or has an opcode that the simulator lacks.
pub fn peek(ring: &Ring, kind: Kind) -> (Control, Option<Request>) {
    let mut bytes = ring.slot(ring.taken);
    let (control, _) = Control::read_from_prefix(&bytes).expect("a block holds four segments");
    for block in 1..control.blocks() {
        bytes.extend(ring.slot(ring.taken.wrapping_add(block)));
    }
    (control, bytes.get(16..control.size()).and_then(|rest| parse(control, kind, rest)))
}

fn take<T: FromBytes>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = T::read_from_prefix(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

fn parse(control: Control, kind: Kind, mut rest: &[u8]) -> Option<Request> {
    const WRITE: u8 = 0x08;
    const WRITE_WITH_IMMEDIATE: u8 = 0x09;
    const SEND: u8 = 0x0a;
    const SEND_WITH_IMMEDIATE: u8 = 0x0b;
    const READ: u8 = 0x10;
    const COMPARE_AND_SWAP: u8 = 0x11;
    const FETCH_AND_ADD: u8 = 0x12;
    const INLINE: u32 = 1 << 31;

    let opcode = control.opcode;
    let mut request = Request {
        address: None,
        operation: Operation::Send,
        immediate: matches!(opcode, WRITE_WITH_IMMEDIATE | SEND_WITH_IMMEDIATE)
            .then(|| control.immediate.get()),
        solicited: control.flags & 2 != 0,
        srq: 0,
        remote_address: 0,
        remote_key: 0,
        inline: Vec::new(),
        list: Vec::new(),
    };
    if kind == Kind::XrcSend {
        request.srq = take::<[U32; 4]>(&mut rest)?[0].get();
    }
    if kind == Kind::Ud {
        request.address = take(&mut rest).filter(|_| matches!(opcode, SEND | SEND_WITH_IMMEDIATE));
    }
    if kind == Kind::Raw {
        // The Ethernet segment ends in the frame's first bytes.
        let length = usize::from(U16::read_from_prefix(rest.get(12..)?).ok()?.0.get());
        request.inline.extend(rest.get(14..14 + length).filter(|_| opcode == SEND)?);
        rest = rest.get((14 + length).next_multiple_of(16)..)?;
    }
    if !matches!(opcode, SEND | SEND_WITH_IMMEDIATE) {
        request.remote_address = take::<U64>(&mut rest)?.get();
        request.remote_key = take::<[U32; 2]>(&mut rest)?[0].get();
        request.operation = match opcode {
            WRITE | WRITE_WITH_IMMEDIATE => Operation::Write,
            READ => Operation::Read,
            COMPARE_AND_SWAP => {
                let [swap, compare] = take::<[U64; 2]>(&mut rest)?.map(U64::get);
                Operation::CompareAndSwap { compare, swap }
            }
            FETCH_AND_ADD => Operation::FetchAndAdd(take::<[U64; 2]>(&mut rest)?[0].get()),
            _ => return None,
        };
    }
    match U32::read_from_prefix(rest) {
        Ok((length, data)) if length.get() & INLINE != 0 => {
            let outgoing = matches!(request.operation, Operation::Send | Operation::Write);
            request
                .inline
                .extend(data.get(..(length.get() & !INLINE) as usize).filter(|_| outgoing)?);
        }
        _ => request.list = Sge::list(rest),
    }
    Some(request)
}
