//! The hosts of `ofv sim --nodes`: their names, their addresses and their files.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

/// How many hosts there are. Without it there is one, which keeps the machine's own name.
pub const COUNT_VARIABLE: &str = "OFV_SIM_NODES";
/// The number of this process's host. It is unset on the first host, because a launcher there
/// may copy its whole environment over that of the ranks on the others.
pub const HOST_VARIABLE: &str = "OFV_SIM_NODE";

/// A host, by its number. They count from 1.
#[derive(Clone, Copy, PartialEq)]
pub struct HostId(pub u8);

impl HostId {
    pub const FIRST: Self = Self(1);

    pub fn from_number(digits: &[u8]) -> Option<Self> {
        let number = str::from_utf8(digits).ok()?.parse().ok()?;
        matches!(digits[0], b'1'..=b'9').then_some(Self(number))
    }

    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::from_number(name.strip_prefix(b"node")?)
    }

    pub fn name(self) -> String {
        format!("node{}", self.0)
    }

    pub fn address(self) -> Ipv4Addr {
        Ipv4Addr::new(127, 0, 0, self.0)
    }

    /// Where its sockets are, given the simulator's directory.
    pub fn root(self, simulator: &Path) -> PathBuf {
        if self == Self::FIRST { simulator.to_owned() } else { simulator.join(self.name()) }
    }

    /// What stands for its `/sys`.
    pub fn sysfs(self, simulator: &Path) -> PathBuf {
        self.root(simulator).join("sys")
    }

    /// What stands for its `/dev/infiniband`. Each device file there is a link to a socket.
    pub fn devices(self, simulator: &Path) -> PathBuf {
        self.root(simulator).join("dev/infiniband")
    }
}
