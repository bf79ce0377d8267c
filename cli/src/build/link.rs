//! Adds the shim to a link that needs it, and leaves every other link as it is.

use std::collections::HashSet;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::arguments::{Arguments, Word, as_path, value_of};
use super::wrappers::Tool;
use crate::elf::Library;
use crate::host::{self, LIBIBVERBS};
use crate::text::name_of;
use crate::tree::Tree;

/// With one of these, a compiler does not link.
const NO_LINK: [&str; 8] = ["-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "-cc1", "-cc1as"];

/// What the arguments say about the link.
#[derive(Default)]
struct Link {
    /// It has `-libverbs` or `-lofverbs`, which the tree's `link` directory answers.
    has_verbs_by_name: bool,
    /// The index of the first word that names the file of libibverbs itself.
    verbs_by_file: Option<usize>,
    has_static_verbs: bool,
    has_rpath: bool,
    /// The files that `-l` options ask for, and the shared libraries that are given by a path.
    searched_for: Vec<PathBuf>,
    libraries: Vec<PathBuf>,
    library_path: Vec<PathBuf>,
    /// Where the linker also looks for what those libraries need.
    dependency_path: Vec<PathBuf>,
}

/// Returns whether the link uses verbs.
pub fn add_shim(arguments: &mut Arguments, tree: &Tree) -> bool {
    let Some(link) = Link::read(arguments) else { return false };
    if link.has_static_verbs {
        eprintln!(
            "ofv build: warning: libibverbs is linked statically, so the result has no XRC; link it as a shared library"
        );
        return true;
    }
    let has_old_library = link.has_old_library();
    if !(link.has_verbs_by_name || link.verbs_by_file.is_some() || has_old_library) {
        return false;
    }
    if let Some(index) = link.verbs_by_file {
        arguments.insert(index, b"-lofverbs");
    }

    // CMake's install step cuts its own entries off the RUNPATH, and would leave an empty one,
    // which means the working directory, before any that follows. So ours is the first. That
    // directory holds nothing but the shim, so it hides none of the program's libraries.
    let bytes = |path: PathBuf| path.as_os_str().as_bytes().to_owned();
    let mut options: Vec<Word> = vec![b"-rpath".into(), bytes(tree.private("runpath"))];
    // The linker reads this variable only where there is no -rpath.
    let run_path =
        std::env::var_os("LD_RUN_PATH").filter(|list| !list.is_empty() && !link.has_rpath);
    options.extend(run_path.into_iter().flat_map(|list| [b"-rpath".into(), bytes(list.into())]));
    if has_old_library {
        // The loader has to come to the shim before libibverbs, though no object file needs it.
        options
            .extend(["--push-state", "--no-as-needed", "-lofverbs", "--pop-state"].map(Word::from));
    }
    arguments.front.push([b"-L", &*bytes(tree.private("link"))].concat());
    match arguments.tool {
        Tool::Linker => arguments.front.extend(options),
        Tool::Compiler if options.iter().any(|option| option.contains(&b',')) => {
            arguments
                .front
                .extend(options.into_iter().flat_map(|option| [b"-Xlinker".into(), option]));
        }
        // More compilers know this form.
        Tool::Compiler => arguments.front.push([b"-Wl,", &*options.join(&b',')].concat()),
    }
    true
}

/// The words that are for the linker, each with the index at which it starts. `None` if no program
/// or shared library is made.
fn linker_words<'a>(arguments: &'a Arguments) -> Option<Vec<(usize, &'a [u8])>> {
    let mut all = arguments.words().iter().map(Vec::as_slice).enumerate();
    let mut words = Vec::new();
    while let Some((index, word)) = all.next() {
        match word {
            _ if arguments.tool == Tool::Linker => words.push((index, word)),
            b"-Xlinker" => words.extend(all.next().map(|(_, word)| (index, word))),
            [b'-', b'W', b'l', b',', word @ ..] => words.push((index, word)),
            _ if NO_LINK.iter().any(|option| option.as_bytes() == word) => return None,
            // For a compiler these hold for the whole link, wherever they stand.
            b"-static" | b"--static" | b"-static-pie" => words.insert(0, (index, b"-static")),
            _ => words.push((index, word)),
        }
    }
    let is_partial = |word: &[u8]| matches!(word, b"-r" | b"--relocatable" | b"-Ur");
    (!words.iter().any(|(_, word)| is_partial(word))).then_some(words)
}

