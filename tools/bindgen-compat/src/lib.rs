//! rdma-sys 0.3 asks for bindgen 0.59, which panics on libclang 16 and later.
//! The workspace patches this crate in instead.

pub use current::*;
