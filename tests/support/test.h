/*
 * Defines the tests of a program, which main.c lists and runs.
 *
 * TEST(name) runs on any adapter, so it may rely only on what the kernel or the InfiniBand
 * specification promises. SIM_TEST(name, "variants") needs the simulator, and runs once for each
 * of the variants, which semicolons separate. A variant is options for `ofv sim` and NAME=value
 * settings.
 */
#ifndef TEST_H
#define TEST_H

struct test {
	const char *name, *needs, *variants;
	void (*run)(void);
	struct test *next;
};

void add_test(struct test *test);

#define TEST_THAT_NEEDS(needs, name, variants) \
	static void name(void); \
	__attribute__((constructor)) static void add_##name(void) \
	{ \
		static struct test test = { #name, needs, variants, name, 0 }; \
		add_test(&test); \
	} \
	static void name(void)

#define TEST(name) TEST_THAT_NEEDS("any", name, "")
#define SIM_TEST(name, variants) TEST_THAT_NEEDS("simulator", name, variants)

#endif
