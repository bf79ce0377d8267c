//! What the shim needs of threads, memory and stderr, in forms that are safe in any process.

pub mod cancel;
pub mod counter;
pub mod elf;
pub mod futex;
pub mod jump;
pub mod lock;
pub mod shared;
pub mod stack;
pub mod stderr;
pub mod table;
pub mod thread;
