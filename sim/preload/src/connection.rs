//! Device nodes, and the descriptors that are open on them.

use std::ffi::{c_char, c_int};
use std::fs::File;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, IntoRawFd, OwnedFd, RawFd};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::SeqCst};

use nix::errno::Errno;
use nix::fcntl::OFlag;
use nix::sys::socket::{self, AddressFamily, SockFlag, SockType, UnixAddr};
use nix::unistd::{SysconfVar, pipe2, read, sysconf};
use ofv_sim_wire::command::Command;
use ofv_sim_wire::{self as wire, Mapping, Request, SocketDir, kind};
use zerocopy::{FromBytes, IntoBytes};

use crate::{host, user};

/// `/dev/infiniband/uverbsN`.
#[derive(Clone, Copy)]
pub struct Node(pub u32);

/// An open device file.
pub struct Connection {
    pub node: Node,
    socket: BorrowedFd<'static>,
    opener: u32,
}

/// What a descriptor was opened as. It holds while the descriptor still has that inode, so
/// there is no need to follow every way of closing one.
struct Opened {
    inode: AtomicU64,
    node: AtomicU32,
    pid: AtomicU32,
}

/// By descriptor. It has no lock, which a fork could leave taken.
static OPENED: [Opened; 1 << 16] = [const {
    Opened { inode: AtomicU64::new(0), node: AtomicU32::new(0), pid: AtomicU32::new(0) }
}; 1 << 16];

/// `fstatat` as a system call. glibc before 2.33 has no function of that name to call.
pub fn stat_at(
    dir: RawFd,
    path: *const c_char,
    out: *mut libc::stat,
    flags: c_int,
) -> Result<isize, Errno> {
    // SAFETY: the kernel checks the pointers, and the caller wants `out` written.
    Errno::result(unsafe { libc::syscall(libc::SYS_newfstatat, dir, path, out, flags) } as isize)
}

fn inode(fd: RawFd) -> Option<u64> {
    // SAFETY: `stat` is plain data.
    let mut stat: libc::stat = unsafe { std::mem::zeroed() };
    stat_at(fd, c"".as_ptr(), &mut stat, libc::AT_EMPTY_PATH).ok()?;
    (stat.st_mode & libc::S_IFMT == libc::S_IFSOCK).then_some(stat.st_ino)
}

/// The kernel does not take an `O_PATH` descriptor for a file.
fn is_open_file(fd: RawFd) -> bool {
    // SAFETY: F_GETFL only asks about the descriptor.
    let flags = unsafe { libc::fcntl(fd, libc::F_GETFL) };
    flags >= 0 && flags & libc::O_PATH == 0
}

/// Linux says this in its log, once. The nearest thing that the simulator has is standard error.
fn complain_of_new_credentials() {
    static SAID: AtomicBool = AtomicBool::new(false);
    if !SAID.swap(true, SeqCst) {
        let line =
            b"ofv sim: kernel log: a process changed security contexts, and wrote a command\n";
        let _ = nix::unistd::write(std::io::stderr(), line);
    }
}

fn errno_of(error: std::io::Error) -> Errno {
    Errno::try_from(error).unwrap_or(Errno::EIO)
}

impl Node {
    pub fn at(path: &[u8]) -> Option<Self> {
        let number = path.strip_prefix(b"/dev/infiniband/uverbs")?;
        str::from_utf8(number).ok()?.parse::<u8>().ok().map(|number| Self(number.into()))
    }

    pub fn name(self) -> String {
        format!("uverbs{}", self.0)
    }

    pub fn open(self, flags: c_int) -> Result<RawFd, Errno> {
        let dir = SocketDir::open(&host::dir().ok_or(Errno::ENOENT)?).map_err(errno_of)?;
        let path = dir.path(&self.name());
        let flags = SockFlag::from_bits_truncate(flags & libc::O_CLOEXEC);
        let socket = socket::socket(AddressFamily::Unix, SockType::SeqPacket, flags, None)?;
        socket::connect(socket.as_raw_fd(), &UnixAddr::new(path.as_str())?)?;
        let opened = OPENED.get(socket.as_raw_fd() as usize).ok_or(Errno::EMFILE)?;
        let memory = File::options().read(true).write(true).open("/proc/self/mem");
        let memory = memory.map_err(errno_of)?;
        exchange(socket.as_fd(), kind::OPEN, &[], Some(memory.as_raw_fd()))?;
        opened.node.store(self.0, SeqCst);
        opened.pid.store(std::process::id(), SeqCst);
        opened.inode.store(inode(socket.as_raw_fd()).ok_or(Errno::EIO)?, SeqCst);
        Ok(socket.into_raw_fd())
    }
}

