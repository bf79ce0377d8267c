#!/bin/bash
# Usage: standin.sh FILE [NAME@VERSION...]
# Makes a libibverbs.so.1 for old binaries to be linked against. Each of its functions crashes.
#
# It has the functions of rdma-core's that are as old as OFED, the legacy names in symbols.map, two
# that nothing provides today, and those that the arguments name.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

{
	nm -D --defined-only "$(gcc -print-file-name=libibverbs.so)" | sed -nE 's/.* T (\w+)@(@IBVERBS_1\.[01])$/\1\2/p'
	sed -nE 's/^\s*(ibv_\w+);.*/\1@IBVERBS_1.1/p' "$(dirname "$0")/../../symbols.map"
	printf '%s\n' {ibv_exp_get_device_attr,ibv_cmd_create_xrc_srq}@IBVERBS_1.1 "${@:2}"
} | awk -F@ -v map="$work/map" '
	!seen[$1]++ { print "void " $1 "(void) { __builtin_trap(); }"; names[$2] = names[$2] $1 ";" }
	END { for (version in names) print version " {" names[version] "};" >map }' >"$work/standin.c"
"${OFVERBS_TEST_CC:-gcc}" -shared -fPIC -nostdlib -o "$1" "$work/standin.c" \
	-Wl,-soname,libibverbs.so.1,--version-script="$work/map"
