/*
 * Cancels a thread in each function that the simulator's preload passes on to a cancellation point,
 * and prints how many cleanup handlers ran. It builds as C and as C++.
 */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CALLS = 6 };
/* By its own name, C++ takes it for a function that never unwinds. */
static long (*volatile enter_kernel)(long, ...) = syscall;
static int cleaned;
static volatile pid_t sleeper;

static void clean_up(void *unused)
{
	(void)unused;
	cleaned++;
}

static void *call(void *which)
{
	pthread_cleanup_push(clean_up, NULL);
	if ((long)which < CALLS - 1)
		pthread_cancel(pthread_self());
	switch ((long)which) {
	case 0: (void)!write(1, "", 0); break;
	case 1: open("/dev/null", O_RDONLY); break;
	case 2: open("/sys/class/infiniband", O_RDONLY); break;
	case 3: openat(AT_FDCWD, "/dev/infiniband", O_RDONLY); break;
	case 4: fopen("/sys/class/infiniband_verbs/abi_version", "r"); break;
	default:
		sleeper = syscall(SYS_gettid);
		pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
		enter_kernel(SYS_ppoll, NULL, 0L, NULL, NULL, 0L);
	}
	pthread_cleanup_pop(0);
	return NULL;
}

static int is_asleep(pid_t thread)
{
	char path[64], state = 0;
	FILE *file;

	snprintf(path, sizeof(path), "/proc/self/task/%d/stat", thread);
	if ((file = fopen(path, "r"))) {
		(void)!fscanf(file, "%*d %*s %c", &state);
		fclose(file);
	}
	return state == 'S';
}

int main(void)
{
	for (long which = 0; which < CALLS; which++) {
		pthread_t thread;

		pthread_create(&thread, NULL, call, (void *)which);
		if (which == CALLS - 1) {
			while (!is_asleep(sleeper))
				sched_yield();
			pthread_cancel(thread);
		}
		pthread_join(thread, NULL);
	}
	printf("%d of %d\n", cleaned, CALLS);
	return 0;
}
