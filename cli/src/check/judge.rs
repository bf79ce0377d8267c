//! Works out what would happen to a program or a library, with and without `ofv run`.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::binary::Binary;
use super::experimental::Experimental;
use super::file::{self, Unfit};
use super::loader::{File, Loaded, Loader};
use super::node::Node;
use super::obstacles::{obstacle_to_loading, obstacle_to_starting, old_libibverbs, unprovided};
use super::{enabled, gone, plugins};
use crate::host::{LIBIBVERBS, LIBRDMACM, directories};
use crate::rdma_core::RdmaCore;
use crate::run::own_rdma_core;
use crate::tree::Tree;

pub struct Judge<'a> {
    loader: Loader<'a>,
    rdma_core: &'a RdmaCore,
    pub node: &'a Node,
    /// The directory of each library in the installation that is being checked, by its name.
    pub installed: HashMap<String, PathBuf>,
    /// The programs of an installation share their plugins. `None` is for one that uses no verbs.
    plugins: HashMap<PathBuf, Option<Binary>>,
}

impl<'a> Judge<'a> {
    pub fn new(tree: &'a Tree, rdma_core: &'a RdmaCore, node: &'a Node) -> Result<Self> {
        let loader = Loader::new(tree, rdma_core)?;
        Ok(Self { loader, rdma_core, node, installed: HashMap::new(), plugins: HashMap::new() })
    }

    pub fn open(&mut self, path: &Path) -> Result<Rc<File>, Unfit> {
        file::admit(path, self.rdma_core.library.machine)?;
        // `$ORIGIN` is the directory of the program itself, and not that of a link to it.
        self.loader.read(&path.canonicalize().map_err(Unfit::Unreadable)?).map_err(Unfit::Damaged)
    }

    /// `path` is what the user calls `file`.
    pub fn examine(&mut self, path: &Path, file: &Rc<File>) -> Result<Binary> {
        let (mut binary, own) = self.examine_alone(path, file, &[])?;
        self.add_plugins(&mut binary, plugins_of(&own), &own)?;
        let program = if file.is_program() { path } else { "PROGRAM-THAT-LOADS-IT".as_ref() };
        binary.finish(program, self.node);
        let obstacle = obstacle_to_starting(&file.library, binary.needs_ofv_run);
        if let Some(step) = obstacle.filter(|_| file.is_program()) {
            binary.problem = Some(format!("{} {step}", binary.path));
            (binary.command, binary.xrc_command) = (None, None);
        }
        Ok(binary)
    }

    /// Adds `plugins`, as they would be in a process that has the `present` files.
    fn add_plugins(
        &mut self,
        binary: &mut Binary,
        plugins: BTreeSet<PathBuf>,
        present: &[Rc<File>],
    ) -> Result<()> {
        for plugin in plugins {
            let Some(verdict) = self.examine_plugin(&plugin, present)? else { continue };
            // An MPI does without a plugin that it cannot load, which matters only if XRC is in it.
            if verdict.problem.is_some() && !verdict.needs_xrc() {
                binary.warnings.insert(format!("the plugin {}", verdict.why_not_loaded()));
            } else {
                binary.include(&verdict);
                binary.plugins.extend(verdict.plugins.into_iter().chain([verdict.path]));
            }
        }
        Ok(())
    }

    fn examine_plugin(&mut self, path: &Path, present: &[Rc<File>]) -> Result<Option<Binary>> {
        if let Some(verdict) = self.plugins.get(path) {
            return Ok(verdict.clone());
        }
        // A plugin can lead back to itself.
        self.plugins.insert(path.to_owned(), None);
        let file = match self.open(path) {
            Ok(file) => file,
            Err(unfit) => return unfit.own_failure(path).map_or(Ok(None), Err),
        };
        let (mut verdict, mut new) = self.examine_alone(path, &file, present)?;
        let is_present = |its: &Rc<File>| {
            its.library.soname.is_some()
                && present.iter().any(|file| file.library.soname == its.library.soname)
        };
        new.retain(|its| Rc::ptr_eq(its, &file) || !is_present(its));
        // Open MPI has a plugin that brings UCX, which has plugins too.
        let further = plugins_of(&new[1..]);
        if verdict.problem.is_none() && !further.is_empty() {
            self.add_plugins(
                &mut verdict,
                &further - &plugins_of(present),
                &[present, &new].concat(),
            )?;
        }
        let uses_verbs = new.iter().any(|file| file.uses.verbs) || !verdict.plugins.is_empty();
        let verdict = uses_verbs.then_some(verdict);
        self.plugins.insert(path.to_owned(), verdict.clone());
        Ok(verdict)
    }

