//! What a program is told of a port's link. Old ones drop an adapter whose speed or width has a
//! code that they do not know.

use std::fmt;

/// The codes of `active_speed`. A faster link has a larger one.
pub const QDR: u8 = 4;
pub const FDR: u8 = 16;
pub const EDR: u8 = 32;
pub const HDR: u8 = 64;

/// The codes of `active_width`.
const FOUR_LANES: u8 = 2;
pub const TWO_LANES: u8 = 16;

/// A value of `OFV_LINK`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Setting {
    Auto,
    Real,
    AtMost(u8),
}

pub const SETTINGS: &[(&str, Setting)] = &[
    ("auto", Setting::Auto),
    ("real", Setting::Real),
    ("qdr", Setting::AtMost(QDR)),
    ("fdr", Setting::AtMost(FDR)),
    ("edr", Setting::AtMost(EDR)),
    ("hdr", Setting::AtMost(HDR)),
];

/// The way in which a program asks shows its age.
#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    /// Built on OFED or MLNX_OFED, or through the overlay.
    Old,
    /// Built on rdma-core 22 or later, or one that looks the verb up.
    Modern,
}

/// A port's `active_speed` and `active_width`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Link {
    pub speed: u8,
    pub width: u8,
}

impl Setting {
    /// The fastest speed that the caller is told of. `None` if it is told the truth.
    pub fn limit(self, caller: Caller) -> Option<u8> {
        match (self, caller) {
            (Self::AtMost(speed), _) => Some(speed),
            (Self::Auto, Caller::Old) => Some(EDR),
            _ => None,
        }
    }
}

impl Link {
    pub fn reported(self, setting: Setting, caller: Caller) -> Self {
        setting.limit(caller).map_or(self, |limit| Self {
            speed: self.speed.min(limit),
            width: if self.width == TWO_LANES { FOUR_LANES } else { self.width },
        })
    }
}

/// Such as `4x EDR`.
impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |code: u8, names: &'static [&'static str]| {
            names.get(code.trailing_zeros() as usize).filter(|_| code.is_power_of_two())
        };
        let width = name(self.width, &["1x", "4x", "8x", "12x", "2x"]);
        let speed = name(self.speed, &["SDR", "DDR", "QDR", "FDR10", "FDR", "EDR", "HDR", "NDR"]);
        match width.zip(speed) {
            Some((width, speed)) => write!(out, "{width} {speed}"),
            None => write!(out, "width code {}, speed code {}", self.width, self.speed),
        }
    }
}
