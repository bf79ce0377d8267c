//! `ofv run`.

mod facade;
mod libraries;
mod run_paths;
mod stand_ins;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;

use crate::elf::Library;
use crate::host::{self, LIBIBVERBS, LIBRDMACM, Libibverbs};
use crate::launch::{self, Program, prepend, suits_loader};
use crate::rdma_core::{RdmaCore, is_provider_stem};
use crate::text::name_of;
use crate::tree::Tree;
pub use facade::Facade;
pub use libraries::{
    INSTALLED, OLD_LIBC, OLD_RDMACM, OPENED_UNVERSIONED, WRITE_LIBRARIES, lasting_versions,
    write_libraries,
};
use libraries::{Places, Unversioned, is_ours};
pub use run_paths::own_rdma_core;
pub use stand_ins::UNUSED_LIBRARY;

#[derive(clap::Args)]
pub struct Options {
    /// Serve MLNX_OFED's experimental verbs to code that ofverbs cannot recognize
    ///
    /// Most programs from MLNX_OFED 3.1 to 4.9 get them without this flag, and ofv check prints it
    /// for the rest. It sets OFV_EXP=1, which child processes inherit.
    #[arg(long)]
    exp: bool,

    /// Also forgive what glibc 2.17 forgave and a known old program relies on
    ///
    /// That is one thing: strtok(NULL, ...) with no string to scan gives NULL, and does not crash.
    /// Intel MPI 2018 needs it.
    #[arg(long)]
    old_libc: bool,

    /// Use the tarball's own rdma-core, even where the system has a usable one
    #[arg(long)]
    bundled: bool,
}

pub fn run(options: &Options, program: &Program) -> Result<ExitCode> {
    let tree = Tree::find()?;
    let file = run_paths::program_of(program.name(), program.arguments());
    let rdma_core = match file
        .as_ref()
        .filter(|_| !options.bundled)
        .and_then(|file| own_rdma_core(file, &[]))
    {
        Some(own) => own,
        None => RdmaCore::choose(&tree, options.bundled)?,
    };
    let mut environment = Environment::prepare(&tree, &rdma_core)?;
    environment.preloads.extend(options.old_libc.then(|| environment.old_libc.clone()));
    let mut command = program.command();
    environment.apply(&mut command)?;
    add_stand_ins(&mut command, &tree, &rdma_core, file.as_ref())?;
    command.envs(options.exp.then_some(("OFV_EXP", "1")));
    Ok(launch::exec(command))
}

/// The part of `ofv run` that depends on the program's search paths. It follows [`Environment::apply`].
pub fn add_stand_ins(
    command: &mut Command,
    tree: &Tree,
    rdma_core: &RdmaCore,
    program: Option<&Library>,
) -> Result<()> {
    let mut callers = launch::entries(command, "LD_LIBRARY_PATH");
    callers.retain(|dir| !is_ours(dir));
    let dirs = run_paths::directories(program, &callers);
    let mut providers = stand_ins::todays_providers(&dirs, rdma_core);
    providers.retain(|path| suits_loader(path));
    launch::append(command, "LD_PRELOAD", &providers);
    if stand_ins::lacks_unused_library(&dirs) {
        launch::append(command, "LD_LIBRARY_PATH", &[libraries::last_directory(tree)?]);
    }
    Ok(())
}

/// What `ofv run` makes the loader do.
pub struct Environment {
    preloads: Vec<PathBuf>,
    search_path: Vec<PathBuf>,
    old_libc: PathBuf,
}

impl Environment {
    pub fn prepare(tree: &Tree, rdma_core: &RdmaCore) -> Result<Self> {
        let unversioned = Unversioned::missing(rdma_core);
        let Places { facades, small } = Places::find(tree, rdma_core, &unversioned)?;

        // The loader matches a name with the sonames that it has loaded before it searches, so
        // neither an RPATH nor a start script's LD_LIBRARY_PATH leads past a preloaded library.
        let mut preloads = vec![tree.shim()];
        preloads.extend([LIBIBVERBS, "libibverbs.so"].map(|name| facades.join(name)));
        preloads.push(small.join(OLD_RDMACM));
        let loadable = unversioned.iter().filter(|missing| missing.loads_anywhere());
        preloads.extend(loadable.map(|missing| facades.join(missing.name)));
        let mut search_path = vec![facades];
        if rdma_core.is_bundled() {
            // An image's own copies of these belong to its own libibverbs.
            preloads.extend(rdma_core.providers.iter().cloned());
            preloads.push(rdma_core.dir().join(LIBRDMACM));
            search_path.push(rdma_core.dir().into());
        }
        // The façades need the tree's libraries in turn, so those may be left out.
        preloads.retain(|path| suits_loader(path));
        Ok(Self { preloads, search_path, old_libc: small.join(OLD_LIBC) })
    }

    pub fn apply(&self, command: &mut Command) -> Result<()> {
        // An outer `ofv run` may have chosen another rdma-core. An old libibverbs would be searched
        // before the real one, which only a façade needs.
        launch::remove(command, "LD_LIBRARY_PATH", is_ours);
        launch::remove(command, "LD_PRELOAD", |path| {
            if is_ours(path) { !path.ends_with(OLD_LIBC) } else { is_old_libibverbs(path) }
        });
        // A user's preload passes its calls on to the next library, and so sees them all from there.
        let mut preloads = launch::entries(command, "LD_PRELOAD");
        preloads.retain(|path| !is_rdma_library(path) && !self.preloads.contains(path));
        preloads.extend(self.preloads.iter().cloned());
        launch::preload(command, &preloads)?;
        // This alone serves a program that a launcher has started without the preloads.
        prepend(command, "LD_LIBRARY_PATH", &self.search_path)
    }

    /// Undoes an `ofv run` that this process runs under.
    pub fn leave(command: &mut Command) {
        launch::remove(command, "LD_LIBRARY_PATH", is_ours);
        launch::remove(command, "LD_PRELOAD", |path| {
            is_ours(path) || path.ends_with("libofverbs.so.1")
        });
    }
}

pub fn is_old_libibverbs(preload: &Path) -> bool {
    host::loadable(preload)
        .is_some_and(|library| Libibverbs::kind_of(&library) == Some(Libibverbs::Old))
}

/// Whether a preload would take the place of one of ours if it came first.
fn is_rdma_library(preload: &Path) -> bool {
    let soname = host::loadable(preload).and_then(|library| library.soname);
    let name = soname.unwrap_or(name_of(preload));
    let stem = name.split(".so").next().unwrap_or_default();
    ["libofverbs", "libibverbs", "librdmacm"].contains(&stem) || is_provider_stem(stem)
}
