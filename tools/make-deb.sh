#!/bin/bash
# Usage: make-deb.sh BUILD_DIR OUTPUT_DIR. DEBFULLNAME and DEBEMAIL name the maintainer.
set -euo pipefail
umask 022
tools=$(dirname "$(realpath "$0")")
output=$(realpath "$2")
version=$("$tools/version.sh")
architecture=$(dpkg-architecture -q DEB_HOST_ARCH)
libdir=/usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/ofverbs

PREFIX=/usr LIBDIR=$libdir DESTDIR=$root "$tools/install.sh" install "$1"
cd "$work"
programs=("$root$libdir"/{libofverbs.so.1,ofverbs/ofv,ofverbs/libofvsim.so})
strip --strip-unneeded "${programs[@]}"
mv "$root"/usr/share/zsh/{site-functions,vendor-completions}
cat "$root"/usr/share/doc/ofverbs/LICENSE-MIT - >"$root/usr/share/doc/ofverbs/copyright" <<'END'

Or, at your option, the Apache License 2.0: /usr/share/common-licenses/Apache-2.0
END
for page in "$root"/usr/share/man/*/*; do
	if [[ -L $page ]]; then
		ln -s "$(readlink "$page").gz" "$page.gz"
		rm "$page"
	else
		gzip -9n "$page"
	fi
done

mkdir "$root/DEBIAN"
touch debian/control
libraries=$(dpkg-shlibdeps -O "${programs[@]}" 2>shlibdeps.log) || { cat shlibdeps.log >&2; exit 1; }
echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
echo "libofverbs 1 ofverbs (>= $version)" >"$root/DEBIAN/shlibs"
cat >"$root/DEBIAN/control" <<END
Package: ofverbs
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-ofverbs maintainers} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, ibverbs-providers
Recommends: libibverbs-dev
Section: net
Priority: optional
Description: OFED's XRC verbs on today's rdma-core
 Lets programs written or compiled for OFED's old XRC verbs run unmodified.
 It has the library, its headers, and the ofv command.
END
dpkg-deb --root-owner-group --build "$root" "$output/ofverbs_${version}_$architecture.deb"
