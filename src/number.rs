//! QP numbers, and the tag by which one number names both halves of a duplex QP.
//!
//! Hosts exchange tagged numbers, so this format never changes. docs/abi.md has it too.
//!
//! | Bits  | Meaning |
//! |-------|---------|
//! | 0-23  | the sending half's number |
//! | 24    | flip bit 23 of it (mlx4 sets that bit on receive QPs) |
//! | 25-31 | then add this signed distance, never 0, modulo 2^24 |

use std::fmt;

use crate::error::{Error, Result};

const LOW_24: u32 = 0xff_ffff;

/// A number as the adapter knows it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct QpNum(pub u32);

/// A number as programs exchange it: plain, or with a tag.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct WireQpNum(pub u32);

impl QpNum {
    /// How much later than `other` an adapter that counts upwards gave this number. It leaves out
    /// bit 23, which on mlx4 is not part of the count.
    pub fn lead_over(self, other: Self) -> i32 {
        (self.0.wrapping_sub(other.0) << 9) as i32 >> 9
    }
}

impl WireQpNum {
    /// `None` if the two are too far apart.
    pub fn pair(sender: QpNum, receiver: QpNum) -> Option<Self> {
        [0, 1].into_iter().find_map(|flip: u32| {
            // The difference of two 24-bit numbers, with its sign extended.
            let distance = (receiver.0.wrapping_sub(sender.0 ^ flip << 23) << 8) as i32 >> 8;
            let fits = distance != 0 && (-64..64).contains(&distance);
            fits.then_some(Self((distance as u32) << 25 | flip << 24 | sender.0))
        })
    }

    pub fn is_tagged(self) -> bool {
        self.0 > LOW_24
    }

    /// The QP itself if the number is plain, else the sending half.
    pub fn base(self) -> QpNum {
        QpNum(self.0 & LOW_24)
    }

    /// The receiving half, if the number is tagged.
    pub fn receiver(self) -> Result<Option<QpNum>> {
        let (flip, distance) = (self.0 >> 24 & 1, self.0 as i32 >> 25);
        match (flip, distance) {
            (0, 0) => Ok(None),
            (_, 0) => Err(Error::invalid("the top 8 bits of dest_qp_num are not a duplex tag")),
            _ => {
                Ok(Some(QpNum((self.base().0 ^ flip << 23).wrapping_add_signed(distance) & LOW_24)))
            }
        }
    }
}

impl fmt::Display for QpNum {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:#x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tag_format_is_fixed() {
        for (sender, receiver, published) in [
            (0x00_0048, 0x00_0049, 0x0200_0048),
            (0x00_0048, 0x00_0087, 0x7e00_0048),
            (0x00_0048, 0x00_0047, 0xfe00_0048),
            (0x00_0048, 0x00_0008, 0x8000_0048),
            (0x00_0048, 0x80_0049, 0x0300_0048),
            (0xff_ffff, 0x00_0002, 0x06ff_ffff),
            (0x7f_fffe, 0x80_0002, 0x087f_fffe),
        ] {
            assert_eq!(WireQpNum::pair(QpNum(sender), QpNum(receiver)), Some(WireQpNum(published)));
            assert_eq!(WireQpNum(published).base(), QpNum(sender));
            assert_eq!(WireQpNum(published).receiver().ok(), Some(Some(QpNum(receiver))));
        }
    }

    #[test]
    fn pairs_that_do_not_fit_get_no_tag() {
        for receiver in [0x1040, 0x0fbf, 0x80_1000, 0x80_1040, 0x40_1001] {
            assert_eq!(WireQpNum::pair(QpNum(0x1000), QpNum(receiver)), None);
        }
    }

    #[test]
    fn every_tag_is_plain_invalid_or_the_way_back_to_its_pair() {
        assert_eq!(WireQpNum(0x00_1234).receiver().ok(), Some(None));
        assert!(WireQpNum(0x0100_1234).receiver().is_err());
        for base in [0, 0x1234, 0x7f_ffff, 0x80_0000, LOW_24] {
            for published in (2..=0xff).map(|tag| WireQpNum(tag << 24 | base)) {
                let receiver = published.receiver().ok().flatten();
                assert_eq!(
                    receiver.and_then(|receiver| WireQpNum::pair(QpNum(base), receiver)),
                    Some(published)
                );
            }
        }
    }
}
