//! The device process: the loop that serves its sockets and runs its adapters.

use std::collections::BTreeMap;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, ppoll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::socket;
use ofv_sim_wire::{self as wire, Request};
use tempfile::TempDir;
use zerocopy::FromBytes;

use crate::context::ContextId;
use crate::control::Session;
use crate::directory;
use crate::error::Result;
use crate::host::{Host, Pending};
use crate::options::Options;

const LONGEST_NAP: Duration = Duration::from_millis(2);

struct Client {
    socket: UnixStream,
    adapter: usize,
}

/// The simulator. Dropping it removes its directory.
pub struct Server {
    dir: TempDir,
    /// One for each adapter, then the control socket.
    listeners: Vec<UnixListener>,
    clients: BTreeMap<ContextId, Client>,
    last_client: ContextId,
    sessions: Vec<Session>,
    host: Host,
}

impl Server {
    pub fn start(options: &Options) -> anyhow::Result<Self> {
        options.check()?;
        let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
        setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files)?;
        let host = Host::new(options)?;
        let (dir, listeners) = directory::create(&host.fabric)?;
        let (clients, sessions) = Default::default();
        Ok(Self { dir, listeners, clients, last_client: 0, sessions, host })
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    /// Serves until one of `stop` is readable or closed.
    pub fn run(mut self, stop: &[BorrowedFd]) -> anyhow::Result<()> {
        nix::sys::prctl::set_timerslack(1)?;
        let mut last_work = Instant::now();
        loop {
            let worked = self.host.fabric.step();
            if worked {
                last_work = Instant::now();
            }
            // Doorbells are stores to memory, which wake nobody. Spinning on them would starve
            // the clients on a small machine, so the naps grow with the time spent idle.
            let nap = (last_work.elapsed() / 8).clamp(Duration::from_micros(20), LONGEST_NAP);
            let contexts = &self.host.fabric.contexts;
            let timeout = match () {
                () if worked => Duration::ZERO,
                () if contexts.values().any(|context| !context.senders.is_empty()) => nap,
                // The clock has to move.
                () if !contexts.is_empty() => LONGEST_NAP,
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
            if flags.is_empty() || session.advance(|order| self.host.obey(order)) {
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
        if listener == self.host.fabric.adapters.len() {
            self.sessions.push(Session::new(socket));
        } else {
            self.last_client += 1;
            self.clients.insert(self.last_client, Client { socket, adapter: listener });
        }
    }

    fn disconnect(&mut self, client: ContextId) {
        self.clients.remove(&client);
        self.host.close(client);
    }

    fn read_request(&mut self, id: ContextId) {
        let Some(client) = self.clients.get(&id) else { return };
        let (bytes, files) = match wire::receive(client.socket.as_fd()) {
            Err(Errno::EAGAIN) => return,
            message => message.unwrap_or_default(),
        };
        let mut files = files.into_iter();
        let (Ok((head, body)), Some(reply_to)) = (Request::read_from_prefix(&bytes), files.next())
        else {
            // This is not the preload speaking, and there is nowhere to answer.
            return self.disconnect(id);
        };
        let request = Pending {
            client: id,
            adapter: client.adapter,
            pid: head.pid,
            body: body.to_vec(),
            reply_to,
            file: files.next(),
        };
        self.host.serve(head.kind, request);
    }
}
