//! The uverbs `ioctl()`. Its one method here is INVOKE_WRITE, which carries a `write()` command
//! in pieces. For the others libibverbs gets EPROTONOSUPPORT and falls back to that one.

use std::ffi::c_ulong;

use nix::errno::Errno;
use ofv_sim_wire::command::{EXTENDED, ExtendedHeader, Header};
use zerocopy::{FromBytes, IntoBytes};

use crate::connection::Connection;
use crate::user;

const VERBS_IOCTL: u32 = nix::request_code_readwrite!(0x1b, 1, size_of::<Call>()) as u32;
const DRIVER_MLX5: u32 = 1;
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
    if (call.object, call.method, call.reserved, call.reserved_too) != (0, 0, 0, 0) {
        return Err(Errno::EPROTONOSUPPORT);
    }
    let list = user::read(address + size_of::<Call>() as u64, size)?;
    let find = |id| {
        list.chunks(size_of::<Attribute>())
            .filter_map(|bytes| Attribute::read_from_bytes(bytes).ok())
            .find(|attribute| attribute.id == id)
    };
    let number = find(WRITE_COMMAND).ok_or(Errno::EINVAL)?.data as u32;
    // libibverbs probes for this method with an empty command.
    let core_in = find(CORE_IN).ok_or(Errno::ENOSPC)?;
    let [driver_in, core_out, driver_out] =
        [DRIVER_IN, CORE_OUT, DRIVER_OUT].map(|id| find(id).unwrap_or_default());

    let body = [core_in.input()?, driver_in.input()?].concat();
    let mut command = Vec::new();
    if number & EXTENDED == 0 {
        let in_words = ((size_of::<Header>() + body.len()) / 4) as u16;
        let out_words = core_out.length / 4 + driver_out.length / 4;
        command.extend(Header { number, in_words, out_words }.as_bytes());
    } else {
        let (in_words, out_words) = (core_in.length / 8, core_out.length / 8);
        command.extend(Header { number, in_words, out_words }.as_bytes());
        let more = ExtendedHeader {
            response: core_out.data,
            driver_in_words: driver_in.length / 8,
            driver_out_words: driver_out.length / 8,
            reserved: 0,
        };
        command.extend(more.as_bytes());
    }
    command.extend(body);

    let response = device.execute(&command)?;
    let (core, driver) = response.split_at(response.len().min(core_out.length.into()));
    user::write(core_out.data, core)?;
    user::write(driver_out.data, driver)
}
