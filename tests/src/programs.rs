//! The C test programs, which `tests/programs.sh` builds and which list their own tests.

use std::process::{Command, Stdio};

use crate::{root, target};

/// One variant of one test.
pub struct Case {
    /// Such as `layout_a/behaviour/duplex`.
    pub program: String,
    pub name: String,
    /// The adapter: `any`, `simulator` or `driver`.
    pub needs: String,
    pub variant: Vec<String>,
}

impl Case {
    pub fn command(&self) -> String {
        format!("$TARGET/tests/{} {}", self.program, self.name)
    }
}

fn ask(question: &str, programs: &[&str]) -> String {
    let mut command = Command::new(root().join("tests/programs.sh"));
    command.arg(target()).arg(question).args(programs).stderr(Stdio::inherit());
    let output = command.output().unwrap();
    assert!(output.status.success(), "tests/programs.sh {question} failed");
    String::from_utf8(output.stdout).unwrap()
}

/// Every program that has tests.
pub fn names() -> Vec<String> {
    ask("names", &[]).lines().map(String::from).collect()
}

/// Builds the programs, and returns their tests.
pub fn cases(programs: &[&str]) -> Vec<Case> {
    let case = |line: &str| {
        let mut words = line.split_whitespace().map(String::from);
        let [program, name, needs] = [(); 3].map(|()| words.next().unwrap());
        Case { program, name, needs, variant: words.collect() }
    };
    ask("list", programs).lines().map(case).collect()
}
