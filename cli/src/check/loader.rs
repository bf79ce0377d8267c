//! Finds the libraries that a file needs as the dynamic loader would, by reading alone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::elf::Library;
use crate::facade::SONAME;

pub struct Loaded {
    pub path: PathBuf,
    pub data: Vec<u8>,
    pub library: Library,
    /// The RPATHs of this file and of those that led to it.
    inherited: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Closure {
    /// The file itself comes first.
    pub files: Vec<Loaded>,
    /// Every name that some file needs, and those of them that were not found.
    pub names: BTreeSet<String>,
    pub missing: Vec<String>,
}

/// `libibverbs` stands for that name wherever it is needed, as it does under `ofv run`.
pub fn closure(path: &Path, data: Vec<u8>, library: Library, libibverbs: &Path) -> Closure {
    let machine = library.machine;
    let (cached, from_environment) = (cached_libraries(), std::env::var("LD_LIBRARY_PATH").ok());
    let mut closure = Closure::default();
    closure.files.push(Loaded::new(
        path.canonicalize().unwrap_or(path.to_owned()),
        data,
        library,
        &[],
    ));
    let mut next = 0;
    while let Some(file) = closure.files.get(next) {
        next += 1;
        let mut dirs =
            if file.library.runpath.is_none() { file.inherited.clone() } else { Vec::new() };
        dirs.extend(directories(from_environment.as_deref(), &file.path));
        dirs.extend(directories(file.library.runpath.as_deref(), &file.path));
        let inherited = file.inherited.clone();
        for name in file.library.needed.clone() {
            if !closure.names.insert(name.clone()) {
                continue;
            }
            let candidates: Vec<PathBuf> = match name.as_str() {
                SONAME => vec![libibverbs.to_owned()],
                _ if name.contains('/') => vec![PathBuf::from(&name)],
                _ => (dirs.iter().map(|dir| dir.join(&name)))
                    .chain(cached.iter().filter(|path| path.ends_with(&name)).cloned())
                    .chain(
                        ["/lib64", "/usr/lib64", "/lib", "/usr/lib"]
                            .map(|dir| Path::new(dir).join(&name)),
                    )
                    .collect(),
            };
            let found = candidates.into_iter().filter(|path| path.is_file()).find_map(|path| {
                let data = std::fs::read(&path).ok()?;
                let library =
                    Library::parse(&data).ok().filter(|library| library.machine == machine)?;
                Some(Loaded::new(path, data, library, &inherited))
            });
            match found {
                Some(found) => closure.files.push(found),
                None => closure.missing.push(name),
            }
        }
    }
    closure
}

impl Loaded {
    fn new(path: PathBuf, data: Vec<u8>, library: Library, from_parents: &[PathBuf]) -> Self {
        let mut inherited =
            directories(library.rpath.as_deref().filter(|_| library.runpath.is_none()), &path);
        inherited.extend_from_slice(from_parents);
        Self { path, data, library, inherited }
    }
}

fn directories(list: Option<&str>, file: &Path) -> Vec<PathBuf> {
    let origin = file.parent().unwrap_or(file).to_string_lossy();
    let entries = list.into_iter().filter(|list| !list.is_empty()).flat_map(|list| list.split(':'));
    entries
        .map(|entry| entry.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin).into())
        .collect()
}

/// The paths in the loader's cache.
fn cached_libraries() -> Vec<PathBuf> {
    let list = |program| Command::new(program).arg("-p").output().ok();
    let text = list("/sbin/ldconfig")
        .or_else(|| list("ldconfig"))
        .map(|output| output.stdout)
        .unwrap_or_default();
    String::from_utf8_lossy(&text)
        .lines()
        .filter_map(|line| Some(line.split_once(" => ")?.1.into()))
        .collect()
}
