//! What the tests share: the staged tree, scratch directories, and commands with a deadline.

pub mod programs;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

use nix::sys::signal::{SigHandler, Signal, killpg, signal};
use nix::sys::wait::{Id, WaitPidFlag, waitid};
use nix::unistd::Pid;
use tempfile::TempDir;

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The build directory, with everything in it that the tests run.
pub fn target() -> &'static Path {
    static TARGET: LazyLock<PathBuf> = LazyLock::new(|| {
        // `make test` has done this, and a plain `cargo test` has not.
        if std::env::var_os("OFVERBS_TEST_READY").is_none() {
            make_test_inputs();
        }
        root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
    });
    &TARGET
}

/// Builds what the tests run, and installs nothing. If that fails, the whole run ends with one message.
fn make_test_inputs() {
    let mut make = Command::new("make");
    make.args(["-s", "test-inputs"]).env("INSTALL_PACKAGES", "no").current_dir(root());
    if !make.stdout(io::stderr()).status().is_ok_and(|status| status.success()) {
        // The test harness would capture `eprintln!`, and lose it at the exit.
        let _ = io::stderr().write_all(
            b"The suite did not run, because `make test-inputs` failed. cargo installs no system \
              packages: `make test` installs those that are missing, and runs the suite.\n",
        );
        std::process::exit(1);
    }
}

pub fn is_soak() -> bool {
    std::env::var_os("OFVERBS_TEST_SOAK").is_some()
}

/// The longest wait. It only turns a hang into a failure.
fn patience() -> Duration {
    Duration::from_secs(if is_soak() { 1800 } else { 400 })
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + patience();
    while !condition() {
        assert!(Instant::now() < deadline, "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A directory for one test, in which it runs shell commands.
///
/// They see `$ROOT`, the checkout; `$TARGET`; `$STAGE`, the installed tree, whose `ofv` is on the
/// path; and `$CFLAGS`. Their cache and temporary directories are in here.
pub struct Scratch {
    dir: TempDir,
    commands: AtomicU32,
    unset: Vec<&'static str>,
}

impl Default for Scratch {
    fn default() -> Self {
        let dir = tempfile::Builder::new().prefix("ofv-test-").tempdir().unwrap();
        fs::set_permissions(dir.path(), fs::Permissions::from_mode(0o755)).unwrap();
        fs::create_dir(dir.path().join("tmp")).unwrap();
        Self { dir, commands: AtomicU32::new(0), unset: Vec::new() }
    }
}

impl Scratch {
    /// Its commands do not inherit `variable`.
    pub fn without(mut self, variable: &'static str) -> Self {
        self.unset.push(variable);
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn start(&self, script: impl AsRef<OsStr>) -> Running {
        let number = self.commands.fetch_add(1, Ordering::Relaxed);
        let logs = ["out", "err"].map(|stream| self.path(format!(".{stream}{number}")));
        let stage = target().join("stage");
        let path = format!("{}/bin:{}", stage.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command.args(["-eo", "pipefail", "-c"]).arg(&script).current_dir(self.dir.path());
        command.env("ROOT", root()).env("TARGET", target()).env("STAGE", stage).env("PATH", path);
        command
            .env("CFLAGS", "-D_GNU_SOURCE -U_FORTIFY_SOURCE -O1 -g -Wall -Wextra -Werror")
            .env("LC_ALL", "C");
        // Some tests run make, which must not install system packages for them.
        command.env("INSTALL_PACKAGES", "no");
        command.env("TMPDIR", self.path("tmp")).env("XDG_CACHE_HOME", self.path("cache"));
        for inherited in [
            "OFV_EXP",
            "OFV_LINK",
            "OFV_LOG",
            "OFV_SUMMARY",
            "OFV_XRC_QP",
            "MAKEFLAGS",
            "MAKELEVEL",
            "PREFIX",
            "LIBDIR",
            "DESTDIR",
        ] {
            command.env_remove(inherited);
        }
        for variable in &self.unset {
            command.env_remove(variable);
        }
        command
            .stdin(Stdio::null())
            .stdout(File::create(&logs[0]).unwrap())
            .stderr(File::create(&logs[1]).unwrap());
        // SAFETY: these are plain system calls.
        unsafe {
            command.pre_exec(|| {
                // A run in the background or under nohup has these ignored.
                for ignored in [Signal::SIGINT, Signal::SIGQUIT, Signal::SIGHUP] {
                    signal(ignored, SigHandler::SigDfl)?;
                }
                // In a group of its own, it would not hear of a Ctrl-C that ends the test run.
                Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGTERM)?)
            })
        };
        let child = command.process_group(0).spawn().unwrap();
        Running { child, logs, script: script.as_ref().to_string_lossy().into_owned() }
    }

    pub fn run(&self, script: impl AsRef<OsStr>) -> Finished {
        self.start(script).wait()
    }

    /// Runs a script that must succeed, and returns its output.
    #[track_caller]
    pub fn ok(&self, script: impl AsRef<OsStr>) -> String {
        self.run(script).expect(0).stdout
    }
}

/// A process group of the test's own, which is killed if the test ends before it.
pub struct Running {
    child: Child,
    logs: [PathBuf; 2],
    script: String,
}

impl Running {
    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id() as i32)
    }

    pub fn wait(mut self) -> Finished {
        let (pid, (ended, has_ended)) = (self.pid(), mpsc::channel());
        // WNOWAIT leaves the status for `Child` to collect.
        let flags = WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT;
        std::thread::spawn(move || ended.send(waitid(Id::Pid(pid), flags)));
        assert!(
            has_ended.recv_timeout(patience()).is_ok(),
            "timed out waiting for {}",
            self.script
        );
        let [stdout, stderr] = self
            .logs
            .each_ref()
            .map(|log| String::from_utf8_lossy(&fs::read(log).unwrap()).into_owned());
        Finished { status: self.child.wait().unwrap(), stdout, stderr, script: self.script.clone() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            let _ = killpg(self.pid(), Signal::SIGKILL);
            let _ = self.child.wait();
        }
    }
}

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    script: String,
}

