//! The simulated host that this process is on: its name, its address and its files.

use std::env::var_os;
use std::ffi::{CStr, CString, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use nix::errno::Errno;
use ofv_sim_wire::DIR_VARIABLE;
use ofv_sim_wire::cluster::{COUNT_VARIABLE, HOST_VARIABLE, HostId};

use crate::user;

fn from_variable(name: &str) -> Option<HostId> {
    HostId::from_number(var_os(name)?.as_bytes())
}

fn this_host() -> HostId {
    from_variable(HOST_VARIABLE).unwrap_or(HostId::FIRST)
}

/// This host, if it has a name of its own.
pub fn in_cluster() -> Option<HostId> {
    from_variable(COUNT_VARIABLE).map(|_| this_host())
}

/// Where this host's sockets are.
pub fn dir() -> Option<PathBuf> {
    Some(this_host().root(var_os(DIR_VARIABLE)?.as_ref()))
}

/// The simulator's path for `/dev/infiniband`, `/sys/class/infiniband*` or one below them.
/// libibverbs goes by `SYSFS_PATH`, but libibumad and MVAPICH2 do not.
pub fn redirect(path: *const c_char) -> Option<CString> {
    let path = user::string(path)?;
    let below_devices = path.strip_prefix(b"/dev/infiniband");
    let is_ours = path.starts_with(b"/sys/class/infiniband")
        || below_devices.is_some_and(|rest| matches!(rest, [] | [b'/', ..]));
    is_ours.then(|| CString::new([dir()?.as_os_str().as_bytes(), path].concat()).ok())?
}

/// Calls `work` with the simulator's path for this one, or else with the same.
pub fn with_redirected<T>(path: *const c_char, work: impl FnOnce(*const c_char) -> T) -> T {
    work(redirect(path).as_ref().map_or(path, |ours| ours.as_ptr()))
}

/// The address in digits, if `name` is one of the hosts.
pub fn address(name: *const c_char) -> Option<CString> {
    let host = HostId::from_name(user::string(name)?)?;
    (host.0 <= from_variable(COUNT_VARIABLE)?.0).then_some(())?;
    CString::new(host.address().to_string()).ok()
}

/// Writes a host's name as `gethostname` does: what fits, and an error if that is not all.
///
/// # Safety
/// `out` has room for `size` bytes.
pub unsafe fn write_name(host: HostId, out: *mut c_char, size: usize) -> Result<isize, Errno> {
    let name = CString::new(host.name()).map_err(|_| Errno::EINVAL)?;
    let length = CStr::to_bytes_with_nul(&name).len();
    // SAFETY: the count is within both buffers.
    unsafe { out.copy_from(name.as_ptr(), length.min(size)) };
    if length <= size { Ok(0) } else { Err(Errno::ENAMETOOLONG) }
}

/// What `gethostid` gives where no file sets it: the address, with its halves swapped.
pub fn id(host: HostId) -> isize {
    u32::from_ne_bytes(host.address().octets()).rotate_left(16) as i32 as isize
}
