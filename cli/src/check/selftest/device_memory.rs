//! Memory on the adapter: copies, RDMA, and a lock in it such as Sherman's.

use anyhow::{Context as _, Result};
use rdma_sys::ibv_wr_opcode::{IBV_WR_RDMA_READ, IBV_WR_RDMA_WRITE};

use super::feature::{Feature, bytes};
use super::subject::Subject;
use crate::verbs::exp_layout::{Remote, SendWr};
use crate::verbs::experimental::{LENGTH, Wanted};
use crate::verbs::library::errno_of;

pub fn test(subject: &Subject, feature: &mut Feature) -> Result<()> {
    if subject.attr.max_dm_size < LENGTH as u64 {
        feature.lacks("the adapter has none, or its driver is older than Linux 4.17");
        return Ok(());
    }
    let masked_size = subject.attr.masked_sizes as usize & 8;
    let mut pair = subject.pair(Wanted { masked_size, ..Wanted::default() })?;
    let mut memory = match pair.allocate() {
        Err(error) if errno_of(&error) == Some(libc::ENOMEM) => {
            feature.lacks("none is free, so other programs have all of it");
            return pair.finish();
        }
        allocated => allocated?,
    };
    let pattern = |seed: u8| -> [u8; LENGTH] { std::array::from_fn(|index| index as u8 ^ seed) };

    let mut expected = pattern(0x80);
    pair.copy_to(&memory, 0, &expected)?;
    feature
        .compare("a copy there and back", &[bytes("memory", &expected, &pair.copy_from(&memory)?)]);

    // The last unit of four bytes is filled up with zeros.
    expected[12..20].copy_from_slice(b"ofverbs\0");
    pair.copy_to(&memory, 12, b"ofverbs")?;
    feature.compare("a copy of 7 bytes", &[bytes("memory", &expected, &pair.copy_from(&memory)?)]);

    let start = pair.register(&mut memory)?;
    pair.rdma(IBV_WR_RDMA_READ, start, LENGTH).context("an RDMA read")?;
    feature.compare("an RDMA read", &[bytes("reply", &expected, &pair.buffers.local)]);

    let middle = Remote { address: 64, ..start };
    pair.buffers.local = pattern(0x5a);
    expected[64..96].copy_from_slice(&pair.buffers.local[..32]);
    pair.rdma(IBV_WR_RDMA_WRITE, middle, 32).context("an RDMA write")?;
    feature.compare("an RDMA write", &[bytes("memory", &expected, &pair.copy_from(&memory)?)]);

    if masked_size != 0 {
        const NAME: &str = "a masked compare-and-swap";
        const LOCK: u64 = 0xffff << 16;
        const OWNER: u64 = 0x1234 << 16;
        let old = u64::from_ne_bytes(expected[64..72].try_into()?);
        expected[64..72].copy_from_slice(&(old & !LOCK | OWNER).to_ne_bytes());
        let operands = [LOCK, old & LOCK, OWNER, LOCK].map(|word| vec![word]);
        pair.masked(SendWr::MASKED_SWAP, middle, 8, &operands).context(NAME)?;
        let reply = bytes("reply", &old.to_ne_bytes(), &pair.buffers.local[..8]);
        feature.compare(NAME, &[bytes("memory", &expected, &pair.copy_from(&memory)?), reply]);
    }
    pair.free(memory)?;
    pair.finish()
}
