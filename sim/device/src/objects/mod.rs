//! What commands create and the engine works on. Each kind has its state here, and knows no fabric.

pub mod cq;
pub mod qp;
pub mod region;
pub mod rings;
