//! What a program needs, and whether this host has it.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use object::elf;
use serde::Serialize;

use super::Problem;
use super::loader::{self, Closure};
use crate::elf::{Library, Symbol};
use crate::facade::SONAME;
use crate::tree::Tree;

#[derive(Serialize)]
pub struct Binary {
    path: String,
    pub uses_verbs: bool,
    /// What it gets from ofverbs alone.
    legacy_symbols: BTreeSet<String>,
    missing_symbols: BTreeSet<String>,
    missing_libraries: Vec<String>,
    /// `None` if nothing would make it run.
    command: Option<String>,
}

fn read_library(path: &Path) -> anyhow::Result<Library> {
    let parse = || Library::parse(&std::fs::read(path)?);
    parse().with_context(|| format!("cannot read {}; reinstall it", path.display()))
}

pub fn examine(given: &Path, tree: &Tree) -> Result<Binary, Problem> {
    let real_path = crate::verbs::libibverbs()?;
    let (shim, real) = (read_library(&tree.shim())?, read_library(&real_path)?);
    let (path, data, library) = open(given, real.machine)?;
    let is_program = library.is_program;
    let closure = loader::closure(&path, data, library, &real_path);

    let only_in_shim = |name: &str| {
        let has = |library: &Library| library.exports.iter().any(|symbol| symbol.name == name);
        name.contains("_xrc_") && has(&shim) && !has(&real)
    };
    let imports = || closure.files.iter().flat_map(|file| &file.library.imports);
    let imported: BTreeSet<String> =
        imports().map(|symbol| symbol.name.clone()).filter(|name| only_in_shim(name)).collect();
    let looked_up = looked_up_by_name(&closure, &shim, only_in_shim);

    let mut provided: HashMap<&str, Vec<&Option<String>>> = HashMap::new();
    for symbol in closure
        .files
        .iter()
        .flat_map(|file| &file.library.exports)
        .chain(&shim.exports)
        .chain(&real.exports)
    {
        provided.entry(&symbol.name).or_default().push(&symbol.version);
    }
    let is_provided = |symbol: &Symbol| {
        let mut versions = provided.get(symbol.name.as_str()).into_iter().flatten();
        versions.any(|version| {
            symbol.version.is_none() || version.is_none() || **version == symbol.version
        })
    };
    // A plugin gets symbols from the program that loads it, and a missing library explains its own.
    let is_complete = is_program && closure.missing.is_empty();
    let is_rdma = |name: &str| {
        ["ibv_", "_ibv_", "verbs_", "rdma_", "mlx"].iter().any(|start| name.starts_with(start))
    };
    let missing =
        imports().filter(|symbol| !is_provided(symbol) && (is_complete || is_rdma(&symbol.name)));
    let missing_symbols: BTreeSet<String> = missing.map(Symbol::to_string).collect();

    let has_shim = closure.files.iter().any(|file| file.library.versions == shim.versions);
    let needs_wrapper =
        !looked_up.is_empty() || imported.iter().any(|name| !has_shim || name.starts_with("ibv_"));
    let mut missing_libraries = closure.missing.clone();
    // `ofv run` brings the shim to a rebuilt program whose tree has moved.
    missing_libraries.retain(|name| !needs_wrapper || name != "libofverbs.so.1");
    let runs = missing_symbols.is_empty() && missing_libraries.is_empty();
    Ok(Binary {
        path: path.display().to_string(),
        uses_verbs: closure.names.contains(SONAME),
        legacy_symbols: &imported | &looked_up,
        missing_symbols,
        missing_libraries,
        command: runs.then(|| command(is_program.then_some(&path), needs_wrapper)),
    })
}

/// Legacy names that a file has as strings but neither imports nor defines: it uses `dlsym`.
fn looked_up_by_name(
    closure: &Closure,
    shim: &Library,
    is_legacy: impl Fn(&str) -> bool,
) -> BTreeSet<String> {
    let names = shim
        .exports
        .iter()
        .map(|symbol| &symbol.name)
        .filter(|name| name.starts_with("ibv_") && is_legacy(name));
    let looks_up = |file: &loader::Loaded, name: &str| {
        let mut symbols = file.library.imports.iter().chain(&file.library.exports);
        file.library.imports.iter().any(|symbol| matches!(symbol.name.as_str(), "dlsym" | "dlvsym"))
            && !symbols.any(|symbol| symbol.name.get(3..) == name.get(3..))
            && memchr::memmem::find(&file.data, format!("{name}\0").as_bytes()).is_some()
    };
    names.filter(|name| closure.files.iter().any(|file| looks_up(file, name))).cloned().collect()
}

