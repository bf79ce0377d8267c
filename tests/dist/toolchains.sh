#!/bin/bash
# Usage: toolchains.sh BUILD_DIR, after `make test-inputs`
# Builds the shim with the oldest Rust and rdma-core as a user might, with cargo alone, and with
# each libclang. It must keep the unwind tables that cancellation needs.
#
# These are debug builds. Link-time optimisation happens to keep the tables, so it would hide a loss.
# shellcheck disable=SC2317
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/checks.sh"

unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
triple=x86_64-unknown-linux-gnu
out=$build/oldest-debug
shim=$out/$triple/debug/libofverbs.so
rm -rf "${out:?}/$triple"
compile_old_binary -fexceptions -o cancellation "$root/tests/dist/cancellation.c"

# With --target, RUSTFLAGS does not make cargo build bindgen and its dependencies again.
oldest_cargo() {
	"$root/tools/oldest-cargo.sh" "$build" "$@" --locked --manifest-path "$root/Cargo.toml" \
		--target-dir "$out" --target $triple
}

build_shim() { oldest_cargo build --package ofverbs; }

test_cancellation() { LD_PRELOAD=$shim "$build/stage/bin/ofv" sim -- "$work/cancellation"; }

test_shim() {
	prints "rustc version $(sed -n 's/^rust-version = "\(.*\)"$/\1/p' "$root/Cargo.toml")." readelf -p .comment "$shim"
	test_cancellation
	# libclang decides the layout of rdma-core's structs, so these tests are the ones that use them.
	LD_PRELOAD=$shim "$root/tools/run-tests.sh" "$build" behaviour rebuilt::{objects,modern,receive_qps,workaround}::
}

a_plain_cargo_build_works_with_libclang() {
	export LIBCLANG_PATH=/usr/lib/llvm-$1/lib
	cd "$root"
	build_shim
	test_shim
}

# This shows that the test of cancellation can fail.
a_build_without_unwind_tables_skips_cleanup_handlers() {
	export LIBCLANG_PATH=/usr/lib/llvm-14/lib
	RUSTFLAGS='-C force-unwind-tables=no' build_shim
	fails_with "handler_has_run is false" test_cancellation
}

a_build_with_RUSTFLAGS_works_with_libclang() {
	export LIBCLANG_PATH=/usr/lib/llvm-$1/lib
	cd "$root"
	RUSTFLAGS='-C opt-level=2' build_shim
	test_shim
}

# `make dist` builds only what is installed.
the_tests_and_the_benchmark_compile_too() {
	cd "$root"
	oldest_cargo check --package ofverbs-tests --package ofverbs-bench --all-targets
}

check a_plain_cargo_build_works_with_libclang 14
check a_build_without_unwind_tables_skips_cleanup_handlers
check a_build_with_RUSTFLAGS_works_with_libclang 19
check the_tests_and_the_benchmark_compile_too
