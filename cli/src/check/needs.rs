//! Recognizes a known program, and works out which of its needs apply on this node.

use std::collections::BTreeSet;

use memchr::memmem;
use ofverbs_abi::link::TWO_LANES;
use serde::Serialize;

use super::command::Command;
use super::known::{Cure, Need, PROGRAMS, Release, When, dotted};
use super::node::{Node, reported};
use crate::text::quote;

/// A file in which a known program calls the verbs.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    /// Its place in the table.
    index: usize,
    release: Option<Release>,
    /// Those of the table's strings for this program that the file has.
    strings: BTreeSet<&'static str>,
    pub traits: Traits,
}

/// How a file uses the verbs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Traits {
    pub has_legacy_xrc: bool,
    pub has_experimental_verbs: bool,
    /// It asks about a port in a way that shows its age, so ofverbs reports an older link to it.
    pub asks_the_old_way: bool,
    /// It links ofverbs.
    pub is_rebuilt: bool,
}

/// Looks for every program of the table in the parts of one file.
pub struct Search(Vec<Found>);

impl Search {
    pub fn new() -> Self {
        Self((0..PROGRAMS.len()).map(|index| Found { index, ..Found::default() }).collect())
    }

    pub fn visit(&mut self, bytes: &[u8]) {
        for (found, program) in self.0.iter_mut().zip(PROGRAMS) {
            let conditions = program.needs.iter().flat_map(|need| need.when);
            let wanted = conditions
                .filter_map(|when| {
                    if let When::Has(text) | When::Lacks(text) = when { Some(*text) } else { None }
                })
                .chain([program.mark])
                .chain(program.xrc_mark);
            let present = wanted.filter(|text| memmem::find(bytes, text.as_bytes()).is_some());
            found.strings.extend(present);
            found.release = found.release.or_else(|| (program.release)(bytes));
        }
    }

    pub fn finish(self, traits: Traits) -> Vec<Found> {
        let is_there = |found: &Found| found.strings.contains(PROGRAMS[found.index].mark);
        self.0.into_iter().filter(is_there).map(|found| Found { traits, ..found }).collect()
    }
}

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Clone, PartialEq)]
pub struct Known {
    name: &'static str,
    release: Option<String>,
    /// Whether it was built with XRC. `None` for a program that never has it.
    xrc: Option<bool>,
    needs: Vec<Applied>,
}

#[derive(Serialize, Clone, PartialEq)]
struct Applied {
    what: String,
    when: String,
    why: &'static str,
    for_xrc: bool,
    prevents_wrong_data: bool,
}

/// The commands, as the needs of each known program are added to them.
#[derive(Default)]
pub struct Plan {
    pub command: Command,
    /// Why no command would work.
    pub obstacle: Option<String>,
    for_xrc: Vec<&'static Cure>,
}

impl Plan {
    pub fn new(command: Command) -> Self {
        Self { command, ..Self::default() }
    }

    pub fn add(&mut self, found: &Found, node: &Node) -> Known {
        let program = &PROGRAMS[found.index];
        let is_for_xrc = |need: &Need| need.when.contains(&When::ForXrc);
        let mut needs = Vec::from_iter(
            program
                .needs
                .iter()
                .filter(|need| need.when.iter().all(|when| found.meets(when, node))),
        );
        if needs.iter().any(|need| is_for_xrc(need) && need.cure.is_impossible()) {
            needs.retain(|need| !is_for_xrc(need) || need.cure.is_impossible());
        }
        let mut applied = Vec::new();
        for need in needs {
            let mut cure = &need.cure;
            if matches!(cure, Cure::Link(_)) && found.is_told_what_it_knows(need, node) {
                if found.traits.is_rebuilt || self.command.is_enabled {
                    continue;
                }
                cure = &Cure::OlderLink;
            }
            if is_for_xrc(need) {
                self.for_xrc.push(cure);
            } else if let Cure::Impossible(what) = cure {
                let (name, why) = (program.name, need.why);
                self.obstacle = Some(format!(
                    "uses {name}, which cannot run on this host's ports: {why}; use {what}"
                ));
            } else {
                apply(cure, &mut self.command, node);
            }
            if matches!(cure, Cure::OfvRun) && self.command.is_enabled {
                continue;
            }
            let what = match preload_for(cure, &self.command, node) {
                Some(path) => format!("LD_PRELOAD={path}"),
                None => cure.to_string().replace('`', ""),
            };
            applied.push(Applied {
                what,
                when: need.conditions(),
                why: need.why,
                for_xrc: is_for_xrc(need),
                prevents_wrong_data: matches!(cure, Cure::Vital(_)),
            });
        }
        Known {
            name: program.name,
            release: found.release.map(dotted),
            xrc: program.needs.iter().any(is_for_xrc).then(|| found.has_xrc()),
            needs: applied,
        }
    }

