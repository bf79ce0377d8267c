/*
 * A preload that keeps other people's test programs apart. They listen on every address at a fixed
 * port, and share one domain file. With this they listen on $TEST_ADDRESS alone, say so by making
 * the file `listening`, and keep the domain file in the current directory.
 */
#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind(int fd, __CONST_SOCKADDR_ARG wanted, socklen_t length)
{
	const struct sockaddr *address = wanted.__sockaddr__;
	struct sockaddr_in ours;

	if (address->sa_family == AF_INET6) {
		errno = EADDRNOTAVAIL;
		return -1;
	}
	if (address->sa_family == AF_INET) {
		ours = *wanted.__sockaddr_in__;
		ours.sin_addr.s_addr = inet_addr(getenv("TEST_ADDRESS"));
		address = (struct sockaddr *)&ours;
	}
	return syscall(SYS_bind, fd, address, length);
}

int listen(int fd, int backlog)
{
	int result = syscall(SYS_listen, fd, backlog);

	mknod("listening", S_IFREG | 0600, 0);
	return result;
}

static const char *private(const char *path)
{
	return strcmp(path, "/tmp/xrc_domain") ? path : "xrc_domain";
}

int open(const char *path, int flags, mode_t mode)
{
	return ((__typeof__(&open))dlsym(RTLD_NEXT, "open"))(private(path), flags, mode);
}

int unlink(const char *path)
{
	return ((__typeof__(&unlink))dlsym(RTLD_NEXT, "unlink"))(private(path));
}
