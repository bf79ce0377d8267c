//! Commands as lines of text. Addresses and padding are left out, so two runs can be compared.

use ofv_sim_wire::command::{self as number, Command};
use zerocopy::{FromBytes, IntoBytes};

use super::modify::{DEST_QP, STATE};
use crate::abi::{
    AllocateDeviceMemory, CreateCq, CreateExtendedCq, CreateQp, CreateXrcSrq, ModifyQp, OnHandle,
    OpenDomain, OpenQp, RegisterDeviceMemory, RegisterMemory, ResizeCq,
};

pub fn describe(command: &Command) -> String {
    let name = number::name(command.number)
        .map_or_else(|| format!("{:#x}", command.number), str::to_owned);
    match details(command) {
        Some(details) => format!("{name} {details}"),
        None => name,
    }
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
        number::CREATE_XSRQ => {
            let CreateXrcSrq { max_wr, max_sge, .. } = read(command)?;
            format!("wr={max_wr} sge={max_sge}")
        }
        number::CREATE_QP => {
            let CreateQp { kind, caps, .. } = read(command)?;
            let (send, receive) =
                ((caps.send_wr, caps.send_sge), (caps.receive_wr, caps.receive_sge));
            format!("type={kind} send={send:?} receive={receive:?} inline={}", caps.inline)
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
            let hex: String = bytes.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
            format!("{text} size={} bytes={hex}", command.body.len())
        }
        _ => return None,
    })
}
