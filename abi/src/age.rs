//! How old the code in a program or a library is, and what follows from that. The shim applies these
//! rules to what is loaded, and `ofv check` to files.

use crate::exp::{INLINE_VERBS_SIGN, MLNX_OFED_2_SIGN};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Age {
    /// It imports no verb. It may still look some up.
    NoVerbs,
    /// Built with `ofv build`.
    Rebuilt,
    /// Built with `ofv build --exp`. It calls the experimental verbs by name, and needs no table.
    RebuiltForMlnxOfed,
    Modern,
    /// It would crash if it were shown the table.
    MlnxOfed2,
    /// From MLNX_OFED 3 or 4. It needs the table.
    MlnxOfed,
    /// It imports a verb that rdma-core has removed.
    Ofed,
    /// Most small modern programs are of this kind.
    Unknown,
}

/// The message that MLNX_OFED's inline verbs leave in a binary. Of two, the greater counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Mark {
    MlnxOfed,
    MlnxOfed2,
}

/// What an object's undefined symbols and their versions show.
#[derive(Clone, Copy, Default)]
pub struct Imports {
    has_verb: bool,
    has_own_verb: bool,
    has_own_experimental_verb: bool,
    has_removed_verb: bool,
    has_new_version: bool,
    pub has_query_port: bool,
}

impl Imports {
    pub fn add_name(&mut self, name: &[u8]) {
        if let Some(verb) = name.strip_prefix(b"ofv_") {
            (self.has_verb, self.has_own_verb) = (true, true);
            // Only the experimental header binds the last two to their ofv_ names.
            self.has_own_experimental_verb |=
                verb.starts_with(b"exp_") || verb == b"dereg_mr" || verb == b"destroy_cq";
        } else if let Some(verb) = name.strip_prefix(b"ibv_") {
            self.has_verb = true;
            self.has_removed_verb |= verb.starts_with(b"exp_") || find(verb, b"_xrc_").is_some();
            self.has_query_port |= verb == b"query_port";
        }
    }

    pub fn add_version(&mut self, version: &[u8]) {
        // OFED and MLNX_OFED had no other versions than these two.
        if let Some(number) = version.strip_prefix(b"IBVERBS_") {
            self.has_verb = true;
            self.has_new_version |= number != b"1.0" && number != b"1.1";
        }
    }

    /// `search` looks through the object's bytes, and is called only if the imports do not tell.
    pub fn age(self, search: impl FnOnce() -> Option<Mark>) -> Age {
        match self {
            Self { has_verb: false, .. } => Age::NoVerbs,
            Self { has_own_experimental_verb: true, .. } => Age::RebuiltForMlnxOfed,
            Self { has_own_verb: true, .. } => Age::Rebuilt,
            Self { has_new_version: true, .. } => Age::Modern,
            _ => match search() {
                Some(Mark::MlnxOfed2) => Age::MlnxOfed2,
                Some(Mark::MlnxOfed) => Age::MlnxOfed,
                None if self.has_removed_verb => Age::Ofed,
                None => Age::Unknown,
            },
        }
    }
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    // SAFETY: both lengths are those of the slices.
    let found = unsafe {
        libc::memmem(bytes.as_ptr().cast(), bytes.len(), wanted.as_ptr().cast(), wanted.len())
    };
    (!found.is_null()).then(|| found.addr() - bytes.as_ptr().addr())
}

/// It goes through the bytes once.
pub fn mark_in(bytes: &[u8]) -> Option<Mark> {
    let (mut mark, mut end) = (None, 0);
    while let Some(place) = find(bytes.get(end..)?, INLINE_VERBS_SIGN.as_bytes()) {
        end += place + INLINE_VERBS_SIGN.len();
        if bytes.get(..end)?.ends_with(MLNX_OFED_2_SIGN.as_bytes()) {
            return Some(Mark::MlnxOfed2);
        }
        mark = Some(Mark::MlnxOfed);
    }
    mark
}

impl Age {
    pub fn is_old(self) -> bool {
        !matches!(self, Self::NoVerbs | Self::Modern | Self::Unknown)
    }

    pub fn is_for_mlnx_ofed(self) -> bool {
        matches!(self, Self::RebuiltForMlnxOfed | Self::MlnxOfed2 | Self::MlnxOfed)
    }
}

/// Whether a context gets the table of experimental verbs, and why. A number is the index of the
/// object that has decided it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Table {
    NeededBy(usize),
    AskedFor,
    TurnedOff,
    NotNeeded,
    /// A modern object opens the context for itself.
    NotForOpener,
    /// The first would crash on it. The second needs it, and has to do without.
    HarmfulTo(usize, Option<usize>),
}

impl Table {
    /// `setting` is `OFV_EXP`, `opener` the code that opens the context, and `loaded` all the objects
    /// of the process, less librdmacm.
    pub fn decide(setting: Option<bool>, opener: Age, loaded: &[Age]) -> Self {
        let first = |wanted| loaded.iter().position(|age| *age == wanted);
        let may_be_old = |age: &Age| !matches!(age, Age::NoVerbs | Age::Modern);
        match (setting, first(Age::MlnxOfed2), first(Age::MlnxOfed)) {
            (Some(false), ..) => Self::TurnedOff,
            (_, Some(harmed), needing) => Self::HarmfulTo(harmed, needing),
            _ if opener == Age::Modern => Self::NotForOpener,
            (_, _, Some(needing)) => Self::NeededBy(needing),
            // Code that looks its verbs up can be of any age.
            (Some(true), ..) if opener == Age::NoVerbs || loaded.iter().any(may_be_old) => {
                Self::AskedFor
            }
            _ => Self::NotNeeded,
        }
    }

    pub fn is_given(self) -> bool {
        matches!(self, Self::NeededBy(_) | Self::AskedFor)
    }
}
