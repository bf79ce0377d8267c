/* libpcap captures the frames of a legacy raw-Ethernet sender. */
#include "support.h"

#include <pcap/pcap.h>

enum { FRAMES = 300 };

static volatile int *captured;

static int frame_length(int index)
{
	return 18 + index * 7 % (MESSAGE - 17);
}

/* Each frame waits for the one before, so the capture sleeps on its channel in between. */
static void send_frames(int unused)
{
	struct node *node = node_open(-1);
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_RAW_ETH);
	struct ibv_qp *qp = ibv_create_qp(node->pd, &init);
	struct ibv_qp_attr attr = { .port_num = 1 };

	(void)unused;
	for (attr.qp_state = IBV_QPS_INIT; attr.qp_state <= IBV_QPS_RTS; attr.qp_state++)
		OK(ibv_modify_qp(qp, &attr, IBV_QP_STATE | (attr.qp_state == IBV_QPS_INIT ? IBV_QP_PORT : 0)));
	for (int i = 0; i < FRAMES; i++) {
		struct ibv_sge sge = sge_of(node, node->outbox, frame_length(i));
		struct ibv_send_wr wr = request(IBV_WR_SEND, &sge, 0);

		AWAIT(*captured == i);
		compose(node->outbox, i);
		wr.send_flags |= sge.length <= 64 && i % 2 ? IBV_SEND_INLINE : 0;
		OK(perform(qp, &wr));
	}
	OK(ibv_destroy_qp(qp));
	node_close(node);
}

static void check_frame(u_char *unused, const struct pcap_pkthdr *header, const u_char *frame)
{
	char expected[MESSAGE];

	(void)unused;
	compose(expected, *captured);
	CHECK_EQ(header->caplen, frame_length(*captured));
	OK(memcmp(frame, expected, header->caplen));
	++*captured;
}

int main(void)
{
	char error[PCAP_ERRBUF_SIZE];
	pcap_t *capture = pcap_open_live("mlx5_0", 2000, 0, 0, error);
	pid_t sender;

	if (!capture)
		fail(__FILE__, __LINE__, "%s", error);
	CHECK(pcap_datalink(capture) == DLT_EN10MB && live(" flow ") == 1);
	captured = shared_memory(sizeof(*captured));
	sender = spawn(send_frames, 0);
	OK(pcap_loop(capture, FRAMES, check_frame, NULL));
	join(sender);
	pcap_close(capture);
	CHECK_EQ(live("pid="), 0);
	printf("captured %d frames\n", *captured);
	return 0;
}
