//! `ofv enable` and `ofv disable`.

mod faults;
mod other_libraries;
mod reach;
mod refusals;

use ofverbs_tests::{Scratch, assert_has, site};

/// Shell functions. `state DIR` prints every name, kind, mode, link and byte below DIR.
const FUNCTIONS: &str = r#"
    state() { (cd "$1" && find . -printf '%p %y %m %l\n' | sort && find . -type f -exec cksum {} + | sort); }
    runs() { ofv sim -- "$@"; }
    fails() { if (ulimit -c 0; "$@") 2>/dev/null; then echo "$* should have failed" >&2; false; fi; }
"#;

#[track_caller]
fn sh(scratch: &Scratch, script: &str) -> String {
    scratch.ok(format!("{FUNCTIONS}{script}"))
}

/// A site with `app/`, whose program has an RPATH to the tree's old libibverbs and provider.
/// `shipped` has its state.
fn vendor() -> Scratch {
    let scratch = site();
    sh(
        &scratch,
        "mkdir -p app/{bin,lib/libibverbs}
         install -m 750 ofed/libibverbs.so.1 app/lib/libibverbs.so.1.0.0
         ln -s libibverbs.so.1.0.0 app/lib/libibverbs.so.1
         gcc -shared -fPIC -o app/lib/libmlx5.so.1 -Wl,-soname,libmlx5.so.1 plain.c
         ln -s ../libmlx5.so.1 app/lib/libibverbs/libmlx5-rdmav2.so
         gcc -o app/bin/solve main.o user.c -Lofed -libverbs -Wl,--disable-new-dtags,-rpath,'$ORIGIN/../lib'
         state app >shipped",
    );
    scratch
}

#[test]
fn a_tree_runs_once_enabled_and_is_given_back_as_it_was() {
    let scratch = vendor();
    let said = sh(
        &scratch,
        "fails runs app/bin/solve; ofv enable app; runs app/bin/solve; test ! -e cache",
    );
    let lib = scratch.path("app/lib").display().to_string();
    assert_has(&said, &format!("move aside {lib}/libibverbs/libmlx5-rdmav2.so\n"));
    assert_has(&said, &format!("add {lib}/libibverbs.so.1\n"));
    let said = sh(&scratch, "ofv disable app; state app | diff shipped -; ofv disable app");
    assert_has(&said, &format!("put back {lib}/libmlx5.so.1\n"));
    assert_has(&said, "app is not enabled\n");
}

#[test]
fn a_dry_run_names_the_same_steps_and_takes_none() {
    sh(
        &vendor(),
        "for command in enable disable; do
             state app >before; ofv $command --dry-run app >dry; state app | diff before -
             ofv $command app >real
             diff <(sed -n 's/^would //p' dry) <(sed '$d' real)
         done",
    );
}

#[test]
fn a_second_run_writes_nothing() {
    let said = sh(
        &vendor(),
        "ofv enable app >/dev/null; times() { find app -printf '%p %i %C@\n'; }
         times >before; ofv enable app; times | diff before -",
    );
    assert!(said.lines().count() == 1 && said.contains("is enabled already"), "{said}");
}

#[test]
fn a_tree_may_move_and_have_any_name() {
    sh(
        &vendor(),
        r#"odd=$'a b\n\xff'; mkdir "$odd"; mv app "$odd/$odd"; state "$odd" >shipped
         ofv enable "$odd" >said; test "$(wc -l <said)" = 6; runs "$odd/$odd/bin/solve"
         mv "$odd" ./-moved; runs "./-moved/$odd/bin/solve"
         ofv enable -- -moved | grep 'enabled already'
         ofv disable -- -moved; state ./-moved | diff shipped -"#,
    );
}

#[test]
fn everyone_can_read_what_is_added_whatever_the_umask() {
    sh(
        &site(),
        "mkdir -p app/bin; gcc -o app/bin/solve main.o user.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN/../lib'
         state app >shipped; (umask 077; ofv enable app); runs app/bin/solve
         test \"$(stat -c %a app/{lib,lib/libibverbs.so.1,.ofv-enabled} | xargs)\" = '755 644 644'
         ofv disable app; state app | diff shipped -",
    );
}

#[test]
fn the_tree_follows_the_installed_ofverbs() {
    let said = sh(
        &vendor(),
        "mkdir -m 700 mine; cp -a $STAGE 'mine/of verbs'; 'mine/of verbs/bin/ofv' enable app
         runs app/bin/solve; rm -r mine; fails runs app/bin/solve
         ofv enable app; runs app/bin/solve",
    );
    assert_has(&said, "other users cannot read ofverbs through");
}

#[test]
fn a_vendors_update_is_enabled_in_turn_and_loses_no_file() {
    sh(
        &vendor(),
        "cp -a app next; echo 2 >>next/lib/libibverbs.so.1.0.0; mkdir next/lib64
         gcc -o next/bin/new main.o user.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN/../lib64'
         ofv enable app; tar -C next -c . | tar -C app -x; fails runs app/bin/solve
         ofv enable app; runs app/bin/solve; runs app/bin/new
         rm {app,next}/bin/new; ofv enable app; test ! -e app/lib64/libibverbs.so.1
         mv app/lib app/lib2; mv next/lib next/lib2; ofv disable app
         kept=app/lib2/.ofv-replaced-1.libibverbs.so.1.0.0; cmp $kept ofed/libibverbs.so.1; rm $kept
         diff <(state app) <(state next)",
    );
}

#[test]
fn a_record_of_format_1_is_still_written_and_read() {
    sh(
        &vendor(),
        r#"mkdir app/$'\xff'; gcc -o app/$'\xff'/tool main.o user.c -Lofed -libverbs -Wl,-rpath,'$ORIGIN/lib'
         state app >shipped; ofv enable app; sample=$ROOT/tests/abi/enabled-1.json
         diff <(grep -v '"ofverbs"' $sample) <(grep -v '"ofverbs"' app/.ofv-enabled)
         cp $sample app/.ofv-enabled; ofv disable app; state app | diff shipped -"#,
    );
}
