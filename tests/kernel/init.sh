#!/busybox sh
# shellcheck shell=sh
# The guest's first process. It runs /command in the host's file system, which is read-only.
[ $$ = 1 ] || exit 1 # It ends with a reboot.
/busybox mkdir -p /bin
/busybox --install -s /bin
while read -r module; do
	insmod "$module"
done </modules/order
mount -t 9p -o trans=virtio,version=9p2000.L,ro,cache=loose,msize=262144 host /host &&
	mount -t proc proc /host/proc &&
	mount -t sysfs sysfs /host/sys &&
	mount -t devtmpfs devtmpfs /host/dev &&
	mount -t tmpfs tmpfs /host/run &&
	PATH=/usr/sbin:/usr/bin:/sbin:/bin /bin/chroot /host /bin/bash -c "$(cat /command)"
echo "guest status $?"
reboot -f
