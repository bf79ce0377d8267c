//! `ofv check DIR`: every program, library and plugin below a directory.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use walkdir::WalkDir;

use super::archive::Archive;
use super::binary::Binary;
use super::file::Unfit;
use super::judge::Judge;
use super::linking;
use super::loader::File;
use super::problem::Problem;
use super::progress::Progress;
use crate::enable::record;
use crate::host::Libibverbs;

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Default)]
pub struct Installation {
    /// How many programs and libraries there are.
    checked: usize,
    /// Those that use verbs or have a problem.
    files: Vec<Binary>,
    /// A line for each file or directory that could not be judged.
    skipped: Vec<String>,
    /// A line for each file that cannot be loaded, and that the installation can do without.
    notes: Vec<String>,
}

/// Also returns what all of the files need together.
pub fn examine(dir: &Path, judge: &mut Judge) -> Result<(Installation, Binary), Problem> {
    let mut installation = Installation::default();
    let mut total = Binary { path: dir.display().to_string(), ..Binary::default() };
    let mut progress = Progress::new();
    let paths = installation.list(dir, judge, &mut progress);
    let (mut optional, mut linked_with_shim, mut shim) = (Vec::new(), Vec::new(), None);
    for (done, path) in paths.iter().enumerate() {
        progress.show(format_args!("checked {done} of {} files", paths.len()), paths.len());
        let binary = match judge.open(path) {
            Ok(file) if file.library.defines_version(record::MARK) => continue,
            Ok(file) if file.libibverbs() == Some(Libibverbs::Old) => {
                total.old_libibverbs.insert(path.display().to_string());
                continue;
            }
            Ok(file) if file.is_provider() => {
                let note = "is a provider, which only its own libibverbs loads";
                installation.notes.push(format!("{} {note}", path.display()));
                continue;
            }
            Ok(file) => {
                let binary = judge.examine(path, &file)?;
                linked_with_shim.extend(is_old_mpi(&file).then(|| path.clone()));
                shim = shim.or(binary.shim.clone());
                if binary.problem.is_some() && is_optional(&file, &binary, path, dir) {
                    optional.push(binary);
                    continue;
                }
                binary
            }
            Err(unfit) => match unfit {
                _ if unfit.own_failure(path).is_some() => return Err(unfit.problem(path)),
                Unfit::Damaged(_) => {
                    let problem = Some(unfit.line(path));
                    Binary { path: path.display().to_string(), problem, ..Binary::default() }
                }
                Unfit::Unreadable(_) | Unfit::Narrow | Unfit::Foreign => {
                    installation.skipped.push(unfit.line(path));
                    continue;
                }
                Unfit::NotElf => {
                    // The linker prefers a shared library.
                    let is_used =
                        !path.with_extension("so").exists() && !path.ends_with("libibverbs.a");
                    let Some(archive) = is_used.then(|| Archive::read(path)).flatten() else {
                        continue;
                    };
                    if !archive.shim_symbols.is_empty() {
                        linked_with_shim.push(path.clone());
                    }
                    archive.verdict(path)
                }
                Unfit::Irregular | Unfit::Script | Unfit::Static => continue,
            },
        };
        installation.add(binary, &mut total);
    }
    // Where nothing else uses verbs, nothing shows that such a file is not the one that matters.
    let has_verbs = total.uses_verbs;
    for binary in optional {
        if !has_verbs {
            installation.add(binary, &mut total);
        } else {
            installation.checked += 1;
            installation.notes.push(binary.why_not_loaded());
        }
    }
    if installation.checked == 0 {
        let why = installation.skipped.first().cloned().unwrap_or_else(|| {
            format!("{} is not a regular file, and has no dynamically linked program or library below it; name one, or the top directory of an installation", dir.display())
        });
        return Err(Problem::Usage(why));
    }
    total.warnings.extend(linking::warnings(&paths, &linked_with_shim));
    total.warnings.extend(shim.and_then(|shim| linking::private_shim(dir, &shim)));
    total.library_path.sort();
    total.library_path.dedup();
    total.finish("PROGRAM".as_ref(), judge.node);
    Ok((installation, total))
}

/// Whether the installation can work without this file.
fn is_optional(file: &File, binary: &Binary, path: &Path, dir: &Path) -> bool {
    if file.is_program() {
        // One that users do not start themselves, and that has nothing to do with verbs.
        !binary.uses_verbs && path.parent().is_some_and(|its| its != dir && !its.ends_with("bin"))
    } else {
        // A program that loads this library has the problem too, and that one counts.
        !binary.needs_xrc()
    }
}

/// The linker refuses a shared library that needs functions which no library in the link has.
fn is_old_mpi(file: &File) -> bool {
    let name = file.library.soname.as_deref().unwrap_or_default();
    !file.uses.imported.is_empty()
        && ["libmpi", "libopen-pal"].iter().any(|its| name.starts_with(its))
}

impl Installation {
    fn add(&mut self, binary: Binary, total: &mut Binary) {
        self.checked += 1;
        total.include(&binary);
        total.library_path.extend(binary.library_path.iter().cloned());
        if binary.uses_verbs || binary.problem.is_some() {
            self.files.push(binary);
        }
    }

    /// Each file once, by its own name if it is below `dir`, and else by that of a link to it.
    fn list(&mut self, dir: &Path, judge: &mut Judge, progress: &mut Progress) -> Vec<PathBuf> {
        let mut entries = Vec::new();
        for entry in WalkDir::new(dir).sort_by_file_name() {
            progress.show(format_args!("found {} files", entries.len()), 0);
            match entry {
                Ok(entry) if record::is_hidden(entry.path()) => {}
                Ok(entry) if entry.path().is_file() => entries.push(entry),
                Ok(_) => {}
                Err(error) => self.skipped.push(error.to_string()),
            }
        }
        for entry in &entries {
            let name = entry.file_name().to_string_lossy();
            if name.contains(".so")
                && crate::host::loadable(entry.path()).is_some()
                && let Some(dir) = entry.path().parent().and_then(|dir| dir.canonicalize().ok())
            {
                judge.installed.entry(name.into_owned()).or_insert(dir);
            }
        }
        entries.sort_by_key(|entry| entry.file_type().is_symlink());
        let mut seen = HashSet::new();
        entries.retain(|entry| entry.path().canonicalize().is_ok_and(|path| seen.insert(path)));
        entries.iter().map(|entry| entry.path().to_owned()).collect()
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for file in &self.files {
            let verdict = match &file.problem {
                Some(problem) => {
                    problem.strip_prefix(&format!("{} ", file.path)).unwrap_or(problem)
                }
                None if file.command.is_none() => "is a static library that uses verbs",
                None if file.needs_exp && !file.needs_ofv_run => "needs OFV_EXP=1",
                None if file.needs_exp => "needs `ofv run --exp`",
                None if file.needs_ofv_run => "needs `ofv run`",
                None if !file.enabled_path.is_empty() => "runs with the LD_LIBRARY_PATH below",
                None => "runs as it is",
            };
            lines.push(format!("{}: {verdict}", file.path));
        }
        lines.extend(self.skipped.iter().map(|line| format!("skipped: {line}")));
        lines.extend(self.notes.iter().map(|line| format!("note: {line}")));
        let with_verbs = self.files.iter().filter(|file| file.uses_verbs).count();
        lines.push(format!(
            "programs and libraries checked: {}, of which {with_verbs} use verbs",
            self.checked
        ));
        lines
    }
}
