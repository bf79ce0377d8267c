//! The preload of `ofv sim`. It stands where the kernel's system call boundary would: calls on
//! `/dev/infiniband/uverbsN` go to the device process, those that ask about the host get the
//! simulated one's answer, and all others pass through.

mod answer;
mod connection;
mod environment;
mod host;
mod ioctl;
mod mapping;
mod status;
mod user;

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use answer::{Outcome, answer, finish, out_of_line};
use connection::{Connection, Node};
use environment::Entries;
use libc::{AT_EMPTY_PATH, AT_FDCWD, AT_SYMLINK_NOFOLLOW};
use nix::errno::Errno;

// Rust's library wants an unwinder. The shared one, loaded this early, would take the place of a
// newer one that the program brings.
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle,+whole-archive")]
unsafe extern "C" {}

/// `name` ends in a NUL. Where a function has two versions, an old glibc's `dlsym` gives the first.
/// The other processors' glibc began after these.
fn find_next(name: &str) -> *mut c_void {
    let version = match name {
        "realpath\0" => Some(c"GLIBC_2.3"),
        "posix_spawn\0" | "posix_spawnp\0" => Some(c"GLIBC_2.15"),
        _ => None,
    };
    // SAFETY: both are C strings.
    unsafe {
        match version.filter(|_| cfg!(target_arch = "x86_64")) {
            Some(version) => libc::dlvsym(libc::RTLD_NEXT, name.as_ptr().cast(), version.as_ptr()),
            None => libc::dlsym(libc::RTLD_NEXT, name.as_ptr().cast()),
        }
    }
}

/// Calls the next definition of a C function. Arguments after a `;` are variadic, and ppc64le
/// needs them passed so.
macro_rules! next {
    ($name:expr, ($($arg:ident: $type:ty),* $(; $more:ident: $_:ty)?) -> $ret:ty) => {{
        static NEXT: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());
        // `dlsym` waits while another thread runs a library's constructor, and a system call does not.
        #[used]
        #[unsafe(link_section = ".init_array")]
        static AT_LOAD: extern "C" fn() = {
            extern "C" fn look_up() {
                NEXT.store(find_next(concat!($name, "\0")), Release);
                // SAFETY: this only clears the message of a look-up that has failed.
                unsafe { libc::dlerror() };
            }
            look_up
        };
        let mut address = NEXT.load(Acquire);
        if address.is_null() {
            address = find_next(concat!($name, "\0"));
            NEXT.store(address, Release);
        }
        type Function = Option<unsafe extern "C" fn($($arg: $type),* $(, $more: ...)?) -> $ret>;
        // SAFETY: this is libc's function of that name and type, and the arguments are the caller's.
        match unsafe { std::mem::transmute::<*mut c_void, Function>(address) } {
            // SAFETY: as above.
            Some(function) => unsafe { function($($arg),* $(, $more)?) },
            None => finish(Err(Errno::ENOSYS)) as $ret,
        }
    }};
}

/// Defines C functions that share a signature. Variadic ones take their optional argument as a
/// fixed one, which x86-64, aarch64 and ppc64le all deliver in the same register.
///
/// `ARGUMENT => FUNCTION` replaces that argument where the function gives `Some` other. The body
/// gives `Some` result where the simulator answers the call itself.
macro_rules! interpose {
    ($($name:ident)|+, $args:tt -> $ret:ty, $old:ident => $new:path $(, $body:expr)?) => {
        interpose!(@each $($name)+, $args -> $ret, [$old => $new], None $(.or($body))?);
    };
    ($($name:ident)|+, $args:tt -> $ret:ty, $body:expr) => {
        interpose!(@each $($name)+, $args -> $ret, [], $body);
    };
    (@each $($name:ident)+, $args:tt -> $ret:ty, $change:tt, $body:expr) => {
        $(interpose!(@one $name, $args, $args -> $ret, $change, $body);)+
    };
    (@one $name:ident, $args:tt, ($($arg:ident: $type:ty),* $(; $more:ident: $its:ty)?) -> $ret:ty,
        [$($old:ident => $new:path)?], $body:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($arg: $type),* $(, $more: $its)?) -> $ret {
            if let Some(result) = out_of_line(|| $body) {
                return finish(result) as $ret;
            }
            $(let replacement = out_of_line(|| $new($old));
            let $old = replacement.as_ref().map_or($old, |new| new.as_ptr());)?
            next!(stringify!($name), $args -> $ret)
        }
    };
}

