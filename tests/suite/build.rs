//! `ofv build`, and what all the wrapping commands promise.

mod probes;
mod sites;

use std::os::unix::process::ExitStatusExt;

use ofverbs_tests::{Scratch, assert_has};

use crate::EXAMPLE_PASSED;

#[test]
fn configure_probes_find_the_legacy_names_with_and_without_a_header() {
    let scratch = Scratch::default();
    for name in ["ibv_open_xrc_domain", "ibv_create_xrc_rcv_qp", "ibv_open_device"] {
        scratch.write(
            "probe.c",
            format!(
                "char {name}(void); int main(int c, char **v) {{ return c > 1 && v && {name}(); }}"
            ),
        );
        for compiler in
            ["gcc", "clang", "/usr/bin/gcc -fuse-ld=bfd", "gcc -L/usr/lib/$(gcc -print-multiarch)"]
        {
            scratch.ok(format!("ofv build -- {compiler} probe.c -libverbs && ./a.out"));
        }
        assert_eq!(
            scratch.run("gcc probe.c -libverbs").status.success(),
            name == "ibv_open_device"
        );
    }
    scratch.write("declared.c", "#include <infiniband/verbs.h>\nint main(void) { (void)ibv_create_xrc_rcv_qp; return IBV_QPT_XRC - 5; }");
    scratch.ok("ofv build -- gcc declared.c -libverbs && ./a.out");
}

#[test]
fn the_experimental_names_are_opt_in() {
    let scratch = Scratch::default();
    for header in ["verbs.h", "verbs_exp.h"] {
        scratch.write(
            "exp.c",
            format!("#include <infiniband/{header}>\nvoid *f = ibv_exp_create_qp;"),
        );
        scratch
            .ok("ofv build --exp -- gcc -c exp.c && ofv build --exp -- ofv build -- gcc -c exp.c");
        scratch.run("ofv build -- gcc -c exp.c").expect(1);
    }
}

#[test]
fn a_cmake_project_that_finds_libibverbs_by_its_path_builds() {
    let scratch = Scratch::default();
    scratch.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(old C)\nfind_library(VERBS ibverbs)\n\
         add_executable(old $ENV{ROOT}/examples/shared_receive.c)\ntarget_link_libraries(old ${VERBS})\n",
    );
    let output =
        scratch.ok("ofv build -- cmake -B out . && ofv build -- make -C out && ofv sim -- out/old");
    assert_has(&output, EXAMPLE_PASSED);
}

#[test]
fn a_program_without_verbs_is_built_as_usual() {
    let scratch = Scratch::default();
    scratch.write("plain.c", "int main(void) { return 0; }");
    scratch.ok("gcc -o usual plain.c && ofv build -- gcc -o wrapped plain.c && cmp usual wrapped");
}

#[test]
fn the_commands_nest_in_any_order() {
    let scratch = Scratch::default();
    scratch
        .write("cm.c", "#include <rdma/rdma_cma.h>\nint main(void) { return !rdma_event_str(0); }");
    for order in [
        "build run sim",
        "build sim run",
        "run build sim",
        "run sim build",
        "sim build run",
        "sim run build",
        "sim run build sim run build",
    ] {
        let wrappers: String =
            order.split(' ').map(|command| format!("ofv {command} -- ")).collect();
        let job = "cc cm.c -lrdmacm && ./a.out && cc $ROOT/examples/shared_receive.c -libverbs && ./a.out";
        let finished = scratch.run(format!("{wrappers} bash -c '{job}'")).expect(0);
        assert_has(&finished.stdout, EXAMPLE_PASSED);
        assert_eq!(finished.stderr, "");
    }
}

#[test]
fn the_commands_add_to_the_callers_variables() {
    let scratch = Scratch::default();
    let show = "ofv build -- ofv run -- ofv sim -- printenv CPATH LD_LIBRARY_PATH LD_PRELOAD PKG_CONFIG_PATH";
    let with = scratch.ok(format!(
        "CPATH=/mine LD_LIBRARY_PATH=/mine LD_PRELOAD=libm.so.6 PKG_CONFIG_PATH=/mine {show}"
    ));
    assert!(
        with.lines().all(|line| line
            .split(':')
            .skip(1)
            .any(|entry| ["/mine", "libm.so.6"].contains(&entry))),
        "{with}"
    );
    let without =
        scratch.ok(format!("CPATH= LD_LIBRARY_PATH= LD_PRELOAD= PKG_CONFIG_PATH= {show}"));
    assert!(
        without.lines().flat_map(|line| line.split(':')).all(|entry| entry.starts_with('/')),
        "{without}"
    );
}

#[test]
fn the_commands_pass_on_stdio_and_the_exit_status() {
    let scratch = Scratch::default();
    for command in ["build", "run", "sim"] {
        let finished = scratch
            .run(format!("echo in | ofv {command} -- sh -c 'cat; echo err >&2; exit 42'"))
            .expect(42);
        assert_eq!((finished.stdout.as_str(), finished.stderr.as_str()), ("in\n", "err\n"));
        assert_eq!(scratch.ok(format!("ofv {command} echo --help -x")), "--help -x\n");
        assert_eq!(
            scratch.run(format!("exec ofv {command} -- sh -c 'kill -USR1 $$'")).status.signal(),
            Some(10)
        );
        assert_has(
            &scratch.run(format!("ofv {command} -- no-such-program")).expect(127).stderr,
            "cannot run no-such-program",
        );
        scratch.run(format!("ofv {command} -- /etc/passwd")).expect(126);
        scratch.run(format!("ofv {command}")).expect(2);
    }
    assert_has(&scratch.run("$TARGET/release/ofv run -- true").expect(125).stderr, "make install");
}
