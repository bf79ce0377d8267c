//! `ofv sim --nodes`, and what launchers do to the environment.

use ofverbs_tests::{Scratch, UNPRIVILEGED, assert_has};

use crate::SERVE;

/// Runs a script on the first of three hosts. The scratch directory is the home directory.
fn on_cluster(scratch: &Scratch, script: &str) -> String {
    scratch.write("script", script);
    scratch
        .ok("HOME=$PWD SHELL=/bin/sh ofv sim --nodes 3 --trace trace -- bash -eo pipefail script")
}

#[test]
fn each_host_has_its_own_name_and_single_adapter_without_root() {
    let scratch = Scratch::default();
    scratch.write(
        "describe",
        "echo $(hostname) $(uname -n) $(hostid) $(ls /sys/class/infiniband) \
             $(cat /sys/class/infiniband/*/ports/1/lid) $(ibv_devinfo | grep port_lid)",
    );
    let output = scratch.ok(format!(
        "{UNPRIVILEGED} SHELL=/bin/sh $AS_USER env HOME=$PWD ofv sim --nodes 3 -- sh -ec '
             sh describe; $OFV_SIM_RSH node3 sh describe; $OFV_SIM_RSH node2 $OFV_SIM_RSH node1 sh describe'"
    ));
    let first = "node1 node1 007f0100 mlx5_0 0x1 port_lid: 1 port_lid: 2\n";
    let third = "node3 node3 007f0300 mlx5_0 0x5 port_lid: 5 port_lid: 6\n";
    assert_eq!(output, [first, third, first].concat());
}

#[test]
fn the_hosts_names_resolve_to_loopback_addresses() {
    let output = on_cluster(&Scratch::default(), "getent ahosts node2; hostname -i");
    assert!(output.starts_with("127.0.0.2 ") && output.ends_with("\n127.0.0.1\n"), "{output}");
}

#[test]
fn the_stand_in_for_ssh_joins_its_words_and_passes_input_and_status() {
    let script = r#"echo in | $OFV_SIM_RSH -x -o BatchMode=yes me@node2 cat ';' echo '$(hostname)' 'a  b'
        $OFV_SIM_RSH node2 exit 7 || echo $?
        $OFV_SIM_RSH node3 $OFV_SIM_RSH localhost hostname
        $OFV_SIM_RSH node4 true 2>&1 || echo $?"#;
    let refusal = "ofv: there is no host node4; `ofv sim --nodes N` makes node1 to nodeN";
    assert_eq!(
        on_cluster(&Scratch::default(), script),
        format!("in\nnode2 a b\n7\nnode3\n{refusal}\n255\n")
    );
}

