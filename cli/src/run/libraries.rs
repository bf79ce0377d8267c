//! The libraries that `ofv run` puts in front of a program's: façades, and those of `preloads/`.
//!
//! The tree has a set of façades for each usual place of rdma-core, so that the ranks of a large
//! job do not all search a home directory. For any other host, a set is generated in the cache.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::facade::Facade;
use super::stand_ins::unused_library;
use crate::cache::{self, Entry};
use crate::elf::Library;
use crate::host::{self, LIBIBVERBS};
use crate::launch::suits_loader;
use crate::rdma_core::{BUNDLE, PRIVATE_VERSION, RdmaCore};
use crate::tree::Tree;

/// `ofv --write-libraries LIBDIR/ofverbs DIR` makes the files of `run/` in DIR, for installation.
pub const WRITE_LIBRARIES: &str = "--write-libraries";

pub const OLD_LIBC: &str = "libofvoldlibc.so";
pub const OLD_RDMACM: &str = "libofvrdmacm.so";

pub const INSTALLED: &str = "run";
/// The directory in it for the stand-in, which is searched after all others.
const LAST: &str = "last";
const CACHE_LABEL: &str = "ofv-run-";

/// MVAPICH2 opens these without their version, by names that only the -dev packages have.
pub const OPENED_UNVERSIONED: [(&str, &str); 3] = [
    ("librdmacm.so", "librdmacm.so.1"),
    ("libibumad.so", "libibumad.so.3"),
    ("libibmad.so", "libibmad.so.5"),
];

/// One of those names that this host lacks.
pub struct Unversioned {
    pub name: &'static str,
    soname: &'static str,
    library: Library,
    /// Whether the library is found without the caller's LD_LIBRARY_PATH.
    is_standard: bool,
}

impl Unversioned {
    pub fn missing(rdma_core: &RdmaCore) -> Vec<Self> {
        let dir_if = |holds: bool| Vec::from_iter(holds.then(|| rdma_core.dir().to_owned()));
        let (bundle, own) = (dir_if(rdma_core.is_bundled()), dir_if(rdma_core.is_own()));
        let find = |(name, soname)| {
            let bundled = || host::libraries_in(bundle.clone(), soname);
            let library = host::libraries_in(own.clone(), soname)
                .chain(bundled())
                .chain(host::libraries(soname))
                .next()?;
            let is_callers = |dir: &PathBuf| !is_ours(dir) && dir.join(name).exists();
            if library.path.with_file_name(name).exists()
                || host::directories("LD_LIBRARY_PATH").iter().any(is_callers)
            {
                return None;
            }
            let is_standard =
                bundled().chain(host::system_libraries(soname)).any(|its| its.path == library.path);
            Some(Self { name, soname, library, is_standard })
        };
        OPENED_UNVERSIONED.into_iter().filter_map(find).collect()
    }

    /// A preload that cannot be loaded would keep every program from starting. That happens if it
    /// lacks a library, or needs one of which programs bring an older copy, as libibmad needs
    /// libibumad.
    pub fn loads_anywhere(&self) -> bool {
        self.library.needed.iter().all(|name| {
            let mut found = host::libraries_in(self.library.search_path(), name)
                .chain(host::system_libraries(name));
            OPENED_UNVERSIONED.iter().all(|(_, soname)| name != soname)
                && (name == LIBIBVERBS || found.next().is_some())
        })
    }
}

/// The directories that have the libraries.
pub struct Places {
    pub facades: PathBuf,
    pub small: PathBuf,
}

impl Places {
    pub fn find(tree: &Tree, rdma_core: &RdmaCore, unversioned: &[Unversioned]) -> Result<Self> {
        let small = tree.private(INSTALLED);
        let facades = small.join(rdma_core.dir().file_name().unwrap_or_default());
        let are_standard = unversioned.iter().all(|missing| missing.is_standard);
        if are_standard && suits_loader(&facades) && fits(&facades, rdma_core) {
            return Ok(Self { facades, small });
        }
        let generated = cache::publish(CACHE_LABEL, &generate(tree, rdma_core, unversioned)?)?;
        Ok(Self { facades: generated.clone(), small: generated })
    }
}

/// A directory that has only the stand-in for an unused library.
pub fn last_directory(tree: &Tree) -> Result<PathBuf> {
    let installed = tree.private(INSTALLED).join(LAST);
    if suits_loader(&installed) && installed.exists() {
        return Ok(installed);
    }
    cache::publish(CACHE_LABEL, &[unused_library()?])
}

/// Whether the installed façades in `dir` lead to `rdma_core`, and hide no other library.
fn fits(dir: &Path, rdma_core: &RdmaCore) -> bool {
    let Some(facade) = host::loadable(&dir.join(LIBIBVERBS)) else { return false };
    let real = &rdma_core.library;
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    let is_real = |name| identity(&rdma_core.dir().join(name)) == identity(&real.path);
    let defines = |(_, wanted): &(_, String)| facade.versions.iter().any(|(_, its)| its == wanted);
    // MLNX_OFED's libibmad.so, for one, has another soname.
    let hides = |(name, soname): (_, &str)| {
        let theirs = host::libraries(name).find(|library| !is_ours(&library.path));
        theirs.is_some_and(|library| library.soname.as_deref() != Some(soname))
    };
    facade.needed.iter().any(is_real)
        && real.versions.iter().all(defines)
        && !OPENED_UNVERSIONED.into_iter().any(hides)
}

