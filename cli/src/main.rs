//! `ofv`: builds, runs and checks programs written for OFED's XRC verbs.

mod build;
mod cache;
mod check;
mod elf;
mod enable;
mod host;
mod launch;
mod manual;
mod rdma_core;
mod run;
mod sim;
mod text;
mod tree;
mod verbs;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use launch::Program;
use text::print;

/// Build, run and check programs written for OFED's XRC verbs
///
/// XRC (Extended Reliable Connection) is an InfiniBand transport that MPI libraries use to save
/// memory. Old ones call it through functions that OFED had and today's rdma-core does not. The
/// ofverbs library provides those, and this command brings it to a program.
///
/// build, run and sim each start a command, and apply to its child processes too. They can be
/// nested in any order. They add to the caller's variables, and pass on standard input and output,
/// signals and the exit status. Every command takes --help.
#[derive(Parser)]
#[command(name = "ofv", version, after_long_help = manual::CLOSING_SECTIONS)]
struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Run a compiler or a build, so that old source finds the XRC verbs
    ///
    /// <infiniband/verbs.h> then declares OFED's XRC verbs, and -libverbs also links ofverbs. The
    /// result runs without ofv, unless it opens libibverbs with dlopen. Call the compiler by its
    /// name and not by its full path, so that ofv sees its options.
    Build {
        /// Also declare MLNX_OFED's experimental verbs (ibv_exp_...)
        #[arg(long)]
        exp: bool,
        #[command(flatten)]
        program: Program,
    },
    /// Run a program that was compiled for OFED's XRC verbs
    ///
    /// It gets ofverbs whether it links libibverbs, opens it with dlopen, or loads a plugin that
    /// does, even with RTLD_DEEPBIND. An old libibverbs on its search path is passed over, and a
    /// usable rdma-core in its RPATH or RUNPATH is kept. Your own preloads come first. Under
    /// mpirun or srun, start each rank with ofv run, or use ofv enable.
    Run {
        #[command(flatten)]
        options: run::Options,
        #[command(flatten)]
        program: Program,
    },
    /// Make an installed tree use ofverbs, however its programs are started
    ///
    /// Use this for an MPI or a vendor's application that starts its own ranks on other hosts. It
    /// adds a few small libraries where the tree's files look for libibverbs, and moves an old
    /// libibverbs and its providers aside. It edits no file. The tree's programs then need no ofv
    /// run, for any user. ofverbs has to stay where it is, and be at that path on every node.
    ///
    /// It ends by saying what it could not reach, and what a known program still needs. Run it
    /// again after the tree has been updated.
    Enable(enable::Options),
    /// Give back a tree as it was before ofv enable
    ///
    /// It removes the libraries that were added, and puts back those that were moved aside.
    Disable(enable::Options),
    /// Run a command on a simulated adapter that has XRC
    ///
    /// The command sees that adapter in place of the host's, and nobody else sees it. This needs
    /// neither RDMA hardware nor root.
    Sim {
        #[command(flatten)]
        options: ofv_sim::Options,
        #[command(flatten)]
        program: Program,
    },
    /// Inspect the simulator, or make it fail, from inside ofv sim
    #[command(subcommand)]
    Simctl(ofv_sim::Order),
    /// Say whether XRC will work on this host, and how to start a program
    ///
    /// It lists each adapter, with its provider (its driver in rdma-core), whether it has XRC, the
    /// provider's fault that ofverbs works around, and the link of each active port.
    ///
    /// Given a program, it reads that file, its libraries and the plugins of its MPI. It says which
    /// old verbs they need, what nothing here provides, and which command runs the program. For
    /// an MPI library that it knows, that has the settings for this host, and a second command
    /// turns XRC on. Given a directory, it does so for every program and library below it.
    Check(check::Options),
    /// Print the script with which a shell completes ofv's commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the source of the manual page ofv(1)
    Manual,
}

fn act() -> anyhow::Result<ExitCode> {
    let words: Vec<_> = std::env::args_os().collect();
    if words.get(1).is_some_and(|word| word == build::AS_WRAPPER) {
        return build::wrap(&words[2..]);
    }
    if let [_, word, private, out] = &words[..]
        && word == run::WRITE_LIBRARIES
    {
        return run::write_libraries(private.as_ref(), out.as_ref()).map(|()| ExitCode::SUCCESS);
    }
    match Arguments::parse().action {
        Action::Build { exp, program } => build::build(exp, &program),
        Action::Run { options, program } => run::run(&options, &program),
        Action::Enable(options) => enable::enable(&options),
        Action::Disable(options) => enable::disable(&options),
        Action::Sim { options, program } => sim::simulate(&options, &program),
        Action::Simctl(_) => sim::control(),
        Action::Check(options) => check::check(&options),
        Action::Manual => print(&manual::page(Arguments::command())?).map(|()| ExitCode::SUCCESS),
        Action::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "ofv", &mut script);
            print(&script).map(|()| ExitCode::SUCCESS)
        }
    }
}

fn main() -> ExitCode {
    act().unwrap_or_else(|error| {
        eprintln!("ofv: {}", text::visible(&format!("{error:#}")));
        ExitCode::from(launch::OWN_FAILURE)
    })
}
