//! An open device file, and the handles by which it holds objects.

use std::collections::{BTreeSet, HashMap};

use nix::errno::Errno;

use crate::error::{Result, require};
use crate::event::{Event, Queue};
use crate::memory::Memory;
use crate::pages::Doorbells;

pub type ContextId = u64;

/// A QP, SRQ, CQ or piece of device memory: its adapter and its number there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub adapter: usize,
    pub number: u32,
}

/// A handle of one context. It also identifies a PD, which has no other state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub context: ContextId,
    pub handle: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Object {
    Pd,
    AddressHandle,
    Mr(u32),
    DeviceMemory(Key),
    Domain(u32),
    Cq(Key),
    Srq(Key),
    Qp(Key),
    Flow(Key),
}

pub struct Handle {
    pub object: Object,
    /// The pointer that the client wants back in events.
    pub user_handle: u64,
    /// Other handles of this context that cannot be destroyed before this one.
    needs: Vec<u32>,
    users: u32,
    events_sent: u32,
}

pub struct Context {
    pub adapter: usize,
    pub pid: u32,
    pub memory: Memory,
    pub doorbells: Doorbells,
    /// GET_CONTEXT makes it.
    pub events: Option<Queue<16>>,
    pub channels: Vec<Queue<8>>,
    /// What a doorbell can concern: QPs with a send queue, and CQs with a channel.
    pub senders: BTreeSet<Key>,
    pub notifiers: BTreeSet<Key>,
    pub handles: HashMap<u32, Handle>,
    /// The kernel hands out the lowest free handle, so a stale one soon names another object.
    free: BTreeSet<u32>,
}

impl Context {
    pub fn new(adapter: usize, pid: u32, memory: Memory) -> Result<Self> {
        Ok(Self {
            adapter,
            pid,
            memory,
            doorbells: Doorbells::new()?,
            events: None,
            channels: Vec::new(),
            senders: BTreeSet::new(),
            notifiers: BTreeSet::new(),
            handles: HashMap::new(),
            free: BTreeSet::new(),
        })
    }

    pub fn object(&self, handle: u32) -> Result<Object> {
        Ok(self.handles.get(&handle).ok_or(Errno::ENOENT)?.object)
    }

    pub fn add(&mut self, object: Object, user_handle: u64, needs: Vec<u32>) -> u32 {
        for needed in &needs {
            self.handles.entry(*needed).and_modify(|handle| handle.users += 1);
        }
        let number = self.free.pop_first().unwrap_or(self.handles.len() as u32);
        self.handles
            .insert(number, Handle { object, user_handle, needs, users: 0, events_sent: 0 });
        number
    }

    /// Removes a handle, and says how many of its events the client has read.
    pub fn remove(&mut self, number: u32) -> Result<u32> {
        let handle = self.handles.get(&number).ok_or(Errno::EINVAL)?;
        if handle.users > 0 {
            return Err(Errno::EBUSY);
        }
        let handle = self.handles.remove(&number).ok_or(Errno::EINVAL)?;
        self.free.insert(number);
        for needed in &handle.needs {
            self.handles.entry(*needed).and_modify(|handle| handle.users -= 1);
        }
        let unread = match &mut self.events {
            Some(queue) if handle.events_sent > 0 => queue.withdraw(handle.user_handle),
            _ => 0,
        };
        Ok(handle.events_sent.wrapping_sub(unread))
    }

    /// The adapter has gone. Unread events go with it, and no handle holds another any more.
    pub fn disassociate(&mut self) {
        for handle in self.handles.values_mut() {
            handle.users = 0;
            handle.needs.clear();
            if let Some(queue) = self.events.as_mut().filter(|_| handle.events_sent > 0) {
                let unread = queue.withdraw(handle.user_handle);
                handle.events_sent = handle.events_sent.wrapping_sub(unread);
            }
        }
        self.channels.clear();
        self.senders.clear();
        self.notifiers.clear();
    }

    pub fn raise(&mut self, handle: u32, event: Event) {
        if let (Some(handle), Some(queue)) = (self.handles.get_mut(&handle), &mut self.events) {
            handle.events_sent = handle.events_sent.wrapping_add(1);
            queue.push(event.record(handle.user_handle));
        }
    }

    pub fn pd(&self, handle: u32) -> Result<()> {
        require(self.object(handle)? == Object::Pd)
    }

    /// The domain in which something is to be made. Only here does a dead handle give EINVAL.
    pub fn parent_domain(&self, handle: u32) -> Result<u32> {
        self.domain(handle).map_err(|_| Errno::EINVAL)
    }

    pub fn address_handle(&self, handle: u32) -> Result<()> {
        require(self.object(handle)? == Object::AddressHandle)
    }
}

/// Look-ups that give EINVAL for a handle of another kind.
macro_rules! typed_lookup {
    ($($name:ident: $variant:ident -> $type:ty),*) => {
        impl Context {
            $(pub fn $name(&self, handle: u32) -> Result<$type> {
                match self.object(handle)? {
                    Object::$variant(found) => Ok(found),
                    _ => Err(Errno::EINVAL),
                }
            })*
        }
    };
}

typed_lookup!(mr: Mr -> u32, domain: Domain -> u32, cq: Cq -> Key, srq: Srq -> Key,
    qp: Qp -> Key, flow: Flow -> Key, device_memory: DeviceMemory -> Key);
