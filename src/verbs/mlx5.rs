//! mlx5's own verbs, from the libmlx5 that libibverbs has loaded as a provider. The shim does not
//! link it, and declares its structs here because rdma-core 28's headers lack some of the fields.

#![allow(clippy::missing_safety_doc)]

use std::ffi::{CStr, c_int, c_void};
use std::mem::{transmute_copy, zeroed};
use std::ptr::NonNull;

use ofverbs_abi::loaded;
use rdma_sys::{
    ibv_context, ibv_device, ibv_pd, ibv_qp, ibv_qp_ex, ibv_qp_init_attr, ibv_qp_init_attr_ex,
};

use super::outcome::{created, status};
use super::send_queue;
use crate::error::{Error, Result};

/// `struct mlx5dv_qp_init_attr`.
#[repr(C)]
struct InitAttr {
    comp_mask: u64,
    create_flags: u32,
    dc: [u64; 2],
    send_ops_flags: u64,
}

/// `struct mlx5dv_clock_info`.
#[repr(C)]
#[derive(Default)]
pub struct ClockInfo {
    pub nsec: u64,
    pub cycles: u64,
    pub frac: u64,
    pub mult: u32,
    pub shift: u32,
    pub mask: u64,
}

/// libmlx5, and a context that is its own.
pub struct Mlx5 {
    library: *mut c_void,
    context: *mut ibv_context,
}

impl Mlx5 {
    /// The context must outlive the result.
    pub unsafe fn of(context: *mut ibv_context) -> Option<Self> {
        type IsSupported = unsafe extern "C" fn(*mut ibv_device) -> bool;
        let mlx5 = Self { library: loaded::handle_of(c"libmlx5.so.1")?, context };
        // SAFETY: the function has this type, and a valid context has a valid device.
        unsafe { mlx5.function::<IsSupported>(c"mlx5dv_is_supported")?((*context).device) }
            .then_some(mlx5)
    }

    /// Whether it takes requests that the caller has built. Those have no symbol of their own, so
    /// this looks for one that came with the same release.
    pub fn takes_raw_requests(&self) -> bool {
        // SAFETY: it is not called.
        unsafe { self.function::<*mut c_void>(c"mlx5dv_qp_cancel_posted_send_wrs") }.is_some()
    }

    /// `F` must be the function's type.
    unsafe fn function<F>(&self, name: &CStr) -> Option<F> {
        // SAFETY: the handle is valid, and the caller vouches for the type.
        unsafe {
            NonNull::new(libc::dlsym(self.library, name.as_ptr()))
                .map(|address| transmute_copy(&address))
        }
    }

    /// Like `ibv_create_qp`, for an RC QP or an XRC sender whose replies never come inside their
    /// completions. With an `atomic_size`, it takes masked atomics of up to so many bytes.
    pub unsafe fn create_qp(
        &self,
        pd: *mut ibv_pd,
        init: &mut ibv_qp_init_attr,
        atomic_size: Option<u32>,
    ) -> Result<NonNull<ibv_qp>> {
        type Create = unsafe extern "C" fn(
            *mut ibv_context,
            *mut ibv_qp_init_attr_ex,
            *mut InitAttr,
        ) -> *mut ibv_qp;
        type OwnPart = unsafe extern "C" fn(*mut ibv_qp_ex) -> *mut c_void;

        const HAS_PD: u32 = 1 << 0;
        const HAS_OPERATIONS: u32 = 1 << 6;
        /// From IBV_QP_EX_WITH_RDMA_WRITE to SEND_WITH_INV, which is what `ibv_create_qp` gives.
        /// Binding a window makes the queue's entries large enough for every masked atomic.
        const STANDARD_OPERATIONS: u64 = (1 << 10) - 1;
        const HAS_OWN_FLAGS: u64 = 1 << 0;
        const HAS_OWN_OPERATIONS: u64 = 1 << 2;
        /// The provider fails a masked atomic whose reply comes inside its completion.
        const DISABLE_SCATTER_TO_CQE: u32 = 1 << 3;
        const WITH_RAW_WQE: u64 = 1 << 3;

        // SAFETY: the functions have these types, zeros are valid in the struct, whose start is an
        // `ibv_qp_init_attr`, and the caller vouches for the PD and the queues.
        unsafe {
            let create = self.function::<Create>(c"mlx5dv_create_qp").ok_or(MISSING)?;
            let own_part =
                self.function::<OwnPart>(c"mlx5dv_qp_ex_from_ibv_qp_ex").ok_or(MISSING)?;
            let mut extended: ibv_qp_init_attr_ex = zeroed();
            (&raw mut extended).cast::<ibv_qp_init_attr>().copy_from_nonoverlapping(init, 1);
            (extended.comp_mask, extended.pd) = (HAS_PD, pd);
            extended.send_ops_flags = STANDARD_OPERATIONS;
            let mut own = InitAttr {
                comp_mask: HAS_OWN_FLAGS,
                create_flags: DISABLE_SCATTER_TO_CQE,
                dc: [0; 2],
                send_ops_flags: WITH_RAW_WQE,
            };
            if atomic_size.is_some() {
                extended.comp_mask |= HAS_OPERATIONS;
                own.comp_mask |= HAS_OWN_OPERATIONS;
            }
            let qp = created("mlx5dv_create_qp", format_args!("type {}", init.qp_type), || {
                create(self.context, &mut extended, &mut own)
            })?;
            init.cap = extended.cap;
            if let Some(size) = atomic_size
                && send_queue::mark(qp, own_part(qp.cast().as_ptr()), init, size).is_none()
            {
                log!(Error, "this libmlx5 has an unknown layout, so the QP gets no masked atomics");
            }
            Ok(qp)
        }
    }

    /// What turns the adapter's cycles into the time of day, as the kernel last published it.
    pub fn clock_info(&self) -> Result<ClockInfo> {
        type Get = unsafe extern "C" fn(*mut ibv_context, *mut ClockInfo) -> c_int;
        /// The provider gives up after a few looks if the kernel is writing. MLNX_OFED waited.
        const ATTEMPTS: usize = 1000;

        let mut info = ClockInfo::default();
        // SAFETY: the function has this type, and the context is valid.
        let code = unsafe {
            let get = self.function::<Get>(c"mlx5dv_get_clock_info").ok_or(MISSING)?;
            (0..ATTEMPTS).map(|_| get(self.context, &mut info)).find(|code| *code != libc::EBUSY)
        };
        status("mlx5dv_get_clock_info", format_args!(""), code.unwrap_or(libc::EBUSY))?;
        Ok(info)
    }
}

/// Succeeds if the context's provider can post masked atomics. The error names what is needed.
pub unsafe fn check_masked_atomics(context: *mut ibv_context) -> Result<()> {
    // SAFETY: the caller vouches for the context.
    let cause = match unsafe { Mlx5::of(context) } {
        Some(mlx5) if mlx5.takes_raw_requests() => return Ok(()),
        Some(_) => "masked atomics need rdma-core 36 or later",
        None => "masked atomics need an mlx5 adapter, ConnectX-4 or later",
    };
    Err(Error::new(libc::ENOSYS, cause))
}

const MISSING: Error = Error::new(libc::ENOSYS, "libmlx5 lacks a function of rdma-core 28");
