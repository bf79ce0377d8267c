//! Other people's programs, unedited.

use ofverbs_tests::{Route, SUPPORT, Scratch, assert_has};

use crate::SERVE;

/// Runs Debian's binary as a server and as its clients, without the shim.
fn serve(program: &str, server: &str, clients: usize) -> String {
    let clients = format!("'{program} $TEST_ADDRESS' ").repeat(clients);
    Scratch::default().ok(format!("ofv sim -- {SERVE} '{program} {server}' {clients}"))
}

/// It is a pingpong's server that checks the data, and it only prints what it finds.
fn assert_both_ends_passed(pingpong: &str, iterations: u32) {
    let output = Scratch::default().ok(format!("{pingpong} 2>&1"));
    assert_eq!(output.matches(&format!("{iterations} iters")).count(), 2, "{output}");
    assert!(!output.contains("invalid data"), "{output}");
}

/// The words of the line in which a benchmark reports on this many iterations.
fn result<'a>(output: &'a str, iterations: &str) -> Vec<&'a str> {
    let mut lines = output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let found = lines.find(|words| words.len() > 3 && words[..2].contains(&iterations));
    found.unwrap_or_else(|| panic!("no result in:\n{output}"))
}

#[test]
fn ibv_devinfo_describes_the_adapter() {
    let output = Scratch::default().ok("ofv sim -- ibv_devinfo -v");
    for wanted in ["mlx5_0", "PORT_ACTIVE", "XRC", "InfiniBand", "ATOMIC_HCA", "fe80:0000"] {
        assert_has(&output, wanted);
    }
}

#[test]
fn the_rc_and_srq_pingpongs_pass() {
    for program in [
        "ibv_rc_pingpong -c",
        "ibv_rc_pingpong -c -e",
        "ibv_rc_pingpong -N",
        "ibv_srq_pingpong -c",
        "ibv_srq_pingpong -e",
    ] {
        assert_both_ends_passed(
            &format!("ofv sim -- {SERVE} '{program}' '{program} $TEST_ADDRESS'"),
            1000,
        );
    }
}

#[test]
fn the_ud_pingpong_passes_on_infiniband_and_roce() {
    for (link, options) in [("infiniband", ""), ("infiniband", "-g 0 -e"), ("ethernet", "-g 3")] {
        let program = format!("ibv_ud_pingpong -c -s 4096 -n 300 {options}");
        assert_both_ends_passed(
            &format!(
                "ofv sim --nodes 2 --link {link} -- {SERVE} '{program}' '$OFV_SIM_RSH node2 {program} $TEST_ADDRESS'"
            ),
            300,
        );
    }
}

/// It uses libibumad, which reads /sys whatever SYSFS_PATH says.
#[test]
fn ibstat_describes_the_adapter() {
    let output = Scratch::default().ok("ofv sim -- /usr/sbin/ibstat");
    for wanted in ["CA 'mlx5_0'", "MT4119", "State: Active", "Rate: 100", "Base lid: 2"] {
        assert_has(&output, wanted);
    }
}

#[test]
fn the_xsrq_pingpong_passes_polling_with_events_and_with_three_clients() {
    assert_has(&serve("ibv_xsrq_pingpong -n 200", "", 1), "success");
    assert_has(&serve("ibv_xsrq_pingpong -n 200 -e", "", 1), "success");
    assert_eq!(serve("ibv_xsrq_pingpong -n 50", "-c 3", 3).matches("success").count(), 3);
}

#[test]
fn perftest_passes_with_xrc() {
    for operation in ["send", "write", "read", "atomic"] {
        for measure in ["bw", "lat"] {
            let output = serve(&format!("ib_{operation}_{measure} -c XRC -F -n 200"), "", 1);
            assert_has(&output, "Connection type : XRC");
            assert!(result(&output, "200")[3].parse::<f64>().unwrap() > 0.0, "{output}");
        }
    }
}

/// It arms its CQ again before it polls, and fails if an event has no new completion.
#[test]
fn perftest_passes_with_events() {
    let output = serve("ib_send_lat -e -F -n 200", "", 1);
    assert!(result(&output, "200")[3].parse::<f64>().unwrap() > 0.0, "{output}");
}

/// A program that polls for the end of a message would see the wrong order too rarely for a test.
#[test]
fn the_last_word_of_a_write_is_stored_after_the_rest() {
    let (scratch, program) = (Scratch::default(), "ib_write_lat -F -n 5 -s 1000");
    scratch.ok(format!(
        "strace -f --seccomp-bpf -e pwrite64 -s 0 -o stores \\
             ofv sim -- {SERVE} '{program}' '{program} $TEST_ADDRESS'"
    ));
    let stores = scratch.read("stores");
    let sizes: Vec<_> = stores.lines().filter_map(|line| line.split(", ").nth(2)).collect();
    assert_eq!(sizes.windows(2).filter(|pair| pair == &["992", "8"]).count(), 10, "{stores}");
}

