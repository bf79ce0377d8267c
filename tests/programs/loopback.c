/*
 * A preload that keeps other people's test programs apart. They listen on every address at a fixed
 * port, and share one domain file. With this they listen on $TEST_ADDRESS alone, say so by making
 * the file `listening`, and keep the domain file in the current directory.
 */
#include <arpa/inet.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind(int fd, __CONST_SOCKADDR_ARG wanted, socklen_t length)
{
	const struct sockaddr *address = wanted.__sockaddr__;
	struct sockaddr_in6 mapped;
	struct sockaddr_in ours;
	char text[64];

	if (address->sa_family == AF_INET6) {
		snprintf(text, sizeof(text), "::ffff:%s", getenv("TEST_ADDRESS"));
		mapped = *wanted.__sockaddr_in6__;
		inet_pton(AF_INET6, text, &mapped.sin6_addr);
		address = (struct sockaddr *)&mapped;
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
