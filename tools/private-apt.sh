#!/bin/bash
# Usage: private-apt.sh STATE_DIR APT-GET-ARGUMENTS...
# apt-get on the distribution's own archives, sources included, with its state in STATE_DIR. It
# needs no root, and is for `source` and `download`: it installs nothing.
set -euo pipefail
state=$(realpath -m "$1")
shift
options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources"
	-o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
	-o "APT::Sandbox::User=$(id -un)")

mkdir -p "$state"/{sources,lists/partial,cache/archives/partial}
exec 9>"$state/lock"
flock 9
update() {
	local file
	for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
		if grep -qsE '^(deb |Components:).* main' "$file" && grep -qiE '/(debian|ubuntu)|(debian|ubuntu)\.' "$file"; then
			sed -E -e '/^deb-src /d' -e 's/^deb (.*)/&\ndeb-src \1/' -e 's/^Types:.*/Types: deb deb-src/' \
				"$file" >"$state/sources/${file##*/}"
		fi
	done
	# One archive without sources must not stop the others.
	apt-get "${options[@]}" update || true
}

# The lists may be missing, or name versions that the archive has dropped.
if ! apt-get "${options[@]}" "$@" 2>/dev/null; then
	update
	apt-get "${options[@]}" "$@"
fi
