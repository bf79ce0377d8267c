//! What `ofv check` has found, as text or as JSON.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;

use super::adapter::Adapter;
use super::binary::Binary;
use super::enabled::EnabledTree;
use super::installation::Installation;
use super::node::Port;
use super::selftest::Selftest;
use crate::text::{is_control, print, visible};

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Default)]
pub struct Report {
    pub working: bool,
    pub problem: Option<String>,
    pub rdma_core: Option<RdmaCoreInUse>,
    pub adapters: Vec<Adapter>,
    pub ports: Vec<Port>,
    pub binary: Option<Binary>,
    pub selftest: Option<Selftest>,
    pub installation: Option<Installation>,
    pub enabled: Option<EnabledTree>,
    pub warnings: BTreeSet<String>,
}

#[derive(Serialize)]
pub struct RdmaCoreInUse {
    pub path: String,
    pub bundled: bool,
    pub description: String,
}

impl Report {
    pub fn print_json(&self) -> Result<()> {
        // serde_json escapes only the control characters that JSON forbids.
        let escape = |letter: char| match letter {
            '\x7f'.. if is_control(letter) => format!("\\u{:04x}", u32::from(letter)),
            _ => letter.into(),
        };
        let text: String = serde_json::to_string_pretty(self)?.chars().map(escape).collect();
        print((text + "\n").as_bytes())
    }

    pub fn print_text(&self) -> Result<()> {
        let mut lines = Vec::new();
        // Where the adapters are of the wrong kind, nothing else about the host matters.
        let is_hopeless = !self.working
            && self.rdma_core.as_ref().is_some_and(|its| !its.bundled)
            && !self.adapters.is_empty()
            && self.adapters.iter().all(Adapter::lacks_xrc);
        if is_hopeless {
            lines.extend(self.adapters.iter().map(Adapter::to_string));
        } else {
            lines
                .extend(self.rdma_core.iter().map(|its| format!("rdma-core: {}", its.description)));
            for adapter in &self.adapters {
                lines.push(adapter.to_string());
                for port in self.ports.iter().filter(|port| port.adapter == adapter.name) {
                    lines.push(format!("  {port}"));
                    lines.extend(port.gids.iter().map(|gid| format!("    {gid}")));
                }
            }
            lines.extend(self.warnings.iter().map(|warning| format!("warning: {warning}")));
        }
        lines.extend(self.enabled.iter().map(EnabledTree::line));
        lines.extend(self.installation.iter().flat_map(Installation::lines));
        lines.extend(self.binary.iter().flat_map(Binary::lines));
        lines.extend(self.selftest.iter().flat_map(Selftest::lines));
        print(String::from_iter(lines.iter().map(|line| visible(line) + "\n")).as_bytes())?;
        self.problem.iter().for_each(|line| eprintln!("ofv: {}", visible(line)));
        Ok(())
    }
}
