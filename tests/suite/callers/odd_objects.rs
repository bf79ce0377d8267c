//! Whatever is loaded is looked at, the vDSO included, and none of it may crash the shim.

use std::fs;

use super::{Job, RUN, SOURCES};

const SUPPORT: &str = "adapter.o process.o ./standin";

#[test]
fn a_library_is_recognized_with_any_hash_table_and_without_section_headers() {
    let job = Job::new();
    job.0.write("nothing", "{ local: *; };");
    job.0.write("own.c", "void ofv_open_device(void); void use(void) { ofv_open_device(); }");
    job.0.ok(format!(
        "gcc -shared -o sysv.so ofed.o {SUPPORT} -Wl,--hash-style=sysv
         gcc -shared -o gold.so ofed.o {SUPPORT} -fuse-ld=gold
         hidden='-shared -fPIC -Wl,--hash-style=gnu,--version-script=nothing'
         gcc $hidden -o hidden_mlnx.so mlnx.o {SUPPORT}
         gcc $hidden -o hidden_rebuilt.so mlnx.o own.c {SUPPORT} -L$STAGE/lib -lofverbs"
    ));
    let mut bytes = fs::read(job.0.path("mlnx.so")).unwrap();
    // e_shoff, and e_shentsize to e_shstrndx.
    bytes[0x28..0x30].fill(0);
    bytes[0x3a..0x40].fill(0);
    job.0.write("headless.so", bytes);
    job.check(
        "",
        &[
            ("sysv:open sysv:atomic gold:open gold:atomic", "host host"),
            ("headless:open headless:table", "table"),
            // These export nothing, so their hash tables are empty.
            ("hidden_mlnx: unknown:open unknown:table", "table"),
            ("hidden_rebuilt: unknown:open unknown:table", "none"),
        ],
    );
}

#[test]
fn a_program_is_recognized_whether_or_not_it_is_position_independent() {
    let job = Job::new();
    for (flags, expected) in [
        ("-fPIE -pie -DREMOVED_VERB", "none host"),
        ("-fno-PIE -no-pie -DREMOVED_VERB", "none host"),
        (r#"-fno-PIE -no-pie '-DMARK="invalid comp_mask !!!"'"#, "table host"),
    ] {
        job.0.ok(format!(
            "rm job && gcc $CFLAGS {flags} -I$ROOT/tests/support -rdynamic -o job job.o {SOURCES}/steps.c {SUPPORT}"
        ));
        job.check("", &[(":open :table :atomic", expected)]);
    }
}

#[test]
fn an_odd_or_missing_dynamic_section_does_no_harm() {
    let job = Job::new();
    job.0.ok(format!(
        "gcc $CFLAGS -I$ROOT/tests/support -shared -fPIC -Wl,--hash-style=both -o odd.so {SOURCES}/odd.c {SUPPORT}"
    ));
    let finished = job.run(&format!("OFV_LOG=debug {RUN}"), "odd:spoil");
    assert_eq!(finished.stdout, "survived\n");
    assert!(finished.stderr.matches("searching ./odd.so").count() > 10, "{}", finished.stderr);
}

#[test]
fn another_thread_may_load_and_unload_libraries_meanwhile() {
    assert_eq!(Job::new().sees(RUN, "unknown:open_beside_dlclose"), "");
}
