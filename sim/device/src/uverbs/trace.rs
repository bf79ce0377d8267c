//! Commands as lines of text. Addresses and padding are left out, so two runs can be compared.

use std::mem::offset_of;

use ofv_sim_wire::command::{self as number, Command};
use zerocopy::{FromBytes, IntoBytes};

use super::modify::{DEST_QP, STATE};
use crate::abi::{
    AllocateDeviceMemory, CreateAh, CreateCq, CreateExtendedCq, CreateQp, CreateSrq, CreateXrcSrq,
    ModifyQp, OnHandle, OpenDomain, OpenQp, RegisterDeviceMemory, RegisterMemory, ResizeCq,
};

pub fn describe(command: &Command) -> String {
    let name = number::name(command.number)
        .map_or_else(|| format!("{:#x}", command.number), str::to_owned);
    let parts = [Some(name), details(command), drivers_part(command)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What the provider has put after the core's struct, in words of eight bytes.
fn drivers_part(command: &Command) -> Option<String> {
    const QP_START: usize = offset_of!(CreateQp, buffer);
    const SEND_BUFFER: usize = (offset_of!(CreateQp, send_buffer) - QP_START) / 8;

    // Where it starts, and which of its words are addresses.
    let (start, addresses): (usize, &[usize]) = match command.number {
        number::GET_CONTEXT | number::EX_QUERY_DEVICE | number::ALLOC_PD => (8, &[]),
        number::CREATE_AH => (size_of::<CreateAh>(), &[]),
        number::REG_MR => (size_of::<RegisterMemory>(), &[]),
        number::CREATE_CQ => (offset_of!(CreateCq, driver), &[0, 1]),
        number::EX_CREATE_CQ => (offset_of!(CreateExtendedCq, driver), &[0, 1]),
        number::RESIZE_CQ => (offset_of!(ResizeCq, buffer), &[0]),
        number::CREATE_SRQ => (offset_of!(CreateSrq, driver), &[0, 1]),
        number::CREATE_XSRQ => (offset_of!(CreateXrcSrq, driver), &[0, 1]),
        number::CREATE_QP => (QP_START, &[0, 1, SEND_BUFFER]),
        number::OPEN_QP => (size_of::<OpenQp>(), &[]),
        number::MODIFY_QP => (size_of::<ModifyQp>(), &[]),
        _ => return None,
    };
    let word = |(index, bytes): (usize, &[u8])| {
        let is_address = addresses.contains(&index) && bytes.iter().any(|byte| *byte != 0);
        if is_address { "*".to_owned() } else { hex(bytes) }
    };
    let words: Vec<_> = command.body.get(start..)?.chunks(8).enumerate().map(word).collect();
    (!words.is_empty()).then(|| format!("driver={}", words.join(",")))
}

fn details(command: &Command) -> Option<String> {
    fn read<T: FromBytes>(command: &Command) -> Option<T> {
        Some(T::read_from_prefix(command.body).ok()?.0)
    }
    Some(match command.number {
        number::DEALLOC_PD
        | number::DESTROY_AH
        | number::DEREG_MR
        | number::FREE_DM
        | number::CLOSE_XRCD
        | number::MODIFY_SRQ => {
            format!("handle={}", read::<u32>(command)?)
        }
        number::DESTROY_CQ | number::DESTROY_SRQ | number::DESTROY_QP | number::QUERY_SRQ => {
            format!("handle={}", read::<OnHandle>(command)?.handle)
        }
        number::QUERY_QP => {
            let OnHandle { handle, mask, .. } = read(command)?;
            format!("handle={handle} mask={mask:#x} size={}", command.body.len())
        }
        number::REG_MR => {
            let RegisterMemory { length, access, .. } = read(command)?;
            format!("length={length} access={access:#x}")
        }
        number::ALLOC_DM => format!("length={}", read::<AllocateDeviceMemory>(command)?.length),
        number::REG_DM_MR => {
            let RegisterDeviceMemory { offset, length, access, .. } = read(command)?;
            format!("offset={offset} length={length} access={access:#x}")
        }
        number::EX_CREATE_CQ => {
            let CreateExtendedCq { entries, flags, .. } = read(command)?;
            format!("entries={entries} flags={flags:#x}")
        }
        number::OPEN_XRCD => format!("flags={:#o}", read::<OpenDomain>(command)?.flags),
        number::CREATE_CQ => format!("entries={}", read::<CreateCq>(command)?.entries),
        number::RESIZE_CQ => {
            let ResizeCq { handle, entries, .. } = read(command)?;
            format!("handle={handle} entries={entries}")
        }
        number::CREATE_SRQ => {
            let CreateSrq { max_wr, max_sge, .. } = read(command)?;
            format!("wr={max_wr} sge={max_sge}")
        }
        number::CREATE_XSRQ => {
            let CreateXrcSrq { max_wr, max_sge, .. } = read(command)?;
            format!("wr={max_wr} sge={max_sge}")
        }
        number::CREATE_QP => {
            let CreateQp { kind, caps, signal_all, .. } = read(command)?;
            let (send, receive) =
                ((caps.send_wr, caps.send_sge), (caps.receive_wr, caps.receive_sge));
            let sizes = format!("send={send:?} receive={receive:?} inline={}", caps.inline);
            format!("type={kind} {sizes} signal_all={signal_all}")
        }
        number::OPEN_QP => {
            let OpenQp { domain, number, kind, .. } = read(command)?;
            format!("domain={domain} qp={number:#x} type={kind} size={}", command.body.len())
        }
        number::MODIFY_QP => {
            let request: ModifyQp = read(command)?;
            let ModifyQp { handle, mask, values, .. } = request;
            let mut text = format!("handle={handle} mask={mask:#x}");
            if mask & STATE != 0 {
                text += &format!(" state={}", values.state);
            }
            if mask & DEST_QP != 0 {
                text += &format!(" dest={:#x}", values.dest_qp);
            }
            let bytes = ModifyQp { handle: 0, ..request };
            format!("{text} size={} bytes={}", command.body.len(), hex(bytes.as_bytes()))
        }
        _ => return None,
    })
}
