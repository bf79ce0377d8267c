//! The simulator's private directory: each host's sockets and sysfs.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use nix::sys::socket::{self, AddressFamily, Backlog, SockFlag, SockType, UnixAddr};
use ofv_sim_wire::cluster::{COUNT_VARIABLE, HOST_VARIABLE, HostId};
use ofv_sim_wire::{DIR_VARIABLE, SYSFS_VARIABLE, SocketDir};
use tempfile::TempDir;

use crate::fabric::Fabric;
use crate::options::Options;
use crate::{control, rsh, sysfs};

/// What a client's environment needs, besides the preload. `None` unsets a variable.
pub fn variables(dir: &Path, options: &Options) -> [(&'static str, Option<OsString>); 5] {
    [
        (DIR_VARIABLE, Some(dir.into())),
        (SYSFS_VARIABLE, Some(HostId::FIRST.sysfs(dir).into())),
        ("OFV_SIM_RSH", Some(dir.join(rsh::NAME).into())),
        (COUNT_VARIABLE, options.nodes.map(|count| count.to_string().into())),
        (HOST_VARIABLE, None),
    ]
}

/// Makes the directory. The listeners are one for each adapter, then the control socket.
pub fn create(fabric: &Fabric) -> Result<(TempDir, Vec<UnixListener>)> {
    let parent = std::path::absolute(std::env::temp_dir())?;
    // libibverbs has 256 bytes for a sysfs path.
    ensure!(parent.as_os_str().len() <= 140, "the path in TMPDIR is too long; use a shorter one");
    let dir = tempfile::Builder::new()
        .prefix("ofv-sim-")
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(&parent)
        .with_context(|| format!("cannot make a directory in {}; set TMPDIR", parent.display()))?;

    let listeners = fill(dir.path(), fabric).with_context(|| {
        format!(
            "cannot make the simulator's files in {}; make room or set TMPDIR",
            parent.display()
        )
    })?;
    Ok((dir, listeners))
}

fn fill(dir: &Path, fabric: &Fabric) -> io::Result<Vec<UnixListener>> {
    let mut listeners = Vec::new();
    for adapters in fabric.adapters.chunk_by(|a, b| a.host == b.host) {
        let (host, devices) = (adapters[0].host, adapters[0].host.devices(dir));
        sysfs::write(&host.sysfs(dir), adapters, &fabric.options)?;
        fs::create_dir_all(&devices)?;
        for name in (0..adapters.len()).map(|index| format!("uverbs{index}")) {
            listeners.push(listen(&host.root(dir), &name, SockType::SeqPacket)?);
            fs::hard_link(host.root(dir).join(&name), devices.join(&name))?;
            // As udev leaves a device file. The simulator's own directory keeps other users out.
            fs::set_permissions(devices.join(name), Permissions::from_mode(0o666))?;
        }
    }
    listeners.push(listen(dir, control::SOCKET, SockType::Stream)?);
    Ok(listeners)
}

fn listen(dir: &Path, name: &str, kind: SockType) -> io::Result<UnixListener> {
    let flags = SockFlag::SOCK_CLOEXEC | SockFlag::SOCK_NONBLOCK;
    let (dir, socket) =
        (SocketDir::open(dir)?, socket::socket(AddressFamily::Unix, kind, flags, None)?);
    socket::bind(socket.as_raw_fd(), &UnixAddr::new(dir.path(name).as_str())?)?;
    socket::listen(&socket, Backlog::MAXCONN)?;
    Ok(socket.into())
}
