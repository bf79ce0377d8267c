/*
 * Functions of librdmacm under the symbol version that MLNX_OFED gave them. `ofv run` preloads this,
 * and an enabled tree's librdmacm needs it. The version is not the default one, so only a binary
 * that asks for it binds here.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>

/* librdmacm may have come with a plugin, where a reference from here would not find it. */
static void *todays(const char *name)
{
	void *library = dlopen("librdmacm.so.1", RTLD_LAZY | RTLD_NOLOAD);
	void *function = library ? dlvsym(library, name, "RDMACM_1.2") : NULL;

	if (library)
		dlclose(library);
	if (!function)
		errno = ENOSYS;
	return function;
}

__asm__(".symver old_establish, rdma_establish@RDMACM_1.0");
int old_establish(void *id)
{
	int (*establish)(void *) = todays("rdma_establish");

	return establish ? establish(id) : -1;
}

__asm__(".symver old_init_qp_attr, rdma_init_qp_attr@RDMACM_1.0");
int old_init_qp_attr(void *id, void *attr, int *mask)
{
	int (*init_qp_attr)(void *, void *, int *) = todays("rdma_init_qp_attr");

	return init_qp_attr ? init_qp_attr(id, attr, mask) : -1;
}

/*
 * In a forked child, this made librdmacm forget the parent's devices. Today's has no way to do that,
 * so the call fails, and the child goes on.
 */
__asm__(".symver old_lib_reset, rdma_lib_reset@RDMACM_1.0");
int old_lib_reset(void)
{
	errno = ENOSYS;
	return -1;
}