/// Arguments that are only passed on, and paths.
type Pointer = *mut c_void;
type Path = *const c_char;

fn open_node(path: Path, flags: c_int) -> Outcome {
    answer(Node::at(user::string(path)?), |node| node.open(flags).map(|fd| fd as isize))
}

fn describe(dir: c_int, path: Path, out: *mut libc::stat) -> Outcome {
    // SAFETY: the caller passes room for a `struct stat`.
    answer(status::node(dir, path), |node| unsafe { status::stat(node, out) })
}

/// Answers for every file. `dlsym` cannot find these old functions in every glibc that has them.
fn describe_any(dir: c_int, path: Path, out: *mut libc::stat, flags: c_int) -> Outcome {
    let of_other =
        || host::with_redirected(path, |path| connection::stat_at(dir, path, out, flags));
    Some(describe(dir, path, out).unwrap_or_else(of_other))
}

// Device files.
interpose!(open | open64, (path: Path, flags: c_int; mode: c_uint) -> c_int,
    path => host::redirect, open_node(path, flags));
interpose!(openat | openat64, (dir: c_int, path: Path, flags: c_int; mode: c_uint) -> c_int,
    path => host::redirect, open_node(path, flags));
interpose!(__open_2 | __open64_2, (path: Path, flags: c_int) -> c_int,
    path => host::redirect, open_node(path, flags));
interpose!(write, (fd: c_int, data: *const c_void, length: usize) -> isize,
    answer(Connection::of(fd), |device| device.write(data as u64, length).map(|()| length as isize)));
interpose!(ioctl, (fd: c_int, request: c_ulong; argument: Pointer) -> c_int,
    answer(Connection::of(fd), |device| ioctl::run(&device, request, argument as u64).map(|()| 0)));
interpose!(flock, (fd: c_int, operation: c_int) -> c_int,
    answer(Connection::of_any_copy(fd), |device| device.lock(operation).map(|()| 0)));
// Without RDMA netlink, libibverbs looks at SYSFS_PATH and not at the host's adapters.
interpose!(socket, (domain: c_int, kind: c_int, protocol: c_int) -> c_int,
    (domain == libc::AF_NETLINK && protocol == libc::NETLINK_RDMA)
        .then_some(Err(Errno::EPROTONOSUPPORT)));

// The status of files.
interpose!(stat | stat64 | lstat | lstat64, (path: Path, out: *mut libc::stat) -> c_int,
    path => host::redirect, describe(AT_FDCWD, path, out));
interpose!(fstat | fstat64, (fd: c_int, out: *mut libc::stat) -> c_int,
    describe(fd, c"".as_ptr(), out));
interpose!(fstatat | fstatat64, (dir: c_int, path: Path, out: *mut libc::stat, flags: c_int) -> c_int,
    path => host::redirect, describe(dir, path, out));
interpose!(statx,
    (dir: c_int, path: Path, flags: c_int, mask: c_uint, out: *mut libc::statx) -> c_int,
    // SAFETY: the caller passes room for a `struct statx`.
    path => host::redirect, answer(status::node(dir, path), |node| unsafe { status::statx(node, mask, out) }));
// Programs built against glibc before 2.33 call these instead.
interpose!(__xstat | __xstat64, (abi: c_int, path: Path, out: *mut libc::stat) -> c_int,
    describe_any(AT_FDCWD, path, out, 0));
interpose!(__lxstat | __lxstat64, (abi: c_int, path: Path, out: *mut libc::stat) -> c_int,
    describe_any(AT_FDCWD, path, out, AT_SYMLINK_NOFOLLOW));
interpose!(__fxstat | __fxstat64, (abi: c_int, fd: c_int, out: *mut libc::stat) -> c_int,
    describe_any(fd.max(-1), c"".as_ptr(), out, AT_EMPTY_PATH));
