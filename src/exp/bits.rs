//! Refuses the flags and mask bits that are not served, and names them in the log.

use crate::error::{Error, Result};

/// MLNX_OFED's own answer to a feature that a driver lacks.
pub const NOT_SERVED: Error = Error::new(libc::ENOSYS, "ofverbs does not serve this feature");

/// One field of flags.
pub struct Bits {
    pub field: &'static str,
    pub served: u64,
    /// What the names of the other bits start with.
    pub prefix: &'static str,
    pub first_named: u32,
    /// The rest of each name, from the bit with that number on. A `-` skips a bit.
    pub names: &'static str,
}

impl Bits {
    /// A field in which MLNX_OFED had no bits but those that are served.
    pub const fn only(field: &'static str, served: u64) -> Self {
        Self { field, served, prefix: "", first_named: u64::BITS, names: "" }
    }

    pub fn check(&self, given: impl Into<u64>) -> Result<()> {
        match given.into() & !self.served {
            0 => Ok(()),
            refused => Err(self.refuse(refused)),
        }
    }

    #[cold]
    #[inline(never)]
    fn refuse(&self, refused: u64) -> Error {
        for bit in (0..u64::BITS).filter(|bit| refused >> bit & 1 != 0) {
            let place = bit.checked_sub(self.first_named);
            let (prefix, name) =
                match place.and_then(|place| self.names.split(' ').nth(place as usize)) {
                    None | Some("-") => ("", "an unknown bit"),
                    Some(name) => (self.prefix, name),
                };
            log!(
                Error,
                "{} has {:#x} ({prefix}{name}), which is not served",
                self.field,
                1u64 << bit
            );
        }
        NOT_SERVED
    }
}
