//! The shim tells old code from modern code. `tests/programs/callers` has a job that mixes them.

mod harmless;
mod odd_objects;

use std::sync::LazyLock;

use ofverbs_tests::{Finished, PRELOAD, Scratch, assert_has};

const RUN: &str = "ofv run --";
const RUN_EXP: &str = "ofv run --exp --";
const SOURCES: &str = "$ROOT/tests/programs/callers";

/// A directory with `job` and its libraries.
struct Job(Scratch);

impl Job {
    fn new() -> Self {
        static BUILT: LazyLock<Scratch> = LazyLock::new(|| {
            let scratch = Scratch::default();
            scratch.ok(format!("{SOURCES}/build.sh"));
            scratch
        });
        let scratch = Scratch::default();
        scratch.ok(format!("ln -s {}/{{job,standin,*.o,*.so}} .", BUILT.path("").display()));
        Self(scratch)
    }

    /// In `steps`, `mlnx:open` stands for `./mlnx.so:open`. The link is faster than old code knows.
    #[track_caller]
    fn run(&self, launcher: &str, steps: &str) -> Finished {
        let step = |word: &str| match word.split_once(':') {
            Some((library, step)) if !library.is_empty() => format!("./{library}.so:{step}"),
            _ => word.to_owned(),
        };
        let steps = steps.split_whitespace().map(step).collect::<Vec<_>>().join(" ");
        let sim = "ofv sim --model connectx-7 --trace trace --";
        self.0.run(format!("{sim} bash -c '{launcher} ./job {steps}'")).expect(0)
    }

