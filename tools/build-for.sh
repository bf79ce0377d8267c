#!/bin/bash
# Usage: build-for.sh BUILD_DIR x86_64|aarch64|ppc64le
# Builds the programs for a processor, on an x86-64 machine, and prints the directory that has them.
# It uses the oldest supported rdma-core's headers and, but for ppc64le, glibc 2.17, so they run on
# those and on everything later. Another processor's C compiler is Debian's gcc-PROCESSOR-linux-gnu.
set -euo pipefail
mkdir -p "$1"
build=$(realpath "$1")
processor=$2
cd "$(dirname "$0")/.."
gnu=${processor/ppc/powerpc}
triple=$gnu-unknown-linux-gnu
rdma_core=$(tools/conda-env.sh "$build" oldest-rdma-core)

# These replace the caller's RUSTFLAGS, which may ask for a newer processor than other nodes have.
# With --target they do not reach the build scripts, which have to run on this machine.
flags=(-Cstrip=symbols "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$build=target")

if [[ $processor != ppc64le ]]; then
	sysroot=$(tools/conda-env.sh "$build" glibc-2.17 "$processor")
	libgcc=$(tools/conda-env.sh "$build" libgcc "$processor")
	# Rust asks for libgcc_s, which a container image may lack, and gets the static unwinder.
	unwinder=$build/unwinder/$processor
	mkdir -p "$unwinder"
	ln -sf "$libgcc"/lib/gcc/*/*/libgcc_eh.a "$unwinder/libgcc_eh.a"
	echo "GROUP(-lgcc_eh -lgcc)" >"$unwinder/libgcc_s.so"
	flags+=("-Lnative=$unwinder" "-Lnative=$sysroot/usr/lib64" "-Lnative=$sysroot/lib64"
		"-Clink-arg=--sysroot=$sysroot" "-Clink-arg=-B$sysroot/usr/lib64"
		"-Clink-arg=-Wl,-rpath-link,$sysroot/lib64:$rdma_core/lib")
fi

if [[ $processor == x86_64 ]]; then
	rust=$(tools/conda-env.sh "$build" oldest-rust)
	out=$build/oldest
else
	rust=$(tools/conda-env.sh "$build" cross-rust "$processor")
	out=$build/cross
	flags+=("-Lnative=$(tools/debian-root.sh "$build" "$processor")/usr/lib/$gnu-linux-gnu")
	variable=CARGO_TARGET_${triple//-/_}_LINKER
	export "${variable^^}=$gnu-linux-gnu-gcc" PKG_CONFIG_ALLOW_CROSS=1
fi

CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") RUSTC=$rust/bin/rustc PKG_CONFIG_PATH=$rdma_core/lib/pkgconfig \
	"$rust/bin/cargo" build --locked --release --target "$triple" --target-dir "$out" >&2
echo "$out/$triple/release"
