#!/bin/bash
# Sourced after checks.sh. A node is the root directory of a bare compute node or of a container
# image. It has no shell, no compiler, no headers and no Rust.
# shellcheck disable=SC2034,SC2154
rdma_core=$("$root/tools/conda-env.sh" "$build" oldest-rdma-core)
name=ofverbs-$("$root/tools/version.sh")-linux-x86_64
tarball=$build/dist/$name.tar.gz

# With these, this machine's compiler builds for glibc 2.17 and the oldest rdma-core.
sysroot=$("$root/tools/conda-env.sh" "$build" glibc-2.17)
for_node=(--sysroot="$sysroot" -B"$sysroot/usr/lib64" -L"$sysroot/usr/lib64" -L"$sysroot/lib64"
	-L"$rdma_core/lib" "-Wl,-rpath-link,$sysroot/lib64:$rdma_core/lib")
# The support code needs valgrind's header from this machine.
support=("$root"/tests/support/{adapter,node,process}.c -idirafter /usr/include)

# Makes old-program and old-plugin.so, which exchange and verify messages, and three programs that
# link no verbs: host, by_handle and whose.
compile_transports() {
	local program
	compile_old_binary "${for_node[@]}" -c -fPIC "$root/tests/programs/plugin.c" "${support[@]}"
	support=({adapter,node,process}.o -idirafter /usr/include)
	compile_old_binary "${for_node[@]}" -o old-program plugin.o "${support[@]}"
	compile_old_binary "${for_node[@]}" -o old-plugin.so -shared plugin.o "${support[@]}"
	for program in programs/{host,by_handle} dist/whose; do
		gcc "${cflags[@]}" "${for_node[@]}" -DLAYOUT_A -I"$root/tests/old" -o "${program#*/}" "$root/tests/$program.c" -ldl
	done
}

# make_bare_node DIR GLIBC_VERSION: it has that glibc and nothing else.
make_bare_node() {
	local sysroot
	sysroot=$("$root/tools/conda-env.sh" "$build" "glibc-$2")
	mkdir -p "$1"/{etc,usr/{bin,sbin,lib64}}
	ln -s usr/{bin,sbin,lib64} "$1"
	cp -L "$sysroot"/lib64/{ld-linux-x86-64.so.2,lib{c,dl,m,pthread,rt,util}.so.?} "$1/usr/lib64"
	cp -L "$sysroot/sbin/ldconfig" "$1/usr/sbin"
	cp -L "$sysroot/usr/bin/getconf" "$1/usr/bin"
	touch "$1/etc/ld.so.conf"
	chmod -R a+rX "$1"
}

# make_node DIR GLIBC_VERSION: it also has the oldest supported rdma-core, and GCC's libraries.
make_node() {
	make_bare_node "$@"
	cp -a "$rdma_core"/lib/lib{ibverbs,mlx5,nl-3,nl-route-3,gcc_s,stdc++}.so.* "$1/usr/lib64"
	ln -s libmlx5.so.1 "$1/usr/lib64/$(basename "$rdma_core"/lib/libibverbs/libmlx5-*)"
	mkdir "$1/etc/libibverbs.d"
	cp "$rdma_core/etc/libibverbs.d/mlx5.driver" "$1/etc/libibverbs.d"
	chmod -R a+rX "$1"
}

# on_node [BWRAP-OPTIONS] COMMAND...: runs it on $node, with $node_path for its PATH, and not as root.
# The scratch directory is there too, but only /tmp and the home directory can be written to.
on_node() {
	local as_user=()
	((EUID != 0)) || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
	# conda-forge's libibverbs looks for its drivers under the prefix where it was installed.
	timeout 180 "${as_user[@]}" bwrap --unshare-all --die-with-parent \
		--ro-bind "$node/usr" /usr --ro-bind "$node/etc" /etc \
		--symlink usr/bin /bin --symlink usr/sbin /sbin --symlink usr/lib64 /lib64 \
		--proc /proc --dev /dev --tmpfs /tmp --tmpfs /home/user --ro-bind "$work" "$work" \
		--ro-bind-try "$node/etc/libibverbs.d" "$rdma_core/etc/libibverbs.d" --remount-ro / \
		--clearenv --setenv HOME /home/user --setenv PATH "$node_path" --chdir "$work" "$@"
}

if ! unshare --map-root-user true; then
	echo "These tests need user namespaces, and this machine does not allow them." >&2
	exit 1
fi
