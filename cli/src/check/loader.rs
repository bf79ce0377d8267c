//! Which libraries a file gets. The host's own loader says so, in the mode that `ldd` uses: it
//! searches for them and maps them, and runs nothing of them or of the file.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::uses::Uses;
use crate::elf::{Import, Library, Symbols};
use crate::host::{self, Libibverbs};
use crate::launch;
use crate::rdma_core::RdmaCore;
use crate::run::Environment;
use crate::text::name_of;
use crate::tree::Tree;

pub struct File {
    pub library: Library,
    pub symbols: Symbols,
    pub uses: Uses,
}

impl File {
    pub fn is_shim(&self) -> bool {
        self.library.soname.as_deref() == Some("libofverbs.so.1")
    }

    /// Some libraries, such as the C library, name a loader too.
    pub fn is_program(&self) -> bool {
        self.library.interpreter.is_some() && self.library.soname.is_none()
    }

    /// Whether it is an adapter's driver for some libibverbs.
    pub fn is_provider(&self) -> bool {
        let registers = |import: &Import| {
            ["ibv_register_driver", "verbs_register_driver"]
                .iter()
                .any(|name| import.symbol.name.starts_with(name))
        };
        let name = name_of(&self.library.path);
        !self.is_program()
            && (name.contains("-rdmav") || self.symbols.imports.iter().any(registers))
    }

    /// Whether it implements verbs, and so is not counted as using them.
    pub fn serves_verbs(&self) -> bool {
        self.is_shim() || self.libibverbs().is_some() || self.is_provider()
    }

    pub fn libibverbs(&self) -> Option<Libibverbs> {
        Libibverbs::kind_of(&self.library)
    }
}

#[derive(Default, Clone)]
pub struct Loaded {
    /// In the order in which symbols are looked for. The file itself comes first.
    pub files: Vec<Rc<File>>,
    /// The names of the libraries that were not found.
    pub missing: Vec<String>,
    /// Why else the loader would stop.
    pub error: Option<String>,
}

/// It reads each file once, however many others need it.
pub struct Loader<'a> {
    tree: &'a Tree,
    /// The verbs that the shim has and rdma-core lacks.
    legacy_names: Vec<String>,
    files: HashMap<PathBuf, Rc<File>>,
    /// By the path of the libibverbs that each leads to.
    under_run: HashMap<PathBuf, Environment>,
}

impl<'a> Loader<'a> {
    pub fn new(tree: &'a Tree, real: &RdmaCore) -> Result<Self> {
        let symbols = |path: &Path| {
            let read = || Library::open(path)?.symbols();
            read().with_context(|| format!("cannot read {}; reinstall it", path.display()))
        };
        let modern = symbols(&real.library.path)?;
        let names = symbols(&tree.shim())?.exports.into_iter().map(|symbol| symbol.name);
        let legacy_names =
            names.filter(|name| name.starts_with("ibv_") && !modern.exports(name)).collect();
        Ok(Self { tree, legacy_names, files: HashMap::new(), under_run: HashMap::new() })
    }

    pub fn read(&mut self, path: &Path) -> Result<Rc<File>> {
        if let Some(file) = self.files.get(path) {
            return Ok(file.clone());
        }
        let library = Library::open(path)?;
        let symbols = library.symbols()?;
        let mut file = File { library, symbols, uses: Uses::default() };
        if !file.serves_verbs() {
            file.uses = Uses::of(&file.library, &file.symbols, &self.legacy_names)?;
        }
        Ok(self.files.entry(path.to_owned()).or_insert(Rc::new(file)).clone())
    }

    /// `under_run` is the rdma-core that `ofv run` would give it. `more_dirs` go at the end of LD_LIBRARY_PATH.
    pub fn load(
        &mut self,
        file: &Rc<File>,
        under_run: Option<&RdmaCore>,
        more_dirs: &[PathBuf],
    ) -> Result<Loaded> {
        let mut loaded = Loaded { files: vec![file.clone()], ..Loaded::default() };
        if file.library.has_audit_library() {
            loaded.error =
                Some("it names an audit library, which looking further would run".into());
            return Ok(loaded);
        }
        let mut command = self.tracer(under_run, more_dirs)?;
        if let Some(rdma_core) = under_run {
            crate::run::add_stand_ins(&mut command, self.tree, rdma_core, Some(&file.library))?;
        }
        let output = command.arg(&file.library.path).output().context("cannot run the loader")?;
        for line in entries(&output.stdout) {
            if let Some(name) = line.trim_ascii().strip_suffix(b" => not found") {
                loaded.missing.push(String::from_utf8_lossy(name).into_owned());
            } else if let Some(path) = path_in(line) {
                match self.read(path) {
                    Ok(file) => loaded.files.push(file),
                    Err(error) => {
                        loaded.error = Some(format!("{} is damaged: {error}", path.display()))
                    }
                }
            }
        }
        loaded.missing.sort();
        loaded.missing.dedup();

        // A missing symbol version is reported without ending the trace.
        let complaints = String::from_utf8_lossy(&output.stderr);
        let is_fatal = |line: &&str| {
            line.contains("error while loading")
                || (line.contains(": version `") && line.contains("not found"))
        };
        let complaint = complaints.lines().find(is_fatal).map(|line| {
            line.strip_prefix(&format!("{}: ", file.library.path.display()))
                .unwrap_or(line)
                .to_owned()
        });
        let crash =
            || format!("the loader ended with {}, so a library may be truncated", output.status);
        loaded.error =
            complaint.or(loaded.error).or_else(|| (!output.status.success()).then(crash));
        Ok(loaded)
    }

    fn tracer(&mut self, under_run: Option<&RdmaCore>, more_dirs: &[PathBuf]) -> Result<Command> {
        let mut command = host::tracer()?;
        Environment::leave(&mut command);
        let dirs = [&launch::entries(&command, "LD_LIBRARY_PATH"), more_dirs].concat();
        launch::prepend(&mut command, "LD_LIBRARY_PATH", &dirs)?;
        if let Some(rdma_core) = under_run {
            let environment = match self.under_run.entry(rdma_core.library.path.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Environment::prepare(self.tree, rdma_core)?),
            };
            environment.apply(&mut command)?;
        }
        Ok(command)
    }
}

/// Each entry of a trace starts with a tab. A name in it can hold a newline.
fn entries(trace: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ends = memchr::memmem::find_iter(trace, b"\n\t").chain([trace.len()]);
    ends.scan(0, |start, end| trace.get(std::mem::replace(start, end + 1)..end))
}

/// The path in `\tNAME => PATH (0xADDRESS)` or `\tPATH (0xADDRESS)`.
fn path_in(line: &[u8]) -> Option<&Path> {
    let line = line.strip_prefix(b"\t")?;
    let line = &line[..memchr::memmem::rfind(line, b" (0x")?];
    let start = memchr::memmem::find(line, b" => ").map_or(0, |arrow| arrow + 4);
    // The kernel's vDSO has no file.
    Some(Path::new(OsStr::from_bytes(&line[start..]))).filter(|path| path.is_file())
}
