//! The exported symbols, the headers and the layouts cannot drift, and each check can fail.

use std::collections::BTreeSet;
use std::fs;

use ofverbs_tests::{Scratch, assert_has, root, target};

/// `name@version` for each name in a version script.
fn promised(map: &str) -> BTreeSet<String> {
    let mut version = "";
    let names = map.lines().map(str::trim).filter_map(|line| {
        version = line.strip_suffix(" {").unwrap_or(version);
        let name = line
            .strip_suffix(';')
            .filter(|name| name.starts_with("ofv_") || name.starts_with("ibv_"))?;
        Some(format!("{name}@{version}"))
    });
    names.collect()
}

fn compare_exports(library: &str, map: &str) -> Result<(), String> {
    let scratch = Scratch::default();
    let listed = scratch.ok(format!("nm -D --defined-only {library}"));
    // A version's own name is listed as an absolute symbol.
    let symbols = listed.lines().filter(|line| !line.contains(" A "));
    let exported: BTreeSet<_> =
        symbols.map(|line| line.rsplit(' ').next().unwrap().replace("@@", "@")).collect();
    let differences: Vec<_> = exported.symmetric_difference(&promised(map)).cloned().collect();
    if !differences.is_empty() {
        return Err(format!("the library and symbols.map differ in {}", differences.join(", ")));
    }
    let dynamic = scratch.ok(format!("readelf -d {library}"));
    let missing = ["soname: [libofverbs.so.1]", "NODELETE"]
        .into_iter()
        .find(|wanted| !dynamic.contains(wanted));
    missing.map_or(Ok(()), |missing| Err(format!("the library lacks {missing}")))
}

fn symbol_map() -> String {
    fs::read_to_string(root().join("symbols.map")).unwrap()
}

#[test]
fn debug_and_release_export_exactly_the_symbol_map() {
    for profile in ["debug", "release"] {
        assert_eq!(
            compare_exports(&format!("$TARGET/{profile}/libofverbs.so"), &symbol_map()),
            Ok(())
        );
    }
}

#[test]
fn the_export_check_fails_on_a_broken_library() {
    let (scratch, map) = (Scratch::default(), symbol_map());
    let names: String = promised(&map)
        .iter()
        .map(|symbol| format!("void {}(void) {{}}\n", symbol.split('@').next().unwrap()))
        .collect();
    scratch.write("stub.c", names + "void ofv_stray(void) {}");
    let check = |script: &str, soname: &str| {
        scratch.write("map", script);
        scratch.ok(format!(
            "gcc -shared -o stub.so stub.c -Wl,--version-script=map,-z,nodelete,-soname,{soname}"
        ));
        compare_exports(scratch.path("stub.so").to_str().unwrap(), &map)
    };
    assert_eq!(check(&map, "libofverbs.so.1"), Ok(()));
    assert_has(&check(&map, "libofverbs.so.2").unwrap_err(), "soname");
    for (from, to, culprit) in [
        ("ofv_post_recv;", "", "ofv_post_recv@OFVERBS_1.0"),
        ("ofv_post_recv;", "ofv_post_recv; ofv_stray;", "ofv_stray@OFVERBS_1.0"),
        ("IBVERBS_1.1 {", "IBVERBS_1.2 {", "ibv_create_qp@IBVERBS_1.2"),
    ] {
        assert_has(&check(&map.replace(from, to), "libofverbs.so.1").unwrap_err(), culprit);
    }
}

/// A preloaded library's needs come before the program's own, and hide a newer libgcc_s. Without
/// that library, a cancellation still has to unwind through the shim.
#[test]
fn the_library_needs_no_libgcc_s_and_a_cancelled_thread_runs_its_handlers_in_c_and_cpp() {
    let scratch = Scratch::default();
    scratch.ok(
        "ofv build -- gcc -x c $CFLAGS -fexceptions -o c $ROOT/tests/dist/cancellation.c -libverbs
         ofv build -- g++ -x c++ $CFLAGS -o cpp $ROOT/tests/dist/cancellation.c -libverbs",
    );
    for profile in ["debug", "release"] {
        let library = format!("$TARGET/{profile}/libofverbs.so");
        let needed = scratch.ok(format!("readelf -d {library} | grep NEEDED"));
        assert!(needed.contains("libc.so") && !needed.contains("libgcc_s"), "{needed}");
        let said = scratch.ok(format!("LD_PRELOAD={library} ofv sim -- sh -c './c && ./cpp'"));
        assert_eq!(said, "The cleanup handlers ran.\n".repeat(2));
    }
}

/// The symbols of the baseline that `map` no longer has.
fn withdrawn(map: &str) -> Vec<String> {
    let released = fs::read_to_string(root().join("tests/abi/symbols")).unwrap();
    let promised = promised(map);
    released.lines().filter(|symbol| !promised.contains(*symbol)).map(str::to_owned).collect()
}

#[test]
fn no_released_symbol_leaves_the_map() {
    assert_eq!(withdrawn(&symbol_map()), [""; 0]);
    assert_eq!(
        withdrawn(&symbol_map().replace("ibv_query_srq;", "")),
        ["ibv_query_srq@IBVERBS_1.1"]
    );
}

