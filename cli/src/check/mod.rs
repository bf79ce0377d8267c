//! `ofv check`.

mod adapter;
mod binary;
mod experimental;
mod file;
mod installation;
mod judge;
mod loader;
mod plugins;
mod selftest;
mod uses;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use serde::Serialize;

use crate::host::{self, Libibverbs};
use crate::launch;
use crate::rdma_core::RdmaCore;
use crate::run::is_old_libibverbs;
use crate::tree::Tree;
use crate::verbs::device::Device;
use crate::verbs::library::Verbs;
use judge::Judge;

#[derive(clap::Args)]
pub struct Options {
    /// A program, a library, or the directory of a whole installation. Nothing in it is run
    #[arg(value_name = "PATH")]
    binary: Option<PathBuf>,

    /// Judge the files alone, on a build or login node that has no adapter
    #[arg(long, requires = "binary", conflicts_with_all = ["selftest", "device"])]
    no_adapter: bool,

    /// Send XRC messages from a port to itself, and verify them
    ///
    /// They go through a receive QP that two contexts share, and through 64 pairs of duplex QPs,
    /// which both send and receive.
    #[arg(long)]
    selftest: bool,

    /// Look at this adapter only
    #[arg(long, short, value_name = "NAME")]
    device: Option<String>,

    /// The port for the self-test [default: the first active one]
    #[arg(long, short, value_name = "N", requires = "selftest")]
    port: Option<u8>,

    /// The index of the port's address (GID) for the self-test [default: on RoCE, the last IPv4 one]
    #[arg(long, short, value_name = "N", requires = "selftest")]
    gid_index: Option<u8>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// What LD_PRELOAD was before `ofv check` started itself again
    #[arg(long, hide = true)]
    callers_preloads: Option<OsString>,
}

/// Why the answer is not yes: one line, which ends in the next step.
pub enum Problem {
    NotWorking(String),
    Usage(String),
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::NotWorking(line) | Self::Usage(line)) = self;
        out.write_str(line)
    }
}

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Default)]
struct Report {
    working: bool,
    problem: Option<String>,
    adapters: Vec<adapter::Adapter>,
    binary: Option<binary::Binary>,
    selftest: Option<selftest::Selftest>,
    installation: Option<installation::Installation>,
    warnings: BTreeSet<String>,
}

pub fn check(options: &Options) -> Result<ExitCode> {
    if let Some(preloads) = &options.callers_preloads {
        // SAFETY: this process has one thread.
        unsafe { std::env::set_var("LD_PRELOAD", preloads) };
    } else if let Some(command) = without_old_preload()? {
        return Ok(launch::exec(command));
    }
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
        report.warnings.iter().try_for_each(|warning| writeln!(text, "warning: {warning}"))?;
        report.installation.iter().try_for_each(|files| write!(text, "{files}"))?;
        report.binary.iter().try_for_each(|binary| write!(text, "{binary}"))?;
        report.selftest.iter().try_for_each(|selftest| write!(text, "{selftest}"))?;
        crate::print(text.as_bytes())?;
        report.problem.iter().for_each(|line| eprintln!("ofv: {line}"));
    }
    Ok(ExitCode::from(status))
}

/// This same command, if the caller preloads an old libibverbs. That would be in the way when the
/// adapters are tried, and cannot be unloaded.
fn without_old_preload() -> Result<Option<Command>> {
    let mut command = launch::command(std::env::current_exe()?);
    if !launch::entries(&command, "LD_PRELOAD").iter().any(|path| is_old_libibverbs(path)) {
        return Ok(None);
    }
    launch::remove(&mut command, "LD_PRELOAD", is_old_libibverbs);
    let mut words = std::env::args_os();
    command.arg0(words.next().unwrap_or_default()).args(words.next());
    command.arg("--callers-preloads").args(std::env::var_os("LD_PRELOAD")).args(words);
    Ok(Some(command))
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self::NotWorking(format!("{error:#}"))
    }
}

fn examine(options: &Options, report: &mut Report) -> Result<(), Problem> {
    let tree = Tree::find()?;
    let rdma_core = RdmaCore::choose(&tree, false)?;
    let real = &rdma_core.library;
    if let Some(path) = &options.binary {
        examine_files(path, &mut Judge::new(&tree, &rdma_core)?, report)?;
    } else {
        let earlier =
            host::libraries(host::LIBIBVERBS).take_while(|library| library.path != real.path);
        let old = earlier.filter(|library| Libibverbs::kind_of(library) == Some(Libibverbs::Old));
        report.warnings.extend(old.map(|library| {
            format!("{} is an old libibverbs, which programs get unless they are started with `ofv run`", library.path.display())
        }));
    }
    let verdict_on_files = report.binary.as_ref().and_then(|binary| binary.problem.clone());
    let verdict_on_files = verdict_on_files.map_or(Ok(()), |line| Err(Problem::NotWorking(line)));
    if options.no_adapter {
        return verdict_on_files;
    }

    let verbs = Verbs::load(&rdma_core, &tree.shim())?;
    let mut devices = Device::all(&verbs);
    if let Some(name) = &options.device {
        devices.retain(|device| device.name() == *name);
        if devices.is_empty() {
            return Err(Problem::Usage(format!(
                "there is no adapter named {name}; `ofv check` lists them"
            )));
        }
    }
    let release = adapter::release_of(&real.path);
    report.adapters =
        devices.iter().map(|&device| adapter::examine(device, &verbs, release)).collect();

    report.warnings.extend(report.adapters.iter().flat_map(|adapter| adapter.warnings.clone()));
    verdict_on_files?;
    let mut needs_xrc = true;
    if let Some(binary) = &report.binary {
        needs_xrc = binary.needs_xrc() || options.selftest;
        if !needs_xrc && !binary.uses_verbs {
            return Ok(());
        }
    }
    let chosen = adapter::choose(&report.adapters, needs_xrc)?;
    if options.selftest {
        report.selftest.insert(selftest::run(devices[chosen], &verbs, options)?).verdict()?;
    }
    Ok(())
}

fn examine_files(given: &Path, judge: &mut Judge, report: &mut Report) -> Result<(), Problem> {
    // A directory here must not hide a program of the same name in PATH.
    let path = file::find(given);
    if path.is_dir() {
        let (files, total) = installation::examine(&path, judge)?;
        (report.installation, report.binary) = (Some(files), Some(total));
    } else {
        let file = judge.open(&path).map_err(|unfit| unfit.problem(given))?;
        report.binary = Some(judge.examine(&path, &file)?);
    }
    Ok(())
}
