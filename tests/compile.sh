#!/bin/bash
# Usage: compile.sh BUILD GCC-ARGUMENTS...
# Compiles or links C that uses the verbs, as one of these builds:
#   rebuilt                           through the `ofv build --exp` that is on the path
#   layout_a, layout_early, layout_b  as an old binary, with the header in old/
#   mlnx_31, mlnx_49                  as a binary of that MLNX_OFED, with the header in mlnx/ too
#
# An old binary sees nothing of ofverbs. It links against ./standin.so, which is made if it is missing.
# For another processor, OFVERBS_TEST_CC is the compiler's path and OFVERBS_TEST_EMULATOR runs ofv.
set -euo pipefail
tests=$(dirname "$0")
compile=("${OFVERBS_TEST_CC:-gcc}" -D_GNU_SOURCE -U_FORTIFY_SOURCE -O1 -g -Wall -Wextra -Werror -pthread
	"${@:2}" -I"$tests/support")
case $1 in
rebuilt) exec ${OFVERBS_TEST_EMULATOR:+"$OFVERBS_TEST_EMULATOR"} "$(type -P ofv)" build --exp -- "${compile[@]}" -libverbs ;;
layout_*) compile+=("-D${1^^}") ;;
mlnx_*) compile+=(-DLAYOUT_B "-DMLNX_OFED=${1#mlnx_}" -I"$tests/mlnx") ;;
*)
	echo "compile.sh: $1 is not one of the builds in this script" >&2
	exit 2
	;;
esac
[[ -e standin.so ]] || "$tests/old/standin.sh" standin.so
# Unlike a file's name, -l draws no warning where nothing is linked.
exec "${compile[@]}" -I"$tests/old" -L. -l:standin.so
