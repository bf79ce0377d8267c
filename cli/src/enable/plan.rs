//! Decides which libraries go into which directories of a tree, and what is in their way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::libraries::Libraries;
use super::record::{aside, is_added};
use super::survey::{Survey, User, is_libibverbs, is_provider, run_path};
use crate::elf::Library;
use crate::host::{self, LIBIBVERBS};
use crate::rdma_core::{PRIVATE_VERSION, RdmaCore};
use crate::run::UNUSED_LIBRARY;
use crate::text::name_of;

/// How the tree should be. The default is how the vendor made it.
#[derive(Default)]
pub struct Plan {
    pub added: BTreeMap<PathBuf, Vec<u8>>,
    pub moved_aside: BTreeSet<PathBuf>,
    /// What an admin should know, a line each.
    pub notes: Vec<String>,
}

impl Plan {
    pub fn new(root: &Path, survey: &Survey, libraries: &Libraries) -> Result<Self> {
        ensure!(
            survey.users.iter().any(|user| user.names.iter().any(|name| *name != UNUSED_LIBRARY)),
            "nothing in {} uses verbs that ofv can reach; name the directory that has the MPI{}",
            root.display(),
            survey.unreached.first().map(|line| format!(" ({line})")).unwrap_or_default()
        );
        let mut plan = Self { moved_aside: survey.moved_aside.clone(), ..Self::default() };
        plan.notes.extend(survey.unreached.iter().map(|line| format!("not reached: {line}")));

        // Whatever found the tree's own libibverbs will find the façade in its place.
        let copies = survey.own.iter().chain(&survey.moved_aside);
        let copies = copies.filter(|path| is_libibverbs(path) && !is_foreign(root, path));
        let with_copy = BTreeSet::from_iter(copies.map(|path| parent(path).to_owned()));
        let (kept, old): (BTreeSet<_>, _) =
            with_copy.iter().cloned().partition(|dir| has_usable_rdma_core(root, dir));
        let is_old = |path: &&PathBuf| is_old(root, path, &old) && !is_foreign(root, path);
        plan.moved_aside.extend(survey.own.iter().filter(is_old).cloned());

        let mut wanted: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for dir in &with_copy {
            let all = survey.users.iter().flat_map(|user| &user.names);
            let names = all.filter(|name| name.starts_with("libibverbs"));
            wanted.entry(dir.clone()).or_default().extend(names);
        }
        let mut by_variable: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for user in &survey.users {
            let dirs =
                on_run_path(root, user, &with_copy).map(|dir| vec![dir]).unwrap_or_else(|| {
                    let dirs = library_directories(root, user, survey);
                    let is_served = dirs.iter().any(|dir| survey.inherited.contains(dir));
                    if user.names.contains(LIBIBVERBS) && !is_served {
                        by_variable.entry(dirs[0].clone()).or_default().push(&user.library.path);
                    }
                    dirs
                });
            plan.notes.extend(obstacle(root, user, &dirs[0]));
            dirs.into_iter().for_each(|dir| wanted.entry(dir).or_default().extend(&user.names));
        }
        for (dir, files) in by_variable {
            let more = if files.len() > 1 { &format!(" and {} more", files.len() - 1) } else { "" };
            plan.notes.push(format!(
                "reached only with {} in LD_LIBRARY_PATH, for lack of a run path: {}{more}",
                dir.display(),
                files[0].display()
            ));
        }

        // The tree's other libraries stay in use, wherever they are.
        let own = BTreeSet::from_iter(survey.own.iter().map(|path| name_of(path)));
        for (dir, names) in wanted {
            ensure!(
                !host::is_in_loaders_cache(&dir),
                "every program on this host takes libraries from {}; take it out of ld.so.conf and run ldconfig first",
                dir.display()
            );
            for name in names.into_iter().chain([LIBIBVERBS]) {
                let path = dir.join(name);
                let is_needless = (own.contains(name) && !is_libibverbs(&path))
                    || (name == UNUSED_LIBRARY && survey.calls_unused_library);
                if !is_needless && let Some(contents) = libraries.make(name, kept.contains(&dir))? {
                    plan.moved_aside.extend(is_vendors(&path).then(|| path.clone()));
                    plan.added.insert(path, contents);
                }
            }
        }
        plan.notes
            .extend(kept.iter().map(|dir| format!("{} keeps its own rdma-core", dir.display())));
        Ok(plan)
    }
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Whether something is there that `ofv enable` has not added.
pub fn is_vendors(path: &Path) -> bool {
    path.symlink_metadata().is_ok() && !is_added(path)
}

/// The vendor's file of this name with its links resolved, unless those lead out of the tree.
fn resolve(root: &Path, path: &Path) -> Option<PathBuf> {
    let now = if is_vendors(path) { path.to_owned() } else { aside(path) };
    now.canonicalize().ok().filter(|real| real.starts_with(root))
}

/// A 32-bit library, for example, which is in no 64-bit program's way.
fn is_foreign(root: &Path, path: &Path) -> bool {
    resolve(root, path).is_some_and(|real| host::loadable(&real).is_none())
}

fn has_usable_rdma_core(root: &Path, dir: &Path) -> bool {
    let library = resolve(root, &dir.join(LIBIBVERBS)).and_then(|real| host::loadable(&real));
    library.is_some_and(|library| RdmaCore::own(library, &[dir.to_owned()]).is_some())
}

/// Whether it is one of the libibverbs in `old_dirs`, or a provider that today's cannot load.
fn is_old(root: &Path, path: &Path, old_dirs: &BTreeSet<PathBuf>) -> bool {
    let is_for_rdma_core = |real: PathBuf| {
        let versions = Library::open(&real).and_then(|its| Ok(its.symbols()?.needed_versions));
        versions.is_ok_and(|all| all.iter().any(|its| its.starts_with(PRIVATE_VERSION)))
    };
    let dir = parent(path);
    if is_provider(path) {
        old_dirs.contains(if dir.ends_with("libibverbs") { parent(dir) } else { dir })
            || resolve(root, path).map_or(!path.exists(), |real| !is_for_rdma_core(real))
    } else {
        is_libibverbs(path) && old_dirs.contains(dir)
    }
}

/// The directory of the tree on the user's own run path. The loader would also search one that has
/// yet to be made.
fn on_run_path(root: &Path, user: &User, with_copy: &BTreeSet<PathBuf>) -> Option<PathBuf> {
    let real = |dir: &PathBuf| match dir.symlink_metadata() {
        Ok(_) => dir.canonicalize().ok().filter(|real| real.is_dir()),
        Err(_) => {
            let above = dir.parent()?.canonicalize().ok().filter(|above| above.is_dir())?;
            Some(above.join(dir.file_name()?))
        }
    };
    let dirs = run_path(&user.library);
    let inside = dirs.iter().filter_map(real).filter(|dir| dir.starts_with(root));
    inside.min_by_key(|dir| (!with_copy.contains(dir), !dir.exists()))
}

/// Where the tree keeps the libraries of a file that has no run path into it, the likeliest first.
fn library_directories(root: &Path, user: &User, survey: &Survey) -> Vec<PathBuf> {
    let Library { path, soname, .. } = &user.library;
    let own = parent(path);
    let is_lib = |dir: &Path| dir.ends_with("lib") || dir.ends_with("lib64");
    let near = |dir: &Path| {
        if is_lib(dir) || survey.inherited.contains(dir) {
            return Some(dir.to_owned());
        }
        let below = ["lib64", "lib"].into_iter().flat_map(|name| dir.join(name).canonicalize());
        below.into_iter().find(|real| real.starts_with(root) && real.is_dir())
    };
    let found = own.ancestors().take_while(|dir| dir.starts_with(root)).find_map(near);
    let inherited = || survey.inherited.iter().find(|dir| dir.starts_with(root)).cloned();
    let dir = found.or_else(inherited).unwrap_or(own.to_owned());
    // Whatever leads the loader to a library that others link leads it to that directory. One
    // below the library directory may be a plugin that others link, as UCX has.
    match survey.linked.contains(soname.as_ref().unwrap_or(&name_of(path))) {
        true if own.starts_with(&dir) => vec![dir, own.to_owned()],
        true => vec![own.to_owned()],
        false => vec![dir],
    }
}

/// What keeps the loader from taking the façade in `dir` for this user.
fn obstacle(root: &Path, user: &User, dir: &Path) -> Option<String> {
    let path = &user.library.path;
    let dirs = run_path(&user.library).into_iter().flat_map(|dir| dir.canonicalize());
    let mut earlier = dirs.take_while(|its| its != dir).filter(|its| !its.starts_with(root));
    let why = if user.is_setuid() {
        "is setuid or setgid".into()
    } else {
        let other = earlier.find(|dir| dir.join(LIBIBVERBS).exists())?;
        format!("has a run path that leads to the libibverbs in {}", other.display())
    };
    user.names.contains(LIBIBVERBS).then(|| format!("not reached: {} {why}", path.display()))
}
