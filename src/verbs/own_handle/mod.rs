//! Receive-QP handles that bypass the provider. docs/providers.md has the bugs that call for it.
//!
//! A receive QP has no rings, so the kernel takes its commands without driver data. The handle
//! is an `ibv_qp` in the shim's own memory, which libibverbs sees only to count an event's ack.

mod commands;

use std::ffi::c_int;
use std::mem::{offset_of, zeroed};
use std::ptr::{NonNull, null};

use ofverbs_abi::private::{self, MLX5_QP_WORDS};
use ofverbs_abi::provider::{QUIRKS, Quirk};
use rdma_sys::ibv_qp_state::IBV_QPS_UNKNOWN;
use rdma_sys::ibv_qp_type::IBV_QPT_XRC_RECV;
use rdma_sys::{ibv_context, ibv_qp, ibv_qp_attr, ibv_qp_init_attr, ibv_xrcd};

use super::borrowed::Context;
use super::change::{self, Change};
use super::cookie::Cookie;
use super::outcome::status;
use crate::error::{Error, Result};
use crate::number::QpNum;
use crate::os::thread;
use commands::{
    DESTROY_QP, MODIFY_QP, ModifyQp, OPEN_QP, OnHandle, OpenQp, QUERY_QP, QueryResponse, execute,
};

/// Who gets the pointer to a handle.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Shim,
    Program,
}

#[repr(C)]
struct Handle {
    qp: ibv_qp,
    /// Set in a [`ProgramsHandle`]. A provider's XRC QP has other data here.
    mark: *const Quirk,
}

const _: () = assert!(offset_of!(Handle, mark) == private::WORD_AFTER_QP);

/// A program may show its handle to a function that the shim does not intercept. That takes it
/// for part of the provider's larger struct, which in an opened handle is all zeros.
#[repr(C)]
struct ProgramsHandle {
    before: [u64; MLX5_QP_WORDS.0],
    handle: Handle,
    after: [u64; MLX5_QP_WORDS.1],
}

fn allocate(qp: ibv_qp, quirk: &'static Quirk, holder: Holder) -> NonNull<ibv_qp> {
    if holder == Holder::Shim {
        return NonNull::from(Box::leak(Box::new(Handle { qp, mark: null() }))).cast();
    }
    let handle = Handle { qp, mark: quirk };
    let block = Box::leak(Box::new(ProgramsHandle { before: [0; _], handle, after: [0; _] }));
    // SAFETY: the field is inside the block.
    unsafe { NonNull::from(block).byte_add(offset_of!(ProgramsHandle, handle)).cast() }
}

/// # Safety
/// `qp` must come from [`open`], and nothing may use it afterwards.
pub unsafe fn free(qp: NonNull<ibv_qp>) {
    let handle = qp.as_ptr().cast::<Handle>();
    // SAFETY: the mark says which of the two boxes it is in.
    unsafe {
        if (*handle).mark.is_null() {
            drop(Box::from_raw(handle));
        } else {
            let block = handle.byte_sub(offset_of!(ProgramsHandle, handle));
            drop(Box::from_raw(block.cast::<ProgramsHandle>()));
        }
    }
}

/// The quirk that a program's QP was made for, if it is one of these handles.
///
/// # Safety
/// `qp` must be valid.
pub unsafe fn quirk_of(qp: NonNull<ibv_qp>) -> Option<&'static Quirk> {
    // SAFETY: a provider's receive QP has a word where the mark is.
    unsafe {
        if (*qp.as_ptr()).qp_type != IBV_QPT_XRC_RECV {
            return None;
        }
        let mark = (*qp.as_ptr().cast::<Handle>()).mark;
        QUIRKS.iter().find(|quirk| std::ptr::eq(*quirk, mark))
    }
}

