/*
 * Stands in front of the shim in a copy of the installed tree, and makes one result of the
 * experimental verbs wrong. $SPOIL says which. The shim itself is at the path SHIM.
 */
#include <dlfcn.h>
#include <infiniband/verbs_exp.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(&name))dlsym(dlopen(SHIM, RTLD_NOW), "ofv_exp_" #name))

int post_send(struct ibv_qp *, struct ibv_exp_send_wr *, struct ibv_exp_send_wr **) __asm__("ofv_exp_post_send");
int poll_cq(struct ibv_cq *, int, struct ibv_exp_wc *, uint32_t) __asm__("ofv_exp_poll_cq");
int memcpy_dm(struct ibv_exp_dm *, struct ibv_exp_memcpy_dm_attr *) __asm__("ofv_exp_memcpy_dm");
int query_device(struct ibv_context *, struct ibv_exp_device_attr *) __asm__("ofv_exp_query_device");

static uint32_t *reply;

static int spoils(const char *what)
{
	return !strcmp(getenv("SPOIL"), what);
}

int post_send(struct ibv_qp *qp, struct ibv_exp_send_wr *wr, struct ibv_exp_send_wr **bad)
{
	__typeof__(wr->ext_op.masked_atomics) *masked = &wr->ext_op.masked_atomics;
	struct ibv_exp_cmp_swap *swap = &masked->wr_data.inline_data.op.cmp_swap;
	int is_swap = wr->exp_opcode == IBV_EXP_WR_EXT_MASKED_ATOMIC_CMP_AND_SWP;

	reply = (uint32_t *)(uintptr_t)wr->sg_list->addr;
	if (spoils("masks") && is_swap && masked->log_arg_sz == 4)
		swap->swap_mask = swap->compare_mask;
	if (spoils("compare") && is_swap && masked->log_arg_sz == 2)
		swap->compare_mask = 0;
	if (spoils("boundaries") && !is_swap && masked->log_arg_sz == 3)
		masked->wr_data.inline_data.op.fetch_add.field_boundary = 0;
	if (spoils("key") && masked->log_arg_sz == 5)
		masked->rkey ^= 0x100;
	return REAL(post_send)(qp, wr, bad);
}

int poll_cq(struct ibv_cq *cq, int entries, struct ibv_exp_wc *wc, uint32_t size)
{
	int count = REAL(poll_cq)(cq, entries, wc, size);

	if (count != 1)
		return count;
	if (wc->exp_opcode == IBV_EXP_WC_MASKED_FETCH_ADD && wc->byte_len == 4) {
		if (spoils("order"))
			*reply = __builtin_bswap32(*reply);
		reply[1] ^= spoils("overrun");
		wc->byte_len <<= spoils("size");
		wc->exp_opcode = spoils("opcode") ? IBV_EXP_WC_FETCH_ADD : wc->exp_opcode;
	}
	if (spoils("stamp"))
		wc->timestamp = 0;
	return count;
}

int memcpy_dm(struct ibv_exp_dm *dm, struct ibv_exp_memcpy_dm_attr *attr)
{
	if (spoils("offset"))
		attr->dm_offset = 0;
	return REAL(memcpy_dm)(dm, attr);
}

int query_device(struct ibv_context *context, struct ibv_exp_device_attr *attr)
{
	int error = REAL(query_device)(context, attr);

	/* These two are not wrong: they are what another adapter would say. */
	if (spoils("no clock"))
		attr->hca_core_clock = 0;
	if (spoils("no large sizes"))
		attr->masked_atomic.masked_log_atomic_arg_sizes &= 4 | 8;
	return error;
}
