//! The façade: a `libibverbs.so.1` with no code, which needs the shim and then the real library.
//!
//! A preload does not reach `dlsym` on a handle, or a plugin opened with RTLD_DEEPBIND. Both
//! search libibverbs and what it needs, in order, and so find the shim through this.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Result;
use object::write::elf::{FileHeader, ProgramHeader, Verdef, Writer};
use object::{Endianness, elf};

use crate::elf::Library;

pub const SONAME: &str = "libibverbs.so.1";

/// The loader checks each needed version against the file with the soname, so the façade defines
/// all those of `real`.
pub fn make(shim: &Path, real: &Path) -> Result<Vec<u8>> {
    let model = Library::parse(&std::fs::read(real)?)?;
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Endianness::default(), true, &mut bytes);

    let soname = writer.add_dynamic_string(SONAME.as_bytes());
    let needed = [shim, real].map(|path| writer.add_dynamic_string(path.as_os_str().as_bytes()));
    let mut versions = vec![soname];
    versions
        .extend(model.versions.iter().map(|version| writer.add_dynamic_string(version.as_bytes())));

    writer.reserve_null_dynamic_symbol_index();
    writer.reserve_file_header();
    writer.reserve_program_headers(3);
    let tables = [
        (elf::DT_HASH, writer.reserve_hash(1, 1)),
        (elf::DT_SYMTAB, writer.reserve_dynsym()),
        (elf::DT_STRTAB, writer.reserve_dynstr()),
        (elf::DT_VERSYM, writer.reserve_gnu_versym()),
        (elf::DT_VERDEF, writer.reserve_gnu_verdef(versions.len(), versions.len())),
        (elf::DT_VERDEFNUM, versions.len()),
        (elf::DT_STRSZ, writer.dynstr_len()),
        (elf::DT_SYMENT, size_of::<elf::Sym64<Endianness>>()),
        (elf::DT_NULL, 0),
    ];
    let dynamic = writer.reserve_dynamic(needed.len() + 1 + tables.len()) as u64;
    let end = writer.reserved_len() as u64;

    let (e_machine, e_flags) = (model.machine, model.flags);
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
    writer.write_hash(1, 1, |_| None);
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
    for name in needed {
        writer.write_dynamic_string(elf::DT_NEEDED, name);
    }
    writer.write_dynamic_string(elf::DT_SONAME, soname);
    for (tag, value) in tables {
        writer.write_dynamic(tag, value as u64);
    }
    Ok(bytes)
}
