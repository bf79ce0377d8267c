//! One side of the self-test: a context with a domain, an XRC SRQ, a buffer, and QPs of the
//! type `IBV_QPT_XRC`.

use std::ffi::{CStr, c_int};
use std::fs::File;
use std::mem::zeroed;
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use rdma_sys::ibv_qp_attr_mask as Mask;
use rdma_sys::ibv_qp_state::{IBV_QPS_INIT, IBV_QPS_RTR, IBV_QPS_RTS};
use rdma_sys::{
    ibv_access_flags, ibv_cq, ibv_pd, ibv_qp_attr, ibv_qp_cap, ibv_recv_wr, ibv_send_flags,
    ibv_sge, ibv_srq_attr, ibv_srq_init_attr, ibv_wc, ibv_wr_opcode,
};

use super::device::{Context, Loopback};
use super::library::{Verbs, non_null, status};
use ofverbs_abi::layout::{
    QPT_XRC, ofv_qp, ofv_qp_init_attr, ofv_send_wr, ofv_srq, ofv_xrc_domain,
};

/// Longer than any MTU, so that a message takes several packets.
const MESSAGE: usize = 10_000;
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Endpoint<'a> {
    pub context: Context<'a>,
    pub domain: *mut ofv_xrc_domain,
    cq: *mut ibv_cq,
    srq: *mut ofv_srq,
    pd: *mut ibv_pd,
    /// The last is the one that is connected and sends.
    qps: Vec<*mut ofv_qp>,
    /// What it sends, then what it receives.
    buffer: Box<[[u8; MESSAGE]; 2]>,
    key: u32,
}

impl<'a> Endpoint<'a> {
    pub fn new(context: Context<'a>, domain_file: &File) -> Result<Self> {
        let domain = context.open_domain(domain_file)?;
        let mut buffer = Box::new([[0; MESSAGE]; 2]);
        let access = ibv_access_flags::IBV_ACCESS_LOCAL_WRITE.0 as c_int;
        // SAFETY: each object is checked before its use, and the buffer outlives the context.
        unsafe {
            let pd = non_null("ibv_alloc_pd", (context.verbs.alloc_pd)(context.context))?;
            let cq = non_null(
                "ibv_create_cq",
                (context.verbs.create_cq)(context.context, 16, null_mut(), null_mut(), 0),
            )?;
            let mr = non_null(
                "ibv_reg_mr",
                (context.verbs.reg_mr)(pd, buffer.as_mut_ptr().cast(), 2 * MESSAGE, access),
            )?;
            let mut srq_attr = ibv_srq_init_attr {
                srq_context: null_mut(),
                attr: ibv_srq_attr { max_wr: 4, max_sge: 1, srq_limit: 0 },
            };
            let srq = non_null(
                "ibv_create_xrc_srq",
                (context.verbs.create_xrc_srq)(pd, domain, cq, &mut srq_attr),
            )?;
            let mut endpoint =
                Self { context, domain, cq, srq, pd, qps: Vec::new(), buffer, key: (*mr).lkey };
            endpoint.add_qp()?;
            Ok(endpoint)
        }
    }

    /// The earlier QPs stay, as they do in a job with many peers.
    pub fn add_qp(&mut self) -> Result<()> {
        // SAFETY: the structs are plain data, and the objects are valid.
        let qp = unsafe {
            let mut attr = ofv_qp_init_attr {
                send_cq: self.cq,
                recv_cq: self.cq,
                cap: ibv_qp_cap { max_send_wr: 4, max_send_sge: 1, ..zeroed() },
                qp_type: QPT_XRC,
                xrc_domain: self.domain,
                ..zeroed()
            };
            (self.context.verbs.create_qp)(self.pd, &mut attr)
        };
        self.qps.push(non_null("ibv_create_qp", qp)?);
        Ok(())
    }

    fn qp(&self) -> *mut ofv_qp {
        self.qps[self.qps.len() - 1]
    }

    pub fn qp_number(&self) -> u32 {
        // SAFETY: the QP is valid.
        unsafe { (*self.qp()).qp_num }
    }

    pub fn connect(&self, path: &Loopback, peer: u32) -> Result<()> {
        transitions(path, peer, 0, |attr, mask| {
            // SAFETY: the QP is valid.
            status("ibv_modify_qp", unsafe {
                (self.context.verbs.modify_qp)(self.qp(), attr, mask)
            })
        })
    }

    pub fn connect_receive_qp(&self, number: u32, path: &Loopback, peer: u32) -> Result<()> {
        let modify = self.context.verbs.modify_xrc_rcv_qp;
        transitions(path, peer, 0, |attr, mask| {
            // SAFETY: the shim looks the domain up.
            status("ibv_modify_xrc_rcv_qp", unsafe { modify(self.domain, number, attr, mask) })
        })
    }

