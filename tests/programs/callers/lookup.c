/* Steps for job.c from a library that imports no verb, and looks each up as NCCL does. */
#include "support.h"

#include <dlfcn.h>

/* It must not count, since only users of verbs are searched. */
const char mark[] = "resetting invalid comp_mask !!!";

#define VERB(name) ((__typeof__(name) *)dlvsym(dlopen("libibverbs.so.1", RTLD_NOW), #name, "IBVERBS_1.1"))

void step_open(struct ibv_context **context)
{
	CHECK(*context = VERB(ibv_open_device)(VERB(ibv_get_device_list)(NULL)[0]));
}

void step_table(uint64_t **context)
{
	puts((*context)[-2] >> 62 & 1 ? "table" : "none");
}

void step_link(struct ibv_context **context)
{
	struct ibv_port_attr port = { 0 };

	OK(VERB(ibv_query_port)(*context, 1, (void *)&port));
	printf("speed=%d\n", port.active_speed);
}

/* Only the trace shows what this has asked for. */
void step_qp(struct ibv_context **context)
{
	struct ibv_cq *cq = VERB(ibv_create_cq)(*context, 8, NULL, NULL, 0);
	struct ibv_qp_init_attr init = {
		.send_cq = cq, .recv_cq = cq, .cap = { 5, 5, 1, 1, 0 }, .qp_type = IBV_QPT_RC, .sq_sig_all = 1,
	};
	struct ibv_qp *qp = VERB(ibv_create_qp)(VERB(ibv_alloc_pd)(*context), &init);

	CHECK(qp);
	printf("requests=%u\n", init.cap.max_send_wr);
	OK(VERB(ibv_destroy_qp)(qp));
}
