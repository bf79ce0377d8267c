/* The adapter's clock, and completions that carry its time. */
#include "mlnx.h"

#include <time.h>

enum { GARBAGE = 0xee, BOTH = IBV_EXP_VALUES_HW_CLOCK | IBV_EXP_VALUES_HW_CLOCK_NS };

/* In kHz, or 0 if the adapter has no clock. */
static uint64_t frequency(struct ibv_context *context)
{
	const uint32_t both = IBV_EXP_DEVICE_ATTR_WITH_HCA_CORE_CLOCK | IBV_EXP_DEVICE_ATTR_WITH_TIMESTAMP_MASK;
	struct ibv_exp_device_attr *attr = GUARDED(device_attr);

	attr->comp_mask = both;
	OK(ibv_exp_query_device(context, attr));
	CHECK_EQ(attr->comp_mask, attr->hca_core_clock ? both : 0);
	CHECK_EQ(!attr->timestamp_mask, !attr->hca_core_clock);
	return attr->hca_core_clock;
}

static uint64_t cycles(struct ibv_context *context)
{
	struct ibv_exp_values values;

	OK(ibv_exp_query_values(context, IBV_EXP_VALUES_HW_CLOCK, &values));
	CHECK_EQ(values.comp_mask, IBV_EXP_VALUES_HW_CLOCK);
	return values.hwclock;
}

TEST(the_clock_runs_and_stamps_completions_exactly_where_it_is_reported)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_exp_values *values = GUARDED(values);
	const uint64_t khz = frequency(context);

	if (khz) {
		const uint64_t first = cycles(context);

		AWAIT(cycles(context) > first);
		OK(ibv_exp_query_values(context, BOTH | 1 << 20, values));
		CHECK_EQ(values->comp_mask, BOTH);
		CHECK_EQ(values->hwclock_ns, (unsigned __int128)values->hwclock * 1000000 / khz);
		OK(ibv_destroy_cq(stamping_cq(context, NULL, NULL)));
	} else {
		CHECK(!have_simulator());
		FAILS(ibv_exp_query_values(context, BOTH, values), ENOSYS);
		FAILS_NULL(stamping_cq(context, NULL, NULL), ENOSYS);
	}
	FAILS(ibv_exp_query_values(context, BOTH, NULL), EINVAL);
	OK(ibv_close_device(context));
}

SIM_TEST(the_clocks_description_turns_cycles_into_the_time_of_day, "")
{
	struct ibv_context *context = open_adapter(0);
	/* Release 3.1's struct ends before the description. */
	struct { uint64_t start[3]; struct ibv_exp_clock_info clock_info; } *values = guarded(sizeof(*values));
	const struct ibv_exp_clock_info *info = &values->clock_info;
	const uint64_t khz = frequency(context);
	const time_t before = time(NULL);
	uint64_t since;

	memset(values, GARBAGE, sizeof(*values));
	OK(ibv_exp_query_values(context, IBV_EXP_VALUES_CLOCK_INFO, (struct ibv_exp_values *)values));
	CHECK(((struct ibv_exp_values *)values)->comp_mask == IBV_EXP_VALUES_CLOCK_INFO && !info->comp_mask);
	/* A thousand times the frequency is a second's cycles. */
	CHECK_EQ((((unsigned __int128)1000 * khz * info->mult >> info->shift) + 500000) / 1000000, 1000);
	since = (unsigned __int128)((cycles(context) - info->cycles) & info->mask) * info->mult >> info->shift;
	CHECK((time_t)((info->nsec + since) / 1000000000) >= before - 1);
	CHECK((time_t)((info->nsec + since) / 1000000000) <= time(NULL) + 1);
	OK(ibv_close_device(context));
}

/* Sends one message with an immediate, from a QP to itself. */
static void send_to_itself(struct node *node, struct ibv_qp *qp, uint64_t number)
{
	struct ibv_sge inbox = sge_of(node, node->inbox[0], MESSAGE), outbox = sge_of(node, node->outbox, 7);
	struct ibv_recv_wr receive = { .wr_id = number, .sg_list = &inbox, .num_sge = 1 }, *bad_receive;
	struct ibv_exp_send_wr wr, *bad;

	OK(ibv_post_recv(qp, &receive, &bad_receive));
	exp_request(&wr, IBV_EXP_WR_SEND_WITH_IMM, &outbox, 0);
	wr.ex.imm_data = 0x01020304;
	OK(ibv_exp_post_send(qp, &wr, &bad));
}

