/*
 * A user's preload, which prints the name of each verb that it passes on. With PROGRAM, this is a
 * modern program that calls each of them once.
 */
#ifdef PROGRAM
#include <fcntl.h>
#include <infiniband/verbs.h>

int main(void)
{
	static char buffer[64];
	struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
	struct ibv_pd *pd = ibv_alloc_pd(context);
	struct ibv_cq *cq = ibv_create_cq(context, 1, NULL, NULL, 0);
	struct ibv_qp_init_attr init = { .send_cq = cq, .recv_cq = cq, .cap = { 1, 1, 1, 1, 0 }, .qp_type = IBV_QPT_RC };
	struct ibv_async_event event;

	if (fcntl(context->async_fd, F_SETFL, O_NONBLOCK) || !ibv_get_async_event(context, &event))
		return 1;
	return ibv_destroy_qp(ibv_create_qp(pd, &init)) || ibv_dereg_mr(ibv_reg_mr(pd, buffer, sizeof(buffer), 0)) ||
	       ibv_destroy_cq(cq) || ibv_close_device(context);
}
#else
#include <dlfcn.h>
#include <stdio.h>

#define WRAP(name) \
	void *name(void *a, void *b, void *c, void *d, void *e) \
	{ \
		__typeof__(name) *next = dlvsym(RTLD_NEXT, #name, "IBVERBS_1.1"); \
		puts(#name); \
		return next(a, b, c, d, e); \
	}

WRAP(ibv_open_device)
WRAP(ibv_create_cq)
WRAP(ibv_get_async_event)
WRAP(ibv_create_qp)
WRAP(ibv_destroy_qp)
WRAP(ibv_dereg_mr)
WRAP(ibv_destroy_cq)
WRAP(ibv_close_device)
#endif
