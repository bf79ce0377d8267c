#!/bin/bash
# Builds job.c, and libraries of every age for it, in the current directory. `ofv` must be on the path.
set -euo pipefail
here=$(dirname "$0")
support=$here/../../support
gcc=(gcc -D_GNU_SOURCE -O1 -Wall -Wextra -Werror -pthread -fPIC -I"$support")

"$here/../../old/standin.sh" standin
"${gcc[@]}" -c "$support/adapter.c" "$support/process.c" "$here/job.c"
"${gcc[@]}" -rdynamic -o job job.o
"${gcc[@]}" -shared -o lookup.so "$here/lookup.c" process.o
"${gcc[@]}" -shared -o waiter.so -x c - <<<'void wait_for_worker(void);
	__attribute__((constructor)) static void start(void) { wait_for_worker(); }'

# Usage: library NAME LIBIBVERBS FLAGS...
library() {
	"${gcc[@]}" "${@:3}" -c -o "$1.o" "$here/steps.c"
	"${gcc[@]}" -shared -o "$1.so" "$1.o" adapter.o process.o "$2"
}
library unknown -libverbs
library modern -libverbs -DNEW_VERSION
library ofed ./standin -DREMOVED_VERB
library mlnx ./standin '-DMARK="invalid comp_mask !!!"'
library mlnx2 ./standin -DREMOVED_VERB '-DMARK="resetting invalid comp_mask !!!"'

# In these two the mark must not count.
echo 'const char mark[] = "invalid comp_mask !!!";' >mark.c
"${gcc[@]}" -shared -o marked_modern.so modern.o mark.c adapter.o process.o -libverbs
ofv build -- "${gcc[@]}" -shared -o rebuilt.so "$here/steps.c" mark.c "$support/adapter.c" process.o -libverbs
