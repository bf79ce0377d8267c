//! Modern code cannot tell that the shim is there.

use std::collections::BTreeMap;

use ofverbs_tests::{PRELOAD, Scratch, assert_has};

use super::{Job, RUN, RUN_EXP, SOURCES};
use crate::SERVE;

/// All that a modern library does with the verbs that the shim handles.
fn every_step(library: &str) -> String {
    ["open", "link", "atomic", "atomic_ex", "habits", "srq", "receive_qp", "close"]
        .map(|step| format!("{library}:{step}"))
        .join(" ")
}

/// The commands of each process in the trace, and their results.
fn commands(scratch: &Scratch) -> Vec<Vec<String>> {
    // Sequence numbers are random, and QP numbers go to whoever asks first. The rest of a
    // MODIFY_QP stays. These are the places of the three in its hexadecimal digits.
    let steady = |word: &str| match word.split_once('=') {
        Some(("bytes", digits)) => format!("{}...{}", &digits[..152], &digits[176..]),
        Some(("dest", _)) => "dest".to_owned(),
        _ => word.to_owned(),
    };
    let mut processes: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for line in scratch.read("trace").lines() {
        let (pid, command) = line.split_once(' ').unwrap();
        let words: Vec<_> = command.split(' ').map(steady).collect();
        processes.entry(pid.parse().unwrap()).or_default().push(words.join(" "));
    }
    let mut lists: Vec<_> = processes.into_values().collect();
    lists.sort();
    lists
}

/// The same for a program whose threads race: the commands of all its processes, without their order
/// and the handles that follow from that.
fn unordered_commands(scratch: &Scratch) -> Vec<Vec<String>> {
    let without_handle = |command: &String| {
        command.split(' ').filter(|word| !word.starts_with("handle=")).collect::<Vec<_>>().join(" ")
    };
    let mut all: Vec<_> = commands(scratch).iter().flatten().map(without_handle).collect();
    all.sort();
    vec![all]
}

#[track_caller]
fn assert_same(with: &[Vec<String>], without: &[Vec<String>], what: &str) {
    for (with, without) in with.iter().flatten().zip(without.iter().flatten()) {
        assert_eq!(with, without, "{what}");
    }
    assert_eq!(with, without, "{what}");
}

/// `run` runs a server and a client behind a launcher, with a trace.
fn compare(
    name: &str,
    launchers: &[&str],
    read: fn(&Scratch) -> Vec<Vec<String>>,
    run: impl Fn(&Scratch, &str),
) {
    let scratch = Scratch::default();
    run(&scratch, "");
    let without = read(&scratch);
    assert_eq!(commands(&scratch).len(), 2, "{name}");
    assert_has(&without[0].concat(), "DESTROY_QP");
    for launcher in launchers {
        run(&scratch, launcher);
        assert_same(&read(&scratch), &without, &format!("{launcher} {name}"));
    }
}

#[test]
fn modern_programs_issue_the_same_kernel_commands_with_the_shim() {
    for program in [
        "ibv_rc_pingpong -n 9",
        "ibv_rc_pingpong -n 9 -N",
        "ibv_ud_pingpong -n 9",
        "ibv_srq_pingpong -n 99",
        "ibv_xsrq_pingpong -n 9",
        "ib_send_bw -c XRC -F -n 9",
        "ib_write_lat -F -n 9",
        "ib_atomic_bw -F -n 9",
    ] {
        compare(program, &[PRELOAD, RUN, RUN_EXP], commands, |scratch, launcher| {
            let program = format!("{launcher} {program}");
            scratch.ok(format!(
                "ofv sim --trace trace -- {SERVE} '{program}' '{program} $TEST_ADDRESS'"
            ));
        });
    }
}

#[test]
fn ucx_issues_the_same_kernel_commands_with_the_shim() {
    compare("UCX", &[RUN, RUN_EXP], unordered_commands, |scratch, launcher| {
        let program = format!("{launcher} ucx_perftest");
        let client = format!("{program} $TEST_ADDRESS -f -n 9 -w 2 -t ucp_fadd -s 8");
        scratch.write("job", format!("ip link set lo up; {SERVE} '{program}' '{client}'"));
        scratch.ok("PATH=$PATH:/usr/sbin UCX_TLS=rc_verbs,ud_verbs \
             unshare --map-root-user --net ofv sim --trace trace -- sh -e job");
    });
}

