//! The rdma-core that a program brings with it, as those of conda and Spack do.
//!
//! `ofv run` preloads a libibverbs, and the loader then searches for no other. So this follows the
//! program's RPATH and RUNPATH beforehand, in the loader's order.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::libraries::is_ours;
use crate::elf::Library;
use crate::host::{self, LIBIBVERBS};
use crate::launch::is_executable;
use crate::rdma_core::RdmaCore;

/// The program that a command comes to: past `env`, and for a script its interpreter.
pub fn program_of(name: &Path, arguments: &[OsString]) -> Option<Library> {
    // A script can name itself.
    const MOST_STEPS: usize = 8;
    let mut words = VecDeque::from(arguments.to_vec());
    words.push_front(name.into());
    let mut dirs = host::directories("PATH");
    for _ in 0..MOST_STEPS {
        let name = PathBuf::from(words.pop_front()?);
        let path = if name.as_os_str().as_bytes().contains(&b'/') {
            name
        } else {
            dirs.iter().map(|dir| dir.join(&name)).find(|path| is_executable(path))?
        };
        if let Some(interpreter) = interpreter_of(&path) {
            words = interpreter;
        } else if path.ends_with("env") {
            while let Some(word) = words.front().map(|word| word.to_string_lossy()) {
                match word.split_once('=') {
                    Some(("PATH", list)) => dirs = std::env::split_paths(list).collect(),
                    Some(_) if !word.starts_with('-') => {}
                    None if word == "-S" || word == "--" => {}
                    _ => break,
                }
                words.pop_front();
            }
        } else {
            // `$ORIGIN` is the directory of the program itself, and not that of a link to it.
            return host::loadable(&path.canonicalize().ok()?);
        }
    }
    None
}

/// The words of a script's first line.
fn interpreter_of(path: &Path) -> Option<VecDeque<OsString>> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path))?.ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    Some(words.map(|word| OsString::from_vec(word.into())).collect())
}

/// The usable rdma-core to which the run paths of `program` and of its libraries lead.
///
/// The first file that links libibverbs decides. If none does, one may open it later, and the first
/// that would find a copy decides. `more_dirs` go at the end of LD_LIBRARY_PATH.
pub fn own_rdma_core(program: &Library, more_dirs: &[PathBuf]) -> Option<RdmaCore> {
    let mut callers = host::directories("LD_LIBRARY_PATH");
    callers.retain(|dir| !is_ours(dir));
    callers.extend_from_slice(more_dirs);
    let mut earlier = Vec::new();
    for search in searches(program, &callers) {
        if search.needed.iter().any(|name| name == LIBIBVERBS) {
            return search.rdma_core(&callers);
        }
        earlier.push(search);
    }
    earlier.iter().find_map(|search| search.rdma_core(&callers))
}

/// Each directory in which the loader may look for a library of `program`, other than the system's.
/// `callers` is LD_LIBRARY_PATH.
pub fn directories(program: Option<&Library>, callers: &[PathBuf]) -> Vec<PathBuf> {
    let searches = program.into_iter().flat_map(|program| searches(program, callers));
    let own = searches.flat_map(|search| [search.before, search.after].concat());
    let mut seen = HashSet::new();
    callers.iter().cloned().chain(own).filter(|dir| seen.insert(dir.clone())).collect()
}

/// The program and its libraries, in the order in which they are loaded.
fn searches(program: &Library, callers: &[PathBuf]) -> impl Iterator<Item = Search> {
    let (mut seen, mut waiting) = (HashSet::new(), VecDeque::from([Search::of(program, &[])]));
    std::iter::from_fn(move || {
        let search = waiting.pop_front()?;
        let dirs = [&search.before[..], callers, &search.after].concat();
        for name in search.needed.iter().filter(|name| seen.insert(name.to_string())) {
            // The system's own libraries lead to the system's rdma-core, and are not read.
            let found = if name.contains('/') {
                host::loadable(name.as_ref())
            } else {
                host::libraries_in(dirs.clone(), name).next()
            };
            // The shim links libibverbs too, and takes whichever the program has.
            let found = found.filter(|library| !library.path.ends_with("libofverbs.so.1"));
            waiting.extend(found.map(|library| Search::of(&library, &search.passed_on)));
        }
        Some(search)
    })
}

/// What one file needs, and where the loader looks for that before and after LD_LIBRARY_PATH.
struct Search {
    needed: Vec<String>,
    before: Vec<PathBuf>,
    after: Vec<PathBuf>,
    /// What it and the files above it pass on to its libraries.
    passed_on: Vec<PathBuf>,
}

impl Search {
    fn of(library: &Library, inherited: &[PathBuf]) -> Self {
        let passed_on = [&library.passed_on(), inherited].concat();
        let (before, after) = match library.runpath {
            Some(_) => (Vec::new(), library.search_path()),
            None => (passed_on.clone(), Vec::new()),
        };
        Self { needed: library.needed.clone(), before, after, passed_on }
    }

    fn rdma_core(&self, callers: &[PathBuf]) -> Option<RdmaCore> {
        let all = [&self.before, callers, &self.after].concat();
        let first_in = |dirs: &[PathBuf]| {
            let dirs = dirs.iter().filter_map(|dir| dir.canonicalize().ok()).collect();
            host::libraries_in(dirs, LIBIBVERBS).find_map(|library| RdmaCore::own(library, &all))
        };
        first_in(&self.before)
            .or_else(|| first_in(&self.after).filter(|_| first_in(callers).is_none()))
    }
}
