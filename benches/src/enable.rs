//! How long `ofv enable` takes, and how much later a rank of an enabled tree starts.

use ofverbs_tests::{Scratch, site};

use crate::table::{NO_FIGURE, Table};

/// The least milliseconds that each command takes. They take turns, so that other load hits all.
fn fastest<const N: usize>(site: &Scratch, rounds: u32, commands: [&str; N]) -> [f64; N] {
    let timed = commands.map(|command| {
        format!("start=$EPOCHREALTIME; {command} >/dev/null 2>&1; echo $start $EPOCHREALTIME")
    });
    let times = site.ok(format!("for _ in $(seq {rounds}); do {}; done", timed.join("; ")));
    let times = Vec::from_iter(times.split_whitespace().flat_map(str::parse::<f64>));
    let each = |index| times.chunks(2).skip(index).step_by(N).map(|pair| pair[1] - pair[0]);
    std::array::from_fn(|index| each(index).fold(f64::MAX, f64::min) * 1e3)
}

pub fn rows(_: &Scratch, table: &mut Table) {
    let site = site();
    site.ok("mkdir -p app/{bin,lib}
         gcc -o app/bin/rank plain.c -Wl,--no-as-needed -libverbs -Wl,-rpath,'$ORIGIN/../lib'
         for tree in plain 10 100; do cp -a app $tree; done; ofv enable app
         for thousands in 10 100; do
             for number in $(seq $thousands); do
                 mkdir $thousands/$number; cp app/bin/rank $thousands/bin/rank$number
                 (cd $thousands/$number; seq 999 | xargs touch)
             done
         done");
    let check = "ofv check --no-adapter 100";
    let enable = |tree| format!("rm -f {tree}/.ofv-enabled {tree}/lib/*; ofv enable {tree}");

    table.varying("`ofv enable` on 100,000 files, against `ofv check`: ms", "1.5 times", || {
        let [check, enable] = fastest(&site, 3, [check, &enable(100)]);
        (format!("{check:.0}"), [NO_FIGURE, (format!("{enable:.0}"), enable <= 1.5 * check)])
    });
    table.varying("`ofv enable` on 10,000 and 100,000 files: ms", "15 times the first", || {
        let [small, large] = fastest(&site, 3, [&enable(10), &enable(100)]);
        (String::new(), [NO_FIGURE, (format!("{small:.0} and {large:.0}"), large <= 15.0 * small)])
    });
    table.varying("Starting a program of an enabled tree: ms", "+0.5", || {
        let [plain, enabled] = fastest(&site, 300, ["plain/bin/rank", "app/bin/rank"]);
        let more = enabled - plain;
        (format!("{plain:.2}"), [NO_FIGURE, (format!("{more:+.2}"), more <= 0.5)])
    });
}
