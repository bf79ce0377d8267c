/* The simulator's CQ sizes, alternate paths and crowds. This needs today's headers. */
#include "support.h"

#include <dlfcn.h>
#include <poll.h>
#include <sys/file.h>
#include <valgrind/valgrind.h>

static struct node *node;
static struct ibv_qp *qp;
static struct ibv_cq *cq;
static uint64_t posted, polled;

/* A QP that talks to itself, and whose sends complete on `cq`. */
static void begin(struct ibv_comp_channel *channel)
{
	struct ibv_qp_init_attr init = qp_attr(node, IBV_QPT_RC);

	CHECK(init.send_cq = cq = ibv_create_cq(node->context, 7, NULL, channel, 0));
	CHECK(qp = ibv_create_qp(node->pd, &init));
	connect_qp(qp, qp->qp_num);
}

static void end(void)
{
	OK(ibv_destroy_qp(qp));
	OK(ibv_destroy_cq(cq));
}

/* Leaves this many more completions in the CQ. */
static void fill(int count)
{
	while (count--) {
		struct ibv_sge sge = sge_of(node, node->outbox, sizeof(posted));
		struct ibv_send_wr wr = request(IBV_WR_RDMA_WRITE, &sge, 0), *bad;

		wr.wr_id = ++posted;
		wr.wr.rdma.remote_addr = (uintptr_t)&node->word;
		wr.wr.rdma.rkey = node->mr->rkey;
		memcpy(node->outbox, &posted, sizeof(posted));
		OK(ibv_post_send(qp, &wr, &bad));
		AWAIT(*(volatile uint64_t *)&node->word == posted);
	}
	/* The device answers a command only after it has finished the request. */
	query_qp(qp);
}

static void drain(void)
{
	while (polled < posted)
		CHECK_EQ(completion(cq).wr_id, ++polled);
	CHECK_EQ(ibv_poll_cq(cq, 1, &(struct ibv_wc){ 0 }), 0);
}

SIM_TEST(a_resized_cq_keeps_its_completions_in_order, "")
{
	node = node_open(-1);
	begin(NULL);
	for (int round = 0; round < 16; round++) {
		fill(round % 8);
		OK(ibv_resize_cq(cq, 100));
		OK(ibv_resize_cq(cq, 15));
		CHECK_EQ(cq->cqe, 15);
		fill(15 - round % 8);
		FAILS(ibv_resize_cq(cq, 7), EINVAL);
		drain();
		fill(round % 7);
		OK(ibv_resize_cq(cq, 7));
		drain();
	}
	FAILS(ibv_resize_cq(cq, 1 << 22), EINVAL);
	expect_no_event(node->context);
	end();
	node_close(node);
}

SIM_TEST(a_resize_is_no_completion_to_an_armed_cq, "")
{
	struct ibv_comp_channel *channel;
	struct pollfd readable = { .events = POLLIN };

	node = node_open(-1);
	CHECK(channel = ibv_create_comp_channel(node->context));
	readable.fd = channel->fd;
	begin(channel);
	OK(ibv_req_notify_cq(cq, 0));
	OK(ibv_resize_cq(cq, 100));
	fill(0);
	CHECK_EQ(poll(&readable, 1, 0), 0);
	fill(1);
	CHECK_EQ(poll(&readable, 1, 0), 1);
	drain();
	end();
	OK(ibv_destroy_comp_channel(channel));
	node_close(node);
}

SIM_TEST(arming_again_before_polling_raises_an_event_only_for_a_newer_completion, "")
{
	struct ibv_comp_channel *channel;
	struct pollfd readable = { .events = POLLIN };
	struct ibv_cq *notified;
	void *cq_context;

	node = node_open(-1);
	CHECK(channel = ibv_create_comp_channel(node->context));
	readable.fd = channel->fd;
	begin(channel);
	OK(ibv_req_notify_cq(cq, 0));
	fill(2);
	for (int event = 0; event < 2; event++) {
		OK(ibv_get_cq_event(channel, &notified, &cq_context));
		ibv_ack_cq_events(notified, 1);
		OK(ibv_req_notify_cq(cq, 0));
		/* The device looks at its doorbells between two commands. */
		fill(0);
		fill(0);
		CHECK_EQ(poll(&readable, 1, 0), event == 0);
	}
	drain();
	end();
	OK(ibv_destroy_comp_channel(channel));
	node_close(node);
}

