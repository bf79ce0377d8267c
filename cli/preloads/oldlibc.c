/*
 * What glibc 2.17 forgave and a known old program relies on. `ofv run --old-libc` preloads this.
 */
#include <string.h>

/*
 * Intel MPI 2018 asks for the next token when no string was ever given. glibc 2.17 answered NULL,
 * and today's crashes.
 */
char *strtok(char *text, const char *separators)
{
	static char *rest;

	return text || rest ? strtok_r(text, separators, &rest) : NULL;
}
