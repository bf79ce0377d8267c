//! The command counter, and what is to happen to chosen commands.

use std::collections::BTreeMap;

use nix::errno::Errno;

#[derive(Clone, Copy)]
pub enum Action {
    Fail(Errno),
    /// Hold it, unanswered and not yet carried out, until it is released.
    Stall,
}

#[derive(Default)]
pub struct Switches {
    /// Commands so far, of all clients.
    pub commands: u64,
    planned: BTreeMap<u64, Action>,
}

impl Switches {
    /// `nth` counts from now: 1 is the next command.
    pub fn plan(&mut self, nth: u64, action: Action) {
        self.planned.insert(self.commands.saturating_add(nth), action);
    }

    /// Drops what is planned, and says how much that was.
    pub fn clear(&mut self) -> usize {
        std::mem::take(&mut self.planned).len()
    }

    pub fn next_command(&mut self) -> Option<Action> {
        self.commands += 1;
        self.planned.remove(&self.commands)
    }
}

pub fn parse_nth(text: &str) -> Result<u64, String> {
    let nth = text.parse().ok().filter(|&nth| nth > 0);
    nth.ok_or_else(|| format!("'{text}' is not a command number; the first is 1"))
}

pub fn parse_errno(text: &str) -> Result<Errno, String> {
    let mut known = (1..256).map(Errno::from_raw).filter(|&errno| errno != Errno::UnknownErrno);
    known
        .find(|&errno| text == format!("{errno:?}") || text.parse() == Ok(errno as i32))
        .ok_or_else(|| format!("'{text}' is not an errno, such as ENOMEM or 12"))
}

pub fn parse_fault(text: &str) -> Result<(u64, Errno), String> {
    let (nth, errno) = text.split_once(':').ok_or("expected N:ERRNO, such as 7:ENOMEM")?;
    Ok((parse_nth(nth)?, parse_errno(errno)?))
}
