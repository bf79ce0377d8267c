//! Where this host keeps its libraries, and what kind of libibverbs one is.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use ofverbs_abi::loaded;

use crate::elf::Library;

pub const LIBIBVERBS: &str = "libibverbs.so.1";
pub const LIBRDMACM: &str = "librdmacm.so.1";

/// This program, as a sample of what runs here.
pub fn myself() -> Result<&'static Library> {
    static MYSELF: LazyLock<Option<Library>> =
        LazyLock::new(|| Library::open(&std::env::current_exe().ok()?).ok());
    MYSELF.as_ref().context("cannot read my own file; is /proc mounted?")
}

/// The loader, in the mode in which it lists a file's libraries and runs nothing.
pub fn tracer() -> Result<Command> {
    let mut command = Command::new(myself()?.interpreter.as_ref().context("ofv names no loader")?);
    command.env("LD_TRACE_LOADED_OBJECTS", "1");
    // These would make it run code, or change what it prints.
    for variable in ["LD_AUDIT", "LD_WARN", "LD_DEBUG", "LD_VERBOSE", "LD_TRACE_PRELINKING"] {
        command.env_remove(variable);
    }
    Ok(command)
}

/// `None` for a file that the loader would not take on this host.
pub fn loadable(path: &Path) -> Option<Library> {
    let machine = myself().ok()?.machine;
    Library::open(path).ok().filter(|library| library.machine == machine && library.is_dynamic())
}

/// The file or directory that keeps other users from reading `path`, although they can read `dir`.
pub fn closed_to_readers_of(dir: &Path, path: &Path) -> Option<PathBuf> {
    let is_closed = |path: &&Path| {
        let others = if path.is_dir() { libc::S_IXOTH } else { libc::S_IROTH };
        path.metadata().is_ok_and(|its| its.mode() & others == 0)
    };
    let first_closed =
        |path: &Path| path.canonicalize().ok()?.ancestors().find(is_closed).map(Path::to_owned);
    first_closed(path).filter(|_| first_closed(dir).is_none())
}

/// The directories that a variable lists.
pub fn directories(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).filter(|list| !list.is_empty());
    list.iter().flat_map(std::env::split_paths).collect()
}

/// The directory of the C library, and the others that every loader and linker searches.
pub fn standard_directories() -> Vec<PathBuf> {
    let libc = loaded::file_of(libc::gnu_get_libc_version as *const _);
    let beside_libc = libc.and_then(|path| Path::new(OsStr::from_bytes(path.to_bytes())).parent());
    let usual = ["/lib64", "/usr/lib64", "/lib", "/usr/lib"].map(Path::new);
    beside_libc.into_iter().chain(usual).map(Into::into).collect()
}

/// The paths in the loader's cache.
fn cached_libraries() -> &'static [PathBuf] {
    static PATHS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let list = |program| Command::new(program).arg("-p").output().ok();
        let output = list("/sbin/ldconfig").or_else(|| list("ldconfig"));
        let text = output.map(|output| output.stdout).unwrap_or_default();
        (String::from_utf8_lossy(&text).lines())
            .filter_map(|line| Some(line.split_once(" => ")?.1.into()))
            .collect()
    });
    &PATHS
}

/// Whether ldconfig has offered the libraries in `dir`, a path without links, to every program.
pub fn is_in_loaders_cache(dir: &Path) -> bool {
    let dirs = HashSet::<_>::from_iter(cached_libraries().iter().filter_map(|path| path.parent()));
    dirs.into_iter().any(|its| its.canonicalize().is_ok_and(|real| real == dir))
}

/// Whether it is an empty library that `ofv` has made. A real one needs at least the C library.
pub fn is_stand_in(library: &Library) -> bool {
    library.needed.is_empty() && library.symbols().is_ok_and(|symbols| symbols.exports.is_empty())
}

/// Each library called `name`, in the order in which the loader would come to them in a program
/// that has no search path of its own.
pub fn libraries(name: &str) -> impl Iterator<Item = Library> {
    libraries_in(directories("LD_LIBRARY_PATH"), name).chain(system_libraries(name))
}

/// Those of them that are found without LD_LIBRARY_PATH.
pub fn system_libraries(name: &str) -> impl Iterator<Item = Library> {
    let cached = std::iter::once_with(cached_libraries).flatten();
    let cached = cached.filter(move |path| path.ends_with(name)).filter_map(|path| loadable(path));
    cached.chain(libraries_in(standard_directories(), name))
}

pub fn libraries_in(dirs: Vec<PathBuf>, name: &str) -> impl Iterator<Item = Library> {
    dirs.into_iter().filter_map(move |dir| loadable(&std::path::absolute(dir.join(name)).ok()?))
}

#[derive(PartialEq)]
pub enum Libibverbs {
    RdmaCore,
    /// OFED's, MLNX_OFED's before 5, or one from before rdma-core. It cannot load today's providers.
    Old,
    /// What `ofv run` or `ofv enable` puts in its place.
    Facade,
}

impl Libibverbs {
    /// `None` for any other library.
    pub fn kind_of(library: &Library) -> Option<Self> {
        if !library.soname.as_ref()?.starts_with("libibverbs.so") {
            None
        } else if library.needed.iter().any(|name| Path::new(name).ends_with("libofverbs.so.1")) {
            Some(Self::Facade)
        } else if library.defines_version("IBVERBS_PRIVATE_") {
            Some(Self::RdmaCore)
        } else {
            Some(Self::Old)
        }
    }
}