/// # Safety
/// The domain must be open on the context.
pub unsafe fn open(
    context: Context,
    quirk: &'static Quirk,
    xrcd: NonNull<ibv_xrcd>,
    number: QpNum,
    cookie: Cookie,
    holder: Holder,
) -> Result<NonNull<ibv_qp>> {
    let context = context.as_ptr();
    let qp = ibv_qp {
        context,
        qp_context: cookie.0,
        qp_num: number.0,
        state: IBV_QPS_UNKNOWN,
        qp_type: IBV_QPT_XRC_RECV,
        // SAFETY: zeros make a valid `ibv_qp`, with its mutex and condition variable ready for use.
        ..unsafe { zeroed() }
    };
    let qp = allocate(qp, quirk, holder);
    let mut response = [0u32; 8];
    // SAFETY: after a failure, the kernel has not kept the pointer.
    unsafe {
        let request = |response| OpenQp {
            response,
            user_handle: qp.as_ptr() as u64,
            domain: private::domain_handle(xrcd.as_ptr()),
            number: number.0,
            kind: IBV_QPT_XRC_RECV as u8,
            reserved: [0; 7],
        };
        let code = execute(context, quirk, OPEN_QP, request, &mut response);
        status("OPEN_QP", format_args!("{number}"), code).inspect_err(|_| free(qp))?;
        (*qp.as_ptr()).handle = response[0];
    }
    Ok(qp)
}

/// # Safety
/// `qp` must be a valid handle for a receive QP.
pub unsafe fn modify(qp: NonNull<ibv_qp>, quirk: &Quirk, change: &Change) -> Result<()> {
    check_mask(change.mask)?;
    let (context, handle, number) = identify(qp);
    let code = execute(context, quirk, MODIFY_QP, |_| ModifyQp::new(handle, change), &mut ());
    status("MODIFY_QP", format_args!("{number}, mask {:#x}", change.mask), code)?;
    if let Some(state) = change.target() {
        (*qp.as_ptr()).state = state;
    }
    Ok(())
}

/// Fills in the fields that a receive QP has, and leaves the others as they are.
///
/// # Safety
/// `qp` must come from [`open`].
pub unsafe fn query(
    qp: NonNull<ibv_qp>,
    quirk: &Quirk,
    attr: &mut ibv_qp_attr,
    mask: c_int,
    init: &mut ibv_qp_init_attr,
) -> Result<()> {
    check_mask(mask)?;
    let mut response = QueryResponse::default();
    let (context, handle, number) = identify(qp);
    let request = |response| OnHandle { response, handle, mask: mask as u32 };
    let code = execute(context, quirk, QUERY_QP, request, &mut response);
    status("QUERY_QP", format_args!("{number}, mask {mask:#x}"), code)?;
    response.store(attr);
    (init.qp_context, init.qp_type) = ((*qp.as_ptr()).qp_context, IBV_QPT_XRC_RECV);
    if mask & change::STATE != 0 {
        (*qp.as_ptr()).state = attr.qp_state;
    }
    Ok(())
}

/// # Safety
/// `qp` must come from [`open`]. After a success, it is gone.
pub unsafe fn destroy(qp: NonNull<ibv_qp>, quirk: &Quirk) -> Result<()> {
    let mut events_reported = 0u32;
    // SAFETY: a thread that has read one of its events still
    // holds the pointer, so it is freed only after the last ack.
    unsafe {
        let (context, handle, number) = identify(qp);
        let request = |response| OnHandle { response, handle, mask: 0 };
        let code = execute(context, quirk, DESTROY_QP, request, &mut events_reported);
        status("DESTROY_QP", format_args!("{number}"), code)?;
        // A signal handler may have interrupted that very thread, so it leaves the memory.
        if events_reported == 0 || !thread::is_interrupting() {
            private::wait_for_acks(qp.as_ptr(), events_reported);
            free(qp);
        }
    }
    Ok(())
}

/// # Safety
/// `qp` must be valid.
unsafe fn identify(qp: NonNull<ibv_qp>) -> (*mut ibv_context, u32, QpNum) {
    let qp = qp.as_ptr();
    ((*qp).context, (*qp).handle, QpNum((*qp).qp_num))
}

/// Later attributes need the extended commands, and libibverbs refuses them on these too.
fn check_mask(mask: c_int) -> Result<()> {
    if mask as u32 >= change::RATE_LIMIT as u32 {
        return Err(Error::new(
            libc::EOPNOTSUPP,
            "the mask has an attribute that receive QPs lack",
        ));
    }
    Ok(())
}
