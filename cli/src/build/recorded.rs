//! Paths of cached wrappers that a build has written into its files.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::wrappers::{self, Tool};
use crate::launch::Program;
use crate::text::{quote, visible};

/// The start of a file. `None` for one that is not text.
pub fn text_of(path: &Path) -> Option<String> {
    let (mut file, mut bytes) = (File::open(path).ok().filter(|_| path.is_file())?, Vec::new());
    file.by_ref().take(1024).read_to_end(&mut bytes).ok()?;
    if bytes.contains(&0) {
        return None;
    }
    file.take(4 << 20).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The wrappers in somebody's cache that `text` names.
pub fn cached_wrappers(text: &str) -> BTreeSet<String> {
    let lines = text.lines().filter(|line| line.contains("/ofv-"));
    let lines = lines.filter(|line| !line.trim_start().starts_with('#'));
    let words =
        lines.flat_map(|line| line.split(|letter: char| " \t\"'=:;,()`\\".contains(letter)));
    let is_wrapper =
        |word: &&str| Tool::called(word.as_ref()).is_some_and(|tool| tool.is_cached(word.as_ref()));
    words
        .filter_map(|word| Some(&word[word.find('/')?..]))
        .filter(is_wrapper)
        .map(Into::into)
        .collect()
}

/// Names the files and the cure.
pub fn warning(files: &[String], wrapper: &str) -> String {
    let path = Path::new(wrapper);
    let (exp, tool) = wrappers::wrapped_by(path)
        .unwrap_or_else(|| (false, path.file_name().unwrap_or_default().into()));
    let ofv = std::env::current_exe().unwrap_or("ofv".into());
    format!(
        "{wrapper} is in the builder's cache, so it works for nobody else and will not last; replace it with `{} build{} -- {}` in {}",
        quote(ofv),
        if exp { " --exp" } else { "" },
        quote(tool),
        files.join(" ")
    )
}

/// Before an install step, says so if configure has noted a cached compiler by its full path.
/// Most packages keep just its name.
pub fn warn_before_installing(program: &Program) {
    if !program.arguments().iter().any(|word| word == "install") {
        return;
    }
    let Some(text) = text_of("config.status".as_ref()) else { return };
    let is_compiler = |wrapper: &String| Tool::called(wrapper.as_ref()) == Some(Tool::Compiler);
    if let Some(wrapper) = cached_wrappers(&text).into_iter().find(is_compiler) {
        eprintln!(
            "ofv build: warning: config.status names {}, which other users cannot run; after this step, `ofv check --no-adapter PREFIX` lists the installed files to correct",
            visible(&wrapper)
        );
    }
}
