/*
 * OFED's XRC verbs under names of their own, to be used beside <infiniband/verbs.h>.
 * See ofverbs(7). cbindgen generates this file from the Rust definitions.
 */

#ifndef INFINIBAND_OFVERBS_H
#define INFINIBAND_OFVERBS_H

#include <infiniband/ofverbs-base.h>

/**
 * An XRC domain.
 */
struct ofv_xrc_domain {
  struct ibv_context *context;
  uint32_t handle;
  /**
   * The same domain, for the modern verbs. ofv_close_xrc_domain closes it.
   */
  struct ibv_xrcd *xrcd;
};

/**
 * A shared receive queue. The fields from xrc_srq_num on are meant for XRC ones.
 */
struct ofv_srq {
  struct ibv_context *context;
  void *srq_context;
  struct ibv_pd *pd;
  uint32_t handle;
  uint32_t reserved;
  /**
   * What senders put in xrc_remote_srq_num.
   */
  uint32_t xrc_srq_num;
  enum ibv_srq_type srq_type;
  struct ofv_xrc_domain *xrc_domain;
  struct ibv_cq *xrc_cq;
};

/**
 * A queue pair.
 */
struct ofv_qp {
  struct ibv_context *context;
  void *qp_context;
  struct ibv_pd *pd;
  struct ibv_cq *send_cq;
  struct ibv_cq *recv_cq;
  struct ofv_srq *srq;
  uint32_t handle;
  /**
   * With OFV_QPT_XRC, peers need all 32 bits of it.
   */
  uint32_t qp_num;
  enum ibv_qp_state state;
  enum ibv_qp_type qp_type;
  uint64_t reserved;
  /**
   * Meant for OFV_QPT_XRC only.
   */
  struct ofv_xrc_domain *xrc_domain;
};

/**
 * What a queue pair is created with.
 */
struct ofv_qp_init_attr {
  void *qp_context;
  struct ibv_cq *send_cq;
  struct ibv_cq *recv_cq;
  struct ofv_srq *srq;
  struct ibv_qp_cap cap;
  enum ibv_qp_type qp_type;
  int sq_sig_all;
  /**
   * Used for OFV_QPT_XRC and for receive QPs only.
   */
  struct ofv_xrc_domain *xrc_domain;
};

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Opens a context, and prepares it for the verbs that binaries have inline.
 */
struct ibv_context *ofv_open_device(struct ibv_device *device);

/**
 * Fills in OFED's 48 bytes of a port's attributes, with a link that old programs know.
 */
int ofv_query_port(struct ibv_context *context, uint8_t port_num, struct ibv_port_attr *attr);

/**
 * The same for a struct of any size from 48 bytes on.
 */
int ofv_query_port_ex(struct ibv_context *context,
                      uint8_t port_num,
                      struct ibv_port_attr *attr,
                      size_t size);

/**
 * Waits for an async event. A receive QP's has OFV_XRC_QP_EVENT_FLAG set in its type.
 */
int ofv_get_async_event(struct ibv_context *context, struct ofv_async_event *event);

/**
 * Acknowledges an event. For a receive QP's, this is allowed and not needed.
 */
void ofv_ack_async_event(struct ofv_async_event *event);

/**
 * Closes a context. The kernel ends its domains, registrations, XRC SRQs and XRC QPs.
 */
int ofv_close_device(struct ibv_context *context);

/**
 * Opens the XRC domain that fd's inode names, or a private one if fd is -1.
 */
struct ofv_xrc_domain *ofv_open_xrc_domain(struct ibv_context *context, int fd, int oflag);

/**
 * Closes a domain. Gives EBUSY while it has an SRQ, a QP or a registration.
 */
int ofv_close_xrc_domain(struct ofv_xrc_domain *domain);

/**
 * Posts sends. On an XRC QP, each names its target in xrc_remote_srq_num.
 */
int ofv_post_send(struct ofv_qp *qp, struct ofv_send_wr *wr, struct ofv_send_wr **bad_wr);

