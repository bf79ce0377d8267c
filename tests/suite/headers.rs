//! The three header routes, under both compilers and in three languages.

use ofverbs_tests::{Scratch, assert_has};

use crate::EXAMPLE_PASSED;

const COMPILERS: [&str; 6] = [
    "gcc -std=gnu89",
    "gcc -std=c11",
    "g++ -x c++ -std=c++11",
    "clang -std=gnu89",
    "clang -std=c11",
    "clang++ -x c++ -std=c++11",
];
const OVERLAY: &str =
    "$(PKG_CONFIG_PATH=$STAGE/lib/pkgconfig pkg-config --cflags --libs ofverbs-legacy)";
const EXPLICIT: &str = "$(PKG_CONFIG_PATH=$STAGE/lib/pkgconfig pkg-config --cflags --libs ofverbs)";

/// Turns legacy source into the explicit API.
const RENAME: &str = r"sed -E -e 's/\bibv_(\w*xrc\w*|(create|modify|query|destroy)_(qp|srq)|post_\w+|close_device)\b/ofv_\1/g' \
    -e 's/struct ibv_(qp|srq|qp_init_attr|send_wr|async_event)\b/struct ofv_\1/g' \
    -e 's/IBV_(QPT_XRC|XRC_QP_EVENT_FLAG)\b/OFV_\1/g; s,infiniband/verbs.h,infiniband/ofverbs.h,'";

/// Builds and runs `legacy_syntax.c`, after these headers, with every compiler.
fn compiles_cleanly(headers: &[&str], flags: &str) {
    let scratch = Scratch::default();
    let includes: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
    scratch.write("test.c", includes + "#include <legacy_syntax.c>\n");
    for compiler in COMPILERS {
        scratch.ok(format!("{compiler} -Wall -Wextra -Werror -I$ROOT/tests/programs test.c {flags} -lrdmacm && ./a.out"));
    }
}

#[test]
fn the_overlay_compiles_cleanly_before_rdma_cma() {
    compiles_cleanly(&["infiniband/verbs.h", "rdma/rdma_cma.h"], OVERLAY);
}

#[test]
fn the_overlay_compiles_cleanly_after_rdma_cma_and_with_the_other_headers() {
    let flags = format!("{OVERLAY} -I$STAGE/lib/ofverbs/exp");
    compiles_cleanly(
        &[
            "rdma/rdma_cma.h",
            "infiniband/verbs.h",
            "infiniband/verbs_exp.h",
            "infiniband/ofverbs.h",
        ],
        &flags,
    );
}

#[test]
fn ofed_verbs_compiles_cleanly() {
    let headers = [
        "infiniband/ofverbs-defs.h",
        "infiniband/verbs.h",
        "infiniband/ofverbs.h",
        "rdma/rdma_cma.h",
    ];
    compiles_cleanly(&headers, &format!("-DOFED_VERBS {EXPLICIT}"));
}

#[test]
fn an_initializer_keeps_every_field_that_it_names() {
    let scratch = Scratch::default();
    let ofed_verbs = format!("-DOFED_VERBS -include infiniband/ofverbs-defs.h {EXPLICIT}");
    for flags in [&ofed_verbs, OVERLAY] {
        // C++11 has no such initializers.
        for compiler in COMPILERS.iter().filter(|compiler| !compiler.contains("++")) {
            scratch.ok(format!(
                "{compiler} -Wall -Wextra -Werror $ROOT/tests/programs/initializers.c {flags} && ./a.out"
            ));
        }
    }
}

#[test]
fn the_explicit_header_compiles_cleanly_and_leaves_the_ibv_names_alone() {
    let scratch = Scratch::default();
    scratch.write(
        "test.c",
        "#include <infiniband/ofverbs-defs.h>\n#include <infiniband/ofverbs.h>\nint ibv_open_xrc_domain, IBV_QPT_XRC;\n\
         int main(void) { struct ofv_qp_init_attr a; a.qp_type = OFV_QPT_XRC; return !!ofv_create_qp(0, &a); }\n",
    );
    for compiler in COMPILERS {
        scratch.ok(format!("{compiler} -Wall -Wextra -Werror test.c {EXPLICIT} && ./a.out"));
    }
}

