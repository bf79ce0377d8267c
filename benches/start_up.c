/* Usage: start_up SHIM. Prints the median microseconds for a verbs program, without and with it. */
#include "support.h"

#include <spawn.h>

enum { RUNS = 501 };

static int ascending(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
	char preload[4096], *arguments[] = { argv[0], NULL }, *environments[2][2] = { { NULL }, { preload, NULL } };
	static double times[2][RUNS];

	/* The verbs program. It needs no adapter. */
	if (argc == 1)
		return !ibv_wc_status_str(IBV_WC_SUCCESS);

	snprintf(preload, sizeof(preload), "LD_PRELOAD=%s", argv[1]);
	for (int run = 0; run < 2 * RUNS; run++) {
		double start = now();
		pid_t pid;

		OK(posix_spawn(&pid, argv[0], NULL, NULL, arguments, environments[run % 2]));
		join(pid);
		times[run % 2][run / 2] = now() - start;
	}
	for (int i = 0; i < 2; i++) {
		qsort(times[i], RUNS, sizeof(double), ascending);
		printf("%f\n", times[i][RUNS / 2] * 1e6);
	}
	return 0;
}
