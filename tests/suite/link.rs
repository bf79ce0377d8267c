//! `OFV_LINK`: what each kind of program is told of a port's link.

use std::sync::LazyLock;

use ofverbs_tests::{Route, Scratch, assert_has};

const PROGRAMS: [&str; 4] = ["old", "rebuilt", "renamed", "modern"];
const NDR200: &str = "--model connectx-7 --width 2";

fn run(port: &str, settings: &str, programs: &[&str]) -> ofverbs_tests::Finished {
    static BUILT: LazyLock<Scratch> = LazyLock::new(|| {
        let (scratch, source) = (Scratch::default(), "$ROOT/tests/programs/link.c");
        scratch.ok(Route::Old("layout_a").compile(&format!("-o old {source}")));
        scratch.ok(Route::Rebuilt.compile(&format!("-o rebuilt {source}")));
        scratch.ok(format!(
            "gcc $CFLAGS -o modern {source} -libverbs
             gcc $CFLAGS -DOFED_VERBS -o renamed {source} \
                 $(PKG_CONFIG_PATH=$STAGE/lib/pkgconfig pkg-config --cflags --libs ofverbs)"
        ));
        scratch
    });
    let each = programs.iter().map(|program| format!("./{program}; echo; ")).collect::<String>();
    BUILT.run(format!("{settings} ofv sim {port} -- ofv run -- sh -ec '{each}'")).expect(0)
}

/// `old` is what every route but one must see, and `modern` what a modern program's inline verb must.
/// Each imports `ibv_query_port` or an old verb, so the function that it looks up takes it for old.
#[track_caller]
fn check(port: &str, settings: &str, old: &str, modern: &str) {
    let finished = run(port, settings, &PROGRAMS);
    let expected = format!("{old} {old} \n").repeat(3) + &format!("{modern} {old} \n");
    assert_eq!((finished.stdout, finished.stderr.as_str()), (expected, ""), "{port} {settings}");
}

#[test]
fn old_programs_see_at_most_four_lanes_of_edr_and_modern_ones_the_truth() {
    check(NDR200, "", "32/2", "128/16");
    check("--speed hdr", "OFV_LINK=auto", "32/2", "64/2");
    check("--link ethernet --width 2", "", "32/2", "32/16");
}

#[test]
fn real_tells_everyone_the_truth_and_a_named_speed_caps_every_route() {
    for (value, seen) in
        [("real", "128/16"), ("qdr", "4/2"), ("fdr", "16/2"), ("edr", "32/2"), ("hdr", "64/2")]
    {
        check(NDR200, &format!("OFV_LINK={value}"), seen, seen);
    }
}

#[test]
fn a_code_that_the_caller_knows_is_never_changed() {
    check("--speed fdr --width 1", "", "16/1", "16/1");
    check("--speed qdr", "OFV_LINK=hdr", "4/2", "4/2");
}

#[test]
fn the_log_has_the_true_link_and_a_bad_value_means_auto() {
    let finished = run(NDR200, "OFV_LOG=debug OFV_LINK=ndr", &["old"]);
    assert_eq!(finished.stdout, "32/2 32/2 \n");
    assert_has(
        &finished.stderr,
        "ignoring OFV_LINK=ndr: it takes auto, real, qdr, fdr, edr or hdr",
    );
    assert_has(&finished.stderr, "port 1 is 2x NDR, and is reported as 4x EDR");
}

#[test]
fn a_program_that_imports_no_verb_sees_the_truth_unless_a_speed_is_named() {
    let scratch = Scratch::default();
    scratch.ok("gcc $CFLAGS -DBY_DLSYM '-DSTRINGS=\"\"' -o app $ROOT/tests/programs/known.c");
    let start = format!("ofv sim {NDR200} -- ofv run -- ./app");
    for demand in ["speed=64", "lanes"] {
        scratch.run(format!("{start} {demand}")).expect(1);
        scratch.ok(format!("OFV_LINK=hdr {start} {demand}"));
    }
}
