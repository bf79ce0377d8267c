#!/bin/bash
# Usage: run.sh BUILD_DIR
# Runs guest.sh on Debian's kernel with soft-RoCE, under QEMU's software emulation and with no
# network. The kernel and QEMU are unpacked in the build directory, and never installed.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
work=$build/kernel
unpacked=$work/unpacked
PATH=$PATH:/usr/sbin:/sbin
apt() { "$here/../../tools/private-apt.sh" "$build/apt" "$@" >/dev/null; }

unpack() {
	if [[ $(dpkg --print-architecture) != amd64 ]] || ! grep -qx ID=debian /etc/os-release; then
		echo "This test needs Debian on x86-64: the guest runs the host's programs on Debian's kernel." >&2
		exit 1
	fi
	echo "Unpacking Debian's kernel, busybox and QEMU in $unpacked"
	rm -rf "$work"
	mkdir -p "$work/debs/partial"
	cd "$work/debs"
	apt download linux-image-amd64 busybox-static qemu-system-x86 qemu-system-common qemu-system-data seabios
	apt download "$(dpkg-deb -f linux-image-amd64_*.deb Depends | cut -d' ' -f1)"
	# QEMU's libraries, as far as the host lacks them.
	apt install --download-only --no-install-recommends -o Debug::NoLocking=1 -o "Dir::Cache::Archives=$PWD" qemu-system-x86
	for package in ./*.deb; do
		dpkg-deb -x "$package" "$work/new"
	done
	mkdir -p "$work/new/lib"
	[[ -e $work/new/lib/modules ]] || ln -s ../usr/lib/modules "$work/new/lib/modules"
	depmod -b "$work/new" "$(ls "$work/new/lib/modules")"
	cd "$work"
	rm -rf debs
	mv new "$unpacked"
}

make_initramfs() {
	local root=$work/initramfs version module
	version=$(ls "$unpacked/lib/modules")
	rm -rf "$root"
	mkdir -p "$root"/{host,modules}
	cp "$(find "$unpacked"/{,usr/}bin -name busybox -print -quit 2>/dev/null)" "$root/busybox"
	cp "$here/init.sh" "$root/init"
	# Without crc32, `rdma link add` fails obscurely.
	modprobe -C /dev/null -d "$unpacked" -S "$version" -a --show-depends virtio_pci 9pnet_virtio 9p crc32_generic rdma_rxe rdma_ucm dummy |
		awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r module; do
		xz -dcf "$module" >"$root/modules/${module##*/}.image"
		echo "/modules/${module##*/}.image" >>"$root/modules/order"
	done
}

build_programs() {
	local cc=(gcc -D_GNU_SOURCE -O1 -Wall -Wextra -Werror -pthread "-I$here/../support") name
	local support=("$here"/../support/{adapter,process}.c)
	for name in connection multicast; do
		"$build/stage/bin/ofv" build -- "${cc[@]}" -o "$work/$name" "$here/$name.c" "${support[@]}" -lrdmacm -libverbs
	done
	gcc -shared -fPIC -o "$work/standin.so" "$here/../old/standin.c" \
		"-Wl,-soname,libibverbs.so.1,--version-script=$here/../old/standin.map"
	"${cc[@]}" -DLAYOUT_A "-I$here/../old" -o "$work/no_xrc_old" "$here/no_xrc.c" "${support[@]}" "$work/standin.so"
	"$build/stage/bin/ofv" build -- "${cc[@]}" -o "$work/no_xrc" "$here/no_xrc.c" "${support[@]}" -libverbs
}

# boot SECONDS COMMAND: succeeds only if COMMAND does, in time. QEMU's own status says nothing of it.
boot() {
	local multiarch=usr/lib/x86_64-linux-gnu
	echo "$2" >"$work/initramfs/command"
	(cd "$work/initramfs" && find . | cpio --quiet -o -H newc) >"$work/initramfs.cpio"
	LD_LIBRARY_PATH=$unpacked/$multiarch:$unpacked/${multiarch#usr/} QEMU_MODULE_DIR=$unpacked/$multiarch/qemu \
		timeout --foreground "$1" "$unpacked/usr/bin/qemu-system-x86_64" -accel tcg -smp 2 -m 1024 -nic none \
		-nodefaults -display none -serial stdio -no-reboot -L "$unpacked/usr/share/qemu" -L "$unpacked/usr/share/seabios" \
		-kernel "$unpacked"/boot/vmlinuz-* -initrd "$work/initramfs.cpio" -append "console=ttyS0 quiet panic=-1" \
		-virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap </dev/null |
		tr -d '\r' | tee "$work/console"
	grep -qx "guest status 0" "$work/console"
}

[[ -d $unpacked ]] || unpack
make_initramfs
build_programs
boot 900 "bash ${here@Q}/guest.sh ${build@Q}"

echo "Checking that a guest that fails or hangs would fail the run"
if boot 300 "exit 3" >/dev/null || ! grep -qx "guest status 3" "$work/console" || boot 20 "sleep 1000" >/dev/null 2>&1; then
	echo "It would not." >&2
	exit 1
fi
