//! The installed files. They are found from this program's own path, so the tree can be moved.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub struct Tree {
    /// `LIBDIR/ofverbs`. `bin/ofv` is a link to the program in it.
    private: PathBuf,
}

impl Tree {
    pub fn find() -> Result<Self> {
        let program =
            std::env::current_exe().context("cannot find my own path; is /proc mounted?")?;
        let tree = Self { private: program.parent().unwrap_or(&program).to_owned() };
        ensure!(
            tree.shim().exists(),
            "{} is not part of an installed tree; use the bin/ofv that `make install` makes",
            program.display()
        );
        Ok(tree)
    }

    pub fn libdir(&self) -> &Path {
        self.private.parent().unwrap_or(&self.private)
    }

    pub fn shim(&self) -> PathBuf {
        self.libdir().join("libofverbs.so.1")
    }

    pub fn private(&self, name: &str) -> PathBuf {
        self.private.join(name)
    }
}