/**
 * Posts receives. An XRC QP has no receive queue, and gives EINVAL.
 */
int ofv_post_recv(struct ofv_qp *qp, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad_wr);

/**
 * Posts receives to an SRQ of either kind.
 */
int ofv_post_srq_recv(struct ofv_srq *srq, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad_wr);

/**
 * Creates a QP. Unless its type is OFV_QPT_XRC, it is also a struct ibv_qp.
 */
struct ofv_qp *ofv_create_qp(struct ibv_pd *pd, struct ofv_qp_init_attr *init_attr);

/**
 * Today's ibv_open_qp, with a handle that can be reset and destroyed on every provider.
 */
struct ofv_qp *ofv_open_qp(struct ibv_context *context, struct ibv_qp_open_attr *attr);

/**
 * Modifies a QP of any type.
 */
int ofv_modify_qp(struct ofv_qp *qp, struct ibv_qp_attr *attr, int attr_mask);

/**
 * Queries a QP of any type.
 */
int ofv_query_qp(struct ofv_qp *qp,
                 struct ibv_qp_attr *attr,
                 int attr_mask,
                 struct ofv_qp_init_attr *init_attr);

/**
 * Destroys a QP of any type, once its events are acknowledged.
 */
int ofv_destroy_qp(struct ofv_qp *qp);

/**
 * Attaches a UD QP to a multicast group.
 */
int ofv_attach_mcast(struct ofv_qp *qp, const union ibv_gid *gid, uint16_t lid);

/**
 * Detaches a UD QP from a multicast group.
 */
int ofv_detach_mcast(struct ofv_qp *qp, const union ibv_gid *gid, uint16_t lid);

/**
 * Creates a receive QP in init_attr->xrc_domain, and registers the caller with it.
 */
int ofv_create_xrc_rcv_qp(struct ofv_qp_init_attr *init_attr, uint32_t *xrc_qp_num);

/**
 * Modifies a receive QP. The caller need not be registered.
 */
int ofv_modify_xrc_rcv_qp(struct ofv_xrc_domain *domain,
                          uint32_t xrc_qp_num,
                          struct ibv_qp_attr *attr,
                          int attr_mask);

/**
 * Queries a receive QP. The caller need not be registered.
 */
int ofv_query_xrc_rcv_qp(struct ofv_xrc_domain *domain,
                         uint32_t xrc_qp_num,
                         struct ibv_qp_attr *attr,
                         int attr_mask,
                         struct ofv_qp_init_attr *init_attr);

/**
 * Keeps a receive QP alive for the caller. Registering again changes nothing.
 */
int ofv_reg_xrc_rcv_qp(struct ofv_xrc_domain *domain, uint32_t xrc_qp_num);

/**
 * Ends the caller's registration. The last one to go destroys the QP.
 */
int ofv_unreg_xrc_rcv_qp(struct ofv_xrc_domain *domain, uint32_t xrc_qp_num);

/**
 * Creates an ordinary SRQ, which is also a struct ibv_srq.
 */
struct ofv_srq *ofv_create_srq(struct ibv_pd *pd, struct ibv_srq_init_attr *init_attr);

/**
 * Creates an XRC SRQ that completes on cq, and writes its real sizes to init_attr.
 */
struct ofv_srq *ofv_create_xrc_srq(struct ibv_pd *pd,
                                   struct ofv_xrc_domain *domain,
                                   struct ibv_cq *cq,
                                   struct ibv_srq_init_attr *init_attr);

/**
 * Modifies an SRQ of either kind.
 */
int ofv_modify_srq(struct ofv_srq *srq, struct ibv_srq_attr *attr, int attr_mask);

/**
 * Queries an SRQ of either kind.
 */
int ofv_query_srq(struct ofv_srq *srq, struct ibv_srq_attr *attr);

/**
 * Destroys an SRQ of either kind, once its events are acknowledged.
 */
int ofv_destroy_srq(struct ofv_srq *srq);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* INFINIBAND_OFVERBS_H */


#include <infiniband/ofverbs-post.h>
