/*
 * A step for job.c, from a library that opens the adapter again and again, each time with another fault in its dynamic
 * section. The loader would refuse most of them in a file, so its program header is pointed at a faulty copy.
 */
#include "support.h"

#include <link.h>
#include <sys/mman.h>

extern ElfW(Ehdr) __ehdr_start;

/* They have initial values so as to be in the file's part of their segment. */
static ElfW(Dyn) copy[64] = { { .d_tag = 1 } };
static uint32_t noise[256] = { 1 };

static void open_with(ElfW(Phdr) *dynamic)
{
	/* With another size it passes for another library, and is examined again. */
	dynamic->p_filesz++;
	OK(ibv_close_device(open_adapter(0)));
}

static void spoil_each_entry(ElfW(Phdr) *dynamic, uintptr_t value)
{
	const long tags[] = { DT_STRTAB, DT_SYMTAB, DT_HASH, DT_GNU_HASH, DT_VERNEED, DT_JMPREL, DT_PLTRELSZ };

	for (int i = 0; i < COUNT(tags); i++) {
		for (int n = 0; n == 0 || _DYNAMIC[n - 1].d_tag != DT_NULL; n++) {
			copy[n] = _DYNAMIC[n];
			if (copy[n].d_tag == tags[i])
				copy[n].d_un.d_val = value;
			/* A table is read only where the better ones are missing. */
			else if ((copy[n].d_tag == DT_GNU_HASH && (tags[i] == DT_HASH || i > 4)) || (copy[n].d_tag == DT_HASH && i > 4))
				copy[n].d_tag = DT_DEBUG;
		}
		open_with(dynamic);
	}
}

void step_spoil(void)
{
	const uintptr_t base = (uintptr_t)&__ehdr_start;
	ElfW(Phdr) *headers = (void *)(base + __ehdr_start.e_phoff), *dynamic = NULL;
	uintptr_t end = 0;

	for (int i = 0; i < __ehdr_start.e_phnum; i++) {
		if (headers[i].p_type == PT_DYNAMIC)
			dynamic = &headers[i];
		if (headers[i].p_type == PT_LOAD)
			end = headers[i].p_vaddr + headers[i].p_filesz;
	}
	OK(mprotect(&__ehdr_start, getpagesize(), PROT_READ | PROT_WRITE | PROT_EXEC));
	dynamic->p_vaddr = (uintptr_t)copy - base;
	spoil_each_entry(dynamic, 0);
	spoil_each_entry(dynamic, -1);
	spoil_each_entry(dynamic, end - 3);
	for (int kind = 0; kind < 3; kind++) {
		for (int i = 0; i < COUNT(noise); i++)
			noise[i] = kind == 0 ? 0 : kind == 1 ? ~0u : random() % 40;
		spoil_each_entry(dynamic, (uintptr_t)noise - base);
	}

	/* A section that is cut short, one that is outside the library, and none. */
	dynamic->p_vaddr = end - 3;
	open_with(dynamic);
	dynamic->p_vaddr = 1ul << 46;
	open_with(dynamic);
	dynamic->p_type = PT_NULL;
	open_with(dynamic);
	puts("survived");
}
