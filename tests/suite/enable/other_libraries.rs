//! What an old binary needs besides libibverbs, under `ofv run` and in an enabled tree.

use ofverbs_tests::{Scratch, site};

use super::sh;

/// `app/solve` has to fail as it is, and work by either route.
fn works_by_both_routes(scratch: &Scratch, start: &str) {
    sh(
        scratch,
        &format!(
            "fails runs {start} app/solve; runs {start} ofv run -- app/solve
             runs {start} ofv run -- ofv run -- app/solve; ofv check --no-adapter app/solve
             ofv enable app; runs {start} app/solve; runs {start} ofv run -- app/solve"
        ),
    );
}

/// `app/solve` opens a plugin that links `opensm/libosmcomp.so.3`.
fn with_osmcomp(plugin: &str) -> Scratch {
    let scratch = site();
    scratch.write("plugin.c", plugin);
    scratch.write(
        "solve.c",
        r#"#include <dlfcn.h>
        int main(void) {
            int (*start)(void) = dlsym(dlopen("app/lib/plugin.so", RTLD_LAZY), "start");
            return start ? start() : 3;
        }"#,
    );
    scratch.ok("mkdir -p app/lib opensm; echo 'OSMCOMP_2.3 { global: cl_*; };' >map
        echo 'int cl_is_debug(void) { return 0; }' |
            gcc -shared -fPIC -o opensm/libosmcomp.so.3 -Wl,-soname,libosmcomp.so.3,--version-script=map -x c -
        gcc -shared -fPIC -o app/lib/plugin.so plugin.c user.c -Wl,--no-as-needed opensm/*.3 -Lofed -libverbs -Wl,-rpath,'$ORIGIN'
        gcc -o app/solve solve.c -Wl,-rpath,'$ORIGIN/lib'");
    scratch
}

#[test]
fn a_plugin_that_calls_nothing_in_libosmcomp_loads() {
    let scratch = with_osmcomp("int use_xrc(void); int start(void) { return use_xrc(); }");
    works_by_both_routes(&scratch, "env");
}

#[test]
fn a_real_libosmcomp_is_not_hidden_and_a_missing_one_is_not_faked() {
    sh(
        &with_osmcomp("int cl_is_debug(void); int start(void) { return cl_is_debug(); }"),
        "ofv run -- app/solve || status=$?; test $status = 3
         LD_LIBRARY_PATH=$PWD/opensm ofv run -- app/solve
         ofv enable app; test ! -e app/lib/libosmcomp.so.3; ofv disable app
         cp opensm/*.3 app/lib; ofv run -- app/solve; ofv enable app; app/solve",
    );
}

#[test]
fn an_old_provider_is_passed_over_with_its_libibverbs() {
    for (flags, start) in
        [("-rpath,'$ORIGIN/lib'", "env"), ("-O1", "env LD_LIBRARY_PATH=$PWD/app/lib")]
    {
        let scratch = site();
        scratch.write(
            "mlx5.c",
            "void ibv_exp_cmd_query_device(void), (*op)(void) = ibv_exp_cmd_query_device;",
        );
        scratch.ok(format!(
            "mkdir app; cp -a ofed app/lib; gcc -shared -fPIC -o app/lib/libmlx5.so.1 -Wl,-soname,libmlx5.so.1 mlx5.c
             gcc -o app/solve main.o user.c -Wl,--no-as-needed,--allow-shlib-undefined,{flags} app/lib/*.so.1"
        ));
        works_by_both_routes(&scratch, start);
    }
}

#[test]
fn mlnx_ofeds_functions_of_librdmacm_are_there() {
    let scratch = site();
    scratch.write(
        "solve.c",
        "#include <errno.h>
        int rdma_lib_reset(void), rdma_establish(void *), rdma_init_qp_attr(void *, void *, int *);
        void *used[] = { rdma_establish, rdma_init_qp_attr };
        int main(void) { return rdma_lib_reset() != -1 || errno != ENOSYS; }",
    );
    scratch.ok("mkdir -p app/lib; echo 'RDMACM_1.0 { global: rdma_*; };' >map
        printf 'void rdma_%s(void) {}' lib_reset establish init_qp_attr |
            gcc -shared -fPIC -o old.so -Wl,-soname,librdmacm.so.1,--version-script=map -x c -
        gcc -o app/solve solve.c old.so -Wl,-rpath,'$ORIGIN/lib'");
    works_by_both_routes(&scratch, "env");
}

#[test]
fn names_that_only_dev_packages_have_are_added_for_a_tree_that_opens_them() {
    let scratch = site();
    scratch.write(
        "solve.c",
        r#"#include <dlfcn.h>
        int main(void) { return !dlsym(dlopen("librdmacm.so", RTLD_NOW), "rdma_create_id"); }"#,
    );
    scratch.ok("mkdir -p app/lib; gcc -o app/solve solve.c -Wl,-rpath,'$ORIGIN/lib'
        ofv enable app; test -f app/lib/librdmacm.so; test ! -e app/lib/libibumad.so; app/solve");
}
