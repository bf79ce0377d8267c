#!/bin/bash
# Usage: check-portable.sh DIR
# Fails if a program or library under DIR needs more than glibc 2.17 offers, needs libgcc_s, or looks for
# libraries in a fixed directory.
set -euo pipefail
export LC_ALL=C
status=0
checked=0
complain() {
	echo "$file $1" >&2
	status=1
}

while IFS= read -r -d '' file; do
	dynamic=$(readelf --dynamic --version-info --wide "$file" 2>/dev/null) || continue
	checked=$((checked + 1))
	while read -r needed; do
		sort -CV <<<"$needed"$'\n'GLIBC_2.17 || complain "needs $needed"
	done < <(sed -nE 's/.* Name: (GLIBC_[^ ]+) .*/\1/p' <<<"$dynamic")
	[[ $dynamic != *'[libgcc_s.'* ]] || complain "needs libgcc_s"
	if grep -qE 'Library r(un)?path: .*(\[|:)/' <<<"$dynamic"; then
		complain "looks for libraries in a fixed directory"
	fi
done < <(find "$1" -type f -print0)

if ((!checked)); then
	echo "There is no program or library under $1" >&2
	exit 1
fi
exit $status
