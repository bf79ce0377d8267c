//! The real libibverbs' functions, logged and with their results mapped. Calling them by name
//! would call the shim's own.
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
use crate::error::{Error, Result};

/// `name(arguments) -> C result, log format;` makes the function `name`, which calls `ibv_name`.
macro_rules! verbs {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty $(, $text:expr)+;)*) => {
        struct Functions {
            $($name: unsafe extern "C" fn($($type),*) -> $result,)*
        }

        fn find() -> Option<Functions> {
            let library = loaded::handle_of(loaded::libibverbs()?)?;
            Some(Functions {$(
                $name: {
                    let name = concat!("ibv_", stringify!($name), "\0").as_bytes();
                    // SAFETY: at version IBVERBS_1.1, this function has this type.
                    unsafe {
                        let address = loaded::verb(library, CStr::from_bytes_with_nul(name).ok()?)?;
                        transmute::<*mut c_void, unsafe extern "C" fn($($type),*) -> $result>(address)
                    }
                },
            )*})
        }

        $(pub unsafe fn $name($($argument: $type),*) -> Result<<$result as Returned>::Value> {
            let (function, verb) = (functions()?.$name, concat!("ibv_", stringify!($name)));
            // SAFETY: the caller vouches for the arguments.
            unsafe { Returned::map(verb, format_args!($($text),+), || function($($argument),*)) }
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

/// Found on first use. Threads race and none waits, so a fork cannot leave it half done.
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
