//! A compiler's or a linker's arguments, with those in its response files.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use nix::fcntl::{FcntlArg, FdFlag, fcntl};

use super::wrappers::Tool;
use crate::launch;

pub type Word = Vec<u8>;

/// The tool gets what it was given, word for word, unless something is inserted.
pub struct Arguments<'a> {
    pub tool: Tool,
    given: &'a [OsString],
    /// With each `@FILE` replaced by the words in that file.
    words: Vec<Word>,
    has_response_file: bool,
    has_insertions: bool,
    /// What goes before all the others.
    pub front: Vec<Word>,
}

impl<'a> Arguments<'a> {
    pub fn read(tool: Tool, given: &'a [OsString]) -> Self {
        let mut expansion = Expansion::default();
        given.iter().for_each(|word| expansion.add(word.as_bytes(), false));
        let has_response_file = expansion.files > 0;
        let words = expansion.words;
        Self { tool, given, words, has_response_file, has_insertions: false, front: Vec::new() }
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    pub fn insert(&mut self, index: usize, word: &[u8]) {
        self.words.insert(index, word.to_owned());
        self.has_insertions = true;
    }

    pub fn exec(self, mut command: Command) -> Result<ExitCode> {
        command.args(self.front.into_iter().map(OsString::from_vec));
        if !self.has_insertions {
            command.args(self.given);
        } else if !self.has_response_file {
            command.args(self.words.into_iter().map(OsString::from_vec));
        } else {
            // The words may not fit on a command line. This file has no name, and lasts as long
            // as the tool that this process becomes.
            let mut file =
                tempfile::tempfile().context("cannot write a response file; check TMPDIR")?;
            file.write_all(&join(&self.words))?;
            fcntl(&file, FcntlArg::F_SETFD(FdFlag::empty()))?;
            let process = std::fs::canonicalize("/proc/self")?;
            command.arg(format!("@{}/fd/{}", process.display(), file.as_raw_fd()));
            return Ok(launch::exec(command));
        }
        Ok(launch::exec(command))
    }
}

pub fn as_path(word: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(word))
}

#[derive(Default)]
struct Expansion {
    words: Vec<Word>,
    files: usize,
    depth: usize,
}

impl Expansion {
    /// Limits for files that name themselves. The tool reports those.
    const MOST_FILES: usize = 2000;
    const DEEPEST: usize = 64;

    /// `is_passed_on` is for a word that a compiler hands to the linker. Each of those comes out
    /// as an option of its own, so that there is a place to insert before it.
    fn add(&mut self, word: &[u8], is_passed_on: bool) {
        let follows_xlinker = self.words.last().is_some_and(|last| last == b"-Xlinker");
        if let Some(text) = self.response_file(word) {
            (self.files, self.depth) = (self.files + 1, self.depth + 1);
            split(&text).iter().for_each(|word| self.add(word, is_passed_on));
            self.depth -= 1;
        } else if is_passed_on && (word.contains(&b',') || word.is_empty()) {
            self.words.extend([b"-Xlinker".to_vec(), word.to_owned()]);
        } else if is_passed_on {
            self.words.push([b"-Wl,", word].concat());
        } else if let Some(list) = word.strip_prefix(b"-Wl,").filter(|_| !follows_xlinker) {
            list.split(|&byte| byte == b',').for_each(|word| self.add(word, true));
        } else {
            self.words.push(word.to_owned());
        }
    }

    fn response_file(&self, word: &[u8]) -> Option<Vec<u8>> {
        let path = as_path(word.strip_prefix(b"@")?);
        // Reading a pipe would take its contents from the tool.
        let may_read =
            self.files < Self::MOST_FILES && self.depth < Self::DEEPEST && path.is_file();
        may_read.then(|| std::fs::read(path).ok())?
    }
}

/// The rules are those of gcc and binutils. Unlike in a shell, a backslash escapes any byte
/// within either kind of quotes, and there are no comments.
fn split(text: &[u8]) -> Vec<Word> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Word>, None);
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => word.get_or_insert_default().extend(bytes.next()),
            _ if quote == Some(byte) => quote = None,
            b'\'' | b'"' if quote.is_none() => {
                word.get_or_insert_default();
                quote = Some(byte);
            }
            _ if quote.is_none() && byte.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word);
    words
}

fn join(words: &[Word]) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words {
        text.push(b'"');
        for &byte in word {
            text.extend(b"\"\\".contains(&byte).then_some(b'\\'));
            text.push(byte);
        }
        text.extend(b"\"\n");
    }
    text
}

/// The value of an option that is written `-xVALUE`, `-x VALUE`, `--long=VALUE` or `--long VALUE`.
pub fn value_of<'a>(names: &[&str], word: &'a [u8], next: Option<&'a [u8]>) -> Option<&'a [u8]> {
    names.iter().find_map(|name| match word.strip_prefix(name.as_bytes())? {
        [] => next,
        [b'=', value @ ..] if name.len() > 2 => Some(value),
        value => (name.len() == 2 || name.starts_with("-i")).then_some(value),
    })
}
