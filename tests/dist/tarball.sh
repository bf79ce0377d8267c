#!/bin/bash
# Usage: tarball.sh BUILD_DIR, after `make dist`
# Unpacks the tarball outside the checkout, moves it, and uses it on nodes with glibc 2.17 and 2.28.
# shellcheck disable=SC2317
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/checks.sh"
. "$root/tests/dist/node.sh"

tree=$work/moved
node_path=$tree/bin:/usr/bin
tar -xzf "$tarball"
mv "$name" "$tree"

# The tests in tests/arm run the programs of the one for aarch64.
the_tarball_is_tidy_and_portable_for() {
	local top=${name/x86_64/$1}
	mkdir "$1"
	tar -C "$1" -xzf "$build/dist/$top.tar.gz"
	[[ $(ls -A "$1") == "$top" ]]
	[[ $(tar --numeric-owner -tvzf "$build/dist/$top.tar.gz" | awk '{ print $2 }' | sort -u) == 0/0 ]]
	cd "$1/$top"
	is_quiet find . ! -type l \( ! -perm -o=r -o -perm /go=w \)
	is_quiet find . -xtype l -o -lname '/*'
	# grep gives 1 if it has read all and found nothing.
	grep -rlF -e "$root/" -e "$build/" -e "$(realpath "$build/conda")/" -e "${CARGO_HOME:-$HOME/.cargo}/" . && return 1
	(($? == 1))
	"$root/tools/check-portable.sh" .
	readelf -h lib/libofverbs.so.1 lib/ofverbs/{ofv,libofvsim.so,run/{,*/}lib*.so*} >../headers
	[[ $(awk '/Machine:/ { print tolower($NF) }' ../headers | sort -u) == "${1/_/-}" ]]
	grep -E '^==== (libc|rdma-sys)-' share/doc/ofverbs/third-party/crates.txt
	[[ -s share/doc/ofverbs/third-party/rust-standard-library.html ]]
	grep "GCC RUNTIME LIBRARY EXCEPTION" share/doc/ofverbs/third-party/gcc-unwinder.txt
}

it_has_the_licences_of_its_rdma-core() {
	local release
	release=$(readlink "$tree/lib/ofverbs/rdma-core/libibverbs.so.1" | cut -d. -f5-)
	cd "$tree/share/doc/ofverbs/third-party"
	grep "^rdma-core $release " rdma-core.txt
	grep -r "OpenIB.org BSD" rdma-core
	grep -r "LESSER GENERAL PUBLIC LICENSE" libnl
}

the_check_for_portability_can_fail() {
	mkdir newer
	echo 'int getentropy(void *, unsigned long); int main(void) { return getentropy(0, 0); }' |
		gcc -xc -Wl,-rpath,/opt,--no-as-needed -o newer/program - -lgcc_s
	echo 'int stray(void); int f(void) { return stray(); }' | gcc -xc -shared -fPIC -Wl,--no-as-needed -o newer/library -
	for complaint in "needs GLIBC_2.25" "needs libgcc_s" "needs stray" "fixed directory"; do
		fails_with "$complaint" "$root/tools/check-portable.sh" newer
	done
}

programs_build_for_the_nodes() {
	local cancellation=$root/tests/dist/cancellation.c
	rebuild() {
		"$tree/bin/ofv" build -- gcc "${cflags[@]}" "${for_node[@]}" -isystem "$rdma_core/include" "$@" -libverbs
	}
	rebuild -o rebuilt-example "$tree/share/doc/ofverbs/examples/shared_receive.c"
	rebuild -o rebuilt-cancellation -fexceptions "$cancellation"
	compile_old_binary "${for_node[@]}" -o old-cancellation -fexceptions "$cancellation"
	compile_old_binary "${for_node[@]}" -o old-cancellation-c++ -nostdinc++ -D_Static_assert=static_assert \
		-xc++ "$cancellation" -lstdc++
	compile_transports
}

