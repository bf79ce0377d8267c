//! A simulated mlx5 adapter with XRC. It models what lies below libibverbs and its provider:
//! the kernel's uverbs commands (`uverbs`) and the adapter's rings (`engine`).

mod abi;
mod adapter;
mod context;
mod control;
mod directory;
mod engine;
mod error;
mod event;
mod fabric;
mod host;
mod locks;
mod memory;
mod model;
mod objects;
mod options;
mod pages;
mod rsh;
mod server;
mod switches;
mod sysfs;
mod uverbs;

pub use control::{Order, ask};
pub use directory::variables;
pub use ofv_sim_wire::PRELOAD_NAME;
pub use options::Options;
pub use rsh::write_rsh;
pub use server::Server;
