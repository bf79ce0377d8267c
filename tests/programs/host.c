/* Usage: host PLUGIN local|deepbind. It links no verbs itself. */
#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <infiniband/verbs.h>

int main(int argc, char **argv)
{
	int flags = RTLD_NOW | (argc == 3 && strcmp(argv[2], "deepbind") == 0 ? RTLD_DEEPBIND : 0);
	/* It keeps the providers loaded, as librdmacm or a second plugin would. */
	void *keeper = dlopen("libibverbs.so.1", RTLD_NOW);

	for (int round = 0; keeper && round < 2; round++) {
		void *plugin = dlopen(argv[1], flags);
		struct ibv_recv_wr wr = { 0 }, *bad;
		struct ibv_qp *qp;

		if (!plugin) {
			fprintf(stderr, "%s\n", dlerror());
			return 1;
		}
		qp = ((struct ibv_qp *(*)(void))dlsym(plugin, "start"))();
		assert(dlclose(plugin) == 0 && !dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
		/* The context still points into the shim. */
		assert(ibv_post_recv(qp, &wr, &bad) == EINVAL);
	}
	return !keeper;
}
