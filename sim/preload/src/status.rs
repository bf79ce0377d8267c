//! What `stat` and its relatives say of a device file, which is really a socket.

use std::ffi::{CString, c_char, c_int, c_uint};

use nix::errno::Errno;
use ofv_sim_wire::{FIRST_MINOR, MAJOR};

use crate::connection::{self, Connection, Node};
use crate::{host, user};

/// The device file that a path names. An empty one stands for the descriptor.
pub fn node(fd: c_int, path: *const c_char) -> Option<Node> {
    match user::string(path)? {
        [] => Connection::of(fd).map(|connection| connection.node),
        path => Node::at(path),
    }
}

fn socket_of(node: Node) -> Result<CString, Errno> {
    let path = CString::new(format!("/dev/infiniband/{}", node.name())).ok();
    path.and_then(|path| host::redirect(path.as_ptr())).ok_or(Errno::ENOENT)
}

/// # Safety
/// `out` has room for the answer.
pub unsafe fn stat(node: Node, out: *mut libc::stat) -> Result<isize, Errno> {
    connection::stat_at(libc::AT_FDCWD, socket_of(node)?.as_ptr(), out, 0)?;
    // SAFETY: the kernel has just filled it.
    let stat = unsafe { &mut *out };
    stat.st_mode = stat.st_mode & !libc::S_IFMT | libc::S_IFCHR;
    (stat.st_rdev, stat.st_nlink) = (libc::makedev(MAJOR, FIRST_MINOR + node.0), 1);
    Ok(0)
}

/// # Safety
/// `out` has room for the answer.
pub unsafe fn statx(node: Node, mask: c_uint, out: *mut libc::statx) -> Result<isize, Errno> {
    let path = socket_of(node)?;
    // SAFETY: the kernel checks the pointers, and has filled the struct if it succeeds.
    let stat = unsafe {
        Errno::result(libc::syscall(libc::SYS_statx, libc::AT_FDCWD, path.as_ptr(), 0, mask, out))?;
        &mut *out
    };
    stat.stx_mode = stat.stx_mode & !libc::S_IFMT as u16 | libc::S_IFCHR as u16;
    (stat.stx_rdev_major, stat.stx_rdev_minor, stat.stx_nlink) = (MAJOR, FIRST_MINOR + node.0, 1);
    Ok(0)
}
