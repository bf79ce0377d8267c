//! Adapters, their ports, and their XRC domains.

use std::ffi::{CStr, OsStr, c_void};
use std::fs::File;
use std::io::ErrorKind;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use nix::errno::Errno;
use rdma_sys::{ibv_ah_attr, ibv_context, ibv_device, ibv_gid, ibv_port_attr, ibv_port_state};

use super::library::{Verbs, non_null, status};
use ofverbs_abi::layout::{ofv_qp_init_attr, ofv_xrc_domain};
use ofverbs_abi::provider::{self, Quirk};

#[derive(Clone, Copy)]
pub struct Device(*mut ibv_device);

impl Device {
    /// The list is kept until the program ends.
    pub fn all(verbs: &Verbs) -> Vec<Self> {
        let mut count = 0;
        // SAFETY: a list that is not NULL has `count` entries.
        unsafe {
            let list = (verbs.get_device_list)(&mut count);
            (0..if list.is_null() { 0 } else { count as usize })
                .map(|index| Self(*list.add(index)))
                .collect()
        }
    }

    pub fn name(self) -> String {
        // SAFETY: the device is valid, and its names are C strings.
        unsafe { CStr::from_ptr((*self.0).name.as_ptr()) }.to_string_lossy().into_owned()
    }

    /// What the kernel says of a GID: `name` is `types` or `ndevs`.
    pub fn gid_attribute(self, port: u8, index: u8, name: &str) -> Option<String> {
        // SAFETY: as above.
        let dir = unsafe { CStr::from_ptr((*self.0).ibdev_path.as_ptr()) };
        let dir = Path::new(OsStr::from_bytes(dir.to_bytes()));
        let file = dir.join(format!("ports/{port}/gid_attrs/{name}/{index}"));
        Some(std::fs::read_to_string(file).ok()?.trim().to_owned())
    }

    pub fn open(self, verbs: &Verbs) -> Result<Context<'_>> {
        // SAFETY: as above.
        let node = unsafe { CStr::from_ptr((*self.0).dev_name.as_ptr()) }.to_string_lossy();
        let node = format!("/dev/infiniband/{node}");
        // libibverbs would wait for udev here, and lose the reason.
        if File::options()
            .read(true)
            .write(true)
            .open(&node)
            .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
        {
            bail!("no permission to open {node}; ask for read and write access to it");
        }
        // SAFETY: the device is valid.
        let context = non_null("ibv_open_device", unsafe { (verbs.open_device)(self.0) });
        Ok(Context {
            verbs,
            context: context
                .with_context(|| format!("cannot open {node}; see the kernel's log"))?,
        })
    }
}

/// An inode for a domain, which needs no writable directory.
pub fn domain_file() -> Result<File> {
    // SAFETY: the name is a C string, and nothing else owns the new descriptor. glibc has a
    // function for this call only since 2.27.
    unsafe {
        let descriptor =
            libc::syscall(libc::SYS_memfd_create, c"xrc-domain".as_ptr(), libc::MFD_CLOEXEC);
        Ok(File::from_raw_fd(Errno::result(descriptor).context("memfd_create")? as i32))
    }
}

pub fn is_roce(port: &ibv_port_attr) -> bool {
    const ETHERNET: u8 = 2;
    port.link_layer == ETHERNET
}

/// Whether a path from this port has to name its peer by a GID.
pub fn needs_grh(port: &ibv_port_attr) -> bool {
    const GRH_REQUIRED: u8 = 1;
    is_roce(port) || port.flags & GRH_REQUIRED != 0
}

/// Two limited members of a partition cannot reach each other. Partition 0 does not exist.
pub fn is_full_member(pkey: u16) -> bool {
    pkey > 0x8000
}

/// Closing it ends everything that was made on it.
pub struct Context<'a> {
    pub verbs: &'a Verbs,
    pub context: *mut ibv_context,
}

/// How a port reaches itself.
pub struct Loopback {
    pub address: ibv_ah_attr,
    pub pkey_index: u16,
    pub mtu: u32,
    pub is_roce: bool,
}

