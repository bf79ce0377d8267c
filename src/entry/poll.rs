//! The polling verbs. They are inline, so the shim sees completions only where it hooks the
//! function pointers that they call. It does so once a completion could differ from OFED's.

use std::ffi::{c_int, c_void};
use std::mem::transmute;
use std::ptr::null_mut;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

use ofverbs_abi::layout::ofv_qp;
use rdma_sys::ibv_wc_status::IBV_WC_SUCCESS;
use rdma_sys::{ibv_cq, ibv_cq_ex, ibv_wc};

use crate::core::{any, completion};
use crate::error::Result;
use crate::exp::atomics::completions;
use crate::exp::atomics::send_queue::SendQueue;
use crate::number::WireQpNum;
use crate::verbs::borrowed::Context;
use crate::verbs::extended_cq::{self, Poller};
use crate::verbs::hooks::{self, Address, Hook, PROVIDERS, hook};
use crate::verbs::wrapped::{self, Given};

/// Hooks what a new QP's completions go through, if they need it. If that fails, the QP is destroyed.
pub unsafe fn watch(qp: *mut ofv_qp) -> Result<*mut ofv_qp> {
    let is_tagged = WireQpNum((*qp).qp_num).is_tagged();
    if !is_tagged && SendQueue::of(wrapped::real_qp(qp.cast())).is_none() {
        return Ok(qp);
    }
    hook_context(Context::of_cq((*qp).send_cq))
        .and_then(|()| if is_tagged { hook_extended_cq((*qp).send_cq) } else { Ok(()) })
        .inspect_err(|_| _ = any::destroy_qp(Given::qp(std::ptr::NonNull::new_unchecked(qp))))?;
    Ok(qp)
}

fn watching() -> Hook {
    hook!(context.ops.poll_cq(cq: *mut ibv_cq, wanted: c_int, wc: *mut ibv_wc) -> c_int = |next| {
        if completions::is_prepared(cq) {
            return completions::poll(cq, wanted, wc);
        }
        let found = next(cq, wanted, wc);
        if found > 0 { correct(cq, found, wc) } else { found }
    })
}

/// Returns `count`.
#[inline(never)]
unsafe extern "C" fn correct(cq: *mut ibv_cq, count: c_int, all: *mut ibv_wc) -> c_int {
    for wc in (0..count as usize).map(|index| all.add(index)) {
        if (*wc).status != IBV_WC_SUCCESS {
            return correct_with_failures(cq, count, all);
        }
        (*wc).qp_num = completion::take(Context::of_cq(cq), (*wc).qp_num, false);
    }
    count
}

/// A number that has been corrected already is no half's, and stays as it is.
#[cold]
#[inline(never)]
unsafe extern "C" fn correct_with_failures(
    cq: *mut ibv_cq,
    count: c_int,
    all: *mut ibv_wc,
) -> c_int {
    for wc in (0..count as usize).map(|index| all.add(index)) {
        let has_failed = (*wc).status != IBV_WC_SUCCESS;
        (*wc).qp_num = completion::take(Context::of_cq(cq), (*wc).qp_num, has_failed);
    }
    count
}

/// Where each of [`FORWARDERS`] leads: at first to a provider, and later to its [`watching`] thunk.
static TARGETS: [AtomicPtr<c_void>; PROVIDERS] = [const { AtomicPtr::new(null_mut()) }; PROVIDERS];

type PollCq = unsafe extern "C" fn(*mut ibv_cq, c_int, *mut ibv_wc) -> c_int;

#[allow(clippy::indexing_slicing, reason = "the index is a constant")]
unsafe extern "C" fn forward<const N: usize>(
    cq: *mut ibv_cq,
    wanted: c_int,
    wc: *mut ibv_wc,
) -> c_int {
    transmute::<Address, PollCq>(TARGETS[N].load(Acquire))(cq, wanted, wc)
}

static FORWARDERS: [PollCq; PROVIDERS] = [
    forward::<0>,
    forward::<1>,
    forward::<2>,
    forward::<3>,
    forward::<4>,
    forward::<5>,
    forward::<6>,
    forward::<7>,
];

/// For a new context whose program may keep the pointer that is in the slot now.
pub fn hook_early(context: Context) -> Result<()> {
    let hook = watching();
    let Some(slot) = hooks::slot(context, hook.offset) else { return Ok(()) };
    let provider = slot.load(Acquire);
    let (index, _) = hook.thunk_for(provider)?;
    if let Some((target, forwarder)) = TARGETS.iter().zip(FORWARDERS).nth(index) {
        let _ = target.compare_exchange(null_mut(), provider, AcqRel, Acquire);
        slot.store(forwarder as Address, Release);
    }
    Ok(())
}

fn hook_context(context: Context) -> Result<()> {
    let hook = watching();
    let Some(slot) = hooks::slot(context, hook.offset) else { return Ok(()) };
    for ((target, forwarder), thunk) in TARGETS.iter().zip(FORWARDERS).zip(hook.thunks) {
        if slot.load(Acquire) == forwarder as Address {
            target.store(thunk, Release);
            slot.store(thunk, Release);
        }
    }
    hook.install(context)
}

/// The same for `ibv_start_poll`, if the program can call that on this CQ.
pub unsafe fn hook_extended_cq(cq: *mut ibv_cq) -> Result<()> {
    if extended_cq::poller(cq) != Some(Poller::Program) {
        return Ok(());
    }
    let hooks = [
        hook!(in ibv_cq_ex: read_qp_num(cq: *mut ibv_cq_ex) -> u32 = |next| {
            let (number, has_failed) = (next(cq), (*cq).status != IBV_WC_SUCCESS);
            completion::take(Context::of_cq(cq.cast()), number, has_failed)
        }),
        hook!(in ibv_cq_ex: start_poll(cq: *mut ibv_cq_ex, attr: Address) -> c_int = |next| after_step(cq, next(cq, attr))),
        hook!(in ibv_cq_ex: next_poll(cq: *mut ibv_cq_ex) -> c_int = |next| after_step(cq, next(cq))),
    ];
    hooks.iter().try_for_each(|hook| hook.install_on(cq))
}

/// Follows up a failure, whether or not the program goes on to ask whose it is.
unsafe fn after_step(cq: *mut ibv_cq_ex, result: c_int) -> c_int {
    if result == 0 && (*cq).status != IBV_WC_SUCCESS {
        match (*cq).read_qp_num {
            Some(hooked) => _ = hooked(cq),
            None => completion::take_unnamed_failure(Context::of_cq(cq.cast())),
        }
    }
    result
}
