/*
 * Stands in for a program that `ofv check` knows. It has that program's STRINGS, and Open MPI's
 * description of its plugin if RELEASE is defined. With OLD it is a binary from OFED, and with
 * REBUILT it calls the legacy XRC verbs through the overlay. With BY_DLSYM it imports no verb.
 *
 * Each argument is something that it cannot do without:
 *   speed=N    a speed code of at most N
 *   lanes      four lanes
 *   strtok     glibc 2.17's strtok
 *   ofverbs    ofverbs in the process
 *   NAME=TEXT  that variable
 */
#include <dlfcn.h>
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char strings[] = STRINGS;

#ifdef RELEASE
const struct {
	char name[64];
	int release[3];
} component = { "openib", { RELEASE } };
#endif

#ifdef OLD
#undef ibv_query_port
void *ibv_open_xrc_domain(void *, int, int);
#endif
#if defined(OLD) || defined(REBUILT)
void *xrc = ibv_open_xrc_domain;
#endif

#ifdef BY_DLSYM
#undef ibv_query_port
#define VERB(name) ((__typeof__(name) *)dlsym(dlopen("libibverbs.so.1", RTLD_NOW), #name))
const char xrc[] = "ibv_open_xrc_domain";
#define ibv_get_device_list VERB(ibv_get_device_list)
#define ibv_open_device VERB(ibv_open_device)
#define ibv_query_port VERB(ibv_query_port)
#endif

static int is_met(char *demand, const struct ibv_port_attr *port)
{
	char *value = strchr(demand, '=');

	if (!strncmp(demand, "speed=", 6))
		return port->active_speed <= atoi(value + 1);
	if (!strcmp(demand, "lanes"))
		return port->active_width == 2;
	if (!strcmp(demand, "strtok"))
		return !strtok(NULL, ",");
	if (!strcmp(demand, "ofverbs"))
		return dlsym(RTLD_DEFAULT, "ofv_open_xrc_domain") != NULL;
	*value++ = 0;
	return getenv(demand) && !strcmp(getenv(demand), value);
}

int main(int count, char **demands)
{
	struct ibv_port_attr port;

	if (ibv_query_port(ibv_open_device(ibv_get_device_list(NULL)[0]), 1, (void *)&port))
		return 2;
	while (--count)
		if (!is_met(demands[count], &port)) {
			fprintf(stderr, "it lacks %s\n", demands[count]);
			return 1;
		}
	return 0;
}
