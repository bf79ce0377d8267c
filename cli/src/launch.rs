//! The command that `build`, `run` and `sim` wrap, and its environment.

use std::ffi::OsString;
use std::io::{Error, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};

// The statuses that env(1) uses.
pub const OWN_FAILURE: u8 = 125;
const CANNOT_EXECUTE: u8 = 126;
const NOT_FOUND: u8 = 127;

#[derive(clap::Args)]
pub struct Program {
    /// The command and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND", value_hint = clap::ValueHint::CommandWithArguments)]
    words: Vec<OsString>,
}

impl Program {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }
}

/// Becomes the command, so that stdio, signals and the exit status are simply its own.
pub fn exec(mut command: Command) -> ExitCode {
    let error = command.exec();
    report_failure(&command, &error)
}

pub fn report_failure(command: &Command, error: &Error) -> ExitCode {
    eprintln!("ofv: cannot run {}: {error}", command.get_program().display());
    ExitCode::from(if error.kind() == ErrorKind::NotFound { NOT_FOUND } else { CANNOT_EXECUTE })
}

/// The loader splits LD_PRELOAD at spaces and colons, and LD_LIBRARY_PATH at semicolons too.
pub fn suits_loader(path: &Path) -> bool {
    !path.as_os_str().as_bytes().iter().any(|byte| b" :;".contains(byte))
}

/// Puts `paths` at the front of a colon-separated variable, and keeps the caller's entries.
pub fn prepend(command: &mut Command, variable: &str, paths: &[impl AsRef<Path>]) -> Result<()> {
    let mut entries: Vec<&[u8]> = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let entry = path.as_os_str().as_bytes();
        ensure!(
            !entry.contains(&b':'),
            "{variable} cannot hold {}; move it to a path without a colon",
            path.display()
        );
        entries.push(entry);
    }
    // An empty entry would mean the current directory.
    let before = std::env::var_os(variable).filter(|before| !before.is_empty());
    let ours = entries.clone();
    let theirs = before.iter().flat_map(|before| before.as_bytes().split(|&byte| byte == b':'));
    entries.extend(theirs.filter(|entry| !ours.contains(entry)));
    command.env(variable, std::ffi::OsStr::from_bytes(&entries.join(&b':')));
    Ok(())
}
