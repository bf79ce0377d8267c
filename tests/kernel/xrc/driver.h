/* Tests that need the test driver, or that are about one provider. */
#ifndef DRIVER_H
#define DRIVER_H

#include "support.h"

/* Like TEST, but it runs only on the providers that are named. */
#define DRIVER_TEST(name, providers) TEST_THAT_NEEDS("driver", name, providers)

/* The kernel numbers its events as libibverbs does. */
static inline void raise_event(enum ibv_event_type type, uint32_t number)
{
	int fd = open("/sys/kernel/debug/testhca/event", O_WRONLY);

	CHECK(fd >= 0 && dprintf(fd, "%d %u", type, number) > 0);
	OK(close(fd));
}

static inline uint32_t sending_half(struct ibv_qp *qp)
{
	return qp->qp_num & 0xffffff;
}

/* docs/abi.md has the format of a duplex QP's number. */
static inline uint32_t receiving_half(struct ibv_qp *qp)
{
	return ((sending_half(qp) ^ (qp->qp_num >> 24 & 1) << 23) + ((int32_t)qp->qp_num >> 25)) & 0xffffff;
}

#endif
