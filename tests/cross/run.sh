#!/bin/bash
# Usage: run.sh BUILD_DIR aarch64|ppc64le [FILTER...], after `make dist`
# Tests that processor's tarball under qemu-user, on Debian's glibc and rdma-core for it. Its ofv
# builds the C tests, simulates their adapter and starts them. FILTERs choose among the C tests.
#
# `make dist` makes no tarball for ppc64le: pack what tools/build-for.sh and tools/install.sh give.
#
# Nothing is registered with the kernel, so each program of that processor's is started through qemu.
# shellcheck disable=SC2317
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/../dist/checks.sh"

processor=${2:?name a processor}
gnu=${processor/ppc/powerpc}-linux-gnu
CARGO_TARGET_DIR=$("$root/tools/unpack-tarball.sh" "$build" "$processor")
QEMU_LD_PREFIX=$("$root/tools/debian-root.sh" "$build" "$processor")
qemu=$build/qemu-user/usr/bin/qemu-$processor-static
export CARGO_TARGET_DIR QEMU_LD_PREFIX OFVERBS_TEST_EMULATOR=$qemu OFVERBS_TEST_CC=$work/$gnu-gcc
export PATH=$CARGO_TARGET_DIR/stage/bin:$PATH XDG_CACHE_HOME=$work/cache
ofv=("$qemu" "$CARGO_TARGET_DIR/stage/bin/ofv")

# A dynamically linked qemu would try to load the target's preloads itself. Installing the static
# one would register it with the kernel.
if [[ ! -e $qemu ]]; then
	"$root/tools/private-apt.sh" "$build/apt" download qemu-user-static
	mkdir -p "$build/qemu-user"
	dpkg-deb --fsys-tarfile qemu-user-static_*.deb | tar -C "$build/qemu-user" -x "./usr/bin/${qemu##*/}"
fi

libraries=$QEMU_LD_PREFIX/usr/lib/$gnu
# qemu looks under its prefix for open() but not for statx(), with which ofv searches.
export LD_LIBRARY_PATH=$libraries
cat >"$OFVERBS_TEST_CC" <<END
#!/bin/sh
exec $(type -P "$gnu-gcc") "\$@" -idirafter '$QEMU_LD_PREFIX/usr/include' -L'$libraries' \\
	-Wl,-rpath-link,'$libraries:$QEMU_LD_PREFIX/lib/$gnu'
END
chmod +x "$OFVERBS_TEST_CC"

on_simulator() { timeout 180 "${ofv[@]}" sim -- "$@"; }

programs_build() {
	local transport=("$root"/tests/{programs/plugin,support/{adapter,node,process}}.c)
	"$root/tests/compile.sh" rebuilt -o example "$root/examples/shared_receive.c"
	"$root/tests/compile.sh" layout_b -o old-program "${transport[@]}"
	"$root/tests/compile.sh" layout_a -o cancellation -fexceptions "$root/tests/dist/cancellation.c"
	"$OFVERBS_TEST_CC" "${cflags[@]}" -DLAYOUT_A -I"$root/tests/old" -o by_handle "$root/tests/programs/by_handle.c"
}

ofv_finds_the_adapter() { prints "provider mlx5, XRC" on_simulator "${ofv[@]}" check; }

the_self_test_passes() { prints "$self_test_passed" on_simulator "${ofv[@]}" check --selftest; }

# It can give no verdict here, since for that it starts the processor's loader itself.
ofv_reads_an_old_binary_and_says_that_it_cannot_read_its_code() {
	fails_with "cannot read this processor's code" on_simulator "${ofv[@]}" check ./old-program
	fails_with ibv_create_xrc_rcv_qp on_simulator "${ofv[@]}" check ./old-program
}

an_old_binary_runs_only_under_ofv_run() {
	fails_with ibv_open_xrc_domain on_simulator "$qemu" ./old-program
	prints exchanged on_simulator "${ofv[@]}" run -- "$qemu" ./old-program
}

an_old_binary_that_uses_dlopen_runs() {
	prints "closed with 0" on_simulator "${ofv[@]}" run -- "$qemu" ./by_handle libibverbs.so.1
}

a_rebuilt_program_runs() { prints "$example_passed" on_simulator "$qemu" ./example; }

a_cancelled_thread_runs_its_cleanup_handlers() { on_simulator "${ofv[@]}" run -- "$qemu" ./cancellation; }

echo "On $processor:"
check programs_build
check ofv_finds_the_adapter
check the_self_test_passes
check ofv_reads_an_old_binary_and_says_that_it_cannot_read_its_code
check an_old_binary_runs_only_under_ofv_run
check an_old_binary_that_uses_dlopen_runs
check a_rebuilt_program_runs
if [[ $processor == ppc64le ]]; then
	echo "not run: cancellation. Under this qemu, no program can unwind out of a signal handler"
else
	check a_cancelled_thread_runs_its_cleanup_handlers
fi

filters=("${@:3}")
((${#filters[@]})) || filters=(rebuilt:: layout_{a,early,b}:: mlnx_{source,31}::)
"$root/tools/run-tests.sh" "$build" behaviour "${filters[@]}"
