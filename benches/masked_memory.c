/* Usage: masked_memory REQUESTS. Prints the heap's bytes for each QP that takes masked atomics and so many requests. */
#include "masked.h"

#include <malloc.h>

enum { QPS = 64 };

int main(int argc, char **argv)
{
	struct ibv_context *context = open_adapter(0);
	struct ibv_pd *pd = ibv_alloc_pd(context);
	struct ibv_cq *cq = ibv_create_cq(context, 1, NULL, NULL, 0);
	/* These are the sizes that the shim grants unasked, so the provider's own memory is the same in every build. */
	struct ibv_qp_init_attr init = { .send_cq = cq, .recv_cq = cq, .cap = { 0, 1, 12, 1, 188 }, .qp_type = IBV_QPT_RC };
	size_t before;

	CHECK(argc == 2 && mallopt(M_MMAP_MAX, 0));
	init.cap.max_send_wr = atoi(argv[1]);
	/* What is done once for the process, the context or the CQ is left out. */
	create_masked_qp(pd, &init);
	before = mallinfo2().uordblks;
	for (int i = 0; i < QPS; i++)
		create_masked_qp(pd, &init);
	printf("%f\n", (double)(mallinfo2().uordblks - before) / QPS);
	return 0;
}