/// With only these transports, UCX fails where it would otherwise fall back to TCP.
#[test]
fn ucx_perftest_passes_on_its_verbs_and_its_mlx5_transports() {
    for (transports, options, test) in [
        ("rc_verbs,ud_verbs", "", "tag_bw -s 100000"),
        ("rc_verbs,ud_verbs", "--link ethernet", "tag_lat -E sleep"),
        ("rc_mlx5,ud_mlx5", "--model connectx-7", "ucp_get -s 20"),
    ] {
        let scratch = Scratch::default();
        let client = format!(
            "$OFV_SIM_RSH node2 UCX_TLS=$UCX_TLS ucx_perftest $TEST_ADDRESS -f -n 30 -w 2 -t {test}"
        );
        scratch.write("job", format!("ip link set lo up; {SERVE} ucx_perftest '{client}' 2>&1"));
        let output = scratch.ok(format!(
            "PATH=$PATH:/usr/sbin UCX_TLS={transports} unshare --map-root-user --net \\
                 ofv sim --nodes 2 {options} --trace trace -- sh -e job"
        ));
        assert!(result(&output, "30")[3].parse::<f64>().unwrap() > 0.0, "{output}");
        assert!(!output.contains(" UCX "), "{output}");
        assert_has(&scratch.read("trace"), "OPEN node2/mlx5_0");
    }
}

#[test]
fn qperf_builds_unedited_and_passes_its_xrc_tests() {
    let scratch = Scratch::default();
    scratch.ok("cp -r $TARGET/sources/qperf . && cd qperf && unset CFLAGS && ./autogen.sh
         ofv build -- ./configure && ofv build -- make");
    let tests = ["xrc_lat", "xrc_bw", "xrc_bi_bw", "rc_lat"];
    let client = format!("qperf/src/qperf $TEST_ADDRESS -t 1 -uu {} quit", tests.join(" "));
    // `quit` ends the server with a signal.
    let output =
        scratch.ok(format!("ofv sim -- {SERVE} 'sh -c \"qperf/src/qperf; true\"' '{client}'"));
    for test in tests {
        let result =
            output.split(&format!("{test}:\n")).filter(|rest| rest.starts_with(' ')).last();
        let value = result.and_then(|rest| rest.split_whitespace().nth(2)?.parse::<f64>().ok());
        assert!(value.is_some_and(|value| value > 0.0), "{test} has no result:\n{output}");
    }
}

#[test]
fn libpcap_builds_unedited_and_captures_a_legacy_senders_frames() {
    let scratch = Scratch::default();
    scratch.ok(
        "cp -a $TARGET/sources/libpcap . && cd libpcap
         CFLAGS=-O0 ofv build -- ./configure --enable-rdma --disable-{dbus,bluetooth,usb,netmap} --without-libnl
         ofv build -- make libpcap.a",
    );
    assert_has(&scratch.ok("nm -u libpcap/libpcap.a"), "ofv_create_qp");
    scratch.ok(Route::Rebuilt
        .compile(&format!("-Ilibpcap $ROOT/tests/programs/capture.c {SUPPORT} libpcap/libpcap.a")));
    assert_eq!(
        scratch.ok("ofv sim --link ethernet --trace trace -- ./a.out"),
        "captured 300 frames\n"
    );
    // The kernel would clean up after it anyway, so the trace has to show that it did so itself.
    let trace = scratch.read("trace");
    for (made, ended) in [
        ("CREATE_FLOW", "DESTROY_FLOW"),
        ("CREATE_QP", "DESTROY_QP"),
        ("CREATE_CQ", "DESTROY_CQ"),
        (" REG_MR", "DEREG_MR"),
        (" ALLOC_PD", "DEALLOC_PD"),
    ] {
        let successes = |name| {
            trace.lines().filter(|line| line.contains(name) && line.ends_with("-> 0")).count()
        };
        assert!(successes(made) > 0 && successes(made) == successes(ended), "{made}:\n{trace}");
    }
}

/// When this fails, a provider has been fixed, and docs/providers.md should name the version.
#[test]
fn the_mlx5_bugs_that_the_shim_works_around_are_real() {
    let scratch = Scratch::default();
    scratch.ok("gcc $CFLAGS $ROOT/examples/open_qp_bugs.c -libverbs");
    assert_eq!(scratch.ok("ofv sim -- ./a.out err"), "returned 0\n");
    for action in ["destroy", "reset"] {
        let signal = scratch.ok(format!("ofv sim -- ./a.out {action} || kill -l $?"));
        assert!(signal == "BUS\n" || signal == "SEGV\n", "{action}: {signal}");
    }
}
