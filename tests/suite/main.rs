//! The tests of everything around the verbs: headers, commands, loading, packages and docs.

mod abi;
mod build;
mod callers;
mod cargo;
mod check;
mod docs;
mod enable;
mod exp;
mod headers;
mod install;
mod link;
mod log;
mod model;
mod mpi;
mod old_binaries;
mod old_headers;
mod open_qp;
mod programs;
mod run;
mod selftest;
mod simulator;
mod structure;
mod troubleshooting;
mod verdicts;

/// The last line of `examples/shared_receive.c`.
const EXAMPLE_PASSED: &str = "all 5 messages arrived intact";

/// Runs a server and its clients, as `tests/programs/serve.sh` says.
const SERVE: &str = "$ROOT/tests/programs/serve.sh";
