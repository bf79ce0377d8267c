#!/bin/bash
# Usage: install.sh install|uninstall BUILD_DIR, with PREFIX, LIBDIR and DESTDIR in the environment.
# Programs for another processor also need EMULATOR, a program that runs them.
# Every link and recorded path is relative, so the tree can be moved.
set -euo pipefail
umask 022
action=$1
built=$(realpath -m "$2")
prefix=$(realpath -ms "${PREFIX:?}")
case ${LIBDIR:?} in
/*) libdir=$(realpath -ms "$LIBDIR") ;;
*) libdir=$(realpath -ms "$prefix/$LIBDIR") ;;
esac
root=${DESTDIR:+$(realpath -ms "$DESTDIR")}
private=$libdir/ofverbs
share=$prefix/share
cd "$(dirname "$0")/.."
version=$(tools/version.sh)

# place PATH COMMAND...: COMMAND makes the file, whose path is added to its arguments. A running
# program keeps the old one, since the new one is renamed over it.
place() {
	local path=$root$1
	shift
	if [[ $action == uninstall ]]; then
		rm -f "$path"
	else
		mkdir -p "${path%/*}"
		rm -f "$path.new"
		"$@" "$path.new"
		mv -fT "$path.new" "$path"
	fi
}
copy() { place "$2" install -m "${3-644}" "$1"; }
relative() { realpath -ms --relative-to="$2" "$1"; }
link() { place "$2" ln -s "$(relative "$1" "${2%/*}")"; }
ofv() { ${EMULATOR:+"$EMULATOR"} "$built/ofv" "$@"; }
output_of() { "${@:1:$#-1}" >"${!#}"; }
fill() {
	place "$2" output_of sed -e "s|@VERSION@|$version|" \
		-e "s|@PREFIX_FROM_LIBDIR@|$(relative "$prefix" "$libdir")|" \
		-e "s|@LIBDIR_FROM_PREFIX@|$(relative "$libdir" "$prefix")|" "$1"
}

copy "$built/libofverbs.so" "$libdir/libofverbs.so.1"
link "$libdir/libofverbs.so.1" "$libdir/libofverbs.so"
copy "$built/libofvsim.so" "$private/libofvsim.so"
copy "$built/ofv" "$private/ofv" 755
link "$private/ofv" "$prefix/bin/ofv"

if [[ $action == install ]]; then
	made=$(mktemp -d)
	trap 'rm -rf "$made"' EXIT
	ofv --write-libraries "$root$private" "$made"
	for library in "$made"/{,*/}lib*.so*; do
		copy "$library" "$private/run/${library#"$made"/}"
	done
else
	rm -rf "$root$private/run"
fi

for header in include/infiniband/*.h; do
	copy "$header" "$prefix/$header"
	link "$prefix/$header" "$private/overlay/${header#include/}"
done
for header in include/{overlay,exp}/infiniband/*.h; do
	copy "$header" "$private/${header#include/}"
done

# Programs from `ofv build` search this directory first, so it holds nothing else.
link "$libdir/libofverbs.so.1" "$private/runpath/libofverbs.so.1"
copy dist/libibverbs.so.lds "$private/link/libibverbs.so"
for name in libofverbs.so libofverbs.so.1; do
	link "$libdir/libofverbs.so.1" "$private/link/$name"
done
# A build may record the path of its compiler's wrapper, so those for the system's compilers are here.
for name in cc c++ gcc g++ gfortran clang clang++; do
	for verbs in plain exp; do
		copy dist/compiler-wrapper.sh "$private/compilers/$verbs/$name/$name" 755
	done
done
for package in ofverbs ofverbs-legacy; do
	fill "dist/$package.pc.in" "$libdir/pkgconfig/$package.pc"
done
fill dist/modulefile.in "$share/modulefiles/ofverbs/$version"

place "$share/bash-completion/completions/ofv" output_of ofv completions bash
place "$share/zsh/site-functions/_ofv" output_of ofv completions zsh
place "$share/fish/vendor_completions.d/ofv.fish" output_of ofv completions fish

place "$share/man/man1/ofv.1" output_of ofv manual
# A page also stands under each other name in its NAME section. rdma-core has pages for the
# standard verbs, so of the legacy names only those with "xrc" in them are listed there.
for page in dist/man/*.[37]; do
	section=${page##*.}
	installed=$share/man/man$section/${page##*/}
	fill "$page" "$installed"
	read -ra names <<<"$(sed -n '/^\.SH NAME/,/\\-/{/^\.SH/d;s/\\-.*//;p}' "$page" | tr ',\n' '  ')"
	for name in "${names[@]}"; do
		[[ $name.$section == "${page##*/}" ]] || link "$installed" "${installed%/*}/$name.$section"
	done
done
for document in README.md CHANGELOG.md CONTRIBUTING.md LICENSE-* docs/*.md examples/*; do
	copy "$document" "$share/doc/ofverbs/$document"
done

if [[ $action == uninstall ]]; then
	for dir in "$private" "$share/doc/ofverbs" "$share/modulefiles/ofverbs"; do
		[[ ! -d $root$dir ]] || find "$root$dir" -depth -type d -empty -delete
	done
fi
