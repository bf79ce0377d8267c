//! The only code that calls libibverbs, a provider or the kernel.

pub mod borrowed;
pub mod callers;
pub mod change;
pub mod clock;
mod command;
mod context;
pub mod cookie;
pub mod data_path;
pub mod destroy;
pub mod device_memory;
pub mod event;
pub mod extended_cq;
pub mod hooks;
pub mod library;
pub mod open_qp;
pub mod outcome;
mod own_handle;
pub mod port;
pub mod qp;
pub mod qp_report;
pub mod qp_request;
mod requests;
pub mod srq;
pub mod standard;
pub mod wrapped;
pub mod wrapper_memory;
pub mod xrcd;
