/*
 * The system's <infiniband/verbs.h> with OFED's XRC API added, for sources that nobody edits.
 *
 * Every struct stays one type under its own tag, so modern code and <rdma/rdma_cma.h> work as
 * before. The macros that add the members are in force only while the system's header is read.
 */
#ifndef OFVERBS_OVERLAY_VERBS_H
#define OFVERBS_OVERLAY_VERBS_H

/* A source may reach that header by another name, as <verbs.h>. It then builds as without ofverbs. */
#ifdef INFINIBAND_VERBS_H
#pragma message("ofverbs: the system's verbs.h was included first, so this file has no XRC; put the overlay's directory before it")
#endif

#pragma GCC system_header

/*
 * `ofv build --exp` puts this header on the path, and so says that the source is for MLNX_OFED.
 * It has to be one that no source names: once __has_include has missed a file, gcc lets an
 * #include of that file pass without an error.
 */
#ifdef __has_include
#if __has_include(<infiniband/ofverbs-exp-query.h>)
#define OFV_FOR_MLNX_OFED
#endif
#endif

/* A Rust crate has its own copies of the inline verbs, which fit only rdma-core's exact types. */
#if defined(INFINIBAND_VERBS_H) || (defined(OFV_FOR_BINDGEN) && !defined(OFV_FOR_MLNX_OFED))
#include_next <infiniband/verbs.h>
#define OFV_OVERLAY_IS_OFF
#else

#if __SIZEOF_POINTER__ != 8
#error "ofverbs needs a 64-bit target: OFED's 32-bit layouts are not known"
#endif

/* What the system's header includes must not see the macros. */
#include <errno.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>
#include <linux/types.h>
#include <infiniband/verbs_api.h>

#ifdef __cplusplus
extern "C++" {
#include <limits>
}
extern "C" {
#endif

union ibv_gid;
struct ibv_async_event;
struct ibv_context;
struct ibv_cq;
struct ibv_device;
struct ibv_exp_dct;
struct ibv_pd;
struct ibv_port_attr;
struct ibv_qp;
struct ibv_qp_attr;
struct ibv_qp_init_attr;
struct ibv_qp_open_attr;
struct ibv_send_wr;
struct ibv_srq;
struct ibv_srq_attr;
struct ibv_srq_init_attr;
struct ibv_xrcd;

struct ibv_xrc_domain {
	struct ibv_context *context;
	uint32_t handle;
	struct ibv_xrcd *xrcd;
};

enum ibv_event_flags {
	IBV_XRC_QP_EVENT_FLAG = 0x80000000
};

/* These bind to ofv_ symbols, so that the order of libraries cannot matter. */
#define OFV_VERB(result, name, parameters) result ibv_##name parameters __asm__("ofv_" #name)
#include <infiniband/ofverbs-verbs.h>
#undef OFV_VERB

int ofv_query_port_ex(struct ibv_context *, uint8_t, struct ibv_port_attr *, size_t);

#ifdef __cplusplus
}
#endif

/*
 * Three structs get a definition of their own, below. The system's is the first mention of
 * each tag, so a macro that removes itself moves just that one out of the way.
 */
#pragma push_macro("ibv_async_event")
#pragma push_macro("ibv_qp_init_attr")
#pragma push_macro("ibv_send_wr")
#pragma push_macro("IBV_QPT_RAW_PACKET")
#undef IBV_QPT_RAW_PACKET
#define ibv_async_event _Pragma("pop_macro(\"ibv_async_event\")") ofv_system_async_event
#define ibv_qp_init_attr _Pragma("pop_macro(\"ibv_qp_init_attr\")") ofv_system_qp_init_attr
#define ibv_send_wr _Pragma("pop_macro(\"ibv_send_wr\")") ofv_system_send_wr
#define IBV_QPT_RAW_PACKET IBV_QPT_XRC = 5, IBV_QPT_RAW_ETH = 8, IBV_QPT_RAW_PACKET

/*
 * ibv_qp and ibv_srq keep their size. OFED had the XRC fields where the mutex is now, which only
 * the library uses, so every "pthread_mutex_t mutex;" becomes a union with them. Inline code
 * that initializes a mutex reaches it under a second name.
 */
typedef pthread_mutex_t ofv_mutex_t;
#pragma push_macro("pthread_mutex_t")
#pragma push_macro("pthread_mutex_init")
#pragma push_macro("mutex")
#undef pthread_mutex_t
#undef pthread_mutex_init
#undef mutex
#define pthread_mutex_t __extension__ union { ofv_mutex_t
#define mutex \
	mutex; \
	ofv_mutex_t mutex_ofv; \
	__extension__ struct { \
		uint32_t xrc_srq_num; \
		struct ibv_xrc_domain *xrc_domain; \
		struct ibv_cq *xrc_cq; \
	}; }
#define pthread_mutex_init(object, attributes) pthread_mutex_init(object##_ofv, attributes)

/* The system's ibv_open_qp is inline, and would clash with the declaration above. */
#define ibv_open_qp ofv_system_open_qp

/* The system's ibv_query_port has this tag in its place. Sources cast to it, so the macro stays. */
#define _compat_ibv_port_attr ibv_port_attr

