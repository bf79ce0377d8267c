//! Answers clients' requests and the control socket's orders, with the switches and the trace.

use std::fs::File;
use std::io::Write;
use std::os::fd::{AsFd, OwnedFd};

use anyhow::Context as _;
use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use ofv_sim_wire::command::Command;
use ofv_sim_wire::{self as wire, Mapping, kind};
use zerocopy::{FromBytes, IntoBytes};

use crate::context::{Context, ContextId, Key};
use crate::control::Order;
use crate::error::{Result, require};
use crate::fabric::Fabric;
use crate::locks::Locks;
use crate::memory::Memory;
use crate::options::Options;
use crate::switches::{Action, Switches};
use crate::uverbs::call::Response;
use crate::uverbs::{self, trace};

/// A request that has not been answered yet.
pub struct Pending {
    pub client: ContextId,
    pub adapter: usize,
    pub pid: u32,
    pub body: Vec<u8>,
    pub reply_to: OwnedFd,
    pub file: Option<OwnedFd>,
}

pub struct Host {
    pub fabric: Fabric,
    switches: Switches,
    stalled: Vec<Pending>,
    locks: Locks,
    awaiting_lock: Vec<Pending>,
    trace: Option<File>,
}

impl Host {
    pub fn new(options: &Options) -> anyhow::Result<Self> {
        let trace = options.trace.as_ref().map(|path| {
            File::create(path)
                .with_context(|| format!("cannot write the trace to {}", path.display()))
        });
        let trace = trace.transpose()?;
        let mut switches = Switches::default();
        for &(nth, errno) in &options.fail {
            switches.plan(nth, Action::Fail(errno));
        }
        let (stalled, locks, awaiting_lock) = Default::default();
        Ok(Self { fabric: Fabric::new(options)?, switches, stalled, locks, awaiting_lock, trace })
    }

    /// Answers a request, unless it has to wait.
    pub fn serve(&mut self, kind: u32, mut request: Pending) {
        let result = match kind {
            kind::OPEN => self.open(&mut request),
            kind::MAP => self.map(&mut request),
            kind::LOCK => self.lock(&request),
            kind::AWAIT_LOCK => {
                self.awaiting_lock.push(request);
                return self.wake_lock_waiters();
            }
            kind::COMMAND => match self.switches.next_command() {
                Some(Action::Stall) => return self.stalled.push(request),
                Some(Action::Fail(errno)) => self.execute(&mut request, Some(errno)),
                None => self.execute(&mut request, None),
            },
            _ => Err(Errno::EINVAL),
        };
        request.answer(result);
    }

    /// The last descriptor of a client's device file is closed.
    pub fn close(&mut self, client: ContextId) {
        self.fabric.close(client);
        self.locks.release(client);
        self.awaiting_lock.retain(|request| request.client != client);
        self.wake_lock_waiters();
    }

    fn lock(&mut self, request: &Pending) -> Result<Response> {
        let result = self.locks.apply(request.client, request.adapter, request.lock_operation()?);
        self.wake_lock_waiters();
        result.map(|()| Response::default())
    }

    fn wake_lock_waiters(&mut self) {
        let may_try = |request: &mut Pending| {
            !request.lock_operation().is_ok_and(|operation| {
                self.locks.would_block(request.client, request.adapter, operation)
            })
        };
        for request in self.awaiting_lock.extract_if(.., may_try) {
            request.answer(Ok(Response::default()));
        }
    }

    fn open(&mut self, request: &mut Pending) -> Result<Response> {
        let adapter = request.adapter;
        if self.fabric.adapters[adapter].unplugged {
            return Err(Errno::ENXIO);
        }
        require(!self.fabric.contexts.contains_key(&request.client))?;
        let memory = Memory::new(request.file.take().ok_or(Errno::EINVAL)?);
        self.fabric.contexts.insert(request.client, Context::new(adapter, request.pid, memory)?);
        let place = self.fabric.options.nodes.map(|_| self.fabric.label(adapter) + " ");
        self.record(request.pid, || format!("OPEN {}-> 0", place.unwrap_or_default()));
        Ok(Response::default())
    }

    fn map(&mut self, request: &mut Pending) -> Result<Response> {
        let wanted = Mapping::read_from_bytes(&request.body).map_err(|_| Errno::EINVAL)?;
        let socket = request.file.take().ok_or(Errno::EINVAL)?;
        self.fabric.require_plugged(request.client)?;
        let file = uverbs::mapped_file(&self.fabric, request.client, &wanted)?;
        wire::hand_over(socket.as_fd(), file.as_fd())?;
        Ok(Response::default())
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

    pub fn obey(&mut self, order: Order) -> std::result::Result<String, String> {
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
    fn lock_operation(&self) -> Result<i32> {
        i32::read_from_bytes(&self.body).map_err(|_| Errno::EINVAL)
    }

    fn answer(self, result: Result<Response>) {
        let errno = result.as_ref().map_or_else(|&errno| errno as i32, |_| 0);
        let reply = [errno.as_bytes(), &result.unwrap_or_default()].concat();
        // No client may hold the device up, and one that has died meanwhile needs no answer.
        let _ = fcntl(&self.reply_to, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))
            .and_then(|_| nix::unistd::write(&self.reply_to, &reply));
    }
}
