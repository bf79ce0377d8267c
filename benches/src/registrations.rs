//! What it costs to keep many receive QPs.

use ofverbs_tests::Scratch;

use crate::build::ROUTES;
use crate::table::Table;

pub fn rows(scratch: &Scratch, table: &mut Table) {
    let run =
        |arguments: &str| ROUTES.map(|build| build.run(scratch, "", "", "registry", arguments));
    for count in [1024, 65_536] {
        let runs = run(&format!("lookup {count}"));
        table.without_limit(
            &format!("A whole call that finds one of {count} receive QPs: ns"),
            &format!("`tfind` with a mutex, {:.0}", runs[0][0]),
            runs.map(|times| format!("{:.0}, {:.2} times", times[1], times[1] / times[0])),
        );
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
