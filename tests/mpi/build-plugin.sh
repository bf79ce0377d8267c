#!/bin/bash
# Usage: build-plugin.sh BUILD_DIR legacy|modern|experimental
# Compiles Open MPI's openib plugin from Debian's unedited source, which has code for both XRC APIs.
#   legacy        makes BUILD_DIR/mpi/rebuilt through `ofv build`, and BUILD_DIR/mpi/old, an old binary
#   modern        makes BUILD_DIR/mpi/modern, with nothing of ofverbs
#   experimental  makes BUILD_DIR/mpi/experimental: the legacy code, through `ofv build --exp`
set -euo pipefail
tests=$(realpath "$(dirname "$0")/..")
build=$(realpath "$1")
ofv=$build/stage/bin/ofv
root=$build/mpi/root
source=$build/sources/openmpi
openib=$source/opal/mca/btl/openib
headers=$root/lib/openmpi/include
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Usage: compile SWITCHES [WRAPPER...]. The pattern matches what `configure` would have turned on.
compile() {
	sed -E "s/^(#define|\/\* #undef) ($1) .*/#define \2 1/" "$headers/openmpi/opal_config.h" >opal_config.h
	# Open MPI 4.1 never initializes a device's allowed_btls, and then crashes in some finalizes.
	printf '#include <malloc.h>\n#include <stdlib.h>\n#define malloc(size) calloc(1, size)\n' >>opal_config.h
	"${@:2}" gcc -c -O0 -w -fPIC -pthread -include ./opal_config.h -mcx16 -I. -I"$headers"{,/openmpi} \
		-I"$root"/usr/include{,/"$(gcc -print-multiarch)"} -I"$source"{,/opal/include} -I"$openib" \
		"$openib"/*.c "$openib"/connect/*_{base,empty,udcm}.c
}

# Usage: link_plugin NAME LIBIBVERBS [WRAPPER...]
link_plugin() {
	mkdir -p "$build/mpi/$1"
	"${@:3}" gcc -shared -o "$build/mpi/$1/mca_btl_openib.so" ./*.o "$root"/lib/lib{mca_common_verbs,open-pal}.so.40 "$2"
}

# The overlay's structs have OFED 1.5's layout. So with OFED's names for the verbs, and linked against
# a libibverbs that has them all, its objects make the binary that OFED would have made.
make_old() {
	nm -u ./*.o | sed -n 's/.* ofv_\(.*\)/ofv_\1 ibv_\1/p' | sort -u >names
	# OFED's verb ignores the last argument, the size of the struct.
	sed -i 's/ibv_query_port_ex/ibv_query_port/' names
	for object in *.o; do
		objcopy --redefine-syms=names "$object"
	done
	"$tests/old/standin.sh" standin.so
	link_plugin old ./standin.so
}

echo "Compiling Open MPI's openib plugin for the $2 verbs"
case $2 in
legacy)
	compile OPAL_HAVE_CONNECTX_XRC "$ofv" build --
	link_plugin rebuilt -libverbs "$ofv" build --
	make_old
	;;
modern)
	compile OPAL_HAVE_CONNECTX_XRC_DOMAINS
	link_plugin modern -libverbs
	;;
experimental)
	compile 'OPAL_HAVE_CONNECTX_XRC|HAVE_(DECL|STRUCT)_IBV_EXP_\w+' "$ofv" build --exp --
	link_plugin experimental -libverbs "$ofv" build --exp --
	;;
*) echo "There is no plugin for the $2 verbs." >&2 && exit 2 ;;
esac
