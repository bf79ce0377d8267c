//! The manual covers what there is, and names nothing that is not there.

use std::fs;

use ofverbs_tests::programs::Case;
use ofverbs_tests::{Scratch, assert_has, root};

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

#[test]
fn every_function_has_a_page_under_its_own_and_its_legacy_name() {
    let map = read("symbols.map");
    let names = map.lines().filter_map(|line| line.strip_prefix("\t\t")?.strip_suffix(';'));
    let names: Vec<_> =
        names.filter(|name| name.starts_with("ofv_") || name.contains("xrc")).collect();
    assert!(names.len() > 40);
    let scratch = Scratch::default();
    let pages = scratch.ok(format!("man -M $STAGE/share/man -w {} ofv ofverbs", names.join(" ")));
    assert_eq!(pages.lines().count(), names.len() + 2);
    assert_eq!(
        scratch
            .run("man --warnings -l $ROOT/dist/man/* $STAGE/share/man/man1/ofv.1 >/dev/null")
            .expect(0)
            .stderr,
        ""
    );
}

#[test]
fn the_page_of_ofv_and_the_completions_have_every_command_and_option() {
    let scratch = Scratch::default();
    let words = scratch.ok(
        r"for command in '' build run sim simctl check; do ofv $command --help; done |
              grep -oE -e '^ +(-., )?--[a-z-]+' -e '^  [a-z]+  ' | grep -oE '[a-z][a-z-]+' | sort -u",
    );
    assert!(words.lines().count() > 25, "{words}");
    let page = scratch.ok("cat $STAGE/share/man/man1/ofv.1").replace("\\-", "-");
    let completions = [
        "bash-completion/completions/ofv",
        "zsh/site-functions/_ofv",
        "fish/vendor_completions.d/ofv.fish",
    ];
    for text in
        completions.map(|path| scratch.ok(format!("cat $STAGE/share/{path}"))).iter().chain([&page])
    {
        words.lines().for_each(|word| assert_has(text, word));
    }
    let offered = scratch.ok(". $STAGE/share/bash-completion/completions/ofv; COMP_WORDS=(ofv check --se) COMP_CWORD=2; _ofv ofv --se check; echo $COMPREPLY");
    assert_eq!(offered, "--selftest\n");
}

#[test]
fn the_table_of_variables_is_complete() {
    let used = Scratch::default()
        .ok(r#"grep -rhoE '"OFV_[A-Z_]+"' $ROOT/{src,cli,sim} | tr -d '"' | sort -u"#);
    assert!(used.lines().count() >= 3);
    used.lines().for_each(|name| assert_has(&read("docs/environment.md"), &format!("| `{name}`")));
}

#[test]
fn every_test_that_the_docs_name_exists() {
    let text = read("docs/compatibility.md") + &read("docs/providers.md");
    // Blocks of commands name tests by a part of their name.
    let prose: String = text.split("```").step_by(2).collect();
    let named: Vec<_> =
        prose.split('`').skip(1).step_by(2).filter_map(|code| code.rsplit_once("::")).collect();
    assert!(named.len() > 40);
    let programs = ofverbs_tests::programs::names();
    let is_named = |program: &&str| {
        let is_its_file = |(file, _): &(&str, &str)| program.ends_with(&format!("/{file}"));
        program.starts_with("rebuilt/") && named.iter().any(is_its_file)
    };
    let programs: Vec<_> = programs.iter().map(String::as_str).filter(is_named).collect();
    let cases = ofverbs_tests::programs::cases(&programs);
    for (file, test) in named {
        let places = [
            format!("suite/{}.rs", file.replace("::", "/")),
            format!("{file}/soft_roce/tests.sh"),
            format!("{file}/xrc/commands.sh"),
        ];
        let source: String = places
            .iter()
            .filter_map(|place| fs::read_to_string(root().join("tests").join(place)).ok())
            .collect();
        let is_in_c =
            |case: &Case| case.name == test && case.program.ends_with(&format!("/{file}"));
        let is_defined = source.contains(&format!("{test}()")) || cases.iter().any(is_in_c);
        assert!(is_defined, "there is no test {file}::{test}");
    }
}
