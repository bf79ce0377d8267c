//! The framing and the numbers of uverbs commands, from `<rdma/ib_user_verbs.h>`.

use nix::errno::Errno;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Set in the number of an extended command.
pub const EXTENDED: u32 = 0x8000_0000;

/// Set in the number of a command that Linux has only as an ioctl. The simulator gives it the
/// framing of an extended command, and each of its values eight bytes.
pub const METHOD: u32 = EXTENDED | 0x4000_0000;

macro_rules! commands {
    ($($name:ident = $number:expr,)*) => {
        $(pub const $name: u32 = $number;)*

        /// The name of a command that the simulator knows.
        pub fn name(number: u32) -> Option<&'static str> {
            match number {
                $($name => Some(stringify!($name)),)*
                _ => None,
            }
        }
    };
}

commands! {
    GET_CONTEXT = 0,
    QUERY_DEVICE = 1,
    QUERY_PORT = 2,
    ALLOC_PD = 3,
    DEALLOC_PD = 4,
    CREATE_AH = 5,
    DESTROY_AH = 8,
    REG_MR = 9,
    DEREG_MR = 13,
    CREATE_COMP_CHANNEL = 17,
    CREATE_CQ = 18,
    RESIZE_CQ = 19,
    DESTROY_CQ = 20,
    CREATE_QP = 24,
    QUERY_QP = 25,
    MODIFY_QP = 26,
    DESTROY_QP = 27,
    ATTACH_MCAST = 30,
    DETACH_MCAST = 31,
    CREATE_SRQ = 32,
    MODIFY_SRQ = 33,
    QUERY_SRQ = 34,
    DESTROY_SRQ = 35,
    OPEN_XRCD = 37,
    CLOSE_XRCD = 38,
    CREATE_XSRQ = 39,
    OPEN_QP = 40,
    EX_QUERY_DEVICE = EXTENDED | 1,
    EX_CREATE_CQ = EXTENDED | 18,
    EX_CREATE_FLOW = EXTENDED | 50,
    EX_DESTROY_FLOW = EXTENDED | 51,
    EX_MODIFY_CQ = EXTENDED | 57,
    ALLOC_DM = METHOD | 1,
    FREE_DM = METHOD | 2,
    REG_DM_MR = METHOD | 3,
    QUERY_ATOMIC_CAPS = METHOD | 4,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Header {
    pub number: u32,
    pub in_words: u16,
    pub out_words: u16,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct ExtendedHeader {
    pub response: u64,
    pub driver_in_words: u16,
    pub driver_out_words: u16,
    pub reserved: u32,
}

/// A command whose lengths agree with its headers.
pub struct Command<'a> {
    pub number: u32,
    /// The core struct, then the driver's.
    pub body: &'a [u8],
    /// Where the response goes in the client, and how long it may be.
    pub response: u64,
    pub response_room: usize,
}

impl<'a> Command<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Errno> {
        let (header, body) = Header::read_from_prefix(bytes).map_err(|_| Errno::EINVAL)?;
        let (in_words, out_words) = (usize::from(header.in_words), usize::from(header.out_words));
        if header.number & EXTENDED == 0 {
            if in_words * 4 != bytes.len() {
                return Err(Errno::EINVAL);
            }
            return Ok(Self {
                number: header.number,
                body,
                response: u64::read_from_prefix(body).map_or(0, |(address, _)| address),
                response_room: out_words * 4,
            });
        }
        let (more, body) = ExtendedHeader::read_from_prefix(body).map_err(|_| Errno::EINVAL)?;
        if (in_words + usize::from(more.driver_in_words)) * 8 != body.len() || more.reserved != 0 {
            return Err(Errno::EINVAL);
        }
        Ok(Self {
            number: header.number,
            body,
            response: more.response,
            response_room: (out_words + usize::from(more.driver_out_words)) * 8,
        })
    }

    /// Whether the command makes an event file. The response then starts with its descriptor.
    pub fn makes_event_file(&self) -> bool {
        matches!(self.number, GET_CONTEXT | CREATE_COMP_CHANNEL)
    }

    /// The descriptor that the command names, which has to travel with it.
    pub fn file(&self) -> Option<i32> {
        let offset = match self.number {
            OPEN_XRCD => 8,
            CREATE_CQ => 24,
            EX_CREATE_CQ => 16,
            _ => return None,
        };
        let (fd, _) = i32::read_from_prefix(self.body.get(offset..)?).ok()?;
        (fd != -1).then_some(fd)
    }
}
