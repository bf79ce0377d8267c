//! The kernel's QP commands, laid out as in <rdma/ib_user_verbs.h>, and sending one.

use std::ffi::c_int;

use ofverbs_abi::provider::Quirk;
use rdma_sys::{ibv_ah_attr, ibv_context, ibv_qp_attr, ibv_qp_attr_mask as Mask};

use crate::error::Errno;
use crate::verbs::change::{ALT_PATH, Change, PATH};

pub const QUERY_QP: u32 = 25;
pub const MODIFY_QP: u32 = 26;
pub const DESTROY_QP: u32 = 27;
pub const OPEN_QP: u32 = 40;

#[repr(C)]
pub struct OpenQp {
    pub response: u64,
    pub user_handle: u64,
    pub domain: u32,
    pub number: u32,
    pub kind: u8,
    pub reserved: [u8; 7],
}

/// QUERY_QP and DESTROY_QP.
#[repr(C)]
pub struct OnHandle {
    pub response: u64,
    pub handle: u32,
    pub mask: u32,
}

#[repr(C)]
#[derive(Default)]
pub struct ModifyQp {
    path: Path,
    alt_path: Path,
    handle: u32,
    mask: u32,
    values: Values,
}

#[repr(C)]
#[derive(Default)]
pub struct QueryResponse {
    path: Path,
    alt_path: Path,
    caps: [u32; 5],
    values: Values,
    reserved: u32,
}

#[repr(C)]
#[derive(Default)]
struct Path {
    dgid: [u8; 16],
    flow_label: u32,
    dlid: u16,
    reserved: u16,
    sgid_index: u8,
    hop_limit: u8,
    traffic_class: u8,
    sl: u8,
    src_path_bits: u8,
    static_rate: u8,
    is_global: u8,
    port_num: u8,
}

/// The plain attributes in the kernel's order, each with the mask bit that it belongs to.
macro_rules! values {
    ($($field:ident: $type:ty = $bit:ident,)*) => {
        #[repr(C)]
        #[derive(Default)]
        struct Values {
            $($field: $type,)*
            reserved: [u8; 2],
        }

        impl Values {
            fn of(change: &Change) -> Self {
                Self { $($field: if change.has(Mask::$bit.0 as c_int) { change.attr.$field as $type } else { 0 },)* reserved: [0; 2] }
            }

            fn store(&self, attr: &mut ibv_qp_attr) {
                $(attr.$field = self.$field.into();)*
            }
        }
    };
}

values! {
    qkey: u32 = IBV_QP_QKEY,
    rq_psn: u32 = IBV_QP_RQ_PSN,
    sq_psn: u32 = IBV_QP_SQ_PSN,
    dest_qp_num: u32 = IBV_QP_DEST_QPN,
    qp_access_flags: u32 = IBV_QP_ACCESS_FLAGS,
    pkey_index: u16 = IBV_QP_PKEY_INDEX,
    alt_pkey_index: u16 = IBV_QP_ALT_PATH,
    qp_state: u8 = IBV_QP_STATE,
    cur_qp_state: u8 = IBV_QP_CUR_STATE,
    path_mtu: u8 = IBV_QP_PATH_MTU,
    path_mig_state: u8 = IBV_QP_PATH_MIG_STATE,
    en_sqd_async_notify: u8 = IBV_QP_EN_SQD_ASYNC_NOTIFY,
    max_rd_atomic: u8 = IBV_QP_MAX_QP_RD_ATOMIC,
    max_dest_rd_atomic: u8 = IBV_QP_MAX_DEST_RD_ATOMIC,
    min_rnr_timer: u8 = IBV_QP_MIN_RNR_TIMER,
    port_num: u8 = IBV_QP_PORT,
    timeout: u8 = IBV_QP_TIMEOUT,
    retry_cnt: u8 = IBV_QP_RETRY_CNT,
    rnr_retry: u8 = IBV_QP_RNR_RETRY,
    alt_port_num: u8 = IBV_QP_ALT_PATH,
    alt_timeout: u8 = IBV_QP_ALT_PATH,
}

const _: () = assert!(
    size_of::<OpenQp>() == 32 && size_of::<ModifyQp>() == 112 && size_of::<QueryResponse>() == 128
);