    /// Sends one message to `receiver`'s SRQ, and checks every byte of it.
    pub fn send_to(&mut self, receiver: &mut Endpoint, seed: u8) -> Result<()> {
        self.buffer[0] = std::array::from_fn(|index| (index % 251) as u8 ^ seed);
        let sge = |end: &mut Endpoint, half: usize| ibv_sge {
            addr: end.buffer[half].as_mut_ptr() as u64,
            length: MESSAGE as u32,
            lkey: end.key,
        };
        let (mut from, mut to, verbs) = (sge(self, 0), sge(receiver, 1), self.context.verbs);
        // SAFETY: the structs are plain data, and the objects are valid.
        unsafe {
            let mut receive = ibv_recv_wr { sg_list: &mut to, num_sge: 1, ..zeroed() };
            status(
                "ibv_post_srq_recv",
                (verbs.post_srq_recv)(receiver.srq, &mut receive, &mut null_mut()),
            )?;
            let (opcode, send_flags) =
                (ibv_wr_opcode::IBV_WR_SEND, ibv_send_flags::IBV_SEND_SIGNALED.0);
            let mut send =
                ofv_send_wr { sg_list: &mut from, num_sge: 1, opcode, send_flags, ..zeroed() };
            send.qp_type.xrc.remote_srqn = (*receiver.srq).xrc_srq_num;
            status("ibv_post_send", (verbs.post_send)(self.qp(), &mut send, &mut null_mut()))?;
        }
        self.completion().context("the send")?;
        let length = receiver.completion().context("the receive")?.byte_len;
        ensure!(
            length as usize == MESSAGE && receiver.buffer[1] == self.buffer[0],
            "a message arrived damaged"
        );
        Ok(())
    }

    fn completion(&self) -> Result<ibv_wc> {
        // SAFETY: the struct is plain data, and the CQ is valid.
        unsafe {
            let mut completion: ibv_wc = zeroed();
            await_completion(self.context.verbs, || {
                (rdma_sys::ibv_poll_cq(self.cq, 1, &mut completion), completion.status)
            })?;
            Ok(completion)
        }
    }

    /// Programs check their teardown, so the self-test does too.
    pub fn finish(self) -> Result<()> {
        let verbs = self.context.verbs;
        // SAFETY: this is the objects' last use.
        unsafe {
            self.qps.iter().try_for_each(|&qp| status("ibv_destroy_qp", (verbs.destroy_qp)(qp)))?;
            status("ibv_destroy_srq", (verbs.destroy_srq)(self.srq))?;
            status("ibv_close_xrc_domain", (verbs.close_xrc_domain)(self.domain))
        }
    }
}

/// Waits for a completion, which must be a success. `poll` gives a count, and the status.
pub fn await_completion(verbs: &Verbs, mut poll: impl FnMut() -> (c_int, u32)) -> Result<()> {
    let start = Instant::now();
    loop {
        let (count, status) = poll();
        ensure!(count >= 0, "polling failed");
        if count > 0 {
            // SAFETY: every status has a static name.
            let verdict = unsafe { CStr::from_ptr((verbs.wc_status_str)(status)) };
            ensure!(status == 0, "{}", verdict.to_string_lossy());
            return Ok(());
        }
        ensure!(start.elapsed() < PATIENCE, "it did not complete");
        std::thread::sleep(Duration::from_micros(100));
    }
}

/// Takes a QP from RESET to RTS, with RC's masks.
pub fn transitions(
    path: &Loopback,
    peer: u32,
    qp_access_flags: u32,
    modify: impl Fn(&mut ibv_qp_attr, c_int) -> Result<()>,
) -> Result<()> {
    let mut attr = ibv_qp_attr {
        port_num: path.address.port_num,
        pkey_index: path.pkey_index,
        ah_attr: path.address,
        path_mtu: path.mtu,
        dest_qp_num: peer,
        qp_access_flags,
        max_dest_rd_atomic: 1,
        max_rd_atomic: 1,
        min_rnr_timer: 12,
        timeout: 14,
        retry_cnt: 7,
        rnr_retry: 7,
        // SAFETY: the struct is plain data.
        ..unsafe { zeroed() }
    };
    let responder =
        Mask::IBV_QP_RQ_PSN | Mask::IBV_QP_MAX_DEST_RD_ATOMIC | Mask::IBV_QP_MIN_RNR_TIMER;
    let retries = Mask::IBV_QP_TIMEOUT | Mask::IBV_QP_RETRY_CNT | Mask::IBV_QP_RNR_RETRY;
    for (state, mask) in [
        (IBV_QPS_INIT, Mask::IBV_QP_PKEY_INDEX | Mask::IBV_QP_PORT | Mask::IBV_QP_ACCESS_FLAGS),
        (IBV_QPS_RTR, Mask::IBV_QP_AV | Mask::IBV_QP_PATH_MTU | Mask::IBV_QP_DEST_QPN | responder),
        (IBV_QPS_RTS, Mask::IBV_QP_SQ_PSN | Mask::IBV_QP_MAX_QP_RD_ATOMIC | retries),
    ] {
        attr.qp_state = state;
        modify(&mut attr, (mask | Mask::IBV_QP_STATE).0 as c_int)?;
    }
    Ok(())
}
