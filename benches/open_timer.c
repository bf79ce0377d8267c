/*
 * A preload that adds up the calling thread's CPU time in opening adapters. At the end it appends "PID NAME MS" to
 * the file $TIMES. With one before the shim and one after it, the difference is the shim's.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static double total;

static double cpu_ms(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

#define TIMED(name) \
	void *name(void *device) \
	{ \
		void *(*next)(void *) = dlsym(RTLD_NEXT, #name); \
		double start = cpu_ms(); \
		void *context = next(device); \
		total += cpu_ms() - start; \
		return context; \
	}

TIMED(ibv_open_device)
TIMED(ofv_open_device)

__attribute__((destructor)) static void report(void)
{
	FILE *times = total ? fopen(getenv("TIMES"), "a") : NULL;

	if (times) {
		fprintf(times, "%d %s %f\n", getpid(), NAME, total);
		fclose(times);
	}
}
