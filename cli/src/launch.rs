//! The command that `build`, `run` and `sim` wrap, and its environment.

use std::ffi::{OsStr, OsString};
use std::io::{Error, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicU64, Ordering};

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
    pub fn name(&self) -> &Path {
        Path::new(&self.words[0])
    }

    pub fn arguments(&self) -> &[OsString] {
        &self.words[1..]
    }

    pub fn command(&self) -> Command {
        let mut command = command(self.name());
        command.args(self.arguments());
        command
    }
}

/// Bit N-1 is set if the caller of `ofv` ignores signal N.
static IGNORED_SIGNALS: AtomicU64 = AtomicU64::new(0);

/// Rust's runtime ignores SIGPIPE before `main`, so the caller's choice is read earlier still.
#[used]
#[unsafe(link_section = ".init_array")]
static NOTE_IGNORED_SIGNALS: extern "C" fn() = {
    extern "C" fn note() {
        for signal in 1..=64 {
            // SAFETY: the struct is plain data, and without a new action nothing is changed.
            let is_ignored = unsafe {
                let mut action: libc::sigaction = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                    && action.sa_sigaction == libc::SIG_IGN
            };
            IGNORED_SIGNALS.fetch_or(u64::from(is_ignored) << (signal - 1), Ordering::Relaxed);
        }
    }
    note
};

/// A command that ignores the signals that the caller of `ofv` ignores.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    let ignored = IGNORED_SIGNALS.load(Ordering::Relaxed);
    // SAFETY: `signal` may be called between fork and exec, and this installs no handler.
    unsafe {
        command.pre_exec(move || {
            for signal in (1..=64).filter(|signal| ignored >> (signal - 1) & 1 != 0) {
                libc::signal(signal, libc::SIG_IGN);
            }
            Ok(())
        })
    };
    command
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

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && nix::unistd::access(path, nix::unistd::AccessFlags::X_OK).is_ok()
}

/// The loader splits LD_PRELOAD at spaces and colons, and LD_LIBRARY_PATH at semicolons too.
pub fn suits_loader(path: &Path) -> bool {
    !path.as_os_str().as_bytes().iter().any(|byte| b" :;".contains(byte))
}

/// The value that `command` would see. An empty one counts as unset.
fn value(command: &Command, variable: &str) -> Option<OsString> {
    let changed = command.get_envs().find(|(name, _)| *name == variable);
    let value =
        changed.map_or_else(|| std::env::var_os(variable), |(_, value)| value.map(Into::into));
    value.filter(|value| !value.is_empty())
}

/// The entries of a list of paths, as `command` would see it.
pub fn entries(command: &Command, variable: &str) -> Vec<PathBuf> {
    let separators: &[u8] = if variable == "LD_PRELOAD" { b": " } else { b":" };
    let Some(list) = value(command, variable) else { return Vec::new() };
    let entries = list.as_bytes().split(|byte| separators.contains(byte));
    entries.map(|entry| OsStr::from_bytes(entry).into()).collect()
}

fn set_entries(command: &mut Command, variable: &str, entries: &[PathBuf]) {
    let entries: Vec<_> = entries.iter().map(|entry| entry.as_os_str()).collect();
    if entries.is_empty() {
        command.env_remove(variable);
    } else {
        command.env(variable, entries.join(OsStr::new(":")));
    }
}

/// Puts `paths` at the front of a colon-separated variable, and keeps the caller's entries.
pub fn prepend(command: &mut Command, variable: &str, paths: &[impl AsRef<Path>]) -> Result<()> {
    let ours: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
    for path in &ours {
        ensure!(
            !path.as_os_str().as_bytes().contains(&b':'),
            "{variable} cannot hold {}; move it to a path without a colon",
            path.display()
        );
    }
    let mut theirs = entries(command, variable);
    theirs.retain(|entry| !ours.contains(entry));
    set_entries(command, variable, &[ours, theirs].concat());
    Ok(())
}

/// Puts those of `paths` that a list lacks at its end. They have to suit the loader.
pub fn append(command: &mut Command, variable: &str, paths: &[PathBuf]) {
    let theirs = entries(command, variable);
    let ours = Vec::from_iter(paths.iter().filter(|path| !theirs.contains(path)).cloned());
    set_entries(command, variable, &[theirs, ours].concat());
}

/// Takes the entries that are `unwanted` out of a list of paths.
pub fn remove(command: &mut Command, variable: &str, unwanted: impl Fn(&Path) -> bool) {
    let (removed, kept): (Vec<_>, Vec<_>) =
        entries(command, variable).into_iter().partition(|entry| unwanted(entry));
    if !removed.is_empty() {
        set_entries(command, variable, &kept);
    }
}

/// Puts `libraries` at the front of LD_PRELOAD, in a way that AddressSanitizer accepts.
pub fn preload(command: &mut Command, libraries: &[impl AsRef<Path>]) -> Result<()> {
    // Its runtime wants to be the first library, so that nothing takes `malloc` from it. Ours do
    // not, so its check is turned off. Later options win, so the caller can turn it on again.
    const ANY_ORDER: &str = "verify_asan_link_order=0";
    let theirs = value(command, "ASAN_OPTIONS");
    if !theirs.as_ref().is_some_and(|options| options.to_string_lossy().contains(ANY_ORDER)) {
        let options: Vec<_> = [ANY_ORDER.into()].into_iter().chain(theirs).collect();
        command.env("ASAN_OPTIONS", options.join(OsStr::new(":")));
    }
    let mut first = entries(command, "LD_PRELOAD");
    first.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("libasan.") || name.starts_with("libclang_rt.asan")
    });
    first.extend(libraries.iter().map(|path| path.as_ref().to_owned()));
    prepend(command, "LD_PRELOAD", &first)
}
