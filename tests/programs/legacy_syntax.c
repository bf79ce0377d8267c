/* Legacy source that must compile as gnu89, C11 and C++11. The test chooses what comes before it. */

/* Programs use the legacy fields' names for things of their own. */
struct connection {
	struct ibv_xrc_domain *xrc_domain;
	uint32_t xrc_remote_srq_num, xrc_srq_num;
	pthread_mutex_t mutex;
	int (*ibv_destroy_qp)(struct ibv_qp *);
	int (*unregister)(struct ibv_xrc_domain *, uint32_t);
	int (*post)(struct ibv_qp *, struct ibv_send_wr *, struct ibv_send_wr **);
};

static struct connection connection;

static int is_xrc(enum ibv_qp_type type)
{
	switch (type) {
	case IBV_QPT_XRC:
		return 1;
	case IBV_QPT_RAW_ETH:
	default:
		return 0;
	}
}

int use(struct ibv_pd *pd, struct ibv_srq *srq, struct ibv_async_event *event);
int use(struct ibv_pd *pd, struct ibv_srq *srq, struct ibv_async_event *event)
{
	struct ibv_qp_init_attr init;
	struct ibv_send_wr wr, *bad;
	struct ibv_qp *qp;

	init.qp_type = IBV_QPT_XRC;
	init.xrc_domain = connection.xrc_domain = srq->xrc_domain;
	init.send_cq = srq->xrc_cq;
	qp = ibv_create_qp(pd, &init);
	wr.xrc_remote_srq_num = connection.xrc_remote_srq_num = srq->xrc_srq_num;
	wr.wr.rdma.rkey = qp->xrc_domain->handle;
	if (event->event_type & IBV_XRC_QP_EVENT_FLAG)
		return ibv_reg_xrc_rcv_qp(qp->xrc_domain, event->element.xrc_qp_num);
#ifdef RDMA_CMA_H
	{
		struct rdma_cm_id *id = (struct rdma_cm_id *)qp->qp_context;

		rdma_create_qp(id, pd, &init);
		id->qp = qp;
		id->srq = event->element.srq;
	}
#endif
	return is_xrc(qp->qp_type) && ibv_post_send(qp, &wr, &bad);
}

int main(void)
{
	connection.ibv_destroy_qp = ibv_destroy_qp;
	connection.unregister = &ibv_unreg_xrc_rcv_qp;
	connection.post = ibv_post_send;
	pthread_mutex_init(&connection.mutex, NULL);
	/* libibverbs' own function would crash on this. */
	return connection.ibv_destroy_qp(NULL) != EINVAL || connection.unregister(NULL, 1) != EINVAL;
}
