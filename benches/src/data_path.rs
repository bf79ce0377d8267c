//! Instructions for posting and polling.

use std::collections::BTreeMap;

use ofverbs_tests::Scratch;

use crate::build::{Build, ROUTES};
use crate::callgrind::{self, Counts};
use crate::table::{Cell, NO_FIGURE, Table};

/// How many calls each of callgrind's dumps covers, as in `data_path.c`.
const CALLS: f64 = 100.0;

type Dumps = BTreeMap<String, Counts>;

/// The most that any case whose label has `word` costs over the hand port.
fn worst(baseline: &Dumps, dumps: &Dumps, word: &str, budget: f64) -> Cell {
    let cases: Vec<_> = baseline.iter().filter(|(label, _)| label.contains(word)).collect();
    assert!(cases.len() >= 2, "callgrind left no dumps for {word}");
    assert!(
        cases.iter().all(|(label, _)| dumps[*label].instructions > 0.0),
        "{word} was not counted"
    );
    let extra = cases.iter().map(|(label, own)| dumps[*label].instructions - own.instructions);
    let worst = (extra.fold(f64::MIN, f64::max) / CALLS * 10.0).round() / 10.0;
    let atomics: f64 = cases.iter().map(|(label, own)| dumps[*label].atomics - own.atomics).sum();
    (format!("{worst:+}, {atomics:+} atomics"), worst <= budget && atomics == 0.0)
}

pub fn rows(scratch: &Scratch, table: &mut Table) {
    let measure = |build: Build| {
        let tool = format!("{} --collect-atstart=no", callgrind::COMMAND);
        build.run(scratch, "", &tool, "data_path", "");
        callgrind::take_dumps(scratch)
    };
    let (baseline, routes) = (measure(Build::HandPort), ROUTES.map(measure));
    for (title, word, budget) in [
        ("XRC `post_send`, chains of 1 and 16", "xrc post_send", 4.0),
        ("XRC `post_srq_recv`, chains of 1 and 16", "xrc post_srq_recv", 4.0),
        ("`poll_cq`, empty and with a completion", "xrc poll_cq", 0.0),
        ("Any posting, on a context without legacy objects", "alone", 0.0),
        ("Any posting to an ordinary QP or SRQ, beside legacy ones", "beside", 4.0),
    ] {
        let own = baseline.iter().filter(|(label, _)| label.contains(word));
        let each: Vec<_> = own.map(|(_, own)| format!("{:.0}", own.instructions / CALLS)).collect();
        table.count(
            &format!("{title}: instructions per call"),
            &if each.len() == 2 { each.join(" and ") } else { String::new() },
            routes.each_ref().map(|dumps| worst(&baseline, dumps, word, budget)),
            &format!("+{budget}"),
        );
    }
    // The inline functions keep the exported ones' test for NULL, which is two instructions.
    for (title, build, budget) in [
        ("`ofv_post_*`, also by way of `-DOFED_VERBS`", Build::OwnNames, 6.0),
        ("the exported `ofv_post_*`, as in programs built with 1.0", Build::Exported, 11.0),
    ] {
        table.count(
            &format!("Any posting through {title}: instructions per call"),
            "",
            [worst(&baseline, &measure(build), " post_", budget), NO_FIGURE],
            &format!("+{budget}"),
        );
    }
}
