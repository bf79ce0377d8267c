//! MLNX_OFED's experimental verbs, beyond what the C tests of `tests/mlnx` check by themselves.

use ofverbs_tests::programs::{self, Case};
use ofverbs_tests::{Scratch, assert_has};
use serde_json::Value;

use crate::check::with_bare_ofv;

/// What the shim logs in the chosen C tests, when they run as binaries.
fn errors(is_chosen: impl Fn(&str) -> bool) -> String {
    let scratch = Scratch::default();
    let log = |case: &Case| {
        let command = format!("ofv run --exp -- {}", case.command());
        scratch.run(format!("OFV_LOG=error ofv sim -- {command}")).expect(0).stderr
    };
    let cases = programs::cases(&["mlnx_49/mlnx/objects", "mlnx_49/mlnx/work"]);
    cases.iter().filter(|case| case.needs == "any" && is_chosen(&case.name)).map(log).collect()
}

#[test]
fn the_log_names_what_is_refused() {
    let log = |test: &str| errors(|name| name == test);
    let creating = log("creating_a_qp_refuses_what_is_not_served");
    assert_has(
        &creating,
        "exp_create_flags has 0x200 (IBV_EXP_QP_CREATE_UMR), which is not served",
    );
    assert_has(&creating, "ibv_exp_qp_init_attr.comp_mask has 0x80000000 (an unknown bit)");
    assert_has(&creating, "failed: IBV_EXP_QPT_DC_INI is not served");
    let modifying = log("modifying_a_qp_refuses_what_is_not_served_and_changes_nothing");
    assert_has(&modifying, "mask has 0x40000000000000 (IBV_EXP_QP_DC_KEY)");
    let posting = log("posting_refuses_what_is_not_served");
    assert_has(&posting, "exp_send_flags has 0x200000000 (IBV_EXP_SEND_WITH_CALC)");
    assert_has(&posting, "opcode 0x65) failed");
    // What is needed depends on the installed rdma-core.
    assert_has(&posting, "opcode 0x63) failed: masked atomics need ");
}

/// The shim's names for bits and the header's are two lists.
#[test]
fn the_header_gives_each_name_in_the_log_the_same_value() {
    let scratch = Scratch::default();
    let words = ["refuses", "region", "a_cq", "moderation"];
    scratch.write("log", errors(|name| words.iter().any(|word| name.contains(word))));
    let named = scratch.ok(
        r#"sed -nE 's/.* has (0x\w+) \((IBV_\w+)\).*/_Static_assert(\2 == \1, "");/p' log | sort -u"#,
    );
    assert!(named.lines().count() > 40, "{named}");
    scratch.write("names.c", format!("#include <infiniband/verbs.h>\n{named}"));
    scratch.ok("ofv build --exp -- gcc -c names.c");
}

#[test]
fn the_log_names_what_device_memory_needs() {
    let test = "an_adapter_without_memory_reports_none_and_refuses_it";
    let cases = programs::cases(&["mlnx_49/mlnx/memory"]);
    let command = cases.iter().find(|case| case.name == test).unwrap().command();
    let run = format!("OFV_LOG=error ofv sim --device-memory 0 -- ofv run --exp -- {command}");
    assert_has(
        &Scratch::default().run(run).expect(0).stderr,
        "device memory needs an adapter that",
    );
}

#[test]
fn the_example_of_legacy_xrc_runs_with_the_switch_too() {
    let scratch = Scratch::default();
    scratch.ok("ofv build -- gcc -o example $ROOT/examples/shared_receive.c -libverbs");
    assert_has(&scratch.ok("OFV_EXP=1 ofv sim -- ./example"), crate::EXAMPLE_PASSED);
}

const MARK: &str = r#"'-DMESSAGE="invalid comp_mask !!!"'"#;
const MARK_OF_2: &str = r#"'-DMESSAGE="resetting invalid comp_mask !!!"'"#;

/// `./app` fails unless it is shown the table. `libother.so` only has to be loaded.
fn build_table_user(scratch: &Scratch, app: &str, library: &str) {
    let compile = "gcc $CFLAGS -O2 $ROOT/tests/programs/wants_table.c";
    scratch.ok(format!(
        "{compile} -shared -fPIC -o libother.so {library} -libverbs
         {compile} -o app {app} -Wl,--as-needed -libverbs -Wl,--no-as-needed ./libother.so"
    ));
}

#[test]
fn check_prints_the_flag_exactly_where_it_makes_the_difference() {
    let scratch = Scratch::default();
    for (app, library, command) in [
        (MARK, "", "ofv run -- ./app"),
        ("", MARK, "ofv run -- ./app"),
        ("-DBY_DLSYM", MARK, "ofv run -- ./app"),
        ("", "", "ofv run --exp -- ./app"),
        (&format!("-DBY_DLSYM {MARK}"), "", "ofv run --exp -- ./app"),
        (&format!("-DWRITABLE {MARK}"), "", "ofv run --exp -- ./app"),
        ("", &format!("-DMODERN {MARK}"), "ofv run --exp -- ./app"),
        (MARK, MARK_OF_2, "./app"),
        (&format!("-DMODERN {MARK}"), "-DMODERN", "./app"),
    ] {
        build_table_user(&scratch, app, library);
        let report: Value = serde_json::from_str(&with_bare_ofv(
            &scratch.ok("ofv check --no-adapter --json ./app"),
        ))
        .unwrap();
        assert_eq!(report["binary"]["command"], command, "{app}, {library}");
        assert_eq!(report["binary"]["needs_exp"], command.contains("--exp"));
        let gets_table =
            |flag| scratch.run(format!("ofv sim -- ofv run {flag} -- ./app")).status.success();
        assert_eq!(
            [gets_table(""), gets_table("--exp")],
            [command == "ofv run -- ./app", command != "./app"],
            "{app}, {library}"
        );
    }
}

#[test]
fn an_inherited_flag_spares_a_binary_of_mlnx_ofed_2_and_a_modern_one() {
    let scratch = Scratch::default();
    for kind in [MARK_OF_2, "-DMODERN"] {
        build_table_user(&scratch, kind, kind);
        scratch.run("ofv sim -- ofv run --exp -- sh -c 'ofv run -- ./app'").expect(1);
    }
}
