//! Verbs as `ofv` itself uses them.

pub mod device;
pub mod endpoint;
pub mod library;
