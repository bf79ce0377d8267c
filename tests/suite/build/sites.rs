//! `ofv build` gets XRC however a build calls the compiler, and changes nothing else.

use ofverbs_tests::{Scratch, assert_has, site};

/// Makes `rdma/` a private installation of rdma-core's headers, and `xrc.c` a file that compiles
/// only with the overlay.
const PRIVATE_HEADERS: &str = r#"
    mkdir -p rdma/include && ln -s rdma 'my rdma'
    cp -rL $(dirname $(gcc -M -include infiniband/verbs.h -x c /dev/null | grep -o '[^ ]*/verbs_api.h')) rdma/include
    echo '#define PRIVATE_RDMA_CORE 1' >>rdma/include/infiniband/verbs.h
    printf '#include "infiniband/verbs.h"\nint type = IBV_QPT_XRC * PRIVATE_RDMA_CORE;\n' >xrc.c
"#;

fn with_private_headers() -> Scratch {
    let scratch = site();
    scratch.ok(PRIVATE_HEADERS);
    scratch
}

/// Runs one line of shell under `ofv build`.
#[track_caller]
fn build(scratch: &Scratch, line: &str) -> String {
    scratch.write("line.sh", line);
    let finished = scratch.run("ofv build -- bash -e line.sh");
    assert!(finished.status.success(), "{line}\n{}", finished.stderr);
    finished.stderr
}

/// The program needs the shim before libibverbs, and finds it without help.
#[track_caller]
fn assert_has_shim(scratch: &Scratch, program: &str, how: &str) {
    let libraries = scratch.ok(format!("ldd {program}"));
    let shim = libraries.find("libofverbs.so.1 => /");
    assert!(shim.is_some() && shim < libraries.find("libibverbs.so.1"), "{how}\n{libraries}");
}