impl Finished {
    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        let Self { status, stdout, stderr, script } = &self;
        assert!(
            status.code() == Some(code),
            "{script}\nended with {status}, not {code}\n{stdout}{stderr}"
        );
        self
    }
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected {wanted:?} in:\n{text}");
}

/// How a C program meets the shim.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// Built through the overlay.
    Rebuilt,
    /// As this build of `tests/compile.sh`, in either case, with nothing of the product in sight.
    Old(&'static str),
}

impl Route {
    /// A command that compiles and links `arguments`, with the support code's header on the path.
    pub fn compile(self, arguments: &str) -> String {
        let build = match self {
            Self::Rebuilt => "rebuilt",
            Self::Old(build) => build,
        };
        format!("$ROOT/tests/compile.sh {} {arguments}", build.to_lowercase())
    }
}

/// Runs a command with the shim preloaded, beside the simulator's preload.
pub const PRELOAD: &str = "env LD_PRELOAD=$LD_PRELOAD:$STAGE/lib/libofverbs.so.1";

/// The support code, for a program with a `main` of its own.
pub const SUPPORT: &str = "$ROOT/tests/support/{adapter,node,process}.c";

/// A script that makes `./tree` a read-only copy of the staged tree, and `$AS_USER` a prefix that
/// runs a command as someone who is not root, with `./home` for a home.
pub const UNPRIVILEGED: &str = "
    cp -a $STAGE tree && mkdir -m 700 home && AS_USER=
    if [ $(id -u) = 0 ]; then
        chown 65534 home tmp && AS_USER='setpriv --reuid=65534 --regid=65534 --clear-groups'
    fi
    chmod -R a-w tree && trap 'chmod -R u+w tree' EXIT
    export PATH=$PWD/tree/bin:$PATH HOME=$PWD/home && unset XDG_CACHE_HOME
";

/// A directory as a site might have it, with:
/// - `ofed/`, which holds an old libibverbs whose functions all crash;
/// - `user.c`, which is `tests/programs/xrc_user.c`, and `main.o`, which returns its result;
/// - `plain.c`, a program without verbs.
pub fn site() -> Scratch {
    let scratch = Scratch::default();
    scratch.write("main.c", "int use_xrc(void); int main(void) { return use_xrc(); }");
    scratch.write("plain.c", "int main(void) { return 0; }");
    scratch.ok("mkdir ofed && gcc -c main.c && cp $ROOT/tests/programs/xrc_user.c user.c
         $ROOT/tests/old/standin.sh ofed/libibverbs.so.1
         ln -s libibverbs.so.1 ofed/libibverbs.so");
    scratch
}

/// A script that makes `mpi/` in a [`site`]: an installation laid out like Open MPI's, whose
/// `libmpi.so` gets `use_xrc` from an old plugin.
pub const MPI_WITH_PLUGIN: &str = r#"
    mkdir -p mpi/bin mpi/lib/openmpi
    gcc -shared -fPIC -o mpi/lib/openmpi/mca_btl_openib.so user.c -Lofed -libverbs
    gcc -shared -fPIC -o mpi/lib/openmpi/mca_btl_self.so plain.c
    gcc -shared -fPIC -Wl,-soname,libmpi.so -o mpi/lib/libmpi.so -x c - <<END
#include <dlfcn.h>
int use_xrc(void) {
    void *plugin = dlopen("$PWD/mpi/lib/openmpi/mca_btl_openib.so", RTLD_LAZY);
    return !plugin || ((int (*)(void))dlsym(plugin, "use_xrc"))();
}
END
    gcc -o mpi/bin/app main.o -Lmpi/lib -lmpi -Wl,-rpath,'$ORIGIN/../lib'
"#;
