//! Works out what would happen to a program or a library, with and without `ofv run`.

use std::collections::{BTreeSet, HashMap};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use nix::unistd::{getegid, geteuid};

use super::binary::Binary;
use super::experimental::Experimental;
use super::file::{self, Unfit};
use super::loader::{File, Loaded, Loader};
use super::plugins;
use crate::elf::{Import, Library};
use crate::host::{self, LIBIBVERBS, Libibverbs};
use crate::launch;
use crate::rdma_core::RdmaCore;
use crate::tree::Tree;

pub struct Judge<'a> {
    loader: Loader<'a>,
    machine: u16,
    /// The directory of each library in the installation that is being checked, by its name.
    pub installed: HashMap<String, PathBuf>,
    /// The programs of an installation share their plugins. `None` is for one that uses no verbs.
    plugins: HashMap<PathBuf, Option<Binary>>,
}

impl<'a> Judge<'a> {
    pub fn new(tree: &'a Tree, real: &'a RdmaCore) -> Result<Self> {
        let loader = Loader::new(tree, real)?;
        Ok(Self {
            loader,
            machine: real.library.machine,
            installed: HashMap::new(),
            plugins: HashMap::new(),
        })
    }

    pub fn open(&mut self, path: &Path) -> Result<Rc<File>, Unfit> {
        file::admit(path, self.machine)?;
        // `$ORIGIN` is the directory of the program itself, and not that of a link to it.
        self.loader.read(&path.canonicalize().map_err(Unfit::Unreadable)?).map_err(Unfit::Damaged)
    }

    /// `path` is what the user calls `file`.
    pub fn examine(&mut self, path: &Path, file: &Rc<File>) -> Result<Binary> {
        let (mut binary, loaded) = self.examine_alone(path, file, &[])?;
        let mut waiting =
            Vec::from_iter(loaded.files.iter().flat_map(|file| plugins::of(&file.library)));
        waiting.sort();
        waiting.dedup();
        for plugin in waiting {
            let Some(verdict) = self.examine_plugin(&plugin, &loaded)? else { continue };
            // An MPI does without a plugin that it cannot load, which matters only if XRC is in it.
            if !verdict.missing_libraries.is_empty() && !verdict.needs_xrc() {
                let names = Vec::from_iter(verdict.missing_libraries).join(" ");
                binary.warnings.insert(format!(
                    "the plugin {} cannot be loaded without {names}",
                    verdict.path
                ));
            } else {
                binary.include(&verdict);
                binary.plugins.insert(verdict.path);
            }
        }
        if is_program(&file.library) {
            let obstacle = obstacle_to_starting(&file.library, binary.needs_ofv_run);
            binary.problem =
                obstacle.map(|step| format!("{} {step}", binary.path)).or(binary.problem);
            binary.write_command(&path.to_string_lossy());
        } else {
            binary.write_command("PROGRAM-THAT-LOADS-IT");
        }
        Ok(binary)
    }

    fn examine_plugin(&mut self, path: &Path, program: &Loaded) -> Result<Option<Binary>> {
        if !self.plugins.contains_key(path) {
            let verdict = match self.open(path) {
                Ok(file) => {
                    let (verdict, loaded) = self.examine_alone(path, &file, &program.files)?;
                    let is_new = |file: &&Rc<File>| {
                        !program.files.iter().any(|its| its.library.soname == file.library.soname)
                    };
                    let uses_verbs = file.uses.verbs
                        || loaded.files.iter().filter(is_new).any(|file| file.uses.verbs);
                    uses_verbs.then_some(verdict)
                }
                Err(_) => None,
            };
            self.plugins.insert(path.to_owned(), verdict);
        }
        Ok(self.plugins[path].clone())
    }

