/* The verbs under their legacy names. A test generates this from ofverbs.h and symbols.map. */
#ifdef OFV_VERB
OFV_VERB(struct ibv_context *, open_device, (struct ibv_device *device));
OFV_VERB(int, query_port, (struct ibv_context *context, uint8_t port_num, struct ibv_port_attr *attr));
OFV_VERB(int, get_async_event, (struct ibv_context *context, struct ibv_async_event *event));
OFV_VERB(void, ack_async_event, (struct ibv_async_event *event));
OFV_VERB(int, close_device, (struct ibv_context *context));
OFV_VERB(struct ibv_xrc_domain *, open_xrc_domain, (struct ibv_context *context, int fd, int oflag));
OFV_VERB(int, close_xrc_domain, (struct ibv_xrc_domain *domain));
OFV_VERB(struct ibv_qp *, create_qp, (struct ibv_pd *pd, struct ibv_qp_init_attr *init_attr));
OFV_VERB(struct ibv_qp *, open_qp, (struct ibv_context *context, struct ibv_qp_open_attr *attr));
OFV_VERB(int, modify_qp, (struct ibv_qp *qp, struct ibv_qp_attr *attr, int attr_mask));
OFV_VERB(int, query_qp, (struct ibv_qp *qp, struct ibv_qp_attr *attr, int attr_mask, struct ibv_qp_init_attr *init_attr));
OFV_VERB(int, destroy_qp, (struct ibv_qp *qp));
OFV_VERB(int, attach_mcast, (struct ibv_qp *qp, const union ibv_gid *gid, uint16_t lid));
OFV_VERB(int, detach_mcast, (struct ibv_qp *qp, const union ibv_gid *gid, uint16_t lid));
OFV_VERB(int, create_xrc_rcv_qp, (struct ibv_qp_init_attr *init_attr, uint32_t *xrc_qp_num));
OFV_VERB(int, modify_xrc_rcv_qp, (struct ibv_xrc_domain *domain, uint32_t xrc_qp_num, struct ibv_qp_attr *attr, int attr_mask));
OFV_VERB(int, query_xrc_rcv_qp, (struct ibv_xrc_domain *domain, uint32_t xrc_qp_num, struct ibv_qp_attr *attr, int attr_mask, struct ibv_qp_init_attr *init_attr));
OFV_VERB(int, reg_xrc_rcv_qp, (struct ibv_xrc_domain *domain, uint32_t xrc_qp_num));
OFV_VERB(int, unreg_xrc_rcv_qp, (struct ibv_xrc_domain *domain, uint32_t xrc_qp_num));
OFV_VERB(struct ibv_srq *, create_xrc_srq, (struct ibv_pd *pd, struct ibv_xrc_domain *domain, struct ibv_cq *cq, struct ibv_srq_init_attr *init_attr));
OFV_VERB(int, modify_srq, (struct ibv_srq *srq, struct ibv_srq_attr *attr, int attr_mask));
OFV_VERB(int, query_srq, (struct ibv_srq *srq, struct ibv_srq_attr *attr));
OFV_VERB(int, destroy_srq, (struct ibv_srq *srq));
#else
#define ibv_open_device ofv_open_device
#define ibv_get_async_event ofv_get_async_event
#define ibv_ack_async_event ofv_ack_async_event
#define ibv_close_device ofv_close_device
#define ibv_open_xrc_domain ofv_open_xrc_domain
#define ibv_close_xrc_domain ofv_close_xrc_domain
#define ibv_post_send ofv_post_send
#define ibv_post_recv ofv_post_recv
#define ibv_post_srq_recv ofv_post_srq_recv
#define ibv_create_qp ofv_create_qp
#define ibv_open_qp ofv_open_qp
#define ibv_modify_qp ofv_modify_qp
#define ibv_query_qp ofv_query_qp
#define ibv_destroy_qp ofv_destroy_qp
#define ibv_attach_mcast ofv_attach_mcast
#define ibv_detach_mcast ofv_detach_mcast
#define ibv_create_xrc_rcv_qp ofv_create_xrc_rcv_qp
#define ibv_modify_xrc_rcv_qp ofv_modify_xrc_rcv_qp
#define ibv_query_xrc_rcv_qp ofv_query_xrc_rcv_qp
#define ibv_reg_xrc_rcv_qp ofv_reg_xrc_rcv_qp
#define ibv_unreg_xrc_rcv_qp ofv_unreg_xrc_rcv_qp
#define ibv_create_srq ofv_create_srq
#define ibv_create_xrc_srq ofv_create_xrc_srq
#define ibv_modify_srq ofv_modify_srq
#define ibv_query_srq ofv_query_srq
#define ibv_destroy_srq ofv_destroy_srq
#endif
