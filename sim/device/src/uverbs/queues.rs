//! Completion channels, CQs and SRQs.

use nix::errno::Errno;

use super::call::{Call, Response, respond};
use crate::abi::{
    CqBuffers, CreateCq, CreateExtendedCq, CreateSrq, CreateXrcSrq, ModifyCq, ModifySrq, OnHandle,
    ResizeCq,
};
use crate::adapter::{MAX_CQE, MAX_MODERATION_PERIOD, MAX_SGE, MAX_WR};
use crate::context::Object;
use crate::error::{Result, require};
use crate::event::Queue;
use crate::objects::cq::Cq;
use crate::objects::rings::{Ring, Srq, XrcTarget};

pub fn create_channel(call: &mut Call) -> Result<Response> {
    /// Bounds the descriptors that one client can make the device hold.
    const MAX_CHANNELS: usize = 1024;

    call.request::<u64>()?;
    let queue = Queue::new(call.file.take())?;
    let channels = &mut call.context()?.channels;
    if channels.len() == MAX_CHANNELS {
        return Err(Errno::EMFILE);
    }
    channels.push(queue);
    respond(0u32)
}

pub fn create_cq(call: &mut Call) -> Result<Response> {
    let CreateCq { user_handle, entries, vector, channel, driver, .. } = call.request()?;
    let request =
        CreateExtendedCq { user_handle, entries, vector, channel, driver, ..Default::default() };
    respond(add_cq(call, request)?)
}

pub fn create_extended_cq(call: &mut Call) -> Result<Response> {
    let [handle, entries, number] = add_cq(call, call.request()?)?;
    // No optional parts, and the length so far.
    respond([handle, entries, 0, 16, number])
}

/// Returns its handle, its size and its number.
fn add_cq(call: &mut Call, request: CreateExtendedCq) -> Result<[u32; 3]> {
    /// Every completion has a timestamp, so that flag changes nothing.
    const TIMESTAMPS: u32 = 1;
    const IGNORE_OVERRUN: u32 = 2;

    let CqBuffers { buffer, doorbell, entry_size, .. } = request.driver;
    require(request.mask == 0)?;
    if request.flags & !(TIMESTAMPS | IGNORE_OVERRUN) != 0 {
        return Err(Errno::EOPNOTSUPP);
    }
    require(request.entries <= MAX_CQE && request.vector < call.adapter().card.completion_vectors)?;
    require(matches!(entry_size, 64 | 128))?;
    let number = call.fabric.next_number()?;
    let (key, file) = (call.key(number), call.file.take());
    let context = call.context()?;
    let mut channel = None;
    if request.channel >= 0 {
        let file = file.ok_or(Errno::EBADF)?;
        let found = context.channels.iter().position(|queue| queue.is_read_by(&file));
        channel = Some(found.ok_or(Errno::EBADF)?);
        context.notifiers.insert(key);
    }
    let entries = (request.entries + 1).next_power_of_two();
    let memory = context.memory.clone();
    let ring = Ring::new(memory, buffer, doorbell, entries, entry_size);
    let handle = context.add(Object::Cq(key), request.user_handle, Vec::new());
    let mut cq = Cq::new(call.owner(handle), request.user_handle, ring, channel);
    cq.ignores_overrun = request.flags & IGNORE_OVERRUN != 0;
    call.fabric.objects.cqs.insert(key, cq);
    Ok([handle, entries - 1, number])
}

pub fn resize_cq(call: &mut Call) -> Result<Response> {
    let request: ResizeCq = call.request()?;
    let key = call.context()?.cq(request.handle)?;
    require((1..=MAX_CQE).contains(&request.entries))?;
    require(matches!(request.entry_size, 64 | 128) && request.reserved == [0; 6])?;
    let entries = (request.entries + 1).next_power_of_two();
    let cq = call.fabric.objects.cqs.get_mut(&key).ok_or(Errno::EINVAL)?;
    cq.resize(request.buffer, entries, request.entry_size.into())?;
    respond([entries - 1, 0])
}

