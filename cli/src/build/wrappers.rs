//! The wrappers: for each compiler and linker in PATH, a file of the same name that calls `ofv`.
//!
//! A wrapper for a tool that is not there would mislead configure. So those for the system's
//! compilers are installed with a directory each, and all others are generated in the cache.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::tree::Tree;
use crate::{cache, host, launch};

/// The first argument of `ofv` when a wrapper calls it.
pub const AS_WRAPPER: &str = "--as-wrapper";

/// mpicc and nvcc are left out. They call one of these, and builds find their files by their path.
const COMPILERS: &str = "cc c++ CC c89 c99 f77 f90 f95 ftn gcc g++ g77 gfortran \
    clang clang++ flang flang-new amdclang amdclang++ amdflang armclang armclang++ armflang \
    icc icpc ifort icx icpx ifx pgcc pgCC pgc++ pgf77 pgf90 pgfortran nvc nvc++ nvfortran \
    xlc xlc_r xlC xlC_r xlc++ xlf xlf_r xlf90 xlf90_r craycc crayCC crayftn tcc";
const LINKERS: &str = "ld ld.bfd ld.gold ld.lld ld.mold";

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Compiler,
    Linker,
}

impl Tool {
    /// Goes by the name, which may have a target before it and a version after it, as
    /// `x86_64-linux-gnu-gcc-12` and `gcc44` do.
    pub fn called(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let is_version = |letter: char| letter.is_ascii_digit() || "-.".contains(letter);
        let unversioned = name.trim_end_matches(is_version);
        let ends_in = |name: &str, tool| {
            name.strip_suffix(tool).is_some_and(|target| target.is_empty() || target.ends_with('-'))
        };
        let is_among = |tools: &'static str| {
            tools.split(' ').any(|tool| ends_in(name, tool) || ends_in(unversioned, tool))
        };
        [(COMPILERS, Self::Compiler), (LINKERS, Self::Linker)]
            .into_iter()
            .find_map(|(tools, kind)| is_among(tools).then_some(kind))
    }

    fn label(self) -> &'static str {
        match self {
            Self::Compiler => "ofv-compilers-",
            Self::Linker => "ofv-linkers-",
        }
    }

    fn is_cache(self, dir: &Path) -> bool {
        dir.file_name().is_some_and(|name| name.as_bytes().starts_with(self.label().as_bytes()))
    }

    pub fn is_cached(self, wrapper: &Path) -> bool {
        wrapper.parent().is_some_and(|dir| self.is_cache(dir))
    }

    fn has_wrappers_in(self, dir: &Path) -> bool {
        let is_installed =
            dir.ancestors().nth(2).is_some_and(|dir| dir.ends_with("ofverbs/compilers"));
        self.is_cache(dir) || (self == Self::Compiler && is_installed)
    }

    /// Whether `path` is a tool of this kind, and not its wrapper.
    pub fn is_real(self, path: &Path) -> bool {
        Self::called(path) == Some(self)
            && !path.parent().is_some_and(|dir| self.has_wrappers_in(dir))
    }

    /// Hides this kind of wrapper from `command`.
    pub fn unwrap(self, command: &mut Command) {
        for variable in ["PATH", "COMPILER_PATH"] {
            launch::remove(command, variable, |dir| self.has_wrappers_in(dir));
        }
    }

    /// The first of each name in `search`.
    fn find_all(self, search: &[PathBuf]) -> BTreeMap<OsString, PathBuf> {
        let mut tools = BTreeMap::new();
        let dirs =
            search.iter().filter_map(|dir| std::path::absolute(Path::new(".").join(dir)).ok());
        for file in dirs.filter_map(|dir| dir.read_dir().ok()).flatten().flatten() {
            let path = file.path();
            if Self::called(&path) == Some(self) && launch::is_executable(&path) {
                tools.entry(file.file_name()).or_insert(path);
            }
        }
        tools
    }

    /// Returns the directories that have a wrapper for each tool of this kind in `search`.
    pub fn publish_wrappers(
        self,
        search: &[PathBuf],
        tree: &Tree,
        exp: bool,
    ) -> Result<Vec<PathBuf>> {
        let ofv = tree.private("ofv");
        let (mut dirs, mut scripts) = (Vec::new(), Vec::new());
        for (name, tool) in self.find_all(search) {
            if let Some(dir) = installed_wrapper(&name, &tool, tree, exp) {
                dirs.push(dir);
                continue;
            }
            let mut words = vec![ofv.as_os_str().as_bytes(), AS_WRAPPER.as_bytes()];
            words.extend(exp.then_some(b"--exp".as_slice()));
            words.push(tool.as_os_str().as_bytes());
            let call = shlex::bytes::try_join(words)?;
            let contents = [b"#!/bin/sh\nexec ", &*call, b" \"$@\"\n"].concat();
            scripts.push(cache::Entry { name, contents, is_program: true });
        }
        dirs.push(cache::publish(self.label(), &scripts)?);
        Ok(dirs)
    }
}

/// The directory of the wrapper for `tool` in the tree, which lasts and which everybody can run.
fn installed_wrapper(name: &OsStr, tool: &Path, tree: &Tree, exp: bool) -> Option<PathBuf> {
    let dir = tree.private("compilers").join(if exp { "exp" } else { "plain" }).join(name);
    let is_systems = tool.parent()?.canonicalize().ok()? == Path::new("/usr/bin");
    // A build that records a path does not quote it.
    let word = dir.as_os_str().as_bytes();
    let is_one_word = shlex::bytes::try_quote(word).is_ok_and(|quoted| quoted == word);
    (is_systems && is_one_word && launch::is_executable(&dir.join(name))).then_some(dir)
}

/// Whether a cached wrapper has `--exp`, and the tool that it calls.
pub fn wrapped_by(wrapper: &Path) -> Option<(bool, PathBuf)> {
    let script = std::fs::read(Some(wrapper).filter(|path| path.is_file())?).ok()?;
    let words = shlex::bytes::split(&script)?;
    let tool = words.iter().rev().nth(1)?;
    Some((words.iter().any(|word| word == b"--exp"), OsStr::from_bytes(tool).into()))
}

/// A file that changes when a compiler is upgraded. `ccache gcc` takes the wrapper for the
/// compiler, and would not notice.
pub fn publish_compiler_times(search: &[PathBuf]) -> Result<PathBuf> {
    let time =
        |tool: &PathBuf| format!("{tool:?} {:?}\n", tool.metadata().and_then(|its| its.modified()));
    let contents = String::from_iter(Tool::Compiler.find_all(search).values().map(time)).into();
    let entry = cache::Entry { name: "compilers".into(), contents, is_program: false };
    Ok(cache::publish("ofv-times-", &[entry])?.join("compilers"))
}

/// The linker that the caller would have found without the wrapper for `wrapped`.
///
/// gcc adds its own directories to COMPILER_PATH, and a toolchain may have a linker in those.
pub fn real_linker(wrapped: &Path) -> PathBuf {
    let name = wrapped.file_name().unwrap_or_default();
    (["COMPILER_PATH", "PATH"].into_iter().flat_map(host::directories))
        .skip_while(|dir| !Tool::Linker.has_wrappers_in(dir))
        .filter(|dir| !Tool::Linker.has_wrappers_in(dir))
        .map(|dir| Path::new(".").join(dir).join(name))
        .find(|path| launch::is_executable(path))
        .unwrap_or_else(|| wrapped.to_owned())
}
