//! OFED's XRC verbs on today's rdma-core.
//!
//! Calls go one way. `entry` has the C functions, `exp` has MLNX_OFED's experimental verbs, `core` has
//! OFED's rules, and `verbs` talks to libibverbs, the providers and the kernel for the core.
//! docs/architecture.md explains the design.

// In an unsafe function, a block marks only a step that rests on more than the function's contract.
#![allow(unsafe_op_in_unsafe_fn)]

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
