/*
 * Runs the test that the command line names. With --list, it prints a line for each variant of each
 * test: the name, the adapter that it needs, and the variant's words.
 */
#include "support.h"

static struct test *tests, **last = &tests;

void add_test(struct test *test)
{
	*last = test;
	last = &test->next;
}

static int list(void)
{
	CHECK(tests);
	for (struct test *test = tests; test; test = test->next)
		for (char *variants = strdupa(test->variants); variants;)
			printf("%s %s %s\n", test->name, test->needs, strsep(&variants, ";"));
	return 0;
}

int main(int argc, char **argv)
{
	if (argc == 2 && strcmp(argv[1], "--list") == 0)
		return list();
	for (struct test *test = tests; argc == 2 && test; test = test->next) {
		if (strcmp(test->name, argv[1]) == 0) {
			test->run();
			if (can_list_objects())
				CHECK_EQ(live("pid="), 0);
			return 0;
		}
	}
	fprintf(stderr, "usage: %s TEST|--list\n", argv[0]);
	return 2;
}