/// Moderation lets an adapter hold a CQ's events back. This one checks the values, and never does.
pub fn modify_cq(call: &mut Call) -> Result<Response> {
    const MODERATE: u32 = 1;

    let request: ModifyCq = call.request()?;
    require(request.mask != 0 && request.reserved == 0)?;
    if request.mask > MODERATE {
        return Err(Errno::EOPNOTSUPP);
    }
    call.context()?.cq(request.handle)?;
    require(request.period <= MAX_MODERATION_PERIOD)?;
    Ok(Response::default())
}

pub fn destroy_cq(call: &mut Call) -> Result<Response> {
    let handle = call.request::<OnHandle>()?.handle;
    let key = call.context()?.cq(handle)?;
    let cq = call.fabric.objects.cqs.get(&key).ok_or(Errno::EINVAL)?;
    let (channel, user_handle, sent) = (cq.channel, cq.user_handle, cq.notifications);
    let async_events = call.fabric.destroy(call.owner(handle))?;
    let channels = &mut call.context()?.channels;
    let unread = channel.map_or(0, |index| channels[index].withdraw(user_handle));
    respond([sent.wrapping_sub(unread), async_events])
}

pub fn create_srq(call: &mut Call) -> Result<Response> {
    let CreateSrq { user_handle, pd, max_wr, max_sge, limit, driver, .. } = call.request()?;
    add_srq(
        call,
        CreateXrcSrq { user_handle, pd, max_wr, max_sge, limit, driver, ..Default::default() },
    )
}

pub fn create_xrc_srq(call: &mut Call) -> Result<Response> {
    add_srq(call, call.request()?)
}

fn add_srq(call: &mut Call, request: CreateXrcSrq) -> Result<Response> {
    const BASIC: u32 = 0;
    const XRC: u32 = 1;

    require(request.max_wr < MAX_WR && request.max_sge <= MAX_SGE + 1)?;
    let number = call.fabric.next_number()?;
    let key = call.key(number);
    let context = call.context()?;
    context.pd(request.pd)?;
    let mut needs = vec![request.pd];
    let xrc = match request.kind {
        BASIC => None,
        XRC => {
            needs.extend([request.domain, request.cq]);
            let (domain, cq) = (context.parent_domain(request.domain)?, context.cq(request.cq)?);
            Some(XrcTarget { domain, cq, user_index: request.driver.user_index })
        }
        _ => return Err(Errno::EOPNOTSUPP),
    };
    let entries = (request.max_wr + 1).next_power_of_two();
    let stride = (16 + 16 * request.max_sge).next_power_of_two().max(32);
    let (buffer, doorbell) = (request.driver.buffer, request.driver.doorbell);
    let ring = Ring::new(context.memory.clone(), buffer, doorbell, entries, stride);
    let handle = context.add(Object::Srq(key), request.user_handle, needs);
    let srq = Srq::new(call.owner(handle), call.owner(request.pd), ring, xrc);
    let response = [handle, entries - 1, srq.max_sge(), xrc.map_or(0, |_| number), number];
    call.fabric.objects.srqs.insert(key, srq);
    respond(response)
}

fn srq<'a>(call: &'a mut Call, handle: u32) -> Result<&'a mut Srq> {
    let key = call.context()?.srq(handle)?;
    call.fabric.objects.srqs.get_mut(&key).ok_or(Errno::EINVAL)
}

pub fn modify_srq(call: &mut Call) -> Result<Response> {
    const RESIZE: u32 = 1;
    const LIMIT: u32 = 2;

    let request: ModifySrq = call.request()?;
    let srq = srq(call, request.handle)?;
    require(request.mask & RESIZE == 0)?;
    if request.mask & LIMIT != 0 {
        require(request.limit < srq.ring.entries)?;
        srq.limit = request.limit;
    }
    Ok(Response::default())
}

pub fn query_srq(call: &mut Call) -> Result<Response> {
    let srq = srq(call, call.request::<OnHandle>()?.handle)?;
    respond([srq.ring.entries - 1, srq.max_sge(), srq.limit, 0])
}

pub fn destroy_srq(call: &mut Call) -> Result<Response> {
    let handle = call.request::<OnHandle>()?.handle;
    call.context()?.srq(handle)?;
    respond(call.fabric.destroy(call.owner(handle))?)
}
