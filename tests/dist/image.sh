#!/bin/bash
# Usage: image.sh BUILD_DIR, after `make dist`
# Uses the tarball in a model of an old container image: glibc 2.17, no libgcc_s, and OFED's libraries,
# whose functions all crash. As on a cluster, the adapter is outside, and each rank enters the image.
# shellcheck disable=SC2317
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/checks.sh"
. "$root/tests/dist/node.sh"

tar -xzf "$tarball"
tree=$work/$name
bundle=/opt/ofverbs/lib/ofverbs/rdma-core
export IMAGE=$work/image

# crashing_library SONAME MODEL: a library for the image that has MODEL's functions, with no versions.
crashing_library() {
	nm -D --defined-only --without-symbol-versions "$rdma_core/lib/$2" |
		awk '$2 == "T" && $3 !~ /^_(init|fini)$/ && !seen[$3]++ { print "void " $3 "(void) { __builtin_trap(); }" }' |
		gcc -xc -shared -fPIC -nostdlib -Wl,-soname,"$1" -o "$IMAGE/usr/lib64/$1" -
}

make_bare_node "$IMAGE" 2.17
"$root/tests/old/standin.sh" "$IMAGE/usr/lib64/libibverbs.so.1"
for library in librdmacm.so.1 libmlx5.so.1 libnl-3.so.200 libnl-route-3.so.200; do
	crashing_library $library $library
done
crashing_library libnl.so.1 libnl-3.so.200
mkdir "$IMAGE/etc/libibverbs.d"
echo "driver mlx5" >"$IMAGE/etc/libibverbs.d/mlx5.driver"

# Like `apptainer exec --bind TREE:/opt/ofverbs`, but no file can be made anywhere. The simulator's
# variables and directory stand for /dev/infiniband and /sys.
cat >enter <<END
#!/bin/bash
exec bwrap --unshare-user --die-with-parent --ro-bind "\$IMAGE/usr" /usr --ro-bind "\$IMAGE/etc" /etc \\
	--symlink usr/sbin /sbin --symlink usr/lib64 /lib64 --bind /proc /proc --dev /dev --remount-ro /dev \\
	--ro-bind "$work" "$work" --ro-bind "$tree" "\${BIND:=/opt/ofverbs}" --ro-bind "\$OFV_SIM_DIR" "\$OFV_SIM_DIR" \\
	\${WRITABLE:+--bind "\$WRITABLE" "\$WRITABLE"} --remount-ro / \\
	--unsetenv LD_LIBRARY_PATH --setenv PATH "\$BIND/bin" --chdir "$work" "\$@"
END
chmod +x enter

simulate() { timeout 180 "$tree/bin/ofv" sim "$@"; }

# The command succeeds, and writes nothing to stderr.
in_image() {
	simulate -- ./enter "$@" 2>warnings || { cat warnings; return 1; }
	[[ ! -s warnings ]] || { cat warnings; return 1; }
}

programs_build_for_the_image() {
	local library
	compile_transports
	compile_old_binary "${for_node[@]}" -o rank "$root/tests/dist/rank.c" "${support[@]}"
	"$root/tests/compile.sh" mlnx_49 "${for_node[@]}" -o experimental \
		"$root"/tests/{mlnx/work,support/{main,adapter,node,process}}.c -idirafter /usr/include -ldl
	for library in "$IMAGE"/usr/lib64/lib{rdmacm,mlx5,nl}*; do
		# An RPATH is searched before LD_LIBRARY_PATH.
		set -- "${for_node[@]}" -Wl,--no-as-needed,--disable-new-dtags,-rpath,/usr/lib64 "$library"
		compile_old_binary -o "with-${library##*/}" plugin.o "${support[@]}" "$@"
		gcc "${cflags[@]}" -o "whose-${library##*/}" "$root/tests/dist/whose.c" "$@" -ldl
	done
	gcc "${cflags[@]}" "${for_node[@]}" -isystem "$rdma_core/include" -o manager -xc - -lrdmacm <<<'
		#include <stdio.h>
		#include <rdma/rdma_cma.h>
		int main(void) { return puts(rdma_event_str(RDMA_CM_EVENT_ESTABLISHED)) < 0; }'
}

the_image_is_what_it_should_be() {
	prints "glibc 2.17" in_image /usr/bin/getconf GNU_LIBC_VERSION
	lacks libgcc ls "$IMAGE/usr/lib64"
	ulimit -c 0
	simulate -- ./enter ./old-program && return 1
	(($? == 128 + 4))
}

the_self_test_passes_and_check_says_why_it_has_the_bundled_rdma-core() {
	in_image ofv check --selftest >report
	grep "$self_test_passed" report
	grep "the bundled one, $bundle/.* because .*/libibverbs.so.1 is an old libibverbs" report
}

check_gives_a_program_its_command_and_tells_files_without_verbs_apart() {
	prints "ofv run -- ./old-program" in_image ofv check ./old-program
	mkdir installation
	cp old-program "$IMAGE/usr/bin/getconf" installation
	prints "checked: 2, of which 1 use verbs" in_image ofv check installation
}

# two_hosts_exchange_messages_over xrc|rc QP_TYPE
two_hosts_exchange_messages_over() {
	mkfifo "replies-$1"
	# shellcheck disable=SC2016
	is_quiet simulate --nodes 2 --trace trace -- bash -o pipefail -c \
		'./enter ofv run -- ./rank $0 <replies-$0 | $OFV_SIM_RSH node2 "cd ${PWD@Q} && IMAGE=${IMAGE@Q} ./enter ofv run -- ./rank $0" >replies-$0' "$1"
	[[ $(grep -c "CREATE_QP type=$2" trace) -ge 2 ]]
}

