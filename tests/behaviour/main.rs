//! Runs each test of the C files here and in `tests/mlnx`, in each way that it can run.

use std::env;

use libtest_mimic::{Arguments, Trial};
use ofverbs_tests::programs::{self, Case};
use ofverbs_tests::{Scratch, is_soak};

struct Way {
    name: &'static str,
    /// The build and the directory of its programs.
    programs: &'static str,
    settings: &'static str,
    /// What stands before the program on the command line.
    launcher: &'static str,
}

const PRELOAD: &str = "LD_PRELOAD=$STAGE/lib/libofverbs.so.1";

// The debug build also checks alignment and overflow.
const DEBUG: &str = "LD_PRELOAD=$TARGET/debug-shim/libofverbs.so.1";
const DEBUG_EXP: &str = "OFV_EXP=1 LD_PRELOAD=$TARGET/debug-shim/libofverbs.so.1";

const RUN_EXP: &str = "$OFVERBS_TEST_EMULATOR $STAGE/bin/ofv run --exp --";

const PLAIN_LIBC: &str = "LD_LIBRARY_PATH=$TARGET/plain-libc${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}";
const VALGRIND: &str = "valgrind -q --vgdb=no --num-callers=40 --read-inline-info=no --fair-sched=yes --error-exitcode=99 --leak-check=full \
    --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect \
    --suppressions=$ROOT/tests/support/valgrind.supp";

const WAYS: [Way; 9] = [
    Way {
        name: "valgrind",
        programs: "rebuilt/behaviour/",
        settings: PLAIN_LIBC,
        launcher: VALGRIND,
    },
    Way { name: "rebuilt", programs: "rebuilt/behaviour/", settings: "", launcher: "" },
    Way { name: "debug", programs: "rebuilt/behaviour/", settings: DEBUG, launcher: "" },
    Way { name: "layout_a", programs: "layout_a/behaviour/", settings: PRELOAD, launcher: "" },
    Way {
        name: "layout_early",
        programs: "layout_early/behaviour/",
        settings: PRELOAD,
        launcher: "",
    },
    Way { name: "layout_b", programs: "layout_b/behaviour/", settings: PRELOAD, launcher: "" },
    Way { name: "mlnx_source", programs: "rebuilt/mlnx/", settings: "", launcher: "" },
    Way { name: "mlnx_31", programs: "mlnx_31/mlnx/", settings: "", launcher: RUN_EXP },
    Way { name: "mlnx_49", programs: "mlnx_49/mlnx/", settings: DEBUG_EXP, launcher: "" },
];

/// Where the tests run.
#[derive(Clone, Copy, PartialEq)]
enum Host {
    Simulator,
    /// The simulator, with all of ofverbs built for another processor and under qemu-user.
    Emulator,
    Hardware,
}

impl Way {
    fn runs(&self, file: &str, host: Host) -> bool {
        match self.name {
            // A crowd is slow to start, and the same however it was built.
            name if file == "crowd" && name != "rebuilt" => false,
            // These test the simulator, which is the same in every way.
            name if file == "datagrams" || file.starts_with("device_") => name == "rebuilt",
            // An adapter's DMA is invisible to valgrind, and one old layout shows the preload there.
            name if host == Host::Hardware => matches!(name, "rebuilt" | "layout_a"),
            // These need a valgrind or a debug shim for that processor.
            "valgrind" | "debug" | "mlnx_49" if host == Host::Emulator => false,
            // These differ from layout A only in the offsets that objects.c checks.
            "layout_early" | "layout_b" => file == "objects" || is_soak(),
            // valgrind has an allocator of its own, which mallinfo2 does not see.
            "valgrind" => file != "memory",
            _ => true,
        }
    }

    /// What the names of a program's tests begin with, if it runs in this way.
    fn prefix(&self, program: &str, host: Host) -> Option<String> {
        let file = program.strip_prefix(self.programs).filter(|file| self.runs(file, host))?;
        Some(format!("{}::{file}::", self.name))
    }