#ifdef OFV_FOR_MLNX_OFED
/* GUIDs were uint64_t, which is another type than today's to C++, to printf and in a prototype. */
#define __be64 uint64_t
/* These go into their enums, since a switch warns of a case that is not there. */
#define IBV_NODE_UNKNOWN IBV_EXP_NODE_TYPE_START = 32, IBV_EXP_NODE_MIC = 32, IBV_NODE_UNKNOWN
#define IBV_TRANSPORT_UNKNOWN IBV_EXP_TRANSPORT_TYPE_START = 32, IBV_EXP_TRANSPORT_SCIF = 32, IBV_TRANSPORT_UNKNOWN
#define IBV_QPT_RC IBV_EXP_QP_TYPE_START = 32, IBV_EXP_QPT_DC_INI = 32, IBV_QPT_RC
#define IBV_EVENT_CQ_ERR \
	IBV_EXP_EVENT_DCT_KEY_VIOLATION = 32, IBV_EXP_EVENT_DCT_ACCESS_ERR, IBV_EXP_EVENT_DCT_REQ_ERR, \
	IBV_EVENT_CQ_ERR = 0
#endif

#include_next <infiniband/verbs.h>

#ifdef OFV_FOR_MLNX_OFED
#undef IBV_EVENT_CQ_ERR
#undef IBV_QPT_RC
#undef IBV_TRANSPORT_UNKNOWN
#undef IBV_NODE_UNKNOWN
#undef __be64
#endif
#undef ibv_open_qp
#pragma pop_macro("mutex")
#pragma pop_macro("pthread_mutex_init")
#pragma pop_macro("pthread_mutex_t")
#pragma pop_macro("IBV_QPT_RAW_PACKET")

#if !defined(verbs_get_ctx_op) || defined(INFINIBAND_OFA_VERBS_H)
#error "ofverbs: the next verbs.h on the path is not one that the overlay fits; it needs rdma-core's"
#endif

/* These were functions, which old sources wrap, or whose names they give to pointers. */
#undef ibv_query_port
#undef ibv_reg_mr
#undef ibv_reg_mr_iova

/*
 * The symbol fills in OFED's 48 bytes, and the struct has grown since. This body is used for direct
 * calls only. A source may still define the function itself.
 *
 * Tools that make bindings with libclang leave out a function that has a body. clang finds a body
 * by its symbol, so there it goes under another name.
 */
#ifdef __clang__
#define OFV_QUERY_PORT ofv_query_whole_port
int OFV_QUERY_PORT(struct ibv_context *, uint8_t, struct ibv_port_attr *) __asm__("ofv_query_port");
#else
#define OFV_QUERY_PORT ibv_query_port
#endif
extern __inline__ __attribute__((__gnu_inline__, __always_inline__)) int
OFV_QUERY_PORT(struct ibv_context *context, uint8_t port_num, struct ibv_port_attr *attr)
{
	return ofv_query_port_ex(context, port_num, attr, sizeof(*attr));
}
#undef OFV_QUERY_PORT

#include <infiniband/ofverbs-deleted.h>

#define OFV_MEMBER(tag, name) __typeof__(((struct ofv_system_##tag *)0)->name) name

struct ibv_async_event {
	union {
		struct ibv_cq *cq;
		struct ibv_qp *qp;
		struct ibv_srq *srq;
		struct ibv_wq *wq;
		int port_num;
		uint32_t xrc_qp_num;
#ifdef OFV_FOR_MLNX_OFED
		struct ibv_exp_dct *dct;
#endif
	} element;
	enum ibv_event_type event_type;
};

struct ibv_qp_init_attr {
	void *qp_context;
	struct ibv_cq *send_cq, *recv_cq;
	struct ibv_srq *srq;
	OFV_MEMBER(qp_init_attr, cap);
	OFV_MEMBER(qp_init_attr, qp_type);
	int sq_sig_all;
	struct ibv_xrc_domain *xrc_domain;
};

struct ibv_send_wr {
	uint64_t wr_id;
	struct ibv_send_wr *next;
	OFV_MEMBER(send_wr, sg_list);
	OFV_MEMBER(send_wr, num_sge);
	OFV_MEMBER(send_wr, opcode);
	OFV_MEMBER(send_wr, send_flags);
	__extension__ union {
		OFV_MEMBER(send_wr, imm_data);
		OFV_MEMBER(send_wr, invalidate_rkey);
	};
	OFV_MEMBER(send_wr, wr);
	__extension__ union {
		OFV_MEMBER(send_wr, qp_type);
		uint32_t xrc_remote_srq_num;
	};
	__extension__ union {
		OFV_MEMBER(send_wr, bind_mw);
		OFV_MEMBER(send_wr, tso);
	};
};

#undef OFV_MEMBER

/* An array of negative size here means that the system's verbs.h has other layouts. */
struct ofv_overlay_checks {
	char srq[offsetof(struct ibv_srq, xrc_srq_num) == 32 &&
		 offsetof(struct ibv_srq, xrc_domain) == 40 &&
		 offsetof(struct ibv_srq, xrc_cq) == 48 ? 1 : -1];
	char qp[offsetof(struct ibv_qp, xrc_domain) == 72 &&
		offsetof(struct ibv_qp, cond) == 64 + sizeof(pthread_mutex_t) ? 1 : -1];
	char init_attr[offsetof(struct ibv_qp_init_attr, xrc_domain) == 64 &&
		       sizeof(struct ofv_system_qp_init_attr) == 64 ? 1 : -1];
	char send_wr[offsetof(struct ibv_send_wr, xrc_remote_srq_num) == 72 &&
		     sizeof(struct ibv_send_wr) == sizeof(struct ofv_system_send_wr) ? 1 : -1];
	char event[sizeof(struct ibv_async_event) == sizeof(struct ofv_system_async_event) ? 1 : -1];
};

/* MLNX_OFED's verbs.h brought in this header. */
#ifdef OFV_FOR_MLNX_OFED
#include <infiniband/verbs_exp.h>
#endif

#endif
#endif
