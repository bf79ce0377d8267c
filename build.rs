//! Links the library with the names and versions of `symbols.map`.

use std::error::Error;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::{env, fs};

/// rustc passes a version script of its own. GNU ld refuses a second one, and lld takes it but
/// leaves the symbols unversioned. This stands in for the linker and drops rustc's.
const LINKER: &str = r#"#!/bin/sh
for argument; do
	shift
	case $argument in
	--version-script=*/symbols.map) ;;
	--version-script=*) continue ;;
	esac
	set -- "$@" "$argument"
done
# A cross gcc has a linker of its own. With COMPILER_PATH, it would name this script again.
[ -z "$COLLECT_GCC" ] || exec "$(COMPILER_PATH= "$COLLECT_GCC" -print-prog-name=ld.bfd)" "$@"
exec ld.bfd "$@"
"#;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=symbols.map");
    if env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? != "64" {
        println!("cargo::error=ofverbs needs a 64-bit target: OFED's 32-bit layouts are not known");
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let map = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("symbols.map");
    let linker = out.join("ld.bfd");
    fs::write(&linker, LINKER)?;
    fs::set_permissions(&linker, fs::Permissions::from_mode(0o755))?;

    let link = |argument: &str| println!("cargo::rustc-cdylib-link-arg={argument}");
    link(&format!("-B{}", out.display()));
    link("-fuse-ld=bfd");
    link("-Xlinker");
    link(&format!("--version-script={}", map.display()));
    link("-Wl,-soname,libofverbs.so.1");
    // Contexts keep pointers into the library after a plugin's dlclose.
    link("-Wl,-z,nodelete");
    // The shim finds libibverbs' functions at run time, so no reference would pull it in.
    link("-Wl,--push-state,--no-as-needed,-libverbs,--pop-state");
    // On aarch64, the static unwinder needs libgcc's atomics.
    link("-lgcc");
    // Otherwise a symbol that is missing would show only when the library is loaded.
    link("-Wl,-z,defs");
    // There, GNU ld leaves an alias out of the GNU hash table if libibverbs has the same name.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "powerpc64" {
        link("-Wl,--hash-style=sysv");
    }
    for line in fs::read_to_string(&map)?.lines() {
        if let Some(verb) = line.trim().strip_prefix("ibv_").and_then(|rest| rest.strip_suffix(';'))
            && verb != "query_port"
        {
            link(&format!("-Wl,--defsym=ibv_{verb}=ofv_{verb}"));
        }
    }
    Ok(())
}
