/* Prints what each way of asking says of the first device file: its type and its numbers. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define PATH "/dev/infiniband/uverbs0"
/* What programs built against glibc before 2.33 call. Today's headers do not have them. */
#define OLD(name, first) ((int (*)(int, first, struct stat *))dlsym(RTLD_DEFAULT, name))

static struct stat found;

static void show(int result)
{
	printf("%d %d %u:%u\n", result, S_ISCHR(found.st_mode), major(found.st_rdev), minor(found.st_rdev));
	found = (struct stat){ 0 };
}

int main(void)
{
	int fd = openat(AT_FDCWD, PATH, O_RDWR);

	show(stat(PATH, &found));
	show(lstat(PATH, &found));
	show(fstat(fd, &found));
	show(fstatat(AT_FDCWD, PATH, &found, 0));
	show(fstatat(fd, "", &found, AT_EMPTY_PATH));
	show(OLD("__xstat", const char *)(1, PATH, &found));
	show(OLD("__lxstat", const char *)(1, PATH, &found));
	show(OLD("__fxstat", int)(1, fd, &found));
	show(OLD("__xstat", const char *)(1, "/dev/null", &found));
	return access(PATH, R_OK | W_OK) || !access("/dev/infiniband/uverbs2", F_OK);
}
