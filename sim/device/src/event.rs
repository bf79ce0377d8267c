//! Event types, and the queues by which events reach a client.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};

use clap::ValueEnum;
use nix::errno::Errno;
use nix::fcntl::OFlag;

use crate::error::Result;

/// `enum ibv_event_type`, in order.
#[derive(ValueEnum, Clone, Copy)]
#[value(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Event {
    CqErr,
    QpFatal,
    QpReqErr,
    QpAccessErr,
    CommEst,
    SqDrained,
    PathMig,
    PathMigErr,
    DeviceFatal,
    PortActive,
    PortErr,
    LidChange,
    PkeyChange,
    SmChange,
    SrqErr,
    SrqLimitReached,
    QpLastWqeReached,
    ClientReregister,
    GidChange,
}

impl Event {
    /// `struct ib_uverbs_async_event_desc`.
    pub fn record(self, element: u64) -> [u8; 16] {
        let mut record = [0; 16];
        record[..8].copy_from_slice(&element.to_ne_bytes());
        record[8..12].copy_from_slice(&(self as u32).to_ne_bytes());
        record
    }
}

/// A pipe of `N`-byte records, each of which starts with its object's user handle.
pub struct Queue<const N: usize> {
    /// Both ends of the pipe, opened anew so as not to share O_NONBLOCK with the client.
    pipe: File,
    /// What the pipe has no room for.
    backlog: VecDeque<[u8; N]>,
}

impl<const N: usize> Queue<N> {
    /// A queue that the client reads from `reader`.
    pub fn new(reader: Option<File>) -> Result<Self> {
        let is_pipe = |file: &File| file.metadata().is_ok_and(|meta| meta.file_type().is_fifo());
        let reader = reader.filter(is_pipe).ok_or(Errno::EINVAL)?;
        let pipe = File::options()
            .read(true)
            .write(true)
            .custom_flags(OFlag::O_NONBLOCK.bits())
            .open(format!("/proc/self/fd/{}", reader.as_raw_fd()))
            .map_err(|_| Errno::EMFILE)?;
        Ok(Self { pipe, backlog: VecDeque::new() })
    }

    /// Whether `file` is the client's end of this queue.
    pub fn is_read_by(&self, file: &File) -> bool {
        let identity = |file: &File| file.metadata().ok().map(|meta| (meta.dev(), meta.ino()));
        identity(&self.pipe) == identity(file)
    }

    pub fn push(&mut self, record: [u8; N]) {
        self.backlog.push_back(record);
        self.flush();
    }

    pub fn flush(&mut self) {
        while self.backlog.front().is_some_and(|record| self.pipe.write(record).is_ok()) {
            self.backlog.pop_front();
        }
    }

    /// Takes back the unread records of one object, and says how many there were.
    pub fn withdraw(&mut self, user_handle: u64) -> u32 {
        let mut unread = Vec::new();
        // This ends with EAGAIN once the pipe is empty.
        let _ = self.pipe.read_to_end(&mut unread);
        for record in unread.as_chunks().0.iter().rev() {
            self.backlog.push_front(*record);
        }
        let before = self.backlog.len();
        self.backlog.retain(|record| !record.starts_with(&user_handle.to_ne_bytes()));
        let withdrawn = before - self.backlog.len();
        self.flush();
        withdrawn as u32
    }
}
