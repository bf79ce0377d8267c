//! Keeps a new program on its simulated host, whatever its launcher did to its environment.
//!
//! `mpirun -x LD_PRELOAD=...` replaces this library, and Hydra gives every rank the first host's
//! `SYSFS_PATH`. A program that is started without `OFV_SIM_DIR` has left the simulator.

use std::ffi::{CString, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;

use ofv_sim_wire::cluster::{HOST_VARIABLE, HostId};
use ofv_sim_wire::{DIR_VARIABLE, PRELOAD_NAME, SYSFS_VARIABLE};

use crate::user;

pub type Entries = *const *const c_char;

/// A corrected copy of an environment.
pub struct Repaired {
    entries: Vec<*const c_char>,
    _new_entries: Vec<CString>,
}

impl Repaired {
    pub fn as_ptr(&self) -> Entries {
        self.entries.as_ptr()
    }
}

/// `None` if nothing is wrong. The usual case allocates nothing, as suits a child of `vfork`.
pub fn repair(environment: Entries) -> Option<Repaired> {
    let entries = || {
        let indexes = (!environment.is_null()).then_some(0..).into_iter().flatten();
        // SAFETY: an environment is an array that ends with a null pointer, where this stops.
        indexes.map(|index| unsafe { *environment.add(index) }).take_while(|entry| !entry.is_null())
    };
    let get = |name| entries().find_map(|entry| value_of(entry, name));
    let dir = get(DIR_VARIABLE)?;

    let mut changes = Vec::new();
    let preloads = get("LD_PRELOAD").unwrap_or_default();
    let mut listed = preloads.split(|byte| b" :".contains(byte));
    if !listed.any(|path| path.ends_with(PRELOAD_NAME.as_bytes())) {
        let separator: &[u8] = if preloads.is_empty() { b"" } else { b":" };
        changes.push(("LD_PRELOAD", [preloads, separator, own_path()?].concat()));
    }
    let sysfs = get(SYSFS_VARIABLE).and_then(|path| path.strip_prefix(dir));
    if let Some(host) = get(HOST_VARIABLE).and_then(HostId::from_number)
        && sysfs == Some(b"/sys")
    {
        let path = host.sysfs(OsStr::from_bytes(dir).as_ref());
        changes.push((SYSFS_VARIABLE, path.as_os_str().as_bytes().to_vec()));
    }
    if changes.is_empty() {
        return None;
    }

    let new_entries = changes
        .iter()
        .map(|(name, value)| CString::new([name.as_bytes(), b"=", value].concat()).ok());
    let new_entries = new_entries.collect::<Option<Vec<_>>>()?;
    let kept =
        entries().filter(|&entry| changes.iter().all(|(name, _)| value_of(entry, name).is_none()));
    let added = new_entries.iter().map(|entry| entry.as_ptr());
    let entries = kept.chain(added).chain([std::ptr::null()]).collect();
    Some(Repaired { entries, _new_entries: new_entries })
}

fn value_of<'a>(entry: *const c_char, name: &str) -> Option<&'a [u8]> {
    user::string(entry)?.strip_prefix(name.as_bytes())?.strip_prefix(b"=")
}

fn own_path() -> Option<&'static [u8]> {
    // SAFETY: `Dl_info` is plain data, and the address is one in this library.
    let library = unsafe {
        let mut library: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(own_path as *const _, &mut library);
        library
    };
    user::string(library.dli_fname)
}
