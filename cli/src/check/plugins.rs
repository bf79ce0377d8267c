//! Where MPI libraries keep the plugins that they open at run time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::elf::Library;
use crate::host::directories;

const OPEN_MPI: [&str; 4] = ["libmpi.so", "libopen-pal.so", "libopen-rte.so", "liboshmem.so"];

/// Whether it is an MPI or one of an MPI's transports, of which a host often has several.
pub fn is_middleware(soname: &str) -> bool {
    (OPEN_MPI.iter().chain(&["libmpich.so", "libuct.so", "libfabric.so"]))
        .any(|start| soname.starts_with(start))
}

/// The plugins that `library` would open.
pub fn of(library: &Library) -> BTreeSet<PathBuf> {
    let name = library.soname.as_deref().map(Path::new).or(library.path.file_name().map(Path::new));
    let name = name.unwrap_or(&library.path).to_string_lossy();
    // A distribution's library is a link into the directory that has the plugins.
    let paths = [Some(library.path.clone()), library.path.canonicalize().ok()];
    let beside = |folders: &[&str]| -> Vec<PathBuf> {
        let dirs = paths.iter().flatten().filter_map(|path| path.parent());
        dirs.flat_map(|dir| folders.iter().map(|folder| dir.join(folder))).collect()
    };
    let dirs = if OPEN_MPI.iter().any(|start| name.starts_with(start)) {
        open_mpi_directories(beside(&[
            "openmpi",
            "openmpi3",
            "openmpi/lib/openmpi",
            "openmpi/lib/openmpi3",
        ]))
    } else if name.starts_with("libuct.so") {
        beside(&["ucx"])
    } else if name.starts_with("libfabric.so") {
        [directories("FI_PROVIDER_PATH"), beside(&["libfabric", "prov"])].concat()
    } else {
        Vec::new()
    };
    let files = dirs.iter().filter_map(|dir| dir.read_dir().ok()).flatten().flatten();
    let is_plugin = |name: &str| name.ends_with(".so") || name.contains(".so.");
    files
        .filter(|file| is_plugin(&file.file_name().to_string_lossy()))
        .filter_map(|file| file.path().canonicalize().ok())
        .collect()
}

fn open_mpi_directories(beside_library: Vec<PathBuf>) -> Vec<PathBuf> {
    let chosen = ["OMPI_MCA_mca_base_component_path", "OMPI_MCA_mca_component_path"]
        .map(directories)
        .concat();
    if !chosen.is_empty() {
        return chosen;
    }
    let mut dirs = beside_library;
    for (variable, below) in [
        ("OPAL_PKGLIBDIR", "."),
        ("OPAL_LIBDIR", "openmpi"),
        ("OPAL_PREFIX", "lib/openmpi"),
        ("OPAL_PREFIX", "lib64/openmpi"),
        ("HOME", ".openmpi/components"),
    ] {
        dirs.extend(directories(variable).iter().map(|dir| dir.join(below)));
    }
    dirs
}
