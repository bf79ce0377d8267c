//! Protection domains, XRC domains and flows.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

use nix::errno::Errno;
use nix::fcntl::OFlag;

use super::call::{Call, Response, respond};
use crate::abi::{CreateFlow, DestroyFlow, OpenDomain};
use crate::context::Object;
use crate::error::{Result, require};
use crate::fabric::Domain;
use crate::objects::qp::Kind;

pub fn alloc_pd(call: &mut Call) -> Result<Response> {
    call.request::<u64>()?;
    let handle = call.context()?.add(Object::Pd, 0, Vec::new());
    respond([handle, handle])
}

/// Holds a file's inode and not the open file, whose locks must end when the client closes it.
fn inode_of(file: File) -> Option<File> {
    let path = format!("/proc/self/fd/{}", file.as_raw_fd());
    File::options().read(true).custom_flags(OFlag::O_PATH.bits()).open(path).ok()
}

pub fn open_domain(call: &mut Call) -> Result<Response> {
    let request: OpenDomain = call.request()?;
    let flags = OFlag::from_bits_retain(request.flags);
    let (adapter, file) = (call.adapter, call.file.take().and_then(inode_of));
    let mut inode = None;
    let mut existing = None;
    if request.fd != -1 {
        let meta = file.as_ref().and_then(|file| file.metadata().ok()).ok_or(Errno::EBADF)?;
        inode = Some((meta.dev(), meta.ino()));
        let mut domains = call.fabric.objects.domains.iter();
        existing =
            domains.find(|(_, d)| d.adapter == adapter && d.inode == inode).map(|(id, _)| *id);
        if existing.is_none() && !flags.contains(OFlag::O_CREAT) {
            return Err(Errno::EAGAIN);
        }
        require(existing.is_none() || !flags.contains(OFlag::O_EXCL))?;
    }
    if call.fabric.options.no_xrc {
        return Err(Errno::EOPNOTSUPP);
    }
    let id = existing.map_or_else(|| call.fabric.next_number(), Ok)?;
    let domains = &mut call.fabric.objects.domains;
    domains.entry(id).or_insert(Domain { adapter, inode, _file: file, opens: 0 }).opens += 1;
    respond(call.context()?.add(Object::Domain(id), 0, Vec::new()))
}

pub fn create_flow(call: &mut Call) -> Result<Response> {
    const SNIFFER: u32 = 3;

    let request: CreateFlow = call.request()?;
    let qp = call.context()?.qp(request.qp)?;
    require(
        request.mask == 0
            && call.adapter().has_port(request.port)
            && call.fabric.qp(qp)?.kind == Kind::Raw,
    )?;
    if request.kind != SNIFFER || request.specs != 0 {
        return Err(Errno::EOPNOTSUPP);
    }
    let handle = call.context()?.add(Object::Flow(qp), 0, vec![request.qp]);
    let owner = call.owner(handle);
    call.fabric.objects.sniffers.insert(owner, qp);
    respond([0, handle])
}

pub fn destroy_flow(call: &mut Call) -> Result<Response> {
    let request: DestroyFlow = call.request()?;
    require(request.mask == 0)?;
    call.context()?.flow(request.handle)?;
    call.fabric.destroy(call.owner(request.handle))?;
    Ok(Response::default())
}
