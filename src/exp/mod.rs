//! MLNX_OFED's experimental verbs, as translations to the standard ones. docs/mlnx-ofed.md says
//! what each does.
//!
//! The caller's structs grew from release to release. A field that release 3.1 lacked is touched
//! only if a mask bit says that the caller has it. All functions are as unsafe as
//! the verbs that they stand for.

#![allow(clippy::missing_safety_doc)]

pub mod atomics;
mod bits;
pub mod clock;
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
mod stamping_cq;
pub mod table;