fn command(program: Option<&PathBuf>, needs_wrapper: bool) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    let program =
        program.map_or("PROGRAM-THAT-LOADS-IT".into(), |path| quote(&path.to_string_lossy()));
    let ofv = std::env::args_os().next().unwrap_or_default();
    if needs_wrapper {
        format!("{} run -- {program}", quote(&ofv.to_string_lossy()))
    } else {
        program
    }
}

/// Finds the file as a shell would, and makes sure that it is one that could run here.
fn open(given: &Path, machine: u16) -> Result<(PathBuf, Vec<u8>, Library), Problem> {
    let name = given.display();
    let usage = |what: &str| Problem::Usage(format!("{name} {what}"));
    let unusable = |what: &str| Problem::NotWorking(format!("{name} {what}"));

    let mut path = given.to_owned();
    if !given.to_string_lossy().contains('/') {
        let search = std::env::var_os("PATH").unwrap_or_default();
        let mut places = [PathBuf::from(".")]
            .into_iter()
            .chain(std::env::split_paths(&search))
            .map(|dir| dir.join(given));
        path = places.find(|place| place.is_file()).unwrap_or(path);
    }
    let cannot_read = |error: std::io::Error| {
        usage(&format!("cannot be read: {error}; check its path and permissions"))
    };
    if !path.metadata().map_err(cannot_read)?.is_file() {
        return Err(usage("is not a regular file; name a program or a library"));
    }
    let (mut file, mut data) = (std::fs::File::open(&path).map_err(cannot_read)?, Vec::new());
    file.by_ref().take(20).read_to_end(&mut data).map_err(cannot_read)?;
    if data.starts_with(b"#!") {
        return Err(usage(
            "is a script; check the program that it starts, or run the script under `ofv run --`",
        ));
    }
    if !data.starts_with(&elf::ELFMAG) {
        return Err(usage("is not an ELF file; name a Linux program or library"));
    }
    if data.get(4) == Some(&elf::ELFCLASS32) {
        return Err(unusable(
            "is 32-bit, and ofverbs is for 64-bit programs; get or build a 64-bit one",
        ));
    }
    if data.get(18..20).is_some_and(|its| its != machine.to_ne_bytes()) {
        return Err(unusable(
            "is for another kind of processor; check it on a host of that kind, or rebuild it",
        ));
    }
    file.read_to_end(&mut data).map_err(cannot_read)?;
    let library = Library::parse(&data)
        .map_err(|error| unusable(&format!("is truncated or damaged ({error}); copy it again")))?;
    if !library.is_dynamic || (library.needed.is_empty() && library.exports.is_empty()) {
        return Err(unusable(
            "is not dynamically linked, so nothing can be loaded into it; relink it under `ofv build --`",
        ));
    }
    Ok((path, data, library))
}

impl Binary {
    pub fn needs_xrc(&self) -> bool {
        !self.legacy_symbols.is_empty()
    }

    pub fn verdict(&self) -> Result<(), Problem> {
        let step = if !self.missing_libraries.is_empty() {
            "needs libraries that are not here; install them or add them to LD_LIBRARY_PATH"
        } else if !self.missing_symbols.is_empty() {
            "needs symbols that neither rdma-core nor ofverbs has; rebuild it without them under `ofv build --`"
        } else {
            return Ok(());
        };
        Err(Problem::NotWorking(format!("{} {step}", self.path)))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.name)?;
        self.version.iter().try_for_each(|version| write!(out, "@{version}"))
    }
}

impl fmt::Display for Binary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let joined = |names: &BTreeSet<String>| {
            names.iter().map(String::as_str).collect::<Vec<_>>().join(" ")
        };
        writeln!(out, "{}:", self.path)?;
        for (label, text) in [
            (
                "legacy symbols",
                if self.needs_xrc() { joined(&self.legacy_symbols) } else { "none".into() },
            ),
            ("symbols that nothing here provides", joined(&self.missing_symbols)),
            ("libraries not found", self.missing_libraries.join(" ")),
            ("run it with", self.command.clone().unwrap_or_default()),
        ] {
            if !text.is_empty() {
                writeln!(out, "  {label}: {text}")?;
            }
        }
        Ok(())
    }
}