the_node_is_what_it_should_be() {
	prints "glibc $glibc" on_node getconf GNU_LIBC_VERSION
	[[ $(readlink "$node/usr/lib64/libibverbs.so.1") == libibverbs.so.1.*.28.* ]]
	fails_with "ibv_open_xrc_domain" on_node ofv sim -- ./old-cancellation
}

the_self_test_passes() {
	prints "$self_test_passed" on_node ofv sim -- ofv check --selftest
}

the_nodes_rdma-core_is_used_unless_the_bundled_one_is_asked_for() {
	verbs_come_from() { prints "$1" on_node ofv run "${@:2}" ./whose ibv_get_device_list; }
	verbs_come_from /usr/lib64/libibverbs.so.1 --
	verbs_come_from "$tree/lib/ofverbs/rdma-core/libibverbs.so" --bundled --
	verbs_come_from "$tree/lib/ofverbs/rdma-core/libibverbs.so" -- ofv run --bundled --
	verbs_come_from "$tree/lib/ofverbs/rdma-core/libibverbs.so" --bundled -- ofv run --
	prints exchanged on_node ofv sim -- ofv run --bundled -- ./old-program
	prints "the system's, " on_node ofv sim -- ofv check
}

an_old_binary_gets_a_verdict() {
	prints ibv_create_xrc_rcv_qp on_node ofv sim -- ofv check ./old-program
}

an_old_binary_runs() {
	prints exchanged on_node ofv sim -- ofv run -- ./old-program
}

an_old_binary_runs_with_a_plain_preload() {
	prints exchanged on_node --setenv LD_PRELOAD "$tree/lib/libofverbs.so.1" ofv sim -- ./old-program
}

old_binaries_that_use_dlopen_run() {
	prints "closed with 0" on_node ofv sim -- ofv run -- ./by_handle libibverbs.so.1
	prints "closed with 0" on_node ofv sim -- ofv run -- ./by_handle libibverbs.so
	prints exchanged on_node ofv sim -- ofv run -- ./host ./old-plugin.so local
	prints exchanged on_node ofv sim -- ofv run -- ./host ./old-plugin.so deepbind
}

a_rebuilt_program_runs() {
	prints "$example_passed" on_node ofv sim -- ./rebuilt-example
}

a_cancelled_thread_runs_its_cleanup_handlers() {
	prints "handlers ran" on_node ofv sim -- ofv run -- ./old-cancellation
	prints "handlers ran" on_node ofv sim -- ofv run -- ./old-cancellation-c++
	prints "handlers ran" on_node ofv sim -- ./rebuilt-cancellation
}

it_works_on_this_machines_glibc_and_rdma-core_too() {
	export PATH=$tree/bin:$PATH XDG_CACHE_HOME=$work/cache
	prints "$self_test_passed" ofv sim -- ofv check --selftest
	prints exchanged ofv sim -- ofv run -- ./old-program
	cp -r "$tree/share/doc/ofverbs/examples" examples
	PKG_CONFIG_PATH=$tree/lib/pkgconfig make -C examples shared_receive
	prints "$example_passed" ofv sim -- examples/shared_receive
}

check the_tarball_is_tidy_and_portable_for x86_64
check the_tarball_is_tidy_and_portable_for aarch64
check it_has_the_licences_of_its_rdma-core
check the_check_for_portability_can_fail
check programs_build_for_the_nodes
check it_works_on_this_machines_glibc_and_rdma-core_too
for glibc in 2.17 2.28; do
	echo "On a node with glibc $glibc:"
	node=$work/node-$glibc
	make_node "$node" $glibc
	check the_node_is_what_it_should_be
	check the_self_test_passes
	check the_nodes_rdma-core_is_used_unless_the_bundled_one_is_asked_for
	check an_old_binary_gets_a_verdict
	check an_old_binary_runs
	check an_old_binary_runs_with_a_plain_preload
	check old_binaries_that_use_dlopen_run
	check a_rebuilt_program_runs
	check a_cancelled_thread_runs_its_cleanup_handlers
done
