//! `ofv run` among a site's start scripts, search paths and missing packages.

use ofverbs_tests::{Scratch, assert_has, site};

#[test]
fn dlopen_reaches_the_shim_whatever_the_search_paths_say() {
    let scratch = site();
    scratch.ok("gcc -c -DBY_DLSYM user.c && gcc -o app main.o user.o
         realpath $(dirname $(gcc -print-file-name=libibverbs.so)) >system
         gcc -o rpath_old main.o user.o -Wl,--disable-new-dtags,-rpath,$PWD/ofed
         gcc -o runpath_old main.o user.o -Wl,--enable-new-dtags,-rpath,$PWD/ofed
         gcc -o rpath_system main.o user.o -Wl,--disable-new-dtags,-rpath,$(cat system)");
    for start in [
        "./rpath_old",
        "./runpath_old",
        "./rpath_system",
        "env LD_LIBRARY_PATH=$PWD/ofed ./app",
        "env LD_LIBRARY_PATH=$(cat system) ./app",
        "env -u LD_LIBRARY_PATH ./runpath_old",
    ] {
        scratch.ok(format!("ofv sim -- ofv run -- {start}"));
        assert!(!scratch.run(format!("ulimit -c 0; ofv sim -- {start}")).status.success());
    }
}

#[test]
fn an_old_libibverbs_in_the_callers_environment_is_passed_over_and_named() {
    let scratch = site();
    scratch.ok("gcc -o app main.o user.c -Lofed -libverbs && mkdir junk bare && echo junk >junk/libibverbs.so.1
         gcc -shared -fPIC -o bare/libibverbs.so.1 -Wl,-soname,libibverbs.so.1 plain.c");
    for setting in [
        "LD_LIBRARY_PATH=$PWD/ofed:$LD_LIBRARY_PATH",
        "LD_LIBRARY_PATH=bare:ofed:$LD_LIBRARY_PATH",
        "LD_LIBRARY_PATH=junk:$LD_LIBRARY_PATH",
        "LD_PRELOAD=$PWD/ofed/libibverbs.so.1",
    ] {
        scratch.ok(format!("{setting} ofv sim -- ofv run -- ofv run -- ./app"));
    }
    let check = "LD_LIBRARY_PATH=$PWD/ofed:$LD_LIBRARY_PATH ofv sim -- ofv check";
    let old = scratch.path("ofed/libibverbs.so.1").display().to_string();
    assert_has(&scratch.ok(format!("{check} --selftest")), &format!("{old} is an old libibverbs"));
    assert_has(&scratch.ok(format!("{check} app")), &format!("`ofv run` passes over: {old}\n"));
}

#[test]
fn the_unversioned_names_resolve_without_dev_packages() {
    let scratch = Scratch::default();
    scratch.write("opens.c", "#include <dlfcn.h>\nint main(int n, char **v) { return !dlsym(dlopen(v[1], RTLD_NOW), \"of_this_node\"); }");
    scratch.ok("gcc -o opens opens.c && mkdir lib");
    for (name, version) in [("librdmacm.so", 1), ("libibumad.so", 3), ("libibmad.so", 5)] {
        scratch.ok(format!(
            "echo 'int of_this_node;' | gcc -shared -fPIC -Wl,-soname,{name}.{version} -o lib/{name}.{version} -x c -"
        ));
        let path = "LD_LIBRARY_PATH=$PWD/lib:$LD_LIBRARY_PATH";
        scratch.run(format!("{path} ./opens {name}")).expect(1);
        scratch.ok(format!("{path} ofv run -- ./opens {name} && {path} ofv run -- env LD_LIBRARY_PATH=/none ./opens {name}"));
    }
}

#[test]
fn a_bundled_library_that_cannot_be_loaded_stops_no_other_program() {
    let scratch = site();
    scratch.ok("gcc -shared -fPIC -o libibcommon.so plain.c
         gcc -shared -fPIC -o ofed/libibumad.so.3 plain.c -Wl,--no-as-needed -L. -libcommon");
    let finished = scratch.run("LD_LIBRARY_PATH=$PWD/ofed:$LD_LIBRARY_PATH ofv run -- true");
    assert_eq!(finished.expect(0).stderr, "");
}

#[test]
fn a_bundled_libibumad_that_does_not_fit_the_nodes_libibmad_stops_no_program() {
    let scratch = site();
    scratch.ok("mkdir node && ln -s libibumad.so.3 node/libibumad.so
         echo 'int newer;' | gcc -shared -fPIC -x c - -o node/libibumad.so.3 -Wl,-soname,libibumad.so.3
         echo 'int older;' | gcc -shared -fPIC -x c - -o ofed/libibumad.so.3 -Wl,-soname,libibumad.so.3
         echo 'extern int newer; int *user = &newer;' | gcc -shared -fPIC -x c - -x none node/libibumad.so.3 \\
             -o node/libibmad.so.5 -Wl,-soname,libibmad.so.5,--enable-new-dtags,-rpath,$PWD/node
         gcc -o app -x c - -x none -Wl,--no-as-needed ofed/libibumad.so.3 <<<'int main(void) { return 0; }'");
    scratch.ok(
        "LD_LIBRARY_PATH=$PWD/node:$LD_LIBRARY_PATH ofv run -- env LD_LIBRARY_PATH=$PWD/ofed ./app",
    );
}

#[test]
fn programs_with_address_sanitizer_start_and_still_find_faults() {
    let scratch = site();
    scratch.write(
        "faulty.c",
        "#include <stdlib.h>\nint main(int n, char **v) { return ((char *)malloc(1))[n]; }",
    );
    scratch.ok("gcc -fsanitize=address -o app main.o user.c -Lofed -libverbs && gcc -fsanitize=address -o faulty faulty.c");
    for preload in ["", "LD_PRELOAD=$(gcc -print-file-name=libasan.so)"] {
        let start =
            format!("{preload} ASAN_OPTIONS=detect_leaks=0:exitcode=9 ofv sim -- ofv run --");
        scratch.ok(format!("{start} ./app"));
        assert_has(
            &scratch.run(format!("{start} ./faulty")).expect(9).stderr,
            "heap-buffer-overflow",
        );
    }
}

#[test]
fn signals_are_ignored_exactly_as_the_caller_had_them() {
    let scratch = Scratch::default();
    for trap in ["", "trap '' PIPE;", "trap '' HUP INT USR2 RTMIN+1;"] {
        let ignored = |wrapper: &str| {
            scratch.ok(format!("{trap} exec {wrapper} grep SigIgn /proc/self/status"))
        };
        for wrapper in ["ofv build --", "ofv run --", "ofv sim --"] {
            assert_eq!(ignored(wrapper), ignored("env"), "{trap} {wrapper}");
        }
    }
}

#[test]
fn exp_sets_its_variable_and_nothing_else_does() {
    let show = "sh -c 'echo ${OFV_EXP-unset}'";
    let script = format!("unset OFV_EXP; ofv run --exp -- {show}; ofv run -- {show}");
    assert_eq!(Scratch::default().ok(script), "1\nunset\n");
}

#[test]
fn mlnx_ofeds_versions_of_two_rdmacm_functions_lead_to_todays() {
    let scratch = site();
    // Today's rdma_establish refuses an identifier that has a QP, before it asks the kernel.
    scratch.write(
        "cm.c",
        r#"#include <dlfcn.h>
           #include <stdio.h>
           #include <rdma/rdma_cma.h>
           int use_xrc(void) {
               static struct { struct rdma_cm_id id; char private[512]; } cm;
               struct rdma_event_channel closed = { -1 };
               struct ibv_qp_attr attr = { 0 };
               Dl_info bound;
               int mask;
               cm.id.qp = (void *)&cm, cm.id.channel = &closed;
               printf("%d ", rdma_establish(&cm.id)), printf("%m, ");
               printf("%d ", rdma_init_qp_attr(&cm.id, &attr, &mask)), printf("%m\n");
               return !dladdr(rdma_establish, &bound) || fputs(bound.dli_fname, stderr) < 0;
           }"#,
    );
    scratch.write("host.c", "#include <dlfcn.h>\nint main(void) { return ((int (*)(void))dlsym(dlopen(\"./plugin.so\", RTLD_NOW), \"use_xrc\"))(); }");
    scratch.ok("echo 'void rdma_establish(void) {} void rdma_init_qp_attr(void) {}' >old.c
         gcc -shared -fPIC -o ofed/librdmacm.so old.c -Wl,-soname,librdmacm.so.1,--version-script=<(echo 'RDMACM_1.0 { *; };')
         gcc -D_GNU_SOURCE -fPIC -c cm.c && gcc -o host host.c && gcc -o modern main.o cm.o -lrdmacm
         gcc -o old main.o cm.o -Lofed -lrdmacm && gcc -shared -o plugin.so cm.o -Lofed -lrdmacm");
    let todays = scratch.run("./modern").expect(0);
    assert_eq!(todays.stdout, "-1 Invalid argument, -1 Bad file descriptor\n");
    assert_eq!(scratch.run("ofv run -- ./modern").expect(0).stderr, todays.stderr);
    assert_has(&scratch.run("./old").expect(127).stderr, "version RDMACM_1.0");
    for program in ["./old", "./host"] {
        assert_eq!(scratch.ok(format!("ofv run -- {program}")), todays.stdout);
    }
    assert_has(&scratch.ok("ofv check --no-adapter old"), "/ofv run -- ./old");
    assert!(!scratch.ok("readelf -d $STAGE/lib/libofverbs.so.1").contains("[librdmacm"));
}

#[test]
fn old_libc_forgives_a_strtok_with_no_string_and_changes_no_other_answer() {
    let scratch = Scratch::default();
    scratch.write(
        "tokens.c",
        r#"#include <stdio.h>
           #include <string.h>
           static void show(const char *token) { printf("%s|", token ? token : "NULL"); }
           int main(int count, char **words) {
               if (count == 1)
                   show(strtok(NULL, ","));
               for (int word = 1; word < count; word++)
                   for (int call = 0; call < 4; call++)
                       show(strtok(call ? NULL : words[word], call % 2 ? ";" : ","));
               return 0;
           }"#,
    );
    scratch.ok("gcc $CFLAGS -o tokens tokens.c");
    scratch.run("ulimit -c 0; ofv run -- ./tokens || exit").expect(139);
    for between in ["", "sh -c", "ofv run --"] {
        assert_eq!(scratch.ok(format!("ofv run --old-libc -- {between} ./tokens")), "NULL|");
    }
    let ordinary = "./tokens ',,a,b,c;;d' '' ,, one";
    assert_eq!(scratch.ok(format!("ofv run --old-libc -- {ordinary}")), scratch.ok(ordinary));
}

#[test]
fn with_the_systems_rdma_core_no_rank_looks_in_the_home_directory_or_writes_a_file() {
    let scratch = site();
    let trace = "unset XDG_CACHE_HOME; export HOME=$PWD/home
         ofv sim -- strace -f -o calls -e trace=%file ofv run --old-libc -- ./app";
    scratch.ok("mkdir home own && gcc -o app main.o user.c -Lofed -libverbs");
    scratch.ok(format!("unset LD_LIBRARY_PATH; {trace}"));
    let (calls, home) = (scratch.read("calls"), scratch.path("home").display().to_string());
    assert_has(&calls, "/libofvoldlibc.so");
    assert!(!calls.contains(&home) && !calls.contains("mkdir"), "{calls}");

    scratch.ok(format!(
        "cp $(gcc -print-file-name=libibverbs.so.1) own; export LD_LIBRARY_PATH=$PWD/own; {trace}"
    ));
    assert_has(&scratch.read("calls"), &home);
}

#[test]
fn a_vendors_own_library_behind_an_unversioned_name_is_not_hidden() {
    let scratch = Scratch::default();
    scratch.write("opens.c", "#include <dlfcn.h>\nint main(void) { return !dlsym(dlopen(\"libibmad.so\", RTLD_NOW), \"vendors\"); }");
    scratch.ok("gcc -o opens opens.c && mkdir lib && ln -s libibmad.so.12 lib/libibmad.so
         echo 'int vendors;' | gcc -shared -fPIC -Wl,-soname,libibmad.so.12 -o lib/libibmad.so.12 -x c -
         LD_LIBRARY_PATH=$PWD/lib:$LD_LIBRARY_PATH ofv run -- ./opens");
}

#[test]
fn bundled_is_refused_where_the_tree_has_no_rdma_core() {
    let scratch = Scratch::default();
    let script = "cp -a $STAGE tree && rm -rf tree/lib/ofverbs/rdma-core && tree/bin/ofv run --bundled -- touch ran";
    assert_has(&scratch.run(script).expect(125).stderr, "has no rdma-core of its own");
    assert!(!scratch.path("ran").exists());
}

#[test]
fn a_program_keeps_the_newer_libgcc_s_that_its_library_or_plugin_finds() {
    let scratch = site();
    scratch.write(
        "host.c",
        "#include <dlfcn.h>\nint main(void) { return !dlopen(\"./libuser.so\", RTLD_NOW); }",
    );
    scratch.ok("mkdir gcc && echo 'int newer;' | gcc -shared -fPIC -nostdlib -o gcc/libgcc_s.so.1 -Wl,-soname,libgcc_s.so.1 -x c -
         echo 'extern int newer; int use_xrc(void) { return newer; }' |
             gcc -shared -fPIC -o libuser.so -x c - -x none gcc/libgcc_s.so.1 -Wl,--enable-new-dtags,-rpath,$PWD/gcc
         gcc -o app main.o ./libuser.so -Wl,--allow-shlib-undefined && gcc -o host host.c");
    let systems = "LD_PRELOAD=$(gcc -print-file-name=libgcc_s.so.1)";
    assert_has(&scratch.run(format!("{systems} ./app")).expect(127).stderr, "symbol: newer");
    for program in ["./app", "./host"] {
        scratch.ok(format!("ofv sim -- ofv run --old-libc -- {program}"));
    }
}

#[test]
fn a_users_preload_sees_the_calls_that_it_sees_without_run() {
    let scratch = site();
    scratch.ok("gcc $CFLAGS -shared -fPIC -o profiler.so $ROOT/tests/programs/profiler.c
         gcc $CFLAGS -DPROGRAM -o modern $ROOT/tests/programs/profiler.c -libverbs
         gcc -o old main.o user.c -Lofed -libverbs");
    let calls = |start: &str| scratch.ok(format!("LD_PRELOAD=$PWD/profiler.so {start}"));
    let alone = calls("ofv sim -- ./modern");
    assert_eq!(alone.lines().count(), 8, "{alone}");
    for start in ["ofv sim -- ofv run", "ofv run -- ofv sim", "ofv sim -- ofv run -- ofv run"] {
        assert_eq!(calls(&format!("{start} -- ./modern")), alone, "{start}");
    }
    assert_eq!(calls("ofv sim -- ofv run -- ./old"), "ibv_open_device\n");
}

#[test]
fn the_shim_comes_after_a_users_preloads_but_before_a_preloaded_libibverbs() {
    let list = Scratch::default()
        .ok("LD_PRELOAD='libibverbs.so.1 libm.so.6' ofv run -- ofv run -- printenv LD_PRELOAD");
    let list = Vec::from_iter(list.trim().split(':'));
    assert!(list[1].ends_with("/libofverbs.so.1"), "{list:?}");
    assert_eq!([list[0], list[list.len() - 1]], ["libm.so.6", "libibverbs.so.1"]);
}

/// A [`site`] with `env/lib`, which has an rdma-core of its own. `maps.o` uses XRC, and then prints
/// the process's mappings.
fn site_with_environment() -> Scratch {
    let scratch = site();
    scratch.write(
        "maps.c",
        r#"#include <stdio.h>
           int use_xrc(void);
           int main(void) {
               int status = use_xrc(), letter;
               for (FILE *maps = fopen("/proc/self/maps", "r"); (letter = getc(maps)) != EOF;)
                   putchar(letter);
               return status;
           }"#,
    );
    scratch.ok("mkdir -p env/bin env/lib other && gcc -fPIC -c maps.c user.c
         cp $(gcc -print-file-name=libibverbs.so.1) other
         cp other/libibverbs.so.1 $(gcc -print-file-name=libmlx5.so.1) env/lib");
    scratch
}

/// The directories from which a program has libibverbs, apart from the façades.
fn rdma_core_of(scratch: &Scratch, start: &str) -> String {
    let files = format!("ofv sim -- {start} | grep -o '/.*/libibverbs.so.*' | sort -u");
    scratch.ok(format!(
        "{files} | grep -v -e /ofv-run- -e /ofverbs/run/ | sed -e \"s|^$PWD/||\" -e 's|^/.*|system|; s|/libib.*||'"
    ))
}

#[test]
fn a_program_keeps_the_rdma_core_that_its_run_path_leads_to() {
    let scratch = site_with_environment();
    scratch.ok(r#"rpath='-Wl,--disable-new-dtags,-rpath,$ORIGIN/../lib' runpath=${rpath/disable/enable}
         gcc -o env/bin/rpath maps.o user.o -Lofed -libverbs $rpath -Wl,--no-as-needed env/lib/libmlx5.so.1 -Wl,--allow-shlib-undefined
         gcc -o env/bin/runpath maps.o user.o -Lofed -libverbs $runpath
         gcc -o env/bin/by_dlsym maps.o -DBY_DLSYM user.c $rpath
         mkdir mpi && gcc -shared -o mpi/libmpi.so user.o -Lofed -libverbs -Wl,-rpath,$PWD/env/lib
         gcc -o by_library maps.o -Lmpi -lmpi -Wl,-rpath,$PWD/mpi,--allow-shlib-undefined
         gcc -o past_ofed maps.o user.o -Lofed -libverbs -Wl,-rpath,$PWD/ofed:$PWD/env/lib
         gcc -o systems maps.o user.o -Lofed -libverbs
         ln -s env/bin/runpath link
         echo '#!'$PWD/env/bin/rpath -x >script && echo '#!/usr/bin/env rpath' >by_env
         chmod +x script by_env"#);
    for program in [
        "env/bin/rpath",
        "env/bin/runpath",
        "env/bin/by_dlsym",
        "./by_library",
        "./past_ofed",
        "./link",
    ] {
        assert_eq!(
            rdma_core_of(&scratch, &format!("ofv run -- {program}")),
            "env/lib\n",
            "{program}"
        );
        let own = scratch.path("env/lib/libibverbs.so.1");
        assert_has(
            &scratch.ok(format!("ofv check --no-adapter {program}")),
            &format!("its own rdma-core, which it keeps under `ofv run`: {}\n", own.display()),
        );
    }
    assert_has(&scratch.ok("ofv sim -- ofv run -- env/bin/rpath"), "/env/lib/libmlx5.so.1");
    for (start, place) in [
        ("ofv run -- ./script", "env/lib\n"),
        ("env PATH=$PWD/env/bin:$PATH ofv run -- ./by_env", "env/lib\n"),
        ("ofv run -- env A=b env/bin/rpath", "env/lib\n"),
        ("ofv run -- sh -c 'ofv run -- env/bin/runpath'", "env/lib\n"),
        ("env LD_LIBRARY_PATH=$PWD/other ofv run -- env/bin/rpath", "env/lib\n"),
        ("env LD_LIBRARY_PATH=$PWD/other ofv run -- env/bin/runpath", "other\n"),
        ("ofv run -- ./systems", "system\n"),
    ] {
        assert_eq!(rdma_core_of(&scratch, start), place, "{start}");
    }
    assert!(!scratch.ok("ofv check --no-adapter systems").contains("its own rdma-core"));
    assert_has(
        &scratch.ok("ofv check --no-adapter mpi/libmpi.so"),
        "keeps only if the program's own run path or LD_LIBRARY_PATH leads there too",
    );
}

#[test]
fn an_rdma_core_on_the_run_path_that_would_not_work_is_passed_over_and_never_run() {
    let scratch = site_with_environment();
    scratch.write("ran.c", "#include <stdio.h>\n__attribute__((constructor)) void ran(void) { fopen(\"ran\", \"w\"); }");
    scratch.ok("gcc -o app maps.o user.o -Lofed -libverbs -Wl,-rpath,$PWD/env/lib
         gcc -shared -fPIC -o libgone.so plain.c -Wl,-soname,libgone.so
         mkdir env/lib/libibverbs && touch env/lib/libibverbs/libmlx5-rdmav99.so");
    let make = |public: &str, private: u32, more: &str| {
        scratch.ok(format!(
            "gcc -shared -fPIC -o env/lib/libibverbs.so.1 ran.c -Wl,--no-as-needed,-soname,libibverbs.so.1 {more} \
                 -Wl,--version-script=<(echo 'IBVERBS_1.1 {{}}; IBVERBS_{public} {{}}; IBVERBS_PRIVATE_{private} {{}};')"
        ))
    };
    for (public, private, more) in [("1.5", 99, ""), ("1.8", 98, ""), ("1.8", 99, "libgone.so")] {
        make(public, private, more);
        assert_eq!(
            rdma_core_of(&scratch, "ofv run -- ./app"),
            "system\n",
            "{public} {private} {more}"
        );
    }
    make("1.8", 99, "");
    assert_has(&scratch.run("ofv sim -- ofv check app").stdout, "its own rdma-core");
    assert!(!scratch.path("ran").exists());
}
