//! The adapter under test, and what a report has to say about it and its host.

use std::ffi::CStr;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::verbs::device::{Context, Device, Loopback};
use crate::verbs::exp_layout::DeviceAttr;
use crate::verbs::experimental::{Pair, Wanted};
use crate::verbs::library::Verbs;

pub struct Subject<'a> {
    pub device: Device,
    pub verbs: &'a Verbs,
    pub path: Loopback,
    pub attr: DeviceAttr,
}

#[derive(Serialize)]
pub struct Versions {
    ofverbs: &'static str,
    kernel: Option<String>,
    architecture: &'static str,
    rdma_core: Option<String>,
    firmware: String,
}

#[derive(Serialize)]
pub struct Hardware {
    simulated: bool,
    vendor_id: u32,
    part_id: u32,
    board_id: Option<String>,
    rate: Option<String>,
    /// In bytes.
    mtu: u32,
    /// `None` on a path without a GRH.
    gid_index: Option<u8>,
    pkey_index: u16,
}

fn first_line(path: &str) -> Option<String> {
    Some(std::fs::read_to_string(path).ok()?.lines().next()?.to_owned())
}

impl<'a> Subject<'a> {
    pub fn open(&self) -> Result<Context<'a>> {
        self.device.open(self.verbs)
    }

    pub fn pair(&self, wanted: Wanted) -> Result<Pair<'a>> {
        Pair::new(self.open()?, &self.path, wanted)
    }

    pub fn versions(&self, libibverbs: &Path) -> Versions {
        // 44.0 for `libibverbs.so.1.14.44.0`.
        let release = || {
            let path = libibverbs.canonicalize().ok()?;
            let numbers = path.file_name()?.to_str()?.strip_prefix("libibverbs.so.1.")?;
            Some(numbers.split_once('.')?.1.to_owned())
        };
        let firmware = self.attr.standard.fw_ver.map(|letter| letter.to_ne_bytes()[0]);
        let firmware = CStr::from_bytes_until_nul(&firmware).unwrap_or_default();
        Versions {
            ofverbs: env!("CARGO_PKG_VERSION"),
            kernel: first_line("/proc/sys/kernel/osrelease"),
            architecture: std::env::consts::ARCH,
            rdma_core: release(),
            firmware: firmware.to_string_lossy().into_owned(),
        }
    }

    pub fn hardware(&self) -> Hardware {
        let (name, address) = (self.device.name(), &self.path.address);
        let sysfs = |file: &str| first_line(&format!("/sys/class/infiniband/{name}/{file}"));
        Hardware {
            simulated: std::env::var_os("OFV_SIM_DIR").is_some(),
            vendor_id: self.attr.standard.vendor_id,
            part_id: self.attr.standard.vendor_part_id,
            board_id: sysfs("board_id"),
            rate: sysfs(&format!("ports/{}/rate", address.port_num)),
            mtu: 128 << self.path.mtu,
            gid_index: (address.is_global != 0).then_some(address.grh.sgid_index),
            pkey_index: self.path.pkey_index,
        }
    }
}
