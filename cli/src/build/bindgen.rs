//! Tells the overlay when Rust's bindgen reads it. bindgen loads libclang, so no wrapper sees that.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// With a target's name after it, it takes the place of the plain one.
const VARIABLE: &str = "BINDGEN_EXTRA_CLANG_ARGS";
const OPTION: &str = "-DOFV_FOR_BINDGEN";

pub fn announce(command: &mut Command) {
    if env::var_os(VARIABLE).is_none() && !is_set_by_cargo() {
        command.env(VARIABLE, OPTION);
    }
    for (name, mut value) in env::vars_os() {
        if name.to_string_lossy().starts_with(VARIABLE) && !value.to_string_lossy().contains(OPTION)
        {
            value.push(format!(" {OPTION}"));
            command.env(name, value);
        }
    }
}

/// Cargo's `[env]` table gives way to a variable that is set already, so ours would hide its value.
fn is_set_by_cargo() -> bool {
    let here = env::current_dir().unwrap_or_default();
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(PathBuf::from(env::var_os("HOME")?).join(".cargo")));
    let dirs = here.ancestors().map(|dir| dir.join(".cargo")).chain(home);
    dirs.flat_map(|dir| [dir.join("config.toml"), dir.join("config")])
        .any(|file| std::fs::read_to_string(file).is_ok_and(|text| text.contains(VARIABLE)))
}
