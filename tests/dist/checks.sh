#!/bin/bash
# Sourced by the tests of the packages, of the toolchains and of the release promise. It takes the
# build directory from their first argument, and leaves them in a scratch directory of their own.
# shellcheck disable=SC2034
set -euo pipefail
umask 022
export LC_ALL=C
unset OFV_LOG OFV_XRC_QP OFV_EXP

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath "${1:?name the build directory}")
cflags=(-D_GNU_SOURCE -U_FORTIFY_SOURCE -O1 -Wall -Wextra -Werror -pthread)
example_passed="all 5 messages arrived intact"
self_test_passed="duplex QPs: passed"

work=$(realpath "$(mktemp -d)")
chmod 755 "$work"
cd "$work"
failures=0
trap 'cd / && rm -rf "$work" && ((failures == 0)) || exit 1' EXIT

# check FUNCTION ARGUMENTS...: runs one test. Only a failure shows its commands and their output.
check() {
	set +e
	(
		# On stderr, the trace would become part of the output that tests look at.
		BASH_XTRACEFD=9
		set -ex
		"$@"
	) >"$work/.log" 2>&1 9>&1 </dev/null
	local status=$?
	set -e
	if ((status == 0)); then
		echo "ok      ${*//_/ }"
	else
		echo "FAILED  ${*//_/ }"
		sed 's/^/        /' "$work/.log"
		failures=$((failures + 1))
	fi
}

# prints TEXT COMMAND...: the command succeeds, and TEXT is in its output.
prints() {
	local output
	output=$("${@:2}" 2>&1)
	[[ $output == *"$1"* ]]
}

# fails_with TEXT COMMAND...: the command fails, and TEXT is in its output.
fails_with() {
	local output
	if output=$("${@:2}" 2>&1); then
		return 1
	fi
	[[ $output == *"$1"* ]]
}

# is_quiet COMMAND...: the command succeeds, and prints nothing. `[[ -z $(COMMAND) ]]` would also
# pass if it failed.
is_quiet() {
	local output
	output=$("$@" 2>&1)
	[[ -z $output ]]
}

# lacks TEXT COMMAND...: the command succeeds and prints something, but not TEXT.
lacks() {
	local output
	output=$("${@:2}")
	[[ $output && $output != *"$1"* ]]
}

# compile_old_binary GCC-ARGUMENTS...: builds as for OFED 1.5, with nothing of ofverbs in sight.
compile_old_binary() { "$root/tests/compile.sh" layout_a "$@"; }
