//! `ofv check`.

mod advice;
mod enabled;
mod host;
mod installations;
mod known;
mod linking;
mod text;

use ofverbs_tests::{Route, Scratch, UNPRIVILEGED, assert_has, target};
use serde_json::{Value, json};

use crate::old_binaries::{build_by_handle, with_app};

/// Whether the rdma-core under test is new enough for them.
fn has_masked_atomics(scratch: &Scratch) -> bool {
    scratch.ok("gcc -E - <<<'#include <infiniband/mlx5dv.h>'").contains("mlx5dv_wr_raw_wqe")
}

/// Commands name `ofv` by its full path, which differs from one checkout to the next.
pub fn with_bare_ofv(output: &str) -> String {
    output.replace(target().join("stage/bin/ofv").to_str().unwrap(), "ofv")
}

fn report(scratch: &Scratch, script: &str, status: i32) -> Value {
    let finished = scratch.run(format!("{script} --json")).expect(status);
    assert_eq!(finished.stderr, "");
    let report: Value = serde_json::from_str(&with_bare_ofv(&finished.stdout)).unwrap();
    assert_eq!(
        (report["working"].as_bool(), report["problem"].is_null()),
        (Some(status == 0), status == 0)
    );
    report
}

/// One line, with the cause and then the next step.
#[track_caller]
fn assert_one_line(scratch: &Scratch, script: &str, status: i32, cause: &str) {
    let stderr = scratch.run(script).expect(status).stderr;
    assert_has(&stderr, cause);
    assert!(stderr.lines().count() == 1 && stderr.contains("; "), "{stderr}");
}

#[test]
fn it_lists_each_adapter_with_its_provider_and_workaround() {
    let (scratch, check) =
        (Scratch::default(), "ofv sim --adapter ibp1s0 --adapter mlx4_0 -- ofv check");
    for name in ["ibp1s0", "mlx4_0"] {
        assert_has(
            &scratch.ok(check),
            &format!("{name}: provider mlx5, XRC, shared receive QPs, workaround mlx5-open-qp\n"),
        );
    }
    assert_eq!(
        report(&scratch, &format!("{check} --device mlx4_0"), 0)["adapters"],
        json!([{ "name": "mlx4_0", "provider": "mlx5", "active_ports": [1, 2], "xrc": true,
            "shared_receive_qps": true, "workaround": "mlx5-open-qp", "error": null,
            "experimental_features": { "masked_atomics": has_masked_atomics(&scratch), "device_memory": true, "timestamps": true } }])
    );
}

#[test]
fn a_host_that_will_not_work_gets_one_line() {
    let scratch = Scratch::default();
    assert_one_line(&scratch, "ofv sim -- env SYSFS_PATH=$PWD ofv check", 1, "no RDMA adapter");
    assert_one_line(&scratch, "ofv sim --no-xrc -- ofv check", 1, "no adapter here has XRC");
    assert_eq!(
        scratch.run("ofv sim --no-xrc -- ofv check").stdout,
        "mlx5_0: provider mlx5, no XRC\n"
    );
    assert_one_line(&scratch, "ofv sim -- ofv check --device other", 2, "no adapter named other");
    let locked = format!(
        "{UNPRIVILEGED} $AS_USER ofv sim -- sh -c 'chmod 0 $OFV_SIM_DIR/uverbs0 && ofv check'"
    );
    assert_one_line(&scratch, &locked, 1, "no permission to open /dev/infiniband/uverbs0");
}

#[test]
fn it_names_an_old_binarys_legacy_symbols_and_a_command_that_works() {
    let scratch = with_app();
    scratch.ok("mv app 'my app'");
    let binary = &report(&scratch, "ofv sim -- ofv check 'my app'", 0)["binary"];
    assert!(binary["legacy_symbols"].as_array().unwrap().contains(&json!("ibv_open_xrc_domain")));
    assert_eq!(
        (&binary["missing_symbols"], &binary["command"]),
        (&json!([]), &json!("ofv run -- './my app'"))
    );
    assert_eq!(
        scratch.ok(format!("ofv sim -- {}", binary["command"].as_str().unwrap())),
        "exchanged\n"
    );
    assert_has(
        &with_bare_ofv(&scratch.ok("ofv sim -- ofv run -- ofv check './my app'")),
        "  run it with: ofv run -- './my app'\n",
    );
    assert_eq!(report(&scratch, "ofv sim --no-xrc -- ofv check 'my app'", 1)["binary"], *binary);
}

