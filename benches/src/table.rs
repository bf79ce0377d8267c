//! The table of results, in Markdown.

use std::process::ExitCode;

/// One route's figure, and whether it is within the limit.
pub type Cell = (String, bool);

/// For a route that a row does not apply to.
pub const NO_FIGURE: Cell = (String::new(), true);

/// How often a figure that varies between runs may be measured.
const ATTEMPTS: usize = 3;

pub struct Table {
    over_limit: Vec<String>,
}

fn are_within_limit(cells: &[Cell; 2]) -> bool {
    cells.iter().all(|(_, is_within)| *is_within)
}

impl Table {
    pub fn new() -> Self {
        println!("| Measure | Hand port | Rebuilt | Preloaded | Limit |\n|---|---|---|---|---|");
        Self { over_limit: Vec::new() }
    }

    /// A repeatable count. One that is over its limit fails the run.
    pub fn count(&mut self, measure: &str, baseline: &str, cells: [Cell; 2], limit: &str) {
        assert!(limit.contains(|letter: char| letter.is_ascii_digit()), "{measure} has no limit");
        if !are_within_limit(&cells) {
            self.over_limit.push(measure.to_owned());
        }
        let [rebuilt, preloaded] =
            cells.map(|(figure, is_within)| if is_within { figure } else { figure + " **over**" });
        println!("| {measure} | {baseline} | {rebuilt} | {preloaded} | {limit} |");
    }

    /// A time that depends on the host too much to have a limit.
    pub fn without_limit(&self, measure: &str, baseline: &str, [rebuilt, preloaded]: [String; 2]) {
        println!("| {measure} | {baseline} | {rebuilt} | {preloaded} | none |");
    }

    /// A figure that varies between runs, which `attempt` measures beside its baseline. It fails the
    /// run if it is over its limit every time.
    pub fn varying(
        &mut self,
        measure: &str,
        limit: &str,
        attempt: impl Fn() -> (String, [Cell; 2]),
    ) {
        let passed = (1..ATTEMPTS).map(|_| attempt()).find(|(_, cells)| are_within_limit(cells));
        let (baseline, cells) = passed.unwrap_or_else(attempt);
        self.count(measure, &baseline, cells, limit);
    }

    pub fn finish(self) -> ExitCode {
        self.over_limit.iter().for_each(|measure| eprintln!("over its limit: {measure}"));
        ExitCode::from(u8::from(!self.over_limit.is_empty()))
    }
}
