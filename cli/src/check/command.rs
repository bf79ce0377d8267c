//! The shell command that starts a program.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::known::name_of;
use crate::host;
use crate::text::quote;

#[derive(Default, Clone)]
pub struct Command {
    /// What is added to LD_LIBRARY_PATH.
    pub library_path: Vec<PathBuf>,
    /// The values are words for a shell.
    pub variables: BTreeMap<&'static str, String>,
    /// The fastest speed that the program may be told of.
    pub link: Option<u8>,
    /// `Some` if it needs `ofv run`, with these flags.
    pub ofv_run: Option<BTreeSet<&'static str>>,
    /// The program gets ofverbs from an enabled tree.
    pub is_enabled: bool,
}

/// The full path of `ofv`, since a rank that ssh starts has another PATH. The one by which it was
/// called is the likeliest to be the same on other hosts, and to outlast an upgrade.
static OFV: LazyLock<PathBuf> = LazyLock::new(|| {
    let called = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let Ok(myself) = std::env::current_exe() else { return called };
    let dirs = host::directories("PATH").into_iter().chain([PathBuf::new()]);
    let mut paths = dirs.filter_map(|dir| std::path::absolute(dir.join(&called)).ok());
    let is_myself = |path: &PathBuf| path.canonicalize().is_ok_and(|real| real == myself);
    // A path with `..` needs the directory from which it was called.
    let is_direct = |path: &PathBuf| path.iter().all(|part| part != "..");
    paths.find(|path| is_myself(path) && is_direct(path)).unwrap_or(myself)
});

impl Command {
    pub fn run_with(&mut self, flag: Option<&'static str>) {
        if flag.is_some() || !self.is_enabled {
            self.ofv_run.get_or_insert_default().extend(flag);
        }
    }

    /// It starts with a program and not with an assignment, so that a launcher can go before it.
    pub fn line(&self, program: &Path) -> String {
        let first = if self.ofv_run.is_some() { &OFV } else { program };

        let mut words = Vec::new();
        if !self.library_path.is_empty() {
            let dirs: Vec<_> = self.library_path.iter().map(|dir| dir.as_os_str()).collect();
            let dirs = quote(dirs.join(OsStr::new(":")));
            words
                .push(format!("LD_LIBRARY_PATH=\"${{LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}}\"{dirs}"));
        }
        words.extend(self.link.map(|speed| format!("OFV_LINK={}", name_of(speed))));
        words.extend(self.variables.iter().map(|(name, value)| format!("{name}={value}")));
        if !words.is_empty() {
            words.insert(0, "env".into());
            // env would take such a path for one more assignment.
            if first.as_os_str().as_bytes().contains(&b'=') {
                words.push(r#"sh -c 'exec "$0" "$@"'"#.into());
            }
        }
        if let Some(flags) = &self.ofv_run {
            words.extend([word_for(&OFV), "run".into()]);
            words.extend(flags.iter().chain(&["--"]).map(|&flag| flag.into()));
        }
        words.push(word_for(program));
        words.join(" ")
    }
}

/// The path must not look like an option, or like a job to a shell.
fn word_for(program: &Path) -> String {
    match program.as_os_str().as_bytes() {
        [b'-' | b'+' | b'%', ..] => quote(Path::new(".").join(program)),
        _ => quote(program),
    }
}
