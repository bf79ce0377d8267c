//! What a contributor gets from cargo without make.

use ofverbs_tests::{Scratch, assert_has};
use serde_json::Value;

#[test]
fn a_plain_cargo_test_includes_the_suite() {
    let command = "cd $ROOT && ${CARGO:-cargo} metadata --no-deps --format-version 1";
    let metadata: Value = serde_json::from_str(&Scratch::default().ok(command)).unwrap();
    assert_has(&metadata["workspace_default_members"].to_string(), env!("CARGO_PKG_NAME"));
}

#[test]
fn where_packages_are_missing_it_installs_none_and_points_to_make_test() {
    let scratch = Scratch::default();
    let suite = std::env::current_exe().unwrap();
    let run = scratch.run(format!(
        "mkdir bin && ln -s /bin/false bin/dpkg-query
         printf '#!/bin/sh\\ntouch %s/installed\\nexit 1\\n' $PWD | tee bin/{{apt-get,sudo}} >/dev/null
         chmod +x bin/{{apt-get,sudo}} && unset OFVERBS_TEST_READY INSTALL_PACKAGES
         PATH=$PWD/bin:$PATH '{}' cargo::a_plain_cargo_test",
        suite.display()
    ));
    let stderr = run.expect(1).stderr;
    assert_has(&stderr, "Missing, by their Debian names: gcc");
    assert_has(&stderr, "`make test` installs");
    assert!(!scratch.path("installed").exists());
}
