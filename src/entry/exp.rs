//! MLNX_OFED's experimental verbs. A rebuilt program calls these by name, and an old binary through
//! [`TABLE`]. include/exp declares them.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr::null_mut;

use ofverbs_abi::layout::ofv_qp;
use ofverbs_abi::private::{self, HAS_OLD_USER};
use rdma_sys::{ibv_comp_channel, ibv_context, ibv_cq, ibv_device, ibv_mr, ibv_qp, ibv_srq};

use super::call::{control, object, required, status};
use super::poll::watch;
use crate::core::{any, lifecycle};
use crate::error::{Errno, Error};
use crate::exp::request::SendWr;
use crate::exp::table::Table;
use crate::exp::{
    cq, device, device_memory, flow, memory, poll, port, post, qp, resource_domain, srq, timestamps,
};
use crate::verbs::borrowed::{Context, Cq};
use crate::verbs::change::Change;
use crate::verbs::wrapped::Given;

macro_rules! table {
    ($($name:literal $slots:tt $function:ident,)*) => { Table::new(&[$((&$slots, $function as _)),*]) };
}

pub static TABLE: Table = ofverbs_abi::with_served_exp_verbs!(table);

/// MLNX_OFED's standard verb kept its first list. Today's looks for devices each time, as this did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_get_device_list(count: *mut c_int) -> *mut *mut ibv_device {
    object(format_args!("ibv_exp_get_device_list()"), || Ok(device::list(count)?.as_ptr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_query_device(
    context: *mut ibv_context,
    attr: *mut device::Attr,
) -> c_int {
    status(format_args!("ibv_exp_query_device({context:p})"), || {
        let context = Context::new(required(context)?);
        context.add_signs(HAS_OLD_USER);
        device::query(context, required(attr)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_query_port(
    context: *mut ibv_context,
    port: u8,
    attr: *mut port::PortAttr,
) -> c_int {
    status(format_args!("ibv_exp_query_port({context:p}, {port})"), || {
        port::query(Context::new(required(context)?), port, required(attr)?.as_mut())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_query_gid_attr(
    context: *mut ibv_context,
    port: u8,
    index: c_uint,
    attr: *mut port::GidAttr,
) -> c_int {
    status(format_args!("ibv_exp_query_gid_attr({context:p}, {port}, {index})"), || {
        port::query_gid(required(context)?.as_ptr(), port, index, required(attr)?.as_mut())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_query_values(
    context: *mut ibv_context,
    wanted: c_int,
    values: *mut timestamps::Values,
) -> c_int {
    status(format_args!("ibv_exp_query_values({context:p}, {wanted:#x})"), || {
        timestamps::query_clock(
            Context::new(required(context)?),
            wanted as u32,
            required(values)?.as_ptr(),
        )
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_create_qp(
    context: *mut ibv_context,
    attr: *mut qp::InitAttr,
) -> *mut ofv_qp {
    object(format_args!("ibv_exp_create_qp({context:p})"), || {
        watch(qp::create(Context::new(required(context)?), required(attr)?.as_mut())?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_modify_qp(
    qp: *mut ofv_qp,
    attr: *mut qp::Attr,
    mask: u64,
) -> c_int {
    status(format_args!("ibv_exp_modify_qp({qp:p}, mask {mask:#x})"), || {
        let mask = qp::standard_mask(required(attr)?.as_ref(), mask)?;
        // The struct starts as OFED's ibv_qp_attr.
        let change = Change::read(required(attr.cast())?, mask);
        any::modify_qp(Given::qp(required(qp)?), &change, |_| true)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_create_srq(
    context: *mut ibv_context,
    attr: *mut srq::InitAttr,
) -> *mut ibv_srq {
    object(format_args!("ibv_exp_create_srq({context:p})"), || {
        srq::create(required(attr)?.as_mut())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_reg_mr(wanted: *mut memory::Registration) -> *mut ibv_mr {
    object(format_args!("ibv_exp_reg_mr({wanted:p})"), || {
        memory::register(required(wanted)?.as_ptr())
    })
}

/// The standard verb, which also frees what `ibv_exp_reg_mr` has allocated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_dereg_mr(mr: *mut ibv_mr) -> c_int {
    status(format_args!("ibv_dereg_mr({mr:p})"), || memory::deregister(required(mr)?.as_ptr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_alloc_dm(
    context: *mut ibv_context,
    attr: *mut device_memory::Allocation,
) -> *mut device_memory::Dm {
    object(format_args!("ibv_exp_alloc_dm({context:p})"), || {
        device_memory::allocate(Context::new(required(context)?), required(attr)?.as_ref())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_free_dm(dm: *mut device_memory::Dm) -> c_int {
    status(format_args!("ibv_exp_free_dm({dm:p})"), || device_memory::free(required(dm)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_memcpy_dm(
    dm: *mut device_memory::Dm,
    attr: *mut device_memory::Transfer,
) -> c_int {
    status(format_args!("ibv_exp_memcpy_dm({dm:p})"), || {
        device_memory::copy(required(dm)?.as_ref(), required(attr)?.as_ref())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_create_cq(
    context: *mut ibv_context,
    entries: c_int,
    cq_context: *mut c_void,
    channel: *mut ibv_comp_channel,
    vector: c_int,
    attr: *mut cq::InitAttr,
) -> *mut ibv_cq {
    object(format_args!("ibv_exp_create_cq({context:p})"), || {
        let (context, attr) = (Context::new(required(context)?), required(attr)?.as_ref());
        Ok(cq::create(context, entries, cq_context, channel, vector, attr)?.as_ptr())
    })
}

unsafe extern "C" fn create_cq_for_inline_code(
    context: *mut ibv_context,
    entries: c_int,
    channel: *mut ibv_comp_channel,
    vector: c_int,
    attr: *mut cq::InitAttr,
) -> *mut ibv_cq {
    object(format_args!("ibv_exp_create_cq({context:p})"), || {
        let (context, attr) = (required(context)?, required(attr)?.as_ref());
        let create =
            || cq::create(Context::new(context), entries, null_mut(), channel, vector, attr);
        Ok(private::create_cq_for_inline_code(context.as_ptr(), channel, create)?.as_ptr())
    })
}

/// The standard verb, which also knows of the CQs that an IBV_QPT_XRC QP names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_destroy_cq(cq: *mut ibv_cq) -> c_int {
    status(format_args!("ibv_destroy_cq({cq:p})"), || lifecycle::destroy_cq(Cq::new(required(cq)?)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_modify_cq(
    cq: *mut ibv_cq,
    attr: *mut cq::Attr,
    mask: c_int,
) -> c_int {
    status(format_args!("ibv_exp_modify_cq({cq:p}, mask {mask:#x})"), || {
        cq::modify(required(cq)?.as_ptr(), required(attr)?.as_ref(), mask as u32)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_create_res_domain(
    context: *mut ibv_context,
    attr: *mut resource_domain::InitAttr,
) -> *mut resource_domain::Domain {
    object(format_args!("ibv_exp_create_res_domain({context:p})"), || {
        resource_domain::create(required(context)?.as_ptr(), required(attr)?.as_ref())
    })
}

/// The attributes have nothing in them, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_destroy_res_domain(
    _context: *mut ibv_context,
    domain: *mut resource_domain::Domain,
    _attr: *mut c_void,
) -> c_int {
    status(format_args!("ibv_exp_destroy_res_domain({domain:p})"), || {
        required(domain).map(|domain| resource_domain::destroy(domain))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_post_send(
    qp: *mut ibv_qp,
    wr: *mut SendWr,
    bad_wr: *mut *mut SendWr,
) -> c_int {
    post::send(qp, wr, bad_wr)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_poll_cq(
    cq: *mut ibv_cq,
    entries: c_int,
    wc: *mut poll::Wc,
    wc_size: u32,
) -> c_int {
    poll::cq(cq, entries, wc, wc_size)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_create_flow(
    qp: *mut ibv_qp,
    attr: *mut flow::Attr,
) -> *mut flow::Flow {
    object(format_args!("ibv_exp_create_flow({qp:p})"), || {
        flow::create(required(qp)?.as_ptr(), required(attr)?.as_ptr())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_destroy_flow(flow: *mut flow::Flow) -> c_int {
    status(format_args!("ibv_exp_destroy_flow({flow:p})"), || {
        flow::destroy(required(flow)?.as_ptr())
    })
}

/// MLNX_OFED kept variables for each context. Today's providers read the process's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ofv_exp_setenv(
    context: *mut ibv_context,
    name: *mut c_char,
    value: *mut c_char,
    overwrite: c_int,
) -> c_int {
    let set = || match libc::setenv(required(name)?.as_ptr(), required(value)?.as_ptr(), overwrite)
    {
        0 => Ok(()),
        _ => Err(Error { errno: Errno::last(), cause: "setenv" }),
    };
    control(format_args!("ibv_exp_setenv({context:p})"), set).map_or(-1, |()| 0)
}

/// Programs call this before `ibv_exp_setenv`, which needs no preparation here.
#[unsafe(no_mangle)]
pub extern "C" fn ofv_exp_use_priv_env(context: *mut ibv_context) -> c_int {
    control(format_args!("ibv_exp_use_priv_env({context:p})"), || required(context))
        .map_or(-1, |_| 0)
}
