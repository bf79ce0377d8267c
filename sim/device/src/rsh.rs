//! The stand-in for ssh.

use std::env::var_os;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use nix::unistd::{AccessFlags, User, access, getuid};

use crate::options::Options;

pub const NAME: &str = "rsh";
const SCRIPT: &str = include_str!("rsh.sh");
const BLANKS: &str = "dir='' nodes='' preload='' user='' home='' shell=''";

/// Writes it into the simulator's directory, with all that a login gets.
pub fn write_rsh(dir: &Path, options: &Options, preload: &Path) -> Result<()> {
    // The environment comes before the account: in a user namespace, the account is root's.
    let account = || User::from_uid(getuid()).ok().flatten();
    let login = |name, of_account: fn(User) -> OsString, default: &str| {
        let given = var_os(name).filter(|value| !value.is_empty());
        given.or_else(|| account().map(of_account)).unwrap_or_else(|| default.into())
    };
    let values = [
        ("dir", dir.into()),
        ("nodes", options.nodes.map(|count| count.to_string().into()).unwrap_or_default()),
        ("preload", preload.into()),
        ("user", login("USER", |user| user.name.into(), &getuid().to_string())),
        ("home", login("HOME", |user| user.dir.into(), "/")),
        ("shell", login("SHELL", |user| user.shell.into(), "/bin/sh")),
    ];
    let assignments = values.map(|(name, value)| {
        let pieces: Vec<_> = value.as_bytes().split(|&byte| byte == b'\'').collect();
        [name.as_bytes(), b"='", &pieces.join(&br"'\''"[..]), b"'"].concat()
    });
    let (before, after) = SCRIPT.split_once(BLANKS).context("rsh.sh has no blanks to fill in")?;

    let (path, parent) = (dir.join(NAME), dir.parent().unwrap_or(dir).display());
    fs::write(&path, [before.as_bytes(), &assignments.join(&b' '), after.as_bytes()].concat())
        .and_then(|()| fs::set_permissions(&path, Permissions::from_mode(0o700)))
        .with_context(|| {
            format!("cannot make the simulator's files in {parent}; make room or set TMPDIR")
        })?;
    ensure!(
        options.nodes.is_none() || access(&path, AccessFlags::X_OK).is_ok(),
        "programs cannot run from {parent}; set TMPDIR to a place where they can"
    );
    Ok(())
}
