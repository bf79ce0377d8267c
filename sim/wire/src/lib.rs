//! What the simulated adapter and its preload agree on.
//!
//! An open device file is a `SOCK_SEQPACKET` connection. Every request carries a pipe of its
//! own for the reply, so threads and forked children share a connection without a lock. A reply
//! socket would not do: Linux can report its end ahead of its last message. A pipe carries no
//! descriptors, so the client makes the event files that the kernel would, and sends them along.

pub mod cluster;
pub mod command;

use std::fs::{File, OpenOptions};
use std::io::{self, IoSlice, IoSliceMut};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use nix::errno::Errno;
use nix::fcntl::OFlag;
use nix::sys::socket::{ControlMessage, ControlMessageOwned, MsgFlags, recvmsg, sendmsg};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Names the directory that holds the sockets and the sysfs tree.
pub const DIR_VARIABLE: &str = "OFV_SIM_DIR";
/// Tells libibverbs where sysfs is.
pub const SYSFS_VARIABLE: &str = "SYSFS_PATH";
/// The preload's file name.
pub const PRELOAD_NAME: &str = "libofvsim.so";
/// The device numbers of `uverbs0`. Further adapters count the minor up.
pub const MAJOR: u32 = 231;
pub const FIRST_MINOR: u32 = 192;
/// No request or reply is longer.
pub const MAX_MESSAGE: usize = 4096;

/// Values of [`Request::kind`].
pub mod kind {
    /// Opens the device. The file is the client's `/proc/self/mem`.
    pub const OPEN: u32 = 1;
    /// The body is one uverbs command, as `write()` would pass it.
    pub const COMMAND: u32 = 2;
    /// The body is a [`Mapping`](crate::Mapping). The file is a socket, on which the device hands
    /// over the file to map before it replies.
    pub const MAP: u32 = 3;
    /// The body is an operation of `flock`, without `LOCK_NB`. The device never waits for it.
    pub const LOCK: u32 = 4;
    /// The same body. The reply comes once that operation could succeed. It takes no lock, so a
    /// signal may end the client's wait at any moment.
    pub const AWAIT_LOCK: u32 = 5;
}

/// Starts a request. A reply starts with an errno, or 0, as an `i32`.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Request {
    pub kind: u32,
    pub pid: u32,
}

/// What `mmap` asks of the device file.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Mapping {
    /// The offset, in the client's pages.
    pub page: u64,
    pub is_writable: u64,
}

/// Sends a file, without ever waiting.
pub fn hand_over(socket: BorrowedFd, file: BorrowedFd) -> nix::Result<()> {
    let (parts, files) = ([IoSlice::new(&[0])], [file.as_raw_fd()]);
    let flags = MsgFlags::MSG_DONTWAIT | MsgFlags::MSG_NOSIGNAL;
    sendmsg::<()>(socket.as_raw_fd(), &parts, &[ControlMessage::ScmRights(&files)], flags, None)
        .map(drop)
}

/// Sends one request.
pub fn send(socket: BorrowedFd, head: &Request, body: &[u8], files: &[RawFd]) -> nix::Result<()> {
    let parts = [IoSlice::new(head.as_bytes()), IoSlice::new(body)];
    let control = [ControlMessage::ScmRights(files)];
    loop {
        match sendmsg::<()>(socket.as_raw_fd(), &parts, &control, MsgFlags::MSG_NOSIGNAL, None) {
            Err(Errno::EINTR) => {}
            // A user may have only so many files on their way, and the device will take some soon.
            Err(Errno::ETOOMANYREFS) => std::thread::sleep(Duration::from_millis(1)),
            result => return result.map(drop),
        }
    }
}

/// Takes a waiting message and the files that came with it. It is empty once the peer is gone.
pub fn receive(socket: BorrowedFd) -> nix::Result<(Vec<u8>, Vec<OwnedFd>)> {
    let mut bytes = vec![0; MAX_MESSAGE];
    // Room for as many files as Linux lets one message carry, so that none can leak.
    let mut control = nix::cmsg_space!([RawFd; 253]);
    let flags = MsgFlags::MSG_DONTWAIT | MsgFlags::MSG_CMSG_CLOEXEC;
    let mut files = Vec::new();
    let length = loop {
        let mut parts = [IoSliceMut::new(&mut bytes)];
        let message = match recvmsg::<()>(socket.as_raw_fd(), &mut parts, Some(&mut control), flags)
        {
            Err(Errno::EINTR) => continue,
            result => result?,
        };
        for item in message.cmsgs()? {
            if let ControlMessageOwned::ScmRights(fds) = item {
                // SAFETY: the kernel has just installed these descriptors for this call.
                files.extend(fds.into_iter().map(|fd| unsafe { OwnedFd::from_raw_fd(fd) }));
            }
        }
        break message.bytes;
    };
    bytes.truncate(length);
    Ok((bytes, files))
}

/// A directory of sockets. Its own path may be longer than a socket address can hold.
pub struct SocketDir(File);

impl SocketDir {
    pub fn open(path: &Path) -> io::Result<Self> {
        let flags = OFlag::O_PATH | OFlag::O_DIRECTORY;
        let mut options = OpenOptions::new();
        options.read(true).custom_flags(flags.bits());
        options.open(path).map(Self)
    }

    /// A short path to `name`, valid in this process while `self` lives.
    pub fn path(&self, name: &str) -> String {
        format!("/proc/self/fd/{}/{name}", self.0.as_raw_fd())
    }
}