/// Copies an address between its two forms, in either direction.
macro_rules! path_fields {
    (grh: $($grh:ident)*; plain: $($plain:ident)*) => {
        impl Path {
            fn of(address: &ibv_ah_attr) -> Self {
                // SAFETY: a GID is 16 bytes, seen either way.
                let dgid = unsafe { address.grh.dgid.raw };
                Self { dgid, reserved: 0, $($grh: address.grh.$grh,)* $($plain: address.$plain,)* }
            }

            fn store(&self, address: &mut ibv_ah_attr) {
                address.grh.dgid.raw = self.dgid;
                $(address.grh.$grh = self.$grh;)*
                $(address.$plain = self.$plain;)*
            }
        }
    };
}

path_fields!(grh: flow_label sgid_index hop_limit traffic_class; plain: dlid sl src_path_bits static_rate is_global port_num);

impl ModifyQp {
    pub fn new(handle: u32, change: &Change) -> Self {
        let path = |bit, address| if change.has(bit) { Path::of(address) } else { Path::default() };
        Self {
            path: path(PATH, &change.attr.ah_attr),
            alt_path: path(ALT_PATH, &change.attr.alt_ah_attr),
            handle,
            mask: change.mask as u32,
            values: Values::of(change),
        }
    }
}

impl QueryResponse {
    pub fn store(&self, attr: &mut ibv_qp_attr) {
        self.path.store(&mut attr.ah_attr);
        self.alt_path.store(&mut attr.alt_ah_attr);
        self.values.store(attr);
        // In a response, that byte has this meaning.
        attr.sq_draining = std::mem::take(&mut attr.en_sqd_async_notify);
    }
}

/// Issues a command, and returns 0 or an errno. `request` gets the address of `response`.
///
/// # Safety
/// The context must be valid, and the two types must be the command's structs.
pub unsafe fn execute<Request, Response>(
    context: *mut ibv_context,
    quirk: &Quirk,
    command: u32,
    request: impl FnOnce(u64) -> Request,
    response: &mut Response,
) -> c_int {
    #[repr(C)]
    struct Message<Request> {
        command: u32,
        in_words: u16,
        out_words: u16,
        request: Request,
    }

    let (size, room) = (size_of::<Message<Request>>(), size_of::<Response>());
    let response = (&raw mut *response) as u64;
    let message = Message {
        command,
        in_words: size as u16 / 4,
        out_words: room as u16 / 4,
        request: request(response),
    };
    // SAFETY: the context is valid, and both buffers are as long as the message says.
    unsafe {
        let fd = (*context).cmd_fd;
        // The kernel refuses a write() from a forked child, and says so in its log. The same
        // command in an ioctl is allowed, but Linux before 5.0 lacks that ioctl.
        let request = (&raw const message.request as u64, size_of::<Request>());
        match invoke_write(fd, quirk, command, request, (response, room)) {
            libc::ENOTTY | libc::EPROTONOSUPPORT => {}
            code => return code,
        }
        if libc::write(fd, (&raw const message).cast(), size) < 0 { Errno::last().0 } else { 0 }
    }
}

/// The INVOKE_WRITE method of <rdma/rdma_user_ioctl_cmds.h>. The buffers are addresses and lengths.
///
/// # Safety
/// Both must be as long as they say.
unsafe fn invoke_write(
    fd: c_int,
    quirk: &Quirk,
    command: u32,
    request: (u64, usize),
    response: (u64, usize),
) -> c_int {
    #[repr(C)]
    struct Attribute {
        id: u16,
        length: u16,
        flags: u32,
        data: u64,
    }

    #[repr(C)]
    struct Header {
        length: u16,
        object_and_method: [u16; 2],
        attributes: u16,
        reserved: u64,
        driver: u32,
        more_reserved: u32,
    }

    #[repr(C)]
    struct Call(Header, [Attribute; 3]);

    const CORE_IN: u16 = 0;
    const CORE_OUT: u16 = 1;
    const WRITE_COMMAND: u16 = 2;

    let attribute =
        |id, (data, length): (u64, usize)| Attribute { id, length: length as u16, flags: 0, data };
    let attributes = if response.1 == 0 { 2 } else { 3 };
    let header = Header {
        length: (size_of::<Header>() + attributes * size_of::<Attribute>()) as u16,
        object_and_method: [0, 0],
        attributes: attributes as u16,
        reserved: 0,
        driver: quirk.driver,
        more_reserved: 0,
    };
    let mut call = Call(
        header,
        [
            attribute(WRITE_COMMAND, (command.into(), 8)),
            attribute(CORE_IN, request),
            attribute(CORE_OUT, response),
        ],
    );
    match libc::ioctl(fd, libc::_IOWR::<Header>(0x1b, 1), &raw mut call) {
        0 => 0,
        _ => Errno::last().0,
    }
}
