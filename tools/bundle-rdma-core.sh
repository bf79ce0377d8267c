#!/bin/bash
# Usage: bundle-rdma-core.sh BUILD_DIR DIR
# Fills DIR with the x86-64 tarball's own rdma-core: conda-forge's build for glibc 2.17, changed so
# that it works from any place and beside any other library. dist/rdma-core.txt lists the changes.
set -euo pipefail
tools=$(dirname "$(realpath "$0")")
prefix=$("$tools/conda-env.sh" "$1" bundled-rdma-core)
patchelf=$("$tools/conda-env.sh" "$1" patchelf)/bin/patchelf
mkdir -p "$2"
cd "$2"

for soname in lib{ibverbs,mlx5,mlx4,hns,rdmacm}.so.1 libibumad.so.3; do
	file=$(readlink "$prefix/lib/$soname")
	install -m644 "$prefix/lib/$file" .
	ln -s "$file" "$soname"
done
for part in 3 route-3; do
	install -m644 "$prefix/lib/libnl-$part.so.200" "libofvnl-$part.so.200"
done

# conda builds its own path in. libibverbs warns unless it can read its list of providers, and must
# not load the system's, so it gets a directory that always exists and holds no files.
PREFIX=$prefix perl -0777 -pi -e 's{\Q$ENV{PREFIX}\E([^\0]*)}{
	pack "a" . length $&, $1 eq "/etc/libibverbs.d" ? "/proc/sys" : $1 }ge' \
	lib{ibverbs,rdmacm}.so.1.* libofvnl-*

# Two releases of libnl in one process call into each other and crash, so ours gets other names.
names=$(nm --dynamic --defined-only --without-symbol-versions libofvnl-* |
	awk 'NF == 3 && $2 != "A" { print $3, "ofv_" $3 }' | sort -u)
for file in lib{ibverbs,rdmacm}.so.1.* libofvnl-*; do
	"$patchelf" --rename-dynamic-symbols <(echo "$names") "$file"
	for part in 3 route-3; do
		"$patchelf" --replace-needed lib{,ofv}nl-$part.so.200 "$file"
	done
	[[ $file != libofvnl-* ]] || "$patchelf" --set-soname "$file" "$file"
done
