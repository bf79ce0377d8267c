//! `ofv enable` and `ofv disable`.

mod libraries;
mod needs;
mod plan;
pub mod record;
mod steps;
mod survey;

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use nix::unistd::{AccessFlags, access};

use crate::host;
use crate::text::{print, quote, visible};
use crate::tree::Tree;
use libraries::Libraries;
use plan::{Plan, parent};
use record::{Enabled, Name, RECORD, Record};
use steps::{Done, Step};
use survey::{Survey, User};

#[derive(clap::Args)]
pub struct Options {
    /// The top directory of an installed MPI or application
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,

    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn enable(options: &Options) -> Result<ExitCode> {
    let tree = Tree::find()?;
    Ok(status(Target::open(options).and_then(|target| target.enable(&tree))))
}

pub fn disable(options: &Options) -> Result<ExitCode> {
    Ok(status(Target::open(options).and_then(|target| target.disable())))
}

fn status(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("ofv: {}", visible(&format!("{error:#}")));
    ExitCode::FAILURE
}

/// Output that cannot be written must not stop a change halfway.
fn say(line: &str) {
    let _ = print(format!("{}\n", visible(line)).as_bytes());
}

/// A tree that no other run is changing.
struct Target {
    root: PathBuf,
    record: Option<Record>,
    dry_run: bool,
    _lock: File,
}

impl Target {
    fn open(Options { dir, dry_run }: &Options) -> Result<Self> {
        let cannot_open = || format!("cannot open {}", dir.display());
        let root = dir.canonicalize().with_context(cannot_open)?;
        let shown = root.display();
        ensure!(root.is_dir(), "{shown} is not a directory; name the top of an installation");
        ensure!(
            !is_systems(&root),
            "{shown} is a system directory; name the top of one installation, or use `ofv run`"
        );
        if let Some(outer) = root.parent().and_then(Enabled::around) {
            bail!("{shown} lies in the enabled tree {}; name that one", outer.root.display());
        }
        let lock = File::open(&root).with_context(cannot_open)?;
        // Some cluster file systems have no locks. Go on without one there.
        let _ = lock.lock();
        Ok(Self { record: Record::read(&root)?, root, dry_run: *dry_run, _lock: lock })
    }

    fn enable(&self, tree: &Tree) -> Result<()> {
        let root = &self.root;
        let check = needs::Check::start(root)?;
        let survey = Survey::of(root, &[tree.shim(), tree.private("")])?;
        let libraries = Libraries::new(tree, root, survey.users.iter().any(User::is_setuid))?;
        let plan = Plan::new(root, &survey, &libraries)?;
        let mut done = self.done(&survey);
        let steps = steps::between(&done, &plan);
        let is_new = self.record.is_none() && done.added.is_empty() && done.moved_aside.is_empty();

        // The record names each change before it is made, and until it is undone.
        let dirs = BTreeSet::from_iter(plan.added.keys().map(|path| parent(path).to_owned()));
        done.directories.extend(dirs.iter().filter(|dir| !dir.exists()).cloned());
        done.moved_aside.extend(plan.moved_aside.iter().cloned());
        done.added.extend(plan.added.keys().cloned());
        let wanted = Done {
            directories: &done.directories & &dirs,
            moved_aside: plan.moved_aside.clone(),
            added: plan.added.keys().cloned().collect(),
        };
        let (during, after) = (self.record_of(tree, &done), self.record_of(tree, &wanted));
        let is_unchanged = steps.is_empty() && self.record.as_ref() == Some(&after);
        if !is_unchanged {
            self.ensure_writable(&steps)?;
        }
        let needs = check.lines(tree, root);

        let change = || {
            self.save(&during, self.record.as_ref())?;
            self.take(&steps, &wanted.directories)?;
            self.save(&after, Some(&during))
        };
        if let Err(error) = change() {
            let as_shipped = Plan::default();
            let undo = steps::between(&done, &as_shipped);
            if is_new && self.take(&undo, &BTreeSet::new()).and_then(|()| self.forget()).is_ok() {
                bail!("{error:#}; the tree is as it was");
            }
            bail!("{error:#}; run `ofv enable` or `ofv disable` again when that is cured");
        }
        let more = libraries.note().into_iter().chain(needs::privacy(tree, root));
        plan.notes.iter().cloned().chain(more).chain(needs).for_each(|line| say(&line));
        let state = match (is_unchanged, self.dry_run) {
            (true, _) => "is enabled already",
            (_, true) => "would be enabled",
            _ => "is enabled",
        };
        say(&format!(
            "{} {state}; `ofv check {}` says whether it will run",
            root.display(),
            quote(root)
        ));
        Ok(())
    }

