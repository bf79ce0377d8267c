//! Closing a context, which programs do with legacy objects still open.

use crate::error::Result;
use crate::state::state_if_used;
use crate::verbs::Context;
use crate::{domain, wrapper};

pub fn close(context: Context) -> Result<()> {
    if state_if_used().is_some() {
        wrapper::discard_all(context);
        domain::discard_all(context);
    }
    context.close()
}
