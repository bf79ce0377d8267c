//! Send work requests, as the mlx5 provider writes them: big-endian 16-byte segments.

use zerocopy::FromBytes;
use zerocopy::big_endian::{U16, U32, U64};

use super::atomic::Atomic;
use crate::objects::qp::Kind;
use crate::objects::region::Sge;
use crate::objects::rings::Ring;

const MASKED_COMPARE_AND_SWAP: u8 = 0x14;
const MASKED_FETCH_AND_ADD: u8 = 0x15;

pub enum Operation {
    Nothing,
    Send,
    Write,
    Read,
    Atomic(Atomic),
}

/// The control segment, which is all that it takes to complete or skip a request.
#[derive(FromBytes, Clone, Copy)]
#[repr(C)]
pub struct Control {
    modifier: u8,
    _index: [u8; 2],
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

    pub fn is_masked_atomic(self) -> bool {
        matches!(self.opcode, MASKED_COMPARE_AND_SWAP | MASKED_FETCH_AND_ADD)
    }

    /// The size of a masked atomic's operands, if the adapter has it.
    fn atomic_size(self) -> Option<usize> {
        matches!(self.modifier, 8..=11).then(|| 4 << (self.modifier - 8))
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
    const NOTHING: u8 = 0x00;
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
    if opcode == NOTHING {
        return Some(Request { operation: Operation::Nothing, ..request });
    }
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
                let operands = [take::<[u8; 16]>(&mut rest)?, [0xff; 16]];
                Operation::Atomic(Atomic::compare_and_swap(8, operands.as_flattened()))
            }
            FETCH_AND_ADD => {
                let operands = [take::<[[u8; 8]; 2]>(&mut rest)?[0], [0; 8]];
                Operation::Atomic(Atomic::fetch_and_add(8, operands.as_flattened()))
            }
            MASKED_COMPARE_AND_SWAP => {
                let size = control.atomic_size()?;
                Operation::Atomic(Atomic::compare_and_swap(size, rest.split_off(..4 * size)?))
            }
            MASKED_FETCH_AND_ADD => {
                let size = control.atomic_size()?;
                Operation::Atomic(Atomic::fetch_and_add(size, rest.split_off(..16.max(2 * size))?))
            }
            _ => return None,
        };
    }
    if let Ok((length, data)) = U32::read_from_prefix(rest)
        && length.get() & INLINE != 0
    {
        let length = (length.get() & !INLINE) as usize;
        let outgoing = matches!(request.operation, Operation::Send | Operation::Write);
        request.inline.extend(data.get(..length).filter(|_| outgoing)?);
        rest = &rest[(4 + length).next_multiple_of(16)..];
    }
    request.list = Sge::list(rest);
    Some(request)
}