    /// `present` are the files that are in the process already when a plugin is opened. Also
    /// returns `file` and its libraries, without those that `ofv run` adds to every process.
    fn examine_alone(
        &mut self,
        path: &Path,
        file: &Rc<File>,
        present: &[Rc<File>],
    ) -> Result<(Binary, Vec<Rc<File>>)> {
        let mut binary = Binary { path: path.display().to_string(), ..Binary::default() };
        let mut dirs = Vec::new();
        let mut plain = self.loader.load(file, None, &dirs)?;
        while let Some(dir) = self.directory_of(&plain, present, &dirs) {
            dirs.push(dir);
            plain = self.loader.load(file, None, &dirs)?;
        }
        let enabled_shim = self.reach_enabled(&mut binary, &mut plain, present, &dirs)?;
        let is_enabled = enabled_shim.is_some();
        if !is_enabled {
            binary.old_libibverbs = old_libibverbs(&plain);
        }
        let own_rdma_core = self.own_rdma_core(&mut binary, &plain, present, &dirs);
        let rdma_core = own_rdma_core.as_ref().unwrap_or(self.rdma_core);

        let uses = || plain.files.iter().map(|file| &file.uses);
        let first = plain.files.iter().find(|file| file.is_shim() || file.libibverbs().is_some());
        binary.shim = first.filter(|file| file.is_shim()).map(|file| file.library.path.clone());
        let has_shim_first = present.is_empty() && binary.shim.is_some();
        let has_imports = !has_shim_first && uses().any(|uses| !uses.imported.is_empty());
        let has_optional =
            uses().any(|uses| uses.looks_up || (!has_shim_first && !uses.optional.is_empty()));
        binary.loses_xrc_without_ofv_run = has_optional && !has_imports;
        binary.needs_ofv_run = has_imports || has_optional || !binary.old_libibverbs.is_empty();
        binary.needs_ofv_run |= rdma_core.is_bundled() && plain.files.iter().any(uses_verbs);
        if is_enabled {
            (binary.needs_ofv_run, binary.loses_xrc_without_ofv_run) = (false, false);
            binary.shim = enabled_shim;
        }

        // `ofv run` also brings the shim to a rebuilt program whose tree has moved, for example.
        let mut loaded = plain.clone();
        let faults = |loaded: &Loaded| {
            let (missing, unbound) = unprovided(loaded, &[]);
            (loaded.error.is_some(), loaded.missing.len(), missing.len(), unbound.len())
        };
        if binary.needs_ofv_run || faults(&plain) != (false, 0, 0, 0) {
            loaded = self.loader.load(file, Some(rdma_core), &dirs)?;
            binary.needs_ofv_run |= faults(&loaded) < faults(&plain);
        }
        // A loader that gives up lists nothing.
        let own = if plain.files.len() == 1 { loaded.files.clone() } else { plain.files };
        own.iter().for_each(|file| note_uses(&mut binary, file));
        binary.needs_ofv_run |= binary.needs_table() && !is_enabled;
        binary.has_unreached_part = binary.uses_verbs && !is_enabled;
        binary.warnings.extend(gone::unsafe_link(&loaded));
        binary.missing_libraries =
            loaded.missing.iter().cloned().chain(gone::called_stand_in(&loaded)).collect();
        (binary.missing_symbols, binary.unbound_symbols) = unprovided(&loaded, present);
        binary.problem =
            obstacle_to_loading(&binary, &loaded).map(|step| format!("{} {step}", binary.path));
        binary.library_path = dirs;
        Ok((binary, own))
    }

    /// The ofverbs that `loaded` gets from an enabled tree. If it lies in one, and only
    /// LD_LIBRARY_PATH can lead it to the added libraries, it is loaded again with that.
    fn reach_enabled(
        &mut self,
        binary: &mut Binary,
        loaded: &mut Loaded,
        present: &[Rc<File>],
        dirs: &[PathBuf],
    ) -> Result<Option<PathBuf>> {
        if !loaded.files.iter().any(uses_verbs) {
            return Ok(None);
        }
        let file = loaded.files[0].clone();
        let lacking = |loaded: &Loaded| {
            let (missing, unbound) = unprovided(loaded, present);
            missing.len() + unbound.len()
        };
        let mut facade = enabled::facade(loaded, present, dirs);
        let mut searched = dirs.to_vec();
        for library in [LIBIBVERBS, LIBRDMACM] {
            if facade.is_some() && lacking(loaded) == 0 {
                break;
            }
            let dir = enabled::directory_for(&file.library.path, library);
            let Some(dir) = dir.filter(|dir| suits_variable(dir)) else { continue };
            let with_dir = [&searched, std::slice::from_ref(&dir)].concat();
            let again = self.loader.load(&file, None, &with_dir)?;
            let reached = enabled::facade(&again, present, &with_dir);
            if reached.is_some() && (facade.is_none() || lacking(&again) < lacking(loaded)) {
                (*loaded, facade, searched) = (again, reached, with_dir);
                let program = present.first().filter(|_| file.library.runpath.is_none());
                let mut inherited = program.iter().flat_map(|its| its.library.passed_on());
                if !inherited.any(|its| its.canonicalize().is_ok_and(|its| its == dir)) {
                    binary.enabled_path.insert(dir);
                }
            }
        }
        let Some(Ok(facade)) = facade.map(|path| self.loader.read(&path)) else { return Ok(None) };
        let behind = self.loader.load(&facade, None, dirs)?;
        let shim = behind.files.iter().find(|file| file.is_shim() && behind.missing.is_empty());
        Ok(shim.map(|file| file.library.path.clone()))
    }

