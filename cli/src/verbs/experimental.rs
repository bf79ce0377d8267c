//! The shim's experimental verbs, as the self-test uses them: queries, two RC QPs that are
//! connected to each other, and device memory.

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::null_mut;

use anyhow::Result;
use libloading::os::unix::{Library, RTLD_LAZY};
use ofverbs_abi::layout::ofv_qp;
use rdma_sys::ibv_qp_type::IBV_QPT_RC;
use rdma_sys::{ibv_context, ibv_cq, ibv_mr, ibv_pd, ibv_qp_cap, ibv_sge};
use serde::Serialize;

use super::device::{Context, Loopback};
use super::endpoint::{await_completion, transitions};
use super::exp_layout::{
    Allocation, CqInitAttr, DeviceAttr, QpInitAttr, Registration, Remote, SendWr, Transfer, Values,
    Wc,
};
use super::library::{non_null, status};

/// The bytes in each buffer of a pair, and in its device memory.
pub const LENGTH: usize = 128;

const LOCAL_WRITE: u32 = 1;
const REMOTE_WRITE_AND_READ: u32 = 2 | 4;
const REMOTE_ATOMIC: u32 = 8;

pub fn query_device(context: &Context) -> Result<DeviceAttr> {
    // SAFETY: the struct is plain data with its mask at that offset, and the context is valid.
    unsafe {
        let mut attr: DeviceAttr = zeroed();
        let pointer = &raw mut attr;
        pointer.byte_add(DeviceAttr::COMP_MASK_OFFSET).cast::<u32>().write(DeviceAttr::NAMED);
        status("ibv_exp_query_device", (context.verbs.exp_query_device)(context.context, pointer))?;
        Ok(attr)
    }
}

/// What the experimental verbs serve on an adapter. Scripts read this as JSON, so fields may be
/// added but not changed.
#[derive(Serialize, Clone, Copy)]
pub struct Features {
    pub masked_atomics: bool,
    pub device_memory: bool,
    pub timestamps: bool,
}

pub fn features(context: &Context) -> Option<Features> {
    let attr = query_device(context).ok()?;
    Some(Features {
        masked_atomics: attr.masked_sizes != 0,
        device_memory: attr.max_dm_size != 0,
        timestamps: attr.timestamp_mask != 0,
    })
}

/// In cycles.
pub fn read_clock(context: &Context) -> Result<u64> {
    let (query, mut values) = (context.verbs.exp_query_values, Values::default());
    // SAFETY: the context is valid.
    let code = unsafe { query(context.context, Values::HW_CLOCK, &mut values) };
    status("ibv_exp_query_values", code).map(|()| values.hwclock)
}

fn libmlx5() -> Option<Library> {
    // SAFETY: this finds only a library that is loaded already.
    unsafe { Library::open(Some("libmlx5.so.1"), RTLD_LAZY | libc::RTLD_NOLOAD) }.ok()
}

/// Whether libmlx5 is that of rdma-core 36 or later, which came with this function.
pub fn takes_raw_requests() -> bool {
    // SAFETY: the symbol is not used.
    libmlx5().is_some_and(|library| unsafe {
        library.get::<*mut c_void>(b"mlx5dv_qp_cancel_posted_send_wrs").is_ok()
    })
}

/// What the firmware of an mlx5 adapter says. `None` if the kernel does not pass the question on.
pub fn firmware_has_masked_atomics(context: &Context) -> Option<bool> {
    type Ask = unsafe extern "C" fn(*mut ibv_context, *const u16, usize, *mut u16, usize) -> c_int;
    /// QUERY_HCA_CAP, for the current capabilities of atomics.
    const QUESTION: [u16; 8] = [0x100, 0, 0, 3 << 1 | 1, 0, 0, 0, 0];
    const OPERATIONS: usize = 8 + 9;
    const BOTH_MASKED: u16 = 0b1100;

    let (library, question, mut answer) = (libmlx5()?, QUESTION.map(u16::to_be), [0u16; 8 + 2048]);
    let (asked, room) = (size_of_val(&question), size_of_val(&answer));
    // SAFETY: that is the function's type, and both sizes are those of the buffers.
    let code = unsafe {
        let ask = library.get::<Ask>(b"mlx5dv_devx_general_cmd").ok()?;
        ask(context.context, question.as_ptr(), asked, answer.as_mut_ptr(), room)
    };
    (code == 0).then(|| u16::from_be(answer[OPERATIONS]) & BOTH_MASKED == BOTH_MASKED)
}

