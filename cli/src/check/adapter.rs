//! What an adapter can do, found by trying it through the shim.

use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::Result;
use ofverbs_abi::provider::Quirk;
use serde::Serialize;

use super::node::Port;
use super::problem::Problem;
use crate::verbs::device::{Device, domain_file};
use crate::verbs::experimental::{self, Features};
use crate::verbs::library::Verbs;

#[derive(Serialize, Default)]
pub struct Adapter {
    pub name: String,
    provider: Option<String>,
    active_ports: Vec<u8>,
    xrc: bool,
    shared_receive_qps: bool,
    workaround: Option<String>,
    pub experimental_features: Option<Features>,
    /// Why the other fields may be incomplete.
    error: Option<String>,
    /// What the shim can do nothing about, such as some faults of its provider. They go into the report's list.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// The active ones. They go into the report's list too.
    #[serde(skip)]
    pub ports: Vec<Port>,
}

/// 44 for `libibverbs.so.1.14.44.0`, which is the file that `libibverbs.so.1` leads to.
pub fn release_of(libibverbs: &Path) -> Option<u32> {
    let path = libibverbs.canonicalize().ok()?;
    path.file_name()?.to_str()?.strip_prefix("libibverbs.so.1.")?.split('.').nth(1)?.parse().ok()
}

/// With an unknown `release` of rdma-core, the fault has to be expected.
fn warning(quirk: &Quirk, release: Option<u32>) -> Option<String> {
    let Quirk { provider, reason, .. } = quirk;
    match (quirk.workaround, quirk.fixed_in) {
        (Some(_), _) => None,
        (None, Some(fixed)) if release >= Some(fixed) => None,
        (None, Some(fixed)) => {
            Some(format!("on {provider} before rdma-core {fixed}, {reason}; upgrade rdma-core"))
        }
        (None, None) => Some(format!("on {provider}, {reason}")),
    }
}

/// The kernel names these adapters after their driver, and MLNX_OFED kept those names.
fn renaming(name: &str, provider: &str) -> Option<String> {
    (["mlx4", "mlx5"].contains(&provider) && !name.starts_with(&format!("{provider}_"))).then(|| {
        format!(
            "{name} is no longer called {provider}_N, and a program that expects such a name may fail or take another adapter; give it this name, or have udev keep the old ones with NAME_KERNEL in 60-rdma-persistent-naming.rules"
        )
    })
}

pub fn examine(device: Device, verbs: &Verbs, release: Option<u32>) -> Result<Adapter> {
    let mut adapter = Adapter { name: device.name(), ..Adapter::default() };
    match adapter.probe(device, verbs, release, &domain_file()?) {
        Err(error) if !is_missing_feature(&error) => adapter.error = Some(format!("{error:#}")),
        _ => {}
    }
    Ok(adapter)
}

fn is_missing_feature(error: &anyhow::Error) -> bool {
    let errno = error.downcast_ref::<std::io::Error>().and_then(std::io::Error::raw_os_error);
    matches!(errno, Some(libc::ENOSYS | libc::EOPNOTSUPP))
}

impl Adapter {
    pub fn lacks_xrc(&self) -> bool {
        self.error.is_none() && !self.xrc
    }

    fn probe(
        &mut self,
        device: Device,
        verbs: &Verbs,
        release: Option<u32>,
        file: &File,
    ) -> Result<()> {
        let creator = device.open(verbs)?;
        self.warnings.extend(renaming(&self.name, self.provider.insert(creator.provider())));
        self.experimental_features = experimental::features(&creator);
        for (number, attr) in creator.active_ports() {
            self.active_ports.push(number);
            self.ports.push(Port::new(device, &creator, number, &attr));
        }
        let domain = creator.open_domain(file)?;
        self.xrc = true;
        let cured = creator.quirks().filter(|quirk| quirk.workaround.is_some());
        self.workaround =
            cured.map(|quirk| quirk.name.to_owned()).reduce(|all, next| all + " " + &next);
        self.warnings.extend(creator.quirks().filter_map(|quirk| warning(quirk, release)));
        let sharer = device.open(verbs)?;
        sharer.register(sharer.open_domain(file)?, creator.create_receive_qp(domain)?)?;
        self.shared_receive_qps = true;
        Ok(())
    }
}

/// The index of the adapter that is likeliest to work.
pub fn choose(adapters: &[Adapter], needs_xrc: bool) -> Result<usize, Problem> {
    let is_usable = |adapter: &Adapter| {
        if needs_xrc { adapter.shared_receive_qps } else { adapter.provider.is_some() }
    };
    let usable = adapters.iter().enumerate().filter(|(_, adapter)| is_usable(adapter));
    if let Some((index, _)) = usable.min_by_key(|(_, adapter)| adapter.active_ports.is_empty()) {
        return Ok(index);
    }
    Err(Problem::NotWorking(match adapters.iter().find_map(|adapter| adapter.error.clone()) {
        Some(error) => error,
        None if adapters.is_empty() => {
            "no RDMA adapter found; load its driver and install ibverbs-providers, or on a login node use `ofv check --no-adapter`, or try `ofv sim -- ofv check`".into()
        }
        None => "no adapter here has XRC with shared receive QPs; use one of mlx4, mlx5 or hns, or `ofv sim`".into(),
    }))
}

impl fmt::Display for Adapter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(provider) = &self.provider else {
            return write!(out, "{}: cannot be opened", self.name);
        };
        write!(out, "{}: provider {provider}, ", self.name)?;
        match (&self.error, self.xrc, self.shared_receive_qps) {
            (Some(error), ..) => write!(out, "{error}")?,
            (None, false, _) => write!(out, "no XRC")?,
            (None, true, false) => write!(out, "XRC, no shared receive QPs")?,
            (None, true, true) => write!(
                out,
                "XRC, shared receive QPs, workaround {}",
                self.workaround.as_deref().unwrap_or("none")
            )?,
        }
        if self.active_ports.is_empty() { write!(out, ", no active port") } else { Ok(()) }
    }
}
