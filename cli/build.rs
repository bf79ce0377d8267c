//! Builds the small libraries in `preloads/`, which `ofv` carries inside itself.
//!
//! They are C because rustc cannot give a symbol a version other than its default one. They are
//! linked to no other library, so that they ask for no version of one.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=preloads");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    for name in ["oldlibc", "rdmacm"] {
        let (source, library) = (format!("preloads/{name}.c"), format!("libofv{name}.so"));
        let status = Command::new(std::env::var_os("RUSTC_LINKER").unwrap_or("cc".into()))
            .args(["-Os", "-Wall", "-Wextra", "-Werror", "-fPIC", "-fno-stack-protector"])
            .args(["-shared", "-nostdlib", "-s", &source])
            .arg(format!("-Wl,-soname,{library},--version-script=preloads/{name}.map"))
            .arg("-o")
            .arg(out.join(library))
            .status()?;
        if !status.success() {
            return Err(format!("cannot compile {source}").into());
        }
    }
    Ok(())
}
