#!/bin/bash
# Usage: rpm.sh BUILD_DIR, after `make dist`
# Reads the RPM, installs it on a node with glibc 2.17, uses it there, and removes it.
# shellcheck disable=SC2317
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/checks.sh"
. "$root/tests/dist/node.sh"

version=$("$root/tools/version.sh")
package=$build/dist/ofverbs-$version-1.x86_64.rpm
node=$work/node
node_path=/usr/bin
make_node "$node" 2.17

query() { rpm --dbpath "$work/empty-database" -qp "$@" "$package"; }
# rpm runs the scriptlets in a chroot, which a user namespace allows without root.
node_rpm() { unshare --map-root-user rpm --root "$node" --dbpath /var/lib/rpm "$@"; }
modes_and_names() { query --queryformat '[%{FILEMODES:perms} %{FILENAMES}\n]'; }
files_of_node() { (cd "$node" && find usr ! -type d | sort); }
files_of_node >before
grep -qx usr/lib64/libc.so.6 before

it_has_the_tarballs_files_but_for_its_rdma-core() {
	mkdir tree
	tar -C tree --strip-components=1 -xzf "$tarball"
	rm -r tree/lib/ofverbs/{,run/}rdma-core tree/share/doc/ofverbs/third-party/{rdma-core,rdma-core.txt,libnl}
	(cd tree && find . ! -type d) | sed 's,^\./lib/,./lib64/,; s,^\.,/usr,' | sort >wanted
	grep -x /usr/bin/ofv wanted
	modes_and_names | sed '/^d/d; s/^[^ ]* //' | sort | diff wanted -
	[[ $(query --queryformat '[%{FILEUSERNAME}:%{FILEGROUPNAME}\n]' | sort -u) == root:root ]]
}

it_owns_no_directory_of_another_package() {
	modes_and_names | sed -n 's/^d[^ ]* //p' >directories
	grep -x /usr/lib64/ofverbs directories
	is_quiet awk '!/\/ofverbs(\/|$)/' directories
}

it_provides_the_shim_and_no_other_library() {
	query --provides >provided
	grep -F 'libofverbs.so.1(OFVERBS_1.0)(64bit)' provided
	is_quiet awk '!/^(libofverbs\.so\.1\(|ofverbs|pkgconfig\(ofverbs)/' provided
}

a_bare_node_meets_its_dependencies() {
	query --requires | cut -d' ' -f1 | sort -u >required
	grep -F 'libibverbs.so.1()(64bit)' required
	grep -F 'libc.so.6(GLIBC_2.' required
	lacks libgcc cat required
	{
		find "$node/usr/lib64" -type f | "$(rpm --eval '%{_rpmconfigdir}')/elfdeps" --provides
		query --provides
		# What every RHEL has, and what its rpm has been able to do since RHEL 6.
		printf '%s\n' /bin/sh /sbin/ldconfig 'rtld(GNU_HASH)' \
			rpmlib\({CompressedFileNames,FileDigests,PayloadFilesHavePrefix}\)
	} | sort -u >offered
	is_quiet comm -23 required offered
}

# The node has no database of its own packages, so the test above stands in for rpm's own.
it_installs_and_tells_the_loader() {
	node_rpm --install --nodeps "$package"
	node_rpm --verify --nodeps ofverbs
	prints libofverbs.so.1 on_node /sbin/ldconfig -p
	for file in libofverbs.so.1 ofverbs/ofv; do
		cmp "$node/usr/lib64/$file" "tree/lib/$file"
	done
	is_quiet find "$node/usr" -xtype l
}

the_installed_self_test_passes() {
	prints "$self_test_passed" on_node ofv sim -- ofv check --selftest
}

it_keeps_to_the_systems_rdma-core() {
	prints "glibc 2.17" on_node ofv run --old-libc -- getconf GNU_LIBC_VERSION
	fails_with "no rdma-core of its own" on_node ofv run --bundled -- getconf GNU_LIBC_VERSION
}

removing_it_leaves_no_file() {
	prints libofverbs.so.1 find "$node/usr" -name '*ofverbs*'
	node_rpm --erase ofverbs
	files_of_node | diff before -
	is_quiet find "$node/usr" -name '*ofverbs*'
	prints libibverbs.so.1 on_node /sbin/ldconfig -p
	lacks libofverbs on_node /sbin/ldconfig -p
}

check it_has_the_tarballs_files_but_for_its_rdma-core
check it_owns_no_directory_of_another_package
check it_provides_the_shim_and_no_other_library
check a_bare_node_meets_its_dependencies
check it_installs_and_tells_the_loader
check the_installed_self_test_passes
check it_keeps_to_the_systems_rdma-core
check removing_it_leaves_no_file
