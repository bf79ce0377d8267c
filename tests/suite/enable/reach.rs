//! Which programs an enabled tree serves, and what is said of the others.

use ofverbs_tests::{MPI_WITH_PLUGIN, assert_has, site};

use super::{sh, vendor};

#[test]
fn linking_and_dlopen_are_served_by_each_kind_of_search_path() {
    sh(
        &site(),
        "gcc -c -o links.o user.c; gcc -c -DBY_DLSYM -o opens.o user.c
         for way in 'links.o -Lofed -libverbs' opens.o; do
             for path in --disable-new-dtags,-rpath,'/none:$ORIGIN/../own' --enable-new-dtags,-rpath,$PWD/app/own -O1; do
                 for old in /none ofed; do
                     rm -rf app; mkdir -p app/{bin,lib,own}; start=env dir=own
                     [ $path != -O1 ] || start=\"env LD_LIBRARY_PATH=$PWD/app/lib\" dir=lib
                     [ $old = /none ] || cp -a ofed/* app/$dir
                     gcc -o app/bin/solve main.o $way -Wl,$path
                     fails runs $start app/bin/solve; ofv enable app; runs $start app/bin/solve
                 done
             done
         done",
    );
}

#[test]
fn a_plugin_without_a_run_path_is_served_from_the_library_directory() {
    let said = sh(
        &site(),
        &format!(
            "{MPI_WITH_PLUGIN} ofv enable mpi; runs env LD_LIBRARY_PATH=$PWD/mpi/lib mpi/bin/app"
        ),
    );
    assert_has(&said, "mpi/lib in LD_LIBRARY_PATH, for lack of a run path: ");
}

#[test]
fn the_systems_librdmacm_does_not_bring_libibverbs_first() {
    sh(
        &site(),
        "mkdir -p app/lib; gcc -shared -fPIC -o app/lib/libmpi.so user.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN'
         gcc -o app/solve main.o -Wl,--no-as-needed,--allow-shlib-undefined -l:librdmacm.so.1 -Lapp/lib -lmpi \
             -Wl,--enable-new-dtags,-rpath,'$ORIGIN/lib'
         ofv enable app; runs app/solve",
    );
}

#[test]
fn a_tree_keeps_a_usable_rdma_core_of_its_own() {
    let said = sh(
        &site(),
        "mkdir -p app/lib; real=$(realpath $(gcc -print-file-name=libibverbs.so))
         cp $real app/lib; ln -s ${real##*/} app/lib/libibverbs.so.1
         gcc -o app/solve main.o user.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN/lib'
         ofv enable app; runs app/solve; ofv enable app; ldd app/solve",
    );
    assert_has(&said, "app/lib keeps its own rdma-core");
    assert_has(&said, "is enabled already");
    assert_has(&said, "lib/.ofv-aside.libibverbs.so.1 (0x");
}

#[test]
fn the_facade_leaves_the_place_of_rdma_core_to_each_node() {
    let needed =
        sh(&vendor(), "env -u LD_LIBRARY_PATH ofv enable app; readelf -d app/lib/libibverbs.so.1");
    assert_has(&needed, "[/usr/$LIB/libibverbs.so.1]");
}

#[test]
fn links_that_lead_out_are_not_followed() {
    sh(
        &vendor(),
        "cp -a app out; state out >before; ln -s ../out/lib app/lib64; ln -s ../out app/all
         mkdir app/more; ln -s ../../out/lib/libibverbs.so.1 app/more
         gcc -o app/bin/linked main.o user.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN/../lib64'
         state app >shipped; ofv enable app | grep 'not reached: .*/linked has a run path'
         state out | diff before -; ofv disable app; state app | diff shipped -
         ofv enable app; mv app/lib away; ln -s ../away app/lib; state away >before
         ofv disable app; state away | diff before -",
    );
}

#[test]
fn what_cannot_be_reached_is_named() {
    let scratch = vendor();
    scratch.write(
        "static.c",
        r#"#include <stdio.h>
        int main(void) { return puts("class/infiniband_verbs"); }"#,
    );
    let said = sh(
        &scratch,
        r#"gcc -static -o app/bin/static static.c
         sed 's|"libibverbs.so"|"/usr/lib64/libibverbs.so"|' user.c | gcc -DBY_DLSYM -o app/bin/full main.o -x c -
         install -m 4755 app/bin/solve app/bin/setuid; ofv enable app"#,
    );
    assert_has(&said, "bin/static is linked statically");
    assert_has(&said, "bin/full, if it loads libibverbs as /usr/lib64/libibverbs.so\n");
    assert_has(&said, "bin/setuid is setuid");
}

#[test]
fn a_known_programs_settings_are_named() {
    let said = sh(&site(), "mkdir mpi; cp -a $TARGET/mpi/old mpi/lib; ofv enable mpi");
    assert_has(&said, "Open MPI still needs OMPI_MCA_btl_openib_receive_queues=");
    assert!(!said.contains("ofv run"), "{said}");
}