    /// What the steps print, as one line. The shim must be silent.
    #[track_caller]
    fn sees(&self, launcher: &str, steps: &str) -> String {
        let finished = self.run(launcher, steps);
        assert_eq!(finished.stderr, "", "{launcher} {steps}");
        finished.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Each case is steps and what they print, under `ofv run` and under a bare preload.
    #[track_caller]
    fn check(&self, setting: &str, cases: &[(&str, &str)]) {
        for (steps, expected) in cases {
            for launcher in [RUN, PRELOAD].map(|launcher| format!("{setting} {launcher}")) {
                assert_eq!(self.sees(&launcher, steps), *expected, "{launcher} {steps}");
            }
        }
    }
}

#[test]
fn of_all_kinds_of_object_only_mlnx_ofed_3_or_4_gets_the_table_without_a_flag() {
    let job = Job::new();
    job.check(
        "",
        &[
            ("lookup:open lookup:table", "none"),
            ("rebuilt:open rebuilt:table", "none"),
            ("marked_modern: unknown:open unknown:table", "none"),
            ("mlnx2:open mlnx2:table", "none"),
            ("mlnx:open mlnx:table", "table"),
            ("ofed:open ofed:table", "none"),
        ],
    );
    // The text of MLNX_OFED 2 in a library that imports no verb is no obstacle.
    assert_eq!(job.sees(RUN, "mlnx: lookup:open lookup:table"), "table");
}

#[test]
fn a_plugin_that_is_loaded_late_gets_the_table_and_modern_code_beside_it_does_not() {
    let steps = "unknown:open unknown:table mlnx:open mlnx:table modern:open modern:table \
                 unknown:open unknown:table";
    Job::new().check("", &[(steps, "none table none table")]);
}

#[test]
fn a_context_that_librdmacm_opens_has_the_table_if_any_loaded_code_needs_it() {
    Job::new().check(
        "",
        &[
            ("mlnx:open_by_cm mlnx:table", "table"),
            // All the code in a process shares that context.
            ("mlnx: modern:open_by_cm mlnx:table modern:atomic mlnx:atomic", "table swapped host"),
            ("modern:open_by_cm modern:table modern:atomic", "none swapped"),
            ("unknown:open_by_cm unknown:table unknown:atomic", "none swapped"),
        ],
    );
}

#[test]
fn beside_mlnx_ofed_2_nothing_gets_the_table_and_the_shim_says_so_once() {
    let steps = "mlnx2: mlnx:open mlnx:table mlnx:open mlnx2:open mlnx2:table";
    let finished = Job::new().run(RUN_EXP, steps);
    assert_eq!(finished.stdout, "none\nnone\n");
    assert_eq!(finished.stderr.lines().count(), 1, "{}", finished.stderr);
    assert_has(&finished.stderr, "./mlnx.so gets no experimental verbs, because ./mlnx2.so");
}

#[test]
fn the_flag_gives_the_table_only_to_code_that_may_need_it_and_0_turns_it_off() {
    let job = Job::new();
    job.check(
        "OFV_EXP=1",
        &[
            ("unknown:open unknown:table", "table"),
            ("ofed:open ofed:table", "table"),
            ("mlnx2:open mlnx2:table", "none"),
            ("modern:open modern:table modern:open_by_cm modern:table", "none none"),
        ],
    );
    // A look-up in libibverbs' handle finds the shim only under `ofv run`.
    assert_eq!(job.sees(RUN_EXP, "lookup:open lookup:table"), "table");
    job.check("OFV_EXP=0", &[("mlnx:open mlnx:table mlnx:atomic", "none host")]);
}

#[test]
fn the_log_names_the_object_that_has_decided_and_each_is_searched_once() {
    let steps = "lookup: rebuilt: modern:open mlnx: unknown:open unknown:atomic mlnx2:open";
    let log = Job::new().run(&format!("OFV_LOG=debug {RUN}"), steps).stderr;
    assert_has(&log, "gets no experimental verbs: ./modern.so opens it, and is modern");
    assert_has(&log, "gets the experimental verbs: ./mlnx.so is from MLNX_OFED 3 or 4");
    assert_has(&log, "gets no experimental verbs: ./mlnx2.so is from MLNX_OFED 2");
    let mut searched: Vec<_> =
        log.lines().filter_map(|line| Some(line.split_once("searching ")?.1)).collect();
    searched.sort();
    assert_eq!(searched, ["./mlnx.so", "./mlnx2.so", "./unknown.so"]);
}

#[test]
fn each_age_in_one_process_gets_its_own_byte_order_by_either_verb() {
    let ages = [
        ("ofed", "host"),
        ("modern", "swapped"),
        ("mlnx", "host"),
        ("rebuilt", "host"),
        ("unknown", "swapped"),
    ];
    let steps = ages.map(|(age, _)| format!("{age}:open {age}:atomic {age}:atomic_ex")).join(" ");
    let orders = ages.map(|(_, order)| format!("{order} {order}")).join(" ");
    Job::new().check(
        "",
        &[
            (&steps, &orders),
            // On each other's contexts.
            ("ofed:open modern:atomic modern:atomic_ex", "swapped swapped"),
            ("modern:open ofed:atomic rebuilt:atomic_ex modern:atomic", "host host swapped"),
        ],
    );
}

#[test]
fn only_old_code_is_let_off_the_kernels_errors() {
    let job = Job::new();
    let errors = job.sees("", "modern:open modern:habits");
    assert!(!errors.contains("=0"), "{errors}");
    let lenient = "port=0 mask=0 sender=0";
    job.check(
        "",
        &[
            ("unknown:open unknown:habits", &errors),
            ("ofed:open ofed:habits modern:habits", &format!("{lenient} {errors}")),
            ("mlnx:open mlnx:habits rebuilt:open rebuilt:habits", &format!("{lenient} {lenient}")),
        ],
    );
}

#[test]
fn code_that_looks_the_verb_up_gets_the_true_link_also_beside_an_old_plugin() {
    let job = Job::new();
    let (real, capped) = ("speed=128", "speed=32");
    job.check(
        "",
        &[
            ("lookup:open lookup:link", real),
            ("ofed:open ofed:link lookup:open lookup:link", &format!("{capped} {real}")),
            ("mlnx: lookup:open mlnx:link lookup:link", &format!("{capped} {real}")),
            ("modern:open lookup:link modern:link", &format!("{real} {real}")),
        ],
    );
    assert_eq!(job.sees(RUN_EXP, "lookup:open lookup:link"), real);
    assert_eq!(job.sees(&format!("OFV_LINK=hdr {RUN}"), "lookup:open lookup:link"), "speed=64");
}
