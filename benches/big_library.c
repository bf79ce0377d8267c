/*
 * Usage: big_library LIBRARY MB sparse|filled
 * Loads a copy of the library that has so many more megabytes of code, and opens the adapter. Prints how many
 * pages of that code are resident afterwards, and the milliseconds of CPU that loading it has added to that.
 */
#include "support.h"

#include <dlfcn.h>
#include <link.h>
#include <time.h>

enum { MB = 1 << 20, START = 4 * MB };

static char bytes[MB];

static size_t read_file(const char *name)
{
	FILE *file = fopen(name, "r");
	size_t size;

	CHECK(file && (size = fread(bytes, 1, MB, file)));
	OK(fclose(file));
	return size;
}

/* The new segment takes the place of the last program header, which is one that the loader can do without. */
static void enlarge(const char *name, size_t megabytes, int is_filled)
{
	size_t size = read_file(name);
	ElfW(Ehdr) *file = (void *)bytes;
	ElfW(Phdr) *last = (ElfW(Phdr) *)(bytes + file->e_phoff) + file->e_phnum - 1;
	int fd = open("big.so", O_WRONLY | O_CREAT | O_EXCL, 0700);
	Dl_info libc;

	CHECK_EQ(last->p_type, PT_GNU_RELRO);
	*last = (ElfW(Phdr)){
		.p_type = PT_LOAD, .p_flags = PF_R | PF_X, .p_offset = START, .p_vaddr = START,
		.p_filesz = megabytes * MB, .p_memsz = megabytes * MB, .p_align = getpagesize(),
	};
	CHECK_EQ(write(fd, bytes, size), size);
	OK(ftruncate(fd, START + megabytes * MB));
	/* Zeros would be quicker to search than code. */
	CHECK(dladdr(stdout, &libc) && read_file(libc.dli_fname) == MB);
	for (size_t i = 0; is_filled && i < megabytes; i++)
		CHECK_EQ(pwrite(fd, bytes, MB, START + i * MB), MB);
	OK(close(fd));
}

static double open_ms(void)
{
	struct timespec start, end;
	struct ibv_context *context;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
	context = open_adapter(0);
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
	OK(ibv_close_device(context));
	return (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6;
}

static size_t resident_pages(uintptr_t start, size_t size)
{
	FILE *map = fopen("/proc/self/pagemap", "r");
	size_t page = getpagesize(), count = 0;
	uint64_t entry;

	CHECK(map && fseek(map, start / page * sizeof(entry), SEEK_SET) == 0);
	for (size_t i = 0; i < size / page; i++) {
		CHECK(fread(&entry, sizeof(entry), 1, map));
		count += entry >> 63;
	}
	return count;
}

int main(int argc, char **argv)
{
	struct link_map *library;
	double first;

	CHECK_EQ(argc, 4);
	enlarge(argv[1], atoi(argv[2]), strcmp(argv[3], "filled") == 0);
	open_ms();
	CHECK(library = dlopen("./big.so", RTLD_NOW));
	OK(unlink("big.so"));
	first = open_ms();
	printf("%zu %f\n", resident_pages(library->l_addr + START, atol(argv[2]) * MB), first - open_ms());
	return 0;
}
