//! The shim's source keeps the shape that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use ofverbs_tests::{Scratch, assert_has, root};

/// The text of each file, by its path below `src/`.
fn sources() -> BTreeMap<String, String> {
    let paths = Scratch::default().ok("cd $ROOT/src && find * -name '*.rs'");
    let read = |path: &str| fs::read_to_string(root().join("src").join(path)).unwrap();
    paths.lines().map(|path| (path.to_owned(), read(path))).collect()
}

/// The files that one file names in a path that starts with `crate::` or `super::`.
fn imports<'a>(path: &str, sources: &'a BTreeMap<String, String>) -> BTreeSet<&'a str> {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let code = sources[path].split("#[cfg(test)]").next().unwrap();
    let mut found = BTreeSet::new();
    for (start, base) in [("crate::", ""), ("super::", folder)] {
        for rest in code.split(start).skip(1) {
            let named = rest.split([';', '(']).next().unwrap();
            let (stem, group) = named.split_once('{').unwrap_or((named, ""));
            for member in group.split([',', '}']) {
                let mut module = base.to_owned();
                for part in format!("{stem}{}", member.trim()).split("::") {
                    module = format!("{module}/{part}").trim_start_matches('/').to_owned();
                    let file = sources.get_key_value(&format!("{module}.rs"));
                    found.extend(file.map(|(file, _)| file.as_str()));
                }
            }
        }
    }
    found
}

/// The files that import themselves, by way of any number of others.
fn in_cycles(sources: &BTreeMap<String, String>) -> Vec<&str> {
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
fn no_two_files_import_each_other() {
    let mut sources = sources();
    assert_eq!(in_cycles(&sources), [""; 0]);
    sources.get_mut("core/device.rs").unwrap().insert_str(0, "use super::{registry, turn};");
    assert!(in_cycles(&sources).contains(&"core/device.rs"));
}

#[test]
fn the_core_forbids_unsafe_code_and_the_architecture_names_every_file() {
    let sources = sources();
    assert_has(&sources["core/mod.rs"], "#![forbid(unsafe_code)]");
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    for path in sources.keys().filter(|path| !path.ends_with("mod.rs") && *path != "lib.rs") {
        assert_has(&page, &format!("`{path}`"));
    }
}
