#!/bin/bash
# Usage: debian-root.sh BUILD_DIR aarch64|ppc64le
# Prints the path of a directory with Debian's C library and rdma-core for another processor. Programs
# link with its libraries, and run on them with `qemu-PROCESSOR-static -L DIRECTORY`. It is unpacked
# under BUILD_DIR/debian the first time, which needs no root and installs nothing.
set -euo pipefail
declare -A architectures=([aarch64]=arm64 [ppc64le]=ppc64el)
architecture=${architectures[$2]:?is not aarch64 or ppc64le}
packages=(libc6 libgcc-s1 libstdc++6 libnl-{,route-}3-200 ibverbs-providers libibverbs{1,-dev} librdmacm{1,-dev})
tools=$(dirname "$(realpath "$0")")

mkdir -p "$1/debian"
root=$(realpath "$1/debian")/$2
exec 9>"$root.lock"
flock 9
if [[ ! -f $root/.complete || $(<"$root/.complete") != "${packages[*]}" ]]; then
	echo "Fetching Debian's libraries for $2" >&2
	rm -rf "$root" "$root.apt"
	mkdir -p "$root" "$root.apt"
	cd "$root.apt"
	printf 'APT::Architecture "%s"; APT::Architectures { "%s"; }; Dir::State::status "/dev/null";\n' \
		"$architecture" "$architecture" >apt.conf
	APT_CONFIG=$PWD/apt.conf "$tools/private-apt.sh" state download "${packages[@]}" >&2
	for package in ./*.deb; do
		dpkg-deb -x "$package" "$root"
	done
	# An absolute link would lead to this machine's files.
	find "$root" -lname '/*' | while read -r link; do
		ln -sfnr "$root$(readlink "$link")" "$link"
	done
	cd "$root"
	rm -rf "$root.apt"
	echo "${packages[*]}" >.complete
fi
echo "$root"
