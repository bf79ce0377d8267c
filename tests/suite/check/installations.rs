//! `ofv check` on MPI installations, their plugins, and MLNX_OFED's binaries.

use ofverbs_tests::{MPI_WITH_PLUGIN, Scratch, assert_has, site};
use serde_json::{Value, json};

use super::{assert_one_line, report};

const CHECK: &str = "ofv check --no-adapter";

fn with_mpi() -> Scratch {
    let scratch = site();
    scratch.ok(MPI_WITH_PLUGIN);
    scratch
}

/// For a directory, whose check may print its progress.
fn directory_report(scratch: &Scratch, dir: &str, status: i32) -> Value {
    serde_json::from_str(&scratch.run(format!("{CHECK} --json {dir}")).expect(status).stdout)
        .unwrap()
}

#[test]
fn it_finds_the_plugins_of_the_mpi_that_a_program_links() {
    let scratch = with_mpi();
    let binary = &report(&scratch, &format!("{CHECK} mpi/bin/app"), 0)["binary"];
    assert_eq!(binary["plugins"], json!([scratch.path("mpi/lib/openmpi/mca_btl_openib.so")]));
    assert_eq!(binary["legacy_symbols"], json!(["ibv_open_xrc_domain"]));
    assert_eq!(binary["command"], "ofv run -- mpi/bin/app");
    assert_one_line(
        &scratch,
        "ofv sim --no-xrc -- ofv check mpi/bin/app",
        1,
        "no adapter here has XRC",
    );

    scratch.ok("mkdir -p moved/lib && mv mpi/lib/openmpi moved/lib");
    for (setting, command) in [
        ("", "mpi/bin/app"),
        ("OPAL_PREFIX=moved", "ofv run -- mpi/bin/app"),
        ("OMPI_MCA_mca_base_component_path=/none:moved/lib/openmpi", "ofv run -- mpi/bin/app"),
    ] {
        assert_eq!(
            report(&scratch, &format!("{setting} {CHECK} mpi/bin/app"), 0)["binary"]["command"],
            command
        );
    }
}

#[test]
fn a_plugin_that_would_end_the_job_is_a_problem_and_one_that_is_skipped_a_warning() {
    let scratch = with_mpi();
    scratch.write(
        "mxm.c",
        "void ibv_cmd_create_xrc_srq(void); void start(void) { ibv_cmd_create_xrc_srq(); }",
    );
    let plugin = "gcc -shared -fPIC -o mpi/lib/openmpi/mca_mtl_mxm.so mxm.c -Wl,--no-as-needed -Lofed -libverbs";
    scratch.ok(format!("gcc -shared -fPIC -o libmxm.so plain.c && {plugin} -L. -lmxm"));
    assert_has(
        &scratch.ok(format!("{CHECK} mpi/bin/app")),
        "mca_mtl_mxm.so cannot be loaded without libmxm.so",
    );
    scratch.ok(format!("{plugin} -Wl,-z,now"));
    assert_has(&scratch.ok(format!("{CHECK} mpi/bin/app")), "cannot be loaded without ibv_cmd_");
    scratch.ok(format!("{} -Wl,-z,now", plugin.replace("mxm.c", "mxm.c user.c")));
    assert_one_line(&scratch, &format!("{CHECK} mpi/bin/app"), 1, "mca_mtl_mxm.so needs symbols");
}

