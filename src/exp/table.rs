//! The table in which a binary's inline code finds the experimental verbs.

use std::ptr::null;

use ofverbs_abi::exp::TABLE_SIZE;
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
    /// Puts each function in the slots that it is listed with.
    #[allow(clippy::indexing_slicing, reason = "it runs while compiling")]
    pub const fn new(mut functions: &[(&[usize], *const ())]) -> Self {
        let mut slots = [null(); SLOTS];
        while let &[(mut places, function), ref later_functions @ ..] = functions {
            while let [back, later_places @ ..] = places {
                slots[(TABLE_SIZE - *back) / size_of::<usize>()] = function;
                places = later_places;
            }
            functions = later_functions;
        }
        Self { slots, size: TABLE_SIZE }
    }

    /// No other thread may know the context yet.
    pub unsafe fn attach(&'static self, context: Context) {
        let end = (&raw const *self).expose_provenance() + size_of::<Self>();
        // SAFETY: the context is valid, and the caller vouches that it is not shared.
        unsafe { private::lead_to_exp_table(context.as_ptr(), end) };
    }
}

#[cfg(test)]
#[allow(clippy::unwrap_used)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::mem::offset_of;

    use ofverbs_abi::exp::VERBS;
    use rdma_sys::verbs_context;

    use super::*;

    const INLINE_VERBS: [&str; 2] = ["ibv_exp_get_provider_func", "ibv_exp_cqe_ts_to_ns"];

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
    fn the_header_declares_and_the_library_exports_exactly_the_served_verbs() {
        let listed = |text: &'static str, before: &str, after: char| -> BTreeSet<_> {
            text.split(before).skip(1).map(|rest| rest.split(after).next().unwrap()).collect()
        };
        let served = VERBS.iter().filter(|verb| verb.missing.is_none());
        let mut served: BTreeSet<_> = served.map(|verb| &verb.name["ibv_exp_".len()..]).collect();
        served.retain(|name| !INLINE_VERBS.contains(&format!("ibv_exp_{name}").as_str()));
        assert_eq!(listed(include_str!("../../symbols.map"), "\tofv_exp_", ';'), served);
        let header = include_str!("../../include/exp/infiniband/verbs_exp.h");
        let declared = header.split("\nOFV_EXP_VERB(").skip(1);
        let declared = declared.map(|rest| rest.split(", ").nth(1).unwrap().split(',').next());
        assert_eq!(declared.flatten().collect::<BTreeSet<_>>(), served);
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