impl Link {
    fn read(arguments: &Arguments) -> Option<Self> {
        let (mut link, mut is_static, mut saved) = (Self::default(), false, Vec::new());
        let mut words = linker_words(arguments)?.into_iter().peekable();
        while let Some((index, word)) = words.next() {
            let mut value = |names: &[&str]| {
                let value = value_of(names, word, words.peek().map(|&(_, next)| next))?;
                words.next_if(|_| names.iter().any(|name| name.as_bytes() == word));
                Some(as_path(value))
            };
            if let Some(dir) = value(&["-L", "--library-path", "--library-directory"]) {
                link.library_path.push(dir.into());
            } else if let Some(list) = value(&["-rpath-link", "--rpath-link"]) {
                link.dependency_path.extend(std::env::split_paths(list));
            } else if let Some(list) = value(&["-rpath", "--rpath", "-R"]) {
                link.has_rpath = true;
                link.dependency_path.extend(std::env::split_paths(list));
            } else if let Some(name) = value(&["-l", "--library"]) {
                let name = name.to_string_lossy();
                let ending = if is_static { "a" } else { "so" };
                let file = name.strip_prefix(':').map_or(format!("lib{name}.{ending}"), Into::into);
                if matches!(&*file, "libibverbs.so" | "libofverbs.so" | "libofverbs.so.1") {
                    link.has_verbs_by_name = true;
                } else if link.note_file(index, Path::new(&file)) {
                    link.searched_for.push(file.into());
                }
            } else if value(&["-o", "--output", "-soname", "--soname", "-h"]).is_none() {
                match word {
                    b"-static" | b"--static" | b"-Bstatic" | b"-dn" | b"-non_shared" => {
                        is_static = true
                    }
                    b"-Bdynamic" | b"-dy" | b"-call_shared" => is_static = false,
                    b"--push-state" => saved.push(is_static),
                    b"--pop-state" => is_static = saved.pop().unwrap_or(is_static),
                    [b'-', ..] => {}
                    _ if link.note_file(index, as_path(word)) => {
                        link.libraries.push(as_path(word).into())
                    }
                    _ => {}
                }
            }
        }
        Some(link)
    }

    /// Returns whether an input is a shared library other than libibverbs.
    fn note_file(&mut self, index: usize, path: &Path) -> bool {
        let name = name_of(path);
        if name == "libibverbs.so" || name.starts_with(LIBIBVERBS) {
            self.verbs_by_file.get_or_insert(index);
            return false;
        }
        self.has_static_verbs |= name == "libibverbs.a";
        name.ends_with(".so") || name.contains(".so.")
    }

    /// Whether a library in the link, or one that it needs, was compiled for OFED's XRC verbs.
    fn has_old_library(&self) -> bool {
        let find = |name: &Path, dirs: &[PathBuf]| {
            dirs.iter().find_map(|dir| host::loadable(&dir.join(name)))
        };
        let library_path = [
            self.library_path.clone(),
            host::directories("LIBRARY_PATH"),
            host::standard_directories(),
            vec!["/usr/local/lib64".into(), "/usr/local/lib".into()],
        ]
        .concat();
        let dependency_path =
            [&self.dependency_path[..], &host::directories("LD_LIBRARY_PATH"), &library_path]
                .concat();

        let mut seen = HashSet::new();
        let mut waiting: Vec<Library> =
            self.libraries.iter().filter_map(|path| host::loadable(path)).collect();
        let searched_for: HashSet<_> = self.searched_for.iter().collect();
        waiting.extend(searched_for.into_iter().filter_map(|name| find(name, &library_path)));
        while let Some(library) = waiting.pop() {
            if imports_xrc(&library) {
                return true;
            }
            for name in library.needed.iter().filter(|&name| seen.insert(name.clone())) {
                let found = find(name.as_ref(), &library.search_path())
                    .or_else(|| find(name.as_ref(), &dependency_path))
                    .or_else(|| host::libraries(name).next());
                waiting.extend(found);
            }
        }
        false
    }
}

fn imports_xrc(library: &Library) -> bool {
    let is_xrc =
        |name: &str| name.starts_with("ibv_") && name.contains("_xrc_") && !name.contains("_cmd_");
    library.imports().is_ok_and(|imports| imports.iter().any(|import| is_xrc(&import.symbol.name)))
}
