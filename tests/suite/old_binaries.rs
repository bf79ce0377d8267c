//! Loading: the preload, `ofv run`, and their harmlessness. behaviour/ has the verbs on each layout.

use std::fs;

use ofverbs_tests::{PRELOAD, Route, SUPPORT, Scratch, UNPRIVILEGED, assert_has};

const OLD: Route = Route::Old("LAYOUT_A");

/// A script that gives rdma-core a place for which the tree has no façades, so that they are generated.
const OWN_RDMA_CORE: &str = "mkdir -p own && cp $(ldd app | awk '/libibverbs/ { print $3 }') own/
    export LD_LIBRARY_PATH=$PWD/own:$LD_LIBRARY_PATH";

/// With the old program `./app`.
pub fn with_app() -> Scratch {
    let scratch = Scratch::default();
    scratch.ok(OLD.compile(&format!("-o app $ROOT/tests/programs/plugin.c {SUPPORT}")));
    scratch
}

pub fn build_by_handle(scratch: &Scratch) {
    scratch.ok(
        "gcc $CFLAGS -DLAYOUT_A -I$ROOT/tests/old -o by_handle $ROOT/tests/programs/by_handle.c",
    );
}

#[test]
fn an_old_binary_dies_without_the_shim_and_runs_with_its_name_preloaded() {
    let scratch = with_app();
    assert_has(
        &scratch.run("ofv sim -- ./app").expect(127).stderr,
        "undefined symbol: ibv_open_xrc_domain, version IBVERBS_1.1",
    );
    let preloaded =
        "LD_LIBRARY_PATH=$STAGE/lib:$LD_LIBRARY_PATH LD_PRELOAD=libofverbs.so.1 ofv sim -- ./app";
    assert_eq!(scratch.ok(preloaded), "exchanged\n");
    assert_eq!(scratch.ok(format!("LD_BIND_NOW=1 {preloaded}")), "exchanged\n");
}

#[test]
fn run_covers_child_processes_and_an_rpath_to_an_old_libibverbs() {
    let scratch = Scratch::default();
    scratch.ok(OLD.compile(&format!(
        "-o app $ROOT/tests/programs/plugin.c {SUPPORT} -Wl,--disable-new-dtags,-rpath,$PWD/ofed"
    )));
    let finished = scratch.run("mkdir ofed && cp standin.so ofed/libibverbs.so.1 && ofv sim -- ofv run -- sh -c 'cd / && sh -c $OLDPWD/app'").expect(0);
    assert_eq!((finished.stdout.as_str(), finished.stderr.as_str()), ("exchanged\n", ""));
}

#[test]
fn mvapich2_gets_its_verbs_by_dlsym_on_a_handle() {
    let scratch = Scratch::default();
    build_by_handle(&scratch);
    for name in ["libibverbs.so", "libibverbs.so.1"] {
        assert_eq!(
            scratch.ok(format!("ofv sim -- ofv run -- ./by_handle {name}")),
            "closed with 0\n"
        );
        // The façade alone is enough, for a launcher that passes on only this variable.
        assert_eq!(
            scratch.ok(format!("ofv run -- env -u LD_PRELOAD ofv sim -- ./by_handle {name}")),
            "closed with 0\n"
        );
    }
    assert_has(
        &scratch.run(format!("ofv sim -- bash -c '{PRELOAD} ./by_handle libibverbs.so.1'")).stderr,
        "no ibv_open_xrc_domain",
    );
}

#[test]
fn open_mpi_has_its_verbs_in_a_plugin_that_is_closed_and_opened_again() {
    let scratch = Scratch::default();
    let plugin = format!("-shared -fPIC $ROOT/tests/programs/plugin.c {SUPPORT}");
    scratch.ok(OLD.compile(&format!("-o old.so {plugin}")));
    scratch.ok(Route::Rebuilt.compile(&format!("-o rebuilt.so {plugin}")));
    scratch.ok("gcc $CFLAGS -o host $ROOT/tests/programs/host.c");
    for (launcher, arguments) in [
        ("ofv run --", "./old.so deepbind"),
        ("ofv run --", "./old.so local"),
        (PRELOAD, "./old.so local"),
        ("", "./rebuilt.so local"),
        ("", "./rebuilt.so deepbind"),
    ] {
        assert_eq!(
            scratch.ok(format!("ofv sim -- bash -c '{launcher} ./host {arguments}'")),
            "exchanged\nexchanged\n"
        );
    }
}

fn elf_hash(name: &str) -> [u8; 4] {
    let step = |hash: u32, byte: u8| {
        let hash = (hash << 4) + u32::from(byte);
        (hash ^ (hash & 0xf000_0000) >> 24) & 0x0fff_ffff
    };
    name.bytes().fold(0, step).to_ne_bytes()
}

