#!/bin/bash
# Usage: need-packages.sh GROUP...
# Installs the Debian or Ubuntu packages that these groups need and this machine lacks. On another
# distribution, or with INSTALL_PACKAGES=no, it only names them.
set -euo pipefail

# The group, the package, and a command or a file pattern that shows it on any distribution.
table() {
	cat <<-'END'
		build gcc gcc
		build libc6-dev /usr/include/stdio.h
		build binutils ld.bfd
		build pkg-config pkg-config
		build libclang-dev /usr/lib*/{,*/,*/lib*/}libclang*.so*
		build libibverbs-dev /usr/include/infiniband/verbs.h
		build librdmacm-dev /usr/include/rdma/rdma_cma.h
		build ibverbs-providers /usr/lib*/{,*/}libmlx5.so.1
		test g++ g++
		test clang clang
		test ibverbs-utils ibv_xsrq_pingpong
		test perftest ib_send_bw
		test valgrind valgrind
		test abigail-tools abidiff
		test autoconf autoconf
		test automake automake
		test flex flex
		test bison bison
		test cmake cmake
		test git git
		test dpkg-dev dpkg-source
		test environment-modules /usr/{lib*/{,*/},share/Modules/libexec/}modulecmd.tcl
		test man-db man
		test strace strace
		bench valgrind valgrind
		matrix libclang-14-dev /usr/lib/llvm-14/lib/libclang.so
		matrix libclang-19-dev /usr/lib/llvm-19/lib/libclang.so
		deb dpkg-dev dpkg-shlibdeps
		lint shellcheck shellcheck
		kernel rdmacm-utils rping
		kernel ibverbs-utils ibv_rc_pingpong
		kernel valgrind /usr/include/valgrind/valgrind.h
		kernel iproute2 rdma
		kernel cpio cpio
		kernel kmod modprobe
		kernel xz-utils xz
	END
}

is_debian() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

is_present() {
	if is_debian; then
		[[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
	elif [[ $2 == /* ]]; then
		[[ -n $(bash -O nullglob -c "for path in $2; do [[ ! -e \$path ]] || echo found; done") ]]
	else
		command -v "$2" >/dev/null
	fi
}

missing=()
while read -r group package evidence; do
	if [[ " $* " == *" $group "* && " ${missing[*]} " != *" $package "* ]]; then
		is_present "$package" "$evidence" || missing+=("$package")
	fi
done < <(table)
((${#missing[@]})) || exit 0

if ! is_debian || [[ ${INSTALL_PACKAGES-} == no ]]; then
	echo "Missing, by their Debian names: ${missing[*]}. Install them and try again." >&2
	exit 1
fi
echo "Installing ${missing[*]}"
as_root=()
((EUID == 0)) || as_root=(sudo)
# One unreachable third-party source must not stop the installation.
"${as_root[@]}" apt-get update -qq || true
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