/// An atomic's address must be a multiple of its size.
#[repr(C, align(64))]
pub struct Buffers {
    pub local: [u8; LENGTH],
    pub remote: [u8; LENGTH],
}

#[derive(Default)]
pub struct Wanted {
    /// The largest masked atomic in bytes, or 0.
    pub masked_size: usize,
    pub timestamps: bool,
}

/// The first QP sends, and the second answers.
pub struct Pair<'a> {
    /// It comes first so that it is closed before the buffers are freed.
    pub context: Context<'a>,
    pub buffers: Box<Buffers>,
    pd: *mut ibv_pd,
    cq: *mut ibv_cq,
    mr: *mut ibv_mr,
    qps: [*mut ofv_qp; 2],
    access: u32,
}

impl<'a> Pair<'a> {
    pub fn new(context: Context<'a>, path: &Loopback, wanted: Wanted) -> Result<Self> {
        let (verbs, has_atomics) = (context.verbs, wanted.masked_size != 0);
        let mut buffers = Box::new(Buffers { local: [0; LENGTH], remote: [0; LENGTH] });
        let remote_access = REMOTE_WRITE_AND_READ | if has_atomics { REMOTE_ATOMIC } else { 0 };
        let access = LOCAL_WRITE | remote_access;
        // SAFETY: the structs are plain data, each object is checked before its use, and the
        // buffers outlive the context.
        unsafe {
            let pd = non_null("ibv_alloc_pd", (verbs.alloc_pd)(context.context))?;
            let attr = &mut CqInitAttr::new(wanted.timestamps);
            let cq = (verbs.exp_create_cq)(context.context, 16, null_mut(), null_mut(), 0, attr);
            let cq = non_null("ibv_exp_create_cq", cq)?;
            let mr = (verbs.reg_mr)(pd, (&raw mut *buffers).cast(), 2 * LENGTH, access as c_int);
            let mr = non_null("ibv_reg_mr", mr)?;
            let create_qp = || {
                let mut attr: QpInitAttr = zeroed();
                (attr.standard.send_cq, attr.standard.recv_cq) = (cq, cq);
                attr.standard.qp_type = IBV_QPT_RC;
                attr.standard.cap = ibv_qp_cap { max_send_wr: 4, max_send_sge: 1, ..zeroed() };
                (attr.pd, attr.max_atomic_arg) = (pd, wanted.masked_size as u32);
                let mask =
                    QpInitAttr::HAS_PD | if has_atomics { QpInitAttr::HAS_ATOMICS_ARG } else { 0 };
                let attr = &raw mut attr;
                attr.byte_add(QpInitAttr::COMP_MASK_OFFSET).cast::<u32>().write(mask);
                non_null("ibv_exp_create_qp", (verbs.exp_create_qp)(context.context, attr))
            };
            let qps = [create_qp()?, create_qp()?];
            for (qp, peer) in [(qps[0], qps[1]), (qps[1], qps[0])] {
                transitions(path, (*peer).qp_num, remote_access, |attr, mask| {
                    status("ibv_modify_qp", (verbs.modify_qp)(qp, attr, mask))
                })?;
            }
            Ok(Self { context, buffers, pd, cq, mr, qps, access })
        }
    }

    /// A place in the remote buffer.
    pub fn remote(&self, offset: usize) -> Remote {
        // SAFETY: the region is valid.
        let key = unsafe { (*self.mr).rkey };
        Remote { address: self.buffers.remote[offset..].as_ptr() as u64, key }
    }

    /// An RDMA read or write, at the start of the local buffer.
    pub fn rdma(&mut self, opcode: u32, remote: Remote, length: usize) -> Result<Wc> {
        // SAFETY: the struct is plain data.
        let mut request: SendWr = unsafe { zeroed() };
        (request.exp_opcode, request.rdma) = (opcode, remote);
        self.perform(request, length)
    }

    /// A masked atomic, whose reply comes to the start of the local buffer. The operands are in the
    /// order of the request's fields, and each has a word for every eight bytes.
    pub fn masked(
        &mut self,
        opcode: u32,
        remote: Remote,
        size: usize,
        operands: &[Vec<u64>],
    ) -> Result<Wc> {
        // SAFETY: the struct is plain data.
        let mut request: SendWr = unsafe { zeroed() };
        (request.exp_opcode, request.masked, request.log_arg_sz) = (opcode, remote, size.ilog2());
        request.exp_send_flags = SendWr::EXT_ATOMIC_INLINE;
        for (field, words) in request.operands.iter_mut().zip(operands) {
            *field = if size > 8 { words.as_ptr() as u64 } else { words[0] };
        }
        self.perform(request, size)
    }