#[test]
fn sq_sig_all_the_wr_verbs_and_dlvsym_give_the_same_commands_and_results() {
    let job = Job::new();
    let looked_up = "lookup:open lookup:link lookup:qp".to_owned();
    for steps in [every_step("modern"), every_step("unknown"), looked_up] {
        let results = job.sees("", &steps);
        let without = commands(&job.0);
        for launcher in [PRELOAD, RUN, RUN_EXP] {
            let seen = job.sees(launcher, &steps);
            assert_same(&commands(&job.0), &without, &format!("{launcher} {steps}"));
            assert_eq!(seen, results, "{launcher} {steps}");
        }
    }
}

#[test]
fn the_trace_shows_the_drivers_part_in_which_old_and_modern_qps_differ() {
    let job = Job::new();
    job.sees(RUN, "modern:open modern:atomic ofed:open ofed:atomic");
    let trace = job.0.read("trace");
    let creations = trace.lines().filter(|line| line.contains("CREATE_QP"));
    let parts: Vec<_> = creations.map(|line| line.split_once(" driver=*,*,").unwrap()).collect();
    assert!(parts[0].0 == parts[1].0 && parts[0].1 != parts[1].1, "{parts:?}");
}

#[test]
fn a_users_preload_sees_every_call_before_or_after_the_shim() {
    // The shim gives the kernel its own commands for a QP that libmlx5 has opened, since libmlx5's
    // go wrong. Only a preload before the shim sees those calls.
    let (job, steps) = (Job::new(), every_step("modern").replace("modern:receive_qp", ""));
    let (before, after) =
        ("LD_PRELOAD=./wrapper.so:$LD_PRELOAD", "LD_PRELOAD=$LD_PRELOAD:./wrapper.so");
    for handle in ["RTLD_NEXT", r#"dlopen("libibverbs.so.1", RTLD_NOW)"#] {
        job.0.ok(format!(
            "gcc $CFLAGS -shared -fPIC '-DHANDLE={handle}' -o wrapper.so {SOURCES}/wrapper.c \
                 -Wl,--no-as-needed -libverbs"
        ));
        let calls = job.sees(before, &steps);
        assert_has(&calls, "ibv_dereg_mr ibv_destroy_qp ibv_destroy_cq");
        // The script puts the wrapper in its place once `ofv run` has set the variable.
        let under_run = [("before", before), ("after", after)].map(|(name, setting)| {
            job.0.write(name, format!("{setting} exec \"$@\""));
            format!("{RUN} sh {name}")
        });
        let bare = ["before", "after"].map(|name| format!("{PRELOAD} sh {name}"));
        for launcher in under_run.iter().chain(&bare).chain([&format!("{before} {RUN}")]) {
            assert_eq!(job.sees(launcher, &steps), calls, "{handle} {launcher}");
        }
        // The wrapper does not hide who is calling.
        for launcher in &under_run {
            let seen =
                job.sees(launcher, "mlnx:open mlnx:table mlnx:atomic modern:open modern:table");
            let results: Vec<_> =
                seen.split(' ').filter(|word| !word.starts_with("ibv_")).collect();
            assert_eq!(results, ["table", "host", "none"], "{handle} {launcher}");
        }
    }
}

#[test]
fn a_child_can_use_verbs_whatever_another_thread_was_asking_the_loader_at_the_fork() {
    let job = Job::new();
    let steps =
        "modern:open modern:fork_beside_queries modern:open modern:atomic modern:receive_qp";
    job.check("", &[(steps, "swapped state=1")]);
    let steps = "modern:open modern:fork_beside_queries mlnx:open mlnx:table mlnx:atomic mlnx:link";
    job.check("", &[(&format!("mlnx: {steps}"), "table host speed=32")]);
}

/// Listing the devices loads the providers, so that comes first, with or without the shim.
#[test]
fn no_verb_of_modern_code_waits_for_a_constructor_that_waits_for_it() {
    let job = Job::new();
    for (beside, library) in [("", "modern"), ("", "unknown"), ("mlnx:", "modern")] {
        let steps = format!("{library}:list -- {}", every_step(library));
        let results = job.sees("", &steps);
        for launcher in [PRELOAD, RUN, RUN_EXP] {
            assert_eq!(job.sees(launcher, &format!("{beside} {steps}")), results, "{launcher}");
        }
    }
}
