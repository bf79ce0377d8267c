//! Each common mistake gives its message, and docs/troubleshooting.md quotes only real ones.

use ofverbs_tests::{Route, SUPPORT, root, site};

const CASES: &[(&str, &str)] = &[
    ("undefined symbol: ibv_open_xrc_domain, version IBVERBS_1.1", "ofv sim -- ./old"),
    ("undefined symbol: ibv_exp_", "importing ibv_exp_get_device_attr && ofv run -- ./a.out"),
    ("undefined symbol: ibv_cmd_", "importing ibv_cmd_create_xrc_srq && ofv run -- ./a.out"),
    (
        "libofverbs.so.1: cannot open shared object file",
        "cp -a $STAGE tree && tree/bin/ofv build -- gcc main.o user.c -libverbs && rm -r tree && LD_LIBRARY_PATH= ./a.out",
    ),
    (
        "libibmad.so.12: cannot open shared object file",
        "gcc -shared -o mad.so -Wl,-soname,libibmad.so.12 plain.c && gcc plain.c -Wl,--no-as-needed mad.so && ofv run -- ./a.out",
    ),
    ("cannot be preloaded", "LD_PRELOAD=$PWD/moved/libofverbs.so.1 env true"),
    ("libibverbs.so.1: cannot open shared object file", "LD_LIBRARY_PATH= ./homeless"),
    ("ASan runtime does not come first", "gcc -fsanitize=address plain.c && ofv run -- env ASAN_OPTIONS= ./a.out"),
    ("undefined reference to `ofv_", "ofv build -- gcc -c xrc.c && gcc xrc.o -libverbs"),
    ("libibverbs is linked statically", "ofv build -- gcc -static plain.c -libverbs"),
    (
        "'IBV_QPT_XRC' undeclared",
        "mkdir -p rdma && cp -rL $(dirname $HEADER) rdma && ofv build -- env /usr/bin/gcc -Irdma -c xrc.c",
    ),
    ("is named by its full path", "mkdir own && cp -rL $(dirname $HEADER) own && CC=/usr/bin/gcc CFLAGS=-Iown ofv build -- true"),
    ("the system's verbs.h was included first", "ofv build -- gcc -include $HEADER -c xrc.c"),
    (
        "the next verbs.h on the path is not one that the overlay fits",
        "mkdir -p ancient/infiniband && echo 'void ibv_get_device_list();' >ancient/infiniband/verbs.h
         ofv build -- gcc -Iancient -c xrc.c",
    ),
    ("before any other RDMA header", "gcc -DOFED_VERBS -I$STAGE/include -include $HEADER -include infiniband/ofverbs-defs.h -c plain.c"),
    ("size of array 'srq' is negative", "reshaped && ofv build -- gcc -Ireshaped -c xrc.c"),
    ("ofv-compilers-", "ln -s /usr/bin/gcc gcc-0 && cc=$(PATH=$PWD:$PATH ofv build -- which gcc-0) && rm -r cache && $cc plain.c"),
    (
        "no safe place for a generated library",
        "cp $(gcc -print-file-name=libibverbs.so.1) . && LD_LIBRARY_PATH=$PWD XDG_CACHE_HOME= HOME= XDG_RUNTIME_DIR= TMPDIR= strace -o /dev/null -e inject=statfs:error=EIO ofv run -- true",
    ),
    ("is an old libibverbs", "LD_LIBRARY_PATH=ofed:$LD_LIBRARY_PATH ofv sim -- ofv check"),
    ("needs the loader", "gcc plain.c -Wl,-dynamic-linker,/lib64/ld-absent.so.3 && ofv check a.out"),
    ("locked memory is limited to", "ulimit -Sl 64 && ofv sim -- ofv check"),
    ("needs a GRH", "ofv sim --require-grh -- ofv check"),
    ("is not a full member's", "ofv sim --limited-pkey -- ofv check"),
    ("is no longer called mlx5_N", "ofv sim --adapter ibp65s0 -- ofv check"),
    ("no full-member P_Key", "ofv sim --limited-pkey -- ofv check --selftest --pkey-index 0"),
    ("no RDMA adapter found", "ofv sim -- env SYSFS_PATH=$PWD ofv check old"),
    ("can only send: the adapter's QP numbers are too far apart to pair", "ofv sim --numbering far -- ./mistakes damaged_number"),
    ("the adapter has no XRC", "logged --no-xrc -- ./logged"),
    ("the peer is a duplex QP, and this one can only send", "logged -- ./logged"),
    ("the top 8 bits of dest_qp_num are not a duplex tag", "logged -- ./mistakes damaged_number"),
    ("not an open XRC domain", "logged -- ./mistakes closed_domain"),
    ("the domain still has an SRQ, a QP or a registration", "logged -- ./logged"),
    ("OPEN_QP: Invalid argument", "logged -- ./logged"),
    ("a thread was using it when this process was forked", "logged -- ./mistakes forked_child"),
    ("will try again when the domain closes", "logged -- ./mistakes failed_clean_up"),
    ("transport retry counter exceeded", "ofv sim -- ./mistakes unconnected_peer"),
];

const HELPERS: &str = r#"
    HEADER=$(gcc -M -include infiniband/verbs.h -x c /dev/null | grep -o '[^ ]*/infiniband/verbs.h')
    logged() { OFV_LOG=error ofv sim "$@"; }
    importing() { echo "void $1(void); int main(void) { $1(); }" | gcc -x c - -Lofed -libverbs; }
    reshaped() {
        mkdir reshaped && cp -rL $(dirname $HEADER) reshaped
        sed -i 's/^struct ibv_srq {/& void *added;/' reshaped/infiniband/verbs.h
    }
"#;

#[test]
fn every_message_that_the_page_quotes_has_a_case() {
    let page = std::fs::read_to_string(root().join("docs/troubleshooting.md")).unwrap();
    let tables = page.split("\n\n").filter(|table| table.starts_with("| Message |"));
    let rows: Vec<_> = tables.flat_map(|table| table.lines().skip(2)).collect();
    assert!(!rows.is_empty());
    for cell in rows.iter().map(|row| row.split('|').nth(1).unwrap()) {
        let quote = if cell.contains("``") { "``" } else { "`" };
        assert!(cell.contains(quote), "{cell}");
        for quoted in cell.split(quote).skip(1).step_by(2) {
            let quoted = quoted.trim().trim_end_matches("...");
            assert!(CASES.iter().any(|&(message, _)| message == quoted), "no case has {quoted:?}");
        }
    }
}

#[test]
fn each_message_appears_in_its_case() {
    let scratch = site();
    scratch.write("xrc.c", "#include <infiniband/verbs.h>\nint main(void) { return ibv_close_xrc_domain(0) + IBV_QPT_XRC; }");
    scratch.ok("gcc -o old main.o user.c -Lofed -libverbs && gcc -o homeless main.o user.c -Lofed -libverbs -Wl,-z,nodefaultlib");
    scratch.ok(format!("ofv build -- gcc $CFLAGS -c {SUPPORT}"));
    for program in ["logged", "mistakes"] {
        scratch.ok(Route::Rebuilt.compile(&format!(
            "-o {program} $ROOT/tests/programs/{program}.c {{adapter,node,process}}.o"
        )));
    }
    let mut absent = Vec::new();
    for (message, script) in CASES {
        let finished = scratch.run(format!("{HELPERS}\n{script}"));
        let output = finished.stdout + &finished.stderr;
        if !output.contains(message) {
            absent.push(format!("{script}\ngave no {message:?}, but:\n{output}"));
        }
    }
    assert!(absent.is_empty(), "{}", absent.join("\n"));
}
