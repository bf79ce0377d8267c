//! The adapter's side: it takes work requests from the rings, moves their data, and completes them.

mod atomic;
mod datagram;
mod requester;
mod responder;
mod wqe;

use crate::context::Key;
use crate::event::Event;
use crate::fabric::Fabric;
use crate::objects::cq::Completion;

impl Fabric {
    /// Does the work that is there now, and says whether there was any.
    pub fn step(&mut self) -> bool {
        self.clock.tick();
        let mut armed: Vec<Key> = Vec::new();
        for context in self.contexts.values_mut() {
            if context.doorbells.take_send() {
                self.active.extend(&context.senders);
            }
            if context.doorbells.take_arm() {
                armed.extend(&context.notifiers);
            }
            context.events.iter_mut().for_each(|queue| queue.flush());
            context.channels.iter_mut().for_each(|queue| queue.flush());
        }
        let mut worked = !armed.is_empty();
        for cq in armed {
            self.notify(cq);
        }
        for qp in std::mem::take(&mut self.active) {
            worked |= self.serve(qp);
        }
        worked
    }

    fn complete(&mut self, key: Key, completion: &Completion) {
        let Some(cq) = self.objects.cqs.get_mut(&key).filter(|cq| !cq.overrun) else { return };
        if cq.has_room() {
            cq.push(completion, self.clock.tick());
            self.notify(key);
        } else {
            cq.overrun = true;
            let owner = cq.owner;
            self.raise(owner, Event::CqErr);
        }
    }

    fn notify(&mut self, key: Key) {
        if let Some(cq) = self.objects.cqs.get_mut(&key)
            && let Some(channel) = cq.channel
            && cq.take_event()
            && let Some(context) = self.contexts.get_mut(&cq.owner.context)
        {
            context.channels[channel].push(cq.user_handle.to_ne_bytes());
        }
    }
}
