//! What a loaded program or library imports and defines, read from its memory.
//!
//! Any object of the process comes here, however odd. So each address and length from its dynamic
//! section is held against its segments, and what does not fit counts as absent.

use std::ffi::CStr;

use ofverbs_abi::loaded::Object;

const DT_PLTRELSZ: u64 = 2;
const DT_HASH: u64 = 4;
const DT_STRTAB: u64 = 5;
const DT_SYMTAB: u64 = 6;
const DT_RELA: u64 = 7;
const DT_RELASZ: u64 = 8;
const DT_JMPREL: u64 = 23;
const DT_GNU_HASH: u64 = 0x6fff_fef5;
const DT_VERNEED: u64 = 0x6fff_fffe;

const SYMBOL_SIZE: usize = size_of::<libc::Elf64_Sym>();
const RELOCATION_SIZE: usize = 24;

fn u32_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn u64_at(bytes: &[u8], offset: usize) -> Option<u64> {
    Some(u64::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// Each slice goes from the start of its table to the end of that segment.
pub struct Symbols<'a> {
    object: Object<'a>,
    dynamic: &'a [u8],
    strings: &'a [u8],
    symbols: &'a [u8],
}

impl<'a> Symbols<'a> {
    pub fn of(object: Object<'a>) -> Option<Self> {
        let header = object.headers().iter().find(|header| header.p_type == libc::PT_DYNAMIC)?;
        let dynamic = object.bytes_from(object.base().wrapping_add(header.p_vaddr as usize))?;
        let start = Self { object, dynamic, strings: &[], symbols: &[] };
        Some(Self { strings: start.table(DT_STRTAB)?, symbols: start.table(DT_SYMTAB)?, ..start })
    }

    #[inline(never)]
    fn value(&self, wanted: u64) -> Option<usize> {
        let entries = self
            .dynamic
            .chunks_exact(16)
            .map_while(|entry| u64_at(entry, 0).filter(|tag| *tag != 0).zip(u64_at(entry, 8)));
        entries.into_iter().find(|(tag, _)| *tag == wanted).map(|(_, value)| value as usize)
    }

    /// The loader adds the object's base to most addresses in place, unless they are read-only, as
    /// the vDSO's are.
    #[inline(never)]
    fn table(&self, tag: u64) -> Option<&'a [u8]> {
        let address = self.value(tag)?;
        let adjusted = self.object.bytes_from(address).filter(|_| tag != DT_VERNEED);
        adjusted.or_else(|| self.object.bytes_from(address.wrapping_add(self.object.base())))
    }

    fn string(&self, offset: usize) -> Option<&'a [u8]> {
        CStr::from_bytes_until_nul(self.strings.get(offset..)?).ok().map(CStr::to_bytes)
    }

    /// Where its name is, and whether the object defines it.
    fn symbol(&self, index: usize) -> Option<(usize, bool)> {
        let symbol = self.symbols.get(index * SYMBOL_SIZE..)?.first_chunk::<8>()?;
        Some((u32_at(symbol, 0)?, !matches!(symbol, [.., 0, 0])))
    }

    /// The names of the undefined symbols that start with one of the prefixes. Some may come twice.
    pub fn imports(&self, prefixes: &[[u8; 4]], mut take: impl FnMut(&[u8])) {
        let mut visit = |index| {
            let (name, is_defined) = self.symbol(index)?;
            if !is_defined && prefixes.contains(self.strings.get(name..)?.first_chunk()?) {
                take(self.string(name)?);
            }
            Some(())
        };
        // GNU's hash table leaves out the undefined symbols, which come first. An empty one does
        // not say how many there are, and then only the relocations lead to them.
        let unhashed =
            self.table(DT_GNU_HASH).and_then(|hash| u32_at(hash, 4)).filter(|count| *count > 1);
        let count = unhashed.or_else(|| u32_at(self.table(DT_HASH)?, 4));
        let listed = 1..count.unwrap_or(0).min(self.symbols.len() / SYMBOL_SIZE);
        listed.for_each(|index| _ = visit(index));
        // A program at a fixed address also has in that table each import whose address it takes.
        if count.is_none() || self.object.base() == 0 {
            self.relocated().for_each(|index| _ = visit(index));
        }
    }

    fn relocated(&self) -> impl Iterator<Item = usize> {
        let tables = [(DT_JMPREL, DT_PLTRELSZ), (DT_RELA, DT_RELASZ)].into_iter();
        let tables = tables.filter_map(|(table, size)| self.table(table)?.get(..self.value(size)?));
        let entries = tables.flat_map(|table| table.chunks_exact(RELOCATION_SIZE));
        entries
            .filter_map(|entry| Some((u64_at(entry, 8)? >> 32) as usize))
            .filter(|index| *index != 0)
    }

    /// The symbol versions that it needs of other libraries.
    pub fn needed_versions(&self) -> impl Iterator<Item = &'a [u8]> {
        /// In the lists of files and of their versions, each entry ends with the distance to the next.
        fn list(first: Option<&[u8]>) -> impl Iterator<Item = &[u8]> {
            std::iter::successors(first, |entry| {
                entry.get(u32_at(entry, 12).filter(|step| *step >= 16)?..)
            })
        }
        let files = list(self.table(DT_VERNEED));
        let versions =
            files.flat_map(|file| list(u32_at(file, 8).and_then(|start| file.get(start..))));
        versions.filter_map(|version| self.string(u32_at(version, 8)?))
    }

    pub fn defines(&self, wanted: &[u8]) -> bool {
        let is_it = |index| {
            self.symbol(index)
                .is_some_and(|(name, is_defined)| is_defined && self.string(name) == Some(wanted))
        };
        match self.table(DT_GNU_HASH) {
            Some(table) => {
                Self::hashed_like(table, wanted).is_some_and(|mut candidates| candidates.any(is_it))
            }
            None => {
                let count = self.table(DT_HASH).and_then(|hash| u32_at(hash, 4)).unwrap_or(0);
                (1..count.min(self.symbols.len() / SYMBOL_SIZE)).any(is_it)
            }
        }
    }

    /// The symbols in the name's bucket of GNU's hash table.
    fn hashed_like(table: &[u8], name: &[u8]) -> Option<impl Iterator<Item = usize>> {
        let hash = name
            .iter()
            .fold(5381u32, |hash, byte| hash.wrapping_mul(33).wrapping_add((*byte).into()));
        let (bucket_count, unhashed) = (u32_at(table, 0)?, u32_at(table, 4)?);
        let buckets = table.get(16 + 8 * u32_at(table, 8)?..)?;
        let first = u32_at(buckets, 4 * (hash as usize).checked_rem(bucket_count)?)?;
        // The low bit marks the last of a bucket.
        let goes_on = move |index: usize| {
            Some(u32_at(buckets, 4 * (bucket_count + index.checked_sub(unhashed)?))? & 1 == 0)
        };
        Some(std::iter::successors(Some(first), move |index| goes_on(*index)?.then_some(index + 1)))
    }
}
