//! Verbs as `ofv` itself uses them.

pub mod device;
pub mod endpoint;
pub mod exp_layout;
pub mod experimental;
pub mod library;
