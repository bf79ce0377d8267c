//! What matters about the host besides its adapters' verbs: its ports, its glibc and its limits.

use std::ffi::CStr;
use std::fmt;
use std::net::Ipv6Addr;
use std::path::PathBuf;

use anyhow::Result;
use nix::sys::resource::{Resource, getrlimit};
use ofverbs_abi::link::{Caller, Link, SETTINGS, Setting, TWO_LANES};
use rdma_sys::ibv_port_attr;
use serde::{Serialize, Serializer};

use crate::launch::suits_loader;
use crate::run::{INSTALLED, OLD_LIBC};
use crate::tree::Tree;
use crate::verbs::device::{Context, Device, is_full_member, is_roce, needs_grh};
use crate::verbs::experimental::Features;

/// A job registers its buffers with the adapter, and those count as locked memory.
const AMPLE_LOCKED_MEMORY: u64 = 1 << 30;

/// An active port. Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Clone)]
pub struct Port {
    pub adapter: String,
    port: u8,
    pub roce: bool,
    #[serde(serialize_with = "as_text")]
    link: Link,
    /// What an old program is told.
    #[serde(serialize_with = "as_text")]
    reported_link: Link,
    pub needs_grh: bool,
    pub gids: Vec<Gid>,
    #[serde(skip)]
    first_pkey: Option<u16>,
    /// The first of a full member, after its index.
    #[serde(skip)]
    usable_pkey: Option<(u16, u16)>,
}

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Clone)]
pub struct Gid {
    index: u8,
    gid: String,
    r#type: String,
    ipv4: Option<String>,
    interface: Option<String>,
}

impl Gid {
    fn new(device: Device, port: u8, roce: bool, index: u8, address: Ipv6Addr) -> Self {
        let attribute = |name| roce.then(|| device.gid_attribute(port, index, name)).flatten();
        let unknown = if roce { "RoCE" } else { "InfiniBand" };
        Self {
            index,
            gid: address.segments().map(|group| format!("{group:04x}")).join(":"),
            r#type: attribute("types").map_or(unknown.into(), |its| its.replace("IB/", "")),
            ipv4: address.to_ipv4_mapped().map(|its| its.to_string()),
            interface: attribute("ndevs"),
        }
    }
}

impl fmt::Display for Gid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "GID {}: {}, {}", self.index, self.r#type, self.gid)?;
        self.ipv4.iter().try_for_each(|address| write!(out, " ({address})"))?;
        self.interface.iter().try_for_each(|name| write!(out, ", on {name}"))
    }
}

fn as_text<S: Serializer>(link: &Link, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(link)
}

/// What an old program is told with the caller's OFV_LINK.
pub fn reported(link: Link) -> Link {
    let value = std::env::var("OFV_LINK").unwrap_or_default();
    let setting = SETTINGS.iter().find(|(name, _)| *name == value);
    link.reported(setting.map_or(Setting::Auto, |&(_, setting)| setting), Caller::Old)
}

impl Port {
    pub fn new(device: Device, context: &Context, port: u8, attr: &ibv_port_attr) -> Self {
        let link = Link { speed: attr.active_speed, width: attr.active_width };
        let (roce, needs_grh) = (is_roce(attr), needs_grh(attr));
        let gid = |(index, raw): (_, [u8; 16])| Gid::new(device, port, roce, index, raw.into());
        let mut pkeys =
            (0..attr.pkey_tbl_len).filter_map(|index| Some((index, context.pkey(port, index)?)));
        Self {
            adapter: device.name(),
            port,
            roce,
            link,
            reported_link: reported(link),
            needs_grh,
            gids: context.gids(port, attr).map(gid).collect(),
            first_pkey: context.pkey(port, 0),
            usable_pkey: pkeys.find(|&(_, key)| is_full_member(key)),
        }
    }

    fn pkey_warning(&self) -> Option<String> {
        let first = self.first_pkey.filter(|&key| !is_full_member(key))?;
        let step = match self.usable_pkey {
            Some((index, key)) => format!("give the program {key:#06x}, at index {index}"),
            None => "ask the fabric's administrator for a full membership".into(),
        };
        Some(format!(
            "the first P_Key of {} port {}, {first:#06x}, is not a full member's, so ranks that use it cannot reach each other, and old MPIs use it by default; {step}",
            self.adapter, self.port
        ))
    }
}

impl fmt::Display for Port {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { port, link, reported_link, .. } = self;
        write!(out, "port {port}: {}, {link}", if self.roce { "RoCE" } else { "InfiniBand" })?;
        if link != reported_link {
            write!(out, ", reported to old programs as {reported_link}")?;
        }
        Ok(())
    }
}

pub struct Node {
    ports: Vec<Port>,
    /// By the adapter's name.
    pub features: Vec<(String, Features)>,
    pub glibc: (u32, u32),
    /// The limit in bytes. `None` if programs are to run on another node.
    pub locked_memory: Option<u64>,
    /// Whether programs are to get the tarball's rdma-core in any case.
    pub wants_bundled: bool,
    /// The library that `ofv run --old-libc` preloads, if LD_PRELOAD can name it.
    pub old_libc: Option<PathBuf>,
}

impl Node {
    /// `ports` is `None` if programs are to run on another node.
    pub fn new(
        tree: &Tree,
        ports: Option<&[Port]>,
        features: Vec<(String, Features)>,
        wants_bundled: bool,
    ) -> Result<Self> {
        // SAFETY: it returns a C string that lasts.
        let version = unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) }.to_str()?;
        let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
        let glibc = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        let locked_memory = ports.and(Some(getrlimit(Resource::RLIMIT_MEMLOCK)?.0));
        let old_libc = Some(tree.private(INSTALLED).join(OLD_LIBC)).filter(|its| suits_loader(its));
        Ok(Self {
            old_libc,
            ports: ports.unwrap_or_default().into(),
            features,
            glibc,
            locked_memory,
            wants_bundled,
        })
    }

    /// Whether some port has such a link. With no port to go by, the newest has to be expected.
    pub fn may_have(&self, is_such: impl Fn(Link) -> bool) -> bool {
        self.ports.iter().any(|port| is_such(port.link))
            || (self.ports.is_empty() && is_such(Link { speed: u8::MAX, width: TWO_LANES }))
    }

    /// The name of the adapter with the likeliest port.
    pub fn adapter(&self) -> Option<&str> {
        self.ports.iter().min_by_key(|port| port.needs_grh).map(|port| &*port.adapter)
    }

    /// Whether there are ports, and all are such.
    pub fn has_only(&self, is_such: impl Fn(&Port) -> bool) -> bool {
        !self.ports.is_empty() && self.ports.iter().all(is_such)
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let limit = self.locked_memory.filter(|&limit| limit < AMPLE_LOCKED_MEMORY).map(|limit| {
            format!(
                "locked memory is limited to {} KiB, and RDMA jobs need far more; for login shells put `* - memlock unlimited` in /etc/security/limits.conf, for a systemd service such as slurmd set LimitMEMLOCK=infinity, and in slurm.conf set PropagateResourceLimitsExcept=MEMLOCK",
                limit >> 10
            )
        });
        let ports = self.ports.iter().filter(|port| port.needs_grh && !port.roce);
        let grh = ports.map(|Port { adapter, port, .. }| {
            format!("{adapter} port {port} needs a GRH, so a program that addresses its peers by LID alone cannot connect; give the program a GID index if it takes one, or use another port")
        });
        grh.chain(self.ports.iter().filter_map(Port::pkey_warning)).chain(limit)
    }
}
