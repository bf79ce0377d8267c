/* Usage: by_handle LIBRARY. Like MVAPICH2 2.3.7, it gets every verb from a handle. */
#include <assert.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>

#include <infiniband/verbs.h>

#define CALL(name) ((__typeof__(&name))find(#name))

static void *library;

static void *find(const char *name)
{
	void *function = dlsym(library, name);

	if (!function)
		fprintf(stderr, "no %s\n", name);
	assert(function);
	return function;
}

int main(int argc, char **argv)
{
	struct ibv_qp_init_attr init = { .qp_type = IBV_QPT_XRC, .cap = { .max_send_wr = 1 } };
	struct ibv_context *context;
	struct ibv_qp *qp;

	assert(argc == 2 && (library = dlopen(argv[1], RTLD_NOW)));
	context = CALL(ibv_open_device)(CALL(ibv_get_device_list)(NULL)[0]);
	init.xrc_domain = CALL(ibv_open_xrc_domain)(context, -1, O_CREAT);
	init.send_cq = CALL(ibv_create_cq)(context, 1, NULL, NULL, 0);
	assert((qp = CALL(ibv_create_qp)(CALL(ibv_alloc_pd)(context), &init)));
	assert(qp->xrc_domain == init.xrc_domain && CALL(ibv_destroy_qp)(qp) == 0);
	printf("closed with %d\n", CALL(ibv_close_xrc_domain)(init.xrc_domain));
	return 0;
}
