//! One walk through a tree, to find what uses the RDMA libraries and which of them it has itself.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use memchr::memmem;
use walkdir::{DirEntry, WalkDir};

use super::record::{ASIDE, RECORD, is_added, is_hidden};
use crate::elf::Library;
use crate::host::{self, LIBIBVERBS, LIBRDMACM};
use crate::rdma_core::is_provider_stem;
use crate::run::{OPENED_UNVERSIONED, UNUSED_LIBRARY};
use crate::text::name_of;

/// A program or a library that loads one of the libraries which `ofv enable` can add.
pub struct User {
    pub library: Library,
    /// The names under which it links or opens them.
    pub names: BTreeSet<&'static str>,
}

impl User {
    /// Whether it is setuid or setgid.
    pub fn is_setuid(&self) -> bool {
        let mode = self.library.path.metadata().map_or(0, |file| file.mode());
        mode & (libc::S_ISUID | libc::S_ISGID) != 0
    }
}

#[derive(Default)]
pub struct Survey {
    pub users: Vec<User>,
    /// The tree's own copies of libibverbs, providers and the other RDMA libraries, and links to them.
    pub own: BTreeSet<PathBuf>,
    /// What earlier runs have added, and the former paths of what they have moved aside.
    pub added: BTreeSet<PathBuf>,
    pub moved_aside: BTreeSet<PathBuf>,
    /// The directories on an RPATH. Unlike a RUNPATH, that also serves the libraries below a file.
    pub inherited: BTreeSet<PathBuf>,
    /// The name of each library that some file links.
    pub linked: HashSet<String>,
    /// Whether some file does call into [`UNUSED_LIBRARY`].
    pub calls_unused_library: bool,
    /// A line for each file that no added library can reach.
    pub unreached: Vec<String>,
}

pub fn is_libibverbs(path: &Path) -> bool {
    name_of(path).starts_with("libibverbs.so")
}

pub fn is_provider(path: &Path) -> bool {
    let name = name_of(path);
    name.split_once(".so")
        .is_some_and(|(stem, _)| stem.contains("-rdmav") || is_provider_stem(stem))
}

/// The directories of a file's RUNPATH or RPATH. Relative ones depend on who starts it, and are left out.
pub fn run_path(library: &Library) -> Vec<PathBuf> {
    library.search_path().into_iter().filter(|dir| dir.is_absolute()).collect()
}

impl Survey {
    /// Finds only what earlier runs have left, and reads no other file.
    pub fn leftovers(root: &Path) -> Result<Self> {
        Self::walk(root, |_, _| {})
    }

    /// `ofverbs` are the files of ofverbs itself, which may be installed in the tree.
    pub fn of(root: &Path, ofverbs: &[PathBuf]) -> Result<Self> {
        Self::walk(root, |survey, entry| {
            if !ofverbs.iter().any(|ours| entry.path().starts_with(ours)) {
                survey.read(root, entry);
            }
        })
    }

