/*
 * Looks for MLNX_OFED's table of experimental verbs as its inline verbs do, and gives 1 if there is
 * none. It has their MESSAGE if that is defined, and with WRITABLE has it among its variables. With
 * BY_DLSYM it imports no verb, and with MODERN it imports one that only rdma-core has.
 */
#include <dlfcn.h>
#include <infiniband/verbs.h>

#if defined(WRITABLE)
char message[] = MESSAGE;
#elif defined(MESSAGE)
const char message[] = MESSAGE;
#endif

#ifdef MODERN
void *modern = ibv_reg_mr_iova2;
#endif

#ifdef BY_DLSYM
#define VERB(name) ((__typeof__(name) *)dlsym(dlopen("libibverbs.so.1", RTLD_NOW), #name))
#else
#define VERB(name) name
#endif

int main(void)
{
	struct ibv_context *context = VERB(ibv_open_device)(VERB(ibv_get_device_list)(NULL)[0]);

	if (context->abi_compat == __VERBS_ABI_IS_EXTENDED && ((uint64_t *)context)[-2] & 1ULL << 62)
		return VERB(ibv_close_device)(context);
	return 1;
}
