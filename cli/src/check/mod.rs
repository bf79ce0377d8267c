//! `ofv check`.

mod adapter;
mod archive;
mod binary;
mod command;
mod experimental;
mod file;
mod installation;
mod judge;
mod known;
mod linking;
mod loader;
mod needs;
mod node;
mod obstacles;
mod plugins;
mod problem;
mod progress;
mod report;
mod selftest;
mod uses;

use std::collections::HashSet;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;

use crate::host::{self, Libibverbs};
use crate::rdma_core::RdmaCore;
use crate::run::is_old_libibverbs;
use crate::tree::Tree;
use crate::verbs::device::Device;
use crate::verbs::library::{self, Verbs};
use crate::{launch, text};
use binary::Binary;
use judge::Judge;
use node::Node;
use problem::Problem;
use report::{RdmaCoreInUse, Report};

#[derive(clap::Args)]
pub struct Options {
    /// A program, a library, or the directory of a whole installation. Nothing in it is run
    #[arg(value_name = "PATH")]
    binary: Option<PathBuf>,

    /// Judge the files alone, on a build or login node that has no adapter
    #[arg(long, requires = "binary", conflicts_with_all = ["selftest", "device"])]
    no_adapter: bool,

    /// Try XRC and the experimental verbs from a port to itself, and verify the results
    ///
    /// Messages go through a receive QP that two contexts share, and through 64 pairs of duplex
    /// QPs, which both send and receive. Masked atomics, device memory and timestamps are tried
    /// where they are served. With --json, the output is a complete report on the adapter.
    #[arg(long)]
    selftest: bool,

    /// Look at this adapter only
    #[arg(long, short, value_name = "NAME")]
    device: Option<String>,

    #[command(flatten)]
    path: selftest::Path,

    /// Use the tarball's own rdma-core, even where the system has a usable one
    #[arg(long)]
    bundled: bool,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// List the programs that are recognized and what each needs, and check nothing
    #[arg(long, exclusive = true)]
    known_programs: bool,

    /// What LD_PRELOAD was before `ofv check` started itself again
    #[arg(long, hide = true)]
    callers_preloads: Option<OsString>,
}

pub fn check(options: &Options) -> Result<ExitCode> {
    if options.known_programs {
        return text::print(known::tables().as_bytes()).map(|()| ExitCode::SUCCESS);
    }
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
        Err(Problem::Failure(error)) => return Err(error),
    };
    report.working = status == 0;
    if options.json { report.print_json() } else { report.print_text() }?;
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

fn examine(options: &Options, report: &mut Report) -> Result<(), Problem> {
    let tree = Tree::find()?;
    host::myself()?;
    let rdma_core = RdmaCore::choose(&tree, options.bundled).map_err(|error| {
        if options.bundled { Problem::Failure(error) } else { Problem::of_host(error) }
    })?;
    report.rdma_core = Some(RdmaCoreInUse {
        path: rdma_core.library.path.display().to_string(),
        bundled: rdma_core.is_bundled(),
        description: rdma_core.to_string(),
    });

    // The command for a program depends on the ports, so the adapters come first.
    let load = || -> Result<Verbs, Problem> {
        library::open(&rdma_core.library.path).map_err(Problem::of_host)?;
        Ok(Verbs::load(&rdma_core, &tree.shim())?)
    };
    let verbs = (!options.no_adapter).then(load).transpose()?;
    let devices = match &verbs {
        Some(verbs) => examine_adapters(verbs, &rdma_core, options.device.as_deref(), report)?,
        None => Vec::new(),
    };
    let node = Node::new(verbs.is_some().then_some(&report.ports), options.bundled)?;
    report.warnings.extend(node.warnings());

    if let Some(path) = &options.binary {
        examine_files(path, &mut Judge::new(&tree, &rdma_core, &node)?, report)?;
    } else {
        report.warnings.extend(old_libibverbs_before(&rdma_core.library.path));
    }
    let needs_xrc = match &report.binary {
        Some(Binary { problem: Some(line), .. }) => return Err(Problem::NotWorking(line.clone())),
        Some(binary) if !binary.uses_verbs && !options.selftest => return Ok(()),
        Some(binary) => binary.needs_xrc() || options.selftest,
        None => true,
    };
    let Some(verbs) = &verbs else { return Ok(()) };
    let chosen = adapter::choose(&report.adapters, needs_xrc)?;
    if options.selftest {
        let results =
            selftest::run(devices[chosen], verbs, &rdma_core.library.path, &options.path)?;
        report.selftest.insert(results).verdict()?;
    }
    Ok(())
}

/// Returns the devices in the order of the report's adapters.
fn examine_adapters(
    verbs: &Verbs,
    rdma_core: &RdmaCore,
    only: Option<&str>,
    report: &mut Report,
) -> Result<Vec<Device>, Problem> {
    let mut devices = Device::all(verbs);
    if let Some(name) = only {
        devices.retain(|device| device.name() == name);
        if devices.is_empty() {
            return Err(Problem::Usage(format!(
                "there is no adapter named {name}; `ofv check` lists them"
            )));
        }
    }
    let release = adapter::release_of(&rdma_core.library.path);
    for &device in &devices {
        let mut adapter = adapter::examine(device, verbs, release)?;
        report.warnings.extend(adapter.warnings.drain(..));
        report.ports.append(&mut adapter.ports);
        report.adapters.push(adapter);
    }
    Ok(devices)
}

fn old_libibverbs_before(real: &Path) -> impl Iterator<Item = String> {
    let earlier = host::libraries(host::LIBIBVERBS).take_while(move |its| its.path != real);
    let old = earlier.filter(|library| Libibverbs::kind_of(library) == Some(Libibverbs::Old));
    // /lib64 and /usr/lib64 are often one directory.
    let mut seen = HashSet::new();
    old.filter(move |library| seen.insert(library.path.canonicalize().ok())).map(|library| {
        format!(
            "{} is an old libibverbs, which programs get unless they are started with `ofv run`",
            library.path.display()
        )
    })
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
