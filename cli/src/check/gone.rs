//! The libraries of OFED and MLNX_OFED, other than libibverbs, that an old binary may need.

use std::rc::Rc;

use super::loader::{File, Loaded};
use crate::host;
use crate::run::UNUSED_LIBRARY;

const OLD_COPY: &str = "take that very library from the old system or its packages and add its directory to LD_LIBRARY_PATH, or rebuild the program";

/// rdma-core has these under the same names as OFED had.
const STILL_THERE: [&str; 6] = [
    "libibmad.so.5",
    "libibnetdisc.so.5",
    "libibumad.so.3",
    "libmlx4.so.1",
    "libmlx5.so.1",
    "librdmacm.so.1",
];

/// Whose the library `name` is, and the next step. It is worded to follow the name.
pub fn advice(name: &str) -> Option<String> {
    let (whose, step) = match name.split_once(".so")?.0 {
        _ if STILL_THERE.contains(&name) => {
            ("part of rdma-core", "install the system's package that has it")
        }
        _ if name == "libibmad.so.12" => (
            "MLNX_OFED 4's library for fabric management, and a link to today's libibmad.so.5 is unsafe because their structs differ",
            OLD_COPY,
        ),
        "libibmad" | "libibumad" | "libibnetdisc" | "libibcommon" => {
            ("a library for fabric management from an OFED or MLNX_OFED", OLD_COPY)
        }
        "libosmcomp" | "libosmvendor" | "libopensm" => {
            ("part of one release of OpenSM, the subnet manager in OFED and MLNX_OFED", OLD_COPY)
        }
        "libibcm" => (
            "OFED's connection manager, which rdma-core has dropped",
            "rebuild the program without it, or with librdmacm in its place",
        ),
        "libdat" | "libdat2" | "libdapl" | "libdaplofa" | "libdaploscm" | "libdaploucm" => (
            "part of DAPL, a layer over the verbs that came with OFED",
            "install that release of DAPL, or use a build of the program that calls the verbs itself",
        ),
        "libmxm" | "libfca" | "libhcoll" | "libsharp" | "libsharp_coll" => (
            "one of Mellanox's libraries for MPI, from MLNX_OFED or HPC-X",
            "take it from the release that the program was built on and add its directory to LD_LIBRARY_PATH, or rebuild the program without it",
        ),
        _ => return None,
    };
    Some(format!("is {whose}; {step}"))
}

/// The library that ofverbs has an empty stand-in for, if a file needs the real one.
pub fn called_stand_in(loaded: &Loaded) -> Option<String> {
    let is_stand_in = |file: &Rc<File>| {
        file.library.path.ends_with(UNUSED_LIBRARY) && host::is_stand_in(&file.library)
    };
    let calls = |file: &Rc<File>| {
        let mut names = file.symbols.imports.iter().map(|import| &import.symbol.name);
        file.library.needed.iter().any(|name| name == UNUSED_LIBRARY)
            && names.any(|name| name.starts_with("cl_") || name.starts_with("complib_"))
    };
    (loaded.files.iter().any(is_stand_in) && loaded.files.iter().any(calls))
        .then(|| UNUSED_LIBRARY.into())
}

/// The warning for someone who has made the missing name lead to today's library.
pub fn unsafe_link(loaded: &Loaded) -> Option<String> {
    let library = loaded.files.iter().map(|file| &file.library).find(|library| {
        library.path.ends_with("libibmad.so.12")
            && library.soname.as_deref() == Some("libibmad.so.5")
    })?;
    Some(format!(
        "{} is really libibmad.so.5, whose structs differ from MLNX_OFED's; {OLD_COPY}",
        library.path.display()
    ))
}