impl Context<'_> {
    pub fn provider(&self) -> String {
        // SAFETY: the context is valid.
        let poll_cq = unsafe { (*self.context).ops.poll_cq };
        let name = poll_cq.and_then(|function| provider::name_of(function as *const c_void));
        String::from_utf8_lossy(name.unwrap_or(b"unknown")).into_owned()
    }

    pub fn quirks(&self) -> impl Iterator<Item = &'static Quirk> {
        // SAFETY: the context is valid.
        unsafe { provider::quirks(self.context) }
    }

    pub fn open_domain(&self, file: &File) -> Result<*mut ofv_xrc_domain> {
        // SAFETY: the context is valid.
        non_null("ibv_open_xrc_domain", unsafe {
            (self.verbs.open_xrc_domain)(self.context, file.as_raw_fd(), libc::O_CREAT)
        })
    }

    pub fn create_receive_qp(&self, xrc_domain: *mut ofv_xrc_domain) -> Result<u32> {
        let mut number = 0;
        // SAFETY: the struct is plain data, and the shim looks the domain up.
        let code = unsafe {
            (self.verbs.create_xrc_rcv_qp)(
                &mut ofv_qp_init_attr { xrc_domain, ..zeroed() },
                &mut number,
            )
        };
        status("ibv_create_xrc_rcv_qp", code).map(|()| number)
    }

    pub fn register(&self, domain: *mut ofv_xrc_domain, number: u32) -> Result<()> {
        // SAFETY: the shim looks the domain up.
        status("ibv_reg_xrc_rcv_qp", unsafe { (self.verbs.reg_xrc_rcv_qp)(domain, number) })
    }

    pub fn unregister(&self, domain: *mut ofv_xrc_domain, number: u32) -> Result<()> {
        // SAFETY: the shim looks the domain up.
        status("ibv_unreg_xrc_rcv_qp", unsafe { (self.verbs.unreg_xrc_rcv_qp)(domain, number) })
    }

    fn port(&self, port: u8) -> Option<ibv_port_attr> {
        // SAFETY: the struct is plain data, and no smaller than the one that the verb fills.
        unsafe {
            let mut attr: ibv_port_attr = zeroed();
            ((self.verbs.query_port)(self.context, port, &mut attr) == 0).then_some(attr)
        }
    }

    pub fn has_port(&self, port: u8) -> bool {
        self.port(port).is_some()
    }

    pub fn active_ports(&self) -> Vec<(u8, ibv_port_attr)> {
        let ports = (1..=u8::MAX).map_while(|port| Some((port, self.port(port)?)));
        ports.filter(|(_, attr)| attr.state == ibv_port_state::IBV_PORT_ACTIVE).collect()
    }

    pub fn loopback(
        &self,
        port: u8,
        gid_index: Option<u8>,
        pkey_index: Option<u16>,
    ) -> Result<Loopback> {
        let attr = self.port(port).context("cannot query the port")?;
        // SAFETY: the struct is plain data.
        let mut address = ibv_ah_attr { dlid: attr.lid, port_num: port, ..unsafe { zeroed() } };
        if needs_grh(&attr) || gid_index.is_some() {
            let gid = |index| Some((index, self.gid(port, index)?));
            let mut all = self.gids(port, &attr);
            let chosen = match gid_index {
                Some(index) => gid(index),
                // An IPv4 address is the likeliest to be routable, and of its two entries the later
                // is for RoCE v2.
                None if is_roce(&attr) => all.max_by_key(|(_, raw)| raw[10..12] == [0xff, 0xff]),
                None => all.next(),
            };
            let (index, raw) =
                chosen.context("the port has no such GID; choose one with --gid-index")?;
            address.is_global = 1;
            (address.grh.dgid.raw, address.grh.sgid_index, address.grh.hop_limit) =
                (raw, index, 64);
        }
        // A limited member cannot reach itself.
        let is_full_member = |&index: &u16| self.pkey(port, index).is_some_and(is_full_member);
        let pkey_index = match pkey_index {
            None => (0..attr.pkey_tbl_len).find(is_full_member).context(
                "the port is a full member of no partition, so it cannot send to itself; ask the fabric's administrator for one",
            )?,
            Some(index) => Some(index).filter(is_full_member).context(
                "the port has no full-member P_Key at that index; leave out --pkey-index",
            )?,
        };
        Ok(Loopback { address, pkey_index, mtu: attr.active_mtu, is_roce: is_roce(&attr) })
    }

    /// The entries that are assigned, with their indices.
    pub fn gids(&self, port: u8, attr: &ibv_port_attr) -> impl Iterator<Item = (u8, [u8; 16])> {
        let indices = (0..=u8::MAX).take(attr.gid_tbl_len as usize);
        indices.filter_map(move |index| Some((index, self.gid(port, index)?)))
    }

    /// On InfiniBand, an entry that is not assigned has the subnet prefix and a GUID of 0.
    fn gid(&self, port: u8, index: u8) -> Option<[u8; 16]> {
        let mut gid = ibv_gid { raw: [0; 16] };
        // SAFETY: the context is valid, and a GID is 16 bytes seen either way.
        unsafe {
            let found = (self.verbs.query_gid)(self.context, port, index.into(), &mut gid) == 0;
            (found && gid.raw[8..] != [0; 8]).then_some(gid.raw)
        }
    }

    pub fn pkey(&self, port: u8, index: u16) -> Option<u16> {
        let mut key = 0;
        // SAFETY: the context is valid.
        let code = unsafe { (self.verbs.query_pkey)(self.context, port, index.into(), &mut key) };
        (code == 0).then_some(u16::from_be(key))
    }
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing that was made on the context outlives this.
        unsafe { (self.verbs.close_device)(self.context) };
    }
}
