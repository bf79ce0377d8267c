//! mlx5's own verbs, from the libmlx5 that libibverbs has loaded as a provider. The shim does not
//! link it, and declares its structs here because rdma-core 28's headers lack some of the fields.

use std::ffi::{CStr, c_int, c_void};
use std::mem::{transmute_copy, zeroed};
use std::ptr::NonNull;

use ofverbs_abi::loaded;
use ofverbs_abi::private::{CAME_WITH_RAW_REQUESTS, Ring};
use once_cell::race::OnceBox;
use rdma_sys::{
    ibv_context, ibv_device, ibv_pd, ibv_qp, ibv_qp_ex, ibv_qp_init_attr, ibv_qp_init_attr_ex,
};

use crate::error::Result;
use crate::verbs::borrowed::Context;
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

/// `struct mlx5dv_qp`.
#[repr(C)]
struct Description(usize, Ring, [u64; 9]);

/// The start of `struct mlx5dv_obj`.
#[repr(C)]
struct Question(*mut ibv_qp, *mut Description);

/// rdma-core 28 has all of them.
struct Functions {
    is_supported: unsafe extern "C" fn(*mut ibv_device) -> bool,
    create_qp: unsafe extern "C" fn(
        *mut ibv_context,
        *mut ibv_qp_init_attr_ex,
        *mut InitAttr,
    ) -> *mut ibv_qp,
    own_part: unsafe extern "C" fn(*mut ibv_qp_ex) -> *mut OwnPart,
    describe: unsafe extern "C" fn(*mut Question, u64) -> c_int,
    ask_firmware:
        unsafe extern "C" fn(*mut ibv_context, *const u16, usize, *mut u16, usize) -> c_int,
    get_clock_info: unsafe extern "C" fn(*mut ibv_context, *mut ClockInfo) -> c_int,
    takes_raw_requests: bool,
}

impl Functions {
    fn find() -> Option<Self> {
        /// `F` must be the function's type.
        unsafe fn function<F>(library: *mut c_void, name: &CStr) -> Option<F> {
            // SAFETY: the handle is valid.
            unsafe {
                NonNull::new(libc::dlsym(library, name.as_ptr()))
                    .map(|address| transmute_copy(&address))
            }
        }

        let library = loaded::handle_of(c"libmlx5.so.1")?;
        // SAFETY: each function has the type of its field.
        unsafe {
            Some(Self {
                is_supported: function(library, c"mlx5dv_is_supported")?,
                create_qp: function(library, c"mlx5dv_create_qp")?,
                own_part: function(library, c"mlx5dv_qp_ex_from_ibv_qp_ex")?,
                describe: function(library, c"mlx5dv_init_obj")?,
                ask_firmware: function(library, c"mlx5dv_devx_general_cmd")?,
                get_clock_info: function(library, c"mlx5dv_get_clock_info")?,
                takes_raw_requests: function::<usize>(library, CAME_WITH_RAW_REQUESTS).is_some(),
            })
        }
    }
}

/// libmlx5, and a context that is its own.
pub struct Mlx5 {
    functions: &'static Functions,
    context: *mut ibv_context,
}

impl Mlx5 {
    /// The context must outlive the result. The first call for an mlx5 adapter waits for the loader.
    pub unsafe fn of(context: *mut ibv_context) -> Option<Self> {
        static FUNCTIONS: OnceBox<Functions> = OnceBox::new();
        // SAFETY: a valid context has a valid device.
        unsafe {
            let is_mlx5 =
                || NonNull::new(context).is_some_and(|context| Context::new(context).is_mlx5());
            let find = || is_mlx5().then(Functions::find).flatten().map(Box::new).ok_or(());
            let functions = FUNCTIONS.get_or_try_init(find).ok()?;
            (functions.is_supported)((*context).device).then_some(Self { functions, context })
        }
    }

    /// Whether it takes requests that the caller has built.
    pub fn takes_raw_requests(&self) -> bool {
        self.functions.takes_raw_requests
    }

