//! The table in which a binary's inline code finds the experimental verbs.

use std::ptr::null;

use ofverbs_abi::exp::{TABLE_SIZE, VERBS};
use ofverbs_abi::private;

use crate::verbs::borrowed::Context;

const SLOTS: usize = TABLE_SIZE / size_of::<usize>() - 1;

/// `struct verbs_context_exp`. Inline code gives ENOSYS where a slot is NULL.
#[repr(C)]
pub struct Table {
    slots: [*const (); SLOTS],
    size: usize,
}

// SAFETY: it holds only the addresses of functions, and never changes.
unsafe impl Sync for Table {}

impl Table {
    /// Puts each function in the slots of the verb that it is listed with. The build fails unless
    /// these are exactly the verbs with slots that `VERBS` calls served, in its order.
    #[allow(clippy::indexing_slicing, reason = "it runs while compiling")]
    pub const fn new(mut functions: &[(&str, *const ())]) -> Self {
        let (mut slots, mut verbs) = ([null(); SLOTS], VERBS);
        while let [verb, later_verbs @ ..] = verbs {
            verbs = later_verbs;
            if verb.missing.is_some() || verb.slots.is_empty() {
                continue;
            }
            let (name, function) = functions[0];
            assert!(is_same(name.as_bytes(), verb.name.as_bytes()));
            functions = functions.split_at(1).1;
            let mut places = verb.slots;
            while let [back, later_places @ ..] = places {
                slots[(TABLE_SIZE - *back) / size_of::<usize>()] = function;
                places = later_places;
            }
        }
        assert!(functions.is_empty());
        Self { slots, size: TABLE_SIZE }
    }

    /// No other thread may know the context yet.
    pub unsafe fn attach(&'static self, context: Context) {
        let end = (&raw const *self).expose_provenance() + size_of::<Self>();
        // SAFETY: the context is valid, and the caller vouches that it is not shared.
        unsafe { private::lead_to_exp_table(context.as_ptr(), end) };
    }
}

const fn is_same(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([first, one @ ..], [second, other @ ..]) => *first == *second && is_same(one, other),
        _ => one.is_empty() && other.is_empty(),
    }
}

#[cfg(test)]
#[allow(clippy::unwrap_used)]
mod tests {
    use std::collections::BTreeMap;
    use std::mem::offset_of;

    use rdma_sys::verbs_context;

    use super::*;

    #[test]
    fn a_context_keeps_its_true_size_once_it_leads_to_the_table() {
        let first_slot = offset_of!(verbs_context, open_qp);
        // SAFETY: zeros are valid in every field, and nothing is called through the context.
        unsafe {
            let whole = &raw mut *Box::leak(Box::new(std::mem::zeroed::<verbs_context>()));
            let context = &raw mut (*whole).context;
            (*context).abi_compat = usize::MAX as _;
            (*whole).sz = size_of::<verbs_context>() - first_slot;
            for table_end in [4096, 8192] {
                private::lead_to_exp_table(context, table_end);
                assert_eq!(context.addr() + size_of_val(&*context) - (*whole).sz, 4096);
                assert!(private::covering(context, first_slot).is_some());
                assert!(private::covering(context, first_slot - 8).is_none());
            }
        }
    }

    #[test]
    fn the_manual_gives_every_verb_its_status() {
        let page = include_str!("../../docs/mlnx-ofed.md");
        let page =
            page.split("\n## ").find(|part| part.starts_with("Every experimental verb")).unwrap();
        let mut listed = BTreeMap::new();
        for row in page.lines().filter_map(|line| line.strip_prefix("| `ibv_exp_")) {
            let (names, status) = row.split_once(" | ").unwrap();
            let missing = status.strip_prefix("ENOSYS | ").map(|rest| rest.trim_end_matches(" |"));
            assert!(missing.is_some() || status.starts_with("served |"), "{row}");
            for name in format!("`ibv_exp_{names}").split(", ") {
                assert_eq!(listed.insert(name.trim_matches('`').to_owned(), missing), None);
            }
        }
        assert_eq!(listed, VERBS.iter().map(|verb| (verb.name.to_owned(), verb.missing)).collect());
    }
}
