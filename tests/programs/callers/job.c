/*
 * Usage: job [LIBRARY:[STEP]]... [-- LIBRARY:STEP...]
 * Loads each library when it is first named, and calls its function step_STEP. An empty LIBRARY is the program.
 * The steps after -- are taken by a thread for which the constructor of ./waiter.so waits.
 * It imports no verb itself, as Python does not.
 */
#include <dlfcn.h>
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* The steps share the context that was opened last. */
typedef void step(void **context);

static void *context;
static step *later[64];

static void *load(const char *name)
{
	void *library = dlopen(*name ? name : NULL, RTLD_NOW);

	if (!library)
		errx(1, "%s", dlerror());
	return library;
}

static step *find(char *argument)
{
	void *library = load(strsep(&argument, ":"));
	char name[64];
	step *found;

	if (!*argument)
		return NULL;
	snprintf(name, sizeof(name), "step_%s", argument);
	if (!(found = dlsym(library, name)))
		errx(1, "%s", dlerror());
	return found;
}

static void *work(void *unused)
{
	for (step **next = later; *next; next++)
		(*next)(&context);
	return unused;
}

void wait_for_worker(void)
{
	struct timespec deadline = { .tv_sec = time(NULL) + 30 };
	pthread_t worker;

	if (pthread_create(&worker, NULL, work, NULL) || pthread_timedjoin_np(worker, NULL, &deadline))
		errx(1, "the worker is stuck");
}

int main(int argc, char **argv)
{
	int waiting = -1;

	setlinebuf(stdout);
	for (int i = 1; i < argc; i++) {
		step *found;

		if (strcmp(argv[i], "--") == 0)
			waiting = 0;
		else if ((found = find(argv[i])) && waiting >= 0)
			later[waiting++] = found;
		else if (found)
			found(&context);
	}
	if (waiting > 0)
		load("./waiter.so");
	return 0;
}
