//! OFED's rules. docs/architecture.md lists the files, each above those that it imports.

#![forbid(unsafe_code)]

pub mod any_qp;
pub mod any_srq;
mod attributes;
pub mod completion;
mod device;
mod domain;
pub mod event;
pub mod lifecycle;
mod pairing_lock;
pub mod receive_qp;
pub mod registry;
mod sender;
mod srq;
mod twins;
mod wrapper;
mod xrc_qp;
