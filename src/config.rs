//! The `OFV_` variables. Each is read once, by the first call that the shim handles.

use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ofverbs_abi::link;

use crate::os::stderr;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Silent,
    Error,
    Debug,
}

/// Whether an `IBV_QPT_XRC` QP gets a receiving half.
#[derive(Clone, Copy, PartialEq)]
pub enum QpMode {
    Auto,
    Duplex,
    Send,
}

static LOG: Variable<Level> = Variable::new(
    c"OFV_LOG",
    Level::Silent,
    &[("error", Level::Error), ("debug", Level::Debug)],
    "error or debug",
);

static XRC_QP: Variable<QpMode> = Variable::new(
    c"OFV_XRC_QP",
    QpMode::Auto,
    &[("auto", QpMode::Auto), ("duplex", QpMode::Duplex), ("send", QpMode::Send)],
    "auto, duplex or send",
);

static LINK: Variable<link::Setting> = Variable::new(
    c"OFV_LINK",
    link::Setting::Auto,
    link::SETTINGS,
    "auto, real, qdr, fdr, edr or hdr",
);

static EXP: Variable<Option<bool>> =
    Variable::new(c"OFV_EXP", None, &[("0", Some(false)), ("1", Some(true))], "0 or 1");

static SUMMARY: Variable<bool> =
    Variable::new(c"OFV_SUMMARY", false, &[("0", false), ("1", true)], "0 or 1");

/// Not inlined, since every line of the log asks.
#[inline(never)]
pub fn log_level() -> Level {
    LOG.get()
}

pub fn qp_mode() -> QpMode {
    XRC_QP.get()
}

pub fn link() -> link::Setting {
    LINK.get()
}

pub fn wants_summary() -> bool {
    SUMMARY.get()
}

/// `None` leaves it to the shim whether a context gets the table of experimental verbs.
pub fn exp() -> Option<bool> {
    EXP.get()
}

/// Reports bad values now, whether or not this program ever needs them.
#[inline(never)]
pub fn check() {
    LOG.get();
    XRC_QP.get();
    LINK.get();
    EXP.get();
    SUMMARY.get();
}

/// Threads race to read it and none waits, so a fork cannot leave it half read.
struct Variable<T: 'static> {
    name: &'static CStr,
    default: T,
    values: &'static [(&'static str, T)],
    expected: &'static str,
    /// An index into `values`, one past them for the default, or `UNREAD`.
    choice: AtomicUsize,
}

const UNREAD: usize = usize::MAX;

unsafe extern "C" {
    /// `getenv`, but NULL in a setuid or setgid program.
    fn secure_getenv(name: *const c_char) -> *const c_char;
}

impl<T: Copy> Variable<T> {
    const fn new(
        name: &'static CStr,
        default: T,
        values: &'static [(&'static str, T)],
        expected: &'static str,
    ) -> Self {
        Self { name, default, values, expected, choice: AtomicUsize::new(UNREAD) }
    }

    fn get(&self) -> T {
        let choice = match self.choice.load(Relaxed) {
            UNREAD => self.read(),
            choice => choice,
        };
        self.values.get(choice).map_or(self.default, |(_, value)| *value)
    }

    #[cold]
    fn read(&self) -> usize {
        // SAFETY: the name is a C string, and so is a result that is not NULL.
        let text = unsafe {
            let text = secure_getenv(self.name.as_ptr());
            if text.is_null() { &[] } else { CStr::from_ptr(text).to_bytes() }
        };
        let found = self.values.iter().position(|(name, _)| name.as_bytes() == text);
        let choice = found.unwrap_or(self.values.len());
        if self.choice.swap(choice, Relaxed) == UNREAD && found.is_none() && !text.is_empty() {
            let (name, text) = (self.name.to_bytes().escape_ascii(), text.escape_ascii());
            stderr::line(format_args!("ignoring {name}={text}: it takes {}", self.expected));
        }
        choice
    }
}
