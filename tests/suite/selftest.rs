//! What `ofv check --selftest` says of masked atomics, device memory and timestamps.

use ofverbs_tests::{Scratch, assert_has};
use serde_json::{Value, json};

const FEATURES: [&str; 3] = ["masked_atomics", "device_memory", "timestamps"];

fn selftest(scratch: &Scratch, check: &str, status: i32) -> Value {
    let output = scratch.run(format!("{check} --selftest --json")).expect(status).stdout;
    serde_json::from_str::<Value>(&output).unwrap()["selftest"].take()
}

fn verdicts(selftest: &Value) -> Value {
    json!(FEATURES.map(|feature| &selftest[feature]["passed"]))
}

/// It has a copy of the tree, with tests/programs/spoil.c in the shim's place.
fn with_spoiler() -> Scratch {
    let scratch = Scratch::default();
    scratch.ok(r#"cp -a $STAGE tree; shim=$STAGE/lib/libofverbs.so.1
        ofv build --exp -- gcc $CFLAGS -fPIC -DSHIM="\"$shim\"" -c $ROOT/tests/programs/spoil.c
        # Every other verb is found in the shim, which this stub makes it need by its path.
        gcc -shared -o stub.so -Wl,-soname,$shim -xc /dev/null
        rm tree/lib/libofverbs.so.1
        gcc -shared -o tree/lib/libofverbs.so.1 spoil.o -Wl,--no-as-needed stub.so -ldl"#);
    scratch
}

fn spoilt(what: &str) -> String {
    format!("SPOIL='{what}' ofv sim -- tree/bin/ofv check")
}

#[test]
fn every_feature_passes_on_each_model_and_link() {
    for options in ["", "--model connectx-7", "--link ethernet", "--require-grh --limited-pkey"] {
        assert_has(
            &Scratch::default().ok(format!("ofv sim {options} -- ofv check --selftest")),
            "  masked atomics: passed\n  device memory: passed\n  timestamps: passed\n",
        );
    }
}

#[test]
fn the_json_has_all_that_a_report_needs() {
    let scratch = Scratch::default();
    let report = selftest(&scratch, "ofv sim --model connectx-7 -- ofv check", 0);
    let (versions, hardware) = (&report["versions"], &report["hardware"]);
    assert_eq!(versions["kernel"], scratch.ok("uname -r").trim());
    assert_has(&scratch.ok("ofv --version"), versions["ofverbs"].as_str().unwrap());
    assert!(versions["rdma_core"].as_str().unwrap().parse::<f32>().unwrap() >= 28.0);
    assert_eq!(versions["firmware"], "28.39.1002");
    assert_eq!((&hardware["part_id"], &hardware["simulated"]), (&json!(4129), &json!(true)));
    assert_has(hardware["rate"].as_str().unwrap(), "NDR");
    assert!(hardware["board_id"].is_string());

    let results = report["masked_atomics"]["results"].as_array().unwrap();
    let result = |name: &str| results.iter().find(|result| result["name"] == name).unwrap();
    for size in [4, 8, 16, 32] {
        let swap = result(&format!("compare-and-swap of {size} bytes, the last bit differs"));
        assert_eq!(swap["found"]["byte_len"], size.to_string());
        assert_eq!(
            result(&format!("fetch-and-add of {size} bytes, uneven fields"))["passed"],
            true
        );
    }
    // 1, 2, 3 and 4 are added to bytes of 0xff.
    let add = result("fetch-and-add of 4 bytes, a carry stops at each byte");
    assert_eq!((&add["expected"]["target"], &add["found"]), (&json!("00010203"), &add["expected"]));
}

#[test]
fn a_missing_feature_is_explained_and_does_not_fail_it() {
    let scratch = with_spoiler();
    for (check, expected, reason) in [
        (
            "ofv sim --no-masked-atomics -- ofv check",
            json!([null, true, true]),
            "masked atomics: not served: the firmware has them turned off",
        ),
        (
            "ofv sim --device-memory 0 -- ofv check",
            json!([true, null, true]),
            "device memory: not served: the adapter has none",
        ),
        (
            &spoilt("no clock"),
            json!([true, true, null]),
            "timestamps: not served: the adapter or its driver reports no clock",
        ),
        (
            &spoilt("no large sizes"),
            json!([true, true, true]),
            "passed\n    not served: the adapter has none of 16 bytes",
        ),
    ] {
        assert_eq!(verdicts(&selftest(&scratch, check, 0)), expected, "{check}");
        assert_has(&scratch.ok(format!("{check} --selftest")), reason);
    }
}

#[test]
fn a_wrong_result_fails_it_and_is_shown() {
    let scratch = with_spoiler();
    assert_eq!(verdicts(&selftest(&scratch, &spoilt("nothing"), 0)), json!([true, true, true]));
    for (what, feature, line) in [
        ("masks", "masked atomics", "of 16 bytes, only the masked bits match: target: expected"),
        ("compare", "masked atomics", "of 4 bytes, the first bit differs: target: expected"),
        (
            "boundaries",
            "masked atomics",
            "of 8 bytes, a carry stops at each byte: target: expected",
        ),
        ("order", "masked atomics", "reply: expected 7fffffff, found ffffff7f"),
        ("overrun", "masked atomics", "other_bytes_changed: expected 0, found 1"),
        ("size", "masked atomics", "byte_len: expected 4, found 8"),
        ("opcode", "masked atomics", "opcode: expected 10, found 4"),
        ("key", "masked atomics", "of 32 bytes, all bits match: remote access error"),
        ("offset", "device memory", "a copy of 7 bytes: memory: expected"),
        ("stamp", "timestamps", "microseconds: expected"),
    ] {
        let finished = scratch.run(format!("{} --selftest", spoilt(what))).expect(1);
        assert_has(&finished.stdout, &format!("  {feature}: FAILED"));
        assert_has(&finished.stdout, line);
        assert_eq!(finished.stdout.matches("FAILED").count(), 1, "{}", finished.stdout);
        assert_has(&finished.stderr, &format!("the self-test of {feature} failed"));
    }
    assert_eq!(verdicts(&selftest(&scratch, &spoilt("order"), 1)), json!([false, true, true]));
}
