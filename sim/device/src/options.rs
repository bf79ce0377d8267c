//! How the simulated hosts are equipped, as `ofv sim` takes it.

use std::path::PathBuf;

use anyhow::ensure;
use clap::{Args, ValueEnum};

use crate::model::{Model, Speed, Width};

#[derive(Args, Clone)]
pub struct Options {
    /// Simulate a cluster of N hosts, node1 to nodeN
    ///
    /// There can be up to 64, each with its own adapter. The command runs on node1.
    /// `$OFV_SIM_RSH HOST COMMAND` stands in for ssh.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    pub nodes: Option<u8>,

    /// Give each host an adapter of this name; repeat it for more adapters
    #[arg(long = "adapter", value_name = "NAME", default_value = "mlx5_0", value_parser = name)]
    pub adapters: Vec<String>,

    /// The kind of every adapter
    #[arg(long, value_enum, default_value = "connectx-5")]
    pub model: Model,

    /// Link layer of every port
    #[arg(long, value_enum, default_value = "infiniband")]
    pub link: Link,

    /// Speed of every port's lanes [default: the model's]
    #[arg(long, value_enum)]
    speed: Option<Speed>,

    /// Lanes of every port
    #[arg(long, value_enum, default_value = "4")]
    pub width: Width,

    /// Refuse InfiniBand paths without a global route header, as a virtual function can
    #[arg(long)]
    pub require_grh: bool,

    /// Make InfiniBand ports limited members at P_Key index 0, and full members at index 1
    #[arg(long)]
    pub limited_pkey: bool,

    /// Bytes of memory on each adapter, or 0 for none [default: the model's]
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u64).range(..=4 << 20))]
    device_memory: Option<u64>,

    /// Report no XRC, and refuse to open domains
    #[arg(long)]
    pub no_xrc: bool,

    /// Report no masked atomics, and fail such requests, as firmware that has them turned off does
    #[arg(long)]
    pub no_masked_atomics: bool,

    /// How QP numbers are handed out
    #[arg(long, value_enum, default_value = "sequential")]
    pub numbering: Numbering,

    /// Who gets the events of a shared receive QP
    #[arg(long, value_enum, default_value = "creator")]
    pub events: Delivery,

    /// Fail the Nth kernel command with this errno, given as a name or a number
    #[arg(long, value_name = "N:ERRNO", value_parser = crate::switches::parse_fault)]
    pub fail: Vec<(u64, nix::errno::Errno)>,

    /// Write one line for each kernel command to this file
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

impl Options {
    pub fn speed(&self) -> Speed {
        self.speed.unwrap_or(self.model.card().speed)
    }

    pub fn device_memory(&self) -> u64 {
        self.device_memory.unwrap_or(self.model.card().device_memory)
    }

    /// What clap cannot check.
    pub fn check(&self) -> anyhow::Result<()> {
        let names = &self.adapters;
        ensure!(names.len() <= 16, "there can be at most 16 adapters");
        ensure!(
            (1..names.len()).all(|n| !names[..n].contains(&names[n])),
            "each adapter needs a name of its own"
        );
        ensure!(
            !self.limited_pkey || self.link == Link::Infiniband,
            "--limited-pkey needs InfiniBand, because RoCE has no partitions"
        );
        Ok(())
    }
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum Link {
    /// InfiniBand
    Infiniband,
    /// RoCE
    Ethernet,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum Numbering {
    /// In order
    Sequential,
    /// With small random gaps
    Gaps,
    /// Too far apart for duplex QPs
    Far,
    /// In order, with bit 23 set on receive QPs, as mlx4 does
    Bit23,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum Delivery {
    /// Only the process that created it, as in Linux 5.8 and later
    Creator,
    /// Every process that has it open, as before Linux 5.8
    Openers,
}

fn name(text: &str) -> Result<String, &'static str> {
    let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if plain && (1..64).contains(&text.len()) {
        Ok(text.to_owned())
    } else {
        Err("a name is 1 to 63 letters, digits, '_' or '-'")
    }
}
