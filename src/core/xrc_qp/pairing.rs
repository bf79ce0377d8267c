//! Making two halves that are close enough to each other for one number to name both.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use super::attempts::{Attempts, USUAL};
use crate::config::{self, QpMode};
use crate::core::domain::{DomainInUse, Leftover};
use crate::error::{Error, Result};
use crate::number::{QpNum, WireQpNum};
use crate::os::{jump, stderr, thread};
use crate::verbs::cookie::Cookie;
use crate::verbs::qp::Qp;

const TOO_FAR_APART: Error = Error::new(
    libc::EAGAIN,
    "OFV_XRC_QP=duplex, but the adapter's QP numbers are too far apart to pair",
);

pub struct Pair {
    pub sender: Qp,
    pub receiver: Option<Qp>,
    pub number: WireQpNum,
}

impl Pair {
    pub fn send_only(sender: Qp) -> Self {
        Self { number: WireQpNum(sender.number().0), sender, receiver: None }
    }
}

/// QPs that are not used. They stay for a while, or the adapter would offer their numbers again.
struct Misfits<'a>(&'a DomainInUse, Cell<VecDeque<Qp>>);

impl Misfits<'_> {
    fn hold(&self, qp: Qp) {
        qp.set_cookie(Cookie::muted());
        let mut all = self.1.take();
        all.push_back(qp);
        self.1.set(all);
    }

    /// Destroys the oldest, all but `kept`.
    fn release(&self, kept: usize) {
        let mut all = self.1.take();
        self.1.set(all.split_off(all.len().saturating_sub(kept)));
        all.into_iter().for_each(|qp| self.0.dispose(Leftover::Qp(qp)));
    }
}

pub fn find(
    domain: &DomainInUse,
    cookie: Cookie,
    new_sender: impl FnMut() -> Result<Qp>,
) -> Result<Pair> {
    let misfits = Misfits(domain, Cell::default());
    let pair =
        jump::finally(|| misfits.release(0), || search(domain, cookie, new_sender, &misfits));
    pair.inspect(|pair| {
        if pair.receiver.is_none() {
            warn_of_send_only(pair.sender.number());
        }
    })
}

fn search(
    domain: &DomainInUse,
    cookie: Cookie,
    mut new_sender: impl FnMut() -> Result<Qp>,
    misfits: &Misfits,
) -> Result<Pair> {
    let (device, may_wait) = (&domain.domain.device, !thread::is_interrupting());
    // After a search that has failed, each QP gets one attempt, until a pair fits again.
    let count = if device.pairing_has_failed.load(Relaxed) { 1 } else { USUAL };
    let mut attempts = Attempts::new(count, may_wait);
    loop {
        let (turn, start) = (device.pairing_lock.take(), Instant::now());
        let had_turn = turn.is_some();
        let (sender, receiver) = jump::owning(turn, |_| {
            let sender = new_sender()?;
            match domain.xrcd.create_qp(cookie) {
                Ok(receiver) => Ok((sender, receiver)),
                Err(error) => {
                    misfits.hold(sender);
                    Err(error)
                }
            }
        })?;
        let time = start.elapsed();
        if let Some(number) = WireQpNum::pair(sender.number(), receiver.number()) {
            device.pairing_has_failed.store(false, Relaxed);
            return Ok(Pair { sender, receiver: Some(receiver), number });
        }
        let may_go_on = attempts.may_go_on(sender.number(), receiver.number());
        misfits.hold(receiver);
        if !may_go_on {
            device.pairing_has_failed.fetch_or(may_wait, Relaxed);
            if config::qp_mode() == QpMode::Auto {
                return Ok(Pair::send_only(sender));
            }
            misfits.hold(sender);
            return Err(TOO_FAR_APART);
        }
        misfits.hold(sender);
        // Each has locked memory, of which a process may have little.
        misfits.release(2 * USUAL as usize);
        thread::pause(attempts.pause(had_turn, time));
    }
}

/// A program that needs to receive would die much later, of a retry error with no hint of its
/// cause. So each process says this once even if nobody has asked for a log.
fn warn_of_send_only(number: QpNum) {
    static WARNED_PROCESS: AtomicU32 = AtomicU32::new(0);
    let process = std::process::id();
    if WARNED_PROCESS.swap(process, Relaxed) == process {
        log!(Error, "QP {number} can only send too");
        return;
    }
    stderr::line(format_args!(
        "QP {number} can only send: the adapter's QP numbers are too far apart to pair. A program that \
         receives on its IBV_QPT_XRC QPs (qperf, MVAPICH 1) will fail with a retry error, and has to \
         use RC here. For any other, OFV_XRC_QP=send turns this message off."
    ));
}
