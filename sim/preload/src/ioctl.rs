//! The uverbs `ioctl()`. Its methods here are those of device memory, one query of DEVX, and
//! INVOKE_WRITE, which carries a `write()` command in pieces. For the others libibverbs gets
//! EPROTONOSUPPORT, and falls back to that one.

use std::ffi::c_ulong;
use std::mem::offset_of;

use nix::errno::Errno;
use ofv_sim_wire::command::{
    ALLOC_DM, EXTENDED, ExtendedHeader, FREE_DM, Header, QUERY_ATOMIC_CAPS, REG_DM_MR,
};
use zerocopy::{FromBytes, IntoBytes};

use crate::connection::Connection;
use crate::user;

const VERBS_IOCTL: u32 = nix::request_code_readwrite!(0x1b, 1, size_of::<Call>()) as u32;
const DRIVER_MLX5: u32 = 1;
// Objects.
const DEVICE: u16 = 0;
const REGION: u16 = 7;
const DEVICE_MEMORY: u16 = 14;
const DEVX: u16 = 0x1000;
// The attributes of INVOKE_WRITE.
const CORE_IN: u16 = 0;
const CORE_OUT: u16 = 1;
const WRITE_COMMAND: u16 = 2;
const DRIVER_IN: u16 = 0x1000;
const DRIVER_OUT: u16 = 0x1001;

#[derive(FromBytes)]
#[repr(C)]
struct Call {
    length: u16,
    object: u16,
    method: u16,
    attributes: u16,
    reserved: u64,
    driver: u32,
    reserved_too: u32,
}

#[derive(FromBytes, Clone, Copy, Default)]
#[repr(C)]
struct Attribute {
    id: u16,
    length: u16,
    _flags: u32,
    data: u64,
}

impl Attribute {
    /// Up to eight bytes stand in the attribute itself.
    fn input(self) -> Result<Vec<u8>, Errno> {
        match self.data.as_bytes().get(..self.length.into()) {
            Some(inline) => Ok(inline.to_vec()),
            None => user::read(self.data, self.length.into()),
        }
    }
}

/// A call's list of attributes, and where the program has it.
struct Attributes {
    address: u64,
    bytes: Vec<u8>,
}

impl Attributes {
    fn find(&self, id: u16) -> Option<(u64, Attribute)> {
        let size = size_of::<Attribute>();
        let list =
            self.bytes.chunks(size).filter_map(|bytes| Attribute::read_from_bytes(bytes).ok());
        (self.address..).step_by(size).zip(list).find(|(_, attribute)| attribute.id == id)
    }

    fn get(&self, id: u16) -> Option<Attribute> {
        self.find(id).map(|(_, attribute)| attribute)
    }

    /// Stores the low bytes of a number. A handle has no length, and goes in the attribute itself.
    fn set(&self, id: u16, value: &[u8]) -> Result<(), Errno> {
        match self.find(id) {
            Some((address, Attribute { length: 0, .. })) => {
                user::write(address + offset_of!(Attribute, data) as u64, value)
            }
            Some((_, Attribute { length, data, .. })) => {
                user::write(data, value.get(..length.into()).unwrap_or(value))
            }
            None => Ok(()),
        }
    }
}

pub fn run(device: &Connection, request: c_ulong, address: u64) -> Result<(), Errno> {
    if request as u32 != VERBS_IOCTL {
        return Err(Errno::ENOTTY);
    }
    let call = user::read(address, size_of::<Call>())?;
    let call = Call::read_from_bytes(&call).map_err(|_| Errno::EINVAL)?;
    let size = usize::from(call.attributes) * size_of::<Attribute>();
    if usize::from(call.length) != size_of::<Call>() + size || call.driver != DRIVER_MLX5 {
        return Err(Errno::EINVAL);
    }
    if (call.reserved, call.reserved_too) != (0, 0) {
        return Err(Errno::EPROTONOSUPPORT);
    }
    let attributes = || -> Result<_, Errno> {
        let address = address + size_of::<Call>() as u64;
        Ok(Attributes { address, bytes: user::read(address, size)? })
    };
    match (call.object, call.method) {
        (DEVICE, 0) => invoke_write(device, &attributes()?),
        // Its length, alignment and kind. Then its handle, offset and page.
        (DEVICE_MEMORY, 0) => {
            invoke(device, ALLOC_DM, &attributes()?, &[1, 2, 0x1002], &[0, 0x1000, 0x1001])
        }
        (DEVICE_MEMORY, 1) => invoke(device, FREE_DM, &attributes()?, &[0], &[]),
        // Its offset, length, PD, access and memory. Then its handle and keys.
        (REGION, 0) => invoke(device, REG_DM_MR, &attributes()?, &[1, 2, 3, 4, 5], &[0, 6, 7]),
        (DEVX, 0x1000) => firmware_command(device, &attributes()?),
        _ => Err(Errno::EPROTONOSUPPORT),
    }
}

