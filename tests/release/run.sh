#!/bin/bash
# Usage: run.sh BUILD_DIR, after `make`
# The release promise. The previous release is installed and programs are built with it. Then today's
# version is installed over it, and those programs must still work. tests/abi has the symbols and
# layouts of every release.
# shellcheck disable=SC2317
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/../dist/checks.sh"

old=$("$root/tests/release/build-release.sh" "$build")
version=$("$old/tools/version.sh")
prefix=$work/prefix
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig XDG_CACHE_HOME=$work/cache
# The last calls the library's own posting functions, as a binding from another language does.
routes=(ofv_build exp overlay OFED_VERBS explicit not_inline)

# install_tree CHECKOUT BUILD_DIR
install_tree() { PREFIX=$prefix LIBDIR=lib DESTDIR='' "$1/tools/install.sh" install "$2/release"; }

# compile ROUTE GCC-ARGUMENTS...
compile() {
	local package=ofverbs flags
	[[ $1 != overlay ]] || package=ofverbs-legacy
	read -ra flags < <(pkg-config --cflags --libs $package)
	case $1 in
	ofv_build) ofv build -- gcc "${cflags[@]}" "${@:2}" -libverbs ;;
	exp) ofv build --exp -- gcc "${cflags[@]}" "${@:2}" -libverbs ;;
	OFED_VERBS) gcc "${cflags[@]}" -DOFED_VERBS -include infiniband/ofverbs-defs.h "${@:2}" "${flags[@]}" ;;
	not_inline) compile explicit -DINFINIBAND_OFVERBS_POST_H "${@:2}" ;;
	*) gcc "${cflags[@]}" "${@:2}" "${flags[@]}" ;;
	esac
}

# compile_example ROUTE PROGRAM. For the last two routes, its names are changed to the ofv_ ones.
compile_example() {
	cp "$old/examples/shared_receive.c" example.c
	[[ $1 != explicit && $1 != not_inline ]] || sed -Ei example.c \
		-e 's/\bibv_(\w*xrc\w*|(create|modify|query|destroy)_(qp|srq)|post_\w+|close_device)\b/ofv_\1/g' \
		-e 's/struct ibv_(qp|srq|qp_init_attr|send_wr)\b/struct ofv_\1/g' \
		-e 's/IBV_QPT_XRC\b/OFV_QPT_XRC/g; s,infiniband/verbs.h,infiniband/ofverbs.h,'
	compile "$1" -o "$2" example.c
}

# Every command with each of its flags, and the fields of `ofv check --json`, one to a line.
command_line() {
	for command in build run sim check; do
		ofv $command --help | sed -nE "s/^ +(-\w, )?(--[a-z-]+).*/$command \1\2/p"
	done
	ofv sim -- ofv check --json --selftest example-overlay | sed -nE 's/^( *"\w+"):.*/\1/p'
}

programs_build_with_the_release() {
	install_tree "$old" "$old/target"
	prints "ofv $version" ofv --version
	cp -a "$prefix" release
	for route in "${routes[@]}"; do
		compile_example "$route" "example-$route"
	done
	prints ofv_post_send nm -u example-not_inline
	local peer=(-I"$old/tests/support" "$root/tests/release/duplex_peer.c" {adapter,node,process}.o)
	compile ofv_build -c "$old"/tests/support/{adapter,node,process}.c
	compile ofv_build -o standard-peer "${peer[@]}"
	compile exp -o experimental-peer -DEXPERIMENTAL -iquote "$old/tests/mlnx" "${peer[@]}"
	command_line | sort -u >release-command-line
	grep -x 'check --selftest' release-command-line
	grep '"legacy_symbols"' release-command-line
}

todays_version_installs_over_it() {
	install_tree "$root" "$build"
	cmp "$prefix/lib/libofverbs.so.1" "$build/release/libofverbs.so"
	fails_with differ cmp {"$prefix",release}/lib/libofverbs.so.1
}

the_releases_program_runs_on_route() {
	prints "libofverbs.so.1 => $prefix/lib/" ldd "example-$1"
	prints "$example_passed" env LD_BIND_NOW=1 ofv sim -- "./example-$1"
}

its_source_still_builds_on_route() {
	compile_example "$1" rebuilt
	prints "$example_passed" ofv sim -- ./rebuilt
}

no_flag_or_JSON_field_has_gone() {
	command_line | sort -u >todays-command-line
	comm -23 release-command-line todays-command-line | tee gone
	[[ ! -s gone ]]
}

# The arguments are the verbs that the peers use, and the adapter's numbering.
duplex_QPs_of_both_versions_talk_with() {
	mkfifo "replies-$1-$2"
	# shellcheck disable=SC2016
	PEER=./$1-peer timeout 180 ofv sim --numbering "$2" -- bash -o pipefail -c '
		peer() { LD_PRELOAD=$LD_PRELOAD:$1 $PEER "$1"; }
		peer "$1" <"$0" | peer "$2" >"$0"' "replies-$1-$2" {"$work/release","$prefix"}/lib/libofverbs.so.1
}

echo "Release $version:"
check programs_build_with_the_release
check todays_version_installs_over_it
for route in "${routes[@]}"; do
	check the_releases_program_runs_on_route "$route"
	check its_source_still_builds_on_route "$route"
done
check no_flag_or_JSON_field_has_gone
for numbering in sequential gaps bit23; do
	for verbs in standard experimental; do
		check duplex_QPs_of_both_versions_talk_with "$verbs" $numbering
	done
done