/// Whether `ofv run`, from any tree, puts this in a program's environment. The shim does not count.
pub fn is_ours(path: &Path) -> bool {
    path.ancestors().any(|dir| {
        let name = dir.file_name().unwrap_or_default();
        name.as_bytes().starts_with(CACHE_LABEL.as_bytes())
            || ((name == INSTALLED || name == BUNDLE) && dir.with_file_name("runpath").exists())
    })
}

fn generate(tree: &Tree, rdma_core: &RdmaCore, unversioned: &[Unversioned]) -> Result<Vec<Entry>> {
    let versions_of = |model: &Library| model.versions.iter().map(|(_, its)| its.clone()).collect();
    let needed = [vec![tree.shim(), rdma_core.library.path.clone()], rdma_core.providers.clone()];
    let verbs = Facade {
        needed: needed.concat(),
        versions: versions_of(&rdma_core.library),
        runpath: None,
    };
    let mut entries = vec![verbs.called(LIBIBVERBS)?, verbs.called("libibverbs.so")?];
    for Unversioned { name, soname, library, is_standard } in unversioned {
        // With the soname, a program's own copy is not loaded beside the system's. Any other copy
        // has to be found after a start script has replaced LD_LIBRARY_PATH.
        let is_systems = *is_standard && !is_ours(&library.path);
        let needed = vec![if is_systems { soname.into() } else { library.path.clone() }];
        entries
            .push(Facade { needed, versions: versions_of(library), runpath: None }.called(name)?);
    }
    entries.extend(small_libraries());
    Ok(entries)
}

/// What `build.rs` makes from `preloads/`.
fn small_libraries() -> [Entry; 2] {
    let libraries: [(_, &[u8]); 2] = [
        (OLD_LIBC, include_bytes!(concat!(env!("OUT_DIR"), "/libofvoldlibc.so"))),
        (OLD_RDMACM, include_bytes!(concat!(env!("OUT_DIR"), "/libofvrdmacm.so"))),
    ];
    libraries.map(|(name, its)| Entry {
        name: name.into(),
        contents: its.into(),
        is_program: false,
    })
}

/// Writes the sets for the tree whose own directory is `private`. Each is named after the directory
/// of its rdma-core. They name the tree's files by relative paths, so that it can be moved.
pub fn write_libraries(private: &Path, out: &Path) -> Result<()> {
    let processor = std::env::consts::ARCH.replace("powerpc64", "powerpc64le");
    let usual =
        ["/usr/lib64", "/usr/lib", &format!("/usr/lib/{processor}-linux-gnu")].map(PathBuf::from);
    let mut sets = Vec::from(usual.map(|dir| (vec![dir.join(LIBIBVERBS)], dir, "")));
    let bundle = private.join(BUNDLE);
    if bundle.exists() {
        let RdmaCore { library, providers, .. } = RdmaCore::bundled(&bundle, String::new())?;
        let paths = [library.path].into_iter().chain(providers);
        let names = paths.filter_map(|path| Some(path.file_name()?.into())).collect();
        sets.push((names, bundle, ":$ORIGIN/../../rdma-core"));
    }
    write(&out.join(LAST), [unused_library()?])?;
    write(out, small_libraries())?;
    for (real, dir, more_path) in sets {
        let runpath = Some(format!("$ORIGIN/../../runpath{more_path}"));
        let needed = [vec!["libofverbs.so.1".into()], real].concat();
        let verbs = Facade { needed, versions: lasting_versions(), runpath: runpath.clone() };
        let mut entries = vec![verbs.called(LIBIBVERBS)?, verbs.called("libibverbs.so")?];
        for (name, soname) in OPENED_UNVERSIONED {
            let (needed, runpath) = (vec![soname.into()], runpath.clone());
            entries.push(Facade { needed, versions: Vec::new(), runpath }.called(name)?);
        }
        write(&out.join(dir.file_name().unwrap_or_default()), entries)?;
    }
    Ok(())
}

/// Versions of libibverbs that last for years of upgrades of rdma-core. After that, `fits` says no.
pub fn lasting_versions() -> Vec<String> {
    let public = (0..40).map(|number| format!("IBVERBS_1.{number}"));
    public.chain((14..100).map(|number| format!("{PRIVATE_VERSION}{number}"))).collect()
}

fn write(dir: &Path, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
    let mut entries = entries.into_iter();
    fs::create_dir_all(dir)
        .and_then(|()| {
            entries.try_for_each(|entry| fs::write(dir.join(entry.name), entry.contents))
        })
        .with_context(|| format!("cannot write to {}", dir.display()))
}
