//! Which rdma-core programs get: the system's, their own, or the one that the tarball brings.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::elf::Library;
use crate::host::{self, LIBIBVERBS, Libibverbs};
use crate::tree::Tree;

/// The directory of the bundled one in the tree. `tools/bundle-rdma-core.sh` fills it.
pub const BUNDLE: &str = "rdma-core";

pub const PROVIDERS: [&str; 3] = ["libmlx5.so.1", "libmlx4.so.1", "libhns.so.1"];
pub const PRIVATE_VERSION: &str = "IBVERBS_PRIVATE_";

/// Whether `stem` is the name of one of [`PROVIDERS`], up to its `.so`.
pub fn is_provider_stem(stem: &str) -> bool {
    PROVIDERS.iter().any(|name| name.split(".so").next() == Some(stem))
}

pub struct RdmaCore {
    /// Its libibverbs.
    pub library: Library,
    /// The bundled libibverbs looks for no providers, so these have to be loaded with it.
    pub providers: Vec<PathBuf>,
    source: Source,
}

#[derive(PartialEq)]
enum Source {
    System,
    /// A program's run path leads to it.
    Own,
    /// With the reason for using it.
    Bundled(String),
}

impl RdmaCore {
    /// The first on the loader's path. Where the tree has its own, that one takes the place of
    /// any that would not work.
    pub fn choose(tree: &Tree, wants_bundled: bool) -> Result<Self> {
        let bundle = tree.private(BUNDLE);
        let has_bundle = bundle.exists();
        if wants_bundled && has_bundle {
            return Self::bundled(&bundle, "--bundled asks for it".into());
        } else if wants_bundled {
            bail!("this installation has no rdma-core of its own; only the x86-64 tarball does");
        }
        let mut first_fault = None;
        for library in host::libraries(LIBIBVERBS) {
            if library.path.starts_with(&bundle) {
                return Self::bundled(&bundle, "it is in LD_LIBRARY_PATH".into());
            }
            let fault = match Libibverbs::kind_of(&library) {
                Some(Libibverbs::RdmaCore) => has_bundle
                    .then(|| {
                        old_age(&library)
                            .or_else(|| failure_to_load(&library.path))
                            .or_else(|| lack_of_providers(&library, &[]))
                    })
                    .flatten(),
                Some(Libibverbs::Old) => Some("is an old libibverbs".into()),
                _ => continue,
            };
            let Some(fault) = fault else {
                return Ok(Self { library, providers: Vec::new(), source: Source::System });
            };
            first_fault.get_or_insert(format!("{} {fault}", library.path.display()));
        }
        const CURE: &str = "install rdma-core, or add its lib directory to LD_LIBRARY_PATH";
        match first_fault {
            _ if has_bundle => {
                Self::bundled(&bundle, first_fault.unwrap_or("the system has no libibverbs".into()))
            }
            Some(fault) => bail!("{fault}, and there is no other; {CURE}"),
            None => bail!("cannot find {LIBIBVERBS}; {CURE}"),
        }
    }

    /// `library`, which a program finds in one of `dirs`, if it is usable. None of its code is run.
    pub fn own(library: Library, dirs: &[PathBuf]) -> Option<Self> {
        let is_usable = Libibverbs::kind_of(&library) == Some(Libibverbs::RdmaCore)
            && old_age(&library).is_none()
            && lack_of_providers(&library, dirs).is_none()
            && finds_its_libraries(&library, dirs);
        let real = is_usable.then(|| library.path.canonicalize().ok())?;
        let is_systems =
            host::system_libraries(LIBIBVERBS).any(|its| its.path.canonicalize().ok() == real);
        let source = if is_systems { Source::System } else { Source::Own };
        Some(Self { library, providers: Vec::new(), source })
    }

    /// Each file goes by its full name, which no other copy on a search path has.
    pub fn bundled(dir: &Path, reason: String) -> Result<Self> {
        let open = |name: &str| {
            let path = dir.join(name);
            let read = || Library::open(&dir.join(path.read_link()?));
            read().with_context(|| format!("cannot read {}; reinstall it", path.display()))
        };
        let providers = PROVIDERS.iter().map(|name| Ok(open(name)?.path)).collect::<Result<_>>()?;
        Ok(Self { library: open(LIBIBVERBS)?, providers, source: Source::Bundled(reason) })
    }

    pub fn is_bundled(&self) -> bool {
        matches!(self.source, Source::Bundled(_))
    }

    pub fn is_own(&self) -> bool {
        self.source == Source::Own
    }

    /// The directory of its libibverbs.
    pub fn dir(&self) -> &Path {
        self.library.path.parent().unwrap_or(&self.library.path)
    }
}

/// One line, which says which it is and why.
impl fmt::Display for RdmaCore {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let path = self.library.path.display();
        match &self.source {
            Source::Own => write!(out, "the program's own, {path}"),
            Source::Bundled(reason) => write!(out, "the bundled one, {path}, because {reason}"),
            Source::System => {
                write!(out, "the system's, {path}, the first usable one on the loader's path")
            }
        }
    }
}

fn old_age(library: &Library) -> Option<String> {
    (!library.defines_version("IBVERBS_1.8")).then(|| "is older than rdma-core 28".into())
}

/// They may also be in `more_dirs`.
fn lack_of_providers(library: &Library, more_dirs: &[PathBuf]) -> Option<String> {
    let mut versions = library.versions.iter().map(|(_, version)| version);
    // Every build of rdma-core has this provider, but a distribution may package it apart.
    let abi = versions.find_map(|version| version.strip_prefix(PRIVATE_VERSION))?;
    let provider = format!("libmlx5-rdmav{abi}.so");
    let own = library.path.canonicalize().map(|path| path.with_file_name(""));
    let dirs = [
        Vec::from_iter(own),
        more_dirs.into(),
        host::standard_directories(),
        host::directories("LD_LIBRARY_PATH"),
    ];
    let has_provider = (dirs.iter().flatten())
        .any(|dir| dir.join("libibverbs").join(&provider).exists() || dir.join(&provider).exists());
    (!has_provider).then(|| "has no providers".into())
}

/// A container runtime may have put the host's copy into an image with an older glibc.
pub fn failure_to_load(libibverbs: &Path) -> Option<String> {
    // SAFETY: libibverbs does nothing when it is loaded or unloaded.
    let error = unsafe { libloading::Library::new(libibverbs) }.err()?;
    Some(format!("cannot be loaded ({error})"))
}

/// Asks the loader the same of a file that must not be run.
fn finds_its_libraries(library: &Library, dirs: &[PathBuf]) -> bool {
    let trace = || {
        let mut command = host::tracer().ok().filter(|_| !library.has_audit_library())?;
        command.env_remove("LD_PRELOAD").env("LD_LIBRARY_PATH", std::env::join_paths(dirs).ok()?);
        // The caller of `ofv` may ignore SIGCHLD, so there may be no exit status to wait for.
        let (mut reader, writer) = std::io::pipe().ok()?;
        command.arg(&library.path).stdout(writer.try_clone().ok()?).stderr(writer);
        let mut child = command.spawn().ok()?;
        drop(command);
        let mut output = Vec::new();
        reader.read_to_end(&mut output).ok()?;
        let _ = child.wait();
        Some(String::from_utf8_lossy(&output).into_owned())
    };
    trace().is_some_and(|lines| lines.contains(" (0x") && !lines.contains("not found"))
}
