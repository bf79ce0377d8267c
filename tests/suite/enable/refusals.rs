//! Bad input gets one line, and changes nothing.

use ofverbs_tests::{Scratch, UNPRIVILEGED, assert_has};

use super::{FUNCTIONS, sh, vendor};

#[track_caller]
fn refuses(scratch: &Scratch, command: &str, why: &str) {
    let before = sh(scratch, "state app");
    let finished = scratch.run(format!("{FUNCTIONS}{command}")).expect(1);
    assert_has(&finished.stderr, why);
    assert_eq!((finished.stderr.lines().count(), &*finished.stdout), (1, ""));
    assert_eq!(sh(scratch, "state app"), before);
}

#[test]
fn what_is_no_installation_is_refused() {
    let scratch = vendor();
    for command in ["enable", "disable"] {
        refuses(&scratch, &format!("ofv {command} $'no\\nsuch'"), "No such file or directory");
        refuses(&scratch, &format!("ofv {command} app/bin/solve"), "is not a directory");
        for dir in ["/", "/usr", "/usr/lib", "/usr/local", "/lib/../bin", "/etc"] {
            refuses(&scratch, &format!("ofv {command} --dry-run {dir}"), "is a system directory");
        }
    }
    scratch.ok("gcc -o app/bin/solve plain.c; mkfifo app/lib/libmpi.so");
    refuses(&scratch, "ofv enable app", "uses verbs");
}

#[test]
fn a_directory_that_cannot_be_written_is_found_before_any_change() {
    let scratch = vendor();
    scratch.ok("chmod -R a+rwX app; chmod a-w app/lib/libibverbs");
    refuses(&scratch, &format!("{UNPRIVILEGED} $AS_USER ofv enable app"), "cannot write to");
    scratch.ok("chmod u+w app/lib/libibverbs");
    let read_only = "unshare -rm sh -c 'mount --bind app app && mount -o remount,bind,ro app && ofv enable app'";
    refuses(&scratch, read_only, "Read-only file system");
}

#[test]
fn a_record_that_is_damaged_or_later_is_refused() {
    let scratch = vendor();
    scratch.ok("ofv enable app; cp app/.ofv-enabled good");
    for (spoil, why) in [
        ("head -c 100 good", "is damaged"),
        ("true", "is damaged"),
        ("sed 's|\"lib/|\"../ofed/|' good", "is damaged"),
        ("sed 's|\"lib/|\"/|' good", "is damaged"),
        ("echo '{\"format\": 2}'", "has format 2, from a later ofverbs"),
    ] {
        scratch.ok(format!("{spoil} >app/.ofv-enabled"));
        refuses(&scratch, "ofv enable app", why);
        refuses(&scratch, "ofv disable app", why);
    }
    sh(&scratch, "rm app/.ofv-enabled; ofv disable app; state app | diff shipped -");
}

#[test]
fn enabled_trees_do_not_nest() {
    let scratch = vendor();
    scratch.ok("mkdir app/inner; cp -a app/{bin,lib} app/inner; ofv enable app/inner");
    refuses(&scratch, "ofv enable app", "is enabled by itself");
    refuses(&scratch, "ofv disable app/inner/lib", "lies in the enabled tree");
}
