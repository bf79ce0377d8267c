//! Creating an XRC send QP with as deep a queue as the adapter grants.
//!
//! One such QP serves all the ranks of a host, so programs ask for the adapter's `max_qp_wr`, which
//! mlx4 always granted. mlx5 counts that limit in blocks of 64 bytes, of which a request takes
//! several, and refuses.

use crate::error::{Errno, Result};
use crate::verbs::qp::Qp;
use crate::verbs::qp_request::QpRequest;

/// Every mlx5 adapter has room for so many of its largest requests.
const ALWAYS_FITS: u32 = 1024;

/// Writes the real sizes back to `request`. The depth can be less than was asked for.
pub fn create(request: &mut QpRequest) -> Result<Qp> {
    let wanted = request.cap.max_send_wr;
    request.create().or_else(|error| {
        let may_be_the_depth = error.errno == Errno(libc::EINVAL)
            && wanted > ALWAYS_FITS
            && request.pd_and_send_cq()?.0.context().max_qp_wr().is_ok_and(|most| wanted <= most);
        while may_be_the_depth && request.cap.max_send_wr > ALWAYS_FITS {
            request.cap.max_send_wr = ALWAYS_FITS.max(request.cap.max_send_wr / 2);
            if let Ok(qp) = request.create() {
                let (number, granted) = (qp.number(), request.cap.max_send_wr);
                log!(
                    Error,
                    "QP {number} has room for {granted} requests, since {wanted} do not fit"
                );
                return Ok(qp);
            }
        }
        Err(error)
    })
}
