/*
 * Steps for job.c, each of which prints what it sees. The code is the same at every age, and these give it one:
 *   NEW_VERSION   imports a verb that came after OFED
 *   REMOVED_VERB  imports one that rdma-core has removed
 *   MARK          is the message of MLNX_OFED's inline verbs
 */
#include "support.h"

#include <dlfcn.h>

#ifdef MARK
const char mark[] = "%s: " MARK " (comp_mask = 0x%x)\n";
#endif

#ifdef REMOVED_VERB
void ibv_close_xrc_domain(void);

/* A program that is not position-independent keeps such an import among its own symbols. */
void *removed_verb(void)
{
	return ibv_close_xrc_domain;
}
#endif

void step_list(void)
{
	CHECK(ibv_get_device_list(NULL));
}

void step_open(struct ibv_context **context)
{
	*context = open_adapter(0);
}

void step_close(struct ibv_context **context)
{
	OK(ibv_close_device(*context));
}

/* As rdma_get_devices does it for a program that links librdmacm. */
void step_open_by_cm(struct ibv_context **context)
{
	struct ibv_context **(*get_devices)(int *) = dlsym(dlopen("librdmacm.so.1", RTLD_NOW), "rdma_get_devices"), **all;

	CHECK(get_devices && (all = get_devices(NULL)) && (*context = all[0]));
}

/* MLNX_OFED's inline verbs look at this bit. */
void step_table(uint64_t **context)
{
	puts((*context)[-2] >> 62 & 1 ? "table" : "none");
}

/* OFED's binaries call the function itself. */
void step_link(struct ibv_context **context)
{
	struct ibv_port_attr port = { 0 };

#if defined(REMOVED_VERB) || defined(MARK)
	OK((ibv_query_port)(*context, 1, (void *)&port));
#else
	OK(ibv_query_port(*context, 1, &port));
#endif
	printf("speed=%d\n", port.active_speed);
}

struct queues {
	struct ibv_pd *pd;
	struct ibv_cq *cq;
	struct ibv_qp *qp;
};

static struct queues create(struct ibv_context *context, enum ibv_qp_type type, int is_extended)
{
	struct queues made = { ibv_alloc_pd(context), ibv_create_cq(context, 8, NULL, NULL, 0), NULL };
	struct ibv_qp_init_attr_ex init = {
		.send_cq = made.cq, .recv_cq = made.cq, .cap = { 5, 5, 1, 1, 0 }, .qp_type = type, .sq_sig_all = 1,
		.comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS, .pd = made.pd,
		.send_ops_flags = IBV_QP_EX_WITH_ATOMIC_FETCH_AND_ADD,
	};

	CHECK(made.pd && made.cq);
	made.qp = is_extended ? ibv_create_qp_ex(context, &init) : ibv_create_qp(made.pd, (void *)&init);
	return made;
}

static void destroy(struct queues queues)
{
	OK(queues.qp && ibv_destroy_qp(queues.qp));
	OK(ibv_destroy_cq(queues.cq));
	OK(ibv_dealloc_pd(queues.pd));
}

static void post_addition(struct ibv_qp *qp, struct ibv_mr *mr, int is_extended)
{
	struct ibv_sge sge = { (uintptr_t)mr->addr, 8, mr->lkey };
	struct ibv_send_wr *bad, wr = {
		.sg_list = &sge, .num_sge = 1, .opcode = IBV_WR_ATOMIC_FETCH_AND_ADD,
		.wr.atomic = { .remote_addr = sge.addr + 8, .compare_add = 1, .rkey = mr->rkey },
	};

	if (is_extended) {
#ifdef NEW_VERSION
		struct ibv_qp_ex *extended = ibv_qp_to_qp_ex(qp);

		ibv_wr_start(extended);
		extended->wr_flags = 0;
		ibv_wr_atomic_fetch_add(extended, mr->rkey, sge.addr + 8, 1);
		ibv_wr_set_sge(extended, sge.lkey, sge.addr, 8);
		OK(ibv_wr_complete(extended));
		return;
#endif
	}
	OK(ibv_post_send(qp, &wr, &bad));
}

/* The byte order of an atomic's reply, on a QP with sq_sig_all. */
static void fetch(struct ibv_context *context, int is_extended)
{
	struct queues queues = create(context, IBV_QPT_RC, is_extended);
	uint64_t words[2] = { 0, 5 };
	struct ibv_mr *mr = ibv_reg_mr(queues.pd, words, sizeof(words), ALL_ACCESS);
	struct ibv_wc wc;

	CHECK(queues.qp && mr);
	connect_qp(queues.qp, queues.qp->qp_num);
	post_addition(queues.qp, mr, is_extended);
	AWAIT(ibv_poll_cq(queues.cq, 1, &wc) == 1);
	OK(wc.status);
	CHECK_EQ(words[1], 6);
	puts(words[0] == 5 ? "host" : words[0] == __builtin_bswap64(5) ? "swapped" : "wrong");
	OK(ibv_dereg_mr(mr));
	destroy(queues);
}

