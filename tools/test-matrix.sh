#!/bin/bash
# Usage: test-matrix.sh BUILD_DIR [PART...], after `make test-inputs dist`
# Tests with other versions of Rust, libclang, rdma-core and ofverbs than this machine has. Each
# part is a function below, and without names all of them run.
# shellcheck disable=SC2317
set -euo pipefail
build=$(realpath "$1")
shift
cd "$(dirname "$0")/.."

run_tests() { tools/run-tests.sh "$build" "$@"; }

# use_rdma_core PREFIX: test programs are compiled with its headers, and run on its libraries.
use_rdma_core() {
	local library
	library=$(find "$1"/lib* -name libibverbs.so.1 -print -quit)
	if [[ -z $library ]]; then
		echo "There is no libibverbs.so.1 under $1/lib" >&2
		exit 1
	fi
	echo "$(basename "$(realpath "$library")") in $1"
	# The tests' own Rust is built first, with this machine's.
	"${CARGO:-cargo}" test --locked --quiet --package ofverbs-tests --target-dir "$build" --no-run
	export RDMA_CORE=$1 PATH=$1/bin:$PATH C_INCLUDE_PATH=$1/include CPLUS_INCLUDE_PATH=$1/include
	export LD_LIBRARY_PATH=${library%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

use_tarball() {
	CARGO_TARGET_DIR=$(tools/unpack-tarball.sh "$build" x86_64)
	export CARGO_TARGET_DIR
}

# An old binary differs from a rebuilt one only in where its structs have their fields.
test_the_verbs() { run_tests behaviour rebuilt:: layout_{a,early,b}::objects:: mlnx_{source,31}::; }

releases() { tests/release/run.sh "$build"; }

toolchains() { tests/dist/toolchains.sh "$build"; }

# The tarball's programs are the ones that were built with the oldest Rust and rdma-core.
oldest_rdma_core() {
	local prefix
	prefix=$(tools/conda-env.sh "$build" oldest-rdma-core)
	use_rdma_core "$prefix"
	use_tarball
	# This provider would print each completion with an error, and the tests demand silence.
	export MLX5_DEBUG_FILE=/dev/null
	test_the_verbs
	# The other suites run this machine's perftest and the like, which need a newer rdma-core.
	run_tests suite headers:: check:: abi::the_headers_match
}

# What was built for the oldest must run on the newest, or on the one in $RDMA_CORE.
newest_rdma_core() {
	local prefix=${RDMA_CORE-}
	if [[ -z $prefix ]]; then
		rm -rf "$build/conda/newest-rdma-core"
		prefix=$(tools/conda-env.sh "$build" newest-rdma-core)
	fi
	use_rdma_core "$(realpath "$prefix")"
	use_tarball
	test_the_verbs
	run_tests suite headers:: programs:: old_binaries:: check:: abi::the_headers_match
}

(($#)) || set -- releases toolchains oldest_rdma_core newest_rdma_core
TIMEFORMAT='== took %0R s, with %0U s of user and %0S s of system time'
for part; do
	echo "== $part"
	time ("$part")
done
