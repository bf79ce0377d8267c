//! The control socket: one line of words in, and `ok` or `error` and the answer out.

use std::fmt::Write as _;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use anyhow::{Context as _, anyhow};
use clap::Subcommand;
use nix::errno::Errno;
use ofv_sim_wire::{DIR_VARIABLE, SocketDir};

use crate::context::{Key, Object};
use crate::event::Event;
use crate::fabric::Fabric;
use crate::switches::{parse_errno, parse_nth};

pub const SOCKET: &str = "control";

/// What a running simulator can be asked.
#[derive(Subcommand)]
pub enum Order {
    /// List the live objects, one line for each handle
    Objects,
    /// Print how many kernel commands there have been
    Commands,
    /// Fail the Nth kernel command from now
    Fail {
        /// 1 is the next command of any process
        #[arg(value_parser = parse_nth)]
        n: u64,
        /// A name or a number, such as ENOMEM or 12
        #[arg(value_parser = parse_errno)]
        errno: Errno,
    },
    /// Hold the Nth kernel command from now until `release`
    Stall {
        /// 1 is the next command of any process
        #[arg(value_parser = parse_nth)]
        n: u64,
    },
    /// Print how many commands are being held
    Stalled,
    /// Carry out the commands that are being held
    Release,
    /// Drop the failures and stalls that have not happened yet, and print their number
    Clear,
    /// Raise an asynchronous event on a QP, SRQ, CQ or port, without changing any state
    Event {
        /// Its name without IBV_EVENT_, such as QP_FATAL or PORT_ERR
        #[arg(value_enum)]
        event: Event,
        /// The QP, SRQ, CQ or port, as `objects` shows it
        #[arg(value_parser = parse_number, default_value = "1")]
        number: u32,
        /// The adapter, such as mlx5_0, or node2/mlx5_0 in a cluster [default: the first]
        adapter: Option<String>,
    },
    /// Remove an adapter under its users
    Unplug {
        /// The adapter, such as mlx5_0, or node2/mlx5_0 in a cluster [default: the first]
        adapter: Option<String>,
    },
}

fn parse_number(text: &str) -> Result<u32, std::num::ParseIntError> {
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16))
}

impl Order {
    pub fn parse(line: &str) -> Result<Self, String> {
        let parser = Self::augment_subcommands(clap::Command::new("").no_binary_name(true));
        let matches = parser.try_get_matches_from(line.split_whitespace());
        matches
            .and_then(|matches| clap::FromArgMatches::from_arg_matches(&matches))
            .map_err(|error| error.to_string())
    }
}

/// Sends an order to the simulator that this process runs under, and returns the answer.
pub fn ask(line: &str) -> anyhow::Result<String> {
    let dir =
        std::env::var_os(DIR_VARIABLE).context("no simulator here; run this under `ofv sim --`")?;
    let mut answer = String::new();
    let exchange = SocketDir::open(&PathBuf::from(dir)).and_then(|dir| {
        let mut socket = UnixStream::connect(dir.path(SOCKET))?;
        socket.write_all(format!("{line}\n").as_bytes())?;
        socket.read_to_string(&mut answer)
    });
    exchange.context("cannot reach the simulator")?;
    match answer.split_once('\n') {
        Some(("ok", text)) => Ok(text.to_owned()),
        Some((_, text)) => Err(anyhow!("{}", text.trim_end())),
        None => Err(anyhow!("the simulator has stopped")),
    }
}

/// A connection to the control socket. It never blocks the device.
pub struct Session {
    pub socket: UnixStream,
    line: Vec<u8>,
    answer: Option<Vec<u8>>,
}

