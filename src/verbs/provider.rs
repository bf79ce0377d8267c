//! Which provider serves a context, judged by where its code is. udev renames devices.

use std::ffi::c_void;

use rdma_sys::ibv_context;

use super::loaded;

/// What the shim does about a provider's handles from `ibv_open_qp`. See docs/providers.md.
#[derive(Clone, Copy, PartialEq)]
pub enum Workaround {
    None,
    /// mlx5: destroying such a handle, or moving it to RESET, crashes. The shim opens its own.
    OwnHandles,
    /// hns before rdma-core 53: moving it to ERR spins forever. The shim issues that command.
    OwnMoveToError,
}

/// `mlx5` for a function in `/usr/lib/libmlx5-rdmav34.so` or in `libmlx5.so.1`.
pub fn name_of(function: *const c_void) -> Option<&'static [u8]> {
    let file = loaded::file_of(function)?.to_bytes().rsplit(|&byte| byte == b'/').next()?;
    file.strip_prefix(b"lib")?.split(|byte| b"-.".contains(byte)).next()
}

/// # Safety
/// `context` must be valid.
pub unsafe fn workaround(context: *mut ibv_context) -> Workaround {
    // SAFETY: the caller vouches for the context.
    let open_qp = unsafe { extended_op!(context, open_qp) };
    match open_qp.and_then(|function| name_of(function as *const c_void)) {
        Some(b"mlx5") => Workaround::OwnHandles,
        Some(b"hns") => Workaround::OwnMoveToError,
        _ => Workaround::None,
    }
}
