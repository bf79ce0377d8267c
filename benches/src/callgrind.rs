//! Instruction counts from callgrind's dumps.

use std::collections::BTreeMap;

use ofverbs_tests::Scratch;

use crate::build::Build;

const COMMAND: &str = "valgrind -q --tool=callgrind --callgrind-out-file=dump --compress-strings=no --compress-pos=no --collect-bus=yes --collect-atstart=no";

/// What one call costs.
#[derive(Default, Clone, Copy)]
pub struct Counts {
    pub instructions: f64,
    /// Locked instructions, which every lock and every atomic update has.
    pub atomics: f64,
}

/// The cases of a run, by the kind, the verb and the length that `measure.h` was given.
pub type Cases = BTreeMap<String, Counts>;

pub fn run(scratch: &Scratch, build: Build, workload: &str, arguments: &str) -> Cases {
    build.run(scratch, "", COMMAND, workload, arguments);
    let mut cases = Cases::new();
    for name in scratch.ok("ls dump.*").lines() {
        let text = scratch.read(name);
        let label =
            text.lines().find_map(|line| line.strip_prefix("desc: Trigger: Client Request: "));
        let (calls, case) =
            label.and_then(|label| label.split_once(" calls of ")).expect("a label");
        let (calls, all) = (calls.parse::<f64>().expect("a number"), add_up(&text));
        assert!(all.instructions > 0.0, "{case} was not counted");
        let each = Counts { instructions: all.instructions / calls, atomics: all.atomics / calls };
        cases.insert(case.to_owned(), each);
    }
    scratch.ok("rm dump*");
    cases
}

fn add_up(dump: &str) -> Counts {
    let mut counts = Counts::default();
    let mut lines = dump.lines();
    while let Some(line) = lines.next() {
        if line.starts_with("calls=") {
            // The next line has the callee's cost, which is listed under the callee too.
            lines.next();
        } else if line.starts_with(|first: char| first.is_ascii_digit()) {
            let cost = |column| {
                line.split(' ').nth(column).map_or(0.0, |text: &str| text.parse().expect("a count"))
            };
            counts.instructions += cost(1);
            counts.atomics += cost(2);
        }
    }
    counts
}