impl Connection {
    pub fn of(fd: RawFd) -> Option<Self> {
        let opened = OPENED.get(usize::try_from(fd).ok()?)?;
        let expected = opened.inode.load(SeqCst);
        (expected != 0 && inode(fd) == Some(expected)).then(|| Self::new(fd, opened))
    }

    /// Like `of`, but this also finds a copy that `dup` made. It is too slow for every `write`.
    pub fn of_any_copy(fd: RawFd) -> Option<Self> {
        let inode = inode(fd)?;
        let opened = OPENED.iter().find(|opened| opened.inode.load(SeqCst) == inode)?;
        Some(Self::new(fd, opened))
    }

    fn new(fd: RawFd, opened: &Opened) -> Self {
        Self {
            node: Node(opened.node.load(SeqCst)),
            // SAFETY: the descriptor is open, and the program keeps it so during its call.
            socket: unsafe { BorrowedFd::borrow_raw(fd) },
            opener: opened.pid.load(SeqCst),
        }
    }

    /// `write()` on the device file.
    pub fn write(&self, address: u64, length: usize) -> Result<(), Errno> {
        // The kernel wants the opener's very credentials, and a fork copies them.
        if self.opener != std::process::id() {
            complain_of_new_credentials();
            return Err(Errno::EACCES);
        }
        let bytes = user::read(address, length)?;
        let response = self.execute(&bytes)?;
        user::write(Command::parse(&bytes)?.response, &response)
    }

    /// Runs one command, and returns its response.
    pub fn execute(&self, bytes: &[u8]) -> Result<Vec<u8>, Errno> {
        let command = Command::parse(bytes).ok();
        if command.as_ref().is_some_and(Command::makes_event_file) {
            return self.execute_with_event_file(bytes);
        }
        let file = command.and_then(|command| command.file());
        exchange(self.socket, kind::COMMAND, bytes, file.filter(|&fd| is_open_file(fd)))
    }

    fn execute_with_event_file(&self, bytes: &[u8]) -> Result<Vec<u8>, Errno> {
        // The device opens a writing end of its own.
        let (events, _) = pipe2(OFlag::O_CLOEXEC)?;
        let file = Some(events.as_raw_fd());
        let mut response = exchange(self.socket, kind::COMMAND, bytes, file)?;
        let number = response.first_chunk_mut().ok_or(Errno::EIO)?;
        *number = events.into_raw_fd().to_ne_bytes();
        Ok(response)
    }

    /// The file to map for `mmap()` on the device file.
    pub fn file_to_map(&self, offset: i64, protection: c_int) -> Result<OwnedFd, Errno> {
        let page_size = sysconf(SysconfVar::PAGE_SIZE)?.ok_or(Errno::EINVAL)?;
        let is_writable = (protection & libc::PROT_WRITE) as u64;
        let wanted = Mapping { page: (offset / page_size) as u64, is_writable };
        let (ours, theirs) = socket::socketpair(
            AddressFamily::Unix,
            SockType::Datagram,
            None,
            SockFlag::SOCK_CLOEXEC,
        )?;
        exchange(self.socket, kind::MAP, wanted.as_bytes(), Some(theirs.as_raw_fd()))?;
        wire::receive(ours.as_fd())?.1.pop().ok_or(Errno::EMFILE)
    }

    /// `flock()` on the device file.
    pub fn lock(&self, operation: c_int) -> Result<(), Errno> {
        let wanted = operation & !libc::LOCK_NB;
        loop {
            match exchange(self.socket, kind::LOCK, wanted.as_bytes(), None) {
                Err(Errno::EWOULDBLOCK) if operation & libc::LOCK_NB == 0 => {
                    exchange(self.socket, kind::AWAIT_LOCK, wanted.as_bytes(), None)?;
                }
                result => return result.map(drop),
            }
        }
    }
}

/// One request and its reply. A device process that is gone gives EIO, as a removed adapter does.
fn exchange(
    device: BorrowedFd,
    kind: u32,
    body: &[u8],
    file: Option<RawFd>,
) -> Result<Vec<u8>, Errno> {
    let (ours, theirs) = pipe2(OFlag::O_CLOEXEC)?;
    let head = Request { kind, pid: std::process::id() };
    let files: Vec<RawFd> = [theirs.as_raw_fd()].into_iter().chain(file).collect();
    wire::send(device, &head, body, &files).map_err(|_| Errno::EIO)?;
    drop(theirs);
    // A reply is within PIPE_BUF, so it comes in one piece.
    let mut reply = vec![0; wire::MAX_MESSAGE];
    let length = loop {
        match read(&ours, &mut reply) {
            Err(Errno::EINTR) if kind != kind::AWAIT_LOCK => {}
            length => break length?,
        }
    };
    match i32::read_from_prefix(&reply[..length]).map_err(|_| Errno::EIO)? {
        (0, response) => Ok(response.to_vec()),
        (errno, _) => Err(Errno::from_raw(errno)),
    }
}