    fn script(&self, case: &Case, host: Host) -> String {
        let words = case.variant.iter().map(String::as_str);
        let (settings, options): (Vec<_>, Vec<_>) =
            words.partition(|word| word.starts_with("OFV_"));
        // A variant's settings come last, so that they hold even against `ofv run`.
        let (start, set) = match host {
            Host::Emulator => ("$OFVERBS_TEST_EMULATOR", " -E "),
            _ if settings.is_empty() => ("", ""),
            _ => ("env", " "),
        };
        let start = [&[start], &settings[..]].concat().join(set);
        let simulator = match host {
            Host::Hardware => String::new(),
            _ => format!("$OFVERBS_TEST_EMULATOR $STAGE/bin/ofv sim {} --", options.join(" ")),
        };
        // A soak repeats each test many times over, which old layouts need not do again.
        let rounds =
            if self.programs.starts_with("rebuilt") { "" } else { "unset OFVERBS_TEST_SOAK;" };
        let (command, Self { settings, launcher, .. }) = (case.command(), self);
        match *launcher {
            // It would follow `env` no further.
            VALGRIND => format!("{settings} exec {simulator} {start} {launcher} {command}"),
            _ => format!("{rounds} {settings} exec {simulator} {launcher} {start} {command}"),
        }
    }
}

fn trial(way: &'static Way, prefix: &str, case: &Case, host: Host) -> Trial {
    let label =
        if case.variant.is_empty() { "" } else { &format!(" [{}]", case.variant.join(" ")) };
    let may_warn = case.variant.iter().any(|word| word == "far");
    let script = way.script(case, host);
    Trial::test(format!("{prefix}{}{label}", case.name), move || {
        let stderr = Scratch::default().run(script).expect(0).stderr;
        let mut of_shim = stderr.lines().filter(|line| line.contains("ofverbs["));
        let is_quiet = of_shim.all(|line| may_warn && line.contains("can only send"));
        assert!(is_quiet, "the shim spoke unasked:\n{stderr}");
        assert!(!stderr.contains("kernel log:"), "{stderr}");
        assert!(!stderr.contains("cannot be preloaded"), "{stderr}");
        assert!(stderr.is_empty() || !way.name.starts_with("mlnx"), "it was not quiet:\n{stderr}");
        Ok(())
    })
}

fn main() -> std::process::ExitCode {
    let arguments = Arguments::from_args();
    let host = if env::var_os("OFVERBS_TEST_DEVICE").is_some() {
        Host::Hardware
    } else if env::var_os("OFVERBS_TEST_EMULATOR").is_some() {
        Host::Emulator
    } else {
        Host::Simulator
    };

    // A program is built only if the filter can match one of its tests.
    let filter = arguments.filter.as_deref().unwrap_or_default();
    let in_prefix = filter.rfind("::").map_or("", |end| &filter[..end + 2]);
    let prefix = |way: &Way, program: &str| {
        way.prefix(program, host).filter(|prefix| prefix.contains(in_prefix))
    };
    let names = programs::names();
    let mut chosen: Vec<_> = names.iter().map(String::as_str).collect();
    chosen.retain(|program| WAYS.iter().any(|way| prefix(way, program).is_some()));

    let mut cases = programs::cases(&chosen);
    cases.retain(|case| host != Host::Hardware || case.needs == "any");
    let mut trials = Vec::new();
    for way in &WAYS {
        let trial = |case: &Case| Some(trial(way, &prefix(way, &case.program)?, case, host));
        let mut cases = Vec::from_iter(&cases);
        // valgrind is slow, so outside a soak it sees only the first variant of each test.
        if way.name == "valgrind" && !is_soak() {
            cases.dedup_by_key(|case| case.command());
        }
        trials.extend(cases.into_iter().filter_map(trial));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}
