//! `ofv build`.
//!
//! CPPFLAGS and LDFLAGS would reach only the build systems that honour them, and would override
//! a Makefile's defaults. The compiler itself reads the variables used here.

use std::process::ExitCode;

use anyhow::Result;

use crate::launch::{self, Program, prepend};
use crate::tree::Tree;

pub fn build(exp: bool, program: &Program) -> Result<ExitCode> {
    let tree = Tree::find()?;
    let mut command = program.command();
    let mut headers = vec![tree.private("overlay")];
    headers.extend(exp.then(|| tree.private("exp")));
    prepend(&mut command, "CPATH", &headers)?;
    // gcc and clang look for the linker in the first, other compilers in the second.
    prepend(&mut command, "COMPILER_PATH", &[tree.private("bin")])?;
    prepend(&mut command, "PATH", &[tree.private("bin")])?;
    prepend(&mut command, "PKG_CONFIG_PATH", &[tree.libdir().join("pkgconfig")])?;
    Ok(launch::exec(command))
}
