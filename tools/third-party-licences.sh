#!/bin/bash
# Usage: third-party-licences.sh BUILD_DIR PROCESSOR PREFIX
# A tree of `make dist` contains Rust's standard library, other crates and GCC's unwinder, and may
# have an rdma-core. This puts their licences in PREFIX/share/doc/ofverbs/third-party.
set -euo pipefail
shopt -s nullglob
build=$(realpath "$1")
prefix=$(realpath "$3")
out=$prefix/share/doc/ofverbs/third-party
cd "$(dirname "$0")/.."

[[ $2 == x86_64 ]] && rust=(oldest-rust) || rust=(cross-rust "$2")
toolchain=$(tools/conda-env.sh "$build" "${rust[@]}")
install -Dm644 "$toolchain/share/doc/rust/COPYRIGHT-library.html" "$out/rust-standard-library.html"
# The package with the unwinder has no text of its own, and the oldest rdma-core comes with GCC's.
gcc=$(tools/conda-env.sh "$build" oldest-rdma-core)/share/licenses
install -m644 "$(find "$gcc" -name RUNTIME.LIBRARY.EXCEPTION -print -quit)" "$out/gcc-unwinder.txt"

if [[ -d $prefix/lib/ofverbs/rdma-core ]]; then
	bundled=$(tools/conda-env.sh "$build" bundled-rdma-core)/licences
	rdma_core=("$bundled"/rdma-core-*) libnl=("$bundled"/libnl-*)
	install -Dm644 -t "$out/rdma-core" "${rdma_core[0]}"/*
	install -Dm644 -t "$out/libnl" "${libnl[0]}"/*
	sed "s/@RDMA_CORE@/${rdma_core[0]##*-}/; s/@LIBNL@/${libnl[0]##*-}/" dist/rdma-core.txt >"$out/rdma-core.txt"
fi

# Our own crates have their path after the version.
tools/oldest-cargo.sh "$build" tree --locked --edges normal,no-proc-macro --prefix none --no-dedupe |
	sed -n 's/^\([^ ]*\) v\([^ ]*\)$/\1-\2/p' | sort -u |
	while read -r crate; do
		notices=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate"/{LICENSE,COPYING,COPYRIGHT,NOTICE}*)
		if ((${#notices[@]} == 0)); then
			echo "Cannot find the licence of $crate in cargo's registry" >&2
			exit 1
		fi
		# Two versions of cargo may each have unpacked the crate.
		for notice in "${notices[@]}"; do
			[[ ${notice%/*} != "${notices[0]%/*}" ]] || printf '==== %s: %s\n\n%s\n\n' "$crate" "${notice##*/}" "$(<"$notice")"
		done
	done >"$out/crates.txt"
