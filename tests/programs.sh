#!/bin/bash
# Usage: programs.sh BUILD_DIR names | build PROGRAM... | list PROGRAM..., after `make`
# Builds the C test programs in BUILD_DIR/tests, and asks them for their tests.
#   names  prints the name of each program that has tests, such as layout_a/behaviour/duplex
#   build  brings programs up to date
#   list   also prints their tests, as lines of PROGRAM TEST NEEDS VARIANT...
set -euo pipefail
tests=$(dirname "$(realpath "$0")")
stage=$(realpath "$1")/stage
mkdir -p "$1/tests"
cd "$1/tests"

build() { MAKEFLAGS='' flock . make -s -j"$(nproc)" -f "$tests/programs.mk" TESTS="$tests" STAGE="$stage" "$@"; }

case $2 in
names) build names ;;
build | list) (($# == 2)) || build "${@:3}" >&2 ;;&
list)
	for program in "${@:3}"; do
		LD_PRELOAD=$stage/lib/libofverbs.so.1 ${OFVERBS_TEST_EMULATOR:+"$OFVERBS_TEST_EMULATOR"} "./$program" --list |
			sed "s|^|$program |"
	done
	;;
esac