interpose!(__fxstatat | __fxstatat64,
    (abi: c_int, dir: c_int, path: Path, out: *mut libc::stat, flags: c_int) -> c_int,
    describe_any(dir, path, out, flags));

// The other ways into sysfs and /dev/infiniband.
interpose!(fopen | fopen64, (path: Path, mode: Pointer) -> Pointer, path => host::redirect);
interpose!(opendir, (path: Path) -> Pointer, path => host::redirect);
interpose!(chdir, (path: Path) -> c_int, path => host::redirect);
interpose!(scandir | scandir64,
    (path: Path, list: Pointer, filter: Pointer, order: Pointer) -> c_int,
    path => host::redirect);
interpose!(access | eaccess | euidaccess, (path: Path, mode: c_int) -> c_int, path => host::redirect);
interpose!(faccessat, (dir: c_int, path: Path, mode: c_int, flags: c_int) -> c_int,
    path => host::redirect);
interpose!(realpath, (path: Path, out: Pointer) -> Pointer, path => host::redirect);
interpose!(__realpath_chk, (path: Path, out: Pointer, room: usize) -> Pointer, path => host::redirect);
interpose!(readlinkat, (dir: c_int, path: Path, out: Pointer, size: usize) -> isize, path => host::redirect);
// jemalloc calls this one while it starts, too early for a `dlsym` that allocates.
interpose!(readlink, (path: Path, out: Pointer, size: usize) -> isize, host::with_redirected(path, |path| {
    // SAFETY: the arguments are the caller's.
    Some(Errno::result(unsafe { libc::syscall(libc::SYS_readlinkat, AT_FDCWD, path, out, size) } as isize))
}));
interpose!(listxattr | llistxattr, (path: Path, out: Pointer, size: usize) -> isize,
    path => host::redirect);
interpose!(getxattr | lgetxattr, (path: Path, name: Pointer, out: Pointer, size: usize) -> isize,
    path => host::redirect);

// The hosts of a cluster.
interpose!(gethostname, (out: *mut c_char, size: usize) -> c_int, name_host(out, size));
interpose!(__gethostname_chk, (out: *mut c_char, size: usize, room: usize) -> c_int,
    name_host(out, size.min(room)));
interpose!(uname, (out: *mut libc::utsname) -> c_int, describe_host(out));
interpose!(gethostid, () -> c_long, host::in_cluster().map(|host| Ok(host::id(host))));
interpose!(gethostbyname, (name: *const c_char) -> Pointer, name => host::address);
interpose!(getaddrinfo,
    (name: *const c_char, service: Pointer, hints: Pointer, out: Pointer) -> c_int,
    name => host::address);

fn name_host(out: *mut c_char, size: usize) -> Outcome {
    // SAFETY: the caller passes room for `size` bytes.
    Some(unsafe { host::write_name(host::in_cluster()?, out, size) })
}

fn describe_host(out: *mut libc::utsname) -> Outcome {
    let host = host::in_cluster()?;
    (next!("uname", (out: *mut libc::utsname) -> c_int) == 0).then(|| {
        // SAFETY: the kernel has just filled this struct.
        let name = unsafe { &mut (*out).nodename };
        // SAFETY: the pointer and the size are those of one array.
        unsafe { host::write_name(host, name.as_mut_ptr(), name.len()) }
    })
}

// The ways to start a program.
interpose!(execve | execvpe, (path: Pointer, words: Pointer, entries: Entries) -> c_int,
    entries => environment::repair);
interpose!(posix_spawn | posix_spawnp,
    (pid: Pointer, path: Pointer, files: Pointer, flags: Pointer, words: Pointer, entries: Entries)
        -> c_int,
    entries => environment::repair);

unsafe extern "C" {
    static environ: Entries;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execv(path: Pointer, words: Pointer) -> c_int {
    // SAFETY: this is how the function is defined.
    unsafe { execve(path, words, environ) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execvp(path: Pointer, words: Pointer) -> c_int {
    // SAFETY: this is how the function is defined.
    unsafe { execvpe(path, words, environ) }
}
