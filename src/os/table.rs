//! A hash table that polling can read with plain loads, while other threads change it.
//!
//! A node never leaves its bucket and is never freed, so a reader cannot be led astray. The next
//! entry of that bucket uses it again.

use std::iter::successors;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize};

/// Values of `Node::owner` that are no addresses.
const VACANT: usize = 0;
const CLAIMED: usize = 1;

/// An entry is found by the address of its owner and a key. Keys should differ in their low bits.
/// Each bucket's first node is in the table itself.
pub struct Table<const BUCKETS: usize>([Node; BUCKETS]);

pub struct Node {
    next: AtomicPtr<Node>,
    owner: AtomicUsize,
    /// The key, and above it the value. One load gives both, so they always belong together.
    pair: AtomicU64,
    object: AtomicUsize,
}

/// It stays in the table until this is dropped.
pub struct Entry(&'static Node);

impl<const BUCKETS: usize> Table<BUCKETS> {
    pub const fn new() -> Self {
        Self([const { Node::new(VACANT) }; BUCKETS])
    }

    #[allow(clippy::indexing_slicing, reason = "the index is a remainder")]
    fn bucket(&self, key: u32) -> &Node {
        &self.0[key as usize % BUCKETS]
    }

    pub fn insert(&'static self, owner: usize, key: u32, value: u32, object: usize) -> Entry {
        let first = self.bucket(key);
        let claim = |node: &&Node| {
            node.owner.load(Relaxed) == VACANT
                && node.owner.compare_exchange(VACANT, CLAIMED, Acquire, Relaxed).is_ok()
        };
        let node = first.with_rest().find(claim).unwrap_or_else(|| {
            let node = &*Box::leak(Box::new(Node::new(CLAIMED)));
            let _ = first.next.fetch_update(AcqRel, Acquire, |second| {
                node.next.store(second, Relaxed);
                Some(std::ptr::from_ref(node).cast_mut())
            });
            node
        });
        node.pair.store(u64::from(value) << 32 | u64::from(key), Relaxed);
        node.object.store(object, Relaxed);
        node.owner.store(owner, Release);
        Entry(node)
    }

    /// The value, and the node that has it.
    #[inline]
    pub fn find(&self, owner: usize, key: u32) -> Option<(u32, &Node)> {
        let first = self.bucket(key);
        first
            .value_for(owner, key)
            .or_else(|| first.next()?.with_rest().find_map(|node| node.value_for(owner, key)))
    }

    pub fn all_of(&self, owner: usize) -> impl Iterator<Item = &Node> {
        let nodes = self.0.iter().flat_map(Node::with_rest);
        nodes.filter(move |node| node.owner.load(Acquire) == owner)
    }
}

impl Node {
    const fn new(owner: usize) -> Self {
        let (next, owner) = (AtomicPtr::new(null_mut()), AtomicUsize::new(owner));
        Self { next, owner, pair: AtomicU64::new(0), object: AtomicUsize::new(0) }
    }

    fn next(&self) -> Option<&Self> {
        // SAFETY: a node is complete before it is linked, and is never freed.
        unsafe { self.next.load(Acquire).as_ref() }
    }

    #[inline]
    fn value_for(&self, owner: usize, key: u32) -> Option<(u32, &Self)> {
        let pair = (self.owner.load(Acquire) == owner).then(|| self.pair.load(Relaxed))?;
        (pair as u32 == key).then_some(((pair >> 32) as u32, self))
    }

    fn with_rest(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |node| node.next())
    }

    /// If the entry has been removed meanwhile, this can be another's.
    pub fn object(&self) -> usize {
        self.object.load(Relaxed)
    }

    pub fn remove(&self) {
        self.owner.store(VACANT, Release);
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.0.remove();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_found_by_owner_and_key_until_it_is_dropped() {
        let table = &*Box::leak(Box::new(Table::<2>::new()));
        let value = |owner, key| table.find(owner, key).map(|(value, _)| value);
        let [first, _second, _third] = [(8, 1, 10), (8, 3, 20), (16, 1, 30)]
            .map(|(owner, key, value)| table.insert(owner, key, value, 0));
        assert_eq!(
            [value(8, 1), value(8, 3), value(16, 1), value(16, 3)],
            [Some(10), Some(20), Some(30), None]
        );
        drop(first);
        assert_eq!([value(8, 1), value(8, 3)], [None, Some(20)]);
        assert_eq!(table.all_of(8).count(), 1);
    }

    #[test]
    fn a_reader_never_misses_an_entry_while_its_neighbours_come_and_go() {
        let table = &*Box::leak(Box::new(Table::<1>::new()));
        let _lasting = table.insert(8, 0, 7, 0);
        std::thread::scope(|scope| {
            let churn = || (1..100_000).for_each(|key| drop(table.insert(8, key, key, 0)));
            let writers = [scope.spawn(churn), scope.spawn(churn)];
            while !writers.iter().all(|writer| writer.is_finished()) {
                assert_eq!(table.find(8, 0).map(|(value, _)| value), Some(7));
            }
        });
        assert!(table.bucket(0).with_rest().count() <= 4);
    }
}
