//! What the tree's programs still need. `ofv check` knows, and runs while the tree is surveyed.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::host;
use crate::run::{INSTALLED, OLD_LIBC};
use crate::text::quote;
use crate::tree::Tree;

pub struct Check(Child);

impl Check {
    pub fn start(root: &Path) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["check", "--no-adapter", "--json"]).arg(root);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        Ok(Self(child.context("cannot start ofv check")?))
    }

    /// A line for each setting that enabling does not replace.
    pub fn lines(mut self, tree: &Tree, root: &Path) -> BTreeSet<String> {
        let output = self.0.stdout.take().map(std::io::BufReader::new);
        let Some(Ok(report)) = output.map(serde_json::from_reader::<_, Value>) else {
            return [format!("`ofv check {}` failed, so more may be needed", quote(root))].into();
        };
        let mut lines = BTreeSet::new();
        if report["binary"]["needs_exp"] == true {
            lines.insert(
                "it has experimental verbs that ofverbs cannot recognize, and needs OFV_EXP=1"
                    .into(),
            );
        }
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let old_libc = quote(tree.private(INSTALLED).join(OLD_LIBC));
        for program in list(&report["binary"]["programs"]) {
            for need in list(&program["needs"]) {
                let what = match text(&need["what"]) {
                    what if what.ends_with("--old-libc") => format!("LD_PRELOAD={old_libc}"),
                    what if what.ends_with("--exp") => "OFV_EXP=1".into(),
                    what if what.contains("ofv run") => continue,
                    what => what,
                };
                let when = Some(text(&need["when"])).filter(|when| !when.is_empty());
                let when = when.map(|when| format!(" ({when})")).unwrap_or_default();
                let (name, why) = (text(&program["name"]), text(&need["why"]));
                lines.insert(format!("{name} still needs {what}{when}: {why}"));
            }
        }
        lines
    }
}

impl Drop for Check {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

/// A line if others can reach the tree, and not the ofverbs that it refers to.
pub fn privacy(tree: &Tree, root: &Path) -> Option<String> {
    let dir = host::closed_to_readers_of(root, &tree.shim())?;
    Some(format!(
        "other users cannot read ofverbs through {}, so the tree's programs will not start for them",
        dir.display()
    ))
}
