/* Legacy requests that name the remote memory and the remote SRQ in one initializer, in either order. */
#include <assert.h>

#include <infiniband/verbs.h>

static const struct ibv_send_wr writes[] = {
	{ .wr.rdma = { 0x1000, 7 }, .xrc_remote_srq_num = 9 },
	{ .xrc_remote_srq_num = 9, .wr.rdma.remote_addr = 0x1000, .wr.rdma.rkey = 7 },
	{ .wr = { .rdma = { .remote_addr = 0x1000, .rkey = 7 } }, .xrc_remote_srq_num = 9 },
};

int main(int argc, char **argv)
{
	/* These are filled in when the program runs. */
	struct ibv_send_wr atomics[] = {
		{ .wr.atomic = { 0x1000, 2, 3, 7 }, .xrc_remote_srq_num = argc },
		{ .xrc_remote_srq_num = argc, .wr.atomic = { .remote_addr = 0x1000, .compare_add = 2, .swap = 3, .rkey = 7 } },
	};
	const struct ibv_send_wr *wr;

	(void)argv;
	for (wr = writes; wr < writes + 3; wr++)
		assert(wr->wr.rdma.remote_addr == 0x1000 && wr->wr.rdma.rkey == 7 && wr->xrc_remote_srq_num == 9);
	for (wr = atomics; wr < atomics + 2; wr++) {
		assert(wr->wr.atomic.remote_addr == 0x1000 && wr->wr.atomic.rkey == 7);
		assert(wr->wr.atomic.compare_add == 2 && wr->wr.atomic.swap == 3 && wr->xrc_remote_srq_num == 1);
	}
	return 0;
}
