//! MLNX_OFED's experimental verbs, as translations to the standard ones. docs/mlnx-ofed.md says
//! what each does.
//!
//! The caller's structs grew from release to release. Each struct here is the part that every
//! release from 3.1 on has, or less, so nothing beyond the caller's is touched. All functions are as
//! unsafe as the verbs that they stand for.

#![allow(clippy::missing_safety_doc)]

mod bits;
pub mod cq;
pub mod flow;
pub mod memory;
pub mod poll;
pub mod post;
pub mod qp;
pub mod query;
pub mod table;