void step_atomic(struct ibv_context **context)
{
	fetch(*context, 0);
}

void step_atomic_ex(struct ibv_context **context)
{
	fetch(*context, 1);
}

/* The errors for three things that OFED let pass. */
void step_habits(struct ibv_context **context)
{
	struct queues queues = create(*context, IBV_QPT_RC, 0);
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;
	int mask = prepare(&attr, *context, IBV_QPS_RTR, queues.qp->qp_num);

	OK(move_qp(queues.qp, IBV_QPS_INIT, 0));
	attr.ah_attr.port_num = 0;
	printf("port=%d ", ibv_modify_qp(queues.qp, &attr, mask));
	printf("mask=%d ", ibv_query_qp(queues.qp, &attr, ~0, &init));
	destroy(queues);
	queues = create(*context, IBV_QPT_XRC_SEND, 0);
	printf("sender=%d\n", queues.qp ? 0 : errno);
	destroy(queues);
}

/* It leaves the opened QP to the kernel, since libmlx5 crashes in destroying one. */
void step_receive_qp(struct ibv_context **context)
{
	struct ibv_xrcd_init_attr file = { IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS, -1, O_CREAT };
	struct ibv_qp_init_attr_ex init = {
		.qp_type = IBV_QPT_XRC_RECV, .comp_mask = IBV_QP_INIT_ATTR_XRCD, .xrcd = ibv_open_xrcd(*context, &file),
	};
	struct ibv_qp_open_attr wanted = {
		.comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE,
		.xrcd = init.xrcd, .qp_type = IBV_QPT_XRC_RECV,
	};
	struct ibv_qp_init_attr found;
	struct ibv_qp_attr attr;
	struct ibv_qp *qp;

	CHECK(init.xrcd && (qp = ibv_create_qp_ex(*context, &init)));
	wanted.qp_num = qp->qp_num;
	CHECK(qp = ibv_open_qp(*context, &wanted));
	OK(move_qp(qp, IBV_QPS_INIT, 0));
	OK(ibv_query_qp(qp, &attr, IBV_QP_STATE, &found));
	printf("state=%d\n", attr.qp_state);
}

void step_srq(struct ibv_context **context)
{
	struct ibv_srq_init_attr init = { .attr = { .max_wr = 7, .max_sge = 1, .srq_limit = 2 } };
	struct ibv_srq *srq = ibv_create_srq(ibv_alloc_pd(*context), &init);

	CHECK(srq);
	OK(ibv_modify_srq(srq, &init.attr, IBV_SRQ_LIMIT));
	OK(ibv_query_srq(srq, &init.attr));
	printf("limit=%u\n", init.attr.srq_limit);
	OK(ibv_destroy_srq(srq));
}

static int is_done;

static void *load_and_unload(void *name)
{
	while (!__atomic_load_n(&is_done, __ATOMIC_RELAXED)) {
		void *library = dlopen(name, RTLD_NOW);

		CHECK(library && dlclose(library) == 0);
	}
	return NULL;
}

void step_open_beside_dlclose(void)
{
	pthread_t thread = start_thread(load_and_unload, "./mlnx.so");

	for (int round = 0; round < 100; round++)
		OK(ibv_close_device(open_adapter(0)));
	__atomic_store_n(&is_done, 1, __ATOMIC_RELAXED);
	join_thread(thread);
}

static int queries;

/* libibverbs refuses this mask by itself, so the thread does little but make the shim ask who is calling. */
static void *query_forever(void *qp)
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	while (ibv_query_qp(qp, &attr, ~0, &init))
		__atomic_add_fetch(&queries, 1, __ATOMIC_RELAXED);
	return NULL;
}

/* Each child opens the adapter, and the last goes on with the job. */
void step_fork_beside_queries(struct ibv_context **context)
{
	start_thread(query_forever, create(*context, IBV_QPT_RC, 0).qp);
	AWAIT(__atomic_load_n(&queries, __ATOMIC_RELAXED));
	for (int left = 20; left--;) {
		pid_t child = fork();

		if (child == 0) {
			alarm(30);
			if (left == 0)
				return;
			open_adapter(0);
			_exit(0);
		}
		join(child);
	}
	_exit(0);
}
