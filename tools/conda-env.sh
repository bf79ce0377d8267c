#!/bin/bash
# Usage: conda-env.sh BUILD_DIR NAME [PROCESSOR]
# Prints the path of a toolchain or library from conda-forge. It is installed under BUILD_DIR/conda
# the first time, which needs micromamba and no root. The versions that are built with are set here.
# PROCESSOR is x86_64, the default, aarch64 or ppc64le. It counts for cross-rust, libgcc and glibc-*.
set -euo pipefail
rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' "$(dirname "$0")/../Cargo.toml")
name=$2
processor=${3-x86_64}

inside=
case $name in
# Its dependencies are a second C compiler, and the system's will do.
oldest-rust) request=(--no-deps "rust=$rust" "rust-std-x86_64-unknown-linux-gnu=$rust") ;;
cross-rust)
	# The oldest supported one that has a standard library for the other processors.
	request=(--no-deps {rust,rust-std-{x86_64,"${processor/ppc/powerpc}"}-unknown-linux-gnu}"=1.93.1")
	;;
oldest-rdma-core)
	# The package needs libnl and does not say so. All of it has to run on glibc 2.17.
	request=(rdma-core=28 libnl)
	export CONDA_OVERRIDE_GLIBC=2.17
	;;
bundled-rdma-core) request=(--no-deps rdma-core=65.0 libnl=3.11.0) ;;
newest-rdma-core) request=(rdma-core) ;;
libgcc)
	# Its unwinder runs on glibc 2.17, and that of a newer system's compiler does not.
	request=(--no-deps "libgcc-devel_linux-${processor#x86_}=14.3.0")
	;;
patchelf) request=("patchelf>=0.19") ;;
glibc-*) request=("sysroot_linux-${processor#x86_}=${name#glibc-}") inside=/$processor-conda-linux-gnu/sysroot ;;
*)
	echo "conda-env.sh: $name is not one of the names in this script" >&2
	exit 2
	;;
esac

mkdir -p "$1/conda"
[[ $processor == x86_64 ]] || name+=-$processor
prefix=$(realpath "$1/conda")/$name
# An installation has its own path built in, so one that was moved is made again.
wanted="$prefix ${request[*]}"
# All share one lock, since they share micromamba's cache.
exec 9>"$1/conda/.lock"
flock 9
if [[ ! -f $prefix/.complete || $(<"$prefix/.complete") != "$wanted" ]]; then
	if ! command -v micromamba >/dev/null; then
		echo "Missing: micromamba, which fetches $name from conda-forge. Put it on PATH and try again." >&2
		exit 1
	fi
	echo "Fetching $name from conda-forge" >&2
	rm -rf "$prefix"
	micromamba create --quiet --yes --override-channels -c conda-forge -p "$prefix" "${request[@]}" >&2
	# The texts of the licences are only in micromamba's cache, which may be emptied.
	mkdir "$prefix/licences"
	for package in "$prefix"/conda-meta/*.json; do
		texts=$(sed -n 's/^ *"extracted_package_dir": "\(.*\)",$/\1/p' "$package")/info/licenses
		[[ ! -d $texts ]] || cp -r "$texts" "$prefix/licences/$(basename "${package%-*}")"
	done
	echo "$wanted" >"$prefix/.complete"
fi
echo "$prefix$inside"