a_plain_RC_program_of_rdma-cores_runs() {
	cp "$rdma_core/bin/ibv_rc_pingpong" .
	gcc "${cflags[@]}" "${for_node[@]}" -shared -fPIC -o loopback.so "$root/tests/programs/loopback.c" -ldl
	local start="./enter ofv run -- ./ibv_rc_pingpong --chk -n 9"
	WRITABLE=$work prints "9 iters" timeout 180 unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' - \
		"$tree/bin/ofv" sim -- "$root/tests/programs/serve.sh" "$start" "$start \$TEST_ADDRESS"
}

the_experimental_verbs_work() {
	local test
	test=$(in_image ofv run -- ./experimental --list | awk 'NR == 1 { print $1 }')
	in_image ofv run --exp -- ./experimental "$test"
	OFV_EXP=0 fails_with "errno 38" in_image ofv run -- ./experimental "$test"
}

programs_that_use_dlopen_run() {
	prints "closed with 0" in_image ofv run -- ./by_handle libibverbs.so.1
	prints "closed with 0" in_image ofv run -- ./by_handle libibverbs.so
	prints exchanged in_image ofv run -- ./host ./old-plugin.so local
	prints exchanged in_image ofv run -- ./host ./old-plugin.so deepbind
}

a_start_script_may_replace_either_variable() {
	gcc "${cflags[@]}" "${for_node[@]}" -o replace -xc - <<<'
		#include <stdlib.h>
		#include <unistd.h>
		int main(int n, char **v) { return n < 4 || setenv(v[1], v[2], 1) || execv(v[3], v + 3); }'
	prints exchanged in_image ofv run -- ./replace LD_LIBRARY_PATH /usr/lib64 ./old-program
	prints exchanged in_image ofv run -- ./replace LD_PRELOAD "$tree/lib/ofverbs/libofvsim.so" ./old-program
}

a_program_gets_the_bundled_librdmacm_and_provider() {
	prints RDMA_CM_EVENT_ESTABLISHED in_image ofv run -- ./manager
	prints "$bundle/librdmacm" in_image ofv run -- ./whose-librdmacm.so.1 rdma_connect
	prints "$bundle/libmlx5" in_image ofv run -- ./whose-libmlx5.so.1 mlx5dv_query_device
	prints exchanged in_image ofv run -- ./with-librdmacm.so.1
	prints exchanged in_image ofv run -- ./with-libmlx5.so.1
}

# a_program_keeps_the_images LIBRARY FUNCTION
a_program_keeps_the_images() {
	prints "/usr/lib64/$1" in_image ofv run -- "./whose-$1" "$2"
	prints exchanged in_image --setenv LD_BIND_NOW 1 ofv run -- "./with-$1"
}

it_works_from_a_path_with_a_space() {
	mkdir cache
	export BIND="/opt/my tree" WRITABLE=$work/cache XDG_CACHE_HOME=$work/cache
	prints exchanged in_image ofv run -- ./old-program
}

an_enabled_tree_gets_the_bundled_rdma-core() {
	mkdir -p solver/{bin,lib}
	cp "$IMAGE/usr/lib64/libibverbs.so.1" solver/lib
	# shellcheck disable=SC2016
	compile_old_binary -o solver/bin/app plugin.o "${support[@]}" "${for_node[@]}" -Wl,-rpath,'$ORIGIN/../lib'
	cp -a solver as-installed
	WRITABLE=$work/solver prints "$bundle" in_image ofv enable solver
	prints exchanged in_image solver/bin/app
	WRITABLE=$work/solver in_image ofv disable solver
	diff -r as-installed solver
}

# takes_over REASON: in the image ./other, the bundled rdma-core is used for this reason.
takes_over() {
	IMAGE=$work/other
	prints exchanged in_image ofv run -- ./old-program
	prints "$1" in_image ofv check
	rm -r other
}

the_bundled_rdma-core_takes_over_from_each_kind_of_unusable_one() {
	make_bare_node other 2.17
	takes_over "because the system has no libibverbs"

	make_node other 2.17
	rm other/usr/lib64/libmlx5*
	takes_over "has no providers"

	make_node other 2.17
	sed -i --follow-symlinks 's/IBVERBS_1\.8/IBVERBS_1.x/g' other/usr/lib64/libibverbs.so.1
	takes_over "is older than rdma-core 28"

	# This machine's needs a newer glibc.
	make_node other 2.17
	cp --remove-destination "$(gcc -print-file-name=libibverbs.so)" other/usr/lib64/libibverbs.so.1
	takes_over "cannot be loaded"
}

check programs_build_for_the_image
check the_image_is_what_it_should_be
check the_self_test_passes_and_check_says_why_it_has_the_bundled_rdma-core
check check_gives_a_program_its_command_and_tells_files_without_verbs_apart
check two_hosts_exchange_messages_over xrc 9
check two_hosts_exchange_messages_over rc 2
check a_plain_RC_program_of_rdma-cores_runs
check the_experimental_verbs_work
check programs_that_use_dlopen_run
check a_start_script_may_replace_either_variable
check a_program_gets_the_bundled_librdmacm_and_provider
check a_program_keeps_the_images libnl.so.1 nl_socket_alloc
check a_program_keeps_the_images libnl-3.so.200 nl_socket_alloc
check a_program_keeps_the_images libnl-route-3.so.200 rtnl_link_alloc
check it_works_from_a_path_with_a_space
check an_enabled_tree_gets_the_bundled_rdma-core
check the_bundled_rdma-core_takes_over_from_each_kind_of_unusable_one
