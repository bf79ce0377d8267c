//! What a program finds on a simulated host before it opens an adapter, and the preload in its way.

use ofverbs_tests::{Scratch, assert_has};

#[test]
fn sysfs_and_the_verbs_agree_on_the_model_and_the_link() {
    let scratch = Scratch::default();
    scratch.write(
        "describe",
        "cd /sys/class/infiniband/mlx5_0
         echo $(cat hca_type fw_ver ports/1/rate device/vendor device/device ../../device \
             /sys/class/infiniband_verbs/uverbs0/device/device)
         ibv_devinfo -v -i 1 | awk '/part_id|active_(width|speed)/ { print $NF }' | xargs",
    );
    for (options, sysfs, part, verbs) in [
        ("", "MT4119 16.0.0 100 Gb/sec (4X EDR)", "0x1017", "4119 (2) (32)"),
        ("--model connectx-7", "MT4129 28.39.1002 400 Gb/sec (4X NDR)", "0x1021", "4129 (2) (128)"),
        ("--speed hdr --width 2", "MT4119 16.0.0 100 Gb/sec (2X HDR)", "0x1017", "4119 (16) (64)"),
        ("--speed fdr --width 1", "MT4119 16.0.0 14 Gb/sec (1X FDR)", "0x1017", "4119 (1) (16)"),
    ] {
        assert_eq!(
            scratch.ok(format!("ofv sim {options} -- sh -e describe")),
            format!("{sysfs} 0x15b3 {part} {part} {part}\n{verbs}\n")
        );
    }
}

#[test]
fn device_files_are_listed_and_are_character_devices_by_every_way_of_asking() {
    let scratch = Scratch::default();
    let run = "ofv sim --adapter a --adapter b --";
    scratch.ok("gcc $CFLAGS $ROOT/tests/programs/device_file.c -ldl");
    assert_eq!(scratch.ok(format!("{run} ./a.out")), "0 1 231:192\n".repeat(8) + "0 1 1:3\n");
    let listing = scratch.ok(format!("{run} ls -l /dev/infiniband /sys/class/infiniband/ 2>&1"));
    for wanted in ["crw-rw-rw- 1 ", " 231, 193 ", " uverbs1\n", " b -> "] {
        assert_has(&listing, wanted);
    }
    assert!(!listing.contains("ls:"), "{listing}");
}

#[test]
fn a_full_temporary_directory_is_named_and_left_empty() {
    let script =
        "mount -t tmpfs -o size=16k none tmp; ofv sim -- touch ran 2>&1; echo $?; ls -A tmp";
    let scratch = Scratch::default();
    let output = scratch.ok(format!("unshare --map-root-user --mount sh -c '{script}'"));
    assert_has(&output, &format!("{}; make room or set TMPDIR", scratch.path("tmp").display()));
    assert!(output.ends_with("No space left on device (os error 28)\n125\n"), "{output}");
}

#[test]
fn the_preload_needs_no_libgcc_s_and_lets_a_cancelled_thread_clean_up() {
    let scratch = Scratch::default();
    let maps = scratch.ok("ofv sim -- cat /proc/self/maps");
    assert!(maps.contains("libofvsim") && !maps.contains("libgcc_s"), "{maps}");
    for compiler in ["gcc", "g++"] {
        scratch.ok(format!("{compiler} $CFLAGS -pthread $ROOT/tests/programs/cancelled.c"));
        assert_eq!(scratch.ok("ofv sim -- ./a.out"), "6 of 6\n");
    }
}
