//! What it costs a process to start with the library.

use ofverbs_tests::{Scratch, assert_has};

use crate::build::{Build, SHIM, numbers};
use crate::table::{Cell, NO_FIGURE, Table};

pub fn rows(scratch: &Scratch, table: &mut Table) {
    let both = |cell: Cell| [cell.clone(), cell];
    let bytes =
        numbers(&scratch.ok(format!("strip -o stripped.so {SHIM} && stat -c %s stripped.so")))[0];
    table.count(
        "Stripped library: KB",
        "",
        both((format!("{:.0}", bytes / 1000.0), bytes <= 600_000.0)),
        "600",
    );

    let needed = scratch.ok(format!("objdump -p {SHIM} | awk '$1 == \"NEEDED\" {{ print $2 }}'"));
    assert_has(&needed, "libc.so");
    // Before 2.34, glibc kept its threads, clocks and dlopen in libraries of their own.
    let allowed = ["libibverbs.", "libc.", "libpthread.", "librt.", "libdl.", "ld-linux", "ld64."];
    let others = needed.lines().filter(|name| !allowed.iter().any(|start| name.starts_with(start)));
    let others = others.count();
    table.count(
        "Libraries needed besides libibverbs and glibc's own",
        "",
        both((others.to_string(), others == 0)),
        "0",
    );

    Build::HandPort.compile(scratch, "start_up");
    table.varying("Start-up of a verbs program: ms", "+0.5", || {
        let times = numbers(&scratch.ok(format!("./start_up-HandPort {SHIM}")));
        let extra = (times[1] - times[0]) / 1000.0;
        (format!("{:.2}", times[0] / 1000.0), [NO_FIGURE, (format!("{extra:+.2}"), extra <= 0.5)])
    });

    let look_ups = look_ups_under_home(scratch);
    table.count(
        "A warm `ofv run` of one rank: path look-ups under `$HOME`",
        "",
        [NO_FIGURE, (look_ups.to_string(), look_ups <= 10)],
        "10",
    );
}

/// Every rank of a job makes these, and a cluster's home directories are on one file server.
fn look_ups_under_home(scratch: &Scratch) -> usize {
    Build::Preloaded.compile(scratch, "senders_first");
    scratch.ok("mkdir -m 700 home && export HOME=$PWD/home && unset XDG_CACHE_HOME XDG_RUNTIME_DIR
        for start in cold warm; do
            ofv sim -- strace -fy -e trace=%file -o $start ofv run -- ./senders_first-Preloaded
        done");
    let (calls, home) = (scratch.read("warm"), scratch.path("home"));
    assert_has(&calls, "libmlx5");
    calls.lines().filter(|call| call.contains(&*home.to_string_lossy())).count()
}
