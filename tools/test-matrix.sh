#!/bin/bash
# Usage: test-matrix.sh BUILD_DIR
# Builds the shim with each libclang. Then runs the tests on the rdma-core in $RDMA_CORE, by default
# conda-forge's newest, with the shim as it was built against the system's.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$(realpath "$1")
export OFVERBS_TEST_READY=1
tests() { "${CARGO:-cargo}" test --locked --package ofverbs-tests "$@"; }

tools/need-packages.sh matrix
for version in 14 19; do
	echo "== libclang $version"
	out=$build/libclang-$version
	LIBCLANG_PATH=/usr/lib/llvm-$version/lib CARGO_TARGET_DIR=$out "${CARGO:-cargo}" build --locked --package ofverbs
	LD_PRELOAD=$out/debug/libofverbs.so tests --test behaviour -- rebuilt::
done

if [[ -z ${RDMA_CORE-} ]]; then
	if ! command -v micromamba >/dev/null; then
		echo "Install micromamba, or name an rdma-core: make test-matrix RDMA_CORE=PREFIX" >&2
		exit 1
	fi
	RDMA_CORE=$build/rdma-core
	rm -rf "$RDMA_CORE"
	micromamba create --quiet --yes --override-channels -c conda-forge -p "$RDMA_CORE" rdma-core
fi
RDMA_CORE=$(realpath "$RDMA_CORE")
library=$(find "$RDMA_CORE"/lib* -name libibverbs.so.1 -print -quit)
if [[ -z $library ]]; then
	echo "There is no libibverbs.so.1 under $RDMA_CORE/lib" >&2
	exit 1
fi
echo "== $(basename "$(realpath "$library")") in $RDMA_CORE"
tests --no-run
export RDMA_CORE PATH=$RDMA_CORE/bin:$PATH
export C_INCLUDE_PATH=$RDMA_CORE/include CPLUS_INCLUDE_PATH=$RDMA_CORE/include
export LD_LIBRARY_PATH=${library%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
tests --test behaviour -- --skip valgrind:: --skip debug::
tests --test suite -- headers:: programs:: old_binaries:: check:: abi::the_headers_match
