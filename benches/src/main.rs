//! `make bench`: the same C workloads as a hand port, rebuilt through the overlay, and as an old
//! binary with the preload. docs/performance.md has the method.

mod callgrind;
mod table;

use std::collections::BTreeMap;
use std::process::ExitCode;

use ofverbs_tests::{Route, Scratch};
use table::Table;

/// How many calls each of callgrind's dumps covers, in `data_path.c` and in `registry.c`.
const CALLS: f64 = 100.0;
const SHIM: &str = "$STAGE/lib/libofverbs.so.1";
const ROUTES: [Build; 2] = [Build::Rebuilt, Build::Preloaded];

#[derive(Clone, Copy, Debug)]
enum Build {
    HandPort,
    Rebuilt,
    Preloaded,
}

impl Build {
    fn compile(self, scratch: &Scratch, workload: &str) {
        let files = format!(
            "-O2 -o {workload}-{self:?} $ROOT/benches/{workload}.c $ROOT/tests/support/{{adapter,process}}.c"
        );
        scratch.ok(match self {
            Self::HandPort => {
                format!("gcc $CFLAGS -pthread -DHAND_PORT -I$ROOT/tests/support {files} -libverbs")
            }
            Self::Rebuilt => Route::Rebuilt.compile(&files),
            Self::Preloaded => Route::Old("LAYOUT_A").compile(&files),
        });
    }

    /// Runs a workload on the simulator under `tool`, and returns the numbers that it prints.
    fn run(
        self,
        scratch: &Scratch,
        options: &str,
        tool: &str,
        workload: &str,
        arguments: &str,
    ) -> Vec<f64> {
        if !scratch.path(format!("{workload}-{self:?}")).exists() {
            self.compile(scratch, workload);
        }
        let preload = if matches!(self, Self::Preloaded) { SHIM } else { "" };
        numbers(&scratch.ok(format!(
            "LD_PRELOAD={preload} ofv sim {options} -- {tool} ./{workload}-{self:?} {arguments}"
        )))
    }
}

fn numbers(output: &str) -> Vec<f64> {
    output.split_whitespace().map(|word| word.parse().expect("a number")).collect()
}

fn data_path(scratch: &Scratch, table: &mut Table) {
    let measure = |build: Build| {
        build.run(
            scratch,
            "",
            &format!("{} --collect-atstart=no", callgrind::COMMAND),
            "data_path",
            "",
        );
        callgrind::take_dumps(scratch)
    };
    let (baseline, routes) = (measure(Build::HandPort), ROUTES.map(measure));
    for (title, prefix, budget) in [
        ("XRC `post_send`, chains of 1 and 16", "xrc post_send", 5.0),
        ("XRC `post_srq_recv`, chains of 1 and 16", "xrc post_srq_recv", 5.0),
        ("`poll_cq`, empty and with a completion", "xrc poll_cq", 0.0),
        ("Any posting, on a context without legacy objects", "alone", 0.0),
        ("Any posting to an ordinary QP or SRQ, beside legacy ones", "beside", 5.0),
    ] {
        let own: Vec<_> = baseline.iter().filter(|(label, _)| label.starts_with(prefix)).collect();
        assert!(own.len() >= 2, "callgrind left no dumps for {prefix}");
        let cells = routes.each_ref().map(|dumps| {
            let extra = own
                .iter()
                .map(|(label, counts)| (dumps[*label].instructions - counts.instructions) / CALLS);
            let worst = extra.fold(f64::MIN, f64::max);
            let atomics: f64 =
                own.iter().map(|(label, counts)| dumps[*label].atomics - counts.atomics).sum();
            (format!("{worst:+}, {atomics:+} atomics"), worst <= budget && atomics == 0.0)
        });
        let each: Vec<_> =
            own.iter().map(|(_, counts)| format!("{:.0}", counts.instructions / CALLS)).collect();
        let figures = if each.len() == 2 { each.join(" and ") } else { String::new() };
        table.count(
            &format!("{title}: instructions per call"),
            &figures,
            cells,
            &format!("+{budget}"),
        );
    }
}

fn wire_up(scratch: &Scratch, table: &mut Table) {
    let most_commands = |build: Build| {
        build.run(scratch, "--trace trace", "", "wire_up", "");
        let (trace, mut by_process) = (scratch.read("trace"), BTreeMap::<&str, i32>::new());
        for (pid, _) in trace
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(_, rest)| !rest.starts_with("OPEN "))
        {
            *by_process.entry(pid).or_default() += 1;
        }
        by_process.into_values().max().expect("a trace")
    };
    let baseline = most_commands(Build::HandPort);
    let cells = ROUTES
        .map(most_commands)
        .map(|commands| (format!("{:+}", commands - baseline), commands - baseline <= 4));
    table.count(
        "Wiring up 8 processes with 64 peers each: kernel commands per process",
        &baseline.to_string(),
        cells,
        "+4",
    );
}