    /// The rdma-core that `ofv run` would find on the program's run paths. It does not see a library
    /// that is opened later, so there is a warning if that has another.
    fn own_rdma_core(
        &self,
        binary: &mut Binary,
        loaded: &Loaded,
        present: &[Rc<File>],
        more_dirs: &[PathBuf],
    ) -> Option<RdmaCore> {
        if self.node.wants_bundled {
            return None;
        }
        let file = &loaded.files[0];
        let program = Some(present.first().unwrap_or(file)).filter(|its| its.is_program());
        let kept = program.and_then(|program| own_rdma_core(&program.library, more_dirs));
        let path_of = |its: &RdmaCore| its.is_own().then(|| its.library.path.display().to_string());
        binary.own_rdma_core = kept.as_ref().and_then(path_of);
        if !file.is_program()
            && loaded.files.iter().any(uses_verbs)
            && let Some(path) = own_rdma_core(&file.library, more_dirs).as_ref().and_then(path_of)
            && Path::new(&path) != kept.as_ref().unwrap_or(self.rdma_core).library.path
        {
            binary.warnings.insert(format!(
                "a library's run path leads to {path}, which `ofv run` keeps only if the program's own run path or LD_LIBRARY_PATH leads there too"
            ));
        }
        kept
    }

    /// A directory, other than those `tried`, that has one of the libraries which are missing. It
    /// is the file's own, the program's or the installation's. The first two also count if the
    /// system's MPI or UCX would stand in for theirs.
    fn directory_of(
        &self,
        loaded: &Loaded,
        present: &[Rc<File>],
        tried: &[PathBuf],
    ) -> Option<PathBuf> {
        let file = &loaded.files[0];
        let parent = |file: &Rc<File>| file.library.path.parent().map(Path::to_owned);
        let own = match parent(file) {
            Some(bin) if bin.ends_with("bin") => {
                vec![bin.with_file_name("lib64"), bin.with_file_name("lib")]
            }
            dir => Vec::from_iter(dir.filter(|_| !file.is_program())),
        };
        let of_program = present
            .iter()
            .flat_map(|file| parent(file).into_iter().chain(file.library.search_path()));
        let of_installation =
            loaded.missing.iter().filter_map(|name| self.installed.get(name).cloned());
        let has_missing = |dir: &Path| loaded.missing.iter().any(|name| dir.join(name).is_file());
        (own.into_iter().chain(of_program))
            .filter(|dir| has_missing(dir) || has_passed_over_middleware(dir, loaded))
            .chain(of_installation)
            .find(|dir| !tried.contains(dir) && suits_variable(dir))
    }
}

/// Whether the loader would neither split nor expand `dir` in LD_LIBRARY_PATH.
fn suits_variable(dir: &Path) -> bool {
    let dir = dir.to_string_lossy();
    ![":", ";", "$ORIGIN", "$LIB", "$PLATFORM", "${"].iter().any(|sign| dir.contains(sign))
}

/// Whether `dir` has its own copy of an MPI or a transport that the loader takes from the system,
/// where neither LD_LIBRARY_PATH nor a run path has led it.
fn has_passed_over_middleware(dir: &Path, loaded: &Loaded) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    let is_chosen = |path: &Path| {
        let run_paths = loaded.files.iter().flat_map(|file| file.library.search_path());
        (run_paths.chain(directories("LD_LIBRARY_PATH")))
            .any(|chosen| real(&chosen) == path.parent().and_then(real))
    };
    loaded.files[1..].iter().any(|file| {
        let (name, path) = (file.library.soname.as_deref().unwrap_or_default(), &file.library.path);
        plugins::is_middleware(name)
            && real(&dir.join(name)).is_some_and(|own| Some(own) != real(path))
            && !is_chosen(path)
    })
}

fn plugins_of(files: &[Rc<File>]) -> BTreeSet<PathBuf> {
    files.iter().flat_map(|file| plugins::of(&file.library)).collect()
}

fn uses_verbs(file: &Rc<File>) -> bool {
    file.uses.verbs
        || (!file.serves_verbs() && file.library.needed.iter().any(|name| name == LIBIBVERBS))
}

fn note_uses(binary: &mut Binary, file: &Rc<File>) {
    let uses = &file.uses;
    binary.uses_verbs |= uses_verbs(file);
    binary
        .legacy_symbols
        .extend(uses.imported.iter().chain(&uses.rebuilt).chain(&uses.optional).cloned());
    Experimental::merge(&mut binary.experimental_verbs, &uses.experimental);
    binary.add_rebuilt_verbs(&uses.rebuilt_with_exp);
    binary.found.extend(uses.programs.iter().cloned());
    binary.missing_features.extend(&uses.missing_features);
    binary.warnings.extend(uses.full_paths.iter().map(|path| {
        format!("if it opens {path} by that path, it goes past `ofv run` and loses XRC; have it open libibverbs.so.1")
    }));
    binary.warnings.extend(uses.has_unread_code.then(|| {
        "ofv cannot read this processor's code, and may have missed experimental verbs; if one gives ENOSYS and it was built on MLNX_OFED 3.1 or later, use `ofv run --exp`".into()
    }));
}