    fn walk(root: &Path, mut visit: impl FnMut(&mut Self, &DirEntry)) -> Result<Self> {
        let mut survey = Self::default();
        for entry in WalkDir::new(root).min_depth(1).sort_by_file_name() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    survey.unreached.push(error.to_string());
                    continue;
                }
            };
            let (path, name) = (entry.path(), entry.file_name().as_bytes());
            if name == RECORD.as_bytes() && entry.depth() > 1 {
                let inner = path.parent().unwrap_or(path).display();
                bail!("{inner} is enabled by itself; name that directory, or disable it first");
            } else if let Some(name) = name.strip_prefix(ASIDE.as_bytes()) {
                survey.moved_aside.insert(path.with_file_name(OsStr::from_bytes(name)));
            } else if is_rdma_library(path) && is_added(path) {
                survey.added.insert(path.to_owned());
            } else if !is_hidden(path) && !entry.file_type().is_dir() {
                visit(&mut survey, &entry);
            }
        }
        Ok(survey)
    }

    fn read(&mut self, root: &Path, entry: &DirEntry) {
        let path = entry.path();
        if is_rdma_library(path) {
            self.own.insert(path.to_owned());
            if is_libibverbs(path) || is_provider(path) {
                return;
            }
        }
        // A library's `$ORIGIN` is the directory of the link by which it was found.
        let is_elsewhere = |real: PathBuf| real.starts_with(root) && real.parent() != path.parent();
        let counts = !entry.path_is_symlink()
            || (name_of(path).contains(".so") && path.canonicalize().is_ok_and(is_elsewhere));
        let outcome = match counts.then(|| Library::open(path)) {
            Some(Ok(library)) => self.read_library(root, library),
            // Most files are not ELF files at all.
            Some(Err(error)) if error.is::<std::io::Error>() => Err(error),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.unreached.push(format!("{} cannot be read: {error}", path.display()));
        }
    }

    fn read_library(&mut self, root: &Path, library: Library) -> Result<()> {
        let shown = library.path.display();
        if library.machine != host::myself()?.machine {
            return Ok(());
        }
        if library.needed.is_empty() && library.soname.is_none() {
            let mut has_verbs = false;
            library
                .scan(|bytes| has_verbs |= memmem::find(bytes, b"infiniband_verbs").is_some())?;
            if has_verbs {
                self.unreached.push(format!("{shown} is linked statically; rebuild it"));
            }
        }
        if !library.is_dynamic() {
            return Ok(());
        }

        let links = |name: &&str| library.needed.iter().any(|its| its == name);
        let mut names =
            BTreeSet::from_iter([LIBIBVERBS, LIBRDMACM, UNUSED_LIBRARY].into_iter().filter(links));
        let is_other_copy = |name: &&String| name.contains("libibverbs") && *name != LIBIBVERBS;
        let mut paths = BTreeSet::from_iter(library.needed.iter().filter(is_other_copy).cloned());
        let symbols = library.symbols()?;
        let imports = || symbols.imports.iter().map(|import| import.symbol.name.as_str());
        self.calls_unused_library |= names.contains(UNUSED_LIBRARY)
            && imports().any(|name| name.starts_with("cl_") || name.starts_with("complib_"));
        // It may leave the linking to another file, or the opening to a helper such as libltdl.
        names.extend(imports().any(|name| name.starts_with("ibv_")).then_some(LIBIBVERBS));
        if imports().any(|name| name.contains("dlopen") || name == "dlsym" || name == "dlvsym") {
            library.scan(|bytes| note_strings(bytes, &mut names, &mut paths))?;
        }
        for path in paths.iter().filter(|path| !Path::new(path).starts_with(root)) {
            self.unreached.push(format!("{shown}, if it loads libibverbs as {path}"));
        }

        self.linked.extend(library.needed.iter().cloned());
        if library.runpath.is_none() {
            self.inherited.extend(run_path(&library).iter().flat_map(|dir| dir.canonicalize()));
        }
        if !names.is_empty() {
            self.users.push(User { library, names });
        }
        Ok(())
    }
}

fn is_rdma_library(path: &Path) -> bool {
    let name = name_of(path);
    is_libibverbs(path)
        || is_provider(path)
        || name == UNUSED_LIBRARY
        || OPENED_UNVERSIONED.iter().any(|(unversioned, _)| name.starts_with(unversioned))
}

/// Notes the names of RDMA libraries that `bytes` has as strings, and full paths to libibverbs.
fn note_strings(bytes: &[u8], names: &mut BTreeSet<&'static str>, paths: &mut BTreeSet<String>) {
    let unversioned = OPENED_UNVERSIONED.map(|(name, _)| name);
    for at in memmem::find_iter(bytes, "libib").chain(memmem::find_iter(bytes, "librdmacm")) {
        let text = bytes[at..].split(|&byte| byte == 0).next().unwrap_or_default();
        let known = [LIBIBVERBS, "libibverbs.so", LIBRDMACM].into_iter().chain(unversioned);
        let Some(name) = known.into_iter().find(|name| name.as_bytes() == text) else { continue };
        names.insert(name);
        let dir = bytes[..at].rsplit(|byte| !byte.is_ascii_graphic()).next().unwrap_or_default();
        if name.starts_with("libibverbs") && dir.len() > 1 && dir.starts_with(b"/") {
            paths.insert(format!("{}{name}", String::from_utf8_lossy(dir)));
        }
    }
}
