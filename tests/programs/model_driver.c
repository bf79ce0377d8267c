/*
 * Makes the calls that standard input lists, for suite/model.rs. After each it prints the result,
 * and what lives on the device: domains, SRQs, send QPs, receive-QP handles, and how many of those
 * each receive QP so far has.
 */
#include "support.h"

enum { CONTEXTS = 3, DOMAINS = 6, MOST = 256 };

static struct node nodes[CONTEXTS];
static struct ibv_xrc_domain *domains[DOMAINS];
static struct ibv_srq *srqs[MOST];
static struct ibv_qp *qps[MOST];
static uint32_t numbers[MOST], qp_numbers[MOST];
static int files[3] = { -1 }, srq_count, qp_count, number_count;

static void open_context(struct node *node)
{
	node->context = open_adapter(0);
	node->pd = ibv_alloc_pd(node->context);
	node->send_cq = node->recv_cq = ibv_create_cq(node->context, 1, NULL, NULL, 0);
}

/* Connects a QP, fails it, and polls a flush. Returns an errno, or minus the index of the QP that the flush names. */
static int flush(struct ibv_qp *qp, uint32_t peer)
{
	const enum ibv_qp_state states[] = { IBV_QPS_RESET, IBV_QPS_INIT, IBV_QPS_RTR, IBV_QPS_RTS, IBV_QPS_ERR };
	struct ibv_send_wr wr = { .opcode = IBV_WR_SEND }, *bad;
	struct ibv_wc wc;
	int result, index;

	for (int i = 0; i < COUNT(states); i++)
		if ((result = move_qp(qp, states[i], peer)))
			return result;
	OK(ibv_post_send(qp, &wr, &bad));
	wc = completion(qp->send_cq);
	CHECK_EQ(wc.status, IBV_WC_WR_FLUSH_ERR);
	for (index = 0; index < MOST && qp_numbers[index] != wc.qp_num;)
		index++;
	return -index;
}

/* Returns 0 or an errno, or for a query, minus the state. A closed domain is a stray pointer. */
static int call(const char *name, int slot, int index, int value)
{
	struct node *node = &nodes[slot % CONTEXTS];
	struct ibv_srq_init_attr srq_init = { .attr = { .max_wr = 1, .max_sge = 1 } };
	uint32_t number = index < number_count ? numbers[index] : 0xabcde;
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;
	int result;

	node->domain = domains[slot] ? domains[slot] : (void *)&nodes;
	init = qp_attr(node, IBV_QPT_XRC);
#define ON(wanted) if (strcmp(name, wanted) == 0)
	ON("open") return (domains[slot] = ibv_open_xrc_domain(node->context, files[index], value)) ? 0 : errno;
	ON("close") return (result = ibv_close_xrc_domain(node->domain)) ? result : (domains[slot] = NULL, 0);
	ON("create") return (result = ibv_create_xrc_rcv_qp(&init, &numbers[number_count])) ? result : (number_count++, 0);
	ON("register") return ibv_reg_xrc_rcv_qp(node->domain, number);
	ON("unregister") return ibv_unreg_xrc_rcv_qp(node->domain, number);
	ON("modify") return move_rcv(node, number, value, 2);
	ON("query") return (result = ibv_query_xrc_rcv_qp(node->domain, number, &attr, IBV_QP_STATE, &init)) ? result : -(int)attr.qp_state;
	ON("srq") return (srqs[srq_count] = ibv_create_xrc_srq(node->pd, node->domain, node->recv_cq, &srq_init)) ? (srq_count++, 0) : errno;
	ON("qp") return (qps[qp_count] = ibv_create_qp(node->pd, &init)) ? (qp_numbers[qp_count] = qps[qp_count]->qp_num, qp_count++, 0) : errno;
	ON("destroy_srq") return ibv_destroy_srq(srqs[index]);
	ON("destroy_qp") return ibv_destroy_qp(qps[index]);
	ON("move_qp") return move_qp(qps[index], value, 2);
	ON("flush") return flush(qps[index], value ? qps[index]->qp_num : 2);
	OK(strcmp(name, "reopen"));
	result = ibv_close_device(node->context);
	domains[slot % CONTEXTS] = domains[slot % CONTEXTS + CONTEXTS] = NULL;
	open_context(node);
	return result;
}

static void print_objects(void)
{
	const char *kinds[] = { " domain ", " srq ", "xrc-send", "xrc-recv" }, *objects = sim("objects");
	char qp[32];

	for (int i = 0; i < COUNT(kinds); i++)
		printf(" %d", occurrences(objects, kinds[i]));
	for (int i = 0; i < number_count; i++) {
		snprintf(qp, sizeof(qp), "qp %#x ", numbers[i]);
		printf(" %d", occurrences(objects, qp));
	}
	printf("\n");
}

int main(void)
{
	int slot, index, value;
	char name[32];

	files[1] = domain_file();
	files[2] = domain_file();
	for (int i = 0; i < CONTEXTS; i++)
		open_context(&nodes[i]);
	while (scanf("%31s %d %d %d", name, &slot, &index, &value) == 4) {
		printf("%d", call(name, slot, index, value));
		print_objects();
	}
	return 0;
}
