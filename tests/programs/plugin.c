/* An MPI's transport, as a plugin or as a program. It leaves a QP for its host to post to. */
#include "support.h"

struct pair pair;

struct ibv_qp *start(void);
struct ibv_qp *start(void)
{
	pair = pair_open();
	pair_connect(&pair);
	pair_exchange(&pair);
	printf("exchanged\n");
	return pair.qa;
}

int main(void)
{
	start();
	pair_close(&pair);
	return 0;
}
