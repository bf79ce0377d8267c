//! A façade: a library with no code, which answers to one name and needs other libraries.
//!
//! A preload does not reach `dlsym` on a handle, or a plugin opened with RTLD_DEEPBIND. Both
//! search libibverbs and what it needs, in order. So they find the shim if `libibverbs.so.1` is a
//! façade that needs the shim and then the real library.

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use anyhow::Result;
use object::write::elf::{FileHeader, ProgramHeader, Verdef, Writer};
use object::{Endianness, elf};

use crate::cache::Entry;
use crate::host;

pub struct Facade {
    pub needed: Vec<PathBuf>,
    /// The loader checks each needed version against the file with the soname, so a façade defines
    /// all those of the library that it stands for.
    pub versions: Vec<String>,
    pub runpath: Option<String>,
}

impl Facade {
    pub fn called(&self, soname: &str) -> Result<Entry> {
        Ok(Entry { name: soname.into(), contents: make(soname, self)?, is_program: false })
    }
}

fn make(soname: &str, Facade { needed, versions: defined, runpath }: &Facade) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Endianness::default(), true, &mut bytes);

    let soname = writer.add_dynamic_string(soname.as_bytes());
    let needed = needed.iter().map(|path| (elf::DT_NEEDED, path.as_os_str().as_bytes()));
    let names = needed.chain(runpath.iter().map(|list| (elf::DT_RUNPATH, list.as_bytes())));
    let mut names = Vec::from_iter(names.map(|(tag, name)| (tag, writer.add_dynamic_string(name))));
    names.push((elf::DT_SONAME, soname));
    let mut versions = vec![soname];
    versions.extend(defined.iter().map(|version| writer.add_dynamic_string(version.as_bytes())));

    // The loader needs no sections, but a linker that runs under `ofv run` does.
    writer.reserve_hash_section_index();
    writer.reserve_dynsym_section_index();
    writer.reserve_dynstr_section_index();
    writer.reserve_gnu_versym_section_index();
    writer.reserve_gnu_verdef_section_index();
    writer.reserve_dynamic_section_index();
    writer.reserve_shstrtab_section_index();

    writer.reserve_null_dynamic_symbol_index();
    writer.reserve_file_header();
    writer.reserve_program_headers(3);
    // With no buckets the loader skips this file. Otherwise glibc 2.17 would look for a versioned
    // symbol here, and go no further.
    let hash = writer.reserve_hash(0, 1) as u64;
    let symbols = writer.reserve_dynsym() as u64;
    let strings = writer.reserve_dynstr() as u64;
    let symbol_versions = writer.reserve_gnu_versym() as u64;
    let definitions = writer.reserve_gnu_verdef(versions.len(), versions.len()) as u64;
    let tables = [
        (elf::DT_HASH, hash),
        (elf::DT_SYMTAB, symbols),
        (elf::DT_STRTAB, strings),
        (elf::DT_VERSYM, symbol_versions),
        (elf::DT_VERDEF, definitions),
        (elf::DT_VERDEFNUM, versions.len() as u64),
        (elf::DT_STRSZ, writer.dynstr_len() as u64),
        (elf::DT_SYMENT, size_of::<elf::Sym64<Endianness>>() as u64),
        (elf::DT_NULL, 0),
    ];
    let dynamic = writer.reserve_dynamic(names.len() + tables.len()) as u64;
    let end = writer.reserved_len() as u64;
    writer.reserve_shstrtab();
    writer.reserve_section_headers();

    let (e_machine, e_flags) = (host::myself()?.machine, host::myself()?.flags);
    writer.write_file_header(&FileHeader {
        os_abi: 0,
        abi_version: 0,
        e_type: elf::ET_DYN,
        e_machine,
        e_entry: 0,
        e_flags,
    })?;
    writer.write_align_program_headers();
    // Without the third, the loader would make the program's stack executable.
    for (p_type, start, end, p_align) in [
        (elf::PT_LOAD, 0, end, 0x10000),
        (elf::PT_DYNAMIC, dynamic, end, 8),
        (elf::PT_GNU_STACK, 0, 0, 16),
    ] {
        writer.write_program_header(&ProgramHeader {
            p_type,
            p_flags: elf::PF_R | elf::PF_W,
            p_offset: start,
            p_vaddr: start,
            p_paddr: start,
            p_filesz: end - start,
            p_memsz: end - start,
            p_align,
        });
    }
    writer.write_hash(0, 1, |_| None);
    writer.write_null_dynamic_symbol();
    writer.write_dynstr();
    writer.write_null_gnu_versym();
    writer.write_align_gnu_verdef();
    for (index, name) in (1..).zip(versions) {
        let flags = if index == 1 { elf::VER_FLG_BASE } else { 0 };
        writer.write_gnu_verdef(&Verdef {
            version: elf::VER_DEF_CURRENT,
            flags,
            index,
            aux_count: 1,
            name,
        });
    }
    writer.write_align_dynamic();
    for (tag, name) in names {
        writer.write_dynamic_string(tag, name);
    }
    for (tag, value) in tables {
        writer.write_dynamic(tag, value);
    }

    writer.write_shstrtab();
    writer.write_null_section_header();
    writer.write_hash_section_header(hash);
    writer.write_dynsym_section_header(symbols, 1);
    writer.write_dynstr_section_header(strings);
    writer.write_gnu_versym_section_header(symbol_versions);
    writer.write_gnu_verdef_section_header(definitions);
    writer.write_dynamic_section_header(dynamic);
    writer.write_shstrtab_section_header();
    Ok(bytes)
}
