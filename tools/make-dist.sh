#!/bin/bash
# Usage: make-dist.sh BUILD_DIR [PROCESSOR...]
# Makes the tarballs for x86_64 and aarch64, or for the one named, and the RPM in BUILD_DIR/dist.
set -euo pipefail
umask 022
mkdir -p "$1"
build=$(realpath "$1")
shift
(($#)) || set -- x86_64 aarch64
cd "$(dirname "$0")/.."
if [[ $(uname -m) != x86_64 ]]; then
	echo "The tarballs and the RPM are made on x86-64. Use make install here." >&2
	exit 1
fi
[[ $* != *aarch64* ]] || tools/need-packages.sh dist-arm
version=$(tools/version.sh)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/dist"

# lay_out PREFIX LIBDIR
lay_out() {
	PREFIX=$1 LIBDIR=$2 DESTDIR='' EMULATOR=$emulator tools/install.sh install "$built"
	tools/third-party-licences.sh "$build" "$processor" "$1"
	tools/check-portable.sh "$1"
}

make_rpm() {
	lay_out "$work/root/usr" lib64
	rpmbuild -bb --quiet --define "_topdir $work/rpm" --define "_dbpath $work/rpm/db" \
		--define "ofverbs_version $version" --define "ofverbs_root $work/root" dist/ofverbs.spec
	mv "$work"/rpm/RPMS/x86_64/*.rpm "$work/dist"
}

# Link-time optimisation uses one core, so the builds run side by side.
xargs --max-procs 0 --max-args 1 tools/build-for.sh "$build" <<<"$*" >/dev/null

for processor; do
	built=$(tools/build-for.sh "$build" "$processor")
	name=ofverbs-$version-linux-$processor
	if [[ $processor == x86_64 ]]; then
		emulator=
		make_rpm
		tools/bundle-rdma-core.sh "$build" "$work/$name/lib/ofverbs/rdma-core"
	else
		QEMU_LD_PREFIX=$(tools/conda-env.sh "$build" glibc-2.17 "$processor")
		export QEMU_LD_PREFIX
		emulator=qemu-$processor
	fi
	lay_out "$work/$name" lib
	tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -czf "$work/dist/$name.tar.gz" "$name"
done

rm -rf "$build/dist"
mv "$work/dist" "$build/dist"
ls "$build"/dist/*
