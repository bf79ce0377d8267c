//! `ofv run`.

use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::launch::{self, Program, prepend, suits_loader};
use crate::tree::Tree;
use crate::{cache, facade, verbs};

pub fn run(program: &Program) -> Result<ExitCode> {
    let shim = Tree::find()?.shim();
    let real = verbs::libibverbs()?;
    let library =
        facade::make(&shim, &real).with_context(|| format!("cannot read {}", real.display()))?;
    let dir = cache::publish(&[facade::SONAME, "libibverbs.so"], &library)?;

    let mut command = program.command();
    // With the façade loaded first, not even a program's RPATH can bring in another libibverbs.
    // It needs the shim in turn, so a path that LD_PRELOAD cannot hold may be left out.
    let mut preloads = vec![shim, dir.join(facade::SONAME)];
    preloads.retain(|path| suits_loader(path));
    prepend(&mut command, "LD_PRELOAD", &preloads)?;
    prepend(&mut command, "LD_LIBRARY_PATH", &[dir])?;
    Ok(launch::exec(command))
}
