//! Copies to and from the program's memory, as the kernel makes them for a system call.

use std::ffi::{CStr, c_char};
use std::io::IoSliceMut;

use nix::errno::Errno;
use nix::sys::uio::{RemoteIoVec, process_vm_readv};
use nix::unistd::Pid;
use ofv_sim_wire::MAX_MESSAGE;

/// The bytes of a caller's string, for the time of its call.
pub fn string<'a>(start: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: libc's own functions take any other pointer for a C string too.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_bytes())
}

/// The kernel does the copy, so a bad address gives EFAULT, and valgrind does not take the
/// padding in libibverbs' commands for data sent to a socket.
pub fn read(address: u64, length: usize) -> Result<Vec<u8>, Errno> {
    if length > MAX_MESSAGE / 2 {
        return Err(Errno::EINVAL);
    }
    let mut bytes = vec![0; length];
    let from = [RemoteIoVec { base: address as usize, len: length }];
    match process_vm_readv(Pid::this(), &mut [IoSliceMut::new(&mut bytes)], &from) {
        Ok(copied) if copied == length => Ok(bytes),
        Err(Errno::ENOSYS | Errno::EPERM) if address != 0 => {
            // SAFETY: where a sandbox forbids the checked copy, the caller's word has to do.
            Ok(unsafe { std::slice::from_raw_parts(address as *const u8, length) }.to_vec())
        }
        _ => Err(Errno::EFAULT),
    }
}

/// A plain copy, which valgrind sees as initialising the response.
pub fn write(address: u64, bytes: &[u8]) -> Result<(), Errno> {
    if !bytes.is_empty() {
        read(address, bytes.len())?;
        // SAFETY: the range is mapped, and the program named it for the response.
        unsafe { (address as *mut u8).copy_from(bytes.as_ptr(), bytes.len()) };
    }
    Ok(())
}
