/* A user's preload that prints the verbs that it sees. It finds the real ones in HANDLE. */
#include <dlfcn.h>
#include <stdio.h>

typedef void *verb(void *, void *, void *, void *);

/* No verb here has more than four arguments. `volatile` keeps the call from becoming a jump. */
#define WRAP(name) \
	void *name(void *a, void *b, void *c, void *d) \
	{ \
		void *volatile result; \
		puts(#name); \
		result = ((verb *)dlsym(HANDLE, #name))(a, b, c, d); \
		return result; \
	}

WRAP(ibv_open_device)
WRAP(ibv_close_device)
WRAP(ibv_create_qp)
WRAP(ibv_modify_qp)
WRAP(ibv_query_qp)
WRAP(ibv_destroy_qp)
WRAP(ibv_create_srq)
WRAP(ibv_modify_srq)
WRAP(ibv_query_srq)
WRAP(ibv_destroy_srq)
WRAP(ibv_dereg_mr)
WRAP(ibv_destroy_cq)
