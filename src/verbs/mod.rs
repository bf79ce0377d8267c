//! What the core needs of libibverbs, the providers and the kernel, as safe handles.

pub mod borrowed;
pub mod callers;
pub mod change;
pub mod cookie;
pub mod data_path;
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
pub mod srq;
pub mod wrapped;
pub mod wrapper_memory;
pub mod xrcd;
