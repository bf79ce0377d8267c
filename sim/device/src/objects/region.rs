//! Memory regions, and the checked buffers that work requests make of them.

use std::collections::HashMap;

use zerocopy::FromBytes;
use zerocopy::big_endian::{U32, U64};

use crate::context::{ContextId, Owner};
use crate::memory::Memory;

// `enum ibv_access_flags`.
pub const LOCAL_READ: u32 = 0;
pub const LOCAL_WRITE: u32 = 1;
pub const REMOTE_WRITE: u32 = 2;
pub const REMOTE_READ: u32 = 4;
pub const REMOTE_ATOMIC: u32 = 8;
pub const ZERO_BASED: u32 = 32;

pub struct Region {
    pub pd: Owner,
    pub memory: Memory,
    pub start: u64,
    pub length: u64,
    pub iova: u64,
    pub access: u32,
}

/// A piece of an adapter's own memory.
pub struct DeviceMemory {
    pub context: ContextId,
    pub memory: Memory,
    pub length: u64,
}

/// By key.
pub type Regions = HashMap<u32, Region>;

/// One entry of a work request's list of buffers.
#[derive(Clone, Copy)]
pub struct Sge {
    pub length: u32,
    pub key: u32,
    pub address: u64,
}

impl Sge {
    /// The entries in these segments of a work request.
    pub fn list(bytes: &[u8]) -> Vec<Self> {
        const END_OF_LIST: u32 = 0x100;
        #[derive(FromBytes)]
        #[repr(C)]
        struct Segment(U32, U32, U64);

        let entry = |bytes| {
            let Segment(length, key, address) = Segment::read_from_bytes(bytes).ok()?;
            let (length, key, address) = (length.get(), key.get(), address.get());
            (key != END_OF_LIST).then_some(Self { length, key, address })
        };
        bytes.chunks(size_of::<Segment>()).map_while(entry).collect()
    }
}

struct Span {
    memory: Memory,
    address: u64,
    length: u64,
}

/// Bytes from a work request itself, followed by client memory that it may touch.
#[derive(Default)]
pub struct Buffer {
    inline: Vec<u8>,
    spans: Vec<Span>,
}

impl Buffer {
    /// `None` if an entry is not within a region of `pd` that allows `access`.
    pub fn of(regions: &Regions, pd: Option<Owner>, list: &[Sge], access: u32) -> Option<Self> {
        let spans = list.iter().filter(|sge| sge.length > 0).map(|sge| {
            let region = regions.get(&sge.key)?;
            let (offset, length) = (sge.address.checked_sub(region.iova)?, u64::from(sge.length));
            let inside = offset.checked_add(length)? <= region.length;
            let allowed = Some(region.pd) == pd && region.access & access == access;
            (inside && allowed).then(|| Span {
                memory: region.memory.clone(),
                address: region.start + offset,
                length,
            })
        });
        Some(Self { inline: Vec::new(), spans: spans.collect::<Option<_>>()? })
    }

    pub fn after(self, inline: &[u8]) -> Self {
        Self { inline: inline.to_vec(), ..self }
    }

    pub fn len(&self) -> u64 {
        self.inline.len() as u64 + self.spans.iter().map(|span| span.length).sum::<u64>()
    }

    /// Calls `visit` with each piece of the contents, and its offset.
    fn read(&self, mut visit: impl FnMut(u64, &[u8])) {
        const CHUNK: u64 = 1 << 16;
        visit(0, &self.inline);
        let mut offset = self.inline.len() as u64;
        for span in &self.spans {
            for start in (0..span.length).step_by(CHUNK as usize) {
                let mut chunk = vec![0; CHUNK.min(span.length - start) as usize];
                span.memory.read(span.address + start, &mut chunk);
                visit(offset + start, &chunk);
            }
            offset += span.length;
        }
    }

    pub fn contents(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.read(|_, piece| bytes.extend(piece));
        bytes
    }

    pub fn write(&self, mut offset: u64, mut bytes: &[u8]) {
        for span in &self.spans {
            let room = span.length.saturating_sub(offset);
            let (here, rest) = bytes.split_at(bytes.len().min(room as usize));
            if !here.is_empty() {
                span.memory.write(span.address + offset, here);
            }
            (offset, bytes) = (offset.saturating_sub(span.length), rest);
        }
    }

    /// The last word arrives after all the rest, because MPI libraries poll a flag at the end of
    /// a message. The kernel keeps no order within one copy.
    pub fn copy_to(&self, target: &Self) {
        let last_word = self.len().saturating_sub(8);
        self.read(|offset, bytes| {
            let (body, end) =
                bytes.split_at(bytes.len().min(last_word.saturating_sub(offset) as usize));
            target.write(offset, body);
            target.write(offset + body.len() as u64, end);
        });
    }
}
