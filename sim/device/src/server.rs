//! The device process: its private directory, its sockets, and the loop that serves them.

use std::collections::BTreeMap;
use std::fs::{File, Permissions};
use std::io::Write;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, ppoll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::socket::{self, AddressFamily, Backlog, MsgFlags, SockFlag, SockType, UnixAddr};
use ofv_sim_wire::command::Command;
use ofv_sim_wire::{self as wire, Request, SocketDir, kind};
use tempfile::TempDir;
use zerocopy::{FromBytes, IntoBytes};

use crate::context::{Context, ContextId, Key};
use crate::control::{self, Order, Session};
use crate::fabric::Fabric;
use crate::memory::Memory;
use crate::options::Options;
use crate::switches::{Action, Switches};
use crate::uverbs::{self, Response, trace};
use crate::{Result, require, sysfs};

struct Client {
    socket: UnixStream,
    adapter: usize,
}

/// A request that has not been answered yet.
struct Pending {
    client: ContextId,
    pid: u32,
    body: Vec<u8>,
    reply_to: OwnedFd,
    file: Option<OwnedFd>,
}

/// The simulator. Dropping it removes its directory.
pub struct Server {
    dir: TempDir,
    /// One for each adapter, then the control socket.
    listeners: Vec<UnixListener>,
    clients: BTreeMap<ContextId, Client>,
    last_client: ContextId,
    sessions: Vec<Session>,
    fabric: Fabric,
    switches: Switches,
    stalled: Vec<Pending>,
    trace: Option<File>,
}

