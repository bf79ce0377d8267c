//! `mmap` on the device file. The page number holds a command and an index.

use std::fs::File;

use nix::errno::Errno;
use ofv_sim_wire::Mapping;

use crate::context::{ContextId, Key};
use crate::error::{Result, require};
use crate::fabric::Fabric;
use crate::pages::Doorbells;

/// The file that the client maps in place of the device's.
pub fn mapped_file<'a>(fabric: &'a Fabric, id: ContextId, wanted: &Mapping) -> Result<&'a File> {
    const REGULAR: u8 = 0;
    const UNCACHED: u8 = 3;
    const CLOCK: u8 = 5;
    const DYNAMIC: u8 = 6;
    const CLOCK_CONVERSION: u8 = 7;
    const DEVICE_MEMORY: u8 = 8;

    let context = fabric.contexts.get(&id).ok_or(Errno::EIO)?;
    let [low, command, high, ..] = wanted.page.to_le_bytes();
    let index = u32::from(u16::from_le_bytes([low, high]));
    match command {
        // A page has two registers for programs.
        REGULAR | UNCACHED | DYNAMIC => {
            let registers = if command == DYNAMIC {
                Doorbells::DYNAMIC_REGISTERS
            } else {
                Doorbells::REGISTERS
            };
            require(index < registers / 2).map(|()| &context.doorbells.0.file)
        }
        CLOCK | CLOCK_CONVERSION if wanted.is_writable != 0 => Err(Errno::EPERM),
        CLOCK => Ok(&fabric.clock.counter.file),
        CLOCK_CONVERSION => Ok(&fabric.clock.conversion.file),
        DEVICE_MEMORY => {
            let piece =
                fabric.objects.device_memory.get(&Key { adapter: context.adapter, number: index });
            Ok(piece.filter(|piece| piece.context == id).ok_or(Errno::EINVAL)?.memory.file())
        }
        _ => Err(Errno::EINVAL),
    }
}
