//! `ofv sim` as a process: its privacy, its signals and its clean-up. behaviour/device.c has the adapter.

mod cluster;
mod host;

use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use nix::sys::signal::{Signal, kill, killpg};
use ofverbs_tests::{Running, Scratch, UNPRIVILEGED, assert_has, is_soak, wait_until};

use crate::EXAMPLE_PASSED;

/// Starts `body` under the simulator, and returns once it runs, with the pids of it and the device.
fn start(scratch: &Scratch, body: &str) -> (Running, Vec<String>) {
    // Without the trap, bash goes on after a SIGINT that comes just as its child ends by itself.
    let running = scratch.start(format!("rm -f pids; exec ofv sim -- bash -c 'trap \"trap - INT; kill -INT $$\" INT; {body} || exit; cat /proc/$PPID/task/*/children >new; mv new pids; while :; do sleep 0.05; done'"));
    wait_until("the command to start", || scratch.path("pids").exists());
    let pids: Vec<_> = scratch.read("pids").split_whitespace().map(str::to_owned).collect();
    assert_eq!(pids.len(), 2);
    assert!(!is_clean(scratch, &[]) && !pids.iter().any(has_ended));
    (running, pids)
}

fn has_ended(pid: impl AsRef<Path>) -> bool {
    std::fs::read_to_string(Path::new("/proc").join(pid).join("stat"))
        .map_or(true, |stat| stat.contains(") Z "))
}

fn is_clean(scratch: &Scratch, pids: &[String]) -> bool {
    pids.iter().all(has_ended) && scratch.path("tmp").read_dir().unwrap().next().is_none()
}

#[test]
fn ctrl_c_and_other_signals_leave_no_process_or_file() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let scratch = Scratch::default();
        let (running, pids) = start(&scratch, "true");
        if signal == Signal::SIGINT {
            killpg(running.pid(), signal)
        } else {
            kill(running.pid(), signal)
        }
        .unwrap();
        assert_eq!(running.wait().status.signal(), Some(signal as i32));
        assert!(is_clean(&scratch, &pids));
    }
}

#[test]
fn even_sigkill_leaves_nothing() {
    let scratch = Scratch::default();
    let (running, pids) = start(&scratch, "true");
    kill(running.pid(), Signal::SIGKILL).unwrap();
    running.wait();
    wait_until("the clean-up", || is_clean(&scratch, &pids));
}

#[test]
fn a_command_that_handles_ctrl_c_still_has_its_adapter() {
    let scratch = Scratch::default();
    let (running, pids) = start(&scratch, "trap \"trap : INT; ofv check; exit 7\" INT");
    killpg(running.pid(), Signal::SIGINT).unwrap();
    assert_has(&running.wait().expect(7).stdout, "provider mlx5");
    assert!(is_clean(&scratch, &pids));
}

#[test]
fn two_instances_run_side_by_side() {
    let scratch = Scratch::default();
    let _first = start(&scratch, "ofv simctl unplug");
    assert_has(&scratch.ok("ofv sim -- ofv check --selftest"), "duplex QPs: passed");
}

#[test]
fn it_needs_no_root_and_only_its_user_can_reach_it() {
    let output = Scratch::default().ok(format!(
        "{UNPRIVILEGED} ofv build -- gcc $ROOT/examples/shared_receive.c -libverbs
         $AS_USER ofv sim -- sh -c './a.out && stat -c mode=%a $OFV_SIM_DIR'"
    ));
    assert_has(&output, EXAMPLE_PASSED);
    assert_has(&output, "mode=700");
}

