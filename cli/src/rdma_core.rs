//! Which rdma-core programs get: the system's, or the one that the tarball brings.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::elf::Library;
use crate::host::{self, LIBIBVERBS, Libibverbs};
use crate::tree::Tree;

/// The directory of the bundled one in the tree. `tools/bundle-rdma-core.sh` fills it.
pub const BUNDLE: &str = "rdma-core";

const PROVIDERS: [&str; 3] = ["libmlx5.so.1", "libmlx4.so.1", "libhns.so.1"];
const PRIVATE_VERSION: &str = "IBVERBS_PRIVATE_";

pub struct RdmaCore {
    /// Its libibverbs.
    pub library: Library,
    /// The bundled libibverbs looks for no providers, so these have to be loaded with it.
    pub providers: Vec<PathBuf>,
    /// Why the bundled one is used, if it is.
    reason: Option<String>,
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
                Some(Libibverbs::RdmaCore) => has_bundle.then(|| fault_of(&library)).flatten(),
                Some(Libibverbs::Old) => Some("is an old libibverbs".into()),
                _ => continue,
            };
            let Some(fault) = fault else {
                return Ok(Self { library, providers: Vec::new(), reason: None });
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

    /// Each file goes by its full name, which no other copy on a search path has.
    pub fn bundled(dir: &Path, reason: String) -> Result<Self> {
        let open = |name: &str| {
            let path = dir.join(name);
            let read = || Library::open(&dir.join(path.read_link()?));
            read().with_context(|| format!("cannot read {}; reinstall it", path.display()))
        };
        let providers = PROVIDERS.iter().map(|name| Ok(open(name)?.path)).collect::<Result<_>>()?;
        Ok(Self { library: open(LIBIBVERBS)?, providers, reason: Some(reason) })
    }

    pub fn is_bundled(&self) -> bool {
        self.reason.is_some()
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
        match &self.reason {
            Some(reason) => write!(out, "the bundled one, {path}, because {reason}"),
            None => write!(out, "the system's, {path}, the first usable one on the loader's path"),
        }
    }
}

/// What keeps a libibverbs of rdma-core's from serving today's adapters.
fn fault_of(library: &Library) -> Option<String> {
    let mut versions = library.versions.iter().map(|(_, version)| version);
    if !versions.clone().any(|version| version == "IBVERBS_1.8") {
        return Some("is older than rdma-core 28".into());
    }
    // A container runtime may have put the host's copy into an image with an older glibc.
    // SAFETY: libibverbs does nothing when it is loaded or unloaded.
    if let Err(error) = unsafe { libloading::Library::new(&library.path) } {
        return Some(format!("cannot be loaded ({error})"));
    }
    // Every build of rdma-core has this provider, but a distribution may package it apart.
    let abi = versions.find_map(|version| version.strip_prefix(PRIVATE_VERSION))?;
    let provider = format!("libmlx5-rdmav{abi}.so");
    let own = library.path.canonicalize().map(|path| path.with_file_name(""));
    let dirs =
        [Vec::from_iter(own), host::standard_directories(), host::directories("LD_LIBRARY_PATH")];
    let has_provider = (dirs.iter().flatten())
        .any(|dir| dir.join("libibverbs").join(&provider).exists() || dir.join(&provider).exists());
    (!has_provider).then(|| "has no providers".into())
}
