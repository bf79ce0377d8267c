//! The table of results, in Markdown.

use std::process::ExitCode;

/// One route's figure, and whether it is within the limit.
pub type Cell = (String, bool);

/// For a route that a row does not apply to.
pub const NO_FIGURE: Cell = (String::new(), true);

/// How often a figure that varies between runs may be measured.
const ATTEMPTS: usize = 3;

/// Marks a ratio that misses its target but does not fail the run.
pub fn remark(ratio: f64, target: f64, limit: f64) -> &'static str {
    if ratio > target && ratio <= limit { " **missed**" } else { "" }
}

/// The last column of a ratio's row. It names the target too where the limit is above it.
pub fn ratio_limit(target: f64, limit: f64) -> String {
    let times = |ratio: f64| format!("{ratio} time{}", if ratio == 1.0 { "" } else { "s" });
    if limit > target { format!("{}; fails above {limit}", times(target)) } else { times(limit) }
}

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
