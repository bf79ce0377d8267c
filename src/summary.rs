//! The line that `OFV_SUMMARY` asks for: how many QPs of each kind the process has connected.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ofverbs_abi::layout::QPT_XRC;
use rdma_sys::ibv_qp_type::{self, IBV_QPT_RC, IBV_QPT_XRC_RECV, IBV_QPT_XRC_SEND};

use crate::config;
use crate::os::{cancel, stderr};

/// The upper half has the id of the process that is counting, so a forked child starts at 0.
struct Count(AtomicU64);

static ADAPTERS: Count = Count::new();
static XRC_SEND: Count = Count::new();
static XRC_RECEIVE: Count = Count::new();
static RC: Count = Count::new();
static JOINED: Count = Count::new();

impl Count {
    const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    fn own(word: u64) -> u64 {
        let zero = u64::from(std::process::id()) << 32;
        if word >> 32 == zero >> 32 { word } else { zero }
    }

    fn add(&self) {
        if config::wants_summary() {
            let _ = self.0.fetch_update(Relaxed, Relaxed, |word| Some(Self::own(word) + 1));
        }
    }

    fn get(&self) -> u32 {
        Self::own(self.0.load(Relaxed)) as u32
    }
}

pub fn count_adapter() {
    ADAPTERS.add();
}

/// A QP of this type, as the program sees it, has been given its peer.
pub fn count_connection(kind: ibv_qp_type::Type) {
    match kind {
        QPT_XRC | IBV_QPT_XRC_SEND => XRC_SEND.add(),
        IBV_QPT_XRC_RECV => XRC_RECEIVE.add(),
        IBV_QPT_RC => RC.add(),
        _ => {}
    }
}

/// The program has registered with, or opened, a receive QP that existed already.
pub fn count_join() {
    JOINED.add();
}

/// This runs after the program's own exit handlers, and never at a `dlclose`.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = print;

extern "C" fn print() {
    let counts @ [_, send, receive, rc, joined] =
        [&ADAPTERS, &XRC_SEND, &XRC_RECEIVE, &RC, &JOINED].map(Count::get);
    if counts != [0; 5] {
        cancel::disabled(|| {
            stderr::line(format_args!(
                "connected {send} XRC send, {receive} XRC receive and {rc} RC QPs; joined {joined} receive QPs"
            ));
        });
    }
}
