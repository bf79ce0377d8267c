//! What the shim needs of threads, memory and stderr, in forms that are safe in any process.

pub mod cancel;
pub mod jump;
pub mod lock;
pub mod shared;
pub mod stderr;
pub mod table;
pub mod thread;
