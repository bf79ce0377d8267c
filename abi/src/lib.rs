//! What the shim and `ofv` must agree on: the legacy structs, how old a program is, how the real
//! libibverbs is found, what is known of it and of each provider, the link that programs are told
//! of, and which of MLNX_OFED's experimental verbs are served.

// In an unsafe function, a block marks only a step that rests on more than the function's contract.
#![allow(unsafe_op_in_unsafe_fn)]

pub mod age;
pub mod exp;
pub mod layout;
pub mod link;
pub mod loaded;
pub mod private;
pub mod provider;
