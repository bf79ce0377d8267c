//! MLNX_OFED's experimental verbs. They are inline, so a binary has no symbol for them.

use std::collections::BTreeSet;

use memchr::memmem;
use ofverbs_abi::age::{self, Age, Imports, Mark, Table};
use ofverbs_abi::exp::{TABLE_SIZE, VERBS};
use serde::Serialize;

/// Scripts read this as JSON, so fields may be added but not changed.
#[derive(Serialize, Default, Clone)]
pub struct Experimental {
    /// Those whose names or code were found.
    served: BTreeSet<&'static str>,
    not_served: BTreeSet<&'static str>,
    /// It looks for the verbs as MLNX_OFED 2 does, and would crash on their table.
    pub mlnx_ofed_2: bool,
    /// What the shim takes the files with these verbs for.
    #[serde(skip)]
    pub ages: Vec<Age>,
}

impl Experimental {
    /// `Some` if these bytes of a file show that it has inline verbs.
    pub fn seen_in(bytes: &[u8]) -> Option<Self> {
        let mark = age::mark_in(bytes);
        (mark.is_some() || looks_for_table(bytes))
            .then(|| Self { mlnx_ofed_2: mark == Some(Mark::MlnxOfed2), ..Self::default() })
    }

    /// Whether the shim serves them only if it is asked to.
    pub fn needs_flag(&self) -> bool {
        let is_given = |setting| {
            self.ages.iter().any(|&opener| Table::decide(setting, opener, &self.ages).is_given())
        };
        !self.mlnx_ofed_2 && !is_given(None) && is_given(Some(true))
    }

    pub fn add_verbs(&mut self, names: &BTreeSet<String>, slots: &BTreeSet<usize>) {
        // MLNX_OFED 2 has other verbs in the slots.
        let is_called = |slot: &usize| !self.mlnx_ofed_2 && slots.contains(slot);
        let found = VERBS
            .iter()
            .filter(|verb| names.contains(verb.name) || verb.slots.iter().any(is_called));
        for verb in Vec::from_iter(found) {
            if verb.missing.is_none() { &mut self.served } else { &mut self.not_served }
                .insert(verb.name);
        }
    }

    pub fn serves(&self, verb: &str) -> bool {
        !self.mlnx_ofed_2 && self.served.contains(verb)
    }

    pub fn not_served(&self) -> impl Iterator<Item = &'static str> {
        self.not_served.iter().copied()
    }

    pub fn merge(ours: &mut Option<Self>, theirs: &Option<Self>) {
        if let Some(theirs) = theirs {
            let ours = ours.get_or_insert_default();
            ours.served.extend(&theirs.served);
            ours.not_served.extend(&theirs.not_served);
            ours.mlnx_ofed_2 |= theirs.mlnx_ofed_2;
            ours.ages.retain(|age| !theirs.ages.contains(age));
            ours.ages.extend(&theirs.ages);
        }
    }
}

/// Whether optimized x86-64 code reads a context's `abi_compat`, and soon after that tests the bit
/// that announces the table of verbs. The optimizer can drop the message, but not this.
fn looks_for_table(code: &[u8]) -> bool {
    const ABI_COMPAT_OFFSET: [u8; 4] = 0x140u32.to_le_bytes();
    // `testb $0x40, -9(%REGISTER)` is bit 62 of the word 16 bytes before the context.
    memmem::find_iter(code, b"\xf7\x40").any(|end| {
        let before = &code[end.saturating_sub(64)..end];
        matches!(before, [.., 0xf6, 0x40..=0x43 | 0x45..=0x47] | [.., 0xf6, 0x44, 0x24])
            && memmem::find(before, &ABI_COMPAT_OFFSET).is_some()
    })
}