    fn perform(&mut self, mut request: SendWr, length: usize) -> Result<Wc> {
        let (verbs, addr) = (self.context.verbs, self.buffers.local.as_mut_ptr() as u64);
        // SAFETY: the objects are valid, and the completion is plain data.
        unsafe {
            let mut sge = ibv_sge { addr, length: length as u32, lkey: (*self.mr).lkey };
            (request.sg_list, request.num_sge) = (&mut sge, 1);
            request.exp_send_flags |= SendWr::SIGNALED;
            let code = (verbs.exp_post_send)(self.qps[0], &mut request, &mut null_mut());
            status("ibv_exp_post_send", code)?;
            let mut wc: Wc = zeroed();
            await_completion(verbs, || {
                (
                    (verbs.exp_poll_cq)(self.cq, 1, &mut wc, size_of::<Wc>() as u32),
                    wc.standard.status,
                )
            })?;
            Ok(wc)
        }
    }

    pub fn allocate(&self) -> Result<DeviceMemory> {
        let (verbs, mut wanted) = (self.context.verbs, Allocation { length: LENGTH, comp_mask: 0 });
        // SAFETY: the context is valid.
        let dm = unsafe { (verbs.exp_alloc_dm)(self.context.context, &mut wanted) };
        Ok(DeviceMemory { dm: non_null("ibv_exp_alloc_dm", dm)?, mr: null_mut() })
    }

    /// Returns the start of the memory, whose addresses are offsets.
    pub fn register(&self, memory: &mut DeviceMemory) -> Result<Remote> {
        let mut wanted = Registration {
            pd: self.pd,
            addr: null_mut(),
            length: LENGTH,
            exp_access: self.access.into(),
            comp_mask: Registration::HAS_DM,
            create_flags: 0,
            dm: memory.dm,
        };
        // SAFETY: the objects are valid, and the region is checked before its use.
        unsafe {
            memory.mr = non_null("ibv_exp_reg_mr", (self.context.verbs.exp_reg_mr)(&mut wanted))?;
            Ok(Remote { address: 0, key: (*memory.mr).rkey })
        }
    }

    pub fn copy_to(&self, memory: &DeviceMemory, offset: usize, bytes: &[u8]) -> Result<()> {
        self.copy(memory, false, offset, &mut bytes.to_vec())
    }

    pub fn copy_from(&self, memory: &DeviceMemory) -> Result<[u8; LENGTH]> {
        let mut bytes = [0; LENGTH];
        self.copy(memory, true, 0, &mut bytes).map(|()| bytes)
    }

    fn copy(
        &self,
        memory: &DeviceMemory,
        to_host: bool,
        offset: usize,
        bytes: &mut [u8],
    ) -> Result<()> {
        let mut transfer = Transfer {
            is_to_host: to_host.into(),
            host_addr: bytes.as_mut_ptr(),
            dm_offset: offset as u64,
            length: bytes.len(),
            comp_mask: 0,
        };
        // SAFETY: the memory is valid, and the length is that of the bytes.
        let code = unsafe { (self.context.verbs.exp_memcpy_dm)(memory.dm, &mut transfer) };
        status("ibv_exp_memcpy_dm", code)
    }

    pub fn free(&self, memory: DeviceMemory) -> Result<()> {
        // SAFETY: this is the objects' last use, and the shim refuses a region that is NULL.
        unsafe {
            status("ibv_dereg_mr", (self.context.verbs.dereg_mr)(memory.mr))?;
            status("ibv_exp_free_dm", (self.context.verbs.exp_free_dm)(memory.dm))
        }
    }

    pub fn finish(self) -> Result<()> {
        let verbs = self.context.verbs;
        // SAFETY: this is the objects' last use.
        unsafe {
            self.qps.iter().try_for_each(|&qp| status("ibv_destroy_qp", (verbs.destroy_qp)(qp)))?;
            status("ibv_dereg_mr", (verbs.dereg_mr)(self.mr))?;
            status("ibv_destroy_cq", (verbs.destroy_cq)(self.cq))
        }
    }
}

/// It belongs to the pair that allocated it.
pub struct DeviceMemory {
    dm: *mut c_void,
    mr: *mut ibv_mr,
}
