//! The verdict on one program or library, and how it is printed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::command::Command;
use super::experimental::Experimental;
use super::needs::{Found, Known, Plan};
use super::node::Node;
use super::{features, gone};

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Default, Clone)]
pub struct Binary {
    pub path: String,
    pub uses_verbs: bool,
    /// What it gets from ofverbs alone.
    pub legacy_symbols: BTreeSet<String>,
    pub missing_symbols: BTreeSet<String>,
    pub missing_libraries: BTreeSet<String>,
    /// `None` if nothing would make it run.
    pub command: Option<String>,
    /// The same with the XRC of a known program turned on.
    pub xrc_command: Option<String>,
    pub programs: Vec<Known>,
    pub needs_ofv_run: bool,
    /// It has experimental verbs that the shim cannot recognize.
    pub needs_exp: bool,
    /// Without `ofv run` it starts, and then finds no XRC.
    pub loses_xrc_without_ofv_run: bool,
    pub old_libibverbs: BTreeSet<String>,
    /// The libibverbs to which its run paths lead, and which `ofv run` uses in place of the system's.
    pub own_rdma_core: Option<String>,
    /// The plugins of its MPI that use verbs.
    pub plugins: BTreeSet<String>,
    /// Functions that nothing provides, and that stop it only if they are called.
    pub unbound_symbols: BTreeSet<String>,
    pub experimental_verbs: Option<Experimental>,
    /// The experimental verbs that it calls, if it was built with `ofv build --exp`.
    pub rebuilt_with_exp: Option<BTreeSet<String>>,
    /// The features of the experimental verbs that it calls and ofverbs does not serve.
    pub missing_features: BTreeSet<&'static str>,
    pub warnings: BTreeSet<String>,
    /// What the verdict does not cover.
    pub notes: Vec<String>,
    /// One line, which ends in the next step.
    pub problem: Option<String>,
    /// What has to be added to LD_LIBRARY_PATH.
    #[serde(skip)]
    pub library_path: Vec<PathBuf>,
    /// What has to be added to it as well, to lead to the libibverbs of an enabled tree.
    #[serde(skip)]
    pub enabled_path: BTreeSet<PathBuf>,
    /// Some part of it uses verbs, and does not get ofverbs from an enabled tree.
    #[serde(skip)]
    pub has_unreached_part: bool,
    /// The ofverbs that it finds without `ofv run`.
    #[serde(skip)]
    pub shim: Option<PathBuf>,
    #[serde(skip)]
    pub found: BTreeSet<Found>,
}

impl Binary {
    pub fn needs_xrc(&self) -> bool {
        self.legacy_symbols.iter().any(|name| name.contains("_xrc_"))
    }

    pub fn needs_table(&self) -> bool {
        self.experimental_verbs.as_ref().is_some_and(|verbs| !verbs.mlnx_ofed_2)
    }

    /// For a library that has a problem.
    pub fn why_not_loaded(&self) -> String {
        let lacking = self.missing_libraries.iter().chain(&self.missing_symbols);
        match &*Vec::from_iter(lacking.map(String::as_str)).join(" ") {
            "" => self.problem.clone().unwrap_or_default(),
            names => {
                let line = format!("{} cannot be loaded without {names}", self.path);
                self.library_advice().fold(line, |line, advice| line + ". " + &advice)
            }
        }
    }

    fn library_advice(&self) -> impl Iterator<Item = String> {
        let advice = |name: &String| Some(format!("{name} {}", gone::advice(name)?));
        self.missing_libraries.iter().filter_map(advice)
    }

    pub fn add_rebuilt_verbs(&mut self, verbs: &Option<BTreeSet<String>>) {
        if let Some(verbs) = verbs {
            self.rebuilt_with_exp.get_or_insert_default().extend(verbs.iter().cloned());
        }
    }

    fn has_experimental_verb(&self, verb: &str) -> bool {
        self.rebuilt_with_exp.as_ref().is_some_and(|verbs| verbs.contains(verb))
            || self.experimental_verbs.as_ref().is_some_and(|verbs| verbs.serves(verb))
    }

    /// Takes on the needs of a plugin, or of a file in a directory.
    pub fn include(&mut self, part: &Self) {
        self.uses_verbs |= part.uses_verbs;
        self.needs_ofv_run |= part.needs_ofv_run;
        self.has_unreached_part |= part.has_unreached_part;
        self.loses_xrc_without_ofv_run |= part.loses_xrc_without_ofv_run;
        for (ours, its) in [
            (&mut self.legacy_symbols, &part.legacy_symbols),
            (&mut self.missing_symbols, &part.missing_symbols),
            (&mut self.unbound_symbols, &part.unbound_symbols),
            (&mut self.missing_libraries, &part.missing_libraries),
            (&mut self.old_libibverbs, &part.old_libibverbs),
            (&mut self.warnings, &part.warnings),
        ] {
            ours.extend(its.iter().cloned());
        }
        self.missing_features.extend(&part.missing_features);
        self.enabled_path.extend(part.enabled_path.iter().cloned());
        self.add_rebuilt_verbs(&part.rebuilt_with_exp);
        self.found.extend(part.found.iter().cloned());
        Experimental::merge(&mut self.experimental_verbs, &part.experimental_verbs);
        self.problem = self.problem.take().or(part.problem.clone());
    }

