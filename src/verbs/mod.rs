//! The only code that calls libibverbs, a provider or the kernel.

pub mod borrowed;
pub mod change;
mod command;
mod context;
pub mod cookie;
pub mod data_path;
pub mod destroy;
pub mod event;
mod hooks;
mod library;
pub mod open_qp;
mod outcome;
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
