//! OFED's rules.

#![forbid(unsafe_code)]

pub mod any;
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
mod wrapper;
mod xrc_qp;