#[test]
fn simctl_inspects_and_disturbs_it() {
    let scratch = Scratch::default();
    let script = "ofv simctl commands; ofv simctl fail 1000 ENOMEM; ofv simctl clear; ofv simctl objects
        ibv_asyncwatch >events & until grep -q FD events; do sleep 0.01; done
        ofv simctl event PORT_ERR 2 mlx5_0; until grep -q PORT_ERR events; do sleep 0.01; done; kill $!";
    assert_eq!(scratch.ok(format!("ofv sim -- bash -ec '{script}'")), "0\n1\n");
    assert_has(&scratch.read("events"), "port 2");
    for (order, status, message) in [
        ("event QP_FATAL 0x99", 125, "no QP 0x99"),
        ("unplug other", 125, "no adapter named other"),
        ("fail 1 EWHAT", 2, "not an errno"),
    ] {
        assert_has(
            &scratch.run(format!("ofv sim -- ofv simctl {order}")).expect(status).stderr,
            message,
        );
    }
    assert_has(
        &scratch.run("env -u OFV_SIM_DIR ofv simctl objects").expect(125).stderr,
        "no simulator here",
    );
}

#[test]
fn bad_options_start_nothing() {
    let scratch = Scratch::default();
    for (command, status, message) in [
        ("ofv sim --adapter a/b", 2, "letters, digits"),
        ("ofv sim --adapter a --adapter a", 125, "a name of its own"),
        ("ofv sim --nodes 0", 2, "not in 1..=64"),
        ("ofv sim --width 3", 2, "possible values: 1, 2, 4"),
        ("ofv sim --device-memory 5000000", 2, "not in 0..=4194304"),
        ("ofv sim --limited-pkey --link ethernet", 125, "needs InfiniBand"),
        ("ofv sim --fail 0:EIO", 2, "the first is 1"),
        ("ofv sim --trace absent/trace", 125, "cannot write the trace"),
        ("TMPDIR=$PWD/absent ofv sim", 125, "set TMPDIR"),
    ] {
        assert_has(&scratch.run(format!("{command} -- touch ran")).expect(status).stderr, message);
        assert!(!scratch.path("ran").exists() && is_clean(&scratch, &[]));
    }
}

/// The simulator stands in for the physical adapter, and the tests do not start it.
#[test]
fn the_hardware_tests_run_on_an_adapter_from_outside() {
    let scratch = Scratch::default();
    let make = "make -s -C $ROOT -o test-inputs test-hardware";
    // Each of them has run on the simulator already, and one file shows that the harness works.
    let (filter, least) = if is_soak() { ("", 50) } else { ("receive_qps::", 5) };
    let output = scratch.ok(format!(
        "unset OFVERBS_TEST_SOAK
         ofv sim --link ethernet --adapter a --adapter b --trace trace -- {make} DEVICE=b PORT=2 FILTER='{filter}'"
    ));
    assert!(output.matches("... ok").count() > least, "{output}");
    let chosen = scratch.ok(format!("{make} DEVICE=b FILTER=--list"));
    assert!(chosen.lines().count() > 50 && !chosen.contains("faults::"), "{chosen}");
    assert_has(&scratch.read("trace"), "OPEN_QP");
    assert_has(&scratch.run(make).expect(2).stderr, "name an adapter");
}

#[test]
fn a_program_built_with_address_sanitizer_reaches_the_adapter() {
    let scratch = Scratch::default();
    scratch.ok("ofv build -- gcc -fsanitize=address $ROOT/examples/shared_receive.c -libverbs");
    for preload in ["", "LD_PRELOAD=$(gcc -print-file-name=libasan.so)"] {
        let command = format!("ASAN_OPTIONS=detect_leaks=0 {preload} ofv sim -- ./a.out");
        assert_has(&scratch.ok(command), EXAMPLE_PASSED);
    }
}

#[test]
fn the_command_ignores_exactly_the_signals_that_the_caller_ignores() {
    let scratch = Scratch::default();
    for ignoring in ["env", "env --ignore-signal=PIPE,HUP,INT,CHLD,RTMAX"] {
        let show = "grep -E 'Sig(Ign|Blk)' /proc/self/status";
        let expected = scratch.ok(format!("{ignoring} {show}"));
        assert_eq!(scratch.ok(format!("{ignoring} ofv sim -- {show}")), expected);
    }
}
