// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The engine: a thread that takes requests from the send queues, and completes them. */
#include "testhca.h"

#include <linux/hrtimer.h>
#include <linux/kthread.h>

/* The engine naps between polls, and for twice as long after each that found no work. */
#define SHORTEST_NAP_NS	(200 * NSEC_PER_USEC)
#define LONGEST_NAP_NS	(8 * NSEC_PER_MSEC)
/* How many requests of one QP are served before the next QP has its turn. */
#define BURST		32
#define RNR_FOREVER	7

static bool brings_data_back(enum ib_wr_opcode opcode)
{
	return opcode == IB_WR_RDMA_READ || opcode == IB_WR_ATOMIC_CMP_AND_SWP ||
	       opcode == IB_WR_ATOMIC_FETCH_AND_ADD || opcode == IB_WR_MASKED_ATOMIC_CMP_AND_SWP ||
	       opcode == IB_WR_MASKED_ATOMIC_FETCH_AND_ADD;
}

static enum ib_wc_status perform(struct thca_qp *qp, const struct thca_request *request, u64 length)
{
	bool reads = brings_data_back(request->opcode);
	enum ib_wc_status status;
	u8 *data;

	if (qp->attr.qp_state == IB_QPS_ERR)
		return IB_WC_WR_FLUSH_ERR;
	if (!request->valid || (request->inline_length && (reads || request->sges.count)))
		return IB_WC_LOC_QP_OP_ERR;
	if (length > THCA_MAX_MESSAGE)
		return IB_WC_LOC_LEN_ERR;
	if (!thca_sges_allow(&request->sges, qp->ib.pd, reads ? IB_ACCESS_LOCAL_WRITE : 0))
		return IB_WC_LOC_PROT_ERR;

	data = kvmalloc(length, GFP_KERNEL);
	if (!data)
		return IB_WC_LOC_QP_OP_ERR;
	memcpy(data, request->inline_data, request->inline_length);
	if (!reads)
		thca_gather(&request->sges, data, length);
	status = thca_deliver(qp, request, data, length);
	if (reads && status == IB_WC_SUCCESS)
		thca_scatter(&request->sges, data, length);
	kvfree(data);
	return status;
}

/* Whether a request that met no answer, or no receive buffer, is to be tried again. */
static bool should_retry(struct thca_qp *qp, enum ib_wc_status status)
{
	u64 patience_ns = (4096ULL << qp->attr.timeout) * (qp->attr.retry_cnt + 1);

	if (status != IB_WC_RETRY_EXC_ERR && status != IB_WC_RNR_RETRY_EXC_ERR)
		return false;
	if (status == IB_WC_RETRY_EXC_ERR ? !qp->attr.timeout : qp->attr.rnr_retry == RNR_FOREVER) {
		qp->deadline = 0;
		return true;
	}
	if (!qp->deadline)
		qp->deadline = (jiffies + nsecs_to_jiffies(patience_ns)) | 1;
	return time_before_eq(jiffies, qp->deadline);
}

/* False if the QP has no request that can be finished now. */
static bool serve_send_queue(struct thca_qp *qp)
{
	/* Too big for the stack. There is one engine. */
	static struct thca_request request;
	struct thca_completion completion = {
		.is_send = true,
		.qp_number = qp->ib.qp_num,
		.user_index = qp->user_index,
		.slot = qp->sq.position,
	};
	u64 length;

	if (!qp->sq.slots || !thca->model->peek_request(qp, &request))
		return false;
	length = request.inline_length + thca_sges_length(&request.sges);
	completion.status = perform(qp, &request, length);
	if (should_retry(qp, completion.status))
		return false;

	qp->deadline = 0;
	qp->sq.position += request.slots;
	completion.opcode = request.opcode;
	completion.length = length;
	if (completion.status != IB_WC_SUCCESS)
		thca_qp_fail(qp);
	if (completion.status != IB_WC_SUCCESS || request.signaled)
		thca_complete(qp->send_cq, &completion);
	return true;
}

static bool flush_receive_queue(struct thca_qp *qp)
{
	struct thca_completion completion = {
		.status = IB_WC_WR_FLUSH_ERR,
		.qp_number = qp->ib.qp_num,
		.user_index = qp->user_index,
		.slot = qp->rq.position,
	};

	if (qp->attr.qp_state != IB_QPS_ERR || !thca_ring_waiting(&qp->rq))
		return false;
	qp->rq.position++;
	thca_complete(qp->recv_cq, &completion);
	return true;
}

static bool poll_rings(void)
{
	bool worked = false;
	struct thca_qp *qp;
	struct thca_cq *cq;

	list_for_each_entry(qp, &thca->watched_qps, watched)
		for (int i = 0; i < BURST && (serve_send_queue(qp) || flush_receive_queue(qp)); i++)
			worked = true;
	list_for_each_entry(cq, &thca->watched_cqs, watched)
		thca_cq_notify(cq);
	return worked;
}

int thca_engine(void *unused)
{
	ktime_t nap = SHORTEST_NAP_NS;

	for (;;) {
		bool has_rings;

		mutex_lock(&thca->lock);
		nap = poll_rings() ? SHORTEST_NAP_NS : min_t(ktime_t, 2 * nap, LONGEST_NAP_NS);
		has_rings = !list_empty(&thca->watched_qps) || !list_empty(&thca->watched_cqs);
		/* Whoever adds a ring after this wakes the thread. */
		set_current_state(TASK_INTERRUPTIBLE);
		mutex_unlock(&thca->lock);
		if (kthread_should_stop())
			break;
		/* Being woken means that a QP has just become ready to send. */
		if (schedule_hrtimeout(has_rings ? &nap : NULL, HRTIMER_MODE_REL))
			nap = SHORTEST_NAP_NS;
	}
	__set_current_state(TASK_RUNNING);
	return 0;
}