    /// Like `ibv_create_qp`, for an RC QP or an XRC sender whose replies never come inside their
    /// completions. It takes raw requests if `is_raw`.
    pub unsafe fn create_qp(
        &self,
        pd: *mut ibv_pd,
        init: &mut ibv_qp_init_attr,
        is_raw: bool,
    ) -> Result<NonNull<ibv_qp>> {
        const HAS_PD: u32 = 1 << 0;
        const HAS_OPERATIONS: u32 = 1 << 6;
        /// From IBV_QP_EX_WITH_RDMA_WRITE to SEND_WITH_INV, which is what `ibv_create_qp` gives.
        /// Binding a window makes the queue's entries large enough for every masked atomic.
        const STANDARD_OPERATIONS: u64 = (1 << 10) - 1;

        // SAFETY: zeros are valid in the struct, whose start is an `ibv_qp_init_attr`.
        unsafe {
            let mut extended: ibv_qp_init_attr_ex = zeroed();
            (&raw mut extended).cast::<ibv_qp_init_attr>().copy_from_nonoverlapping(init, 1);
            extended.comp_mask = if is_raw { HAS_PD | HAS_OPERATIONS } else { HAS_PD };
            (extended.pd, extended.send_ops_flags) = (pd, STANDARD_OPERATIONS);
            let make = || self.create_qp_ex(&mut extended, is_raw);
            created("mlx5dv_create_qp", format_args!("type {}", init.qp_type), make)
                .inspect(|_| init.cap = extended.cap)
        }
    }

    /// The same, like `ibv_create_qp_ex`.
    pub unsafe fn create_qp_ex(&self, attr: *mut ibv_qp_init_attr_ex, is_raw: bool) -> *mut ibv_qp {
        const HAS_FLAGS: u64 = 1 << 0;
        const HAS_OPERATIONS: u64 = 1 << 2;
        /// The provider also fails a masked atomic whose reply comes inside its completion.
        const DISABLE_SCATTER_TO_CQE: u32 = 1 << 3;
        const WITH_RAW_WQE: u64 = 1 << 3;

        let mut own = InitAttr {
            comp_mask: if is_raw { HAS_FLAGS | HAS_OPERATIONS } else { HAS_FLAGS },
            create_flags: DISABLE_SCATTER_TO_CQE,
            dc: [0; 2],
            send_ops_flags: WITH_RAW_WQE,
        };
        (self.functions.create_qp)(self.context, attr, &mut own)
    }

    /// The `mlx5dv_qp_ex` of a QP that takes raw requests, and the memory of its send queue.
    pub unsafe fn parts_of(&self, qp: *mut ibv_qp) -> Result<(*mut OwnPart, Ring)> {
        const A_QP: u64 = 1;

        // SAFETY: zeros ask for no optional field.
        unsafe {
            let mut description: Description = zeroed();
            let code = (self.functions.describe)(&mut Question(qp, &mut description), A_QP);
            status("mlx5dv_init_obj", format_args!("{qp:p}"), code)?;
            Ok(((self.functions.own_part)(qp.cast()), description.1))
        }
    }

    /// Each size in bytes at which the adapter has both masked atomics is a bit. `None` if the
    /// kernel does not pass the question on.
    pub fn masked_atomic_sizes(&self) -> Option<u64> {
        const QUERY_HCA_CAP: u16 = 0x100;
        const CURRENT_ATOMICS: u16 = 3 << 1 | 1;
        /// The answer's header and its 4 KiB of capabilities, and two fields of those, in 16-bit words.
        const LENGTH: usize = 8 + 2048;
        const OPERATIONS: usize = 8 + 9;
        const SIZES: usize = 8 + 11;
        const BOTH_MASKED: u16 = 0b1100;

        let question = [QUERY_HCA_CAP, 0, 0, CURRENT_ATOMICS, 0, 0, 0, 0].map(u16::to_be);
        let mut answer = [0u16; LENGTH];
        // SAFETY: both sizes are those of the buffers.
        let code = unsafe {
            let (asked, room) = (size_of_val(&question), size_of_val(&answer));
            (self.functions.ask_firmware)(
                self.context,
                question.as_ptr(),
                asked,
                answer.as_mut_ptr(),
                room,
            )
        };
        status("mlx5dv_devx_general_cmd", format_args!("QUERY_HCA_CAP"), code).ok()?;
        let has_both = u16::from_be(answer[OPERATIONS]) & BOTH_MASKED == BOTH_MASKED;
        Some(if has_both { u16::from_be(answer[SIZES]).into() } else { 0 })
    }

    /// What turns the adapter's cycles into the time of day, as the kernel last published it.
    pub fn clock_info(&self) -> Result<ClockInfo> {
        /// The provider gives up after a few looks if the kernel is writing. MLNX_OFED waited.
        const ATTEMPTS: usize = 1000;

        let mut info = ClockInfo::default();
        // SAFETY: the context is valid.
        let code = unsafe {
            let get = self.functions.get_clock_info;
            (0..ATTEMPTS).map(|_| get(self.context, &mut info)).find(|code| *code != libc::EBUSY)
        };
        status("mlx5dv_get_clock_info", format_args!(""), code.unwrap_or(libc::EBUSY))?;
        Ok(info)
    }
}
