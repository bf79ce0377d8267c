//! A kill, a full disk or a second run loses no file.

use super::{sh, vendor};

/// Gives `command` the fault at each call that changes the tree, one after another. Each time,
/// `after` is run, and then both commands have to reach their goal from there.
fn sweep(before: &str, command: &str, fault: &str, after: &str) {
    let faults = sh(
        &vendor(),
        &format!(
            r#"mkdir app/tools; gcc -o app/tools/t main.o user.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN/lib'
            state app >shipped; exec 3>&1 >/dev/null; cp -a app whole; ofv enable whole; state whole >enabled
            {before}; mv app start
            for call in '/^rename' '/^unlink' '/^mkdir' '/^rmdir' fchmod fsync write; do
                for ((number = 1; ; number++)); do
                    rm -rf app copy; cp -a start app; status=0
                    strace -o trace -e "inject=$call:{fault}:when=$number" ofv {command} app 2>said || status=$?
                    grep -q 'INJECTED\|killed by' trace || break
                    echo "$call $number" >&3; {after}
                    cp -a app copy
                    ofv enable app; state app | diff enabled - >&2
                    ofv disable copy; state copy | diff shipped - >&2
                done
            done"#
        ),
    );
    assert!(faults.lines().count() > 10, "{faults}");
}

#[test]
fn enable_may_be_killed_at_any_step() {
    sweep("true", "enable", "signal=KILL", "true");
}

#[test]
fn disable_may_be_killed_at_any_step() {
    sweep("ofv enable app", "disable", "signal=KILL", "true");
}

#[test]
fn enable_undoes_its_steps_when_the_disk_is_full() {
    let as_it_was = "[ $status = 0 ] || { grep 'No space left.*as it was' said; state app | diff shipped - >&2; }";
    sweep("true", "enable", "error=ENOSPC", as_it_was);
}

#[test]
fn disable_goes_on_after_a_full_disk() {
    sweep("ofv enable app", "disable", "error=ENOSPC", "true");
}

#[test]
fn runs_at_once_take_turns() {
    sh(
        &vendor(),
        "cp -a app whole; ofv enable whole; state whole >enabled
         for second in enable disable enable disable; do
             strace -o trace -e 'inject=/^rename:delay_enter=10000' ofv enable app & first=$!
             ofv $second app & other=$!
             ofv enable app; wait $first; wait $other
             state app >now; cmp -s now enabled || diff shipped now
             ofv disable app; state app | diff shipped -
         done",
    );
}
