//! A probe for a header or a name gets an answer that the code behind it can build on.

use ofverbs_tests::{Scratch, assert_has};

/// perftest 4.2 includes the two in this order.
#[test]
fn a_header_that_is_not_there_is_reported_missing_after_verbs_h_too() {
    let scratch = Scratch::default();
    for header in ["verbs_exp.h", "driver_exp.h", "ofa_verbs.h", "peer_ops.h"] {
        let source = format!("#include <infiniband/verbs.h>\n#include <infiniband/{header}>\n");
        scratch.write("probe.c", source);
        for compiler in ["gcc -c", "gcc -E", "clang -c"] {
            let errors = scratch.run(format!("ofv build -- {compiler} probe.c")).expect(1).stderr;
            assert_has(&errors, header);
        }
    }
}

#[test]
fn a_sources_own_verbs_exp_h_is_not_taken_for_the_switch() {
    let scratch = Scratch::default();
    scratch.ok("mkdir infiniband && echo '#error' >infiniband/verbs_exp.h");
    scratch.ok("ofv build -- gcc -I. -fsyntax-only -include infiniband/verbs.h -x c /dev/null");
}

/// Without this name, libfabric compiles a provider for libibverbs 1.1.
#[test]
fn driver_h_is_that_of_a_libibverbs_that_needs_no_dummy_provider() {
    let scratch = Scratch::default();
    scratch.write(
        "probe.c",
        "#include <infiniband/driver.h>
         static struct verbs_device *claim(const char *path, int version) { return 0; }
         int main(void) { verbs_register_driver(\"dummy\", claim); return 0; }",
    );
    scratch.ok("ofv build -- gcc -Wall -Werror probe.c -libverbs && ./a.out");
}

#[test]
fn a_source_that_reaches_the_systems_header_by_another_name_still_builds() {
    let scratch = Scratch::default();
    scratch.write("short.c", "#include <verbs.h>\n#include <rdma/rdma_cma.h>\nstruct ibv_qp qp;");
    scratch.ok("dirname $(gcc -M -include infiniband/verbs.h -x c /dev/null | grep -o '[^ ]*/verbs.h') >dir");
    for compiler in ["gcc", "clang"] {
        let compile = format!("{compiler} -Wall -Werror -I$(cat dir) -c short.c");
        let said = scratch.ok(format!("ofv build -- {compile} 2>&1"));
        // clang shows no message of a file that a system header includes.
        assert!(compiler == "clang" || said.contains("was included first"), "{said}");
        scratch.ok(format!("ofv build --exp -- {compile}"));
        scratch.ok("echo '#include <infiniband/verbs_exp.h>' | cat short.c - >exp.c");
        scratch.run(format!("ofv build --exp -- {compile} exp.c")).expect(1);
    }
}

#[test]
fn cpp_sees_every_struct_that_c_sees() {
    Scratch::default().ok(
        r"echo '#include <infiniband/verbs.h>' >tags.c
          ofv build --exp -- gcc -E -P tags.c | grep -oE '(struct|union|enum) ibv_\w+ *\{' >found
          sed -E 's/(.* (\w+)) *\{/\1 one_\2;/' found >>tags.c && grep -q one_ibv_exp_tso_caps tags.c
          ofv build --exp -- g++ -fsyntax-only tags.c",
    );
}

#[test]
fn a_capability_comes_with_its_flags_fields_and_verbs() {
    let scratch = Scratch::default();
    for compiler in ["gcc -std=gnu89", "clang++ -x c++"] {
        let faults = scratch.ok(format!(
            "ofv build --exp -- {compiler} -Wall -Wextra -Werror $ROOT/tests/programs/mlnx_features.c -libverbs
             ./a.out"
        ));
        assert_eq!(faults, "");
    }
}

/// bindgen gives libclang the words of this variable, and no wrapper sees that.
const AS_BINDGEN: &str =
    "$CLANG $BINDGEN_EXTRA_CLANG_ARGS -include infiniband/verbs.h -x c /dev/null";

#[test]
fn bindgen_reads_what_it_reads_without_ofv_build() {
    let scratch = Scratch::default();
    let [plain, overlaid] = ["", "ofv build --"].map(|wrapper| {
        scratch
            .ok(format!("CLANG=$(command -v clang) {wrapper} sh -c '{AS_BINDGEN} -E -P' | grep ."))
    });
    assert_has(&plain, "struct _compat_ibv_port_attr");
    assert!(plain == overlaid);
}

#[test]
fn bindgen_keeps_the_options_that_the_user_gave_it() {
    let scratch = Scratch::default();
    let show = "ofv build -- ofv build -- env | grep ^BINDGEN | sort";
    assert_eq!(
        scratch.ok(format!("BINDGEN_EXTRA_CLANG_ARGS=-DA BINDGEN_EXTRA_CLANG_ARGS_x=-DB {show}")),
        "BINDGEN_EXTRA_CLANG_ARGS=-DA -DOFV_FOR_BINDGEN\nBINDGEN_EXTRA_CLANG_ARGS_x=-DB -DOFV_FOR_BINDGEN\n"
    );
    scratch.ok("mkdir .cargo member");
    scratch.write(".cargo/config.toml", "[env]\nBINDGEN_EXTRA_CLANG_ARGS = \"-DA\"\n");
    assert_eq!(scratch.ok(format!("cd member && {show} || true")), "");
}

/// bindgen makes no binding for a function that has a body.
#[test]
fn no_function_of_the_library_becomes_inline() {
    let scratch = Scratch::default();
    let inline = |wrapper: &str| {
        scratch.ok(format!(
            r#"CLANG=$(command -v clang) {wrapper} sh -c '{AS_BINDGEN} -UOFV_FOR_BINDGEN -fsyntax-only -Xclang -ast-dump' |
               sed -nE "s/^.-FunctionDecl.* (ibv_\w+) '.* inline$/\1/p" | grep -v ^ibv_exp_"#
        ))
    };
    let system = inline("");
    for name in inline("ofv build --").lines().chain(inline("ofv build --exp --").lines()) {
        assert!(system.lines().any(|known| known == name), "{name}");
    }
}