fn lookups(scratch: &Scratch, table: &Table) {
    for (count, allowed, target) in
        [(16, 1.25, "1.25 times"), (1024, 1.0, "1 time"), (65_536, 1.0 / 3.0, "0.33 times")]
    {
        let runs =
            ROUTES.map(|build| build.run(scratch, "", "", "registry", &format!("lookup {count}")));
        let cells = runs.each_ref().map(|run| {
            let ratio = run[2] / run[0];
            (
                format!("{:.0}, {ratio:.2} times (whole call {:.0})", run[2], run[3]),
                ratio <= allowed,
            )
        });
        let baseline = format!("`tfind` {:.0} (with a mutex {:.0})", runs[0][0], runs[0][1]);
        table.time(
            &format!("Finding one of {count} receive QPs, lock included: ns"),
            &baseline,
            cells,
            target,
        );
    }
}

fn scaling(scratch: &Scratch, table: &mut Table) {
    let tool = format!("{} --instr-atstart=no", callgrind::COMMAND);
    let routes = ROUTES.map(|build| {
        [1000, 100_000].map(|count| {
            build.run(scratch, "", &tool, "registry", &format!("calls {count}"));
            callgrind::take_dumps(scratch)
        })
    });
    for call in ["create", "register", "modify", "query", "unregister"] {
        let cells = routes.each_ref().map(|dumps| {
            let [few, many] = dumps.each_ref().map(|dump| dump[call].in_shim / CALLS);
            (format!("{few:.0} to {many:.0}, {:.2} times", many / few), many / few <= 1.5)
        });
        table.count(
            &format!("The shim's instructions to {call}, from 1,000 to 100,000 registrations"),
            "",
            cells,
            "1.5 times",
        );
    }

    let runs = ROUTES.map(|build| {
        [1000, 100_000]
            .map(|count| build.run(scratch, "", "", "registry", &format!("heap {count}")))
    });
    let scattered =
        ROUTES.map(|build| build.run(scratch, "--numbering far", "", "registry", "heap 5000")[0]);
    let cells = [0, 1].map(|route| {
        let (close, far) = (runs[route][1][0], scattered[route]);
        (format!("{close:.0} and {far:.0}"), close.max(far) <= 96.0)
    });
    let measure = "The shim's heap per registration without the verbs handle, for close and for scattered numbers: bytes";
    table.count(measure, "", cells, "96");
    let cells = runs
        .each_ref()
        .map(|[few, many]| (format!("{:.0} and {:.0}", few[1], many[1]), many[1] <= 2.0 * few[1]));
    table.time(
        "One simulated command among 1,000 and 100,000 receive QPs: µs",
        "",
        cells,
        "no growth",
    );

    let passed = ROUTES.map(|build| build.run(scratch, "", "", "registry", "stall 1000")[0]);
    table.count(
        "Calls on other QPs that finish while a thread is stalled in the kernel",
        "",
        passed.map(|calls| (calls.to_string(), calls == 1000.0)),
        "all 1000",
    );
}

fn library(scratch: &Scratch, table: &mut Table) {
    let both = |cell: table::Cell| [cell.clone(), cell];
    let bytes =
        numbers(&scratch.ok(format!("strip -o stripped.so {SHIM} && stat -c %s stripped.so")))[0];
    table.count(
        "Stripped library: KB",
        "",
        both((format!("{:.0}", bytes / 1000.0), bytes <= 400_000.0)),
        "400",
    );

    let needed = scratch.ok(format!("objdump -p {SHIM} | awk '$1 == \"NEEDED\" {{ print $2 }}'"));
    let is_allowed = |name: &&str| {
        ["libibverbs.", "libc.", "libgcc_s.", "ld-linux", "ld64."]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let others = needed.lines().filter(|name| !is_allowed(name)).count();
    table.count(
        "Libraries needed besides libibverbs, libc, libgcc_s and the loader",
        "",
        both((others.to_string(), others == 0)),
        "0",
    );

    // The C runtime gives every library one entry, which does nothing.
    let constructors = numbers(
        &scratch.ok(format!("size -A {SHIM} | awk '$1 == \".init_array\" {{ print $2 / 8 - 1 }}'")),
    )[0];
    table.count(
        "Constructors that run at load time",
        "",
        both((constructors.to_string(), constructors == 0.0)),
        "0",
    );

    Build::HandPort.compile(scratch, "start_up");
    let times = numbers(&scratch.ok(format!("./start_up-HandPort {SHIM}")));
    let extra = (times[1] - times[0]) / 1000.0;
    let cells = [(String::new(), true), (format!("{extra:+.2}"), extra <= 0.5)];
    table.time(
        "Start-up of a verbs program: ms",
        &format!("{:.2}", times[0] / 1000.0),
        cells,
        "+0.5",
    );
}

fn main() -> ExitCode {
    let (scratch, mut table) = (Scratch::default(), Table::new());
    data_path(&scratch, &mut table);
    wire_up(&scratch, &mut table);
    lookups(&scratch, &table);
    scaling(&scratch, &mut table);
    library(&scratch, &mut table);
    table.finish()
}