    /// `present` are the files that are in the process already when a plugin is opened.
    fn examine_alone(
        &mut self,
        path: &Path,
        file: &Rc<File>,
        present: &[Rc<File>],
    ) -> Result<(Binary, Loaded)> {
        let mut binary = Binary { path: path.display().to_string(), ..Binary::default() };
        let mut dirs = Vec::new();
        let mut loaded = self.loader.load(file, false, &dirs)?;
        while let Some(dir) = self.directory_of(&loaded.missing, present, &dirs) {
            if present.is_empty() {
                binary.library_path.push(dir.clone());
            }
            dirs.push(dir);
            loaded = self.loader.load(file, false, &dirs)?;
        }
        binary.old_libibverbs = old_libibverbs(&loaded);

        let uses = || loaded.files.iter().map(|file| &file.uses);
        let first = loaded.files.iter().find(|file| file.is_shim() || file.libibverbs().is_some());
        let has_shim_first = present.is_empty() && first.is_some_and(|file| file.is_shim());
        let has_imports = !has_shim_first && uses().any(|uses| !uses.imported.is_empty());
        let has_optional =
            uses().any(|uses| uses.looks_up || (!has_shim_first && !uses.optional.is_empty()));
        binary.loses_xrc_without_ofv_run = has_optional && !has_imports;
        binary.needs_ofv_run = has_imports || has_optional || !binary.old_libibverbs.is_empty();

        // `ofv run` also brings the shim to a rebuilt program whose tree has moved, for example.
        if binary.needs_ofv_run || !loads(&loaded) {
            let under_run = self.loader.load(file, true, &dirs)?;
            binary.needs_ofv_run |= loads(&under_run);
            loaded = under_run;
        }
        for file in &loaded.files {
            let uses = &file.uses;
            binary
                .legacy_symbols
                .extend(uses.imported.iter().chain(&uses.rebuilt).chain(&uses.optional).cloned());
            Experimental::merge(&mut binary.experimental_verbs, &uses.experimental);
            binary.warnings.extend(uses.full_paths.iter().map(|path| {
                format!("if it opens {path} by that path, it goes past `ofv run` and loses XRC; have it open libibverbs.so.1")
            }));
            let is_ours = file.is_shim() || file.libibverbs().is_some();
            binary.uses_verbs |= uses.verbs
                || (!is_ours && file.library.needed.iter().any(|name| name == LIBIBVERBS));
        }
        binary.needs_ofv_run |= binary.needs_exp();
        binary.missing_libraries = loaded.missing.iter().cloned().collect();
        (binary.missing_symbols, binary.unbound_symbols) = unprovided(&loaded, present);
        binary.problem =
            obstacle_to_loading(&binary, &loaded).map(|step| format!("{} {step}", binary.path));
        Ok((binary, loaded))
    }

    /// A directory, other than those `tried`, in which the program or the installation has one of
    /// the `missing` libraries.
    fn directory_of(
        &self,
        missing: &[String],
        present: &[Rc<File>],
        tried: &[PathBuf],
    ) -> Option<PathBuf> {
        let of_program = present.iter().flat_map(|file| {
            file.library
                .path
                .parent()
                .map(Path::to_owned)
                .into_iter()
                .chain(file.library.search_path())
        });
        let of_installation = missing.iter().filter_map(|name| self.installed.get(name).cloned());
        of_program
            .chain(of_installation)
            .filter(|dir| !tried.contains(dir) && !dir.to_string_lossy().contains(':'))
            .find(|dir| missing.iter().any(|name| dir.join(name).is_file()))
    }
}

/// Some libraries, such as the C library, name a loader too.
fn is_program(library: &Library) -> bool {
    library.interpreter.is_some() && library.soname.is_none()
}

fn is_rdma(import: &Import) -> bool {
    ["ibv_", "_ibv_", "ofv_", "verbs_", "rdma_", "mlx"]
        .iter()
        .any(|start| import.symbol.name.starts_with(start))
}

fn loads(loaded: &Loaded) -> bool {
    loaded.missing.is_empty() && loaded.error.is_none() && unprovided(loaded, &[]).0.is_empty()
}

