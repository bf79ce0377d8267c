#!/bin/bash
# Usage: fetch-sources.sh BUILD_DIR PACKAGE...
# Unpacks the distribution's source of each package in BUILD_DIR/sources/PACKAGE, once.
set -euo pipefail
tools=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
shift
mkdir -p "$build/sources"
for package; do
	[[ ! -d $build/sources/$package ]] || continue
	echo "Fetching the source of $package"
	download=$build/sources/$package.download
	rm -rf "$download"
	mkdir "$download"
	(cd "$download" && "$tools/private-apt.sh" "$build/apt" source "$package" >/dev/null)
	mv "$download/$package"-*/ "$build/sources/$package"
	rm -rf "$download"
done