impl Server {
    pub fn start(options: &Options) -> anyhow::Result<Self> {
        let names = &options.adapters;
        ensure!(names.len() <= 16, "there can be at most 16 adapters");
        ensure!(
            (1..names.len()).all(|n| !names[..n].contains(&names[n])),
            "each adapter needs a name of its own"
        );
        let trace = options.trace.as_ref().map(|path| {
            File::create(path)
                .with_context(|| format!("cannot write the trace to {}", path.display()))
        });
        let trace = trace.transpose()?;
        let parent = std::path::absolute(std::env::temp_dir())?;
        // libibverbs has 256 bytes for a sysfs path.
        ensure!(
            parent.as_os_str().len() <= 140,
            "the path in TMPDIR is too long; use a shorter one"
        );
        let dir = tempfile::Builder::new()
            .prefix("ofv-sim-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(&parent)
            .with_context(|| {
                format!("cannot make a directory in {}; set TMPDIR", parent.display())
            })?;
        let fabric = Fabric::new(options);
        sysfs::write(&dir.path().join("sys"), &fabric.adapters, options.link)?;
        let sockets = SocketDir::open(dir.path())?;
        let nodes =
            (0..names.len()).map(|n| listen(&sockets, &format!("uverbs{n}"), SockType::SeqPacket));
        let listeners = nodes.chain([listen(&sockets, control::SOCKET, SockType::Stream)]);
        let listeners = listeners.collect::<Result<_>>().context("cannot make the sockets")?;
        let mut switches = Switches::default();
        for &(nth, errno) in &options.fail {
            switches.plan(nth, Action::Fail(errno));
        }
        let (clients, sessions, stalled) = Default::default();
        Ok(Self {
            dir,
            listeners,
            clients,
            last_client: 0,
            sessions,
            fabric,
            switches,
            stalled,
            trace,
        })
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    /// What a client's environment needs, besides the preload.
    pub fn variables(dir: &Path) -> [(&'static str, PathBuf); 2] {
        [(wire::DIR_VARIABLE, dir.to_owned()), ("SYSFS_PATH", dir.join("sys"))]
    }

    /// Serves until one of `stop` is readable or closed.
    pub fn run(mut self, stop: &[BorrowedFd]) -> anyhow::Result<()> {
        let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
        setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files)?;
        nix::sys::prctl::set_timerslack(1)?;
        let mut last_work = Instant::now();
        loop {
            let worked = self.fabric.step();
            if worked {
                last_work = Instant::now();
            }
            // Doorbells are stores to memory, which wake nobody. Spinning on them would starve
            // the clients on a small machine, so the naps grow with the time spent idle.
            let nap = (last_work.elapsed() / 8)
                .clamp(Duration::from_micros(20), Duration::from_millis(2));
            let has_senders =
                self.fabric.contexts.values().any(|context| !context.senders.is_empty());
            let timeout = match () {
                () if worked => Duration::ZERO,
                () if has_senders => nap,
                () => Duration::from_millis(20),
            };
            let ready = self.wait(stop, timeout)?;
            let (stopping, ready) = ready.split_at(stop.len());
            if stopping.iter().any(|flags| !flags.is_empty()) {
                return Ok(());
            }
            if ready.iter().any(|flags| !flags.is_empty()) {
                last_work = Instant::now();
                self.attend(ready);
            }
        }
    }

    /// What has happened on `stop`, the listeners, the clients and the sessions, in that order.
    fn wait(&self, stop: &[BorrowedFd], timeout: Duration) -> Result<Vec<PollFlags>> {
        let readers = stop.iter().copied().chain(self.listeners.iter().map(AsFd::as_fd));
        let readers = readers.chain(self.clients.values().map(|client| client.socket.as_fd()));
        let mut fds: Vec<PollFd> = readers.map(|fd| PollFd::new(fd, PollFlags::POLLIN)).collect();
        fds.extend(self.sessions.iter().map(|session| {
            let wanted =
                if session.is_answering() { PollFlags::POLLOUT } else { PollFlags::POLLIN };
            PollFd::new(session.socket.as_fd(), wanted)
        }));
        match ppoll(&mut fds, Some(timeout.into()), None) {
            Ok(_) | Err(Errno::EINTR) => {
                Ok(fds.iter().map(|fd| fd.revents().unwrap_or(PollFlags::empty())).collect())
            }
            Err(errno) => Err(errno),
        }
    }

    fn attend(&mut self, ready: &[PollFlags]) {
        let (listeners, ready) = ready.split_at(self.listeners.len());
        let (clients, sessions) = ready.split_at(self.clients.len());
        let clients: Vec<_> = self.clients.keys().copied().zip(clients).collect();
        // The kernel has cleaned up after a process by the time anyone learns of its exit.
        for (id, _) in clients.iter().filter(|(_, flags)| flags.contains(PollFlags::POLLHUP)) {
            self.disconnect(*id);
        }
        for (id, _) in clients.iter().filter(|(_, flags)| !flags.is_empty()) {
            self.read_request(*id);
        }
        for (mut session, flags) in std::mem::take(&mut self.sessions).into_iter().zip(sessions) {
            if flags.is_empty() || session.advance(|order| self.obey(order)) {
                self.sessions.push(session);
            }
        }
        for (index, _) in listeners.iter().enumerate().filter(|(_, flags)| !flags.is_empty()) {
            self.accept(index);
        }
    }

    fn accept(&mut self, listener: usize) {
        let Ok((socket, _)) = self.listeners[listener].accept() else { return };
        let peer = socket::getsockopt(&socket, socket::sockopt::PeerCredentials);
        let is_ours = peer.is_ok_and(|peer| peer.uid() == nix::unistd::geteuid().as_raw());
        if !is_ours || socket.set_nonblocking(true).is_err() {
            return;
        }
        if listener == self.fabric.adapters.len() {
            self.sessions.push(Session::new(socket));
        } else {
            self.last_client += 1;
            self.clients.insert(self.last_client, Client { socket, adapter: listener });
        }
    }

    fn disconnect(&mut self, client: ContextId) {
        self.clients.remove(&client);
        self.fabric.close(client);
    }

    fn read_request(&mut self, id: ContextId) {
        let Some(client) = self.clients.get(&id) else { return };
        let (bytes, files) = match wire::receive(client.socket.as_fd(), MsgFlags::MSG_DONTWAIT) {
            Err(Errno::EAGAIN) => return,
            message => message.unwrap_or_default(),
        };
        let mut files = files.into_iter();
        let (Ok((head, body)), Some(reply_to)) = (Request::read_from_prefix(&bytes), files.next())
        else {
            // This is not the preload speaking, and there is nowhere to answer.
            return self.disconnect(id);
        };
        let mut request = Pending {
            client: id,
            pid: head.pid,
            body: body.to_vec(),
            reply_to,
            file: files.next(),
        };
        let result = match head.kind {
            kind::OPEN => self.open(client.adapter, &mut request),
            kind::MAP => self.map(&request),
            kind::COMMAND => match self.switches.next_command() {
                Some(Action::Stall) => return self.stalled.push(request),
                Some(Action::Fail(errno)) => self.execute(&mut request, Some(errno)),
                None => self.execute(&mut request, None),
            },
            _ => Err(Errno::EINVAL),
        };
        request.answer(result);
    }

    fn open(&mut self, adapter: usize, request: &mut Pending) -> Result<Response> {
        if self.fabric.adapters[adapter].unplugged {
            return Err(Errno::ENXIO);
        }
        require(!self.fabric.contexts.contains_key(&request.client))?;
        let memory = Memory::new(request.file.take().ok_or(Errno::EINVAL)?);
        self.fabric.contexts.insert(request.client, Context::new(adapter, request.pid, memory)?);
        self.record(request.pid, || "OPEN -> 0".to_owned());
        Ok(Response::default())
    }

    fn map(&mut self, request: &Pending) -> Result<Response> {
        let offset = u64::read_from_bytes(&request.body).map_err(|_| Errno::EINVAL)?;
        let (file, offset) = self.fabric.context(request.client)?.doorbells.page(offset)?;
        Ok(Response { bytes: offset.as_bytes().to_vec(), file: Some(file) })
    }

    fn execute(&mut self, request: &mut Pending, fault: Option<Errno>) -> Result<Response> {
        let command = Command::parse(&request.body)?;
        let result = match fault {
            Some(errno) => Err(errno),
            None => {
                uverbs::execute(&mut self.fabric, request.client, &command, request.file.take())
            }
        };
        self.record(request.pid, || {
            let outcome =
                result.as_ref().map_or_else(|errno| format!("{errno:?}"), |_| "0".to_owned());
            format!("{} -> {outcome}", trace::describe(&command))
        });
        result
    }

    fn record(&mut self, pid: u32, line: impl FnOnce() -> String) {
        if let Some(file) = &mut self.trace
            && let Err(error) = file.write_all(format!("{pid} {}\n", line()).as_bytes())
        {
            eprintln!("ofv: the trace ends here: {error}");
            self.trace = None;
        }
    }

    fn obey(&mut self, order: Order) -> std::result::Result<String, String> {
        match order {
            Order::Objects => return Ok(self.fabric.list_objects()),
            Order::Commands => return Ok(format!("{}\n", self.switches.commands)),
            Order::Stalled => return Ok(format!("{}\n", self.stalled.len())),
            Order::Clear => return Ok(format!("{}\n", self.switches.clear())),
            Order::Fail { n, errno } => self.switches.plan(n, Action::Fail(errno)),
            Order::Stall { n } => self.switches.plan(n, Action::Stall),
            Order::Release => {
                for mut request in std::mem::take(&mut self.stalled) {
                    let result = self.execute(&mut request, None);
                    request.answer(result);
                }
            }
            Order::Event { event, number, adapter } => {
                let adapter = self.fabric.adapter_named(adapter.as_deref())?;
                self.fabric.inject(event, Key { adapter, number })?;
            }
            Order::Unplug { adapter } => {
                self.fabric.unplug(self.fabric.adapter_named(adapter.as_deref())?)
            }
        }
        Ok(String::new())
    }
}

impl Pending {
    fn answer(self, result: Result<Response>) {
        let errno = result.as_ref().map_or_else(|&errno| errno as i32, |_| 0);
        let response = result.unwrap_or_default();
        let files: Vec<RawFd> = response.file.iter().map(AsRawFd::as_raw_fd).collect();
        // A client that has died meanwhile needs no answer.
        let _ = wire::send(
            self.reply_to.as_fd(),
            errno.as_bytes(),
            &response.bytes,
            &files,
            MsgFlags::MSG_DONTWAIT,
        );
    }
}

fn listen(dir: &SocketDir, name: &str, kind: SockType) -> Result<UnixListener> {
    let flags = SockFlag::SOCK_CLOEXEC | SockFlag::SOCK_NONBLOCK;
    let socket = socket::socket(AddressFamily::Unix, kind, flags, None)?;
    socket::bind(socket.as_raw_fd(), &UnixAddr::new(dir.path(name).as_str())?)?;
    socket::listen(&socket, Backlog::MAXCONN)?;
    Ok(socket.into())
}
