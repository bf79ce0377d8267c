/* The XRC calls of the workloads: OFED's, or with -DHAND_PORT, what a port to today's verbs does. */
#include "support.h"

#ifndef HAND_PORT

typedef struct ibv_xrc_domain *domain_t;
/* A receive QP. */
typedef uint32_t target_t;

#define SEND_TYPE IBV_QPT_XRC
#define SET_DOMAIN(init, domain) ((init).xrc_domain = (domain))
#define NUMBER_OF(target) (target)
#define REMOTE_SRQ(wr) ((wr).xrc_remote_srq_num)

static inline domain_t open_domain(struct ibv_context *context, int file)
{
	return ibv_open_xrc_domain(context, file, O_CREAT);
}

static inline struct ibv_srq *create_srq(domain_t domain, struct ibv_pd *pd, struct ibv_cq *cq, uint32_t size)
{
	return ibv_create_xrc_srq(pd, domain, cq, &(struct ibv_srq_init_attr){ .attr = { size, 1, 0 } });
}

static inline uint32_t srq_number(struct ibv_srq *srq)
{
	return srq->xrc_srq_num;
}

static inline target_t create_target(domain_t domain)
{
	target_t target;

	OK(ibv_create_xrc_rcv_qp(&(struct ibv_qp_init_attr){ .xrc_domain = domain }, &target));
	return target;
}

static inline void share_target(domain_t domain, uint32_t number)
{
	OK(ibv_reg_xrc_rcv_qp(domain, number));
}

static inline void move_target(domain_t domain, target_t target, enum ibv_qp_state state, uint32_t peer)
{
	struct ibv_qp_attr attr;

	OK(ibv_modify_xrc_rcv_qp(domain, target, &attr, prepare(&attr, domain->context, state, peer)));
}

#else

typedef struct ibv_xrcd *domain_t;
typedef struct ibv_qp *target_t;

#define SEND_TYPE IBV_QPT_XRC_SEND
#define SET_DOMAIN(init, domain) ((void)(domain))
#define NUMBER_OF(target) ((target)->qp_num)
#define REMOTE_SRQ(wr) ((wr).qp_type.xrc.remote_srqn)

static inline domain_t open_domain(struct ibv_context *context, int file)
{
	struct ibv_xrcd_init_attr attr = { IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS, file, O_CREAT };

	return ibv_open_xrcd(context, &attr);
}

static inline struct ibv_srq *create_srq(domain_t domain, struct ibv_pd *pd, struct ibv_cq *cq, uint32_t size)
{
	return ibv_create_srq_ex(domain->context, &(struct ibv_srq_init_attr_ex){
		.attr = { size, 1, 0 }, .srq_type = IBV_SRQT_XRC, .pd = pd, .xrcd = domain, .cq = cq,
		.comp_mask = IBV_SRQ_INIT_ATTR_TYPE | IBV_SRQ_INIT_ATTR_PD | IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_CQ,
	});
}

static inline uint32_t srq_number(struct ibv_srq *srq)
{
	uint32_t number;

	OK(ibv_get_srq_num(srq, &number));
	return number;
}

static inline target_t create_target(domain_t domain)
{
	struct ibv_qp_init_attr_ex attr = { .qp_type = IBV_QPT_XRC_RECV, .comp_mask = IBV_QP_INIT_ATTR_XRCD, .xrcd = domain };
	target_t target = ibv_create_qp_ex(domain->context, &attr);

	CHECK(target);
	return target;
}

static inline void share_target(domain_t domain, uint32_t number)
{
	CHECK(ibv_open_qp(domain->context, &(struct ibv_qp_open_attr){
		.comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD | IBV_QP_OPEN_ATTR_TYPE,
		.qp_num = number, .xrcd = domain, .qp_type = IBV_QPT_XRC_RECV,
	}));
}

static inline void move_target(domain_t domain, target_t target, enum ibv_qp_state state, uint32_t peer)
{
	(void)domain;
	OK(move_qp(target, state, peer));
}

#endif

/* A QP of SEND_TYPE or an RC one. */
static inline struct ibv_qp *create_qp(domain_t domain, struct ibv_pd *pd, struct ibv_cq *cq, enum ibv_qp_type type, uint32_t size)
{
	struct ibv_qp_init_attr init = { .send_cq = cq, .recv_cq = cq, .qp_type = type, .cap = { .max_send_wr = size, .max_send_sge = 1 } };
	struct ibv_qp *qp;

	if (type == IBV_QPT_RC) {
		init.cap.max_recv_wr = size;
		init.cap.max_recv_sge = 1;
	}
	SET_DOMAIN(init, domain);
	CHECK(qp = ibv_create_qp(pd, &init));
	return qp;
}
