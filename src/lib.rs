//! OFED's XRC verbs on today's rdma-core.
//!
//! Calls go one way. `entry` has the C functions, `exp` turns MLNX_OFED's experimental verbs into
//! standard ones, `core` has OFED's rules, and `verbs` alone talks to libibverbs, the providers and
//! the kernel about them. docs/architecture.md describes every file.

// Rust's library wants an unwinder, and would take libgcc_s. A preloaded library that needs the
// system's libgcc_s hides the newer one that a program may bring.
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle,+whole-archive")]
unsafe extern "C" {}

#[macro_use]
mod log;

/// cbindgen:ignore
mod config;
/// cbindgen:ignore
mod core;
mod entry;
mod error;
/// cbindgen:ignore
mod exp;
mod number;
/// cbindgen:ignore
mod os;
mod summary;
/// cbindgen:ignore
mod verbs;
