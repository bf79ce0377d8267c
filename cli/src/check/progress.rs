//! The progress of a long check.

use std::fmt;
use std::io::IsTerminal;
use std::time::{Duration, Instant};

/// A line on stderr. A terminal gets it rewritten in place, and a log gets a new one now and then.
pub struct Progress {
    next: Instant,
    is_shown: bool,
}

impl Progress {
    /// With this many files, there is no need to wait and see that it takes long.
    const MANY_FILES: usize = 1000;

    pub fn new() -> Self {
        Self { next: Instant::now() + Duration::from_secs(2), is_shown: false }
    }

    pub fn show(&mut self, line: fmt::Arguments, files: usize) {
        if Instant::now() < self.next && (self.is_shown || files < Self::MANY_FILES) {
            return;
        }
        let pause = if std::io::stderr().is_terminal() {
            eprint!("\rofv: {line}\x1b[K");
            Duration::from_millis(200)
        } else {
            eprintln!("ofv: {line}");
            Duration::from_secs(10)
        };
        (self.next, self.is_shown) = (Instant::now() + pause, true);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown && std::io::stderr().is_terminal() {
            eprint!("\r\x1b[K");
        }
    }
}
