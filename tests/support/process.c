/* Checks, processes, threads, and orders to the simulator. */
#include "support.h"

#include <stdarg.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <valgrind/valgrind.h>

void fail(const char *file, int line, const char *format, ...)
{
	int error = errno;
	va_list arguments;

	va_start(arguments, format);
	fprintf(stderr, "%s:%d: ", file, line);
	vfprintf(stderr, format, arguments);
	fprintf(stderr, " (pid %d, errno %d)\n", getpid(), error);
	_exit(1);
}

void check_equal(const char *file, int line, const char *what, long long actual, long long expected)
{
	if (actual != expected)
		fail(file, line, "%s is %lld (%#llx), not %lld", what, actual, actual, expected);
}

double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec + time.tv_nsec / 1e9;
}

int rounds(int usually)
{
	if (RUNNING_ON_VALGRIND || getenv("OFVERBS_TEST_EMULATOR"))
		return usually < 5000 ? usually / 50 + 1 : 100;
	return getenv("OFVERBS_TEST_SOAK") ? usually * 20 : usually;
}

pid_t spawn(void (*body)(int), int argument)
{
	pid_t pid = fork();

	CHECK(pid >= 0);
	if (pid == 0) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		body(argument);
		_exit(0);
	}
	return pid;
}

void join(pid_t pid)
{
	int status;

	CHECK_EQ(waitpid(pid, &status, 0), pid);
	CHECK_EQ(status, 0);
}

void kill_and_reap(pid_t pid)
{
	int status;

	OK(kill(pid, SIGKILL));
	CHECK_EQ(waitpid(pid, &status, 0), pid);
	CHECK_EQ(status, SIGKILL);
}

void *shared_memory(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	CHECK(memory != MAP_FAILED);
	return memory;
}

pthread_t start_thread(void *(*body)(void *), void *argument)
{
	pthread_t thread;

	OK(pthread_create(&thread, NULL, body, argument));
	return thread;
}

void *join_thread(pthread_t thread)
{
	void *result;

	OK(pthread_join(thread, &result));
	return result;
}

int is_asleep(int thread_id)
{
	char path[64], state = 0;
	FILE *stat;

	snprintf(path, sizeof(path), "/proc/self/task/%d/stat", thread_id);
	if (!thread_id || !(stat = fopen(path, "r")))
		return 0;
	CHECK_EQ(fscanf(stat, "%*d (%*[^)]) %c", &state), 1);
	fclose(stat);
	return state == 'S';
}

int have_simulator(void)
{
	return !getenv("OFVERBS_TEST_DEVICE");
}

const char *sim(const char *format, ...)
{
	static __thread char answer[1 << 17];
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	size_t length = 0;
	va_list arguments;
	ssize_t got;

	CHECK(have_simulator() && getenv("OFV_SIM_DIR"));
	snprintf(address.sun_path, sizeof(address.sun_path), "%s/control", getenv("OFV_SIM_DIR"));
	OK(connect(fd, (struct sockaddr *)&address, sizeof(address)));
	va_start(arguments, format);
	vsnprintf(answer, sizeof(answer), format, arguments);
	va_end(arguments);
	CHECK(dprintf(fd, "%s\n", answer) > 0);
	while ((got = read(fd, answer + length, sizeof(answer) - 1 - length)) > 0)
		length += got;
	close(fd);
	CHECK(length < sizeof(answer) - 1);
	answer[length] = 0;
	if (strncmp(answer, "ok\n", 3) != 0)
		fail(__FILE__, __LINE__, "the simulator answers \"%s\" with %s", format, answer);
	return answer + 3;
}

int sim_number(const char *order)
{
	return atoi(sim("%s", order));
}

int occurrences(const char *text, const char *wanted)
{
	int count = 0;

	for (; (text = strstr(text, wanted)); text++)
		count++;
	return count;
}

int can_list_objects(void)
{
	const char *list = getenv("OFVERBS_TEST_OBJECTS");

	/* The test driver's list goes with the adapter, in a hot unplug. */
	return have_simulator() || (list && access(list, F_OK) == 0);
}

static int occurrences_in_file(const char *path, const char *wanted)
{
	FILE *file = fopen(path, "r");
	char line[128];
	int count = 0;

	CHECK(file);
	while (fgets(line, sizeof(line), file))
		count += occurrences(line, wanted);
	fclose(file);
	return count;
}

int live(const char *format, ...)
{
	va_list arguments;
	char wanted[128];

	va_start(arguments, format);
	vsnprintf(wanted, sizeof(wanted), format, arguments);
	va_end(arguments);
	if (have_simulator())
		return occurrences(sim("objects"), wanted);
	return occurrences_in_file(getenv("OFVERBS_TEST_OBJECTS"), wanted);
}