    /// `None` if no program has XRC that could be turned on here.
    pub fn xrc_command(&self, node: &Node) -> Option<Command> {
        let mut command = self.command.clone();
        self.for_xrc.iter().for_each(|cure| apply(cure, &mut command, node));
        self.for_xrc.iter().any(|cure| !cure.is_impossible()).then_some(command)
    }
}

/// In an enabled tree, this preload takes the place of `ofv run --old-libc`.
fn preload_for(cure: &Cure, command: &Command, node: &Node) -> Option<String> {
    let is_wanted = command.is_enabled && matches!(cure, Cure::Flag("--old-libc"));
    node.old_libc.as_ref().filter(|_| is_wanted).map(quote)
}

fn apply(cure: &Cure, command: &mut Command, node: &Node) {
    match *cure {
        Cure::OfvRun | Cure::OlderLink => command.run_with(None),
        Cure::Flag(flag) => match preload_for(cure, command, node) {
            Some(path) => {
                let list = format!("\"${{LD_PRELOAD:+$LD_PRELOAD:}}\"{path}");
                command.variables.insert("LD_PRELOAD", list);
            }
            None => command.run_with(Some(flag)),
        },
        Cure::Set(name, value) => drop(command.variables.insert(name, value.into())),
        Cure::SetToAdapter(name) => {
            command.variables.extend(node.adapter().map(|its| (name, quote(its))))
        }
        Cure::Link(speed) => {
            command.link = Some(command.link.map_or(speed, |its| its.min(speed)));
            command.run_with(None);
        }
        Cure::Advice(_) | Cure::Vital(_) | Cure::Impossible(_) => {}
    }
}

impl Found {
    fn has_xrc(&self) -> bool {
        self.traits.has_legacy_xrc
            || PROGRAMS[self.index].xrc_mark.is_some_and(|mark| self.strings.contains(mark))
    }

    fn meets(&self, when: &When, node: &Node) -> bool {
        match *when {
            When::ForXrc => self.has_xrc(),
            When::Before(release) => self.release < Some(release),
            When::From(release) => self.release >= Some(release),
            When::Has(text) => self.strings.contains(text),
            When::Lacks(text) => !self.strings.contains(text),
            When::Experimental => self.traits.has_experimental_verbs,
            When::ModernXrc => !self.traits.has_legacy_xrc,
            When::FasterThan(speed) => node.may_have(|link| link.speed > speed),
            When::TwoLanes => node.may_have(|link| link.width == TWO_LANES),
            When::OnlyRoce => node.has_only(|port| port.roce),
            When::OnlyGrh => {
                node.has_only(|port| port.needs_grh) && !node.has_only(|port| port.roce)
            }
            When::NoNameStartsWith(start) => node.has_only(|port| !port.adapter.starts_with(start)),
            When::NewGlibc => node.glibc > (2, 17),
            When::LockedBelowMib(size) => node.locked_memory.is_none_or(|limit| limit < size << 20),
        }
    }

    /// Whether ofverbs does by itself what a row about the link asks for.
    fn is_told_what_it_knows(&self, need: &Need, node: &Node) -> bool {
        self.traits.asks_the_old_way
            && need.when.iter().all(|when| match *when {
                When::FasterThan(speed) => !node.may_have(|link| reported(link).speed > speed),
                When::TwoLanes => !node.may_have(|link| reported(link).width == TWO_LANES),
                _ => true,
            })
    }
}

impl Known {
    pub fn lines(&self) -> Vec<String> {
        let name =
            [self.name].into_iter().chain(self.release.as_deref()).collect::<Vec<_>>().join(" ");
        let remark = if self.xrc == Some(false) { ", built without XRC" } else { "" };
        let needs =
            self.needs.iter().map(|Applied { what, why, for_xrc, prevents_wrong_data, .. }| {
                let label = if *prevents_wrong_data { "warning: " } else { "" };
                format!(
                    "    {label}{}needs {what}: {why}",
                    if *for_xrc { "for XRC it " } else { "it " }
                )
            });
        [format!("  known program: {name}{remark}")].into_iter().chain(needs).collect()
    }
}