fn generated_header(sources: &std::path::Path) -> String {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root().join("abi/src/layout.rs"))
        .with_src(sources.join("lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    String::from_utf8(header).unwrap()
}

/// The verbs of `ofverbs.h` under their legacy names: a row for the overlay for each that
/// `symbols.map` gives such a name, and a macro for `ofverbs-defs.h`.
fn generated_list(header: &str, map: &str) -> String {
    let (mut rows, mut macros) = (String::new(), String::new());
    let functions = header.split("\n\n").filter_map(|block| block.rsplit("*/").next());
    for (start, parameters) in functions.filter_map(|text| text.strip_suffix(");")?.split_once('('))
    {
        let (result, verb) = start.rsplit_once("ofv_").unwrap();
        // ibv_open_qp is inline, so no binary asks for that name.
        if map.contains(&format!("\tibv_{verb};")) || verb == "open_qp" {
            let parameters = parameters.split_whitespace().collect::<Vec<_>>().join(" ");
            let row = format!("OFV_VERB({}, {verb}, ({parameters}));\n", result.trim());
            rows += &row.replace("struct ofv_", "struct ibv_");
        }
        // ofverbs-defs.h also has to pass the size of this one's struct.
        if !verb.starts_with("query_port") {
            macros += &format!("#define ibv_{verb} ofv_{verb}\n");
        }
    }
    format!(
        "/* The verbs under their legacy names. A test generates this from ofverbs.h and symbols.map. */\n\
         #ifdef OFV_VERB\n{rows}#else\n{macros}#endif\n"
    )
}

#[test]
fn the_committed_headers_are_current() {
    let (committed, copies) = (generated_header(&root().join("src")), target().join("generated"));
    let list = generated_list(&committed, &symbol_map());
    assert_has(&list, "OFV_VERB(int, destroy_qp, (struct ibv_qp *qp));");
    fs::create_dir_all(&copies).unwrap();
    let stale = [("ofverbs.h", &committed), ("ofverbs-verbs.h", &list)].map(|(name, fresh)| {
        fs::write(copies.join(name), fresh).unwrap();
        fs::read_to_string(root().join("include/infiniband").join(name)).ok().as_ref()
            != Some(fresh)
    });
    assert!(!stale.contains(&true), "run: cp {}/* include/infiniband", copies.display());

    let scratch = Scratch::default();
    scratch.ok("cp -r $ROOT/src . && sed -i 's/oflag: c_int/oflag: u64/' src/entry/domain.rs");
    assert!(
        generated_header(&scratch.path("src")) != committed,
        "a changed signature went unnoticed"
    );
}

/// Compares a copy of the headers, edited by a sed script, with the baseline.
fn abidiff(header: &str, edit: &str) -> ofverbs_tests::Finished {
    Scratch::default().run(format!(
        "cp -r $ROOT/include . && sed -i -E '{edit}' include/{header}
         [ -z '{edit}' ] || ! diff -rq $ROOT/include include >/dev/null || exit 100
         $ROOT/tests/abi/check.sh include"
    ))
}

#[test]
fn the_headers_match_the_baseline() {
    abidiff("infiniband/ofverbs.h", "").expect(0);
}

#[test]
fn the_baseline_allows_additions() {
    let addition = r"s/^int ofv_close_device.*/&\nstruct ofv_new { int a; };\nint ofv_new(struct ofv_new *);\n#define OFV_NEW 1/";
    abidiff("infiniband/ofverbs.h", addition).expect(0);
}

#[test]
fn the_baseline_names_what_was_changed_or_removed() {
    for (header, edit, culprit) in [
        ("infiniband/ofverbs.h", "s/uint64_t reserved;/uint64_t reserved[2];/", "xrc_domain"),
        ("infiniband/ofverbs.h", "s/uint32_t xrc_srq_num;/uint16_t xrc_srq_num;/", "xrc_srq_num"),
        ("infiniband/ofverbs.h", "s/int oflag/long oflag/", "ofv_open_xrc_domain"),
        ("infiniband/ofverbs.h", "/^int ofv_destroy_srq/d", "ofv_destroy_srq"),
        ("infiniband/ofverbs-base.h", "s/0x80000000U/0x40000000U/", "OFV_XRC_QP_EVENT_FLAG"),
        ("infiniband/ofverbs-base.h", "s/uint32_t xrc_qp_num/uint16_t xrc_qp_num/", "xrc_qp_num"),
        ("overlay/infiniband/verbs.h", "s/IBV_QPT_XRC = 5/IBV_QPT_XRC = 6/", "IBV_QPT_XRC"),
        ("overlay/infiniband/verbs.h", "s/uint32_t handle;/uint32_t spare, handle;/", "handle"),
        (
            "exp/infiniband/ofverbs-exp-objects.h",
            "s/uint32_t exp_create_flags/uint64_t exp_create_flags/",
            "max_inl_recv",
        ),
    ] {
        let finished = abidiff(header, edit).expect(1);
        assert_has(&(finished.stdout + &finished.stderr), culprit);
    }
}