#[test]
fn the_stand_in_for_ssh_gives_a_login_and_nothing_of_the_callers() {
    let scratch = Scratch::default();
    let login = |caller: &str| {
        scratch.write(
            "script",
            format!("{caller} $OFV_SIM_RSH node2 'pwd; env | sort' | sed \"s|$OFV_SIM_DIR|DIR|\""),
        );
        let output = scratch.ok(r#"mkdir -p "it's home"
            HOME="$PWD/it's home" USER=me SHELL=/bin/sh ofv sim --nodes 2 -- sh script |
                sed "s|$PWD|.|; s|=/[^:]*/libofvsim|=libofvsim|" | grep -Ev '^(PWD|SHLVL|_)='"#);
        output.replace('\n', " ")
    };
    let expected = "./it's home ASAN_OPTIONS=verify_asan_link_order=0 HOME=./it's home \
        LD_PRELOAD=libofvsim.so LOGNAME=me OFV_SIM_DIR=DIR OFV_SIM_NODE=2 OFV_SIM_NODES=2 \
        OFV_SIM_RSH=DIR/rsh PATH=/usr/local/bin:/usr/bin:/bin SHELL=/bin/sh \
        SYSFS_PATH=DIR/node2/sys USER=me ";
    for caller in
        ["", "env -i", "HOME=/ SHELL=/bin/false OFV_LINK=hdr LD_LIBRARY_PATH=/opt ofv run --"]
    {
        assert_eq!(login(caller), expected, "{caller}");
    }
}

#[test]
fn the_stand_in_for_ssh_uses_the_users_shell_and_does_without_a_home() {
    let scratch = Scratch::default();
    let login = |settings| {
        scratch.ok(format!(
            "env {settings} ofv sim -- sh -c '$OFV_SIM_RSH localhost echo \\$0 \\$USER \\$PWD'"
        ))
    };
    assert_eq!(login("SHELL=/bin/bash USER=me HOME=/absent"), "/bin/bash me /\n");
    let account = scratch.ok("getent passwd $(id -u) | awk -F: '{ print $7, $1, $6 }'");
    assert_eq!(login("-u SHELL -u USER -u HOME"), account);
}

#[test]
fn without_nodes_the_host_keeps_its_name_even_inside_a_cluster() {
    let scratch = Scratch::default();
    let script =
        "$OFV_SIM_RSH node2 \"PATH=$PATH ofv sim -- sh -c 'hostname; ofv check >/dev/null'\"";
    assert_eq!(on_cluster(&scratch, script), scratch.ok("hostname"));
}

#[test]
fn hosts_are_cabled_together_but_share_no_domain_or_qp_numbers() {
    let scratch = Scratch::default();
    // Both ends name the same file for their domain.
    let pingpong = "ibv_xsrq_pingpong -n 20";
    let script = format!("{SERVE} '{pingpong}' '$OFV_SIM_RSH node2 {pingpong} $TEST_ADDRESS'");
    assert_has(&on_cluster(&scratch, &script), "success");
    let trace = scratch.read("trace");
    assert_has(&trace, "OPEN node1/mlx5_0 -> 0");
    assert_has(&trace, "OPEN node2/mlx5_0 -> 0");
    // Each end connects to the other's first QP.
    assert_eq!(trace.matches("dest=0x48 ").count(), 2, "{trace}");

    scratch.ok("ofv build -- gcc $CFLAGS -o hold $ROOT/tests/programs/hold_domain.c -libverbs");
    let script = "./hold ./hold true 2>&1 || true; ./hold $OFV_SIM_RSH node2 ./hold $STAGE/bin/ofv simctl objects";
    let output = on_cluster(&scratch, script);
    let lines: Vec<_> = output.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(lines, ["taken", "node1/mlx5_0", "node2/mlx5_0"]);
}

#[test]
fn simctl_reaches_the_adapter_of_one_host() {
    let list = "for host in node1 node2; do $OFV_SIM_RSH $host ibv_devinfo &>/dev/null && echo $host; done || true";
    let script = format!("{list}; ofv simctl unplug node2/mlx5_0; {list}");
    assert_eq!(on_cluster(&Scratch::default(), &script), "node1\nnode2\nnode1\n");
}

#[test]
fn a_launcher_that_replaces_ld_preload_keeps_both_its_library_and_the_adapter() {
    let scratch = Scratch::default();
    scratch.write("rank", "ibv_devinfo -l && grep -q libofverbs /proc/self/maps");
    let shim = "LD_PRELOAD=$STAGE/lib/libofverbs.so.1";
    scratch.write("Makefile", "export LD_PRELOAD=$(STAGE)/lib/libofverbs.so.1\nall:;@sh rank");
    // They use execvp, execve and posix_spawn.
    for launcher in [&format!("env {shim} sh rank"), &format!("{shim} sh rank"), "make"] {
        assert_has(&on_cluster(&scratch, launcher), "mlx5_0");
    }
    let outside = on_cluster(&scratch, "env -u OFV_SIM_DIR -u LD_PRELOAD cat /proc/self/maps");
    assert!(outside.contains("/libc") && !outside.contains("libofvsim"), "{outside}");
}

/// Hydra does this.
#[test]
fn a_rank_stays_on_its_host_when_it_is_given_the_first_hosts_environment() {
    let script =
        "export -p >first; $OFV_SIM_RSH node2 'bash -c \". ./first; hostname; ibv_devices\"'";
    let output = on_cluster(&Scratch::default(), script);
    assert!(output.starts_with("node2\n") && output.contains("020f050000000200"), "{output}");
}
