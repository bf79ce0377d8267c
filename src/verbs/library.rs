//! The next definitions of the verbs that the shim exports, logged and with their results mapped.
//! Those are libibverbs' own, unless the user has a library after the shim that wraps them.
//!
//! Each is as unsafe as its C twin. The attributes stay raw pointers, because a legacy program's
//! are smaller than the modern types say.

#![allow(clippy::missing_safety_doc)]

use std::ffi::{CStr, c_int, c_void};
use std::fmt::Arguments;
use std::mem::transmute;
use std::ptr::NonNull;

use ofverbs_abi::layout::ofv_async_event;
use ofverbs_abi::loaded;
use once_cell::race::OnceBox;
use rdma_sys::{
    ibv_context, ibv_cq, ibv_device, ibv_gid, ibv_mr, ibv_pd, ibv_port_attr, ibv_qp, ibv_qp_attr,
    ibv_qp_init_attr, ibv_srq, ibv_srq_attr, ibv_srq_init_attr,
};

use super::outcome::{created, status};
use crate::error::{Errno, Error, Result};
use crate::os::thread;

/// The addresses of one verb.
struct Definitions {
    real: usize,
    next: usize,
}

impl Definitions {
    #[inline(never)]
    fn find(libibverbs: *mut c_void, name: &CStr) -> Option<Self> {
        // SAFETY: the handle is `handle_of`'s, and the name is a C string.
        let (real, next) = unsafe {
            (loaded::verb(libibverbs, name)?, libc::dlsym(libc::RTLD_NEXT, name.as_ptr()))
        };
        // Within libibverbs, an older glibc finds the oldest version here.
        let is_wrapper = loaded::file_of(next).map(loaded::file_name).is_some_and(|file| {
            !file.starts_with(b"libibverbs.") && !file.starts_with(b"libofverbs.")
        });
        Some(Self { real: real.addr(), next: if is_wrapper { next } else { real }.addr() })
    }

    /// A wrapper that looks the verb up in `libibverbs.so.1` finds the shim's again.
    fn choose(&self) -> usize {
        if thread::is_interrupting() { self.real } else { self.next }
    }
}

/// `name(arguments) -> C result, log format;` makes the function `name`, which calls `ibv_name`.
macro_rules! verbs {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty $(, $text:expr)+;)*) => {
        struct Functions {
            $($name: Definitions,)*
        }

        fn find() -> Option<Functions> {
            let library = loaded::handle_of(loaded::libibverbs()?)?;
            Some(Functions {$(
                $name: {
                    let name = concat!("ibv_", stringify!($name), "\0").as_bytes();
                    Definitions::find(library, CStr::from_bytes_with_nul(name).ok()?)?
                },
            )*})
        }

        $(pub unsafe fn $name($($argument: $type),*) -> Result<<$result as Returned>::Value> {
            let (address, verb) = (functions()?.$name.choose(), concat!("ibv_", stringify!($name)));
            // SAFETY: at version IBVERBS_1.1, the function has this type.
            unsafe {
                let function = transmute::<usize, unsafe extern "C" fn($($type),*) -> $result>(address);
                Returned::map(verb, format_args!($($text),+), || function($($argument),*))
            }
        })*
    };
}

verbs! {
    open_device(device: *mut ibv_device) -> *mut ibv_context, "";
    close_device(context: *mut ibv_context) -> c_int, "";
    query_port(context: *mut ibv_context, port: u8, attr: *mut ibv_port_attr) -> c_int, "{}", port;
    ack_async_event(event: *mut ofv_async_event) -> (), "";
    create_srq(pd: *mut ibv_pd, init: *mut ibv_srq_init_attr) -> *mut ibv_srq, "";
    modify_srq(srq: *mut ibv_srq, attr: *mut ibv_srq_attr, mask: c_int) -> c_int, "{:p}, mask {:#x}", srq, mask;
    query_srq(srq: *mut ibv_srq, attr: *mut ibv_srq_attr) -> c_int, "{:p}", srq;
    destroy_srq(srq: *mut ibv_srq) -> c_int, "{:p}", srq;
    create_qp(pd: *mut ibv_pd, init: *mut ibv_qp_init_attr) -> *mut ibv_qp, "type {}", { (*init).qp_type };
    modify_qp(qp: *mut ibv_qp, attr: *mut ibv_qp_attr, mask: c_int) -> c_int, "{:p}, mask {:#x}", qp, mask;
    query_qp(qp: *mut ibv_qp, attr: *mut ibv_qp_attr, mask: c_int, init: *mut ibv_qp_init_attr) -> c_int,
        "{:p}, mask {:#x}", qp, mask;
    destroy_qp(qp: *mut ibv_qp) -> c_int, "{:p}", qp;
    dereg_mr(mr: *mut ibv_mr) -> c_int, "{:p}", mr;
    destroy_cq(cq: *mut ibv_cq) -> c_int, "{:p}", cq;
    attach_mcast(qp: *mut ibv_qp, gid: *const ibv_gid, lid: u16) -> c_int, "{:p}, LID {:#x}", qp, lid;
    detach_mcast(qp: *mut ibv_qp, gid: *const ibv_gid, lid: u16) -> c_int, "{:p}, LID {:#x}", qp, lid;
}

/// The loader makes `dlsym` wait while another thread runs a library's constructor, which may itself be
/// waiting for a verb. So the functions are looked up when the shim is loaded.
#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = {
    extern "C" fn look_up() {
        let errno = Errno::last();
        let _ = functions();
        // SAFETY: this only clears the message of a look-up that has failed.
        unsafe { libc::dlerror() };
        errno.set();
    }
    look_up
};

/// Another constructor may need them before the shim's has run. Threads race and none waits, so a fork cannot leave it half done.
fn functions() -> Result<&'static Functions> {
    static FUNCTIONS: OnceBox<Functions> = OnceBox::new();
    const MISSING: Error = Error::new(libc::ELIBACC, "the real libibverbs.so.1 is not loaded");
    FUNCTIONS.get_or_try_init(|| find().map(Box::new).ok_or(MISSING))
}

/// What a C function returns: an errno, an object, or nothing.
pub trait Returned: Sized {
    type Value;
    fn map(
        verb: &'static str,
        arguments: Arguments,
        call: impl FnOnce() -> Self,
    ) -> Result<Self::Value>;
}

impl Returned for c_int {
    type Value = ();
    fn map(verb: &'static str, arguments: Arguments, call: impl FnOnce() -> Self) -> Result<()> {
        status(verb, arguments, call())
    }
}

impl<T> Returned for *mut T {
    type Value = NonNull<T>;
    fn map(
        verb: &'static str,
        arguments: Arguments,
        call: impl FnOnce() -> Self,
    ) -> Result<NonNull<T>> {
        created(verb, arguments, call)
    }
}

impl Returned for () {
    type Value = ();
    fn map(_: &'static str, _: Arguments, call: impl FnOnce()) -> Result<()> {
        call();
        Ok(())
    }
}
