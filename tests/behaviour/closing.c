/* Closing a device whose legacy objects are still open, as programs do when they abort. */
#include "support.h"

#include <dlfcn.h>

/* The providers guard their queues with these. */
static int spin_locks;

int pthread_spin_lock(pthread_spinlock_t *lock)
{
	spin_locks++;
	return ((__typeof__(&pthread_spin_lock))dlsym(RTLD_NEXT, "pthread_spin_lock"))(lock);
}

SIM_TEST(closing_a_device_takes_no_lock_of_the_providers_and_sends_no_command, "")
{
	int file = domain_file(), commands;
	struct node *keeper = node_open(file), *node = node_open(file);
	uint32_t shared = rcv_qp(keeper);

	/* This shows why: a destroy takes the lock that a poll holds. */
	spin_locks = 0;
	OK(ibv_destroy_qp(xrc_qp(node)));
	CHECK(spin_locks > 0);

	xrc_qp(node);
	rcv_qp(node);
	OK(ibv_reg_xrc_rcv_qp(node->domain, shared));
	commands = sim_number("commands");
	spin_locks = 0;
	OK(ibv_close_device(node->context));
	CHECK_EQ(spin_locks, 0);
	CHECK_EQ(sim_number("commands"), commands);
	CHECK(live("xrc-send") == 0 && live("xrc-recv") == 1);
	free(node);

	OK(ibv_unreg_xrc_rcv_qp(keeper->domain, shared));
	node_close(keeper);
}