#[test]
fn the_overlay_wraps_a_private_rdma_core_however_it_is_named() {
    let scratch = with_private_headers();
    scratch.write("inner", r#""-Imy rdma/include" -c"#);
    scratch.write("outer", "@inner xrc.c");
    scratch.ok(r#"printf '#!/bin/sh\nexec gcc -Irdma/include "$@"\n' >mpicc && chmod +x mpicc"#);
    for call in [
        "gcc -Irdma/include",
        "cc -I. -I rdma/include",
        "g++ -isystem rdma/include",
        "clang --include-directory=rdma/include",
        "gcc -iquote rdma/include",
        "gcc -Wp,-Irdma/include",
        "gcc-$(gcc -dumpversion) -Irdma/include",
        "$(gcc -dumpmachine)-gcc -Irdma/include",
        "ccache gcc -Irdma/include",
        "./mpicc",
        "ofv build -- gcc -Irdma/include",
        "CPATH=rdma/include gcc",
    ] {
        build(&scratch, &format!("CCACHE_DIR=$PWD/ccache {call} -c xrc.c"));
    }
    build(&scratch, "gcc @outer && clang @outer");
    scratch.ok("ofv build -- $(which gcc) -Irdma/include -c xrc.c");
    // ccache, under the compiler's name, looks for the compiler in PATH again.
    scratch.ok("mkdir links && ln -s $(which ccache) links/gcc
         CCACHE_DIR=$PWD/ccache PATH=$PWD/links:$PATH ofv build -- gcc -Irdma/include -c xrc.c");
}

#[test]
fn a_full_path_with_private_headers_gets_a_warning_and_both_cures_work() {
    let scratch = with_private_headers();
    let warns =
        |script: &str| scratch.run(script).expect(0).stderr.contains("named by its full path");
    assert!(warns("CC=/usr/bin/gcc ofv build -- true --with-verbs=$PWD/rdma"));
    assert!(warns("ofv build -- true CC=/usr/bin/gcc CFLAGS='-O2 -Irdma/include'"));
    assert!(!warns("CC=/usr/bin/gcc ofv build -- true --with-verbs=/usr"));
    for cure in ["gcc", "/usr/bin/gcc $(pkg-config --cflags ofverbs-legacy)"] {
        assert!(!warns(&format!(
            "export PKG_CONFIG_PATH=$STAGE/lib/pkgconfig:$PKG_CONFIG_PATH
             ofv build -- make -B xrc.o CC=\"{cure}\" CFLAGS=-Irdma/include"
        )));
    }
}

#[test]
fn a_header_that_has_xrc_itself_is_left_alone() {
    let scratch = site();
    scratch.write(
        "old.c",
        "#include <infiniband/verbs.h>\n#ifdef OFVERBS_OVERLAY_VERBS_H\n#error\n#endif\n",
    );
    scratch.ok("mkdir -p {ofed,mlnx}/infiniband
         echo 'void ibv_get_device_list(), ibv_open_xrc_domain();' >ofed/infiniband/verbs.h
         printf '#include <infiniband/ofa_verbs.h>\\nvoid ibv_get_device_list();' >mlnx/infiniband/verbs.h
         echo 'void ibv_open_xrc_domain();' >mlnx/infiniband/ofa_verbs.h");
    for call in [
        "gcc -Iofed",
        "gcc -Imlnx",
        "ofv build --exp -- gcc -Imlnx",
        "gcc -isystem ofed",
        "clang -isystemmlnx",
        "CPATH=$CPATH:mlnx gcc",
        "CPLUS_INCLUDE_PATH=mlnx g++",
    ] {
        build(&scratch, &format!("{call} -c old.c"));
    }
}

#[test]
fn every_way_to_link_libibverbs_gets_the_shim() {
    let scratch = site();
    scratch.ok(r#"gcc -c user.c && gcc -print-file-name=libibverbs.so >path && mkdir 'a, b'
         ln -s $(cat path) 'a, b/libibverbs.so' && echo "user.o 'a, b/libibverbs.so'" >inner && echo @inner >outer"#);
    for call in [
        "gcc user.o -l ibverbs",
        "gcc user.o -l:libibverbs.so",
        "gcc user.o -l:libibverbs.so.1",
        "gcc user.o -Wl,--as-needed,-libverbs",
        "gcc user.o -Xlinker --library=ibverbs",
        "gcc user.o -Wl,-Bstatic -lm -Wl,-Bdynamic -libverbs",
        "gcc user.o $(realpath $(cat path))",
        "gcc user.o -Wl,-O1,$(cat path)",
        "gcc user.o -Xlinker 'a, b/libibverbs.so'",
        "gcc -x c user.c -Wl,$(cat path)",
        "gcc @outer",
        "gcc -Wl,@outer",
        "clang @outer",
        "gcc -B/usr/bin user.o -libverbs",
        "gcc -fuse-ld=gold user.o -libverbs",
        "gcc -fuse-ld=mold user.o -libverbs",
        "gcc user.o $(pkg-config --libs ofverbs-legacy)",
        "/usr/bin/gcc user.o -libverbs",
        "/usr/bin/gcc @outer",
        "/usr/bin/gcc -fuse-ld=mold user.o $(cat path)",
        "/usr/bin/clang user.o -libverbs",
    ] {
        let (compiler, rest) = call.split_once(' ').unwrap();
        assert_eq!(build(&scratch, &format!("rm -f a.out; {compiler} main.o {rest}")), "");
        assert_has_shim(&scratch, "a.out", call);
    }
    scratch.ok("ofv sim -- ./a.out");
}

#[test]
fn a_link_against_a_prebuilt_old_library_gets_the_shim() {
    let scratch = site();
    scratch.ok("mkdir lib && gcc -shared -fPIC -o lib/liboldmpi.so user.c -Lofed -libverbs -Wl,-soname,liboldmpi.so
         echo 'int use_xrc(void); int solve(void) { return use_xrc(); }' >solver.c
         gcc -shared -fPIC -o libsolver.so solver.c -Llib -loldmpi -Wl,-rpath,'$ORIGIN/lib'
         echo 'int solve(void); int main(void) { return solve(); }' | gcc -c -o solve.o -x c -");
    for call in [
        "gcc main.o -Llib -loldmpi",
        "gcc main.o -Wl,--as-needed lib/liboldmpi.so -libverbs",
        "LIBRARY_PATH=lib clang -fuse-ld=mold main.o -loldmpi",
        "/usr/bin/gcc main.o -Llib -loldmpi",
        "gcc solve.o ./libsolver.so",
    ] {
        build(&scratch, &format!("{call} -Wl,-rpath,$PWD/lib"));
        assert_has_shim(&scratch, "a.out", call);
        scratch.ok("ofv sim -- ./a.out");
    }
}

#[test]
fn what_uses_no_verbs_comes_out_byte_for_byte_the_same() {
    let scratch = with_private_headers();
    scratch.write("words", "plain.c -lm");
    scratch.write("itself", "@itself");
    // A toolchain with a linker of its own.
    scratch.ok(r#"mkdir own && printf '#!/bin/sh\nexec /usr/bin/ld -rpath /own "$@"\n' >own/ld && chmod +x own/ld"#);
    for call in [
        "gcc -g3 -frecord-gcc-switches -Irdma/include plain.c",
        "clang -g -frecord-command-line plain.c",
        "gcc -static-pie @words",
        "gcc -shared -fPIC -fuse-ld=gold @words",
        "/usr/bin/gcc -static-pie @words",
        "gcc -r main.o",
        "gcc -c plain.c -libverbs",
        "LD_RUN_PATH=/mine gcc plain.c",
        "COMPILER_PATH=$COMPILER_PATH:own /usr/bin/gcc plain.c",
    ] {
        scratch.ok(format!("{call} -o result && mv result usual"));
        assert_eq!(build(&scratch, &format!("{call} -o result && cmp usual result")), "");
    }
    assert_has(&scratch.run("ofv build -- gcc @itself").expect(1).stderr, "too many @-files");
}

#[test]
fn no_tool_appears_that_is_not_there() {
    let scratch = Scratch::default();
    let list = "bash -c 'compgen -c | sort -u'";
    assert_eq!(scratch.ok(format!("ofv build -- {list}")), scratch.ok(list));
    assert_has(&scratch.ok(list), "\ngcc\n");
}

#[test]
fn a_static_link_says_that_it_has_no_xrc_and_is_otherwise_unchanged() {
    let scratch = site();
    for call in [
        "gcc plain.c -libverbs -static-pie",
        "gcc plain.c -Wl,-Bstatic -libverbs -Wl,-Bdynamic",
        "/usr/bin/gcc plain.c $(gcc -print-file-name=libibverbs.a)",
    ] {
        scratch.ok(format!("{call} -o usual"));
        let stderr = build(&scratch, &format!("{call} && cmp usual a.out && ./a.out"));
        assert_eq!(stderr.matches("the result has no XRC").count(), 1, "{call}");
    }
}

#[test]
fn the_programs_own_run_path_stays_and_nothing_in_it_is_hidden() {
    let scratch = site();
    for call in ["gcc -Wl,-rpath,/mine", "LD_RUN_PATH=/mine gcc", "LD_RUN_PATH=/mine /usr/bin/gcc"]
    {
        build(&scratch, &format!("{call} main.o user.c -libverbs"));
        let path = scratch.ok(r"readelf -d a.out | sed -n 's/.*path: \[\(.*\)\]/\1/p'");
        let ours = path.strip_suffix(":/mine\n").expect(&path);
        assert_eq!(scratch.ok(format!("ls '{ours}'")), "libofverbs.so.1\n");
    }
}

#[test]
fn cmake_builds_and_installs_later_without_ofv_and_leaves_no_empty_run_path() {
    let scratch = with_private_headers();
    scratch.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(old C)\nfind_library(VERBS ibverbs)\n\
         include_directories(rdma/include)\nadd_library(user SHARED user.c xrc.c)\n\
         target_link_libraries(user ${VERBS})\nadd_executable(app main.c xrc.c)\n\
         target_link_libraries(app user)\ninstall(TARGETS app user DESTINATION .)\n",
    );
    scratch.ok("ofv build -- cmake -G Ninja -B out -DCMAKE_NINJA_FORCE_RESPONSE_FILE=1 -DCMAKE_INSTALL_PREFIX=$PWD/installed
         PATH=${PATH#*:} ninja -C out install");
    let path = scratch.ok(r"readelf -d installed/app | sed -n 's/.*path: \[\(.*\)\]/\1/p'");
    assert!(path.split(':').all(|entry| entry.starts_with('/')), "{path}");
    scratch.ok("LD_LIBRARY_PATH=$PWD/installed:$LD_LIBRARY_PATH ofv sim -- installed/app");
}

#[test]
fn ccache_does_not_mistake_one_compiler_for_another() {
    let scratch = site();
    let compile = |value: u32| {
        scratch.ok(format!(
            r#"mkdir -p bin && printf '#!/bin/sh\nexec /usr/bin/gcc -DVALUE={value} "$@"\n' >bin/gcc
               chmod +x bin/gcc && touch -d @{value}000 bin/gcc && echo 'int main(void) {{ return VALUE; }}' >value.c
               touch -d @1000 value.c && CCACHE_DIR=$PWD/ccache PATH=$PWD/bin:$PATH ofv build -- ccache gcc -c value.c"#
        ));
        scratch.run("gcc value.o && ./a.out").expect(value as i32);
    };
    [3, 3, 4].into_iter().for_each(compile);
    assert_has(&scratch.ok("CCACHE_DIR=$PWD/ccache ccache --print-stats"), "direct_cache_hit\t1\n");
}

#[test]
fn libtool_makes_a_shared_library_with_a_tree_whose_path_has_a_space_and_a_comma() {
    let scratch = site();
    scratch.write("configure.ac", "AC_INIT([a],[1])\nAC_CONFIG_AUX_DIR([.])\nAC_PROG_CC\nLT_INIT([disable-static])\nAC_OUTPUT\n");
    scratch.ok("cp -a $STAGE 'my, tools' && libtoolize -qi && aclocal && autoconf
         'my, tools/bin/ofv' build -- sh -ec './configure
             ./libtool --mode=compile gcc -c user.c
             ./libtool --mode=link gcc -o libuser.la user.lo -rpath /opt/lib -libverbs'");
    assert_has_shim(&scratch, ".libs/libuser.so", "libtool");
}

#[test]
fn a_response_file_too_long_for_a_command_line_stays_one() {
    let scratch = site();
    let long = format!("-Wl,--defsym=a{}=0\n", "a".repeat(200_000));
    scratch.write(
        "words",
        long + "main.o user.c " + &scratch.ok("gcc -print-file-name=libibverbs.so"),
    );
    build(&scratch, "gcc @words");
    assert_has_shim(&scratch, "a.out", "a long response file");
}
