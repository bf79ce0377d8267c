//! The manual covers what there is, and names nothing that is not there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use ofverbs_abi::exp::VERBS;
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
        r"for command in '' build run enable disable sim simctl check; do ofv $command --help; done |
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
    let text = ["docs/compatibility.md", "docs/providers.md", "docs/tested.md"].map(read).concat();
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

#[test]
fn the_header_declares_and_the_library_exports_exactly_the_served_experimental_verbs() {
    /// The header defines these itself, so the library has no symbol for them.
    const INLINE: [&str; 2] = ["get_provider_func", "cqe_ts_to_ns"];

    let served: BTreeSet<_> = VERBS
        .iter()
        .filter(|verb| verb.missing.is_none())
        .map(|verb| verb.name.strip_prefix("ibv_exp_").unwrap())
        .filter(|name| !INLINE.contains(name))
        .collect();

    let map = read("symbols.map");
    let exported = map.lines().filter_map(|line| line.trim().strip_prefix("ofv_exp_"));
    let exported: BTreeSet<_> = exported.map(|rest| rest.split(';').next().unwrap()).collect();
    assert_eq!(exported, served);

    // The name is the macro's second argument.
    let header = read("include/exp/infiniband/verbs_exp.h");
    let declared = header.split("\nOFV_EXP_VERB(").skip(1);
    let declared: BTreeSet<_> =
        declared.map(|arguments| arguments.split(',').nth(1).unwrap().trim()).collect();
    assert_eq!(declared, served);
}

#[test]
fn the_manual_gives_every_experimental_verb_its_status() {
    let page = read("docs/mlnx-ofed.md");
    let table = page.split("\n## ").find(|part| part.starts_with("Every experimental verb"));
    let mut listed = BTreeMap::new();
    for row in table.unwrap().lines().filter(|line| line.starts_with("| `ibv_exp_")) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let missing = match cells[2] {
            "served" => None,
            "ENOSYS" => Some(cells[3]),
            _ => panic!("no status in {row}"),
        };
        for name in cells[1].split(", ") {
            assert_eq!(listed.insert(name.trim_matches('`'), missing), None, "{name} is twice");
        }
    }
    assert_eq!(listed, VERBS.iter().map(|verb| (verb.name, verb.missing)).collect());
}
