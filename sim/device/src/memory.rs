//! Memory as the adapter reaches it.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::rc::Rc;
use std::sync::atomic::{Ordering, fence};

/// A client's `/proc/self/mem`, or the file of some device memory. A real adapter works on pinned
/// pages and cannot fault, so where the client has unmapped them, or died, writes vanish and reads
/// give zeros. Accesses take effect in their order, as an adapter's do, on any processor.
#[derive(Clone)]
pub struct Memory(Rc<File>);

impl Memory {
    pub fn new(file: OwnedFd) -> Self {
        Self(Rc::new(file.into()))
    }

    pub fn file(&self) -> &File {
        &self.0
    }

    pub fn is_mapped(&self, address: u64) -> bool {
        self.0.read_exact_at(&mut [0], address).is_ok()
    }

    pub fn read(&self, address: u64, bytes: &mut [u8]) {
        fence(Ordering::SeqCst);
        if self.0.read_exact_at(bytes, address).is_err() {
            bytes.fill(0);
        }
    }

    pub fn write(&self, address: u64, bytes: &[u8]) {
        fence(Ordering::SeqCst);
        let _ = self.0.write_all_at(bytes, address);
    }

    /// A doorbell record. The kernel may copy it byte by byte while the client stores to it,
    /// so it counts once two reads agree.
    pub fn record(&self, address: u64) -> Option<u32> {
        let read = || {
            let mut bytes = [0; 4];
            fence(Ordering::SeqCst);
            self.0.read_exact_at(&mut bytes, address).ok()?;
            Some(u32::from_be_bytes(bytes))
        };
        (0..16).find_map(|_| read().filter(|&first| read() == Some(first)))
    }
}
