//! The features of the experimental verbs that only some adapters have.

use crate::verbs::experimental::Features;

struct Feature {
    name: &'static str,
    is_in: fn(&Features) -> bool,
    /// A program that has one of these may use the feature. Its arguments cannot be seen.
    verbs: &'static [&'static str],
    outcome: &'static str,
}

const FEATURES: [Feature; 3] = [
    Feature {
        name: "device memory",
        is_in: |its| its.device_memory,
        verbs: &["ibv_exp_alloc_dm"],
        outcome: "fails",
    },
    Feature {
        name: "masked atomics",
        is_in: |its| its.masked_atomics,
        verbs: &["ibv_exp_post_send", "ibv_exp_get_provider_func"],
        outcome: "fails if it posts one",
    },
    Feature {
        name: "clock for timestamps",
        is_in: |its| its.timestamps,
        verbs: &["ibv_exp_query_values", "ibv_exp_create_cq"],
        outcome: "fails if it asks for the time",
    },
];

/// A line for each feature that a program's verbs stand for and `adapter` lacks.
pub fn warnings(adapter: &str, has: &Features, is_used: impl Fn(&str) -> bool) -> Vec<String> {
    let warning = |Feature { name, verbs, outcome, .. }: &Feature| {
        let verb = verbs.iter().find(|verb| is_used(verb))?;
        Some(format!("{adapter} has no {name}, so there the program's {verb} {outcome}"))
    };
    FEATURES.iter().filter(|feature| !(feature.is_in)(has)).filter_map(warning).collect()
}
