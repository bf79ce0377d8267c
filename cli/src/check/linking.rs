//! Whether other users can build programs with an installation.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::build::recorded;
use crate::host;
use crate::text::name_of;

/// The names under which MPI libraries and their kin install a script that calls the compiler.
const DRIVERS: [&str; 12] = [
    "mpicc", "mpiCC", "mpicxx", "mpic++", "mpif77", "mpif90", "mpifort", "mpifc", "mpigcc",
    "mpigxx", "oshcc", "oshfort",
];

/// The warnings about `files`. A program cannot be linked with one of `libraries` unless ofverbs is
/// linked too.
pub fn warnings(files: &[PathBuf], libraries: &[PathBuf]) -> Vec<String> {
    let (mut warnings, mut wrappers) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for path in files {
        let Some(text) = recorded::text_of(path) else { continue };
        // A log of the build is never run.
        if path.extension().is_some_and(|ending| ending == "log") {
            continue;
        }
        for wrapper in recorded::cached_wrappers(&text) {
            wrappers.entry(wrapper).or_default().push(path.display().to_string());
        }
        if let Some(library) = libraries.first().filter(|_| links_without_shim(path, &text)) {
            warnings.push(format!(
                "{} will not link programs, since {} needs ofverbs; use it under `ofv build --`, or add the output of `ofv build -- pkg-config --libs ofverbs-legacy` after its libraries",
                path.display(),
                library.display()
            ));
        }
    }
    warnings.extend(wrappers.iter().map(|(wrapper, files)| recorded::warning(files, wrapper)));
    warnings
}

fn links_without_shim(path: &Path, text: &str) -> bool {
    let name = name_of(path);
    // Open MPI's drivers are programs that read such a file.
    let is_driver = DRIVERS.contains(&name.strip_suffix("-wrapper-data.txt").unwrap_or(&name));
    let is_fragment = name.ends_with(".mak") && text.contains("-libverbs");
    let brings_shim = [
        "lofverbs",
        "libofverbs",
        "ofverbs-legacy",
        "ofverbs/compilers/",
        "ofverbs/link",
        "ofv build",
        "ofv-compilers-",
    ];
    (is_driver || is_fragment) && !brings_shim.iter().any(|sign| text.contains(sign))
}

/// The warning for an installation that everybody can read, and whose `shim` they cannot.
pub fn private_shim(dir: &Path, shim: &Path) -> Option<String> {
    let private = host::closed_to_readers_of(dir, shim)?;
    Some(format!(
        "it gets ofverbs from {}, and other users cannot read {}; open that to them, or install ofverbs elsewhere and build or enable it again",
        shim.display(),
        private.display()
    ))
}
