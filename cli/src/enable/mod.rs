//! `ofv enable` and `ofv disable`.

pub mod record;
