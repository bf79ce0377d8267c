//! `ofv manual`: the page ofv(1), made from the definitions that `--help` prints.

use std::io::Write;

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

/// Sections that belong to no one command. A line that starts with spaces is an example.
pub const CLOSING_SECTIONS: &str = "\
Exit status:
check gives 0 if things will work, and 1 if not. enable and disable give 1 if they refuse or fail. \
build, run and sim give the status of their \
command, 126 if it cannot be run, and 127 if it is not found. A usage error gives 2, and any other \
failure of ofv itself gives 125.

Environment:
build and run keep small generated files under XDG_CACHE_HOME or ~/.cache. Where those are not \
safe, they use XDG_RUNTIME_DIR, TMPDIR or /tmp. sim makes its directory under TMPDIR.

Examples:
  ofv build -- ./configure && ofv build -- make
  ofv check ./app
  ofv enable /apps/solver
  ofv sim -- ofv run -- ./app

See also:
ofverbs(7) describes the library and its variables.";

pub fn page(command: Command) -> Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let source = concat!("ofverbs ", env!("CARGO_PKG_VERSION"));
    let man = Man::new(command.clone()).title("OFV").date("\"\"").source(source);
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    add_subcommands(&command, &mut page)?;

    let mut closing = Roff::new();
    for (heading, text) in
        CLOSING_SECTIONS.split("\n\n").filter_map(|section| section.split_once(":\n"))
    {
        closing.control("SH", [&*heading.to_uppercase()]);
        for line in text.lines() {
            closing.text([roman(line.trim_start())]).control("br", []);
        }
    }
    closing.to_writer(&mut page)?;
    Ok(page)
}

/// clap_mangen would give each a page of its own. Here each is a subsection.
fn add_subcommands(parent: &Command, page: &mut Vec<u8>) -> Result<()> {
    for command in parent.get_subcommands() {
        let name = command.get_bin_name().unwrap_or(command.get_name());
        let man = Man::new(command.clone().mut_arg("help", |help| help.hide(true)));
        writeln!(page, ".SS \"{name}\"")?;
        for render in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ] {
            let mut section = Vec::new();
            render(&man, &mut section)?;
            for line in String::from_utf8(section)?.lines() {
                writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
            }
        }
        add_subcommands(command, page)?;
    }
    Ok(())
}