SIM_TEST(moderation_of_a_cq_has_the_adapters_limit, "")
{
	struct ibv_modify_cq_attr attr = { IBV_CQ_ATTR_MODERATE, { .cq_count = 8, .cq_period = 4095 } };

	node = node_open(-1);
	OK(ibv_modify_cq(node->recv_cq, &attr));
	attr.moderate.cq_period++;
	FAILS(ibv_modify_cq(node->recv_cq, &attr), EINVAL);
	node_close(node);
}

SIM_TEST(an_alternate_path_is_checked_as_linux_checks_it, "; --link ethernet")
{
	/* rdma-core's own verb, because the shim corrects the ports. */
	void *library = dlopen("libibverbs.so.1", RTLD_NOW);
	int (*modify)(struct ibv_qp *, struct ibv_qp_attr *, int) = dlsym(library, "ibv_modify_qp");
	const int mask = IBV_QP_ALT_PATH | IBV_QP_PATH_MIG_STATE;
	struct ibv_qp_attr good, bad[6];
	struct ibv_qp_init_attr init;

	node = node_open(-1);
	begin(NULL);
	prepare(&good, node->context, IBV_QPS_RTS, 0);
	good.alt_ah_attr = good.ah_attr;
	good.alt_port_num = good.alt_ah_attr.port_num = 2;
	good.alt_ah_attr.static_rate = IBV_RATE_10_GBPS;
	good.alt_timeout = 9;
	good.path_mig_state = IBV_MIG_REARM;
	for (int i = 0; i < COUNT(bad); i++)
		bad[i] = good;
	bad[0].alt_ah_attr.port_num = 1;
	bad[1].alt_port_num = bad[1].alt_ah_attr.port_num = 3;
	bad[2].alt_ah_attr.is_global = bad[2].alt_ah_attr.grh.sgid_index = 1;
	bad[3].alt_pkey_index = 1;
	bad[4].alt_ah_attr.static_rate = 1;
	bad[5].alt_ah_attr.port_num = 0;
	for (int i = 0; i < COUNT(bad); i++)
		FAILS(modify(qp, &bad[i], mask), EINVAL);

	if (good.ah_attr.is_global) {
		/* RoCE has no alternate paths. */
		FAILS(modify(qp, &good, mask), EINVAL);
	} else {
		struct ibv_qp_attr found;

		OK(modify(qp, &good, mask));
		OK(ibv_query_qp(qp, &found, mask, &init));
		CHECK(found.alt_port_num == 2 && found.alt_timeout == 9 && found.alt_ah_attr.dlid == good.ah_attr.dlid);
		CHECK_EQ(found.port_num, 1);
	}
	fill(1);
	drain();
	end();
	node_close(node);
	OK(dlclose(library));
}

static pthread_barrier_t *everyone;

static void be_one_of_many(int unused)
{
	(void)unused;
	node = node_open(-1);
	pthread_barrier_wait(everyone);
	OK(flock(node->context->cmd_fd, LOCK_EX));
	begin(NULL);
	OK(flock(node->context->cmd_fd, LOCK_UN));
	fill(1);
	drain();
	pthread_barrier_wait(everyone);
}

SIM_TEST(the_device_serves_256_processes_at_once, "")
{
	int count = RUNNING_ON_VALGRIND ? 3 : 256;
	pthread_barrierattr_t shared;
	pid_t pids[256];

	OK(pthread_barrierattr_init(&shared));
	OK(pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED));
	OK(pthread_barrier_init(everyone = shared_memory(sizeof(*everyone)), &shared, count));
	for (int i = 0; i < count; i++)
		pids[i] = spawn(be_one_of_many, 0);
	for (int i = 0; i < count; i++)
		join(pids[i]);
}
