//! Questions to the dynamic loader.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::zeroed;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::{iter, process, slice};

use libc::{Elf64_Ehdr, Elf64_Phdr, dl_phdr_info};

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

/// Runs `work`, which may take the lock of `dl_iterate_phdr`, unless that could wait for ever: glibc
/// does not free the lock in a child that is forked while another thread holds it.
///
/// Signals wait meanwhile, since a handler that jumps out would leave the lock held too.
pub fn unless_lock_is_lost<T>(work: impl FnOnce() -> T) -> Option<T> {
    /// A process id, and in the low half how many calls that process has under way.
    static UNDER_WAY: AtomicU64 = AtomicU64::new(0);

    let this_process = u64::from(process::id()) << 32;
    let enter = |before: u64| match before as u32 {
        0 => Some(this_process + 1),
        count => (before == this_process + u64::from(count)).then_some(before + 1),
    };
    // SAFETY: zeros are a valid set of signals.
    let before = unsafe {
        let (mut all, mut before) = (zeroed(), zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_BLOCK, &all, &mut before);
        before
    };
    let result = UNDER_WAY.fetch_update(SeqCst, SeqCst, enter).ok().map(|_| {
        let result = work();
        UNDER_WAY.fetch_sub(1, SeqCst);
        result
    });
    // SAFETY: the set is the one from above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &before, null_mut()) };
    result
}

/// The objects in the loader's list for debuggers, which takes no lock. Where the lock is lost, no
/// library can be loaded or unloaded.
fn listed_for_debuggers() -> impl Iterator<Item = dl_phdr_info> {
    /// The start of `struct link_map`.
    #[repr(C)]
    struct Link {
        base: usize,
        name: *const c_char,
        _dynamic: usize,
        next: Option<&'static Link>,
    }

    /// The start of `struct r_debug`.
    #[repr(C)]
    struct List {
        _version: c_int,
        first: Option<&'static Link>,
    }

    unsafe extern "C" {
        static _r_debug: List;
    }

    // SAFETY: the loader has filled in the list before any other code runs.
    let links = iter::successors(unsafe { _r_debug.first }, |link| link.next);
    links.enumerate().filter_map(|(index, link)| {
        // SAFETY: zeros are valid in the struct, and a header is read only where a page is mapped.
        unsafe {
            let (first, count) = if index == 0 {
                (libc::getauxval(libc::AT_PHDR), libc::getauxval(libc::AT_PHNUM) as u16)
            } else {
                // A library starts with its file's header, unless it is linked for a fixed address.
                let is_mapped = libc::mincore(link.base as *mut _, 1, &mut 0) == 0;
                let file = is_mapped.then(|| &*(link.base as *const Elf64_Ehdr))?;
                let is_usual = file.e_ident.starts_with(b"\x7fELF") && file.e_phoff == 64;
                is_usual.then_some((link.base as u64 + 64, file.e_phnum))?
            };
            let mut object: dl_phdr_info = zeroed();
            (object.dlpi_addr, object.dlpi_name) = (link.base as u64, link.name);
            (object.dlpi_phdr, object.dlpi_phnum) = (first as *const _, count);
            Some(object)
        }
    })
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
    let iterate = || unsafe { libc::dl_iterate_phdr(Some(step), (&raw mut is_done).cast()) };
    if unless_lock_is_lost(iterate).is_none() {
        listed_for_debuggers().any(|object| is_done(Object(&object)));
    }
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
    let address = libc::dlvsym(handle, name.as_ptr(), c"IBVERBS_1.1".as_ptr());
    (!address.is_null()).then_some(address)
}

/// The path of the real libibverbs. Under `ofv run` its name leads to a façade, and RTLD_NEXT
/// depends on the link order; but only the real one has a verb that the shim does not export.
pub fn libibverbs() -> Option<&'static CStr> {
    // SAFETY: the handle is `handle_of`'s.
    file_of(unsafe { verb(handle_of(c"libibverbs.so.1")?, c"ibv_get_device_list") }?)
}
