//! Masked atomics, which rdma-core has no verb for. The shim builds the adapter's request itself,
//! and reads the adapter's completion.

pub mod completions;
pub mod encoding;
pub mod enqueue;
pub mod send_queue;
pub mod support;
