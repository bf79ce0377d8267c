//! The QP as the program sees it: its two halves, the wrapper's fields, and its events.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

use ofverbs_abi::layout::QPT_XRC;
use rdma_sys::ibv_qp_init_attr;

use super::halves::Halves;
use crate::core::wrapper::Wrapper;
use crate::error::Result;
use crate::verbs::change::{Change, STATE};
use crate::verbs::qp_report::QpReport;

pub type XrcQp = Wrapper<Halves, Signs>;

/// What is known of the QP without its lock.
#[derive(Default)]
pub struct Signs {
    /// The address of its receive CQ, which no half holds.
    pub recv_cq: AtomicUsize,
    /// An event or a completion has said that a half may have failed, and nobody has asked the
    /// adapter yet.
    may_have_failed: AtomicBool,
    /// Both halves are connected, and were working when they were last seen.
    works_both_ways: AtomicBool,
    /// How often both halves have failed, less the pairs of events that have been read since.
    unread_twins: AtomicI32,
}

impl XrcQp {
    pub fn modify(&self, change: &Change) -> Result<()> {
        self.with_halves(|halves| {
            let result = halves.modify(change);
            self.memory.set_state(halves.state());
            result
        })
    }

    pub fn query(&self, mask: c_int, report: &QpReport) -> Result<()> {
        self.with_halves(|halves| {
            let (attr, senders) = halves.query(mask)?;
            let (qp_context, recv_cq) = self.memory.programs_fields();
            let init = ibv_qp_init_attr {
                qp_context,
                recv_cq,
                cap: attr.cap,
                qp_type: QPT_XRC,
                ..senders
            };
            report.write(&attr, init, halves.domain());
            if mask & STATE != 0 {
                self.memory.set_state(attr.qp_state);
            }
            Ok(())
        })
    }

    /// Acts on a sign that one half has failed. `false` if another call was still using the halves
    /// at the deadline. That one then does it before it returns.
    pub fn follow_up_failure(&self, deadline: Instant) -> bool {
        self.signs.may_have_failed.store(true, SeqCst);
        let is_done = self.with_parts_before(deadline, |halves| self.look(halves));
        self.catch_up();
        is_done
    }

    /// Whether a LAST_WQE_REACHED of one half may be followed by the other's.
    pub fn may_raise_twins(&self) -> bool {
        (self.signs.works_both_ways.load(SeqCst) || self.signs.unread_twins.load(SeqCst) > 0)
            && self.device.raises_twins.load(SeqCst)
    }

    pub fn count_twins(&self) {
        self.signs.unread_twins.fetch_sub(1, SeqCst);
    }

    /// For an event whose twin has not come in time.
    pub fn give_up_on_twin(&self) {
        if self.signs.may_have_failed.load(SeqCst) {
            // Another thread has yet to fail the other half, whose event will then come alone.
            self.count_twins();
        } else if self.signs.unread_twins.load(SeqCst) > 0 {
            self.device.raises_twins.store(false, SeqCst);
        }
    }

    fn with_halves(&self, work: impl FnOnce(&mut Halves) -> Result<()>) -> Result<()> {
        let result = self.with_parts(|halves| {
            let result = work(halves);
            self.publish(halves);
            result
        });
        self.catch_up();
        result
    }

    fn publish(&self, halves: &Halves) {
        self.signs.unread_twins.fetch_add(halves.take_new_failure().into(), SeqCst);
        self.signs.works_both_ways.store(halves.works_both_ways(), SeqCst);
    }

    /// Follows up the signs that came while the halves were in use.
    fn catch_up(&self) {
        while self.signs.may_have_failed.load(SeqCst) {
            if !self.with_parts_before(Instant::now(), |halves| self.look(halves)) {
                return;
            }
        }
    }

    /// A sign may be from before a reset, so only the adapter can say what holds now.
    fn look(&self, halves: &Halves) {
        if self.signs.may_have_failed.swap(false, SeqCst) && halves.works_both_ways() {
            if let Err(error) = halves.look_for_failure() {
                let number = halves.number();
                log!(Error, "QP {number} may have failed in one direction only: {error}");
            }
            self.publish(halves);
        }
    }
}
