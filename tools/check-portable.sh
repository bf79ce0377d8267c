#!/bin/bash
# Usage: check-portable.sh DIR
# Fails if a program or library under DIR needs more than glibc 2.17 offers, needs libgcc_s or a name from
# no known library, or looks for libraries in a fixed directory.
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
	# Each of glibc's names has a version. The small libraries of `ofv run` are linked to nothing.
	if [[ $dynamic == *'[libc.so.6]'* ]]; then
		unknown=$(readelf --dyn-syms --wide "$file" | awk '$5 == "GLOBAL" && $7 == "UND" && $8 !~ /@/ { print $8 }')
		[[ -z $unknown ]] || complain "needs ${unknown//$'\n'/, }, which no library had when it was linked"
	fi
	if grep -qE 'Library r(un)?path: .*(\[|:)/' <<<"$dynamic"; then
		complain "looks for libraries in a fixed directory"
	fi
done < <(find "$1" -type f -print0)

if ((!checked)); then
	echo "There is no program or library under $1" >&2
	exit 1
fi
exit $status
