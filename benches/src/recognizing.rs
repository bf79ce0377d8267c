//! What it costs to find out how old the loaded code is. Times are the calling thread's CPU time.

use std::collections::BTreeMap;

use ofverbs_tests::Scratch;

use crate::build::{Build, ROUTES, SHIM};
use crate::table::Table;

pub fn rows(scratch: &Scratch, table: &mut Table) {
    scratch.write("user.c", "void ibv_fork_init(void); void use(void) { ibv_fork_init(); }");
    scratch.write("other.c", "void use(void) {}");
    scratch.ok("gcc -shared -fPIC -Wl,-z,relro -o user.so user.c -libverbs
         gcc -shared -fPIC -Wl,-z,relro -o other.so other.c");
    let run = |build: Build, arguments: &str| build.run(scratch, "", "", "big_library", arguments);

    let pages = ROUTES.map(|build| {
        assert!(run(build, "user.so 1 sparse")[0] > 0.0, "a search leaves no page resident");
        run(build, "other.so 1024 sparse")[0]
    });
    table.count(
        "A library of 1 GB that imports no verb: pages of its code that are touched",
        "",
        pages.map(|pages| (pages.to_string(), pages == 0.0)),
        "0",
    );

    let searches = ROUTES.map(|build| {
        let tool = "env OFV_LOG=debug sh -c '\"$@\" 2>log' sh";
        build.run(scratch, "", tool, "big_library", "user.so 1 sparse");
        scratch.read("log").matches("searching ./big.so").count()
    });
    table.count(
        "Searches of a library that imports verbs, for two contexts",
        "",
        searches.map(|count| (count.to_string(), count == 1)),
        "1",
    );

    table.varying("Searching 10 MB and 100 MB of it: ms", "15 times the first", || {
        let cells = ROUTES.map(|build| {
            let [small, large] =
                [10, 100].map(|size| run(build, &format!("user.so {size} filled"))[1]);
            (format!("{small:.1} and {large:.1}"), large <= 15.0 * small)
        });
        (String::new(), cells)
    });
}

/// All that the shim does in `ibv_open_device` counts, of which recognizing is the most.
pub fn open_mpi(scratch: &Scratch, table: &mut Table) {
    // Open MPI starts each rank through this script. Its last argument is the rank's program.
    scratch.write(
        "agent",
        r#"#!/bin/bash
        exec ofv run -- sh -c 'LD_PRELOAD=$TIMERS:$LD_PRELOAD exec "$0"' "${@: -1}""#,
    );
    scratch.ok(r#"chmod +x agent
        for name in outer inner; do
            gcc $CFLAGS -shared -fPIC -DNAME="\"$name\"" -o $name.so $ROOT/benches/open_timer.c
        done"#);
    let median = |plugin: &str| {
        scratch.ok(format!(
            "export TIMES=$PWD/times TIMERS=$PWD/outer.so:{SHIM}:$PWD/inner.so OMPI_MCA_orte_fork_agent=$PWD/agent
             export JOB_VARIABLES='TIMES TIMERS'
             rm -f times && for run in 1 2 3; do $ROOT/tests/mpi/job.sh $TARGET {plugin}; done"
        ));
        let (times, mut ranks) = (scratch.read("times"), BTreeMap::<&str, f64>::new());
        assert_eq!(times.lines().count(), 2 * 12, "{times}");
        for words in times.lines().map(|line| line.split(' ').collect::<Vec<_>>()) {
            let sign = if words[1] == "outer" { 1.0 } else { -1.0 };
            *ranks.entry(words[0]).or_default() +=
                sign * words[2].parse::<f64>().expect("a number");
        }
        let mut each: Vec<_> = ranks.into_values().collect();
        each.sort_by(f64::total_cmp);
        each[each.len() / 2]
    };
    table.varying(
        "The Open MPI job: ms that the shim adds to a rank's `ibv_open_device`",
        "+0.5",
        || {
            let cells = ["rebuilt", "old"].map(median).map(|ms| (format!("{ms:+.2}"), ms <= 0.5));
            (String::new(), cells)
        },
    );
}