impl Session {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, line: Vec::new(), answer: None }
    }

    pub fn is_answering(&self) -> bool {
        self.answer.is_some()
    }

    /// Reads or writes what it can, and says whether there is more to come.
    pub fn advance(&mut self, obey: impl FnOnce(Order) -> Result<String, String>) -> bool {
        const MAX_LINE: usize = 256;
        if self.answer.is_none() {
            let mut chunk = [0; MAX_LINE];
            match self.socket.read(&mut chunk) {
                Ok(length @ 1..) => self.line.extend(&chunk[..length]),
                result => return result.is_err_and(|error| error.kind() == ErrorKind::WouldBlock),
            }
            if self.line.ends_with(b"\n") {
                let answer = match Order::parse(&String::from_utf8_lossy(&self.line)).and_then(obey)
                {
                    Ok(text) => format!("ok\n{text}"),
                    Err(text) => format!("error\n{text}"),
                };
                self.answer = Some(answer.into_bytes());
            }
        }
        let Some(answer) = &mut self.answer else { return self.line.len() < MAX_LINE };
        match self.socket.write(answer) {
            Ok(written) => drop(answer.drain(..written)),
            Err(error) => return error.kind() == ErrorKind::WouldBlock,
        }
        !answer.is_empty()
    }
}

impl Fabric {
    pub fn adapter_named(&self, name: Option<&str>) -> Result<usize, String> {
        let Some(name) = name else { return Ok(0) };
        let index = (0..self.adapters.len())
            .find(|&index| self.adapters[index].name == name || self.label(index) == name);
        index.ok_or_else(|| format!("there is no adapter named {name}"))
    }

    pub fn inject(&mut self, event: Event, key: Key) -> Result<(), String> {
        use Event::*;
        let missing = |kind: &str| format!("there is no {kind} {:#x}", key.number);
        match event {
            CqErr => self.raise(self.objects.cqs.get(&key).ok_or(missing("CQ"))?.owner, event),
            SrqErr | SrqLimitReached => {
                self.raise(self.objects.srqs.get(&key).ok_or(missing("SRQ"))?.owner, event)
            }
            QpFatal | QpReqErr | QpAccessErr | CommEst | SqDrained | PathMig | PathMigErr
            | QpLastWqeReached => {
                self.qp(key).map_err(|_| missing("QP"))?;
                self.raise_on_qp(key, event);
            }
            DeviceFatal => self.raise_on_adapter(key.adapter, event, 0),
            PortActive | PortErr | LidChange | PkeyChange | SmChange | ClientReregister
            | GidChange => {
                let port = u8::try_from(key.number)
                    .ok()
                    .filter(|&port| self.adapters[key.adapter].has_port(port));
                self.raise_on_adapter(key.adapter, event, port.ok_or(missing("port"))?);
            }
        }
        Ok(())
    }

    pub fn list_objects(&self) -> String {
        let mut text = String::new();
        for context in self.contexts.values().filter(|c| !self.adapters[c.adapter].unplugged) {
            let mut handles: Vec<_> = context.handles.iter().collect();
            handles.sort_by_key(|(number, _)| **number);
            for (_, handle) in handles {
                let adapter = self.label(context.adapter);
                let _ = writeln!(
                    text,
                    "{adapter} pid={} {}",
                    context.pid,
                    self.describe(handle.object)
                );
            }
        }
        text
    }

    fn describe(&self, object: Object) -> String {
        match object {
            Object::Pd => "pd".to_owned(),
            Object::AddressHandle => "ah".to_owned(),
            Object::Mr(key) => format!("mr {key:#x}"),
            Object::DeviceMemory(key) => format!("dm {:#x}", key.number),
            Object::Domain(id) => format!("domain {id:#x}"),
            Object::Cq(key) => format!("cq {:#x}", key.number),
            Object::Srq(key) => format!("srq {:#x}", key.number),
            Object::Flow(key) => format!("flow {:#x}", key.number),
            Object::Qp(key) => self.objects.qps.get(&key).map_or_else(String::new, |qp| {
                let state = format!("{:?}", qp.state).to_uppercase();
                format!(
                    "qp {:#x} {} {state} groups={}",
                    key.number,
                    qp.kind.name(),
                    qp.groups.len()
                )
            }),
        }
    }
}
