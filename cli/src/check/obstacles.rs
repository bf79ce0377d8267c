//! What can stand between a file and a running program.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::rc::Rc;

use nix::unistd::{getegid, geteuid};

use super::binary::Binary;
use super::gone;
use super::loader::{File, Loaded};
use crate::elf::{Import, Library};
use crate::host::{self, LIBIBVERBS, Libibverbs};
use crate::launch;

fn is_rdma(import: &Import) -> bool {
    ["ibv_", "_ibv_", "ofv_", "verbs_", "rdma_", "mlx"]
        .iter()
        .any(|start| import.symbol.name.starts_with(start))
}

/// The symbols that nothing provides: those that stop the program, and those that may not.
pub fn unprovided(loaded: &Loaded, present: &[Rc<File>]) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut missing, mut unbound) = (BTreeSet::new(), BTreeSet::new());
    // A plugin gets symbols from the program that loads it, and a missing library explains its own.
    let is_complete = loaded.files[0].is_program() && loaded.missing.is_empty();
    let binds_now = std::env::var_os("LD_BIND_NOW").is_some_and(|value| !value.is_empty());
    let is_provided = |import: &Import| {
        loaded.files.iter().chain(present).any(|file| file.symbols.provides(&import.symbol))
    };
    // With a library that cannot be read, there is no telling what is provided.
    for file in loaded.files.iter().filter(|_| loaded.files.len() > 1 || loaded.error.is_none()) {
        for import in &file.symbols.imports {
            if import.is_weak || !(is_complete || is_rdma(import)) || is_provided(import) {
                continue;
            }
            // A provider calls its libibverbs as soon as it is loaded.
            let may_be_unused = import.is_lazy && !binds_now && !file.is_provider();
            if may_be_unused { &mut unbound } else { &mut missing }
                .insert(import.symbol.to_string());
        }
    }
    (missing, unbound)
}

/// Those that it would get without `ofv run`, by linking or by `dlopen`.
pub fn old_libibverbs(loaded: &Loaded) -> BTreeSet<String> {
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

pub fn obstacle_to_loading(binary: &Binary, loaded: &Loaded) -> Option<String> {
    let known = |name| Some(format!("needs {name}, which {}", gone::advice(name)?));
    if let Some(step) = binary.missing_libraries.iter().map(String::as_str).find_map(known) {
        Some(step)
    } else if !binary.missing_libraries.is_empty() {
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

pub fn obstacle_to_starting(program: &Library, needs_ofv_run: bool) -> Option<String> {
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
