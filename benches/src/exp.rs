//! Instructions for MLNX_OFED's experimental verbs, which translate their structs.

use ofverbs_tests::Scratch;

use crate::build::Build;
use crate::callgrind;
use crate::table::{Table, ratio_limit, remark};

/// How many calls each of callgrind's dumps covers, as in `measure.h`.
const CALLS: f64 = 100.0;
const TARGET: f64 = 1.25;
/// An empty poll is so short that a binary's own search for the table takes half of what the target
/// allows. It misses the target, and fails the run only above this.
const EMPTY_POLL_LIMIT: f64 = 1.4;
/// Beside a request that is written by hand.
const MASKED_LIMIT: f64 = 1.15;
/// In a chain, on XRC or with `sq_sig_all`, a masked atomic takes the general way. That misses the
/// target, and fails the run only above this.
const GENERAL_MASKED_LIMIT: f64 = 1.4;
/// A QP that takes masked atomics needs no copy of the standard requests either.
const UNCOPIED_LIMITS: [f64; 2] = [1.18, 1.05];

pub fn rows(scratch: &Scratch, table: &mut Table) {
    let dumps_of = |build: Build, workload| {
        build.run(
            scratch,
            "",
            &format!("{} --collect-atstart=no", callgrind::COMMAND),
            workload,
            "",
        );
        callgrind::take_dumps(scratch)
    };
    let by_hand = dumps_of(Build::HandPort, "raw_atomic")["raw masked_swap 8"];
    let mut routes = [Build::Rebuilt, Build::Mlnx].map(|build| dumps_of(build, "exp"));
    for dumps in &mut routes {
        dumps.insert("standard masked_swap 8".to_owned(), by_hand);
        dumps.insert("standard general_masked_swap 8".to_owned(), by_hand);
    }
    for (title, case, limit) in [
        ("`ibv_exp_post_send`, one request", "post_send 1", TARGET),
        ("`ibv_exp_post_send`, a chain of 16", "post_send 16", TARGET),
        ("`ibv_exp_post_send`, a chain of 40", "post_send 40", TARGET),
        (
            "`ibv_exp_post_send` with `max_atomic_arg`, one request",
            "post_beside_atomics 1",
            UNCOPIED_LIMITS[0],
        ),
        (
            "`ibv_exp_post_send` with `max_atomic_arg`, a chain of 16",
            "post_beside_atomics 16",
            UNCOPIED_LIMITS[1],
        ),
        ("A masked compare-and-swap of 8 bytes", "masked_swap 8", MASKED_LIMIT),
        ("The same with `sq_sig_all`", "general_masked_swap 8", GENERAL_MASKED_LIMIT),
        ("`ibv_exp_poll_cq`, one completion", "poll_cq 1", TARGET),
        ("`ibv_exp_poll_cq`, 16 completions", "poll_cq 16", TARGET),
        ("`ibv_exp_poll_cq` for one, finding none", "empty_poll_cq 1", EMPTY_POLL_LIMIT),
        ("`ibv_exp_poll_cq` for 16, finding none", "empty_poll_cq 16", EMPTY_POLL_LIMIT),
    ] {
        let target = if case.contains("masked") { MASKED_LIMIT } else { TARGET };
        let (standard, exp) = (format!("standard {case}"), format!("exp {case}"));
        let cells = routes.each_ref().map(|dumps| {
            let (standard, exp) = (dumps[&standard], dumps[&exp]);
            let ratio = exp.instructions / standard.instructions;
            let extra = (exp.instructions - standard.instructions) / CALLS;
            let atomics = (exp.atomics - standard.atomics) / CALLS;
            let remark = remark(ratio, target, limit);
            // The provider takes its own lock once for each batch.
            let batches_after_the_first = if case == "post_send 40" { 1.0 } else { 0.0 };
            let adds_no_lock = atomics <= batches_after_the_first * standard.atomics / CALLS;
            (
                format!("{extra:+.0}, {ratio:.2} times, {atomics:+} atomics{remark}"),
                ratio <= limit && adds_no_lock,
            )
        });
        table.count(
            &format!("{title}: instructions per call"),
            &format!("{:.0}", routes[0][&standard].instructions / CALLS),
            cells,
            &ratio_limit(target, limit),
        );
    }
}
