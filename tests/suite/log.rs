//! `OFV_LOG`, `OFV_SUMMARY`, and bad values of the variables. tests/kernel has the setuid case, which needs root.

use ofverbs_tests::{Route, SUPPORT, Scratch, assert_has};

fn build() -> Scratch {
    let scratch = Scratch::default();
    scratch.ok(Route::Rebuilt.compile(&format!("$ROOT/tests/programs/logged.c {SUPPORT}")));
    scratch
}

/// The shim's lines without their prefix. The program itself checks errno.
fn lines(scratch: &Scratch, settings: &str) -> Vec<String> {
    let finished = scratch.run(format!("{settings} ofv sim -- ./a.out")).expect(0);
    assert_has(&finished.stderr, "data path\nend of data path\n");
    let prefix = format!("ofverbs[{}]: ", finished.stdout.trim());
    let of_shim = finished.stderr.lines().filter(|line| !line.ends_with("data path"));
    of_shim.map(|line| line.strip_prefix(&prefix).expect(line).to_owned()).collect()
}

#[test]
fn it_is_silent_by_default_and_error_gives_the_cause_of_each_failure() {
    let scratch = build();
    assert_eq!(lines(&scratch, ""), [""; 0]);
    assert_eq!(lines(&scratch, "OFV_LOG= OFV_XRC_QP="), [""; 0]);
    let errors = lines(&scratch, "OFV_LOG=error");
    assert_eq!(errors.len(), 3, "{errors:?}");
    assert_has(&errors[0], "failed: the domain still has an SRQ");
    assert_has(&errors[1], "0x999) failed: OPEN_QP: Invalid argument");
    assert_has(&errors[2], "OFV_XRC_QP=duplex");
}

#[test]
fn debug_gives_each_call_with_the_modern_calls_that_it_became() {
    let lines = lines(&build(), "OFV_LOG=debug");
    let names: Vec<_> = lines.iter().map(|line| line.split(['(', '0']).next().unwrap()).collect();
    for wanted in [
        &["ibv_open_xrc_domain", "  ibv_open_xrcd"][..],
        &["ibv_create_qp", "  ibv_create_qp", "  ibv_create_qp_ex", "  returns "],
        &["ibv_modify_qp", "  ibv_modify_qp", "  ibv_modify_qp"],
        &["ibv_unreg_xrc_rcv_qp", "  ibv_destroy_qp"],
    ] {
        assert!(
            names.windows(wanted.len()).any(|window| window == wanted),
            "{wanted:?} in {lines:#?}"
        );
    }
}

#[test]
fn each_line_is_one_write_and_a_closed_stderr_changes_nothing() {
    let scratch = build();
    let finished = scratch
        .run("OFV_LOG=debug ofv sim -- strace -o calls -e trace=write -s 600 ./a.out")
        .expect(0);
    let calls = scratch.read("calls");
    let writes: Vec<_> =
        calls.lines().filter(|call| call.starts_with("write(2, \"ofverbs[")).collect();
    assert_eq!(writes.len(), finished.stderr.matches("ofverbs[").count());
    assert!(
        writes.len() > 20
            && writes
                .iter()
                .all(|call| call.matches("\\n").count() == 1 && call.contains("\\n\", "))
    );
    scratch.ok("OFV_LOG=debug ofv sim -- sh -c './a.out 2>/dev/full'");
}

#[test]
fn a_bad_value_is_reported_once() {
    let scratch = build();
    assert_eq!(
        lines(&scratch, r"OFV_LOG=loud OFV_XRC_QP=$'du\nplex'"),
        [
            "ignoring OFV_LOG=loud: it takes error or debug",
            r"ignoring OFV_XRC_QP=du\nplex: it takes auto, duplex or send"
        ]
    );
    assert_eq!(lines(&scratch, "OFV_LOG=$(printf %09000d 1)").len(), 1);
}

#[test]
fn each_process_says_once_and_unasked_that_its_qps_can_only_send() {
    let scratch = Scratch::default();
    scratch.ok(Route::Rebuilt.compile(&format!("$ROOT/tests/programs/unpaired.c {SUPPORT}")));
    let mentions = |settings: &str| {
        let finished = scratch.run(format!("{settings} ofv sim --numbering far -- ./a.out"));
        finished.expect(0).stderr.matches("can only send").count()
    };
    assert_eq!(mentions(""), 2);
    assert_eq!(mentions("OFV_LOG=error"), 6);
    assert_eq!(mentions("OFV_XRC_QP=send"), 0);
}

#[test]
fn the_summary_counts_what_each_process_has_connected_through_any_verbs() {
    let scratch = Scratch::default();
    scratch.ok(Route::Rebuilt.compile(&format!("$ROOT/tests/programs/summary.c {SUPPORT}")));
    let said = |command: &str| {
        let stderr = scratch.run(format!("ofv sim -- {command}")).expect(0).stderr;
        let lines = stderr.lines().map(|line| line.strip_prefix("ofverbs[").expect(line));
        lines.map(|line| line.split_once("]: ").unwrap().1.to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        said("env OFV_SUMMARY=1 ./a.out"),
        [
            "connected 0 XRC send, 0 XRC receive and 1 RC QPs; joined 0 receive QPs",
            "connected 3 XRC send, 2 XRC receive and 2 RC QPs; joined 2 receive QPs"
        ]
    );
    assert_eq!(
        said("env OFV_SUMMARY=1 ofv run -- bash -c './a.out idle; /bin/true'"),
        ["connected 0 XRC send, 0 XRC receive and 0 RC QPs; joined 0 receive QPs"]
    );
    assert_eq!(said("./a.out"), [""; 0]);
}

#[test]
fn error_names_a_gid_index_whose_entry_is_empty_or_missing() {
    let scratch = Scratch::default();
    scratch.ok(Route::Rebuilt.compile(&format!("$ROOT/tests/programs/gid_index.c {SUPPORT}")));
    let log = |index| {
        let script = format!("OFV_LOG=error ofv sim --link ethernet -- ./a.out {index}");
        scratch.run(script).expect(0).stderr
    };
    for index in [5, 255] {
        let wanted = format!("port 1 has no GID at index {index};");
        assert_eq!(log(index).matches(&wanted).count(), 3, "{}", log(index));
    }
    assert!(log(0).contains("failed") && !log(0).contains("GID"), "{}", log(0));
}
