//! Verified XRC messages between contexts on one port.

use std::fs::File;

use anyhow::{Result, anyhow, ensure};
use serde::Serialize;

use super::problem::Problem;
use crate::verbs::device::{Device, Loopback, domain_file};
use crate::verbs::endpoint::Endpoint;
use crate::verbs::library::Verbs;

/// An adapter may number its first QPs closely enough for a duplex QP, and later ones not.
const DUPLEX_PAIRS: u8 = 64;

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
    shared: Outcome,
    duplex: Outcome,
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

pub fn run(device: Device, verbs: &Verbs, options: &Path) -> Result<Selftest, Problem> {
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
    let endpoint = |file: &File| Endpoint::new(device.open(verbs)?, file);
    Ok(Selftest {
        device: name,
        port,
        link: if path.is_roce { "RoCE" } else { "InfiniBand" },
        shared: shared(endpoint, &path).into(),
        duplex: duplex(endpoint, &path).into(),
    })
}

/// Two contexts share a receive QP, which outlives its creator's registration.
fn shared<'a>(endpoint: impl Fn(&File) -> Result<Endpoint<'a>>, path: &Loopback) -> Result<()> {
    let file = domain_file()?;
    let (mut creator, mut sharer, mut sender) =
        (endpoint(&file)?, endpoint(&file)?, endpoint(&domain_file()?)?);
    let number = creator.context.create_receive_qp(creator.domain)?;
    sharer.context.register(sharer.domain, number)?;
    sharer.connect_receive_qp(number, path, sender.qp_number())?;
    sender.connect(path, number)?;
    sender.send_to(&mut creator, 1)?;
    sender.send_to(&mut sharer, 2)?;
    creator.context.unregister(creator.domain, number)?;
    creator.finish()?;
    sender.send_to(&mut sharer, 3)?;
    sharer.context.unregister(sharer.domain, number)?;
    sharer.finish()?;
    sender.finish()
}

/// Pairs of `IBV_QPT_XRC` QPs send to each other.
fn duplex<'a>(endpoint: impl Fn(&File) -> Result<Endpoint<'a>>, path: &Loopback) -> Result<()> {
    let (mut one, mut other) = (endpoint(&domain_file()?)?, endpoint(&domain_file()?)?);
    for pair in 1..=DUPLEX_PAIRS {
        let mut exchange = || {
            if pair > 1 {
                one.add_qp()?;
                other.add_qp()?;
            }
            ensure!(
                [&one, &other].iter().all(|end| end.qp_number() >> 24 != 0),
                "a QP can only send: OFV_XRC_QP=send is set, or the adapter's QP numbers are too far apart"
            );
            one.connect(path, other.qp_number())?;
            other.connect(path, one.qp_number())?;
            one.send_to(&mut other, 2 * pair)?;
            other.send_to(&mut one, 2 * pair + 1)
        };
        exchange().map_err(|error| anyhow!("{error:#} (pair {pair} of {DUPLEX_PAIRS})"))?;
    }
    one.finish()?;
    other.finish()
}

impl Selftest {
    pub fn verdict(&self) -> Result<(), Problem> {
        if self.shared.passed && self.duplex.passed {
            return Ok(());
        }
        Err(Problem::NotWorking(
            "the self-test failed; run it again with OFV_LOG=debug to see each call".into(),
        ))
    }

    pub fn lines(&self) -> [String; 3] {
        let line = |name: &str, outcome: &Outcome| match &outcome.error {
            None => format!("  {name}: passed"),
            Some(error) => format!("  {name}: FAILED: {error}"),
        };
        [
            format!("self-test on {} port {} ({}):", self.device, self.port, self.link),
            line("shared receive QP", &self.shared),
            line("duplex QPs", &self.duplex),
        ]
    }
}
