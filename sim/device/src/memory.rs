//! A client's memory as the adapter reaches it: by DMA, and through the doorbell pages.

use std::ffi::c_void;
use std::fs::File;
use std::num::NonZero;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, SealFlag, fcntl};
use nix::sys::mman::{MapFlags, ProtFlags, mmap, munmap};
use nix::unistd::{SysconfVar, ftruncate, sysconf};

use crate::error::{Result, require};

/// The client's `/proc/self/mem`. A real adapter works on pinned pages and cannot fault, so
/// where the client has unmapped them, or died, writes vanish and reads give zeros.
#[derive(Clone)]
pub struct Memory(Rc<File>);

impl Memory {
    pub fn new(file: OwnedFd) -> Self {
        Self(Rc::new(file.into()))
    }

    pub fn is_mapped(&self, address: u64) -> bool {
        self.0.read_exact_at(&mut [0], address).is_ok()
    }

    pub fn read(&self, address: u64, bytes: &mut [u8]) {
        if self.0.read_exact_at(bytes, address).is_err() {
            bytes.fill(0);
        }
    }

    pub fn write(&self, address: u64, bytes: &[u8]) {
        let _ = self.0.write_all_at(bytes, address);
    }

    /// A doorbell record. The kernel may copy it byte by byte while the client stores to it,
    /// so it counts once two reads agree.
    pub fn record(&self, address: u64) -> Option<u32> {
        let read = || {
            let mut bytes = [0; 4];
            self.0.read_exact_at(&mut bytes, address).ok()?;
            Some(u32::from_be_bytes(bytes))
        };
        (0..16).find_map(|_| read().filter(|&first| read() == Some(first)))
    }
}

/// The pages that the provider maps from the device file. Its stores there overwrite each
/// other, so they only say that some doorbell record has changed.
#[derive(Default)]
pub struct Doorbells {
    /// Each mapping of the first page, which holds every register in use.
    mappings: Vec<Page>,
}

struct Page {
    start: NonNull<c_void>,
    size: NonZero<usize>,
}

impl Doorbells {
    const PAGES: u64 = 8;
    /// Bounds the mappings that one client can make the device hold.
    const MAX_MAPPINGS: usize = 16;
    pub const REGISTERS: u32 = 16;
    pub const REGISTER_SIZE: u32 = 512;
    /// Every QP gets this register: the choice changes the provider's instruction count.
    pub const SEND_REGISTER: u32 = 1;
    const SEND: usize = 0x800 + (Self::SEND_REGISTER * Self::REGISTER_SIZE) as usize;
    const ARM: usize = 0x20;

    /// Makes a memfd the page for an `mmap` offset, whose page number is a command and an index.
    pub fn map(&mut self, offset: u64, file: &OwnedFd) -> Result<()> {
        const REGULAR: u64 = 0;
        const UNCACHED: u64 = 3;
        let size = sysconf(SysconfVar::PAGE_SIZE)?.and_then(|size| NonZero::new(size as usize));
        let size = size.ok_or(Errno::EINVAL)?;
        let page = offset / size.get() as u64;
        let index = page & 0xff;
        require(matches!(page >> 8, REGULAR | UNCACHED) && index < Self::PAGES)?;
        // A client that could shrink the file would kill the device with SIGBUS.
        fcntl(file, FcntlArg::F_ADD_SEALS(SealFlag::F_SEAL_SHRINK))?;
        ftruncate(file, size.get() as i64)?;
        if index == 0 {
            if self.mappings.len() == Self::MAX_MAPPINGS {
                return Err(Errno::ENOMEM);
            }
            let protection = ProtFlags::PROT_READ | ProtFlags::PROT_WRITE;
            // SAFETY: a new mapping, at an address of the kernel's choice.
            let start = unsafe { mmap(None, size, protection, MapFlags::MAP_SHARED, file, 0) }?;
            self.mappings.push(Page { start, size });
        }
        Ok(())
    }

    pub fn take_send(&self) -> bool {
        // The provider alternates between the register's halves.
        self.take(Self::SEND) | self.take(Self::SEND + Self::REGISTER_SIZE as usize / 2)
    }

    pub fn take_arm(&self) -> bool {
        self.take(Self::ARM)
    }

    fn take(&self, offset: usize) -> bool {
        self.mappings.iter().filter(|page| page.take(offset)).count() > 0
    }
}

impl Page {
    fn take(&self, offset: usize) -> bool {
        // SAFETY: the offset is aligned and within the page, which lives as long as `self`.
        let word = unsafe { AtomicU64::from_ptr(self.start.as_ptr().byte_add(offset).cast()) };
        word.load(SeqCst) != 0 && word.swap(0, SeqCst) != 0
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `Doorbells::map` made.
        let _ = unsafe { munmap(self.start, self.size.get()) };
    }
}
