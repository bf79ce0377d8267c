#!/bin/bash
# Usage: build-release.sh BUILD_DIR VERSION, after `make`
# Builds an earlier release from git history, once, and prints the directory of its sources. What was
# built is in target/release under that.
set -euo pipefail
declare -A commits=([1.0.0]=92096d8f896d03eef91cbcfa7805287c79d4fa9d [1.1.0]=34704a0ec8756292805cb48ac2bec6788cf0880a)
commit=${commits[$2]:?is not a release}
build=$(realpath "$1")
source=$build/release-$2
cd "$(dirname "$0")/../.."

if [[ ! -e $source/.complete ]]; then
	if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
		cat >&2 <<-END
			The release promise cannot be tested: release $2 is commit ${commit::7}, and it is not in this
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