#[test]
fn a_directory_is_checked_as_a_whole() {
    let scratch = with_mpi();
    scratch.ok(r"cp -a ofed mpi/lib/bundled && ln -s app mpi/bin/alias && ln -s .. mpi/lib/loop && ln -s none mpi/dangling
         mkfifo mpi/fifo && cp main.c main.o mpi && gcc -o mpi/bin/no_rpath main.o -Lmpi/lib -lmpi
         objcopy --only-keep-debug mpi/bin/app mpi/app.debug
         cp mpi/bin/app mpi/narrow && printf '\1' | dd of=mpi/narrow bs=1 seek=4 conv=notrunc status=none");
    let whole = directory_report(&scratch, "mpi", 0);
    let files = whole["installation"]["files"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(files.iter().map(|file| file["path"].as_str().unwrap())),
        [
            "mpi/bin/app",
            "mpi/bin/no_rpath",
            "mpi/lib/libmpi.so",
            "mpi/lib/openmpi/mca_btl_openib.so"
        ]
    );
    assert_eq!(whole["installation"]["checked"], 5);
    assert_has(whole["installation"]["skipped"][0].as_str().unwrap(), "mpi/narrow is 32-bit");
    assert_eq!(whole["binary"]["old_libibverbs"], json!(["mpi/lib/bundled/libibverbs.so.1"]));
    for program in &files[..2] {
        scratch.ok(format!("ofv sim -- {}", program["command"].as_str().unwrap()));
    }
    assert_has(&scratch.ok(format!("{CHECK} mpi")), "mca_btl_openib.so: needs `ofv run`\n");

    scratch.ok("head -c 3000 mpi/bin/app >mpi/bin/cut");
    assert_has(
        directory_report(&scratch, "mpi", 1)["problem"].as_str().unwrap(),
        "mpi/bin/cut is truncated",
    );
}

#[test]
fn the_systems_ucx_does_not_stand_in_for_an_installations_own() {
    let scratch = site();
    scratch.ok(MPI_WITH_PLUGIN
        .replace("openmpi", "ucx")
        .replace("libmpi.so", "libuct.so.0")
        .replace("-lmpi -Wl,-rpath,'$ORIGIN/../lib'", "-l:libuct.so.0"));
    assert_has(&scratch.ok("ldd mpi/bin/app"), "-linux-gnu/libuct.so.0");
    for (path, program) in [("mpi/bin/app", "mpi/bin/app"), ("mpi", "PROGRAM")] {
        let binary = &directory_report(&scratch, path, 0)["binary"];
        assert_eq!(binary["legacy_symbols"], json!(["ibv_open_xrc_domain"]), "{path}");
        let command = binary["command"].as_str().unwrap().replace(program, "mpi/bin/app");
        scratch.ok(format!("ofv sim -- {command}"));
    }

    // A copy that the program or the user has chosen stays.
    scratch.ok("cp -a mpi/lib chosen
         gcc -o mpi/bin/pinned main.o -Lchosen -l:libuct.so.0 -Wl,-rpath,$PWD/chosen");
    for (setting, program) in [("", "mpi/bin/pinned"), ("LD_LIBRARY_PATH=chosen", "mpi/bin/app")] {
        let binary = &report(&scratch, &format!("{setting} {CHECK} {program}"), 0)["binary"];
        assert_eq!(binary["command"], format!("ofv run -- {program}"));
    }
}

#[test]
fn a_large_directory_gets_a_progress_line() {
    let scratch = with_mpi();
    let stderr = scratch.run(format!("touch mpi/{{1..1000}} && {CHECK} mpi")).expect(0).stderr;
    assert!(stderr.starts_with("ofv: ") && stderr.ends_with(" files\n"), "{stderr}");
}

#[test]
fn without_an_adapter_the_files_alone_can_be_judged() {
    let scratch = with_mpi();
    let login_node = "ofv sim -- env SYSFS_PATH=$PWD ofv check";
    assert_one_line(&scratch, &format!("{login_node} mpi/bin/app"), 1, "--no-adapter");
    assert_eq!(
        report(&scratch, &format!("{login_node} --no-adapter mpi/bin/app"), 0)["adapters"],
        json!([])
    );
    scratch.run(CHECK).expect(2);
    scratch.run(format!("{CHECK} --selftest mpi")).expect(2);
}

#[test]
fn it_names_a_program_that_would_lose_xrc_in_silence() {
    let scratch = site();
    for (way, loses) in [("-DBY_DLSYM", true), ("-DWEAKLY", true), ("", false), ("-DMODERN", false)]
    {
        let output =
            scratch.ok(format!("gcc {way} main.o user.c -Lofed -libverbs && {CHECK} a.out"));
        assert_eq!(output.contains("without `ofv run` it starts, but loses XRC"), loses, "{way}");
    }
    let output = scratch.ok(format!(
        "sed -i 's|\"libibverbs.so|\"/usr/lib64/libibverbs.so|' user.c && gcc -DBY_DLSYM main.o user.c && {CHECK} a.out"
    ));
    assert_has(&output, "if it opens /usr/lib64/libibverbs.so by that path");
}

#[test]
fn it_runs_no_audit_library() {
    let scratch = site();
    scratch.write("audit.c", "#include <stdio.h>\nint la_version(int version) { return fopen(\"ran\", \"w\") ? version : 0; }");
    scratch.ok("gcc -shared -fPIC -o audit.so audit.c && gcc plain.c -Wl,--audit=$PWD/audit.so");
    assert_one_line(&scratch, &format!("{CHECK} a.out"), 1, "audit library");
    assert!(!scratch.path("ran").exists());
    scratch.ok("./a.out && rm ran");
}

#[test]
fn no_damage_to_a_file_makes_it_crash() {
    let scratch = site();
    scratch.ok("gcc -o app main.o user.c -Lofed -libverbs && mkdir damaged");
    let whole = std::fs::read(scratch.path("app")).unwrap();
    // The headers and the tables that the loader reads are at the start.
    for at in (16..0x700).step_by(if ofverbs_tests::is_soak() { 1 } else { 13 }) {
        let mut damaged = whole.clone();
        damaged[at..at + 4].fill(0xff);
        scratch.write(&format!("damaged/{at}"), damaged);
    }
    let report = directory_report(&scratch, "damaged", 1);
    assert!(report["installation"]["checked"].as_u64().unwrap() > 100);
}

#[test]
fn it_recognizes_inline_experimental_verbs() {
    let scratch = site();
    let check = |source: &str| {
        scratch.write("exp.c", source);
        let script = format!("gcc -O2 -DMODERN main.o user.c exp.c -libverbs && {CHECK} a.out");
        let binary = report(&scratch, &script, 0)["binary"].take();
        (binary["experimental_verbs"].clone(), binary["command"].clone())
    };
    let names = r#"const char *names[] = { "ibv_exp_create_qp", "ibv_exp_create_dct" };"#;
    assert_eq!(check(names), (Value::Null, json!("./a.out")));

    let found = |mlnx_ofed_2| json!({ "served": ["ibv_exp_create_qp"], "not_served": ["ibv_exp_create_dct"], "mlnx_ofed_2": mlnx_ofed_2 });
    let with = |message: &str| check(&format!("{names} const char *message = \"%s: {message}\";"));
    assert_eq!(with("resetting invalid comp_mask !!!"), (found(true), json!("./a.out")));
    assert_has(&scratch.ok(format!("{CHECK} a.out")), "experimental verbs of MLNX_OFED 2");
    assert_eq!(with("invalid comp_mask !!!"), (found(false), json!("ofv run -- ./a.out")));
    assert_has(&scratch.ok(format!("{CHECK} a.out")), "give ENOSYS: ibv_exp_create_dct\n");

    let without_message = "#include <infiniband/verbs.h>
        int has_table(struct ibv_context *context) {
            if (context->abi_compat == __VERBS_ABI_IS_EXTENDED && ((uint64_t *)context)[-2] & 1ULL << 62)
                return context->ops.req_notify_cq(0, 0);
            return ENOSYS;
        }";
    assert_eq!(check(without_message).1, "ofv run --exp -- ./a.out");
}

/// Each is a warning even where the compiler leaves no name of the verb.
#[test]
fn it_names_the_features_that_a_binary_calls_and_ofverbs_does_not_serve() {
    let scratch = site();
    for compiler in ["gcc -O0", "gcc -O2", "gcc -Os", "clang -O0", "clang -O2"] {
        let script = format!(
            "{compiler} -s -DMODERN main.o user.c $ROOT/tests/programs/inline_verbs.c -libverbs && {CHECK} a.out"
        );
        let binary = report(&scratch, &script, 0)["binary"].take();
        assert_eq!(
            binary["experimental_verbs"]["served"],
            json!(["ibv_exp_query_device"]),
            "{compiler}"
        );
        assert_eq!(
            binary["missing_features"],
            json!(["the DC transport", "user-mode memory registration (UMR)"]),
            "{compiler}"
        );
    }
    assert_has(
        &scratch.ok(format!("{CHECK} a.out")),
        "insists on one: the DC transport; user-mode",
    );
}

#[test]
fn a_library_that_nothing_loads_is_a_note_until_something_does() {
    let scratch = with_mpi();
    scratch.ok(r#"library() { gcc -shared -fPIC -o mpi/lib/$1 -x c - -x none -Wl,--no-as-needed,-soname,$1 "${@:3}" <<<"$2"; }
         calling() { echo "void $1(void); void f(void) { $1(); }"; }
         $ROOT/tests/old/standin.sh ofed/libibverbs.so.1 {ibv_cmd_create_xrc_srq,verbs_register_driver}@IBVERBS_1.1
         library libmlx4-rdmav2.so "$(calling ibv_cmd_create_xrc_srq)" -Lofed -libverbs
         library libmthca.so.1 "$(calling verbs_register_driver)" -Lofed -libverbs
         library libothernet.so '' && library libtmip_other.so '' mpi/lib/libothernet.so
         library libother_verbs.so "$(calling ibv_fork_init)" mpi/lib/libothernet.so -libverbs
         for name in libmthca.so.1 libtmip_other.so; do
             gcc -o needs-$name plain.c -Wl,--no-as-needed,--allow-shlib-undefined mpi/lib/$name
         done
         rm mpi/lib/libothernet.so"#);
    let whole = directory_report(&scratch, "mpi", 0);
    assert_eq!(whole["installation"]["notes"].as_array().unwrap().len(), 4, "{whole}");
    assert_eq!(whole["binary"]["missing_libraries"], json!([]));
    assert_has(
        &scratch.ok(format!("{CHECK} mpi")),
        "note: mpi/lib/libtmip_other.so cannot be loaded without libothernet.so\n",
    );
    for name in ["libmthca.so.1", "libtmip_other.so"] {
        scratch.ok(format!("mv needs-{name} mpi/bin/user"));
        assert_has(
            directory_report(&scratch, "mpi", 1)["problem"].as_str().unwrap(),
            "mpi/bin/user needs",
        );
    }
    scratch.ok("mkdir mpi/bin/tune && mv mpi/bin/user mpi/bin/tune");
    assert_has(&scratch.ok(format!("{CHECK} mpi")), "note: mpi/bin/tune/user cannot be loaded");
    scratch.ok("mkdir alone && cp mpi/lib/libother_verbs.so alone");
    directory_report(&scratch, "alone", 1);
}

#[test]
fn a_plugin_may_need_its_sibling() {
    let scratch = with_mpi();
    scratch.ok("cd mpi/lib/openmpi && gcc -shared -fPIC -o libbase.so.0 -Wl,-soname,libbase.so.0 ../../../plain.c
         gcc -shared -fPIC -DMODERN -o mca_needy.so ../../../user.c -Wl,--no-as-needed libbase.so.0 -libverbs");
    let binary = report(&scratch, &format!("{CHECK} mpi/bin/app"), 0)["binary"].take();
    assert_has(&binary["plugins"].to_string(), "mca_needy.so");
    assert_eq!(
        (&binary["warnings"], &binary["command"]),
        (&json!([]), &json!("ofv run -- mpi/bin/app"))
    );
}

#[test]
fn a_missing_verb_that_is_bound_lazily_is_only_listed() {
    let scratch = site();
    scratch.write(
        "rare.c",
        "void ibv_cmd_create_xrc_srq(void); void rare(void) { ibv_cmd_create_xrc_srq(); }",
    );
    for (binding, status, field) in [("lazy", 0, "unbound_symbols"), ("now", 1, "missing_symbols")]
    {
        let script =
            format!("gcc main.o user.c rare.c -Lofed -libverbs -Wl,-z,{binding} && {CHECK} a.out");
        assert_eq!(
            report(&scratch, &script, status)["binary"][field],
            json!(["ibv_cmd_create_xrc_srq@IBVERBS_1.1"])
        );
        assert_eq!(scratch.run("ofv sim -- ofv run -- ./a.out").status.success(), status == 0);
    }
}
