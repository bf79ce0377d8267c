//! The results for a feature that an adapter may lack.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

/// The text shows this many wrong results, and the JSON all of them.
const SHOWN: usize = 3;

#[derive(Serialize, Default)]
pub struct Feature {
    /// `None` if nothing of it is served.
    passed: Option<bool>,
    /// The first call that failed.
    error: Option<String>,
    /// Why it was not tried, or which parts were not.
    not_served: Vec<String>,
    results: Vec<Comparison>,
}

#[derive(Serialize)]
struct Comparison {
    name: String,
    passed: bool,
    expected: BTreeMap<&'static str, String>,
    found: BTreeMap<&'static str, String>,
}

/// Its name, what is expected, and what was found.
pub type Value = (&'static str, String, String);

impl Feature {
    pub fn of(test: impl FnOnce(&mut Self) -> Result<()>) -> Self {
        let mut feature = Self::default();
        feature.attempt(test);
        let was_tried = feature.error.is_some() || !feature.results.is_empty();
        let is_right = feature.error.is_none() && feature.results.iter().all(|its| its.passed);
        Self { passed: was_tried.then_some(is_right), ..feature }
    }

    /// Runs a part whose failure need not keep the others from running.
    pub fn attempt(&mut self, part: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = part(self) {
            self.error.get_or_insert(format!("{error:#}"));
        }
    }

    pub fn lacks(&mut self, reason: impl Into<String>) {
        self.not_served.push(reason.into());
    }

    /// A result that is right if each value is as expected.
    pub fn compare(&mut self, name: impl Into<String>, values: &[Value]) {
        self.judge(name, values.iter().all(|(_, expected, found)| expected == found), values);
    }

    pub fn judge(&mut self, name: impl Into<String>, passed: bool, values: &[Value]) {
        self.results.push(Comparison {
            name: name.into(),
            passed,
            expected: values.iter().map(|(key, value, _)| (*key, value.clone())).collect(),
            found: values.iter().map(|(key, _, value)| (*key, value.clone())).collect(),
        });
    }

    pub fn has_failed(&self) -> bool {
        self.passed == Some(false)
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        let wrong: Vec<_> = self.results.iter().filter(|result| !result.passed).collect();
        let verdict = match (self.passed, &self.error) {
            (None, _) => {
                return vec![format!("  {name}: not served: {}", self.not_served.join("; "))];
            }
            (Some(true), _) => "passed".into(),
            (_, Some(error)) => format!("FAILED: {error}"),
            (_, None) => {
                format!("FAILED: wrong in {} of {} cases", wrong.len(), self.results.len())
            }
        };
        let mut lines = vec![format!("  {name}: {verdict}")];
        for Comparison { name, expected, found, .. } in wrong.into_iter().take(SHOWN) {
            let differing = expected.iter().filter(|&(key, value)| *value != found[key]);
            lines.extend(differing.map(|(key, value)| {
                format!("    {name}: {key}: expected {value}, found {}", found[key])
            }));
        }
        lines.extend(self.not_served.iter().map(|reason| format!("    not served: {reason}")));
        lines
    }
}

/// Bytes as they lie in memory, eight to a group.
pub fn bytes(name: &'static str, expected: &[u8], found: &[u8]) -> Value {
    let group = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let text = |bytes: &[u8]| bytes.chunks(8).map(group).collect::<Vec<_>>().join(" ");
    (name, text(expected), text(found))
}

pub fn value<T: ToString>(name: &'static str, expected: T, found: T) -> Value {
    (name, expected.to_string(), found.to_string())
}
