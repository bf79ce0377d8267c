//! What `ofv check` says of the host: its ports, its limits and its rdma-core.

use ofverbs_tests::{Scratch, assert_has, site};
use serde_json::json;

use super::{assert_one_line, report};

#[test]
fn it_shows_each_ports_true_and_reported_link() {
    let scratch = Scratch::default();
    let check = "ofv sim --model connectx-7 --width 2 -- ofv check";
    assert_has(
        &scratch.ok(check),
        "\n  port 1: InfiniBand, 2x NDR, reported to old programs as 4x EDR\n",
    );
    assert_has(&scratch.ok("ofv sim --link ethernet -- ofv check"), "\n  port 2: RoCE, 4x EDR\n");
    for (setting, reported) in [("real", "2x NDR"), ("qdr", "4x QDR")] {
        let mut report = report(&scratch, &format!("OFV_LINK={setting} ofv run -- {check}"), 0);
        report["ports"][0]["gids"].take();
        assert_eq!(
            report["ports"],
            json!([{ "adapter": "mlx5_0", "port": 1, "roce": false, "link": "2x NDR",
                "reported_link": reported, "needs_grh": false, "gids": null }])
        );
    }
}

#[test]
fn a_port_that_needs_a_grh_gets_a_warning_and_passes_the_selftest() {
    let scratch = Scratch::default();
    let output = scratch.ok("ofv sim --require-grh -- ofv check --selftest");
    assert_has(&output, "warning: mlx5_0 port 1 needs a GRH");
    assert_has(&output, "duplex QPs: passed");
    let others = scratch.ok("ofv sim -- ofv check; ofv sim --link ethernet -- ofv check");
    assert!(others.contains("RoCE") && !others.contains("GRH"), "{others}");
}

#[test]
fn the_selftest_takes_a_full_members_pkey() {
    let (scratch, check) = (Scratch::default(), "ofv sim --limited-pkey -- ofv check --selftest");
    for option in ["", "--pkey-index 1"] {
        assert_has(&scratch.ok(format!("{check} {option}")), "duplex QPs: passed");
    }
    for index in [0, 2, 65535] {
        assert_one_line(
            &scratch,
            &format!("{check} --pkey-index {index}"),
            1,
            "no full-member P_Key",
        );
    }
}

#[test]
fn a_low_limit_on_locked_memory_gets_a_warning_where_programs_are_to_run() {
    let scratch = Scratch::default();
    let output = scratch.ok("ulimit -Sl 64; ofv sim -- ofv check");
    for words in
        ["limited to 64 KiB", "limits.conf", "LimitMEMLOCK", "PropagateResourceLimitsExcept"]
    {
        assert_has(&output, words);
    }
    let on_login_node = report(&scratch, "ulimit -Sl 64; ofv check --no-adapter cat", 0);
    assert_eq!(on_login_node["warnings"], json!([]));
}

#[test]
fn an_old_libibverbs_that_has_two_paths_gets_one_warning() {
    let script =
        "ln -s ofed alias; LD_LIBRARY_PATH=ofed:alias:$LD_LIBRARY_PATH ofv sim -- ofv check";
    assert_eq!(site().ok(script).matches("is an old libibverbs").count(), 1);
}

#[test]
fn it_says_which_rdma_core_is_in_use() {
    let scratch = Scratch::default();
    let own = scratch.path("libibverbs.so.1").display().to_string();
    let check = "cp $(gcc -print-file-name=libibverbs.so.1) . && LD_LIBRARY_PATH=$PWD ofv check --no-adapter cat";
    assert_has(&scratch.ok(check), &format!("rdma-core: the system's, {own}, "));
    let in_use = &report(&scratch, check, 0)["rdma_core"];
    assert_eq!((&in_use["path"], &in_use["bundled"]), (&json!(own), &json!(false)));
}