#[test]
fn run_follows_an_upgrade_of_rdma_core() {
    let scratch = with_app();
    let run = "LD_LIBRARY_PATH=$PWD/lib:$LD_LIBRARY_PATH ofv sim -- ofv run --";
    scratch.ok("mkdir lib && cp $(ldd app | awk '/libibverbs/ { print $3 }') lib/");
    assert_eq!(scratch.ok(format!("{run} ./app")), "exchanged\n");

    // The new release has a symbol version that the old one lacked.
    let mut library = fs::read(scratch.path("lib/libibverbs.so.1")).unwrap();
    let (old, new) = ("IBVERBS_1.14", "IBVERBS_1.99");
    for (from, to) in [(old.as_bytes(), new.as_bytes()), (&elf_hash(old), &elf_hash(new))] {
        let at = library.windows(from.len()).position(|window| window == from).unwrap();
        library[at..][..to.len()].copy_from_slice(to);
    }
    scratch.write("lib/libibverbs.so.1", library);
    scratch.write("new.c", "void ibv_query_qp_data_in_order(void); void *volatile f = ibv_query_qp_data_in_order; int main(void) { return !f; }");
    assert_has(&scratch.ok("gcc -o new new.c lib/libibverbs.so.1 && nm -Du new"), new);
    assert_eq!(scratch.ok(format!("{run} sh -c './new && ./app'")), "exchanged\n");
}

#[test]
fn many_ranks_of_a_user_who_cannot_write_to_the_prefix_start_at_once() {
    let scratch = with_app();
    let finished = scratch
        .run(format!(
            "{OWN_RDMA_CORE} {UNPRIVILEGED} $AS_USER ofv sim -- bash -ec 'for i in {{1..32}}; do ofv run -- ./app & pids+=($!); done
                 for pid in ${{pids[@]}}; do wait $pid; done'
             find home/.cache -mindepth 1 -printf '%y %m %f\\n' | sort"
        ))
        .expect(0);
    let files = finished.stdout.strip_prefix(&"exchanged\n".repeat(32)).expect(&finished.stdout);
    // One private directory, and no temporary file. The host decides which libraries are in it.
    let is_library = |line: &&str| line.starts_with("f 600 lib");
    let others: Vec<_> =
        files.lines().filter(|line| !is_library(line)).map(|line| &line[..5]).collect();
    assert_eq!(others, ["d 700", "d 700"], "{files}");
    assert_has(files, "f 600 libibverbs.so\nf 600 libibverbs.so.1\n");
    assert_eq!(finished.stderr, "");
}

#[test]
fn run_uses_no_place_that_others_can_write_to_and_repairs_its_files() {
    let scratch = with_app();
    let place = |setting: &str| {
        scratch.ok(format!(
            "{OWN_RDMA_CORE}; {setting} HOME=$PWD/home ofv run -- printenv LD_LIBRARY_PATH"
        ))
    };
    scratch.ok("mkdir -m 777 open && mkdir open/inner home 'with space'");
    for unsafe_place in ["open", "open/inner", "'with space'"] {
        assert_has(&place(&format!("XDG_CACHE_HOME=$PWD/{unsafe_place}")), "/home/.cache/ofverbs/");
    }
    assert_eq!(scratch.ok("find open -mindepth 1"), "open/inner\n");

    assert_has(&place(""), "/cache/ofverbs/");
    assert_eq!(
        scratch
            .ok(format!("{OWN_RDMA_CORE}; truncate -s 100 cache/ofverbs/*/libibverbs.so.1 && ofv sim -- ofv run -- ./app")),
        "exchanged\n"
    );
    scratch.ok("chmod 777 cache/ofverbs/*");
    assert_has(&place(""), "/home/.cache/ofverbs/");
}

#[test]
fn in_a_program_without_verbs_it_opens_no_device_starts_no_thread_and_prints_nothing() {
    let scratch = Scratch::default();
    for launcher in [PRELOAD, "ofv run --"] {
        let script = format!(
            "OFV_LOG=debug OFV_XRC_QP=bad strace -f -o calls bash -c 'exec {launcher} cat /proc/self/maps'"
        );
        let finished = scratch.run(script).expect(0);
        assert_has(&finished.stdout, "libofverbs.so.1");
        assert_eq!(finished.stderr, "");
        let calls = scratch.read("calls");
        let of_cat = calls.rsplit("execve(").next().unwrap();
        assert!(
            ["infiniband", "clone", "socket("].iter().all(|word| !of_cat.contains(word)),
            "{of_cat}"
        );
        assert!(
            finished
                .stdout
                .lines()
                .any(|line| line.contains(" rw-p ") && line.ends_with("[stack]"))
        );
    }
}
