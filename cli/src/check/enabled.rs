//! What `ofv enable` has done for a file.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Serialize;

use super::loader::{File, Loaded};
use crate::elf::Library;
use crate::enable::record::{Enabled, MARK, Record};
use crate::host::{self, LIBIBVERBS, Libibverbs};

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize)]
pub struct EnabledTree {
    directory: String,
    ofverbs: Option<String>,
    pub problem: Option<String>,
}

impl EnabledTree {
    pub fn around(path: &Path) -> Option<Self> {
        let Enabled { root, ofverbs, fault } = Enabled::around(path)?;
        let text = |path: PathBuf| path.display().to_string();
        Some(Self { directory: text(root), ofverbs: ofverbs.map(text), problem: fault })
    }

    pub fn line(&self) -> String {
        match (&self.problem, &self.ofverbs) {
            (None, Some(ofverbs)) => format!("{} is enabled, and uses {ofverbs}", self.directory),
            _ => format!("{} was enabled, but does not work as it is", self.directory),
        }
    }
}

/// The libibverbs that these files link or open, if `ofv enable` has added it. `present` are in the
/// process before them, and `more_dirs` are at the end of LD_LIBRARY_PATH.
pub fn facade(loaded: &Loaded, present: &[Rc<File>], more_dirs: &[PathBuf]) -> Option<PathBuf> {
    let added = |library: &Library| library.defines_version(MARK).then(|| library.path.clone());
    let mut files = present.iter().chain(&loaded.files);
    if let Some(linked) = files.find(|file| file.libibverbs().is_some()) {
        return added(&linked.library);
    }
    let program = &present.first().unwrap_or(&loaded.files[0]).library;
    let opened = |file: &Rc<File>| {
        let own = file.library.search_path();
        let variable = [&host::directories("LD_LIBRARY_PATH"), more_dirs].concat();
        let dirs = match file.library.runpath {
            Some(_) => [variable, own].concat(),
            None => [own, program.passed_on(), variable].concat(),
        };
        // Any other façade is from an `ofv run` that this check runs under.
        let counts = |its: &Library| {
            its.defines_version(MARK) || Libibverbs::kind_of(its) != Some(Libibverbs::Facade)
        };
        added(&host::libraries_in(dirs, LIBIBVERBS).find(counts)?)
    };
    let openers = loaded.files.iter().filter(|file| file.uses.verbs);
    openers.map(opened).collect::<Option<Vec<_>>>()?.pop()
}

/// Of the directories to which `ofv enable` has added `library`, the nearest to `file`.
pub fn directory_for(file: &Path, library: &str) -> Option<PathBuf> {
    let Enabled { root, fault: None, .. } = Enabled::around(file)? else { return None };
    let added = Record::read(&root).ok()??.added.into_iter().map(|name| root.join(name.0));
    let dirs = added.filter(|path| path.ends_with(library));
    dirs.filter_map(|path| path.parent().map(Path::to_owned)).min_by_key(|dir| {
        let shared = dir.iter().zip(file).take_while(|(its, files)| its == files).count();
        (Reverse(shared), dir.iter().count())
    })
}
