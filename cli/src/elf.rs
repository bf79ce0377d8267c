//! What the dynamic loader reads in a 64-bit ELF file: the program headers and what they lead to.
//!
//! Section headers may be missing, and a file may be larger than the address space that a job is
//! allowed, so only the tables in question are read. `object` parses them, but does not find or
//! fetch them: its `ElfFile` goes by section headers, and its `ReadCache` frees nothing, drops the
//! errno of a failed read, and gives up on a run path of 4096 bytes.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::read::StringTable;
use object::read::elf::{
    Dyn, FileHeader, GnuHashTable, HashTable, ProgramHeader, SectionHeader, Sym, VersionIndex,
};
use object::{Bytes, NativeEndian, Pod, U32, U64, elf};

type Header = elf::FileHeader64<NativeEndian>;

const ENDIAN: NativeEndian = NativeEndian;
const UNENDED: &str = "a name has no end";

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
pub struct Symbol {
    pub name: String,
    pub version: Option<String>,
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.name)?;
        self.version.iter().try_for_each(|version| write!(out, "@{version}"))
    }
}

pub struct Import {
    pub symbol: Symbol,
    /// The program copes if nothing provides it.
    pub is_weak: bool,
    /// The loader looks for it at the first call, and not when it loads the file.
    pub is_lazy: bool,
}

#[derive(Default)]
pub struct Symbols {
    /// Only those that a relocation uses. The loader never looks for the others.
    pub imports: Vec<Import>,
    /// Sorted.
    pub exports: Vec<Symbol>,
    pub needed_versions: Vec<String>,
}

impl Symbols {
    pub fn imports(&self, name: &str) -> bool {
        self.imports.iter().any(|import| import.symbol.name == name)
    }

    pub fn exports(&self, name: &str) -> bool {
        self.versions_of(name).next().is_some()
    }

    /// Whether the loader would bind `wanted` to one of the exports.
    pub fn provides(&self, wanted: &Symbol) -> bool {
        self.versions_of(&wanted.name)
            .any(|its| wanted.version.is_none() || its.is_none() || *its == wanted.version)
    }

    fn versions_of(&self, name: &str) -> impl Iterator<Item = &Option<String>> {
        let first = self.exports.partition_point(|symbol| symbol.name.as_str() < name);
        let named = self.exports[first..].iter().take_while(move |symbol| symbol.name == name);
        named.map(|symbol| &symbol.version)
    }
}

struct Segment {
    address: u64,
    bytes: Range<u64>,
    is_writable: bool,
}

/// A program or a shared library.
#[derive(Default)]
pub struct Library {
    pub path: PathBuf,
    pub machine: u16,
    pub flags: u32,
    /// The loader that it names, as dynamically linked programs do.
    pub interpreter: Option<PathBuf>,
    pub soname: Option<String>,
    pub needed: Vec<String>,
    pub rpath: Option<String>,
    pub runpath: Option<String>,
    /// The symbol versions that it defines, by their index.
    pub versions: Vec<(u16, String)>,
    segments: Vec<Segment>,
    dynamic: HashMap<u32, u64>,
}

fn read<T: Pod>(file: &File, offset: u64, count: u64) -> Result<Vec<T>> {
    let size = count.saturating_mul(size_of::<T>() as u64);
    ensure!(offset.saturating_add(size) <= file.metadata()?.len(), "a table lies past its end");
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    bytes.resize(size as usize, 0);
    file.read_exact_at(&mut bytes, offset)?;
    Ok(object::slice_from_all_bytes(&bytes).ok().context("a table is misaligned")?.to_vec())
}

/// `object` walks a list of versions only as the contents of a section, so this describes one.
fn section_for(kind: u32, contents: &[u8]) -> elf::SectionHeader64<NativeEndian> {
    elf::SectionHeader64 {
        sh_type: U32::new(ENDIAN, kind),
        sh_size: U64::new(ENDIAN, contents.len() as u64),
        sh_name: U32::default(),
        sh_flags: U64::default(),
        sh_addr: U64::default(),
        sh_offset: U64::default(),
        sh_link: U32::default(),
        sh_info: U32::default(),
        sh_addralign: U64::default(),
        sh_entsize: U64::default(),
    }
}

