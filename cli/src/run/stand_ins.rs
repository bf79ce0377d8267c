//! What `ofv run` does about OFED's other libraries.

use std::path::PathBuf;

use anyhow::Result;

use super::facade::Facade;
use crate::cache::Entry;
use crate::host::{self, LIBIBVERBS, Libibverbs};
use crate::rdma_core::{PROVIDERS, RdmaCore};

/// Open MPI's verbs plugin links this library of OpenSM's, and often calls nothing in it.
pub const UNUSED_LIBRARY: &str = "libosmcomp.so.3";

/// An empty library of that name. It defines none of the real one's symbol versions, so the loader
/// still refuses a file that does call it.
pub fn unused_library() -> Result<Entry> {
    Facade { needed: Vec::new(), versions: Vec::new(), runpath: None }.called(UNUSED_LIBRARY)
}

/// Whether neither `dirs` nor the system has the real one.
pub fn lacks_unused_library(dirs: &[PathBuf]) -> bool {
    let found = host::libraries_in(dirs.into(), UNUSED_LIBRARY);
    found.chain(host::system_libraries(UNUSED_LIBRARY)).next().is_none()
}

/// Today's provider for each one that lies beside an old libibverbs in `dirs`, and cannot be
/// loaded without that.
pub fn todays_providers(dirs: &[PathBuf], rdma_core: &RdmaCore) -> Vec<PathBuf> {
    let old = host::libraries_in(dirs.into(), LIBIBVERBS)
        .filter(|library| Libibverbs::kind_of(library) == Some(Libibverbs::Old));
    let old = Vec::from_iter(old.map(|library| library.path));
    let is_hidden = |name: &&str| old.iter().any(|path| path.with_file_name(name).exists());
    let todays = PROVIDERS.into_iter().filter(is_hidden).map(|name| rdma_core.dir().join(name));
    todays.filter(|path| path.exists()).collect()
}
