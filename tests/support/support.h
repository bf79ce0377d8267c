/* What the C tests share. All of it is written in the legacy API, and builds for every layout. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <infiniband/verbs.h>

#include "test.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, "%s", #condition))
#define CHECK_EQ(actual, expected) \
	check_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define OK(call) CHECK_EQ(call, 0)
/* A verb returns this errno, and sets it too. */
#define FAILS(call, code) (errno = 0, CHECK_EQ(call, code), CHECK_EQ(errno, code))
#define FAILS_NULL(call, code) (errno = 0, CHECK(!(call)), CHECK_EQ(errno, code))
#define AWAIT(condition) \
	for (double start_ = now(); !(condition); usleep(100)) \
		if (now() - start_ > 60) \
			fail(__FILE__, __LINE__, "timed out waiting for %s", #condition)
#define COUNT(array) ((int)(sizeof(array) / sizeof(*(array))))

__attribute__((noreturn, format(printf, 3, 4)))
void fail(const char *file, int line, const char *format, ...);
void check_equal(const char *file, int line, const char *what, long long actual, long long expected);
double now(void);
/* How often to repeat something: a little under valgrind or qemu-user, and a lot under `make soak`. */
int rounds(int usually);

/* Processes and threads. */
pid_t spawn(void (*body)(int), int argument);
void join(pid_t pid);
void kill_and_reap(pid_t pid);
void *shared_memory(size_t size);
pthread_t start_thread(void *(*body)(void *), void *argument);
void *join_thread(pthread_t thread);
/* Whether this thread of the process is blocked in the kernel. No thread has the id 0. */
int is_asleep(int thread_id);

/* The simulator. An answer is valid until the thread's next order. */
int have_simulator(void);
__attribute__((format(printf, 1, 2))) const char *sim(const char *format, ...);
int sim_number(const char *order);
int occurrences(const char *text, const char *wanted);

/* The simulator lists its live objects, and so does the driver in tests/kernel. */
int can_list_objects(void);
/* How many of them have this text in their line. */
__attribute__((format(printf, 1, 2))) int live(const char *format, ...);

/* A context with all that it takes to send and receive. Its SRQ starts full. */
enum { SLOTS = 16, MESSAGE = 256, ALL_ACCESS = 15 };
struct node {
	struct ibv_context *context;
	struct ibv_pd *pd;
	struct ibv_cq *send_cq, *recv_cq;
	struct ibv_mr *mr;
	struct ibv_xrc_domain *domain;
	struct ibv_srq *srq;
	uint64_t word;
	char outbox[MESSAGE], window[MESSAGE], inbox[SLOTS][MESSAGE];
};

int domain_file(void);
struct ibv_context *open_adapter(int index);
struct node *node_open(int domain_file);
struct node *node_open_on(int adapter, int domain_file);
struct node *node_open_in(struct ibv_context *context, int domain_file);
/* Checks every step, and with the process's last node, that nothing of it is left on the device. */
void node_close(struct node *node);

/* QPs. `prepare` fills in a transition with RC's attributes, and returns its mask. */
struct ibv_qp_init_attr qp_attr(struct node *node, enum ibv_qp_type type);
struct ibv_qp *xrc_qp(struct node *node);
struct ibv_srq *xrc_srq(struct node *node, int requests);
struct ibv_qp *rc_qp(struct node *node);
uint32_t rcv_qp(struct node *node);
int prepare(struct ibv_qp_attr *attr, struct ibv_context *peers_adapter, enum ibv_qp_state state, uint32_t peer);
int move_qp(struct ibv_qp *qp, enum ibv_qp_state state, uint32_t peer);
int move_rcv(struct node *node, uint32_t number, enum ibv_qp_state state, uint32_t peer);
void connect_qp(struct ibv_qp *qp, uint32_t peer);
void connect_rcv(struct node *node, uint32_t number, uint32_t peer);
struct ibv_qp_attr query_qp(struct ibv_qp *qp);
struct ibv_qp_attr query_rcv(struct node *node, uint32_t number);
/* A new IBV_QPT_XRC QP of `from`, connected to a receive QP that `to` can reach. */
struct ibv_qp *sender_to(struct node *from, struct node *to, uint32_t number);

/* Two nodes with an IBV_QPT_XRC QP each. */
struct pair {
	struct node *a, *b;
	struct ibv_qp *qa, *qb;
};
struct pair pair_open(void);
void pair_connect(struct pair *pair);
void pair_reconnect(struct pair *pair);
void pair_exchange(struct pair *pair);
void pair_close(struct pair *pair);

/* Messages. Every byte of one follows from its tag. */
void compose(char *message, uint32_t tag);
struct ibv_sge sge_of(struct node *node, void *address, uint32_t length);
struct ibv_wc completion(struct ibv_cq *cq);
void post_receive(struct node *node, struct ibv_srq *srq, int slot);
/* A signalled request for one buffer. `perform` posts it, and waits for its completion. */
struct ibv_send_wr request(enum ibv_wr_opcode opcode, struct ibv_sge *sge, uint32_t srq_num);
enum ibv_wc_status perform(struct ibv_qp *qp, struct ibv_send_wr *wr);
enum ibv_wc_status send_tag(struct node *from, struct ibv_qp *qp, uint32_t srq_num, uint32_t tag);
/* Verifies the next message, and posts its buffer again. */
struct ibv_wc expect_tag(struct node *node, uint32_t tag);
void pass_message(struct node *from, struct ibv_qp *qp, struct node *to);

/* Writes into the window of `to`, with these keys. */
enum ibv_wc_status write_to(struct node *from, struct ibv_qp *qp, struct node *to, uint32_t lkey, uint32_t rkey);

/* Failures. Each leaves its completions to the caller. */
enum { BAD_KEY = 0x1234 };
/* Posts a send that fails `qp` before anything leaves it. */
void post_with_bad_key(struct node *from, struct ibv_qp *qp);
/* Posts a send that no receive of `to` has room for, which fails both ends. */
void post_too_long(struct node *from, struct ibv_qp *qp, struct node *to);
/* What `qa` does once it has failed. These call no control verb on it, and leave `qb` in ERR. */
void check_receives_nothing(struct pair *pair);
void check_dead_both_ways(struct pair *pair);

/* Events. */
struct ibv_async_event next_event(struct ibv_context *context);
void expect_no_event(struct ibv_context *context);
/* Reads and acknowledges all that are waiting, and counts those of one type. */
int drain_events(struct ibv_context *context, enum ibv_event_type type);

#endif
