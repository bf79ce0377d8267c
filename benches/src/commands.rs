//! Kernel commands for setting up connections.

use std::collections::BTreeMap;

use ofverbs_tests::Scratch;

use crate::build::{Build, ROUTES};
use crate::table::Table;

/// How many commands each process has in the simulator's trace.
fn by_process(scratch: &Scratch) -> Vec<i32> {
    let (trace, mut counts) = (scratch.read("trace"), BTreeMap::<&str, i32>::new());
    let lines = trace.lines().filter_map(|line| line.split_once(' '));
    for (pid, _) in lines.filter(|(_, rest)| !rest.starts_with("OPEN ")) {
        *counts.entry(pid).or_default() += 1;
    }
    assert!(!counts.is_empty(), "the trace has no commands");
    counts.into_values().collect()
}

pub fn rows(scratch: &Scratch, table: &mut Table) {
    one_connection_first(scratch, table);
    senders_first(scratch, table);
}

fn one_connection_first(scratch: &Scratch, table: &mut Table) {
    let most_commands = |build: Build| {
        build.run(scratch, "--trace trace", "", "wire_up", "");
        by_process(scratch).into_iter().max().expect("a trace")
    };
    let baseline = most_commands(Build::HandPort);
    let extra = ROUTES.map(|build| most_commands(build) - baseline);
    table.count(
        "8 processes with 64 peers each, one connection first: kernel commands per process",
        &baseline.to_string(),
        extra.map(|extra| (format!("{extra:+}"), extra <= 4)),
        "+4",
    );
}

fn senders_first(scratch: &Scratch, table: &mut Table) {
    let commands = |build: Build, tool: &str| build.run(scratch, "", tool, "senders_first", "")[0];
    let baseline = commands(Build::HandPort, "").to_string();
    for (title, tool, budget) in [
        ("64 send QPs before any receive QP", "", 576.0),
        ("The same with `OFV_XRC_QP=send`", "env OFV_XRC_QP=send", 448.0),
    ] {
        let counts = ROUTES.map(|build| commands(build, tool));
        let cells = counts.map(|count| (count.to_string(), count <= budget));
        table.count(&format!("{title}: kernel commands"), &baseline, cells, &budget.to_string());
    }
}

/// Which of two ranks connects first is a race, so the counts vary.
pub fn open_mpi(scratch: &Scratch, table: &mut Table) {
    let runs = |plugin: &str| {
        let mut totals = [0; 5].map(|_| {
            scratch.ok(format!("$ROOT/tests/mpi/job.sh $TARGET {plugin} --trace $PWD/trace"));
            by_process(scratch).iter().sum::<i32>()
        });
        totals.sort();
        let [fewest, _, median, _, most] = totals;
        (f64::from(median), format!("{median} ({fewest} to {most})"))
    };
    table.varying("The Open MPI job: kernel commands of all ranks", "1.05 times", || {
        let (modern, baseline) = runs("modern");
        let cells = ["rebuilt", "old"].map(runs).map(|(median, figures)| {
            (format!("{figures}, {:.2} times", median / modern), median / modern <= 1.05)
        });
        (baseline, cells)
    });
}
