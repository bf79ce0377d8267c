//! Leads from the number of a half, which completions have, to the QP that the program knows.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::number::{QpNum, WireQpNum};
use crate::os::table::{Entry, Node, Table};
use crate::verbs::borrowed::Context;

static HALVES: Table<4096> = Table::new();
/// Most programs that use masked atomics have no tagged QP.
static ANY_EXISTED: AtomicBool = AtomicBool::new(false);

/// `wrapper` is the address of the program's QP.
pub fn publish(context: Context, half: QpNum, whole: WireQpNum, wrapper: usize) -> Entry {
    ANY_EXISTED.store(true, Relaxed);
    HALVES.insert(context.as_ptr().addr(), half.0, whole.0, wrapper)
}

/// The node's object is the wrapper.
#[inline]
pub fn find(context: Context, half: QpNum) -> Option<(WireQpNum, &'static Node)> {
    ANY_EXISTED.load(Relaxed).then_some(())?;
    HALVES.find(context.as_ptr().addr(), half.0).map(|(whole, node)| (WireQpNum(whole), node))
}

pub fn all_wrappers(context: Context) -> impl Iterator<Item = usize> {
    HALVES.all_of(context.as_ptr().addr()).map(Node::object)
}