/// The slots that x86-64 code calls. Before it reads a slot, an inline verb makes sure that the
/// table's size reaches it, and that comparison has the slot's distance as its constant.
pub fn slots_in(code: &[u8]) -> impl Iterator<Item = usize> {
    // The size is the table's last word. The optimizer finds it from the context instead.
    const FROM_CONTEXT: usize = 0x140;
    let number = |bytes: &[u8]| Some(u32::from_le_bytes(*bytes.first_chunk()?) as usize);
    let slot_at = move |at: usize| {
        let (opcode, rest) = match code.get(at.checked_sub(1)?..)? {
            // `cmpq $CONSTANT, OFFSET(%REGISTER)`, with or without an index register.
            [0x48..=0x4b, opcode @ (0x81 | 0x83), 0xbc, _, rest @ ..]
            | [0x48..=0x4b, opcode @ (0x81 | 0x83), 0xb8..=0xbf, rest @ ..] => (*opcode, rest),
            // `mov OFFSET(%rax), %rax`, and then a comparison of that register.
            [0x48, 0x8b, 0x80, rest @ ..] => (0x8b, rest),
            _ => return None,
        };
        let (constant, after) = match (opcode, rest.get(4..)?) {
            (0x83, [byte @ ..0x80, after @ ..])
            | (0x8b, [0x48, 0x83, 0xf8, byte @ ..0x80, after @ ..]) => (usize::from(*byte), after),
            (0x81, rest) | (0x8b, [0x48, 0x3d, rest @ ..]) => (number(rest)?, rest.get(4..)?),
            _ => return None,
        };
        // gcc asks whether the size is above the distance less one, and clang whether it is below.
        let is_clangs = matches!(after, [0x72 | 0x73, ..] | [0x0f, 0x82 | 0x83, ..]);
        let slot = constant + usize::from(!is_clangs);
        let offset = number(rest)?;
        let reads_slot = || {
            let place = ((offset + 8).checked_sub(slot)? as u32).to_le_bytes();
            memmem::find(&after[..after.len().min(24)], &place)
        };
        let is_size = offset == FROM_CONTEXT || (offset < TABLE_SIZE && reads_slot().is_some());
        (slot % 8 == 0 && is_size).then_some(slot)
    };
    memchr::memchr3_iter(0x81, 0x83, 0x8b, code).filter_map(slot_at)
}

/// The experimental verbs that a file calls, by its undefined symbols. `None` unless it was built
/// with `ofv build --exp`.
pub fn rebuilt<'a>(symbols: impl Iterator<Item = &'a str>) -> Option<BTreeSet<String>> {
    let (mut imports, mut verbs) = (Imports::default(), BTreeSet::new());
    for name in symbols {
        imports.add_name(name.as_bytes());
        verbs.extend(name.strip_prefix("ofv_exp_").map(|verb| format!("ibv_exp_{verb}")));
    }
    (imports.age(|| None) == Age::RebuiltForMlnxOfed).then_some(verbs)
}

/// The feature that an `ibv_exp_` verb belongs to, if that is not served.
pub fn missing_feature(name: &str) -> Option<&'static str> {
    VERBS.iter().find(|verb| verb.name == name)?.missing
}

impl Experimental {
    pub fn lines(&self) -> Vec<String> {
        if self.mlnx_ofed_2 {
            let is_recognized = self.ages.contains(&Age::MlnxOfed2);
            let advice = if is_recognized { "" } else { "; it would crash with OFV_EXP=1" };
            return vec![format!(
                "  warning: it has the experimental verbs of MLNX_OFED 2, so all experimental verbs in its process give ENOSYS{advice}"
            )];
        }
        let remark = if self.needs_flag() {
            ", in code that ofverbs cannot recognize as it runs; leave --exp out if it was built on MLNX_OFED 2"
        } else {
            ""
        };
        let mut lines = vec![format!("  it has MLNX_OFED's experimental verbs{remark}")];
        for (label, names) in
            [("served", &self.served), ("not served, so they give ENOSYS", &self.not_served)]
        {
            if !names.is_empty() {
                let names = Vec::from_iter(names.iter().copied()).join(" ");
                lines.push(format!("  experimental verbs found that are {label}: {names}"));
            }
        }
        lines
    }
}
