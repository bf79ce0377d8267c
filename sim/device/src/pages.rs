//! The adapter's registers, as pages that the device shares with its clients.

use std::ffi::c_void;
use std::fs::File;
use std::num::NonZero;
use std::os::fd::{FromRawFd, RawFd};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant, SystemTime};

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, SealFlag, fcntl};
use nix::libc;
use nix::sys::mman::{MapFlags, ProtFlags, mmap, munmap};
use nix::unistd::{SysconfVar, ftruncate, sysconf};

use crate::error::Result;

/// The adapter's own page size, whatever the host's is.
pub const ADAPTER_PAGE: usize = 4096;

pub fn host_page_size() -> Result<u64> {
    Ok(sysconf(SysconfVar::PAGE_SIZE)?.ok_or(Errno::EINVAL)? as u64)
}

/// A file in memory for clients to map.
pub fn shared_file(size: u64) -> Result<File> {
    let flags = libc::MFD_CLOEXEC | libc::MFD_ALLOW_SEALING;
    // SAFETY: the name is a C string, and the new descriptor has no other owner. This is the
    // system call, because glibc has a function for it only from 2.27 on.
    let file = unsafe {
        let fd = libc::syscall(libc::SYS_memfd_create, c"ofv-sim".as_ptr(), flags);
        File::from_raw_fd(Errno::result(fd)? as RawFd)
    };
    ftruncate(&file, size as i64)?;
    // A client that could shrink it would kill the device with SIGBUS.
    fcntl(&file, FcntlArg::F_ADD_SEALS(SealFlag::F_SEAL_SHRINK))?;
    Ok(file)
}

pub struct Page {
    pub file: File,
    start: NonNull<c_void>,
}

impl Page {
    fn new() -> Result<Self> {
        let file = shared_file(ADAPTER_PAGE as u64)?;
        let size = NonZero::new(ADAPTER_PAGE).ok_or(Errno::EINVAL)?;
        let protection = ProtFlags::PROT_READ | ProtFlags::PROT_WRITE;
        // SAFETY: a new mapping, at an address of the kernel's choice.
        let start = unsafe { mmap(None, size, protection, MapFlags::MAP_SHARED, &file, 0) }?;
        Ok(Self { file, start })
    }

    fn word(&self, offset: usize) -> &AtomicU64 {
        // SAFETY: the page is aligned, and mapped for as long as `self` lives.
        let words: &[AtomicU64; ADAPTER_PAGE / 8] = unsafe { self.start.cast().as_ref() };
        &words[offset / 8]
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made.
        let _ = unsafe { munmap(self.start, ADAPTER_PAGE) };
    }
}

/// A context's doorbells. A client's stores there overwrite each other, so they only say that some
/// doorbell record has changed, and one page can stand for all that the provider maps.
pub struct Doorbells(pub Page);

impl Doorbells {
    pub const REGISTERS: u32 = 16;
    /// Further ones, for thread domains.
    pub const DYNAMIC_REGISTERS: u32 = 1024;
    pub const REGISTER_SIZE: u32 = 512;
    /// Every QP gets this register: the choice changes the provider's instruction count.
    pub const SEND_REGISTER: u32 = 1;

    pub fn new() -> Result<Self> {
        Page::new().map(Self)
    }

    pub fn take_send(&self) -> bool {
        // The provider alternates between a register's halves.
        let halves = (0x800..ADAPTER_PAGE).step_by(Self::REGISTER_SIZE as usize / 2);
        halves.filter(|&offset| self.take(offset)).count() > 0
    }

    pub fn take_arm(&self) -> bool {
        self.take(0x20)
    }

    fn take(&self, offset: usize) -> bool {
        let word = self.0.word(offset);
        word.load(SeqCst) != 0 && word.swap(0, SeqCst) != 0
    }
}

/// The clock of all adapters. Clients read it from memory, so it moves only when it ticks.
pub struct Clock {
    /// Starts with the count of cycles.
    pub counter: Page,
    /// `struct mlx5_ib_clock_info`, by which the provider turns cycles into the time of day.
    pub conversion: Page,
    kilohertz: u32,
    start: Instant,
    next_conversion: Duration,
}

impl Clock {
    pub fn new(kilohertz: u32) -> Result<Self> {
        let (counter, conversion) = (Page::new()?, Page::new()?);
        Ok(Self {
            counter,
            conversion,
            kilohertz,
            start: Instant::now(),
            next_conversion: Duration::ZERO,
        })
    }

    /// Shows clients the present count, and returns it.
    pub fn tick(&mut self) -> u64 {
        let age = self.start.elapsed();
        let cycles = (age.as_nanos() * u128::from(self.kilohertz) / 1_000_000) as u64;
        self.counter.word(0).store(cycles.to_be(), SeqCst);
        if age >= self.next_conversion {
            // The provider's arithmetic overflows after some minutes.
            self.next_conversion = age + Duration::from_secs(60);
            self.write_conversion(cycles);
        }
        cycles
    }

    fn write_conversion(&self, cycles: u64) {
        const SHIFT: u32 = 23;
        const MASK: u64 = (1 << 41) - 1;
        let pair = |first: u32, second: u32| zerocopy::transmute!([first, second]);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let factor = ((1_000_000 << SHIFT) / u64::from(self.kilohertz)) as u32;
        // A reader tries again if the first word is odd, or has changed meanwhile.
        let version = self.next_conversion.as_secs() as u32 * 2;
        self.conversion.word(0).store(pair(version - 1, 0), SeqCst);
        for (index, value) in [now, cycles, 0, pair(factor, SHIFT), MASK].into_iter().enumerate() {
            self.conversion.word(8 + 8 * index).store(value, SeqCst);
        }
        self.conversion.word(0).store(pair(version, 0), SeqCst);
    }
}
