//! Pages that belong to nothing else in the process.

use std::ffi::c_void;
use std::ptr::null_mut;

use crate::error::{Errno, Error, Result};

pub struct Mapping {
    address: usize,
    length: usize,
}

impl Mapping {
    /// The pages hold zeros.
    pub fn new(length: usize) -> Result<Self> {
        let (access, kind) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: the kernel chooses an address that is free.
        match unsafe { libc::mmap(null_mut(), length, access, kind, -1, 0) } {
            libc::MAP_FAILED => Err(Error { errno: Errno::last(), cause: "mmap" }),
            address => Ok(Self { address: address.expose_provenance(), length }),
        }
    }

    pub fn as_ptr(&self) -> *mut c_void {
        self.address as *mut c_void
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: these pages are this value's alone.
        unsafe { libc::munmap(self.as_ptr(), self.length) };
    }
}
