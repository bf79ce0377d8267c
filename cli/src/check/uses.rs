//! Which verbs one file uses, as far as its symbols and its strings show.

use std::collections::BTreeSet;
use std::ffi::CStr;

use anyhow::Result;
use memchr::memmem;
use ofverbs_abi::age::{self, Age, Imports};

use super::experimental::{self, Experimental};
use super::needs::{Found, Search, Traits};
use crate::elf::{Library, Symbols};

#[derive(Default)]
pub struct Uses {
    pub verbs: bool,
    /// Legacy verbs that it imports by their `ibv_` names, as an old binary does.
    pub imported: BTreeSet<String>,
    /// Those that it imports by their `ofv_` names, as a rebuilt one does.
    pub rebuilt: BTreeSet<String>,
    /// Those that it gets by `dlsym` or imports weakly, and so can start without.
    pub optional: BTreeSet<String>,
    /// Whether it gets any of those by `dlsym`.
    pub looks_up: bool,
    /// It opens libibverbs by these paths, and so goes past `ofv run`.
    pub full_paths: BTreeSet<String>,
    pub experimental: Option<Experimental>,
    pub rebuilt_with_exp: Option<BTreeSet<String>>,
    pub missing_features: BTreeSet<&'static str>,
    /// It may have inline verbs that were missed, since its code is not x86-64.
    pub has_unread_code: bool,
    pub programs: Vec<Found>,
}

impl Uses {
    pub fn of(library: &Library, symbols: &Symbols, legacy_names: &[String]) -> Result<Self> {
        let mut uses = Self::default();
        let is_legacy = |name: &str| legacy_names.iter().any(|legacy| legacy == name);
        for import in &symbols.imports {
            let name = &import.symbol.name;
            uses.verbs |= name.starts_with("ibv_") || name.starts_with("ofv_");
            uses.missing_features.extend(experimental::missing_feature(name));
            if is_legacy(name) {
                if import.is_weak { &mut uses.optional } else { &mut uses.imported }
                    .insert(name.clone());
            } else if name.strip_prefix("ofv_").is_some_and(|verb| verb.contains("_xrc_")) {
                uses.rebuilt.insert(name.clone());
            }
        }
        uses.rebuilt_with_exp =
            experimental::rebuilt(symbols.imports.iter().map(|import| &*import.symbol.name));
        let has_dlsym = symbols.imports("dlsym") || symbols.imports("dlvsym");
        if !has_dlsym && !uses.verbs {
            return Ok(uses);
        }

        let (mut strings, mut paths) = (BTreeSet::new(), BTreeSet::new());
        let mut search = Search::new();
        library.scan(|bytes| {
            search.visit(bytes);
            strings.extend(verb_names(bytes));
            paths.extend(libibverbs_paths(bytes));
            Experimental::merge(&mut uses.experimental, &Experimental::seen_in(bytes));
        })?;
        let age = age_of(library, symbols)?;
        // Without any verb, or in modern code, what looks like their code is chance.
        uses.experimental.take_if(|_| age == Age::Modern || (!uses.verbs && strings.is_empty()));
        let is_x86 = library.machine == object::elf::EM_X86_64;
        if let Some(verbs) = &mut uses.experimental {
            let mut slots = BTreeSet::new();
            if is_x86 {
                library.scan(|bytes| slots.extend(experimental::slots_in(bytes)))?;
            }
            verbs.add_verbs(&strings, &slots);
            verbs.ages = vec![age];
            uses.missing_features
                .extend(verbs.not_served().filter_map(experimental::missing_feature));
            uses.verbs = true;
        }
        // A name that a file also links, under either prefix, is there for a message.
        let is_linked = |name: &str| {
            [name, &name.replacen("ibv_", "ofv_", 1)]
                .iter()
                .any(|name| symbols.imports(name) || symbols.exports(name))
        };
        for name in strings.iter().filter(|name| has_dlsym && is_legacy(name) && !is_linked(name)) {
            uses.optional.insert(name.clone());
            (uses.looks_up, uses.verbs) = (true, true);
        }
        if uses.looks_up {
            uses.full_paths = paths;
        }
        uses.has_unread_code =
            uses.verbs && !is_x86 && matches!(age, Age::NoVerbs | Age::Ofed | Age::Unknown);
        // A launcher has its MPI's strings too, and calls no verbs.
        if uses.verbs {
            uses.programs = search.finish(uses.traits(symbols, age));
        }
        Ok(uses)
    }

    fn traits(&self, symbols: &Symbols, age: Age) -> Traits {
        let mut legacy = self.imported.iter().chain(&self.rebuilt).chain(&self.optional);
        let has_experimental_verbs = self.experimental.is_some();
        // Code that imports no verb is told the true link, whatever it looks up.
        let is_old = !matches!(age, Age::NoVerbs | Age::Modern)
            && (!self.imported.is_empty() || has_experimental_verbs);
        Traits {
            has_legacy_xrc: legacy.any(|name| name.contains("_xrc_")),
            has_experimental_verbs,
            asks_the_old_way: is_old
                || symbols.imports.iter().any(|its| its.symbol.name.starts_with("ofv_query_port")),
            is_rebuilt: matches!(age, Age::Rebuilt | Age::RebuiltForMlnxOfed),
        }
    }
}

/// What the shim will take the file for, once it is loaded.
fn age_of(library: &Library, symbols: &Symbols) -> Result<Age> {
    let mut imports = Imports::default();
    symbols.imports.iter().for_each(|import| imports.add_name(import.symbol.name.as_bytes()));
    symbols.needed_versions.iter().for_each(|version| imports.add_version(version.as_bytes()));
    let mut outcome = Ok(());
    let age = imports.age(|| {
        let mut mark = None;
        outcome = library.scan_constants(|bytes| mark = mark.max(age::mark_in(bytes)));
        mark
    });
    outcome.map(|()| age)
}

/// Each `ibv_` name with which a string ends. A linker stores a string that is the end of another
/// only once.
fn verb_names(bytes: &[u8]) -> impl Iterator<Item = String> {
    memmem::find_iter(bytes, "ibv_").filter_map(|start| {
        let rest = &bytes[start..];
        let length = rest.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
        (rest[length] == 0).then(|| String::from_utf8_lossy(&rest[..length]).into_owned())
    })
}

/// Each string that is a full path to libibverbs.
fn libibverbs_paths(bytes: &[u8]) -> impl Iterator<Item = String> {
    memmem::find_iter(bytes, "/libibverbs.so").filter_map(|at| {
        let start = bytes[..at].iter().rposition(|byte| !byte.is_ascii_graphic())? + 1;
        let path = CStr::from_bytes_until_nul(&bytes[start..]).ok()?.to_str().ok()?;
        (start < at && path.starts_with('/')).then(|| path.to_owned())
    })
}
