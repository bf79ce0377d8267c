//! Uses or destroys any SRQ: a legacy XRC one, or a provider's own.

use super::{lifecycle, registry};
use crate::error::Result;
use crate::verbs::destroy::Destroy;
use crate::verbs::srq::Srq;
use crate::verbs::wrapped::Given;

pub fn with_real(srq: Given<Srq>, work: impl FnOnce(&Srq) -> Result<()>) -> Result<()> {
    match srq {
        Given::Ordinary(srq) => work(&srq),
        Given::Wrapper(address) => registry::srq(address)?.with_parts(|parts| work(&parts.srq)),
    }
}

pub fn destroy(srq: Given<Srq>) -> Result<()> {
    match srq {
        Given::Ordinary(srq) => srq.destroy().map_err(|(_, error)| error),
        Given::Wrapper(address) => lifecycle::destroy(&*registry::srq(address)?),
    }
}
