//! The QP as the program sees it: its two halves, the wrapper's fields, and its events.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use ofverbs_abi::layout::QPT_XRC;
use rdma_sys::ibv_qp_init_attr;
use rdma_sys::ibv_qp_state::IBV_QPS_RESET;

use super::duplicate_events::DuplicateEvents;
use super::halves::Halves;
use crate::core::wrapper::Wrapper;
use crate::error::Result;
use crate::verbs::change::{Change, STATE};
use crate::verbs::event;
use crate::verbs::qp_report::QpReport;

pub type XrcQp = Wrapper<Halves, Events>;

#[derive(Default)]
pub struct Events {
    duplicates: DuplicateEvents,
    /// An event has said that a half may have failed, and nobody has asked the adapter yet.
    may_have_failed: AtomicBool,
}

impl XrcQp {
    pub fn modify(&self, change: &Change) -> Result<()> {
        self.with_halves(|halves| {
            let result = halves.modify(change);
            self.memory.set_state(halves.state());
            if result.is_ok() && halves.state() == IBV_QPS_RESET {
                self.events.duplicates.reset();
            }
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

    /// Acts on an event of one half, and says whether the program is to get it.
    pub fn take_event(&self, kind: u32, is_from_receiver: bool) -> bool {
        if event::is_failure(kind) {
            self.events.may_have_failed.store(true, SeqCst);
            self.catch_up();
        }
        self.events.duplicates.is_news(kind, is_from_receiver)
    }

    fn with_halves(&self, work: impl FnOnce(&mut Halves) -> Result<()>) -> Result<()> {
        let result = self.with_parts(work);
        self.catch_up();
        result
    }

    /// Follows up an event of failure. It may be from before a reset, so only the adapter can say
    /// what holds now. If another call is using the halves, that one does this before it returns.
    fn catch_up(&self) {
        let look = |halves: &mut Halves| {
            if self.events.may_have_failed.swap(false, SeqCst)
                && let Err(error) = halves.look_for_failure()
            {
                log!(
                    Error,
                    "QP {} may have failed in one direction only: {error}",
                    halves.number()
                );
            }
        };
        while self.events.may_have_failed.load(SeqCst) {
            if !self.with_idle_parts(look) {
                return;
            }
        }
    }
}
