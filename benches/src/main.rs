//! `make bench`: the same C workloads as a hand port, rebuilt through the overlay, and as an old
//! binary with the preload. docs/performance.md has the method.

mod build;
mod callgrind;
mod commands;
mod data_path;
mod exp;
mod library;
mod registrations;
mod table;

use std::process::ExitCode;

use ofverbs_tests::Scratch;
use table::Table;

fn main() -> ExitCode {
    let (scratch, mut table) = (Scratch::default(), Table::new());
    data_path::rows(&scratch, &mut table);
    exp::rows(&scratch, &mut table);
    commands::rows(&scratch, &mut table);
    // Its plugins are built with the local tree, and would not load another.
    if !std::env::args().any(|argument| argument == "--without-mpi") {
        commands::open_mpi(&scratch, &mut table);
    }
    registrations::rows(&scratch, &mut table);
    library::rows(&scratch, &mut table);
    table.finish()
}
