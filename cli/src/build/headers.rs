//! Keeps the overlay before a `verbs.h` that the compiler's arguments lead to.
//!
//! The overlay is in CPATH, which comes before `-isystem` but after `-I` and `-iquote`. It fits
//! only rdma-core's header. OFED's and MLNX_OFED's have XRC, and what is compiled with them runs on
//! the shim as an old binary does.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::arguments::{Arguments, as_path, value_of};
use super::wrappers::Tool;
use crate::launch::{self, Program};
use crate::text::visible;

const INCLUDE: &[&str] = &["-I", "--include-directory"];

pub fn put_first(command: &mut Command, arguments: &mut Arguments, ours: &[PathBuf]) {
    let mut words: Vec<&[u8]> = Vec::new();
    for word in arguments.words().iter().filter(|word| *word != b"-Xpreprocessor") {
        match word.strip_prefix(b"-Wp,") {
            Some(list) => words.extend(list.split(|&byte| byte == b',')),
            None => words.push(word),
        }
    }
    // This has to stay the first argument of clang, whose driver has seen the others already.
    if words.first().is_some_and(|word| word.starts_with(b"-cc1")) {
        return;
    }
    let given = |names: &[&str]| -> Vec<PathBuf> {
        let value = |index| value_of(names, words[index], words.get(index + 1).copied());
        (0..words.len()).filter_map(value).map(|dir| as_path(dir).into()).collect()
    };
    let listed = |variable| launch::entries(command, variable);
    let search = [
        given(INCLUDE),
        listed("CPATH"),
        given(&["-isystem"]),
        listed("C_INCLUDE_PATH"),
        listed("CPLUS_INCLUDE_PATH"),
    ];
    let mut headers = search.iter().flatten().filter_map(|dir| Header::of(dir));
    if headers.find(|header| *header != Header::Overlay) == Some(Header::Ofed) {
        launch::remove(command, "CPATH", |dir| ours.iter().any(|our| our == dir));
    }
    let mut added = Vec::new();
    for names in [&["-iquote"], INCLUDE] {
        if given(names).iter().find_map(|dir| Header::of(dir)) == Some(Header::RdmaCore) {
            let option = |dir: &PathBuf| [names[0].as_bytes(), dir.as_os_str().as_bytes()].concat();
            added.extend(ours.iter().map(option));
        }
    }
    arguments.front.extend(added);
}

/// Says so if the command or the usual variables show the case that no wrapper sees: a compiler
/// that is named by its full path, with the headers of another rdma-core.
pub fn warn_of_unseen_compiler(program: &Program) {
    let variables =
        ["CC", "CXX", "CPPFLAGS", "CFLAGS", "CXXFLAGS"].into_iter().filter_map(std::env::var_os);
    let settings: Vec<_> = variables.chain(program.arguments().iter().cloned()).collect();
    let text = settings.join(OsStr::new(" ")).to_string_lossy().replace(['"', '\''], " ");
    let values =
        || text.split_whitespace().map(|word| (word, word.rsplit('=').next().unwrap_or(word)));

    let compiler = values()
        .map(|(_, value)| Path::new(value))
        .find(|path| path.is_absolute() && path.is_file() && Tool::Compiler.is_real(path));
    let mut dirs = values().filter_map(|(word, value)| match value.strip_prefix("-I") {
        Some(dir) => Some(PathBuf::from(dir)),
        None => word.starts_with("--with-").then(|| Path::new(value).join("include")),
    });
    // A compiler drops an -I for its own directory.
    let dir = dirs
        .find(|dir| dir != Path::new("/usr/include") && Header::of(dir) == Some(Header::RdmaCore));
    let is_cured = text.contains("/ofverbs/overlay");
    if let (Some(compiler), Some(dir), false) = (compiler, dir, is_cured) {
        eprintln!(
            "ofv build: warning: {} is named by its full path, so it will find no XRC in {}; put its directory in PATH, and name it without one",
            visible(&compiler.to_string_lossy()),
            visible(&dir.to_string_lossy())
        );
    }
}

/// Whose `verbs.h` a directory has.
#[derive(Clone, Copy, PartialEq)]
enum Header {
    Overlay,
    Ofed,
    RdmaCore,
}

impl Header {
    fn of(dir: &Path) -> Option<Self> {
        let text = std::fs::read(dir.join("infiniband/verbs.h")).ok()?;
        let signs = [
            ("OFVERBS_OVERLAY_VERBS_H", Self::Overlay),
            ("open_xrc_domain", Self::Ofed),
            // MLNX_OFED declares the old XRC verbs there.
            ("ofa_verbs.h", Self::Ofed),
            ("ibv_get_device_list", Self::RdmaCore),
        ];
        let has = |sign: &str| memchr::memmem::find(&text, sign.as_bytes()).is_some();
        signs.into_iter().find_map(|(sign, header)| has(sign).then_some(header))
    }
}