/// The symbols that nothing provides: those that stop the program, and those that may not.
fn unprovided(loaded: &Loaded, present: &[Rc<File>]) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut missing, mut unbound) = (BTreeSet::new(), BTreeSet::new());
    // A plugin gets symbols from the program that loads it, and a missing library explains its own.
    let is_complete = is_program(&loaded.files[0].library) && loaded.missing.is_empty();
    let binds_now = std::env::var_os("LD_BIND_NOW").is_some_and(|value| !value.is_empty());
    let is_provided = |import: &Import| {
        loaded.files.iter().chain(present).any(|file| file.symbols.provides(&import.symbol))
    };
    // With a library that cannot be read, there is no telling what is provided.
    for (index, file) in
        loaded.files.iter().enumerate().filter(|_| loaded.files.len() > 1 || loaded.error.is_none())
    {
        for import in &file.symbols.imports {
            if import.is_weak || !(is_complete || is_rdma(import)) || is_provided(import) {
                continue;
            }
            // A library often refers to a function that only some of its users have. A verb, a
            // versioned function or one that the program itself names was there when it was linked.
            let may_be_unused = import.is_lazy
                && !binds_now
                && index > 0
                && import.symbol.version.is_none()
                && !is_rdma(import);
            if may_be_unused { &mut unbound } else { &mut missing }
                .insert(import.symbol.to_string());
        }
    }
    (missing, unbound)
}

/// Those that it would get without `ofv run`, by linking or by `dlopen`.
fn old_libibverbs(loaded: &Loaded) -> BTreeSet<String> {
    let linked = loaded.files.iter().filter(|file| file.libibverbs() == Some(Libibverbs::Old));
    let mut paths: Vec<_> = linked.map(|file| file.library.path.clone()).collect();
    for file in loaded.files.iter().filter(|file| file.uses.looks_up) {
        let dirs = [file.library.search_path(), loaded.files[0].library.search_path()].concat();
        let own = dirs.iter().filter_map(|dir| host::loadable(&dir.join(LIBIBVERBS)));
        let first = own
            .chain(host::libraries(LIBIBVERBS))
            .find(|library| Libibverbs::kind_of(library) != Some(Libibverbs::Facade));
        paths.extend(
            first
                .filter(|library| Libibverbs::kind_of(library) == Some(Libibverbs::Old))
                .map(|library| library.path),
        );
    }
    paths.iter().map(|path| path.display().to_string()).collect()
}

fn obstacle_to_loading(binary: &Binary, loaded: &Loaded) -> Option<String> {
    if !binary.missing_libraries.is_empty() {
        Some(
            "needs libraries that are not here; install them or add them to LD_LIBRARY_PATH".into(),
        )
    } else if let Some(error) = &loaded.error {
        Some(format!(
            "cannot be loaded: {error}; replace that library, or rebuild the program under `ofv build --`"
        ))
    } else if !binary.missing_symbols.is_empty() {
        Some("needs symbols that neither rdma-core nor ofverbs has; rebuild it without them under `ofv build --`".into())
    } else {
        None
    }
}

fn obstacle_to_starting(program: &Library, needs_ofv_run: bool) -> Option<String> {
    let loader = program.interpreter.as_ref()?;
    let changes_user = program.path.metadata().is_ok_and(|file| {
        (file.mode() & libc::S_ISUID != 0 && file.uid() != geteuid().as_raw())
            || (file.mode() & libc::S_ISGID != 0 && file.gid() != getegid().as_raw())
    });
    if !launch::is_executable(loader) {
        Some(format!(
            "needs the loader {}, which is not here; install it, or make that path a link to this host's loader",
            loader.display()
        ))
    } else if !launch::is_executable(&program.path) {
        Some(
            "may not be executed; use `chmod +x`, or copy it to a file system that allows programs"
                .into(),
        )
    } else if changes_user && needs_ofv_run {
        Some("is setuid or setgid, so `ofv run` cannot reach it; clear those bits, or rebuild it under `ofv build --`".into())
    } else {
        None
    }
}
