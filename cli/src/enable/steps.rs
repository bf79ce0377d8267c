//! Takes a tree from how it is to how it should be.
//!
//! Each step is one rename, removal or new directory, and the steps are worked out from the files
//! that are there. So the next run can finish or undo one that was stopped anywhere.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::plan::{Plan, is_vendors, parent};
use super::record::{aside, is_added};

/// A file is written under this name, and then renamed.
const UNFINISHED: &str = ".ofv-new";

/// What earlier runs may have done.
#[derive(Default)]
pub struct Done {
    pub directories: BTreeSet<PathBuf>,
    pub moved_aside: BTreeSet<PathBuf>,
    pub added: BTreeSet<PathBuf>,
}

pub enum Step<'a> {
    MakeDirectory(PathBuf),
    MoveAside(PathBuf),
    Add(PathBuf, &'a [u8]),
    Remove(PathBuf),
    PutBack(PathBuf),
    /// The vendor has installed another file in place of one that is aside. Both are kept.
    Supersede(PathBuf, PathBuf),
    RemoveDirectory(PathBuf),
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The steps from `done` to `plan`.
pub fn between<'a>(done: &Done, plan: &'a Plan) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    let dirs = BTreeSet::from_iter(done.added.iter().map(|path| parent(path)));
    let unfinished = dirs.iter().map(|dir| dir.join(UNFINISHED)).filter(|path| exists(path));
    let unwanted = done.added.iter().filter(|path| !plan.added.contains_key(*path));
    steps.extend(
        unfinished.chain(unwanted.filter(|path| is_added(path)).cloned()).map(Step::Remove),
    );

    for path in done.moved_aside.union(&plan.moved_aside) {
        let (is_aside, is_there) = (exists(&aside(path)), is_vendors(path));
        if is_aside && is_there {
            steps.push(supersede(path));
        }
        match plan.moved_aside.contains(path) {
            true if is_there => steps.push(Step::MoveAside(path.clone())),
            false if is_aside && !is_there => steps.push(Step::PutBack(path.clone())),
            _ => {}
        }
    }

    let needed = BTreeSet::from_iter(plan.added.keys().map(|path| parent(path)));
    steps.extend(
        needed.iter().filter(|dir| !exists(dir)).map(|&dir| Step::MakeDirectory(dir.into())),
    );
    for (path, contents) in &plan.added {
        if !is_added(path) || fs::read(path).ok().as_ref() != Some(contents) {
            steps.push(Step::Add(path.clone(), contents));
        }
    }
    let unneeded = done.directories.iter().filter(|dir| exists(dir) && !needed.contains(&***dir));
    steps.extend(unneeded.cloned().map(Step::RemoveDirectory));
    steps
}

fn supersede(path: &Path) -> Step<'static> {
    let earlier = aside(path);
    let contents = |path: &Path| path.is_file().then(|| fs::read(path).ok()).flatten();
    let is_same = match (earlier.read_link().ok(), path.read_link().ok()) {
        (None, None) => contents(path).is_some_and(|its| Some(its) == contents(&earlier)),
        (one, other) => one == other,
    };
    if is_same {
        return Step::Remove(earlier);
    }
    let name = path.file_name().unwrap_or_default().display();
    let mut names =
        (1..).map(|number| path.with_file_name(format!(".ofv-replaced-{number}.{name}")));
    Step::Supersede(earlier, names.find(|path| !exists(path)).unwrap_or_default())
}

/// Writes a file that everyone can read. It appears whole or not at all.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    discard_unfinished(parent(path));
    let new = path.with_file_name(UNFINISHED);
    let outcome = File::create_new(&new).and_then(|mut file| {
        file.write_all(contents)?;
        file.set_permissions(Permissions::from_mode(0o644))?;
        file.sync_all()?;
        fs::rename(&new, path)
    });
    outcome.inspect_err(|_| discard_unfinished(parent(path)))
}

pub fn discard_unfinished(dir: &Path) {
    let _ = fs::remove_file(dir.join(UNFINISHED));
}

impl Step<'_> {
    pub fn path(&self) -> &Path {
        let (Self::MakeDirectory(path)
        | Self::MoveAside(path)
        | Self::Add(path, _)
        | Self::Remove(path)
        | Self::PutBack(path)
        | Self::Supersede(path, _)
        | Self::RemoveDirectory(path)) = self;
        path
    }

    pub fn take(&self) -> io::Result<()> {
        match self {
            Self::MakeDirectory(dir) => fs::create_dir(dir),
            Self::MoveAside(path) => fs::rename(path, aside(path)),
            Self::Add(path, contents) => write(path, contents),
            Self::Remove(path) => fs::remove_file(path),
            Self::PutBack(path) => fs::rename(aside(path), path),
            Self::Supersede(from, to) => fs::rename(from, to),
            Self::RemoveDirectory(dir) => match fs::remove_dir(dir) {
                // The vendor has since put files of its own there.
                Err(error) if error.kind() == io::ErrorKind::DirectoryNotEmpty => Ok(()),
                outcome => outcome,
            },
        }
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path().display();
        match self {
            Self::MakeDirectory(_) => write!(out, "make the directory {path}"),
            Self::MoveAside(_) => write!(out, "move aside {path}"),
            Self::Add(..) => write!(out, "add {path}"),
            Self::Remove(_) => write!(out, "remove {path}"),
            Self::PutBack(_) => write!(out, "put back {path}"),
            Self::Supersede(_, to) => {
                write!(out, "keep {path}, which a newer file has replaced, as {}", to.display())
            }
            Self::RemoveDirectory(_) => write!(out, "remove the directory {path}, if it is empty"),
        }
    }
}
