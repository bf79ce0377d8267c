//! Memory regions, in a client's memory or in the adapter's own.

use nix::errno::Errno;

use super::call::{Call, Response, respond};
use crate::abi::{AllocateDeviceMemory, RegisterDeviceMemory, RegisterMemory};
use crate::context::{Key, Object};
use crate::error::{Result, require};
use crate::memory::Memory;
use crate::objects::region::{
    DeviceMemory, LOCAL_WRITE, REMOTE_ATOMIC, REMOTE_READ, REMOTE_WRITE, Region, ZERO_BASED,
};
use crate::pages::{host_page_size, shared_file};

pub fn register_memory(call: &mut Call) -> Result<Response> {
    const ON_DEMAND: u32 = 1 << 6;

    let RegisterMemory { start, length, iova, pd, access, .. } = call.request()?;
    let context = call.context()?;
    context.pd(pd)?;
    check_access(access)?;
    require(access & ON_DEMAND == 0 && (start ^ iova).is_multiple_of(host_page_size()?))?;
    require(length > 0 && start.max(iova).checked_add(length).is_some())?;
    let memory = context.memory.clone();
    if !memory.is_mapped(start) || !memory.is_mapped(start + length - 1) {
        return Err(Errno::EFAULT);
    }
    let region = Region { pd: call.owner(pd), memory, start, length, iova, access };
    respond(add_region(call, region, vec![pd])?)
}

fn check_access(access: u32) -> Result<()> {
    require(access & (REMOTE_WRITE | REMOTE_ATOMIC) == 0 || access & LOCAL_WRITE != 0)
}

/// Returns its handle, and its local and remote key.
fn add_region(call: &mut Call, region: Region, needs: Vec<u32>) -> Result<[u32; 3]> {
    let key = call.fabric.next_number()? << 8;
    call.fabric.objects.regions.insert(key, region);
    Ok([call.context()?.add(Object::Mr(key), 0, needs), key, key])
}

pub fn allocate_device_memory(call: &mut Call) -> Result<Response> {
    const UNIT: u64 = 64;

    let AllocateDeviceMemory { length, kind, .. } = call.request()?;
    let size = call.fabric.options.device_memory();
    // The other kinds hold steering tables.
    if size == 0 || kind != 0 {
        return Err(Errno::EOPNOTSUPP);
    }
    let rounded =
        length.checked_next_multiple_of(UNIT).filter(|&length| length > 0).ok_or(Errno::EINVAL)?;
    let pieces = &call.fabric.objects.device_memory;
    let here = pieces.range(call.key(0)..call.key(u32::MAX));
    let used: u64 = here.map(|(_, piece)| piece.length.next_multiple_of(UNIT)).sum();
    // Its number is also its index for `mmap`.
    let mut keys = (0..=u16::MAX.into()).map(|number| call.key(number));
    let key: Key = keys
        .find(|key| !pieces.contains_key(key))
        .filter(|_| rounded <= size - used)
        .ok_or(Errno::ENOMEM)?;
    let piece = DeviceMemory {
        context: call.id,
        memory: Memory::new(shared_file(rounded)?.into()),
        length,
    };
    call.fabric.objects.device_memory.insert(key, piece);
    let handle = call.context()?.add(Object::DeviceMemory(key), 0, Vec::new());
    // It starts at offset 0 of its first page.
    respond([handle, 0, key.number].map(u64::from))
}

pub fn register_device_memory(call: &mut Call) -> Result<Response> {
    const ALLOWED: u32 = LOCAL_WRITE | REMOTE_WRITE | REMOTE_READ | REMOTE_ATOMIC | ZERO_BASED;

    let RegisterDeviceMemory { offset, length, pd, access, handle, .. } = call.request()?;
    let [pd, access, handle] = [pd, access, handle].map(|value| value as u32);
    call.context()?.pd(pd)?;
    let key = call.context()?.device_memory(handle)?;
    let piece = call.fabric.objects.device_memory.get(&key).ok_or(Errno::EINVAL)?;
    check_access(access)?;
    require(access & ZERO_BASED != 0 && access & !ALLOWED == 0)?;
    require(offset.checked_add(length).is_some_and(|end| end <= piece.length))?;
    let memory = piece.memory.clone();
    let region = Region { pd: call.owner(pd), memory, start: offset, length, iova: 0, access };
    respond(add_region(call, region, vec![pd, handle])?.map(u64::from))
}
