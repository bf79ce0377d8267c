//! `IBV_QPT_XRC` QPs. OFED's both sent and received under one number, and no modern QP does. So
//! each is a sending half and, where the program may need it, a receiving half.

mod attempts;
pub mod create;
mod halves;
pub mod numbers;
mod pairing;
pub mod whole;