#[test]
fn it_follows_dependencies_and_runs_none_of_them() {
    let scratch = Scratch::default();
    scratch.write(
        "mpi.c",
        "#include <stdio.h>\n#include <infiniband/verbs.h>\n__attribute__((constructor)) void ran(void) { fopen(\"ran\", \"w\"); }\n\
         void *mpi[] = { ibv_reg_xrc_rcv_qp, ibv_exp_get_device_attr, ibv_cmd_create_xrc_srq, ibv_create_qp };",
    );
    scratch.write("app.c", "extern void *mpi[]; int main(void) { return !mpi[0]; }");
    scratch.ok(Route::Old("LAYOUT_B").compile("-shared -fPIC -o libmpi.so mpi.c"));
    scratch.ok("mkdir ofed && cp standin.so ofed/libibverbs.so.1");
    scratch.ok("mkdir lib && mv libmpi.so lib && gcc -o app app.c -Llib -lmpi -Wl,-rpath,'$ORIGIN/lib',--allow-shlib-undefined");
    for file in ["app", "lib/libmpi.so"] {
        let binary = &report(&scratch, &format!("ofv sim -- ofv check {file}"), 1)["binary"];
        assert_eq!(binary["legacy_symbols"], json!(["ibv_reg_xrc_rcv_qp"]));
        assert_eq!(
            binary["missing_symbols"],
            json!(["ibv_cmd_create_xrc_srq@IBVERBS_1.1", "ibv_exp_get_device_attr@IBVERBS_1.1"])
        );
        assert_eq!(binary["command"], Value::Null);
    }
    assert!(!scratch.path("ran").exists());
    scratch.ok("LD_LIBRARY_PATH=$PWD/ofed ./app && rm ran");
    assert_eq!(
        report(&scratch, "rm lib/libmpi.so && ofv sim -- ofv check app", 1)["binary"]["missing_libraries"],
        json!(["libmpi.so"])
    );
}

#[test]
fn it_tells_which_programs_need_no_wrapper() {
    let scratch = Scratch::default();
    build_by_handle(&scratch);
    scratch.ok("ofv build -- gcc -o rebuilt $ROOT/examples/shared_receive.c -libverbs && cp $(which ibv_devinfo) modern");
    for (options, file, command) in [
        ("", "by_handle", "ofv run -- ./by_handle"),
        ("", "rebuilt", "./rebuilt"),
        ("--no-xrc", "modern", "./modern"),
    ] {
        assert_eq!(
            report(&scratch, &format!("ofv sim {options} -- ofv check {file}"), 0)["binary"]["command"],
            command
        );
    }
    assert_has(&scratch.ok("ofv check cat"), "legacy symbols: none");
}

#[test]
fn a_file_that_cannot_be_judged_gets_one_line() {
    let scratch = with_app();
    scratch.ok(
        r"echo '#!/bin/sh' >script && echo text >text && : >empty && mkfifo fifo && head -c 5000 app >cut && head -c 10 app >stub
          patched() { cp app $1 && printf $3 | dd of=$1 bs=1 seek=$2 conv=notrunc status=none; }
          patched narrow 4 '\1' && patched foreign 18 '\25'
          echo 'int main(void) { return 0; }' | gcc -static -o static -x c -",
    );
    for (file, status, cause) in [
        ("absent", 2, "No such file"),
        ("tmp", 2, "not a regular file"),
        ("fifo", 2, "not a regular file"),
        ("script", 2, "is a script"),
        ("text", 2, "not an ELF file"),
        ("empty", 2, "not an ELF file"),
        ("narrow", 1, "32-bit"),
        ("foreign", 1, "another kind of processor"),
        ("cut", 1, "truncated"),
        ("stub", 1, "truncated"),
        ("static", 1, "not dynamically linked"),
    ] {
        assert_one_line(&scratch, &format!("ofv sim -- ofv check ./{file}"), status, cause);
        assert_has(
            report(&scratch, &format!("ofv sim -- ofv check ./{file}"), status)["problem"]
                .as_str()
                .unwrap(),
            cause,
        );
    }
}

#[test]
fn the_selftest_passes_on_infiniband_and_roce_on_the_chosen_port() {
    let scratch = Scratch::default();
    for (option, link) in [("infiniband", "InfiniBand"), ("ethernet", "RoCE")] {
        let check = format!(
            "ofv sim --link {option} --adapter a --adapter b -- ofv check --selftest --device b --port 2"
        );
        let passed = json!({ "passed": true, "error": null });
        let selftest = &report(&scratch, &check, 0)["selftest"];
        assert_eq!(
            json!(["device", "port", "link", "shared", "duplex"].map(|field| &selftest[field])),
            json!(["b", 2, link, passed, passed])
        );
    }
    assert_one_line(&scratch, "ofv sim -- ofv check --selftest --port 3", 2, "no port 3");
    assert_one_line(
        &scratch,
        "ofv sim --link ethernet -- ofv check --selftest --gid-index 7",
        1,
        "no such GID",
    );
    scratch.run("ofv check --port 1").expect(2);
}

#[test]
fn the_selftest_connects_64_duplex_pairs() {
    let script =
        "ofv sim --trace trace -- ofv check --selftest >/dev/null && grep -c ' DESTROY_QP' trace";
    // Each pair has two QPs, and each QP two halves.
    assert!(Scratch::default().ok(script).trim().parse::<u32>().unwrap() >= 64 * 4);
}

#[test]
fn the_selftest_says_which_part_failed() {
    let scratch = Scratch::default();
    let output = scratch.run("ofv sim --numbering far -- ofv check --selftest").expect(1).stdout;
    assert_has(&output, "shared receive QP: passed\n  duplex QPs: FAILED: a QP can only send");
    let nth = scratch.ok("ofv sim --trace trace -- ofv check --selftest >/dev/null && grep -v ' OPEN -' trace >commands && grep -n -m1 MODIFY_QP commands | cut -d: -f1");
    let output = scratch
        .run(format!("ofv sim --fail {}:ENOMEM -- ofv check --selftest", nth.trim()))
        .expect(1)
        .stdout;
    assert_has(&output, "shared receive QP: FAILED: ibv_modify_xrc_rcv_qp: Cannot allocate memory");
}
