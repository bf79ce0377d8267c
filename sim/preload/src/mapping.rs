//! `mmap`, by name or as a system call. Allocators use both and `dlsym` may allocate, so nothing
//! here looks a function up during a call.
//!
//! UCX watches mappings by patching the `mmap` that `dlsym` gives it, and then makes them through
//! `syscall`. If that is libc's `mmap`, the one here has to call it, or UCX sees nothing. If it is
//! the one here, only `syscall` is left to see a mapping of the device file.

use std::ffi::{c_int, c_long, c_void};
use std::os::fd::AsRawFd;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use nix::errno::Errno;

use crate::answer::{answer, finish};
use crate::connection::Connection;

static NEXT_MMAP: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());

#[used]
#[unsafe(link_section = ".init_array")]
static FIND_NEXT_MMAP: extern "C" fn() = {
    extern "C" fn find() {
        // SAFETY: the name is a C string.
        NEXT_MMAP.store(unsafe { libc::dlsym(libc::RTLD_NEXT, c"mmap".as_ptr()) }, Release);
    }
    find
};

/// Calls `map` with a descriptor and an offset: the caller's, or those that stand for a device's.
/// It stays out of `syscall`'s frame, in which a waiting thread can be cancelled.
#[inline(never)]
fn map_with(
    protection: c_int,
    flags: c_int,
    fd: c_int,
    offset: i64,
    map: impl Fn(c_int, i64) -> isize,
) -> isize {
    let device = Connection::of(fd).filter(|_| flags & libc::MAP_ANONYMOUS == 0);
    let mapped = answer(device, |device| {
        let file = device.file_to_map(offset, protection)?;
        Errno::result(map(file.as_raw_fd(), 0))
    });
    mapped.map_or_else(|| map(fd, offset), finish)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mmap(
    address: usize,
    length: usize,
    protection: c_int,
    flags: c_int,
    fd: c_int,
    offset: i64,
) -> isize {
    type Function = Option<unsafe extern "C" fn(usize, usize, c_int, c_int, c_int, i64) -> isize>;
    // SAFETY: this is libc's function of that type, and the caller asks for this mapping.
    map_with(protection, flags, fd, offset, |fd, offset| unsafe {
        match std::mem::transmute::<*mut c_void, Function>(NEXT_MMAP.load(Acquire)) {
            Some(function) => function(address, length, protection, flags, fd, offset),
            None => {
                let [protection, flags, fd] = [protection, flags, fd].map(c_long::from);
                libc::syscall(libc::SYS_mmap, address, length, protection, flags, fd, offset)
                    as isize
            }
        }
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mmap64(
    address: usize,
    length: usize,
    protection: c_int,
    flags: c_int,
    fd: c_int,
    offset: i64,
) -> isize {
    // SAFETY: the two are one function on a 64-bit system.
    unsafe { mmap(address, length, protection, flags, fd, offset) }
}

/// Rust has no stable assembly for ppc64le.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[unsafe(no_mangle)]
unsafe extern "C" fn syscall(
    number: c_long,
    a: i64,
    b: i64,
    c: i64,
    d: i64,
    e: i64,
    f: i64,
) -> isize {
    let enter = |e: i64, f: i64| {
        let result: isize;
        // SAFETY: the caller asks for this system call, and these are the registers that it uses.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            std::arch::asm!("syscall", inlateout("rax") number as isize => result, in("rdi") a, in("rsi") b,
                in("rdx") c, in("r10") d, in("r8") e, in("r9") f, lateout("rcx") _, lateout("r11") _);
            #[cfg(target_arch = "aarch64")]
            std::arch::asm!("svc 0", in("x8") number, inlateout("x0") a as isize => result, in("x1") b,
                in("x2") c, in("x3") d, in("x4") e, in("x5") f);
        }
        if (-4095..0).contains(&result) {
            Errno::set_raw(-result as i32);
            return -1;
        }
        result
    };
    match number {
        libc::SYS_mmap => {
            map_with(c as c_int, d as c_int, e as c_int, f, |fd, offset| enter(fd.into(), offset))
        }
        _ => enter(e, f),
    }
}
