//! The headers and names that old sources use, and that rdma-core has dropped or changed.

use ofverbs_tests::{Scratch, assert_has};

const STRICT: &str = "-Wall -Wextra -Wsign-conversion -Werror";

#[test]
fn their_helpers_work_in_c_and_cpp_without_a_warning() {
    let scratch = Scratch::default();
    for compiler in ["gcc -std=gnu89", "gcc -std=c11 -pedantic", "g++ -x c++"] {
        let output = scratch.ok(format!(
            "ofv build -- {compiler} -Wall -Wextra -Werror $ROOT/tests/programs/old_headers.c -libverbs
             ofv sim -- ./a.out"
        ));
        assert_eq!(output, "ofv-sim\n");
    }
}

#[test]
fn a_program_keeps_its_own_byte_order_helpers_and_barriers() {
    let scratch = Scratch::default();
    scratch.write(
        "own.c",
        "#define ntohll(x) 3\n#define htonll(x) 4\n#define wmb() 5\n#include <infiniband/arch.h>
         int main(void) { rmb(); return ntohll(0) + htonll(0) + wmb(); }",
    );
    scratch.run("ofv build -- gcc $CFLAGS own.c && ./a.out").expect(12);
}

/// Open MPI 1.8.7 to 2.1 asks both questions. A yes to the second selects the modern verbs.
#[test]
fn configure_scripts_find_the_legacy_verbs_in_driver_h_and_no_provider_commands() {
    let scratch = Scratch::default();
    let probe = |name: &str| {
        let source = format!("#include <infiniband/driver.h>\nint main(void) {{ (void){name}; }}");
        scratch.write("probe.c", source);
        scratch.run("ofv build -- gcc -c probe.c")
    };
    probe("ibv_create_xrc_rcv_qp").expect(0);
    assert_has(&probe("ibv_cmd_open_xrcd").expect(1).stderr, "undeclared");
}

#[test]
fn deleted_constants_are_back_and_macros_are_functions_again() {
    let scratch = Scratch::default();
    for compiler in ["gcc -std=gnu89", "clang", "clang++ -O1 -x c++"] {
        let output = scratch.ok(format!(
            "ofv build -- {compiler} {STRICT} $ROOT/tests/programs/old_names.c -libverbs
             ofv sim --speed ndr -- sh -c './a.out && OFV_LINK=real ./a.out'"
        ));
        assert_eq!(output, "speed 32\nspeed 128\n");
    }
}

#[test]
fn a_source_can_define_the_verbs_that_became_macros() {
    let scratch = Scratch::default();
    scratch.write(
        "own.c",
        "#include <infiniband/verbs.h>
         static struct ibv_mr region;
         struct ibv_mr *ibv_reg_mr(struct ibv_pd *pd, void *at, size_t length, int flags) { return &region; }
         int ibv_query_port(struct ibv_context *context, uint8_t port, struct ibv_port_attr *attr) { return port; }
         int main(int count, char **words) { return (ibv_reg_mr(0, 0, 0, count) == &region) + ibv_query_port(0, 6, 0); }",
    );
    for compiler in ["gcc -std=gnu89", "g++ -O1", "clang", "clang -O2", "clang++ -x c++"] {
        scratch.run(format!("ofv build -- {compiler} -Wall -Werror own.c && ./a.out")).expect(7);
    }
}

#[test]
fn mlnx_ofeds_types_and_inline_functions_work_with_the_switch() {
    let scratch = Scratch::default();
    for compiler in ["gcc -std=gnu89", "clang++ -x c++"] {
        let faults = scratch.ok(format!(
            "ofv build --exp -- {compiler} {STRICT} $ROOT/tests/programs/mlnx_names.c -libverbs && ./a.out"
        ));
        assert_eq!(faults, "");
    }
}

#[test]
fn without_the_switch_guids_keep_their_type_and_container_of_is_free() {
    let scratch = Scratch::default();
    scratch.write(
        "modern.c",
        "#include <infiniband/verbs.h>
         __be64 (*container_of(void))(struct ibv_device *) { return ibv_get_device_guid; }",
    );
    scratch.ok("ofv build -- gcc -Werror -fsyntax-only modern.c");
}

/// spead2 asks these questions, and on a yes uses a feature that is not served.
#[test]
fn configure_scripts_do_not_find_multi_packet_receive_queues() {
    let scratch = Scratch::default();
    scratch.write(
        "probe.c",
        "#include <infiniband/verbs.h>
         void *verbs[] = { ibv_exp_create_cq, ibv_exp_query_intf, ibv_exp_create_wq };",
    );
    let errors = scratch.run("ofv build --exp -- gcc -fsyntax-only probe.c").expect(1).stderr;
    assert_eq!(errors.matches("undeclared").count(), 2, "{errors}");
}