    fn disable(&self) -> Result<()> {
        let (done, plan) = (self.done(&Survey::leftovers(&self.root)?), Plan::default());
        let steps = steps::between(&done, &plan);
        let was_enabled = self.record.is_some() || !steps.is_empty();
        if was_enabled {
            self.ensure_writable(&steps)?;
        }
        self.take(&steps, &BTreeSet::new())?;
        self.forget()?;
        let state = match (was_enabled, self.dry_run) {
            (false, _) => "is not enabled",
            (_, true) => "would be disabled",
            _ => "is disabled",
        };
        say(&format!("{} {state}", self.root.display()));
        Ok(())
    }

    /// What the record names, and what the survey has found, since a vendor may rename directories.
    fn done(&self, survey: &Survey) -> Done {
        let paths = |names: &BTreeSet<Name>| {
            let paths = names.iter().map(|name| self.root.join(&name.0));
            // A directory may have become a link, which could lead anywhere.
            let is_direct = |path: &PathBuf| !parent(path).ancestors().any(Path::is_symlink);
            BTreeSet::from_iter(paths.filter(is_direct))
        };
        let record = self.record.clone().unwrap_or_default();
        let mut directories = paths(&record.directories);
        directories.retain(|dir| !dir.is_symlink() && !dir.is_file());
        Done {
            directories,
            moved_aside: &paths(&record.moved_aside) | &survey.moved_aside,
            added: &paths(&record.added) | &survey.added,
        }
    }

    fn record_of(&self, tree: &Tree, done: &Done) -> Record {
        let names = |paths: &BTreeSet<PathBuf>| {
            let relative = paths.iter().flat_map(|path| path.strip_prefix(&self.root));
            relative.map(|path| Name(path.into())).collect()
        };
        let mut record = Record::new(tree.shim());
        record.directories = names(&done.directories);
        record.moved_aside = names(&done.moved_aside);
        record.added = names(&done.added);
        record
    }

    fn ensure_writable(&self, steps: &[Step]) -> Result<()> {
        let dirs = steps.iter().map(|step| parent(step.path())).chain([&*self.root]);
        for dir in dirs.filter(|dir| dir.exists()) {
            if let Err(error) = access(dir, AccessFlags::W_OK) {
                let (dir, why) = (dir.display(), error.desc());
                bail!("cannot write to {dir}: {why}; run this as its owner, where it is writable");
            }
        }
        Ok(())
    }

    /// Takes the steps, and lets everyone into the directories that are `ours`.
    fn take(&self, steps: &[Step], ours: &BTreeSet<PathBuf>) -> Result<()> {
        for step in steps {
            if self.dry_run {
                say(&format!("would {step}"));
            } else {
                step.take().with_context(|| format!("cannot {step}"))?;
                say(&step.to_string());
            }
        }
        let is_closed = |dir: &&PathBuf| dir.metadata().is_ok_and(|its| its.mode() & 0o5 != 0o5);
        for dir in ours.iter().filter(is_closed).filter(|_| !self.dry_run) {
            fs::set_permissions(dir, Permissions::from_mode(0o755))
                .with_context(|| format!("cannot change the mode of {}", dir.display()))?;
        }
        Ok(())
    }

    fn save(&self, record: &Record, stored: Option<&Record>) -> Result<()> {
        if self.dry_run || stored == Some(record) {
            return Ok(());
        }
        let (path, text) = (self.root.join(RECORD), serde_json::to_string_pretty(record)? + "\n");
        steps::write(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn forget(&self) -> Result<()> {
        let path = self.root.join(RECORD);
        if !self.dry_run {
            steps::discard_unfinished(&self.root);
            if path.exists() {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(())
    }
}

/// Whether `root` holds the system's own files or lies among them. /usr/local/NAME and OFED's
/// /usr/mpi do neither.
fn is_systems(root: &Path) -> bool {
    let others = ["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/etc", "/dev", "/proc", "/sys"];
    let dirs = host::standard_directories().into_iter().chain(others.map(Into::into));
    let shared = ["/usr/local", "/usr/local/lib", "/usr/local/lib64", "/usr/local/bin"];
    let is_among = |dir: &Path| root.starts_with(dir) && !root.starts_with("/dev/shm");
    shared.iter().any(|dir| root == Path::new(dir))
        || dirs
            .flat_map(|dir| dir.canonicalize())
            .any(|dir| dir.starts_with(root) || is_among(&dir))
}
