//! `ofv check`.

mod adapter;
mod binary;
mod loader;
mod selftest;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::tree::Tree;
use crate::verbs::device::Device;
use crate::verbs::shim::Shim;

#[derive(clap::Args)]
pub struct Options {
    /// A program or library to examine; it is read, never run
    binary: Option<PathBuf>,

    /// Send verified XRC messages through the shim
    #[arg(long)]
    selftest: bool,

    /// Look at this adapter only
    #[arg(long, short, value_name = "NAME")]
    device: Option<String>,

    /// The self-test's port [default: the first active one]
    #[arg(long, short, value_name = "N", requires = "selftest")]
    port: Option<u8>,

    /// The self-test's GID [default: on RoCE, the last IPv4 one]
    #[arg(long, short, value_name = "N", requires = "selftest")]
    gid_index: Option<u8>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Why the answer is not yes: one line, which ends in the next step.
pub enum Problem {
    NotWorking(String),
    Usage(String),
}

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Default)]
struct Report {
    working: bool,
    problem: Option<String>,
    adapters: Vec<adapter::Adapter>,
    binary: Option<binary::Binary>,
    selftest: Option<selftest::Selftest>,
}

pub fn check(options: &Options) -> Result<ExitCode> {
    let mut report = Report::default();
    let status;
    (status, report.problem) = match examine(options, &mut report) {
        Ok(()) => (0, None),
        Err(Problem::NotWorking(line)) => (1, Some(line)),
        Err(Problem::Usage(line)) => (2, Some(line)),
    };
    report.working = status == 0;
    if options.json {
        crate::print((serde_json::to_string_pretty(&report)? + "\n").as_bytes())?;
    } else {
        let mut text = String::new();
        report.adapters.iter().try_for_each(|adapter| writeln!(text, "{adapter}"))?;
        report.binary.iter().try_for_each(|binary| write!(text, "{binary}"))?;
        report.selftest.iter().try_for_each(|selftest| write!(text, "{selftest}"))?;
        crate::print(text.as_bytes())?;
        report.problem.iter().for_each(|line| eprintln!("ofv: {line}"));
    }
    Ok(ExitCode::from(status))
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self::NotWorking(format!("{error:#}"))
    }
}

fn examine(options: &Options, report: &mut Report) -> Result<(), Problem> {
    let tree = Tree::find()?;
    let shim = Shim::load(&tree.shim())?;
    report.binary = options.binary.as_ref().map(|path| binary::examine(path, &tree)).transpose()?;

    let mut devices = Device::all();
    if let Some(name) = &options.device {
        devices.retain(|device| device.name() == *name);
        if devices.is_empty() {
            return Err(Problem::Usage(format!(
                "there is no adapter named {name}; `ofv check` lists them"
            )));
        }
    }
    report.adapters = devices.iter().map(|&device| adapter::examine(device, &shim)).collect();

    let mut needs_xrc = true;
    if let Some(binary) = &report.binary {
        binary.verdict()?;
        needs_xrc = binary.needs_xrc() || options.selftest;
        if !needs_xrc && !binary.uses_verbs {
            return Ok(());
        }
    }
    let chosen = adapter::choose(&report.adapters, needs_xrc)?;
    if options.selftest {
        report.selftest.insert(selftest::run(devices[chosen], &shim, options)?).verdict()?;
    }
    Ok(())
}
