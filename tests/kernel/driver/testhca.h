/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * testhca plays an RDMA adapter and its kernel driver, so that the real ib_core, ib_uverbs,
 * libibverbs and provider can be tested without hardware. It is for a throw-away guest only.
 *
 * It has RC and XRC QPs for user programs, and every port is cabled to every other. All that differs
 * between adapters is behind struct thca_model.
 */
#ifndef TESTHCA_H
#define TESTHCA_H

#undef pr_fmt
#define pr_fmt(format) "testhca: " format

#include <linux/version.h>
#include <rdma/ib_umem.h>
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

#define THCA_LOW_24		0xffffff
#define THCA_MAX_CQE		((1 << 22) - 1)
#define THCA_MAX_MESSAGE	(1 << 26)
#define THCA_MAX_RD_ATOMIC	16
#define THCA_MAX_SGE		30
#define THCA_MAX_WQE_SIZE	1024
#define THCA_MAX_MASKED		32

#define to_thca(kind, pointer) container_of(pointer, struct thca_##kind, ib)

enum thca_kind { THCA_PD, THCA_XRCD, THCA_MR, THCA_CQ, THCA_SRQ, THCA_QP, THCA_KINDS };

/* The part of every object by which it is found and listed. */
struct thca_object {
	enum thca_kind kind;
	u32 number;
	/* 0 for an object that processes share, which may outlive its creator. */
	pid_t owner;
};

/* Pinned memory of a user program. */
struct thca_memory {
	struct ib_umem *umem;
	struct page **pages;
};

/* A queue in a program's memory. One with no slots does not exist. */
struct thca_ring {
	struct thca_memory buffer;
	/* Where the provider counts what it has posted, or for a CQ, what it has polled. */
	struct thca_memory record;
	u32 slots, stride;
	/* How many slots the adapter has been through. */
	u32 position;
};

struct thca_context {
	struct ib_ucontext ib;
};

struct thca_pd {
	struct ib_pd ib;
	struct thca_object object;
};

struct thca_xrcd {
	struct ib_xrcd ib;
	struct thca_object object;
};

struct thca_mr {
	struct ib_mr ib;
	struct thca_object object;
	struct thca_memory memory;
	struct ib_pd *pd;
	u64 start, length;
	int access;
};

struct thca_cq {
	struct ib_cq ib;
	struct thca_object object;
	struct thca_ring ring;
	struct list_head watched;
	/* The position after the last solicited or failed completion. */
	u32 urgent;
	/* The sequence number of the next request for a notification. */
	u32 arming;
};

struct thca_srq {
	struct ib_srq ib;
	struct thca_object object;
	struct thca_ring ring;
	u32 user_index, limit;
	/* The slots form a linked list, and this is its first. */
	u16 head;
};

struct thca_qp {
	struct ib_qp ib;
	struct thca_object object;
	struct thca_ring sq, rq;
	struct list_head watched;
	/* The sequence numbers in it advance with each packet. */
	struct ib_qp_attr attr;
	union ib_gid sgid;
	/* Only an XRC receive QP has one. */
	struct ib_xrcd *xrcd;
	struct thca_cq *send_cq, *recv_cq;
	u32 user_index;
	bool signal_all, established;
	/* In jiffies, when the request at the front runs out of retries. 0 before the first retry. */
	unsigned long deadline;
};

/* The buffers of a work request. */
struct thca_sges {
	u32 count;
	struct ib_sge sge[THCA_MAX_WQE_SIZE / 16];
};

/* A send request, in no adapter's format. */
struct thca_request {
	enum ib_wr_opcode opcode;
	/* False if the rest could not be made sense of. */
	bool valid;
	bool signaled, solicited;
	u32 slots, srq_number, rkey;
	__be32 immediate;
	u64 remote_address, swap_or_add, compare;
	/* The opcode's modifier, which only mlx5 has. */
	u8 modifier;
	/* A masked atomic's size, and its big-endian operands of that size each. */
	u8 masked_size, masked_operands[4 * THCA_MAX_MASKED];
	struct thca_sges sges;
	u32 inline_length;
	u8 inline_data[THCA_MAX_WQE_SIZE];
};

/* A completion, in no adapter's format. */
struct thca_completion {
	enum ib_wc_status status;
	/* Of the send request, also at the receiving end. */
	enum ib_wr_opcode opcode;
	bool is_send, solicited;
	u16 slot, source_lid;
	u32 qp_number, source_qp, user_index, length;
	/* 0 unless the QP is an XRC receive QP. */
	u32 xrc_srq_number;
	__be32 immediate;
};

