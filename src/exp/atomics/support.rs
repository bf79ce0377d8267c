//! Whether masked atomics will work on a context, and making a QP that takes them.

use std::mem::zeroed;
use std::ptr::{NonNull, null_mut};

use ofverbs_abi::private::{self, Mlx5SendState};
use once_cell::race::OnceBox;
use rdma_sys::ibv_qp_type::IBV_QPT_RC;
use rdma_sys::{ibv_context, ibv_cq, ibv_pd, ibv_qp, ibv_qp_cap, ibv_qp_init_attr};

use super::completions;
use super::encoding::SIZES;
use super::send_queue::SendQueue;
use crate::error::{Error, Result};
use crate::exp::mlx5::Mlx5;
use crate::os::jump;
use crate::verbs::outcome::created;
use crate::verbs::{extended_cq, library};

const fn missing(cause: &'static str) -> Error {
    Error::new(libc::ENOSYS, cause)
}

const UNKNOWN_LAYOUT: Error = missing("masked atomics need a libmlx5 whose layout ofverbs knows");

/// Where libmlx5 has two private parts, in bytes from the start of its QP and of its CQ.
struct Layout {
    send_state: usize,
    current_completion: usize,
}

pub struct Support {
    mlx5: Mlx5,
    layout: &'static Layout,
    /// Each size in bytes that the adapter takes is a bit here.
    pub sizes: u64,
}

impl Support {
    /// An error with ENOSYS names what is missing.
    pub unsafe fn of(context: *mut ibv_context) -> Result<Self> {
        /// `None` if it is unknown. A process has one libmlx5.
        static LAYOUT: OnceBox<Option<Layout>> = OnceBox::new();

        let mlx5 = Mlx5::of(context)
            .ok_or(missing("masked atomics need an mlx5 adapter, ConnectX-4 or later"))?;
        if !mlx5.takes_raw_requests() {
            return Err(missing("masked atomics need rdma-core 36 or later"));
        }
        let sizes = mlx5.masked_atomic_sizes().unwrap_or(SIZES) & SIZES;
        if sizes == 0 {
            return Err(missing("the adapter's firmware has masked atomics turned off"));
        }
        let layout = LAYOUT.get_or_try_init(|| try_layout(&mlx5, context).map(Box::new))?;
        Ok(Self { mlx5, layout: layout.as_ref().ok_or(UNKNOWN_LAYOUT)?, sizes })
    }

    /// An RC QP or an XRC sender that takes masked atomics of up to `largest` bytes.
    pub unsafe fn create_qp(
        &self,
        pd: *mut ibv_pd,
        init: &mut ibv_qp_init_attr,
        largest: u32,
    ) -> Result<NonNull<ibv_qp>> {
        let sizes = self.sizes & ((2 << largest.max(1).ilog2()) - 1);
        // SAFETY: no other thread knows the new QP, and `Layout` was found in one like it.
        unsafe {
            let qp = self.mlx5.create_qp(pd, init, true)?;
            let state = qp.as_ptr().byte_add(self.layout.send_state).cast::<Mlx5SendState>();
            let prepare = || {
                let (own_part, ring) = self.mlx5.parts_of(qp.as_ptr())?;
                if !state.read().is_of_new_qp(init, ring) {
                    return Err(UNKNOWN_LAYOUT);
                }
                completions::prepare(init.send_cq, self.layout.current_completion)?;
                let inline = init.cap.max_inline_data;
                SendQueue::mark(qp, own_part, state, sizes as u8, inline).ok_or(UNKNOWN_LAYOUT)
            };
            prepare().inspect_err(|_| _ = library::destroy_qp(qp.as_ptr())).map(|()| qp)
        }
    }
}

/// Finds the layout in a CQ and a QP that are made for the purpose.
unsafe fn try_layout(mlx5: &Mlx5, context: *mut ibv_context) -> Result<Option<Layout>> {
    const WITH_BYTE_LEN: u64 = 1;

    // SAFETY: the context is valid, each object outlives its use, and zeros are valid attributes.
    unsafe {
        let pd = created("ibv_alloc_pd", format_args!(""), || rdma_sys::ibv_alloc_pd(context))?;
        let with_qp = |cq: *mut ibv_cq| {
            let cap = ibv_qp_cap { max_send_wr: 4, max_send_sge: 2, ..zeroed() };
            let (send_cq, recv_cq, qp_type) = (cq, cq, IBV_QPT_RC);
            let mut init =
                ibv_qp_init_attr { send_cq, recv_cq, cap, qp_type, sq_sig_all: 1, ..zeroed() };
            let qp = mlx5.create_qp(pd.as_ptr(), &mut init, true)?.as_ptr();
            let state = mlx5
                .parts_of(qp)
                .map(|(own_part, ring)| Mlx5SendState::find(qp.cast(), own_part, &init, ring));
            library::destroy_qp(qp).and(state)
        };
        jump::finally(
            || _ = rdma_sys::ibv_dealloc_pd(pd.as_ptr()),
            || {
                let cq = extended_cq::create(context, 1, null_mut(), null_mut(), 0, WITH_BYTE_LEN)?;
                let completion = private::find_current_completion(cq.as_ptr());
                let state = with_qp(cq.cast().as_ptr());
                library::destroy_cq(cq.cast().as_ptr())?;
                Ok(state?.zip(completion).map(|(send_state, current_completion)| Layout {
                    send_state,
                    current_completion,
                }))
            },
        )
    }
}
