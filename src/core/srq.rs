//! XRC SRQs.

use ofverbs_abi::layout::{SrqTail, SrqWrapper, WRAPPER_MARK, ofv_srq};
use rdma_sys::{ibv_srq_attr, ibv_srq_init_attr, ibv_srq_type};

use super::domain::{DomainInUse, Leftover};
use crate::error::Result;
use crate::verbs::borrowed::{Cq, Pd};
use crate::verbs::outcome::{Destroy, Destroyed};
use crate::verbs::srq::Srq;
use crate::verbs::wrapper_memory::WrapperMemory;

pub struct XrcSrq {
    pub srq: Srq,
    domain: DomainInUse,
}

impl XrcSrq {
    /// Writes the real sizes back to `init`.
    pub fn create(
        memory: &WrapperMemory,
        pd: Pd,
        domain: DomainInUse,
        cq: Cq,
        init: &mut ibv_srq_init_attr,
    ) -> Result<Self> {
        // qperf asks for no room at all on its sending side, which not every provider accepts.
        let mut sizes = ibv_srq_attr {
            max_wr: init.attr.max_wr.max(1),
            max_sge: init.attr.max_sge.max(1),
            srq_limit: 0,
        };
        let srq = domain.xrcd.create_srq(pd, cq, &mut sizes)?;
        let number = match srq.number() {
            Ok(number) => number,
            Err(error) => {
                domain.dispose(Leftover::Srq(srq));
                return Err(error);
            }
        };
        (init.attr.max_wr, init.attr.max_sge) = (sizes.max_wr, sizes.max_sge);
        let (xrc_domain, xrc_cq) = (domain.domain.as_ptr(), cq.as_ptr());
        memory.fill_as_srq(SrqWrapper {
            srq: ofv_srq {
                context: pd.context().as_ptr(),
                srq_context: init.srq_context,
                pd: pd.as_ptr(),
                handle: WRAPPER_MARK,
                reserved: 0,
                xrc_srq_num: number,
                srq_type: ibv_srq_type::IBV_SRQT_XRC,
                xrc_domain,
                xrc_cq,
            },
            real: srq.as_ptr(),
            gap: [0; _],
            early: SrqTail { xrc_srq_num: number, xrc_domain, xrc_cq },
            second_gap: 0,
            mlnx_xrc_srq_num: number,
            mlnx_xrc_domain: xrc_domain,
            mlnx_xrc_cq: xrc_cq,
        });
        srq.set_cookie(memory.cookie());
        Ok(Self { srq, domain })
    }
}

impl Destroy for XrcSrq {
    fn destroy(self) -> Destroyed<Self> {
        let Self { srq, domain } = self;
        srq.destroy().map_err(|(srq, error)| (Self { srq, domain }, error))
    }
}
