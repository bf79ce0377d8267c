//! `make bench`: the same C workloads as a hand port, rebuilt through the overlay, and as an old
//! binary with the preload. docs/performance.md has the method.

mod build;
mod callgrind;
mod commands;
mod data_path;
mod enable;
mod instructions;
mod library;
mod recognizing;
mod registrations;
mod table;

use std::process::ExitCode;

use ofverbs_tests::Scratch;
use table::Table;

type Rows = fn(&Scratch, &mut Table);

const GROUPS: [(&str, Rows); 11] = [
    ("posts", data_path::posts),
    ("polls", data_path::polls),
    ("exp-posts", data_path::exp_posts),
    ("memory", data_path::masked_memory),
    ("commands", commands::rows),
    ("mpi", commands::open_mpi),
    ("registrations", registrations::rows),
    ("library", library::rows),
    ("enable", enable::rows),
    ("recognizing", recognizing::rows),
    ("mpi-recognizing", recognizing::open_mpi),
];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let names = GROUPS.map(|(name, _)| name);
    let is_known =
        |word: &str| names.contains(&word) || ["--cases", "--without-mpi"].contains(&word);
    if !arguments.iter().all(|word| is_known(word)) {
        eprintln!("usage: ofverbs-bench [--cases] [--without-mpi] [{}]...", names.join("|"));
        return ExitCode::from(2);
    }

    let (scratch, mut table) = (Scratch::default(), Table::new());
    let runs_all = !names.into_iter().any(has);
    for (name, rows) in GROUPS {
        // Open MPI's plugins are built with the local tree, and would not load another.
        if has(name) || runs_all && !(name.starts_with("mpi") && has("--without-mpi")) {
            rows(&scratch, &mut table);
        }
    }
    table.finish()
}
