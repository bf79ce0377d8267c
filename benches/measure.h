/* Counting the instructions of a posting or polling verb, under callgrind. */
#include "support.h"

#include <valgrind/callgrind.h>

enum { CALLS = 100 };

/*
 * Makes a dump of so many calls, each of which must return `expected`. `length` is that of a chain, or the number
 * of completions wanted. One call comes first, so that the loader's and the provider's first-time work is left out.
 */
#define MEASURE_CALLS(calls, kind, verb, length, call, expected) \
	do { \
		char label[96]; \
		int wrong = (call) != (expected); \
		snprintf(label, sizeof(label), "%d calls of %s %s %d", calls, kind, verb, length); \
		CALLGRIND_TOGGLE_COLLECT; \
		for (int i = 0; i < (calls); i++) \
			wrong |= (call) != (expected); \
		CALLGRIND_TOGGLE_COLLECT; \
		CALLGRIND_DUMP_STATS_AT(label); \
		OK(wrong); \
	} while (0)
#define MEASURE(...) MEASURE_CALLS(CALLS, __VA_ARGS__)

/* Connects a QP. Its peer never answers and it never gives up, so the adapter leaves its requests alone. */
static inline struct ibv_qp *unanswered(struct ibv_qp *qp)
{
	struct ibv_qp_attr attr;
	int mask = prepare(&attr, qp->context, IBV_QPS_RTS, 0);

	OK(move_qp(qp, IBV_QPS_INIT, 0));
	OK(move_qp(qp, IBV_QPS_RTR, 2));
	attr.timeout = 0;
	OK(ibv_modify_qp(qp, &attr, mask));
	return qp;
}
