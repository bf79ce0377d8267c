/* Prints the file that has each function named, as this program would get it. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	Dl_info found;

	for (int i = 1; i < argc; i++) {
		if (!dladdr(dlsym(RTLD_DEFAULT, argv[i]), &found))
			return 1;
		puts(found.dli_fname);
	}
	return 0;
}
