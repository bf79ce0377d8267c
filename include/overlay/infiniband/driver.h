/*
 * The part of OFED's <infiniband/driver.h> that applications used. rdma-core still exports these
 * functions, but no longer installs a header for them.
 *
 * The ibv_cmd_ functions were for providers, and must stay out: Open MPI's configure script takes
 * a declaration of ibv_cmd_open_xrcd as the sign to use the modern XRC verbs.
 */
#ifndef INFINIBAND_DRIVER_H
#define INFINIBAND_DRIVER_H

#pragma GCC system_header

#include <infiniband/verbs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where sysfs is mounted. */
const char *ibv_get_sysfs_path(void);

/* Reads dir/file as a string without its final newline. Returns its length, or -1. */
int ibv_read_sysfs_file(const char *dir, const char *file, char *buf, size_t size);

/* After ibv_fork_init, these keep a range of memory out of child processes, and let it in again. */
int ibv_dontfork_range(void *base, size_t size);
int ibv_dofork_range(void *base, size_t size);

/*
 * libfabric takes a driver.h without this name for that of libibverbs 1.1, and then compiles a
 * dummy provider in that release's style. rdma-core loads no provider this way, so it does nothing.
 */
struct verbs_device;
typedef struct verbs_device *(*verbs_driver_init_func)(const char *, int);
static __inline__ void verbs_register_driver(const char *name __attribute__((__unused__)),
					     verbs_driver_init_func init __attribute__((__unused__)))
{
}

#ifdef __cplusplus
}
#endif

#endif
