//! Whether other users can build programs with a rebuilt installation.

use ofverbs_tests::{Scratch, UNPRIVILEGED, assert_has, site};

/// Makes `prefix/lib/libmpich.a`, which is rebuilt.
const STATIC_MPI: &str = "mkdir -p prefix/{bin,lib}
    ofv build -- gcc -c -include infiniband/verbs.h -o xrc.o -x c - <<<'int use_xrc(void) { return !ibv_close_xrc_domain(0); }'
    ar rc prefix/lib/libmpich.a xrc.o";

/// A script that has `configure` record the compiler's full path in `prefix/bin/mpicc`.
fn record(before: &str) -> String {
    format!(
        r##"{before} sh -c 'printf "#!/bin/sh\nexec %s \"\$@\" $PWD/prefix/lib/libmpich.a -libverbs\n" $(command -v gcc)' >prefix/bin/mpicc
           chmod +x prefix/bin/mpicc"##
    )
}

fn warnings(scratch: &Scratch) -> String {
    let output = scratch.ok("ofv check --no-adapter prefix");
    assert_has(&output, "_xrc_domain");
    output.lines().filter(|line| line.starts_with("  warning: ")).collect()
}

#[test]
fn a_recorded_system_compiler_works_for_another_user_without_the_cache() {
    let scratch = site();
    scratch.ok(STATIC_MPI);
    scratch.write("exp.c", "#include <infiniband/verbs.h>\nvoid *verb = ibv_exp_create_qp;");
    scratch.ok(format!(
        "{UNPRIVILEGED} {}
         rm -r cache
         $AS_USER prefix/bin/mpicc -o home/app main.o exp.c && ldd home/app | grep 'libofverbs.so.1 => /'",
        record("XDG_CACHE_HOME=$PWD/cache ofv build --exp --")
    ));
    assert_eq!(warnings(&scratch), "");
}

#[test]
fn a_recorded_wrapper_in_the_cache_is_named_with_a_cure_that_works() {
    let scratch = site();
    scratch.ok(STATIC_MPI);
    scratch.ok("mkdir module && ln -s /usr/bin/gcc module/gcc");
    scratch.ok(record("PATH=$PWD/module:$PATH ofv build --"));
    let warning = warnings(&scratch);
    assert!(warning.ends_with("` in prefix/bin/mpicc"), "{warning}");
    let (wrapper, cure) = (warning.split(' ').nth(3).unwrap(), warning.split('`').nth(1).unwrap());
    assert_has(cure, &format!("build -- {}", scratch.path("module/gcc").display()));

    scratch.write("config.status", format!("S[\"CC\"]=\"{wrapper} -m64\"\n"));
    assert_has(&scratch.run("ofv build -- true install").expect(0).stderr, wrapper);
    assert_eq!(scratch.run("ofv build -- true all").expect(0).stderr, "");

    scratch.ok("rm -r cache");
    assert_has(&warnings(&scratch), "ofv build -- gcc` in prefix/bin/mpicc");
    scratch.ok(format!("sed -i 's|{wrapper}|{cure}|' prefix/bin/mpicc && prefix/bin/mpicc main.o"));
    assert_eq!(warnings(&scratch), "");
}

#[test]
fn it_finds_an_mpicc_exactly_when_it_will_not_link() {
    let scratch = site();
    scratch.ok(STATIC_MPI);
    let cure = "$(ofv build -- pkg-config --libs ofverbs-legacy)";
    let shared = "rm -f prefix/lib/*; $B gcc -shared -fPIC -Wl,-soname,libmpich.so -o prefix/lib/libmpich.so";
    for (library, flags, links) in [
        (String::new(), "", false),
        (String::new(), cure, true),
        (format!("B='ofv build --'; {shared} xrc.o -libverbs"), "", true),
        (format!("{shared} user.c -Lofed -libverbs"), "", false),
        (String::new(), cure, true),
    ] {
        scratch.ok(format!(
            "{library}
             echo \"gcc \\\"\\$@\\\" -Lprefix/lib -lmpich {flags} -libverbs\" >prefix/bin/mpicc"
        ));
        let case = format!("{library} {flags}");
        assert_eq!(scratch.run("sh prefix/bin/mpicc main.o").status.success(), links, "{case}");
        assert_eq!(warnings(&scratch).contains("prefix/bin/mpicc will not link"), !links, "{case}");
    }
}

#[test]
fn an_ofverbs_that_other_users_cannot_read_gets_a_warning() {
    let scratch = site();
    scratch.ok("mkdir prefix && mkdir -m 700 private && cp -a $STAGE private/tree
         private/tree/bin/ofv build -- gcc -o prefix/app -include infiniband/verbs.h plain.c -x c - -libverbs <<<'void *verb = ibv_open_xrc_domain;'");
    let private = scratch.path("private");
    assert_has(&warnings(&scratch), &format!("other users cannot read {};", private.display()));
    scratch.ok("chmod 755 private");
    assert_eq!(warnings(&scratch), "");
}
