//! The source keeps the shape that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use ofverbs_tests::{Scratch, assert_has, root};

/// The text of each file without its unit tests and comments, by its path below a crate's `src/`.
type Sources = BTreeMap<String, String>;

fn sources(folder: &str) -> Sources {
    let paths = Scratch::default().ok(format!("cd $ROOT/{folder} && find * -name '*.rs'"));
    let read = |path: &str| {
        let text = fs::read_to_string(root().join(folder).join(path)).unwrap();
        let lines = text.split("#[cfg(test)]").next().unwrap().lines();
        lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    paths.lines().map(|path| (path.to_owned(), read(path))).collect()
}

/// The shim's sources, with a line added to one file.
fn shim_with(path: &str, line: &str) -> Sources {
    let mut sources = sources("src");
    sources.get_mut(path).unwrap().insert_str(0, line);
    sources
}

/// The files that one file names in a path that starts with `crate::` or `super::`.
fn imports<'a>(path: &str, sources: &'a Sources) -> BTreeSet<&'a str> {
    let module = path.trim_end_matches(".rs").trim_end_matches("/mod");
    let parent = module.rsplit_once('/').map_or("", |(parent, _)| parent);
    let mut found = BTreeSet::new();
    for (start, base) in [("crate::", ""), ("super::", parent)] {
        for rest in sources[path].split(start).skip(1) {
            let named = rest.split([';', '(']).next().unwrap();
            let (stem, group) = named.split_once('{').unwrap_or((named, ""));
            for member in group.split([',', '}']) {
                let mut module = base.to_owned();
                for part in format!("{stem}{}", member.trim()).split("::") {
                    module = format!("{module}/{part}").trim_start_matches('/').to_owned();
                    let file = sources.get_key_value(&format!("{module}.rs"));
                    found.extend(file.map(|(file, _)| file.as_str()).filter(|file| *file != path));
                }
            }
        }
    }
    found
}

/// The files that import themselves, by way of any number of others, and those that import them.
fn in_cycles(sources: &Sources) -> Vec<&str> {
    let mut left: BTreeMap<_, _> =
        sources.keys().map(|path| (path.as_str(), imports(path, sources))).collect();
    while let Some((&leaf, _)) =
        left.iter().find(|(_, imported)| !imported.iter().any(|file| left.contains_key(file)))
    {
        left.remove(leaf);
    }
    left.into_keys().collect()
}

#[test]
fn no_files_import_each_other_in_any_crate() {
    for folder in ["src", "abi/src", "cli/src", "sim/device/src", "sim/preload/src", "sim/wire/src"]
    {
        assert_eq!(in_cycles(&sources(folder)), [""; 0], "{folder}");
    }
    let spoilt = shim_with("core/device.rs", "use super::{registry, pairing_lock};");
    assert!(in_cycles(&spoilt).contains(&"core/device.rs"));
}

/// Each import that goes from a layer to one above it.
fn upward_imports(sources: &Sources) -> Vec<String> {
    const LAYERS: [&str; 4] = ["entry/", "exp/", "core/", "verbs/"];
    let depth = |path: &str| LAYERS.iter().take_while(|layer| !path.starts_with(*layer)).count();
    let upward = |path: &String| {
        let above = imports(path, sources).into_iter().filter(|file| depth(file) < depth(path));
        above.map(|file| format!("{path} imports {file}")).collect::<Vec<_>>()
    };
    sources.keys().flat_map(upward).collect()
}

#[test]
fn calls_go_down_from_entry_through_exp_and_core_to_verbs() {
    assert_eq!(upward_imports(&sources("src")), [""; 0]);
    for (path, above) in [
        ("exp/qp.rs", "entry/call"),
        ("core/srq.rs", "exp/bits"),
        ("verbs/qp.rs", "core/attributes"),
        ("os/lock.rs", "verbs/cookie"),
    ] {
        let spoilt = shim_with(path, &format!("use crate::{};", above.replace('/', "::")));
        assert_eq!(upward_imports(&spoilt), [format!("{path} imports {above}.rs")]);
    }
}

/// The files of the core that reach for a context's slots, the loader, or a verb by its name.
fn going_past_verbs(sources: &Sources) -> Vec<&str> {
    let calls_a_verb = |code: &str| {
        let outside_strings = code.split('"').step_by(2);
        outside_strings.flat_map(|text| text.split_inclusive('(')).any(|text| {
            let name = text.rsplit(|c: char| !c.is_alphanumeric() && !"_(".contains(c)).next();
            name.is_some_and(|name| {
                name.ends_with('(') && (name.starts_with("ibv_") || name.starts_with("mlx5dv_"))
            })
        })
    };
    let goes_past = |code: &str| {
        [".ops.", "extended_op!", "dlsym", "dlvsym"].iter().any(|sign| code.contains(sign))
            || calls_a_verb(code)
    };
    let found = sources.iter().filter(|(path, code)| path.starts_with("core/") && goes_past(code));
    found.map(|(path, _)| path.as_str()).collect()
}

#[test]
fn the_core_reaches_libibverbs_only_through_the_verbs_layer() {
    assert_eq!(going_past_verbs(&sources("src")), [""; 0]);
    for line in
        ["(*context).ops.poll_cq;", "rdma_sys::ibv_dereg_mr(mr);", "extended_op!(c, open_qp);"]
    {
        assert_eq!(going_past_verbs(&shim_with("core/srq.rs", line)), ["core/srq.rs"]);
    }
}

#[test]
fn the_core_forbids_unsafe_code() {
    assert_has(&sources("src")["core/mod.rs"], "#![forbid(unsafe_code)]");
}
