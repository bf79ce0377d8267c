//! What `ofv check` says of a tree after `ofv enable`.

use ofverbs_tests::{MPI_WITH_PLUGIN, Scratch, assert_has};
use serde_json::Value;

use super::{assert_one_line, report};

const CHECK: &str = "ofv check --no-adapter";

/// The version matrix has its rdma-core in LD_LIBRARY_PATH, which would come before a RUNPATH.
fn site() -> Scratch {
    ofverbs_tests::site().without("LD_LIBRARY_PATH")
}

/// The command for `path`, with `program` in place of a placeholder.
fn command(scratch: &Scratch, path: &str, program: &str) -> String {
    let report = report(scratch, &format!("{CHECK} {path}"), 0);
    let command = report["binary"]["command"].as_str().unwrap();
    command.replace("PROGRAM-THAT-LOADS-IT", program).replace("PROGRAM", program)
}

#[test]
fn commands_for_an_enabled_tree_work_without_ofv_run() {
    let in_rpath = "-Wl,--disable-new-dtags,-rpath,'$ORIGIN/../lib'";
    for build in [
        MPI_WITH_PLUGIN.to_owned(),
        format!("gcc -o mpi/bin/app main.o user.c -Lofed -libverbs {in_rpath}"),
        format!(
            "gcc -o mpi/bin/app main.o user.c -Lofed -libverbs {in_rpath} && cp -a ofed/* mpi/lib"
        ),
        "gcc -o mpi/bin/app -DBY_DLSYM main.o user.c -Wl,-rpath,'$ORIGIN/../lib'".into(),
        "gcc -shared -fPIC -o mpi/lib/libmpi.so user.c -Lofed -libverbs
         gcc -o mpi/bin/app main.o -Lmpi/lib -lmpi -Wl,-rpath-link,ofed"
            .into(),
    ] {
        let scratch = site();
        scratch.ok(format!("mkdir -p mpi/bin mpi/lib\n{build}"));
        let before = report(&scratch, &format!("{CHECK} mpi"), 0);
        assert_eq!(before["enabled"], Value::Null);
        scratch.ok("ofv enable mpi");
        for path in ["mpi", "mpi/bin/app"] {
            assert_has(&scratch.ok(format!("{CHECK} {path}")), "/mpi is enabled, and uses /");
            let command = command(&scratch, path, "mpi/bin/app");
            assert!(!command.contains("ofv run"), "{command} after {build}");
            scratch.ok(format!("ofv sim -- {command}"));
        }
        let after = report(&scratch, &format!("{CHECK} mpi"), 0);
        assert_eq!(after["installation"]["checked"], before["installation"]["checked"]);
        scratch.ok("ofv disable mpi");
        assert_eq!(report(&scratch, &format!("{CHECK} mpi"), 0), before);
    }
}

#[test]
fn a_plugin_gets_librdmacm_from_another_directory_than_libibverbs() {
    let scratch = site();
    scratch.ok(r#"mkdir -p mpi/lib/ucx
        echo 'void rdma_establish(void) {}' | gcc -shared -fPIC -o old.so -x c - \
            -Wl,-soname,librdmacm.so.1,--version-script=<(echo 'RDMACM_1.0 { rdma_*; };')
        gcc -shared -fPIC -o mpi/lib/ucx/libib.so -Wl,-soname,libib.so user.c -Lofed -libverbs
        echo 'void rdma_establish(void); void *used = rdma_establish;' | gcc -shared -fPIC \
            -o mpi/lib/ucx/plugin.so -x c - -x none -Wl,--no-as-needed old.so mpi/lib/ucx/libib.so
        echo 'void *dlopen(char *, int); int main(int n, char **v) { return !dlopen(v[1], 2); }' |
            gcc -o host -x c -
        ofv enable mpi"#);
    for path in ["mpi", "mpi/lib/ucx/plugin.so"] {
        let command = command(&scratch, path, "./host mpi/lib/ucx/plugin.so");
        assert!(!command.contains("ofv run"), "{command}");
        scratch.ok(command);
    }
}

#[test]
fn a_libibverbs_in_ld_library_path_comes_before_an_enabled_runpath() {
    let scratch = site();
    scratch.ok(format!(
        "{MPI_WITH_PLUGIN} ofv enable mpi && mkdir other && cp ofed/libibverbs.so.1 other"
    ));
    let report = report(&scratch, &format!("LD_LIBRARY_PATH=$PWD/other {CHECK} mpi/bin/app"), 0);
    let command = report["binary"]["command"].as_str().unwrap();
    assert_has(command, "ofv run");
    scratch.ok(format!("LD_LIBRARY_PATH=$PWD/other ofv sim -- {command}"));
}

#[test]
fn a_known_program_keeps_its_variables_in_an_enabled_tree() {
    for (strings, variable, demand) in [
        ("mca-btl-openib-device-params.ini", "env OFV_LINK=qdr ", "speed=4"),
        ("I_MPI_OFA_USE_XRC", "env LD_PRELOAD=", "strtok"),
    ] {
        let scratch = site();
        scratch.ok(format!(
            r#"mkdir -p mpi/lib && gcc -o mpi/app -DOLD -DRELEASE=1,4,3 -D_GNU_SOURCE '-DSTRINGS="{strings}"' \
                $ROOT/tests/programs/known.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN/lib' && ofv enable mpi"#
        ));
        let command = command(&scratch, "mpi/app", "");
        assert!(command.starts_with(variable) && !command.contains("ofv run"), "{command}");
        scratch.write("command", format!("{command} {demand}"));
        scratch.ok("ofv sim -- sh command");
    }
}

#[test]
fn an_enabled_tree_that_no_longer_works_gets_one_line() {
    for (damage, cause) in [
        ("rm -r copy", "which is gone"),
        ("find mpi -name libibverbs.so.1 -delete", "is not as `ofv enable` leaves it"),
        ("echo >mpi/.ofv-enabled", "is damaged"),
    ] {
        let scratch = site();
        scratch.ok(MPI_WITH_PLUGIN);
        scratch.ok(format!("cp -a $STAGE copy && copy/bin/ofv enable mpi && {damage}"));
        for path in ["mpi", "mpi/bin/app"] {
            assert_one_line(&scratch, &format!("{CHECK} {path}"), 1, cause);
        }
    }
}
