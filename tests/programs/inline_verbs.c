/*
 * Calls ibv_exp_query_device, ibv_exp_destroy_dct and ibv_exp_create_mr by the same steps as
 * MLNX_OFED's inline verbs, for `ofv check` to find. None leaves its name in the binary.
 */
#include <stddef.h>

enum { CONTEXT_SIZE = 0x148, SLOTS = 82 };

struct table {
	int (*slots[SLOTS])(void);
	size_t size;
};

const char message[] = "%s: invalid comp_mask !!!";

static struct table *table_of(char *context)
{
	size_t *before = (size_t *)context;

	if (!(before[-2] & 1ULL << 62))
		return NULL;
	return (struct table *)(context + CONTEXT_SIZE - before[-1]) - 1;
}

#define VERB(name, back) \
	int name(char *context) \
	{ \
		struct table *table = table_of(context); \
		if (!table || table->size < back || !table->slots[SLOTS + 1 - back / 8]) \
			return -1; \
		return table->slots[SLOTS + 1 - back / 8](); \
	}

VERB(first, 32)
VERB(second, 56)
VERB(third, 288)