    /// Fills in the commands, and the warning that sums up its parts. `program` is their last word, or a placeholder for it.
    pub fn finish(&mut self, program: &Path, node: &Node) {
        const NOT_SERVED: &str =
            "it has code for features that ofverbs does not serve, and fails if it insists on one";
        self.warnings.retain(|warning| !warning.starts_with(NOT_SERVED));
        if !self.missing_features.is_empty() {
            let features = Vec::from_iter(self.missing_features.iter().copied()).join("; ");
            self.warnings.insert(format!("{NOT_SERVED}: {features}"));
        }
        for (adapter, has) in &node.features {
            let lacking = features::warnings(adapter, has, |verb| self.has_experimental_verb(verb));
            self.warnings.extend(lacking);
        }

        let mut library_path = self.library_path.clone();
        let further = self.enabled_path.iter().filter(|dir| !self.library_path.contains(dir));
        library_path.extend(further.cloned());
        let is_enabled = self.uses_verbs && !self.has_unreached_part && !self.needs_ofv_run;
        let mut command = Command { library_path, is_enabled, ..Command::default() };
        self.needs_exp = self.experimental_verbs.as_ref().is_some_and(Experimental::needs_flag);
        if self.needs_ofv_run {
            command.run_with(self.needs_exp.then_some("--exp"));
        } else if self.needs_exp {
            command.variables.insert("OFV_EXP", "1".into());
        }
        if node.wants_bundled && self.uses_verbs {
            command.run_with(Some("--bundled"));
        }
        let mut plan = Plan::new(command);
        self.programs = self.found.iter().map(|found| plan.add(found, node)).collect();
        self.programs.dedup();
        self.needs_ofv_run = plan.command.ofv_run.is_some();
        let obstacle = plan.obstacle.as_ref().map(|step| format!("{} {step}", self.path));
        self.problem = self.problem.take().or(obstacle);
        if self.problem.is_none() {
            self.command = Some(plan.command.line(program));
            self.xrc_command = plan.xrc_command(node).map(|command| command.line(program));
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let joined =
            |names: &BTreeSet<String>| Vec::from_iter(names.iter().map(String::as_str)).join(" ");
        let legacy = Some(joined(&self.legacy_symbols)).filter(|names| !names.is_empty());
        let mut lines = vec![format!("{}:", self.path)];
        for (label, text) in [
            (
                "its own rdma-core, which it keeps under `ofv run`",
                self.own_rdma_core.clone().unwrap_or_default(),
            ),
            ("plugins that use verbs", joined(&self.plugins)),
            ("legacy symbols", legacy.unwrap_or("none".into())),
            ("symbols that nothing here provides", joined(&self.missing_symbols)),
            (
                "missing functions, which end it only if it calls them",
                joined(&self.unbound_symbols),
            ),
            ("libraries not found", joined(&self.missing_libraries)),
            (
                "old libibverbs in the way, which `ofv run` passes over",
                joined(&self.old_libibverbs),
            ),
        ] {
            lines.extend((!text.is_empty()).then(|| format!("  {label}: {text}")));
        }
        lines.extend(self.experimental_verbs.iter().flat_map(Experimental::lines));
        // The problem has the advice for the first.
        lines.extend(self.library_advice().skip(1).map(|advice| format!("  {advice}")));
        lines.extend(self.rebuilt_with_exp.iter().map(|verbs| {
            let verbs = if verbs.is_empty() { "none".into() } else { joined(verbs) };
            format!("  built with `ofv build --exp`; its experimental verbs: {verbs}")
        }));
        if self.loses_xrc_without_ofv_run {
            lines.push("  warning: without `ofv run` it starts, but loses XRC".into());
        }
        lines.extend(self.warnings.iter().map(|warning| format!("  warning: {warning}")));
        lines.extend(self.programs.iter().flat_map(Known::lines));
        lines.extend(self.notes.iter().map(|note| format!("  note: {note}")));
        lines.extend(self.command.iter().map(|command| format!("  run it with: {command}")));
        if let Some(command) = &self.xrc_command {
            lines.push(format!("  with XRC on: {command}"));
            lines.push(
                "  in a job, put mpirun or srun and its options before either command".into(),
            );
        }
        lines
    }
}