static struct ibv_qp *qp_on(struct node *node, struct ibv_cq *send_cq, struct ibv_cq *recv_cq)
{
	struct ibv_exp_qp_init_attr *attr = exp_init_attr(node, IBV_QPT_RC, SLOTS);
	struct ibv_qp *qp;

	CHECK((attr->send_cq = send_cq) && (attr->recv_cq = recv_cq));
	qp = exp_qp(node->context, attr);
	connect_qp(qp, qp->qp_num);
	return qp;
}

SIM_TEST(a_stamped_completion_is_the_plain_one_with_its_time, "")
{
	struct node *node = node_open(-1);
	struct ibv_cq *cq = stamping_cq(node->context, NULL, NULL);
	struct ibv_qp *stamped = qp_on(node, cq, cq), *plain = qp_on(node, node->send_cq, node->send_cq);
	uint64_t before;

	/* The second round ends in an error. */
	for (int round = 0; round < 2; round++) {
		before = cycles(node->context);
		for (int i = 0; i < 2; i++) {
			if (round)
				OK(move_qp(i ? stamped : plain, IBV_QPS_ERR, 0));
			send_to_itself(node, i ? stamped : plain, 5);
		}
		for (int i = 0; i < 2; i++) {
			const struct ibv_exp_wc expected = exp_completion(node->send_cq), wc = exp_completion(cq);

			CHECK(!expected.timestamp && !(expected.exp_wc_flags & IBV_EXP_WC_WITH_TIMESTAMP));
			CHECK_EQ(wc.status, round ? IBV_WC_WR_FLUSH_ERR : IBV_WC_SUCCESS);
			CHECK_EQ(wc.qp_num, stamped->qp_num);
			if (round)
				continue;
			CHECK(wc.wr_id == expected.wr_id && wc.exp_opcode == expected.exp_opcode);
			CHECK(wc.exp_wc_flags & IBV_EXP_WC_WITH_TIMESTAMP);
			CHECK(wc.timestamp >= before && wc.timestamp <= cycles(node->context));
			if (wc.exp_opcode != IBV_EXP_WC_RECV)
				continue;
			CHECK(wc.byte_len == 7 && wc.imm_data == 0x01020304);
			CHECK_EQ(wc.exp_wc_flags, expected.exp_wc_flags | IBV_EXP_WC_WITH_TIMESTAMP);
			/* The LID, the service level and the path bits. */
			OK(memcmp((char *)&wc + 42, (char *)&expected + 42, 4));
		}
	}
	OK(ibv_destroy_qp(stamped));
	OK(ibv_destroy_qp(plain));
	OK(ibv_destroy_cq(cq));
	node_close(node);
}

SIM_TEST(a_stamping_cq_gives_as_many_as_are_wanted_to_either_verb_and_raises_events, "")
{
	struct node *node = node_open(-1);
	struct ibv_comp_channel *channel = ibv_create_comp_channel(node->context);
	struct ibv_cq *cq = stamping_cq(node->context, node, channel), *raised;
	struct ibv_qp *qp = qp_on(node, node->send_cq, cq);
	struct ibv_exp_wc *wcs = guarded(4 * sizeof(*wcs));
	void *cq_context;

	CHECK_EQ(channel->refcnt, 1);
	CHECK_EQ(ibv_exp_poll_cq(cq, 4, wcs, sizeof(*wcs)), 0);
	OK(ibv_req_notify_cq(cq, 0));
	for (int i = 0; i < 8; i++) {
		send_to_itself(node, qp, i);
		OK(completion(node->send_cq).status);
	}
	OK(ibv_get_cq_event(channel, &raised, &cq_context));
	CHECK(raised == cq && cq_context == node);
	ibv_ack_cq_events(cq, 1);

	CHECK_EQ(ibv_exp_poll_cq(cq, 0, wcs, sizeof(*wcs)), 0);
	CHECK_EQ(ibv_exp_poll_cq(cq, 4, wcs, sizeof(*wcs)), 4);
	for (int i = 0; i < 4; i++)
		CHECK(wcs[i].wr_id == (uint64_t)i && wcs[i].timestamp >= (i ? wcs[i - 1].timestamp : 1));
	CHECK_EQ(completion(cq).wr_id, 4);
	CHECK_EQ(ibv_exp_poll_cq(cq, 9, wcs, sizeof(*wcs)), 3);
	CHECK_EQ(wcs[2].wr_id, 7);
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_cq(cq));
	OK(ibv_destroy_comp_channel(channel));
	node_close(node);
}
