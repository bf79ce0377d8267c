//! Leads from the number of a half, which completions have, to the QP that the program knows.

use crate::number::{QpNum, WireQpNum};
use crate::os::table::{Entry, Node, Table};
use crate::verbs::borrowed::Context;

static HALVES: Table<4096> = Table::new();

/// `wrapper` is the address of the program's QP.
pub fn publish(context: Context, half: QpNum, whole: WireQpNum, wrapper: usize) -> Entry {
    HALVES.insert(context.as_ptr().addr(), half.0, whole.0, wrapper)
}

/// The node's object is the wrapper.
#[inline]
pub fn find(context: Context, half: QpNum) -> Option<(WireQpNum, &'static Node)> {
    HALVES.find(context.as_ptr().addr(), half.0).map(|(whole, node)| (WireQpNum(whole), node))
}

pub fn all_wrappers(context: Context) -> impl Iterator<Item = usize> {
    HALVES.all_of(context.as_ptr().addr()).map(Node::object)
}
