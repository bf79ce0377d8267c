//! libibverbs and the shim, loaded as a program would use them.
//!
//! `ofv` does not link libibverbs, or an old one in LD_LIBRARY_PATH would keep it from starting.

use std::ffi::{c_char, c_int, c_void};
use std::io::Error;
use std::mem::ManuallyDrop;
use std::path::Path;

use anyhow::{Context, Result};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};
use rdma_sys::{
    ibv_comp_channel, ibv_context, ibv_cq, ibv_device, ibv_gid, ibv_mr, ibv_pd, ibv_port_attr,
    ibv_qp_attr, ibv_recv_wr, ibv_srq_init_attr,
};

use ofverbs_abi::layout::{ofv_qp, ofv_qp_init_attr, ofv_send_wr, ofv_srq, ofv_xrc_domain};

use super::exp_layout::{
    Allocation, CqInitAttr, DeviceAttr, QpInitAttr, Registration, SendWr, Transfer, Values, Wc,
};
use crate::rdma_core::RdmaCore;

/// It stays loaded until the program ends.
pub fn open(path: &Path) -> Result<ManuallyDrop<Library>> {
    // SAFETY: no library of rdma-core's or of ours does more at load time than to set itself up.
    let library = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_GLOBAL) };
    library
        .map(ManuallyDrop::new)
        .with_context(|| format!("cannot load {}; reinstall it", path.display()))
}

macro_rules! functions {
    ($($prefix:literal { $($name:ident($($type:ty),*) -> $result:ty;)* })*) => {
        pub struct Verbs {
            $($(pub $name: unsafe extern "C" fn($($type),*) -> $result,)*)*
        }

        impl Verbs {
            pub fn load(rdma_core: &RdmaCore, shim: &Path) -> Result<Self> {
                // The shim and the providers ask for libibverbs by name, and so get this one.
                let (libibverbs, shim) = (open(&rdma_core.library.path)?, open(shim)?);
                rdma_core.providers.iter().try_for_each(|provider| open(provider).map(drop))?;
                let owner = |prefix| if prefix == "ibv_" { &libibverbs } else { &shim };
                // SAFETY: these are the functions' signatures.
                unsafe {
                    Ok(Self { $($($name: *owner($prefix).get(concat!($prefix, stringify!($name)).as_bytes())?,)*)* })
                }
            }
        }
    };
}

functions! {
    "ibv_" {
        get_device_list(*mut c_int) -> *mut *mut ibv_device;
        open_device(*mut ibv_device) -> *mut ibv_context;
        query_port(*mut ibv_context, u8, *mut ibv_port_attr) -> c_int;
        query_gid(*mut ibv_context, u8, c_int, *mut ibv_gid) -> c_int;
        query_pkey(*mut ibv_context, u8, c_int, *mut u16) -> c_int;
        alloc_pd(*mut ibv_context) -> *mut ibv_pd;
        create_cq(*mut ibv_context, c_int, *mut c_void, *mut ibv_comp_channel, c_int) -> *mut ibv_cq;
        reg_mr(*mut ibv_pd, *mut c_void, usize, c_int) -> *mut ibv_mr;
        wc_status_str(u32) -> *const c_char;
    }
    "ofv_" {
        open_xrc_domain(*mut ibv_context, c_int, c_int) -> *mut ofv_xrc_domain;
        close_xrc_domain(*mut ofv_xrc_domain) -> c_int;
        create_xrc_srq(*mut ibv_pd, *mut ofv_xrc_domain, *mut ibv_cq, *mut ibv_srq_init_attr) -> *mut ofv_srq;
        destroy_srq(*mut ofv_srq) -> c_int;
        create_xrc_rcv_qp(*mut ofv_qp_init_attr, *mut u32) -> c_int;
        modify_xrc_rcv_qp(*mut ofv_xrc_domain, u32, *mut ibv_qp_attr, c_int) -> c_int;
        reg_xrc_rcv_qp(*mut ofv_xrc_domain, u32) -> c_int;
        unreg_xrc_rcv_qp(*mut ofv_xrc_domain, u32) -> c_int;
        create_qp(*mut ibv_pd, *mut ofv_qp_init_attr) -> *mut ofv_qp;
        modify_qp(*mut ofv_qp, *mut ibv_qp_attr, c_int) -> c_int;
        destroy_qp(*mut ofv_qp) -> c_int;
        post_send(*mut ofv_qp, *mut ofv_send_wr, *mut *mut ofv_send_wr) -> c_int;
        post_srq_recv(*mut ofv_srq, *mut ibv_recv_wr, *mut *mut ibv_recv_wr) -> c_int;
        close_device(*mut ibv_context) -> c_int;
        dereg_mr(*mut ibv_mr) -> c_int;
        destroy_cq(*mut ibv_cq) -> c_int;
        exp_query_device(*mut ibv_context, *mut DeviceAttr) -> c_int;
        exp_query_values(*mut ibv_context, c_int, *mut Values) -> c_int;
        exp_create_cq(*mut ibv_context, c_int, *mut c_void, *mut ibv_comp_channel, c_int, *mut CqInitAttr) -> *mut ibv_cq;
        exp_create_qp(*mut ibv_context, *mut QpInitAttr) -> *mut ofv_qp;
        exp_post_send(*mut ofv_qp, *mut SendWr, *mut *mut SendWr) -> c_int;
        exp_poll_cq(*mut ibv_cq, c_int, *mut Wc, u32) -> c_int;
        exp_reg_mr(*mut Registration) -> *mut ibv_mr;
        exp_alloc_dm(*mut ibv_context, *mut Allocation) -> *mut c_void;
        exp_memcpy_dm(*mut c_void, *mut Transfer) -> c_int;
        exp_free_dm(*mut c_void) -> c_int;
    }
}

/// The result of a verb that returns an errno.
pub fn status(verb: &'static str, code: c_int) -> Result<()> {
    if code == 0 { Ok(()) } else { Err(Error::from_raw_os_error(code)).context(verb) }
}

/// The result of a verb that returns an object.
pub fn non_null<T>(verb: &'static str, object: *mut T) -> Result<*mut T> {
    if object.is_null() { Err(Error::last_os_error()).context(verb) } else { Ok(object) }
}

/// The errno in an error of `status` or `non_null`.
pub fn errno_of(error: &anyhow::Error) -> Option<c_int> {
    error.downcast_ref::<Error>()?.raw_os_error()
}
