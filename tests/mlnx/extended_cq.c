/* Masked atomics on a CQ from ibv_create_cq_ex, which a rebuilt program may mix in. This needs today's headers. */
#include "target.h"

static const enum ibv_qp_type senders[] = { IBV_QPT_RC, IBV_QPT_XRC_SEND, IBV_QPT_XRC };

static struct target target_open(int type, uint64_t fields)
{
	struct node *node = node_open(-1);
	struct ibv_cq_init_attr_ex init = { .cqe = 64, .wc_flags = fields };
	struct ibv_cq_ex *send_cq = ibv_create_cq_ex(node->context, &init), *recv_cq = ibv_create_cq_ex(node->context, &init);

	CHECK(send_cq && recv_cq);
	replace_cqs(node, ibv_cq_ex_to_cq(send_cq), ibv_cq_ex_to_cq(recv_cq));
	return target_on(node, atomic_init_attr(node, type, KINDS, 32));
}

static void expect_from_start_poll(struct target *target)
{
	struct ibv_cq_ex *cq = (struct ibv_cq_ex *)target->node->send_cq;

	for (int number = 0; number < KINDS;) {
		int answer;

		AWAIT((answer = ibv_start_poll(cq, &(struct ibv_poll_cq_attr){ 0 })) != ENOENT);
		OK(answer);
		do {
			const struct ibv_wc wc = {
				.wr_id = cq->wr_id, .status = cq->status, .opcode = ibv_wc_read_opcode(cq),
				.byte_len = ibv_wc_read_byte_len(cq), .qp_num = ibv_wc_read_qp_num(cq), .wc_flags = ibv_wc_read_wc_flags(cq),
			};

			expect_numbered(&wc, target, number++);
		} while (ibv_next_poll(cq) == 0);
		ibv_end_poll(cq);
	}
}

SIM_TEST(ibv_start_poll_gives_a_masked_atomic_its_opcode_and_its_size, "")
{
	for (int i = 0; i < 2 * COUNT(senders); i++) {
		struct target target = target_open(senders[i / 2], IBV_WC_STANDARD_FLAGS | (i % 2 ? IBV_WC_EX_WITH_COMPLETION_TIMESTAMP : 0));

		/* The queue wraps, so standard requests come to the slots of masked ones. */
		for (int lap = 0; lap < 12 && has_masked_atomics(target.qp); lap++) {
			for (int number = 0; number < KINDS; number++)
				post_numbered(&target, number, 1);
			expect_from_start_poll(&target);
		}
		target_close(&target);
	}
}

/* The provider gives such a CQ no function that reads a size or a QP's number. */
SIM_TEST(the_other_verbs_get_every_field_from_a_cq_that_asked_for_none, "")
{
	for (int i = 0; i < 2 * COUNT(senders); i++) {
		struct target target = target_open(senders[i / 2], 0);

		for (int number = 0; number < KINDS && has_masked_atomics(target.qp); number++) {
			struct ibv_wc wc;

			post_numbered(&target, number, 1);
			if (i % 2) {
				const struct ibv_exp_wc exp = exp_completion(target.node->send_cq);

				memcpy(&wc, &exp, sizeof(wc));
			} else {
				wc = completion(target.node->send_cq);
			}
			expect_numbered(&wc, &target, number);
		}
		target_close(&target);
	}
}