/// DEVX_OTHER passes a command to the firmware. The simulator has only QUERY_HCA_CAP for atomics.
/// A program that asks for anything else, as UCX does first, learns that there is no DEVX.
fn firmware_command(device: &Connection, attributes: &Attributes) -> Result<(), Errno> {
    /// A command and its answer each start with a header of this size.
    const HEADER: u16 = 16;
    /// The room for the capabilities. Those after it are all 0.
    const ROOM: u16 = 64;
    const PART: usize = 1024;

    let [command, answer] = [0x1000, 0x1001].map(|id| attributes.get(id).unwrap_or_default());
    if command.length < HEADER || answer.length < HEADER {
        return Err(Errno::EINVAL);
    }
    // The opcode, and a modifier whose low bit chooses between the largest and the current values.
    let [0x01, 0x00, _, _, _, _, 0, 6 | 7, ..] = command.input()?[..] else {
        return Err(Errno::EPROTONOSUPPORT);
    };
    let mut bytes = vec![0; HEADER.into()];
    bytes.extend(device.execute(&frame(QUERY_ATOMIC_CAPS, &[], [0, 0], [ROOM, 0]))?);
    bytes.resize(answer.length.into(), 0);
    // A whole answer is longer than one copy may be.
    let places = (0..).step_by(PART).map(|offset| answer.data.wrapping_add(offset));
    places.zip(bytes.chunks(PART)).try_for_each(|(place, part)| user::write(place, part))
}

/// The headers and the body of a command. Each pair of lengths is the core's and the driver's.
fn frame(number: u32, body: &[u8], input: [u16; 2], output: [u16; 2]) -> Vec<u8> {
    if number & EXTENDED == 0 {
        let in_words = ((size_of::<Header>() + body.len()) / 4) as u16;
        let header = Header { number, in_words, out_words: output[0] / 4 + output[1] / 4 };
        return [header.as_bytes(), body].concat();
    }
    let [[in_words, driver_in_words], [out_words, driver_out_words]] =
        [input, output].map(|pair| pair.map(|length| length / 8));
    let more = ExtendedHeader { response: 0, driver_in_words, driver_out_words, reserved: 0 };
    [Header { number, in_words, out_words }.as_bytes(), more.as_bytes(), body].concat()
}

fn invoke_write(device: &Connection, attributes: &Attributes) -> Result<(), Errno> {
    let number = attributes.get(WRITE_COMMAND).ok_or(Errno::EINVAL)?.data as u32;
    // libibverbs probes for this method with an empty command.
    let core_in = attributes.get(CORE_IN).ok_or(Errno::ENOSPC)?;
    let [driver_in, core_out, driver_out] =
        [DRIVER_IN, CORE_OUT, DRIVER_OUT].map(|id| attributes.get(id).unwrap_or_default());
    let body = [core_in.input()?, driver_in.input()?].concat();
    let command = frame(
        number,
        &body,
        [core_in.length, driver_in.length],
        [core_out.length, driver_out.length],
    );
    let response = device.execute(&command)?;
    let (core, driver) = response.split_at(response.len().min(core_out.length.into()));
    user::write(core_out.data, core)?;
    user::write(driver_out.data, driver)
}

/// A method whose attributes are all numbers.
fn invoke(
    device: &Connection,
    number: u32,
    attributes: &Attributes,
    inputs: &[u16],
    outputs: &[u16],
) -> Result<(), Errno> {
    let values: Vec<u64> =
        inputs.iter().map(|&id| attributes.get(id).unwrap_or_default().data).collect();
    let [input, output] = [inputs, outputs].map(|ids| [8 * ids.len() as u16, 0]);
    let response = device.execute(&frame(number, values.as_bytes(), input, output))?;
    outputs.iter().zip(response.chunks(8)).try_for_each(|(&id, value)| attributes.set(id, value))
}
