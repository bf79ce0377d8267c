//! The façades that go into a tree. They have no code, so they need no upgrade of their own.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::record::{ASIDE, MARK};
use crate::host::{self, LIBIBVERBS, LIBRDMACM};
use crate::rdma_core::{RdmaCore, failure_to_load};
use crate::run::{
    Facade, INSTALLED, OLD_RDMACM, OPENED_UNVERSIONED, UNUSED_LIBRARY, lasting_versions,
};
use crate::tree::Tree;

/// Each node's loader fills this in for its own distribution.
const SYSTEM: &str = "/usr/$LIB";

pub struct Libraries<'a> {
    tree: &'a Tree,
    /// `None` for each node's own.
    rdma_core: Option<RdmaCore>,
}

impl<'a> Libraries<'a> {
    pub fn new(tree: &'a Tree, root: &Path, has_setuid_user: bool) -> Result<Self> {
        let chosen = RdmaCore::choose(tree, false)?;
        let real = chosen.dir().canonicalize()?;
        let is_standard = host::standard_directories()
            .iter()
            .flat_map(|dir| dir.canonicalize())
            .any(|dir| dir == real);
        let loads = || failure_to_load(&Path::new(SYSTEM).join(LIBIBVERBS)).is_none();
        // The loader would refuse to start a setuid program whose library names `$LIB`.
        let is_each_nodes = (is_standard && !has_setuid_user && loads())
            || (real.starts_with(root) && !chosen.is_bundled());
        Ok(Self { tree, rdma_core: (!is_each_nodes).then_some(chosen) })
    }

    pub fn note(&self) -> Option<String> {
        let path = self.rdma_core.as_ref()?.dir().display();
        Some(format!("it uses the rdma-core in {path}, which every node has to have at that path"))
    }

    /// `None` if the library would hide a real one, or stand for one that this host lacks.
    /// `keeps_own` is for a directory whose own libibverbs is moved aside, and stays in use.
    pub fn make(&self, name: &str, keeps_own: bool) -> Result<Option<Vec<u8>>> {
        let installed = self.tree.private(INSTALLED);
        let dir = self.rdma_core.as_ref().map_or(Path::new(SYSTEM), RdmaCore::dir);
        let on_host = |name| host::system_libraries(name).next();
        let (needed, mut versions): (Vec<PathBuf>, _) = match name {
            LIBIBVERBS | "libibverbs.so" => {
                let real = match &self.rdma_core {
                    _ if keeps_own => format!("$ORIGIN/{ASIDE}{LIBIBVERBS}").into(),
                    // That façade knows the bundle's files, whose names change with an upgrade.
                    Some(its) if its.is_bundled() => {
                        installed.join(dir.file_name().unwrap_or_default()).join(LIBIBVERBS)
                    }
                    _ => dir.join(LIBIBVERBS),
                };
                (vec![self.tree.shim(), real], lasting_versions())
            }
            // The system's librdmacm would bring the system's libibverbs, before ours is asked for.
            LIBRDMACM => {
                let exists = self.rdma_core.as_ref().map_or_else(
                    || host::libraries_in(host::standard_directories(), name).next().is_some(),
                    |_| dir.join(name).exists(),
                );
                if !exists {
                    return Ok(None);
                }
                let versions = (0..40).map(|number| format!("RDMACM_1.{number}")).collect();
                (vec![LIBIBVERBS.into(), installed.join(OLD_RDMACM), dir.join(name)], versions)
            }
            UNUSED_LIBRARY if host::libraries(name).any(|its| !host::is_stand_in(&its)) => {
                return Ok(None);
            }
            UNUSED_LIBRARY => (Vec::new(), Vec::new()),
            _ => {
                let soname = OPENED_UNVERSIONED.iter().find(|its| its.0 == name).map(|its| its.1);
                let is_same = |soname: &&str| {
                    on_host(name).is_none_or(|its| its.soname.as_deref() == Some(soname))
                };
                let Some(soname) = soname.filter(is_same) else { return Ok(None) };
                (vec![soname.into()], Vec::new())
            }
        };
        versions.push(MARK.into());
        // A later file that links libibverbs gets a façade that was opened under the other name.
        let soname = if name == "libibverbs.so" { LIBIBVERBS } else { name };
        // Only a library that is named without a directory is searched for.
        let runpath = needed.iter().any(|its| its.iter().count() == 1).then(|| "$ORIGIN".into());
        Ok(Some(Facade { needed, versions, runpath }.called(soname)?.contents))
    }
}
