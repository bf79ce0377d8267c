//! `make install`, `make deb`, and what a user does with the result outside the checkout.

use ofverbs_tests::{Scratch, assert_has};

use crate::EXAMPLE_PASSED;

/// Without cargo, as under sudo.
const MAKE: &str = "make -s CARGO=false";

/// Builds the installed example in each way, and runs it on the installed simulator.
fn use_tree(scratch: &Scratch, prefix: &str, libdir: &str) {
    let setup = format!(
        "PATH=$PWD/{prefix}/bin:${{PATH#*:}} && export PKG_CONFIG_PATH=$PWD/{libdir}/pkgconfig
         rm -rf work && cp -r {prefix}/share/doc/ofverbs/examples work && cd work"
    );
    for build in [
        "cc -o shared_receive shared_receive.c $(pkg-config --cflags --libs ofverbs-legacy)",
        "cc -o shared_receive -DOFED_VERBS -include infiniband/ofverbs-defs.h shared_receive.c $(pkg-config --cflags --libs ofverbs)",
        "ofv build -- cc -o shared_receive shared_receive.c -libverbs",
        "make",
        "cmake . && make",
    ] {
        let output = scratch.ok(format!("{setup} && {build} && ofv sim -- ./shared_receive && realpath $(ldd shared_receive | awk '/libofverbs/ {{ print $3 }}')"));
        assert_has(&output, EXAMPLE_PASSED);
        assert_has(&output, scratch.path(libdir).join("libofverbs.so.1").to_str().unwrap());
    }
}

#[test]
fn a_clone_builds_without_writing_to_its_sources_and_its_tree_outlives_it_and_a_move() {
    let scratch = Scratch::default();
    scratch.ok(
        "mkdir origin && tar -C $ROOT --exclude=./.git --exclude=./target --exclude-caches-all -c . | tar -C origin -x
         git -C origin init -q && git -C origin add -A
         git -C origin -c user.name=test -c user.email=test@localhost commit -qm test
         git clone -q file://$PWD/origin clone
         # The dependencies are built already. The project's own crates are built again.
         mkdir -p out/release && cp -a $TARGET/release/{.fingerprint,build,deps} out/release
         CARGO_TARGET_DIR=$PWD/out make -s -C clone",
    );
    let written = "git -C clone status --porcelain --ignored";
    assert_eq!(scratch.ok(written), "");
    assert_eq!(scratch.ok(format!("touch clone/src/stray.h && {written}")), "?? src/stray.h\n");

    scratch.ok(format!("CARGO_TARGET_DIR=$PWD/out {MAKE} -C clone install PREFIX=$PWD/first LIBDIR=lib64 && rm -rf origin clone out && mv first moved"));
    use_tree(&scratch, "moved", "moved/lib64");
}

#[test]
fn install_and_uninstall_honour_prefix_destdir_and_libdir() {
    let scratch = Scratch::default();
    let settings = "-C $ROOT DESTDIR=$PWD/root PREFIX=/opt/ofv LIBDIR=/opt/libs/64";
    scratch.ok(format!("mkdir -p root/opt/ofv/bin && touch root/opt/ofv/bin/other && umask 077 && {MAKE} install {settings} && {MAKE} install {settings}"));
    scratch.ok("cd root/opt && test -x ofv/bin/ofv -a -f libs/64/libofverbs.so.1 -a -f libs/64/pkgconfig/ofverbs-legacy.pc");
    assert_eq!(scratch.ok("find root -xtype l -o ! -type l ! -perm -o=r"), "");
    scratch.run("grep -rlI -e $PWD -e $ROOT root").expect(1);
    assert_eq!(scratch.ok("PKG_CONFIG_PATH=root/opt/libs/64/pkgconfig pkg-config --variable=includedir ofverbs | xargs realpath --relative-to=root"), "opt/ofv/include\n");
    assert_eq!(
        scratch.ok(format!("{MAKE} uninstall {settings} && find root ! -type d")),
        "root/opt/ofv/bin/other\n"
    );
}

#[test]
fn a_tree_works_in_a_path_with_spaces() {
    let output = Scratch::default().ok(format!(
        "{MAKE} -C $ROOT install PREFIX=\"$PWD/my tree\" && PATH=\"$PWD/my tree/bin:$PATH\"
         ofv build -- cc $ROOT/examples/shared_receive.c -libverbs && ofv sim -- ofv run -- ./a.out 2>&1"
    ));
    assert!(output.starts_with("receiver 0") && output.contains(EXAMPLE_PASSED), "{output}");
}

#[test]
fn the_package_has_its_dependencies_and_no_file_of_rdma_cores() {
    let scratch = Scratch::default();
    scratch.ok(format!("{MAKE} -C $ROOT deb && cp $TARGET/ofverbs_$($ROOT/tools/version.sh)_*.deb ofverbs.deb && dpkg-deb -x ofverbs.deb root"));
    let depends = scratch.ok("dpkg-deb -f ofverbs.deb Depends");
    for package in ["libibverbs1 (>=", "libc6 (>=", "libgcc-s1", "ibverbs-providers"] {
        assert_has(&depends, package);
    }
    assert_has(&scratch.ok("apt-get install --simulate ./ofverbs.deb"), "Inst ofverbs");
    let shared = scratch.ok(
        "(cd root && find . ! -type d) | cut -c2- | sort >ours
         dpkg -L libibverbs1 libibverbs-dev librdmacm-dev ibverbs-providers ibverbs-utils | sort >theirs
         grep -q /libofvoldlibc.so ours
         grep -q /verbs.h theirs
         comm -12 ours theirs
         find root -xtype l",
    );
    assert_eq!(shared, "");
    use_tree(
        &scratch,
        "root/usr",
        &format!("root/usr/lib/{}", scratch.ok("gcc -print-multiarch").trim()),
    );
}

#[test]
fn the_modulefile_offers_a_moved_tree() {
    let scratch = Scratch::default();
    let output = scratch.ok(
        "cp -a $STAGE moved && PATH=${PATH#*:} && mkdir -p site/ofverbs && ln -s $PWD/moved/share/modulefiles/ofverbs/* site/ofverbs
         . /usr/share/modules/init/bash && module use $PWD/site && module load ofverbs
         command -v ofv && man -w ibv_reg_xrc_rcv_qp && pkg-config --variable=libdir ofverbs
         module unload ofverbs && ! [[ $PATH = *moved* ]]",
    );
    let moved = scratch.path("moved").display().to_string();
    assert!(output.starts_with(&format!("{moved}/bin/ofv\n{moved}/share/man/man3/")), "{output}");
    assert_has(&output, &format!("{moved}/lib/pkgconfig/.."));
}

#[test]
fn on_another_distribution_the_missing_packages_are_named() {
    let scratch = Scratch::default();
    scratch.ok("mkdir bin && ln -s $(which bash cat gcc ld.bfd) bin");
    let stderr =
        scratch.run("PATH=$PWD/bin $ROOT/tools/need-packages.sh build lint").expect(1).stderr;
    assert_has(&stderr, "Debian names: pkg-config shellcheck.");
}

#[test]
fn a_32_bit_build_is_refused() {
    let scratch = Scratch::default();
    let output = scratch.ok(
        "rustc --edition 2024 -o build $ROOT/build.rs && CARGO_CFG_TARGET_POINTER_WIDTH=32 ./build",
    );
    assert_has(&output, "cargo::error=ofverbs needs a 64-bit target");
}
