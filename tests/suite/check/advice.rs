//! What `ofv check` says beyond its verdict: what it cannot see, and what a program will miss.

use ofverbs_tests::{Scratch, assert_has, site};
use serde_json::json;

use super::{assert_one_line, has_masked_atomics, report};

const CHECK: &str = "check --no-adapter";

#[test]
fn the_command_works_from_any_directory_where_ofv_is_not_in_path() {
    let scratch = site();
    scratch.ok("gcc -o old main.o user.c -Lofed -libverbs
         mkdir 'my bin' other && ln -s $STAGE/bin/ofv 'my bin' && cp /bin/false other/ofv");
    for ofv in [
        "ofv",
        "'my bin/ofv'",
        "PATH='my bin':$PATH ofv",
        "PATH=other:$PATH exec -a ofv $STAGE/bin/ofv",
        "exec -a '' $STAGE/bin/ofv",
    ] {
        let output = scratch.ok(format!("{ofv} {CHECK} $PWD/old"));
        scratch.write("command", output.split_once("run it with: ").unwrap().1);
        scratch.ok("ofv sim -- env -C tmp PATH=/usr/bin:/bin sh ../command");
    }
}

#[test]
fn it_says_what_it_cannot_see_in_a_script_and_in_a_program_without_verbs() {
    let scratch = site();
    scratch.ok("gcc -o plain plain.c && gcc -o modern -DMODERN main.o user.c -libverbs
         echo '#!/bin/sh' >script && mkdir app && gcc -o app/old main.o user.c -Lofed -libverbs");
    let of_script = scratch.run(format!("ofv {CHECK} script")).expect(2).stderr;
    for output in [of_script, scratch.ok(format!("ofv {CHECK} plain"))] {
        for words in ["cannot see", "dlopen", "other hosts", "`ofv check DIR`", "`ofv enable DIR`"]
        {
            assert_has(&output, words);
        }
    }
    assert_has(&scratch.ok(format!("ofv {CHECK} app")), "`ofv enable app`");
    assert_eq!(report(&scratch, &format!("ofv {CHECK} modern"), 0)["binary"]["notes"], json!([]));
}

#[test]
fn it_says_whose_library_is_missing() {
    let scratch = site();
    let link = |name: &str, output: &str| {
        scratch.ok(format!(
            "echo 'int cl_used(void) {{ return 0; }}' | gcc -shared -fPIC -o gone.so -Wl,-soname,{name} -x c -
             echo 'int cl_used(void); int main(void) {{ return cl_used(); }}' | gcc -fPIC {output} -x c - -x none gone.so"
        ))
    };
    for (name, words) in [
        ("libibmad.so.12", "MLNX_OFED"),
        ("libibumad.so.1", "OFED"),
        ("libibcommon.so.1", "OFED"),
        ("libibcm.so.1", "rdma-core has dropped"),
        ("libosmcomp.so.3", "OpenSM"),
        ("libosmvendor.so.3", "OpenSM"),
        ("libdat.so.1", "DAPL"),
        ("libmxm.so.2", "MLNX_OFED"),
        ("libother.so.1", "add them to LD_LIBRARY_PATH"),
    ] {
        link(name, "-o app");
        assert_one_line(&scratch, &format!("ofv {CHECK} app"), 1, words);
    }
    scratch.ok("mkdir tree links && gcc -o tree/old main.o user.c -Lofed -libverbs");
    link("libibmad.so.12", "-shared -o tree/plugin.so");
    assert_has(&scratch.ok(format!("ofv {CHECK} tree")), "libibmad.so.12 is MLNX_OFED");

    link("libibmad.so.12", "-o app");
    link("libibmad.so.5", "-o other");
    let linked = "ln -s ../gone.so links/libibmad.so.12 && LD_LIBRARY_PATH=links";
    assert_has(&scratch.ok(format!("{linked} ofv {CHECK} app")), "whose structs differ");
}

#[test]
fn it_passes_what_ofv_run_serves_of_ofeds_other_libraries() {
    let scratch = site();
    scratch.ok(r#"library() { echo "$2" | gcc -shared -fPIC -o $1 -Wl,-soname,${1##*/} -x c - "${@:3}"; }
        program() { echo "$2" | gcc -o $1 -x c - -x none -Wl,--no-as-needed,--allow-shlib-undefined,-z,now "${@:3}"; }
        mkdir gone && library gone/libosmcomp.so.3 '' && program osmcomp 'int main() {}' gone/libosmcomp.so.3
        library gone/librdmacm.so.1 'int rdma_lib_reset() {}' -Wl,--version-script=<(echo 'RDMACM_1.0 { rdma_*; };')
        program reset 'int rdma_lib_reset(); int main() { rdma_lib_reset(); }' gone/librdmacm.so.1
        library ofed/libmlx5.so.1 'int ibv_exp_cmd_query(); void *table = ibv_exp_cmd_query;'
        program provider 'int main() {}' ofed/libmlx5.so.1 -Wl,--disable-new-dtags,-rpath,$PWD/ofed"#);
    for program in ["osmcomp", "reset", "provider"] {
        let binary = report(&scratch, &format!("ofv {CHECK} {program}"), 0)["binary"].take();
        assert_eq!(binary["command"], format!("ofv run -- ./{program}"));
        scratch.ok(format!("ofv run -- ./{program} && ! ./{program}"));
    }
}

#[test]
fn it_names_the_experimental_features_that_a_program_uses_and_an_adapter_lacks() {
    let scratch = site();
    for (verb, option, feature) in [
        ("ibv_exp_alloc_dm", "--device-memory 0", "device memory"),
        ("ibv_exp_post_send", "--no-masked-atomics", "masked atomics"),
    ] {
        scratch.write("new.c", format!("#include <infiniband/verbs.h>\nvoid *verb = {verb};"));
        scratch.write("old.c", format!(r#"char *a = "{verb}", *b = "invalid comp_mask !!!";"#));
        scratch.ok(
            "mkdir -p static && ofv build --exp -- gcc -c new.c && ar rc static/libnew.a new.o
             ofv build --exp -- gcc -o rebuilt plain.c new.o -libverbs
             gcc -o binary -DMODERN main.o user.c old.c -libverbs",
        );
        for file in ["rebuilt", "binary", "static"] {
            let lacking = scratch.ok(format!("ofv sim {option} -- ofv check {file}"));
            assert_has(&lacking, verb);
            assert_has(&lacking, &format!("mlx5_0 has no {feature}"));
            assert_eq!(lacking.matches(" has no ").count(), 1, "{lacking}");
            let is_served = feature != "masked atomics" || has_masked_atomics(&scratch);
            let by_default = scratch.ok(format!("ofv sim -- ofv check {file}"));
            assert_eq!(by_default.contains(" has no "), !is_served, "{verb} in {file}");
            assert!(!scratch.ok(format!("ofv {CHECK} {file}")).contains(" has no "));
        }
        let binary = report(&scratch, &format!("ofv {CHECK} rebuilt"), 0)["binary"].take();
        assert_eq!(
            (&binary["rebuilt_with_exp"], &binary["command"]),
            (&json!([verb]), &json!("./rebuilt"))
        );
    }
}

#[test]
fn a_first_pkey_that_reaches_no_rank_gets_a_warning_with_one_that_does() {
    let scratch = Scratch::default();
    let output = scratch.ok("ofv sim --limited-pkey -- ofv check");
    assert_has(&output, "the first P_Key of mlx5_0 port 1, 0x7fff, is not a full member's");
    assert_has(&output, "0x8001, at index 1");
    let others = scratch.ok("ofv sim -- ofv check; ofv sim --link ethernet -- ofv check");
    assert!(!others.contains("P_Key"), "{others}");
}

#[test]
fn it_lists_the_gids_that_are_assigned() {
    let scratch = Scratch::default();
    for link in ["infiniband", "ethernet"] {
        let sim = format!("ofv sim --link {link} --");
        let gids = report(&scratch, &format!("{sim} ofv check"), 0)["ports"][0]["gids"].take();
        let line = |gid: &serde_json::Value| {
            format!("{}:{}\n", gid["index"], gid["gid"].as_str().unwrap())
        };
        let in_sysfs = scratch.ok(format!(
            "{sim} sh -c 'cd $SYSFS_PATH/class/infiniband/mlx5_0/ports/1/gids && grep -Hv :0000:0000:0000:0000$ *'"
        ));
        assert_eq!(String::from_iter(gids.as_array().unwrap().iter().map(line)), in_sysfs);
    }
    assert_has(&scratch.ok("ofv sim -- ofv check"), "\n    GID 0: InfiniBand, fe80:");
    let roce = scratch.ok("ofv sim --link ethernet -- ofv check");
    for words in ["    GID 0: RoCE v1, fe80:", "    GID 3: RoCE v2, 0000:", "), on lo\n"] {
        assert_has(&roce, words);
    }
}

#[test]
fn it_says_which_adapters_have_lost_their_old_names() {
    let adapters = "--adapter rocep49s0f0 --adapter mlx5_1 --adapter mlx5_bond_0";
    let output = Scratch::default().ok(format!("ofv sim {adapters} -- ofv check"));
    assert_has(&output, "warning: rocep49s0f0 is no longer called mlx5_N");
    assert_eq!(output.matches("no longer called").count(), 1);
}
