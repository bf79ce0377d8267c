/*
 * The bytes of a masked atomic in the send queue, beside those that MLNX_OFED wrote there. The expected
 * ones were recorded from mlx5_exp_post_send in the libmlx5 of MLNX_OFED 4.9-7.1.0.0, on a queue in plain
 * memory, for the request that `post` makes and a QP with the number 0x717273.
 */
#include "atomics.h"

#include <dlfcn.h>

enum { QP_NUMBER_AT = 4, SIZE_AT = 7, SEGMENT = 16 };

static const struct recording {
	int type, opcode, size, flags, signals_all;
	const char *bytes;
} recordings[] = {
	{ IBV_QPT_RC, SWAP, 4, 2, 0,
	  "08000014717273040000000800000000" "11121314151617202122232400000000" "c4c5c6c7a4a5a6a7e4e5e6e784858687"
	  "00000004616263645152535455565758" },
	{ IBV_QPT_RC, SWAP, 8, 2, 0,
	  "09000014717273050000000800000000" "11121314151617202122232400000000" "c0c1c2c3c4c5c6c7a0a1a2a3a4a5a6a7"
	  "e0e1e2e3e4e5e6e78081828384858687" "00000008616263645152535455565758" },
	{ IBV_QPT_RC, SWAP, 16, 2, 0,
	  "0a000014717273070000000800000000" "11121314151617202122232400000000" "c0c1c2c3c4c5c6c7c8c9cacbcccdcecf"
	  "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf" "e0e1e2e3e4e5e6e7e8e9eaebecedeeef" "808182838485868788898a8b8c8d8e8f"
	  "00000010616263645152535455565758" },
	{ IBV_QPT_RC, SWAP, 32, 2, 0,
	  "0b0000147172730b0000000800000000" "11121314151617202122232400000000" "c0c1c2c3c4c5c6c7c8c9cacbcccdcecf"
	  "d0d1d2d3d4d5d6d7d8d9dadbdcdddedf" "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf" "b0b1b2b3b4b5b6b7b8b9babbbcbdbebf"
	  "e0e1e2e3e4e5e6e7e8e9eaebecedeeef" "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff" "808182838485868788898a8b8c8d8e8f"
	  "909192939495969798999a9b9c9d9e9f" "00000020616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 4, 2, 0,
	  "08000015717273040000000800000000" "11121314151617202122232400000000" "84858687a4a5a6a70000000000000000"
	  "00000004616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 8, 2, 0,
	  "09000015717273040000000800000000" "11121314151617202122232400000000" "8081828384858687a0a1a2a3a4a5a6a7"
	  "00000008616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 16, 2, 0,
	  "0a000015717273050000000800000000" "11121314151617202122232400000000" "808182838485868788898a8b8c8d8e8f"
	  "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf" "00000010616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 32, 2, 0,
	  "0b000015717273070000000800000000" "11121314151617202122232400000000" "808182838485868788898a8b8c8d8e8f"
	  "909192939495969798999a9b9c9d9e9f" "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf" "b0b1b2b3b4b5b6b7b8b9babbbcbdbebf"
	  "00000020616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, SWAP, 4, 2, 0,
	  "08000014717273050000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "c4c5c6c7a4a5a6a7e4e5e6e784858687" "00000004616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, SWAP, 8, 2, 0,
	  "09000014717273060000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "c0c1c2c3c4c5c6c7a0a1a2a3a4a5a6a7" "e0e1e2e3e4e5e6e78081828384858687" "00000008616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, SWAP, 16, 2, 0,
	  "0a000014717273080000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "c0c1c2c3c4c5c6c7c8c9cacbcccdcecf" "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf" "e0e1e2e3e4e5e6e7e8e9eaebecedeeef"
	  "808182838485868788898a8b8c8d8e8f" "00000010616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, SWAP, 32, 2, 0,
	  "0b0000147172730c0000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "c0c1c2c3c4c5c6c7c8c9cacbcccdcecf" "d0d1d2d3d4d5d6d7d8d9dadbdcdddedf" "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf"
	  "b0b1b2b3b4b5b6b7b8b9babbbcbdbebf" "e0e1e2e3e4e5e6e7e8e9eaebecedeeef" "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
	  "808182838485868788898a8b8c8d8e8f" "909192939495969798999a9b9c9d9e9f" "00000020616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, ADD, 4, 2, 0,
	  "08000015717273050000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "84858687a4a5a6a70000000000000000" "00000004616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, ADD, 8, 2, 0,
	  "09000015717273050000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "8081828384858687a0a1a2a3a4a5a6a7" "00000008616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, ADD, 16, 2, 0,
	  "0a000015717273060000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "808182838485868788898a8b8c8d8e8f" "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf" "00000010616263645152535455565758" },
	{ IBV_QPT_XRC_SEND, ADD, 32, 2, 0,
	  "0b000015717273080000000800000000" "00313233000000000000000000000000" "11121314151617202122232400000000"
	  "808182838485868788898a8b8c8d8e8f" "909192939495969798999a9b9c9d9e9f" "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf"
	  "b0b1b2b3b4b5b6b7b8b9babbbcbdbebf" "00000020616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 8, 0, 0,
	  "09000015717273040000000000000000" "11121314151617202122232400000000" "8081828384858687a0a1a2a3a4a5a6a7"
	  "00000008616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 8, 0, 1,
	  "09000015717273040000000800000000" "11121314151617202122232400000000" "8081828384858687a0a1a2a3a4a5a6a7"
	  "00000008616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 8, 1, 0,
	  "09000015717273040000008000000000" "11121314151617202122232400000000" "8081828384858687a0a1a2a3a4a5a6a7"
	  "00000008616263645152535455565758" },
	{ IBV_QPT_RC, ADD, 8, 7, 0,
	  "09000015717273040000008a00000000" "11121314151617202122232400000000" "8081828384858687a0a1a2a3a4a5a6a7"
	  "00000008616263645152535455565758" },
};

/* The start of the send queue, from mlx5's own mlx5dv_init_obj. */
static const unsigned char *send_queue(struct ibv_qp *qp)
{
	struct { void *doorbell; const unsigned char *send_queue; uint64_t rest[32]; } found = { 0 };
	void *objects[32] = { qp, &found };
	int (*describe)(void *, uint64_t) = dlsym(dlopen("libmlx5.so.1", RTLD_NOW | RTLD_NOLOAD), "mlx5dv_init_obj");

	CHECK(describe);
	OK(describe(objects, 1));
	return found.send_queue;
}

/* A flag that means nothing changes no byte. */
static void post(struct ibv_qp *qp, const struct recording *recording, int has_stray_flag)
{
	/* The reply's length is that of the operands, whatever the buffer's. */
	struct ibv_sge reply = { 0x5152535455565758, 64, 0x61626364 };
	struct ibv_exp_send_wr *wr = GUARDED(send_wr), *bad;
	operands_t operands;

	for (int word = 0; word < 16; word++)
		operands[word / 4][word % 4] = 0x8081828384858687 + 0x0808080808080808ULL * word;
	masked_request(wr, recording->opcode, recording->size, operands, &reply, 0x1112131415161720, 0x21222324);
	wr->xrc_remote_srq_num = 0x313233;
	wr->exp_send_flags = IBV_EXP_SEND_EXT_ATOMIC_INLINE | recording->flags | (has_stray_flag ? 1 << 20 : 0);
	OK(ibv_exp_post_send(qp, wr, &bad));
}

static void compare(struct ibv_qp *qp, const char *expected)
{
	unsigned char request[64 * SEGMENT];
	char text[2 * sizeof(request) + 1] = "";

	memcpy(request, send_queue(qp), send_queue(qp)[SIZE_AT] * SEGMENT);
	CHECK_EQ(request[QP_NUMBER_AT] << 16 | request[QP_NUMBER_AT + 1] << 8 | request[QP_NUMBER_AT + 2], qp->qp_num);
	memcpy(request + QP_NUMBER_AT, "\x71\x72\x73", 3);
	for (int i = 0; i < request[SIZE_AT] * SEGMENT; i++)
		sprintf(text + 2 * i, "%02x", request[i]);
	if (strcmp(text, expected))
		fail(__FILE__, __LINE__, "the request is\n%s, and MLNX_OFED's was\n%s", text, expected);
}

TEST(a_masked_atomic_has_the_bytes_that_mlnx_ofed_gave_it)
{
	struct node *node = node_open(-1);

	for (int i = 0; i < 2 * COUNT(recordings); i++) {
		const struct recording *recording = &recordings[i / 2];
		struct ibv_exp_qp_init_attr *attr = atomic_init_attr(node, recording->type, 1, 32);
		struct ibv_qp *qp;

		attr->sq_sig_all = recording->signals_all;
		qp = exp_qp(node->context, attr);
		/* The keys are made up, so the request fails, and stays where it is. */
		exp_connect(qp, qp->qp_num, IBV_QPS_RTS);
		if (has_masked_atomics(qp)) {
			post(qp, recording, i % 2);
			compare(qp, recording->bytes);
		}
		OK(ibv_destroy_qp(qp));
	}
	node_close(node);
}

/* The provider adds that fence to every request but a raw one. */
TEST(a_masked_atomic_after_an_invalidation_has_the_fence_that_mlnx_ofed_gave_it)
{
	enum { LOCAL_INVALIDATE = 7, BLOCK = 4 * SEGMENT, CONTROL_BITS_AT = 11, SMALL_FENCE = 0x20, FENCE = 0x80 };
	struct node *node = node_open(-1);

	for (int i = 0; i < 4; i++) {
		const struct recording atomic = { .opcode = SWAP, .size = 8, .flags = i % 2 };
		struct ibv_qp *qp = exp_qp(node->context, atomic_init_attr(node, IBV_QPT_RC, 2, 32));
		struct ibv_exp_send_wr invalidation, *bad;

		exp_connect(qp, qp->qp_num, IBV_QPS_RTS);
		exp_request(&invalidation, LOCAL_INVALIDATE, NULL, 0);
		invalidation.num_sge = 0;
		if (has_masked_atomics(qp)) {
			const unsigned char *queue = send_queue(qp);

			OK(ibv_exp_post_send(qp, &invalidation, &bad));
			post(qp, &atomic, i / 2);
			queue += (queue[SIZE_AT] * SEGMENT + BLOCK - 1) / BLOCK * BLOCK;
			CHECK_EQ(queue[CONTROL_BITS_AT], atomic.flags ? FENCE : SMALL_FENCE);
		}
		OK(ibv_destroy_qp(qp));
	}
	node_close(node);
}