impl Library {
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(path.metadata()?.is_file(), "it is not a regular file");
        let file = File::open(path)?;
        let start = read::<u8>(&file, 0, size_of::<Header>() as u64)?;
        let header = Header::parse(&*start)?;
        header.endian()?;
        let mut library = Self {
            path: path.to_owned(),
            machine: header.e_machine(ENDIAN),
            flags: header.e_flags(ENDIAN),
            ..Self::default()
        };
        let (offset, count) = (header.e_phoff(ENDIAN), header.e_phnum(ENDIAN).into());
        let (length, mut entries) = (file.metadata()?.len(), Vec::new());
        for segment in read::<elf::ProgramHeader64<NativeEndian>>(&file, offset, count)? {
            let (start, size) = segment.file_range(ENDIAN);
            match segment.p_type(ENDIAN) {
                // A file of debugging symbols has the headers of its program, and no contents.
                _ if size == 0 => {}
                elf::PT_LOAD => {
                    ensure!(start.saturating_add(size) <= length, "a segment lies past its end");
                    let address = segment.p_vaddr(ENDIAN);
                    let is_writable = segment.p_flags(ENDIAN) & elf::PF_W != 0;
                    library.segments.push(Segment {
                        address,
                        bytes: start..start + size,
                        is_writable,
                    });
                }
                elf::PT_INTERP => {
                    let name = read(&file, start, size)?;
                    let name = Bytes(&name).read_string().ok().context(UNENDED)?;
                    library.interpreter = Some(OsStr::from_bytes(name).into());
                }
                elf::PT_DYNAMIC => {
                    entries = read::<elf::Dyn64<NativeEndian>>(&file, start, size / 16)?;
                }
                _ => {}
            }
        }
        let entries: Vec<_> = (entries.iter())
            .filter_map(|entry| Some((entry.tag32(ENDIAN)?, entry.d_val(ENDIAN))))
            .take_while(|&(tag, _)| tag != elf::DT_NULL)
            .collect();
        library.dynamic = entries.iter().copied().collect();
        for (tag, value) in entries {
            match tag {
                elf::DT_NEEDED => library.needed.push(library.name(&file, value)?),
                elf::DT_SONAME => library.soname = Some(library.name(&file, value)?),
                elf::DT_RPATH => library.rpath = Some(library.name(&file, value)?),
                elf::DT_RUNPATH => library.runpath = Some(library.name(&file, value)?),
                _ => {}
            }
        }
        library.versions = library.defined_versions(&file)?;
        Ok(library)
    }

    pub fn is_dynamic(&self) -> bool {
        !self.dynamic.is_empty()
    }

    /// Whether it names a library that the loader runs before all others.
    pub fn has_audit_library(&self) -> bool {
        [elf::DT_AUDIT, elf::DT_DEPAUDIT].iter().any(|tag| self.dynamic.contains_key(tag))
    }

    pub fn defines_version(&self, start: &str) -> bool {
        self.versions.iter().any(|(_, version)| version.starts_with(start))
    }

    /// The directories of its RUNPATH or RPATH, with `$ORIGIN` filled in.
    pub fn search_path(&self) -> Vec<PathBuf> {
        let origin = self.path.parent().unwrap_or(&self.path).as_os_str();
        let fill = |entry: &str| {
            let entry = entry.replace("${ORIGIN}", "$ORIGIN");
            Vec::from_iter(entry.split("$ORIGIN").map(OsStr::new)).join(origin).into()
        };
        let list = self.runpath.as_ref().or(self.rpath.as_ref());
        list.iter().flat_map(|list| list.split(':')).map(fill).collect()
    }

    /// The directories that it passes on to its libraries. An RPATH serves those too, and a
    /// RUNPATH does not.
    pub fn passed_on(&self) -> Vec<PathBuf> {
        if self.runpath.is_none() { self.search_path() } else { Vec::new() }
    }

    fn value(&self, tag: u32) -> u64 {
        self.dynamic.get(&tag).copied().unwrap_or(0)
    }

    /// Where the file has the bytes from `address` to the end of their segment.
    fn locate(&self, address: u64) -> Result<Range<u64>> {
        let within = |segment: &Segment| {
            let start = segment.bytes.start.checked_add(address.checked_sub(segment.address)?)?;
            (start < segment.bytes.end).then_some(start..segment.bytes.end)
        };
        self.segments.iter().find_map(within).context("a table lies outside its segments")
    }

    fn table<T: Pod>(&self, file: &File, address: u64, count: u64) -> Result<Vec<T>> {
        if count == 0 { Ok(Vec::new()) } else { read(file, self.locate(address)?.start, count) }
    }

    /// A table whose size no header gives, and what follows it up to the next table.
    fn unsized_table(&self, file: &File, tag: u32) -> Result<Vec<u8>> {
        /// A hash table of this size has millions of symbols.
        const LARGEST: u64 = 1 << 25;
        const TABLES: [u32; 9] = [
            elf::DT_HASH,
            elf::DT_GNU_HASH,
            elf::DT_SYMTAB,
            elf::DT_STRTAB,
            elf::DT_VERSYM,
            elf::DT_VERDEF,
            elf::DT_VERNEED,
            elf::DT_RELA,
            elf::DT_JMPREL,
        ];
        let address = self.value(tag);
        if address == 0 {
            return Ok(Vec::new());
        }
        let rest = self.locate(address)?;
        let later = TABLES.into_iter().map(|tag| self.value(tag)).filter(|&its| its > address);
        let size = later.map(|next| next - address).fold(rest.end - rest.start, u64::min);
        read(file, rest.start, size.min(LARGEST))
    }

    /// One string, without reading their whole table.
    fn name(&self, file: &File, offset: u64) -> Result<String> {
        let rest = self.locate(self.value(elf::DT_STRTAB).wrapping_add(offset))?;
        let within = |limit: u64| -> Result<String> {
            let bytes = read(file, rest.start, limit.min(rest.end - rest.start))?;
            let name = Bytes(&bytes).read_string().ok().context(UNENDED)?;
            Ok(String::from_utf8_lossy(name).into_owned())
        };
        within(256).or_else(|_| within(1 << 20))
    }

    fn defined_versions(&self, file: &File) -> Result<Vec<(u16, String)>> {
        let table = self.unsized_table(file, elf::DT_VERDEF)?;
        let list = section_for(elf::SHT_GNU_VERDEF, &table).gnu_verdef(ENDIAN, &*table)?;
        let mut versions = Vec::new();
        for entry in list.into_iter().flat_map(|(entries, _)| entries) {
            let (definition, mut names) = entry?;
            if definition.vd_flags.get(ENDIAN) & elf::VER_FLG_BASE == 0 {
                let name = names.next()?.context("a version has no name")?.vda_name;
                let name = self.name(file, name.get(ENDIAN).into())?;
                versions.push((definition.vd_ndx.get(ENDIAN), name));
            }
        }
        Ok(versions)
    }

    fn needed_versions(&self, file: &File) -> Result<Vec<(u16, String)>> {
        let table = self.unsized_table(file, elf::DT_VERNEED)?;
        let list = section_for(elf::SHT_GNU_VERNEED, &table).gnu_verneed(ENDIAN, &*table)?;
        let mut versions = Vec::new();
        for entry in list.into_iter().flat_map(|(entries, _)| entries) {
            let (_library, its_versions) = entry?;
            for version in its_versions {
                let version = version?;
                let name = self.name(file, version.vna_name.get(ENDIAN).into())?;
                versions.push((version.vna_other.get(ENDIAN), name));
            }
        }
        Ok(versions)
    }

    /// How many symbols the hash table covers. No header gives the size of the symbol table.
    fn hashed_symbols(&self, file: &File) -> Result<u32> {
        if self.dynamic.contains_key(&elf::DT_GNU_HASH) {
            let table = self.unsized_table(file, elf::DT_GNU_HASH)?;
            let table = GnuHashTable::<Header>::parse(ENDIAN, &table)?;
            // It has no length if the file exports nothing.
            Ok(table.symbol_table_length(ENDIAN).unwrap_or(0))
        } else if self.dynamic.contains_key(&elf::DT_HASH) {
            let table = self.unsized_table(file, elf::DT_HASH)?;
            Ok(HashTable::<Header>::parse(ENDIAN, &table)?.symbol_table_length())
        } else {
            Ok(0)
        }
    }

    /// The index of each symbol that a relocation uses, and whether all of those are lazy.
    fn relocated_symbols(&self, file: &File) -> Result<HashMap<u64, bool>> {
        const SIZE: u64 = size_of::<elf::Rela64<NativeEndian>>() as u64;
        const AT_ONCE: u64 = 1 << 16;
        let binds_now = self.dynamic.contains_key(&elf::DT_BIND_NOW)
            || self.value(elf::DT_FLAGS) & u64::from(elf::DF_BIND_NOW) != 0
            || self.value(elf::DT_FLAGS_1) & u64::from(elf::DF_1_NOW) != 0;
        let mut symbols = HashMap::new();
        for (table, size, is_lazy) in
            [(elf::DT_JMPREL, elf::DT_PLTRELSZ, !binds_now), (elf::DT_RELA, elf::DT_RELASZ, false)]
        {
            let count = self.value(size) / SIZE;
            for first in (0..count).step_by(AT_ONCE as usize) {
                let address = self.value(table).wrapping_add(first * SIZE);
                let part: Vec<elf::Rela64<NativeEndian>> =
                    self.table(file, address, AT_ONCE.min(count - first))?;
                let indexes = part.iter().map(|entry| entry.r_sym(ENDIAN, false));
                symbols.extend(indexes.map(|index| (u64::from(index), is_lazy)));
            }
        }
        Ok(symbols)
    }

    /// Cheaper than [`Self::symbols`], since a C++ library can export 100,000 long names.
    pub fn imports(&self) -> Result<Vec<Import>> {
        Ok(self.read_symbols(false)?.imports)
    }

    pub fn symbols(&self) -> Result<Symbols> {
        self.read_symbols(true)
    }

    fn read_symbols(&self, with_exports: bool) -> Result<Symbols> {
        let file = File::open(&self.path)?;
        let relocated = self.relocated_symbols(&file)?;
        let count = relocated
            .keys()
            .map(|index| index + 1)
            .fold(self.hashed_symbols(&file)?.into(), u64::max);
        let strings: Vec<u8> =
            self.table(&file, self.value(elf::DT_STRTAB), self.value(elf::DT_STRSZ))?;
        let strings = StringTable::new(&*strings, 0, strings.len() as u64);
        let entries: Vec<elf::Sym64<NativeEndian>> =
            self.table(&file, self.value(elf::DT_SYMTAB), count)?;
        let indexes: Vec<elf::Versym<NativeEndian>> = match self.value(elf::DT_VERSYM) {
            0 => Vec::new(),
            table => self.table(&file, table, count)?,
        };
        let needed: HashMap<_, _> = self.needed_versions(&file)?.into_iter().collect();
        let defined: HashMap<_, _> = self.versions.iter().cloned().collect();

        let mut symbols = Symbols::default();
        for (index, entry) in entries.iter().enumerate().skip(1) {
            let is_export = !entry.is_undefined(ENDIAN);
            if is_export && !with_exports {
                continue;
            }
            let version =
                indexes.get(index).map_or(0, |its| VersionIndex(its.0.get(ENDIAN)).index());
            let symbol = Symbol {
                name: String::from_utf8_lossy(entry.name(ENDIAN, strings)?).into_owned(),
                version: needed.get(&version).or(defined.get(&version)).cloned(),
            };
            if is_export {
                symbols.exports.push(symbol);
            } else if let Some(&is_lazy) = relocated.get(&(index as u64)) {
                symbols.imports.push(Import { symbol, is_weak: entry.is_weak(), is_lazy });
            }
        }
        symbols.exports.sort();
        symbols.needed_versions = needed.into_values().collect();
        Ok(symbols)
    }

    /// Shows `visit` what gets loaded, but for the names of symbols, in parts that overlap by more
    /// than the length of any name.
    pub fn scan(&self, visit: impl FnMut(&[u8])) -> Result<()> {
        self.scan_segments(true, visit)
    }

    /// The same for its code and constants alone.
    pub fn scan_constants(&self, visit: impl FnMut(&[u8])) -> Result<()> {
        self.scan_segments(false, visit)
    }

    fn scan_segments(&self, with_writable: bool, mut visit: impl FnMut(&[u8])) -> Result<()> {
        const PART: u64 = 1 << 20;
        const OVERLAP: u64 = 256;
        let file = File::open(&self.path)?;
        // A static program has no table of names.
        let table = self.dynamic.get(&elf::DT_STRTAB);
        let names = table.map_or(Ok(0..0), |&address| self.locate(address))?.start;
        let names_end = names.saturating_add(self.value(elf::DT_STRSZ));
        for Segment { bytes, .. } in
            self.segments.iter().filter(|its| with_writable || !its.is_writable)
        {
            for range in [bytes.start..bytes.end.min(names), bytes.start.max(names_end)..bytes.end]
            {
                for start in range.clone().step_by(PART as usize) {
                    visit(&read(&file, start, (PART + OVERLAP).min(range.end - start))?);
                }
            }
        }
        Ok(())
    }
}
