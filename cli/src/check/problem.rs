//! Why `ofv check` does not say yes.

/// The first two hold one line, which ends in the next step.
pub enum Problem {
    NotWorking(String),
    Usage(String),
    /// `ofv` itself has failed, so there is no verdict.
    Failure(anyhow::Error),
}

impl Problem {
    /// For an error that is the host's fault.
    pub fn of_host(error: anyhow::Error) -> Self {
        Self::NotWorking(format!("{error:#}"))
    }
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self::Failure(error)
    }
}
