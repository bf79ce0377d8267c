//! Instructions for posting and polling, and the memory that masked atomics take.

use ofverbs_tests::Scratch;

use crate::build::{Build, ROUTES};
use crate::callgrind;
use crate::instructions::Limit::{Plus, PlusForEach, Times, TimesPlus, TimesPlusForEach};
use crate::instructions::Runs;
use crate::table::Table;

/// The table's two columns, for a workload that has the experimental verbs.
const EXP_ROUTES: [Build; 2] = [Build::Rebuilt, Build::Mlnx];

/// What a poll may add where the shim sees completions: when it finds none, and for each one.
const WHEN_EMPTY: f64 = 15.0;
const FOR_EACH: f64 = 60.0;
/// An experimental poll's ratios, for the same two cases.
const EXP_WHEN_EMPTY: f64 = 1.4;
const EXP_WITH_COMPLETIONS: f64 = 1.25;

pub fn posts(scratch: &Scratch, table: &mut Table) {
    let run = |build| callgrind::run(scratch, build, "data_path", "");
    let (hand_port, routes) = (&run(Build::HandPort), ROUTES.map(run));
    let runs = Runs { hand_port, routes: routes.each_ref().map(Some) };
    for (title, words, most) in [
        ("XRC `post_send`, chains of 1 and 16", "xrc post_send", 4.0),
        ("XRC `post_srq_recv`, chains of 1 and 16", "xrc post_srq_recv", 4.0),
        ("Any posting, on a context without legacy objects", "alone", 0.0),
        ("Any posting to an ordinary QP or SRQ, beside legacy ones", "beside", 4.0),
    ] {
        runs.row(table, title, words, Plus(most));
    }
    // The inline functions keep the exported ones' test for NULL, which is two instructions.
    let title = "Any posting through `ofv_post_*`, also by way of `-DOFED_VERBS`";
    Runs { hand_port, routes: [Some(&run(Build::OwnNames)), None] }.row(
        table,
        title,
        "",
        Plus(6.0),
    );
}

pub fn polls(scratch: &Scratch, table: &mut Table) {
    let run = |build, qps| callgrind::run(scratch, build, "poll", qps);
    let seen = [Plus(WHEN_EMPTY), PlusForEach(FOR_EACH)];
    let exp_seen =
        [TimesPlus(EXP_WHEN_EMPTY, WHEN_EMPTY), TimesPlusForEach(EXP_WITH_COMPLETIONS, FOR_EACH)];
    let mut rows = |verb: &str, context: &str, runs: Runs, [empty, with_completions]: [_; 2]| {
        let kind = if verb == "ibv_poll_cq" { "standard" } else { "exp" };
        let title = format!("`{verb}` {context}");
        runs.row(table, &format!("{title}, empty"), &format!("{kind} empty"), empty);
        let words = format!("{kind} completions");
        runs.row(table, &format!("{title}, 1 and 16 completions"), &words, with_completions);
    };

    let hand_port = &run(Build::HandPort, "untagged");
    let builds = [Build::Rebuilt, Build::Preloaded, Build::Mlnx];
    let runs = |rebuilt, preloaded| Runs { hand_port, routes: [rebuilt, Some(preloaded)] };
    let [rebuilt, old, mlnx] = &builds.map(|build| run(build, "untagged"));
    let context = "with no tagged or masked QP";
    rows("ibv_poll_cq", context, runs(Some(rebuilt), old), [Plus(0.0); 2]);
    // Its context is hooked from the start, for the sake of `ibv_exp_get_provider_func`.
    rows("ibv_poll_cq", &format!("{context}, in a binary of MLNX_OFED"), runs(None, mlnx), seen);
    let limits = [Times(EXP_WHEN_EMPTY), Times(EXP_WITH_COMPLETIONS)];
    rows("ibv_exp_poll_cq", context, runs(Some(rebuilt), mlnx), limits);

    let [rebuilt, old, mlnx] = &builds.map(|build| run(build, "tagged"));
    rows("ibv_poll_cq", "with tagged QPs", runs(Some(rebuilt), old), seen);
    rows("ibv_exp_poll_cq", "with tagged QPs", runs(Some(rebuilt), mlnx), exp_seen);

    let hand_port = &run(Build::HandPort, "masked");
    let routes = EXP_ROUTES.map(|build| run(build, "masked"));
    let runs = || Runs { hand_port, routes: routes.each_ref().map(Some) };
    rows("ibv_poll_cq", "with masked QPs", runs(), seen);
    rows("ibv_exp_poll_cq", "with masked QPs", runs(), exp_seen);
}

pub fn exp_posts(scratch: &Scratch, table: &mut Table) {
    let run = |build| callgrind::run(scratch, build, "exp", "");
    let (hand_port, routes) = (&run(Build::HandPort), EXP_ROUTES.map(run));
    let runs = Runs { hand_port, routes: routes.each_ref().map(Some) };
    for (title, words) in [
        ("one request", " sends 1 "),
        ("a chain of 16", " sends 16 "),
        ("a chain of 300", " sends 300 "),
    ] {
        runs.row(table, &format!("`ibv_exp_post_send`, {title}"), words, Times(1.25));
    }
    for (title, words) in [
        ("A masked compare-and-swap of 8 bytes, on RC", " rc swaps 1 "),
        ("A chain of 16 of them", " rc swaps 16 "),
        ("The same two with `sq_sig_all`", " sq_sig_all swaps "),
        ("The same two on `IBV_QPT_XRC_SEND`", " xrc_send swaps "),
        ("The same two on `IBV_QPT_XRC`", " xrc swaps "),
    ] {
        runs.row(table, title, words, Times(1.45));
    }
}

pub fn masked_memory(scratch: &Scratch, table: &mut Table) {
    /// Each of these just fills a send queue whose size is a power of two.
    const REQUESTS: [f64; 2] = [85.0, 2730.0];

    let bytes = |build: Build| {
        REQUESTS.map(|count| build.run(scratch, "", "", "masked_memory", &count.to_string())[0])
    };
    let baseline = bytes(Build::HandPort);
    let cells = EXP_ROUTES.map(bytes).map(|own| {
        let [short, long] = [0, 1].map(|queue| own[queue] - baseline[queue]);
        let for_each = (long - short) / (REQUESTS[1] - REQUESTS[0]);
        let constant = (short - for_each * REQUESTS[0]).round() + 0.0;
        let for_each = (for_each * 10.0).round() / 10.0 + 0.0;
        (format!("{for_each:+} for each entry, {constant:+} for the QP"), for_each <= 1.0)
    });
    table.count("The heap of a masked QP: bytes", "", cells, "+1 for each entry");
}
