//! The C functions. They check pointers, call the core, and map errors; OFED's rules are not here.
//!
//! All are as unsafe as the verbs that they stand for: a pointer must be NULL or valid. Domains
//! are the exception, since they are looked up. That is the whole case for every unsafe operation
//! here, so none has a block of its own. A caller's struct may have its legacy size, so no
//! reference to a larger modern one is formed over it.

#![allow(clippy::missing_safety_doc)]

mod call;
mod device;
mod domain;
/// cbindgen:ignore
mod exp;
/// cbindgen:ignore
mod poll;
mod post;
mod qp;
mod receive_qp;
mod srq;
