/* The simulator's clock. This needs today's headers. */
#include "support.h"

#include <time.h>

static uint64_t cycles(struct ibv_context *context)
{
	struct ibv_values_ex values = { .comp_mask = IBV_VALUES_MASK_RAW_CLOCK };

	OK(ibv_query_rt_values_ex(context, &values));
	return values.raw_clock.tv_nsec;
}

/* A count that the clock has reached only during this call. */
static uint64_t fresh_cycles(struct ibv_context *context)
{
	for (int tick = 0; tick < 2; tick++) {
		uint64_t before = cycles(context);

		AWAIT(cycles(context) > before);
	}
	return cycles(context);
}

static uint64_t nanoseconds(clockid_t clock)
{
	struct timespec time;

	OK(clock_gettime(clock, &time));
	return time.tv_sec * 1000000000ul + time.tv_nsec;
}

SIM_TEST(the_clock_runs_at_its_reported_rate, "; --model connectx-7")
{
	struct ibv_context *context = open_adapter(0);
	uint64_t outer = nanoseconds(CLOCK_MONOTONIC), counted = fresh_cycles(context), inner = nanoseconds(CLOCK_MONOTONIC), end;
	struct ibv_device_attr_ex attr;

	for (int i = 0; i < 10; i++)
		fresh_cycles(context);
	end = nanoseconds(CLOCK_MONOTONIC);
	counted = fresh_cycles(context) - counted;
	outer = nanoseconds(CLOCK_MONOTONIC) - outer;
	OK(ibv_query_device_ex(context, NULL, &attr));
	counted = counted * 1000000 / attr.hca_core_clock;
	CHECK(end - inner <= counted && counted <= outer);
	OK(ibv_close_device(context));
}

SIM_TEST(a_completion_is_stamped_between_its_post_and_its_poll, "")
{
	struct ibv_cq_init_attr_ex wanted = {
		.cqe = 4, .wc_flags = IBV_WC_EX_WITH_COMPLETION_TIMESTAMP | IBV_WC_EX_WITH_COMPLETION_TIMESTAMP_WALLCLOCK,
		.comp_mask = IBV_CQ_INIT_ATTR_MASK_FLAGS, .flags = IBV_CREATE_CQ_ATTR_IGNORE_OVERRUN,
	};
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_RC);
	struct ibv_cq_ex *cq = ibv_create_cq_ex(node->context, &wanted);
	struct ibv_qp *qp;

	CHECK((init.send_cq = ibv_cq_ex_to_cq(cq)) && (qp = ibv_create_qp(node->pd, &init)));
	connect_qp(qp, qp->qp_num);
	for (int round = 0; round < 10; round++) {
		struct ibv_send_wr wr = { .opcode = IBV_WR_RDMA_WRITE, .send_flags = IBV_SEND_SIGNALED }, *bad;
		uint64_t before = cycles(node->context), day = nanoseconds(CLOCK_REALTIME), stamp;

		OK(ibv_post_send(qp, &wr, &bad));
		AWAIT(!ibv_start_poll(cq, &(struct ibv_poll_cq_attr){ 0 }));
		stamp = ibv_wc_read_completion_ts(cq);
		CHECK(!cq->status && before < stamp && stamp <= cycles(node->context));
		/* The two clocks are not read at one moment, so this only shows that it is the time of day. */
		CHECK(llabs((long long)(ibv_wc_read_completion_wallclock_ns(cq) - day)) < 100000000000);
		ibv_end_poll(cq);
	}
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_cq(init.send_cq));
	node_close(node);
}