/* One kind of adapter. */
struct thca_model {
	const char *name;
	enum rdma_driver_id driver_id;
	u32 abi_version, hardware_version, max_wr;
	u16 pci_vendor, pci_device;
	bool roce_only;
	/* Whether the vendor's driver lets a QP go to SQD. */
	bool has_sqd;
	/* Whether an XRC QP that fails raises LAST_WQE_REACHED. That is up to the firmware. */
	bool xrc_raises_last_wqe;

	int (*describe_context)(struct ib_udata *udata);
	u32 (*next_qp_number)(struct thca_qp *qp);

	/* The data path. A model without one leaves the rest NULL. */
	int (*map_cq)(struct thca_cq *cq, struct ib_udata *udata);
	int (*map_srq)(struct thca_srq *srq, struct ib_udata *udata);
	int (*map_qp)(struct thca_qp *qp, struct ib_qp_init_attr *init, struct ib_udata *udata);
	/* Decodes the request at the front of the send queue. False if there is none. */
	bool (*peek_request)(struct thca_qp *qp, struct thca_request *request);
	void (*write_completion)(struct thca_cq *cq, const struct thca_completion *completion);
};

extern const struct thca_model thca_mlx4, thca_mlx5, thca_hns;

struct thca_device {
	struct ib_device ib;
	const struct thca_model *model;
	/* Guards everything below, and every object that is in a table. */
	struct mutex lock;
	struct xarray tables[THCA_KINDS];
	u32 last_number[THCA_KINDS];
	/* The QPs and CQs whose rings the engine has to poll. */
	struct list_head watched_qps, watched_cqs;
	struct task_struct *engine;
};

/* There is one adapter. */
extern struct thca_device *thca;

/* main.c */
u16 thca_lid(u32 port);

/* control.c */
void thca_control_add(void);
void thca_control_remove(void);

/* objects.c. The first three need the lock, and the others take it. */
extern const struct ib_device_ops thca_domain_ops;
u32 thca_next_number(enum thca_kind kind);
int thca_insert(struct thca_object *object, enum thca_kind kind, u32 number);
struct thca_object *thca_find_object(enum thca_kind kind, u32 number);
int thca_add(struct thca_object *object, enum thca_kind kind, struct ib_udata *udata);
void thca_remove(struct thca_object *object);

#define thca_find(type, kind, number) ({					\
	struct thca_object *found = thca_find_object(kind, number);		\
	found ? container_of(found, struct thca_##type, object) : NULL;		\
})

/* A provider may be older or newer than the kernel's headers, so its structs may differ in size. */
#define thca_copy_in(value, udata) \
	ib_copy_from_udata(&(value), udata, min(sizeof(value), (udata)->inlen))
#define thca_copy_out(udata, value) \
	ib_copy_to_udata(udata, &(value), min(sizeof(value), (udata)->outlen))

/* memory.c */
extern const struct ib_device_ops thca_mr_ops;
int thca_ring_map(struct thca_ring *ring, u64 buffer, u64 record, u32 record_size);
void thca_ring_unmap(struct thca_ring *ring);
void *thca_ring_slot(struct thca_ring *ring, u32 index);
__be32 *thca_ring_record(struct thca_ring *ring);
u16 thca_ring_waiting(struct thca_ring *ring);
u64 thca_sges_length(const struct thca_sges *sges);
bool thca_sges_allow(const struct thca_sges *sges, struct ib_pd *pd, int access);
void thca_gather(const struct thca_sges *sges, u8 *data, u32 length);
void thca_scatter(const struct thca_sges *sges, const u8 *data, u32 length);

/* cq.c, srq.c and qp.c. The functions need the lock. */
extern const struct ib_device_ops thca_cq_ops, thca_srq_ops, thca_qp_ops;
void thca_complete(struct thca_cq *cq, const struct thca_completion *completion);
void thca_cq_notify(struct thca_cq *cq);
bool thca_srq_take(struct thca_srq *srq, u16 *slot, struct thca_sges *sges);
void thca_srq_event(struct thca_srq *srq, enum ib_event_type type);
void thca_qp_event(struct thca_qp *qp, enum ib_event_type type);
void thca_qp_fail(struct thca_qp *qp);

/* requester.c */
int thca_engine(void *unused);

/* responder.c. The result is the sender's status. After a RETRY one, it may be tried again. */
enum ib_wc_status thca_deliver(struct thca_qp *sender, const struct thca_request *request,
			       u8 *data, u32 length);

/* mellanox.c: what the rings of mlx4 and mlx5 have in common. */
void thca_mlx_decode_request(struct thca_request *request, u8 opcode, const u8 *at, const u8 *end);
void thca_mlx_decode_receive(struct thca_sges *sges, const u8 *at, const u8 *end);
u8 thca_mlx_opcode(enum ib_wr_opcode opcode);
u8 thca_mlx_syndrome(enum ib_wc_status status);

#endif
