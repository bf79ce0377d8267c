//! All adapters and all their objects, and how objects end.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;

use nix::errno::Errno;
use ofv_sim_wire::cluster::HostId;

use crate::abi::Path;
use crate::adapter::{Adapter, LOW_24};
use crate::context::{Context, ContextId, Key, Object, Owner};
use crate::error::Result;
use crate::event::Event;
use crate::objects::cq::Cq;
use crate::objects::qp::{Kind, Qp, Receiver, State};
use crate::objects::region::{DeviceMemory, Regions};
use crate::objects::rings::Srq;
use crate::options::{Delivery, Options};
use crate::pages::Clock;

pub struct Domain {
    pub adapter: usize,
    /// The device and inode that name it. Holding the file keeps the inode from being reused.
    pub inode: Option<(u64, u64)>,
    pub _file: Option<File>,
    pub opens: u32,
}

#[derive(Default)]
pub struct Objects {
    pub domains: HashMap<u32, Domain>,
    pub regions: Regions,
    pub device_memory: BTreeMap<Key, DeviceMemory>,
    pub cqs: HashMap<Key, Cq>,
    pub srqs: HashMap<Key, Srq>,
    pub qps: HashMap<Key, Qp>,
    /// Sniffer flows, and the QP that each one feeds.
    pub sniffers: BTreeMap<Owner, Key>,
}

pub struct Fabric {
    pub options: Options,
    pub adapters: Vec<Adapter>,
    pub contexts: BTreeMap<ContextId, Context>,
    pub objects: Objects,
    pub clock: Clock,
    /// QPs that the engine looks at without a doorbell.
    pub active: BTreeSet<Key>,
    last_number: u32,
}

impl Fabric {
    pub fn new(options: &Options) -> Result<Self> {
        let hosts = (1..=options.nodes.unwrap_or(1)).map(HostId);
        let slots =
            hosts.flat_map(|host| (0..options.adapters.len()).map(move |slot| (host, slot)));
        Ok(Self {
            clock: Clock::new(options.model.card().clock_kilohertz)?,
            options: options.clone(),
            adapters: slots.map(|(host, slot)| Adapter::new(options, host, slot)).collect(),
            contexts: BTreeMap::new(),
            objects: Objects::default(),
            active: BTreeSet::new(),
            last_number: 1,
        })
    }

    /// What the user calls an adapter. In a cluster, that includes its host.
    pub fn label(&self, adapter: usize) -> String {
        let Adapter { host, name, .. } = &self.adapters[adapter];
        self.options.nodes.map_or_else(|| name.clone(), |_| format!("{}/{name}", host.name()))
    }

    pub fn context(&mut self, id: ContextId) -> Result<&mut Context> {
        self.contexts.get_mut(&id).ok_or(Errno::EIO)
    }

    pub fn qp(&mut self, key: Key) -> Result<&mut Qp> {
        self.objects.qps.get_mut(&key).ok_or(Errno::EINVAL)
    }

    /// A number for a domain, region, CQ or SRQ. None is used twice.
    pub fn next_number(&mut self) -> Result<u32> {
        if self.last_number == LOW_24 {
            return Err(Errno::ENOMEM);
        }
        self.last_number += 1;
        Ok(self.last_number)
    }

    /// The adapter and port at the end of a path.
    pub fn route(&self, path: &Path) -> Option<(usize, u8)> {
        self.adapters.iter().enumerate().find_map(|(index, adapter)| {
            let port = adapter.ports().find(|&port| adapter.is_end_of(path, port));
            Some((index, port?))
        })
    }

    /// Destroys a handle, and says how many of its async events the client has read.
    pub fn destroy(&mut self, owner: Owner) -> Result<u32> {
        let context = self.context(owner.context)?;
        let object = context.object(owner.handle)?;
        let reported = context.remove(owner.handle)?;
        if let Object::Qp(key) = object {
            context.senders.remove(&key);
        }
        if let Object::Cq(key) = object {
            context.notifiers.remove(&key);
        }
        self.release(owner, object);
        Ok(reported)
    }

    /// What the kernel does when a device file is closed, or its process ends.
    pub fn close(&mut self, context: ContextId) {
        for (handle, held) in self.contexts.remove(&context).map(|c| c.handles).unwrap_or_default()
        {
            self.release(Owner { context, handle }, held.object);
        }
    }

