//! CQs that can be polled with `ibv_start_poll`.
//!
//! Nothing in a CQ says that it is one, and mlx4 leaves that part of an ordinary CQ uninitialized.
//! So the shim keeps a table of them.

#![allow(clippy::missing_safety_doc, reason = "each is as unsafe as its C twin")]

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::NonNull;

use ofverbs_abi::extended_op;
use rdma_sys::{
    ibv_comp_channel, ibv_context, ibv_cq, ibv_cq_ex, ibv_cq_init_attr_ex, ibv_poll_cq_attr,
};

use super::borrowed::{Context, Cq};
use super::hooks::hook;
use super::library;
use super::outcome::created;
use crate::error::{Error, Result};
use crate::os::table::{Node, Table};
use crate::os::thread;

/// IBV_WC_WITH_INV.
pub const WITH_INVALIDATED_KEY: u32 = 1 << 3;

/// Who calls `ibv_start_poll` on a CQ.
#[derive(Clone, Copy, PartialEq)]
pub enum Poller {
    Program,
    Shim,
}

static KNOWN: Table<64> = Table::new();

fn key(cq: *mut ibv_cq) -> u32 {
    (cq.addr() >> 9) as u32
}

fn find(cq: *mut ibv_cq) -> Option<(Poller, &'static Node)> {
    let (value, node) = KNOWN.find(cq.addr(), key(cq))?;
    Some((if value == Poller::Shim as u32 { Poller::Shim } else { Poller::Program }, node))
}

pub fn poller(cq: *mut ibv_cq) -> Option<Poller> {
    find(cq).map(|(poller, _)| poller)
}

pub fn record(cq: *mut ibv_cq, poller: Poller) {
    // An earlier CQ at this address may have been destroyed without the shim.
    find(cq).inspect(|(_, node)| node.remove());
    std::mem::forget(KNOWN.insert(cq.addr(), key(cq), poller as u32, 0));
}

/// Records those that the program creates, on an adapter that has XRC.
pub fn hook_slot(context: Context) -> Result<()> {
    // SAFETY: the context is valid.
    if unsafe { extended_op!(context.as_ptr(), open_xrcd) }.is_none() {
        return Ok(());
    }
    hook!(create_cq_ex(context: Address, attr: Address) -> *mut ibv_cq = |next| {
        let cq = next(context, attr);
        if !cq.is_null() && !thread::is_in_call() {
            record(cq, Poller::Program);
        }
        cq
    })
    .install(context)
}

/// `fields` has the `IBV_WC_EX_WITH_` flags.
pub unsafe fn create(
    context: *mut ibv_context,
    entries: c_int,
    cq_context: *mut c_void,
    channel: *mut ibv_comp_channel,
    vector: c_int,
    fields: u64,
) -> Result<NonNull<ibv_cq_ex>> {
    const MISSING: Error = Error::new(libc::ENOSYS, "the provider has no ibv_create_cq_ex");
    let (cqe, comp_vector, wc_flags) = (entries as _, vector as _, fields);
    // SAFETY: zeros are valid in the other fields.
    unsafe {
        let create = extended_op!(context, create_cq_ex).ok_or(MISSING)?;
        let mut attr =
            ibv_cq_init_attr_ex { cqe, cq_context, channel, comp_vector, wc_flags, ..zeroed() };
        created("ibv_create_cq_ex", format_args!("{entries}"), || create(context, &mut attr))
    }
}

/// Destroys any CQ. Its entry goes first, or another thread's new CQ could be taken for it.
pub fn destroy(cq: Cq) -> Result<()> {
    let found = find(cq.as_ptr()).inspect(|(_, node)| node.remove());
    // SAFETY: the CQ is valid, and is still there after a failure.
    unsafe { library::destroy_cq(cq.as_ptr()) }
        .inspect_err(|_| found.into_iter().for_each(|(poller, _)| record(cq.as_ptr(), poller)))
}

/// Like `ibv_poll_cq`, but `read` takes each completion while the poll stands at it.
#[inline(always)]
pub unsafe fn poll(
    cq: *mut ibv_cq_ex,
    wanted: c_int,
    mut read: impl FnMut(*mut ibv_cq_ex),
) -> c_int {
    if wanted <= 0 {
        return 0;
    }
    // SAFETY: every `ibv_cq_ex` has these three functions.
    unsafe {
        match (*cq).start_poll.unwrap_unchecked()(cq, &mut ibv_poll_cq_attr { comp_mask: 0 }) {
            0 => {}
            libc::ENOENT => return 0,
            code => return -code.saturating_abs(),
        }
        let mut left = wanted;
        loop {
            read(cq);
            left -= 1;
            if left == 0 || (*cq).next_poll.unwrap_unchecked()(cq) != 0 {
                (*cq).end_poll.unwrap_unchecked()(cq);
                return wanted - left;
            }
        }
    }
}
