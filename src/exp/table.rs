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

    /// # Safety
    /// No other thread may know the context yet.
    pub unsafe fn attach(&'static self, context: Context) {
        let end = (&raw const *self).expose_provenance() + size_of::<Self>();
        private::lead_to_exp_table(context.as_ptr(), end);
    }
}

#[cfg(test)]
mod tests {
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
}
