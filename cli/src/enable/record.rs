//! The record that `ofv enable` keeps at the top of a tree. docs/abi.md has its format.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::elf::Library;
use crate::text::quote;

pub const RECORD: &str = ".ofv-enabled";
const FORMAT: u64 = 1;

/// A file is moved aside by putting this before its name. Neither the loader nor ldconfig takes it then.
pub const ASIDE: &str = ".ofv-aside.";

/// Each added library defines this symbol version, which tells it from a vendor's of the same name.
pub const MARK: &str = "OFVERBS_ENABLED";

/// The paths are relative to the top of the tree, except for that of ofverbs.
#[derive(Serialize, Deserialize, Default, Clone, PartialEq)]
pub struct Record {
    format: u64,
    pub ofverbs: Name,
    pub directories: BTreeSet<Name>,
    pub moved_aside: BTreeSet<Name>,
    pub added: BTreeSet<Name>,
}

/// A path, which is stored as a list of bytes if it is not UTF-8.
#[derive(Serialize, Deserialize, Default, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[serde(from = "Stored", into = "Stored")]
pub struct Name(pub PathBuf);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Text(String),
    Bytes(Vec<u8>),
}

impl From<Stored> for Name {
    fn from(stored: Stored) -> Self {
        Self(match stored {
            Stored::Text(text) => text.into(),
            Stored::Bytes(bytes) => OsString::from_vec(bytes).into(),
        })
    }
}

impl From<Name> for Stored {
    fn from(Name(path): Name) -> Self {
        let text = path.into_os_string().into_string();
        text.map_or_else(|name| Self::Bytes(name.into_vec()), Self::Text)
    }
}

impl Record {
    pub fn new(ofverbs: PathBuf) -> Self {
        Self { format: FORMAT, ofverbs: Name(ofverbs), ..Self::default() }
    }

    /// `None` if `root` has no record. An error is one line that ends in the next step.
    pub fn read(root: &Path) -> Result<Option<Self>> {
        let path = root.join(RECORD);
        let shown = path.display();
        let damaged = || anyhow!("{shown} is damaged; delete it, and run the command again");
        match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(file) if !file.is_file() || file.len() > 1 << 26 => return Err(damaged()),
            _ => {}
        }
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read {shown}"))?;
        let value: serde_json::Value = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
        let format = value["format"].as_u64().filter(|&format| format > 0).ok_or_else(damaged)?;
        ensure!(
            format <= FORMAT,
            "{shown} has format {format}, from a later ofverbs; use that one"
        );
        let record: Self = serde_json::from_value(value).map_err(|_| damaged())?;
        let is_inside = |Name(path): &Name| {
            path.file_name().is_some()
                && path.components().all(|part| matches!(part, Component::Normal(_)))
        };
        let mut names = record.directories.iter().chain(&record.moved_aside).chain(&record.added);
        ensure!(names.all(is_inside), damaged());
        Ok(Some(record))
    }
}

/// Whether `ofv enable` has written this file.
pub fn is_added(path: &Path) -> bool {
    !path.is_symlink() && Library::open(path).is_ok_and(|library| library.defines_version(MARK))
}

/// Whether this is the record, a file that was moved aside, or another that no program loads.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_bytes().starts_with(b".ofv-"))
}

/// Where `path` is while it is moved aside.
pub fn aside(path: &Path) -> PathBuf {
    let mut name = OsString::from(ASIDE);
    name.push(path.file_name().unwrap_or_default());
    path.with_file_name(name)
}

/// A tree that has a record.
pub struct Enabled {
    pub root: PathBuf,
    /// The libofverbs.so.1 that it refers to, if the record can be read.
    pub ofverbs: Option<PathBuf>,
    /// Why it does not work as it is, in one line that ends in the next step.
    pub fault: Option<String>,
}

impl Enabled {
    /// The enabled tree that `path` is, or lies in.
    pub fn around(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let root = path.ancestors().find(|dir| dir.join(RECORD).symlink_metadata().is_ok())?;
        let (ofverbs, fault) = match Record::read(root) {
            Ok(record) => record.map(|its| (Some(its.ofverbs.0.clone()), fault_of(root, &its)))?,
            Err(error) => (None, Some(format!("{error:#}"))),
        };
        Some(Self { root: root.to_owned(), ofverbs, fault })
    }
}

fn fault_of(root: &Path, record: &Record) -> Option<String> {
    let is_back = |name: &&Name| {
        !record.added.contains(name) && root.join(&name.0).symlink_metadata().is_ok()
    };
    let changed = (record.added.iter().find(|name| !is_added(&root.join(&name.0))))
        .or_else(|| record.moved_aside.iter().find(is_back));
    let what = if record.ofverbs.0.exists() {
        format!("{} is not as `ofv enable` leaves it", root.join(&changed?.0).display())
    } else {
        format!("{} refers to {}, which is gone", root.display(), record.ofverbs.0.display())
    };
    Some(format!("{what}; run `ofv enable {}` again", quote(root)))
}
