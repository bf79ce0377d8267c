#!/bin/bash
# Usage: check.sh INCLUDE_DIR, or check.sh --record after an addition.
# Compares the headers with the baseline. Exits with 1 on a change or a removal.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
include=$1
[[ $1 != --record ]] || include=$here/../../include
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sed 's/\(.*\)@.*/FUNCTION(\1)/' "$here/symbols" >"$work/functions.inc"
cp "$here/probe.c" "$work"
# Structs appear by name alone, so rdma-core's own additions to them are no change.
gcc -shared -fPIC -g -femit-struct-debug-baseonly -Wall -Wextra -Werror "-fdebug-prefix-map=$work=." \
	-I"$include/overlay" -I"$include/exp" -I"$include" -o "$work/probe.so" "$work/probe.c" || exit 1

if [[ -e $here/baseline.xml ]]; then
	abidiff --no-added-syms --no-architecture "$here/baseline.xml" "$work/probe.so" || exit 1
elif [[ $1 != --record ]]; then
	echo "there is no baseline" >&2
	exit 2
fi
if [[ $1 == --record ]]; then
	abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --short-locs \
		--out-file "$here/baseline.xml" "$work/probe.so"
fi
