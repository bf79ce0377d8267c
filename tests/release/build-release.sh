#!/bin/bash
# Usage: build-release.sh BUILD_DIR, after `make`
# Builds the previous release from git history, once, and prints the directory of its sources. What was
# built is in target/release under that.
set -euo pipefail
version=1.2.0
commit=d7c26ec63abb14be3db3d6b2ab130588be9c5945
build=$(realpath "$1")
source=$build/release-$version
cd "$(dirname "$0")/../.."

if [[ ! -e $source/.complete ]]; then
	if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
		cat >&2 <<-END
			The release promise cannot be tested: release $version is commit ${commit::7}, and it is not in this
			checkout's git history. Use a full clone, or run \`git fetch --unshallow\` in a shallow one.
		END
		exit 1
	fi
	rm -rf "$source"
	mkdir -p "$source/target/release"
	git archive "$commit" | tar -C "$source" -x
	# cargo reuses the dependencies that both versions have, and builds the rest.
	cp -a "$build"/release/{.fingerprint,build,deps} "$source/target/release"
	cd "$source"
	# The shim is built as it was released. ofv only has to set up a compiler, so it can be slow.
	RUSTC_WORKSPACE_WRAPPER='' "${CARGO:-cargo}" build --locked --release --quiet --target-dir target \
		--config 'profile.release.package.ofv.opt-level=0' --config 'profile.release.package.ofv-sim.opt-level=0'
	rm -rf target/release/{.fingerprint,build,deps,incremental}
	touch .complete
fi
echo "$source"
