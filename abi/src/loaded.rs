//! Questions to the dynamic loader.

use std::ffi::{CStr, c_int, c_void};
use std::slice;

use libc::{Elf64_Phdr, dl_phdr_info};

/// A loaded program or library, while the loader keeps it from being unloaded.
#[derive(Clone, Copy)]
pub struct Object<'a>(&'a dl_phdr_info);

impl<'a> Object<'a> {
    /// Its path. The program's is empty.
    pub fn name(self) -> &'a CStr {
        // SAFETY: a name is a C string.
        if self.0.dlpi_name.is_null() { c"" } else { unsafe { CStr::from_ptr(self.0.dlpi_name) } }
    }

    /// What the loader has added to the addresses in its file.
    pub fn base(self) -> usize {
        self.0.dlpi_addr as usize
    }

    pub fn headers(self) -> &'a [Elf64_Phdr] {
        let (first, count) = (self.0.dlpi_phdr, self.0.dlpi_phnum.into());
        if first.is_null() || !first.is_aligned() {
            return &[];
        }
        // SAFETY: the loader has so many headers there.
        unsafe { slice::from_raw_parts(first, count) }
    }

    /// The loaded segment that has this address, and how many of its file's bytes come from there on.
    fn locate(self, address: usize) -> Option<(&'a Elf64_Phdr, usize)> {
        self.headers().iter().filter(|header| header.p_type == libc::PT_LOAD).find_map(|header| {
            let offset = address.wrapping_sub(self.base()).wrapping_sub(header.p_vaddr as usize);
            let size = header.p_filesz.min(header.p_memsz) as usize;
            (offset < size).then(|| (header, size - offset))
        })
    }

    pub fn contains(self, address: usize) -> bool {
        self.locate(address).is_some()
    }

    /// From an address to the end of its segment, if that can be read.
    pub fn bytes_from(self, address: usize) -> Option<&'a [u8]> {
        let (_, length) =
            self.locate(address).filter(|(header, _)| header.p_flags & libc::PF_R != 0)?;
        // SAFETY: the loader has mapped these bytes.
        Some(unsafe { slice::from_raw_parts(address as *const u8, length) })
    }

    pub fn segment(self, header: &Elf64_Phdr) -> Option<&'a [u8]> {
        self.bytes_from(self.base().wrapping_add(header.p_vaddr as usize))?
            .get(..header.p_filesz as usize)
    }
}

/// Shows `visit` each object, until it gives a result. Unlike `dladdr` and `dlsym`, this does not wait
/// while another thread runs a library's constructor.
pub fn find_object<T>(mut visit: impl FnMut(Object) -> Option<T>) -> Option<T> {
    type IsDone<'a> = &'a mut dyn FnMut(Object) -> bool;

    unsafe extern "C" fn step(object: *mut dl_phdr_info, _: usize, is_done: *mut c_void) -> c_int {
        // SAFETY: the loader passes on an object and the closure below.
        unsafe { (*is_done.cast::<IsDone>())(Object(&*object)).into() }
    }

    let mut found = None;
    let mut is_done: IsDone = &mut |object| {
        found = visit(object);
        found.is_some()
    };
    // SAFETY: `step` gets the argument that it expects.
    unsafe { libc::dl_iterate_phdr(Some(step), (&raw mut is_done).cast()) };
    found
}

/// The path of the file that holds `address`. It is valid while that file stays loaded, as
/// libibverbs and its providers do.
pub fn file_of(address: *const c_void) -> Option<&'static CStr> {
    let name =
        find_object(|object| object.contains(address.addr()).then(|| object.name().as_ptr()))?;
    // SAFETY: it is the C string of an object that is loaded.
    Some(unsafe { CStr::from_ptr(name) })
}

/// The last part of a path.
pub fn file_name(path: &CStr) -> &[u8] {
    path.to_bytes().rsplit(|&byte| byte == b'/').next().unwrap_or_default()
}

/// A handle for a library that is loaded already. It is never closed.
pub fn handle_of(name: &CStr) -> Option<*mut c_void> {
    // SAFETY: with RTLD_NOLOAD, no code is run.
    let handle = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD) };
    (!handle.is_null()).then_some(handle)
}

/// A symbol at version IBVERBS_1.1, from a library or what it depends on.
///
/// # Safety
/// `handle` must come from [`handle_of`].
pub unsafe fn verb(handle: *mut c_void, name: &CStr) -> Option<*mut c_void> {
    // SAFETY: the caller vouches for the handle.
    let address = unsafe { libc::dlvsym(handle, name.as_ptr(), c"IBVERBS_1.1".as_ptr()) };
    (!address.is_null()).then_some(address)
}

/// The path of the real libibverbs. Under `ofv run` its name leads to a façade, and RTLD_NEXT
/// depends on the link order; but only the real one has a verb that the shim does not export.
pub fn libibverbs() -> Option<&'static CStr> {
    // SAFETY: the handle is `handle_of`'s.
    file_of(unsafe { verb(handle_of(c"libibverbs.so.1")?, c"ibv_get_device_list") }?)
}
