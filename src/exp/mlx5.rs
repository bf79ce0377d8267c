//! mlx5's own verbs, from the libmlx5 that libibverbs has loaded as a provider. The shim does not
//! link it, and declares its structs here because rdma-core 28's headers lack some of the fields.

use std::ffi::{CStr, c_int, c_void};
use std::mem::{transmute_copy, zeroed};
use std::ptr::NonNull;

use ofverbs_abi::loaded;
use ofverbs_abi::private::Ring;
use rdma_sys::{
    ibv_context, ibv_device, ibv_pd, ibv_qp, ibv_qp_ex, ibv_qp_init_attr, ibv_qp_init_attr_ex,
};

use crate::error::{Error, Result};
use crate::verbs::outcome::{created, status};

/// `struct mlx5dv_qp_init_attr`.
#[repr(C)]
struct InitAttr {
    comp_mask: u64,
    create_flags: u32,
    dc: [u64; 2],
    send_ops_flags: u64,
}

/// The start of `struct mlx5dv_qp_ex`.
#[repr(C)]
pub struct OwnPart {
    other_fields: [u64; 9],
    pub wr_raw_wqe: unsafe extern "C" fn(*mut OwnPart, *const u32),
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
    /// completions. It takes raw requests if `is_raw`.
    pub unsafe fn create_qp(
        &self,
        pd: *mut ibv_pd,
        init: &mut ibv_qp_init_attr,
        is_raw: bool,
    ) -> Result<NonNull<ibv_qp>> {
        type Create = unsafe extern "C" fn(
            *mut ibv_context,
            *mut ibv_qp_init_attr_ex,
            *mut InitAttr,
        ) -> *mut ibv_qp;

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
            if is_raw {
                extended.comp_mask |= HAS_OPERATIONS;
                own.comp_mask |= HAS_OWN_OPERATIONS;
            }
            let qp = created("mlx5dv_create_qp", format_args!("type {}", init.qp_type), || {
                create(self.context, &mut extended, &mut own)
            })?;
            init.cap = extended.cap;
            Ok(qp)
        }
    }

    /// The `mlx5dv_qp_ex` of a QP that takes raw requests, and the memory of its send queue.
    pub unsafe fn parts_of(&self, qp: *mut ibv_qp) -> Result<(*mut OwnPart, Ring)> {
        /// `struct mlx5dv_qp`.
        #[repr(C)]
        struct Description(usize, Ring, [u64; 9]);
        /// The start of `struct mlx5dv_obj`.
        #[repr(C)]
        struct Question(*mut ibv_qp, *mut Description);
        type Describe = unsafe extern "C" fn(*mut Question, u64) -> c_int;
        type Find = unsafe extern "C" fn(*mut ibv_qp_ex) -> *mut OwnPart;
        const A_QP: u64 = 1;

        // SAFETY: the functions have these types, and zeros ask for no optional field.
        unsafe {
            let describe = self.function::<Describe>(c"mlx5dv_init_obj").ok_or(MISSING)?;
            let find = self.function::<Find>(c"mlx5dv_qp_ex_from_ibv_qp_ex").ok_or(MISSING)?;
            let mut description: Description = zeroed();
            let code = describe(&mut Question(qp, &mut description), A_QP);
            status("mlx5dv_init_obj", format_args!("{qp:p}"), code)?;
            Ok((find(qp.cast()), description.1))
        }
    }

    /// Each size in bytes at which the adapter has both masked atomics is a bit. `None` if the
    /// kernel does not pass the question on.
    pub fn masked_atomic_sizes(&self) -> Option<u64> {
        type Ask =
            unsafe extern "C" fn(*mut ibv_context, *const u16, usize, *mut u16, usize) -> c_int;
        const QUERY_HCA_CAP: u16 = 0x100;
        const CURRENT_ATOMICS: u16 = 3 << 1 | 1;
        /// The answer's header and its 4 KiB of capabilities, and two fields of those, in 16-bit words.
        const LENGTH: usize = 8 + 2048;
        const OPERATIONS: usize = 8 + 9;
        const SIZES: usize = 8 + 11;
        const BOTH_MASKED: u16 = 0b1100;

        let question = [QUERY_HCA_CAP, 0, 0, CURRENT_ATOMICS, 0, 0, 0, 0].map(u16::to_be);
        let mut answer = [0u16; LENGTH];
        // SAFETY: the function has this type, and both sizes are those of the buffers.
        let code = unsafe {
            let ask = self.function::<Ask>(c"mlx5dv_devx_general_cmd")?;
            let (asked, room) = (size_of_val(&question), size_of_val(&answer));
            ask(self.context, question.as_ptr(), asked, answer.as_mut_ptr(), room)
        };
        status("mlx5dv_devx_general_cmd", format_args!("QUERY_HCA_CAP"), code).ok()?;
        let has_both = u16::from_be(answer[OPERATIONS]) & BOTH_MASKED == BOTH_MASKED;
        Some(if has_both { u16::from_be(answer[SIZES]).into() } else { 0 })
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

const MISSING: Error = Error::new(libc::ENOSYS, "libmlx5 lacks a function of rdma-core 28");
