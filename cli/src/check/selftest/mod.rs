//! `ofv check --selftest`: XRC and the experimental features, from one port to itself.

mod atomics;
mod device_memory;
mod feature;
mod subject;
mod timestamps;
mod xrc;

use std::fs::File;

use anyhow::Result;
use serde::Serialize;

use super::problem::Problem;
use crate::verbs::device::Device;
use crate::verbs::endpoint::Endpoint;
use crate::verbs::experimental;
use crate::verbs::library::Verbs;
use feature::Feature;
use subject::{Hardware, Subject, Versions};

#[derive(clap::Args)]
pub struct Path {
    /// The port for the self-test [default: the first active one]
    #[arg(long, short, value_name = "N", requires = "selftest")]
    port: Option<u8>,

    /// The index of the port's address (GID) for the self-test [default: on RoCE, the last IPv4 one]
    #[arg(long, short, value_name = "N", requires = "selftest")]
    gid_index: Option<u8>,

    /// The index of the partition key (P_Key) for the self-test [default: the first full member]
    #[arg(long, value_name = "N", requires = "selftest")]
    pkey_index: Option<u16>,
}

#[derive(Serialize)]
pub struct Selftest {
    device: String,
    port: u8,
    link: &'static str,
    versions: Versions,
    hardware: Hardware,
    shared: Outcome,
    duplex: Outcome,
    masked_atomics: Feature,
    device_memory: Feature,
    timestamps: Feature,
}

#[derive(Serialize)]
struct Outcome {
    passed: bool,
    error: Option<String>,
}

impl From<Result<()>> for Outcome {
    fn from(result: Result<()>) -> Self {
        Self { passed: result.is_ok(), error: result.err().map(|error| format!("{error:#}")) }
    }
}

pub fn run(
    device: Device,
    verbs: &Verbs,
    libibverbs: &std::path::Path,
    options: &Path,
) -> Result<Selftest, Problem> {
    let (context, name) = (device.open(verbs).map_err(Problem::of_host)?, device.name());
    if let Some(port) = options.port.filter(|&port| !context.has_port(port)) {
        return Err(Problem::Usage(format!(
            "{name} has no port {port}; `ibv_devinfo` lists its ports"
        )));
    }
    let port = context
        .active_ports()
        .into_iter()
        .map(|(port, _)| port)
        .find(|&port| options.port.is_none_or(|wanted| wanted == port));
    let port = port.ok_or_else(|| {
        Problem::NotWorking(format!(
            "the port of {name} is not active; check its cable and subnet manager"
        ))
    })?;
    let path =
        context.loopback(port, options.gid_index, options.pkey_index).map_err(Problem::of_host)?;
    let attr = experimental::query_device(&context).map_err(Problem::of_host)?;
    let subject = Subject { device, verbs, path, attr };
    let endpoint = |file: &File| Endpoint::new(subject.open()?, file);
    Ok(Selftest {
        device: name,
        port,
        link: if subject.path.is_roce { "RoCE" } else { "InfiniBand" },
        versions: subject.versions(libibverbs),
        hardware: subject.hardware(),
        shared: xrc::shared(endpoint, &subject.path).into(),
        duplex: xrc::duplex(endpoint, &subject.path).into(),
        masked_atomics: Feature::of(|feature| atomics::test(&subject, feature)),
        device_memory: Feature::of(|feature| device_memory::test(&subject, feature)),
        timestamps: Feature::of(|feature| timestamps::test(&subject, feature)),
    })
}

impl Selftest {
    fn features(&self) -> [(&'static str, &Feature); 3] {
        [
            ("masked atomics", &self.masked_atomics),
            ("device memory", &self.device_memory),
            ("timestamps", &self.timestamps),
        ]
    }

    pub fn verdict(&self) -> Result<(), Problem> {
        let line = if !self.shared.passed || !self.duplex.passed {
            "the self-test failed; run it again with OFV_LOG=debug to see each call".into()
        } else if let Some((name, _)) = self.features().iter().find(|(_, its)| its.has_failed()) {
            format!(
                "the self-test of {name} failed, though XRC works; please report it, with the output of `ofv check --selftest --json`"
            )
        } else {
            return Ok(());
        };
        Err(Problem::NotWorking(line))
    }

    pub fn lines(&self) -> Vec<String> {
        let line = |name: &str, outcome: &Outcome| match &outcome.error {
            None => format!("  {name}: passed"),
            Some(error) => format!("  {name}: FAILED: {error}"),
        };
        let mut lines = vec![
            format!("self-test on {} port {} ({}):", self.device, self.port, self.link),
            line("shared receive QP", &self.shared),
            line("duplex QPs", &self.duplex),
        ];
        lines.extend(self.features().iter().flat_map(|(name, feature)| feature.lines(name)));
        lines
    }
}
