//! `ofv sim` and `ofv simctl`.
//!
//! This process starts the device and the command, passes signals on, and waits. The device is a
//! process of its own that ends with this one, so it cleans up even after SIGKILL.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitCode, ExitStatus};

use anyhow::{Result, ensure};
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{self, SigHandler, SigSet, SigmaskHow, Signal};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::sys::wait::waitpid;
use nix::unistd::{self, ForkResult, Pid};
use ofv_sim::{Options, PRELOAD_NAME, Server};

use crate::launch::{self, Program, suits_loader};
use crate::tree::Tree;

const PASSED_ON: [Signal; 7] = [
    Signal::SIGHUP,
    Signal::SIGINT,
    Signal::SIGQUIT,
    Signal::SIGTERM,
    Signal::SIGUSR1,
    Signal::SIGUSR2,
    Signal::SIGALRM,
];

pub fn simulate(options: &Options, program: &Program) -> Result<ExitCode> {
    let preload = Tree::find()?.private(PRELOAD_NAME);
    // SAFETY: this installs no handler. Were the signal ignored, there would be no exit status.
    unsafe { signal::signal(Signal::SIGCHLD, SigHandler::SigDfl) }?;
    let handled = SigSet::from_iter(PASSED_ON) | Signal::SIGCHLD;
    let callers_mask = handled.thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let Some(device) = Device::start(options)? else {
        return Ok(ExitCode::from(launch::OWN_FAILURE));
    };

    let mut command = program.command();
    for (name, value) in ofv_sim::variables(&device.dir, options) {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let preload = loadable(preload, &device.dir)?;
    ofv_sim::write_rsh(&device.dir, options, &preload)?;
    launch::preload(&mut command, &[preload])?;
    // SAFETY: both are plain system calls, and this process has one thread.
    unsafe {
        command.pre_exec(move || {
            nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
            Ok(callers_mask.thread_set_mask()?)
        })
    };
    let status = match command.spawn() {
        Ok(child) => supervise(child, &handled)?,
        Err(error) => return Ok(launch::report_failure(&command, &error)),
    };
    drop(device);
    imitate(status)
}

/// A path to `library` that LD_PRELOAD can hold.
fn loadable(library: PathBuf, dir: &Path) -> Result<PathBuf> {
    if suits_loader(&library) {
        return Ok(library);
    }
    let link = dir.join(PRELOAD_NAME);
    ensure!(
        suits_loader(&link),
        "LD_PRELOAD cannot hold {}; set TMPDIR to a path without spaces",
        link.display()
    );
    std::os::unix::fs::symlink(library, &link)?;
    Ok(link)
}

fn supervise(mut child: Child, handled: &SigSet) -> Result<ExitStatus> {
    let signals = SignalFd::with_flags(handled, SfdFlags::SFD_CLOEXEC)?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        let Some(info) = signals.read_signal()? else { continue };
        let signal = Signal::try_from(info.ssi_signo as i32)?;
        // The terminal sends Ctrl-C and Ctrl-\ to the command as well.
        let is_from_keyboard =
            info.ssi_code == libc::SI_KERNEL && matches!(signal, Signal::SIGINT | Signal::SIGQUIT);
        if signal != Signal::SIGCHLD && !is_from_keyboard {
            let _ = signal::kill(Pid::from_raw(child.id() as i32), signal);
        }
    }
}

/// Ends as the command did. A shell tells death by a signal from an exit status.
fn imitate(status: ExitStatus) -> Result<ExitCode> {
    let Some(number) = status.signal() else {
        return Ok(ExitCode::from(status.code().unwrap_or(1) as u8));
    };
    if let Ok(signal) = Signal::try_from(number) {
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
        // SAFETY: this installs no handler. It fails for SIGKILL, which has none anyway.
        let _ = unsafe { signal::signal(signal, SigHandler::SigDfl) };
        SigSet::from(signal).thread_unblock()?;
        signal::raise(signal)?;
    }
    Ok(ExitCode::from(128 + number as u8))
}

/// The device process. Dropping this ends it.
struct Device {
    pid: Pid,
    dir: PathBuf,
    lifeline: Option<UnixStream>,
}

impl Device {
    /// `None` if it did not start, and has said why.
    fn start(options: &Options) -> Result<Option<Self>> {
        let (mut ours, theirs) = UnixStream::pair()?;
        // SAFETY: this process has one thread.
        let ForkResult::Parent { child: pid } = (unsafe { unistd::fork() })? else {
            drop(ours);
            let result = serve(options, theirs).inspect_err(|error| eprintln!("ofv: {error:#}"));
            std::process::exit(result.is_err().into());
        };
        drop(theirs);
        let mut dir = Vec::new();
        ours.read_to_end(&mut dir)?;
        if dir.is_empty() {
            waitpid(pid, None)?;
            return Ok(None);
        }
        Ok(Some(Self { pid, dir: OsString::from_vec(dir).into(), lifeline: Some(ours) }))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.lifeline = None;
        let _ = waitpid(self.pid, None);
        // It is gone already, unless someone killed the device.
        let _ = std::fs::remove_dir_all(&self.dir);
    }
}

fn serve(options: &Options, mut lifeline: UnixStream) -> Result<()> {
    // Signals for the command's process group must not end the device under it.
    unistd::setsid()?;
    let server = Server::start(options)?;
    let null = File::options().read(true).write(true).open("/dev/null")?;
    unistd::dup2_stdin(&null)?;
    unistd::dup2_stdout(&null)?;
    lifeline.write_all(server.dir().as_os_str().as_bytes())?;
    lifeline.shutdown(std::net::Shutdown::Write)?;
    let terminated = SignalFd::new(&SigSet::from(Signal::SIGTERM))?;
    server.run(&[lifeline.as_fd(), terminated.as_fd()])
}

/// The simulator parses an order with the same definitions that this program has just used.
pub fn control() -> Result<ExitCode> {
    let words: Vec<_> = std::env::args().skip_while(|word| word != "simctl").skip(1).collect();
    crate::print(ofv_sim::ask(&words.join(" "))?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