#[test]
fn the_example_runs_through_each_route() {
    let scratch = Scratch::default();
    for build in [
        "ofv build -- gcc $CFLAGS $ROOT/examples/shared_receive.c -libverbs".to_owned(),
        format!(
            "gcc $CFLAGS -DOFED_VERBS -include infiniband/ofverbs-defs.h $ROOT/examples/shared_receive.c {EXPLICIT}"
        ),
        format!(
            "ofv build -- gcc $CFLAGS -DOFED_VERBS -include infiniband/ofverbs-defs.h $ROOT/examples/shared_receive.c {EXPLICIT}"
        ),
        format!(
            "{RENAME} $ROOT/examples/shared_receive.c >explicit.c && gcc $CFLAGS explicit.c {EXPLICIT}"
        ),
    ] {
        assert_has(&scratch.ok(format!("{build} && ofv sim -- ./a.out")), EXAMPLE_PASSED);
        let imports = scratch.ok("nm -Du a.out");
        assert_has(&imports, "ofv_create_qp@OFVERBS_1.0");
        assert!(!imports.contains("ibv_create_qp"), "{build}");
    }
    assert_has(&scratch.ok("ofv sim --link ethernet -- ./a.out"), EXAMPLE_PASSED);
}

#[test]
fn a_modern_program_behaves_the_same_through_the_overlay() {
    let scratch = Scratch::default();
    for compiler in ["gcc", "clang++ -x c++"] {
        let [plain, overlaid] = ["", "ofv build --"].map(|wrapper| {
            scratch.ok(format!(
                "{wrapper} {compiler} -Wall -Wextra -Werror $ROOT/tests/programs/modern.c -libverbs
                 ofv sim --link ethernet --trace trace -- ./a.out && cut -d' ' -f2- trace"
            ))
        });
        assert_has(&plain, "0 64 3 8: a frame with more than an Ethernet header in it");
        assert_eq!(plain, overlaid);
        assert_has(&scratch.ok("nm -Du a.out"), "ofv_create_qp");
    }
}

#[test]
fn the_overlay_survives_dependency_scans_and_separate_preprocessing() {
    let scratch = Scratch::default();
    let source = "$ROOT/examples/shared_receive.c";
    for compiler in ["gcc", "clang"] {
        let steps = format!(
            "{compiler} -M {source} && {compiler} -E {source} >x.i && {compiler} -Wall -Werror x.i -libverbs"
        );
        assert_has(
            &scratch.ok(format!("ofv build -- bash -c '{steps}' && ofv sim -- ./a.out")),
            EXAMPLE_PASSED,
        );
    }
}

#[test]
fn a_header_in_the_wrong_place_or_on_32_bits_says_so() {
    let scratch = Scratch::default();
    scratch.ok("mkdir -p odd/infiniband && touch odd/infiniband/verbs.h");
    for (flags, message) in [
        (
            "-DOFED_VERBS -include infiniband/verbs.h -include $STAGE/include/infiniband/ofverbs-defs.h -I$STAGE/include",
            "before any other RDMA header",
        ),
        (
            "-include infiniband/verbs.h -include $STAGE/lib/ofverbs/overlay/infiniband/verbs.h -I$STAGE/lib/ofverbs/exp -include infiniband/verbs_exp.h",
            "was included first",
        ),
        (
            "-I$STAGE/lib/ofverbs/overlay -Iodd -include infiniband/verbs.h",
            "not one that the overlay fits",
        ),
        (
            "--target=i686-linux-gnu -I$STAGE/lib/ofverbs/overlay -include infiniband/verbs.h",
            "needs a 64-bit target",
        ),
        (
            "--target=i686-linux-gnu -I$STAGE/include -include infiniband/ofverbs.h",
            "needs a 64-bit target",
        ),
    ] {
        assert_has(
            &scratch.run(format!("clang -fsyntax-only {flags} -x c /dev/null")).expect(1).stderr,
            message,
        );
    }
}

/// So that `make test-matrix` cannot pass by testing the system's instead.
#[test]
fn the_tests_use_the_rdma_core_that_they_were_given() {
    let prefix = std::env::var("RDMA_CORE")
        .ok()
        .filter(|prefix| !prefix.is_empty())
        .unwrap_or("/usr".into());
    let found = Scratch::default().ok(
        "ofv build -- gcc -M -include infiniband/verbs.h -x c /dev/null | grep -o '[^ ]*/verbs_api.h'
         LD_DEBUG=libs ofv sim -- ofv check 2>&1 | sed -n 's/.*calling init: \\(.*lib\\(mlx5\\|ibverbs\\).*\\)/\\1/p' | xargs realpath",
    );
    assert_has(&found, "libmlx5");
    assert!(found.lines().all(|path| path.starts_with(&prefix)), "not all in {prefix}:\n{found}");
}
