//! How a command fails: with an errno, as in the kernel.

use nix::errno::Errno;

pub type Result<T> = std::result::Result<T, Errno>;

/// Fails with EINVAL unless `condition` holds.
pub fn require(condition: bool) -> Result<()> {
    condition.then_some(()).ok_or(Errno::EINVAL)
}
