//! `ofv build`.
//!
//! CPPFLAGS and LDFLAGS would reach only the build systems that honour them, and would override
//! a Makefile's defaults. So each compiler in PATH gets a wrapper, which sees its arguments. A
//! compiler that is named by its full path goes past that. It still reads CPATH, and it calls a
//! linker, which has a wrapper too.

mod arguments;
mod bindgen;
mod headers;
mod link;
pub mod recorded;
mod wrappers;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::launch::{self, Program, prepend};
use crate::tree::Tree;
use arguments::Arguments;
pub use wrappers::AS_WRAPPER;
use wrappers::Tool;

pub fn build(exp: bool, program: &Program) -> Result<ExitCode> {
    let tree = Tree::find()?;
    let exp = exp || crate::host::directories("CPATH").contains(&tree.private("exp"));
    let name = program.name();
    if name.components().count() > 1 && Tool::Compiler.is_real(name) {
        let mut command = launch::command(name);
        set_up(&mut command, &tree, exp)?;
        return compile(command, &tree, exp, program.arguments());
    }
    headers::warn_of_unseen_compiler(program);
    recorded::warn_before_installing(program);
    let mut command = program.command();
    set_up(&mut command, &tree, exp)?;
    Ok(launch::exec(command))
}

fn header_directories(tree: &Tree, exp: bool) -> Vec<PathBuf> {
    [tree.private("overlay")].into_iter().chain(exp.then(|| tree.private("exp"))).collect()
}

fn set_up(command: &mut Command, tree: &Tree, exp: bool) -> Result<()> {
    // These are an outer `ofv build`'s.
    Tool::Compiler.unwrap(command);
    Tool::Linker.unwrap(command);
    let search = launch::entries(command, "PATH");
    let compilers = Tool::Compiler.publish_wrappers(&search, tree, exp)?;
    let linkers = Tool::Linker.publish_wrappers(&search, tree, false)?;
    if !search.is_empty() {
        prepend(command, "PATH", &[&compilers[..], &linkers].concat())?;
    }
    prepend(command, "CCACHE_EXTRAFILES", &[wrappers::publish_compiler_times(&search)?])?;
    // gcc and clang look for the linker here first.
    prepend(command, "COMPILER_PATH", &linkers)?;
    prepend(command, "CPATH", &header_directories(tree, exp))?;
    bindgen::announce(command);
    prepend(command, "PKG_CONFIG_PATH", &[tree.libdir().join("pkgconfig")])
}

/// What a wrapper does. `words` are `[--exp] TOOL ARGUMENT...`.
///
/// It needs nothing from the environment, since CMake and libtool remember a wrapper's path and
/// may call it later without `ofv build`.
pub fn wrap(words: &[OsString]) -> Result<ExitCode> {
    let tree = Tree::find()?;
    let exp = words.first().is_some_and(|word| word == "--exp");
    let (tool, given) = words[exp.into()..].split_first().context("no tool is named")?;
    let tool = Path::new(tool);
    if Tool::called(tool) != Some(Tool::Linker) {
        return compile(launch::command(tool), &tree, exp, given);
    }
    let mut command = launch::command(wrappers::real_linker(tool));
    // The linker may be a script that calls another one.
    Tool::Linker.unwrap(&mut command);
    let mut arguments = Arguments::read(Tool::Linker, given);
    link::add_shim(&mut arguments, &tree);
    arguments.exec(command)
}

fn compile(mut command: Command, tree: &Tree, exp: bool, given: &[OsString]) -> Result<ExitCode> {
    // ccache and distcc, under a compiler's name, call the next one in PATH.
    Tool::Compiler.unwrap(&mut command);
    let headers = header_directories(tree, exp);
    prepend(&mut command, "CPATH", &headers)?;
    let mut arguments = Arguments::read(Tool::Compiler, given);
    headers::put_first(&mut command, &mut arguments, &headers);
    let uses_verbs = link::add_shim(&mut arguments, tree);
    // The linker's wrapper stays for a compiler that adds -libverbs itself. clang does not, and
    // the wrapper cannot tell which linker clang would have chosen.
    let name = Path::new(command.get_program()).file_name().unwrap_or_default();
    if uses_verbs || name.to_string_lossy().contains("clang") {
        Tool::Linker.unwrap(&mut command);
    }
    arguments.exec(command)
}
