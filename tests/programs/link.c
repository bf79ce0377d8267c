/*
 * Prints the speed and width codes of port 1, as the inline verb gives them, and then as the
 * function that dlsym finds does. It fails if that one writes more than OFED's 48 bytes.
 */
#ifdef OFED_VERBS
#include <infiniband/ofverbs-defs.h>
#endif
#include <infiniband/verbs.h>

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 43, SPEED = 44, OLD_SIZE = 48 };

#ifdef LAYOUT_A
/* OFED's inline verb imports nothing, so this is what shows the binary's age. */
void *xrc = ibv_open_xrc_domain;
#endif

static union {
	struct ibv_port_attr attr;
	unsigned char bytes[64];
} port;

static int is_written(size_t size)
{
	printf("%d/%d ", port.bytes[SPEED], port.bytes[WIDTH]);
	return port.bytes[size - 1] != 0xee && port.bytes[size] == 0xee;
}

int main(void)
{
	struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
	int (*query)(struct ibv_context *, uint8_t, void *) = dlsym(dlopen("libibverbs.so.1", RTLD_LAZY), "ibv_query_port");

	memset(&port, 0xee, sizeof(port));
	if (ibv_query_port(context, 1, &port.attr) || !is_written(sizeof(port.attr)))
		return 1;
	memset(&port, 0xee, sizeof(port));
	if (query(context, 1, &port) || !is_written(OLD_SIZE))
		return 2;
	return !ibv_query_port(context, 9, &port.attr) || !query(context, 9, &port);
}