    fn release(&mut self, owner: Owner, object: Object) {
        let objects = &mut self.objects;
        match object {
            Object::Pd | Object::AddressHandle => {}
            Object::Mr(key) => drop(objects.regions.remove(&key)),
            Object::DeviceMemory(key) => drop(objects.device_memory.remove(&key)),
            Object::Cq(key) => drop(objects.cqs.remove(&key)),
            Object::Srq(key) => drop(objects.srqs.remove(&key)),
            Object::Flow(_) => drop(objects.sniffers.remove(&owner)),
            Object::Domain(id) => {
                let Some(domain) = objects.domains.get_mut(&id) else { return };
                domain.opens -= 1;
                if domain.opens == 0 {
                    objects.domains.remove(&id);
                }
            }
            Object::Qp(key) => {
                let Some(qp) = objects.qps.get_mut(&key) else { return };
                qp.creator.take_if(|creator| *creator == owner);
                qp.handles.remove(&owner);
                if qp.handles.is_empty() {
                    objects.qps.remove(&key);
                    self.active.remove(&key);
                }
            }
        }
    }

    /// Removes an adapter under its users. Its objects go at once, and each user gets DEVICE_FATAL.
    /// Their handles stay, and are good for nothing but to be destroyed, in any order.
    pub fn unplug(&mut self, adapter: usize) {
        self.adapters[adapter].unplugged = true;
        let mut held = Vec::new();
        for (&id, context) in self.contexts.iter_mut().filter(|(_, c)| c.adapter == adapter) {
            for cq in self.objects.cqs.values_mut().filter(|cq| cq.owner.context == id) {
                let unread =
                    cq.channel.take().map(|n| context.channels[n].withdraw(cq.user_handle));
                cq.notifications = cq.notifications.wrapping_sub(unread.unwrap_or(0));
            }
            context.disassociate();
            let handles = context.handles.iter();
            held.extend(handles.map(|(&handle, h)| (Owner { context: id, handle }, h.object)));
        }
        for (owner, object) in held {
            // A CQ's destroy still has to report how many notifications were read.
            if !matches!(object, Object::Cq(_)) {
                self.release(owner, object);
            }
        }
        self.raise_on_adapter(adapter, Event::DeviceFatal, 0);
    }

    /// EIO if the context's adapter has been unplugged.
    pub fn require_plugged(&mut self, id: ContextId) -> Result<()> {
        let adapter = self.context(id)?.adapter;
        if self.adapters[adapter].unplugged { Err(Errno::EIO) } else { Ok(()) }
    }

    pub fn raise(&mut self, owner: Owner, event: Event) {
        if let Ok(context) = self.context(owner.context) {
            context.raise(owner.handle, event);
        }
    }

    pub fn raise_on_qp(&mut self, key: Key, event: Event) {
        let Some(qp) = self.objects.qps.get(&key) else { return };
        let owners: Vec<Owner> = match self.options.events {
            Delivery::Creator => qp.creator.into_iter().collect(),
            Delivery::Openers => qp.handles.iter().copied().collect(),
        };
        for owner in owners {
            self.raise(owner, event);
        }
    }

    pub fn raise_on_adapter(&mut self, adapter: usize, event: Event, port: u8) {
        for context in self.contexts.values_mut().filter(|context| context.adapter == adapter) {
            if let Some(queue) = &mut context.events {
                queue.push(event.record(port.into()));
            }
        }
    }

    /// Puts a QP in the error state, in which the engine flushes its queues.
    pub fn fail_qp(&mut self, key: Key) {
        let Some(qp) = self.objects.qps.get_mut(&key).filter(|qp| qp.state != State::Error) else {
            return;
        };
        qp.state = State::Error;
        self.active.insert(key);
        // For XRC QPs this is a guess about the firmware, from the fact that mlx5 gives both kinds
        // the receive queue type of a QP on an SRQ. A test for any adapter must not rely on it.
        if qp.kind == Kind::XrcSend
            || matches!(qp.receiver, Receiver::Srq { .. } | Receiver::Domain(_))
        {
            self.raise_on_qp(key, Event::QpLastWqeReached);
        }
    }
}
