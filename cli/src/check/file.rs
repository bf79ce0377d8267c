//! Whether a path names something that can be judged at all.

use std::io::Read;
use std::path::{Path, PathBuf};

use object::elf;

use super::problem::Problem;
use crate::elf::Library;
use crate::host;

/// The end of a line about a file in which no verbs were found.
pub const UNSEEN: &str = "ofv cannot see what it opens with dlopen or what it starts, such as ranks on other hosts, which `ofv run` does not reach; use `ofv check DIR` and `ofv enable DIR` on the installation that has its MPI";

pub enum Unfit {
    Unreadable(std::io::Error),
    Irregular,
    Script,
    NotElf,
    Narrow,
    Foreign,
    Static,
    Damaged(anyhow::Error),
}

impl Unfit {
    /// `Some` if the fault is not the file's: `ofv` has run out of memory or of descriptors.
    pub fn own_failure(&self, path: &Path) -> Option<anyhow::Error> {
        let error = match self {
            Self::Unreadable(error) => error,
            Self::Damaged(error) => error.downcast_ref()?,
            _ => return None,
        };
        matches!(error.raw_os_error()?, libc::ENOMEM | libc::EMFILE | libc::ENFILE)
            .then(|| anyhow::anyhow!("cannot read {}: {error}", path.display()))
    }

    pub fn problem(&self, path: &Path) -> Problem {
        self.own_failure(path).map(Problem::Failure).unwrap_or_else(|| match self {
            Self::Unreadable(_) | Self::Irregular | Self::Script | Self::NotElf => {
                Problem::Usage(self.line(path))
            }
            _ => Problem::NotWorking(self.line(path)),
        })
    }

    pub fn line(&self, path: &Path) -> String {
        let what = match self {
            Self::Unreadable(error) => {
                &format!("cannot be read: {error}; check its path and permissions")
            }
            Self::Irregular => "is not a regular file; name a program, a library or a directory",
            Self::Script => &format!("is a script, so {UNSEEN}"),
            Self::NotElf => {
                "is not an ELF file; name a Linux program or library, or for a script the directory of its installation"
            }
            Self::Narrow => {
                "is 32-bit, and ofverbs is for 64-bit programs; get or build a 64-bit one"
            }
            Self::Foreign => {
                "is for another kind of processor; check it on a host of that kind, or rebuild it"
            }
            Self::Static => {
                "is not dynamically linked, so nothing can be loaded into it; relink it under `ofv build --`"
            }
            Self::Damaged(error) => &format!("is truncated or damaged ({error}); copy it again"),
        };
        format!("{} {what}", path.display())
    }
}

/// Looks for a bare name in the working directory, and then as a shell would.
pub fn find(given: &Path) -> PathBuf {
    if given.to_string_lossy().contains('/') {
        return given.to_owned();
    }
    let dirs = [PathBuf::from(".")].into_iter().chain(host::directories("PATH"));
    dirs.map(|dir| dir.join(given)).find(|place| place.is_file()).unwrap_or(given.to_owned())
}

/// Makes sure that `path` is a program or a library that could be loaded here.
pub fn admit(path: &Path, machine: u16) -> Result<(), Unfit> {
    if !path.metadata().map_err(Unfit::Unreadable)?.is_file() {
        return Err(Unfit::Irregular);
    }
    let mut start = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(20).read_to_end(&mut start))
        .map_err(Unfit::Unreadable)?;
    if start.starts_with(b"#!") {
        return Err(Unfit::Script);
    }
    if !start.starts_with(&elf::ELFMAG) {
        return Err(Unfit::NotElf);
    }
    if start.get(4) == Some(&elf::ELFCLASS32) {
        return Err(Unfit::Narrow);
    }
    if start.get(18..20).is_some_and(|its| its != machine.to_ne_bytes()) {
        return Err(Unfit::Foreign);
    }
    let library = Library::open(path).map_err(Unfit::Damaged)?;
    // A static-pie program has a dynamic section, with no symbols in it.
    let has_symbols =
        |symbols: crate::elf::Symbols| !symbols.exports.is_empty() || !symbols.imports.is_empty();
    let is_dynamic = library.is_dynamic()
        && (!library.needed.is_empty()
            || library.symbols().map(has_symbols).map_err(Unfit::Damaged)?);
    if is_dynamic { Ok(()) } else { Err(Unfit::Static) }
}
