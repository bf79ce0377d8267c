//! MLNX_OFED's experimental verbs, as translations to the standard ones. docs/mlnx-ofed.md says
//! what each does.
//!
//! The caller's structs grew from release to release. A field that release 3.1 lacked is touched
//! only if a mask bit says that the caller has it.
//!
//! # Safety
//! Each unsafe function here has the contract of the C verb that it serves: the objects are alive,
//! and each struct, list and buffer is as long as its mask or its count says. A function that needs
//! more says so, and an `unsafe` block marks a step that rests on a further fact.

#![allow(clippy::missing_safety_doc)]

pub mod atomics;
mod bits;
pub mod cq;
pub mod device;
pub mod device_memory;
pub mod flow;
pub mod memory;
mod mlx5;
pub mod old_qp;
pub mod poll;
pub mod port;
pub mod post;
pub mod qp;
mod refusal;
pub mod request;
pub mod resource_domain;
pub mod srq;
pub mod table;
pub mod timestamps;
