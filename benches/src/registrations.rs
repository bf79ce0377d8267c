//! What it costs to keep many receive QPs.

use ofverbs_tests::Scratch;

use crate::build::ROUTES;
use crate::table::{Table, ratio_limit, remark};

/// A look-up should take no longer than `tfind`.
const LOOKUP_TARGET: f64 = 1.0;
/// In a small table, some hosts miss the target. The run fails only above this.
const SMALL_TABLE_LIMIT: f64 = 1.4;

pub fn rows(scratch: &Scratch, table: &mut Table) {
    let run =
        |arguments: &str| ROUTES.map(|build| build.run(scratch, "", "", "registry", arguments));
    for (count, limit) in [(1024, SMALL_TABLE_LIMIT), (65_536, LOOKUP_TARGET)] {
        let measure = format!("A whole call that finds one of {count} receive QPs: ns");
        table.varying(&measure, &ratio_limit(LOOKUP_TARGET, limit), || {
            let runs = run(&format!("lookup {count}"));
            let cells = runs.each_ref().map(|times| {
                let ratio = times[1] / times[0];
                let remark = remark(ratio, LOOKUP_TARGET, limit);
                (format!("{:.0}, {ratio:.2} times{remark}", times[1]), ratio <= limit)
            });
            (format!("`tfind` with a mutex, {:.0}", runs[0][0]), cells)
        });
    }

    let cells = run("heap 20000").map(|bytes| (format!("{:.0}", bytes[0]), bytes[0] <= 192.0));
    table.count(
        "The shim's heap per registration, without the verbs handle: bytes",
        "",
        cells,
        "192",
    );

    let cells = run("stall 1000").map(|calls| (calls[0].to_string(), calls[0] == 1000.0));
    let measure = "Calls on other QPs that finish while a thread is stalled in the kernel";
    table.count(measure, "", cells, "all 1000");

    let measure = "Closing a context with 500 and with 5,000 domains, beside another: µs of the caller's CPU per domain";
    table.varying(measure, "2 times the first", || {
        let cell = |each: Vec<f64>| {
            (format!("{:.1} and {:.1}", each[0], each[1]), each[1] <= 2.0 * each[0])
        };
        (String::new(), run("close 5000").map(cell))
    });
}
