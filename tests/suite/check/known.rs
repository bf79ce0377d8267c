//! The table of known programs. `tests/programs/known.c` plays each of them.

use std::collections::BTreeSet;

use ofverbs_tests::{Scratch, assert_has, root, site};
use serde_json::{Value, json};

use super::{report, with_bare_ofv};

const OPEN_MPI: &str = "mca-btl-openib-device-params.ini openib_xrc_domain_";
const UCX: &str = "Invalid active_speed on %s:%d: %d IS_GLOBAL";
const MLNX_UCX: &str = "Invalid active_speed on %s:%d: %d IS_GLOBAL invalid comp_mask !!!";
const INTEL_MPI: &str = "I_MPI_OFA_USE_XRC 2018 Update 3";
const MVAPICH2: &str = "MV2_IBA_HCA Invalid link speed";
const GASNET: &str = "GASNET_IBV_PORTS GASNET_USE_XRC GASNET_SUPERNODE_MAXSIZE";

const NDR: &str = "--model connectx-7";
const ROCE: &str = "--link ethernet";
const GRH: &str = "--require-grh";

/// What a command has to be like.
enum Start {
    /// Exactly this comes before the program, which then has all these demands met.
    With(&'static str, &'static str),
    /// It meets these demands.
    Meeting(&'static str),
    Never,
}
use Start::{Meeting, Never, With};

/// A program's strings, its macros, the simulator's options, and its commands without and with XRC.
const CASES: &[(&str, &str, &str, Start, Start)] = &[
    (
        OPEN_MPI,
        "-DOLD -DRELEASE=1,4,3",
        "",
        With("env OFV_LINK=qdr ofv run -- ", "speed=4"),
        Meeting("speed=4 OMPI_MCA_btl_openib_cpc_include=xoob OMPI_MCA_btl=openib,self"),
    ),
    (
        OPEN_MPI,
        "-DOLD -DRELEASE=1,10,7",
        "--speed ndr --width 2",
        With("ofv run -- ", "speed=32 lanes"),
        Meeting("OMPI_MCA_btl_openib_cpc_include=udcm OMPI_MCA_pml=ob1"),
    ),
    (
        OPEN_MPI,
        "-DREBUILT -DRELEASE=1,10,7",
        NDR,
        With("", "speed=32"),
        Meeting("OMPI_MCA_btl_openib_receive_queues=X,4096,1024:X,12288,512:X,65536,512"),
    ),
    (
        OPEN_MPI,
        "-DRELEASE=2,1,0",
        "--speed hdr --width 2",
        With("env OFV_LINK=edr ofv run -- ", "speed=32 lanes"),
        Meeting("speed=32 lanes"),
    ),
    (
        OPEN_MPI,
        "-DRELEASE=4,1,4",
        NDR,
        With("env OFV_LINK=hdr ofv run -- ", "speed=64"),
        Meeting("speed=64 OMPI_MCA_osc=pt2pt"),
    ),
    (
        OPEN_MPI,
        "-DRELEASE=4,1,4",
        "--speed hdr --width 2",
        With("", ""),
        Meeting("ofverbs OMPI_MCA_btl_openib_allow_ib=1"),
    ),
    (OPEN_MPI, "-DOLD -DRELEASE=1,6,5", ROCE, With("ofv run -- ", ""), Never),
    (OPEN_MPI, "-DOLD -DRELEASE=1,6,5", GRH, With("ofv run -- ", ""), Never),
    (UCX, "", "", With("", ""), Never),
    (
        UCX,
        "",
        "--speed ndr --width 2",
        With("env OFV_LINK=edr ofv run -- ", "speed=32 lanes"),
        Never,
    ),
    (
        MLNX_UCX,
        "-DOLD",
        GRH,
        Meeting("UCX_TLS=rc_verbs,ud_verbs,sm,self UCX_IB_IS_GLOBAL=y"),
        Never,
    ),
    (
        INTEL_MPI,
        "-DOLD",
        NDR,
        With("ofv run --old-libc -- ", "strtok"),
        Meeting("strtok I_MPI_FABRICS=shm:ofa I_MPI_OFA_USE_XRC=1"),
    ),
    ("VIADEV_DEVICE", "-DREBUILT", NDR, With("", ""), Meeting("VIADEV_USE_XRC=1")),
    (MVAPICH2, "", NDR, With("env OFV_LINK=hdr ofv run -- ", "speed=64"), Never),
    (
        MVAPICH2,
        "-DBY_DLSYM",
        NDR,
        With("env OFV_LINK=hdr ofv run -- ", "speed=64"),
        Meeting("speed=64 MV2_USE_XRC=1"),
    ),
    (
        MVAPICH2,
        "-DBY_DLSYM",
        "--speed hdr",
        With("ofv run -- ", "ofverbs"),
        Meeting("MV2_USE_XRC=1"),
    ),
    (
        MVAPICH2,
        "",
        "--adapter ibp65s0",
        With("env MV2_IBA_HCA=ibp65s0 ", "MV2_IBA_HCA=ibp65s0"),
        Never,
    ),
    (MVAPICH2, "", GRH, Never, Never),
    (
        "MV2_IBA_HCA",
        "-DOLD",
        ROCE,
        Meeting("MV2_USE_RDMAOE=1"),
        Meeting("MV2_USE_RDMAOE=1 MV2_USE_XRC=1"),
    ),
    (GASNET, "-DREBUILT", "", With("", ""), Meeting("GASNET_USE_SRQ=1 GASNET_USE_XRC=1")),
    ("GASNET_IBV_PORTS GASNET_USE_XRC", "", "", With("", ""), Never),
    (GASNET, "-DREBUILT", ROCE, Never, Never),
    (GASNET, "-DREBUILT", GRH, Never, Never),
];

fn build(scratch: &Scratch, strings: &str, macros: &str, more: &str) {
    let (wrapper, old) = match macros.split(' ').next() {
        Some("-DREBUILT") => ("ofv build --", ""),
        Some("-DOLD") => ("", "-Lofed"),
        _ => ("", ""),
    };
    scratch.ok(format!(
        "{wrapper} gcc $CFLAGS {macros} '-DSTRINGS=\"{strings}\"' $ROOT/tests/programs/known.c {more} {old} -libverbs"
    ));
}

/// The program, the conditions and the reason of each row.
fn rows(tables: &str) -> BTreeSet<[String; 3]> {
    let mut rows = BTreeSet::new();
    for (name, table) in tables.split("## ").filter_map(|table| table.split_once('\n')) {
        for row in table.lines().filter(|line| line.starts_with("| ")).skip(1) {
            let cells: Vec<_> = row.split('|').map(str::trim).collect();
            rows.insert([name, cells[1], cells[3]].map(String::from));
        }
    }
    rows
}

#[test]
fn each_row_has_a_case_and_its_command_starts_the_program() {
    let scratch = site();
    let mut unseen = rows(&scratch.ok("ofv check --known-programs"));
    assert!(unseen.len() > 20);
    for (strings, macros, options, plain, xrc) in CASES {
        build(&scratch, strings, macros, "-o app");
        let sim = format!("ulimit -c 0 -Sl 8192; ofv sim {options} --");
        let status = matches!(plain, Never).into();
        let binary = report(&scratch, &format!("{sim} ofv check ./app"), status)["binary"].take();
        for (start, field) in [(plain, "command"), (xrc, "xrc_command")] {
            let case = format!("{field} of {strings} {macros} {options}: {binary}");
            let Some(command) = binary[field].as_str() else {
                assert!(matches!(start, Never), "{case}");
                continue;
            };
            let (With(_, demands) | Meeting(demands)) = start else { panic!("{case}") };
            scratch.ok(format!("{sim} {command} {demands}"));
            if let With(before, _) = start {
                assert_eq!(command, format!("{before}./app"), "{case}");
            }
            if command != "./app" {
                assert!(!scratch.run(format!("{sim} ./app {demands}")).status.success(), "{case}");
            }
        }
        let [program] = &binary["programs"].as_array().unwrap()[..] else { panic!("{binary}") };
        for need in program["needs"].as_array().unwrap() {
            let text = |value: &Value| value.as_str().unwrap().to_owned();
            unseen.remove(&[&program["name"], &need["when"], &need["why"]].map(text));
        }
    }
    assert!(unseen.is_empty(), "no case has {unseen:#?}");
}

#[test]
fn the_manuals_example_is_what_it_prints() {
    let scratch = site();
    build(&scratch, INTEL_MPI, "-DOLD", "-o app");
    let output = with_bare_ofv(&scratch.ok("ofv sim -- ofv check ./app"));
    let page = std::fs::read_to_string(root().join("docs/known-programs.md")).unwrap();
    let example = page.split("```").nth(1).unwrap().replace("/apps/ofverbs/bin/", "");
    assert_has(&example, "known program");
    for line in example.lines().filter(|line| line.starts_with("  ") && line.trim() != "...") {
        assert_has(&output, line);
    }
}

#[test]
fn it_names_the_program_and_says_why_and_how_to_turn_xrc_on() {
    let scratch = site();
    build(&scratch, INTEL_MPI, "-DOLD", "-o app");
    let output = with_bare_ofv(&scratch.ok("ulimit -Sl 64; ofv sim -- ofv check ./app"));
    for line in [
        "  known program: Intel MPI 2018.0.3\n    it needs ofv run --old-libc: on two hosts it crashes",
        "    it needs ulimit -l of at least 32768: ",
        "  with XRC on: env I_MPI_FABRICS=shm:ofa I_MPI_OFA_USE_XRC=1 ofv run --old-libc -- ./app\n",
    ] {
        assert_has(&output, line);
    }
    build(&scratch, "mca-btl-openib-device-params.ini", "-DRELEASE=4,1,4", "-o app");
    assert_has(&scratch.ok("ofv sim -- ofv check ./app"), "Open MPI 4.1.4, built without XRC\n");
    // A launcher has the strings, and no verbs.
    scratch
        .write("launcher.c", "const char *name = \"MV2_IBA_HCA\"; void *dlsym(), *used = dlsym;");
    let script = "gcc plain.c launcher.c && ofv check --no-adapter a.out";
    assert_eq!(report(&scratch, script, 0)["binary"]["programs"], json!([]));
}

#[test]
fn it_warns_of_exactly_the_releases_whose_fence_gives_wrong_data() {
    let scratch = site();
    for (release, is_faulty) in
        [("1,7,4", false), ("1,7,5", true), ("2,1,6", true), ("3,0,0", false)]
    {
        build(&scratch, OPEN_MPI, &format!("-DRELEASE={release}"), "-o app");
        let output = scratch.ok("ofv check --no-adapter ./app");
        let warns = |line: &str| line.contains("warning: ") && line.contains("MPI_Win_fence");
        assert_eq!(output.lines().any(warns), is_faulty, "{output}");
    }
}

#[test]
fn the_command_holds_on_an_unseen_port_and_against_the_callers_setting() {
    let scratch = site();
    for (macros, check) in [
        ("-DRELEASE=2,1,0", "ofv check --no-adapter"),
        ("-DOLD -DRELEASE=2,1,0", "OFV_LINK=real ofv sim --speed ndr -- ofv check"),
    ] {
        build(&scratch, OPEN_MPI, macros, "-o app");
        let command = report(&scratch, &format!("{check} ./app"), 0)["binary"]["command"].take();
        let command = command.as_str().unwrap();
        scratch
            .ok(format!("OFV_LINK=real ofv sim --speed ndr --width 2 -- {command} speed=32 lanes"));
    }
}

#[test]
fn it_knows_a_static_library_and_a_plugin_of_a_plugin() {
    let scratch = site();
    scratch.ok("mkdir -p static mpi/openmpi mpi/ucx");
    build(&scratch, GASNET, "-DREBUILT", "-c");
    let script = "ar rc static/libgasnet.a known.o && ofv check --no-adapter static";
    let binary = report(&scratch, script, 0)["binary"].take();
    assert_eq!(binary["legacy_symbols"], json!(["ofv_open_xrc_domain"]));
    assert_eq!(binary["xrc_command"], "env GASNET_USE_SRQ=1 GASNET_USE_XRC=1 PROGRAM");

    build(&scratch, MLNX_UCX, "-DOLD", "-shared -fPIC -o mpi/ucx/libuct_ib.so.0");
    let script =
        "library() { gcc -shared -fPIC plain.c -Wl,--no-as-needed,-soname,${1##*/} -o \"$@\"; }
        library mpi/libuct.so.0 && library mpi/libmpi.so
        library mpi/openmpi/mca_pml_ucx.so mpi/libuct.so.0 -Wl,-rpath,$PWD/mpi
        ofv check --no-adapter mpi/libmpi.so";
    assert_has(report(&scratch, script, 0)["binary"]["command"].as_str().unwrap(), "UCX_TLS=");
}
