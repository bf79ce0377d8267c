#!/bin/bash
# Usage: unpack-tarball.sh BUILD_DIR PROCESSOR, after `make dist`
# Prints the path of a new build directory whose staged tree is that processor's tarball. The tests
# and the benchmark run on it when it is their CARGO_TARGET_DIR.
set -euo pipefail
build=$(realpath "$1")
unpacked=$build/tarball-$2
rm -rf "$unpacked"
mkdir -p "$unpacked/stage"
ln -s ../sources "$unpacked"
tar -C "$unpacked/stage" --strip-components=1 -xzf "$build/dist/ofverbs-$("$(dirname "$0")/version.sh")-linux-$2.tar.gz"
echo "$unpacked"
