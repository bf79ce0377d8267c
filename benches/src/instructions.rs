//! Rows that hold the instructions of a call to a limit, against the hand port's.

use crate::callgrind::{Cases, Counts};
use crate::table::{Cell, NO_FIGURE, Table};

#[derive(Clone, Copy)]
pub enum Limit {
    /// So many more for a call.
    Plus(f64),
    /// So many more for each of its completions.
    PlusForEach(f64),
    Times(f64),
    /// A ratio, and so many more for a call.
    TimesPlus(f64, f64),
    /// A ratio, and so many more for each completion.
    TimesPlusForEach(f64, f64),
}

impl Limit {
    fn text(self) -> String {
        match self {
            Self::Plus(more) => format!("+{more}"),
            Self::PlusForEach(more) => format!("+{more} for each"),
            Self::Times(ratio) => format!("{ratio} times"),
            Self::TimesPlus(ratio, more) => format!("{ratio} times, +{more}"),
            Self::TimesPlusForEach(ratio, more) => format!("{ratio} times, +{more} for each"),
        }
    }

    /// How far a call of this length is over the limit, in the limit's unit, and its figure.
    fn judge(self, own: f64, baseline: f64, length: f64) -> (f64, String) {
        // Entering the loop of calls costs a few instructions, which differ between the builds.
        let plus = |extra: f64, most: f64, unit: &str| {
            let extra = extra.round() + 0.0;
            (extra - most, format!("{extra:+}{unit}"))
        };
        let times = |allowed: f64, most: f64, rest: String| {
            let ratio = (own - allowed) / baseline;
            // Rounded down, one that is just over its limit would look equal to it.
            (ratio - most, format!("{:.2} times{rest}", (ratio * 100.0).ceil() / 100.0))
        };
        match self {
            Self::Plus(most) => plus(own - baseline, most, ""),
            Self::PlusForEach(most) => plus((own - baseline) / length, most, " for each"),
            Self::Times(most) => times(0.0, most, String::new()),
            Self::TimesPlus(most, more) => times(more, most, format!(", +{more}")),
            Self::TimesPlusForEach(most, more) => {
                times(more * length, most, format!(", +{more} for each"))
            }
        }
    }
}

/// The runs of one workload. A route that it does not apply to has none.
pub struct Runs<'a> {
    pub hand_port: &'a Cases,
    pub routes: [Option<&'a Cases>; 2],
}

impl Runs<'_> {
    /// Adds a row with the worst of the cases whose label has `words`.
    pub fn row(&self, table: &mut Table, title: &str, words: &str, limit: Limit) {
        let any_route = self.routes.iter().flatten().next().expect("a route");
        let labels: Vec<_> = any_route.keys().filter(|label| has(label, words)).collect();
        assert!(!labels.is_empty(), "callgrind left no dumps for {words}");
        let counts = labels.iter().map(|label| self.baseline(label).instructions.round() as u64);
        let baseline = match (counts.clone().min(), counts.max()) {
            (Some(least), Some(most)) if least < most => format!("{least} to {most}"),
            (_, most) => most.unwrap_or_default().to_string(),
        };
        let cells = [0, 1].map(|column| {
            self.routes[column].map_or(NO_FIGURE, |cases| self.worst(cases, column, &labels, limit))
        });
        table.count(&format!("{title}: instructions per call"), &baseline, cells, &limit.text());
    }

    /// The hand port has the standard verb in place of an experimental one.
    fn baseline(&self, label: &str) -> Counts {
        self.hand_port[&label.replace("exp ", "standard ")]
    }

    /// No case may have a locked instruction that the hand port lacks.
    fn worst(&self, cases: &Cases, column: usize, labels: &[&String], limit: Limit) -> Cell {
        let shows_cases = std::env::args().any(|argument| argument == "--cases");
        let (mut worst, mut atomics) = ((f64::MIN, String::new()), f64::MIN);
        for label in labels {
            let (own, baseline) = (cases[*label], self.baseline(label));
            let length = label.rsplit(' ').next().and_then(|word| word.parse().ok());
            let judged =
                limit.judge(own.instructions, baseline.instructions, length.expect("a length"));
            if shows_cases {
                let (route, own) = (["rebuilt", "preloaded"][column], own.instructions);
                let (baseline, figure) = (baseline.instructions, &judged.1);
                eprintln!("    {route} {label}: {own:.0} against {baseline:.0}, {figure}");
            }
            atomics = atomics.max(own.atomics - baseline.atomics);
            if judged.0 > worst.0 {
                worst = judged;
            }
        }
        let locks = if atomics > 0.0 { format!(", {atomics:+} locked") } else { String::new() };
        (worst.1 + &locks, worst.0 <= 0.0 && atomics <= 0.0)
    }
}

/// A space at either end of `words` also matches that end of the label.
fn has(label: &str, words: &str) -> bool {
    format!(" {label} ").contains(words)
}
