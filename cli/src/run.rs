//! `ofv run`.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;

use crate::cache::{self, Entry};
use crate::elf::Library;
use crate::facade;
use crate::host::{self, LIBIBVERBS, Libibverbs};
use crate::launch::{self, Program, prepend, suits_loader};
use crate::tree::Tree;

const CACHE_LABEL: &str = "ofv-run-";

/// The libraries that `build.rs` makes from `preloads/`.
const OLD_LIBC: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libofvoldlibc.so"));
const OLD_RDMACM_VERSIONS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libofvrdmacm.so"));

/// MVAPICH2 opens these without their version, by names that only the -dev packages have.
const OPENED_UNVERSIONED: [(&str, &str); 3] = [
    ("librdmacm.so", "librdmacm.so.1"),
    ("libibumad.so", "libibumad.so.3"),
    ("libibmad.so", "libibmad.so.5"),
];

#[derive(clap::Args)]
pub struct Options {
    /// Also serve MLNX_OFED's experimental verbs, by setting OFV_EXP=1
    ///
    /// This is for programs built on MLNX_OFED 3.1 to 4.9. One that was built on MLNX_OFED 2
    /// would crash.
    #[arg(long)]
    exp: bool,

    /// Also forgive what glibc 2.17 forgave and a known old program relies on
    ///
    /// That is one thing: strtok(NULL, ...) with no string to scan gives NULL, and does not crash.
    /// Intel MPI 2018 needs it.
    #[arg(long)]
    old_libc: bool,
}

pub fn run(options: &Options, program: &Program) -> Result<ExitCode> {
    let mut command = program.command();
    Environment::prepare(&Tree::find()?, &host::rdma_core()?)?.apply(&mut command)?;
    if options.old_libc {
        let name = "libofvoldlibc.so";
        let entry = Entry { name: name.into(), contents: OLD_LIBC.into(), is_program: false };
        launch::preload(&mut command, &[cache::publish(CACHE_LABEL, &[entry])?.join(name)])?;
    }
    command.envs(options.exp.then_some(("OFV_EXP", "1")));
    Ok(launch::exec(command))
}

/// What `ofv run` makes the loader do.
pub struct Environment {
    preloads: Vec<PathBuf>,
    generated: PathBuf,
}

impl Environment {
    pub fn prepare(tree: &Tree, real: &Library) -> Result<Self> {
        let entry = |name: &str, needed: &[&Path], model: &Library| -> Result<Entry> {
            let contents = facade::make(name, needed, model)?;
            Ok(Entry { name: name.into(), contents, is_program: false })
        };
        let shim = tree.shim();
        let verbs = [&*shim, &real.path];
        let mut entries =
            vec![entry(LIBIBVERBS, &verbs, real)?, entry("libibverbs.so", &verbs, real)?];
        let contents = OLD_RDMACM_VERSIONS.to_vec();
        entries.push(Entry { name: "libofvrdmacm.so".into(), contents, is_program: false });
        let mut preloaded: Vec<_> = entries.iter().map(|entry| entry.name.clone()).collect();
        for (unversioned, soname) in OPENED_UNVERSIONED {
            if let Some(library) = host::libraries(soname).next()
                && !library.path.with_file_name(unversioned).exists()
            {
                // With the soname, a program's own copy is not loaded beside the system's. Any
                // other copy has to be found after a start script has replaced LD_LIBRARY_PATH.
                let is_systems = host::system_libraries(soname).any(|its| its.path == library.path);
                let needed = if is_systems { soname.as_ref() } else { &*library.path };
                entries.push(entry(unversioned, &[needed], &library)?);
                preloaded.extend(loads_anywhere(&library).then(|| unversioned.into()));
            }
        }
        let generated = cache::publish(CACHE_LABEL, &entries)?;

        // The loader matches a name with the sonames that it has loaded before it searches, so
        // neither an RPATH nor a start script's LD_LIBRARY_PATH leads past a preloaded façade.
        // That needs the shim in turn, so a path that LD_PRELOAD cannot hold may be left out.
        let mut preloads = Vec::from_iter(suits_loader(&shim).then_some(shim));
        preloads.extend(preloaded.iter().map(|name| generated.join(name)));
        Ok(Self { preloads, generated })
    }

    pub fn apply(&self, command: &mut Command) -> Result<()> {
        // One of these would be searched before the real library, which only a façade needs.
        launch::remove(command, "LD_PRELOAD", is_old_libibverbs);
        launch::preload(command, &self.preloads)?;
        // This alone serves a program that a launcher has started without the preloads.
        prepend(command, "LD_LIBRARY_PATH", &[&self.generated])
    }

    /// Undoes an `ofv run` that this process runs under.
    pub fn leave(command: &mut Command) {
        let is_generated = |path: &Path| {
            path.iter().any(|name| name.as_bytes().starts_with(CACHE_LABEL.as_bytes()))
        };
        launch::remove(command, "LD_LIBRARY_PATH", is_generated);
        launch::remove(command, "LD_PRELOAD", |path| {
            is_generated(path) || path.ends_with("libofverbs.so.1")
        });
    }
}

/// A preload that cannot be loaded would keep every program from starting. That happens if it lacks
/// a library, or needs one of which programs bring an older copy, as libibmad needs libibumad.
fn loads_anywhere(library: &Library) -> bool {
    let may_be_bundled =
        |name: &String| OPENED_UNVERSIONED.iter().any(|(_, soname)| name == soname);
    if library.needed.iter().any(may_be_bundled) {
        return false;
    }
    library.needed.iter().all(|name| {
        let mut found =
            host::libraries_in(library.search_path(), name).chain(host::system_libraries(name));
        name == LIBIBVERBS || found.next().is_some()
    })
}

pub fn is_old_libibverbs(preload: &Path) -> bool {
    host::loadable(preload)
        .is_some_and(|library| Libibverbs::kind_of(&library) == Some(Libibverbs::Old))
}
