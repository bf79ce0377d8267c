/*
 * A thread that is cancelled in ibv_get_async_event runs its cleanup handlers. With -fexceptions,
 * and in C++, they run only if the unwinder finds a table for every frame of the shim. This is both
 * C and C++, where the handler is called by a destructor.
 */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <infiniband/verbs.h>
#ifdef __cplusplus
}
#endif

#ifndef __EXCEPTIONS
#error "compile this with -fexceptions"
#endif

#define CHECK(condition) \
	do { \
		if (!(condition)) { \
			fprintf(stderr, "line %d: %s is false\n", __LINE__, #condition); \
			exit(1); \
		} \
	} while (0)

static struct ibv_context *context;
static volatile int thread_id, handler_has_run;

static void clean_up(void *unused)
{
	(void)unused;
	handler_has_run = 1;
}

static void *wait_for_events(void *cancel_type)
{
	struct ibv_async_event event;

	pthread_cleanup_push(clean_up, NULL);
	pthread_setcanceltype(*(int *)cancel_type, NULL);
	thread_id = syscall(SYS_gettid);
	while (ibv_get_async_event(context, &event) == 0)
		ibv_ack_async_event(&event);
	pthread_cleanup_pop(0);
	return NULL;
}

static int thread_is_asleep(void)
{
	char path[64], state;
	FILE *file;

	snprintf(path, sizeof(path), "/proc/self/task/%d/stat", thread_id);
	CHECK(file = fopen(path, "r"));
	CHECK(fscanf(file, "%*d (%*[^)]) %c", &state) == 1);
	fclose(file);
	return state == 'S';
}

static void cancel_a_waiting_thread(int cancel_type)
{
	pthread_t thread;
	void *result;

	thread_id = handler_has_run = 0;
	CHECK(pthread_create(&thread, NULL, wait_for_events, &cancel_type) == 0);
	while (!thread_id || !thread_is_asleep())
		usleep(1000);
	CHECK(pthread_cancel(thread) == 0);
	CHECK(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED);
	CHECK(handler_has_run);
}

int main(void)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);
	struct ibv_xrc_domain *domain;

	alarm(60);
	CHECK(devices && devices[0]);
	CHECK(context = ibv_open_device(devices[0]));
	/* Only the shim has this verb, so the test cannot pass on libibverbs alone. */
	CHECK(domain = ibv_open_xrc_domain(context, -1, O_CREAT));
	cancel_a_waiting_thread(PTHREAD_CANCEL_DEFERRED);
	cancel_a_waiting_thread(PTHREAD_CANCEL_ASYNCHRONOUS);
	CHECK(ibv_close_xrc_domain(domain) == 0);
	CHECK(ibv_close_device(context) == 0);
	puts("The cleanup handlers ran.");
	return 0;
}
