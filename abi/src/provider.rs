//! Which provider serves a context, and its known faults. docs/providers.md tells more of each.

use std::ffi::c_void;

use rdma_sys::ibv_context;

use crate::{extended_op, loaded};

/// What the shim does about a provider's fault. Each is right on a fixed release too, so the
/// shim never has to know which release it runs on.
#[derive(Clone, Copy, PartialEq)]
pub enum Workaround {
    /// It opens receive QPs itself, and issues every command on such a handle.
    OwnHandles,
    /// It issues the command that moves a receive QP to ERR.
    OwnMoveToError,
}

/// One fault of one provider.
pub struct Quirk {
    /// What `ofv check` and the manual call it.
    pub name: &'static str,
    pub provider: &'static str,
    /// The provider's `RDMA_DRIVER_` number, which the kernel wants in an ioctl.
    pub driver: u32,
    /// The first rdma-core release without the fault, if there is one.
    pub fixed_in: Option<u32>,
    pub reason: &'static str,
    /// `None` if nothing can be done but to warn.
    pub workaround: Option<Workaround>,
}

pub static QUIRKS: [Quirk; 3] = [
    Quirk {
        name: "mlx5-open-qp",
        provider: "mlx5",
        driver: 1,
        fixed_in: None,
        reason: "destroying or resetting a handle from ibv_open_qp crashes, and before rdma-core 26 that verb is missing",
        workaround: Some(Workaround::OwnHandles),
    },
    Quirk {
        name: "hns-move-to-error",
        provider: "hns",
        driver: 12,
        fixed_in: Some(53),
        reason: "moving a handle from ibv_open_qp to ERR never returns",
        workaround: Some(Workaround::OwnMoveToError),
    },
    Quirk {
        name: "hns-poll-error",
        provider: "hns",
        driver: 12,
        fixed_in: Some(53),
        reason: "ibv_poll_cq never returns after an error completion on a shared receive QP",
        workaround: None,
    },
];

/// `mlx5` for a function in `/usr/lib/libmlx5-rdmav34.so` or in `libmlx5.so.1`. The file is the
/// only reliable sign of a provider, since udev renames devices.
pub fn name_of(function: *const c_void) -> Option<&'static [u8]> {
    let file = loaded::file_name(loaded::file_of(function)?);
    file.strip_prefix(b"lib")?.split(|byte| b"-.".contains(byte)).next()
}

/// The provider that serves a context's XRC.
///
/// # Safety
/// `context` must be valid.
pub unsafe fn name_for(context: *mut ibv_context) -> Option<&'static [u8]> {
    name_of(extended_op!(context, open_xrcd)? as *const c_void)
}

/// Its faults.
///
/// # Safety
/// `context` must be valid.
pub unsafe fn quirks(context: *mut ibv_context) -> impl Iterator<Item = &'static Quirk> {
    let name = name_for(context);
    QUIRKS.iter().filter(move |quirk| Some(quirk.provider.as_bytes()) == name)
}

/// The fault, if any, for which a context needs this workaround.
///
/// # Safety
/// `context` must be valid.
pub unsafe fn needing(context: *mut ibv_context, workaround: Workaround) -> Option<&'static Quirk> {
    quirks(context).find(|quirk| quirk.workaround == Some(workaround))
}
