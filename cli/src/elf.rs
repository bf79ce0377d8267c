//! What the dynamic loader would read in a 64-bit ELF file.

use anyhow::{Context, Result, ensure};
use object::read::elf::{Dyn, FileHeader, ProgramHeader, Sym};
use object::{Endianness, elf};

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
pub struct Symbol {
    pub name: String,
    pub version: Option<String>,
}

#[derive(Default)]
pub struct Library {
    pub machine: u16,
    pub flags: u32,
    /// Whether it names a loader, as dynamically linked programs do.
    pub is_program: bool,
    pub is_dynamic: bool,
    pub needed: Vec<String>,
    pub rpath: Option<String>,
    pub runpath: Option<String>,
    /// The symbol versions that it defines.
    pub versions: Vec<String>,
    /// Weak ones are left out, since nothing has to provide them.
    pub imports: Vec<Symbol>,
    pub exports: Vec<Symbol>,
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Library {
    pub fn parse(data: &[u8]) -> Result<Self> {
        let header = elf::FileHeader64::<Endianness>::parse(data)?;
        let endian = header.endian()?;
        let mut library = Self {
            machine: header.e_machine(endian),
            flags: header.e_flags(endian),
            ..Self::default()
        };
        for segment in header.program_headers(endian, data)? {
            ensure!(segment.data(endian, data).is_ok(), "a segment lies past its end");
            library.is_program |= segment.p_type(endian) == elf::PT_INTERP;
            library.is_dynamic |= segment.p_type(endian) == elf::PT_DYNAMIC;
        }
        let sections = header.sections(endian, data)?;
        if !library.is_dynamic {
            return Ok(library);
        }

        let (entries, strings) =
            sections.dynamic(endian, data)?.context("it has no section headers")?;
        let strings = sections.strings(endian, data, strings)?;
        for entry in entries {
            let value = || entry.string(endian, strings).map(text);
            match entry.tag32(endian) {
                Some(elf::DT_NEEDED) => library.needed.push(value()?),
                Some(elf::DT_RPATH) => library.rpath = Some(value()?),
                Some(elf::DT_RUNPATH) => library.runpath = Some(value()?),
                _ => {}
            }
        }
        if let Some((mut definitions, _)) = sections.gnu_verdef(endian, data)? {
            while let Some((definition, mut names)) = definitions.next()? {
                if let (0, Some(name)) =
                    (definition.vd_flags.get(endian) & elf::VER_FLG_BASE, names.next()?)
                {
                    library.versions.push(text(name.name(endian, strings)?));
                }
            }
        }

        let versions = sections.versions(endian, data)?.unwrap_or_default();
        for (index, entry) in sections.symbols(endian, data, elf::SHT_DYNSYM)?.enumerate().skip(1) {
            let version = versions.version(versions.version_index(endian, index))?;
            let symbol = Symbol {
                name: text(entry.name(endian, strings)?),
                version: version.map(|version| text(version.name())),
            };
            if !entry.is_undefined(endian) {
                library.exports.push(symbol);
            } else if entry.st_bind() == elf::STB_GLOBAL {
                library.imports.push(symbol);
            }
        }
        Ok(library)
    }
}
